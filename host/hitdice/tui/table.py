"""Lets the DM screen start and stop the table screen, which is the players' web page."""

from collections.abc import Callable
from contextlib import ExitStack

from hitdice.core.live import LiveCampaign
from hitdice.core.players.live import LiveView
from hitdice.core.questions import Choice, Question
from hitdice.web.address import Address
from hitdice.web.screen import TableScreen


class TableSwitch:
    """The DM screen's controls for the table screen. `screen` is None while that is stopped."""

    def __init__(self, live: LiveCampaign) -> None:
        self.screen: TableScreen | None = None
        self._live = live
        self._foe_dice = True
        self._with_map = True
        self._closing = ExitStack()

    def question(self) -> Question:
        """Return the menu of controls. Each choice's value is the function to call."""
        screen = self.screen
        options: list[tuple[str, Callable[[], None], str]] = [
            ("Start it on this laptop", lambda: self._start(False), "for a TV on a cable"),
            ("Start it on the local network", lambda: self._start(True), "for phones too"),
        ]
        if screen:
            options = [("Open it in a browser", screen.open, ""), ("Stop it", self.stop, "")]
        toggle = self._toggle_foe_dice
        if self._foe_dice:
            options.append(("Hide the foes' dice", toggle, "show only unhurt or wounded"))
        else:
            options.append(("Show the foes' dice", toggle, ""))
        if self._with_map:
            options.append(("Hide the map", self._toggle_map, "the players draw their own"))
        else:
            options.append(("Show the map", self._toggle_map, ""))
        prompt = "What the players may see, in a browser"
        if screen:
            prompt, *others = screen.address.urls
            if others:
                prompt = "\n".join([prompt, "If a phone cannot reach that, try:", *others])
        return Question("Table screen", prompt, [Choice(*option) for option in options])

    def publish_status(self) -> None:
        """Send the link's status to the browsers, if the table screen is running."""
        if self.screen:
            self.screen.publish_status()

    def stop(self) -> None:
        self.screen = None
        self._closing.close()

    def _start(self, lan: bool) -> None:
        screen = TableScreen(LiveView(self._live, self._foe_dice, self._with_map), Address(lan=lan))
        self.screen = self._closing.enter_context(screen)

    def _toggle_foe_dice(self) -> None:
        self._foe_dice = not self._foe_dice
        if self.screen:
            self.screen.view.set_foe_dice(self._foe_dice)

    def _toggle_map(self) -> None:
        self._with_map = not self._with_map
        if self.screen:
            self.screen.view.set_with_map(self._with_map)
