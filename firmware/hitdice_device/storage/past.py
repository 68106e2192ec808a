"""Finds an earlier record and the table as it was before it, by rewinding a copy of the table."""

from hitdice_rules.refusal import Damaged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.storage.journal import Journal
    from hitdice_rules.record import Record
    from hitdice_rules.table import Table


class Past:
    def __init__(self, journal: "Journal") -> None:
        assert journal.ledger
        self._journal = journal
        self._table = journal.ledger.table.copy()
        self._head = journal.ledger.head  # the last record that the copy includes

    def find(self, number: int) -> "tuple[Record, Table] | None":
        """A record, if it is kept, and the table before it, which the next call will change."""
        try:
            while self._head > number:
                self._table.revert(self._fetch(self._head).changes)
                self._head -= 1
            while self._head < number - 1:
                self._table.apply(self._fetch(self._head + 1).changes)
                self._head += 1
            record = self._fetch(number)  # last, so that two long records are never held together
            if self._head == number:
                self._table.revert(record.changes)
                self._head -= 1
        except Damaged:
            return None
        return record, self._table

    def _fetch(self, number: int) -> "Record":
        record = self._journal.fetch(number)
        if not record:
            raise Damaged
        return record
