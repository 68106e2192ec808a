"""What all screens share: a header, a footer that names the buttons, and Back."""

from hitdice_device.ui.layout import footer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.ui.layout import Cell
    from hitdice_device.ui.state import Ui

# Keys.style -> what to call OK, Back and the way to move, and the pixels left for what OK does.
BUTTONS = {
    "four": ("OK ", "Back", "▲▼", 80),
    "three": ("OK ", "Hold", "▲▼", 76),
    "two": ("K1 ", "hold K1", "K0▼", 56),
    "encoder": ("Push ", "Hold", "▲▼", 70),
}
# A cache of the ways to name Back and the moves, longest first. A new string costs 0.3 ms.
_hints: "dict[tuple[str, str | None, str], tuple[str, ...]]" = {}


class Screen:
    # A class cannot be used for these, since its module may have been unloaded and loaded again.
    is_result = is_tray = False
    is_editor = False  # holding Back here erases, and never undoes an action
    blocks_sync = False  # a change from the laptop would lose what a player is entering
    moves_quickly = True  # otherwise Up and Down show the hourglass, as the other keys do

    def __init__(self, ui: "Ui") -> None:
        self.ui = ui

    def cells(self) -> "list[Cell]":
        """The footer comes last."""
        raise NotImplementedError

    def key(self, event: str) -> None:
        if event == "ok":
            self.ok()
        elif event == "back":
            self.back()
        else:
            self.move(1 if event == "down" else -1)

    def ok(self) -> None:
        self.back()

    def back(self) -> None:
        self.ui.close()

    def move(self, by: int) -> None:
        """Down is +1."""

    def erase(self) -> None:
        """Back has been held."""

    def prepare(self) -> bool:
        """Do one piece of the slow work that `cells` depends on. False if there was none."""
        return False

    def tick(self) -> bool:
        """Advance an animation, and say whether there is something new to draw."""
        return False

    def stays_in_turn(self, event: str) -> bool:
        """In a fight, whether this key opens no menu, and so needs little heap. "" is no key."""
        return False

    def increment(self, by: int) -> int:
        """A move as a change to a number. A short press or a clockwise turn should raise it."""
        return -by if self.ui.keys.style in ("four", "three") else by

    def hint_width(self) -> int:
        """The pixels that a footer surely has for what OK does."""
        return BUTTONS[self.ui.keys.style][3]

    def footer(self, ok: str, moves: "str | None" = "", back: str = "") -> "Cell":
        """`moves` says what Up and Down do, with its own arrows if they differ. None: nothing."""
        style = self.ui.keys.style
        key = (style, moves, back)
        if key not in _hints:
            if len(_hints) > 7:
                _hints.clear()
            _, back_key, arrows, _ = BUTTONS[style]
            full = (back_key + " " + (back or ("" if style == "four" else "back"))).strip()
            short = long = "" if moves is None else arrows + "  "
            if moves and moves[0] not in "▲▼":
                long = arrows + moves + "  "
            elif moves and style != "two":
                long, short = moves + "  ", moves[0] + "  " if moves[0] == "▼" else short
            elif moves:  # it has no arrows, and Up is a hold
                long = ("K0 " if moves[0] == "▼" else "hold K0 ") + moves[1:].strip("▼ ") + "  "
            last = (short[:-1] + full, full) if style == "two" else (short + back_key, back_key)
            _hints[key] = (long + full, short + full) + last
        return footer(BUTTONS[style][0] + ok, _hints[key])
