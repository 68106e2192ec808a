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
    from hitdice_rules.story import Story, Throw

TUMBLE_FRAME = 70  # milliseconds
TUMBLE_FRAMES = 5
_QUIET = ("MISS", "TIE", "SAFE", "FAILED", "HOLDS", "NO GAIN", "REFUSED")  # verdicts not lit up
_BRIEF = ("add", "replace", "foe", "custom", "declare")  # the table itself shows what they did
_HEADLINE, _HUGE = band(0, BIG.height), band(0, 2 * BIG.height)
_OURS, _VERDICT, _THEIRS = columns(_HEADLINE, (31, 66, 31))


def show(ui: "Ui", story: "Story") -> None:
    """After an action. Only what is worth reading gets a screen."""
    ui.sound(story.cue or ("roll" if story.throws else ""))
    brief = story.verb in _BRIEF
    if story.verb in ("undo", "redo") and not story.record.laptop_id:
        ui.open(Page(ui, "Undone" if story.verb == "undo" else "Redone", [story.record.args[2]]))
    elif story.throws or story.moments or story.verdict or (story.notes and not brief):
        ui.open(Result(ui, story))
    elif story.record.laptop_id or not brief:
        if SMALL.width(story.title) <= LINE:
            ui.toast = story.title
        else:
            ui.open(Page(ui, "Done", [story.title]))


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
        self.title = story.title
        if " of " in story.verdict:  # the targets are named in the notes
            self.title = story.title.partition(" attacks ")[0] + " attacks several"
        elif story.verb == "fireball":
            caster, target = story.answers
            self.title = "%s: %s → %s" % (caster.name, caster.spell, target.name)
        self.again = story.answers if story.verb == "roll" else None
        self.fanfares = [m for m in story.moments if m[0] in ("level", "master")] if live else []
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
        lines = _sum_lines(story.reason) if story.reason else []
        notes = story.notes
        summed = not story.reason and story.verb not in ("expression", "day")
        faces = [_faces(throw, summed) for throw in story.throws]
        if len(story.totals) == 2 and SMALL.width("".join(faces)) < 122:
            cells.append(cell(SMALL_ROWS[row], faces[0], SMALL, 0, faces[1]))
            row, faces = row + 1, []
        elif story.reason and story.totals:
            # The one face that counts is large already.
            if len(story.throws[0].faces) == 1 and story.throws[0].source != "real":
                faces = faces[1:]
            notes, faces = notes + faces, []
        elif len(faces) > 2 or not story.totals and notes:
            notes, faces = notes + faces, []
        lines = _wrapped(faces + lines)
        moment = [m for m in story.moments if m[0] in ("kill", "death", "last")][:1]
        if moment:
            if lines and row == 2:
                cells.append(cell(SMALL_ROWS[row], lines.pop(0)))
            row = 3 if len(cells) > 1 else row or 1
            notes = self._banner(cells, row, moment[0], notes)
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

    def _banner(
        self, cells: "list[Cell]", row: int, moment: tuple[str, str, str], notes: list[str]
    ) -> list[str]:
        """A death or a last Hit Die, with its picture. Gives back the notes left to show."""
        kind, name, detail = moment
        icon, words = columns(band(row * SMALL.height, 2 * SMALL.height), (18, 110))
        cells.append(picture(icon, pictures.draw, "heart" if kind == "last" else "skull"))
        own = [note for note in notes if note.startswith(name)]
        notes = [note for note in notes if note not in own[:1]]
        first, second = name, detail[3:] if detail.startswith("is ") else detail
        if notes and notes[0].startswith("+"):
            first, second = name + " " + detail, notes.pop(0)
        if second == "dies":
            cells.append(cell(words, name + " dies", NORMAL))
        else:
            cells += map(cell, rows(words, SMALL), (first, second))
        return notes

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
        if offer.verb in ("sunder", "rout"):
            return "choose", True
        if self.fallen or not (offer.target or offer.verb == "again"):
            return "go on", False
        if offer.verb == "again":
            return "same again", True
        who = offer.actor.spell if offer.verb == "fireball" else short_name(offer.actor)
        return "%s→%s" % (who, short_name(offer.target)), True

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
        for kind, name, detail in reversed(self.fanfares):
            from hitdice_device.screens.fanfare import Fanfare

            self.ui.open(Fanfare(self.ui, kind, name, detail))

    def ok(self) -> None:
        if self.live and self.again is not None:
            self.ui.act("roll", self.again)
        elif self._onward()[1]:
            upcoming(self.ui).take()
        else:
            self.back()


def _sum_lines(reason: str) -> list[str]:
    """A sum that is too long for a line is broken between its terms."""
    if SMALL.width(reason) <= LINE:
        return [reason]
    for sign in (" +", " −", " =", ", "):
        reason = reason.replace(sign, sign.replace(" ", "\n"))
    lines: list[str] = []
    for term in reason.split("\n"):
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
