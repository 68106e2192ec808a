"""The signs on a map, as SVG in black and white. Each fills one square, and is centred on 0,0.

A sign that belongs in a passage is drawn for someone who walks up the page. Only attributes are
used, since the table screen allows no inline style.
"""

from html import escape

SIDE = 20  # of a square, in SVG units
INK = "#111"
_OUTLINED = f'stroke="{INK}" stroke-width="1.3"'
_DOOR_POSTS = f'<path d="M-10 0h3.5M10 0h-3.5" stroke="{INK}" stroke-width="3"/>'
_DOOR = f'{_DOOR_POSTS}<rect x="-6.5" y="-3.2" width="13" height="6.4" {_OUTLINED} fill='


def text(words: object, x: float, y: float, size: float, more: str = "") -> str:
    """Return text that is centred on a point. `more` has any further attributes."""
    position = f'x="{x:g}" y="{y + 0.35 * size:g}" font-size="{size:g}"'
    attributes = f"{position} {more}".strip()
    return f"<text {attributes}>{escape(str(words))}</text>"


def halo_text(words: object, x: float, y: float, size: float, more: str = "") -> str:
    """Return text with a white outline, which can be read over anything."""
    halo = f'stroke="#fff" stroke-width="{size / 3:.1f}" stroke-linejoin="round"'
    return text(words, x, y, size, f'{halo} paint-order="stroke" {more}'.strip())


# By name: (the words in a legend, the part that turns with the passage, the part that does not).
SIGNS: dict[str, tuple[str, str, str]] = {
    "loose": ("Door", f'{_DOOR}"#fff"/>', ""),
    "stuck": ("Stuck door", f'{_DOOR}"#fff"/><path d="M0 -6.5v13" {_OUTLINED}/>', ""),
    "locked": ("Locked door", f'{_DOOR}"{INK}"/>', ""),
    "hidden": (
        "Hidden door",
        f'<path d="M-10 0h20" stroke="{INK}" stroke-width="3"/>',
        halo_text("S", 0, 0, 13, 'font-weight="bold"'),
    ),
    "portcullis": (
        "Portcullis",
        "".join(f'<circle cx="{x}" r="1.7"/>' for x in (-7.2, -2.4, 2.4, 7.2)),
        "",
    ),
    "stairs": (
        "Stairs",
        f'<path d="M-9 8h18M-7.5 4h15M-6 0h12M-4.5 -4h9M-3 -8h6" {_OUTLINED}/>',
        "",
    ),
    "one-way": (
        "No way back",
        f'<path d="M0 5V-4" {_OUTLINED}/><path d="M0 -9l4.5 7h-9z"/>',
        "",
    ),
    "pit": (
        "Pit",
        "",
        f'<path d="M-7 -7h14v14h-14zl14 14M7 -7l-14 14" fill="#fff" {_OUTLINED}/>',
    ),
    "trap": (
        "Trap",
        "",
        f'<path d="M0 -9l9 16.5h-18z" fill="#fff" stroke-linejoin="round" {_OUTLINED}/>'
        + text("T", 0, 2, 9.5, 'font-weight="bold"'),
    ),
    "column": ("Column", "", f'<circle r="3.4" fill="#fff" stroke="{INK}" stroke-width="2"/>'),
    "water": (
        "Water",
        "",
        '<rect x="-10" y="-10" width="20" height="20" fill="#e4e4e4"/>'
        '<path d="M-8 -4q2 -2.5 4 0t4 0M0 5q2 -2.5 4 0t4 0" fill="none" stroke="#777"/>',
    ),
    "cleared": (
        "Cleared",
        "",
        f'<path d="M-4 0l3 4l6 -9" fill="none" stroke="{INK}" stroke-width="2.2"/>',
    ),
    "party": ("The party", "", '<circle class="party" r="11"/>'),
}


def sign(name: str, x: float, y: float, degrees: float = 0, scale: float = 1) -> str:
    """Return a sign at a point, turned clockwise if it is one that turns."""
    _, turning, upright = SIGNS[name]
    if turning and degrees:
        turning = f'<g transform="rotate({degrees:g})">{turning}</g>'
    scaling = f" scale({scale:g})" if scale != 1 else ""
    return f'<g transform="translate({x:g} {y:g}){scaling}">{turning}{upright}</g>'
