"""What came of an action: its headline, then its notes a page at a time, and what follows."""

from hitdice_device.screens.headline import faces_text, headline
from hitdice_device.screens.labels import short_name, versus
from hitdice_device.screens.suggestion import suggestion
from hitdice_device.screens.tumble import Tumble
from hitdice_device.ui.layout import CENTRE, INVERSE, LINE, SMALL_ROWS, cell
from hitdice_device.ui.page import Page
from hitdice_device.ui.text import SMALL, wrap
from hitdice_rules import const
from hitdice_rules.table import DEAD, FOE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.ui.layout import Cell
    from hitdice_device.ui.state import Ui
    from hitdice_rules.story import Note, Story

    Line = tuple[str, str]  # its left and right

_SHORTENED = const(("kill", "death", "change"))  # kinds of note that are kept to one line
_ROWS = len(SMALL_ROWS)


def show(ui: "Ui", story: "Story") -> None:
    """Show an action's result. One with little to say gets a toast, or nothing."""
    ui.sound(story.cue or ("roll" if story.throws else ""))
    actor, from_board = story.actor, not story.record.laptop_id
    planned = [note.kind for note in story.full_notes] == ["plan"]
    brief = story.is_routine and not (_fanfares(story) or planned and actor and actor.side)
    if story.verb in ("undo", "redo") and from_board:
        from hitdice_device.screens.undone import open_undone

        open_undone(ui, story)
    elif story.throws or story.verdict or (story.full_notes and not brief):
        ui.open(Result(ui, story))
    elif from_board and brief and (planned or story.added):
        if planned and suggestion(ui).needs_choice:  # go straight on to the next player's turn
            suggestion(ui).take()
    elif SMALL.width(story.title) <= LINE:
        ui.toast = story.title
    else:
        ui.open(Page(ui, "Done", [story.title]))


def _fanfares(story: "Story") -> "list[Note]":
    return [note for note in story.full_notes if note.kind in ("level", "title")]


class Result(Tumble):
    def __init__(self, ui: "Ui", story: "Story", live: bool = True) -> None:
        style = INVERSE if story.hurts_party else 0
        super().__init__(ui, story, live, story.caption or story.title, style)
        again = story.verb in ui.game.repeatable_verbs and not ui.table.in_fight()
        self.again = (story.verb, story.record.args) if again else None
        self.fanfares = _fanfares(story)
        if ui.table.anyone_stands(FOE):
            self.fanfares += [note for note in story.full_notes if note.kind == "lapse"]
        dead = [one for one, now in story.changed if now.get("state") == DEAD]
        self.fallen = [one.id for one in dead if not (one.side or one.follower)]
        self._lay_out(story)

    def _lay_out(self, story: "Story") -> None:
        self.top, height, drawn = headline(story)
        self.first_row = height // SMALL.height
        lines = story.short_reason[:1] + _joined(
            story.short_reason[1:] if story.short_reason else story.terms, " "
        )
        self.lines: list[Line] = []
        # The rest is wrapped only when its page is reached. None starts a page.
        self.rest: list[Line | None] = [(line, "") for line in lines]
        dice_lines: list[Line | None] = []
        texts = []
        for note in story.full_notes:
            if note.kind == "roll" and not story.short_reason:
                dice_lines.append((note.who, note.parts[0]))
            elif note.kind in ("plan", "arrival", "change") and not height:
                self.rest.append((note.who, note.parts[0]))
            elif note.kind in _SHORTENED and note.parts and SMALL.width(note.text) > LINE:
                fate = ": " + note.parts[0]
                texts.append(short_name(note.who, LINE - SMALL.width(fate)) + fate)
            elif note not in self.fanfares or not (self.live and height):
                texts.append(note.text)
        if story.omitted_notes:
            texts.append("…and %d more" % story.omitted_notes)
        self.rest += [(text, "") for text in (_joined(texts, " • ") if height else texts)]
        if not (drawn or dice_lines):
            dice_lines = [(faces_text(throw), "") for throw in story.throws]
        if dice_lines and (story.totals or self.rest):
            self.rest.append(None)
        self.rest += dice_lines

    def _body(self) -> "list[Cell]":
        first = _ROWS * self.page - self.first_row
        while self.rest and len(self.lines) < first + _ROWS:
            line = self.rest[0]
            more = _fitted(*line) if line else [("", "")] * (first + _ROWS - len(self.lines))
            self.lines, self.rest = self.lines + more, self.rest[1:]
        cells = [] if self.page else self.top[:]
        style = CENTRE if cells else 0
        for row, box in enumerate(SMALL_ROWS):
            if 0 <= first + row < len(self.lines):
                left, right = self.lines[first + row]
                cells.append(cell(box, left, SMALL, 0 if right else style, right))
        if self.rest and not self.rest[0] and len(self.lines) == first + _ROWS:
            self.rest = self.rest[1:]
        return cells

    def has_more(self) -> bool:
        """Whether another page follows. Call it only after `_body` has laid out this one."""
        return bool(self.rest) or len(self.lines) > _ROWS * (self.page + 1) - self.first_row

    def _next_action(self) -> str:
        """The likely next action in words, if OK goes straight on to it."""
        if not self.live or self.again or self.fanfares or self.fallen:
            return ""
        suggested, table = suggestion(self.ui), self.ui.table
        if table.choices:
            return "choose"
        if suggested.target and not suggested.needs_choice:
            return versus(suggested.actor, suggested.target, self.hint_width())
        fighting = table.anyone_stands(FOE) and suggested.verb in self.ui.game.turn_actions
        return suggested.title() if fighting else ""

    def at_rest(self) -> "list[Cell]":
        cells = self._body()
        next_action = self._next_action()
        ok_hint = "close" if not self.live else "again" if self.again else next_action or "go on"
        more = self.has_more()
        if next_action and (
            SMALL.width(ok_hint) > self.hint_width() or more and self.ui.keys.style == "two"
        ):
            ok_hint = "next"
        return cells + [self.footer(ok_hint, "▼more" if more else None)]

    def stays_in_turn(self, event: str) -> bool:
        return self.live and event in ("", "up", "down", "ok", "back")

    def back(self) -> None:
        self.ui.close()
        if self.live and (self.fanfares or self.fallen):
            from hitdice_device.screens.fanfare import open_fanfares

            open_fanfares(self.ui, self.fanfares, self.fallen)

    def ok(self) -> None:
        if self.live and self.again:
            self.ui.act(*self.again)
        elif self._next_action():
            suggested = suggestion(self.ui)
            if suggested.needs_choice:  # Back from the card leads to the table
                self.ui.close()
            suggested.take()
        else:
            self.back()


def _joined(parts: list[str], joint: str) -> list[str]:
    """As many to a line as fit."""
    whole = joint.join(parts)
    if not parts[1:] or SMALL.width(whole) <= LINE:
        return [whole] if parts else []
    lines = parts[:1]
    for part in parts[1:]:
        if SMALL.width(lines[-1] + joint + part) <= LINE:
            lines[-1] += joint + part
        else:
            lines.append(part)
    return lines


def _fitted(left: str, right: str) -> "list[Line]":
    if not right:
        lines = [left] if SMALL.width(left) <= LINE else wrap(left, LINE, SMALL)
        return [(line, "") for line in lines]
    right = right.replace(" → ", "→")
    room = LINE - 2 - SMALL.width(right)
    if room >= min(30, SMALL.width(left)):
        return [(short_name(left, room), right)]
    return [(left, "")] + [("", line) for line in wrap(right, LINE, SMALL)]
