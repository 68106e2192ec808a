"""Newcomers, the end of a fight, the haul and the passing of days (P1, P13, P17, P18)."""

from hitdice_rules import checks, exact, seating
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
from hitdice_rules.common import LOOT, MAX_GOLD
from hitdice_rules.pool.experience import share_out, starting_xp
from hitdice_rules.pool.state import ANCESTRIES, CLASS_DICE, CLASSES, MAX_LEVEL
from hitdice_rules.refusal import Refused
from hitdice_rules.table import DEAD, FLED, FOE, PARTY, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.pool.state import PoolCreature, PoolPlay, PoolTable

ACTIONS: list[Action] = []


def _rarest_class(table: "PoolTable", earlier: object) -> str:
    kinds = [player.kind for player in table.side(PARTY) if player.state != DEAD]
    return min(CLASSES, key=kinds.count)


def _require_advanced(table: "PoolTable", ancestry: str, earlier: object) -> None:
    if ancestry != "Human" and table.advanced != "on":
        raise Refused("Ancestries need the advanced game", "Set the house rule advanced=on.")


def _ancestry_ask(table: "PoolTable", earlier: object) -> Ask:
    usual = table.advanced != "on"
    return Ask("ancestry", WORD, "Ancestry?", ANCESTRIES, "Human", _require_advanced, usual)


ANCESTRY = Ask("ancestry", WORD, "Ancestry?", ANCESTRIES, "Human", adapt=_ancestry_ask)


@action(
    ACTIONS, 40, "add", "Add player", "{1} the {0} joins", PARTY_WIDE,
    Ask("class", WORD, "Class?", CLASSES, _rarest_class),
    seating.PLAYER_NAME,
    Ask("level", NUMBER, "Level?", (1, MAX_LEVEL), 1, optional=True),
    ANCESTRY,
    check=seating.require_free_seat, options_label="Add veteran",
)  # fmt: skip
def add(play: "PoolPlay", kind: str, name: str, level: int, ancestry: str) -> None:
    seating.seat_player(
        play,
        name,
        kind=kind,
        die=CLASS_DICE[kind],
        level=level,
        hit_dice=level,
        xp=starting_xp(play.table, level),
        ancestry=ancestry,
    )


@action(
    ACTIONS, 41, "replace", "New character", "{1} takes {0}'s place", TURN,
    seating.DEAD_PLAYER, seating.PLAYER_NAME,
    Ask("class", WORD, "Class?", CLASSES, lambda _, earlier: earlier[0].kind, optional=True),
    check=seating.require_free_seat, options_label="New, of another class",
)  # fmt: skip
def replace(play: "PoolPlay", dead: "PoolCreature", name: str, kind: str) -> None:
    """P13. The dead one's items and whole coins join the haul. The new one gets any fraction."""
    from hitdice_rules import holdings

    play.remove(dead)
    heir = seating.seat_player(
        play, name, kind=kind, die=CLASS_DICE[kind], real_dice=dead.real_dice
    )
    holdings.transfer(play, dead, holdings.HAUL, exact.whole(dead.gold), dead.items)
    holdings.transfer(play, dead, heir, dead.gold)


@action(
    ACTIONS, 24, "custom", "Custom foe", "", PARTY_WIDE,
    Ask("hd", NUMBER, "How many HD?", (1, MAX_LEVEL), 1),
    Ask("die", DIE, "Which die?", USUAL_DICE, 8, form="d%d"),
    Ask("undead", WORD, "Undead?", YES_NO, "no"),
    seating.FOE_NAME,
    seating.FOE_COUNT,
)  # fmt: skip
def custom(play: "PoolPlay", level: int, die: int, undead: str, name: str, count: int) -> None:
    seating.seat_foes(play, [name, level, die, YES_NO.index(undead)], count)


def _gold_ask(table: "PoolTable", earlier: object) -> Ask:
    """Foes that stand still guard the room's treasure. A beaten party takes nothing."""
    gold = table.beaten_foes_gold() + (0 if table.anyone_stands(FOE) else table.treasure)
    beaten = table.only_foes_stand()
    usual = 0 if beaten else min(gold, MAX_GOLD)
    return Ask("gold", NUMBER, "Gold looted?", (0, MAX_GOLD), usual, optional=beaten)


@action(
    ACTIONS, 25, "end", "End fight", "The fight ends", PARTY_WIDE,
    Ask("gold", NUMBER, "Gold looted?", adapt=_gold_ask),
    check=checks.require_fight,
)  # fmt: skip
def end(play: "PoolPlay", gold: int) -> None:
    """P20. Every monster has some treasure."""
    from hitdice_rules import holdings

    seating.end_or_abandon_fight(play)
    holdings.loot(play, holdings.HAUL, gold)


@action(ACTIONS, 42, "loot", "Loot", "The party loots {0} gold", PARTY_WIDE, LOOT)
def loot(play: "PoolPlay", gold: int) -> None:
    from hitdice_rules import holdings

    holdings.loot(play, holdings.HAUL, gold)


def _require_carrier(table: "PoolTable") -> None:
    if not [
        c for c in table.side(PARTY) if c.state in (UP, FLED) and c.half_shares() and not c.absent
    ]:
        raise Refused("Nobody is left to carry the haul", "Add a player, or mark one present.")


@action(
    ACTIONS, 43, "leave", "Leave dungeon", "The party leaves the dungeon", PARTY_WIDE,
    check=_require_carrier,
)  # fmt: skip
def leave(play: "PoolPlay") -> None:
    """P13. Each gold piece brought out is worth 1 XP."""
    table = play.table
    seating.leave_room(play)
    seating.end_fight(play)
    share_out(play, table.haul, as_gold=True)
    play.set(table, "room", 0)


@action(ACTIONS, 44, "day", "New day", "A new day", PARTY_WIDE)
def day(play: "PoolPlay") -> None:
    """P17."""
    table = play.table
    if checks.is_fight_over(table):
        seating.end_fight(play)
    play.set(table, "day", table.day + 1)
    regained = {"none": 0, "one": 1, "all": MAX_LEVEL}[table.overnight]
    for player in table.side(PARTY):
        for used in ("cast", "restored", "walls_raised"):
            play.set(player, used, 0)
        play.set(player, "answer", "")
        play.set(player, "wall", "")
        if player.state != DEAD:
            play.set(player, "hit_dice", min(player.level, player.hit_dice + regained))
