"""Whatever a command replaces among the rooms, homebrew and saved rolls can be got back."""

import pytest

from tests.rigs.command_line import Shell

pytestmark = pytest.mark.usefixtures("own_folder")


@pytest.fixture
def hit():
    hit = Shell()
    hit("new --game pool", "room add 10 Hall --foe Orc --exit '11: locked' --exit 12")
    hit("add Ann --class Fighty")
    return hit


def exits(hit):
    return hit.json("room show 10")["exits"]


def test_an_exit_changes_alone_and_has_its_own_option_for_removal(hit):
    ran = hit.run("room edit 10 --exit '11: loose' --exit '13: hidden'")
    assert exits(hit) == ["11: loose", "12: stuck", "13: hidden"]
    assert 'exit "11: locked"' in ran.err
    hit("room edit 10 --remove-exit 12")
    assert exits(hit) == ["11: loose", "13: hidden"]
    assert "no exit to room 12" in hit.refused("room edit 10 --remove-exit 12")
    hit("room edit 10 --clear exits --exit 5")
    assert exits(hit) == ["5: stuck"]


def test_rooms_that_a_file_replaces_are_named_and_come_back_after_later_play(hit, tmp_path):
    before = hit.json("room")
    path = tmp_path / "level2.toml"
    path.write_text('[[room]]\nnumber = 10\nname = "Crypt"\n[[room]]\nnumber = 20\n')
    told = hit(f"room load '{path}'")
    assert "Changed: room 10" in told and "`hitdice undo --library`" in told
    hit("foe Orc", "undo --library")
    assert hit.json("room") == before and "Orc" in hit.creatures()
    hit("redo --library")
    assert [room["name"] for room in hit.json("room")["rooms"]] == ["Crypt", ""]


def test_undo_and_redo_take_edits_and_actions_in_their_order(hit):
    def state():
        return hit.json("room"), hit.json("rolls"), list(hit.creatures())

    states = [state()]
    for line in ("room edit 10 --name Crypt", "foe Orc", "rolls add Sword d8", "room remove 10"):
        hit(line)
        states.append(state())
    for earlier in states[-2::-1]:
        hit("undo")
        assert state() == earlier
    for later in states[1:]:
        hit("redo")
        assert state() == later


def test_undoing_several_actions_does_not_pass_over_an_edit_unasked(hit):
    hit("foe Orc", "room edit 10 --name Crypt")
    assert "undo 2 --actions" in hit.refused("undo 2")
    hit("undo 2 --actions")
    assert (hit.creatures(), hit.json("room show 10")["name"]) == ({}, "Crypt")


def test_a_dry_run_and_a_refused_edit_leave_nothing_to_undo(hit, tmp_path):
    (tmp_path / "a.toml").write_text("[[room]]\nnumber = 10\n")
    hit(f"room load '{tmp_path / 'a.toml'}' --dry-run")
    hit.refused("room edit 10 --foe Nobody")
    assert "Undone: Ann" in hit("undo")


def test_an_undone_edit_reaches_the_board(hit, virtual_device, tmp_path):
    linked = Shell(f"--port {virtual_device.url}")
    linked("room edit 10 --name Crypt", "undo")
    other = Shell(f"--port {virtual_device.url} -c '{tmp_path / 'other'}'")
    assert other.json("room show 10")["name"] == "Hall"


def test_undo_and_redo_of_several_actions_stop_short_of_an_edit_between_them(hit):
    hit("note A", "room edit 10 --treasure 5", "note B", "note C")
    assert "`hitdice undo 2` first" in hit.refused("undo 3")
    hit("undo 2")
    assert "room 10" in hit("undo")
    hit("undo")
    assert "`hitdice redo 1` first" in hit.refused("redo 2")


def test_an_edit_is_not_passed_by_once_the_action_before_it_is_undone(hit):
    hit("note A", "room edit 10 --treasure 5", "undo --actions")
    assert "room 10" in hit("undo")
    assert "Ann" in hit.creatures()
