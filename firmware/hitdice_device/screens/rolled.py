"""A free roll's result: the total, huge, and its dice beside it or on the pages that follow."""

from framebuf import MONO_VLSB, FrameBuffer

from hitdice_device.screens.tumble import Tumble
from hitdice_device.ui import pictures
from hitdice_device.ui.layout import (
    BODY,
    CENTRE,
    INVERSE,
    LINE,
    SMALL_ROWS,
    Box,
    band,
    cell,
    columns,
    picture,
    rows,
)
from hitdice_device.ui.pictures import SIZE
from hitdice_device.ui.text import BIG, NORMAL, SMALL
from hitdice_rules.formula import FIRST_STEP, Formula, simple_formula
from hitdice_rules.record import COUNTS, DROPPED, SUCCEEDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from hitdice_device.ui.layout import Cell
    from hitdice_device.ui.state import Ui
    from hitdice_rules.formula import MarkedFace, RolledPools
    from hitdice_rules.story import Story

    Group = tuple[MarkedFace, int]  # a die, and how many there are like it

_ACROSS = BODY.width // SIZE
_DOUBLED = b"\x00\x03\x0c\x0f\x30\x33\x3c\x3f\xc0\xc3\xcc\xcf\xf0\xf3\xfc\xff"


def show(ui: "Ui", story: "Story") -> None:
    ui.sound("roll")
    ui.open(Rolled(ui, story, True))


class Rolled(Tumble):
    """`rolls` has each repeat's groups, and the line beneath them."""

    def __init__(self, ui: "Ui", story: "Story", live: bool) -> None:
        formula, landed, totals = story.formula, story.formula_dice, story.totals
        name = story.answer("label") if formula else ""
        if story.verb == "roll":
            formula = Formula(simple_formula(*story.answers))
            landed = [[_each_as_a_die(story.throws[0].faces)]]
        title = (name + ":\n" if name else "Roll ") + formula.text(True) if formula else story.title
        super().__init__(ui, story, live, title)
        self.again = (story.verb, story.record.args) if live and formula else None
        self.from_board = live and not story.record.laptop_id
        if formula:
            self.rolls = [
                (_groups(formula.marked_faces(one)), _working(formula, one)) for one in landed
            ]
        else:  # release 1.0 kept only the faces
            faces = ((throw.sides, face, COUNTS) for throw in story.throws for face in throw.faces)
            self.rolls = [(_groups(faces), "")]
        self.totals = totals
        groups, line = self.rolls[0]
        if formula and totals[1:]:
            self.top, whole = _totals(totals, formula), False
            line = story.verdict.lower() or "%d in all" % sum(totals)
        else:
            self.top, whole = _total(str(totals[0]), story.verdict, groups)
            dice = sum([count for _, count in groups])
            whole = whole or dice == 1
            if not (line or whole):
                line = "%d dice" % dice
        if line:
            self.top.append(cell(SMALL_ROWS[-1], line, SMALL, CENTRE))
        self.pages = [  # each is a repeat, and the first of its groups that is on the page
            (roll, first)
            for roll, (groups, _) in enumerate(self.rolls)
            for first in range(0, 0 if whole else len(groups), 2 * _across(groups))
        ]

    def has_more(self) -> bool:
        return self.page < len(self.pages)

    def at_rest(self) -> "list[Cell]":
        ok_hint, more = "again" if self.again else "close", "▼more" if self.has_more() else None
        return self._body() + [self.footer(ok_hint, more, "dice" if self.from_board else "")]

    def ok(self) -> None:
        if self.again:
            self.ui.go_home()  # as in `tray.roll`
            self.ui.act(*self.again)
        else:
            self.back()

    def back(self) -> None:
        self.ui.close()
        if self.from_board:
            from hitdice_device.screens.dice import open_dice

            open_dice(self.ui)

    def _body(self) -> "list[Cell]":
        if not self.page:
            return self.top
        roll, first = self.pages[self.page - 1]
        groups = self.rolls[roll][0]
        across = _across(groups)
        shown, cells = groups[first : first + 2 * across], []
        for at in range(0, len(shown), across):
            cells += _row(
                shown[at : at + across], BODY.y + SIZE if at else BODY.y, across < _ACROSS
            )
        total = "Roll %d: %d" % (roll + 1, self.totals[roll]) if self.totals[1:] else ""
        pages = "%d/%d" % (self.page, len(self.pages)) if self.pages[1:] else ""
        return cells + [cell(SMALL_ROWS[-1], total or "Total %d" % self.totals[0], SMALL, 0, pages)]


def _centred(lit: bool) -> int:
    return CENTRE | INVERSE if lit else CENTRE


def _each_as_a_die(faces: list[int]) -> list[list[int]]:
    return [[face] for face in faces]


