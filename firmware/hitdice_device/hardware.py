"""What the firmware needs from a board. `drivers.setup` and the virtual device each supply it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    class Display(Protocol):
        """A 128x64 panel. No method raises when the panel is missing."""

        present: bool

        def show(self, frame: bytearray, pages: int) -> None:
            """Send what changed in `frame` (MONO_VLSB). Bit n of `pages`: page n may have."""

        def light(self, level: int) -> None:
            """Set OFF, DIM or BRIGHT."""

        def check(self) -> None:
            """Called about once a second, to set up and repaint a panel that was replugged."""

    class Keys(Protocol):
        style: str  # "four", "three", "two" or "encoder": decides the hints on screen
        repeats: int  # how often the event last taken has repeated in this hold

        def take(self) -> str | None:
            """The oldest waiting event: up, down, ok, back, undo, redo, roll, or d4 to d100."""

        def waiting(self) -> bool:
            """Whether `take` has an event to give."""

        def forget(self) -> None:
            """Make the keys that are down now do nothing more until they are released."""

        def down(self) -> list[str]:
            """The names of the keys that are down now."""

    class Port(Protocol):
        def read(self, limit: int) -> bytes:
            """Up to `limit` waiting bytes. Never blocks."""

        def write(self, data: bytes) -> int:
            """Send as much as fits, and say how much that was. Never blocks."""

        def write_all(self, data: bytes) -> None:
            """Send quickly. May block, so only for a host that has read everything so far."""

        def shield(self, on: bool) -> None:
            """While on, Ctrl-C arrives as a byte and cannot interrupt a flash write."""

    class System(Protocol):
        def now(self) -> int:
            """Milliseconds, wrapping at 2**30."""

        def nap(self, ms: int) -> None:
            """Sleep this long at most, and wake at once for a key or a byte."""

        def entropy(self) -> bytes:
            """The board's id, hardware randomness and the finest timer."""

        def free_flash(self) -> int:
            """Bytes."""

        def sound(self, cue: str) -> None:
            """Start roll, hit, miss, kill, level or refused, if there is a buzzer."""


OFF, DIM, BRIGHT = 0, 1, 2


def elapsed(now: int, then: int) -> int:
    """Milliseconds between two readings of `System.now`, across the counter's wrap."""
    return (now - then) & 0x3FFFFFFF


class Hardware:
    battery: "Callable[[], int | None] | None" = None  # a percentage, or None on USB power

    def __init__(
        self,
        board: str,
        display: "Display",
        keys: "Keys",
        port: "Port",
        system: "System",
        folder: str,
        buzzer: bool = False,
    ) -> None:
        self.board = board
        self.display = display
        self.keys = keys
        self.port = port
        self.system = system
        self.folder = folder
        self.buzzer = buzzer
