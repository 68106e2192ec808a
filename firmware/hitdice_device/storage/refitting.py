"""Fits the records that follow a lost record onto a table that lacks the lost one's changes.

Their new values were worked out with the lost record in place, so they are taken as they are,
and only their old values and slots are corrected. That restores much of what the lost one did.
"""

import json

from hitdice_rules.action import CREATURE
from hitdice_rules.doors import door_changes
from hitdice_rules.record import AMEND, LOST_RECORD, REDO, UNDO, Record, each_change
from hitdice_rules.refusal import Damaged, Refused
from hitdice_rules.story import tell
from hitdice_rules.table import DOORS, FOE, ROOMS, TABLE, WHOLE_ROW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.ledger import Ledger
    from hitdice_rules.record import Changes
    from hitdice_rules.table import Table

# What the rules may raise on a table that lacks a record's changes.
_MISFIT_ERRORS = (ValueError, LookupError, TypeError, AttributeError, Refused)


class Refitter:
    """Records keep their numbers, from which creatures' ids derive. Their chains change."""

    def __init__(self, ledger: "Ledger") -> None:
        self.ledger = ledger
        self.lost = 0  # how many records were missing
        self.first_changed = 0  # the first record that differs from what was saved
        self._altered: dict[int, Record] = {}
        self._seats: list[str] = []  # ids by the slots that the records mean; "" if unknown

    def apply(self, record: "Record | None") -> Record:
        """Apply the next record as nearly as it fits, or a placeholder for None, and give that."""
        ledger = self.ledger
        if not self.first_changed:
            try:
                if record:
                    ledger.append(ledger.read(record.line))
                    return record
            except Damaged:
                pass
            self.first_changed = ledger.head + 1
            self._seats = [creature.id for creature in ledger.table.creatures]
        fitted = Record(ledger.head + 1, LOST_RECORD, [], [], [])
        if record:
            seats = self._seats[:]
            try:
                fitted.changes = self._refitted_changes(record)
                fitted = self._rebuilt_record(record, fitted.changes, seats)
            except _MISFIT_ERRORS:
                pass  # it stays a placeholder, with those of its changes that fit
        else:
            self.lost += 1
        if not record or fitted.changes != record.changes:
            self._altered[fitted.number] = fitted
        ledger.append(fitted.seal(ledger.chain))
        return fitted

    def _rebuilt_record(self, record: Record, changes: "Changes", seats: list[str]) -> Record:
        """The record with today's slots. Raises if a creature that it names is not at the table."""
        ledger, table = self.ledger, self.ledger.table
        args, rolls = record.args[:], []
        if record.code in (UNDO, REDO):
            if (ledger.done if record.code == UNDO else ledger.undone)[-1].number != args[1]:
                raise Damaged
            if args[1] in self._altered or changes != record.changes:
                retrace = ledger.undo if record.code == UNDO else ledger.redo
                return retrace(self._altered.get, record.laptop_id)
        elif record.code != AMEND:
            action = ledger.game.find(record.code)
            if not action:
                raise Damaged
            for at, ask in enumerate(action.asks[: len(args)]):
                if ask.kind == CREATURE and type(args[at]) is int:
                    args[at] = _slot(table, seats[args[at]])
            for roll in record.rolls:
                roller, *dice = roll
                rolls.append(roll if roller < 0 else [_slot(table, seats[roller])] + dice)
        rest = record.outcome, record.laptop_id, record.lost
        rebuilt = Record(record.number, record.code, args, rolls, changes, *rest)
        tell(rebuilt, table)
        return rebuilt

    def _refitted_changes(self, record: Record) -> "list[Any]":
        table = self.ledger.table.copy()
        refitted: Changes = []
        for slot, field, old, new in each_change(record.changes):
            if slot == ROOMS:
                changes = _room_changes(table, (old or new)[0], new)
            elif slot == DOORS:
                changes = door_changes(table, old or new, is_open=bool(new))
            elif isinstance(slot, list) or field != WHOLE_ROW:
                changes = self._field_change(table, slot, field, old, new)
            elif new:
                changes = self._arrival(table, slot, new, record.code > REDO)
            else:
                changes = _departure(table, old[0])
                gone = self._seats.index(old[0]) if old[0] in self._seats else slot
                if self._seats[gone : gone + 1] in ([""], [old[0]]):
                    del self._seats[gone]
            table.apply(changes)
            refitted += changes
        return refitted + table.game.repair(table) + _close_orphaned_choices(table)

    def _field_change(
        self, table: "Table", slot: "Any", field: int, old: "Any", new: "Any"
    ) -> "list[Any]":
        if slot == TABLE:
            return [slot, field, getattr(table, table.FIELDS[field]), new]
        seats = self._seats
        old_slots = slot if isinstance(slot, list) else [slot]
        slots = [
            _slot(table, seats[at]) for at in old_slots if at < len(seats) and table.find(seats[at])
        ]
        if not slots:
            return []
        if old_slots is slot:
            return [slots, field, old, new]
        owner = table.creatures[slots[0]]
        return [slots[0], field, getattr(owner, owner.FIELDS[field]), new]

    def _arrival(self, table: "Table", slot: int, row: "list[Any]", fresh: bool) -> "list[Any]":
        seats, creature = self._seats, table.creature_from_row(row)
        if table.find(creature.id):
            return []
        left: list[Any] = []
        if fresh and creature.side == FOE:  # a new foe sits last, so any after it have left
            for other in reversed(table.side(FOE)):
                if other.id in seats[slot:]:
                    left += _departure(table, other.id)
                    seats.remove(other.id)
        seats += [""] * (slot - len(seats))
        seats.insert(slot, creature.id)
        ahead = [
            other
            for other in table.creatures
            if other.side < creature.side
            or (other.side == creature.side and other.id in seats[:slot])
        ]
        return left + [len(ahead), WHOLE_ROW, 0, row]


def _room_changes(table: "Table", room: int, new: "Any") -> "list[Any]":
    """Remove what the table remembers of the room, and add `new`, if any, at the end."""
    from hitdice_rules.rooms import find

    at, lines = find(table, room), table.remembered
    changes, end = [], len(lines)
    if at >= 0:
        changes, end = [ROOMS, at, json.loads(lines[at]), 0], end - 1
    return changes + [ROOMS, end, 0, new] if new else changes


def _close_orphaned_choices(table: "Table") -> "list[Any]":
    """Close the choices of creatures that are not at the table, since they would stop play."""
    choices = table.choices
    live = [choice for choice in choices if table.find(choice[0])]
    return [] if live == choices else [TABLE, table.FIELDS.index("choices"), choices, live]


def _slot(table: "Table", creature_id: str) -> int:
    return table.creatures.index(table.get(creature_id))


def _departure(table: "Table", creature_id: str) -> "list[Any]":
    creature = table.find(creature_id)
    return [_slot(table, creature_id), WHOLE_ROW, creature.row(), 0] if creature else []