def _groups(dice: "Iterator[MarkedFace]") -> "list[Group]":
    """Each die alone and in order, if a page holds them. Otherwise equal dice, highest first."""
    first: list[Group] = []
    counts: dict[MarkedFace, int] = {}
    for die in dice:
        counts[die] = counts.get(die, 0) + 1
        if len(first) <= 2 * _ACROSS:
            first.append((die, 1))
    return first if len(first) <= 2 * _ACROSS else sorted(counts.items(), reverse=True)


def _working(formula: Formula, landed: "RolledPools") -> str:
    """Such as 14 + 5, with each pool's total."""
    if not formula.data[FIRST_STEP + 1 :]:  # one pool, and no arithmetic
        if not formula.counts_successes():
            return ""
        return "success" if formula.total(landed) == 1 else "successes"
    parts = list(map(str, formula.subtotals(landed)))
    text = formula.arithmetic_text(parts, " ")
    if SMALL.width(text) > LINE:
        text = formula.arithmetic_text(parts)
    return "" if text == parts[0] else text


def _across(groups: "list[Group]") -> int:
    wide = [1 for (_, face, _), count in groups if count > 1 or face > 99]
    return _ACROSS // 2 if wide else _ACROSS


def _row(groups: "list[Group]", y: int, wide: bool, x: int = -1) -> "list[Cell]":
    """A wide row has room for how many there are of each, and for a face too long to draw."""
    if not wide:
        x = (BODY.width - SIZE * len(groups)) // 2 if x < 0 else x
        return [picture(Box(x, y, SIZE * len(groups), SIZE), pictures.dice, [d for d, _ in groups])]
    cells = []
    for at, (die, count) in enumerate(groups):
        x, times = 2 * SIZE * at, "x%d" % count if count > 1 else ""
        if die[1] > 99:
            text = ("(%d)" if die[2] == DROPPED else "%d") % die[1]
            style = _centred(die[2] == SUCCEEDS)
            cells.append(cell(Box(x, y if times else y + 4, 2 * SIZE, 8), text, SMALL, style))
            if times:
                cells.append(cell(Box(x, y + 8, 2 * SIZE, 8), times, SMALL, CENTRE))
        else:
            cells.append(picture(Box(x, y, SIZE, SIZE), pictures.dice, [die]))
            if times:
                cells.append(cell(Box(x + SIZE, y + 4, SIZE, 8), times[-3:]))
    return cells


def _total(text: str, verdict: str, groups: "list[Group]") -> "tuple[list[Cell], bool]":
    """The cells, and whether all of the dice are in them."""
    narrow, width = _across(groups) == _ACROSS, 2 * BIG.width(text)
    room = max(0, BODY.width - width - 4) // SIZE if narrow else 0
    if verdict or width > BODY.width or narrow and 2 * room < len(groups) <= _ACROSS:
        left, right = columns(band(0, SIZE), (48, 80) if verdict else (BODY.width, 0))
        cells = [cell(left, text, BIG, CENTRE)]
        if verdict:
            cells.append(cell(right, verdict, BIG, _centred(verdict == "SUCCESS")))
        whole = len(groups) <= _across(groups)
        return cells + (_row(groups, BODY.y + SIZE, not narrow) if whole else []), whole
    groups = groups if len(groups) <= 2 * room else []
    across = len(groups) if len(groups) <= min(4, room) else (len(groups) + 1) // 2
    gap = 6 if groups else 0
    x = max(0, (BODY.width - width - SIZE * across - gap + 2) // 2)
    cells = [picture(Box(x, BODY.y, min(width, BODY.width - x), 2 * SIZE), _huge, text)]
    top = BODY.y + (8 if len(groups) == across else 0)
    for at in range(0, len(groups), across or 1):
        cells += _row(groups[at : at + across], top + SIZE if at else top, False, x + width + 4)
    return cells, bool(groups)


def _totals(totals: list[int], formula: Formula) -> "list[Cell]":
    """In as large a font as holds them all. One that passes its test is lit."""
    font, across = (
        (BIG, 3) if len(totals) <= 6 else (NORMAL, 4) if len(totals) <= 12 else (SMALL, 5)
    )
    across = min(across, len(totals))
    widths = (BODY.width // across - 2,) * across
    boxes = [box for row in rows(band(0, 2 * SIZE), font) for box in columns(row, widths, 2)]
    return [
        cell(box, str(total), font, _centred(formula.passes(total)))
        for box, total in zip(boxes, totals)
    ]


def _huge(fb: FrameBuffer, x: int, y: int, text: str) -> None:
    """Big digits at twice their size, 32 pixels high."""
    width = BIG.width(text)
    small, large = bytearray(2 * width), bytearray(8 * width)
    BIG.draw(FrameBuffer(small, width, 16, MONO_VLSB), text, 0, 0)
    for at, byte in enumerate(small):
        if byte:
            to = 2 * at + (2 * width if at >= width else 0)
            large[to] = large[to + 1] = _DOUBLED[byte & 15]
            large[to + 2 * width] = large[to + 2 * width + 1] = _DOUBLED[byte >> 4]
    fb.blit(FrameBuffer(large, 2 * width, 30, MONO_VLSB), x, y + 2)
