"""Parses button scripts, such as `down*3 ok expect Goblin`. Runs on MicroPython too."""

from hitdice.errors import Problem
from hitdice.virtual.bench import STANDARD_BUTTONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    Step = tuple[str, str, int]  # the verb; its button, path or text; its count or milliseconds

_VERBS = ("hold", "wait", "shot", "expect", "screen", "restart")
_MAX_PRESSES = 10_000
_MAX_WAIT_MS = 86_400_000


def parse(line: str, buttons: "Iterable[str]" = ()) -> "list[Step]":
    """Return the steps on one line. Raise Problem for the whole line if any part is wrong."""
    names = STANDARD_BUTTONS + tuple(name for name in buttons if name not in STANDARD_BUTTONS)
    steps: list[Step] = []
    rest = _without_comment(line)
    while rest:
        word, rest = _next_word(rest)
        if word in ("shot", "expect"):
            steps.append((word, _argument(word, rest), 0))
            break
        if word == "wait":
            word, rest = _next_word(rest)
            steps.append(("wait", "", _number(word, 0, _MAX_WAIT_MS, "wait 500")))
        elif word == "hold":
            name, rest = _next_word(rest)
            if name not in names:
                cause = f"{_quoted(name)} is not a button." if name else "hold needs a button."
                raise Problem(cause, f"Hold one of {', '.join(names)}.")
            hold_ms = 0
            if rest[:1].isdigit():
                word, rest = _next_word(rest)
                hold_ms = _number(word, 1, 60_000, "hold down 2000")
            steps.append(("hold", name, hold_ms))
        elif word in _VERBS:
            steps.append((word, "", 0))
        elif word:
            name, star, count = word.partition("*")
            if name not in names:
                raise Problem(
                    f"{_quoted(word)} is not a button or a command.",
                    f"Use {', '.join(names + _VERBS)}.",
                )
            steps.append(("press", name, _number(count, 1, _MAX_PRESSES, "down*3") if star else 1))
    return steps


def _without_comment(line: str) -> str:
    text = " " + line.replace("\t", " ").replace("\xa0", " ").replace("\ufeff", "")
    return text.partition(" #")[0].strip()


def _next_word(text: str) -> "tuple[str, str]":
    """Return the first word, in lower case with no trailing comma or semicolon, and the rest."""
    word, _, rest = text.partition(" ")
    return word.lower().rstrip(",;"), rest.lstrip()


def _argument(verb: str, text: str) -> str:
    """Return the checked argument of `shot` or `expect`, without any quotes around it."""
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        text = text[1:-1]
    if verb == "shot" and not text.lower().endswith(".png"):
        raise Problem("shot needs a file name that ends in .png.", "Write `shot fight.png`.")
    if not text:
        raise Problem("expect needs some text.", "Write `expect Goblin`.")
    return text


def _number(word: str, minimum: int, maximum: int, example: str) -> int:
    if (
        0 < len(word) < 10
        and all(c in "0123456789" for c in word)
        and minimum <= int(word) <= maximum
    ):
        return int(word)
    cause = f"{_quoted(word)} is not" if word else "It needs"
    raise Problem(f"{cause} a whole number from {minimum} to {maximum}.", f"Write `{example}`.")


def _quoted(word: str) -> str:
    return repr(word if len(word) <= 30 else word[:30] + "…")
