"""The DM screen: keeps the panels fresh, and turns keys into actions."""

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

from hitdice.core.face_source import fresh_dice
from hitdice.core.live import LiveCampaign, Scene
from hitdice.core.questions import Choice, ChosenAction, Question, faces_question
from hitdice.core.session import Session
from hitdice.errors import Problem
from hitdice.odds.fight import live_odds
from hitdice.suggested_commands import aimed
from hitdice.tui import lines, menus
from hitdice.tui.keys import ACT, bound
from hitdice.tui.panels import Panels
from hitdice.tui.prompt import Prompt
from hitdice.tui.story import story_choices, story_menu
from hitdice.tui.table import TableSwitch
from hitdice_rules.dice import Dice, NeedFaces
from hitdice_rules.ledger import UNDO_DEPTH
from hitdice_rules.refusal import Refused
from hitdice_rules.table import PARTY

# The odds wait while the screen is drawn, since they compete with it for the interpreter.
_ODDS_DELAY = 0.2


class WatchApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = "#party"
    CSS = """
    Screen { layers: default prompt; align-horizontal: center; }
    #top { height: 1; padding: 0 1; background: $panel; }
    #heading { width: auto; }
    #link { width: 1fr; text-align: right; text-wrap: nowrap; text-overflow: ellipsis; }
    """
    KEYS = [
        bound("n,space", "next", "Next", "Take the suggested next action (or Space)"),
        ACT,
        bound("a", "begin('attack')", "Attack", "Attack with the creature under the cursor"),
        bound("f", "begin('foe')", "Foe", "Add a foe"),
        bound("p", "begin('add')", "", "Add a player"),
        bound("r", "roll", "Roll", "Roll any dice"),
        bound("o", "rooms", "", "Enter a prepared room"),
        bound("s", "story", "", "The story: notes, secrets, evenings, a recap, amending"),
        bound("t", "table", "", "Start or stop the table screen, for the players"),
        bound("d", "real_dice", "", "Use real dice for the next roll"),
        bound("u", "history('undo')", "Undo", "Undo"),
        bound("y", "history('redo')", "", "Redo"),
        bound("m,slash", "menu", "Menu", "Search every action (or /)"),
        bound("question_mark", "keys", "Keys"),
        bound("pageup", "feed('up')"),
        bound("pagedown", "feed('down')"),
        bound("ctrl+c", "quit"),
        bound("q", "quit", "Quit", "Quit; everything is already saved"),
    ]
    BINDINGS = [key for key in KEYS if key is not ACT]  # which only the two sides take

    def __init__(self, live: LiveCampaign) -> None:
        super().__init__()
        self.live = live
        self.scene = live.scene()
        self.failure: Problem | None = None  # why the screen had to close
        self.prompt = Prompt()
        self.table = TableSwitch(live)
        self._panels = Panels()
        self._heading, self._link = Static(id="heading"), Static(id="link")
        self._link_said = Text()
        self._real_dice = False
        self._odds_for: object = None
        self._drawing_until = 0.0
        self._usual_turn = sys.getswitchinterval()

    def compose(self) -> ComposeResult:
        yield Horizontal(self._heading, self._link, id="top")
        yield from self.compose_body()
        yield Footer(compact=True)
        yield self.prompt

    def compose_body(self) -> ComposeResult:
        yield self._panels

    def on_mount(self) -> None:
        # While the odds are worked out, other threads wait this long after each read or write.
        sys.setswitchinterval(0.0003)
        self.show(self.scene)
        self.live.subscribe(self._changed)
        self.set_interval(0.015, self._look)

    def on_unmount(self) -> None:
        sys.setswitchinterval(self._usual_turn)
        self.table.stop()

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self._heading.update(lines.heading(scene))
        self._panels.show(scene)
        words = menus.suggestion(scene)[0]
        real = ("  with real dice" if self._real_dice else "", "yellow")
        self._panels.say("next", Text.assemble(("Next ► ", "bold yellow"), words, real))
        moment = (scene.ledger.head, scene.ledger.chain)
        if moment != self._odds_for:
            self._odds_for = moment
            self._panels.named["odds"].border_subtitle = "updating"
            self.set_timer(_ODDS_DELAY, partial(self._work_out_odds, scene, moment))

    def _changed(self, scene: Scene) -> None:
        self._drawing_until = time.monotonic() + _ODDS_DELAY
        before, self.scene = self.scene, scene
        now, was = [(one.feed, one.secrets, one.library.lines()) for one in (scene, before)]
        if now != was or scene.ledger.campaign != before.ledger.campaign:
            self.show(scene)

    def _look(self) -> None:
        if not self.is_running:  # its timer outlives the panels for a moment
            return
        try:
            self.live.poll()
        except Problem as problem:
            self.failure = problem
            self.exit()
            return
        self.table.look()
        said = lines.link(*self.live.link(), self.scene.unsent)
        if said != self._link_said:
            self._link_said = said
            self._link.update(said, layout=False)
        while not self.live.news.empty():
            self.notify(aimed(self.live.news.get()), severity="warning", timeout=12, markup=False)

    @work(thread=True, group="odds")
    def _work_out_odds(self, scene: Scene, moment: object) -> None:
        worker = get_current_worker()

        def stale() -> bool:
            time.sleep(max(0, self._drawing_until - time.monotonic()))
            return worker.is_cancelled or moment != self._odds_for

        odds = (
            None
            if stale()
            else live_odds(scene.table.copy(), scene.ledger.done[-UNDO_DEPTH:], stale)
        )
        words = Text("\n".join(odds.lines())) if odds else Text("No fight to judge.", "dim")
        self.call_later(self._show_odds, words, moment)

    def _show_odds(self, words: Text, moment: object) -> None:
        if moment == self._odds_for:
            self._panels.say("odds", words)
            self._panels.named["odds"].border_subtitle = ""

    async def on_event(self, event: Event) -> None:
        if isinstance(event, Key | Paste) and self.prompt.question and not event.is_forwarded:
            self.prompt.take(event)
        else:
            await super().on_event(event)

    def on_option_list_option_selected(self) -> None:
        if not self.prompt.question:
            self.action_act()

    def action_act(self) -> None:
        side = self._panels.chosen
        if side.creature:
            self._follow(partial(menus.creature_menu, self.scene, side.creature))
        else:
            self.action_begin("add" if side.side == PARTY else "foe")

    def action_next(self) -> None:
        self._follow(menus.suggestion(self.scene)[1])

    def action_begin(self, verb: str) -> None:
        actor = self._panels.chosen.creature if verb == "attack" else None
        self._follow(partial(menus.ask_for, self.scene, verb, [actor.id] if actor else []))

    def action_menu(self) -> None:
        self._follow(
            partial(menus.everything, self.scene, story_choices(self.scene, self.live.session))
        )

    def action_roll(self) -> None:
        self._follow(partial(menus.roll, self.scene))

    def action_rooms(self) -> None:
        self._follow(partial(menus.rooms, self.scene))

    def action_story(self) -> None:
        self._follow(partial(story_menu, self.scene, self.live.session))

    def action_table(self) -> None:
        def chosen(choice: Choice | None) -> None:
            was_on = self.table.screen
            try:
                if choice:
                    choice.value()
            except Problem as problem:
                self._refuse(problem)
            if self.table.screen and not was_on:
                self.action_table()  # which now gives its address

        self.prompt.ask(self.table.question(), chosen)

    def action_real_dice(self) -> None:
        self._real_dice = not self._real_dice
        self.show(self.scene)

    def action_history(self, way: str) -> None:
        try:
            self.live.act(Session.undo if way == "undo" else Session.redo)
        except (Refused, Problem) as refusal:
            self._refuse(refusal)

    def action_feed(self, way: str) -> None:
        getattr(self._panels.feed, f"scroll_page_{way}")(animate=False)

    def action_keys(self) -> None:
        def chosen(choice: Choice | None) -> None:
            if choice:
                self.call_next(self.run_action, choice.value)

        choices = [
            Choice(f"{k.key_display}  {k.tooltip}", k.action) for k in self.KEYS if k.tooltip
        ]
        moving = "The arrows move the cursor. Page Up and Page Down scroll the rolls."
        self.prompt.ask(Question("Keys", moving, choices), chosen)

    def _follow(self, menu: menus.Menu, answers: tuple[Any, ...] = ()) -> None:
        """Put a menu's next question. It is replayed from its start, so going back is easy."""
        try:
            asking = menu()
            question = next(asking)
            for answer in answers:
                question = asking.send(answer)
        except StopIteration as finished:
            if deed := finished.value:
                self._take(deed, deed.dice or (Dice() if self._real_dice else fresh_dice()))
            return
        except (Refused, Problem) as refusal:
            self._refuse(refusal)
            return

        def answered(choice: Choice | None) -> None:
            if choice or answers:
                self._follow(menu, (*answers, choice.value) if choice else answers[:-1])

        self.prompt.ask(question, answered)

    def _take(self, deed: ChosenAction, dice: Dice) -> None:
        def supplied(choice: Choice | None) -> None:
            if choice:
                dice.supply(choice.value)
                self._take(deed, dice)

        try:
            story = self.live.act(
                deed.how or (lambda session: session.do(deed.verb, deed.args, dice))
            )
        except NeedFaces as need:
            self.prompt.ask(faces_question(need.count, need.sides, need.roller), supplied)
        except (Refused, Problem) as refusal:
            self._refuse(refusal)
        else:
            if self._real_dice and story.throws:
                self.action_real_dice()

    def _refuse(self, refusal: Exception) -> None:
        self.clear_notifications()
        self.notify(aimed(str(refusal)), severity="error", timeout=5, markup=False)
