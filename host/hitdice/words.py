"""Small pieces of English, and text with a style that any front end can show."""

import unicodedata
from collections.abc import Iterable, Sequence

MOST_LISTED = 12


class Styled(str):
    """Text with a style such as "bold red". Pass it as a part of its own: joining loses it."""

    style: str


def styled(text: object, style: str) -> Styled:
    part = Styled(text)
    part.style = style
    return part


def bold(text: object) -> Styled:
    return styled(text, "bold")


def dim(text: object) -> Styled:
    return styled(text, "dim")


def between(joint: str, parts: Iterable[str]) -> list[str]:
    """As `join`, keeping each part's style and leaving out the empty ones."""
    return [piece for part in parts if part for piece in (joint, part)][1:]


def counted(count: int, thing: str, things: str = "") -> str:
    """1 action, 1,200 actions."""
    return f"{count:,} {thing if count == 1 else things or thing + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def times(count: object, name: str) -> str:
    """3 × Goblin, or just Goblin."""
    return name if count == 1 else f"{count} × {name}"


def either(names: Sequence[object], joiner: str = "or") -> str:
    """A, B or C."""
    texts = [str(name) for name in names[:MOST_LISTED]]
    texts += [f"{len(names) - MOST_LISTED} more"] * (len(names) > MOST_LISTED)
    return f" {joiner} ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def width(text: str) -> int:
    """How many columns it takes in a terminal."""
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )
