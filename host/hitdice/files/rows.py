"""Decides whether the rows of a sheet or a JSON list are players, foes, monsters or items."""

from pathlib import PurePath

from hitdice.addons import games
from hitdice.errors import Problem
from hitdice.files import monster_lists
from hitdice.files.cell_checks import check_cells
from hitdice.files.cells import HEADER_SEARCH_ROWS, SparseRow
from hitdice.files.contents import Contents
from hitdice.files.entry import Entry, misspelt_key, quoted
from hitdice.files.game_format import MONSTER_WORDS, GameFormat
from hitdice.files.headings import count_known, heading_key
from hitdice.files.sheet import Sheet, read_sheet
from hitdice.files.workbook import Workbook
from hitdice.words import list_text
from hitdice_rules.game import Game
from hitdice_rules.table import MAX_PLAYERS

KINDS = ("party", "foes", "monsters", "items")
# A value of the `side` key -> the list in Contents that takes the entry.
_SIDES = {"party": "party", "pc": "party", "foe": "foes", "enemy": "foes", "monster": "monsters"}


def _keys_by_kind(game: Game) -> dict[str, tuple[str, ...]]:
    """Return the keys that each of KINDS reads."""
    game_format = GameFormat.of(game)
    creature_keys = (*game_format.creature_keys, *game_format.creature_markers)
    return {
        "party": creature_keys,
        "foes": creature_keys,
        "monsters": game_format.monster_keys,
        "items": game_format.item_keys if game.items else (),
    }


def _known_columns(game: Game) -> list[str]:
    return list(dict.fromkeys(key for keys in _keys_by_kind(game).values() for key in keys))


def choose_sheet(contents: Contents, workbook: Workbook, game: Game) -> str:
    """Return the title of the first sheet that has a header, and note that no other is read."""
    known = _known_columns(game)
    markers = (*GameFormat.of(game).creature_markers, "kind")

    def score(title: str) -> tuple[int, bool]:
        """Two known headings make a header, and one with dice or a class is the likeliest."""
        return max(
            (
                min(2, count_known(cells.values(), known)),
                any(heading_key(cell) in markers for cell in cells.values()),
            )
            for _, cells in workbook[title][:HEADER_SEARCH_ROWS]
        )

    title = max(workbook, key=score)
    if others := [quoted(other) for other in workbook if other != title]:
        contents.notes.append(
            f"The sheet {quoted(title)} was read, and not {list_text(others, 'and')}. "
            "`hitdice import --sheet` chooses another."
        )
    return title


def classify_sheet(
    contents: Contents,
    source: str | list[SparseRow],
    name: str,
    game: Game,
    kind: str | None,
    decimal_mark: str | None,
) -> None:
    """Read a sheet, and add each of its rows to `contents`."""
    game_format = GameFormat.of(game)
    data_columns = {"kind", *game_format.creature_markers} - {*game_format.summed_markers}
    sheet = read_sheet(
        source, name, _known_columns(game), decimal_mark, data_columns, game.creature.FRACTIONS
    )
    if not monster_lists.has_monster_headings(sheet.entries[0]):
        _refuse_other_game(sheet, name, game)
    contents.ignored = sheet.ignored
    classify_rows(contents, sheet.entries, game, kind, name, sheet.name_heading)
    keys_by_kind = _keys_by_kind(game)
    _refuse_misspelt_heading(
        sheet, {key for found in KINDS if getattr(contents, found) for key in keys_by_kind[found]}
    )


def _refuse_other_game(sheet: Sheet, name: str, game: Game) -> None:
    unknown = {heading_key(heading) for heading in sheet.ignored}
    for other in games():
        if other is not game and GameFormat.of(other).recognises_sheet(unknown, sheet.columns):
            raise Problem(
                f"{name} has the {other.name} game's columns, and this campaign plays the "
                f"{game.name} game.",
                f"Give it the columns {GameFormat.of(game).example_columns}, "
                f"or run `hitdice new --game {other.name}`.",
            )


def _refuse_misspelt_heading(sheet: Sheet, keys: set[str]) -> None:
    """Raise a Problem if a column that would be left out seems to be one of `keys`."""
    missing = frozenset(keys) - {*sheet.columns}
    for heading in sheet.ignored:
        if close := misspelt_key(heading_key(heading), missing):
            raise Problem(
                f"{sheet.header}: there is no column {quoted(heading)}.",
                f"Did you mean {close}? If not, delete it or rename it.",
            )


def classify_rows(
    contents: Contents,
    entries: list[Entry],
    game: Game,
    kind: str | None,
    name: str,
    heading: str = "",
) -> None:
    """Add each entry to the party, foes, monsters or items of `contents`.

    `heading` is the heading of a sheet's column of names, which may say what the rows are.
    """
    game_format = GameFormat.of(game)
    hint = kind or heading
    is_called_monsters = kind != "party" and MONSTER_WORDS.search(f"{hint} {PurePath(name).name}")
    is_list = any(entry.lenient and monster_lists.has_monster_headings(entry) for entry in entries)
    for entry in entries:
        if entry.lenient and kind != "party":
            is_monster = is_list or (is_called_monsters and not entry.mentions("class"))
            monster_lists.take_dice_from_hit_points(entry, bool(is_monster))
    _refuse_unknown_rows(entries, game, name)
    guesses = (
        ["monsters"] * len(entries) if is_list else game_format.guess_kinds(entries, hint, name)
    )
    for entry, entry_kind in zip(entries, guesses, strict=True):
        only_a_kind = entry.mentions("kind") and not entry.mentions(*game_format.creature_markers)
        if only_a_kind or (entry.mentions("modifier", "tags") and not entry.mentions("hd")):
            entry_kind = "items"
        if "side" in entry:
            with entry.collecting_faults():
                entry_kind = _SIDES[entry.choice("side", _SIDES)]
        if kind in KINDS:
            entry_kind = kind
        if entry_kind in ("monsters", "items"):
            entry.forget("side")
        getattr(contents, entry_kind).append(entry)


def _refuse_unknown_rows(entries: list[Entry], game: Game, name: str) -> None:
    """Raise one Problem, and not one for each row, if the rows are of some other kind of thing."""
    markers = (*GameFormat.of(game).creature_markers, "kind", "modifier")
    if not entries or (len(entries) == 1 and entries[0].faults):
        return
    has_names = any("name" in entry for entry in entries)
    if has_names and any(entry.mentions(*markers) for entry in entries):
        return
    # In the step game, a few names alone are a party.
    first = entries[0]
    has_unknown_keys = bool(first.other_values(*_known_columns(game))) and not first.other_cells
    if not has_names or len(entries) > MAX_PLAYERS or (has_unknown_keys and first.lenient):
        lacking = list_text(markers[:-2]) if has_names else "name"
        raise Problem(
            f"{name} is not a list of players, monsters or items: no entry has a {lacking}.",
            "`hitdice import --help` lists what can be read.",
        )


def check_entries(contents: Contents, game: Game) -> None:
    """Give a fault to each entry with a cell that cannot be read, and adapt any monster list."""
    for kind, keys in _keys_by_kind(game).items():
        for entry in getattr(contents, kind):
            if entry.lenient and kind == "monsters":
                monster_lists.adapt(entry, game)
            elif entry.lenient:
                check_cells(entry, dict.fromkeys(keys))
