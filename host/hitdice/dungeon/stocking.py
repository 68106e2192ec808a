"""Fills a dungeon's empty rooms with monsters, traps and treasure, to suit one party."""

from math import ceil
from random import Random
from typing import NamedTuple

from hitdice.campaign.library import Library, Room
from hitdice.dungeon import wording
from hitdice.dungeon.balancing import Balancer, Encounters
from hitdice.dungeon.describing import Describer
from hitdice.dungeon.encounters import Encounter, EncounterChooser, Slot
from hitdice.dungeon.game_dungeon import GameDungeon
from hitdice.dungeon.odds import DungeonOdds, Effort, Trials
from hitdice.dungeon.room_text import free_bytes, has_unknown_monsters, shortened, with_notes
from hitdice.dungeon.route import exploring_order
from hitdice.progress import Tick
from hitdice_rules.names import MAX_NAME_LENGTH
from hitdice_rules.table import PARTY, Table

_SHARE_WITH_FOES, _SHARE_WITH_TRAPS, _SHARE_WITH_HIDDEN_GOLD = 0.45, 0.17, 0.1  # of the rooms
_HARDEST_WEIGHT = 3.0
_TRAP_WEIGHT = 0.6
_LEAST_GOLD = 10
_BYTES_FOR_STOCK = 120  # a room with less space left than this cannot be filled


class Setting(NamedTuple):
    """What a dungeon is made for."""

    table: Table  # as it stands, for what is left in the rooms that were entered
    party: Table  # a copy with no fight, and perhaps with another party
    library: Library  # for its homebrew
    chance: float  # that the party should have of clearing the dungeon


def is_empty(room: Room, table: Table) -> bool:
    """Return whether a room may be filled: it holds nothing, and was never entered."""
    has_contents = room.foes or room.waiting or room.treasure or room.items or room.traps
    return not (has_contents or has_unknown_monsters(room) or table.has_visited(room.number))


