"""Helpers for English wording, for matching typed names, and for styled text in any front end."""

import re
import time
import unicodedata
from collections.abc import Iterable, Sequence

MAX_LISTED = 12  # names that a sentence lists before it says "N more"
# Plain forms of letters that Unicode does not decompose, and of signs that are typed several ways.
_PLAIN_FORMS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | {"’": "'", "‘": "'", "−": "-", "_": " "}
)


class Styled(str):
    """Text with a style such as "bold red".

    Pass it to the front end as a separate string, since joining or formatting it loses the style.
    """

    style: str


def styled(text: object, style: str) -> Styled:
    part = Styled(text)
    part.style = style
    return part


def bold(text: object) -> Styled:
    return styled(text, "bold")


def dim(text: object) -> Styled:
    return styled(text, "dim")


def interleave(separator: str, parts: Iterable[str]) -> list[str]:
    """Return the non-empty parts with `separator` between them, as a list that keeps each style."""
    pieces: list[str] = []
    for part in parts:
        if part:
            if pieces:
                pieces.append(separator)
            pieces.append(part)
    return pieces


def counted(count: int, singular: str, plural: str = "") -> str:
    """Return a count with its noun, such as "1 action" or "1,200 actions"."""
    if count == 1:
        return f"{count:,} {singular}"
    return f"{count:,} {plural or singular + 's'}"


def with_commas(text: str) -> str:
    """Return the text with commas in its long numbers, such as "1,200 gold"."""
    return re.sub(r"\d{4,}", lambda digits: f"{int(digits[0]):,}", text)


def signed(number: int) -> str:
    """Return a number with a plus sign or a typographic minus sign."""
    return f"{number:+}".replace("-", "−")


def times(count: object, name: str) -> str:
    """Return a name with its count, such as "3 × Goblin", or just "Goblin" for a count of 1."""
    return name if count == 1 else f"{count} × {name}"


def list_text(names: Sequence[object], conjunction: str = "or") -> str:
    """Return names as a list in English, such as "A, B or C"."""
    texts = [str(name) for name in names[:MAX_LISTED]]
    if len(names) > MAX_LISTED:
        texts.append(f"{len(names) - MAX_LISTED} more")
    if not texts:
        return ""
    separator = "; " if any(", " in text for text in texts) else ", "
    leading = separator.join(texts[:-1])
    last = texts[-1]
    if leading and last:
        return f"{leading} {conjunction} {last}"
    return leading or last


def rooms_text(numbers: Sequence[int]) -> str:
    """Return room numbers with their noun, such as "room 3" or "rooms 3, 4 and 7"."""
    return f"{'room' if len(numbers) == 1 else 'rooms'} {list_text(numbers, 'and')}"


def date_text(unix_time: int) -> str:
    """Return a Unix time as a local date, such as "5 March 2025"."""
    local_time = time.localtime(unix_time)
    return f"{local_time.tm_mday} {time.strftime('%B %Y', local_time)}"


def width(text: str) -> int:
    """Return how many columns the text takes in a terminal."""
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )


def fold(text: str) -> str:
    """Return the text in lower case, with no accents and single spaces, for comparing names."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    unaccented = "".join(
        character for character in decomposed if not unicodedata.combining(character)
    )
    return " ".join(unaccented.translate(_PLAIN_FORMS).split())


def nearest(typed: str, names: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Return the name most like `typed`, or None if no similarity reaches `cutoff` (0 to 1)."""
    from difflib import get_close_matches

    by_folded_name = {fold(name): name for name in names}
    matches = get_close_matches(fold(typed[:100]), by_folded_name, 1, cutoff)
    return by_folded_name[matches[0]] if matches else None


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """Return a question that suggests the name most like `typed`, or "" if none is close."""
    suggestion = nearest(typed, names)
    return f"Did you mean {suggestion}?" if suggestion else ""
