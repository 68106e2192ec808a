"""The roll feed. Only the lines in view are drawn, since it moves with every action."""

import textwrap
from functools import lru_cache

from rich.text import Text
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from hitdice.core.action_summary import ActionSummary
from hitdice.tui.lines import headline


@lru_cache(maxsize=512)
def _indented(words: str, style: str, width: int) -> list[Text]:
    # A wide character takes two cells, and `textwrap` counts one.
    room = (width - 2) * len(words) // max(1, Text(words).cell_len)
    return [Text("  " + line, style) for line in textwrap.wrap(words, max(8, room))]


class Feed(ScrollView, can_focus=True):
    DEFAULT_CSS = "Feed { overflow-x: hidden; overflow-y: scroll; }"
    BORDER_TITLE = "Rolls, newest first"

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._actions: list[ActionSummary] = []
        self._lines: list[Text] = []

    def show(self, actions: list[ActionSummary]) -> None:
        self._actions = actions
        width = max(20, self.scrollable_content_region.width)
        lines: list[Text] = []
        for action in actions:
            top = headline(action)
            lines += [top] if top.cell_len <= width else top.wrap(self.app.console, width)
            lines += _indented(" · ".join(action.dice()), "dim", width)
            lines += _indented(action.reason or "", "dim", width)
            together = " · ".join(action.notes)
            for note in [together] if len(together) <= width - 2 else action.notes:
                lines += _indented(note, "dim" if action.undone else "cyan", width)
        self._lines = lines or [Text("Nothing has happened yet.", "dim")]
        self.virtual_size = Size(width, len(self._lines))
        self.refresh()

    def on_resize(self) -> None:
        self.show(self._actions)

    def render_line(self, y: int) -> Strip:
        at = y + self.scroll_offset.y
        line = Text().append(self._lines[at] if at < len(self._lines) else "")
        strip = Strip(line.render(self.app.console)).apply_style(self.rich_style)
        return strip.adjust_cell_length(self.size.width, self.rich_style)
