"""Walks a campaign's history, giving each record with the table as it stood just before."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from hitdice.campaign.database import DamagedCampaign
from hitdice.campaign.store import Campaign
from hitdice_rules.record import AMEND, REDO, UNDO, Record, parse
from hitdice_rules.refusal import Damaged, Refused
from hitdice_rules.story import Story, tell
from hitdice_rules.table import Table


class Entry(NamedTuple):
    """The walk changes one table as it goes, so use `table` and `story()` before the next step."""

    record: Record
    table: Table
    time: int  # Unix seconds: when it was made on the laptop, or first pulled
    pending: bool  # no board has it yet
    undone: bool  # as things stand now
    gap: int  # how many actions are missing just before this one

    def story(self) -> Story:
        return story_of(self.record, self.table)


def story_of(record: Record, table: Table) -> Story:
    """As `tell`, with plain words for a record that other rules wrote."""
    try:
        return tell(record, table)
    except (Refused, LookupError, TypeError, ValueError):
        story = Story(record, table)
        story.title = "An action from another version"
        return story


def _undone(campaign: Campaign, after: int) -> dict[int, bool]:
    sql = "SELECT line FROM records WHERE number > ? AND code <= ? ORDER BY number"
    records = [_parse(campaign, line) for (line,) in campaign.database.run(sql, after, REDO)]
    return {reference_of(record).number: record.code == UNDO for record in records}


def with_code(campaign: Campaign, code: int) -> list[Record]:
    """All of one rare kind that are not undone, oldest first."""
    sql = "SELECT line FROM records WHERE code = ? ORDER BY number"
    records = [_parse(campaign, line) for (line,) in campaign.database.run(sql, code)]
    undone = _undone(campaign, records[0].number) if records else {}
    return [record for record in records if not undone.get(record.number)]


class Reference(NamedTuple):
    """The action that an undo, a redo or an amendment is about."""

    id: str
    number: int
    title: str


def reference_of(record: Record) -> Reference:
    return Reference(*record.args[:3])


class AmendmentArgs(NamedTuple):
    """The arguments of an amendment's record."""

    id: str  # of the amended action
    number: int
    title: str  # of the amendment
    rolls: list[list[int]] | Literal[0]  # the action's new rolls, or 0 if it is dropped
    misfit_ids: list[str]  # of the later actions that no longer fitted
    args: list[Any] | Literal[0] = 0  # the action's new arguments, or 0 to keep its own


class Correction(NamedTuple):
    """What an amendment does to one action."""

    number: int  # of the amendment
    rolls: list[list[int]] | None  # the action's new rolls, or None if it is dropped
    args: list[Any] | None = None  # its new arguments, or None to keep its own


def amended(campaign: Campaign) -> dict[str, Correction]:
    """By an action's id: what the last amendment that touched it did."""
    return corrections(with_code(campaign, AMEND))


def corrections(amendments: list[Record]) -> dict[str, Correction]:
    found = {}
    for record in amendments:
        stored = AmendmentArgs(*record.args)
        rolls = None if stored.rolls == 0 else stored.rolls
        found[stored.id] = Correction(record.number, rolls, stored.args or None)
        found |= dict.fromkeys(stored.misfit_ids, Correction(record.number, None))
    return found


def forwards(campaign: Campaign, after: int = 0) -> Iterator[Entry]:
    """Oldest first, from the record that follows number `after`."""
    agreed = campaign.agreed
    undone = _undone(campaign, after)
    for start, end, gap in _stretches(campaign):
        if end <= after:
            continue
        ledger = campaign.ledger(max(start, after))
        try:
            for line, time in campaign.rows(ledger.head + 1, end):
                record = ledger.read(line)
                number = record.number
                missing = gap if number == start + 1 else 0
                yield Entry(
                    record, ledger.table, time, number > agreed, undone.get(number, False), missing
                )
                ledger.append(record)
        except Damaged as error:
            raise DamagedCampaign(campaign.path, f"at action {ledger.head + 1}, {error}") from error


def backwards(campaign: Campaign) -> Iterator[Entry]:
    """Newest first. The cost is only that of the entries taken."""
    agreed = campaign.agreed
    undone: dict[int, bool] = {}
    for start, end, gap in reversed(_stretches(campaign)):
        table = campaign.ledger(end).table
        for line, time in campaign.rows(start + 1, end, backwards=True):
            record = _parse(campaign, line)
            number = record.number
            try:
                table.revert(record.changes)
            except Damaged as error:
                raise DamagedCampaign(campaign.path, f"at action {number}, {error}") from error
            if record.code <= REDO:
                undone.setdefault(reference_of(record).number, record.code == UNDO)
            missing = gap if number == start + 1 else 0
            yield Entry(record, table, time, number > agreed, undone.pop(number, False), missing)


def _stretches(campaign: Campaign) -> list[tuple[int, int, int]]:
    """(start, end, actions missing before it) of each stretch that has records."""
    found = []
    known = 0
    for start, end in campaign.stretches():
        if end > start:
            found.append((start, end, start - known))
            known = end
    return found


def _parse(campaign: Campaign, line: bytes) -> Record:
    try:
        record = parse(line)
        if record.code <= REDO and len(record.args) < 3:
            raise Damaged("an undo names no action")
    except (Damaged, TypeError) as error:
        raise DamagedCampaign(campaign.path, "an action is unreadable") from error
    return record
