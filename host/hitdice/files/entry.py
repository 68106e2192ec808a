"""Reads and validates the values of one thing in an imported file, such as a monster.

An `Entry` wraps one row of a sheet, TOML table or JSON object. It accepts many spellings of each
key, and collects its errors ("faults") so that all of a file's errors can be reported together.
"""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from typing import Any, NoReturn

from hitdice.campaign.library import Amount
from hitdice.core import parsing
from hitdice.core.dice import amounts
from hitdice.errors import Problem
from hitdice.files import numbers
from hitdice.files.cells import NumberCell
from hitdice.files.faults import Faults
from hitdice.words import did_you_mean, fold, list_text, nearest
from hitdice_rules import names
from hitdice_rules.refusal import Refused

# A synonym, in lower case with underscores -> the canonical key.
_SYNONYMS = {
    "armor": "armour", "attack": "attacks", "character": "name", "character_name": "name",
    "condition": "conditions", "current_hd": "hd", "die_size": "die", "equipment": "items",
    "exp": "xp", "experience": "xp", "foe": "foes", "gear": "items", "gp": "gold",
    "hit_dice": "hd", "hitdice": "hd", "hit_die": "die", "exit": "exits",
    "item": "items", "lvl": "level", "mod": "modifier",
    "map": "maps", "monster": "monsters", "monster_name": "name", "note": "notes",
    "party": "players", "characters": "players", "creature": "creatures",
    "played_by": "player", "player_name": "player", "player_s_name": "player",
    "experience_points": "xp", "gold_pieces": "gold", "inventory": "items",
    "race": "ancestry", "roll": "rolls", "room": "rooms", "skill_die": "skill",
    "table": "random_tables", "tables": "random_tables", "random_table": "random_tables",
    "status": "state", "tag": "tags", "trait": "traits", "trap": "traps", "will_die": "will",
}  # fmt: skip
# A heading that resembles one of these keys may well mean something else, so it is never reported
# as a misspelling of the key.
_NEVER_GUESSED = ("treasure", "follower", "notes", "player")
_UNITS = {"gold": "gp|gold", "xp": "xp"}  # what may follow a key's number
_BLANK_VALUES = ("", "-", "–", "—", "n/a", "null", "none")


@lru_cache(maxsize=4096)
def canonical_key(key: str) -> str:
    """Return a key's standard spelling: "hd" for `Hit Dice`, `hit-dice`, `hitDice` or `HD`."""
    words = re.findall(r"[^\W_]+", fold(re.sub("(?<=[a-z])(?=[A-Z])", " ", key)))
    return _SYNONYMS.get("_".join(words), "_".join(words))


@lru_cache(maxsize=4096)
def misspelt_key(key: str, missing: frozenset[str]) -> str | None:
    """Return the one of the `missing` keys of which `key` seems to be a misspelling, if any.

    A longer or numbered form, such as "noattacks" or "attack2", is another column.
    """
    candidates = [one for one in missing - {*_NEVER_GUESSED} if abs(len(one) - len(key)) < 2]
    return None if re.search(r"\d", key) else nearest(key, sorted(candidates), 0.8)


def suggestion(word: str, known: Iterable[str], fallback: str = "") -> str:
    """Return a remedy for an unknown word: a close match, else `fallback`, else every choice."""
    known = list(known)
    return did_you_mean(word, known) or fallback or f"Choose from {list_text(known)}."


def quoted(value: object) -> str:
    """Return a value from a file in quotes, shortened and on one line, for use in a message."""
    text = value if isinstance(value, str) else json.dumps(value, default=str)
    return '"' + (text if len(text) <= 40 else text[:39] + "…").replace("\n", " ") + '"'


class LenientValues(dict[str, Any]):
    """Values from a sheet or JSON, to which another program may have added unrelated keys."""


class UnclearNumber(Problem):
    """A number that could be read in two ways, and that is therefore never just left out."""


def raise_faults(*entries: "Entry") -> None:
    """Raise Faults if any of the entries has collected a fault."""
    if problems := [problem for entry in entries for problem in entry.faults]:
        raise Faults(problems)


def remark_sentences(remarks: Iterable[dict[str, str]]) -> list[str]:
    """Return one sentence for each kind of remark, with its examples: see `Entry.remarks`.

    After "as in", three examples are enough.
    """
    examples: dict[str, dict[str, None]] = {}  # a sentence -> its examples, as an ordered set
    for found in remarks:
        for sentence, example in found.items():
            examples.setdefault(sentence, {})[example] = None
    return [
        sentence.format(list_text([*found][: 3 if "as in {}" in sentence else None], "and"))
        for sentence, found in examples.items()
    ]


