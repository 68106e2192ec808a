"""What the players know of a creature, and what they call it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from hitdice.core.views import Supply, view_of
from hitdice.words import list_text, times
from hitdice_rules.names import MAX_NAME_LENGTH, item_name
from hitdice_rules.seating import FOLLOWER
from hitdice_rules.table import FOE, Creature, Table

# The fields of a KnownCreature that are keys in its JSON.
_KEYS = ("id", "name", "state", "dead", "wounded", "conditions", "plan")
_DICE_KEYS = ("dice", "left", "whole")
_PARTY_KEYS = ("die", "rank", "title", "gear", "card")
_CUT_LENGTH = MAX_NAME_LENGTH - len(" 24")


class KnownCreature(NamedTuple):
    """A creature as the players know it. What they do not know keeps its default."""

    id: str
    name: str
    is_foe: bool
    state: str  # such as "down", or "" if it stands
    dead: bool
    wounded: bool
    conditions: list[str]
    plan: str  # its declared action, such as "Bite → Odo"
    plan_with: str  # the plan's weapon or other action
    plan_targets: list[str]
    # These are known unless it is or was a foe, and the foes' dice are hidden.
    dice: str = ""
    left: int = 0  # its health, out of `whole`
    whole: int = 0
    # These are known only of the party.
    die: int = 0
    rank: str = ""
    title: str = ""
    supplies: list[Supply] = []
    gear: list[str] = []
    items: list[str] = []  # the plain names of its gear, even while it is down
    wealth: list[str] = []
    card: list[str] = []
    cells: dict[str, str] = {}  # for a table of the party, by heading

    def as_json(self) -> dict[str, Any]:
        keys = _KEYS + _DICE_KEYS if self.dice else _KEYS
        data = {key: getattr(self, key) for key in keys}
        if not self.is_foe:
            data |= {key: getattr(self, key) for key in _PARTY_KEYS}
            data["supplies"] = [supply._asdict() for supply in self.supplies]
        return data


def known_creature(table: Table, creature: Creature, foe_dice: bool = True) -> KnownCreature:
    """Return what the players know of a creature. `foe_dice` is whether they see a foe's dice."""
    view = view_of(table, creature)
    is_foe = creature.side == FOE
    known = KnownCreature(
        creature.id,
        creature.name,
        is_foe,
        view.state or ("absent" if creature.absent else ""),
        view.dead,
        view.pips_left < view.pips_total,
        list(creature.conditions),
        view.plan[0] if view.plan else "",
        view.plan_with,
        view.plan_targets,
    )
    if foe_dice or not is_or_was_foe(creature):
        known = known._replace(dice=view.dice, left=view.pips_left, whole=view.pips_total)
    if is_foe:
        return known
    if is_or_was_foe(creature):  # its card would give away its kind, its traits and its purse
        cells = {"Hit Dice" if "Hit Dice" in view.cells else "Hit Die": known.dice}
        return known._replace(die=creature.die if foe_dice else 0, rank=FOLLOWER, cells=cells)
    return known._replace(
        die=creature.die,
        rank=view.rank,
        title=view.title,
        supplies=view.supplies,
        gear=view.gear,
        items=[item_name(item) for item in creature.items],
        wealth=view.wealth,
        card=table.game.card(table, creature),
        cells={heading: "".join(cell) for heading, cell in view.cells.items()},
    )


def is_or_was_foe(creature: Creature) -> bool:
    """Return whether the creature is a foe, or was one before it joined the party."""
    return creature.side == FOE or (bool(creature.follower) and creature.kind != FOLLOWER)


class Group(NamedTuple):
    """One creature, or several whose names differ only in their numbers."""

    name: str  # without a number
    size: int = 1
    article: str = ""  # what a sentence puts before a single one: "a", "the" or nothing
    kind: str = ""  # for the DM alone: its kind, if its name hides that

    def __str__(self) -> str:
        text = times(self.size, self.name)
        return f"{text} ({self.kind})" if self.kind else text


def group_name(creature: Creature) -> str:
    """Return a foe's name without its number, such as "Goblin" for "Goblin 2"."""
    stem, _, number = creature.name.rpartition(" ")
    if creature.side != FOE or not (stem and number.isdecimal()):
        return creature.name
    # A long name is cut short to make room for its number.
    was_cut = len(creature.name) >= MAX_NAME_LENGTH - 1 and creature.kind.startswith(stem)
    return creature.kind if was_cut else stem


def combine_groups(groups: Iterable[Group]) -> list[Group]:
    """Return the groups with those of the same name added together, in order of first mention."""
    by_name: dict[tuple[str, str], Group] = {}
    for group in groups:
        # A long name is cut one letter shorter before a number with two digits than before one.
        key = group.name if len(group.name) > MAX_NAME_LENGTH - 2 else group.name[:_CUT_LENGTH]
        first = by_name.get((key, group.kind), group._replace(size=0))
        by_name[key, group.kind] = first._replace(size=first.size + group.size)
    return list(by_name.values())


def names_text(creatures: list[Creature], plural: str = "foes") -> str:
    """Return up to three creatures' names, or else text such as "4 × Goblin and Grukk"."""
    if len(creatures) <= 3:
        return list_text([creature.name for creature in creatures], "and")
    groups = combine_groups(Group(group_name(creature)) for creature in creatures)
    return list_text(groups, "and") if len(groups) <= 3 else f"{len(creatures)} {plural}"
