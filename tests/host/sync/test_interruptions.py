"""Every fault at every frame of a sync. The next sync must leave each action applied once."""

import os
import random
import shutil
from contextlib import suppress

import pytest

from hitdice.transport.client import LinkLost
from hitdice.transport.ports import PortProblem
from tests.compat.releases import python
from tests.rigs.simulated_link.ends import HeadlessBoard, Laptop, assert_in_step, library_of, pair
from tests.rigs.simulated_link.served import served
from tests.tiers import FULL, ROOT

NOISE = (
    b'Traceback (most recent call last):\r\n  File "main.py"\r\nKeyboardInterrupt: \r\n>>> ',
    b"raw REPL; CTRL-B to exit\r\n>OK\x04\x04>",
    b"#HD1 00000000 [1,",
    bytes(range(4, 256)) * 9,
)
LIBRARY = [b'["library",3]'] + [b'["monster",["Rat %d",1,4,0]]' % n for n in range(40)]


class Fault:
    """Meddles with frame number `at`. Each method gives what arrives in its place."""

    def __init__(self, kind, at, table, seed):
        self.kind, self.at, self.table = kind, at, table
        self.random = random.Random(f"{kind} {at} {seed}")
        self.earlier = {True: [b""], False: [b""]}
        self.struck = False

    def __call__(self, index, to_board, frame):
        self.past = self.earlier[to_board]
        if index == self.at:
            self.struck = True
            return getattr(self, self.kind)(frame)
        self.past.append(frame)
        return frame

    def drop(self, frame):
        return b""

    def repeat(self, frame):
        return frame * 2

    def corrupt(self, frame):
        damaged = bytearray(frame)
        damaged[self.random.randrange(len(frame))] ^= 1 << self.random.randrange(8)
        return bytes(damaged)

    def cut(self, frame):
        return frame[: self.random.randrange(len(frame))]

    def noise(self, frame):
        at = self.random.choice((0, self.random.randrange(len(frame))))
        return frame[:at] + self.random.choice(NOISE) + frame[at:]

    def stale(self, frame):
        return b"".join(self.past)[-256:] + self.random.choice(self.past) + frame

    def reset(self, frame):
        self.table.reset()
        return self.random.choice((frame, b""))

    def press(self, frame):
        if self.table.ledger:
            self.table.do("roll")
        return frame

    def unplug(self, frame):
        self.table.port.send(frame[:20])
        raise OSError("unplugged")

    def walk_off(self, frame):
        """The cable is pulled, and play goes on."""
        self.press(frame)
        raise OSError("unplugged")


SURVIVED = ("drop", "repeat", "corrupt", "cut", "noise", "stale", "reset", "press")
FATAL = ("unplug", "walk_off")


def merging(folder):
    table, laptop = pair(folder)
    laptop.do("attack", "@Brand", "@Owlbear", faces=[10, 1, 1, 1])
    laptop.do("foe", "Goblin", 20)  # a record of several frames
    laptop.do("add")
    laptop.do("undo")
    laptop.read(lambda campaign: campaign.set_library(LIBRARY))
    for _ in range(12):
        table.do("roll", 20, 20)
    table.do("attack", "@Brand", "@Owlbear", faces=[10, 1, 1, 1])


def filling(folder):
    merging(folder)
    shutil.rmtree(folder / "flash")


def adopting(folder):
    merging(folder)
    (folder / "dm.hitdice").unlink()


def mending(folder):
    """The board has lost its tail, and another laptop has prepared other monsters."""
    merging(folder)
    table, laptop = HeadlessBoard(folder / "flash"), Laptop(folder / "dm.hitdice")
    table.journal.log.flush_tail()
    table.do("loot", 5)
    other = Laptop(folder / "other.hitdice")
    for one in (other, laptop, other):
        one.sync(table)
    other.read(lambda campaign: campaign.set_library([*LIBRARY[:9], b'["monster",["Bat",1,4,0]]']))
    table.journal.log.flush_tail()
    table.do("add")
    for one in (laptop, other):
        one.sync(table)
    (folder / "flash/campaign/tail").unlink()
    table.reset()
    table.do("foe", "Orc")


