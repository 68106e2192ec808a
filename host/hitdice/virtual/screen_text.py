"""Converts the screen's cells to text, with pips and dice put into words.

Runs on MicroPython too.
"""

from hitdice_device.ui.layout import PICTURE
from hitdice_rules.record import DROPPED, SUCCEEDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.ui.layout import Cell

# Pips show a count as a row of symbols: the full symbol, the empty symbol, and what is counted.
_PIPS = (("●", "○", "HD"), ("♦", "◊", "fireballs"))
_SIGNS = (
    ("✚", "restorations "),
    ("▦", " wall"),
    ("⛊", " shield"),
    ("✹", " bomb"),
    ("☄", "fireball"),
)
_MARKS = {DROPPED: " dropped", SUCCEEDS: "!"}


def read(cells: "list[Cell]") -> "list[str]":
    """Return a line of text for each cell that has any."""
    lines = []
    for _, text, _, style, right in cells:
        if not style & PICTURE:
            lines.append(text + " " + _in_words(right if isinstance(right, str) else right[0]))
        elif isinstance(text, list):
            dice = [
                f"[d{sides or 'F'}: {face}{_MARKS.get(mark, '')}]" for sides, face, mark in text
            ]
            lines.append(" ".join(dice))
        elif isinstance(text, tuple) and isinstance(text[0], str):  # a row of the speller
            lines.append(text[0])
        elif isinstance(text, str) and text.lstrip("-").isdigit():
            lines.append(text)
    return [" ".join(line.split()) for line in lines if line.strip()]


def _in_words(text: str) -> str:
    """Replace symbols with words, and pips with counts: "●●○" becomes "HD 2/3"."""
    for sign, word in _SIGNS:
        text = text.replace(sign, word)
    words = text.split()
    for index, word in enumerate(words):
        for full, empty, name in _PIPS:
            rest = word.replace(full, "").replace(empty, "")
            if rest != word:
                fraction = f"{word.count(full)}/{len(word) - len(rest)}"
                words[index] = (
                    f"{name} {rest}" if rest[:1].isdigit() else f"{name} {fraction}{rest}"
                )
    return " ".join(words)
