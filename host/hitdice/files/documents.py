"""Sorts a sheet's, or a TOML or JSON file's, entries into creatures, monsters, items and rooms."""

import json
import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain
from pathlib import PurePath
from typing import Any

from hitdice.addons import games
from hitdice.errors import Problem
from hitdice.files.entry import Entry, Loose, check, quoted, spelling
from hitdice.files.game_format import GameFormat
from hitdice.files.sheet import Sheet, has_header, read_sheet
from hitdice.files.workbook import is_workbook, sheets_of
from hitdice.text import MEGABYTE, decode
from hitdice.words import either
from hitdice_rules.game import GAMES, Game
from hitdice_rules.record import FORMAT

KINDS = ("party", "foes", "monsters", "items")
_SECTIONS = ("player", "foe", "creature", "monster", "item", "room", "wandering", "roll")
_SIDES = {"party": "party", "pc": "party", "foe": "foes", "enemy": "foes", "monster": "monsters"}


@dataclass
class Contents:
    party: list[Entry] = field(default_factory=list)
    foes: list[Entry] = field(default_factory=list)
    monsters: list[Entry] = field(default_factory=list)
    items: list[Entry] = field(default_factory=list)
    rooms: list[Entry] = field(default_factory=list)
    rolls: list[Entry] = field(default_factory=list)
    wandering: Entry | None = None
    ignored: list[str] = field(default_factory=list)  # a sheet's other columns
    notes: list[str] = field(default_factory=list)

    def entries(self) -> list[Entry]:
        lists = self.items, self.monsters, self.rooms, self.rolls, self.party, self.foes
        return [*chain(*lists), *filter(None, [self.wandering])]

    def drop_faulty(self) -> None:
        for some in (self.items, self.monsters, self.rooms, self.rolls, self.party, self.foes):
            some[:] = [entry for entry in some if not entry.faults]
        self.wandering = None if self.wandering and self.wandering.faults else self.wandering


class Workbook(dict[str, str]):
    """Each sheet as CSV, by its title."""


def read(
    raw: bytes, name: str, encoding: str | None, most: int, warn: Callable[[str], object]
) -> Any:
    """What `sort_out` takes, of a file of at most so many MB."""
    if is_workbook(raw) and len(raw) <= most * MEGABYTE:
        return Workbook(sheets_of(raw, name))
    return parse(decode(raw, name, encoding, most, warn), name)


def parse(text: str, name: str) -> Any:
    """The data of TOML or JSON, or else the text itself, which is taken for a sheet."""
    suffix = PurePath(name).suffix.lower()
    if suffix not in (".toml", ".json", ".csv", ".tsv"):
        if re.match(r"\s*(\{|\[\s*[{\]])", text):
            suffix = ".json"
        elif re.search(r"(?m)^ *(\[\[? *\w+ *\]|(?!sep=)\w+ *=)", text):
            suffix = ".toml"
    try:
        if suffix == ".json":
            return _json(text, name)
        return _toml(text, name) if suffix == ".toml" else text
    except (RecursionError, ValueError):
        raise Problem(
            f"{name} holds something too deeply nested, or too long a number.", "Simplify it."
        ) from None


def _toml(text: str, name: str) -> Any:
    try:
        return tomllib.loads(text.replace("\xa0", " "))
    except tomllib.TOMLDecodeError as error:
        found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error))
        lines = text.rstrip().split("\n")
        number = min(int(found[2]), len(lines)) if found else len(lines)
        cause, line = found[1] if found else str(error), lines[number - 1].strip()
        remedy = 'A line is `key = value`, with text in quotes: name = "Bog Wight".'
        if re.search("[“”‘’]", line):
            remedy = 'Use straight quotes ("), not curly ones.'
        elif "twice" in cause or "overwrite" in cause:
            remedy = "Give each key once, and start each entry in double brackets: [[monster]]."
        raise Problem(f"{name}, line {number}: {cause}, in {quoted(line)}.", remedy) from None


def _json(text: str, name: str) -> Any:
    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        values = Loose()
        for key, value in pairs:
            if key in values:
                raise Problem(f"{name}: an entry has the key {quoted(key)} twice.", "Keep one.")
            values[key] = value
        return values

    try:
        data = json.loads(text, object_pairs_hook=once_each)
        return [data] if isinstance(data, str) else data  # bare text would pass for a sheet
    except json.JSONDecodeError as error:
        raise Problem(
            f"{name}, line {error.lineno}, column {error.colno}: {error.msg}.",
            "JSON takes straight double quotes, no comments and no comma after a last entry.",
        ) from None


