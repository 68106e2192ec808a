"""The campaign file: saving whole actions, reading quickly, and finding damage."""

import json
import subprocess
import sys

import pytest

from hitdice.campaign import history, json_form
from hitdice.campaign.store import Campaign
from hitdice.cli import main
from hitdice.core.session import Target, create_campaign, open_session
from hitdice.errors import Problem
from hitdice_rules.dice import Dice
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import Record
from hitdice_rules.refusal import Refused
from tests.rigs.random_play import RandomPlayer, random_ledger
from tests.rigs.simulated_link.ends import Laptop
from tests.tiers import FULL


@pytest.fixture
def laptop(tmp_path):
    laptop = Laptop(tmp_path / "dm.hitdice", "pool")
    laptop.do("add")
    laptop.do("foe", "Owlbear")
    laptop.do("attack", "@Brand", "@Owlbear", faces=[10, 1, 1, 1])
    return laptop


@pytest.fixture(scope="module", params=["pool", "step"])
def long_campaign(request, tmp_path_factory):
    """With the hash of the table before each record."""
    path = tmp_path_factory.mktemp("long") / "dm.hitdice"
    ledger, hashes, records = random_ledger(request.param, 3), [], []
    with Campaign.create(path, ledger) as campaign:
        for record in RandomPlayer(ledger, 3).play(1100):
            hashes.append(ledger.state_hash())
            records.append(ledger.read(record.line))
        with campaign.transaction():
            campaign.append(campaign.ledger(), records)
        yield campaign, hashes


def verified(laptop, capsys):
    status = main(["-c", str(laptop.path), "verify", "--json"])
    found = json.loads(capsys.readouterr().out)
    assert status == (0 if found["ok"] else 1)
    return found


def test_a_draft_is_saved_whole_or_not_at_all(laptop):
    before = laptop.path.read_bytes()
    with laptop.session() as session, pytest.raises(Refused), session.draft() as draft:
        draft.do("add")
        draft.undo()
        draft.do("attack", ["1a", "2a"], Dice(None, [11]))
    with laptop.session() as session, pytest.raises(Refused, match="Too many faces"):
        session.do("roll", [1, 6], Dice(None, [1, 2]))
    assert laptop.path.read_bytes() == before


def test_a_new_campaign_never_overwrites_one(laptop):
    with pytest.raises(Problem, match="already exists"):
        create_campaign(laptop.args, "step")
    args = Target(campaign=None, port=None, offline=True)
    with create_campaign(args, "pool") as first, create_campaign(args, "step") as second:
        assert first.campaign.path != second.campaign.path
        assert first.campaign.game == "pool"
    with open_session(args) as current:
        assert current.campaign.game == "step"


def test_names_stay_text_in_sql_and_in_paths(tmp_path):
    laptop = Laptop(tmp_path / "file:D'Arcy #1 %20 李", "pool")
    laptop.do("add", "Holy", "'); DROP TABLE records--")
    assert laptop.names() == ["'); DROP TABLE records--"]


def test_opening_replays_no_history(long_campaign, monkeypatch):
    monkeypatch.setattr(Ledger, "read", lambda *_: pytest.fail("replayed a record"))
    assert long_campaign[0].ledger().head == 1100


def test_both_walks_give_each_record_the_table_before_it(long_campaign):
    campaign, hashes = long_campaign
    probe = campaign.ledger()

    def seen(walk):
        for entry in walk:
            probe.table = entry.table
            yield probe.state_hash(), entry.record.number, entry.undone

    forwards = list(seen(history.forwards(campaign)))
    assert [row[0] for row in forwards] == hashes
    assert any(row[2] for row in forwards)
    assert list(seen(history.backwards(campaign))) == forwards[::-1]
    assert list(seen(history.forwards(campaign, 1050))) == forwards[1050:]


def test_any_play_verifies_and_survives_packing(long_campaign, tmp_path, capsys):
    packed = json.loads(json.dumps(json_form.pack(long_campaign[0])))
    with json_form.unpack(packed, tmp_path / "copy") as copy:
        assert json_form.pack(copy) == packed
    found = verified(Laptop(tmp_path / "copy"), capsys)
    assert (found["ok"], found["actions"], found["other_rules"]) == (True, 1100, [])


