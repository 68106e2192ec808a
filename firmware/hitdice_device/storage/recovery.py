"""Repairs a damaged campaign, and keeps a copy of each bad file. It is safe to interrupt."""

import os
from binascii import crc32

from hitdice_device.storage import files, folders
from hitdice_device.storage.log import HEADER, REPAIRED_SUFFIX, Log, header, snapshot_ledger
from hitdice_device.storage.refitting import Refitter
from hitdice_device.storage.salvage import readable_records
from hitdice_device.storage.store import NotSaved
from hitdice_rules import const
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import FORMAT
from hitdice_rules.refusal import Damaged, TooNew

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hitdice_device.storage.store import Store
    from hitdice_rules.record import Record

REPAIRED = "A saved file was damaged. It is mended, and the game is as you left it."
SHORTENED = "A saved file was damaged. The last few actions may be lost."
ACTIONS_LOST = "A saved file was damaged: %d action%s lost. Check the numbers, or sync."
GAP = "A saved file was damaged. Some old history is lost, but the game is safe."
UNREADABLE = "The saved campaign is damaged. Run hitdice sync to put it back."

_BATCH = const(2048)
_MAX_LOSSES = const(8)  # that are recorded, since they must fit in a greeting
_LONGEST_GAP = const(5000)  # a number further ahead than this is itself damage


def recover(store: "Store") -> None:
    """Open a campaign that would not load. Raises TooNew before it writes anything."""
    _check_format(store.folder)
    tail = store.folder + "/tail"
    with store:
        try:
            folders.ensure(store.folder, "log")
            if files.number(store.folder + "/bookmark") and not files.read(tail):
                # The bookmark is about to be deleted, so leave another sign that a tail was lost.
                store.write(files.write, tail, b"missing")
            _drop_bookmark(Log(store.folder))
            state = _usable_snapshot(store)
            if not state:
                store.write(_set_aside, store)
                store.notify(UNREADABLE)
                return
            try:
                _load(store)
            except Damaged:
                store.write(_repair_recent, store, state)
                _load(store)
            _renew_bookmark(store)
        except BaseException:
            store.ledger = None
            raise


def _load(store: "Store") -> None:
    _install_repaired(store.folder)
    store.ledger = None
    store.load()


def _load_snapshot(store: "Store", state: list[bytes]) -> Ledger:
    """Give the store a snapshot's ledger, which trimming needs if flash is full. Returns it."""
    store.ledger = ledger = snapshot_ledger(state)
    store.log = Log(store.folder)
    store.snapshot_head = store.log.head = ledger.head
    return ledger


def _drop_bookmark(log: Log) -> None:
    """Make the next boot list the segments, since a bookmark would not lead to repaired ones."""
    if "bookmark" in os.listdir(log.folder):
        os.remove(log.folder + "/bookmark")
    log.bookmark = 0


def _renew_bookmark(store: "Store") -> None:
    """Write the tail and the bookmark again. The bookmark lets boot detect a missing tail."""
    log = store.log
    try:
        if not files.read(log.folder + "/tail"):
            store.write(files.write, log.folder + "/tail", log.tail)
        store.write(log.save_bookmark)
    except NotSaved:  # the next snapshot writes one
        pass


def _check_format(folder: str) -> None:
    """Raise TooNew for a later format. Its checksum is not tested, since that may differ too."""
    for name in ("state", "state.new", "state.old"):
        for data in files.pieces(folder + "/" + name)[:1]:
            version = data[1 : data.find(b",")]
            if data[0] == ord("[") and version.isdigit() and int(version.decode()) > FORMAT:
                raise TooNew


def _usable_snapshot(store: "Store") -> list[bytes]:
    """Make `state` a good snapshot, if there is one, and give its contents."""
    path = store.folder + "/state"
    missing = "state" not in os.listdir(store.folder)
    for suffix in (".new" if missing else "", ".old"):
        state = files.pieces(path + suffix)
        try:
            _load_snapshot(store, state)
        except Damaged:
            continue
        if suffix == ".new":  # no damage: the power went between two renames
            files.rename(path + suffix, path)
        elif suffix:
            store.write(_save_copy, store, path)
            store.write(files.replace, path, state)
            store.notify(REPAIRED)
        return state
    return []


def _checksum(pieces: list[bytes]) -> int:
    checksum = 0
    for piece in pieces:
        checksum = crc32(piece, checksum)
    return checksum


def _save_copy(store: "Store", path: str) -> None:
    data = files.pieces(path)
    if data:
        folders.ensure(store.hardware.folder, "damaged")
        name = path[path.rfind("/") + 1 :]
        files.write("%s/damaged/%s.%08x" % (store.hardware.folder, name, _checksum(data)), data)


def _set_aside(store: "Store") -> None:
    """Rename the whole campaign to `damaged.N`."""
    root = store.hardware.folder
    count = 1
    while "damaged.%d" % count in os.listdir(root):
        count += 1
    files.rename(store.folder, "%s/damaged.%d" % (root, count))


