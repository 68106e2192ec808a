"""Finds the chance that a party clears a whole dungeon, by playing it many times."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from hitdice.campaign.library import Amount, Group, Room, Trap, dice_parts, purse_of
from hitdice.core.rooms import current_contents
from hitdice.core.statistics import Statistics
from hitdice.dungeon.game_dungeon import GameDungeon
from hitdice.dungeon.route import exploring_order
from hitdice.odds.formatting import wilson
from hitdice.progress import Tick, ignore_progress
from hitdice_rules.table import Table

ROOMS_IN_A_DAY = 12

Foes = list[tuple[Any, Amount]]  # (a result of `Expedition.prepare`, how many)


class Effort(NamedTuple):
    """How long to go on playing: until the work is done, but within a range of trials.

    Work is counted, not timed, so that the same dungeon and party always get the same answer.
    """

    work: float
    fewest: int
    most: int


class Challenge(NamedTuple):
    """What a party still has to face in one room, and what it would gain."""

    room: int
    fights: list[Foes]
    traps: list[Trap]
    foes_xp: float  # this and the gold are averages, where dice decide them
    gold: float


@dataclass
class DungeonOdds:
    trials: int = 0
    deaths: int = 0  # in all of the trials
    work: int = 0  # see `Expedition.work`
    falls: Counter[int] = field(default_factory=Counter)  # how many parties fell in each room

    @property
    def clear(self) -> float:
        """The share of the parties that cleared every room."""
        return (self.trials - self.falls.total()) / self.trials

    def interval(self) -> tuple[float, float]:
        """Return the 95% confidence interval of `clear`."""
        return wilson(self.clear, self.trials)


def policy_of(table: Table) -> str:
    """Return in words what the odds assume that the party does."""
    return (
        "The party takes the rooms nearest to the entrance first, and gets through every door. In "
        "each it fights the foes, then any that wait there, and then each trap catches one of "
        f"them at random. It sleeps after every {ROOMS_IN_A_DAY} rooms, and meets no wandering "
        f"monster. {GameDungeon.of(table.game).policy}"
    )


def average(amount: Amount) -> float:
    if isinstance(amount, int):
        return amount
    count, sides, factor, plus = dice_parts(amount)
    return max(0, count * (sides + 1) / 2 * factor + plus)


class Trials:
    """Sends the party at a table through dungeons. `table` may be in a fight, but `party` is not.

    The two differ only in that: `party` is a copy on which the fight has been ended.
    """

    def __init__(self, table: Table, party: Table, seed: int = 0) -> None:
        self._table = table
        self._random = Random(seed)
        self._worth = Statistics.of(table.game).worth
        self._foes: dict[str, tuple[Any, int]] = {}
        self.expedition = GameDungeon.of(table.game).expedition(party, self._random)

    def foe(self, monster: Any) -> tuple[Any, int]:
        """Return a monster as the expedition takes it, and its XP."""
        if repr(monster) not in self._foes:
            creature = self._table.game.sample_foe(monster)
            self._foes[repr(monster)] = self.expedition.prepare(creature), self._worth(creature)
        return self._foes[repr(monster)]

    def challenge(self, room: Room) -> Challenge:
        """Return what is in a room now. The party avoids the traps of one that it has entered."""
        now = current_contents(self._table, room.number)
        if not now:
            return self.as_prepared(room)
        waiting = self.as_prepared(Room(room.number, "", now.waiting, now.gold, [], []))
        survivors = [self._table.creature_from_row(foe.row()) for foe in now.foes]
        foes: Foes = [(self.expedition.prepare(foe), 1) for foe in survivors]
        return waiting._replace(
            fights=[foes, *waiting.fights] if foes else waiting.fights,
            foes_xp=waiting.foes_xp + sum(map(self._worth, survivors)),
            gold=waiting.gold + sum(foe.gold for foe in survivors if isinstance(foe.gold, int)),
        )

    def as_prepared(self, room: Room) -> Challenge:
        """Return what a room holds before it is entered."""
        groups: list[Group] = room.foes + room.waiting
        return Challenge(
            room.number,
            [
                [(self.foe(monster)[0], count) for monster, count, *_ in side]
                for side in (room.foes, room.waiting)
                if side
            ],
            room.traps,
            sum(average(count) * self.foe(monster)[1] for monster, count, *_ in groups),
            average(room.treasure) + sum(average(group[1]) * _purse(group) for group in groups),
        )

    def challenges(self, rooms: dict[int, Room]) -> list[Challenge]:
        """Return a challenge for each room, in order, but for those that are finished with."""
        in_order = [self.challenge(rooms[number]) for number in exploring_order(rooms)]
        return [
            one
            for one in in_order
            if one.fights or one.gold or not self._table.has_visited(one.room)
        ]

    def odds(
        self, challenges: list[Challenge], effort: Effort, tick: Tick = ignore_progress
    ) -> DungeonOdds:
        work, fewest, most = effort
        expedition, odds = self.expedition, DungeonOdds()
        work_before = expedition.work
        while True:
            odds.work = expedition.work - work_before
            done = max(odds.trials / most, min(odds.work / work, odds.trials / fewest))
            if done >= 1:
                return odds
            tick(done, 1)
            if room := self._play(challenges):
                odds.falls[room] += 1
            odds.deaths += expedition.deaths()
            odds.trials += 1

    def _play(self, challenges: list[Challenge]) -> int | None:
        """Play the dungeon once, and return the room in which the party fell, if it did."""
        expedition = self.expedition
        expedition.restart()
        expedition.recover(is_night=False)
        for rooms_done, (room, fights, traps, _, _) in enumerate(challenges, 1):
            for groups in fights:
                foes = [foe for foe, count in groups for _ in range(self._rolled(count))]
                if foes and not expedition.fight(foes):
                    return room
            for name, verb, arguments in traps:
                rolled = [max(0, self._rolled(arguments[0]))] if verb == "harm" else arguments
                if not expedition.spring([name, verb, rolled]):
                    return room
            is_night = rooms_done % ROOMS_IN_A_DAY == 0
            if fights or traps or is_night:
                expedition.recover(is_night)
        return None

    def _rolled(self, amount: Amount) -> int:
        if isinstance(amount, int):
            return amount
        count, sides, factor, plus = dice_parts(amount)
        return sum(self._random.randint(1, sides) for _ in range(count)) * factor + plus


def _purse(group: Group) -> float:
    """Return the gold that each of a group carries, on average."""
    return average((group[2] if group[2:] else 0) or purse_of(group[0]))
