"""The DM's changes to the library, kept so that they can be undone and redone.

Each row of `edits` holds the other version of the entries that one command changed. Undoing or
redoing it exchanges those with the library's.
"""

import json
from typing import NamedTuple

from hitdice.campaign.library import Entries, Key, Library, label
from hitdice.campaign.store import Campaign
from hitdice.words import either
from hitdice_rules.record import dump
from hitdice_rules.refusal import Refused

MOST_EDITS = 100


class Edit(NamedTuple):
    position: int
    after: str  # the id of the newest live action when it was made
    title: str
    entries: Entries  # None stands for an entry that is not in that version


def save(campaign: Campaign, library: Library) -> None:
    """Store an edited library, or refuse one that is past a limit."""
    with campaign.transaction():
        before, now = Library(campaign.library()).entries(), library.entries()
        library.check_limits(before)
        changed = [key for key in before | now if before.get(key) != now.get(key)]
        if not changed:
            return
        campaign.set_library(library.lines())
        names = either([label(key, now.get(key) or before[key]) for key in changed], "and")
        run = campaign.database.run
        run("DELETE FROM edits WHERE undone")
        run(
            "INSERT INTO edits VALUES (NULL, ?, ?, ?, 0)",
            _newest_action(campaign),
            f"the change to {names}",
            _packed(changed, before),
        )
        run("DELETE FROM edits WHERE position <= (SELECT max(position) FROM edits) - ?", MOST_EDITS)


def is_next(campaign: Campaign, verb: str) -> bool:
    """Whether `undo` or `redo` comes to an edit before it comes to any action."""
    with campaign.transaction():
        edit = _next_edit(campaign, verb)
        return edit is not None and edit.after == _newest_action(campaign)


def retrace(campaign: Campaign, verb: str) -> str:
    """Undo or redo one edit, and give its title."""
    with campaign.transaction():
        edit = _next_edit(campaign, verb)
        if not edit:
            raise Refused(f"There is no change to rooms, homebrew or saved rolls to {verb}")
        now = Library(campaign.library()).entries()
        wanted = {key: parts for key, parts in (now | edit.entries).items() if parts}
        campaign.set_library(Library.of(wanted).lines())
        campaign.database.run(
            "UPDATE edits SET after = ?, entries = ?, undone = ? WHERE position = ?",
            _newest_action(campaign),
            _packed(list(edit.entries), now),
            verb == "undo",
            edit.position,
        )
        return edit.title


def _next_edit(campaign: Campaign, verb: str) -> Edit | None:
    which = "NOT undone ORDER BY position DESC" if verb == "undo" else "undone ORDER BY position"
    sql = f"SELECT position, after, title, entries FROM edits WHERE {which} LIMIT 1"
    for position, after, title, packed in campaign.database.run(sql):
        entries = {(kind, name): parts for kind, name, parts in json.loads(packed)}
        return Edit(position, after.decode(), title.decode(), entries)
    return None


def _packed(keys: list[Key], entries: Entries) -> str:
    return dump([[*key, entries.get(key)] for key in keys]).decode()


def _newest_action(campaign: Campaign) -> str:
    done = campaign.ledger().done
    record = campaign.fetch(done[-1].number) if done else None
    return record.id if record else ""