class Entry:
    """The values of one thing that a file describes, with a method to read each type of value.

    `where` starts each error message, as in "party.csv, row 3". `typed` means that the values came
    from the command line. Names may then be shortened, since a command shows what it understood.
    """

    def __init__(
        self, where: str, values: object, decimal_mark: str | None = None, typed: bool = False
    ) -> None:
        self.typed = typed
        self.where = where
        self.decimal_mark = decimal_mark  # "." or ",", if known
        self.lenient = isinstance(values, LenientValues)
        self.default_die = 8  # the die's sides, when Hit Dice are only a count
        self.faults: list[Problem] = []
        self.ignored_keys: list[str] = []  # spelt as in the file
        # Notes for the user on what was assumed: a sentence -> an example for its {}, or "".
        self.remarks: dict[str, str] = {}
        self._values: dict[str, Any] = {}  # by canonical key, without the blank values
        self.original_keys: dict[str, str] = {}  # a canonical key -> its spelling in the file
        self.other_cells: dict[str, str] = {}  # a sheet's cells under unknown headings, by heading
        self.used_headings: list[str] = []  # those of `other_values` that were read after all
        self.is_from_other_game = False  # whether it is a monster in another game's list
        self.is_left_out = False  # whether it is a monster that is passed over, with a remark
        self.full_name_note = ""  # for a monster whose name was changed
        if not isinstance(values, Mapping):
            self.refuse(f"{quoted(values)} has no keys", 'Give a table, such as {name = "…"}.')
        for written, value in values.items():
            key = canonical_key(written)
            if key in self.original_keys:
                self.refuse(
                    f"{quoted(self.original_keys[key])} and {quoted(written)} mean the same",
                    "Keep one.",
                )
            self.original_keys[key] = written
            blank_values = ("",) if key == "name" else _BLANK_VALUES
            blank = isinstance(value, str) and fold(value.strip()[:9]) in blank_values
            if value is not None and not blank:
                self._values[key] = value

    def __contains__(self, key: str) -> bool:
        """Return whether the key has a value that is not blank."""
        return key in self._values

    def mentions(self, *keys: str) -> bool:
        """Return whether any of the keys is present, even with a blank value."""
        return any(key in self.original_keys for key in keys)

    def put(self, key: str, value: object) -> None:
        self._values[key] = value
        self.original_keys.setdefault(key, key)

    def other_values(self, *keys: str) -> dict[str, Any]:
        """Return the values that are not under any of these keys, by their heading in the file."""
        return self.other_cells | {
            written: self._values.get(key, "")
            for key, written in self.original_keys.items()
            if key not in keys
        }

    def forget(self, key: str) -> None:
        self._values.pop(key, None)

    def ignore(self, *keys: str) -> None:
        """Remove the keys' values, and list those that held anything in `ignored_keys`."""
        self.ignored_keys += [
            self.original_keys[key] for key in keys if self._values.pop(key, None)
        ]

    @contextmanager
    def collecting_faults(self) -> Iterator[None]:
        """Add a Problem raised in the block to `faults`, so that reading can continue.

        `raise_faults` reports them later. A Faults error only ends the block, since its problems
        have been collected already.
        """
        try:
            yield
        except Faults:
            pass
        except Problem as problem:
            self.faults.append(problem)

    @contextmanager
    def ignoring_unreadable(self, key: str) -> Iterator[None]:
        """Ignore `key` if the block fails to read it and the entry is lenient.

        This is for a column that other programs' sheets fill with something else.
        """
        try:
            yield
        except (Problem, Refused) as error:
            if not self.lenient or isinstance(error, UnclearNumber):
                raise
            self.ignore(key)

    def refuse(self, cause: str, remedy: str = "") -> NoReturn:
        """Raise a Problem that says where in the file this entry is."""
        raise Problem(f"{self.where}: {cause}." if self.where else f"{cause}.", remedy) from None

    @contextmanager
    def reporting_refusals(self, subject: str = "") -> Iterator[None]:
        """Convert a refusal by the rules, raised in the block, into a Problem about this entry."""
        try:
            yield
        except Refused as refusal:
            self.refuse(
                f"{subject}: {refusal.reason}" if subject else refusal.reason, refusal.remedy
            )

    def allow_keys(self, *keys: str, ignore_others: bool = False) -> None:
        """Record a fault for each key that has a value and is not among `keys`.

        Blank values are allowed, since a sheet may mix kinds of row. With `ignore_others`, a
        lenient entry's unknown key is ignored, unless it looks like a misspelling of a missing key.
        """
        known = [canonical_key(key) for key in keys]
        missing = frozenset(known) - {*self.original_keys}
        for key, written in self.original_keys.items():
            if key in known or key not in self:
                continue
            if ignore_others and self.lenient and not misspelt_key(key, missing):
                self.ignore(key)
                continue
            with self.collecting_faults():
                self.refuse(f"{quoted(written)} is not a key here", suggestion(written, keys))

    def raw(self, key: str, default: Any = None) -> Any:
        """Return the key's value as the file has it. A key with no default is required."""
        if key not in self._values and default is None:
            self.refuse(f"{key} is missing", "Fill it in.")
        return self._values.get(key, default)

    def text(
        self, key: str, default: str | None = None, longest: int = names.MAX_NAME_LENGTH
    ) -> str:
        if default is not None and key not in self:
            return default
        return self.clean_text(key, self.raw(key), longest)

    def clean_text(self, label: str, value: object, longest: int = names.MAX_NAME_LENGTH) -> str:
        """Return the value as valid text, with Unicode and spaces normalised.

        `label` names the value in an error message.
        """
        if not (isinstance(value, str) or type(value) is int):
            self.refuse(f"{label} must be text, not {quoted(value)}", "Put it in quotes.")
        text = unicodedata.normalize("NFC", str(value)).strip("\u200b\ufeff")
        with self.reporting_refusals(f"{label} {quoted(text)}"):
            return names.checked_text(re.sub("[ \t\n\xa0]+", " ", text), longest)

    def fraction(self, key: str, default: int | None = None) -> Fraction:
        value = self.raw(key, default)
        is_text = isinstance(value, str) and not isinstance(value, NumberCell)
        if is_text and key in _UNITS:
            value = re.sub(rf"(?i)(?<=\d) ?({_UNITS[key]})$", "", value)
        try:
            return numbers.number(str(value), self.decimal_mark if is_text else ".")
        except numbers.AmbiguousNumber:
            digits = re.sub(r"\D", "", value)
            raise UnclearNumber(
                f"{self.where}: {key} {quoted(value)} could be {digits} or a decimal fraction.",
                "Write it with no thousands mark, or give --decimal point or --decimal comma.",
            ) from None
        except numbers.ScoreOutOfTotal:
            cause = f"{key} {quoted(value)} could be a fraction, or one number out of another"
            self.refuse(cause, "Give just the one number.")
        except ValueError:
            self.refuse(f"{key} must be a number, not {quoted(value)}", "Use digits only.")

    def integer(self, key: str, default: int | None = None) -> int:
        value = self.fraction(key, default)
        if value.denominator != 1:
            self.refuse(f"{key} must be a whole number, not {quoted(self.raw(key))}", "Round it.")
        return int(value)

    def gold(self, key: str) -> Amount:
        """Return an amount of gold, which is a number or dice. The default is 0."""
        value = self.raw(key, 0)
        if not re.search(r"(?i)[dw] ?[\d%]|\d ?(gp|gold)", str(value)):
            return self.integer(key, 0)
        try:
            return amounts.prepared_amount(str(value))
        except Problem as problem:
            self.refuse(f"{key} {problem.cause}")

    def die(self, key: str, default: int | None = None) -> int:
        """Return the number of sides of a die written as d8, 1d8 or 8."""
        value = self.raw(key, default)
        pool = parsing.try_parse(parsing.pool, value)
        if pool and pool[0] == 1:
            return pool[1]
        if not str(value).strip()[:1].isdigit() or pool:
            self.refuse(f"{key} must be one die, not {quoted(value)}", "Write it like d8.")
        return self.integer(key, default)

    def flag(self, key: str) -> bool:
        """Return a yes or no value. The key's own name, as in `undead`, also means yes."""
        word = fold(str(self.raw(key, False)))
        if word not in (*parsing.YES, *parsing.NO, key):
            self.refuse(f"{key} must be yes or no, not {quoted(self.raw(key))}")
        return word not in parsing.NO

    def choice(self, key: str, known: Iterable[str], default: str | None = None) -> str:
        """Return the word in `known` that the key's value matches, or raise a Problem."""
        given, known = str(self.raw(key, default)), list(known)
        matching = [word for word in known if canonical_key(word) == canonical_key(given)]
        if not matching:
            self.refuse(f"{quoted(given)} is no {key}", suggestion(given, known))
        return matching[0]

    def as_list(self, key: str, split: bool = True) -> list[Any]:
        """Return the key's value as a list. With `split`, text is divided by `cell_list`."""
        value = self.raw(key, [])
        if isinstance(value, str) and split:
            return cell_list(value)
        return value if isinstance(value, list) else [value]


def cell_list(cell: str) -> list[Any]:
    """Return the values in a cell that holds a JSON list or separated text.

    Commas, semicolons, bars and newlines separate the values, except inside parentheses, or in a
    count such as `1,000 nails`.
    """
    if cell.lstrip().startswith("["):
        try:
            return list(json.loads(cell))
        except (ValueError, RecursionError):
            pass
    parts = re.findall(r"(?:\([^()]*\)|(?<=\d),(?=\d{3} [^\W\d])|[^,;|\n])+", cell)
    return [part.strip() for part in parts if part.strip()]


def find_by_name(name: str, definitions: Iterable[Sequence[Any]]) -> Any:
    """Return an action's argument for a name: a built-in's name, or a homebrew definition.

    An exact match is preferred to one that ignores case and accents. Return None if neither exists.
    """
    definitions = list(definitions)
    found = [definition for definition in definitions if definition[0] == name]
    found = found or [definition for definition in definitions if fold(definition[0]) == fold(name)]
    if not found:
        return None
    is_homebrew = isinstance(found[0], list)
    return found[0] if is_homebrew else found[0][0]
