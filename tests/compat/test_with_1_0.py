"""The real release 1.0, from git history, against today's code in both directions."""

import shutil

import pytest

from tests.compat.releases import FIXTURES, Device

A_PARTY_OF_FOUR = "ok*13"  # on 1.0's screens


@pytest.fixture(params=["today's laptop, 1.0's board", "1.0's laptop, today's board"])
def mixed(request, today, released):
    """(the laptop, the other release, whose device is the board)."""
    return (today, released) if request.param.startswith("today") else (released, today)


def table_of(host, folder, options):
    status = host.json(folder, f"{options} status")
    creatures = [(one["id"], one["name"], one["state"], one["die"]) for one in status["creatures"]]
    return status["campaign"], status["head"], status["unsynced"], creatures


def rooms_of(host, folder, options):
    return [room["name"] for room in host.json(folder, f"{options} room")["rooms"]]


def test_todays_laptop_fetches_what_was_played_on_a_1_0_board(today, released, tmp_path):
    with Device(released.source, tmp_path / "flash") as board:
        board.play(A_PARTY_OF_FOUR, "ok down ok ok", "ok*3")
        logs = [
            host.json(tmp_path, f"--port {board.url} -c {name} log --all")["actions"]
            for host, name in ((today, "new"), (released, "old"))
        ]
    assert [action["action"] for action in logs[0]][:6] == ["add"] * 4 + ["foe", "attack"]
    assert [a["rolls"] for a in logs[0]] == [a["rolls"] for a in logs[1]]


@pytest.mark.parametrize("game", ["pool", "step"])
def test_a_laptop_fetches_a_board_of_the_other_release_whole(mixed, tmp_path, game):
    laptop, other = mixed
    with Device(other.source, shutil.copytree(FIXTURES / f"flash-{game}", tmp_path / "f")) as board:
        pulled = laptop.json(tmp_path, f"--port {board.url} sync")["pulled"]
    verified = laptop.json(tmp_path, "verify")
    assert (verified["ok"], verified["actions"], verified["gaps"]) == (True, pulled, [])
    assert pulled > 400


@pytest.mark.parametrize(("game", "hero"), [("pool", "--class Holy"), ("step", "--item Shield")])
def test_two_releases_fill_one_board_and_take_turns_at_it(mixed, tmp_path, game, hero):
    first, second = mixed
    with Device(second.source, tmp_path / "flash") as board:
        a, b = (f"--port {board.url} -c {name}" for name in "ab")
        for line in (f"new --game {game}", f"add Éowyn {hero}", "room add 1 Hall --treasure 9"):
            first.json(tmp_path, f"--offline -c a {line}")
        assert first.json(tmp_path, f"{a} sync")["filled"] == "board"
        assert "Éowyn" in board.play("wait 5000")
        second.json(tmp_path, f"{b} room enter 1")
        first.json(tmp_path, f"--offline -c a add Ann {hero}")
        second.json(tmp_path, f"--offline -c b add Bob {hero}")
        first.json(tmp_path, "--offline -c a room edit 1 --name Gallery")
        board.play("hold back", "restart")
        for host, options in ((first, a), (second, b), (first, a)):
            assert host.json(tmp_path, f"{options} sync")["set_aside"] == []
        table = table_of(first, tmp_path, a)
        assert table == table_of(second, tmp_path, b)
        assert [name for _, name, _, _ in table[3]] == ["Éowyn", "Ann", "Bob"]
        assert rooms_of(first, tmp_path, a) == rooms_of(second, tmp_path, b) == ["Gallery"]
        for host, options in ((first, a), (second, b)):
            report = host.json(tmp_path, f"{options} sync")
            assert (report["pulled"], report["library"], report["backups"]) == (0, False, [])


def test_what_one_release_stores_the_other_opens_and_carries_on(mixed, tmp_path):
    writer, reader = mixed
    with Device(writer.source, tmp_path / "flash") as board:
        for line in ("new --game pool", "add Ann --class Holy", "room add 1 Hall", "foe Orc"):
            writer.json(tmp_path, f"--port {board.url} {line}")
        writer.json(tmp_path, f"--port {board.url} export all.json")
        table = table_of(writer, tmp_path, "--offline")
    reader.json(tmp_path, "--offline -c imported import all.json")
    with Device(reader.source, tmp_path / "flash") as board:
        for campaign in ("", "-c imported", "-c fetched"):
            options = f"--port {board.url} {campaign}"
            assert table_of(reader, tmp_path, options) == table
            assert rooms_of(reader, tmp_path, options) == ["Hall"]
        assert reader.json(tmp_path, f"--port {board.url} undo")["unsynced"] == 0
