"""Two boards, two laptops and all that befalls them, with the promise that nothing is lost.

The laptops are the command line, in another process.
"""

import itertools
import shutil
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from hitdice_device.storage import trimming
from hitdice_rules.dice import Dice, Generator
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import LOST_RECORD
from hitdice_rules.refusal import Refused
from tests.host.sync.stored_contents import Lineage
from tests.rigs.simulated_link.board import HeadlessBoard
from tests.rigs.simulated_link.served import served

# The ways to break the promise.
FILE_LOST = "a file's table or log was replaced, and is in no named backup"
BOARD_LOST = "a board's table was replaced, and is in no named backup"
ROOM_LOST = "a room is gone, and is in no named backup"
UNREPORTED = "an action was set aside or changed its effect, unreported"
HISTORY_DROPPED = "a board dropped history that it had room for"
NEEDLESS_CHOICE = "the DM must give up one end, though the two are one history"
DAMAGE_UNREPORTED = "a board lost actions and did not say so"
TREASURE_TWICE = "one treasure was looted twice"
WRONG_CHOICE = "an answer went to a choice that it was not made for"
DONE_TWICE = "an action was applied twice"
OUT_OF_STEP = "the ends differ after a sync"

TREASURE = 7777
BOARDS, FILES = st.sampled_from([0, 0, 1]), st.sampled_from([0, 0, 0, 1, 1, 2])
DEEDS = st.lists(st.sampled_from(["roll", "harm", "prize", "prize"]), min_size=1, max_size=3)
THEN = st.sampled_from([None, None, 0, 0, 1])  # the other end, if it is synced with at once
ROOMS = st.integers(1, 3)


