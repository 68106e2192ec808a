"""Turns the edges of bouncing contacts into events. Real and virtual boards share it.

A press acts on its first edge. A release counts once the contact has been quiet for SETTLE,
so bounce at either end is never a second press.
"""

from hitdice_device.hardware import elapsed
from hitdice_rules import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

SETTLE = 15  # every time here is in milliseconds
_BOUNCE = const(6)
_ERASE = const(45)
STUCK = 20000  # a key that is held for this long is ignored
# Events that may wait. Ten rolls a second during a sync can leave dozens waiting.
_QUEUE = const(128)

# key -> (event on the press, event on an early release, what holding it does and when)
_SELECT = (None, "ok", ((400, "back"), (1400, "undo")))
_GESTURES: "dict[str, tuple[str | None, str | None, tuple[tuple[int, str], ...]]]" = {
    "up": ("up", None, ((400, "up"),)),
    "down": ("down", None, ((400, "down"),)),
    "back": ("back", None, ((700, "undo"),)),
    "key0": (None, "down", ((400, "up"),)),
    "key1": _SELECT,
    "push": _SELECT,
}


class _Key:
    def __init__(self, name: str) -> None:
        self.name = name
        self.first, self.short, self.holds = _GESTURES.get(name, (name, None, ()))
        self.closed = False  # the contact, bounce and all
        self.edge_at = 0
        self.pressed_at = 0
        self.muted = False
        self.release_may_be_masked = False  # while interrupts were masked
        self.masked_edge_at = 0
        self.fired = 0  # events that this hold has given
        self.due = 0  # the length of hold at which the next one comes


class Keys:
    """`names` are a board profile's buttons; `now` is `System.now`."""

    def __init__(self, names: "Iterable[str]", now: "Callable[[], int]") -> None:
        self._keys = {name: _Key(name) for name in names}
        self._now = now
        self._events: list[tuple[str, int]] = []
        self.held: list[_Key] = []  # while it is empty, only an edge can bring an event
        self.style = "encoder" if "push" in self._keys else "four"
        if "key0" in self._keys:
            self.style = "two"
        elif {"up", "ok", "back", "push", "key1"} & set(self._keys) == {"up", "ok"}:
            self.style, ok = "three", self._keys["ok"]
            ok.first, ok.short, ok.holds = _SELECT
        self.repeats = 0

    def edge(self, name: str, closed: bool, at: int, masked_ms: int = 0) -> None:
        """Note that a contact moved, and how it stood at the time `at`.

        Erasing flash masks interrupts for 45 ms, and all the edges of that time arrive as one.
        `masked_ms` is then how much earlier the first of them may have been.
        """
        key = self._keys[name]
        if elapsed(at, key.edge_at) < _BOUNCE:  # any masked edges came with the one before
            masked_ms = 0
        if key in self.held:
            if (
                key.release_may_be_masked
                and elapsed(at, key.masked_edge_at) - min(masked_ms, _ERASE) >= _BOUNCE
            ):
                self._settle(key, SETTLE)  # a release hidden by that erase has stopped bouncing
            else:
                self._settle(key, elapsed(at, key.edge_at) - masked_ms)
        if key not in self.held:
            self._press(key, at)
        elif masked_ms:
            bouncing = elapsed(at, key.pressed_at) < _ERASE + _BOUNCE
            if not key.closed and not bouncing:  # open before the erase, so released by now
                self._release(key)
                if closed:
                    self._press(key, at)
            elif not (closed and bouncing):
                key.release_may_be_masked = True
                key.masked_edge_at = at
        key.closed = closed
        key.edge_at = at

    def put(self, event: str, repeats: int = 0) -> None:
        """Add an event that needs no debouncing, such as a click of an encoder."""
        if len(self._events) < _QUEUE:
            self._events.append((event, repeats))

    def ignore(self, name: str) -> None:
        """Note a key that was already down at power-on. It does nothing until released."""
        key = self._keys[name]
        key.closed = key.muted = True
        key.edge_at = key.pressed_at = self._now()
        self.held.append(key)

    def waiting(self) -> bool:
        """Whether `take` has an event to give."""
        now = self.gather()
        if self.held:
            for key in self.held[:]:
                self._settle(key, elapsed(now, key.edge_at))
                if key.closed:
                    # Repeats never pile up behind a slow screen, or the cursor would overshoot.
                    self._hold(key, elapsed(now, key.pressed_at), not self._events)
        return bool(self._events)

    def gather(self) -> int:
        """Give a time up to which every edge has been noted. A driver notes them here."""
        return self._now()

    def take(self) -> str | None:
        if not self._events and not self.waiting():
            return None
        event, self.repeats = self._events.pop(0)
        return event

    def forget(self) -> None:
        for key in self.held:
            key.muted = True

    def down(self) -> list[str]:
        self.waiting()
        return [key.name for key in self.held if key.closed]

    def _press(self, key: _Key, at: int) -> None:
        for other in self.held:
            if other.fired:  # the newer key takes over, in case the older one is stuck
                other.muted = True
        self.held.append(key)
        key.pressed_at = at
        key.muted = key.release_may_be_masked = False
        key.fired = 0
        key.due = key.holds[0][0] if key.holds else STUCK
        if key.first:
            self.put(key.first)

    def _release(self, key: _Key) -> None:
        self.held.remove(key)
        # A whole hold may have come and gone while the firmware was busy.
        self._hold(key, elapsed(key.edge_at, key.pressed_at), False)
        if key.short and not key.fired and not key.muted:
            self.put(key.short)

    def _settle(self, key: _Key, quiet: int) -> None:
        if quiet < SETTLE:
            return
        if not key.closed:
            self._release(key)
        elif key.release_may_be_masked:
            self._release(key)
            self._press(key, key.masked_edge_at)

    def _hold(self, key: _Key, length: int, may_repeat: bool) -> None:
        if length >= STUCK:
            key.muted = True
        while length >= key.due and not key.muted:
            event = key.holds[min(key.fired, len(key.holds) - 1)][1]
            if event in ("up", "down"):
                if not may_repeat and (key.fired or key.first):
                    return
                self.put(event, key.fired + bool(key.first))
                # On two keys a long press is also the only way to go up once, so wait longer.
                slow = not key.first and not key.fired
                key.due = length + (400 if slow else max(50, 160 - 10 * key.fired))
                key.fired += 1
            else:
                self.put(event, key.fired + bool(key.first))
                key.fired += 1
                key.due = key.holds[key.fired][0] if key.fired < len(key.holds) else STUCK