class Stocker:
    """Fills the empty ones among some rooms. The rest count towards the odds and the reward."""

    def __init__(
        self, setting: Setting, rooms: dict[int, Room], describer: Describer, random: Random
    ) -> None:
        self._setting = setting
        self._rooms = rooms
        self._describer = describer
        self._random = random
        self._game_dungeon = GameDungeon.of(setting.table.game)
        self._trials = Trials(setting.table, setting.party, random.getrandbits(32))
        self._challenges = self._trials.challenges(rooms)
        self._empty = [
            number
            for number in exploring_order(rooms)
            if is_empty(rooms[number], setting.table)
            and free_bytes(rooms[number]) > _BYTES_FOR_STOCK
        ]
        game = setting.table.game
        self.chooser = EncounterChooser(
            self._trials,
            [monster[0] for monster in game.bestiary] + setting.library.monsters,
            self._game_dungeon.trap_effects,
            len(setting.party.standing(PARTY)),
            random,
        )

    def stock(self, needs_a_fight: bool, tick: Tick) -> dict[int, Room]:
        """Return the rooms that are changed. `needs_a_fight` puts one in however weak the party."""
        if not self._empty:
            return {}
        balancer = Balancer(self.chooser, self._slots(), self._play, self._setting.chance, tick)
        encounters = balancer.search(needs_a_fight, self._random)
        encounters = {room: one for room, one in encounters.items() if self._fits(room, one)}
        gold = self._gold(encounters)
        # The last room is described first, since it has first choice of the names.
        filled = [
            self._filled(self._rooms[number], encounters.get(number), gold.get(number, 0))
            for number in reversed(self._empty)
        ]
        return {room.number: room for room in reversed(filled) if room != self._rooms[room.number]}

    def _fits(self, number: int, encounter: Encounter) -> bool:
        return (
            free_bytes(self._rooms[number]._replace(foes=encounter.groups)) > _BYTES_FOR_STOCK // 2
        )

    def _slots(self) -> list[Slot]:
        """Return a slot for the furthest room and for some others, which get harder with depth."""
        random = self._random
        *nearer, furthest = self._empty
        # The party is given a moment at the entrance, if there are enough other rooms.
        others = nearer[1:] if len(nearer) > 3 else nearer
        others = random.sample(others, len(others))
        fight_count = max(0, round(len(self._empty) * _SHARE_WITH_FOES + 0.2) - 1)
        trap_count = round(len(self._empty) * _SHARE_WITH_TRAPS)
        slots = [
            Slot(number, random.choice([0.5, 0.8, 1.3]) * (0.7 + 0.8 * self._depth(number)))
            for number in others[:fight_count]
        ]
        traps = [Slot(one, _TRAP_WEIGHT, True) for one in others[fight_count:][:trap_count]]
        mixed = slots + traps[1:]
        return [Slot(furthest, _HARDEST_WEIGHT), *traps[:1], *random.sample(mixed, len(mixed))]

    def _depth(self, number: int) -> float:
        """Return how far in an empty room is, from 0 to 1."""
        return self._empty.index(number) / len(self._empty)

    def _play(self, encounters: Encounters, effort: Effort) -> DungeonOdds:
        challenges = []
        for challenge in self._challenges:
            if (one := encounters.get(challenge.room)) and self._fits(challenge.room, one):
                traps = [["", *one.trap_effect]] if one.trap_effect else []
                room = Room(challenge.room, "", one.groups, 0, traps, [])
                challenge = self._trials.as_prepared(room)
            challenges.append(challenge)
        return self._trials.odds(challenges, effort)

    def _gold(self, encounters: Encounters) -> dict[int, int]:
        """Return the gold for each room. The more dangerous its foes, the more it has."""
        fights = {room: encounter for room, encounter in encounters.items() if encounter.groups}
        if not fights:
            return {}
        furthest = self._empty[-1]
        greatest = max(fight.danger for fight in fights.values())
        shares = {room: 0.08 + 0.4 * fight.danger / greatest for room, fight in fights.items()}
        unguarded = [number for number in self._empty[1:] if number not in fights]
        count = min(len(unguarded), round(len(self._empty) * _SHARE_WITH_HIDDEN_GOLD))
        shares |= dict.fromkeys(self._random.sample(unguarded, count), 0.1)
        # A room that only a Searchy can open is worth the trouble.
        shares |= {room: shares.get(room, 0) + 0.2 for room in self._empty if self._is_sealed(room)}
        shares[furthest] = 1
        foes_xp = sum(
            count * self._trials.foe(monster)[1]
            for fight in fights.values()
            for monster, count in fight.groups
        )
        total = self._game_dungeon.reward(self._setting.party, len(self._rooms)) - foes_xp
        total -= int(sum(one.foes_xp + one.gold for one in self._challenges))
        unit = max(0, total) / sum(shares.values())
        gold = {
            room: max(_LEAST_GOLD, int(unit * share) // 10 * 10) for room, share in shares.items()
        }
        rest = total - sum(gold.values()) + gold.pop(furthest)
        return gold | {furthest: max(ceil(rest / 10) * 10, 2 * max(gold.values(), default=10))}

    def _is_sealed(self, number: int) -> bool:
        doors = {door for _, door, *_ in self._rooms[number].exits}
        return bool(doors) and doors <= {"locked", "hidden"}

    def _filled(self, room: Room, encounter: Encounter | None, gold: int) -> Room:
        describer = self._describer
        is_furthest = room.number == self._empty[-1]
        notes = []
        if not (room.name or room.notes):
            name, description = describer.name_and_description(is_furthest)
            room = room._replace(name=name)
            notes.append(description)
        room = room._replace(treasure=gold)
        if encounter and encounter.groups:
            room = room._replace(foes=encounter.groups)
            notes.append(describer.foes_note(room))
        elif gold:
            notes.append(f"The treasure is {describer.pick(wording.HIDING_PLACES)}.")
        if encounter and encounter.trap_effect:
            name, clue = describer.trap()
            room = room._replace(traps=[[name, *encounter.trap_effect]])
            notes.append(clue)
        item_count = 2 if is_furthest else int(self._random.random() < 0.5)
        valuables: list[str] = []
        for _ in range(item_count if gold else 0):
            room = self._with_item(room, valuables)
        if valuables:
            notes.append(f"Among the treasure: {'; '.join(valuables)}.")
        return with_notes(room, notes)[0]

    def _with_item(self, room: Room, valuables: list[str]) -> Room:
        """Return the room with one more item. A valuable that is not an item joins the list."""
        item = valuable = self._describer.roll("Treasure")
        if self._game_dungeon.gear:
            item = self._describer.pick(self._game_dungeon.gear)
        if valuable and shortened(item, MAX_NAME_LENGTH) != valuable:
            valuables.append(valuable.removesuffix("."))
        richer = room._replace(items=[*room.items, shortened(item, MAX_NAME_LENGTH)])
        return richer if item and free_bytes(richer) >= 0 else room
