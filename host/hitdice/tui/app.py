"""The DM screen: keeps the panels up to date, and turns key presses into actions."""

import sys
import time
from functools import partial
from typing import Any

from rich.text import Text
from textual import work
from textual.app import App, ComposeResult
from textual.containers import Horizontal
from textual.events import Event, Key, Paste
from textual.widgets import Footer, Static
from textual.worker import get_current_worker

from hitdice.core.chosen_action import ChosenAction
from hitdice.core.face_source import fresh_dice
from hitdice.core.live import LiveCampaign, Scene
from hitdice.core.questions import Choice, Question, faces_question
from hitdice.core.session import Session
from hitdice.errors import Problem
from hitdice.odds.fight import live_odds
from hitdice.suggested_commands import with_saved_options
from hitdice.tui import lines, menus
from hitdice.tui.keys import ACT, key_binding
from hitdice.tui.panels import Panels
from hitdice.tui.prompt import Prompt
from hitdice.tui.story import random_table_menu, story_choices, story_menu
from hitdice.tui.table import TableSwitch
from hitdice_rules.dice import Dice, NeedFaces
from hitdice_rules.ledger import UNDO_DEPTH
from hitdice_rules.refusal import Refused
from hitdice_rules.table import PARTY

# Seconds for which the odds thread pauses after a change. It would otherwise compete with drawing
# for the interpreter.
_ODDS_DELAY = 0.2


