"""Renders a map and its key as one HTML page to print, which needs no other file."""

from markupsafe import Markup

from hitdice.core.players.map_view import KeyEntry, MapPage
from hitdice.dungeon.drawing.svg import page_picture, svg_element
from hitdice.web.templates import render


def map_html(
    pages: list[MapPage],
    titles: list[str],
    keys: list[list[KeyEntry]],
    shows_names: bool,
    marker: str,
) -> str:
    """Return the page. `titles` and `keys` go with `pages`, and `marker` says what wrote it."""
    levels = [
        (title, Markup(svg_element(page_picture(page, "", shows_names), title)), key)
        for page, title, key in zip(pages, titles, keys, strict=True)
    ]
    return render("map.html", levels=levels, marker=marker)
