"""Renders a map's pages as SVG: with a title and a legend, or bare for the table screen."""

from functools import cache
from html import escape
from math import cos, pi, sin
from random import Random
from typing import NamedTuple

from hitdice.core.players.map_view import MapPage
from hitdice.dungeon.drawing.arrangement import arrange
from hitdice.dungeon.drawing.canvas import Canvas
from hitdice.dungeon.drawing.signs import INK, SIDE, SIGNS, sign, text
from hitdice.squares import FEET_PER_SQUARE
from hitdice.words import width

_MARGIN = 4  # squares to the left and right of the floor, where stairs have their labels
_MARGIN_ABOVE = 2.5  # and below
_NARROWEST = 36  # squares, so that a few rooms are not drawn huge
_WINDOW = (34, 32)  # the most squares that the table screen shows, around the party
_SMALLEST_WINDOW = (18, 10)
_HATCH_CELL = 10  # the side of one bunch of hatching lines, in SVG units
_HATCH_CELLS = 6  # along each side of the pattern
_TEXT = f'font-family="Georgia, \'Liberation Serif\', serif" text-anchor="middle" fill="{INK}"'


class Picture(NamedTuple):
    """SVG elements that fill a rectangle from 0,0."""

    elements: str
    width: float
    height: float


@cache
def _hatching() -> str:
    """Return a path of short parallel lines, in bunches at different angles, that tiles."""
    random = Random(1)
    lines = []
    for row in range(_HATCH_CELLS):
        for column in range(_HATCH_CELLS):
            angle = (row + column) % 2 * pi / 2 + random.random() * 1.2 + 0.2
            along, across = (cos(angle) * 4.6, sin(angle) * 4.6), (-sin(angle) * 3, cos(angle) * 3)
            for offset in (-1, 0, 1):
                x = (column + 0.5) * _HATCH_CELL + offset * across[0] - along[0]
                y = (row + 0.5) * _HATCH_CELL + offset * across[1] - along[1]
                lines.append(f"M{x:.1f} {y:.1f}l{2 * along[0]:.1f} {2 * along[1]:.1f}")
    return "".join(lines)


def _patterns(suffix: str) -> str:
    def pattern(name: str, side: int, content: str) -> str:
        size = f'width="{side}" height="{side}" patternUnits="userSpaceOnUse"'
        return f'<pattern id="{name}{suffix}" {size}>{content}</pattern>'

    hatching = f'<path d="{_hatching()}" stroke="#333" stroke-width="0.9"/>'
    grid = f'<path d="M0 0h{SIDE}v{SIDE}H0z" fill="none" stroke="#999" stroke-width="0.6"/>'
    return "".join(
        [
            "<defs>",
            pattern("hatch", _HATCH_CELL * _HATCH_CELLS, hatching),
            pattern("grid", SIDE, grid),
            pattern("water", SIDE, sign("water", SIDE / 2, SIDE / 2)),
            "</defs>",
        ]
    )


def _moved(elements: str, x: float, y: float, scale: float = 1) -> str:
    return f'<g transform="translate({x:g} {y:g}) scale({scale:g})">{elements}</g>'


def _legend(signs_used: set[str], has_scale: bool, full_width: float, scale: float) -> Picture:
    """Return a page's signs and its scale bar, in centred rows. `scale` enlarges the signs."""
    entries = []
    for name, (words, _, _) in SIGNS.items():
        if name in signs_used:
            length = 6.6 * len(words)
            elements = sign(name, 12, 0) + text(words, 28 + length / 2, 0, 13)
            entries.append((_moved(elements, 0, 0, scale), (48 + length) * scale))
    if has_scale:
        bar = "".join(
            f'<rect x="{index * SIDE}" y="-3" width="{SIDE}" height="6" stroke="{INK}" '
            f'fill="{"#fff" if index % 2 else INK}"/>'
            for index in range(5)
        )
        words = f"{5 * FEET_PER_SQUARE} feet. One square is {FEET_PER_SQUARE} feet."
        entries.append(
            (bar + text(words, 5 * SIDE + 104 * scale, 0, 13 * scale), 100 + 215 * scale)
        )
    rows: list[list[tuple[str, float]]] = [[]]
    for entry in entries:
        if sum(length for _, length in [*rows[-1], entry]) > full_width - SIDE:
            rows.append([])
        rows[-1].append(entry)
    parts = []
    for index, row in enumerate(rows):
        x = (full_width - sum(length for _, length in row)) / 2 + 10 * scale
        for elements, length in row:
            parts.append(_moved(elements, round(x), round((index + 0.5) * 30 * scale)))
            x += length
    return Picture("".join(parts), full_width, len(rows) * 30 * scale + 10)


