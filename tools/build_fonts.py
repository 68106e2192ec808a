"""Builds the display's fonts from the public-domain X11 "fixed" fonts, and its pictures.

    sudo apt install xfonts-base pcf2bdf
    python tools/build_fonts.py

A font file is:

    2 bytes    cell: the width of the widest common glyph, and of the widest rare one
    2 bytes    the count of rare glyphs (big-endian, as below)
    128 bytes  the advances of the common glyphs: ASCII by its code, with the signs just below 32
    128 times  a bitmap: `cell` MONO_VLSB bytes for each 8 rows

The firmware keeps that much in RAM. It reads a rare glyph when it meets one:

    2 bytes each   their code points, ascending
    a record each  the advance in one byte, then the bitmap

pictures.bin has 15x16 MONO_VLSB bitmaps: each shape of die in outline, each solid, then the icons.
"""

import argparse
import re
import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path

import hitdice.virtual  # noqa: F401  (gives CPython a framebuf)
from hitdice_device.ui.pictures import ICONS, SHAPES
from hitdice_device.ui.text import SIGNS

HERE = Path(__file__).resolve().parent
Glyph = list[str]  # rows of "#" and "."

# The code points of the 128 common glyphs, in order.
COMMON = [*map(ord, SIGNS.rjust(0x20, "?")), *range(0x20, 0x7F), ord("?")]
LATIN_1 = [code for code in range(0xA1, 0x100) if code != 0xAD]
MANY_SCRIPTS = [
    *LATIN_1,
    *range(0x100, 0x180),  # Latin Extended-A
    *range(0x218, 0x21C),  # Romanian
    *range(0x386, 0x3CF),  # Greek
    *range(0x400, 0x460),  # Cyrillic
    *map(ord, "ҐґẀẁẂẃẄẅỲỳ—‘’“”€≤≥⅓⅔"),
]


@dataclass(frozen=True)
class Recipe:
    """How to make one of our fonts from an X11 font."""

    name: str
    source: str
    top: int  # rows of the source above this are dropped
    height: int
    gap: int  # pixels between two glyphs
    space: int  # the width of a space
    rare: list[int]  # the code points that are read from flash only when they are needed


RECIPES = [
    Recipe("small", "5x8", top=0, height=8, gap=1, space=3, rare=MANY_SCRIPTS),
    Recipe("normal", "6x10", top=0, height=10, gap=1, space=4, rare=MANY_SCRIPTS),
    Recipe("big", "10x20", top=3, height=16, gap=2, space=6, rare=LATIN_1),
]


def read_source(path: Path) -> dict[int, Glyph]:
    """Return the glyphs of an X11 font, by code point."""
    bdf = subprocess.run(["pcf2bdf", path], check=True, capture_output=True, text=True).stdout
    pattern = r"^ENCODING (\d+).*?^BBX (\d+).*?^BITMAP\n(.*?)ENDCHAR"
    return {
        int(code): [
            f"{int(row, 16):0{len(row) * 4}b}"[: int(width)].translate(str.maketrans("01", ".#"))
            for row in bitmap.split()
        ]
        for code, width, bitmap in re.findall(pattern, bdf, re.DOTALL | re.MULTILINE)
    }


def read_drawn(name: str) -> dict[str, Glyph]:
    """Return the glyphs in tools/glyphs/NAME.txt, by their character or name.

    Each block of that file is a line of names, and then their pictures side by side.
    """
    glyphs = {}
    for block in (HERE / "glyphs" / f"{name}.txt").read_text(encoding="utf-8").split("\n\n"):
        characters, *rows = (line.split() for line in block.splitlines())
        for column, character in enumerate(characters):
            glyphs[character] = [row[column] for row in rows]
    return glyphs


def crop_rows(glyph: Glyph, recipe: Recipe) -> Glyph | None:
    """Crop a glyph to the font's height, shortening a descender if necessary.

    Returns None if that would cut off its top.
    """
    if "#" in "".join(glyph[: recipe.top]):
        return None
    rows = glyph[recipe.top :]
    while len(rows) > recipe.height:
        if "#" not in rows[-1]:
            rows.pop()
            continue
        repeated = [row for row in range(1, len(rows)) if rows[row] == rows[row - 1]]
        # Drop a repeated row of the descender, or else the third row from the bottom.
        del rows[repeated[-1] if repeated and repeated[-1] >= recipe.height - 3 else -3]
    return rows


