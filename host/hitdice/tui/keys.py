"""Describes a key once, for the app, its footer and its list of keys."""

from textual.binding import Binding

_SHOWN = {"enter": "⏎", "question_mark": "?"}


def bound(keys: str, action: str, footer: str = "", listed: str = "") -> Binding:
    """It has priority, so that it is dealt with before the next key is read."""
    first = keys.partition(",")[0]
    shown = _SHOWN.get(first, first)
    return Binding(keys, action, footer, bool(footer), shown, priority=True, tooltip=listed)


ACT = bound("enter", "app.act", "Act", "All that the creature under the cursor can do")
