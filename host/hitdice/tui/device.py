"""Shows the virtual device's display in a terminal, with the keyboard as its buttons."""

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.events import Resize
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

from hitdice.tui.cells import BRAILLE, Cells, best_cells
from hitdice.tui.keys import key_binding
from hitdice.virtual.bench import STANDARD_BUTTONS
from hitdice.virtual.device import EXTRA_KEYS, VirtualDevice
from hitdice.virtual.picture import DARK, lit_colour

BUTTON_KEYS = (("↑ ↓", "Up, Down"), ("Enter", "OK"), ("Esc", "Back"), ("h", "Hold Back"))


class Oled(Widget, can_focus=True):
    """The widget that draws the device's display, and passes key presses to the device."""

    DEFAULT_CSS = """
    Oled { box-sizing: content-box; border: round $panel-lighten-2; background: #06080e; }
    Oled:focus { border: round $accent; }
    """
    BINDINGS = [
        key_binding("up", "press('up')"),
        key_binding("down", "press('down')"),
        key_binding("enter,right", "press('ok')"),
        key_binding("escape,backspace,left", "press('back')"),
        key_binding("h", "hold('back')"),  # a terminal cannot tell when a key is released
        *(Binding(key, f"press('{name}')", show=False) for key, name in EXTRA_KEYS.items()),
    ]

    def __init__(self, device: VirtualDevice) -> None:
        super().__init__()
        self._device = device
        self._last_drawn = device.display_state()
        self._cells = BRAILLE

    def on_mount(self) -> None:
        self.set_interval(1 / 30, self._poll_device)

    def draw_with(self, cells: Cells) -> None:
        self._cells = cells
        self.styles.width, self.styles.height = cells.columns, cells.rows
        self.refresh()

    def render_line(self, y: int) -> Strip:
        frame, light = self._last_drawn
        if y >= self._cells.rows:
            return Strip.blank(self._cells.columns)
        ink = Color.from_rgb(*lit_colour(y * self._cells.down, light))
        style = Style(color=ink, bgcolor=Color.from_rgb(*DARK))
        return Strip([Segment(self._cells.row(frame if light else bytes(1024), y), style)])

    def action_press(self, button: str) -> None:
        self._device.press(button, pause=0)
        self._poll_device()

    def action_hold(self, button: str) -> None:
        self._device.hold(button, pause=0)
        self._poll_device()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Tell Textual to disable the keys for any buttons that this board lacks."""
        if action != "press":
            return True
        return parameters[0] in (*STANDARD_BUTTONS, *self._device.board.buttons)

    def _poll_device(self) -> None:
        """Redraw if the display has changed, and quit if the device has failed."""
        if self._device.failure:
            self.app.exit()
        if (current := self._device.display_state()) != self._last_drawn:
            self._last_drawn = current
            self.refresh()


class SimApp(App[None]):
    """The terminal app that shows the virtual device by itself."""

    ENABLE_COMMAND_PALETTE = False
    CSS = """
    Screen { align: center middle; }
    #notes { dock: bottom; height: auto; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
    """
    BINDINGS = [
        Binding("p", "power_cycle", "Pull the plug"),
        Binding("q,ctrl+c", "quit", "Quit", key_display="q"),
    ]

    def __init__(self, device: VirtualDevice, cells: Cells | None = None) -> None:
        super().__init__()
        self._device = device
        self._cells = cells

    def compose(self) -> ComposeResult:
        oled = Oled(self._device)
        oled.border_title = Text(self._device.board.title)
        yield oled
        yield Static(id="notes", markup=False)

    def on_resize(self, event: Resize) -> None:
        width, height = event.size
        cells = self._cells or best_cells(width - 2, height - 5)
        self.query_one(Oled).draw_with(cells)
        device = self._device
        notes = [f"Sync from another terminal: hitdice --port {device.url} sync"]
        extras = [
            f"{key} {name}" for key, name in EXTRA_KEYS.items() if name in device.board.buttons
        ]
        if width < cells.columns + 2 or height < cells.rows + 5:
            notes = [f"Enlarge the terminal to {cells.columns + 2}×{cells.rows + 5}."]
        elif extras:
            notes.append("Keys: " + ", ".join(extras))
        else:
            notes.append(f"Its flash is in {device.flash}")
        if not self._cells and cells is BRAILLE and height >= cells.rows + 6:
            notes.append("At 130×37 or more, the pixels are solid.")
        keys = [*BUTTON_KEYS, ("p", "Pull the plug"), ("q", "Quit")]
        legend = Text("  ").join(
            Text.assemble((key, "bold yellow"), " ", label) for key, label in keys
        )
        self.query_one("#notes", Static).update(Text("\n".join([*notes, ""])).append(legend))

    def action_power_cycle(self) -> None:
        self._device.power_cycle()
        self.notify("Switched off and on again.", timeout=2)
