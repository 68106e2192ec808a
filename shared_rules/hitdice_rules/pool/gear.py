"""The pool game's actions to gain and drop items, which are only reminders on a card (C5).

Codes such as C5 are the numbered rules in docs/rules.md.
"""

from hitdice_rules import checks, possessions
from hitdice_rules.action import CREATURE_EDIT, NAME, Action, Ask, action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.pool.state import PoolCreature, PoolPlay

ACTIONS: list[Action] = []


@action(
    ACTIONS, 90, "equip", "Equip", "{0} takes {1}", CREATURE_EDIT,
    checks.ANYONE, Ask("item", NAME, "Which item?", ("Magic sword", "Potion", "Rope", "Key")),
)  # fmt: skip
def equip(play: "PoolPlay", creature: "PoolCreature", item: str) -> None:
    from hitdice_rules import holdings

    holdings.transfer(play, holdings.OUTSIDE, creature, 0, [item])


@action(
    ACTIONS, 91, "drop", "Drop item", "{0} drops {1}", CREATURE_EDIT,
    possessions.creature_with("item", possessions.item_names),
    possessions.choice_among("item", "Drop what?", possessions.item_names),
)  # fmt: skip
def drop(play: "PoolPlay", creature: "PoolCreature", name: str) -> None:
    from hitdice_rules import holdings

    holdings.discard(play, creature, name)
