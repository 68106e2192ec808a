"""Parses an imported file, and classifies its entries as creatures, monsters, items or rooms.

The file may be a sheet (CSV or similar), an Excel workbook, TOML or JSON.
"""

import json
import re
import tomllib
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

from hitdice.errors import Problem
from hitdice.files.contents import Contents
from hitdice.files.entry import (
    Entry,
    LenientValues,
    canonical_key,
    misspelt_key,
    quoted,
    raise_faults,
)
from hitdice.files.rows import check_entries, choose_sheet, classify_rows, classify_sheet
from hitdice.files.workbook import Workbook, is_workbook, read_workbook
from hitdice.text import MEGABYTE, decode
from hitdice.words import nearest
from hitdice_rules.game import GAMES, Game
from hitdice_rules.record import FORMAT

_SECTIONS = (
    "player", "foe", "creature", "monster", "item", "room", "wandering", "level_wandering", "roll",
    "table", "map", "players",
)  # fmt: skip


def read(
    raw: bytes, name: str, encoding: str | None, max_megabytes: int, warn: Callable[[str], object]
) -> Any:
    """Decode and parse a file of at most `max_megabytes`, and return the data for `classify`."""
    if is_workbook(raw) and len(raw) <= max_megabytes * MEGABYTE:
        return read_workbook(raw, name)
    return parse(decode(raw, name, encoding, max_megabytes, warn), name)


def parse(text: str, name: str) -> Any:
    """Return the parsed data of TOML or JSON. Return any other text unchanged, as a sheet.

    The file's suffix decides the format. Without a known suffix, the format is guessed from the
    text.
    """
    suffix = PurePath(name).suffix.lower()
    if suffix not in (".toml", ".json", ".csv", ".tsv"):
        if re.match(r"\s*(\{|\[\s*[{\]])", text):
            suffix = ".json"
        elif re.search(r"(?m)^ *(\[\[? *\w+ *\]|(?!sep=)\w+ *=)", text):
            suffix = ".toml"
    try:
        if suffix == ".json":
            return _parse_json(text, name)
        return _parse_toml(text, name) if suffix == ".toml" else text
    except (RecursionError, ValueError):
        raise Problem(
            f"{name} holds something too deeply nested, or too long a number.", "Simplify it."
        ) from None


def _parse_toml(text: str, name: str) -> Any:
    try:
        return tomllib.loads(text.replace("\xa0", " "))
    except tomllib.TOMLDecodeError as error:
        found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error))
        lines = text.rstrip().split("\n")
        number = min(int(found[2]), len(lines)) if found else len(lines)
        cause = found[1] if found else str(error)
        line = lines[number - 1].strip()
        remedy = 'A line is `key = value`, with text in quotes: name = "Bog Wight".'
        if re.search("[“”‘’]", line):
            remedy = 'Use straight quotes ("), not curly ones.'
        elif "twice" in cause or "overwrite" in cause:
            remedy = "Give each key once, and start each entry in double brackets: [[monster]]."
        raise Problem(f"{name}, line {number}: {cause}, in {quoted(line)}.", remedy) from None


def _parse_json(text: str, name: str) -> Any:
    def without_duplicate_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        values = LenientValues()
        for key, value in pairs:
            if key in values:
                raise Problem(f"{name}: an entry has the key {quoted(key)} twice.", "Keep one.")
            values[key] = value
        return values

    try:
        data = json.loads(text, object_pairs_hook=without_duplicate_keys, strict=False)
        # `classify` would mistake a bare string for a sheet.
        return [data] if isinstance(data, str) else data
    except json.JSONDecodeError as error:
        raise Problem(
            f"{name}, line {error.lineno}, column {error.colno}: {error.msg}.",
            "JSON takes straight double quotes, no comments and no comma after a last entry.",
        ) from None


def classify(
    data: Any,
    name: str,
    game: Game,
    kind: str | None = None,
    decimal_mark: str | None = None,
    die: int = 8,
) -> Contents:
    """Group the data from `read` into entries by what they describe.

    `kind` says what rows outside a named section are, in place of a guess from their columns. `die`
    is the die for monsters whose Hit Dice are only a count.
    """
    contents = Contents()
    if isinstance(data, Workbook):
        title = choose_sheet(contents, data, game)
        where = f"{name}, sheet {quoted(title)}" if len(data) > 1 else name
        classify_sheet(contents, data[title], where, game, kind, decimal_mark)
    elif isinstance(data, str):
        classify_sheet(contents, data, name, game, kind, decimal_mark)
    elif (rows := _bare_rows(data)) is not None:
        classify_rows(contents, _make_entries(name, "entry", rows, decimal_mark), game, kind, name)
    else:
        _classify_sections(contents, Entry(name, data), game, kind, decimal_mark)
    if not contents.entries():
        raise Problem(f"{name} holds no players, monsters, items or rooms.", "Add some.")
    check_entries(contents, game)
    for entry in contents.monsters:
        entry.default_die = die
    return contents


