"""What a chronicle, its report and `luck` need to know of a game."""

from fractions import Fraction
from typing import Any, NamedTuple

from hitdice.addons import AddonPart, addon_of
from hitdice_rules.game import Game


class Chart(NamedTuple):
    """Of what is `tracked`: a line for each character, or a strip if the values are die sizes."""

    what: str
    marks: dict[int, str] = {}  # values that deserve a line, such as a level's
    die_sizes: bool = False


class Statistics(AddonPart):
    perils = {"harm": "a hazard"}  # actions that hurt with no attacker, and what to call them
    milestones: tuple[str, ...] = ("day", "replace", "hire", "side", "give", "take")  # for a recap
    low_is_good: tuple[str, ...] = ()  # actions in which a low face is the lucky one

    @staticmethod
    def of(game: Game) -> "Statistics":
        return (addon_of(game).statistics or Statistics)(game)

    def chart(self, table: Any) -> Chart | None:
        return None

    def tracked(self, player: Any) -> Fraction:
        return Fraction(0)

    def standing(self, player: Any) -> dict[str, str | int | Fraction]:
        """Its columns in the standings."""
        return {"Dice": self.game.dice_of(player)}

    def wounds(self, before: Any, after: Any, fell: bool) -> int:
        return fell

    def worth(self, foe: Any) -> int:
        """The XP that is shared for it."""
        return 0
