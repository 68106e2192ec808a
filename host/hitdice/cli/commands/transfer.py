"""Bringing files in, and writing them out."""

from pathlib import PurePath
from typing import Any

from hitdice import text
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.core import parsing
from hitdice.core.command import arg, command, flag
from hitdice.errors import Misuse, Problem
from hitdice.files import documents, export, loading, tables
from hitdice.files.library import library_toml
from hitdice.words import bold, counted, either

FILE = arg(help="the file, or - for standard input")
DRY_RUN = flag("--dry-run", help="check it, and save nothing")
ENCODING = arg(
    "--encoding", metavar="NAME", help="such as cp1250, if not Unicode or Windows Western"
)
SKIP_BAD = flag("--skip-bad", help="take the entries that can be read, and name the others")
DIE = arg("--die", type=parsing.die, default=8, help="of Hit Dice that have no size (default: d8)")
OUTPUT = arg("-o", "--output", metavar="FILE", help="the same, as an option")
FORCE = flag("--force", help="replace a file that exists")

_FORMATS = {"json": "json", "csv": "csv", "markdown": "markdown", "md": "markdown", "toml": "toml"}
_MARKS = {"point": ".", "comma": ","}
HOW_TO_RESTORE = "`hitdice undo --library` brings back what was there."
_LARGEST_EXPORT = 250  # MB; a history has no limit, so an export may outgrow other files' 5


@command
def import_(
    call: Call,
    file: str = FILE,
    dry_run: bool = DRY_RUN,
    encoding: str | None = ENCODING,
    kind: str | None = arg(
        "--as",
        choices=documents.KINDS,
        help="what the rows are: foes join the fight, monsters join the homebrew",
    ),
    decimal: str = arg("--decimal", choices=_MARKS, help="the decimal mark, if 1,200 is unclear"),
    new: bool = flag("--new", one_of="whole", help="with an export: keep this campaign as well"),
    replace: bool = flag("--replace", one_of="whole", help="or back it up, and replace it"),
    only: str = arg(
        "--only", one_of="whole", choices=("party", "library"), help="or add just this"
    ),
    skip_bad: bool = SKIP_BAD,
    die: int = DIE,
    update: bool = flag("--update", help="bring players who are here already in line with it"),
) -> object:
    """Read a party, monsters or a whole campaign from a file.

    Reads CSV, .xlsx, TOML or JSON. A file is taken whole or not at all, unless you --skip-bad.
    A party's columns are name,class,level,xp or name,die,items.
    Monsters' are name,pool,undead or name,die,armour,attacks,traits, or just name,hd.
    hitdice import party.csv
    hitdice import creatures.csv --as monsters --dry-run
    hitdice import dungeon.toml
    hitdice -c copy.hitdice import backup.json
    """
    raw = text.read_bytes(file, _LARGEST_EXPORT)
    most = _LARGEST_EXPORT if export.starts_like_export(raw) else text.LARGEST_FILE
    data = documents.read(raw, file, encoding, most, output.warn)
    if export.is_export(data, file):
        if not only:
            return _tell_restored(export.restore(data, file, call.target, new, replace, dry_run))
        data = export.part_of(data, only)
    elif new or replace or only:
        remedy = "Leave out --new, --replace and --only."
        raise Problem(f"{file} is not an exported campaign.", remedy)
    with call.open(changing=True) as session:

        def contents() -> documents.Contents:  # afresh each time, since a load marks the faulty
            return documents.sort_out(
                data, file, session.ledger.game, kind, _MARKS.get(decimal), die
            )

        if known := [one.name for one in loading.returning(session.table, contents()).values()]:
            trial = loading.load(session, contents(), True, skip_bad=skip_bad, update=True)
            if not update:
                _offer_update(known, trial["updated"])
        return tell_loaded(loading.load(session, contents(), dry_run, False, skip_bad, bool(known)))


