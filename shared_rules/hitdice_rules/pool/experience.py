"""XP, levels and the Master Player (P12 to P16)."""

from hitdice_rules import exact
from hitdice_rules.pool.state import MAX_LEVEL
from hitdice_rules.table import DEAD, PARTY, Creature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.exact import Exact
    from hitdice_rules.pool.state import PoolCreature, PoolPlay, PoolTable


def xp_for_next_level(level: int) -> int:
    """P15. The XP that takes a character from this level to the next."""
    return 2000 if level == 1 else level * level * 1000


def starting_xp(table: "PoolTable", level: int) -> int:
    return xp_for_next_level(level - 1) if level > 1 and table.xp == "total" else 0


def xp_to_go(player: "PoolCreature") -> "Exact":
    """How far off the next level is."""
    to_go = exact.subtract(xp_for_next_level(player.level), player.xp)
    return to_go if exact.whole(to_go) >= 0 else 0


def share_out(play: "PoolPlay", amount: int, as_gold: bool = False) -> None:
    """P14 and C4. Exact shares of XP for those who are alive, present and have not fled.

    With `as_gold`, the same amount comes out of the haul and into their purses.
    """
    party = play.table.standing(PARTY)
    halves = sum([one.half_shares() for one in party])
    purse = Creature()
    if as_gold:
        from hitdice_rules.holdings import HAUL, transfer

        transfer(play, HAUL, purse, amount)
    for share in (1, 2) if amount else ():
        sharers = [one for one in party if one.half_shares() == share]
        if sharers:
            each = exact.ratio(amount * share, halves)
            if as_gold:
                transfer(play, purse, sharers, each)
            play.add_to_each(sharers, "xp", each)
        for player in sharers:
            set_xp(play, player, player.xp)


def set_xp(play: "PoolPlay", player: "PoolCreature", xp: "Exact") -> None:
    """P15. Set a player's XP, with every level that it earns."""
    level = player.level
    while level < MAX_LEVEL and not player.follower and exact.whole(xp) >= xp_for_next_level(level):
        if play.table.xp == "spend":
            xp = exact.subtract(xp, xp_for_next_level(level))
        level += 1
    play.set(player, "xp", xp)
    set_level(play, player, level)


def set_level(play: "PoolPlay", creature: "PoolCreature", level: int) -> None:
    if creature.state != DEAD:
        gained = max(0, level - creature.level)
        play.set(creature, "hit_dice", min(level, creature.hit_dice + gained))
    play.set(creature, "level", level)


def update_master(play: "PoolPlay") -> None:
    """P16. To lead, a player needs someone to be ahead of."""
    table = play.table
    living = [one for one in table.side(PARTY) if one.state != DEAD and not one.follower]
    top = max([player.level for player in living] + [0])
    leaders = [player.id for player in living if player.level == top]
    if table.master not in leaders:
        play.set(table, "master", leaders[0] if len(leaders) == 1 < len(living) else "")


def standings(table: "PoolTable") -> "list[PoolCreature]":
    """Living players by level, then the title, then XP."""
    ranked = []
    for seat, player in enumerate(table.side(PARTY)):
        if player.state != DEAD and not player.follower:
            top, bottom = exact.parts(player.xp)
            rank = (-player.level, player.id != table.master, -(top * 27720 // bottom), seat)
            ranked.append((rank, player))
    return [player for _, player in sorted(ranked)]
