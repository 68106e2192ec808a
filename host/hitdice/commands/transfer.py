"""`import` and `export`."""

import argparse
from pathlib import PurePath
from typing import Any

from hitdice import output
from hitdice.arguments import examples
from hitdice.commands.homebrew import add_file_options
from hitdice.errors import Problem
from hitdice.session import open_session

_FORMATS = {"json": "json", "csv": "csv", "markdown": "markdown", "md": "markdown", "toml": "toml"}
_MARKS = {"point": ".", "comma": ","}
_LARGEST_EXPORT = 250  # MB; a history has no limit, so an export may outgrow other files' 5


def configure_import(parser: argparse.ArgumentParser) -> None:
    add_file_options(parser)
    parser.add_argument(
        "--as",
        dest="kind",
        choices=("party", "foes", "monsters", "items"),
        help="what the rows are: foes join the fight, monsters join the homebrew",
    )
    parser.add_argument("--decimal", choices=_MARKS, help="the decimal mark, if 1,200 is unclear")
    whole = parser.add_argument_group("for a campaign exported as JSON")
    choice = whole.add_mutually_exclusive_group()
    choice.add_argument("--new", action="store_true", help="keep the present campaign as well")
    choice.add_argument("--replace", action="store_true", help="back it up, and replace it")
    choice.add_argument("--only", choices=("party", "library"), help="add just this part to it")
    examples(
        parser,
        "import party.csv",
        "import creatures.csv --as monsters --dry-run",
        "import dungeon.toml",
        "-c copy.hitdice import backup.json",
        notes="Reads CSV, TOML or JSON. A file is taken whole or not at all.\n"
        "A party's columns are name,class,level,xp or name,die,items.\n"
        "Monsters' are name,pool,undead or name,die,armour,attacks,traits.",
    )


def run_import(args: argparse.Namespace) -> None:
    from hitdice.prep import documents, loading, text
    from hitdice.transfer import whole

    raw = text.read_bytes(args.file, _LARGEST_EXPORT)
    most = _LARGEST_EXPORT if whole.starts_like_export(raw) else text.LARGEST_FILE
    data = documents.parse(text.decode(raw, args.file, args.encoding, most), args.file)
    if whole.is_export(data, args.file):
        if not args.only:
            _tell_restored(whole.restore(data, args), args.json)
            return
        data = whole.part_of(data, args.only)
    elif args.new or args.replace or args.only:
        raise Problem(
            f"{args.file} is not an exported campaign.", "Leave out --new, --replace and --only."
        )
    with open_session(args) as session:
        game, mark = session.ledger.game, _MARKS.get(args.decimal)
        contents = documents.sort_out(data, args.file, game, args.kind, mark)
        loading.tell(loading.load(session, contents, args.dry_run), args.json)


def _tell_restored(done: dict[str, Any], as_json: bool) -> None:
    if as_json:
        output.print_json(done)
        return
    what = (
        f"campaign of the {done['game']} game, with {output.counted(done['creatures'], 'creature')}"
    )
    if not done["saved"]:
        output.say(f"It is a sound {what}. This was a dry run, so nothing was saved.")
        return
    output.say(f"Imported a {what}, into {done['campaign']}.")
    if done["backup"]:
        output.say(f"What was there is kept in {done['backup']}.")
    output.advise("`hitdice sync` takes it to a board.")


def add_destination(parser: argparse.ArgumentParser, about: str) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help=about)
    parser.add_argument("-o", "--output", metavar="FILE", help="the same, as an option")
    parser.add_argument("--force", action="store_true", help="replace a file that exists")


def destination(args: argparse.Namespace, default: str) -> str:
    if args.file and args.output:
        args.usage_error("give one file to write")
    return str(args.file or args.output or default)


def configure_export(parser: argparse.ArgumentParser) -> None:
    add_destination(parser, "the file to write (default: standard output)")
    parser.add_argument(
        "--format", type=str.lower, choices=_FORMATS, help="(default: by the file's name, or json)"
    )
    parser.add_argument(
        "--only",
        choices=("party", "monsters", "items", "rooms", "log"),
        help="one table, for CSV or Markdown",
    )
    examples(
        parser,
        "export backup.json",
        "export party.csv --only party",
        "export --format markdown --only log",
        "export dungeon.toml",
        notes="JSON      the whole campaign and its history; `import` brings it all back\n"
        "CSV       the party and the foes still standing, for a spreadsheet\n"
        "Markdown  the party, the fights and the fallen, for a wiki\n"
        "TOML      the rooms and homebrew, to edit and load again",
    )


def run_export(args: argparse.Namespace) -> None:
    from hitdice.library import Library
    from hitdice.prep.shelving import library_toml
    from hitdice.transfer import tables, whole
    from hitdice.transfer.saving import save

    name = destination(args, "-")
    suffix = PurePath(name).suffix.lower()[1:] or ("csv" if args.only else "json")
    form = _FORMATS.get(args.format or suffix)
    if not form:
        args.usage_error(f"cannot write .{suffix}: use .json, .csv, .md or .toml, or give --format")
    if args.only and form in ("json", "toml"):
        args.usage_error("--only goes with CSV or Markdown")
    if args.json and name == "-" and form != "json":
        args.usage_error(f"with --json, name a file for the {form}")
    with open_session(args) as session:
        campaign = session.campaign
        if form == "json":
            text = whole.export(campaign)
        elif form == "toml":
            text = library_toml(Library(campaign.library()), session.ledger.game)
        else:
            text = (tables.as_csv if form == "csv" else tables.as_markdown)(campaign, args.only)
    # Excel takes a CSV file for UTF-8 only if it has a byte-order mark.
    data = text.encode("utf-8-sig" if form == "csv" and name != "-" else "utf-8")
    save(name, data, args.force)
    if name != "-" and args.json:
        output.print_json({"file": name, "format": form, "bytes": len(data)})
    elif name != "-":
        output.say(f"Wrote {name}.")
