"""Each display driver on MicroPython, read back through a model of its controller."""

import json
import random
from collections import namedtuple
from pathlib import Path

import pytest

from hitdice.boards import board_names, load_board
from hitdice_device.hardware import BRIGHT, DIM, OFF
from tests.board.controllers import MODELS
from tests.tiers import micropython

pytestmark = pytest.mark.micropython
SCRIPT = Path(__file__).parent / "fake_board" / "drive_display.py"
ONE_OF_EACH = ["pico", "pico-sh1106", "pico-ssd1309", "waveshare-oled-1.3"]
NOISE = random.Random(7).randbytes(1024)
DARK = bytes(1024)
Seen = namedtuple("Seen", "frame sent contrast present")


def drive(board, *steps, panel=None, **changes):
    """What the glass shows after each step."""
    wiring = load_board(board).display | changes
    model = MODELS[panel or wiring["controller"]]()
    steps = [(step, value.hex() if step == "show" else value) for step, value in steps]
    seen = []
    for line in micropython(SCRIPT, stdin=json.dumps([wiring, steps])).splitlines():
        kind, _, rest = line.partition(" ")
        if kind == "done":
            seen.append(Seen(model.frame(), model.data_bytes, model.contrast, rest == "1"))
            model.data_bytes = 0
        elif kind == "reset":
            model.reset()
        elif kind == "power":
            model.power_on()
        else:
            model.i2c_start()
            for byte in bytes.fromhex(rest):
                model.i2c_byte(byte) if kind == "i2c" else model.byte(byte, kind == "data")
    return seen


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