def sort_out(
    data: Any, name: str, game: Game, kind: str | None = None, mark: str | None = None, die: int = 8
) -> Contents:
    """`kind` says what bare rows are, where their columns should not decide."""
    contents = Contents()
    if isinstance(data, Workbook):
        title = next((one for one in data if has_header(data[one], _columns(game))), [*data][0])
        if others := [quoted(one) for one in data if one != title]:
            left = either(others, "and")
            contents.notes.append(f"The sheet {quoted(title)} was read, and not {left}.")
        data = data[title]
    if isinstance(data, str):
        sheet = _sheet(data, name, game, mark)
        contents.ignored = sheet.ignored
        _sort_rows(contents, sheet.entries, game, kind, name, sheet.names_are)
    elif isinstance(data, list) or _is_keyed_by_name(data):
        _sort_rows(contents, _entries(name, "entry", data, mark), game, kind, name)
    else:
        _sort_sections(contents, Entry(name, data), game, kind, mark)
    if not contents.entries():
        raise Problem(f"{name} holds no players, monsters, items or rooms.", "Add some.")
    for entry in contents.monsters:
        entry.usual_die = die
    return contents


def _is_keyed_by_name(data: Any) -> bool:
    sections = {*map(spelling, _SECTIONS)}
    named = isinstance(data, Loose) and not sections.intersection(map(spelling, data))
    return named and all(isinstance(one, dict) for one in data.values())


def _columns(game: Game) -> list[str]:
    files = GameFormat.of(game)
    keys = [*files.creature_keys, *files.monster_keys, *(files.item_keys if game.items else ())]
    return list(dict.fromkeys(keys))


def _sheet(text: str, name: str, game: Game, mark: str | None) -> Sheet:
    files = GameFormat.of(game)
    telling = {"kind", *files.marks} - {*files.summed}
    sheet = read_sheet(text, name, _columns(game), mark, telling, game.creature.FRACTIONS)
    strange = {spelling(heading) for heading in sheet.ignored}
    for other in games():
        if other is not game and GameFormat.of(other).is_meant(strange, sheet.columns):
            raise Problem(
                f"{name} has the {other.name} game's columns, and this campaign plays the "
                f"{game.name} game.",
                f"Give it the columns {files.usual_columns}, "
                f"or run `hitdice new --game {other.name}`.",
            )
    return sheet


def _sort_sections(
    contents: Contents, top: Entry, game: Game, kind: str | None, mark: str | None
) -> None:
    name = top.where
    if top.whole("version", FORMAT) > FORMAT:
        top.refuse("it is for a later version of Hit Dice", "Upgrade hitdice.")
    top.allow("version", "game", "title", *_SECTIONS, others=True)
    check(top)
    contents.ignored = top.left_out
    meant = top.word("game", dict(GAMES), game.name)
    if meant != game.name:
        top.refuse(
            f"it is for the {meant} game, and this campaign plays the {game.name} game",
            f"Start one with `hitdice new --game {meant}`.",
        )

    def section(word: str) -> list[Entry]:
        return _entries(name, word, top.raw(spelling(word), []), mark)

    contents.party, contents.foes = section("player"), section("foe")
    contents.monsters, contents.items = section("monster"), section("item")
    contents.rooms, contents.rolls = section("room"), section("roll")
    _sort_rows(contents, section("creature"), game, kind, name)
    if "wandering" in top:
        table = top.raw("wandering")
        values = table if isinstance(table, dict) else {"foes": table}
        contents.wandering = Entry(f"{name}, wandering", values)


def _entries(name: str, word: str, tables: Any, mark: str | None) -> list[Entry]:
    """Of [[monster]] tables, of one [monster], or of [monster.NAME] tables."""
    label = "number" if word == "room" else "name"
    if isinstance(tables, dict) and all(isinstance(one, dict) for one in tables.values()):
        tables = [type(values)({label: key} | values) for key, values in tables.items()]
    entries = []
    for number, values in enumerate(tables if isinstance(tables, list) else [tables], 1):
        entry = Entry(f"{name}, {word} {number}", {})
        with entry.trying():
            entry = Entry(entry.where, values, mark)
        if label in entry:
            called = entry.raw(label)
            entry.where = f"{name}, {word} {called if type(called) is int else quoted(called)}"
        elif word == "room":
            entry.where = f"{name}, entry {number} of the rooms"
        entries.append(entry)
    return entries


def _sort_rows(
    contents: Contents,
    entries: list[Entry],
    game: Game,
    kind: str | None,
    name: str,
    heading: str = "",
) -> None:
    """`heading` stands over the names, and may say what they are."""
    files = GameFormat.of(game)
    for entry, its_kind in zip(
        entries, files.kinds_of(entries, kind or heading, name), strict=True
    ):
        only_a_kind = entry.mentions("kind") and not entry.mentions(*files.marks)
        if only_a_kind or entry.mentions("modifier", "tags") and not entry.mentions("hd"):
            its_kind = "items"
        with entry.trying():
            its_kind = _SIDES[entry.word("side", _SIDES)] if "side" in entry else its_kind
        if kind in KINDS:
            its_kind = kind
        if its_kind in ("monsters", "items"):
            entry.forget("side")
        getattr(contents, its_kind).append(entry)
