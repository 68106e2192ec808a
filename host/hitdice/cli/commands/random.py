"""The `random` command, whose subcommands load, list and roll the DM's random tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from hitdice.campaign import library_edits
from hitdice.campaign.random_tables import RandomTable
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.cli.file_options import DRY_RUN, ENCODING, HOW_TO_RESTORE, SKIP_BAD
from hitdice.core import parsing
from hitdice.core.command import DICE, RANDOM_TABLES, arg, command, flag, number
from hitdice.core.dice.amounts import NumberOrDice, number_or_dice
from hitdice.core.dice.notation import bounds_of
from hitdice.core.dice.rolling import Roll
from hitdice.core.face_source import FaceSource, fresh_dice
from hitdice.core.random_tables.collection import TableCollection, bad_chains, chain_fault
from hitdice.core.random_tables.rolling import roll_on
from hitdice.core.ranges import spans_text
from hitdice.core.session import Session, any_session
from hitdice.errors import Misuse, Problem
from hitdice.words import bold, counted, dim, fold, list_text

_NAME = arg(
    nargs="+", metavar="NAME", offer=RANDOM_TABLES, help="a table's name, or the start of its name"
)


def _parse_times(text: str) -> NumberOrDice:
    times = number_or_dice(text)
    low, high = (times, times) if isinstance(times, int) else bounds_of(times.formula)
    if not 1 <= low <= high <= 1000:
        raise parsing.Unreadable("give a number from 1 to 1,000")
    return times


@command
def random(call: Call) -> object:
    """Load random tables, and roll on them.

    A file of tables may be Markdown, HTML, text, CSV, .xlsx or Foundry's JSON.
    In a text file, a table looks like this:
      Weather
      1-3: rain for {1d4} hours
      4-5: fog
      6: a stranger, who says: {Rumours}
    Dice or another table's name in braces are rolled too.
    Random tables stay on this laptop, and are not sent to the board.
    hitdice random load tables.md
    hitdice random roll rumours
    hitdice random roll Room dressing --times 3
    """
    return list_.run(call)


@contextmanager
def _open(call: Call) -> Iterator[tuple[Session | None, TableCollection]]:
    """Yield the session, if there is a campaign, and the tables. A campaign from -c must exist."""
    opening = call.open(sync=False) if call.target.campaign else any_session(call.target, False)
    with opening as session:
        yield session, TableCollection(session.campaign if session else None)


@random.subcommand
def list_(call: Call) -> object:
    """List the random tables (the default)."""
    with _open(call) as (_, tables):
        listed = [
            {"name": name, "dice": dice, "entries": size, "built_in": key not in tables.own}
            for key, (name, dice, size, _) in tables.outlines().items()
        ]
    rows = [
        [
            str(one["dice"]),
            f"{one['entries']:,}",
            [bold(one["name"]), dim("  built in" if one["built_in"] else "")],
        ]
        for one in listed
    ]
    output.table(rows, ["Dice", "Entries", "Table"], ">>")
    return {"tables": listed}


@random.subcommand
def show(call: Call, words: list[str] = _NAME) -> object:
    """Show a table's entries.

    hitdice random show reactions
    """
    with _open(call) as (_, tables):
        table = tables.pick(" ".join(words))
    rows = [[spans_text(entry.spans), entry.text] for entry in table.entries]
    output.table(rows, [table.dice, table.name], ">")
    entries = [{"range": spans, "text": text} for spans, text in rows]
    return {"name": table.name, "dice": table.dice, "entries": entries}


@random.subcommand
def roll(
    call: Call,
    words: list[str] = _NAME,
    times: NumberOrDice = number(
        "--times",
        "-n",
        type=_parse_times,
        default=1,
        help="how many times to roll, as a number or dice",
    ),
    dice: list[int] | None = DICE,
) -> object:
    """Roll on a table. The roll is logged as a secret.

    The laptop rolls any dice beyond those that --dice gives.
    hitdice random roll rumours --dice 4
    """
    faces = FaceSource(dice, output.ask_until if dice == [] else None)
    if dice:
        faces.generator = fresh_dice().generator
    with _open(call) as (session, tables):
        table = tables.pick(" ".join(words))
        if not isinstance(times, int):
            [times] = faces.retry_with_faces(partial(Roll, times, faces)).totals
        results = [roll_on(table, tables, faces) for _ in range(times)]
        faces.finish()
        if session:
            with session.draft() as draft:
                for result in results:
                    draft.note_secretly(result.log_text(), result.throws)
    output.say(bold(table.name), dim(f"  {table.dice}" + ("  (secret)" if session else "")))
    width = max(len(str(result.total)) for result in results)
    for result in results:
        output.say("  ", dim(f"{result.total:>{width}}"), "  ", result.text)
    notes = list(dict.fromkeys(note for result in results for note in result.notes))
    for note in notes:
        output.warn(note)
    return {
        "table": table.name,
        "dice": table.dice,
        "results": [result.text for result in results],
        "totals": [result.total for result in results],
        "notes": notes,
        "logged": bool(session),
    }


@random.subcommand
def load(
    call: Call,
    files: list[str] = arg(
        nargs="+", metavar="FILE", help="one or more files, or - for standard input"
    ),
    name: str | None = arg("--name", help="what to call the table, if there is just one"),
    dry_run: bool = DRY_RUN,
    encoding: str | None = ENCODING,
    skip_bad: bool = SKIP_BAD,
) -> object:
    """Add a file's tables, or update them.

    hitdice random load rumours.txt --name "Tavern talk"
    """
    from hitdice.files.random_tables import importing  # late, so that a roll starts quickly

    with call.open(sync=False, changing=True) as session:
        found = importing.read_files(files, encoding, output.warn, name)
        loaded = importing.load(session, found, dry_run, skip_bad)
    _print_loaded(loaded)
    return loaded


def _print_loaded(loaded: dict[str, Any]) -> None:
    names = [
        f"{one['name']} ({counted(one['entries'], 'entry', 'entries')})" for one in loaded["tables"]
    ]
    output.say(bold(counted(len(names), "random table")), ": ", list_text(names, "and"))
    for note in loaded["notes"]:
        output.say(note)
    if loaded["replaced"]:
        output.say("Changed: ", list_text(loaded["replaced"], "and"))
    if loaded["skipped"]:
        output.say(bold("Skipped:"), *[f"\n  {cause}" for cause in loaded["skipped"]])
    if not loaded["saved"]:
        output.say("This was a dry run, so nothing was saved.")
    elif loaded["replaced"]:
        output.advise(HOW_TO_RESTORE)


@random.subcommand
def remove(
    call: Call,
    words: list[str] = arg(nargs="*", metavar="NAME", offer=RANDOM_TABLES),
    every: bool = flag("--all", help="remove all of your own tables"),
) -> object:
    """Remove one of your own tables.

    hitdice random remove Weather
    """
    if bool(words) == every:
        raise Misuse("name a table, or give --all")
    from hitdice.sync.replacing import replacing  # late, so that a roll starts quickly

    backups: list[Path] = []
    with (
        call.open(sync=False, changing=True) as session,
        replacing(session.campaign, backups) if every else session.campaign.transaction(),
    ):
        tables = TableCollection(session.campaign)
        names = [outline.name for outline in tables.own.values()]
        if words:
            names = [tables.pick(" ".join(words)).name]
            if fold(names[0]) not in tables.own:
                remedy = "Load a table of the same name to take its place."
                raise Problem(f"{names[0]} is built in, and cannot be removed.", remedy)
        changes: dict[str, RandomTable | None] = dict.fromkeys(map(fold, names))
        outlines = tables.outlines(changes)
        for chain in bad_chains(outlines):  # a built-in table may come back in its place
            cause, remedy = chain_fault(chain, outlines)
            raise Problem(f"Without it, {cause}.", remedy)
        library_edits.save(session.campaign, session.library(), changes)
    backup = str(backups[0]) if backups else None
    kept = f" The campaign as it was is kept in {backup}." if backup else ""
    output.advise(f"Removed {list_text(names, 'and') or 'nothing'}. {HOW_TO_RESTORE}{kept}")
    gone = changes.keys() - outlines.keys()
    callers = [one.name for one in outlines.values() if gone & {*map(fold, one.placeholders)}]
    if callers:
        output.warn(
            f"A removed table is still named in {list_text(callers, 'and')}, where its name will "
            "now be printed as written."
        )
    return {"removed": names, "backup": backup}
