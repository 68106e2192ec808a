"""Loads a file's contents into a campaign in one transaction, so that a failure changes nothing."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from hitdice.campaign import library_edits, maps, random_tables
from hitdice.campaign.library import Entries, Library, label, level_of, wandering_label
from hitdice.campaign.maps import Drawing
from hitdice.core.draft import Draft
from hitdice.core.random_tables.collection import TableCollection
from hitdice.core.session import Session
from hitdice.core.views import view_of
from hitdice.files import documents
from hitdice.files.contents import Contents
from hitdice.files.creatures import CreatureLoader
from hitdice.files.entry import Entry, raise_faults, remark_sentences
from hitdice.files.faults import Faults
from hitdice.files.headings import heading_key
from hitdice.files.library import add_to_library
from hitdice.files.maps import read_drawings
from hitdice.files.random_tables.cross_checks import changed_tables, check_tables
from hitdice.files.random_tables.sections import read_section
from hitdice.files.rooms import check_traps, unprepared_rooms
from hitdice.sync.replacing import replacing
from hitdice.words import fold, list_text
from hitdice_rules.table import DEAD, FOE, PARTY, Creature, Table

Loaded = dict[str, Any]  # a summary of what was loaded, as JSON data


class _DryRun(Exception):
    """Raised to roll back the transaction at the end of a dry run."""


def homebrew_and_rooms(session: Session, data: Any, name: str, die: int) -> Contents:
    """Return the contents of a parsed file. Raise a Problem if it holds a player or a foe.

    A row that could be either a player or a monster is taken for a monster.
    """
    contents = documents.classify(data, name, session.ledger.game, "homebrew", None, die)
    for entry in contents.party + contents.foes:
        entry.refuse("this is neither homebrew nor a room", "`hitdice import` takes it all.")
    return contents


@contextmanager
def editing(session: Session, backups: list[Path] | None = None) -> Iterator[Library]:
    """Yield the library for the block to change, then save it and sync.

    If `backups` is a list, the campaign is backed up first, and the backup's path is added to it.
    """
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
    """Load the contents into the campaign, and return a summary.

    With `skip_bad`, faulty entries are left out and the rest are loaded. With `update`, players who
    are already at the table are changed to match the file.
    """
    skipped: list[str] = []
    # Dropping a faulty entry can make another faulty, such as a room that uses a dropped monster.
    while True:
        try:
            return _load(session, contents, dry_run, clear_rooms, update) | {"skipped": skipped}
        except Faults as faults:
            skipped += [fault.cause for entry in contents.entries() for fault in entry.faults]
            contents.drop_faulty()
            if not contents.entries():
                raise
            if not skip_bad:
                raise faults.with_advice_to_skip(len(contents.entries())) from None


def existing_players(table: Table, contents: Contents) -> dict[Entry, Creature]:
    """Return the entries that name a player already at the table, each with that player.

    A dead player matches only an entry whose state is dead.
    """
    living = {fold(player.name): player for player in table.side(PARTY) if player.state != DEAD}
    dead = {fold(player.name): player for player in table.side(PARTY) if player.state == DEAD}
    found = {}
    for entry in contents.party:
        known = dead | living if fold(str(entry.raw("state", ""))) == "dead" else living
        if existing := known.get(fold(str(entry.raw("name", "")))):
            found[entry] = existing
    return found


def _load(
    session: Session, contents: Contents, dry_run: bool, clear_rooms: bool, update: bool
) -> Loaded:
    """Make one attempt to load the contents. Raise Faults, saving nothing, if any is faulty."""
    campaign = session.campaign
    backups: list[Path] = []
    try:
        with session.draft() as draft, ExitStack() as stack:
            library = session.library()
            if clear_rooms and (library.rooms or library.wandering):
                stack.enter_context(replacing(campaign, backups))
                library.rooms, library.wandering = {}, {}
            before = library.entries()
            loaded: Loaded = add_to_library(contents, draft.ledger.game, library)
            loaded |= _load_creatures(contents, draft, library, update)
            for entry in [room for room in contents.rooms if not room.faults]:
                with entry.collecting_faults():
                    check_traps(draft.table, [library.rooms[entry.integer("number")]])
            existing_tables = TableCollection(campaign)
            checked = check_tables([*map(read_section, contents.random_tables)], existing_tables)
            drawings = _read_maps(contents, library)
            raise_faults(*contents.entries())
            old_maps = maps.read(campaign)
            leftover_notes = _cut_off_leftovers(old_maps, drawings, before, library)
            after = library.entries()
            loaded["replaced"] = [
                label(key, after[key]) for key in before if before[key] != after[key]
            ]
            loaded["entered"] = [
                number for number in loaded["rooms"] if draft.table.has_visited(number)
            ]
            loaded |= {"actions": len(draft.stories), **_remarks(contents, library)}
            if wandering_label(None) in loaded["replaced"]:
                loaded["notes"] += _advice_on_levels(loaded["rooms"])
            loaded["random_tables"] = [table.name for table in checked.tables]
            loaded["replaced"] += changed_tables(checked.tables, existing_tables)
            loaded["notes"] += checked.notes + leftover_notes
            loaded["mapped"] = sorted(number for one in drawings for number in one.rooms)
            library_edits.save(campaign, library, random_tables.by_key(checked.tables), drawings)
            is_redrawn = any(one not in maps.read(campaign).drawings for one in old_maps.drawings)
            if drawings and is_redrawn and not clear_rooms:
                loaded["replaced"].append("the map")
            if dry_run:
                raise _DryRun
        if not draft.stories:
            session.sync()
    except _DryRun:
        pass
    return loaded | {"saved": not dry_run, "backup": str(backups[0]) if backups else None}


def _read_maps(contents: Contents, library: Library) -> list[Drawing]:
    """Return the file's drawings, or none while a faulty room would make them faulty as well."""
    if any(room.faults for room in contents.rooms):
        return []
    return read_drawings(contents.maps, library.rooms)


