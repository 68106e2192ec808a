"""The pool game's XP, levels and title of Master Player (P12 to P16).

Codes such as P12 are the numbered rules in docs/rules.md.
"""

from hitdice_rules import exact
from hitdice_rules.pool.state import MAX_LEVEL
from hitdice_rules.table import DEAD, PARTY, Creature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.exact import Exact
    from hitdice_rules.pool.state import PoolCreature, PoolPlay, PoolTable


def xp_for_next_level(level: int) -> int:
    """Return the XP that a character of this level must have to gain the next level (P15)."""
    return 2000 if level == 1 else level * level * 1000


def starting_xp(table: "PoolTable", level: int) -> int:
    """Return the XP of a character who is created at this level (P15)."""
    return xp_for_next_level(level - 1) if level > 1 and table.xp == "total" else 0


def xp_to_go(player: "PoolCreature") -> "Exact":
    """Return how much more XP the player needs for the next level."""
    to_go = exact.subtract(xp_for_next_level(player.level), player.xp)
    return to_go if exact.whole(to_go) >= 0 else 0


def share_out(play: "PoolPlay", amount: int, as_gold: bool = False) -> None:
    """Divide `amount` XP exactly among the party members who are standing (P14, C4).

    The dead, the absent and those who have fled get none. With `as_gold`, the same amount of gold
    also moves from the party's haul into the sharers' purses.
    """
    party = play.table.standing(PARTY)
    total_halves = sum([member.half_shares() for member in party])
    purse = Creature()  # holds the gold on its way from the haul to the sharers
    if as_gold:
        from hitdice_rules.holdings import HAUL, transfer

        transfer(play, HAUL, purse, amount)
    if not amount:
        return
    for halves in (1, 2):  # those with half a share, then those with a full share
        sharers = [member for member in party if member.half_shares() == halves]
        if sharers:
            share = exact.ratio(amount * halves, total_halves)
            if as_gold:
                transfer(play, purse, sharers, share)
            play.add_to_each(sharers, "xp", share)
        for player in sharers:
            set_xp(play, player, player.xp)  # grant any levels that the new total earns


def set_xp(play: "PoolPlay", player: "PoolCreature", xp: "Exact") -> None:
    """Set a player's XP, and grant every level that the XP earns (P15). Followers gain none."""
    level = player.level
    while level < MAX_LEVEL and not player.follower and exact.whole(xp) >= xp_for_next_level(level):
        if play.table.xp == "spend":
            xp = exact.subtract(xp, xp_for_next_level(level))
        level += 1
    play.set(player, "xp", xp)
    set_level(play, player, level)


def set_level(play: "PoolPlay", creature: "PoolCreature", level: int) -> None:
    """Set the creature's level. Unless it is dead, it gains a Hit Die for each level gained."""
    if creature.state != DEAD:
        gained = max(0, level - creature.level)
        play.set(creature, "hit_dice", min(level, creature.hit_dice + gained))
    play.set(creature, "level", level)


def update_master(play: "PoolPlay") -> None:
    """Reassign the title of Master Player unless its holder is still on the top level (P16).

    The title goes to a living player whose level is above all the others'. It is vacant if the lead
    is shared, or if there is no other player to be ahead of.
    """
    table = play.table
    living = [
        player for player in table.side(PARTY) if player.state != DEAD and not player.follower
    ]
    top_level = max([player.level for player in living] + [0])
    leaders = [player.id for player in living if player.level == top_level]
    if table.master not in leaders:
        has_sole_leader = len(leaders) == 1 and len(living) > 1
        play.set(table, "master", leaders[0] if has_sole_leader else "")


def standings(table: "PoolTable") -> "list[PoolCreature]":
    """Return the living players, best first: by level, then Master Player first, then by XP."""
    ranked = []
    for slot, player in enumerate(table.side(PARTY)):
        if player.state != DEAD and not player.follower:
            numerator, denominator = exact.parts(player.xp)
            # Compare XP as integers: every number from 1 to 12, the largest party, divides 27720.
            scaled_xp = numerator * 27720 // denominator
            rank = (-player.level, player.id != table.master, -scaled_xp, slot)
            ranked.append((rank, player))
    return [player for _, player in sorted(ranked)]
