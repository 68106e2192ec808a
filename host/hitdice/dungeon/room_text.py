"""Fits text from tables and other tools' files into a room, whose size a board limits."""

import unicodedata
from textwrap import shorten

from hitdice.campaign.library import LONGEST_LINE, Room
from hitdice.files.rooms import LONGEST_NOTE
from hitdice.words import fold
from hitdice_rules.record import dump

MONSTERS_NOTE = "Monsters: "  # starts a note on monsters that the game does not know
_SHORTEST_NOTE = 40  # characters. A note that would have to be shorter is left out.


def printable(text: str) -> str:
    """Return the text on one line, without the characters that a board refuses."""
    kept = [
        " " if unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp") else character
        for character in unicodedata.normalize("NFC", text)
    ]
    return " ".join("".join(kept).split())


def shortened(text: str, longest: int) -> str:
    """Return the text, printable and cut between words if it is too long."""
    text = printable(text)
    cut = shorten(text, longest, placeholder="…")
    return text[: longest - 1] + "…" if cut == "…" and len(text) > longest else cut


def is_pit(trap_name: str) -> bool:
    return bool({"pit", "pits", "pitfall"} & set(fold(trap_name).split()))


def free_bytes(room: Room) -> int:
    """Return how much longer the room's line could be."""
    return LONGEST_LINE - len(dump(["room", *room.parts()]))


def _split(text: str) -> list[str]:
    """Return the text in parts that each fit a note, and that end at punctuation if they can."""
    parts = []
    while len(text) > LONGEST_NOTE:
        start = text[: LONGEST_NOTE + 1]
        end = max(map(start.rfind, (". ", "; ", ", "))) + 1
        if end < LONGEST_NOTE // 2:
            end = start.rfind(" ") if " " in start else LONGEST_NOTE
        parts.append(text[:end])
        text = text[end:].lstrip()
    return [*parts, text]


def has_unknown_monsters(room: Room) -> bool:
    """Return whether the room has monsters from another tool's dungeon that are only a note."""
    return any(note.startswith(MONSTERS_NOTE) for note in room.notes)


def with_notes(room: Room, texts: list[str]) -> tuple[Room, bool]:
    """Return the room with these notes added, and whether any had to be split or shortened.

    If they do not all fit, the last ones are shortened or left out.
    """
    texts = [text for text in map(printable, texts) if text]
    notes = [part for text in texts for part in _split(text)]
    kept = list(room.notes)
    for note in notes:
        length = len(note)
        while length >= min(len(note), _SHORTEST_NOTE):
            excess = -free_bytes(room._replace(notes=[*kept, shortened(note, length)]))
            if excess <= 0:
                kept.append(shortened(note, length))
                break
            length -= 1 + excess // 4  # a character takes up to four bytes
    return room._replace(notes=kept), kept != room.notes + texts
