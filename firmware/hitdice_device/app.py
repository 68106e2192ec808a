"""The firmware's loop: keys to screens, actions to the journal, and the link in between."""

from hitdice_device import heap, memory
from hitdice_device.hardware import BRIGHT, OFF, elapsed
from hitdice_device.layout import CENTRE, INVERSE, footer
from hitdice_device.link import Link
from hitdice_device.storage.journal import Journal, NotSaved
from hitdice_device.storage.log import INLINE
from hitdice_device.ui import MOST_NOTES, Ui
from hitdice_device.upkeep import LULL, UNTIDY, Upkeep
from hitdice_device.view import View
from hitdice_rules.refusal import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hitdice_device.acting import Attempt
    from hitdice_device.hardware import Hardware
    from hitdice_device.screens.screen import Screen
    from hitdice_rules.record import Record
    from hitdice_rules.story import Story

TOAST = 1500  # milliseconds
STARTLE = 500  # for this long after the laptop changes the screen, an OK was meant for the old one
SETTLED = 10000  # a board that ran out of heap sooner would only do so again after a reboot
TRIES = 6  # at one thing, when the heap runs out
CROWD = 12  # creatures, beyond which a small heap is always tight


class App:
    def __init__(self, hardware: "Hardware", notice: str = "") -> None:
        self.hardware = hardware
        self.view = View(hardware.display)
        self.journal = Journal(hardware)
        self.journal.meanwhile = memory.meanwhile = self._answer_a_waiting_key
        self.ui = ui = Ui(hardware, self.journal, self.view.busy)
        self.link = Link(hardware, self.journal, self)
        self.upkeep = Upkeep(hardware, ui, self.link)
        self._event: str | None = None  # until it has been dealt with
        self._attempt: Attempt | None = None  # likewise
        self._asking: object = None  # what opens a question, until a screen holds its module
        self._put_back: Callable[[], object] | None = None
        self._position = self.journal.position()
        self._short = False  # of heap, in the last turn
        self._failures = 0  # such turns since the last key or idle turn
        self._toast, self._toasted = "", 0
        self._stale = True
        self._editing = False  # the last press was in an editor, though it may have closed it
        memory.holders = self._holders
        self._repack()
        self.replaced(welcome=True)
        for text in (self.journal.locked, notice):
            if text:
                ui.tell("Sorry", text)

    def screen(self) -> "Screen":
        ui = self.ui
        if not (ui.screens or ui.home):
            from hitdice_device.screens.home import Home

            ui.home = Home(ui)
        screen: Screen = ui.screens[-1] if ui.screens else ui.home
        return screen

    # What the link calls.

    def arriving(self, record: "Record") -> None:
        from hitdice_rules.story import tell

        story = tell(record, self.ui.table, MOST_NOTES)
        story.keep_only_words()
        self.replaced()
        self.ui.showing = story
        if story.size > INLINE:
            memory.make_room(heap.AMPLE)

    def replaced(self, welcome: bool = False) -> None:
        self._startled = not welcome
        self.ui.showing = None
        self._stale = True
        self.upkeep.wake(UNTIDY)
        self.ui.go_home()
        ledger = self.journal.ledger
        if not ledger or (welcome and ledger.is_blank()):
            from hitdice_device.screens.welcome import open_welcome

            open_welcome(self.ui)

    def progress(self, done: int, total: int) -> None:
        self.upkeep.garbage += 1
        tenths = done * 10 // max(1, total)
        self.ui.toast = "Syncing %d%%" % (tenths * 10) if done < total else "Synced"

    def holding(self) -> bool:
        screens = self.ui.screens
        return self.upkeep.light == BRIGHT and bool(screens) and screens[-1].holds_pushes

    # The loop.

    def step(self) -> bool:
        """One turn, without sleeping. False if there was nothing to do."""
        ui = self.ui
        ui.now = self.hardware.system.now()
        ui.hurry = False
        if heap.small:
            heap.tight = bool(
                self._failures
                or self.link.requests
                or not self.journal.ledger
                or len(ui.table.creatures) > CROWD
            )
        try:
            if self._short:
                self._make_room()
            else:
                self._take_key()
            self.journal.midway = False
            if self._event or ui.asking or ui.acting:
                self._answer()
            busy = self._stale and not self.link.answering or self.link.poll()
            self.journal.midway = False
            if ui.showing:
                self._show(ui.showing)
            busy = self.paint() or busy or self._housekeep()
            if self.hardware.mod:
                self.hardware.mod.step(self.journal.notices)
        except MemoryError:
            self._short = True
            self._failures += 1
            if self._failures == TRIES:
                raise
            return True
        if not busy:
            self._failures = 0
        return busy

    def _take_key(self) -> None:
        event = self.hardware.keys.take()
        if not event:
            return
        upkeep = self.upkeep
        startled = self._startled and elapsed(self.ui.now, upkeep.last_input_ms) < STARTLE
        if upkeep.light == OFF:
            self.hardware.keys.forget()
        elif not (startled and event == "ok"):
            self._event = event
        self._startled, self._toast, self._stale = False, "", True
        self._failures = 0
        upkeep.wake(1)

    def _answer(self) -> None:
        """Take a press through its stages. Another try starts at the one that ran out of heap."""
        ui = self.ui
        self._stale = True
        try:
            if self._event:
                self._begin(self._event not in ("up", "down"), self.screen())
                self._dispatch(self._event)
                self._event = self._put_back = None
            if ui.asking:
                self._begin(True)
                from hitdice_device.screens.asking import begin

                self._asking = begin
                begin(ui, *ui.asking)
                ui.asking = self._put_back = self._asking = None
            if ui.acting:
                self._begin(True)
                self.upkeep.acted = memory.clock
                from hitdice_device.acting import Attempt

                self._attempt = self._attempt or Attempt(ui, *ui.acting)
                ui.showing = self._attempt.run()
        except Refused as refusal:
            self._attempt = None  # its modules make way for the words
            self._refuse(
                "Not saved" if isinstance(refusal, NotSaved) else "Not now", refusal.reason
            )
        self._event = ui.asking = ui.acting = self._attempt = self._put_back = self._asking = None
        ui.now = self.hardware.system.now()

    def _show(self, story: "Story") -> None:
        if story.size > INLINE:
            self._repack()
            story.size = 0
        if story.verb in ("roll", "expression", "custom") and not story.number:
            from hitdice_device.recent import remember

            remember(self.ui, story)  # before the screen, which may leave no room for a file
        if story.is_free_roll():
            from hitdice_device.screens.rolled import show
        else:
            from hitdice_device.screens.result import show

        if self.hardware.mod and not story.number:  # one from History has its number
            self.hardware.mod.queue(story)
        self._put_back = memory.remember(self.ui)
        show(self.ui, story)
        self.ui.showing = self._put_back = None

    def _repack(self) -> None:
        if heap.small and self.journal.ledger:
            from hitdice_device.repacking import repack

            repack(self.journal.ledger)

    def _begin(self, may_be_long: bool, *screen: "Screen") -> None:
        if may_be_long:
            self.view.busy()
            self.upkeep.garbage += UNTIDY
        self._position = self.journal.position()
        self._put_back = memory.remember(self.ui, *screen)

    def _make_room(self) -> None:
        """After a MemoryError: let go of all that can go, and undo what was half done."""
        if self._put_back:
            self._put_back()
            self._put_back = tuple  # or it would hold on to the screens, and they to the table
        self.ui.home = self.ui.upcoming = None
        self.link.rest(True)
        self.upkeep.stop_guessing()
        if self.journal.ledger:
            self.journal.log.forget()
        rolled = self._attempt and self._attempt.record  # its menus are about to close anyway
        if rolled or self._failures > (1 if self.link.answering or self._attempt else 2):
            self.ui.go_home()
        if self._failures > 2:  # it may be the table that is in the way
            self.journal.ledger, self.journal.midway = None, True
        if self._failures > 3 and self.ui.showing:
            self.ui.showing, self.ui.toast = None, "Low on RAM: see History"
        self.view.clear()
        memory.let_go_of_everything()
        sound = self.journal.reopen()
        # A screen that has changed the campaign must not do so twice.
        done = self._event and self._put_back and self._position != self.journal.position()
        if done or not sound or not (self.journal.ledger or self.ui.screens):
            if self._event and not done:  # its screen has gone
                self.ui.toast = "Low on RAM: menu closed"
            self._event, story = None, self.ui.showing
            self.replaced()
            self.ui.showing = story
        self._startled, self._stale, self._short, self._put_back = False, True, False, None

    def _holders(self) -> list[object]:
        ui, journal = self.ui, self.journal
        if ui.screens or ui.acting:
            ui.home = None
        game = journal.ledger and journal.ledger.game
        held = [
            game,
            journal.rolling,
            journal.staging,
            self.link.requests,
            self._asking,
            self._attempt,
            ui.showing,
        ]
        for screen in ui.screens:
            held += (screen,) + screen.holds
        return held + [ui.home, ui.upcoming]

    def _dispatch(self, event: str) -> None:
        ui = self.ui
        if event in ("up", "down", "ok", "back"):
            self._editing = self.screen().edits
            self.screen().key(event)
        elif event == "undo" and self._editing and ui.keys.repeats:  # that Back is being held
            self.screen().erase()
        elif event in ("undo", "redo"):
            if not self.journal.ledger:
                raise Refused("Nothing to " + event)
            ui.act(event, [])
        else:
            from hitdice_device.screens.dice import dice_key

            dice_key(ui, event)

    def _refuse(self, title: str, reason: str) -> None:
        ui = self.ui
        ui.sound("refused")
        if ui.screens and getattr(ui.screens[-1], "title", "") == title:
            ui.close()
        ui.tell(title, reason)

    def _answer_a_waiting_key(self) -> None:
        if self.upkeep.light != OFF and self.hardware.keys.waiting():
            self.view.busy()

    def paint(self) -> bool:
        """False if there was nothing new to show."""
        ui = self.ui
        if ui.toast:
            self._toast, self._toasted, self._stale, ui.toast = ui.toast, ui.now, True, ""
        elif self._toast and elapsed(ui.now, self._toasted) > TOAST:
            self._toast, self._stale = "", True
        if not (ui.screens and ui.screens[-1].tick() or self._stale):
            return False
        cells = self.screen().cells()
        if self._toast:
            cells[-1] = footer(self._toast, "", CENTRE | INVERSE)
        self.view.paint(cells)
        self._stale = False
        return True

    def _housekeep(self) -> bool:
        ui, notices = self.ui, self.journal.notices
        quiet = elapsed(ui.now, self.upkeep.last_input_ms)
        if quiet < LULL and self.upkeep.light == BRIGHT or ui.hurry:
            return False
        if notices and not self.screen().is_result:
            ui.tell("Please note", notices[0])
            del notices[0]
            self._stale = True
            return True
        return self.upkeep.step(quiet, self.screen().ahead)


