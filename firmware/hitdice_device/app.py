"""The firmware's loop: take a key, run its action, save that, and draw the result."""

from hitdice_device import memory
from hitdice_device.hardware import BRIGHT, OFF, elapsed
from hitdice_device.link.connection import Link
from hitdice_device.storage.journal import Journal
from hitdice_device.storage.store import NotSaved
from hitdice_device.ui.layout import CENTRE, INVERSE, footer
from hitdice_device.ui.state import MAX_NOTES, Ui
from hitdice_device.ui.view import View
from hitdice_device.upkeep import PAUSE, Upkeep
from hitdice_rules import const
from hitdice_rules.refusal import NeedFaces, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.hardware import Hardware
    from hitdice_device.mods import Mod
    from hitdice_device.ui.screen import Screen
    from hitdice_rules.dice import Dice
    from hitdice_rules.record import Args, Record
    from hitdice_rules.story import Story

# Milliseconds.
_TOAST = const(1500)  # for which a short message replaces the footer
# This soon after the laptop changes the screen, an OK was for the old one.
_REACTION_TIME = const(500)


class App:
    def __init__(self, hardware: "Hardware", mod: "Mod | None" = None, notice: str = "") -> None:
        self.hardware, self.mod = hardware, mod
        self.view = View(hardware.display)
        self.journal = Journal(hardware)
        self.ui = ui = Ui(hardware, self.journal, self.view.busy)
        self.link = Link(hardware, self.journal, self)
        self.upkeep = Upkeep(hardware, ui, self.link)
        self.journal.on_progress = self._acknowledge_waiting_key
        # Each gives False if it had nothing to do. The link comes after every press, so that
        # quick presses cannot keep a laptop waiting.
        self._stages = (
            self._take_key,
            self._handle_key,
            self._ask_arguments,
            self._roll_action,
            self._describe_action,
            self._save_action,
            self._open_result,
            self._draw,
            self.link.poll,
        )
        self._key = ""  # the event that is about to be handled
        self._record: Record | None = None  # of an action that is rolled, but not yet saved
        self._toast, self._toast_ms = "", 0
        self._last_key_edited = False  # it was in an editor, though it may have closed that
        self.close_screens()
        self._laptop_changed_screen = False
        ui.wants_welcome = not self.journal.ledger or ui.ledger.is_blank()
        self._messages = [text for text in (self.journal.locked, notice) if text]

    def step(self) -> bool:
        """One pass of the loop, without sleeping. False if there was nothing to do."""
        ui, busy = self.ui, False
        ui.now, ui.animating = self.hardware.system.now(), False
        self._make_room()
        for stage in self._stages:
            try:
                has_worked = stage()
            except Refused as refusal:
                self._show_refusal(refusal)
                has_worked = True
            if has_worked:
                busy = True
                self._make_room()
        if self.mod:
            self.mod.step(self.journal.notices)
        return busy or self._use_pause()

    def screen(self) -> "Screen":
        """The screen that is on top."""
        ui = self.ui
        if ui.wants_welcome:
            from hitdice_device.screens.welcome import open_welcome

            ui.wants_welcome = False
            open_welcome(ui)
        while self._messages:
            self._show_message("Sorry", self._messages.pop(0))
        if not (ui.screens or ui.home):
            from hitdice_device.screens.home import Home

            ui.home = Home(ui)
        screen: Screen = ui.screens[-1] if ui.screens else ui.home
        return screen

    def _make_room(self) -> None:
        memory.make_room(self.ui, self._heap_needed())

    def _heap_needed(self) -> int:
        if self.link.is_receiving() or not self._is_turn():
            return memory.FOR_ANYTHING
        return memory.FOR_A_REQUEST if self.link.has_request() else memory.FOR_A_TURN

    def _is_turn(self) -> bool:
        """Whether the next stage belongs to a turn of a fight, and so loads few modules."""
        ui = self.ui
        if not (self.journal.ledger and ui.table.in_fight()):
            return False
        request = ui.asking or ui.acting
        if request:
            return request[0] in ui.game.turn_actions
        if ui.showing:
            return ui.showing.verb in ui.game.turn_actions
        screen = ui.screens[-1] if ui.screens else ui.home
        return not screen or screen.stays_in_turn(self._key)

    # The stages of the loop.

    def _take_key(self) -> bool:
        ui, upkeep = self.ui, self.upkeep
        # A result from the laptop is drawn first, since the key must go to that screen.
        event = None if ui.showing else self.hardware.keys.take()
        if not event:
            return False
        was_for_old_screen = (
            event == "ok"
            and self._laptop_changed_screen
            and elapsed(ui.now, upkeep.last_input_ms) < _REACTION_TIME
        )
        was_asleep, is_move = upkeep.light == OFF, event in ("up", "down")
        self._laptop_changed_screen, self._toast, self._needs_drawing = False, "", True
        upkeep.wake(is_move)
        if was_asleep:
            self.hardware.keys.forget()
        elif not was_for_old_screen:
            if not (is_move and self.screen().moves_quickly):
                self.view.busy()
            self._key = event
        return True

    def _handle_key(self) -> bool:
        event, self._key = self._key, ""
        if not event:
            return False
        ui, screen = self.ui, self.screen()
        if event in ("up", "down", "ok", "back"):
            self._last_key_edited = screen.is_editor
            screen.key(event)
        elif event == "undo" and self._last_key_edited and ui.keys.repeats:  # Back is still held
            screen.erase()
        elif event in ("undo", "redo"):
            if not self.journal.ledger:
                raise Refused("Nothing to " + event)
            ui.act(event, [])
        else:
            from hitdice_device.screens.dice import dice_key

            dice_key(ui, event)
        return True

    def _ask_arguments(self) -> bool:
        ui = self.ui
        request, ui.asking = ui.asking, None
        if not request:
            return False
        self.view.busy()
        from hitdice_device.screens.asking import begin

        begin(ui, *request)
        self._needs_drawing = True
        return True

    def _roll_action(self) -> bool:
        ui = self.ui
        if not ui.acting:
            return False
        self.view.busy()
        self.upkeep.is_due = self._needs_drawing = True
        self._record = self._make_record(*ui.acting)
        if self._record:
            ui.go_home()
        else:
            ui.acting = None
        return True

    def _describe_action(self) -> bool:
        """The words depend on the table as it is before the action, so they come first."""
        if not self._record:
            return False
        if not self._record.line:  # a long line fits only now, with the action's code unloaded
            self.ui.ledger.seal(self._record)
        self.ui.showing = self._story_of(self._record)
        return True

    def _save_action(self) -> bool:
        if not self._record:
            return False
        self.journal.append(self._record)
        self._record = self.ui.acting = None
        return True

    def _story_of(self, record: "Record") -> "Story":
        from hitdice_rules.story import tell

        story = tell(record, self.ui.table, MAX_NOTES)
        story.keep_only_words()
        return story

    def _make_record(self, verb: str, args: "Args", dice: "Dice | None") -> "Record | None":
        """None if a player must first be asked for real dice."""
        ui = self.ui
        if verb == "undo":
            return ui.ledger.undo(self.journal.fetch)
        if verb == "redo":
            return ui.ledger.redo(self.journal.fetch)
        if not dice:
            from hitdice_rules.dice import Dice

            dice = Dice(self.journal.generator())
        from hitdice_rules.play import perform

        try:
            return perform(ui.table, ui.ledger.head + 1, verb, args, dice)
        except NeedFaces as need:
            from hitdice_device.screens.real_dice import RealDice

            ui.open(RealDice(ui, need, lambda faces: ui.act(verb, args, dice.copy(faces))))
            return None

    def _open_result(self) -> bool:
        ui = self.ui
        story, ui.showing = ui.showing, None
        if not story:
            return False
        if story.verb == "expression" and story.answer("amount"):
            return True  # the laptop's next action shows what came of this roll
        if story.verb in ("roll", "expression", "custom"):
            from hitdice_device.storage.recent import remember

            remember(self.journal, story)
        if story.is_free_roll():
            from hitdice_device.screens.rolled import show
        else:
            from hitdice_device.screens.result import show

        if self.mod:
            self.mod.queue(story)
        show(ui, story)
        return True

    def _draw(self) -> bool:
        ui = self.ui
        ui.now = self.hardware.system.now()
        if ui.toast:
            if ui.toast != self._toast:
                self._needs_drawing = True
            self._toast, self._toast_ms, ui.toast = ui.toast, ui.now, ""
        elif self._toast and elapsed(ui.now, self._toast_ms) > _TOAST:
            self._toast, self._needs_drawing = "", True
        if ui.screens and ui.screens[-1].prepare():
            self.view.busy()
            return True
        has_new_frame = ui.screens and ui.screens[-1].tick()
        if not (has_new_frame or self._needs_drawing):
            return False
        cells = self.screen().cells()
        if self._toast:
            cells[-1] = footer(self._toast, "", CENTRE | INVERSE)
        self.view.paint(cells)
        self._needs_drawing = False
        return True

    def _use_pause(self) -> bool:
        """Once the keys have been still for a moment, show a notice or do some upkeep."""
        ui, notices = self.ui, self.journal.notices
        idle_ms = elapsed(ui.now, self.upkeep.last_input_ms)
        if ui.animating or (idle_ms < PAUSE and self.upkeep.light == BRIGHT):
            return False
        if notices and not self.screen().is_result:
            self._show_message("Please note", notices.pop(0))
            return True
        return self.upkeep.step(idle_ms, self._heap_needed() == memory.FOR_A_TURN)

    def _show_refusal(self, refusal: Refused) -> None:
        ui, title = self.ui, "Not saved" if isinstance(refusal, NotSaved) else "Not now"
        ui.asking = ui.acting = ui.showing = self._record = None  # what is not saved is not shown
        ui.sound("refused")
        if ui.screens and getattr(ui.screens[-1], "title", "") == title:
            ui.close()
        self._show_message(title, refusal.reason)

    def _show_message(self, title: str, text: str) -> None:
        from hitdice_device.ui.page import Page

        self.ui.open(Page(self.ui, title, [text]))
        self._needs_drawing = True

    def _acknowledge_waiting_key(self) -> None:
        """Show the hourglass if a key is pressed during other work."""
        if self.upkeep.light != OFF and self.hardware.keys.waiting():
            self.view.busy()

    # What the link calls: see `Listener` in link/requests.py.

    def show_record(self, record: "Record") -> None:
        story = self._story_of(record)
        self.close_screens()
        self.ui.showing = story

    def close_screens(self) -> None:
        ui = self.ui
        self._laptop_changed_screen = self._needs_drawing = True
        self.upkeep.wake(False)
        ui.go_home()
        ui.showing, ui.wants_welcome = None, not self.journal.ledger

    def show_progress(self, done: int, total: int) -> None:
        self.upkeep.is_due = True
        tenths = done * 10 // max(1, total)
        self.ui.toast = "Syncing %d%%" % (tenths * 10) if done < total else "Synced"

    def is_player_typing(self) -> bool:
        screens = self.ui.screens
        return self.upkeep.light == BRIGHT and bool(screens) and screens[-1].blocks_sync
