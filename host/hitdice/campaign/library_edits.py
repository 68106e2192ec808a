"""The DM's changes to the library, kept so that they can be undone and redone.

Each row of `edits` holds the other version of the entries that one command changed. Undoing or
redoing it exchanges those with the library's.
"""

import json
from typing import Any, NamedTuple

from hitdice.campaign.library import Entries, Key, Library, label
from hitdice.campaign.store import Campaign
from hitdice.words import either
from hitdice_rules.record import dump
from hitdice_rules.refusal import Refused

MAX_EDITS = 100


class Edit(NamedTuple):
    position: int
    after: str  # the id of the newest live action when it was made
    title: str
    entries: Entries  # None stands for an entry that is not in that version
    expected: Entries  # as the library had them when this row was written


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
            _packed(changed, before, now),
        )
        run("DELETE FROM edits WHERE position <= (SELECT max(position) FROM edits) - ?", MAX_EDITS)


def actions_before(campaign: Campaign, verb: str, most: int) -> int:
    """How many actions `undo` or `redo` comes to before any edit, up to `most`."""
    with campaign.transaction():
        edit, ledger = _next_edit(campaign, verb), campaign.ledger()
        if not edit:
            return most
        done, undone = _ids(campaign, ledger.done[-most:]), _ids(campaign, ledger.undone[-most:])
        newest = done[:1] or [""]
        if verb == "undo" and edit.after in undone:  # a board has undone the action before it
            return 0
        order = [*done, ""] if verb == "undo" else newest + undone
        return order.index(edit.after) if edit.after in order else most


def _ids(campaign: Campaign, moves: list[Any]) -> list[str]:
    """The last first."""
    return [record.id for move in reversed(moves) if (record := campaign.fetch(move.number))]


def retrace(campaign: Campaign, verb: str) -> str:
    """Undo or redo one edit, and give its title."""
    with campaign.transaction():
        edit = _next_edit(campaign, verb)
        if not edit:
            raise Refused(f"There is no change to rooms, homebrew or saved rolls to {verb}")
        now = Library(campaign.library()).entries()
        for key, parts in edit.expected.items():
            if now.get(key) != parts:
                name = label(key, now.get(key) or parts)
                raise Refused(
                    f"To {verb} {edit.title} would lose a later change to {name} from the board",
                    f"Edit it by hand, or run `hitdice {verb} --actions` to pass over it.",
                )
        wanted = {key: parts for key, parts in (now | edit.entries).items() if parts}
        campaign.set_library(Library.of(wanted).lines())
        campaign.database.run(
            "UPDATE edits SET after = ?, entries = ?, undone = ? WHERE position = ?",
            _newest_action(campaign),
            _packed(list(edit.entries), now, wanted),
            verb == "undo",
            edit.position,
        )
        return edit.title


def _next_edit(campaign: Campaign, verb: str) -> Edit | None:
    which = "NOT undone ORDER BY position DESC" if verb == "undo" else "undone ORDER BY position"
    sql = f"SELECT position, after, title, entries FROM edits WHERE {which} LIMIT 1"
    for position, after, title, packed in campaign.database.run(sql):
        rows = json.loads(packed)
        entries, expected = ({(row[0], row[1]): row[at] for row in rows} for at in (2, 3))
        return Edit(position, after.decode(), title.decode(), entries, expected)
    return None


def _packed(keys: list[Key], entries: Entries, expected: Entries) -> str:
    return dump([[*key, entries.get(key), expected.get(key)] for key in keys]).decode()


def _newest_action(campaign: Campaign) -> str:
    return "".join(_ids(campaign, campaign.ledger().done[-1:]))