def page_picture(page: MapPage, title: str, shows_names: bool) -> Picture:
    """Return a page with its legend, and with a title unless that is empty."""
    arrangement = arrange(page)
    squares_across = max(_NARROWEST, arrangement.width + 2 * _MARGIN)
    full_width = squares_across * SIDE
    scale = round(max(1, squares_across / 48, arrangement.height / 52), 2)
    suffix = f"-{page.level}"
    canvas = Canvas(suffix, min(scale, 2), shows_names)
    canvas.draw(arrangement, page.links)
    parts = [_patterns(suffix)]
    top = 0.0
    if title:
        size = round(min(28 * scale, 1.6 * full_width / width(f" {title}")), 1)
        parts.append(text(title, full_width / 2, 32 * scale, size, 'font-weight="bold"'))
        top = 48 * scale
    left = (squares_across - arrangement.width) / 2 * SIDE
    parts.append(_moved("".join(canvas.parts), left, round(top + _MARGIN_ABOVE * SIDE)))
    top += (arrangement.height + 2 * _MARGIN_ABOVE) * SIDE
    legend = _legend(canvas.signs_used, bool(page.sections), full_width, scale)
    parts.append(_moved(legend.elements, 0, round(top)))
    return Picture("".join(parts), full_width, round(top + legend.height))


def svg_element(picture: Picture, label: str, attributes: str = "") -> str:
    """Return a picture as an `svg` element. `label` describes it for a screen reader."""
    size = f"{picture.width:g} {picture.height:g}"
    return (
        f'<svg{attributes} viewBox="0 0 {size}" role="img" aria-label="{escape(label)}" {_TEXT}>'
        f'<rect width="100%" height="100%" fill="#fff"/>{picture.elements}</svg>'
    )


def svg_file(pages: list[MapPage], titles: list[str], shows_names: bool, marker: str) -> str:
    """Return a file with each page below the one before. `marker` says what wrote the file."""
    pictures = [
        page_picture(page, title, shows_names) for page, title in zip(pages, titles, strict=True)
    ]
    full_width = max(picture.width for picture in pictures)
    parts = []
    top = 0.0
    for picture in pictures:
        parts.append(_moved(picture.elements, (full_width - picture.width) / 2, top))
        top += picture.height
    attributes = f' xmlns="http://www.w3.org/2000/svg" width="{full_width:g}" height="{top:g}"'
    element = svg_element(Picture("".join(parts), full_width, top), titles[0], attributes)
    return f"<!-- {marker} -->\n{element}\n"


def screen_svg(page: MapPage) -> str:
    """Return the part of a page that is around the party, with no title or legend."""
    arrangement = arrange(page)
    canvas = Canvas("", 1, shows_names=True)
    canvas.draw(arrangement, page.links)
    here = next(room for room in page.rooms() if room.has_party)
    centre = arrangement.room_bounds()[here.number].centre()
    extents = arrangement.width, arrangement.height
    corner, size = [], []
    for axis, margin in enumerate((_MARGIN, _MARGIN_ABOVE)):
        whole = extents[axis] + 2 * margin
        shown = min(_WINDOW[axis], max(_SMALLEST_WINDOW[axis], whole))
        start = min(max(0, centre[axis] + margin - shown / 2), whole - shown)
        corner.append((margin - (start if shown < whole else start / 2)) * SIDE)
        size.append(shown * SIDE)
    elements = _patterns("") + _moved("".join(canvas.parts), *corner)
    return svg_element(Picture(elements, *size), f"A map. The party is in room {here.number}.")