def test_an_edited_export_makes_no_file(laptop, tmp_path):
    packed = json.loads(json.dumps(laptop.read(json_form.pack)).replace("Brand", "Brant"))
    with pytest.raises(Problem, match="damaged"):
        json_form.unpack(packed, tmp_path / "copy")
    assert not (tmp_path / "copy").exists()


def test_a_damaged_record_is_never_undone(laptop):
    edit = "UPDATE records SET line = replace(line, '[3,', '[9,') WHERE number = 3"
    laptop.read(lambda campaign: campaign.database.run(edit))
    with pytest.raises(Problem, match="action 3 fails its checksum"):
        laptop.do("undo")


def test_a_damaged_shortcut_is_passed_over(laptop):
    laptop.read(lambda c: c.database.run("UPDATE snapshots SET lines = 'x' WHERE kind = 'head'"))
    assert laptop.names() == ["Brand", "Owlbear"]


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        (
            "UPDATE records SET line = replace(line, ',10]', ',9]') WHERE number = 3",
            "action 3 fails its checksum",
        ),
        ("DELETE FROM records WHERE number = 2", "is missing"),
        ("UPDATE snapshots SET lines = 'x' WHERE kind = 'head'", "snapshot after action 3"),
        ("UPDATE snapshots SET lines = 'x' WHERE kind = 'start'", "first snapshot"),
        ("UPDATE facts SET value = 9 WHERE name = 'agreed'", "out of range"),
        ("UPDATE facts SET value = 'x' WHERE name = 'campaign'", "another campaign"),
    ],
)
def test_verify_finds_an_edit(laptop, capsys, edit, fault):
    assert verified(laptop, capsys)["ok"]
    laptop.read(lambda campaign: campaign.database.run(edit))
    assert fault in verified(laptop, capsys)["faults"][0]


def forge(laptop, *fields):
    with laptop.session() as session:
        record = Record(4, *fields).seal(session.ledger.chain)
        session.campaign.append(session.ledger, [record])


def test_verify_finds_a_forged_face_and_a_forged_undo(laptop, tmp_path, capsys):
    with laptop.read(lambda c: json_form.unpack(json_form.pack(c), tmp_path / "twin")):
        twin = Laptop(tmp_path / "twin")
    forge(laptop, 3, [], [[-1, 20, 21]], [])
    assert "cannot show" in verified(laptop, capsys)["faults"][0]
    forge(twin, 1, ["x", 1, "Brand joins"], [], [])
    assert "out of turn" in verified(twin, capsys)["faults"][0]


def test_a_result_that_other_rules_gave_stands_and_is_only_noted(laptop, capsys):
    forge(laptop, 3, [], [[-1, 20, 5]], [-1, 0, 1, 2])
    found = verified(laptop, capsys)
    assert (found["ok"], found["other_rules"], laptop.ledger.table.day) == (True, [4], 2)


def test_a_changed_byte_anywhere_gives_the_true_table_or_a_clear_error(laptop, capsys):
    laptop.do("undo")
    sound = laptop.path.read_bytes()
    used = [at for at in range(len(sound)) if any(sound[at : at + 4])]
    words = ["-c", str(laptop.path), "--offline"]
    assert main([*words, "status", "--json"]) == 0
    truth = json.loads(capsys.readouterr().out)["creatures"]
    for at in used[:: 1 if FULL else 40]:
        laptop.path.write_bytes(sound[:at] + bytes([sound[at] ^ 1 << at % 8]) + sound[at + 1 :])
        for command in ("status", "log", "verify", "redo"):
            status = main([*words, command, "--json"])
            said = capsys.readouterr()
            assert "has a bug" not in said.err, (at, command)
            if command == "status" and not status:
                assert json.loads(said.out)["creatures"] == truth, at


def test_opening_it_again_in_the_same_process_keeps_a_writers_lock(laptop):
    laptop.do("add")
    probe = (
        "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    )
    with Campaign.open(laptop.path) as writer, writer.transaction():
        Campaign.open(laptop.path).close()
        other = subprocess.run([sys.executable, "-c", probe, laptop.path], capture_output=True)
    assert b"locked" in other.stderr
