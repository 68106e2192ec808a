"""Building the args and the changes of an undo or a redo record.

The results hold no reference to the original record, so that a board can free that record before it
seals the new one.
"""

from hitdice_rules.record import each_change
from hitdice_rules.refusal import Refused
from hitdice_rules.story import tell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.ledger import Fetch, Ledger, Move
    from hitdice_rules.record import Args, Changes, Record


def build_undo(ledger: "Ledger", fetch: "Fetch") -> "tuple[Args, Changes]":
    """Return the args and the changes that undo the newest action, or raise Refused."""
    undone = _newest_record(ledger.done, fetch, "undo")
    ledger.table.revert(undone.changes)  # its title must be worked out from the table before it
    try:
        args = _reference_args(undone, ledger)
    finally:
        ledger.table.apply(undone.changes)
    return args, reverse_changes(undone.changes)


def build_redo(ledger: "Ledger", fetch: "Fetch") -> "tuple[Args, Changes]":
    """Return the args and the changes that redo the last undone action, or raise Refused."""
    redone = _newest_record(ledger.undone, fetch, "redo")
    return _reference_args(redone, ledger), redone.changes


def reverse_changes(changes: "Changes") -> "Changes":
    """Return the changes that undo these: in reverse order, with old and new swapped."""
    result = changes[:]
    index = len(changes)
    for change in each_change(changes):
        index -= 4
        result[index : index + 4] = change.slot, change.field, change.new, change.old
    return result


def _reference_args(record: "Record", ledger: "Ledger") -> "Args":
    """Return the args by which an undo or a redo refers to a record: its id, number and title."""
    return [record.id, record.number, tell(record, ledger.table, 1).title]


def _newest_record(moves: "list[Move]", fetch: "Fetch", verb: str) -> "Record":
    """Fetch the record of the move at the top of a stack, or raise Refused."""
    if not moves:
        raise Refused("Nothing to " + verb)
    record = fetch(moves[-1].number)
    if not record:
        raise Refused("That is too far back to " + verb, "Set the numbers by hand.")
    return record
