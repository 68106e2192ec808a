"""One thing that a file describes, such as a monster: its values, read with care."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, NoReturn

from hitdice.campaign.library import Amount
from hitdice.core import parsing
from hitdice.core.dice import amounts
from hitdice.errors import Problem
from hitdice.files import numbers
from hitdice.words import did_you_mean, either, fold, nearest
from hitdice_rules import names
from hitdice_rules.refusal import Refused

# Other words for a key, as `spelling` gives them.
_SYNONYMS = {
    "armor": "armour", "attack": "attacks", "character": "name", "character_name": "name",
    "condition": "conditions", "current_hd": "hd", "die_size": "die", "equipment": "items",
    "exp": "xp", "experience": "xp", "foe": "foes", "gear": "items", "gp": "gold",
    "hit_dice": "hd", "hitdice": "hd", "hit_die": "die", "exit": "exits",
    "item": "items", "lvl": "level", "mod": "modifier",
    "monster": "monsters", "monster_name": "name", "note": "notes", "party": "players",
    "characters": "players", "creature": "creatures", "player": "players",
    "race": "ancestry", "roll": "rolls", "room": "rooms", "skill_die": "skill",
    "status": "state", "tag": "tags", "trait": "traits", "trap": "traps", "will_die": "will",
}  # fmt: skip
# A heading that is nearly one of these may well mean another thing, so it is no slip for them.
NEVER_GUESSED = ("treasure", "follower")
_NOTHING = ("", "-", "–", "—", "n/a", "null", "none")


def spelling(key: str) -> str:
    """One spelling for `Hit Dice`, `hit-dice`, `hitDice` and `HD`."""
    words = re.findall(r"[^\W_]+", fold(re.sub("(?<=[a-z])(?=[A-Z])", " ", key)))
    return _SYNONYMS.get("_".join(words), "_".join(words))


def suggestion(word: str, known: Iterable[str], otherwise: str = "") -> str:
    known = list(known)
    return did_you_mean(word, known) or otherwise or f"Choose from {either(known)}."


def quoted(value: object) -> str:
    """A value from a file, short and harmless enough for a message."""
    text = value if isinstance(value, str) else json.dumps(value, default=str)
    return '"' + (text if len(text) <= 40 else text[:39] + "…").replace("\n", " ") + '"'


class Loose(dict[str, Any]):
    """Values that another program may have written, with keys that mean nothing here."""


class Faults(Problem):
    """All that is wrong with a file."""

    def __init__(self, problems: list[Problem]) -> None:
        if problems[1:]:
            lines = "".join(f"\n  {problem}" for problem in problems)
            super().__init__(f"There are {len(problems):,} faults, so nothing was changed:{lines}")
        else:
            super().__init__(problems[0].cause, problems[0].remedy)


def check(*entries: "Entry") -> None:
    if problems := [problem for entry in entries for problem in entry.faults]:
        raise Faults(problems)


class Entry:
    """`where` starts each complaint: "party.csv, row 3". `mark` is the decimal mark, if known.

    Names may be shortened in one that was `typed`, since a command shows what it understood.
    """

    def __init__(
        self, where: str, values: object, mark: str | None = None, typed: bool = False
    ) -> None:
        self.typed = typed
        self.where = where
        self.mark = mark
        self.loose = isinstance(values, Loose)
        self.usual_die = 8  # for Hit Dice that are only a count
        self.faults: list[Problem] = []
        self.left_out: list[str] = []  # keys, as they were written
        self.remarks: dict[str, str] = {}  # what was assumed, with any example to go in its {}
        self._values: dict[str, Any] = {}
        self.written: dict[str, str] = {}
        if not isinstance(values, Mapping):
            self.refuse(f"{quoted(values)} has no keys", 'Give a table, such as {name = "…"}.')
        for written, value in values.items():
            key = spelling(written)
            if key in self.written:
                self.refuse(
                    f"{quoted(self.written[key])} and {quoted(written)} mean the same", "Keep one."
                )
            self.written[key] = written
            blank = isinstance(value, str) and fold(value) in ([""] if key == "name" else _NOTHING)
            if value is not None and not blank:
                self._values[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def mentions(self, *keys: str) -> bool:
        """Whether one of these keys is there, even with no value."""
        return any(key in self.written for key in keys)

    def put(self, key: str, value: object) -> None:
        self._values[key] = value

    def forget(self, key: str) -> None:
        self._values.pop(key, None)

    def leave_out(self, *keys: str) -> None:
        self.left_out += [self.written[key] for key in keys if self._values.pop(key, None)]

    @contextmanager
    def trying(self) -> Iterator[None]:
        """Keeps a complaint among `faults`, so that the rest can be read too. See `check`."""
        try:
            yield
        except Faults:
            pass
        except Problem as problem:
            self.faults.append(problem)

    @contextmanager
    def if_readable(self, key: str) -> Iterator[None]:
        """For a column that other programs' sheets fill with something else."""
        try:
            yield
        except (Problem, Refused):
            if not self.loose:
                raise
            self.leave_out(key)

    def refuse(self, cause: str, remedy: str = "") -> NoReturn:
        raise Problem(f"{self.where}: {cause}." if self.where else f"{cause}.", remedy) from None

    @contextmanager
    def ruled(self, about: str = "") -> Iterator[None]:
        """Turns a refusal by the rules into a complaint about this entry."""
        try:
            yield
        except Refused as refusal:
            self.refuse(f"{about}: {refusal.reason}" if about else refusal.reason, refusal.remedy)

    def allow(self, *keys: str, others: bool = False) -> None:
        """Any other key is a fault, unless it is blank, as in a sheet that mixes kinds of row.

        With `others`, a loose entry's is only left out, unless it looks like a slip.
        """
        known = [spelling(key) for key in keys]
        for key, written in self.written.items():
            if key in known or key not in self:
                continue
            unused = {*known} - {*self.written, *NEVER_GUESSED}
            if others and self.loose and not nearest(key, unused, 0.8):
                self.leave_out(key)
                continue
            with self.trying():
                self.refuse(f"{quoted(written)} is not a key here", suggestion(written, keys))

    def raw(self, key: str, default: Any = None) -> Any:
        """A key with no default is required."""
        if key not in self._values and default is None:
            self.refuse(f"{key} is missing", "Fill it in.")
        return self._values.get(key, default)

    def text(
        self, key: str, default: str | None = None, longest: int = names.MAX_NAME_LENGTH
    ) -> str:
        if default is not None and key not in self:
            return default
        return self.tidy(key, self.raw(key), longest)

    def tidy(self, what: str, value: object, longest: int = names.MAX_NAME_LENGTH) -> str:
        if type(value) not in (str, int):
            self.refuse(f"{what} must be text, not {quoted(value)}", "Put it in quotes.")
        text = unicodedata.normalize("NFC", str(value)).strip("\u200b\ufeff")
        with self.ruled(f"{what} {quoted(text)}"):
            return names.checked_text(re.sub("[ \t\n\xa0]+", " ", text), longest)

    def fraction(self, key: str, default: int | None = None) -> Fraction:
        value = self.raw(key, default)
        try:
            return numbers.number(str(value), self.mark if isinstance(value, str) else ".")
        except numbers.Unclear:
            digits = re.sub(r"\D", "", value)
            self.refuse(
                f"{key} {quoted(value)} could be {digits} or a decimal fraction",
                "Write it with no thousands mark, or give --decimal point or --decimal comma.",
            )
        except ValueError:
            self.refuse(f"{key} must be a number, not {quoted(value)}", "Use digits only.")

    def whole(self, key: str, default: int | None = None) -> int:
        value = self.fraction(key, default)
        if value.denominator != 1:
            self.refuse(f"{key} must be a whole number, not {quoted(self.raw(key))}", "Round it.")
        return int(value)

    def gold(self, key: str) -> Amount:
        """A number, or dice."""
        value = self.raw(key, 0)
        if not re.search(r"(?i)d ?[\d%]|\d ?(gp|gold)", str(value)):
            return self.whole(key, 0)
        try:
            return amounts.gold(str(value))
        except Problem as problem:
            self.refuse(f"{key} {problem.cause}")

    def die(self, key: str, default: int | None = None) -> int:
        """The sides of d8, 1d8 or 8."""
        value = self.raw(key, default)
        pool = parsing.attempt(parsing.pool, value)
        if pool and pool[0] == 1:
            return pool[1]
        if not str(value).strip()[:1].isdigit() or pool:
            self.refuse(f"{key} must be one die, not {quoted(value)}", "Write it like d8.")
        return self.whole(key, default)

    def flag(self, key: str) -> bool:
        word = fold(str(self.raw(key, False)))
        if word not in (*parsing.YES, *parsing.NO, key):
            self.refuse(f"{key} must be yes or no, not {quoted(self.raw(key))}")
        return word not in parsing.NO

    def word(self, key: str, known: Iterable[str], default: str | None = None) -> str:
        given, known = str(self.raw(key, default)), list(known)
        same = [word for word in known if spelling(word) == spelling(given)]
        if not same:
            self.refuse(f"{quoted(given)} is no {key}", suggestion(given, known))
        return same[0]

    def several(self, key: str, split: bool = True) -> list[Any]:
        """A list, or one value. In text such as a cell, commas or semicolons part the values."""
        value = self.raw(key, [])
        if isinstance(value, str) and split:
            return cell_list(value)
        return value if isinstance(value, list) else [value]


def cell_list(cell: str) -> list[Any]:
    if cell.lstrip().startswith("["):
        try:
            return list(json.loads(cell))
        except (ValueError, RecursionError):
            pass
    parts = re.findall(r"(?:\([^()]*\)|[^,;|\n])+", cell)
    return [part.strip() for part in parts if part.strip()]


def named(name: str, entries: Iterable[Sequence[Any]]) -> Any:
    """What stands for this name in an action: a built-in's name, or a homebrew definition."""
    entries = list(entries)
    found = [entry for entry in entries if entry[0] == name]
    found = found or [entry for entry in entries if fold(entry[0]) == fold(name)]
    if not found:
        return None
    return found[0] if isinstance(found[0], list) else found[0][0]
