"""A damaged file is noticed and kept, and all that can be recovered is."""

import shutil
from pathlib import Path

import pytest

from hitdice_device.storage import fill, recovery
from hitdice_device.storage.journal import Journal
from hitdice_device.storage.refitting import Refitter
from hitdice_device.storage.store import NotSaved
from hitdice_rules.dice import Dice
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import LOST_RECORD, parse
from hitdice_rules.story import tell
from tests.firmware.storage.helpers import (
    FolderBoard,
    flip,
    play,
    started,
    state_of,
    whole_history,
    wreck,
)
from tests.rigs.random_play import RandomPlayer, TypicalPlayer
from tests.tiers import FULL


class Saved:
    """A campaign with old segments, two snapshots, records after them and a tail."""

    def __init__(self, folder, game, kind=TypicalPlayer, seed=0):
        self.folder, self.game = folder, game
        self.sound = folder.with_name("sound")
        folder.mkdir()
        self.journal = journal = started(FolderBoard(folder), game)
        player = kind(journal.ledger, seed)
        self.lines = play(journal, 250, player)
        while (
            journal.log.flushed < journal.snapshot_head + 30
            or journal.log.head < journal.log.flushed + 3
        ):
            self.lines += play(journal, 1, player)
        self.state, self.head = state_of(journal.ledger), journal.ledger.head
        shutil.copytree(folder, self.sound)

    def reset(self):
        shutil.rmtree(self.folder)
        shutil.copytree(self.sound, self.folder)

    def path(self, name):
        return self.folder / "campaign" / name

    def holding(self, number):
        log = self.journal.log
        if number > log.flushed:
            return self.path("tail")
        return self.path("log/%08d" % max(start for start in log.starts if start <= number))

    def open(self):
        return Journal(FolderBoard(self.folder))

    def copies(self):
        return [path.read_bytes() for path in self.folder.glob("damaged*/**/*") if path.is_file()]

    def assert_plays_on(self, journal):
        """The mended campaign takes more play, and opens next time without a word."""
        play(journal, 5, RandomPlayer(journal.ledger, 0))
        again = self.open()
        assert state_of(again.ledger) == state_of(journal.ledger)
        assert again.notices == []


@pytest.fixture(params=["pool", "step"])
def saved(request, tmp_path):
    return Saved(tmp_path / "flash", request.param)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", ["tail", "recent", "oldest", "state"])
