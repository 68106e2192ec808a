"""Defines a key binding once, for use by the app, its footer and its list of keys."""

from textual.binding import Binding

_KEY_SYMBOLS = {"enter": "⏎", "question_mark": "?"}


def key_binding(keys: str, action: str, footer: str = "", help_text: str = "") -> Binding:
    """Return a binding, labelled `footer` in the footer and `help_text` in the list of keys.

    The binding has priority, so that Textual handles it before reading the next key.
    """
    first = keys.partition(",")[0]
    shown = _KEY_SYMBOLS.get(first, first)
    return Binding(keys, action, footer, bool(footer), shown, priority=True, tooltip=help_text)


ACT = key_binding("enter", "app.act", "Act", "All that the creature under the cursor can do")
