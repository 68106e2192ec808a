"""A dungeon's odds and rewards, as the `dungeon` commands give them."""

from typing import Any, NamedTuple

from hitdice.campaign.library import Room
from hitdice.dungeon.game_dungeon import GameDungeon
from hitdice.dungeon.odds import DungeonOdds, Effort, Trials, policy_of
from hitdice.dungeon.room_text import has_unknown_monsters
from hitdice.odds.formatting import sampled_percent
from hitdice.progress import Tick
from hitdice.words import counted
from hitdice_rules.table import PARTY, Table

_USUAL_EFFORT = Effort(1_500_000, 300, 4000)


class Summary(NamedTuple):
    odds: DungeonOdds
    rooms: dict[int, Room]  # those that are still to be explored, in order
    gold: int
    xp: int | None  # from foes and gold together. None in a game without experience points
    shares: float  # how many full shares the party divides those into
    policy: str

    def worst_room(self) -> int | None:
        """Return the room in which parties most often fall, if any does."""
        return max(self.odds.falls, key=lambda room: self.odds.falls[room], default=None)

    def rooms_with_unknown_monsters(self) -> list[int]:
        return sorted(number for number, room in self.rooms.items() if has_unknown_monsters(room))

    def rows(self) -> list[tuple[str, str]]:
        """Return (label, text) for each figure."""
        odds = self.odds
        rows = [
            ("Clears it", sampled_percent(odds.clear, odds.trials)),
            ("Deaths to expect", f"{odds.deaths / odds.trials:.1f}"),
        ]
        if self.xp is not None:
            each = f", or {self.xp / self.shares:,.0f} each" if self.shares > 1 else ""
            rows.append(("XP", f"{self.xp:,}{each}"))
        rows.append(("Gold", f"{self.gold:,}"))
        if worst := self.worst_room():
            name = f"room {worst}, {self.rooms[worst].name}".removesuffix(", ")
            share = f"{odds.falls[worst] / odds.trials:.0%} of parties"
            rows.append(("Most often falls in", f"{name} ({share})"))
        return rows

    def method(self) -> str:
        return f"Played {counted(self.odds.trials, 'time')}, with a 95% interval. {self.policy}"

    def as_json(self) -> dict[str, Any]:
        odds = self.odds
        return {
            "clear": odds.clear,
            "interval": odds.interval(),
            "trials": odds.trials,
            "deaths": odds.deaths / odds.trials,
            "xp": self.xp,
            "gold": self.gold,
            "worst_room": self.worst_room(),
            "order": list(self.rooms),
            "falls": [
                {"room": room, "chance": count / odds.trials}
                for room, count in sorted(odds.falls.items())
            ],
            "policy": self.policy,
        }


def summarize(
    table: Table, party: Table, rooms: dict[int, Room], trial_count: int | None, tick: Tick
) -> Summary:
    """Play the rooms this many times, or as often as is quick. See `Trials` for the two tables."""
    trials = Trials(table, party)
    challenges = trials.challenges(rooms)
    effort = Effort(1, trial_count, trial_count) if trial_count else _USUAL_EFFORT
    gold = sum(challenge.gold for challenge in challenges)
    xp = gold + sum(challenge.foes_xp for challenge in challenges)
    return Summary(
        trials.odds(challenges, effort, tick),
        {challenge.room: rooms[challenge.room] for challenge in challenges},
        round(gold),
        round(xp) if GameDungeon.of(table.game).has_xp else None,
        sum(member.half_shares() for member in party.standing(PARTY)) / 2,
        policy_of(table),
    )
