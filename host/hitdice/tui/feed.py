"""The DM screen's scrolling list of recent actions and their rolls.

Only the visible lines are drawn, since the whole list moves with every action.
"""

import textwrap
from functools import lru_cache

from rich.text import Text
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from hitdice.core.action_summary import ActionSummary
from hitdice.tui.lines import headline


@lru_cache(maxsize=512)
def _indented(text: str, style: str, width: int) -> list[Text]:
    """Wrap text to fit in `width` terminal cells, with each line indented by two."""
    # A wide character takes two cells, and `textwrap` counts one.
    characters_per_line = (width - 2) * len(text) // max(1, Text(text).cell_len)
    return [Text("  " + line, style) for line in textwrap.wrap(text, max(8, characters_per_line))]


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
            first_line = headline(action)
            lines += (
                [first_line]
                if first_line.cell_len <= width
                else first_line.wrap(self.app.console, width)
            )
            lines += _indented(" · ".join(action.dice()), "dim", width)
            lines += _indented(action.reason or "", "dim", width)
            joined_notes = " · ".join(action.notes)
            notes = [joined_notes] if len(joined_notes) <= width - 2 else action.notes
            for note in notes:
                lines += _indented(note, "dim" if action.undone else "cyan", width)
        self._lines = lines or [Text("Nothing has happened yet.", "dim")]
        self.virtual_size = Size(width, len(self._lines))
        self.refresh()

    def on_resize(self) -> None:
        self.show(self._actions)

    def render_line(self, y: int) -> Strip:
        index = y + self.scroll_offset.y
        line = Text().append(self._lines[index] if index < len(self._lines) else "")
        strip = Strip(line.render(self.app.console)).apply_style(self.rich_style)
        return strip.adjust_cell_length(self.size.width, self.rich_style)
