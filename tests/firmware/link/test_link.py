"""Frames, and the board's end of the link under a host that is rude, absent or mad."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitdice.transport import transfer
from hitdice.transport.client import BoardClient, Declined
from hitdice_device.link.uploads import Upload
from hitdice_device.storage import files
from hitdice_rules import wire
from hitdice_rules.dice import Dice
from tests.rigs.simulated_link.ends import Cable, HeadlessBoard, Laptop, pair
from tests.rigs.virtual_board.bench import Bench
from tests.tiers import FULL, ROOT, micropython


@given(st.text(max_size=100), st.binary(max_size=2000))
def test_a_frame_is_found_after_any_noise(text, noise):
    message = [1, 0, text + "#HD1 "]
    frame = wire.encode(message)
    assert wire.decode(noise + frame) == (1, message)
    assert min(frame[:-1]) >= 32, "a control byte would be a command to the REPL"


def test_a_frame_with_any_bit_flipped_is_noise():
    frame = wire.encode([12, 11, "pull", 5, 0])[:-1]
    for bit in range(len(frame) * 8):
        damaged = bytearray(frame)
        damaged[bit // 8] ^= 1 << bit % 8
        assert wire.decode(bytes(damaged)) is None


def test_the_largest_requests_fit_in_a_frame():
    data = wire.pack(bytes(wire.CHUNK))
    push = [999999, 999999, "push", 10**8, 2**32 - 1, 24000, 24000, data]
    put = [999999, 999999, "put", "campaign", 10**8, 10**8, data]
    assert max(len(wire.encode(push)), len(wire.encode(put))) <= wire.MAX_FRAME_BYTES


def test_the_examples_in_the_protocol_page_are_valid_frames():
    page = (ROOT / "docs/protocol.md").read_text("utf-8")
    frames = [line[2:].encode() for line in page.splitlines() if line[:6] in ("> #HD1", "< #HD1")]
    assert len(frames) > 4
    assert all(wire.decode(frame) for frame in frames)


@pytest.mark.micropython
def test_endless_and_malformed_input_changes_nothing_and_leaks_nothing(tmp_path):
    rounds = 2000 if FULL else 40
    found = json.loads(
        micropython(ROOT / "tests/firmware/link/flood.py", tmp_path, rounds, heap="440K")
    )
    assert found["refusals"] == ["no"] * 9
    assert found["unchanged"]
    assert (found["accepted"], found["head"]) == (["push", None], 3)
    assert found["longest reply"] <= wire.MAX_FRAME_BYTES
    assert found["heap"][0] - found["heap"][1] < 4096
    assert not {"evaluated", "library"} & {path.name for path in tmp_path.iterdir()}
    print("bytes:", found["bytes"])


def test_a_host_that_stops_reading_is_never_written_to_with_a_call_that_can_block(tmp_path):
    bench = Bench(tmp_path)
    bench.port.max_unread = 256
    bench.port.write_all = lambda data: pytest.fail("this would stall for half a second")
    bench.press("ok", "ok")
    rolled = bench.app.ui.ledger.head
    for tag in range(1, 501 if FULL else 51):
        bench.port.send(wire.encode([tag, 0, "hello"]))
        bench.keys.put("roll")
        bench.app.step()
        assert bench.app.ui.ledger.head == rolled + tag, "the press is answered in the same turn"
        bench.settle()
    bench.port.max_unread = None
    assert BoardClient(Cable(bench), "cable").hello.head == bench.app.ui.ledger.head


def test_a_turn_of_the_loop_reads_only_a_little(tmp_path):
    table, _ = pair(tmp_path)
    table.port.send(b"x" * 10000)
    table.link.poll()
    assert len(table.port.read(10000)) > 9900


def test_an_idle_poll_touches_no_file(tmp_path, monkeypatch):
    table, _ = pair(tmp_path)
    board = BoardClient(Cable(table), "cable")
    monkeypatch.setattr("builtins.open", lambda *_: pytest.fail("read or wrote flash"))
    assert board.ask("head") == [3, table.ledger.chain]


def test_a_record_is_accepted_only_at_the_head_that_its_sender_expected(tmp_path):
    table, laptop = pair(tmp_path)
    ledger = laptop.ledger
    table.do("roll")
    with pytest.raises(Declined, match="moved on"):
        transfer.push(
            BoardClient(Cable(table), "cable"),
            ledger.perform("add", [], Dice(), "Mine"),
            ledger.chain,
        )
    assert table.ledger.head == 4


def test_a_pushed_record_that_cannot_be_saved_is_not_shown_and_stays_pending(tmp_path, monkeypatch):
    table, laptop = pair(tmp_path)
    laptop.do("add")

    def full(*_):
        raise OSError(28, "no space")

    with monkeypatch.context() as patch, pytest.raises(Declined, match="storage is full"):
        patch.setattr(files, "write", full)
        laptop.sync(table)
    assert (table.shown, table.ledger.head) == ([], 3)
    assert laptop.sync(table).pushed == 1


def bring_24_homebrew_foes(laptop):
    """One record, since each foe carries its whole description."""
    attacks = [[f"Freezing Touch {n}", "attack", 1, ["leaves cold", "silver"]] for n in range(4)]
    story = laptop.do("foe", ["Bog Wight", 10, -1, attacks, []], 24)
    assert len(story.record.line) > wire.MAX_PUSH_BYTES


def test_a_record_too_long_for_the_boards_ram_goes_as_a_snapshot(tmp_path):
    table, laptop = HeadlessBoard(tmp_path / "flash", "step"), Laptop(tmp_path / "laptop")
    table.do("add")
    laptop.sync(table)
    bring_24_homebrew_foes(laptop)
    laptop.do("roll")
    report = laptop.sync(table)
    assert report.filled == "board" and "Action 2 is too long for the board" in " ".join(
        report.notes
    )
    assert table.ledger.state_hash() == laptop.ledger.state_hash()
    assert (table.journal.oldest, table.ledger.head) == (3, 3)
    table.do("roll")
    assert laptop.sync(table).pulled == 1
    newcomer = Laptop(tmp_path / "newcomer")
    newcomer.sync(table)
    assert newcomer.names() == laptop.names()


def test_a_fill_too_large_for_the_boards_flash_goes_without_history(tmp_path, monkeypatch):
    take = Upload.take

    def take_until_full(upload, data):
        if upload.received > 2000:
            raise OSError(28, "no space")
        take(upload, data)

    _, laptop = pair(tmp_path)
    for _ in range(120):
        laptop.do("roll")
    spare = HeadlessBoard(tmp_path / "spare")
    monkeypatch.setattr(Upload, "take", take_until_full)
    assert "room for only the newest 0 actions" in " ".join(laptop.sync(spare).notes)
    assert spare.ledger.chain == laptop.ledger.chain


def test_a_long_pull_shows_its_progress_on_the_board(tmp_path):
    table, laptop = pair(tmp_path)
    for _ in range(100):
        table.do("roll")
    laptop.sync(table)
    done, total = table.synced
    assert done == total > 50


def test_a_reply_to_a_pull_never_holds_two_long_records(tmp_path):
    table = HeadlessBoard(tmp_path / "flash", "step")
    table.do("foe", "Goblin Guard", 24)
    table.do("end")
    first, second = table.journal.lines(1)
    assert min(len(first), len(second)) > wire.CHUNK
    board = BoardClient(Cable(table), "cable")
    assert wire.unpack(board.ask("pull", 1, len(first) - 5)[3]) == first[-5:] + b"\n"
    records, _ = transfer.pull(board, 1, None, lambda *_: None)
    assert [record.line for record in records] == [first, second]
