"""Prints the whole table."""

from hitdice.campaign import shelf
from hitdice.cli import narration, output
from hitdice.core.phrases import Phrases
from hitdice.core.session import Session
from hitdice.core.views import CreatureView, Views, facts_of, unusual_rules, view_of
from hitdice.words import between, bold, counted, dim
from hitdice_rules.story import answer_text
from hitdice_rules.table import FOE, PARTY, Table


def print_table(session: Session) -> None:
    table = session.table
    _print_heading(table)
    _print_side(table, PARTY, "Party")
    ranked = [(view_of(table, player), score) for player, score in table.game.standings(table)]
    if len({score for _, score in ranked}) > 1 or any(view.title for view, _ in ranked):
        names = [view.name + f" ★ {view.title}" * bool(view.title) for view, _ in ranked]
        output.say(dim("Standings: "), ", ".join(names))
    _print_side(table, FOE, "Foes")
    declared = sorted([one for one in table.creatures if one.order], key=lambda one: one.order)
    output.table(
        [[one.name, *view_of(table, one).plan] for one in declared], ["Declared"], gap=True
    )
    _print_footing(session)


def _print_heading(table: Table) -> None:
    output.say(bold(table.game.title), " · ", " · ".join(facts_of(table)))
    if rules := unusual_rules(table):
        output.say(dim(rules.rstrip(".")))


def _print_side(table: Table, side: int, title: str) -> None:
    def row(view: CreatureView) -> dict[str, output.Cell]:
        remarks, gear = between(", ", view.remarks()), dim(", ".join(view.gear))
        last = [*remarks, " · " * bool(remarks and gear), gear]
        return {title: (bold if view.standing else dim)(view.name), **view.cells, "": last}

    rows = [row(view_of(table, one)) for one in table.side(side)]
    output.records(rows, Views.of(table.game).numbers, gap=True)


def _print_footing(session: Session) -> None:
    table, campaign, phrases = session.table, session.campaign, Phrases.of(session.table.game)
    lines = []
    for place, items in (("In the party's pack", table.pack), ("On the floor", table.floor)):
        if items:
            names = ", ".join(map(answer_text, items))
            lines.append((f"{place}: {names} (`hitdice take NAME ITEM`).", ""))
    if not table.side(PARTY):
        lines.append((f"The party is empty: `hitdice {phrases.add_example}`.", ""))
    # With no board ever seen, every action is unsent, and saying so would only be noise.
    if campaign.agreed and (unsent := campaign.unsent()):
        lines.append((f"Not yet on the board: {counted(unsent, 'action')}.", ""))
    if aside := len(shelf.set_aside(campaign)):
        lines.append((f"Set aside: {counted(aside, 'action')} (`hitdice log --set-aside`).", ""))
    if waiting := phrases.waiting(table):
        lines.append((f"Waiting: {waiting}.", "bold yellow"))
    if lines or phrases.next_commands(session.ledger):
        output.say()
    for line, style in lines:
        output.advise(line, style)
    narration.print_next(session.ledger)
