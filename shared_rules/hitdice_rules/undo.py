"""The arguments and changes of an undo or a redo.

Neither keeps the old record, so that a board has freed it before it seals the new one.
"""

from hitdice_rules.record import each_change
from hitdice_rules.refusal import Refused
from hitdice_rules.story import tell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.ledger import Fetch, Ledger, Move
    from hitdice_rules.record import Args, Changes, Record


def build_undo(ledger: "Ledger", fetch: "Fetch") -> "tuple[Args, Changes]":
    undone = _newest_record(ledger.done, fetch, "undo")
    ledger.table.revert(undone.changes)
    try:
        args = _reference_args(undone, ledger)
    finally:
        ledger.table.apply(undone.changes)
    return args, reverse_changes(undone.changes)


def build_redo(ledger: "Ledger", fetch: "Fetch") -> "tuple[Args, Changes]":
    redone = _newest_record(ledger.undone, fetch, "redo")
    return _reference_args(redone, ledger), redone.changes


def reverse_changes(changes: "Changes") -> "Changes":
    """The changes that take these back."""
    back, at = changes[:], len(changes)
    for change in each_change(changes):
        at -= 4
        back[at : at + 4] = change.slot, change.field, change.new, change.old
    return back


def _reference_args(record: "Record", ledger: "Ledger") -> "Args":
    return [record.id, record.number, tell(record, ledger.table, 1).title]


def _newest_record(moves: "list[Move]", fetch: "Fetch", verb: str) -> "Record":
    if not moves:
        raise Refused("Nothing to " + verb)
    record = fetch(moves[-1].number)
    if not record:
        raise Refused("That is too far back to " + verb, "Set the numbers by hand.")
    return record
