"""Finds the creature, monster, item or word that a typed name means, ignoring case and accents."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from hitdice.errors import Problem
from hitdice.words import did_you_mean, fold, list_text
from hitdice_rules.checks import distinct
from hitdice_rules.game import Game
from hitdice_rules.table import DEAD, UP, Creature, Table

Thing = TypeVar("Thing")


def _letters_and_digits(text: str) -> str:
    return "".join(character for character in fold(text) if character.isalnum())


def _is_short_for(typed: str, name: str) -> bool:
    """Return whether each typed word begins a word of the name, in order.

    Examples are `chief`, `gob 2` and `gob2`. A number must match in full.
    """
    letters = typed.rstrip("0123456789")
    words = iter(name.split())  # an iterator, so each search continues after the last match
    return all(
        any(word == prefix if prefix.isdigit() else word.startswith(prefix) for word in words)
        for prefix in f"{letters} {typed[len(letters) :]}".split()
    )


def matches(typed: str, things: Iterable[Thing], name: Callable[[Thing], str] = str) -> list[Thing]:
    """Return the things whose names match best.

    An exact match is best. Next come matches that ignore case, accents and then punctuation, then a
    prefix of the name, and last prefixes of its words.
    """
    named = [(name(thing), thing) for thing in things]
    exact = unicodedata.normalize("NFC", typed.strip())
    folded = fold(typed)
    alphanumeric = _letters_and_digits(typed)
    tests: list[Callable[[str], object]] = [
        lambda text: text == exact,
        lambda text: text.casefold() == exact.casefold(),
        lambda text: folded and fold(text) == folded,
        lambda text: (
            alphanumeric and _letters_and_digits(text) == alphanumeric and folded[0].isalnum()
        ),
        lambda text: folded and fold(text).startswith(folded),
        lambda text: folded and _is_short_for(folded, fold(text)),
    ]
    for test in tests:
        if found := [thing for text, thing in named if test(text)]:
            return found
    return []


def pick(
    typed: str,
    things: Iterable[Thing],
    what: str,
    name: Callable[[Thing], str] = str,
    remedy: str = "",
    prefer: Sequence[Callable[[Thing], object]] = (),
) -> Thing:
    """Return the one thing that matches, or raise a Problem that calls it a `what`.

    If several match, each test in `prefer` in turn narrows them, unless none passes that test.
    """
    things = list(things)
    found = matches(typed, things, name)
    for is_preferred in prefer:
        found = [thing for thing in found if is_preferred(thing)] or found
    if len(found) == 1:
        return found[0]
    quoted = f'"{typed if len(typed) <= 40 else typed[:40] + "…"}"'
    if found:
        names = [name(thing) for thing in found]
        raise Problem(f"{quoted} could be {list_text(names)}.", "Type more of the name.")
    names = [name(thing) for thing in things]
    remedy = remedy or (f"Choose from {list_text(names)}." if names else "")
    raise Problem(f"There is no {what} {quoted}.", did_you_mean(typed, names) or remedy)


def word(typed: str, words: Iterable[str], what: str) -> str:
    """Return the word that matches, from a fixed set such as the character classes."""
    return pick(typed, dict.fromkeys(words), what)


def creature(
    table: Table, typed: str, prefer: Callable[[Creature], object] = lambda _: True
) -> Creature:
    """Return the creature that a name matches, or raise a Problem.

    Among equal matches, those that pass `prefer` come first, then those standing, and the dead
    last.
    """
    return pick(
        typed,
        table.creatures,
        "creature called",
        lambda candidate: candidate.name,
        "" if table.creatures else "Nobody is at the table yet: see `hitdice add --help`.",
        [
            prefer,
            lambda candidate: candidate.state == UP,
            lambda candidate: candidate.state != DEAD,
        ],
    )


def creatures(table: Table, words: Sequence[str]) -> list[Creature]:
    """Return the creatures that a list of words names.

    `Orc Chief` or `Goblin 2` is one creature, even when typed without quotes.
    """
    names = {fold(member.name) for member in table.creatures}
    words = _without_separators(words, names)
    found = []
    while words:
        count = _words_in_name(words, names) or 1
        # A number that follows is part of the name, unless a creature has that number as its name.
        if count < len(words) and words[count].isdigit() and words[count] not in names:
            count += 1
        found.append(creature(table, " ".join(words[:count])))
        words = words[count:]
    return found


def leading_creatures(table: Table, words: Sequence[str]) -> tuple[list[Creature], list[str]]:
    """Return the creatures that the first words name, and the words that are left.

    Only the first name may be shortened, so that other text is never taken for a name.
    """
    names = {fold(member.name) for member in table.creatures}
    words = _without_separators(words, names)
    found: list[Creature] = []
    while words:
        count = _words_in_name(words, names)
        if found and not count:
            break
        found.append(creature(table, " ".join(words[: count or 1])))
        words = words[count or 1 :]
    return distinct(found), list(words)


def _without_separators(words: Sequence[str], names: set[str]) -> list[str]:
    """Return the words without any comma, `and` or `&` that stands between two of the names."""
    kept: list[str] = []
    for word in words:
        parts = [part.strip() for part in word.split(",")]
        is_list = fold(word) not in names and any(fold(part) in names for part in parts)
        if is_list or (word.endswith(",") and _ends_with_name([*kept, parts[0]], names)):
            kept += filter(None, parts)
        else:
            kept.append(word)
    return [
        word
        for index, word in enumerate(kept)
        if fold(word) not in ("and", "&")
        or not (index == 1 or _ends_with_name(kept[:index], names))
        or not _words_in_name(kept[index + 1 :], names)
    ]


def _ends_with_name(words: Sequence[str], names: set[str]) -> bool:
    return any(fold(" ".join(words[-count:])) in names for count in range(1, 13))


def with_names_joined(words: Sequence[str], names: Iterable[str]) -> list[str]:
    """Return the words, with each run of them that spells a whole name joined into one.

    So `Orc Chief` needs no quotes, and is never taken for an Orc and some text.
    """
    folded_names = {fold(name) for name in names}
    joined = []
    start = 0
    while start < len(words):
        count = _words_in_name(words[start : start + 12], folded_names) or 1
        joined.append(" ".join(words[start : start + count]))
        start += count
    return joined


def _words_in_name(words: Sequence[str], names: set[str]) -> int:
    """Return the length of the longest run of up to 12 first words that is in `names`, or 0."""
    lengths = range(min(len(words), 12), 0, -1)
    return next((length for length in lengths if fold(" ".join(words[:length])) in names), 0)


def _pick_entry(typed: str, built_in: Iterable[Any], homebrew: Iterable[Any], what: str) -> Any:
    """Return a built-in entry's name, or a homebrew definition, which overrides a built-in one."""
    entries = {fold(entry[0]): (entry[0], entry[0]) for entry in built_in}
    entries |= {fold(entry[0]): (entry[0], list(entry)) for entry in homebrew}
    remedy = "`hitdice bestiary` lists them."
    return pick(typed, entries.values(), what, lambda entry: entry[0], remedy)[1]


def monster(game: Game, typed: str, homebrew: Iterable[Any] = ()) -> Any:
    """Return a monster as the rules take it: a name in the bestiary, or a homebrew definition."""
    return _pick_entry(typed, game.bestiary, homebrew, "monster called")


def item(game: Game, typed: str, homebrew: Iterable[Any] = ()) -> Any:
    """Return an item as the rules take it: a built-in name, or a homebrew definition."""
    return _pick_entry(typed, game.items, homebrew, "item called")
