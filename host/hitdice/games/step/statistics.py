"""The step game's figures for a campaign's chronicle and report: Hit Dice and wounds."""

from fractions import Fraction

from hitdice.core.statistics import Chart, Statistics
from hitdice_rules.step.state import StepCreature, StepTable
from hitdice_rules.table import DEAD, DOWN


class StepStatistics(Statistics):
    perils = Statistics.perils | {"risk": "a risk taken"}

    def chart(self, table: StepTable) -> Chart:
        return Chart("Hit Dice", die_sizes=True)

    def tracked_value(self, player: StepCreature) -> Fraction:
        return Fraction(0 if player.state in (DOWN, DEAD) else player.die)

    def standings_cells(self, player: StepCreature) -> dict[str, str | int | Fraction]:
        return {"Hit Die": f"d{player.die} of d{player.size}"}

    def wounds(self, before: StepCreature, after: StepCreature, fell: bool) -> int:
        """Return how many sizes the Hit Die stepped down, plus one if the creature fell."""
        steps = max(0, before.die - after.die) // 2
        return steps + 1 if fell else steps
