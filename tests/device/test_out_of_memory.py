"""A MemoryError anywhere must leave no trace: the same pixels, dice and history as without it."""

import random
import sys
from inspect import CO_GENERATOR

import pytest

from hitdice.virtual.parts import VirtualSystem
from tests.device import masher
from tests.device.bench import Bench
from tests.tiers import FULL, ROOT

DEVICE_CODE = (str(ROOT / "firmware"), str(ROOT / "shared_rules"))
GREEDY = ("setattr", "append", "insert", "join", "sorted", "copy", "open", "read", "encode")
# `step` is the one that tries again, and the others allocate nothing.
SPARED = ("step", "__exit__", "elapsed")


class RoomyBench(Bench):
    def power_cycle(self):
        super().power_cycle()
        self.app.hardware.system.flash_size = 1 << 24  # when it warns depends on when it tidied
        self.app.journal.generator()  # a second try at seeding gives other dice, as fair as these

    def _work(self, *args):
        super()._work(*args)
        # The one difference allowed: a table that is read from flash again closes the menus, which
        # may have lain under a free roll's result.
        if self.app.screen().is_result:
            del self.app.ui.screens[:-1]
            self.app.ui.forget_table()


class CrampedBench(RoomyBench):
    """Each press runs out of memory once, in a call that is picked at random."""

    chance = random.Random(0)
    failures = 0

    def doomed_call(self):
        # A second try at starting a campaign draws another id, and so moves all the later dice.
        return 0 if self.shows("which game?") else int(2 ** self.chance.uniform(0, 11))

    def _work(self, *args):
        self._calls_left = self.doomed_call()
        step = self.app.step

        def watched():
            sys.setprofile(self._on_call if self._calls_left else None)
            try:
                return step()
            finally:
                sys.setprofile(None)

        self.app.step = watched
        super()._work(*args)
        del self.app.step

    def _on_call(self, frame, event, builtin):
        code = frame.f_code
        if event == "call":
            may_fail = code.co_name not in SPARED and not code.co_flags & CO_GENERATOR
        else:
            may_fail = event == "c_call" and builtin.__name__ in GREEDY
        if may_fail and code.co_filename.startswith(DEVICE_CODE):
            self._calls_left -= 1
            if not self._calls_left:
                CrampedBench.failures += 1
                raise MemoryError


@pytest.mark.parametrize("game", ["pool", "step"])
def test_running_out_of_memory_in_any_press_changes_nothing(tmp_path, game, monkeypatch):
    presses = 20000 if FULL else 2000
    monkeypatch.setattr(VirtualSystem, "entropy", lambda _: b"however often it is asked")
    monkeypatch.setattr(masher, "Bench", RoomyBench)
    clean = masher.mash(tmp_path / "clean", game, 4, presses)
    monkeypatch.setattr(masher, "Bench", CrampedBench)
    monkeypatch.setattr(CrampedBench, "failures", 0)
    assert masher.mash(tmp_path / "cramped", game, 4, presses) == clean
    assert CrampedBench.failures > presses / 3


@pytest.mark.parametrize("call", range(1, 120, 4))
def test_running_out_of_memory_as_a_campaign_starts_starts_one(tmp_path, call, monkeypatch):
    monkeypatch.setattr(CrampedBench, "failures", 0)
    bench = CrampedBench(tmp_path)
    bench.doomed_call = lambda: call
    bench.press("ok")
    assert CrampedBench.failures == 1 and bench.lines()[0] == "Add player"
    assert [path.name for path in tmp_path.iterdir() if path.is_dir()] == ["campaign"]


@pytest.mark.parametrize(("row", "pool"), [("More dice…", "2d6"), ("Repeat…", "2x1d6")])
def test_running_out_of_memory_changes_the_tray_once(party, monkeypatch, row, pool):
    party.menu("Roll dice", "New pool…")
    party.press("ok", "ok")
    tray = party.bench.app.screen()
    party.choose(row)
    failures, rows = iter(range(1)), tray._rows

    def cramped(_):
        if next(failures, None) is not None:
            raise MemoryError
        return rows()

    monkeypatch.setattr(type(tray), "_rows", cramped)
    while party.bench.app.screen() is not tray:
        party.press("ok")
    assert tray.formula.text() == pool and len(tray.versions) == 2


@pytest.mark.parametrize("started", [False, True])
def test_a_press_whose_screen_had_to_go_is_not_taken_elsewhere(tmp_path, monkeypatch, started):
    bench = Bench(tmp_path)
    if started:
        bench.press("ok")
    position, failures = bench.app.journal.position(), iter(range(3))
    dispatch = bench.app._dispatch

    def cramped(event):
        if next(failures, None) is not None:
            raise MemoryError
        dispatch(event)

    monkeypatch.setattr(bench.app, "_dispatch", cramped)
    bench.press("ok")
    assert bench.shows("Low on RAM: menu closed") and bench.shows("which game?") != started
    assert bench.app.journal.position() == position
