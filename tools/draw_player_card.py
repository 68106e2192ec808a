"""Redraws the screens and signs in docs/player-card.html, and leaves its words alone.

    python tools/draw_player_card.py

A screen comes from the picture of that name in docs/images, and a sign from the device's font.
"""

import re
from pathlib import Path

from build_fonts import Glyph, read_drawn
from PIL import Image

DOCS = Path(__file__).resolve().parent.parent / "docs"
CARD = DOCS / "player-card.html"
SCALE = 4  # of the pictures in docs/images


def screen_pixels(name: str) -> Glyph:
    """Read the display's pixels back from an enlarged screenshot in docs/images."""
    with Image.open(DOCS / f"images/{name}.png") as picture:
        grey = picture.convert("L")
    shades = grey.tobytes()
    starts = range(0, len(shades), grey.width * SCALE)
    rows = (shades[start : start + grey.width : SCALE] for start in starts)
    return ["".join("#" if shade > 64 else "." for shade in row) for row in rows]


def sign_pixels(characters: str) -> Glyph:
    """Return the pixels of these characters side by side, in the device's small font."""
    font = read_drawn("small")
    return [".".join(row) for row in zip(*(font[sign] for sign in characters), strict=True)]


def svg_for(tag: re.Match[str]) -> str:
    """Redraw one <svg> of the card, with a horizontal stroke for each run of lit pixels."""
    kind, name = tag.groups()
    rows = screen_pixels(name) if kind == "screen" else sign_pixels(name)
    strokes = "".join(
        f"M{run.start()} {y}h{len(run[0])}"
        for y, row in enumerate(rows)
        for run in re.finditer("#+", row)
    )
    view = f"0 -.5 {len(rows[0])} {len(rows)}"
    return f'<svg data-{kind}="{name}" viewBox="{view}"><path d="{strokes}"/></svg>'


def redrawn(card: str) -> str:
    """Return the card's HTML with every screen and sign drawn again."""
    return re.sub(r'<svg data-(screen|signs)="([^"]+)".*?</svg>', svg_for, card)


if __name__ == "__main__":
    CARD.write_text(redrawn(CARD.read_text("utf-8")), encoding="utf-8", newline="\n")