def resume(hardware: "Hardware", error: Exception) -> App:
    """Save the error, and start again from the journal. Let go of the old App first."""
    hardware.port.shield(False)
    memory.meanwhile = memory.holders = tuple  # they belong to the old App
    memory.let_go_of_everything()  # in case it was memory that ran out
    from hitdice_device import crash

    crash.save(hardware.folder, hardware, error)
    return App(hardware, crash.NO_MEMORY if isinstance(error, MemoryError) else crash.MESSAGE)


def run(hardware: "Hardware") -> None:
    error, began = None, hardware.system.now()
    try:
        while True:
            error = _play(hardware, error)
    except MemoryError:
        if elapsed(hardware.system.now(), began) < SETTLED:
            raise
        raise SystemExit  # MicroPython starts again: nothing else empties its table of names


def _start(hardware: "Hardware") -> App:
    try:
        return App(hardware)
    except MemoryError:  # the table of names may have had to grow already
        heap.end_boot()
        memory.holders = tuple
        memory.let_go_of_everything()
        return App(hardware)


def _play(hardware: "Hardware", error: Exception | None) -> Exception:
    """Until an error that nothing expected. Only returning frees all that the App held."""
    app = resume(hardware, error) if error else _start(hardware)
    if error:
        app.paint()  # if even this fails, trying for ever would only leave the screen dark
    try:
        app.step()
        heap.end_boot()
        while True:
            if not app.step():
                heap.plug()
                hardware.system.nap(15 if app.ui.hurry else 100)
    except Exception as unexpected:
        return unexpected
