"""Small pieces of English, and text with a style that any front end can show."""

import unicodedata
from collections.abc import Iterable, Sequence

MAX_LISTED = 12
# Letters that Unicode does not take apart, and signs that people type in several ways.
_ALIKE = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | {"’": "'", "‘": "'", "−": "-", "_": " "}
)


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
    texts = [str(name) for name in names[:MAX_LISTED]]
    texts += [f"{len(names) - MAX_LISTED} more"] * (len(names) > MAX_LISTED)
    return f" {joiner} ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def width(text: str) -> int:
    """How many columns it takes in a terminal."""
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )


def fold(text: str) -> str:
    """Lower case, no accents and single spaces."""
    apart = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(character for character in apart if not unicodedata.combining(character))
    return " ".join(bare.translate(_ALIKE).split())


def nearest(typed: str, names: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The name that this is a slip for, if they are at least that alike."""
    from difflib import get_close_matches

    by_fold = {fold(name): name for name in names}
    return next(map(by_fold.get, get_close_matches(fold(typed[:100]), by_fold, 1, cutoff)), None)


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    close = nearest(typed, names)
    return f"Did you mean {close}?" if close else ""