class WatchApp(App[None]):
    """The DM screen. Textual calls the `action_…` methods by the names that the bindings give."""

    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = "#party"
    CSS = """
    Screen { layers: default prompt; align-horizontal: center; }
    #top { height: 1; padding: 0 1; background: $panel; }
    #heading { width: auto; }
    #link { width: 1fr; text-align: right; text-wrap: nowrap; text-overflow: ellipsis; }
    """
    KEYS = [
        key_binding("n,space", "next", "Next", "Take the suggested next action (or Space)"),
        ACT,
        key_binding("a", "begin('attack')", "Attack", "Attack with the creature under the cursor"),
        key_binding("f", "begin('foe')", "Foe", "Add a foe"),
        key_binding("p", "begin('add')", "", "Add a player"),
        key_binding("r", "roll", "Roll", "Roll any dice"),
        key_binding("o", "rooms", "", "Enter a room, or reveal or take what is in this one"),
        key_binding("g", "random_table", "", "Roll on a random table"),
        key_binding("s", "story", "", "The story: notes, secrets, evenings, a recap, amending"),
        key_binding("t", "table", "", "Start or stop the table screen, for the players"),
        key_binding("d", "real_dice", "", "Use real dice for the next roll"),
        key_binding("u", "history('undo')", "Undo", "Undo"),
        key_binding("y", "history('redo')", "", "Redo"),
        key_binding("m,slash", "menu", "Menu", "Search every action (or /)"),
        key_binding("question_mark", "keys", "Keys"),
        key_binding("pageup", "feed('up')"),
        key_binding("pagedown", "feed('down')"),
        key_binding("ctrl+c", "quit"),
        key_binding("q", "quit", "Quit", "Quit; everything is already saved"),
    ]
    BINDINGS = [key for key in KEYS if key is not ACT]  # ACT is bound on the two `Side` lists

    def __init__(self, live: LiveCampaign) -> None:
        super().__init__()
        self.live = live
        self.scene = live.scene()
        self.failure: Problem | None = None  # the problem that closed the screen, if any
        self.prompt = Prompt()
        self.table = TableSwitch(live)
        self._panels = Panels()
        self._heading = Static(id="heading")
        self._link = Static(id="link")
        self._link_text = Text()
        self._real_dice = False
        self._odds_for: object = None  # the (head, chain) that the latest odds were started for
        self._drawing_until = 0.0
        self._original_switch_interval = sys.getswitchinterval()

    def compose(self) -> ComposeResult:
        yield Horizontal(self._heading, self._link, id="top")
        yield from self.compose_body()
        yield Footer(compact=True)
        yield self.prompt

    def compose_body(self) -> ComposeResult:
        """Yield the widgets between the heading and the footer. The demo overrides this."""
        yield self._panels

    def on_mount(self) -> None:
        # While the odds thread is busy, other threads wait for one switch interval after each read
        # or write, so keep the interval short.
        sys.setswitchinterval(0.0003)
        self.show(self.scene)
        self.live.subscribe(self._scene_changed)
        self.set_interval(0.015, self._poll_campaign)

    def on_unmount(self) -> None:
        sys.setswitchinterval(self._original_switch_interval)
        self.table.stop()

    def show(self, scene: Scene) -> None:
        """Redraw the panels for this scene, and schedule new odds if the history has changed."""
        self.scene = scene
        self._heading.update(lines.heading(scene))
        self._panels.show(scene)
        suggestion = menus.suggestion(scene)[0]
        real_dice_note = ("  with real dice" if self._real_dice else "", "yellow")
        self._panels.set_text(
            "next", Text.assemble(("Next ► ", "bold yellow"), suggestion, real_dice_note)
        )
        position = (scene.ledger.head, scene.ledger.chain)
        if position != self._odds_for:
            self._odds_for = position
            self._panels.by_name["odds"].border_subtitle = "updating"
            self.set_timer(_ODDS_DELAY, partial(self._work_out_odds, scene, position))

    def _scene_changed(self, scene: Scene) -> None:
        """Store the new scene, and redraw only if something that the panels show has changed."""
        self._drawing_until = time.monotonic() + _ODDS_DELAY
        previous = self.scene
        self.scene = scene
        content = (scene.feed, scene.secrets, scene.library.lines())
        old_content = (previous.feed, previous.secrets, previous.library.lines())
        is_other_campaign = scene.ledger.campaign != previous.ledger.campaign
        if is_other_campaign:
            self.prompt.abandon()  # its question is about the old campaign
        if content != old_content or is_other_campaign:
            self.show(scene)

    def _poll_campaign(self) -> None:
        """Poll the campaign for changes, update the link's status, and show any notices."""
        if not self.is_running:  # the timer can fire just after the panels have been removed
            return
        try:
            self.live.poll()
        except Problem as problem:
            self.failure = problem
            self.exit()
            return
        self.table.publish_status()
        link_text = lines.link(*self.live.link_status(), self.scene.unsent)
        if link_text != self._link_text:
            self._link_text = link_text
            self._link.update(link_text, layout=False)
        while not self.live.news.empty():
            self.notify(
                with_saved_options(self.live.news.get()),
                severity="warning",
                timeout=12,
                markup=False,
            )

    @work(thread=True, group="odds")
    def _work_out_odds(self, scene: Scene, position: object) -> None:
        worker = get_current_worker()

        def stale() -> bool:
            """Pause while the screen is being drawn, then return whether to abandon these odds."""
            time.sleep(max(0, self._drawing_until - time.monotonic()))
            return worker.is_cancelled or position != self._odds_for

        odds = None
        if not stale():
            odds = live_odds(scene.table.copy(), scene.ledger.done[-UNDO_DEPTH:], stale)
        text = Text("\n".join(odds.lines())) if odds else Text("No fight to judge.", "dim")
        self.call_later(self._show_odds, text, position)

    def _show_odds(self, text: Text, position: object) -> None:
        if position == self._odds_for:
            self._panels.set_text("odds", text)
            self._panels.by_name["odds"].border_subtitle = ""

    async def on_event(self, event: Event) -> None:
        """Send keys and pasted text to the prompt while a question is open."""
        if isinstance(event, Key | Paste) and self.prompt.question and not event.is_forwarded:
            self.prompt.handle_input(event)
        else:
            await super().on_event(event)

    def on_option_list_option_selected(self) -> None:
        if not self.prompt.question:
            self.action_act()

    def action_act(self) -> None:
        """Open the selected creature's menu, or add a creature if its side is empty."""
        side = self._panels.chosen
        if side.creature:
            self._run_menu(partial(menus.creature_menu, self.scene, side.creature))
        else:
            self.action_begin("add" if side.side == PARTY else "foe")

    def action_next(self) -> None:
        self._run_menu(menus.suggestion(self.scene)[1])

    def action_begin(self, verb: str) -> None:
        """Start asking for an action's arguments. An attack is made by the selected creature."""
        actor = self._panels.chosen.creature if verb == "attack" else None
        self._run_menu(partial(menus.ask_for, self.scene, verb, [actor.id] if actor else []))

    def action_menu(self) -> None:
        self._run_menu(
            partial(
                menus.all_actions_menu, self.scene, story_choices(self.scene, self.live.session)
            )
        )

    def action_roll(self) -> None:
        self._run_menu(partial(menus.roll, self.scene))

    def action_rooms(self) -> None:
        self._run_menu(partial(menus.rooms, self.scene))

    def action_random_table(self) -> None:
        self._run_menu(partial(random_table_menu, self.live.session))

    def action_story(self) -> None:
        self._run_menu(partial(story_menu, self.scene, self.live.session))

    def action_table(self) -> None:
        def chosen(choice: Choice | None) -> None:
            was_on = self.table.screen
            try:
                if choice:
                    choice.value()
            except Problem as problem:
                self._show_refusal(problem)
            if self.table.screen and not was_on:
                self.action_table()  # reopen the menu, which shows the table screen's address

        self.prompt.ask(self.table.question(), chosen)

    def action_real_dice(self) -> None:
        self._real_dice = not self._real_dice
        self.show(self.scene)

    def action_history(self, direction: str) -> None:
        try:
            self.live.act(Session.undo if direction == "undo" else Session.redo)
        except (Refused, Problem) as refusal:
            self._show_refusal(refusal)

    def action_feed(self, direction: str) -> None:
        getattr(self._panels.feed, f"scroll_page_{direction}")(animate=False)

    def action_keys(self) -> None:
        def chosen(choice: Choice | None) -> None:
            if choice:
                self.call_next(self.run_action, choice.value)

        choices = [
            Choice(f"{key.key_display}  {key.tooltip}", key.action)
            for key in self.KEYS
            if key.tooltip
        ]
        movement_help = "The arrows move the cursor. Page Up and Page Down scroll the rolls."
        self.prompt.ask(Question("Keys", movement_help, choices), chosen)

    def _run_menu(self, menu: menus.Menu, answers: tuple[Any, ...] = ()) -> None:
        """Ask a menu's next question after these answers, or perform its action if it has ended.

        The menu is run again from its start each time, so going back only has to drop an answer.
        """
        try:
            asking = menu()
            question = next(asking)
            for answer in answers:
                question = asking.send(answer)
        except StopIteration as finished:
            if action := finished.value:
                self._perform(action, Dice() if self._real_dice else fresh_dice())
            return
        except (Refused, Problem) as refusal:
            self._show_refusal(refusal)
            return

        def answered(choice: Choice | None) -> None:
            if choice:
                self._run_menu(menu, (*answers, choice.value))
            elif answers:
                self._run_menu(menu, answers[:-1])

        self.prompt.ask(question, answered)

    def _perform(self, action: ChosenAction, dice: Dice) -> None:
        """Take the action. If it needs the faces of real dice, ask for them and try again."""

        def supplied(choice: Choice | None) -> None:
            if choice:
                dice.supply(choice.value)
                self._perform(action, dice)

        try:
            while action.unrolled():
                action = action.with_next_roll(dice)
            stories = self.live.act(partial(action.take, dice=dice))
        except NeedFaces as need:
            self.prompt.ask(faces_question(need.count, need.sides, need.roller), supplied)
        except (Refused, Problem) as refusal:
            self._show_refusal(refusal)
        else:
            if self._real_dice and any(story.throws for story in stories):
                self.action_real_dice()  # switch real dice off again after one roll

    def _show_refusal(self, refusal: Exception) -> None:
        self.clear_notifications()
        self.notify(with_saved_options(str(refusal)), severity="error", timeout=5, markup=False)
