"""The arguments and changes of an undo or a redo.

Neither keeps the old record, so that a board has freed it before it seals the new one.
"""

from hitdice_rules.refusal import Refused
from hitdice_rules.story import tell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.ledger import Fetch, Ledger, Move
    from hitdice_rules.record import Record


def undoing(ledger: "Ledger", fetch: "Fetch") -> "tuple[list[Any], list[Any]]":
    undone = _newest(ledger.done, fetch, "undo")
    ledger.table.revert(undone.changes)
    try:
        args = _about(undone, ledger)
    finally:
        ledger.table.apply(undone.changes)
    return args, reverse(undone.changes)


def redoing(ledger: "Ledger", fetch: "Fetch") -> "tuple[list[Any], list[Any]]":
    redone = _newest(ledger.undone, fetch, "redo")
    return _about(redone, ledger), redone.changes


def reverse(changes: "list[Any]") -> "list[Any]":
    """The changes that take these back."""
    back = changes[::-1]
    for at in range(0, len(back), 4):
        back[at : at + 4] = back[at + 3], back[at + 2], back[at], back[at + 1]
    return back


def _about(record: "Record", ledger: "Ledger") -> "list[Any]":
    return [record.id, record.number, tell(record, ledger.table, 1).title]


def _newest(moves: "list[Move]", fetch: "Fetch", verb: str) -> "Record":
    if not moves:
        raise Refused("Nothing to " + verb)
    record = fetch(moves[-1].number)
    if not record:
        raise Refused("That is too far back to " + verb, "Set the numbers by hand.")
    return record
