"""The `import` and `export` commands, and the output that file commands share."""

from pathlib import PurePath
from typing import Any

from hitdice import text
from hitdice.campaign import maps, random_tables
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.cli.file_options import (
    DIE,
    DRY_RUN,
    ENCODING,
    FILE,
    FOR_DM,
    FORCE,
    HOW_TO_RESTORE,
    OUTPUT,
    SKIP_BAD,
)
from hitdice.core import matching
from hitdice.core.command import arg, command, flag
from hitdice.core.session import Session
from hitdice.dungeon import importing
from hitdice.errors import Misuse, Problem
from hitdice.files import documents, export, loading, tables
from hitdice.files.contents import Contents
from hitdice.files.faults import first_of_each_kind
from hitdice.files.library import library_toml
from hitdice.files.rows import KINDS
from hitdice.files.workbook import Workbook
from hitdice.words import bold, counted, list_text, rooms_text

_FORMATS = {"json": "json", "csv": "csv", "markdown": "markdown", "md": "markdown", "toml": "toml"}
_DECIMAL_MARKS = {"point": ".", "comma": ","}
# Other files are limited to 5 MB, but an export holds a history, which can be of any length.
_LARGEST_EXPORT_MB = 250


@command
def import_(
    call: Call,
    file: str = FILE,
    dry_run: bool = DRY_RUN,
    encoding: str | None = ENCODING,
    kind: str | None = arg(
        "--as",
        choices=KINDS,
        help="what the rows are: foes are added to the fight, and monsters to your homebrew",
    ),
    decimal: str = arg(
        "--decimal",
        choices=_DECIMAL_MARKS,
        help="the file's decimal mark, if a number such as 1,200 could be read in two ways",
    ),
    new: bool = flag(
        "--new",
        one_of="whole",
        help="import an exported campaign as a new campaign, and keep the current one",
    ),
    replace: bool = flag(
        "--replace",
        one_of="whole",
        help="back up the current campaign, and replace it with the exported campaign",
    ),
    only: str = arg(
        "--only",
        one_of="whole",
        choices=("party", "library"),
        help="add only this part of an exported campaign; the library is its rooms, homebrew, "
        "saved rolls and random tables",
    ),
    skip_bad: bool = SKIP_BAD,
    die: int = DIE,
    update: bool = flag(
        "--update", help="update players who are already in the party to match the file"
    ),
    sheet: str | None = arg(
        "--sheet", metavar="TITLE", help="which of a workbook's sheets to read"
    ),
) -> object:
    """Read a party, monsters or a whole campaign from a file.

    The file may be CSV, .xlsx, TOML or JSON. If any entry has a fault, nothing is
    imported, unless you give --skip-bad.
    The JSON may be a dungeon from donjon, or from Watabou's One Page Dungeon.
    A party's columns are name,class,level,xp or name,die,items.
    The columns for monsters are name,pool,undead or name,die,armour,attacks,traits,
    or just name,hd.
    hitdice import party.csv
    hitdice import creatures.csv --as monsters --dry-run
    hitdice import dungeon.toml
    hitdice -c copy.hitdice import backup.json
    """
    raw = text.read_bytes(file, _LARGEST_EXPORT_MB)
    limit_mb = _LARGEST_EXPORT_MB if export.starts_like_export(raw) else text.LARGEST_FILE
    data = documents.read(raw, file, encoding, limit_mb, output.warn)
    if sheet:
        if not isinstance(data, Workbook):
            raise Problem(f"{file} is not a workbook.", "Leave out --sheet.")
        title = matching.word(sheet, data, "sheet")
        data = Workbook({title: data[title]})
    if export.is_export(data, file):
        if not only:
            return _print_restored(export.restore(data, file, call.target, new, replace, dry_run))
        data = export.part_of(data, only)
    elif new or replace or only:
        remedy = "Leave out --new, --replace and --only."
        raise Problem(f"{file} is not an exported campaign.", remedy)
    with call.open(changing=True) as session:

        def contents() -> Contents:
            """Sort the data into new entries for each load, since a load marks faulty entries."""
            if importing.tool_that_wrote(data):
                return importing.contents_of(data, file, session.ledger.game, session.library())
            return documents.classify(
                data, file, session.ledger.game, kind, _DECIMAL_MARKS.get(decimal), die
            )

        existing = [
            player.name for player in loading.existing_players(session.table, contents()).values()
        ]
        if existing:
            trial = loading.load(session, contents(), dry_run=True, skip_bad=skip_bad, update=True)
            if not update:
                _confirm_update(existing, trial["updated"])
        return print_loaded(
            loading.load(session, contents(), dry_run, skip_bad=skip_bad, update=bool(existing))
        )


def read_library_file(
    session: Session, file: str, encoding: str | None, die: int, first: int | None = None
) -> Contents:
    """Return the homebrew and rooms in a file, which may be another tool's dungeon."""
    data = documents.read(text.read_bytes(file), file, encoding, text.LARGEST_FILE, output.warn)
    if importing.tool_that_wrote(data):
        return importing.contents_of(data, file, session.ledger.game, session.library(), first or 1)
    if first:
        raise Misuse("--first is for another tool's dungeon, and this file numbers its own rooms")
    return loading.homebrew_and_rooms(session, data, file, die)


def _confirm_update(names: list[str], changes: list[str]) -> None:
    """Raise Problem unless the user agrees to update players who are already in the party."""
    already = f"{list_text(names, 'and')} {'are' if len(names) > 1 else 'is'} in the party already"
    if changes:
        listing = "".join(f"\n  {change}" for change in changes)
        cause = f"{already}. The file would change:{listing}"
    else:
        cause = f"{already}. The file would change nothing about them."
    if not output.interactive():
        raise Problem(cause, "Add --update to update them, and to add anyone who is new.")
    output.note(cause)
    if not output.confirm("Update them, and add anyone who is new?"):
        raise Problem("Nothing was changed.")


