"""What came of an action: totals and verdict large, faces and reasons small beneath."""

from hitdice_device.hardware import elapsed
from hitdice_device.layout import (
    BODY,
    CENTRE,
    INVERSE,
    LINE,
    SMALL_ROWS,
    band,
    cell,
    columns,
    footer,
    header,
    picture,
    rows,
)
from hitdice_device.screens import pictures
from hitdice_device.screens.labels import short_name
from hitdice_device.screens.screen import BUTTONS, Page, Screen
from hitdice_device.screens.upcoming import upcoming
from hitdice_device.text import BIG, NORMAL, SMALL, wrap
from hitdice_rules.table import DEAD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.layout import Cell
    from hitdice_device.ui import Ui
    from hitdice_rules.story import Note, Story, Throw

TUMBLE_FRAME = 70  # milliseconds
TUMBLE_FRAMES = 5
_QUIET = ("MISS", "TIE", "SAFE", "FAILED", "HOLDS", "NO GAIN", "REFUSED")  # verdicts not lit up
_BANNERS, _FANFARES = ("kill", "death", "last"), ("level", "title")  # kinds of note
_HEADLINE, _HUGE = band(0, BIG.height), band(0, 2 * BIG.height)
_OURS, _VERDICT, _THEIRS = columns(_HEADLINE, (31, 66, 31))


def show(ui: "Ui", story: "Story") -> None:
    """After an action. Only what is worth reading gets a screen."""
    ui.sound(story.cue or ("roll" if story.throws else ""))
    brief = story.routine and not _of_kind(story, _BANNERS + _FANFARES)
    if story.verb in ("undo", "redo") and not story.record.laptop_id:
        ui.open(Page(ui, "Undone" if story.verb == "undo" else "Redone", [story.record.args[2]]))
    elif story.throws or story.verdict or (story.typed_notes and not brief):
        ui.open(Result(ui, story))
    elif story.record.laptop_id or not brief:
        if SMALL.width(story.title) <= LINE:
            ui.toast = story.title
        else:
            ui.open(Page(ui, "Done", [story.title]))


def _of_kind(story: "Story", kinds: tuple[str, ...]) -> "list[Note]":
    return [note for note in story.typed_notes if note.kind in kinds]


def _faces(throw: "Throw", summed: bool) -> str:
    real = "real " if throw.source == "real" else ""
    return "%s%s: %s" % (
        real,
        throw.pool(),
        (" + " if summed else ", ").join(map(str, throw.faces)),
    )


