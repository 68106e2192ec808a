"""The pool game's creatures and table."""

from hitdice_rules.table import PARTY, Creature, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Literal

    from hitdice_rules.exact import Exact
    from hitdice_rules.play import Play
    from hitdice_rules.record import Value
    from hitdice_rules.table import Row

    Field = Literal[
        "id", "name", "side", "kind", "die", "hit_dice", "level", "state", "xp", "undead",
        "cast", "gold", "fell", "answer", "restored", "absent", "real_dice", "ancestry",
        "spell", "wall", "walls_raised", "follower", "items", "conditions",
        "day", "room", "master", "round", "acted", "first_side", "replying",
    ]  # fmt: skip

    class PoolPlay(Play):
        table: "PoolTable"

        def set(self, owner: Row, field: Field, value: Value) -> None: ...  # type: ignore[override]

        def add_to_each(  # type: ignore[override]
            self, creatures: Sequence[Creature], field: Field, amount: Exact
        ) -> None: ...


# (name, Hit Die, what its card says). A class's powers, if it has any, are actions.
CLASS_LIST = (
    ("Fighty", 10, "Uses any weapon"),
    ("Spelly", 4, ""),
    ("Holy", 8, "No edged weapons"),
    ("Searchy", 6, "Finds, unlocks, climbs"),
)
CLASSES = tuple([name for name, _, _ in CLASS_LIST])
CLASS_DICE = {name: die for name, die, _ in CLASS_LIST}
ANCESTRIES = ("Human", "Elf", "Dwarf", "Halfling")
MAX_LEVEL = 50
WALL_LEVEL = 4

HOUSE_RULES = (
    ("ties", ("defender", "attacker")),
    ("counter", ("round", "every")),
    ("fireball", ("opposed", "literal")),
    ("restore", ("living", "fallen")),
    ("xp", ("total", "spend")),
    ("overnight", ("none", "one", "all")),
    ("advanced", ("off", "on")),
    ("rooms", ("remember", "forget")),
)


def pips(left: int, most: int, full: str, empty: str) -> tuple[str, str]:
    """So many left of so many, and a form that is no longer. Above six, both are numbers."""
    most = max(most, left)
    row, numbers = full * left + empty * (most - left), "%s%d/%d" % (full, left, most)
    return row if most <= 6 else numbers, row if most <= 3 else numbers


class PoolCreature(Creature):
    FIELDS: "tuple[Field, ...]" = (
        "id", "name", "side", "kind", "die", "hit_dice", "level", "state", "xp", "undead",
        "cast", "gold", "fell", "answer", "restored", "absent", "real_dice", "ancestry",
        "spell", "wall", "walls_raised", "follower", "items", "conditions",
    )  # fmt: skip
    FRACTIONS = ("xp", "gold")

    items: list[str]  # type: ignore[assignment]  # only names, in this game
    hit_dice = 1
    level = 1
    xp: "Exact" = 0
    undead = 0
    fell = 0  # died in the current fight
    ancestry = "Human"
    spell = "fireball"
    wall = ""  # the material of a standing Spell Wall
    # A day's allowances are kept as what is used, so that they grow with a level.
    cast = 0
    answer = ""  # the DM's to today's beseeching: granted or refused
    restored = 0
    walls_raised = 0

    def is_a(self, kind: str) -> bool:
        return self.kind == kind and not (self.side or self.follower)

    def fireballs(self) -> int:
        return max(0, 2 * self.level - self.cast)

    def fireball_range(self) -> int:
        return 4 * self.level

    def restorations(self) -> int:
        return max(0, self.level - self.restored) if self.answer == "granted" else 0

    def worth(self) -> int:
        return 10 * self.level * self.die


class PoolTable(Table):
    FIELDS = Table.FIELDS + (
        "haul", "master", "ties", "counter", "fireball", "restore", "xp", "overnight", "advanced",
        "round", "acted", "first_side", "replying", "floor", "pack",
    )  # fmt: skip
    creatures: list[PoolCreature]  # type: ignore[assignment]
    haul = 0
    master = ""  # the Master Player's id
    # The order of play, which only turns.py changes.
    round = 1
    acted = 0  # bit N is set if the creature in seat N has had its turn in this round
    first_side = PARTY  # the side that opened the fight, and so opens each round
    replying = ""  # with counter=every: the id of the foe that hits back next
    ties = "defender"
    counter = "round"
    fireball = "opposed"
    restore = "living"
    xp = "total"
    overnight = "none"
    advanced = "off"
