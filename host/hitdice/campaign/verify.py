"""Replays a whole campaign to check its checksums, snapshots, dice, undos and rules."""

from collections.abc import Callable

from hitdice.campaign import shelf
from hitdice.campaign.database import DamagedCampaign
from hitdice.campaign.history import is_undo_or_redo, reference_of
from hitdice.campaign.migration import fits_older_rules
from hitdice.campaign.store import Campaign
from hitdice_rules.dice import Dice
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import AMEND, UNDO, Record, read_roll
from hitdice_rules.refusal import Damaged, Refused
from hitdice_rules.undo import reverse_changes


class Findings:
    """The counts and faults that `verify` reports."""

    def __init__(self) -> None:
        self.actions = 0  # how many records were checked
        self.faces = 0  # how many die faces those records hold
        self.gaps: list[tuple[int, int]] = []  # the first and last missing number of each gap
        self.faults: list[str] = []
        self.other_rules: list[int] = []  # numbers of records that differ when rerun
        self.state_hash = 0  # of the table after the last record


def verify(campaign: Campaign, progress: Callable[[int, int], None]) -> Findings:
    """Check the whole campaign, calling `progress(record number, head)` now and then."""
    findings = Findings()
    try:
        for (fault,) in campaign.database.run("PRAGMA integrity_check(3)"):
            if fault != b"ok":
                findings.faults.append(f"SQLite reports: {fault.decode(errors='replace')}")
        findings.gaps = campaign.gaps()
        seen_ids: set[str] = set()
        for start, end in campaign.stretches():
            _check_stretch(campaign, start, end, seen_ids, findings, progress)
        if not campaign.stretch_starts()[-1] <= campaign.agreed <= campaign.head:
            findings.faults.append("The stored number of the last synced action is out of range.")
        for action in shelf.waiting(campaign) + shelf.set_aside_actions(campaign):
            is_waiting = not action.reason  # for a choice, and so not set aside
            if is_waiting and action.record.id in seen_ids:
                findings.faults.append(f'"{action.title}" is both done and waiting.')
    except DamagedCampaign as damage:
        findings.faults.append(damage.cause)
    return findings


def _check_stretch(
    campaign: Campaign,
    start: int,
    end: int,
    seen_ids: set[str],
    findings: Findings,
    progress: Callable[[int, int], None],
) -> None:
    """Check the records from start + 1 to end, adding to `findings` and `seen_ids`."""
    ledger = campaign.ledger(start)
    if (ledger.campaign, ledger.game.name) != (campaign.id, campaign.game):
        findings.faults.append("The file names another campaign than its history does.")
    snapshots = dict(
        campaign.database.run(
            "SELECT number, CAST(lines AS BLOB) FROM snapshots WHERE number > ? AND number <= ?",
            start,
            end,
        )
    )
    for line, _ in campaign.rows(start + 1, end):
        number = ledger.head + 1
        try:
            record = ledger.read(line)
            fault = _fault_in(record, ledger, campaign, seen_ids)
            if not is_undo_or_redo(record) and not _rules_agree(record, ledger):
                findings.other_rules.append(number)
            ledger.append(record)
        except Damaged as error:
            findings.faults.append(f"At action {number}, {error}.")
            return
        if fault:
            findings.faults.append(f"Action {number} {fault}.")
        if number in snapshots and not _is_snapshot_of(snapshots[number], ledger):
            findings.faults.append(f"The snapshot after action {number} differs from the history.")
        seen_ids.add(record.id)
        findings.actions += 1
        findings.faces += sum(len(read_roll(roll).faces) for roll in record.rolls)
        if number % 500 == 0:
            progress(number, campaign.head)
    findings.state_hash = ledger.state_hash()


def _fault_in(record: Record, ledger: Ledger, campaign: Campaign, seen_ids: set[str]) -> str:
    """Return what is wrong with a record, as words to follow "Action N", or "" if nothing is."""
    if record.id in seen_ids:
        return "was applied twice"
    try:
        if not all(
            1 <= face <= roll.sides for roll in map(read_roll, record.rolls) for face in roll.faces
        ):
            return "has a face that its die cannot show"
    except (TypeError, LookupError) as error:
        raise Damaged("its dice are unreadable") from error
    if is_undo_or_redo(record):
        moves = ledger.done if record.code == UNDO else ledger.undone
        if moves and moves[-1].number != reference_of(record).number:
            return "undoes or redoes an action out of turn"
        original = campaign.fetch(reference_of(record).number)
        if original:
            expected = (
                reverse_changes(original.changes) if record.code == UNDO else original.changes
            )
            if record.changes != expected:
                return "does not match the action that it names"
    return ""


def _rules_agree(record: Record, ledger: Ledger) -> bool:
    """Return whether rerunning the record's rule with the same dice makes the same changes.

    A difference that a known correction to the rules explains is accepted.
    """
    action = ledger.game.find(record.code)
    if not action:
        return record.code == AMEND or not record.changes
    try:
        rerun = ledger.perform(
            action.verb, record.args, Dice.recorded(record.rolls), record.laptop_id
        )
    except Refused:
        return False
    changes = ledger.read(rerun.line).changes
    return record.changes == changes or fits_older_rules(
        action.verb, ledger.table, record.changes, changes
    )


def _is_snapshot_of(lines: bytes, ledger: Ledger) -> bool:
    """Return whether a stored snapshot has the same chain and state as the ledger."""
    try:
        snapshot = Ledger.restore(lines.split(b"\n"))
    except Damaged:
        return False
    return (snapshot.chain, snapshot.state_hash()) == (ledger.chain, ledger.state_hash())
