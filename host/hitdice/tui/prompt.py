"""The pop-up that asks a question: type to search or to answer, and choose with the arrows."""

from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.events import Key, Paste
from textual.widgets import OptionList, Static

from hitdice.core.questions import Choice, Question
from hitdice.words import fold

_MAX_TYPED = 500
_ROWS_MOVED = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "home": -9999, "end": 9999}


def matches(question: Question, text: str) -> list[Choice]:
    """Return the choices to offer once `text` has been typed, with the best match first."""
    if not text.strip():
        return question.choices
    query = fold(text)

    def rank(choice: Choice) -> tuple[bool, bool, bool]:
        label = fold(choice.label)
        return label != query, bool(choice.refusal), not label.startswith(query)

    found = [
        choice
        for choice in question.choices
        if all(word in fold(choice.label) for word in query.split())
    ]
    found.sort(key=rank)
    if question.parse_typed:
        typed = question.parse_typed(text)
        return [typed, *(choice for choice in found if choice.value != typed.value)]
    return found


class Prompt(Vertical):
    """The widget that shows a question, what has been typed, and the matching choices.

    The app passes it each key on arrival, so that typing ahead never triggers a shortcut.
    """

    DEFAULT_CSS = """
    Prompt {
        layer: prompt; display: none; width: 72; max-width: 100%; height: auto; margin-top: 2;
        padding: 0 1; border: heavy $accent; border-title-style: bold; background: $panel;
    }
    Prompt #asked { max-height: 60vh; color: $text-accent; }
    Prompt #typed { background: $background; max-height: 2; }
    Prompt OptionList {
        height: auto; max-height: 50vh; background: $panel; scrollbar-size-vertical: 1;
    }
    Prompt OptionList > .option-list--option-highlighted {
        background: $primary; color: $text; text-style: bold;
    }
    Prompt #refusal { color: $text-error; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.question: Question | None = None
        self.shown: list[Choice] = []
        self._on_answer: Callable[[Choice | None], object] = lambda choice: None
        self._text = ""
        self._options = OptionList(compact=True)
        self._options.can_focus = False
        self.border_subtitle = "↑↓ move · ⏎ choose · esc back"

    def compose(self) -> ComposeResult:
        yield Static(id="asked")
        yield Static(id="typed")
        yield self._options
        yield Static(id="refusal")

    def ask(self, question: Question, on_answer: Callable[[Choice | None], object]) -> None:
        """Show a question. `on_answer` is later called with the choice, or None to go back."""
        self.question = question
        self._on_answer = on_answer
        self.border_title = Text(question.title)
        self._set_line("asked", Text(question.prompt))
        self._show_matches(question, "")
        self.display = True

    def handle_input(self, event: Key | Paste) -> None:
        """Apply a key press or pasted text to the open question."""
        question = self.question
        assert question
        if isinstance(event, Paste):
            pasted = "".join(c if c.isprintable() else " " for c in event.text[:_MAX_TYPED])
            self._show_matches(question, self._text + pasted)
        elif event.key in _ROWS_MOVED:
            self._move(_ROWS_MOVED[event.key])
        elif event.key == "enter":
            self._choose(self._options.highlighted)
        elif event.key in ("escape", "ctrl+c"):
            self._answer(None)
        elif event.key == "backspace":
            self._show_matches(question, self._text[:-1])
        elif event.key in ("ctrl+u", "ctrl+w"):
            self._show_matches(question, "")
        elif event.is_printable and event.character:
            self._show_matches(question, self._text + event.character)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self._choose(event.option_index)

    def _show_matches(self, question: Question, text: str) -> None:
        """Set the typed text, list the choices that match it, and highlight the likeliest."""
        self._text = text = text[:_MAX_TYPED]
        hint = ("" if text else question.hint, "dim")
        self._set_line("typed", Text.assemble("> ", text, (" ", "reverse"), hint))
        self.shown = shown = matches(question, text)
        width = min(28, max((Text(choice.label).cell_len for choice in shown), default=0))
        self._options.clear_options().add_options([_choice_line(choice, width) for choice in shown])
        allowed = [index for index, choice in enumerate(shown) if not choice.refusal]
        defaults = [index for index in allowed if shown[index].value == question.default]
        if shown:
            if text.strip() or not allowed:
                self._options.highlighted = 0
            elif defaults:
                self._options.highlighted = defaults[0]
            else:
                self._options.highlighted = allowed[0]
            self.call_after_refresh(self._options.scroll_to_highlight)
        self._set_line(
            "refusal", Text("Nothing matches that." if text.strip() and not shown else "")
        )

    def _move(self, rows: int) -> None:
        """Move the highlight. A single step wraps round, and a longer jump stops at the end."""
        if not self.shown:
            return
        index = (self._options.highlighted or 0) + rows
        count = len(self.shown)
        if abs(rows) == 1:
            self._options.highlighted = index % count
        else:
            self._options.highlighted = min(max(index, 0), count - 1)

    def _choose(self, index: int | None) -> None:
        if index is None or index >= len(self.shown) or not self.question:
            return
        if self.shown[index].refusal:
            self._set_line("refusal", Text(self.shown[index].refusal + "."))
        else:
            self._answer(self.shown[index])

    def abandon(self) -> None:
        """Close the open question, if any, without going back to the one before it."""
        self.question = None
        self.display = False

    def _answer(self, choice: Choice | None) -> None:
        self.question = None
        self._on_answer(choice)
        self.display = self.question is not None  # the callback may have asked another question

    def _set_line(self, name: str, text: Text) -> None:
        """Set the text of the child widget with this id, and hide it if the text is empty."""
        line = self.query_one(f"#{name}", Static)
        line.update(text)
        line.display = bool(text)


def _choice_line(choice: Choice, width: int) -> Text:
    line = Text()
    line.append(choice.label, "dim" if choice.refusal else "")
    line.pad_right(max(0, width - line.cell_len) + 2)
    return line.append(choice.refusal or choice.detail, "dim italic" if choice.refusal else "dim")