def test_any_one_wrong_byte_loses_nothing(saved, name):
    number = {"tail": saved.head, "recent": saved.journal.log.flushed, "oldest": 1}.get(name)
    path = saved.holding(number) if number else saved.path(name)
    data = path.read_bytes()
    newlines = [at for at, byte in enumerate(data) if byte == 10]
    places = [*range(0, len(data), 1 if FULL else len(data) // 12), 5, newlines[0], *newlines[-2:]]
    for at in places:
        saved.reset()
        flip(path, at, data[at] ^ 10 if at % 5 == 0 and data[at] != 10 else 0x80 | at % 128)
        damaged = path.read_bytes()
        journal = saved.open()
        assert state_of(journal.ledger) == saved.state, at
        assert whole_history(journal) == saved.lines, at
        assert set(journal.notices) == {recovery.REPAIRED} or at == len(data) - 1, at
        assert not journal.notices or damaged in saved.copies()
    saved.assert_plays_on(journal)


@pytest.mark.parametrize("kind", [TypicalPlayer, RandomPlayer])
@pytest.mark.parametrize("game", ["pool", "step"])
def test_the_records_after_a_wrecked_one_are_kept_under_a_new_chain(tmp_path, game, kind):
    saved = Saved(tmp_path / "flash", game, kind)
    for number in range(saved.journal.snapshot_head + 1, saved.head, 1 if FULL else 4):
        saved.reset()
        wreck(saved.holding(number), number)
        damaged = saved.holding(number).read_bytes()
        journal = saved.open()
        assert journal.notices == [recovery.ACTIONS_LOST % (1, "")]
        assert damaged in saved.copies()
        assert journal.ledger.head == saved.head
        lines = whole_history(journal)
        assert lines[: number - 1] == saved.lines[: number - 1]
        assert parse(lines[number - 1]).code == LOST_RECORD
        # A laptop that has the original must not take this history for its own.
        assert all(a[:8] != b[:8] for a, b in zip(lines[number - 1 :], saved.lines[number - 1 :]))
        laptop = Ledger.start(game, "test")
        for line in lines:
            record = laptop.read(line)
            assert tell(record, laptop.table).title
            laptop.append(record)
        assert state_of(laptop) == state_of(journal.ledger)
        saved.assert_plays_on(journal)
        while journal.ledger.done and journal.ledger.done[-1][0] >= number - 2:
            journal.append(journal.ledger.undo(journal.fetch))


def test_a_round_can_be_resolved_whichever_record_was_lost():
    ledger = Ledger.start("step", "test")
    before = [(list(ledger.snapshot()), r.line) for r in TypicalPlayer(ledger).play(100)]
    for at in range(90):
        refitter = Refitter(Ledger.restore(before[at][0]))
        for record in [None] + [parse(line) for _, line in before[at + 1 : at + 2 + at % 9]]:
            refitter.apply(record)
        assert len(list(TypicalPlayer(refitter.ledger).play(6))) == 6


@pytest.mark.parametrize("lost", ["add", "equip"])
def test_a_choice_that_a_lost_action_made_possible_does_not_stop_play(lost):
    true, refitter = Ledger.start("step", "test"), Refitter(Ledger.start("step", "test"))
    for verb, args, faces in [
        ("foe", ["Giant Toad"], []),
        ("add", [8], []),
        ("equip", ["2a", "Shield"], []),
        ("attack", ["1a", "Tongue", "2a"], [1]),
    ]:
        record = true.perform(verb, args, Dice(faces=faces))
        true.append(record)
        refitter.apply(None if verb == lost else record)
    ledger = refitter.ledger
    if lost == "equip":
        record = ledger.perform("sunder", ["2a", "yes"], Dice())
        assert tell(record, ledger.table).title
        ledger.append(record)
        assert ledger.table.find("2a").die == 8
    ledger.append(ledger.perform("add", [6], Dice()))
    assert ledger.table.choices == []


def test_doors_still_open_and_close_after_the_opening_of_one_is_lost():
    true, refitter = Ledger.start("pool", "test"), Refitter(Ledger.start("pool", "test"))
    moves = [("enter", [room, "", [], 0, [], [], [room - 1]]) for room in range(1, 6)]
    for verb, args in [*moves, ("restock", [2])]:
        record = true.perform(verb, args, Dice())
        true.append(record)
        refitter.apply(None if args is moves[1][1] else record)
    assert refitter.ledger.table.opened == true.table.opened == "0-1 3-4 4-5 "


def test_a_record_with_altered_numbers_is_never_believed(saved):
    number = saved.journal.snapshot_head + 5
    line = saved.lines[number - 1]
    forged = line[:8] + b"[%d,3,[1,20],[[-1,20,20]]]" % number
    path = saved.holding(number)
    path.write_bytes(path.read_bytes().replace(line, forged))
    journal = saved.open()
    assert journal.fetch(number).code == LOST_RECORD and journal.ledger.head == saved.head
    assert journal.notices == [recovery.ACTIONS_LOST % (1, "")]


class Scripted(TypicalPlayer):
    def __init__(self, ledger, *moves):
        super().__init__(ledger, remembered=9)
        self.moves = list(moves)

    def move(self):
        return self.moves.pop(0)


def losing(folder, number, *moves):
    """The table after these moves, and what is recovered of it when one of them is wrecked."""
    journal = started(FolderBoard(folder))
    play(journal, len(moves), Scripted(journal.ledger, *moves))
    journal.log.flush_tail()
    (folder / "campaign/tail").unlink()
    wreck(folder / "campaign/log/00000001", number)
    return journal.ledger.table, Journal(FolderBoard(folder)).ledger.table


def test_a_lost_action_that_changed_nothing_leaves_the_table_right(tmp_path):
    fight = ("add", []), ("foe", ["Goblin"]), ("roll", [1, 20]), ("attack", ["1a", "2a"])
    true, recovered = losing(tmp_path, 3, *fight, ("harm", ["1a", 1]))
    assert [c.row() for c in recovered.creatures] == [c.row() for c in true.creatures]
    assert recovered.find("1a").hit_dice == 0


def test_a_later_value_brings_back_what_a_lost_action_did(tmp_path):
    true, recovered = losing(tmp_path, 2, ("add", []), ("day", []), ("day", []))
    assert recovered.day == true.day == 3


def test_changes_find_their_creature_when_a_lost_action_added_another(tmp_path):
    _, recovered = losing(
        tmp_path,
        2,
        *[("add", [])] * 4,
        ("rename", ["2a", "Lost"]),
        ("rename", ["3a", "Third"]),
    )
    assert [creature.id for creature in recovered.creatures] == ["1a", "3a", "4a"]
    assert [creature.name for creature in recovered.creatures].index("Third") == 1
    assert "Lost" not in [creature.name for creature in recovered.creatures]


def test_the_foes_of_a_fight_whose_end_was_lost_leave_when_others_come(tmp_path):
    true, recovered = losing(
        tmp_path, 3, ("add", []), ("foe", ["Goblin", 2]), ("retreat", []), ("foe", ["Orc Chief"])
    )
    assert [c.row() for c in recovered.creatures] == [c.row() for c in true.creatures]


@pytest.mark.parametrize("harm", ["wrecked", "cut off"])
def test_a_lost_last_record_leaves_the_board_simply_behind(saved, harm):
    tail = saved.path("tail")
    wreck(tail, saved.head) if harm == "wrecked" else tail.write_bytes(tail.read_bytes()[:-9])
    journal = saved.open()
    assert whole_history(journal) == saved.lines[:-1]
    assert journal.notices == [recovery.SHORTENED]
    saved.assert_plays_on(journal)


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_lost_tail_is_reported_once_each_time_even_in_a_new_campaign(tmp_path, harm):
    board = FolderBoard(tmp_path)
    journal = started(board)
    for _ in range(2):
        play(journal, 2)
        harm(tmp_path / "campaign/tail")
        assert Journal(board).notices == [recovery.SHORTENED]
        journal = Journal(board)
        assert (journal.ledger.head, journal.notices) == (0, [])
    assert (tmp_path / "campaign/shortened").read_bytes() == b"0\n"


def test_a_tail_that_is_too_short_to_tell_is_not_called_mended(saved):
    saved.path("tail").write_bytes(b"junk")
    assert saved.open().notices == [recovery.SHORTENED]


def test_a_wrecked_old_record_leaves_a_gap_and_the_same_state(saved):
    wreck(saved.holding(20), 20)
    journal = saved.open()
    assert list(journal.lines(1)) == saved.lines[:19]
    assert journal.notices == [recovery.GAP]
    assert journal.fetch(20) is None and journal.first_kept(20) == 21
    assert list(journal.lines(21)) == saved.lines[20:]
    assert state_of(journal.ledger) == saved.state
    saved.assert_plays_on(journal)
    again = saved.open()
    assert again.fetch(20) is None and again.notices == []


def test_a_record_that_is_wrecked_while_the_board_is_on_costs_no_state(saved):
    journal = saved.open()
    number = journal.log.flushed
    wreck(saved.holding(number), number)
    assert journal.fetch(number) is None
    assert state_of(saved.open().ledger) == saved.state
    saved.assert_plays_on(journal)


@pytest.mark.parametrize("harm", ["missing", "empty", "halved", "noise"])
def test_no_file_is_the_end_of_the_campaign(saved, harm):
    for path in [path for path in contents(saved.folder) if path.name != "seed"]:
        saved.reset()
        data = path.read_bytes()
        path.unlink()
        if harm != "missing":
            spoilt = {"empty": b"", "halved": data[: len(data) // 2], "noise": bytes(range(256))}
            path.write_bytes(spoilt[harm])
        journal = saved.open()
        whole_history(journal)
        assert journal.ledger.head >= saved.journal.snapshot_head, path
        if path.name.startswith("s") or path == saved.holding(1):
            assert state_of(journal.ledger) == saved.state, path
        assert journal.notices or state_of(journal.ledger) == saved.state, path
        saved.assert_plays_on(journal)


def test_with_both_snapshots_gone_the_campaign_is_set_aside_whole(saved):
    for name in ("state", "state.old"):
        saved.path(name).write_bytes(b"\0" * 900)
    saved.path("bookmark").unlink()
    before = sorted(contents(saved.folder / "campaign").values())
    journal = saved.open()
    assert journal.ledger is None and journal.notices == [recovery.UNREADABLE]
    assert sorted(saved.copies()) == before
    fill.start(journal, Ledger.start("pool", "next"))
    saved.assert_plays_on(journal)


@pytest.mark.parametrize("state", [b'[4,"pool","test",0,0]\nsha256:0\n', b"[10,{}]"])
def test_a_newer_format_is_refused_and_left_untouched(saved, state):
    saved.path("state").write_bytes(state)
    before = contents(saved.folder)
    journal = saved.open()
    assert journal.ledger is None and "newer" in journal.locked
    for attempt in (
        lambda: fill.start(journal, Ledger.start("pool", "x")),
        lambda: fill.Fill(journal),
    ):
        with pytest.raises(NotSaved, match="newer"):
            attempt()
    journal.mark_synced(999)
    assert not journal.do_upkeep() and not journal.make_room(1 << 30)
    assert contents(saved.folder) == before
