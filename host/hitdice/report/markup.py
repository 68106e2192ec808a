"""HTML in which text is always escaped: only `tag` makes markup."""

import html
import re
from collections.abc import Iterable

_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Markup(str):
    """Safe as it stands."""


def _escaped(part: object) -> str:
    if isinstance(part, Markup):
        return part
    if isinstance(part, Iterable) and not isinstance(part, str):
        return "".join(map(_escaped, part))
    return "" if part is None else html.escape(_INVISIBLE.sub("\ufffd", str(part)))


def tag(name: str, /, *parts: object, **attributes: object) -> Markup:
    """`name` may end in classes, as `td.number`. An underscore in an attribute is a hyphen."""
    name, *classes = filter(None, name.split("."))
    if classes:
        attributes["class"] = " ".join(classes)
    settings = "".join(
        f' {key.replace("_", "-")}="{_escaped(value)}"' for key, value in attributes.items()
    )
    end = "" if name == "meta" else f"</{name}>"
    return Markup(f"<{name}{settings}>{_escaped(parts)}{end}")


def named(name: str) -> Markup:
    """A name in a right-to-left script must not reorder the words around it."""
    return tag("bdi", name)
