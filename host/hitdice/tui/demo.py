"""The terminal demo, which shows the virtual device and the DM screen together."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.events import Resize
from textual.widgets import Static

from hitdice.core.live import LiveCampaign, Scene
from hitdice.tui import lines
from hitdice.tui.app import WatchApp
from hitdice.tui.cells import BLOCKS, BRAILLE, Cells
from hitdice.tui.device import BUTTON_KEYS, Oled
from hitdice.tui.keys import key_binding
from hitdice.virtual.device import VirtualDevice

# The smallest size at which the DM screen is worth showing beside or below the device.
_DM_COLUMNS, _DM_ROWS = 52, 17
_SWAP = key_binding(
    "tab,shift+tab", "swap", "Device/DM", "Tab goes between the device and the DM screen"
)


def arrangement(width: int, height: int, wanted: Cells | None = None) -> tuple[str, Cells]:
    """Return where the DM screen goes (beside, below or behind the device), and the pixel style."""
    styles = [wanted] if wanted else [BLOCKS, BRAILLE]
    for cells in styles:
        spare_columns, spare_rows = width - cells.columns - 2, height - cells.rows - 5
        if spare_columns >= _DM_COLUMNS and spare_rows >= 0:
            return "beside", cells
        if spare_columns >= 0 and spare_rows >= _DM_ROWS:
            return "below", cells
    return "behind", wanted or BRAILLE


class DemoApp(WatchApp):
    """The DM screen with a virtual device added. Tab moves the focus between the two."""

    AUTO_FOCUS = "Oled"
    CSS = (
        WatchApp.CSS
        + """
    #both { height: 1fr; }
    #device, #bench { width: 100%; height: auto; }
    #bench { layout: horizontal; }
    #buttons { width: 1fr; padding: 1 0 0 1; }
    #summary { padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; display: none; }
    #sync { padding: 0 1; color: $text-muted; }
    .beside { layout: horizontal; }
    .beside #bench { layout: vertical; }
    .beside #buttons { padding: 0 1; }
    .beside Panels { width: 1fr; }
    .behind #summary { display: block; }
    """
    )
    KEYS = [_SWAP, *WatchApp.KEYS]
    BINDINGS = [_SWAP]

    def __init__(
        self, live: LiveCampaign, device: VirtualDevice, cells: Cells | None = None
    ) -> None:
        super().__init__(live)
        self._url = device.url
        self._wanted_cells = cells
        self._dm_position = "behind"
        self._oled = Oled(device)
        self._oled.border_title = "The device"
        self._sync_hint = Static(id="sync", markup=False)
        self._buttons = Static(id="buttons")
        self._summary = Static(id="summary")
        self._device_side = Vertical(
            Container(self._oled, self._buttons, id="bench"), self._summary, id="device"
        )
        self._device_and_panels = Container(self._device_side, self._panels, id="both")

    def compose_body(self) -> ComposeResult:
        yield self._device_and_panels
        yield self._sync_hint

    def show(self, scene: Scene) -> None:
        super().show(scene)
        self._summary.update(lines.summary(scene))

    def on_resize(self, event: Resize) -> None:
        self._dm_position, cells = arrangement(*event.size, self._wanted_cells)
        self._device_and_panels.set_classes(self._dm_position)
        self._oled.draw_with(cells)
        self._device_side.styles.width = (
            cells.columns + 2 if self._dm_position == "beside" else "100%"
        )
        width, height = max(80, cells.columns + 2), cells.rows + 5
        if event.size.width < cells.columns + 2 or event.size.height < height:
            self._sync_hint.update(f"Enlarge the terminal to {width}×{height + 3}.")
        else:
            self._sync_hint.update(f"To sync: hitdice -c try.hitdice --port {self._url} sync")
        fits_on_one_line = self._dm_position == "beside" or event.size.width > cells.columns + 24
        separator = " " if fits_on_one_line else "\n "
        keys = [*BUTTON_KEYS, ("Tab", "DM screen"), ("q", "Quit")]
        self._buttons.update(
            Text("\n").join(
                Text.assemble((f"{key:5}", "bold yellow"), separator, label) for key, label in keys
            )
        )
        self._bring_to_front(device=self._device_side.display and not self._panels.has_focus_within)

    def action_swap(self) -> None:
        to_device = not self._oled.has_focus
        self._bring_to_front(to_device)
        self.screen.set_focus(self._oled if to_device else self._panels.chosen)

    def _bring_to_front(self, device: bool) -> None:
        """Show the device or else the DM screen if only one fits. Otherwise show both."""
        self._device_side.display = device or self._dm_position != "behind"
        self._panels.display = not device or self._dm_position != "behind"