def _cut_off_leftovers(
    old_maps: maps.Maps, drawings: list[Drawing], before: Entries, library: Library
) -> list[str]:
    """Keep the rest of an old dungeon apart from a new one that takes some of its numbers.

    The old rooms lose their exits into the new ones. Return a note if there are any such rooms.
    """
    old_rooms = Library.of(before).rooms if drawings else {}
    redrawn = {number for drawing in drawings for number in drawing.rooms}
    taken = old_maps.other_rooms(old_rooms, library.rooms, drawings) & redrawn
    leftovers = [
        library.rooms[number]
        for drawing in old_maps.drawings
        if not taken.isdisjoint(drawing.rooms)
        for number in sorted(drawing.rooms.keys() - redrawn)
        if number in old_rooms and old_rooms[number] == library.rooms.get(number)
    ]
    for room in leftovers:
        room.exits[:] = [
            way
            for way in room.exits
            if way[0] not in taken
            or any(back[0] == room.number for back in library.rooms[way[0]].exits)
        ]
    if not leftovers:
        return []
    return [
        "These rooms of the old dungeon are still here, and are not joined to the new one: "
        f"{list_text([room.number for room in leftovers], 'and')}. To remove them, load the "
        "file with `hitdice room load --replace`."
    ]


def _advice_on_levels(numbers: list[int]) -> list[str]:
    """Return a note for a file that replaces the general wandering table, if it is one level."""
    levels = {level_of(number) for number in numbers}
    if len(levels) != 1 or levels == {0}:
        return []
    return [f"For a wandering table of this level alone, add level = {levels.pop()} to it."]


def _load_creatures(contents: Contents, draft: Draft, library: Library, update: bool) -> Loaded:
    """Add or update the players and foes, and return that part of the summary."""
    existing = existing_players(draft.table, contents) if update else {}
    loaded: Loaded = {"party": [], "foes": [], "updated": []}
    for part, side in (("party", PARTY), ("foes", FOE)):
        for entry in [candidate for candidate in getattr(contents, part) if not candidate.faults]:
            loader = CreatureLoader(entry, draft, library)
            first_story = len(draft.stories)
            with entry.collecting_faults():
                if entry in existing:
                    loader.update(existing[entry])
                    titles = [story.title for story in draft.stories[first_story:]]
                    loaded["updated"] += [title.removeprefix("By hand: ") for title in titles]
                else:
                    loaded[part].append(_creature_summary(draft.table, loader.add(side)))
    return loaded


def _remarks(contents: Contents, library: Library) -> Loaded:
    """Return the summary's ignored keys, and its notes on what was assumed or is missing."""
    entries = contents.entries()
    notes = remark_sentences([entry.remarks for entry in entries])
    if contents.rooms and (unprepared := unprepared_rooms(library)):
        notes.append(f"Exits lead to rooms that are not prepared: {list_text(unprepared, 'and')}.")
    ignored = list(contents.ignored)
    read = [entry for entry in entries if not entry.is_left_out]
    read_keys = {key for entry in read for key in entry.original_keys if entry.raw(key, "")}
    lost_cells = []
    for entry in entries:
        for heading in entry.ignored_keys:
            if heading_key(heading) in read_keys:
                lost_cells.append(f"{entry.raw('name', entry.where)}'s {heading}")
            else:
                ignored.append(heading)
    if lost_cells:
        notes.append(f"These cells were left out: {list_text(lost_cells, 'and')}.")
    used = {heading for entry in entries for heading in entry.used_headings}
    return {
        "ignored": [key for key in dict.fromkeys(ignored) if key not in used],
        "notes": contents.notes + notes,
    }


def _creature_summary(table: Table, creature: Creature) -> dict[str, Any]:
    view = view_of(table, creature)
    about = [view.rank] if view.wealth else []
    about += [*view.wealth, *view.gear, view.state]
    if creature.absent:
        about.append("absent")
    return {"name": view.name, "dice": view.dice, "about": ", ".join(filter(None, about))}
