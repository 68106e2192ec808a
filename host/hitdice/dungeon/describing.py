"""Gives a generated room its name, its notes, and the names of its trap and its items."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from hitdice.campaign.library import Room, name_of
from hitdice.core.face_source import FaceSource
from hitdice.core.random_tables.collection import TableCollection
from hitdice.core.random_tables.rolling import roll_on
from hitdice.dungeon import wording
from hitdice.dungeon.room_text import is_pit, printable, shortened
from hitdice.files.rooms import LONGEST_TITLE
from hitdice_rules.dice import Generator
from hitdice_rules.names import MAX_NAME_LENGTH

_REROLLS = 8  # to find a result that has not been used yet


class Describer:
    """Rolls on the random tables, and avoids repeating itself while it can."""

    def __init__(self, tables: TableCollection, random: Random) -> None:
        self._tables = tables
        self._random = random
        self._faces = FaceSource()
        self._faces.generator = Generator(random.randbytes(32))
        self._uses: Counter[object] = Counter()

    def roll(self, table_name: str, suits: Callable[[str], bool] = bool) -> str:
        """Return a little-used result, and one that `suits` if any does."""
        table = self._tables.pick(table_name)
        results: list[tuple[bool, int, str, object]] = []
        while len(results) < _REROLLS * 4:
            result = roll_on(table, self._tables, self._faces)
            text, key = printable(result.text), (table_name, result.total)
            results.append((not suits(text), self._uses[key], text, key))
            if suits(text) and (not self._uses[key] or len(results) >= _REROLLS):
                break
        _, _, text, best_key = min(results, key=lambda result: result[:2])
        self._uses[best_key] += 1
        return text

    def pick(self, texts: Sequence[str]) -> str:
        """Return one of the least used of these texts."""
        text = min(self._random.sample(texts, len(texts)), key=lambda one: self._uses[one])
        self._uses[text] += 1
        return text

    def title(self) -> str:
        parts = wording.TITLE_PLACES, wording.TITLE_ADJECTIVES, wording.TITLE_OWNERS
        return "The {} of the {} {}".format(*map(self.pick, parts))

    def name_and_description(self, is_grand: bool) -> tuple[str, str]:
        """Return a room's name, which no other has while there are prefixes left, and a line."""
        name = self.roll("Room names", lambda text: (text in wording.GRAND_ROOMS) == is_grand)
        description = f"{wording.ROOM_DESCRIPTIONS.get(name, '')} {self.roll('Room dressing')}"
        prefixes = ("", *wording.REPEATED_NAME_PREFIXES)
        prefix = prefixes[self._uses["name", name] % len(prefixes)]
        self._uses["name", name] += 1
        if len(name) > LONGEST_TITLE:  # the DM's table may hold whole descriptions
            description = f"{name} {description}"
        return shortened(f"{prefix} {name}", LONGEST_TITLE), description

    def trap(self) -> tuple[str, str]:
        """Return a trap's name, and a note with a clue to it. The first trap is a pit."""
        is_first = not self._uses["trap"]
        self._uses["trap"] += 1
        text = self.roll("Traps", lambda text: is_pit(text) or not is_first) or "Trap"
        clue = self.pick(wording.PIT_CLUES if is_pit(text) else wording.OTHER_TRAP_CLUES)
        name = shortened(text, MAX_NAME_LENGTH)
        note = f"A clue to the trap: {clue}"
        return name, note if name == text else f"{text} {note}"

    def foes_note(self, room: Room) -> str:
        is_one = sum(count for _, count, *_ in room.foes) == 1
        subject = (
            f"The {name_of(room.foes[0][0]).removeprefix('The ')} is" if is_one else "The foes are"
        )
        reaction = self.roll("Reactions").removesuffix(".")
        return f"{subject} {self.pick(wording.ACTIVITIES)}. If the party tries talking: {reaction}."
