"""Knobs, tilt switches and other buttons: from a profile, through the drivers on MicroPython."""

import json

import pytest

from hitdice.boards import load_board
from tests.firmware.drivers.test_displays import NOISE, drive
from tests.rigs import board_profiles
from tests.rigs.board_profiles import FOUR, I2C, KNOB, THREE, TILT
from tests.tiers import ROOT, micropython

pytestmark = pytest.mark.micropython
SCRIPT = ROOT / "tests/rigs/unix_board/scripts/drive_keys.py"
CLOCKWISE = [(10, 0), (11, 0), (10, 1), (11, 1)]


@pytest.fixture
def events(tmp_path):
    def run(profile, moves, low=()):
        """A move is a pin, its level, and the milliseconds until the next."""
        settings = load_board(board_profiles.saved(tmp_path, profile)).settings()
        return json.loads(micropython(SCRIPT, stdin=json.dumps([settings, low, moves])))

    return run


def bouncing(steps, ms=30):
    return [move for pin, to in steps for move in ((pin, to, 1), (pin, 1 - to, 1), (pin, to, ms))]


def back_again(steps):
    return [(pin, 1 - level) for pin, level in reversed(steps)]


@pytest.mark.parametrize("steps", [1, 2, 4])
def test_a_bouncing_knob_gives_one_event_a_click(events, steps):
    moves = bouncing(CLOCKWISE * 2 + back_again(CLOCKWISE))
    clicks = 4 // steps
    assert events(KNOB + f"steps = {steps}", moves) == ["down"] * 2 * clicks + ["up"] * clicks


def test_a_knob_of_single_steps_loses_none_when_it_is_spun(events):
    moves = bouncing(CLOCKWISE * 4, ms=2) + [(11, 1, 300)]
    assert events(KNOB + "steps = 1", moves) == ["down"] * 16


def test_a_knob_of_two_steps_may_start_in_either_detent(events):
    assert events(KNOB + "steps = 2", bouncing(CLOCKWISE[2:]), low=[10, 11]) == ["down"]


@pytest.mark.parametrize("steps", [2, 4])
def test_a_nudge_that_springs_back_is_no_click(events, steps):
    assert events(KNOB + f"steps = {steps}", bouncing([(10, 0), (10, 1)])) == []


def test_reverse_turns_the_knob_round_and_its_switch_is_ok(events):
    assert events(KNOB + "reverse = true", bouncing([*CLOCKWISE, (12, 0), (12, 1)])) == ["up", "ok"]


def test_with_three_buttons_a_held_ok_is_back_and_then_undo(events):
    presses = [(10, 50), (11, 50), (12, 50), (12, 500), (12, 1500)]
    moves = [move for pin, ms in presses for move in ((pin, 0, ms), (pin, 1, 50))]
    assert events(I2C + THREE, moves) == ["up", "down", "ok", "back", "back", "undo"]


def test_a_fourth_button_named_key1_leaves_a_held_ok_alone(events):
    held = [(12, 0, 500), (12, 1, 50)]
    assert events(I2C + THREE + "key1 = 13", held) == events(I2C + FOUR, held) == ["ok"]


def test_an_active_high_button_acts_as_it_goes_high(events):
    profile = I2C + FOUR + 'active_high = ["OK"]'
    assert events(profile, bouncing([(12, 1)])) == ["ok"]
    assert events(profile, bouncing([(12, 1), (12, 0), (10, 0), (10, 1)])) == ["ok", "up"]
    assert events(board_profiles.ACTIVE_HIGH, bouncing([(13, 1), (13, 0)], ms=500)) == ["back"]


@pytest.mark.parametrize("rest", [0, 1])
def test_a_tilt_switch_rolls_once_for_a_shake_or_a_tip_and_not_for_a_knock(events, rest):
    def rolls(*moves):
        return events(TILT, [(14, rest, 1000), *moves], low=[14] * (not rest)).count("roll")

    shake = [(14, 1 - rest, 40), (14, rest, 60)] * 15
    assert rolls() == rolls(*[(14, 1 - rest, 15), (14, rest, 900)] * 5) == 0
    assert rolls(*shake) == rolls((14, 1 - rest, 30000)) == 1
    assert rolls(*shake, (14, rest, 600), *shake) == rolls((14, 1 - rest, 900), (14, rest, 99)) == 2


@pytest.mark.parametrize("profile", [board_profiles.SSD1315, board_profiles.NO_CHIP_SELECT])
def test_other_panels_show_the_frame(tmp_path, profile):
    assert drive(board_profiles.saved(tmp_path, profile), ("show", NOISE))[0].frame == NOISE
