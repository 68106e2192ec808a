"""The pool game's state: the fields of its creatures and table, its classes and its house rules.

The names in FIELDS and their order are part of the stored format. Codes such as P7 are the numbered
rules in docs/rules.md.
"""

from hitdice_rules.table import PARTY, Creature, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Literal

    from hitdice_rules.exact import Exact
    from hitdice_rules.play import Play
    from hitdice_rules.record import Value
    from hitdice_rules.table import Row

    # The fields that a rule may set, so that a misspelt name is a type error.
    Field = Literal[
        "id", "name", "side", "kind", "die", "hit_dice", "level", "state", "xp", "undead",
        "cast", "gold", "fell", "answer", "restored", "absent", "real_dice", "ancestry",
        "spell", "wall", "walls_raised", "follower", "items", "conditions", "timers",
        "player", "day", "room", "master", "round", "acted", "first_side", "replying",
    ]  # fmt: skip

    class PoolPlay(Play):
        """A Play with the pool game's table and field names. It exists only for type checking."""

        table: "PoolTable"

        def set(self, owner: Row, field: Field, value: Value) -> None: ...  # type: ignore[override]

        def add_to_each(  # type: ignore[override]
            self, creatures: Sequence[Creature], field: Field, amount: Exact
        ) -> None: ...


# (name, sides on its Hit Die, a line for its card). A class's powers, if it has any, are actions.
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
WALL_LEVEL = 4  # the level at which a Spelly can raise a Spell Wall

# Each is (name, values), with the default first. See the fields of PoolTable, and `Table.rooms`.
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
    """Return a long and a short text for "`left` out of `most`", such as "●●●○○" and "●3/5".

    The long form uses numbers when `most` is above 6, and the short form when it is above 3.
    """
    most = max(most, left)
    symbols = full * left + empty * (most - left)
    numbers = "%s%d/%d" % (full, left, most)
    long_form = symbols if most <= 6 else numbers
    short_form = symbols if most <= 3 else numbers
    return long_form, short_form


class PoolCreature(Creature):
    FIELDS: "tuple[Field, ...]" = (
        "id", "name", "side", "kind", "die", "hit_dice", "level", "state", "xp", "undead",
        "cast", "gold", "fell", "answer", "restored", "absent", "real_dice", "ancestry",
        "spell", "wall", "walls_raised", "follower", "items", "conditions", "timers",
        "player",
    )  # fmt: skip
    FRACTIONS = ("xp", "gold")

    items: list[str]  # type: ignore[assignment]  # only names, in this game
    hit_dice = 1  # how many dice are left in its pool
    level = 1  # how many dice are in its full pool
    xp: "Exact" = 0
    undead = 0  # 1 if it is undead, so that a Holy can scare it
    fell = 0  # 1 for a party member who died in this fight, whom restore=fallen can revive
    ancestry = "Human"
    spell = "fireball"  # what a Spelly calls their fireball
    wall = ""  # the material of this Spelly's Spell Wall, or "" if none is standing
    # Daily powers are stored as the number used, so that a new level adds to the number left.
    cast = 0  # fireballs cast today
    answer = ""  # the DM's answer to a Holy today: "granted", "refused", or "" if not yet asked
    restored = 0  # Hit Dice that this Holy has restored today
    walls_raised = 0  # Spell Walls raised today: 0 or 1

    def is_a(self, kind: str) -> bool:
        """Return whether this is a player, not a foe or a follower, of the class `kind`."""
        return self.kind == kind and not (self.side or self.follower)

    def fireballs(self) -> int:
        """Return how many fireballs a Spelly has left today (P7)."""
        return max(0, 2 * self.level - self.cast)

    def fireball_range(self) -> int:
        """Return how far a fireball reaches, in inches (P7)."""
        return 4 * self.level

    def restorations(self) -> int:
        """Return how many more Hit Dice a Holy can restore today (P10)."""
        return max(0, self.level - self.restored) if self.answer == "granted" else 0

    def xp_value(self) -> int:
        """Return the XP that the party earns when this foe dies (P12)."""
        return 10 * self.level * self.die


class PoolTable(Table):
    FIELDS = Table.FIELDS + (
        "haul", "master", "ties", "counter", "fireball", "restore", "xp", "overnight", "advanced",
        "round", "acted", "first_side", "replying", "floor", "pack", "waiting", "opened",
    )  # fmt: skip
    creatures: list[PoolCreature]  # type: ignore[assignment]
    haul = 0  # looted gold, which the party divides when it leaves the dungeon
    master = ""  # the Master Player's id, or "" while the title is vacant
    # The order of play, which only turns.py changes. `acted` is part of it too.
    round = 1
    first_side = PARTY  # the side that opened the fight, and so opens each round
    replying = ""  # with counter=every: the id of the foe that hits back next
    # The house rules.
    ties = "defender"  # who wins an opposed roll on equal totals (P3)
    counter = "round"  # foes hit back once a round, or after "every" attack on them (P5)
    fireball = "opposed"  # the target defends, or with "literal" loses the total in Hit Dice (P8)
    restore = "living"  # with "fallen", a Holy can also revive those who died in this fight (P10)
    xp = "total"  # a level's XP is a total to reach, or with "spend" a price to pay (P15)
    overnight = "none"  # the Hit Dice that a player regains on a new day (P17)
    advanced = "off"  # "on" allows ancestries and Spell Walls (P18, P19)