def _recent_records(store: "Store", ledger: Ledger) -> "Iterator[Record | None]":
    """The records that a boot would replay, and None where newer ones may have stood."""
    log = store.log
    starts = [start for start in log.starts if start <= ledger.head + 1][-1:]
    starts += [start for start in log.starts if start > ledger.head + 1]
    paths = [log.path(start) for start in starts] + [store.folder + "/tail"]
    chain = ledger.chain
    for path, beyond in zip(paths, starts[1:] + [10**8, 10**8]):
        _save_copy(store, path)
        for before, record in readable_records(files.pieces(path)):
            if not record:
                if before in (chain, None):
                    yield None
            elif ledger.head < record.number < min(beyond, ledger.head + _LONGEST_GAP):
                chain = record.chain
                yield record


def _repair_recent(store: "Store", state: list[bytes]) -> None:
    """Write all that follows the snapshot as one new segment."""
    ledger = _load_snapshot(store, state)
    draft = store.folder + "/log/mending"
    refitter = Refitter(ledger)
    lines, written, cut_short = [header(ledger.chain)], 0, False
    for record in _recent_records(store, ledger):
        cut_short = not record
        while record and ledger.head < record.number:
            lines += (
                refitter.apply(record if record.number == ledger.head + 1 else None).line,
                b"\n",
            )
            size = sum(map(len, lines))
            if size > _BATCH:
                files.write(draft, lines, written)
                lines, written = [], written + size
    files.write(draft, lines, written)
    agreed = refitter.first_changed - 1 if refitter.first_changed else ledger.head
    if store.synced > agreed:
        files.write(store.folder + "/synced", b"%d\n" % agreed)
        store.cached_synced = agreed
    if cut_short:
        _note_loss(store.folder + "/shortened", ledger.head)
    files.rename(draft, store.log.path(store.snapshot_head + 1) + REPAIRED_SUFFIX)
    if REPAIRED in store.notices:
        store.notices.remove(REPAIRED)
    if refitter.lost:
        store.notices.append(ACTIONS_LOST % (refitter.lost, "" if refitter.lost == 1 else "s"))
    else:
        store.notices.append(SHORTENED if cut_short or refitter.first_changed else REPAIRED)


def _note_loss(path: str, head: int) -> None:
    """Record where actions were lost, so that a laptop does not take later ones for a fork."""
    heads = files.numbers(path)
    if head not in heads:
        files.replace(path, [b"%d\n" % one for one in (heads + [head])[-_MAX_LOSSES:]])


def _install_repaired(folder: str) -> None:
    """Replace the tail, and all segments from a repaired one's number on, with that segment."""
    log = Log(folder)
    starts = log.starts
    if log.repaired:
        first = int(log.repaired[: -len(REPAIRED_SUFFIX)])
        files.write(folder + "/tail", b"")
        for start in starts:
            if start > first:
                os.remove(log.path(start))
        files.rename(log.path(first) + REPAIRED_SUFFIX, log.path(first))


def repair_history(store: "Store", number: int) -> None:
    """Rewrite the segment in which a record could not be read, leaving gaps for what is lost."""
    try:
        # The table in RAM is right, so a snapshot of it spares a boot the damaged records.
        if number > store.snapshot_head:
            store.write(store.write_snapshot)
            store.write(store.commit_snapshot)
        store.write(_repair_segment, store, number)
        _renew_bookmark(store)
    except NotSaved:
        store.notify(GAP)


def _repair_segment(store: "Store", number: int) -> None:
    log = store.log
    earlier = [start for start in log.starts if start <= number]
    if not earlier:  # it was trimmed, to make room for this repair
        return
    first = earlier[-1]
    beyond = min([start for start in log.starts if start > number] + [log.flushed + 1])
    data = files.pieces(log.path(first))
    runs = {first: [header(0)]}  # by first number
    start = expected = kept = 0
    for before, record in readable_records(data):
        if record and before is not None and max(first, expected) <= record.number < beyond:
            if record.number != expected:
                start = record.number
                runs[start] = [header(before)]
            runs[start].append(record.line + b"\n")
            expected = record.number + 1
            kept += 1
    if first == log.starts[-1] and expected != beyond:  # the log must end where the tail begins
        runs[beyond] = [log.tail[:HEADER]]
    if len(runs) == 1 and _checksum(runs[first]) == _checksum(data):  # a gap that was made earlier
        return
    _save_copy(store, log.path(first))
    _drop_bookmark(log)
    log.clear_cache()
    for start in sorted(runs, reverse=True):
        files.replace(log.path(start), runs[start])
        log.starts[:] = sorted(set(log.starts + [start]))
        if start == log.starts[-1]:
            log.size = sum([len(line) for line in runs[start]])
    store.notify(REPAIRED if kept == beyond - first else GAP)
