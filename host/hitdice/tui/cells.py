"""Draws the display's pixels as terminal characters, without losing any pixel."""

from typing import NamedTuple

from hitdice.virtual.picture import HEIGHT, WIDTH


class Cells(NamedTuple):
    """A drawing style: how many pixels one character holds, and the character for each pattern."""

    across: int  # a character's width in pixels
    down: int  # a character's height in pixels
    characters: str  # by pattern: bit n is the nth pixel, counted down each column in turn

    @property
    def columns(self) -> int:
        return WIDTH // self.across

    @property
    def rows(self) -> int:
        return HEIGHT // self.down

    def row(self, frame: bytes, row: int) -> str:
        """Return the characters for one terminal row of a MONO_VLSB frame."""
        page, shift = divmod(row * self.down, 8)
        mask = (1 << self.down) - 1
        patterns = [byte >> shift & mask for byte in frame[page * WIDTH : (page + 1) * WIDTH]]
        if self.across == 2:
            pairs = zip(patterns[::2], patterns[1::2], strict=True)
            patterns = [left | right << self.down for left, right in pairs]
        return "".join(self.characters[pattern] for pattern in patterns)


def _braille(pattern: int) -> str:
    # Braille's fourth row was added later, so its two dots have the highest bits.
    dots = (0x01, 0x02, 0x04, 0x40, 0x08, 0x10, 0x20, 0x80)
    lit = sum(dot for bit, dot in enumerate(dots) if pattern >> bit & 1)
    return chr(0x2800 + lit) if lit else " "


BLOCKS = Cells(1, 2, " ▀▄█")
QUADRANTS = Cells(2, 2, " ▘▖▌▝▀▞▛▗▚▄▙▐▜▟█")
BRAILLE = Cells(2, 4, "".join(map(_braille, range(256))))
STYLES = {"blocks": BLOCKS, "quadrants": QUADRANTS, "braille": BRAILLE}


def best_cells(columns: int, rows: int) -> Cells:
    """Return blocks if they fit in this many columns and rows, and otherwise braille.

    Quadrants are never chosen automatically, since they draw each pixel twice as tall as it is
    wide.
    """
    return BLOCKS if columns >= BLOCKS.columns and rows >= BLOCKS.rows else BRAILLE
