"""The step game's creatures and table."""

from hitdice_rules.table import DOWN, Creature, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal

    from hitdice_rules.play import Play
    from hitdice_rules.record import Args, Value
    from hitdice_rules.table import Row

    Field = Literal[
        "id", "name", "side", "kind", "die", "size", "items", "armour", "traits", "state",
        "fate", "harmed", "plan", "order", "blows", "fired", "conditions", "poisoned",
        "absent", "real_dice", "skill", "skill_size", "will", "will_size", "doses", "gold",
        "follower", "day", "round", "resolving", "choices",
    ]  # fmt: skip

    class StepPlay(Play):
        table: "StepTable"

        def set(self, owner: Row, field: Field, value: Value) -> None: ...  # type: ignore[override]


SIZES = (4, 6, 8, 10, 12)
SPENT = 0  # a Skill or Will Die that has stepped down from a d4

# A die's name -> the fields for its size now and its original size.
DICE: "dict[str, tuple[Field, Field]]" = {
    "hit": ("die", "size"),
    "skill": ("skill", "skill_size"),
    "will": ("will", "will_size"),
}

FATES = {
    "hour": "bleeding out in an hour",
    "minutes": "bleeding out in minutes",
    "out": "knocked out",
    "tended": "tended",
}

# The traits that the rules act on.
EVERY_ATTACK = "every attack"  # it makes all of its attacks in a round
FEARS_SILVER = "fears silver"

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
        "follower",
    )  # fmt: skip
    gold: int  # always whole coins in this game
    size = 8
    skill = skill_size = will = will_size = 8
    armour = 0  # its own hide
    traits: list[str] = []
    fate = ""  # a key of FATES while it is down
    harmed = 0  # may take a short rest after this fight
    poisoned: list[str] = []  # names of weapons
    doses: "list[list[Any]]" = []  # [weapon, modifier] for a homebrew poison of another strength
    # A round. The plan outlives it, to be offered again.
    plan: "Args" = []  # [what, target ids, threat, roll]
    blows = 0  # how many of the plan's attacks are made
    fired = 0  # the round in which it last used a slow weapon

    def declaration(self) -> str:
        what: str = self.plan[0] if self.plan else ""
        return what

    def targets(self) -> list[str]:
        return list(self.plan[1]) if self.plan else []

    def is_bleeding(self) -> bool:
        return self.state == DOWN and self.fate in ("hour", "minutes")


class StepTable(Table):
    FIELDS = Table.FIELDS + (
        "round", "resolving", "choices", "death_table", "morale", "three_dice", "floor", "pack",
    )  # fmt: skip
    creatures: list[StepCreature]  # type: ignore[assignment]
    round = 1
    death_table = "off"
    morale = "off"
    three_dice = "off"

    def dice_names(self, creature: StepCreature) -> tuple[str, ...]:
        three = self.three_dice == "on" and not (creature.side or creature.follower)
        return ("hit", "skill", "will") if three else ("hit",)
