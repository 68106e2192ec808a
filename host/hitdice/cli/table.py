"""Prints the state of the game (the table), as `hitdice status` shows it."""

from hitdice.campaign import shelf
from hitdice.campaign.library import group_text
from hitdice.cli import narration, output
from hitdice.core.phrases import Phrases
from hitdice.core.session import Session
from hitdice.core.views import CreatureView, Views, facts_of, unusual_rules, view_of
from hitdice.words import bold, counted, dim, interleave
from hitdice_rules.story import answer_text
from hitdice_rules.table import FOE, PARTY, Table


def print_table(session: Session) -> None:
    """Print the heading, the party, the standings, the foes, declared actions and reminders."""
    table = session.table
    _print_heading(table)
    _print_side(table, PARTY, "Party")
    ranked = [(view_of(table, player), score) for player, score in table.game.standings(table)]
    if len({score for _, score in ranked}) > 1 or any(view.title for view, _ in ranked):
        names = [f"{view.name} ★ {view.title}" if view.title else view.name for view, _ in ranked]
        output.say(dim("Standings: "), ", ".join(names))
    _print_side(table, FOE, "Foes")
    declared = sorted(
        [creature for creature in table.creatures if creature.order],
        key=lambda creature: creature.order,
    )
    output.table(
        [[creature.name, *view_of(table, creature).plan] for creature in declared],
        ["Declared"],
        gap=True,
    )
    _print_footer(session)


def _print_heading(table: Table) -> None:
    output.say(bold(table.game.title), " · ", " · ".join(facts_of(table)))
    if rules := unusual_rules(table):
        output.say(dim(rules.rstrip(".")))


def _print_side(table: Table, side: int, title: str) -> None:
    """Print a text table of the creatures on one side: the party or the foes."""

    def row(view: CreatureView) -> dict[str, output.Cell]:
        remarks = interleave(", ", view.remarks())
        gear = dim(", ".join(view.gear))
        last_cell = [*remarks, " · " if remarks and gear else "", gear]
        name = bold(view.name) if view.standing else dim(view.name)
        return {title: name, **view.cells, "": last_cell}

    rows = [row(view_of(table, creature)) for creature in table.side(side)]
    output.table_from_dicts(rows, Views.of(table.game).right_aligned, gap=True)


def _print_footer(session: Session) -> None:
    """Print reminders, such as loose items and unsent actions, and the next command."""
    table = session.table
    campaign = session.campaign
    phrases = Phrases.of(table.game)
    lines = []  # (text, style)
    for place, items in (("In the party's pack", table.pack), ("On the floor", table.floor)):
        if items:
            names = ", ".join(map(answer_text, items))
            lines.append((f"{place}: {names} (`hitdice take NAME ITEM`).", ""))
    if table.waiting:
        groups = ", ".join(map(group_text, table.waiting))
        lines.append((f"Not yet revealed: {groups} (`hitdice room reveal`).", ""))
    if not table.side(PARTY):
        lines.append((f"The party is empty: `hitdice {phrases.add_example}`.", ""))
    # Until the campaign has synced with a board, every action is unsent, so this is left out.
    if campaign.agreed and (unsent := campaign.unsent_count()):
        lines.append((f"Not yet on the board: {counted(unsent, 'action')}.", ""))
    if set_aside_count := len(shelf.set_aside_actions(campaign)):
        lines.append(
            (f"Set aside: {counted(set_aside_count, 'action')} (`hitdice log --set-aside`).", "")
        )
    if waiting := phrases.open_choice_text(table):
        lines.append((f"Waiting: {waiting}.", "bold yellow"))
    if lines or phrases.next_commands(session.ledger):
        output.say()
    for line, style in lines:
        output.advise(line, style)
    narration.print_next(session.ledger)
