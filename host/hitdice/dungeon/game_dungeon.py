"""The interface through which dungeons are stocked and played in a particular game."""

from random import Random
from typing import Any, NamedTuple, Protocol

from hitdice.addons import AddonPart, addon_of
from hitdice.campaign.library import Trap
from hitdice.errors import Problem
from hitdice_rules.game import Game


class Strength(NamedTuple):
    """A rough measure of one foe against a party. It only guides the search for encounters."""

    wounds: float  # that it deals in a round
    rounds: float  # that the party needs to beat it


class Expedition(Protocol):
    """A party that goes through a dungeon by the game's policy, many times over.

    It keeps only the numbers that decide a fight, and so is far quicker than the rules. Tests
    check that the two agree. A `foe` is a result of `prepare`.
    """

    work: int  # the effort so far, at about a million for a second
    head_start: float  # in rounds: how long the party attacks before any foe can

    def restart(self) -> None:
        """Put the party back as it is at the table."""

    def prepare(self, creature: Any) -> Any:
        """Return a creature in the form that `fight` takes."""

    def fight(self, foes: list[Any]) -> bool:
        """Play a fight to its end, and return whether any of the party stands."""

    def spring(self, trap: Trap) -> bool:
        """Spring a trap on one who stands, and return whether any of the party then does."""

    def recover(self, is_night: bool) -> None:
        """Do what the party does between two rooms."""

    def deaths(self) -> int:
        """Return how many of the party have died since `restart`."""

    def strength(self, foe: Any) -> Strength: ...

    def trap_wounds(self, trap: Trap) -> float:
        """Return roughly how many wounds a trap deals."""


class GameDungeon(AddonPart):
    """The defaults, for a game that has no generator. A game's add-on supplies a subclass."""

    policy = ""  # how the party fights and recovers, in words for the user
    # Each effect is [verb, arguments], as in a room's trap.
    trap_effects: list[list[Any]] = []  # those that the generator chooses from
    usual_trap_effect: list[Any] = ["harm", [1]]  # for another game's trap
    has_xp = False  # whether foes and gold earn experience points
    gear: tuple[str, ...] = ()  # the items that lie in rooms, in a game whose items have effects
    demo_monsters: tuple[str, str] = ("", "")  # a weak one and a strong one

    @staticmethod
    def of(game: Game) -> "GameDungeon":
        return (addon_of(game).dungeon or GameDungeon)(game)

    def expedition(self, table: Any, random: Random) -> Expedition:
        """Return the table's party, ready to set out. No fight may be on."""
        raise Problem(f"There is no dungeon generator for {self.game.title}.")

    def can_pass_any_door(self, table: Any) -> bool:
        """Return whether the party can open locks and find hidden doors."""
        return False

    def reward(self, table: Any, room_count: int) -> int:
        """Return what a dungeon should be worth to the party: its gold and its foes' XP."""
        return 0
