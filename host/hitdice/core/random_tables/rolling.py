"""Rolls on a random table, and fills in the dice and the other tables that its entry holds."""

import re
from functools import lru_cache
from typing import NamedTuple

from hitdice.campaign.random_tables import PLACEHOLDER, RandomTable
from hitdice.core import ranges
from hitdice.core.dice.notation import Expression, parse
from hitdice.core.dice.rolling import Roll
from hitdice.core.face_source import FaceSource
from hitdice.core.random_tables.collection import MAX_NESTING, TableCollection
from hitdice.errors import Problem

MAX_ROLLS = 2000  # for one result, including those within it and those that land in a gap
LONGEST_RESULT = 40_000  # characters


class TableResult(NamedTuple):
    table: str  # its name
    total: int
    text: str
    throws: list[list[int]]  # the table's own dice, as a record stores rolls
    notes: list[str]  # for the DM, such as that a roll landed in a gap

    def log_text(self) -> str:
        return f"{self.table}: {self.text}"


@lru_cache(maxsize=1024)
def dice_in(text: str) -> Expression | None:
    """Return the expression if the text is just dice with one total, or else None."""
    try:
        expression = parse(text)
    except Problem:
        return None
    formula = expression.formula
    return None if expression.label or formula.test or formula.repeats > 1 else expression


def roll_on(table: RandomTable, tables: TableCollection, faces: FaceSource) -> TableResult:
    """Return one result. `tables` has those that the entries may call on."""
    roller = _Roller(table.name, tables, faces)
    roll, text = roller.roll(table, 0)
    return TableResult(
        table.name, roll.totals[0], text, roll.throws, [*dict.fromkeys(roller.notes)]
    )


class _Roller:
    """Makes the rolls for one result, within the limits."""

    def __init__(self, name: str, tables: TableCollection, faces: FaceSource) -> None:
        self.notes: list[str] = []
        self._name = name
        self._tables = tables
        self._faces = faces
        self._roll_count = 0
        self._length = 0

    def roll(self, table: RandomTable, depth: int) -> tuple[Roll, str]:
        """Return the roll that found an entry, and its text. Entries that overlap are all given."""
        while True:
            roll = self._throw(dice_in(table.dice) or parse(table.dice))
            total = roll.totals[0]
            if texts := [entry.text for entry in table.entries if ranges.holds(entry.spans, total)]:
                break
            if roll.throws[0][1] < 0:  # real dice, whose face the DM expects to see
                self.notes.append(f"{table.name} has no entry for {total}, so it was rolled again.")
        text = " / ".join(texts)
        self._length += len(text)
        if self._length > LONGEST_RESULT or depth > MAX_NESTING:
            raise Problem(
                f"A roll on {self._name} is too long: the limit is {LONGEST_RESULT:,} characters.",
                "Make its entries name fewer other tables.",
            )
        return roll, PLACEHOLDER.sub(lambda match: self._fill(match, depth), text)

    def _fill(self, placeholder: re.Match[str], depth: int) -> str:
        if table := self._tables.find(placeholder[1]):
            return self.roll(table, depth + 1)[1]
        if expression := dice_in(placeholder[1]):
            return str(self._throw(expression).totals[0])
        self.notes.append(f"{placeholder[0]} is neither dice nor a table, so it stays as written.")
        return placeholder[0]

    def _throw(self, expression: Expression) -> Roll:
        self._roll_count += 1
        if self._roll_count > MAX_ROLLS:
            raise Problem(
                f"A roll on {self._name} needs more than {MAX_ROLLS:,} rolls.",
                "Give every roll an entry, or make its entries name fewer other tables.",
            )
        return self._faces.retry_with_faces(lambda: Roll(expression, self._faces))
