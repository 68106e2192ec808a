"""The pictures on result screens, and the tumble of dice before them."""

from binascii import unhexlify

from framebuf import MONO_VLSB, FrameBuffer

from hitdice_device.text import BIG

# 15x16 pixels each, as MONO_VLSB.
_PICTURES = {
    "skull": "00f0f8383c3cfcfcfc3c3c38f8f0000003077e7e1e7b197b1e7e7e070300",
    "heart": "f0f8fcfcfcb81040f0f8fcfcfcf8f0000103070f1f39743e1f0f07030100",
    "star": "40c0c0c0c0c0f0fcf0c0c0c0c0c040000060393f1f1f0f1f1f3f39600000",
    "crown": "f8e0c08000e0f8fcf8e00080c0e0f86f6f6f6b6f6f6f6b6f6f6f6b6f6f6f",
}
# A face's pips, as places in a 3x3 grid.
_PIPS = ((4,), (0, 8), (0, 4, 8), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))
_BOUNCE = (2, 14, 5, 15, 10, 13)
_DOUBLED = b"\x00\x03\x0c\x0f\x30\x33\x3c\x3f\xc0\xc3\xcc\xcf\xf0\xf3\xfc\xff"


def huge(fb: FrameBuffer, x: int, y: int, text: str) -> None:
    """A picture, 128x32: up to six big digits at twice their size, centred."""
    width = BIG.width(text)
    small, large = bytearray(2 * width), bytearray(8 * width)
    BIG.draw(FrameBuffer(small, width, 16, MONO_VLSB), text, 0, 0)
    for at, byte in enumerate(small):
        if byte:
            to = 2 * at + (2 * width if at >= width else 0)
            large[to] = large[to + 1] = _DOUBLED[byte & 15]
            large[to + 2 * width] = large[to + 2 * width + 1] = _DOUBLED[byte >> 4]
    fb.blit(FrameBuffer(large, 2 * width, 30, MONO_VLSB), x + 65 - width, y + 2)


def draw(fb: FrameBuffer, x: int, y: int, name: str) -> None:
    fb.blit(FrameBuffer(bytearray(unhexlify(_PICTURES[name])), 15, 16, MONO_VLSB), x + 1, y)


def tumble(fb: FrameBuffer, x: int, y: int, moment: tuple[int, int]) -> None:
    """`moment` is (frame, how many dice). The pips are for show: the roll is saved already."""
    frame, dice = moment
    for die in range(dice):
        left = x + 58 - 13 * dice + 26 * die + 2 * frame
        top = y + _BOUNCE[(frame + die) % 6]
        fb.fill_rect(left + 1, top, 19, 21, 1)
        fb.fill_rect(left, top + 1, 21, 19, 1)
        for pip in _PIPS[(5 * frame + 2 * die + 4) % 6]:
            fb.fill_rect(left + 3 + pip % 3 * 6, top + 3 + pip // 3 * 6, 3, 3, 0)
