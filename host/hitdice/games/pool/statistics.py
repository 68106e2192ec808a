"""The pool game's figures for a campaign's chronicle and report: XP, wounds and standings."""

from fractions import Fraction

from hitdice.core.statistics import Chart, Statistics
from hitdice_rules import exact
from hitdice_rules.pool.experience import xp_for_next_level
from hitdice_rules.pool.state import MAX_LEVEL, PoolCreature, PoolTable


class PoolStatistics(Statistics):
    perils = Statistics.perils | {"trap": "a trap", "touch": "a Spell Wall"}
    low_is_good = ("search",)

    def chart(self, table: PoolTable) -> Chart:
        # Levels are marked on the chart only if XP is kept as a running total.
        levels = range(1, MAX_LEVEL) if table.xp == "total" else ()
        return Chart(
            "XP", marks={xp_for_next_level(level): f"Level {level + 1}" for level in levels}
        )

    def tracked_value(self, player: PoolCreature) -> Fraction:
        return Fraction(*exact.parts(player.xp))

    def standings_cells(self, player: PoolCreature) -> dict[str, str | int | Fraction]:
        return {"Class": player.kind, "Level": player.level, "XP": self.tracked_value(player)}

    def wounds(self, before: PoolCreature, after: PoolCreature, fell: bool) -> int:
        return max(0, before.hit_dice - after.hit_dice)

    def worth(self, foe: PoolCreature) -> int:
        return foe.xp_value()
