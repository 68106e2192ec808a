"""The facts about a game that the chronicle, the report and the `luck` command need."""

from fractions import Fraction
from typing import Any, NamedTuple

from hitdice.addons import AddonPart, addon_of
from hitdice_rules.game import Game


class Chart(NamedTuple):
    """The description of a report's chart of each character's `Statistics.tracked_value`.

    Each character is drawn as a line, or as a strip if the values are die sizes.
    """

    what: str  # the name of the value, such as XP
    marks: dict[int, str] = {}  # labelled lines across the chart, such as each level's XP
    die_sizes: bool = False


class Statistics(AddonPart):
    """The default statistics. A game's add-on may override them in a subclass."""

    # The verbs of actions that hurt with no attacker, and what to call each as a cause of death.
    perils = {"harm": "a hazard"}
    # The verbs of actions whose titles a recap repeats.
    milestones: tuple[str, ...] = ("leave", "replace", "give", "take")
    low_is_good: tuple[str, ...] = ()  # the verbs of actions in which a low face is lucky

    @staticmethod
    def of(game: Game) -> "Statistics":
        return (addon_of(game).statistics or Statistics)(game)

    def chart(self, table: Any) -> Chart | None:
        return None

    def tracked_value(self, player: Any) -> Fraction:
        """Return the value that is charted for a character, such as XP."""
        return Fraction(0)

    def standings_cells(self, player: Any) -> dict[str, str | int | Fraction]:
        """Return a character's cells in the report's standings, by column heading."""
        return {"Dice": self.game.dice_of(player)}

    def wounds(self, before: Any, after: Any, fell: bool) -> int:
        """Return how many wounds one change to a character counts as.

        `fell` is whether the character went down or died in that change.
        """
        return 1 if fell else 0

    def worth(self, foe: Any) -> int:
        """Return the XP that the party shares for beating a foe."""
        return 0
