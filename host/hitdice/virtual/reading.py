"""What the display says, as text: pips and dice are put into words. Runs on MicroPython too."""

from hitdice_device.ui.layout import PICTURE
from hitdice_rules.record import DROPPED, SUCCEEDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.ui.layout import Cell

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
    """A line for each cell that says something."""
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


def _in_words(signs: str) -> str:
    for sign, word in _SIGNS:
        signs = signs.replace(sign, word)
    words = signs.split()
    for at, word in enumerate(words):
        for full, empty, name in _PIPS:
            rest = word.replace(full, "").replace(empty, "")
            if rest != word:
                counted = f"{word.count(full)}/{len(word) - len(rest)}"
                words[at] = f"{name} {rest}" if rest[:1].isdigit() else f"{name} {counted}{rest}"
    return " ".join(words)
