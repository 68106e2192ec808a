"""Each display driver on MicroPython, read back through a model of its controller."""

import json
import random
from collections import namedtuple

import pytest

from hitdice.boards import board_names, load_board
from hitdice_device.hardware import BRIGHT, DIM, OFF
from tests.tiers import ROOT, micropython

pytestmark = pytest.mark.micropython
SCRIPT = ROOT / "tests/rigs/unix_board/scripts/drive_display.py"
ONE_OF_EACH = ["pico", "pico-sh1106", "pico-ssd1309", "waveshare-oled-1.3"]
NOISE = random.Random(7).randbytes(1024)
DARK = bytes(1024)
Seen = namedtuple("Seen", "frame sent contrast present blinks took pulse settled")


def drive(board, *steps, panel=None, **changes):
    """What the glass shows after each step."""
    wiring = load_board(board).display | changes
    steps = [(step, value.hex() if step == "show" else value) for step, value in steps]
    printed = micropython(SCRIPT, stdin=json.dumps([wiring, panel or wiring["controller"], steps]))
    lines = map(json.loads, printed.splitlines())
    return [Seen(bytes.fromhex(frame), *rest) for frame, *rest in lines]


def with_pixels(frame, *pixels):
    changed = bytearray(frame)
    for x, y in pixels:
        changed[y // 8 * 128 + x] ^= 1 << y % 8
    return bytes(changed)


@pytest.mark.parametrize("board", board_names())
def test_every_board_shows_the_frame_pixel_for_pixel(board):
    chance = random.Random(board)
    frames = [NOISE]
    for count in (1, 5, 40):
        pixels = [(chance.randrange(128), chance.randrange(64)) for _ in range(count)]
        frames.append(with_pixels(frames[-1], *pixels))
    assert [seen.frame for seen in drive(board, *(("show", f) for f in frames))] == frames


@pytest.mark.parametrize("board", ONE_OF_EACH)
def test_only_the_strips_that_changed_are_sent(board):
    frames = [DARK, DARK, with_pixels(DARK, (0, 9), (127, 9))]
    seen = drive(board, *(("show", frame) for frame in frames))
    assert [each.sent for each in seen] == [1024, 0, 32]
    assert [each.frame for each in seen] == frames


@pytest.mark.parametrize("board", ONE_OF_EACH)
def test_rotation_turns_the_picture_upside_down(board):
    (seen,) = drive(board, ("show", with_pixels(DARK, (3, 5))), rotation=180)
    assert seen.frame == with_pixels(DARK, (124, 58))


@pytest.mark.parametrize("board", ONE_OF_EACH)
def test_a_panel_dims_sleeps_and_wakes_with_its_picture(board):
    steps = [("show", NOISE), ("light", DIM), ("light", OFF), ("check", 9), ("light", BRIGHT)]
    bright, dim, off, still_off, woken = drive(board, *steps)
    assert (dim.frame, off.frame, still_off.frame, woken.frame) == (NOISE, DARK, DARK, NOISE)
    assert dim.contrast < bright.contrast == woken.contrast


def test_the_noise_in_a_new_panel_is_never_lit():
    assert drive("pico", ("light", BRIGHT))[0].frame == DARK


def test_an_unplugged_panel_comes_back_with_what_was_drawn_meanwhile():
    steps = [("show", DARK), ("plug", False), ("show", NOISE), ("check", 2), ("plug", True)]
    *_, away, _, back = drive("pico", *steps, ("check", 1))
    assert not away.present
    assert (back.present, back.frame) == (True, NOISE)


@pytest.mark.parametrize("board", ["pico", "macropad", "waveshare-oled-1.3"])
def test_a_panel_that_lost_power_unnoticed_is_repainted_within_eight_checks(board):
    assert drive(board, ("show", NOISE), ("plug", True), ("check", 8))[-1].frame == NOISE


def test_a_panel_at_the_other_address_is_found():
    assert drive("pico", ("show", NOISE), address=0x3D)[0].frame == NOISE


@pytest.mark.parametrize(
    ("board", "panel", "lost", "kept"),
    [("pico", "sh1106", 0, 125), ("pico-sh1106", "ssd1306", 127, 2)],
)
def test_the_wrong_controller_moves_one_side_of_a_frame_off_its_edge(board, panel, lost, kept):
    sides = bytes([255, *bytes(126), 255]) * 8
    (seen,) = drive(board, ("show", sides), panel=panel)
    assert set(seen.frame[lost::128]) == {0}
    assert set(seen.frame[kept::128]) == {255}


@pytest.mark.parametrize("picture", [NOISE, DARK, b"\xff" * 1024], ids=["noise", "dark", "lit"])
@pytest.mark.parametrize("board", ONE_OF_EACH)
def test_checking_a_sound_panel_never_makes_it_blink(board, picture):
    *_, seen = drive(board, ("show", NOISE), ("show", picture), ("check", 24))
    assert (seen.blinks, seen.frame) == (0, picture)


@pytest.mark.parametrize("board", ["pico", "pico-sh1106"])
def test_an_i2c_panel_that_lost_power_says_so_and_is_repainted_at_once(board):
    assert drive(board, ("show", NOISE), ("plug", True), ("check", 1))[-1].frame == NOISE


@pytest.mark.parametrize(
    ("board", "ms"), [("pico-ssd1309", 100), ("picoboy", 20), ("macropad", 20)]
)
def test_a_reset_is_held_and_then_waited_for_as_long_as_panels_need(board, ms):
    (seen,) = drive(board, ("show", NOISE))
    assert min(seen.pulse, seen.settled) >= ms


def test_looking_for_a_missing_panel_keeps_no_button_waiting():
    wiring = {"controller": "ssd1309", "reset": 6}
    steps = [("show", DARK), ("plug", False), ("show", NOISE), ("check", 9), ("plug", True)]
    *_, away, _, back = drive("pico", *steps, ("check", 3), **wiring)
    assert (away.present, away.took) == (False, 0)
    assert (back.frame, min(back.pulse, back.settled) >= 100) == (NOISE, True)


@pytest.mark.parametrize("khz", [100, 400, 1000])
def test_a_page_arrives_in_time_on_a_bus_of_any_speed(khz):
    (seen,) = drive("pico", ("show", NOISE), khz=khz)
    assert (seen.present, seen.frame) == (True, NOISE)
