"""Finds a sheet's header row, and the key that each of its headings stands for."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hitdice.errors import Problem
from hitdice.files.cells import HEADER_SEARCH_ROWS
from hitdice.files.entry import canonical_key, quoted

# Words that say whose or which value a column holds, as in `Character Level` or `Total XP`.
_QUALIFIERS = (
    "party", "member", "character", "char", "pc", "npc", "hero", "adventurer", "creature",
    "monster", "foe", "enemy", "current", "total", "full", "of", "the", "s",
)  # fmt: skip
# Headings that stand for "name" if no other does, the likeliest first.
_OVER_NAMES = (
    "party_member", "party_members", "member", "pc", "hero", "heroes", "adventurer", "npc",
    "creatures", "monsters", "enemy", "items", "item_name", "foes", "players", "player",
)  # fmt: skip


class Columns(NamedTuple):
    known: dict[str, int]  # the index of each recognised column, by key
    other: list[int]  # the indexes of the other columns that have a heading


def heading_key(cell: str) -> str:
    """Return a heading's canonical key, without any part in brackets: "xp" for `XP (total)`."""
    return canonical_key(re.sub(r"\(.*\)|\[.*\]", "", cell[:100]))


def _unqualified(key: str) -> str:
    """Return a key without its qualifiers: "name" for "party_member_name"."""
    if key == "full_attack":  # another game's term, which is not a kind of `attacks`
        return key
    return canonical_key(" ".join(word for word in key.split("_") if word not in _QUALIFIERS))


def count_known(cells: Iterable[str], known: Sequence[str]) -> int:
    """Return how many different known headings a row has."""
    keys = {heading_key(cell) for cell in set(cells)}
    keys = {key if key in (*known, *_OVER_NAMES) else _unqualified(key) for key in keys}
    return len(keys & {*known, *_OVER_NAMES})


def find_header_row(rows: Sequence[Iterable[str]], known: Sequence[str]) -> int | None:
    """Return the index of the first row with the most known headings, or None if no row has any.

    Titles may come before the header. A title such as "Party" is chosen only if no row is better.
    """
    counts = [count_known(cells, known) for cells in rows[:HEADER_SEARCH_ROWS]]
    return counts.index(max(counts)) if any(counts) else None


def locate_columns(where: str, headings: list[str], known: Sequence[str]) -> Columns:
    """Sort the columns into known and other. Raise a Problem for a duplicate, or for no names."""
    keys = [heading_key(heading) for heading in headings]
    for index, key in enumerate(keys):
        plain = _unqualified(key)
        if key not in known and plain in known and plain not in keys:
            keys[index] = plain
    for key in _OVER_NAMES:
        if "name" not in keys and key in keys and (key != "items" or "kind" in keys):
            keys[keys.index(key)] = "name"
    columns = Columns({}, [])
    for index, key in enumerate(keys):
        if key in columns.known:
            raise Problem(
                f"{where}: the columns {quoted(headings[columns.known[key]])} and "
                f"{quoted(headings[index])} mean the same.",
                "Delete one, or rename it.",
            )
        if key in known:
            columns.known[key] = index
        elif headings[index]:
            columns.other.append(index)
    if "name" not in columns.known:
        raise Problem(
            f"{where}: no column is called name.", "Add one, or rename the one with names."
        )
    return columns
