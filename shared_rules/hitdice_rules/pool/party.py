"""The pool game's new characters, custom foes, loot, ends of fights and new days.

The haul is the gold that the party carries until it leaves the dungeon. Codes such as P13 are the
numbered rules in docs/rules.md.
"""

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


def _rarest_class(table: "PoolTable", answers: object) -> str:
    """Return the class with the fewest living players, which is the default for a new player."""
    kinds = [player.kind for player in table.side(PARTY) if player.state != DEAD]
    return min(CLASSES, key=kinds.count)


def _require_advanced(table: "PoolTable", ancestry: str, answers: object) -> None:
    if ancestry != "Human" and table.advanced != "on":
        raise Refused("Ancestries need the advanced game", "Set the house rule advanced=on.")


def _ancestry_ask(table: "PoolTable", answers: object) -> Ask:
    """Return the ask for an ancestry, which menus skip unless the advanced game is on (P18)."""
    optional = table.advanced != "on"
    return Ask("ancestry", WORD, "Ancestry?", ANCESTRIES, "Human", _require_advanced, optional)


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
    """Add a player of the class `kind`, with one of that class's Hit Dice for each level (P1)."""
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
    Ask("class", WORD, "Class?", CLASSES, lambda _, answers: answers[0].kind, optional=True),
    check=seating.require_free_seat, options_label="New, of another class",
)  # fmt: skip
def replace(play: "PoolPlay", dead: "PoolCreature", name: str, kind: str) -> None:
    """Replace a dead character with a new one at level 1 (P13).

    The dead character's items go to the party's pack, and their whole coins to the haul. The new
    character gets any fraction of a coin.
    """
    from hitdice_rules import holdings

    play.remove(dead)
    heir = seating.seat_player(
        play, name, kind=kind, die=CLASS_DICE[kind], real_dice=dead.real_dice, player=dead.player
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
    """Add foes of a kind that is not in the bestiary."""
    seating.seat_foes(play, [name, level, die, YES_NO.index(undead)], count)


def _gold_ask(table: "PoolTable", answers: object) -> Ask:
    """Return the ask for the gold looted as a fight ends.

    The default is the beaten foes' gold, plus the room's treasure if no foe still stands. For a
    beaten party the default is 0, and menus skip the question.
    """
    gold = table.beaten_foes_gold() + (0 if table.anyone_stands(FOE) else table.treasure)
    party_is_beaten = table.only_foes_stand()
    default = 0 if party_is_beaten else min(gold, MAX_GOLD)
    return Ask("gold", NUMBER, "Gold looted?", (0, MAX_GOLD), default, optional=party_is_beaten)


@action(
    ACTIONS, 25, "end", "End fight", "The fight ends", PARTY_WIDE,
    Ask("gold", NUMBER, "Gold looted?", adapt=_gold_ask),
    check=checks.require_fight,
)  # fmt: skip
def end(play: "PoolPlay", gold: int) -> None:
    """End the fight and add the looted gold to the haul, since all monsters have treasure (P20)."""
    from hitdice_rules import holdings

    seating.end_or_abandon_fight(play)
    holdings.loot(play, holdings.HAUL, gold)


@action(ACTIONS, 42, "loot", "Loot", "The party loots {0} gold", PARTY_WIDE, LOOT)
def loot(play: "PoolPlay", gold: int) -> None:
    from hitdice_rules import holdings

    holdings.loot(play, holdings.HAUL, gold)


def _require_carrier(table: "PoolTable") -> None:
    """Raise Refused unless someone who is alive and present can take a share of the haul."""
    for member in table.side(PARTY):
        if member.state in (UP, FLED) and member.half_shares() and not member.absent:
            return
    raise Refused("Nobody is left to carry the haul", "Add a player, or mark one present.")


@action(
    ACTIONS, 43, "leave", "Leave dungeon", "The party leaves the dungeon", PARTY_WIDE,
    seating.DOOR, check=_require_carrier,
)  # fmt: skip
def leave(play: "PoolPlay", door: list[int]) -> None:
    """Leave the dungeon and divide the haul. Each gold piece also earns 1 XP (P13)."""
    table = play.table
    seating.leave_room(play)
    seating.end_fight(play)
    share_out(play, table.haul, as_gold=True)
    seating.move_party(play, 0, door)


@action(ACTIONS, 44, "day", "New day", "A new day", PARTY_WIDE)
def day(play: "PoolPlay") -> None:
    """Start a new day: renew daily powers, and heal as the house rule `overnight` says (P17)."""
    table = play.table
    if checks.is_fight_over(table):
        seating.end_fight(play)
    play.set(table, "day", table.day + 1)
    regained = {"none": 0, "one": 1, "all": MAX_LEVEL}[table.overnight]
    for player in table.side(PARTY):
        for field in ("cast", "restored", "walls_raised"):
            play.set(player, field, 0)
        play.set(player, "answer", "")
        play.set(player, "wall", "")
        if player.state != DEAD:
            play.set(player, "hit_dice", min(player.level, player.hit_dice + regained))
