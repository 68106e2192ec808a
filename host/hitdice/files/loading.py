"""Takes a file's contents into a campaign: all of them, or none."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from hitdice import text
from hitdice.campaign import library_edits
from hitdice.campaign.library import Library, label
from hitdice.core.draft import Draft
from hitdice.core.session import Session
from hitdice.core.views import view_of
from hitdice.errors import Problem
from hitdice.files import documents
from hitdice.files.creatures import Seating
from hitdice.files.documents import Contents
from hitdice.files.entry import Entry, Faults, check
from hitdice.files.library import stock
from hitdice.files.rooms import check_traps, dead_ends
from hitdice.sync.replacing import replacing
from hitdice.words import either, fold
from hitdice_rules.table import DEAD, FOE, PARTY, Creature, Table

Loaded = dict[str, Any]


class _DryRun(Exception):
    """Leaves a transaction with nothing saved."""


def read(
    session: Session, name: str, encoding: str | None, warn: Callable[[str], object], die: int
) -> Contents:
    """A file of homebrew or rooms, in which a bare row is never a player."""
    data = documents.read(text.read_bytes(name), name, encoding, text.LARGEST_FILE, warn)
    contents = documents.sort_out(data, name, session.ledger.game, "homebrew", None, die)
    for entry in contents.party + contents.foes:
        entry.refuse("this is neither homebrew nor a room", "`hitdice import` takes it all.")
    return contents


@contextmanager
def editing(session: Session, backups: list[Path] | None = None) -> Iterator[Library]:
    """Saves the library as the block leaves it, then syncs. With `backups`, it backs up first."""
    campaign = session.campaign
    with campaign.transaction() if backups is None else replacing(campaign, backups, True):
        library = session.library()
        yield library
        library_edits.save(campaign, library)
    session.sync()


def load(
    session: Session,
    contents: Contents,
    dry_run: bool = False,
    clear_rooms: bool = False,
    skip_bad: bool = False,
    update: bool = False,
) -> Loaded:
    """Says what went in, as JSON data. With `update`, players that are here are brought in line."""
    skipped: list[str] = []
    while True:  # without the bad ones, others may prove bad: a room, say, whose monster has gone
        try:
            return _load(session, contents, dry_run, clear_rooms, update) | {"skipped": skipped}
        except Faults as faults:
            skipped += [fault.cause for entry in contents.entries() for fault in entry.faults]
            contents.drop_faulty()
            if not contents.entries():
                raise
            if not skip_bad:
                rest = f"--skip-bad takes the other {len(contents.entries()):,}."
                raise Problem(faults.cause, f"{faults.remedy} {rest}".strip()) from None


def returning(table: Table, contents: Contents) -> dict[Entry, Creature]:
    """The entries for players who are at the table already."""
    living = {fold(one.name): one for one in table.side(PARTY) if one.state != DEAD}
    dead = {fold(one.name): one for one in table.side(PARTY) if one.state == DEAD}
    found = {}
    for entry in contents.party:
        known = dead | living if fold(str(entry.raw("state", ""))) == "dead" else living
        if player := known.get(fold(str(entry.raw("name", "")))):
            found[entry] = player
    return found


def _load(
    session: Session, contents: Contents, dry_run: bool, clear_rooms: bool, update: bool
) -> Loaded:
    campaign = session.campaign
    backups: list[Path] = []
    try:
        with session.draft() as draft, ExitStack() as stack:
            library = session.library()
            if clear_rooms and (library.rooms or library.wandering):
                stack.enter_context(replacing(campaign, backups))
                library.rooms, library.wandering = {}, []
            had = library.entries()
            loaded: Loaded = stock(contents, draft.ledger.game, library)
            loaded |= _seat(contents, draft, library, update)
            for entry in [one for one in contents.rooms if not one.faults]:
                with entry.trying():
                    check_traps(draft.table, [library.rooms[entry.whole("number")]])
            check(*contents.entries())
            now = library.entries()
            loaded["replaced"] = [label(key, now[key]) for key in had if had[key] != now[key]]
            loaded["entered"] = [n for n in loaded["rooms"] if draft.table.has_visited(n)]
            loaded |= {"actions": len(draft.stories), **_remarks(contents, library)}
            library_edits.save(campaign, library)
            if dry_run:
                raise _DryRun
        if not draft.stories:
            session.sync()
    except _DryRun:
        pass
    return loaded | {"saved": not dry_run, "backup": str(backups[0]) if backups else None}


def _seat(contents: Contents, draft: Draft, library: Library, update: bool) -> Loaded:
    known = returning(draft.table, contents) if update else {}
    loaded: Loaded = {"party": [], "foes": [], "updated": []}
    for part, side in (("party", PARTY), ("foes", FOE)):
        for entry in [one for one in getattr(contents, part) if not one.faults]:
            seating, before = Seating(entry, draft, library), len(draft.stories)
            with entry.trying():
                if entry in known:
                    seating.update(known[entry])
                    titles = [story.title for story in draft.stories[before:]]
                    loaded["updated"] += [title.removeprefix("By hand: ") for title in titles]
                else:
                    loaded[part].append(_brief(draft.table, seating.seat(side)))
    return loaded


def _remarks(contents: Contents, library: Library) -> Loaded:
    entries = contents.entries()
    examples: dict[str, dict[str, None]] = {}
    for entry in entries:
        for sentence, example in entry.remarks.items():
            examples.setdefault(sentence, {})[example] = None
    notes = [words.format(either([*some], "and")) for words, some in examples.items()]
    if contents.rooms and (nowhere := dead_ends(library)):
        notes.append(f"Exits lead to rooms that are not prepared: {either(nowhere, 'and')}.")
    ignored = [*contents.ignored, *(key for entry in entries for key in entry.left_out)]
    return {"ignored": [*dict.fromkeys(ignored)], "notes": contents.notes + notes}


def _brief(table: Table, creature: Creature) -> dict[str, Any]:
    view = view_of(table, creature)
    about = [view.rank * bool(view.wealth), *view.wealth, *view.gear, view.state]
    about.append("absent" * creature.absent)
    return {"name": view.name, "dice": view.dice, "about": ", ".join(filter(None, about))}
