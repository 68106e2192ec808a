"""What came of an action: totals and verdict large, faces and reasons small beneath."""

from hitdice_device.hardware import elapsed
from hitdice_device.screens import pictures
from hitdice_device.screens.labels import short_name
from hitdice_device.screens.screen import TOP, Screen, header
from hitdice_device.text import BIG, NORMAL, SMALL, wrap
from hitdice_device.view import CENTRE, INVERSE, PICTURE, huge
from hitdice_rules.table import DEAD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.app import App
    from hitdice_device.view import Cell
    from hitdice_rules.story import Story, Throw

TUMBLE_FRAME = 70  # milliseconds
TUMBLE_FRAMES = 5
_QUIET = ("MISS", "TIE", "SAFE", "FAILED", "HOLDS", "NO GAIN", "REFUSED")  # verdicts not lit up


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

    def __init__(self, app: "App", story: "Story", live: bool = True) -> None:
        super().__init__(app)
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
        self.pages = self._lay_out(story)
        self.page = 0
        self.frame = TUMBLE_FRAMES
        rolled = [throw for throw in story.throws if throw.source != "real"]
        if live and rolled and app.settings["animation"]:
            self.frame = 0
            self.dice = min(4, sum([len(throw.faces) for throw in rolled]))
            self.began = app.hardware.system.now()

    def _lay_out(self, story: "Story") -> "list[list[Cell]]":
        cells = self._headline(story)
        y = TOP + cells[0][3] if cells else TOP
        lines = _sum_lines(story.reason) if story.reason else []
        notes = story.notes
        summed = not story.reason and story.verb not in ("expression", "day")
        faces = [_faces(throw, summed) for throw in story.throws]
        if len(story.totals) == 2 and SMALL.width("".join(faces)) < 122:
            cells.append((0, y, 128, 8, SMALL, faces[0], faces[1], 0))
            y, faces = y + 8, []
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
            if lines and y == 32:
                cells.append((0, y, 128, 8, SMALL, lines.pop(0), "", 0))
            y = 40 if len(cells) > 1 else y if cells else 24
            notes = self._banner(cells, y, moment[0], notes)
            y += 16
        pages = [cells]
        for line in lines + _wrapped(notes):
            if y == 56:
                pages.append([])
                y = TOP
            centred = y == 48 and pages[-1][0][4] is huge
            pages[-1].append((0, y, 128, 8, SMALL, line, "", CENTRE if centred else 0))
            y += 8
        return pages

    def _headline(self, story: "Story") -> "list[Cell]":
        totals, verdict = [str(total) for total in story.totals], story.verdict
        lit = CENTRE | (0 if verdict in _QUIET else INVERSE)
        if not (totals and verdict):
            text = verdict or "".join(totals)
            if totals and len(text) < 7:
                return [(0, TOP, 128, 32, huge, text, "", PICTURE)]
            return [(0, TOP, 128, 16, BIG, text, "", lit if verdict else CENTRE)] if text else []
        cells: list[Cell] = [(0, TOP, 31, 16, BIG, totals[0], "", CENTRE)]
        cells.append((31, TOP, 66, 16, BIG, verdict, "", lit))
        if len(totals) > 1:
            return cells + [(97, TOP, 31, 16, BIG, totals[1], "", CENTRE)]
        return cells + [(97, TOP, 31, 16, NORMAL, "d%d" % story.throws[0].sides, "", CENTRE)]

    def _banner(
        self, cells: "list[Cell]", y: int, moment: tuple[str, str, str], notes: list[str]
    ) -> list[str]:
        """A death or a last Hit Die, with its picture. Gives back the notes left to show."""
        kind, name, detail = moment
        picture = "heart" if kind == "last" else "skull"
        cells.append((0, y, 18, 16, pictures.draw, picture, "", PICTURE))
        own = [note for note in notes if note.startswith(name)]
        notes = [note for note in notes if note not in own[:1]]
        first, second = name, detail[3:] if detail.startswith("is ") else detail
        if notes and notes[0].startswith("+"):
            first, second = name + " " + detail, notes.pop(0)
        if second == "dies":
            cells.append((18, y, 110, 16, NORMAL, name + " dies", "", 0))
        else:
            cells.append((18, y, 110, 8, SMALL, first, "", 0))
            cells.append((18, y + 8, 110, 8, SMALL, second, "", 0))
        return notes

    def tick(self) -> bool:
        if self.frame == TUMBLE_FRAMES:
            return False
        frame = min(TUMBLE_FRAMES, elapsed(self.app.now, self.began) // TUMBLE_FRAME)
        self.app.hurry = True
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
        upcoming = self.app.home().next
        if upcoming.verb in ("sunder", "rout"):
            return "choose", True
        if self.fallen or not (upcoming.target or upcoming.verb == "again"):
            return "go on", False
        if upcoming.verb == "again":
            return "same again", True
        who = upcoming.actor.spell if upcoming.verb == "fireball" else short_name(upcoming.actor)
        return "%s→%s" % (who, short_name(upcoming.target)), True

    def cells(self) -> "list[Cell]":
        if self.frame < TUMBLE_FRAMES:
            tumble = (0, TOP, 128, 40, pictures.tumble, (self.frame, self.dice), "", PICTURE)
            return [header(self.title), tumble, self.footer("skip", None)]
        more = self.page + 1 < len(self.pages)
        hint = self.footer(self._onward()[0], None)
        if more or (self.fallen and not self.page):
            moves = "▼more" if more else ""
            if self.fallen and not self.page:
                moves = "▲new %s %s" % (self.fallen.kind or "hero", "▼" if more else "")
            hint = hint[:6] + ((moves + " " + hint[6][-1], moves.strip()), 0)
        return [header(self.title)] + self.pages[self.page] + [hint]

    def key(self, event: str) -> None:
        if self.frame < TUMBLE_FRAMES:
            self.frame = TUMBLE_FRAMES
        else:
            super().key(event)

    def move(self, by: int) -> None:
        if 0 <= self.page + by < len(self.pages):
            self.page += by
        elif by < 0 and self.fallen:
            self.app.begin("replace", [self.fallen.id])
        elif not self.app.hardware.keys.repeats:
            self.back()

    def back(self) -> None:
        self.app.close()
        for kind, name, detail in reversed(self.fanfares):
            self.app.open(Fanfare(self.app, kind, name, detail))

    def ok(self) -> None:
        if self.live and self.again is not None:
            self.app.act("roll", self.again)
        elif self._onward()[1]:
            self.app.home().next.take()
        else:
            self.back()


def _sum_lines(reason: str) -> list[str]:
    """A sum that is too long for a line is broken between its terms."""
    if SMALL.width(reason) < 128:
        return [reason]
    for sign in (" +", " −", " =", ", "):
        reason = reason.replace(sign, sign.replace(" ", "\n"))
    lines: list[str] = []
    for term in reason.split("\n"):
        if lines and SMALL.width(lines[-1] + " " + term) < 128:
            lines[-1] += " " + term
        else:
            lines.append(term)
    return lines


def _wrapped(texts: list[str]) -> list[str]:
    lines = []
    for text in texts:
        lines += [text] if SMALL.width(text) < 128 else wrap(text, 127, SMALL)
    return lines


class Fanfare(Screen):
    """A level-up or a new Master Player."""

    def __init__(self, app: "App", kind: str, name: str, detail: str) -> None:
        super().__init__(app)
        self.name = name
        self.picture, self.big, self.small = "crown", "MASTER", "is the Master Player"
        if kind == "level":
            level = detail.split("d")[0]
            self.picture, self.big, self.small = "star", "LEVEL " + level, "grows to " + detail

    def cells(self) -> "list[Cell]":
        return [
            header(self.name, "", CENTRE | INVERSE),
            (2, 21, 18, 16, pictures.draw, self.picture, "", PICTURE),
            (20, 21, 88, 16, BIG, self.big, "", CENTRE),
            (108, 21, 18, 16, pictures.draw, self.picture, "", PICTURE),
            (0, 42, 128, 10, NORMAL, self.small, "", CENTRE),
            self.footer("go on", None),
        ]

    def move(self, by: int) -> None:
        self.back()
