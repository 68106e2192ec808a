"""Newcomers, the end of a fight, the haul and the passing of days (P1, P13, P17, P18)."""

from hitdice_rules import exact, roster, seating
from hitdice_rules.action import (
    DIE,
    NUMBER,
    PARTY_WIDE,
    TURN,
    USUAL_DICE,
    WORD,
    YES_NO,
    Action,
    Ask,
    action,
)
from hitdice_rules.common import MOST_GOLD
from hitdice_rules.pool.experience import least_xp, share_out
from hitdice_rules.pool.state import ANCESTRIES, CLASS_DICE, CLASSES, MOST_LEVELS
from hitdice_rules.refusal import Refused
from hitdice_rules.table import DEAD, FLED, FOE, PARTY, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.pool.state import PoolCreature, PoolPlay, PoolTable

ACTIONS: list[Action] = []


def _rarest_class(table: "PoolTable", earlier: "list[Any]") -> str:
    kinds = [player.kind for player in table.side(PARTY) if player.state != DEAD]
    return min(CLASSES, key=kinds.count)


def _needs_advanced(table: "PoolTable", ancestry: str, earlier: "list[Any]") -> None:
    if ancestry != "Human" and table.advanced != "on":
        raise Refused("Ancestries need the advanced game", "Set the house rule advanced=on.")


def _ancestry(table: "PoolTable", earlier: "list[Any]") -> Ask:
    usual = table.advanced != "on"
    return Ask("ancestry", WORD, "Ancestry?", ANCESTRIES, "Human", _needs_advanced, usual)


ANCESTRY = Ask("ancestry", WORD, "Ancestry?", ANCESTRIES, "Human", adapt=_ancestry)


@action(
    ACTIONS, 40, "add", "Add player", "{1} the {0} joins", PARTY_WIDE,
    Ask("class", WORD, "Class?", CLASSES, _rarest_class),
    seating.PLAYER_NAME,
    Ask("level", NUMBER, "Level?", (1, MOST_LEVELS), 1, optional=True),
    ANCESTRY,
    check=seating.has_a_seat, more="Add veteran",
)  # fmt: skip
def add(play: "PoolPlay", kind: str, name: str, level: int, ancestry: str) -> None:
    seating.seat_player(
        play,
        name,
        kind=kind,
        die=CLASS_DICE[kind],
        level=level,
        hit_dice=level,
        xp=least_xp(play.table, level),
        ancestry=ancestry,
    )


@action(
    ACTIONS, 41, "replace", "New character", "{1} takes {0}'s place", TURN,
    seating.DEAD_PLAYER, seating.PLAYER_NAME, check=seating.has_a_seat,
)  # fmt: skip
def replace(play: "PoolPlay", dead: "PoolCreature", name: str) -> None:
    """What they carried stays with the party."""
    play.set(play.table, "haul", play.table.haul + exact.whole(dead.gold))
    play.remove(dead)
    kind = dead.kind
    seating.seat_player(play, name, kind=kind, die=CLASS_DICE[kind], real_dice=dead.real_dice)


@action(
    ACTIONS, 24, "custom", "Custom foe", "", PARTY_WIDE,
    Ask("hd", NUMBER, "How many HD?", (1, MOST_LEVELS), 1),
    Ask("die", DIE, "Which die?", USUAL_DICE, 8, form="d%d"),
    Ask("undead", WORD, "Undead?", YES_NO, "no"),
    seating.FOE_NAME,
    seating.FOE_COUNT,
)  # fmt: skip
def custom(play: "PoolPlay", level: int, die: int, undead: str, name: str, count: int) -> None:
    seating.seat_foes(play, [name, level, die, YES_NO.index(undead)], count)


def _treasure(table: "PoolTable", earlier: "list[Any]") -> int:
    return min(MOST_GOLD, table.spoils() + (0 if table.standing(FOE) else table.treasure))


@action(
    ACTIONS, 25, "end", "End fight", "The fight ends", PARTY_WIDE,
    Ask("gold", NUMBER, "Gold looted?", (0, MOST_GOLD), _treasure),
    check=roster.has_a_fight,
)  # fmt: skip
def end(play: "PoolPlay", gold: int) -> None:
    """P20. Every monster has some treasure."""
    table = play.table
    seating.finish(play)
    play.set(table, "haul", table.haul + gold)
    left = max(0, table.treasure - gold) if table.room and table.rooms == "remember" else 0
    play.set(table, "treasure", left)


@action(
    ACTIONS, 42, "loot", "Loot", "The party loots {0} gold", PARTY_WIDE,
    Ask("gold", NUMBER, "Gold looted?", (1, MOST_GOLD),
        lambda table, _: min(table.treasure, MOST_GOLD) or 10),
)  # fmt: skip
def loot(play: "PoolPlay", gold: int) -> None:
    play.set(play.table, "haul", play.table.haul + gold)
    play.set(play.table, "treasure", max(0, play.table.treasure - gold))


def _someone_can_leave(table: "PoolTable") -> None:
    if not [c for c in table.side(PARTY) if c.state in (UP, FLED) and c.share() and not c.absent]:
        raise Refused("Nobody is left to carry the haul", "Add a player, or mark one present.")


@action(
    ACTIONS, 43, "leave", "Leave dungeon", "The party leaves the dungeon", PARTY_WIDE,
    check=_someone_can_leave,
)  # fmt: skip
def leave(play: "PoolPlay") -> None:
    """P13. Each gold piece brought out is worth 1 XP."""
    table = play.table
    seating.leave(play)
    seating.end_fight(play)
    share_out(play, table.haul, as_gold=True)
    for field in ("haul", "room", "treasure"):
        play.set(table, field, 0)


@action(ACTIONS, 44, "day", "New day", "A new day", PARTY_WIDE)
def day(play: "PoolPlay") -> None:
    """P17."""
    table = play.table
    if roster.is_over(table):
        seating.end_fight(play)
    play.set(table, "day", table.day + 1)
    regained = {"none": 0, "one": 1, "all": MOST_LEVELS}[table.overnight]
    for player in table.side(PARTY):
        for used in ("cast", "restored", "walls_raised"):
            play.set(player, used, 0)
        play.set(player, "answer", "")
        play.set(player, "wall", "")
        if player.state != DEAD:
            play.set(player, "hit_dice", min(player.level, player.hit_dice + regained))
