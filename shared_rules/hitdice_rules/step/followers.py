"""Hirelings and pets, and sharing gold out among the party's purses (C4, C7)."""

from hitdice_rules import seating
from hitdice_rules.action import DATA, HAND, ITEMS, NUMBER, WORD, Action, Ask, action
from hitdice_rules.refusal import Refused
from hitdice_rules.step.outfitting import checked_tags, kit
from hitdice_rules.step.state import SIZES
from hitdice_rules.table import DEAD, PARTY, SHARES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.step.state import StepPlay

ACTIONS: list[Action] = []


@action(
    ACTIONS, 220, "hire", "Add follower", "{1} follows the party", HAND,
    Ask("die", WORD, "Hit Die?", SIZES, 6, form="d%d"),
    seating.PLAYER_NAME, seating.SHARE,
    Ask("items", ITEMS, "Gear?", default=[], check=lambda _, items, __: kit(items)),
    Ask("traits", DATA, "", default=[], optional=True),
    check=seating.has_a_seat,
)  # fmt: skip
def hire(
    play: "StepPlay", die: int, name: str, share: str, items: "list[Any]", traits: list[str]
) -> None:
    follower = 1 + SHARES.index(share)
    seating.seat_player(
        play,
        name,
        kind=seating.FOLLOWER,
        die=die,
        size=die,
        items=kit(items),
        traits=checked_tags(traits),
        follower=follower,
    )


@action(
    ACTIONS, 221, "loot", "Share out gold", "The party loots {0} gold", HAND,
    Ask("gold", NUMBER, "Gold looted?", (1, 1000000), lambda t, _: min(t.treasure, 1000000) or 10),
)  # fmt: skip
def loot(play: "StepPlay", gold: int) -> None:
    """In whole coins, to all who are alive and present. The first seats get any odd ones."""
    table = play.table
    play.set(table, "treasure", max(0, table.treasure - gold))
    party = [one for one in table.side(PARTY) if one.state != DEAD and not one.absent]
    halves = sum([one.share() for one in party])
    if not halves:
        raise Refused("Nobody is left to carry it", "Add a player, or mark one present.")
    for one in party:
        share = -(-gold * one.share() // halves) if halves else 0
        gold, halves = gold - share, halves - one.share()
        play.set(one, "gold", one.gold + share)
