"""What is in a prepared room now."""

from itertools import groupby
from typing import NamedTuple

from hitdice.campaign.library import Room, amount_text, group_text
from hitdice.words import times
from hitdice_rules import rooms
from hitdice_rules.table import FOE, Creature, Table


class Present(NamedTuple):
    gold: int
    foes: list[Creature]


def present(table: Table, number: int) -> Present | None:
    """None until it has been entered: it has what was prepared."""
    if not table.has_visited(number):
        return None
    gold, foes = rooms.contents(table, number) if table.rooms == "remember" else (0, [])
    if table.room == number:
        return Present(gold + table.treasure, foes + table.standing(FOE))
    return Present(gold, foes)


def foes_text(table: Table, foes: list[Creature]) -> list[str]:
    """2 × Goblin 1d6, Grukk 1d10 (wounded)."""
    texts = []
    for (_, dice, hurt), alike in groupby(foes, lambda one: _look(table, one)):
        first, *others = alike
        name = times(len(others) + 1, first.kind) if others else first.name
        texts.append(f"{name} {dice}" + " (wounded)" * hurt)
    return texts


def _look(table: Table, foe: Creature) -> tuple[str, str, bool]:
    whole, dice = table.seat(foe.row()), table.game.dice_of(foe)
    table.game.rest(whole, True)
    return foe.kind, dice, dice != table.game.dice_of(whole)


def foes_and_gold(table: Table, room: Room) -> tuple[list[str], str]:
    """Its foes and its gold, in words."""
    now = present(table, room.number)
    gold = now.gold if now else room.treasure
    foes = foes_text(table, now.foes) if now else [group_text(group) for group in room.foes]
    return foes, (f"{gold:,}" if isinstance(gold, int) else amount_text(gold)) if gold else ""
