"""Iterates over a campaign's history, yielding each record with the table just before it."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from hitdice.campaign.database import DamagedCampaign
from hitdice.campaign.store import Campaign
from hitdice_rules.record import AMEND, REDO, UNDO, Record, parse
from hitdice_rules.refusal import Damaged, Refused
from hitdice_rules.story import Story, tell
from hitdice_rules.table import Table


class Entry(NamedTuple):
    """One record of the history, with the table as it was before that record.

    All entries share one Table, which changes as the iteration advances. So use `table` and
    `story()` before fetching the next entry.
    """

    record: Record
    table: Table
    time: int  # Unix seconds: when the record was made on the laptop, or first fetched
    pending: bool  # no board has the record yet
    undone: bool  # the action has been undone, and not redone
    gap: int  # how many actions are missing just before this one

    def story(self) -> Story:
        return story_of(self.record, self.table)


def story_of(record: Record, table: Table) -> Story:
    """Return the record's Story, with a generic title if these rules cannot interpret it."""
    try:
        return tell(record, table)
    except (Refused, LookupError, TypeError, ValueError):
        story = Story(record, table)
        story.title = "An action from another version"
        return story


def _undone_by_number(campaign: Campaign, after: int) -> dict[int, bool]:
    """Return whether each action is undone, by its number.

    The result covers only the actions that an undo or redo after record number `after` refers to.
    """
    sql = "SELECT line FROM records WHERE number > ? AND code <= ? ORDER BY number"
    records = [_parse(campaign, line) for (line,) in campaign.database.run(sql, after, REDO)]
    return {reference_of(record).number: record.code == UNDO for record in records}


def with_code(campaign: Campaign, code: int) -> list[Record]:
    """Return the records with this action code that are not undone, oldest first.

    This loads all of them at once, so it is meant for rare actions.
    """
    sql = "SELECT line FROM records WHERE code = ? ORDER BY number"
    records = [_parse(campaign, line) for (line,) in campaign.database.run(sql, code)]
    undone = _undone_by_number(campaign, records[0].number) if records else {}
    return [record for record in records if not undone.get(record.number)]


def in_force(campaign: Campaign, code: int) -> list[Record]:
    """Return the records that `with_code` does, except those that an amendment has dropped."""
    dropped = dropped_ids(campaign)
    return [record for record in with_code(campaign, code) if record.id not in dropped]


def dropped_ids(campaign: Campaign) -> set[str]:
    """Return the ids of the actions that amendments have dropped, or that no longer fitted."""
    by_id = corrections_by_id(campaign)
    return {action_id for action_id, correction in by_id.items() if correction.rolls is None}


def is_undo_or_redo(record: Record) -> bool:
    return record.code <= REDO  # those are the two lowest codes


def is_correction(record: Record) -> bool:
    """Return whether the record is an undo, a redo or an amendment."""
    return is_undo_or_redo(record) or record.code == AMEND


class Reference(NamedTuple):
    """The action that an undo, a redo or an amendment refers to."""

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
    misfit_ids: list[str]  # of the later actions that did not fit the amended history
    args: list[Any] | Literal[0] = 0  # the action's new arguments, or 0 to keep its own


class Correction(NamedTuple):
    """What an amendment does to one action."""

    number: int  # of the amendment
    rolls: list[list[int]] | None  # the action's new rolls, or None if it is dropped
    args: list[Any] | None = None  # its new arguments, or None to keep its own


def corrections_by_id(campaign: Campaign) -> dict[str, Correction]:
    """Return the latest correction of each amended action, by the action's id."""
    return corrections(with_code(campaign, AMEND))


def corrections(amendments: list[Record]) -> dict[str, Correction]:
    """Return what these amendments do to each action, by its id. A later amendment wins."""
    by_id = {}
    for record in amendments:
        amendment = AmendmentArgs(*record.args)
        rolls = None if amendment.rolls == 0 else amendment.rolls
        by_id[amendment.id] = Correction(record.number, rolls, amendment.args or None)
        by_id |= dict.fromkeys(amendment.misfit_ids, Correction(record.number, None))
    return by_id


def forwards(campaign: Campaign, after: int = 0) -> Iterator[Entry]:
    """Yield the entries that follow record number `after`, oldest first."""
    agreed = campaign.agreed
    undone = _undone_by_number(campaign, after)
    for start, end, gap in _stretches_with_gaps(campaign):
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
    """Yield the entries, newest first. Records are read lazily, so stopping early is cheap."""
    agreed = campaign.agreed
    undone: dict[int, bool] = {}
    for start, end, gap in reversed(_stretches_with_gaps(campaign)):
        table = campaign.ledger(end).table
        for line, time in campaign.rows(start + 1, end, backwards=True):
            record = _parse(campaign, line)
            number = record.number
            try:
                table.revert(record.changes)
            except Damaged as error:
                raise DamagedCampaign(campaign.path, f"at action {number}, {error}") from error
            if is_undo_or_redo(record):
                undone.setdefault(reference_of(record).number, record.code == UNDO)
            missing = gap if number == start + 1 else 0
            yield Entry(record, table, time, number > agreed, undone.pop(number, False), missing)


def _stretches_with_gaps(campaign: Campaign) -> list[tuple[int, int, int]]:
    """Return (start, end, count of actions missing before it) for each stretch with records.

    A stretch is an unbroken run of history. Its records are numbered from start + 1 to end.
    """
    stretches = []
    previous_end = 0
    for start, end in campaign.stretches():
        if end > start:
            stretches.append((start, end, start - previous_end))
            previous_end = end
    return stretches


def _parse(campaign: Campaign, line: bytes) -> Record:
    """Return the record in a stored line, or raise DamagedCampaign."""
    try:
        record = parse(line)
        if is_undo_or_redo(record) and len(record.args) < 3:
            raise Damaged("an undo names no action")
    except (Damaged, TypeError) as error:
        raise DamagedCampaign(campaign.path, "an action is unreadable") from error
    return record
