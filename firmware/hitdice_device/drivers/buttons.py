"""Buttons, caught by interrupts so that no press waits on the main loop.

The handlers are hard interrupts: they may not allocate, and they run during garbage collection.
"""

import time
from array import array
from io import IOBase

from machine import Pin, Timer
from micropython import const

from hitdice_device.drivers.keys import Keys
from hitdice_device.hardware import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Protocol

    class Part(Protocol):
        """An input that is not a button, such as an encoder."""

        def arm(self, note: "Callable[[int], None] | None") -> None:
            """Start any interrupts, which give `note` twice ROLL, UP or DOWN. None stops them."""

        def tick(self) -> int:
            """Called every 10 ms, in an interrupt. Gives ROLL, UP, DOWN or 0."""


ticks_ms: "Callable[[], int]" = time.ticks_ms  # type: ignore[assignment]  # stubs hide the int

_RING = const(256)  # edges; a bouncing press makes about ten
_BEAT = const(10)  # ms between heartbeats
_EVENTS = ("roll", "up", "down")  # what other parts give, numbered after every button
ROLL, UP, DOWN = 29, 30, 31


class EdgeRing(IOBase):
    """A ring of edges. To `select.poll` it is a stream, so that an edge ends a sleep."""

    def __init__(self) -> None:
        self.times = array("i", bytes(4 * _RING))
        self.edges = array("H", bytes(2 * _RING))  # masked ms << 6 | source << 1 | closed
        self.head = self.tail = 0

    def ioctl(self, request: int, flags: int) -> int:
        if request == 3:  # MP_STREAM_POLL
            return flags if self.head != self.tail else 0
        return -1


class Buttons(Keys):
    def __init__(self, pins: dict[str, int], high: "Sequence[str]", parts: "list[Part]") -> None:
        """The buttons named in `high` join their pins to 3V3, and the others to GND."""
        super().__init__(pins, ticks_ms)
        self.ring = EdgeRing()
        self.names = sorted(pins)
        self._rest = [name not in high for name in self.names]  # each pin's level when it is open
        self._pins = [
            Pin(pins[name], Pin.IN, Pin.PULL_DOWN if name in high else Pin.PULL_UP)
            for name in self.names
        ]
        self._parts = parts
        self._may_have_missed_edge = False
        self._beat = self._unmasked_at = ticks_ms()
        self._masked_ms = 0
        time.sleep_us(200)  # for the pull-ups to charge long wires
        for source, pin in enumerate(self._pins):
            if pin() != self._rest[source]:
                self.ignore(self.names[source])
        self._handlers = [self._handler(source) for source in range(len(pins))]
        self._timer = Timer(-1)
        self.arm()

    def arm(self) -> None:
        """Start the interrupts. MicroPython drops a handler for good if it ever finds the stack
        too full to call it, so this is done again from time to time."""
        self._timer.deinit()
        self._beat = ticks_ms()
        self._timer.init(period=_BEAT, callback=self._heartbeat, hard=True)
        for part in self._parts:
            part.arm(self._note)
        for pin, handler in zip(self._pins, self._handlers):
            pin.irq(handler, hard=True)
        self._may_have_missed_edge = True

    def close(self) -> None:
        self._timer.deinit()
        for part in self._parts:
            part.arm(None)
        for pin in self._pins:
            pin.irq(None)

    def gather(self) -> int:
        ring = self.ring
        now = ticks_ms()
        while ring.tail != ring.head:
            edge, at = ring.edges[ring.tail], ring.times[ring.tail]
            source = edge >> 1 & 31
            if source >= ROLL:
                self.put(_EVENTS[source - ROLL])
            else:
                self.edge(self.names[source], bool(edge & 1), at, edge >> 6)
            ring.tail = (ring.tail + 1) % _RING  # only now, so that an error cannot lose the edge
            now = ticks_ms()
        if self._may_have_missed_edge:  # an edge may have been lost, so go by how the pins stand
            self._may_have_missed_edge = False
            closed = [key.name for key in self.held if key.closed]
            for name, pin, rest in zip(self.names, self._pins, self._rest):
                if (pin() == rest) == (name in closed) and ring.tail == ring.head:
                    self.edge(name, name not in closed, now)
        return now

    def _heartbeat(self, timer: Timer) -> None:
        """A missed beat shows that interrupts were masked, and since when."""
        now = ticks_ms()
        gap = elapsed(now, self._beat)
        if gap > 2 * _BEAT:
            self._masked_ms = min(gap, 1000)
            self._unmasked_at = now
        self._beat = now
        for part in self._parts:
            if source := part.tick():
                self._note(source << 1)

    def _handler(self, source: int) -> "Callable[[Pin], None]":
        at_rest = source << 1 | self._rest[source]
        return lambda pin: self._note(at_rest ^ pin())

    def _note(self, edge: int) -> None:
        now = ticks_ms()
        # The timer's interrupt outranks the pins', so it has already noticed an erase.
        if elapsed(now, self._unmasked_at) <= 1:
            edge |= self._masked_ms << 6
        ring = self.ring
        head = ring.head
        after = (head + 1) % _RING
        if after == ring.tail:
            self._may_have_missed_edge = True
        else:
            ring.times[head] = now
            ring.edges[head] = edge
            ring.head = after
