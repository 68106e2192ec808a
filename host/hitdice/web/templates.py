"""Renders the pages' Jinja templates. Values are escaped, so they cannot become markup."""

import re
import unicodedata

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from hitdice.dungeon.drawing.svg import screen_svg
from hitdice.web import charts
from hitdice.words import counted, date_text

# Control codes, lone surrogates, and the marks that reorder a line.
_INVISIBLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def name_parts(name: str, tail_length: int) -> tuple[str, str]:
    """Split a name into a start, which a page may shorten, and an end, which it keeps.

    The end has the name's last `tail_length` characters, and the whole of any number that ends it.
    A name that is not in the Latin, Greek or Cyrillic alphabet is split only before such a number,
    since its letters may join up or combine.
    """
    number_at = len(re.sub(r" ?\d+$", "", name))
    can_split_anywhere = all(ord(c) < 0x530 and not unicodedata.combining(c) for c in name)
    at = min(number_at, len(name) - tail_length) if can_split_anywhere else number_at
    return (name[:at], name[at:]) if at > 3 else ("", name)


TEMPLATES = Environment(
    loader=PackageLoader(__package__, "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters |= {
    "thousands": "{:,}".format,
    "counted": counted,
    "date": date_text,
    "name_parts": name_parts,
    "map_picture": lambda page: Markup(screen_svg(page)),
}
TEMPLATES.globals["charts"] = charts


def render(template: str, **values: object) -> str:
    """Render a template, with any invisible character replaced by U+FFFD."""
    return _INVISIBLE.sub("\ufffd", TEMPLATES.get_template(template).render(values))
