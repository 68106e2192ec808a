"""Fits the records that follow a lost one onto a table that never saw it."""

from hitdice_rules.dice import Dice
from hitdice_rules.record import REDO, UNDO, Record
from hitdice_rules.refusal import Damaged, Refused
from hitdice_rules.story import tell
from hitdice_rules.table import TABLE, WHOLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.ledger import Ledger
    from hitdice_rules.table import Table


LOST = 19  # the code of a stand-in, which changes nothing


class Bridge:
    """Numbers never shift, because creatures' ids derive from them. The chain does change."""

    def __init__(self, ledger: "Ledger") -> None:
        self.ledger = ledger
        self.lost = 0
        self.parted = 0  # the first record that differs from what was saved
        self._altered: dict[int, Record] = {}

    def carry(self, record: "Record | None") -> Record:
        """Apply the next record, as nearly as it fits, or a stand-in for it. Gives what it used."""
        ledger = self.ledger
        if record and not self.parted:
            try:
                ledger.append(ledger.read(record.line))
                return record
            except Damaged:
                pass
        self.parted = self.parted or ledger.head + 1
        fitted = None
        if record:
            try:
                fitted = self._fitted(record)
            except (ValueError, LookupError, TypeError, AttributeError, Refused):
                pass  # the rules were never meant for a table with a piece missing
        if not fitted:
            self.lost += 1
            fitted = Record(ledger.head + 1, LOST, [], [], [])
        if not record or fitted.changes != record.changes or fitted.code == LOST:
            self._altered[fitted.number] = fitted
        ledger.append(fitted.seal(ledger.chain))
        return fitted

    def _fitted(self, record: Record) -> "Record | None":
        ledger, table = self.ledger, self.ledger.table
        if record.code in (UNDO, REDO):
            moves = ledger.done if record.code == UNDO else ledger.undone
            if moves[-1][0] != record.args[1]:
                return None
            if record.args[1] in self._altered:
                again = ledger.undo if record.code == UNDO else ledger.redo
                return again(self._altered.get, record.laptop_id)
            table.copy().apply(record.changes)
            return record
        # A change names a seat, and the lost record may have moved the seats. Taking the action
        # again goes by ids, so it shows whether it did.
        try:
            verb = ledger.game.by_code[record.code].verb
            rerun = ledger.perform(verb, record.args, Dice.recorded(record.rolls), record.laptop_id)
        except Refused:
            if not _seats_agree(record, table):
                return None
        else:
            if _shape(rerun) != _shape(record):
                return rerun
        changes = _forced(record.changes, table.copy())
        fitted = Record(
            record.number,
            record.code,
            record.args,
            record.rolls,
            changes,
            record.outcome,
            record.laptop_id,
        )
        tell(fitted, table)
        return fitted


def _shape(record: Record) -> list[int]:
    return [roll[0] for roll in record.rolls] + [
        part for at, part in enumerate(record.changes) if at % 4 < 2
    ]


def _seats_agree(record: Record, table: "Table") -> bool:
    """Whether each creature that the record names sits where it rolls or changes."""
    touched = [roll[0] for roll in record.rolls]
    touched += [record.changes[at] for at in range(0, len(record.changes), 4)]
    named = [table.find(arg) for arg in record.args]
    return all(table.creatures.index(creature) in touched for creature in named if creature)


def _forced(changes: "list[Any]", table: "Table") -> "list[Any]":
    """The same new values, which know of the lost record, from the old ones that the table has."""
    forced: list[Any] = []
    for at in range(0, len(changes), 4):
        slot, field, old, new = changes[at : at + 4]
        if field != WHOLE:
            owner = table if slot == TABLE else table.creatures[slot]
            old = getattr(owner, owner.FIELDS[field])
        elif old:
            if table.creatures[slot].id != old[0]:
                raise Damaged
            old = table.creatures[slot].row()
        table.apply([slot, field, old, new])
        forced += (slot, field, old, new)
    return forced