class Result(Screen):
    """`live` is False for a record from the history, which leads nowhere."""

    is_result = True

    def __init__(self, ui: "Ui", story: "Story", live: bool = True) -> None:
        super().__init__(ui)
        self.live = live
        self.title = story.caption or story.title
        self.again = story.answers if story.verb == "roll" else None
        self.fanfares = _of_kind(story, _FANFARES) if live else []
        self.fallen = None
        for owner, after in story.changed:
            if after.get("state") == DEAD and not owner.side and live:
                self.fallen = owner
        self._lay_out(story)
        self.page = 0
        self.frame = TUMBLE_FRAMES
        rolled = [throw for throw in story.throws if throw.source != "real"]
        if live and rolled and ui.settings["animation"]:
            self.frame = 0
            self.dice = min(4, sum([len(throw.faces) for throw in rolled]))
            self.began = -1

    def _lay_out(self, story: "Story") -> None:
        cells = self._headline(story)
        row = cells[0].box.height // SMALL.height if cells else 0  # the first that is free
        lines = _sum_lines(story.terms)
        banner = _of_kind(story, _BANNERS)[:1]
        in_banner = banner + _of_kind(story, ("share",)) if banner else []
        notes = [note.text for note in story.typed_notes if note not in in_banner]
        summed = not story.terms and story.verb not in ("expression", "day")
        faces = [_faces(throw, summed) for throw in story.throws]
        if len(story.totals) == 2 and SMALL.width("".join(faces)) < 122:
            cells.append(cell(SMALL_ROWS[row], faces[0], SMALL, 0, faces[1]))
            row, faces = row + 1, []
        elif story.terms and story.totals:
            # The one face that counts is large already.
            if len(story.throws[0].faces) == 1 and story.throws[0].source != "real":
                faces = faces[1:]
            notes, faces = notes + faces, []
        elif len(faces) > 2 or not story.totals and story.typed_notes:
            notes, faces = notes + faces, []
        lines = _wrapped(faces + lines)
        if banner:
            if lines and row == 2:
                cells.append(cell(SMALL_ROWS[row], lines.pop(0)))
            row = 3 if len(cells) > 1 else row or 1
            cells += _banner(row, *in_banner)
            row += 2
        self.top, self.first_row = cells, row
        self.lines, self.notes = lines, notes  # a note is wrapped only when its page is reached

    def _body(self) -> "list[Cell]":
        first = len(SMALL_ROWS) * self.page - self.first_row
        while self.notes and len(self.lines) < first + len(SMALL_ROWS):
            self.lines, self.notes = self.lines + _wrapped(self.notes[:1]), self.notes[1:]
        cells = [] if self.page else self.top[:]
        for row, box in enumerate(SMALL_ROWS):
            if 0 <= first + row < len(self.lines):
                centred = row == 4 and cells[0].box is _HUGE
                cells.append(cell(box, self.lines[first + row], SMALL, CENTRE if centred else 0))
        return cells

    def _has_more(self) -> bool:
        """It is right once this page has been painted."""
        shown = len(SMALL_ROWS) * (self.page + 1) - self.first_row
        return bool(self.notes) or len(self.lines) > shown

    def _headline(self, story: "Story") -> "list[Cell]":
        totals, verdict = [str(total) for total in story.totals], story.verdict
        lit = CENTRE | (0 if verdict in _QUIET else INVERSE)
        if not (totals and verdict):
            text = verdict or "".join(totals)
            if totals and len(text) < 7:
                return [picture(_HUGE, pictures.huge, text)]
            return [cell(_HEADLINE, text, BIG, lit if verdict else CENTRE)] if text else []
        cells = [cell(_OURS, totals[0], BIG, CENTRE), cell(_VERDICT, verdict, BIG, lit)]
        if len(totals) > 1:
            return cells + [cell(_THEIRS, totals[1], BIG, CENTRE)]
        return cells + [cell(_THEIRS, "d%d" % story.throws[0].sides, NORMAL, CENTRE)]

    def tick(self) -> bool:
        if self.frame == TUMBLE_FRAMES:
            return False
        if self.began < 0:
            self.began = self.ui.now
        frame = min(TUMBLE_FRAMES, elapsed(self.ui.now, self.began) // TUMBLE_FRAME)
        self.ui.hurry = True
        changed, self.frame = frame != self.frame, frame
        return changed

    def _onward(self) -> "tuple[str, bool]":
        """What OK does, and whether that is to take the likely next action at once."""
        if not self.live:
            return "close", False
        if self.again is not None:
            return "roll again", False
        if self.fanfares:
            return "go on", False
        offer = upcoming(self.ui)
        if self.ui.table.choices:
            return "choose", True
        _, lead, _ = offer.words()
        if self.fallen or not (offer.target or lead):
            return "go on", False
        if not offer.target:
            return lead, True
        return "%s→%s" % (lead or short_name(offer.actor), short_name(offer.target)), True

    def cells(self) -> "list[Cell]":
        if self.frame < TUMBLE_FRAMES:
            tumble = picture(BODY, pictures.tumble, (self.frame, self.dice))
            return [header(self.title), tumble, self.footer("skip", None)]
        body, more = self._body(), self._has_more()
        hint = self.footer(self._onward()[0], None)
        if more or (self.fallen and not self.page):
            moves = "▼more" if more else ""
            if self.fallen and not self.page:
                moves = "▲new %s %s" % (self.fallen.kind or "hero", "▼" if more else "")
            _, back, _ = BUTTONS[self.ui.keys.style]
            hint = footer(hint.text, (moves + " " + back, moves.strip()))
        return [header(self.title)] + body + [hint]

    def key(self, event: str) -> None:
        if self.frame < TUMBLE_FRAMES:
            self.frame = TUMBLE_FRAMES
        else:
            super().key(event)

    def move(self, by: int) -> None:
        if self._has_more() if by > 0 else self.page:
            self.page += by
        elif by < 0 and self.fallen:
            self.ui.ask("replace", [self.fallen.id])
        elif not self.ui.keys.repeats:
            self.back()

    def back(self) -> None:
        self.ui.close()
        for note in reversed(self.fanfares):
            from hitdice_device.screens.fanfare import Fanfare

            self.ui.open(Fanfare(self.ui, note))

    def ok(self) -> None:
        if self.live and self.again is not None:
            self.ui.act("roll", self.again)
        elif self._onward()[1]:
            upcoming(self.ui).take()
        else:
            self.back()


def _banner(row: int, note: "Note", share: "Note | None" = None) -> "list[Cell]":
    """A death or a last Hit Die, with its picture and what it earned."""
    icon, words = columns(band(row * SMALL.height, 2 * SMALL.height), (18, 110))
    cells = [picture(icon, pictures.draw, "heart" if note.kind == "last" else "skull")]
    if not (share or note.parts):
        return cells + [cell(words, note.text, NORMAL)]
    lines = (note.text, share.text) if share else (note.who, note.parts[0])
    return cells + list(map(cell, rows(words, SMALL), lines))


def _sum_lines(terms: list[str]) -> list[str]:
    """A sum that is too long for a line is broken between its terms."""
    lines: list[str] = []
    for term in terms:
        if lines and SMALL.width(lines[-1] + " " + term) <= LINE:
            lines[-1] += " " + term
        else:
            lines.append(term)
    return lines


def _wrapped(texts: list[str]) -> list[str]:
    lines = []
    for text in texts:
        lines += [text] if SMALL.width(text) <= LINE else wrap(text, LINE, SMALL)
    return lines
