"""Steps through a typed dice expression, and reports errors with a caret under the fault."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from hitdice.errors import Problem
from hitdice.words import width
from hitdice_rules.refusal import Refused

EXAMPLE_REMEDY = "Write it like 2d6+3, 4d6kh3, 3d6! or 6d10>=8. `hitdice roll --help` has the rest."
# Matches where no letter follows, either directly or after an apostrophe or an ampersand.
WORD_END = r"(?!['’&]?[^\W\d_])"
COMPARISON = r"[<>]=?|[=≥≤]"

# Maps capitals, and the full-width letters, dashes and invisible spaces that phones and word
# processors type, to lower-case ASCII. Each character maps to exactly one, so that a position in
# the result is also a position in the original.
_TO_ASCII = {
    **{wide: ord(chr(wide - 0xFEE0).lower()) for wide in range(0xFF01, 0xFF5F)},
    **{capital: capital + 32 for capital in range(ord("A"), ord("Z") + 1)},
    **dict.fromkeys(map(ord, "−–—‐‑‒﹣➖"), ord("-")),
    **dict.fromkeys(map(ord, "\t\n\r\u200b\u200e\u200f\u2060\ufeff"), ord(" ")),
    ord("×"): ord("*"),
    ord("÷"): ord("/"),
}
_SEE_HELP = "`hitdice roll --help` lists what can be rolled."
# Notation that only other dice rollers accept. Each row has a pattern for its start, the words
# that go before "not supported", and advice on what to write instead.
_UNSUPPORTED = (
    (r"\{", "Grouped rolls in braces are", "Roll each part by itself."),
    (r",\s*\d*d[\d%f]|,[\d\s,+d]*\)", "Sets of rolls are", "Add them with +, or put ; between."),
    (r";\s*\d*[dw][\d%f]", "Several rolls at once are", "Only `hitdice roll` takes several."),
    (r"c[sf](?![a-z])", "Critical ranges (cs, cf) are", "Leave that out: it changes no total."),
    (r"s[ad]?(?=\s*$|[-+\d])", "Sorting is", "Leave that out: it changes no total."),
    (r"f[<>=!]*\d", "Failures that cancel successes are", "Count successes, as in 6d10>=8."),
    (r"(?<=!)p(?![a-z])", "Penetrating dice are", "Plain explosions are 3d6!."),
    # As in 3d6!5, or 3d6ie5 ("indefinite explosion").
    (r"(?<=!)\d|ie\d*\b", "That way to choose what explodes is", "Write 3d6e5 or 3d6e>4."),
    (r"uo?(?![a-z])", "Unique dice are", _SEE_HELP),
    # As in 2d6ra1 ("reroll and add"), or 2d6ir1 ("indefinite reroll").
    (r"ra(?![a-z])|ir\d", "That kind of reroll is", "Write 2d6r1, or 2d6ro1 to reroll once."),
    (r"(r[ro]?|e)[hl]\d", "Choosing the highest or lowest to roll again is", _SEE_HELP),
    (r"p[<>]?\d", "Dropping dice by their face is", "Drop the lowest or highest: 4d6dl1."),
    (r"(b|(?<=\d)w)\d+\b", "That spelling of keep is", "Write 4d6kh3 or 2d20kl1."),
    (r"<>|!=", "Not-equal is", "Compare with <, <=, =, >= or >."),
    (r"(?<=f)\.[013-9]", "That kind of Fate die is", "Write 4dF."),
    (r"\.\d", "Decimal numbers are", "Multiply and divide, as in 1d6*3/2."),
    (r"/\*", "That kind of comment is", "Put # before a label."),
    (r"\^|\*\*", "Powers are", "Use + - * / and brackets."),
    (r"%", "Remainders are", "Use + - * / and brackets."),
    (r"[a-z]{3,5}\(", "Functions are", "Use + - * / and brackets. Division rounds down."),
    (r"(?<=\))d[\d%f(]|(?<=d)\(", "A calculated number of dice or sides is", "Work it out first."),
    (r"(min|max)(imum)?( of)?\s*\d", "A least or greatest total is", "For each die, write 8d6mi2."),
)


def ascii_comparison(comparison: str) -> str:
    return {"≥": ">=", "≤": "<="}.get(comparison, comparison)


class Scanner:
    """A cursor in a typed expression.

    Patterns are matched against `text`, which is `typed` in lower case and with ASCII signs.
    """

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = typed.translate(_TO_ASCII)
        self.position = 0
        self.notes: list[str] = []  # warnings that the user may have meant something else

    def peek(self, pattern: str) -> re.Match[str] | None:
        """Match a pattern at the current position, without advancing."""
        return re.compile(pattern).match(self.text, self.position)

    def take(self, pattern: str) -> re.Match[str] | None:
        """Match a pattern at the current position, and advance past the match if there is one."""
        if match := self.peek(pattern):
            self.position = match.end()
        return match

    def fail(self, position: int, cause: str, remedy: str = EXAMPLE_REMEDY) -> NoReturn:
        """Raise a Problem that shows the expression with a caret under `position`."""
        position += len(self.text[position:]) - len(self.text[position:].lstrip())  # skip spaces
        shown = re.sub(r"\s", " ", self.typed)
        raise Problem(f"{cause}:\n  {shown}\n  {' ' * width(shown[:position])}^", remedy)

    @contextmanager
    def report_refusals_at(self, position: int) -> Iterator[None]:
        """Turn a Refused raised in the block into a Problem that points at `position`."""
        try:
            yield
        except Refused as refusal:
            self.fail(position, refusal.reason, refusal.remedy)

    def refuse_if_unsupported(self) -> None:
        """Raise a Problem if notation that only other dice rollers accept comes next."""
        for pattern, name, remedy in _UNSUPPORTED:
            if self.peek(rf"\s*(?:{pattern})"):
                self.fail(self.position, f"{name} not supported", remedy)
