"""Builds the text of the DM screen's panels. Names are always plain text, never markup."""

from rich.text import Text

from hitdice.campaign.library import exit_text, group_text
from hitdice.core.action_summary import ActionSummary
from hitdice.core.live import Scene
from hitdice.core.rooms import current_exits
from hitdice.core.views import CreatureView, facts_of, secret_card_lines, view_of
from hitdice.words import interleave
from hitdice_rules.names import item_name
from hitdice_rules.table import FOE, PARTY, Creature


def _styled(*parts: str) -> Text:
    """Join strings into one Text, using each string's `style` attribute if it has one."""
    return Text.assemble(*[(part, getattr(part, "style", "")) for part in parts])


def heading(scene: Scene) -> Text:
    facts = " · ".join(fact.capitalize() for fact in facts_of(scene.table))
    return Text.assemble((scene.game.title, "bold"), "  ", facts)


def link(connected: bool, state: str, unsent: int) -> Text:
    """Return the status of the link to the board, with any unsent actions if it is disconnected."""
    if connected:
        return Text.assemble(("● ", "green"), f"connected, {state}")
    return Text.assemble(("○ ", "yellow"), state, f", {unsent:,} to send" if unsent else "")


def columns(rows: list[list[Text]]) -> list[Text]:
    """Return a line for each row, with the cells padded so that their columns line up."""
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        line = Text()
        for cell, width in zip(row, widths, strict=True):
            line.append(cell).append(" " * (width - cell.cell_len + 1) if width else "")
        line.rstrip()
        lines.append(line)
    return lines


def creatures(scene: Scene, side: int) -> list[Text]:
    """Return a line for each creature on a side, dimmed if the creature is not standing."""
    views = [view_of(scene.table, creature) for creature in scene.table.side(side)]
    rows = columns([_creature_cells(view) for view in views])
    for row, view in zip(rows, views, strict=True):
        if not view.standing:
            row.stylize("dim")
    return rows


def _creature_cells(view: CreatureView) -> list[Text]:
    plan_or_gear = view.plan[:1] or dict.fromkeys(view.gear)  # the dict removes repeated items
    notes = [*view.brief, *view.remarks(), *plan_or_gear]
    return [
        Text(view.name, "strike" if view.dead else "bold"),
        Text(view.dice),
        _styled(view.pips()),
        _styled(*interleave(", ", notes if view.standing else view.remarks()[:1])),
    ]


def card(scene: Scene, creature: Creature) -> list[str]:
    """Return a creature's card. The DM's own lines come first, since its end may be cut off."""
    return secret_card_lines(creature, scene.library) + scene.game.card(scene.table, creature)


def standings(scene: Scene) -> Text:
    rows = []
    for player, score in scene.game.standings(scene.table):
        star = "★ " if view_of(scene.table, player).title else ""
        score = score.removeprefix(star)  # show the star only once, beside the name
        rows.append([Text(score, "dim"), Text.assemble((star, "yellow"), player.name)])
    return Text("\n").join(columns(rows))


def headline(action: ActionSummary) -> Text:
    """Return an action's title, score and verdict as one line."""
    line = Text(action.title, "strike" if action.undone else "")
    if action.score:
        line.append("  " + action.score, "bold")
    return line.append(_styled("  ", action.verdict)) if action.verdict else line


def room_notes(scene: Scene) -> Text:
    room = scene.room
    if not room:
        return Text()
    table = scene.table
    notes = [f"Waiting: {group_text(group)}" for group in table.waiting]
    notes += [*room.notes, *(f"Trap: {trap[0]}" for trap in room.traps)]
    notes += [f"To {exit_text(one)}" for one in current_exits(scene.library, table, room.number)]
    if table.treasure:
        notes.append(f"Treasure: {table.treasure:,} gold")
    notes += [f"Item: {item_name(item)}" for item in table.floor]
    return Text("\n".join(notes))


def summary(scene: Scene) -> Text:
    """Return the game's state in three lines, for when the device fills the terminal."""
    lines = []
    for side, label in ((PARTY, "Party "), (FOE, "Foes  ")):
        standing = [
            f"{creature.name} {scene.game.dice_of(creature)}"
            for creature in scene.table.standing(side)
        ]
        lines.append(Text.assemble((label, "dim"), " · ".join(standing) or "none standing"))
    if scene.feed:
        lines.append(Text.assemble(("Last  ", "dim"), headline(scene.feed[0])))
    return Text("\n").join(lines)
