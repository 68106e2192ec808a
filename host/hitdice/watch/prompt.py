"""One question on screen: type to search or to answer, and choose with the arrows."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from hitdice.matching import fold
from hitdice.watch.questions import Choice, Question


def matches(question: Question, text: str) -> list[Choice]:
    """What is on offer once this has been typed, the best match first."""
    if not text.strip():
        return question.choices
    wanted = fold(text)

    def rank(choice: Choice) -> tuple[bool, bool, bool]:
        label = fold(choice.label)
        return label != wanted, bool(choice.refusal), not label.startswith(wanted)

    found = [c for c in question.choices if all(w in fold(c.label) for w in wanted.split())]
    found.sort(key=rank)
    if question.typed:
        typed = question.typed(text)
        return [typed, *(choice for choice in found if choice.value != typed.value)]
    return found


class Prompt(ModalScreen[Choice | None]):
    """Gives the choice, or None to go back."""

    DEFAULT_CSS = """
    Prompt { align: center top; background: $background 50%; }
    Prompt > Vertical {
        width: 70; max-width: 100%; height: auto; margin-top: 2; padding: 0 1;
        border: round $accent; border-title-style: bold; background: $surface;
    }
    Prompt #prompt { max-height: 6; color: $text-accent; }
    Prompt OptionList { height: auto; max-height: 50vh; background: $surface; }
    Prompt OptionList > .option-list--option-highlighted {
        background: $primary; color: $text; text-style: bold;
    }
    Prompt #refusal { color: $text-error; display: none; }
    """
    BINDINGS = [
        Binding("escape", "back"),
        Binding("up", "move('cursor_up')"),
        Binding("down", "move('cursor_down')"),
        Binding("pageup", "move('page_up')", priority=True),
        Binding("pagedown", "move('page_down')", priority=True),
    ]

    def __init__(self, question: Question) -> None:
        super().__init__()
        self.question = question
        self._shown: list[Choice] = []
        self._typed: str | None = None

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title = Text(self.question.title)
            box.border_subtitle = "↑↓ move · ⏎ choose · esc back"
            if self.question.prompt:
                yield Static(Text(self.question.prompt), id="prompt")
            yield Input(placeholder=self.question.hint, compact=True, max_length=400)
            options = OptionList(compact=True)
            options.can_focus = False
            yield options
            yield Static(id="refusal")

    def on_mount(self) -> None:
        self._offer("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._offer(event.value)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._offer(event.value)
        self._choose(self.query_one(OptionList).highlighted)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(event.option_index)

    def action_move(self, way: str) -> None:
        getattr(self.query_one(OptionList), f"action_{way}")()

    def action_back(self) -> None:
        if self.is_current:
            self.dismiss(None)

    def _offer(self, text: str) -> None:
        if text == self._typed:
            return
        self._typed = text
        self._shown = shown = matches(self.question, text)
        width = min(28, max((Text(choice.label).cell_len for choice in shown), default=0))
        options = self.query_one(OptionList)
        options.clear_options().add_options([_line(choice, width) for choice in shown])
        open_now = [at for at, choice in enumerate(shown) if not choice.refusal]
        usual = [at for at in open_now if shown[at].value == self.question.usual]
        options.highlighted = (0 if text.strip() else [*usual, *open_now, 0][0]) if shown else None
        self._complain("Nothing matches that." if text.strip() and not shown else "")

    def _choose(self, at: int | None) -> None:
        if at is None or not self.is_current:
            return
        if self._shown[at].refusal:
            self._complain(self._shown[at].refusal + ".")
        else:
            self.dismiss(self._shown[at])

    def _complain(self, words: str) -> None:
        line = self.query_one("#refusal", Static)
        line.update(Text(words))
        line.display = bool(words)


def _line(choice: Choice, width: int) -> Text:
    line = Text()
    line.append(choice.label, "dim" if choice.refusal else "")
    line.pad_right(max(0, width - line.cell_len) + 2)
    return line.append(choice.refusal or choice.detail, "dim italic" if choice.refusal else "dim")