def _print_restored(result: dict[str, Any]) -> object:
    """Print the result of importing a whole campaign, and return it for --json."""
    description = (
        f"campaign of the {result['game']} game, with {counted(result['creatures'], 'creature')}"
    )
    if not result["saved"]:
        output.say(f"It is a sound {description}. This was a dry run, so nothing was saved.")
        return result
    output.say(f"Imported a {description}, into {result['campaign']}.")
    if result["backup"]:
        output.say(f"What was there is kept in {result['backup']}.")
    output.advise("`hitdice sync` takes it to a board.")
    return result


def print_loaded(loaded: loading.Loaded) -> object:
    """Print what was loaded from a file, and return it for --json."""
    for part, noun in (("party", "player"), ("foes", "foe")):
        if loaded[part]:
            output.say(bold(counted(len(loaded[part]), noun)))
            output.table([list(creature.values()) for creature in loaded[part]], indent=2)
    for part in ("monsters", "items", "rooms", "rolls", "random_tables"):
        if loaded[part]:
            count = counted(len(loaded[part]), part[:-1].replace("_", " "))
            output.say(bold(count), ": ", list_text(loaded[part], "and"))
    if loaded["mapped"]:
        output.say(bold("A map"), f" of {counted(len(loaded['mapped']), 'room')}")
    for table in loaded["wandering_tables"]:
        where = "" if table["level"] is None else f" on level {table['level']}"
        output.say(bold(f"Wandering monsters{where}"), f": a {table['dice']} table")
    if loaded["replaced"]:
        output.say("Changed: ", list_text(loaded["replaced"], "and"))
        if loaded["saved"]:
            output.advise(HOW_TO_RESTORE)
    if loaded["ignored"]:
        output.say("Columns left out: ", list_text(loaded["ignored"], "and"))
    for heading, lines in (
        ("Updated:", loaded["updated"]),
        ("Skipped:", first_of_each_kind(loaded["skipped"])),
    ):
        if lines:
            output.say(bold(heading), *[f"\n  {line}" for line in lines])
    for note in loaded["notes"]:
        output.say(note)
    if loaded["backup"]:
        output.say(f"The campaign with its old rooms is kept in {loaded['backup']}.")
    warn_of_entered(loaded["entered"])
    if not loaded["saved"]:
        output.say("This was a dry run, so nothing was saved.")
    elif loaded["actions"] > 1:
        output.advise(f"`hitdice undo {loaded['actions']}` takes back the import.", "dim")
    return loaded


def warn_of_entered(numbers: list[int]) -> None:
    """Warn that changes to these rooms, which the party has entered, need a restock to show."""
    if numbers:
        output.warn(
            f"The party has already entered {rooms_text(numbers)}, and will find "
            "only what it left there until you run `hitdice room restock`."
        )


def destination(file: str | None, option: str | None, default: str) -> str:
    """Return the file to write, from the positional argument, --output or the default."""
    if file and option:
        raise Misuse("give one file to write")
    return file or option or default


@command
def export_(
    call: Call,
    file: str | None = arg(nargs="?", help="the file to write (default: standard output)"),
    to: str | None = OUTPUT,
    force: bool = FORCE,
    form: str | None = arg(
        "--format",
        type=str.lower,
        choices=_FORMATS,
        help="the format to write (default: from the file's extension, or else json)",
    ),
    only: str | None = arg(
        "--only", choices=tables.PARTS, help="write only this part, as CSV or Markdown"
    ),
    for_dm: bool = FOR_DM,
) -> object:
    """Write the campaign as JSON, CSV, Markdown or TOML.

    JSON      the whole campaign and its history; `import` brings it all back
    CSV       the party and the foes still standing, for a spreadsheet
    Markdown  the party, the fights and the fallen, as the players know them
    TOML      the rooms, maps, homebrew and random tables, to edit and load again
    Only Markdown is for players. The other formats always have your secrets.
    hitdice export backup.json
    hitdice export party.csv --only party
    hitdice export --format markdown --only log
    hitdice export notes.md --dm
    hitdice export dungeon.toml
    """
    name = destination(file, to, "-")
    suffix = PurePath(name).suffix.lower()[1:] or ("csv" if only else "json")
    form = _FORMATS.get(form or suffix)
    if not form:
        raise Misuse(f"cannot write .{suffix}: use .json, .csv, .md or .toml, or give --format")
    if only and form in ("json", "toml"):
        raise Misuse("--only goes with CSV or Markdown")
    if call.json and name == "-" and form != "json":
        raise Misuse(f"with --json, name a file for the {form}")
    with call.open() as session:
        if form == "json":
            content = export.export(session.campaign)
        elif form == "toml":
            content = library_toml(
                session.library(),
                session.ledger.game,
                random_tables.read_all(session.campaign),
                maps.read(session.campaign).drawings,
            )
        elif form == "csv":
            content = tables.as_csv(session.campaign, only)
        else:
            content = tables.as_markdown(session.campaign, only, for_dm)
    if form == "markdown" and only in ("monsters", "items", "rooms") and not for_dm:
        output.note(f"These are the {only} that the players know. Add --dm for all of yours.")
    # Excel reads a CSV file as UTF-8 only if it has a byte-order mark.
    data = content.encode("utf-8-sig" if form == "csv" and name != "-" else "utf-8")
    if not output.save(name, data, force):
        return None
    output.say(f"Wrote {name}.")
    return {"file": name, "format": form, "bytes": len(data)}