def _offer_update(names: list[str], changes: list[str]) -> None:
    here = f"{either(names, 'and')} {'are' if names[1:] else 'is'} in the party already"
    would = "".join(f"\n  {change}" for change in changes) or " nothing about them."
    cause = f"{here}. The file would change{':' * bool(changes)}{would}"
    if not output.interactive():
        raise Problem(cause, "Add --update to update them, and to add anyone who is new.")
    output.note(cause)
    if not output.confirm("Update them, and add anyone who is new?"):
        raise Problem("Nothing was changed.")


def _tell_restored(done: dict[str, Any]) -> object:
    what = f"campaign of the {done['game']} game, with {counted(done['creatures'], 'creature')}"
    if not done["saved"]:
        output.say(f"It is a sound {what}. This was a dry run, so nothing was saved.")
        return done
    output.say(f"Imported a {what}, into {done['campaign']}.")
    if done["backup"]:
        output.say(f"What was there is kept in {done['backup']}.")
    output.advise("`hitdice sync` takes it to a board.")
    return done


def tell_loaded(loaded: loading.Loaded) -> object:
    for part, thing in (("party", "player"), ("foes", "foe")):
        if loaded[part]:
            output.say(bold(counted(len(loaded[part]), thing)))
            output.table([list(brief.values()) for brief in loaded[part]], indent=2)
    for part in ("monsters", "items", "rooms", "rolls"):
        if loaded[part]:
            output.say(
                bold(counted(len(loaded[part]), part[:-1])), ": ", either(loaded[part], "and")
            )
    if loaded["wandering"]:
        output.say(bold("Wandering monsters"), f": a d{len(loaded['wandering'])} table")
    if loaded["replaced"]:
        output.say("Changed: ", ", ".join(loaded["replaced"]))
        if loaded["saved"]:
            output.advise(HOW_TO_RESTORE)
    if loaded["ignored"]:
        output.say("Columns left out: ", either(loaded["ignored"], "and"))
    for part, lead in (("updated", "Updated:"), ("skipped", "Skipped:")):
        if loaded[part]:
            output.say(bold(lead), *[f"\n  {line}" for line in loaded[part]])
    for note in loaded["notes"]:
        output.say(note)
    if loaded["backup"]:
        output.say(f"The campaign with its old rooms is kept in {loaded['backup']}.")
    warn_of_entered(loaded["entered"])
    if not loaded["saved"]:
        output.say("This was a dry run, so nothing was saved.")
    elif loaded["actions"] > 1:
        output.advise(f"`hitdice undo {loaded['actions']}` takes them off the table.", "dim")
    return loaded


def warn_of_entered(numbers: list[int]) -> None:
    if numbers:
        output.warn(
            f"The party has already entered room {either(numbers, 'and')}, and will find only what "
            "it left there until you run `hitdice room restock`."
        )


def destination(file: str | None, option: str | None, default: str) -> str:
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
        "--format", type=str.lower, choices=_FORMATS, help="(default: by the file's name, or json)"
    ),
    only: str | None = arg("--only", choices=tables.PARTS, help="one table, for CSV or Markdown"),
) -> object:
    """Write the campaign as JSON, CSV or Markdown.

    JSON      the whole campaign and its history; `import` brings it all back
    CSV       the party and the foes still standing, for a spreadsheet
    Markdown  the party, the fights and the fallen, for a wiki
    TOML      the rooms and homebrew, to edit and load again
    hitdice export backup.json
    hitdice export party.csv --only party
    hitdice export --format markdown --only log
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
            written = export.export(session.campaign)
        elif form == "toml":
            written = library_toml(session.library(), session.ledger.game)
        else:
            write = tables.as_csv if form == "csv" else tables.as_markdown
            written = write(session.campaign, only)
    # Excel takes a CSV file for UTF-8 only if it has a byte-order mark.
    data = written.encode("utf-8-sig" if form == "csv" and name != "-" else "utf-8")
    if not output.save(name, data, force):
        return None
    output.say(f"Wrote {name}.")
    return {"file": name, "format": form, "bytes": len(data)}
