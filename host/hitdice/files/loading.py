"""Takes a file's contents into a campaign: all of them, or none."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from hitdice import text
from hitdice.campaign.library import Library, label
from hitdice.core.session import Session
from hitdice.core.views import view_of
from hitdice.files import documents
from hitdice.files.creatures import Seating
from hitdice.files.documents import Contents
from hitdice.files.library import stock
from hitdice.files.rooms import check_traps
from hitdice.sync.replacing import replacing
from hitdice_rules.table import FOE, PARTY, Creature, Table

Loaded = dict[str, Any]


class _DryRun(Exception):
    """Leaves a transaction with nothing saved."""


def read(
    session: Session, name: str, encoding: str | None, warn: Callable[[str], object]
) -> Contents:
    """A file of homebrew or rooms, in which a bare row is never a player."""
    data = documents.parse(text.read(name, encoding, warn), name)
    contents = documents.sort_out(data, name, session.ledger.game, "homebrew")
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
        campaign.set_library(library.lines())
    session.sync()


def load(
    session: Session, contents: Contents, dry_run: bool = False, clear_rooms: bool = False
) -> Loaded:
    """Says what went in, as JSON data."""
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
            check_traps(draft.table, [library.rooms[number] for number in loaded["rooms"]])
            now = library.entries()
            loaded["replaced"] = [label(key, now[key]) for key in had if had[key] != now[key]]
            loaded["entered"] = [n for n in loaded["rooms"] if draft.table.has_visited(n)]
            for part, side in (("party", PARTY), ("foes", FOE)):
                seated = [
                    Seating(entry, draft, library).seat(side) for entry in getattr(contents, part)
                ]
                loaded[part] = [_brief(draft.table, creature) for creature in seated]
            loaded |= {"actions": len(draft.stories), "ignored": contents.ignored}
            if dry_run:
                raise _DryRun
            if library or campaign.library():
                campaign.set_library(library.lines())
        if not draft.stories:
            session.sync()
    except _DryRun:
        pass
    return loaded | {"saved": not dry_run, "backup": str(backups[0]) if backups else None}


def _brief(table: Table, creature: Creature) -> dict[str, Any]:
    view = view_of(table, creature)
    about = [view.rank * bool(view.wealth), *view.wealth, *view.gear, view.state]
    about.append("absent" * creature.absent)
    return {"name": view.name, "dice": view.dice, "about": ", ".join(filter(None, about))}
