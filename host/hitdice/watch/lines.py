"""What the DM screen's panels say. Names only ever enter as plain text, never as markup."""

from fractions import Fraction
from typing import Any

from rich.cells import cell_len
from rich.text import Text

from hitdice.narration import verdict
from hitdice.watch.desk import Scene
from hitdice_rules import exact
from hitdice_rules.step.state import FATES, SIZES
from hitdice_rules.step.words import plan_text, size
from hitdice_rules.table import DEAD, DOWN, FOE, PARTY, STATES, UP

_MOST_PIPS = 6


def heading(scene: Scene) -> Text:
    table = scene.table
    facts = [f"Day {table.day}"]
    if table.room:
        facts.append(f"Room {table.room}")
    if scene.game.name == "step" and table.in_fight():
        facts.append(f"Round {table.round}")
    if scene.game.name == "pool" and table.haul:
        facts.append(f"Haul {table.haul:,}")
    return Text.assemble((scene.game.title, "bold"), "  ", " · ".join(facts))


def link(connected: bool, state: str, unsent: int) -> Text:
    if connected:
        return Text.assemble(("● ", "green"), f"connected, {state}")
    return Text.assemble(("○ ", "yellow"), state, f", {unsent:,} to send" if unsent else "")


def columns(rows: list[list[Text]]) -> list[Text]:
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
    seated = scene.table.side(side)
    rows = columns([_row(scene, creature) for creature in seated])
    for row, creature in zip(rows, seated, strict=True):
        if not creature.standing():
            row.stylize("dim")
    return rows


def _row(scene: Scene, creature: Any) -> list[Text]:
    if scene.game.name == "pool":
        left, whole, notes = creature.hit_dice, creature.level, _pool_notes(creature)
    else:
        left, whole = (len([s for s in SIZES if s <= die]) for die in (creature.die, creature.size))
        left, notes = left * (creature.state not in (DOWN, DEAD)), _step_notes(scene, creature)
    if creature.state != UP or creature.absent:
        state = "absent" if creature.state == UP else STATES[creature.state]
        notes = [FATES.get(getattr(creature, "fate", ""), state)]
    elif creature.real_dice:
        notes.append("real dice")
    pips = "●" * left + "○" * (whole - left) if whole <= _MOST_PIPS else f"{left}/{whole}"
    colour = "green" if left >= whole else "red" if left <= 1 else "yellow"
    return [
        Text(creature.name, "strike" if creature.state == DEAD else "bold"),
        Text(scene.game.dice_of(creature)),
        Text(pips, colour),
        Text(", ".join(notes)),
    ]


def _pool_notes(creature: Any) -> list[str]:
    if creature.side == FOE:
        return [f"{creature.worth():,} XP"] + ["undead"] * creature.undead
    notes = [creature.kind]
    if creature.is_a("Spelly"):
        notes.append(_counted(creature.fireballs(), creature.spell))
    if creature.restorations():
        notes.append(_counted(creature.restorations(), "restoration"))
    return notes + [f"wall of {creature.wall}"] * bool(creature.wall)


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def _step_notes(scene: Scene, creature: Any) -> list[str]:
    notes = [*creature.conditions]
    if creature.order:
        return [*notes, plan_text(scene.table, creature.plan)]
    if len(scene.table.dice_names(creature)) > 1:
        notes += [f"Skill {size(creature.skill)}", f"Will {size(creature.will)}"]
    items = [item if isinstance(item, str) else item[0] for item in creature.items]
    return notes + list(dict.fromkeys(items))


def standings(scene: Scene) -> Text:
    players = [player for player in scene.table.side(PARTY) if player.state != DEAD]
    players.sort(
        key=lambda p: (-p.level, p.id != scene.table.master, -Fraction(*exact.parts(p.xp)))
    )
    width = max((cell_len(exact.mixed(player.xp)) for player in players), default=0)
    rows = [
        [
            Text(f"L{player.level}"),
            Text(f"{exact.mixed(player.xp):>{width}} XP", "dim"),
            Text.assemble(("★ " if player.id == scene.table.master else "", "yellow"), player.name),
        ]
        for player in players
    ]
    return Text("\n").join(columns(rows))


def headline(action: dict[str, Any]) -> Text:
    line = Text(action["title"], "strike" if action["undone"] else "")
    if action["totals"]:
        line.append("  " + " vs ".join(map(str, action["totals"])), "bold")
    if word := action["verdict"]:
        line.append(f"  {word}", getattr(verdict(action), "style", "bold"))
    return line


def room_notes(scene: Scene) -> Text:
    room = scene.room
    if not room:
        return Text()
    notes = [*room.notes, *(f"Trap: {trap[0]}" for trap in room.traps)]
    if scene.table.treasure:
        notes.append(f"Treasure: {scene.table.treasure:,} gold")
    return Text("\n".join(notes))


def summary(scene: Scene) -> Text:
    """The whole table in three lines, for when the device takes up the screen."""
    sides = []
    for side, label in ((PARTY, "Party "), (FOE, "Foes  ")):
        standing = [f"{c.name} {scene.game.dice_of(c)}" for c in scene.table.standing(side)]
        sides.append(Text.assemble((label, "dim"), " · ".join(standing) or "none standing"))
    last = [Text.assemble(("Last  ", "dim"), headline(action)) for action in scene.feed[:1]]
    return Text("\n").join(sides + last)