def outcome(table, laptop):
    """What happened, apart from rolls that a fault made at the table."""
    assert_in_step(table, laptop)
    return (
        laptop.ledger.state_hash(),
        [title for title in laptop.titles() if title != "Roll 1d20"],
        [action.record.id for action in laptop.set_aside()],
        library_of(table),
    )


@pytest.fixture(params=[merging, filling, adopting, mending], ids=lambda scene: scene.__name__)
def scene(request, tmp_path):
    """Gives a function that sets the scene afresh, and the outcome of a sync with no fault."""
    (tmp_path / "scene").mkdir()
    request.param(tmp_path / "scene")

    def fresh():
        shutil.rmtree(tmp_path / "run", ignore_errors=True)
        run = shutil.copytree(tmp_path / "scene", tmp_path / "run")
        return HeadlessBoard(run / "flash"), Laptop(run / "dm.hitdice")

    table, laptop = fresh()
    laptop.sync(table)
    return fresh, laptop.cable.frames, outcome(table, laptop)


@pytest.mark.parametrize("kind", SURVIVED + FATAL)
def test_one_fault_at_any_frame_changes_nothing_in_the_end(scene, kind):
    fresh, frames, expected = scene
    runs = 0
    for seed in range(5 if FULL else 1):
        for at in range(frames) if FULL else range(len(kind) % 3, frames, 3):
            table, laptop = fresh()
            fault = Fault(kind, at, table, seed)
            with suppress(*((PortProblem,) if kind in FATAL else ())):
                laptop.sync(table, meddle=fault)
            assert fault.struck
            if kind in (*FATAL, "press"):
                laptop.sync(table)
            got = outcome(table, laptop)
            # A roll between an action and its undo rightly sets the undo aside.
            if got != expected:
                assert kind in ("press", "walk_off")
                assert got[1] == expected[1][:-1]
                assert [action.title for action in laptop.set_aside()[1:]] == expected[1][-1:]
            runs += 1
    print("faulted syncs:", runs)


# Nothing in the process runs after this signal: no `finally`, no rollback and no flush.
MORTAL = """
import os, sqlite3, sys
from hitdice.cli import main

connect, left = sqlite3.connect, [int(sys.argv[1])]

def count(statement):
    if not statement.startswith(("SELECT", "BEGIN", "PRAGMA data")):
        left[0] -= 1
        if left[0] == 0:
            os.kill(os.getpid(), 9)

def traced(*args, **options):
    connection = connect(*args, **options)
    connection.execute("PRAGMA cache_size = 1")  # so that half a transaction reaches the file
    connection.set_trace_callback(count)
    return connection

sqlite3.connect = traced
sys.exit(main(sys.argv[2:]))
"""


@pytest.mark.parametrize("moment", ["statement", "frame"])
def test_a_host_that_a_signal_kills_at_any_moment_loses_nothing(scene, moment):
    fresh, _, expected = scene
    kills = 0
    for at in range(1, 1000, 1 if FULL else 5):
        table, laptop = fresh()
        hosts = []

        def kill(index, at=at, hosts=hosts):
            if moment == "frame" and index == at:
                hosts[0].kill()
                hosts[0].wait()

        with served(table, kill) as url:
            command = [str(at * (moment == "statement")), "-c", laptop.path, "--port", url, "sync"]
            hosts.append(python(ROOT, "-c", MORTAL, *command))
            hosts[0].communicate()
        laptop.sync(table)
        assert outcome(table, laptop) == expected
        if hosts[0].returncode == 0:
            break
        assert hosts[0].returncode in ((1, 9) if os.name == "nt" else (-9,))
        kills += 1
    assert kills > 0 and at < 990
    print("killed hosts:", kills)


def test_a_line_that_is_bad_all_the_time_still_gets_there(scene):
    fresh, _, expected = scene
    runs = 200 if FULL else 4
    for seed in range(runs):
        table, laptop = fresh()
        chance = random.Random(seed)
        fault = Fault("drop", -1, table, seed)

        def meddle(index, to_board, frame, fault=fault, chance=chance):
            fault.kind = chance.choice(SURVIVED[:-1])
            fault.at = index if chance.random() < 0.2 else -1
            return fault(index, to_board, frame)

        for _ in range(20):
            with suppress(LinkLost, PortProblem):
                laptop.sync(table, meddle=meddle)
                break
        assert outcome(table, laptop) == expected
    print("faulted syncs:", runs)
