"""Finds what a typed name means, without regard to case or accents."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from hitdice.errors import Problem
from hitdice.words import did_you_mean, either, fold
from hitdice_rules.game import Game
from hitdice_rules.table import DEAD, UP, Creature, Table

Thing = TypeVar("Thing")


def _squeezed(text: str) -> str:
    return "".join(character for character in fold(text) if character.isalnum())


def _is_short_for(typed: str, name: str) -> bool:
    """Each typed word begins a word of the name, in order: `chief`, `gob 2`, `gob2`."""
    letters = typed.rstrip("0123456789")
    words = iter(name.split())
    return all(
        any(word == start if start.isdigit() else word.startswith(start) for word in words)
        for start in f"{letters} {typed[len(letters) :]}".split()
    )


def matches(typed: str, things: Iterable[Thing], name: Callable[[Thing], str] = str) -> list[Thing]:
    """The best kind of match that anything makes: exact, then by prefix, then by its words."""
    named = [(name(thing), thing) for thing in things]
    exact, folded = unicodedata.normalize("NFC", typed.strip()), fold(typed)
    squeezed = _squeezed(typed)
    tests: list[Callable[[str], object]] = [
        lambda text: text == exact,
        lambda text: text.casefold() == exact.casefold(),
        lambda text: folded and fold(text) == folded,
        lambda text: squeezed and _squeezed(text) == squeezed and folded[0].isalnum(),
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
    """The one thing that is meant, or a Problem. Each of `prefer` in turn narrows a tie."""
    things = list(things)
    found = matches(typed, things, name)
    for is_preferred in prefer:
        found = [thing for thing in found if is_preferred(thing)] or found
    if len(found) == 1:
        return found[0]
    quoted = f'"{typed if len(typed) <= 40 else typed[:40] + "…"}"'
    if found:
        names = [name(thing) for thing in found]
        raise Problem(f"{quoted} could be {either(names)}.", "Type more of the name.")
    names = [name(thing) for thing in things]
    remedy = remedy or (f"Choose from {either(names)}." if names else "")
    raise Problem(f"There is no {what} {quoted}.", did_you_mean(typed, names) or remedy)


def word(typed: str, words: Iterable[str], what: str) -> str:
    """One of a few set words, such as a class."""
    return pick(typed, dict.fromkeys(words), what)


def creature(table: Table, typed: str, prefer: Callable[[Creature], object] = bool) -> Creature:
    """Of several that match equally well, one that stands comes first and a dead one last."""
    return pick(
        typed,
        table.creatures,
        "creature called",
        lambda one: one.name,
        "" if table.creatures else "Nobody is at the table yet: see `hitdice add --help`.",
        [prefer, lambda one: one.state == UP, lambda one: one.state != DEAD],
    )


def creatures(table: Table, words: Sequence[str]) -> list[Creature]:
    """Several names. `Orc Chief` or `Goblin 2` without its quotes is still one creature."""
    names = {fold(one.name) for one in table.creatures}
    found = []
    while words:
        joined = [" ".join(words[:count]) for count in range(1, min(len(words), 12) + 1)]
        count = max([1] + [at + 1 for at, text in enumerate(joined) if fold(text) in names])
        if words[count:] and words[count].isdigit() and words[count] not in names:
            count += 1
        found.append(creature(table, " ".join(words[:count])))
        words = words[count:]
    return found


def _entry(typed: str, built_in: Iterable[Any], homebrew: Iterable[Any], what: str) -> Any:
    entries = {fold(entry[0]): (entry[0], entry[0]) for entry in built_in}
    entries |= {fold(entry[0]): (entry[0], list(entry)) for entry in homebrew}
    remedy = "`hitdice bestiary` lists them."
    return pick(typed, entries.values(), what, lambda entry: entry[0], remedy)[1]


def monster(game: Game, typed: str, homebrew: Iterable[Any] = ()) -> Any:
    """What the rules take as a monster: a name in the bestiary, or a homebrew definition."""
    return _entry(typed, game.bestiary, homebrew, "monster called")


def item(game: Game, typed: str, homebrew: Iterable[Any] = ()) -> Any:
    """What the rules take as an item: a built-in name, or a homebrew definition."""
    return _entry(typed, game.items, homebrew, "item called")