def trim_columns(glyph: Glyph) -> Glyph:
    """Remove the blank columns on both sides of a glyph."""
    inked = [x for x in range(len(glyph[0])) if any(row[x] == "#" for row in glyph)]
    return [row[inked[0] : inked[-1] + 1] if inked else "" for row in glyph]


def collect(recipe: Recipe, folder: Path) -> dict[int, Glyph]:
    """Return a font's glyphs by code point. Our own drawings replace those of the source."""
    source = read_source(folder / f"{recipe.source}.pcf.gz")
    glyphs = {ord(character): glyph for character, glyph in read_drawn(recipe.name).items()}
    for code in COMMON + recipe.rare:
        if code not in glyphs and code in source and (rows := crop_rows(source[code], recipe)):
            glyphs[code] = rows
    # A font that lacks one of the signs uses the small font's, extended downwards.
    for character, glyph in read_drawn("small").items():
        if character in SIGNS:
            glyphs.setdefault(ord(character), glyph + glyph[-1:] * (recipe.height - len(glyph)))
    # The sources hold a few letters with no ink, which are better shown as missing.
    glyphs = {c: trim_columns(g) for c, g in glyphs.items() if c == 0x20 or "#" in "".join(g)}
    # Digits of equal width keep a changing number from shifting what follows it.
    digits = range(ord("0"), ord("9") + 1)
    width = max(len(glyphs[code][0]) for code in digits)
    for code in digits:
        glyphs[code] = [row.center(width, ".") for row in glyphs[code]]
    return glyphs


def vlsb(glyph: Glyph, width: int) -> bytes:
    """Encode a glyph in MicroPython's MONO_VLSB format: one byte for 8 rows of a column."""
    rows = [row.ljust(width) for row in glyph]
    return bytes(
        sum((row[x] == "#") << y for y, row in enumerate(rows[top : top + 8]))
        for top in range(0, len(rows), 8)
        for x in range(width)
    )


def outline(glyph: Glyph) -> Glyph:
    """Keep only the pixels on the edge of a solid shape."""
    ink = {(x, y) for y, row in enumerate(glyph) for x, dot in enumerate(row) if dot == "#"}
    edge = {(x, y) for x, y in ink if {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} - ink}
    return [
        "".join("#" if (x, y) in edge else "." for x in range(len(row)))
        for y, row in enumerate(glyph)
    ]


def pack_pictures() -> bytes:
    """Return the content of pictures.bin."""
    drawn = read_drawn("pictures")
    dice = [drawn[f"d{sides}"] for sides in SHAPES] + [drawn["other"]]
    return b"".join(
        vlsb(glyph, 15) for glyph in [*map(outline, dice), *dice, *(drawn[name] for name in ICONS)]
    )


def pack(recipe: Recipe, glyphs: dict[int, Glyph]) -> bytes:
    """Return the content of a font file."""
    rare = sorted(glyphs.keys() - set(COMMON))
    cell, rare_cell = (max(len(glyphs[code][0]) for code in codes) for codes in (COMMON, rare))

    def advance(code: int) -> int:
        width = len(glyphs[code][0])
        return width + recipe.gap if width else recipe.space

    return b"".join(
        [
            struct.pack(">BBH", cell, rare_cell, len(rare)),
            bytes(map(advance, COMMON)),
            *(vlsb(glyphs[code], cell) for code in COMMON),
            struct.pack(f">{len(rare)}H", *rare),
            *(bytes([advance(code)]) + vlsb(glyphs[code], rare_cell) for code in rare),
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the display's fonts.")
    parser.add_argument("--source", type=Path, default=Path("/usr/share/fonts/X11/misc"))
    parser.add_argument(
        "--output", type=Path, default=HERE.parent / "firmware/hitdice_device/ui/fonts"
    )
    args = parser.parse_args()
    (args.output / "pictures.bin").write_bytes(pack_pictures())
    for recipe in RECIPES:
        glyphs = collect(recipe, args.source)
        size = (args.output / f"{recipe.name}.bin").write_bytes(pack(recipe, glyphs))
        print(f"{recipe.name}.bin: {len(glyphs)} glyphs, {size} bytes")


if __name__ == "__main__":
    main()