class World(RuleBasedStateMachine):
    """Files 0 and 1 are one campaign on two laptops. File 2 is another group's, on the first."""

    host = None
    counts = Counter()

    def broke(self, promise, detail):
        raise AssertionError(f"{promise}: {detail}")

    def check(self, promise, faults):
        if faults:
            self.broke(promise, faults)

    @initialize(game=st.sampled_from(["pool", "step"]))
    def begin(self, game):
        self.game, self.lineage, self.unique = game, Lineage(game), itertools.count(1)
        self.dice, self.ids = Generator(b"laptops"), itertools.count()
        self.folder = Path(tempfile.mkdtemp())
        self.boards = [HeadlessBoard(self.folder / f"board{n}") for n in range(2)]
        for board in self.boards:
            board.generator = Generator(board.folder[-6:].encode())
        self.files = [self.folder / laptop / "home/campaign.hitdice" for laptop in "ab"]
        self.files.append(self.files[0].with_stem("others"))
        self.copies, self.backups = {}, []
        self.losses = [set(), set()]  # each board's tips after it lost its tail
        self.retired = set()  # rooms that a DM changed or removed
        self.owner = {}  # the campaign that each room was made for
        self.meant_for = {}  # the hit that each of the laptops' answers was to
        pool = ["add Brand --class Fighty --level 20", f"room add 9 Vault --treasure {TREASURE}"]
        step = ["add Brand --die d12 --item Shield", "foe Toad", "attack Toad Brand --dice 1"]
        for file in self.files:
            file.parent.mkdir(parents=True, exist_ok=True)
        for file in self.files[::2]:
            for line in [
                f"new --game {game}",
                *(pool + ["room enter 9"] if game == "pool" else step),
            ]:
                assert self.run(file, f"--offline {line}").status == 0
        for file, board in ((0, 0), (0, 1), (1, 0)):
            with served(self.boards[board]) as url:
                assert self.run(self.files[file], f"--port {url} sync").status == 0

    def teardown(self):
        if hasattr(self, "folder"):
            shutil.rmtree(self.folder)

    def run(self, file, line):
        laptop = self.folder / file.relative_to(self.folder).parts[0]
        return self.host.run(laptop, f"-c '{file}' {line}")

    # Play. A prize is the vault's treasure in the pool game, and a shield's choice in the other.

    @rule(which=BOARDS, deeds=DEEDS, then=THEN)
    def play_at_a_board(self, which, deeds, then):
        board = self.boards[which]
        for deed in deeds:
            table = board.ledger.table
            if deed == "roll" or not table.creatures:  # a backup of rooms has none
                moves = [("roll", 10, 20)]
            elif deed == "harm":
                moves = [("harm", "@Brand", 1)]
            elif self.game == "pool":
                moves = [("loot", table.treasure or next(self.unique))]
            elif table.choices:
                moves = [("sunder", "@Brand", "yes")]
            else:
                threat = next(self.unique) % 9 + 1  # which tells one hit from another
                hit = ("attack", "@Giant Toad", "Tongue", "@Brand", threat)
                moves = [("equip", "@Brand", "Shield"), hit]
            for move in moves:
                try:
                    board.do(*move, faces=[1] if move[0] == "attack" else None)
                except Refused:
                    pass
        self.lineage.of_board(board)
        self.maybe_sync(then, which)

    @rule(which=BOARDS, trim=st.booleans())
    def play_long_at_a_board(self, which, trim):
        """Trimming everything that can go stands for 5,000 actions more."""
        board = self.boards[which]
        for _ in range(140):
            board.do("roll", 30, 20)
        self.lineage.of_board(board)
        while trim and trimming._drop_segment(board.journal, 0):
            pass

    @rule(which=FILES, deeds=DEEDS)
    def act_on_a_laptop(self, which, deeds):
        file = self.files[which]
        for deed in deeds:
            roll = "roll 10d20 --dice " + ",".join(str(self.dice.face(20)) for _ in range(10))
            line = {"roll": roll, "harm": "harm Brand 1", "prize": "sunder Brand"}[deed]
            if (deed, self.game) == ("prize", "pool"):
                history = self.lineage.history(self.lineage.of_file(file).tip)
                line = f"loot {next(self.unique) if self.vault_looted(history) else TREASURE}"
            if self.run(file, f"--offline {line}").status == 0 and line.startswith("sunder"):
                history = self.lineage.history(self.lineage.of_file(file).tip)
                self.meant_for[history[-1].id] = self.last_hit(history)

    @rule(which=FILES, board=BOARDS, ours=DEEDS, theirs=DEEDS)
    def act_on_both_ends_at_once(self, which, board, ours, theirs):
        self.act_on_a_laptop(which, ours)
        self.play_at_a_board(board, theirs, which)

    @rule(which=FILES, count=st.sampled_from([30] * 5 + [1001]), then=THEN)
    def act_long_on_a_laptop(self, which, count, then):
        """By the documented way for another program to add actions."""
        with closing(sqlite3.connect(self.files[which])) as file, file:
            (lines,) = file.execute("SELECT lines FROM snapshots ORDER BY number DESC").fetchone()
            ledger = Ledger.restore(lines.encode().split(b"\n"))
            for (line,) in file.execute("SELECT line FROM records WHERE number > ?", [ledger.head]):
                ledger.append(ledger.read(line.encode()))
            for _ in range(count):
                record = ledger.perform("roll", [10, 20], Dice(self.dice), f"L{next(self.ids):05}")
                ledger.append(record)
                row = record.number, record.code, record.line.decode()
                file.execute("INSERT INTO records VALUES (?, ?, 0, ?)", row)
        self.maybe_sync(which, then)

    @rule(which=FILES, number=ROOMS, remove=st.sampled_from([False] * 3 + [True]), then=THEN)
    def prepare_a_room(self, which, number, remove, then):
        before = self.lineage.of_file(self.files[which])
        had = {room for room in before.rooms if room[0] == number}
        name = f"Room{next(self.unique)}"
        line = (
            f"remove {number}" if had and remove else f"{'edit' if had else 'add'} {number} {name}"
        )
        assert self.run(self.files[which], f"--offline room {line}").status == 0
        self.retired |= had
        self.owner[number, name] = before.campaign
        self.maybe_sync(which, then)

    # Mishaps.

    @rule(which=FILES)
    def copy_a_file_or_put_the_copy_back(self, which):
        if which in self.copies:
            self.files[which].write_bytes(self.copies.pop(which))
        else:
            self.copies[which] = self.files[which].read_bytes()

    @rule(which=BOARDS, harm=st.sampled_from(["cut", "deleted", "wrecked"]), deeds=DEEDS, then=THEN)
    def damage_a_tail_and_play_on(self, which, harm, deeds, then):
        board = self.boards[which]
        before, tail = self.lineage.of_board(board), Path(board.folder, "campaign/tail")
        data = tail.read_bytes() if tail.exists() else b""
        if data.count(b"\n") < 2:
            return
        tail.unlink()
        if harm != "deleted":
            tail.write_bytes(data[:-10] if harm == "cut" else data[:24] + b"?" * 9 + data[33:])
        board.reset()
        after = self.lineage.of_board(board)
        self.check(DAMAGE_UNREPORTED, after.tip != before.tip and not board.journal.notices)
        if after.tip in self.lineage.tips(before.tip)[1:]:
            self.losses[which].add(after.tip)
        self.play_at_a_board(which, deeds, then)

    # Syncs.

    @rule(which=FILES, board=BOARDS)
    def sync(self, which, board):
        self.checked_sync(self.files[which], board)

    @rule(which=FILES, board=BOARDS, use=st.sampled_from(["use-board", "use-laptop", "across-gap"]))
    def sync_and_choose(self, which, board, use):
        self.checked_sync(self.files[which], board, f"--{use}")

    @rule(
        which=FILES,
        board=BOARDS,
        use=st.sampled_from(["", "", "--use-board", "--use-laptop"]),
        frames=st.integers(0, 30),
    )
    def sync_and_pull_the_cable(self, which, board, use, frames):
        def meddle(index):
            if index >= frames:
                raise OSError("unplugged")

        self.checked_sync(self.files[which], board, use, meddle)
        self.boards[board].reset()

    @rule(board=BOARDS)
    def put_the_last_backup_on_a_board(self, board):
        if self.backups:
            self.checked_sync(self.backups[-1], board, "--use-laptop")

    def maybe_sync(self, file, board):
        if None not in (file, board):
            self.sync(file, board)

    def checked_sync(self, file, which, use="", meddle=None):
        lineage, board = self.lineage, self.boards[which]
        others = {other: lineage.of_file(other) for other in self.files if other != file}
        before = lineage.of_file(file), lineage.of_board(board)
        with served(board, meddle) as url:
            ran = self.run(file, f"--port {url} sync {use}")
        said = ran.out + ran.err
        named = [path for path in self.folder.glob("*/home/backups/*") if str(path) in said]
        self.backups += named
        backups = [lineage.of_file(path) for path in named]
        after = lineage.of_file(file), lineage.of_board(board)
        self.counts.update(["syncs"] + ["backups"] * len(named) + ["conflicts"] * ("--use" in said))

        self.check_file(before[0], after[0], backups, said)
        for other, was in others.items():
            self.check_file(was, lineage.of_file(other), backups, said)
        self.check_board(before, after, backups)
        self.check_rooms(file, before, after, backups, ran.status == 0 and not use)
        for holding in after:
            self.check_history(lineage.history(holding.tip))
        if "--use-laptop` to keep" in said:
            self.check(NEEDLESS_CHOICE, self.are_one(*before, self.losses[which]) and said)
        if before[1].tip not in lineage.tips(after[1].tip) or "Filled" in said or meddle:
            self.losses[which].clear()  # a fill forgets them
        if "both ends agree" in said.lower():
            ends = [(one.campaign, one.tip, one.rooms) for one in after]
            self.check(OUT_OF_STEP, ends[0] != ends[1] and ends)

    # The promise.

    def kept(self, holdings, records):
        """Every action that these hold in their `records` or on their shelves."""
        found = Counter()
        for one in holdings:
            found |= self.lineage.deeds([*records(one), *[shelved[0] for shelved in one.shelf]])
        return found

    def in_table(self, holding):
        return self.lineage.history(holding.tip)

    def check_file(self, before, after, backups, said):
        for records in (self.in_table, lambda holding: holding.log):
            lost = self.kept([before], records) - self.kept([after, *backups], records)
            self.check(FILE_LOST, lost)
        known = {record.line for record, _, reason in before.shelf if reason}
        aside = [title for record, title, why in after.shelf if why and record.line not in known]
        self.check(UNREPORTED, [title for title in aside if title not in said])
        pending = {r.id: r.changes for r in before.log if r.number > before.agreed[0]}
        changed = [r for r in after.log if pending.get(r.id, r.changes) != r.changes]
        if "Brand is harmed" not in said and "Took the board's" not in said:
            self.check(UNREPORTED, self.lineage.deeds(changed)["harm [] []"] and said)

    def check_board(self, before, after, backups):
        (ours, was), now = before, after[1]
        lost = self.kept([was], self.in_table) - self.kept([*after, *backups], self.in_table)
        self.check(BOARD_LOST, lost)
        if was.tip in self.lineage.tips(now.tip) and was.tip[0] >= ours.first - 1:
            self.check(HISTORY_DROPPED, now.first > max(was.first, ours.first) and now.first)

    def check_rooms(self, file, before, after, backups, ordinary):
        """`backups` are those that this sync made."""
        paths = self.backups[: len(self.backups) - len(backups)]
        earlier = set().union(*[self.lineage.of_file(one).rooms for one in paths if one != file])
        safe = self.retired.union(earlier, *[backup.rooms for backup in backups])
        self.check(ROOM_LOST, before[0].rooms - after[0].rooms - safe)
        self.check(ROOM_LOST, before[1].rooms - after[1].rooms - after[0].rooms - safe)
        if ordinary and before[0].campaign == before[1].campaign:
            ours = {room for room in before[1].rooms if self.owner.get(room) == after[0].campaign}
            taken = {number for number, _ in before[0].rooms}
            gone = {room for room in ours - after[0].rooms - self.retired if room[0] not in taken}
            self.check(ROOM_LOST, gone - earlier)  # one that lost a clash stays in its backup

    def check_history(self, history):
        deeds = self.lineage.deeds(history)
        self.check(TREASURE_TWICE, self.vault_looted(history) > 1)
        once = ("roll", "expression", "loot")
        twice = [deed for deed in deeds if deed.startswith(once) and deeds[deed] > 1]
        self.check(DONE_TWICE, [deed for deed in twice if str(TREASURE) not in deed])
        for at, record in enumerate(history):
            if record.id in self.meant_for:
                self.check(WRONG_CHOICE, self.last_hit(history[:at]) != self.meant_for[record.id])

    def vault_looted(self, history):
        return self.lineage.deeds(history)[f"loot [{TREASURE}] []"]

    def last_hit(self, history):
        return [deed for deed in self.lineage.deeds(history[::-1]) if deed.startswith("attack")][0]

    def are_one(self, ours, theirs, losses):
        """Whether the ends are one history, and both still have the records that show it."""
        if ours.campaign != theirs.campaign:
            return False
        on_board = set(self.lineage.tips(theirs.tip))
        shared = next(tip for tip in self.lineage.tips(ours.agreed) if tip in on_board)
        shown = shared[0] >= max(ours.first, theirs.first) - 1
        wrecked = any(r.code == LOST_RECORD for r in theirs.log if r.number == shared[0] + 1)
        only_lost = shared in losses and ours.agreed[0] - shared[0] <= 25 and not wrecked
        return shown and (shared in (ours.agreed, theirs.tip) or only_lost)