def _bare_rows(data: Any) -> Any:
    """Return the rows of JSON that has no named sections, or None for anything else.

    The rows are a list, an object of name -> row, one named row, or an object's only list of
    objects.
    """
    if isinstance(data, list):
        return data
    if not isinstance(data, LenientValues):
        return None
    filled_keys = [canonical_key(key) for key, value in data.items() if value != ""]
    if not {*map(canonical_key, _SECTIONS)}.isdisjoint(filled_keys):
        return None
    if all(isinstance(value, dict) for value in data.values()):
        return data
    if "name" in map(canonical_key, data):
        return [data]
    lists = [
        value
        for key, value in data.items()
        if value and isinstance(value, list) and isinstance(value[0], dict)
        if not misspelt_key(canonical_key(key), frozenset(map(canonical_key, _SECTIONS)))
    ]
    return lists[0] if len(lists) == 1 else None


def _classify_sections(
    contents: Contents, document: Entry, game: Game, kind: str | None, decimal_mark: str | None
) -> None:
    """Fill `contents` from a TOML or JSON file with named sections, such as [[monster]]."""
    name = document.where
    if document.integer("version", FORMAT) > FORMAT:
        document.refuse("it is for a later version of Hit Dice", "Upgrade hitdice.")
    keys = ("game", *map(canonical_key, _SECTIONS))
    if len(document.original_keys) > 1 and not any(
        nearest(key, keys, 0.8) for key in document.original_keys
    ):
        return  # it is some other program's file
    document.allow_keys("version", "game", "title", *_SECTIONS, ignore_others=True)
    raise_faults(document)
    contents.ignored = document.ignored_keys
    file_game = document.choice("game", dict(GAMES), game.name)
    if file_game != game.name:
        document.refuse(
            f"it is for the {file_game} game, and this campaign plays the {game.name} game",
            f"Start one with `hitdice new --game {file_game}`.",
        )

    def section(word: str) -> list[Entry]:
        return _make_entries(name, word, document.raw(canonical_key(word), []), decimal_mark)

    contents.party = section("player") + _make_entries(
        name, "player", document.raw("players", []), decimal_mark
    )
    contents.foes = section("foe")
    contents.monsters = section("monster")
    contents.items = section("item")
    contents.rooms = section("room")
    contents.rolls = section("roll")
    contents.random_tables = section("table")
    contents.maps = section("map")
    classify_rows(contents, section("creature"), game, kind, name)
    for key in ("wandering", "level_wandering"):
        if document.raw(key, []):
            contents.wandering += _wandering_entries(f"{name}, wandering", document.raw(key))


def random_table_entries(data: Any, name: str) -> list[Entry]:
    """Return an entry for each [[table]] in parsed TOML or JSON, and ignore the rest of it."""
    if not isinstance(data, dict):
        return []
    return _make_entries(name, "table", Entry(name, data).raw("random_tables", []), None)


def _wandering_entries(where: str, data: Any) -> list[Entry]:
    """Return an entry for each wandering-monster table in a section.

    In TOML's terms, `data` is one [wandering] table, a list of [[wandering]] tables, tables such as
    [wandering.2] or [wandering.level2], or just a list of foes.
    """
    is_list_of_tables = isinstance(data, list) and all(isinstance(one, dict) for one in data)
    tables = []
    for values in data if is_list_of_tables else [data]:
        if not isinstance(values, dict):
            values = {"foes": values}
        by_level = {key: value for key, value in values.items() if isinstance(value, dict)}
        if own := {key: value for key, value in values.items() if key not in by_level}:
            tables.append(own)
        for key, value in by_level.items():
            tables.append({"level": re.sub(r"(?i)^level[-_ ]?", "", key)} | value)
    entries = [Entry(where, values) for values in tables]
    for entry in entries:
        if "level" in entry:
            entry.where += f" of level {entry.raw('level')}"
    return entries


def _make_entries(name: str, section: str, data: Any, decimal_mark: str | None) -> list[Entry]:
    """Return a section's entries, each labelled for error messages.

    In TOML's terms, `data` is a list of [[monster]] tables, one [monster], or [monster.NAME]
    tables.
    """
    id_key = "number" if section == "room" else "name"
    if isinstance(data, dict) and all(isinstance(value, dict) for value in data.values()):
        data = [
            values if id_key in map(canonical_key, values) else type(values)({id_key: key} | values)
            for key, values in data.items()
        ]
    entries = []
    for number, values in enumerate(data if isinstance(data, list) else [data], 1):
        entry = Entry(f"{name}, {section} {number}", {})
        with entry.collecting_faults():
            entry = Entry(entry.where, values, decimal_mark)
        if id_key in entry:
            identifier = entry.raw(id_key)
            shown = identifier if type(identifier) is int else quoted(identifier)
            entry.where = f"{name}, {section} {shown}"
        elif section == "room":
            entry.where = f"{name}, entry {number} of the rooms"
        entries.append(entry)
    return entries
