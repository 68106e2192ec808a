"""The step game's state: the fields of its creatures and table, its dice and its house rules.

The names in FIELDS and their order are part of the stored format. Codes such as S6 are the numbered
rules in docs/rules.md.
"""

from hitdice_rules.table import DOWN, Creature, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal

    from hitdice_rules.play import Play
    from hitdice_rules.record import Args, Value
    from hitdice_rules.table import Row

    # The fields that a rule may set, so that a misspelt name is a type error.
    Field = Literal[
        "id", "name", "side", "kind", "die", "size", "items", "armour", "traits", "state",
        "fate", "harmed", "plan", "order", "blows", "fired", "conditions", "poisoned",
        "absent", "real_dice", "skill", "skill_size", "will", "will_size", "doses", "gold",
        "follower", "timers", "player", "day", "round", "resolving", "choices",
    ]  # fmt: skip

    class StepPlay(Play):
        """A Play with the step game's table and field names. It exists only for type checking."""

        table: "StepTable"

        def set(self, owner: Row, field: Field, value: Value) -> None: ...  # type: ignore[override]


SIZES = (4, 6, 8, 10, 12)  # the sizes of die, in sides. A wound steps a die down to the next.
SPENT = 0  # the size of a Skill or Will Die that has stepped down from a d4

# A die's name -> the fields for its current size and its original size.
DIE_FIELDS: "dict[str, tuple[Field, Field]]" = {
    "hit": ("die", "size"),
    "skill": ("skill", "skill_size"),
    "will": ("will", "will_size"),
}

# What can become of a creature that is down: the stored value -> its description.
DOWN_TEXTS = {
    "hour": "bleeding out in an hour",
    "minutes": "bleeding out in minutes",
    "out": "knocked out",
    "tended": "tended",
}

# The traits that the rules act on.
EVERY_ATTACK = "every attack"  # it makes all of its attacks in a round
FEARS_SILVER = "fears silver"  # it rolls at a disadvantage against a silver weapon

# Each is (name, values), with the default first. See the fields of StepTable, and `Table.rooms`.
HOUSE_RULES = (
    ("death_table", ("off", "on")),
    ("morale", ("off", "on")),
    ("three_dice", ("off", "on")),
    ("rooms", ("remember", "forget")),
)


class StepCreature(Creature):
    FIELDS: "tuple[Field, ...]" = (
        "id", "name", "side", "kind", "die", "size", "items", "armour", "traits", "state",
        "fate", "harmed", "plan", "order", "blows", "fired", "conditions", "poisoned",
        "absent", "real_dice", "skill", "skill_size", "will", "will_size", "doses", "gold",
        "follower", "timers", "player",
    )  # fmt: skip
    gold: int  # always whole coins in this game
    size = 8  # the Hit Die's original size. `die` is its current size.
    skill = skill_size = will = will_size = 8  # the Skill and Will Dice: current and original sizes
    armour = 0  # the modifier of its natural armour, apart from any items. Negative protects.
    traits: list[str] = []  # such as EVERY_ATTACK
    fate = ""  # a key of DOWN_TEXTS while it is down
    harmed = 0  # 1 if it was harmed in a fight and has yet to take its short rest (S6)
    poisoned: list[str] = []  # the names of its weapons that have poison on them
    doses: "list[list[Any]]" = []  # [weapon, modifier] for a homebrew poison of another strength
    # Its latest declaration: [weapon or other action, target ids], followed by the threat and the
    # kind of roll unless both are the default. The plan outlasts its round, to be offered again.
    plan: "Args" = []
    blows = 0  # how many of the plan's attacks it has made so far in this round
    fired = 0  # the round in which it last used a slow weapon, or 0

    def declaration(self) -> str:
        """Return the name of the weapon or other action in its plan, or "" if it has no plan."""
        declared: str = self.plan[0] if self.plan else ""
        return declared

    def targets(self) -> list[str]:
        """Return the ids of the targets in its plan."""
        return list(self.plan[1]) if self.plan else []

    def is_bleeding(self) -> bool:
        return self.state == DOWN and self.fate in ("hour", "minutes")


class StepTable(Table):
    FIELDS = Table.FIELDS + (
        "round", "resolving", "choices", "death_table", "morale", "three_dice", "floor", "pack",
        "waiting", "opened",
    )  # fmt: skip
    creatures: list[StepCreature]  # type: ignore[assignment]
    round = 1
    # The house rules.
    death_table = "off"  # if on, the face that takes a creature down decides its fate (S11)
    morale = "off"  # if on, a foe tests its morale each time it steps down (S12)
    three_dice = "off"  # if on, players also have a Skill Die and a Will Die (S13)

    def dice_names(self, creature: StepCreature) -> tuple[str, ...]:
        """Return the names of the dice that the creature has, as keys of DIE_FIELDS."""
        has_three_dice = self.three_dice == "on" and not (creature.side or creature.follower)
        return ("hit", "skill", "will") if has_three_dice else ("hit",)
