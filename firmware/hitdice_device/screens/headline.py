"""The top of a result: totals and verdict large, and the dice that made them.

Faces are shown beside a total only if all of them fit.
"""

from hitdice_device.ui import pictures
from hitdice_device.ui.layout import BODY, CENTRE, INVERSE, LINE, Box, band, cell, columns, picture
from hitdice_device.ui.pictures import SIZE
from hitdice_device.ui.text import BIG, SMALL
from hitdice_rules import const
from hitdice_rules.record import COUNTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.ui.layout import Cell
    from hitdice_rules.story import Story, Throw

    Dice = list[tuple[int, int, int]]
    Headline = tuple[list[Cell], int, bool]  # its cells, their height, and whether faces are in it

# The verdicts that are not lit up.
_QUIET = const(("MISS", "TIE", "SAFE", "FAILED", "HOLDS", "NO GAIN", "REFUSED"))
_TOP = band(0, SIZE)
_OURS, _VERDICT, _THEIRS = columns(_TOP, (32, 64, 32))
_SECOND = BODY.y + SIZE
_ACROSS = BODY.width // SIZE


def faces_text(throw: "Throw", joint: str = ", ") -> str:
    if len(throw.faces) < throw.count:
        return "%s: %d in all" % (throw.pool(), throw.faces[0])
    return "%s: %s" % (throw.pool(), joint.join(map(str, throw.faces)))


def _dice(throws: "list[Throw]", most: int) -> "Dice":
    """The dice to draw, or an empty list unless all of them can be drawn."""
    dice: Dice = []
    for throw in throws:
        if (
            len(dice) + throw.count > most
            or len(throw.faces) < throw.count
            or max(throw.faces) > 99
        ):
            return []
        for at, face in enumerate(throw.faces):
            dice.append((throw.sides, face, throw.marks[at] if throw.marks else COUNTS))
    return dice


def _row(x: int, y: int, dice: "Dice") -> "Cell":
    return picture(Box(x, y, SIZE * len(dice), SIZE), pictures.dice, dice)


def _icon(x: int, name: str) -> "Cell":
    return picture(Box(x, _SECOND, SIZE, SIZE), pictures.icon, name)


def headline(story: "Story") -> "Headline":
    """Good news lights the verdict, and bad news all of the top of the screen."""
    totals, verdict = [str(total) for total in story.totals], story.verdict
    if not verdict:
        name = _picture_of(story)
        alone = picture(Box(56, BODY.y, SIZE, SIZE), pictures.icon, name)
        return ([alone], SIZE, False) if name else ([], 0, False)
    side = CENTRE | (INVERSE if story.hurts_party else 0)
    lit = side if verdict in _QUIET else CENTRE | INVERSE
    if not totals:
        dice = _dice(story.throws, _ACROSS - 2 if story.symbol else _ACROSS)
        cells = [cell(_TOP, verdict, BIG, lit)]
        if not dice:
            return cells, SIZE, False
        if story.symbol:
            cells.append(_icon(0, "fire"))
        return cells + [_row((BODY.width - SIZE * len(dice)) // 2, _SECOND, dice)], 2 * SIZE, True
    cells = [cell(_OURS, totals[0], BIG, side), cell(_VERDICT, verdict, BIG, lit)]
    if totals[1:]:
        cells.append(cell(_THEIRS, totals[1], BIG, side))
    elif not story.symbol or story.terms:
        dice = _dice(story.throws[:1], 2)
        if dice:
            return cells + [_row(BODY.width - 16 - 8 * len(dice), BODY.y, dice)], SIZE, True
    return _contest(story, cells)


def _picture_of(story: "Story") -> str:
    if story.symbol:
        return "whole" if story.symbol == "✚" else "fire"
    if [note for note in story.full_notes if note.kind in ("kill", "death")]:
        return "skull"
    return "heart" if story.hits or story.hurts_party else ""


def _contest(story: "Story", cells: "list[Cell]") -> "Headline":
    """Each side's dice beneath its total, and between them a picture of what happened."""
    throws = story.throws
    name = _picture_of(story)
    count = len(_dice(throws, _ACROSS - 1 if story.symbol else _ACROSS))
    if count:
        ours = _dice(throws[:1], count)
        theirs = _dice(throws[1:], count)
        indent = 8 if count < _ACROSS - 1 else 0  # centres a single die under its total
        left = indent if len(ours) == 1 else 0
        right = BODY.width - SIZE * len(theirs) - (indent if len(theirs) == 1 else 0)
        cells += [_row(left, _SECOND, ours)] + ([_row(right, _SECOND, theirs)] if theirs else [])
        if name and count < _ACROSS:
            cells.append(_icon(min(max(56, left + SIZE * len(ours)), right - SIZE), name))
        return cells, 2 * SIZE, True
    left = SIZE if name else 0
    lines = [faces_text(throw, "+") for throw in throws]
    whole = max(map(SMALL.width, lines)) <= LINE - left
    for at, line in enumerate(lines if whole else [throw.pool() for throw in throws]):
        cells.append(cell(Box(left, _SECOND + 8 * at, BODY.width - left, 8), line))
    if name:
        cells.append(_icon(0, name))
    return cells, 2 * SIZE, whole
