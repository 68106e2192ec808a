import unicodedata

import pytest

from hitdice.tui.cells import BLOCKS, BRAILLE, QUADRANTS, STYLES, best_cells
from hitdice.virtual.picture import DARK, lit_colour, picture
from hitdice_device.hardware import BRIGHT, DIM, OFF


def frame_with(*pixels):
    frame = bytearray(1024)
    for x, y in pixels:
        frame[y // 8 * 128 + x] |= 1 << y % 8
    return bytes(frame)


@pytest.mark.parametrize(
    ("cells", "pixels", "name"),
    [
        (BLOCKS, [(127, 63)], "LOWER HALF BLOCK"),
        (QUADRANTS, [(127, 62)], "QUADRANT UPPER RIGHT"),
        (QUADRANTS, [(126, 63), (127, 62)], "QUADRANT UPPER RIGHT AND LOWER LEFT"),
        (BRAILLE, [(126, 60), (127, 62)], "BRAILLE PATTERN DOTS-16"),
        (BRAILLE, [(126, 63), (127, 61)], "BRAILLE PATTERN DOTS-57"),
    ],
)
def test_pixels_land_in_the_right_part_of_the_right_character(cells, pixels, name):
    rows = [cells.row(frame_with(*pixels), row) for row in range(cells.rows)]
    assert "".join(rows) == " " * (cells.rows * cells.columns - 1) + unicodedata.lookup(name)


@pytest.mark.parametrize("cells", STYLES.values())
def test_no_pixel_is_lost_in_a_terminal(cells):
    assert len(set(cells.characters)) == 2 ** (cells.across * cells.down)


def test_solid_pixels_are_used_when_there_is_room():
    assert (best_cells(78, 19), best_cells(128, 32)) == (BRAILLE, BLOCKS)


def test_a_picture_has_a_yellow_header_and_follows_the_light():
    frame = frame_with((0, 15), (0, 16))

    def column(light):
        image = picture(frame, light, scale=1).convert("RGB")
        return [image.getpixel((2, 2 + y)) for y in (14, 15, 16)]

    assert column(BRIGHT) == [DARK, (255, 214, 64), lit_colour(63, BRIGHT)]
    assert DARK < column(DIM)[1] < column(BRIGHT)[1]
    assert column(OFF) == [DARK] * 3
