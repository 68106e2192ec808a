"""Takes a file's contents into a campaign: all of them, or none."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from hitdice import output
from hitdice.errors import Problem
from hitdice.library import Library, Room, label
from hitdice.matching import either
from hitdice.prep import documents, text
from hitdice.prep.creatures import Seating
from hitdice.prep.documents import Contents
from hitdice.prep.rooms import extra_dice_of
from hitdice.prep.shelving import shelve
from hitdice.session import Session
from hitdice.sync.replacing import replacing
from hitdice_rules import exact
from hitdice_rules.table import FOE, PARTY, STATES

Loaded = dict[str, Any]


class _DryRun(Exception):
    """Leaves a transaction with nothing saved."""


def read(session: Session, name: str, encoding: str | None) -> Contents:
    """A file of homebrew or rooms, in which a bare row is never a player."""
    data = documents.parse(text.decode(text.read_bytes(name), name, encoding), name)
    contents = documents.sort_out(data, name, session.ledger.game, "homebrew")
    for entry in contents.party + contents.foes:
        entry.refuse("this is neither homebrew nor a room", "`hitdice import` takes it all.")
    return contents


@contextmanager
def editing(session: Session, backups: list[Path] | None = None) -> Iterator[Library]:
    """Saves the library as the block leaves it, then syncs. With `backups`, it backs up first."""
    campaign = session.campaign
    with campaign.transaction() if backups is None else replacing(campaign, backups, True):
        library = Library(campaign.library())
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
            library = Library(campaign.library())
            if clear_rooms and (library.rooms or library.wandering):
                stack.enter_context(replacing(campaign, backups))
                library.rooms, library.wandering = {}, []
            had = library.entries()
            loaded: Loaded = shelve(contents, draft.ledger.game, library)
            check_traps(draft.table, [library.rooms[number] for number in loaded["rooms"]])
            now = library.entries()
            loaded["replaced"] = [label(key, now[key]) for key in had if had[key] != now[key]]
            loaded["entered"] = [n for n in loaded["rooms"] if draft.table.has_visited(n)]
            for part, side in (("party", PARTY), ("foes", FOE)):
                seated = [
                    Seating(entry, draft.table, library, draft.do).seat(side)
                    for entry in getattr(contents, part)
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


def check_traps(table: Any, rooms: Iterable[Room]) -> None:
    for room in rooms:
        for die in extra_dice_of(room):
            if table.three_dice != "on":
                raise Problem(
                    f"A trap in room {room.number} needs the {die.title()} Die, "
                    "which this campaign does not use.",
                    "Make it a plain risk, or turn on the house rule three_dice.",
                )


def _brief(table: Any, creature: Any) -> dict[str, Any]:
    brief = {"name": creature.name, "dice": table.game.dice_of(creature)}
    about = []
    if table.game.name == "step":
        about += [item if isinstance(item, str) else item[0] for item in creature.items]
    elif creature.side == PARTY:
        about += [f"level {creature.level} {creature.kind}", f"{exact.mixed(creature.xp)} XP"]
        about += [f"{exact.mixed(creature.gold)} gold"] if creature.gold else []
    about += [STATES[creature.state]] if creature.state else []
    return brief | {"about": ", ".join(about + ["absent"] * creature.absent)}


def tell(loaded: Loaded, as_json: bool) -> None:
    if as_json:
        output.print_json(loaded)
        return
    for part, thing in (("party", "player"), ("foes", "foe")):
        if loaded[part]:
            output.say(output.bold(output.counted(len(loaded[part]), thing)))
            output.table([list(brief.values()) for brief in loaded[part]], indent=2)
    for part in ("monsters", "items", "rooms"):
        if loaded[part]:
            listed = either([str(one) for one in loaded[part]], "and")
            output.say(output.bold(output.counted(len(loaded[part]), part[:-1])), ": ", listed)
    if loaded["wandering"]:
        output.say(output.bold("Wandering monsters"), f": a d{len(loaded['wandering'])} table")
    if loaded["replaced"]:
        output.say("Changed: ", either(loaded["replaced"], "and"))
    if loaded["ignored"]:
        output.say("Columns left out: ", either(loaded["ignored"], "and"))
    if loaded["backup"]:
        output.say(f"The campaign with its old rooms is kept in {loaded['backup']}.")
    warn_of_entered(loaded["entered"])
    if not loaded["saved"]:
        output.say("This was a dry run, so nothing was saved.")
    elif loaded["actions"] > 1:
        output.advise(f"`hitdice undo {loaded['actions']}` takes them off the table.", "dim")


def warn_of_entered(numbers: list[int]) -> None:
    if numbers:
        listed = either([str(number) for number in numbers], "and")
        output.warn(
            f"The party has already entered room {listed}, and will find no foes or treasure "
            "there until you run `hitdice room restock`."
        )
