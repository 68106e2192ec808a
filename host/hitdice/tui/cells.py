"""The display's pixels as terminal characters, none of them dropped."""

from typing import NamedTuple

from hitdice.virtual.picture import HEIGHT, WIDTH


class Cells(NamedTuple):
    """A way to draw: how many pixels one character holds, and the character for each pattern."""

    across: int
    down: int
    characters: str  # by pattern: bit n is the nth pixel, counted down each column in turn

    @property
    def columns(self) -> int:
        return WIDTH // self.across

    @property
    def rows(self) -> int:
        return HEIGHT // self.down

    def row(self, frame: bytes, row: int) -> str:
        page, shift = divmod(row * self.down, 8)
        mask = (1 << self.down) - 1
        slivers = [byte >> shift & mask for byte in frame[page * WIDTH : (page + 1) * WIDTH]]
        if self.across == 2:
            pairs = zip(slivers[::2], slivers[1::2], strict=True)
            slivers = [left | right << self.down for left, right in pairs]
        return "".join(self.characters[pattern] for pattern in slivers)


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
    """Quadrants are never chosen unasked, since they draw each pixel twice as tall as it is."""
    return BLOCKS if columns >= BLOCKS.columns and rows >= BLOCKS.rows else BRAILLE
