"""Replays a whole campaign, and checks everything that can be checked."""

from collections.abc import Callable

from hitdice.campaign import shelf
from hitdice.campaign.database import DamagedCampaign
from hitdice.campaign.history import reference_of
from hitdice.campaign.migration import fits_older_rules
from hitdice.campaign.store import Campaign
from hitdice_rules.dice import Dice
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import AMEND, REDO, UNDO, Record, read_roll
from hitdice_rules.refusal import Damaged, Refused
from hitdice_rules.undo import reverse_changes


class Findings:
    def __init__(self) -> None:
        self.actions = 0
        self.faces = 0
        self.gaps: list[tuple[int, int]] = []  # the first and last number missing
        self.faults: list[str] = []
        self.other_rules: list[int] = []  # records that today's rules would decide otherwise
        self.state_hash = 0


def verify(campaign: Campaign, progress: Callable[[int, int], None]) -> Findings:
    findings = Findings()
    try:
        for (fault,) in campaign.database.run("PRAGMA integrity_check(3)"):
            if fault != b"ok":
                findings.faults.append(f"SQLite reports: {fault.decode(errors='replace')}")
        findings.gaps = campaign.gaps()
        ids: set[str] = set()
        for start, end in campaign.stretches():
            _replay(campaign, start, end, ids, findings, progress)
        if not campaign.starts()[-1] <= campaign.agreed <= campaign.head:
            findings.faults.append("The mark of what has reached a board is out of range.")
        for action in shelf.waiting(campaign) + shelf.set_aside(campaign):
            if not action.reason and action.record.id in ids:
                findings.faults.append(f'"{action.title}" is both done and waiting.')
    except DamagedCampaign as damage:
        findings.faults.append(damage.cause)
    return findings


def _replay(
    campaign: Campaign,
    start: int,
    end: int,
    ids: set[str],
    findings: Findings,
    progress: Callable[[int, int], None],
) -> None:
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
            fault = _fault_in(record, ledger, campaign, ids)
            if record.code > REDO and not _rules_agree(record, ledger):
                findings.other_rules.append(number)
            ledger.append(record)
        except Damaged as error:
            findings.faults.append(f"At action {number}, {error}.")
            return
        if fault:
            findings.faults.append(f"Action {number} {fault}.")
        if number in snapshots and not _is_snapshot_of(snapshots[number], ledger):
            findings.faults.append(f"The snapshot after action {number} differs from the history.")
        ids.add(record.id)
        findings.actions += 1
        findings.faces += sum(len(read_roll(roll).faces) for roll in record.rolls)
        if number % 500 == 0:
            progress(number, campaign.head)
    findings.state_hash = ledger.state_hash()


def _fault_in(record: Record, ledger: Ledger, campaign: Campaign, ids: set[str]) -> str:
    if record.id in ids:
        return "was applied twice"
    try:
        if not all(
            1 <= face <= roll.sides for roll in map(read_roll, record.rolls) for face in roll.faces
        ):
            return "has a face that its die cannot show"
    except (TypeError, LookupError) as error:
        raise Damaged("its dice are unreadable") from error
    if record.code <= REDO:
        moves = ledger.done if record.code == UNDO else ledger.undone
        if moves and moves[-1].number != reference_of(record).number:
            return "undoes or redoes an action out of turn"
        named = campaign.fetch(reference_of(record).number)
        if named and record.changes != (
            reverse_changes(named.changes) if record.code == UNDO else named.changes
        ):
            return "does not match the action that it names"
    return ""


def _rules_agree(record: Record, ledger: Ledger) -> bool:
    rule = ledger.game.find(record.code)
    if not rule:
        return record.code == AMEND or not record.changes
    try:
        again = ledger.perform(
            rule.verb, record.args, Dice.recorded(record.rolls), record.laptop_id
        )
    except Refused:
        return False
    now = ledger.read(again.line).changes
    return record.changes == now or fits_older_rules(rule.verb, ledger.table, record.changes, now)


def _is_snapshot_of(lines: bytes, ledger: Ledger) -> bool:
    try:
        kept = Ledger.restore(lines.split(b"\n"))
    except Damaged:
        return False
    return (kept.chain, kept.state_hash()) == (ledger.chain, ledger.state_hash())
