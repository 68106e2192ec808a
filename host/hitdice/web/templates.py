"""Renders the pages' Jinja templates. Values are escaped, so they cannot become markup."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined

from hitdice.campaign.evenings import date_text
from hitdice.web import charts
from hitdice.words import counted

# Control codes, lone surrogates, and the marks that reorder a line.
_INVISIBLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

TEMPLATES = Environment(
    loader=PackageLoader(__package__, "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters |= {"thousands": "{:,}".format, "counted": counted, "date": date_text}
TEMPLATES.globals["charts"] = charts


def render(template: str, **values: object) -> str:
    """Render a template, with any invisible character replaced by U+FFFD."""
    return _INVISIBLE.sub("\ufffd", TEMPLATES.get_template(template).render(values))
