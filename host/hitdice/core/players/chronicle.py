"""A chronicle: the events, fights, deaths and statistics in a range of the history.

`chronicle_reader.py` fills one in. The recap, the report and the Markdown export render it.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from hitdice.campaign.evenings import Evening
from hitdice.core.players.creatures import Group, KnownCreature
from hitdice.core.statistics import Chart

EventKind = Literal[
    "note",  # `text` is a note that the DM wrote
    "secret",  # likewise, for the DM alone
    "title",  # `text` is an action's own title, such as "Pip takes Rope"
    "gift",  # `by` gives `text`, which is gold or an item, to `who`
    "room", "return",  # the party enters room `amount`, which is called `text`
    "fight", "resumed", "reinforcements",  # `who` are the foes
    "won", "won unhurt",  # `who` fell last, if a hero felled it, and `by` is that hero
    "lost", "fled", "broken off",
    "down", "death",  # `who` fell, and `by` is the attacker if there was one
    "kill",  # `by` felled `who`, in a fight that went on
    "flight",  # `who` fled, and `by` scared them if anyone did
    "revival", "surrender", "won over", "defection",
    "trap",  # `who` set off the trap that is called `text`
    "spoils", "find",  # `amount` gold, looted after a fight or elsewhere
    "level", "master",  # `who` reach level `amount`, or the title of Master Player
    "day",  # day `amount` begins
    "join", "hire", "rejoin",
]  # fmt: skip


class Event(NamedTuple):
    """Something that a recap mentions."""

    action: int  # the record's number
    kind: EventKind
    who: list[Group] = []
    text: str = ""
    amount: int = 0
    by: Group | None = None


@dataclass
class Hero:
    """A player character's statistics. Followers have none."""

    character: KnownCreature  # as last seen
    # (step, value) at each change of the value that the game charts, such as XP.
    track: list[tuple[int, Fraction]] = field(default_factory=list)
    left_at_step: int | None = None  # the step at which they died or left the table
    gained: Fraction = Fraction(0)  # the sum of their shares of XP or gold
    attacks: int = 0
    hits: int = 0
    kills: int = 0
    wounds: int = 0
    # The game's own cells in their row of the standings, by column heading.
    standing: dict[str, str | int | Fraction] = field(default_factory=dict)


@dataclass
class Fight:
    number: int  # counting from 1 in this chronicle
    day: int
    place: str
    foes: list[Group]
    outcome: str = "Unfinished"  # or Won, Lost, Fled or Broken off
    attacks: int = 0
    wounds: int = 0
    xp: int = 0
    gold: int = 0
    fallen: list[str] = field(default_factory=list)  # the characters who went down or died


@dataclass
class Death:
    hero: Hero
    action: int  # the record's number
    day: int
    cause: str
    place: str


class Situation(NamedTuple):
    """Where things stand at the end of a chronicle."""

    day: int
    room: tuple[int, str] | None  # its number and name
    party: list[KnownCreature]
    foes: list[KnownCreature]  # all that are at the table
    opponents: list[Group]  # the foes that still stand
    haul: str  # such as "30 gold"
    pack: list[str]
    occupied_rooms: list[tuple[int, str]]  # those in which the party has left foes


@dataclass
class Chronicle:
    game_title: str
    for_dm: bool  # whether it has what only the DM may know
    evenings: list[Evening] = field(default_factory=list)  # into which a report divides the events
    events: list[Event] = field(default_factory=list)  # in order
    heroes: dict[str, Hero] = field(default_factory=dict)  # by creature id
    ranked: list[Hero] = field(default_factory=list)  # the living heroes, best first
    fights: list[Fight] = field(default_factory=list)
    deaths: list[Death] = field(default_factory=list)  # of players who stayed dead
    days: list[tuple[int, int]] = field(default_factory=list)  # (step, the day that begins there)
    times: list[int] = field(default_factory=list)  # of the first and the last record
    steps: int = 0  # actions counted; a step is also a position on a chart's time axis
    dice: int = 0  # dice rolled
    gold: int = 0  # gold looted
    kills: int = 0
    missing: int = 0  # actions lost in gaps in the history
    undone: int = 0  # actions left out as undone or dropped, which is for the DM alone
    chart: Chart | None = None
    house_rules: dict[str, str] = field(default_factory=dict)
    unusual_rules: str = ""  # a sentence on those that are not at their defaults
    situation: Situation = field(init=False)
