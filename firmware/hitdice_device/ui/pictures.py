"""Dice, icons and the tumble. tools/glyphs/pictures.txt has the drawings."""

from framebuf import MONO_VLSB, FrameBuffer

from hitdice_device.ui.text import FOLDER, NORMAL, SMALL
from hitdice_rules import const
from hitdice_rules.record import DROPPED, SUCCEEDS

SHAPES = (4, 6, 8, 10, 12, 20)  # any other die is round
ICONS = ("skull", "heart", "star", "crown", "fire", "grave", "whole")
SIZE = 16  # of the room for a picture, each way
_DICE = len(SHAPES) + 1
_DROP = b"\6\3\3\4\3\3\3"  # of a face's number, from the top of each shape
_FACES = tuple(map(str, range(13)))  # a Pico takes 0.5 ms to make any new string
_FATE = const(("", "+", "−"))
_BOUNCE = (2, 18, 6, 20, 12, 17)

_BITMAPS = memoryview(bytearray(30 * (2 * _DICE + len(ICONS))))
with open(FOLDER + "pictures.bin", "rb") as file:
    file.readinto(_BITMAPS)


def _blit(fb: FrameBuffer, x: int, y: int, number: int) -> None:
    fb.blit(FrameBuffer(_BITMAPS[30 * number :], 15, SIZE, MONO_VLSB), x, y, 0)


def icon(fb: FrameBuffer, x: int, y: int, name: str) -> None:
    _blit(fb, x, y, 2 * _DICE + ICONS.index(name))


def dice(fb: FrameBuffer, x: int, y: int, row: "list[tuple[int, int, int]]") -> None:
    """Each is (sides, a face below 100, its mark). A success is solid. A Fate die has 0 sides."""
    for sides, face, mark in row:
        shape, solid = (SHAPES + (sides,)).index(sides or 6), mark == SUCCEEDS
        _blit(fb, x, y, shape + _DICE if solid else shape)
        font, left = (NORMAL, x + 5) if face < 10 else (SMALL, x + 3)
        text = _FACES[face] if face < len(_FACES) else str(face)
        text = text if sides else _FATE[face]
        font.draw(fb, text, left, y + _DROP[shape] + (1 if face > 9 else 0), not solid)
        if mark == DROPPED:
            fb.line(x, y + 14, x + 14, y, 1)
        x += SIZE


def tumble(fb: FrameBuffer, x: int, y: int, moment: "tuple[int, list[int], bool]") -> None:
    """`moment` is (frame, each die's sides, whether fire flies). Its faces are made up."""
    frame, sizes, fiery = moment
    if fiery:
        left = x + 12 + 24 * frame
        icon(fb, left, y + 12, "fire")
        for spark in range(5):
            length = min(left - x - 2, 8 + 11 * ((spark + frame) % 3))
            fb.hline(left - 2 - length, y + 15 + 3 * spark, length, 1)
        return
    for at, sides in enumerate(sizes):
        face = (5 * frame + 3 * at) % min(sides, 99) + 1
        left = x + 62 - 12 * len(sizes) + 24 * at + 2 * frame
        dice(fb, left, y + _BOUNCE[(frame + at) % 6], [(sides, face, SUCCEEDS)])
