"""Unix MicroPython as a board: it starts /main.py from a littlefs image, in a capped heap.

It is hundreds of times quicker than the emulated chip, and needs no Pico image. Its clock moves
only while the firmware sleeps, so it can say nothing about speed. The display must be on I2C.
"""

import heapq
import json
import os
import select
import struct
import subprocess
import tempfile
from pathlib import Path

from hitdice.install.filesystem import pack, unpack
from tests import tiers
from tests.rigs.installed_board.board import HEAP, Rig

# What 64-bit MicroPython uses for each byte that an RP2040 does: see test_calibration.py.
HEAP_SCALE, STACK_SCALE = 1.63, 2.5

_SCRIPT = tiers.ROOT / "tests/rigs/unix_board/scripts/run_main.py"
_HUNG = 60  # real seconds


class _Cable:
    connected = True

    def __init__(self, process):
        self.received = bytearray()
        self.send = process.stdin.write


class UnixPico(Rig):
    """`heap` is in an RP2040's bytes. Use it in a `with`."""

    def __init__(self, files, board="pico", *, heap=HEAP, held=(), seed=0):
        super().__init__(board)
        self._seed = seed
        self._heap = int(heap * HEAP_SCALE)
        self._folder = tempfile.TemporaryDirectory()
        self._image = Path(self._folder.name, "flash")
        self._image.write_bytes(pack(self.board.build, files))
        self._power_on(held)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._power_off()
        self._folder.cleanup()

    def _power_on(self, held):
        self.now = self.changed_at = 0
        self._edges, self._frame = [], None
        (orders, self._orders), (self._news, news) = os.pipe(), os.pipe()
        low = [self._pins[name] for name in held]
        setup = [str(self._image), orders, news, self._heap, STACK_SCALE, low, self._seed]
        self._process = subprocess.Popen(
            [tiers.MICROPYTHON, "-X", "heapsize=1M", _SCRIPT, json.dumps(setup)],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pass_fds=(orders, news),
        )
        os.close(orders)
        os.close(news)
        self.cable = _Cable(self._process)
        self._listen()

    def _power_off(self):
        with self._process:
            self._process.kill()
        os.close(self._orders)
        os.close(self._news)

    def power_cycle(self, held=()):
        self._power_off()
        self.panel.power_on()
        self._power_on(held)

    def _set_pin(self, number, high, after):
        heapq.heappush(self._edges, (self.now + after, number, high))

    def run(self, ms):
        end = self.now + ms
        while self._edges and self._edges[0][0] <= end:
            at, number, high = heapq.heappop(self._edges)
            self._order(at, number, high)
        self._order(end, -1, False)

    def _order(self, until, pin, high):
        """Run up to a time, and then move a pin."""
        self.now = until
        os.write(self._orders, struct.pack("3i", int(until), pin, high))
        self._listen()

    def _listen(self):
        """Take what comes over USB and I2C, until an empty transfer says that the time is up."""
        usb, data = self._process.stdout.fileno(), b""
        while True:
            ready = select.select([usb, self._news], [], [], _HUNG)[0]
            assert ready, "the firmware never became idle"
            if usb in ready:
                said = os.read(usb, 65536)
                assert said, f"MicroPython ended: {self.cable.received[-999:]}"
                self.cable.received += said
                continue
            data += os.read(self._news, 65536)
            while data and len(data) > data[0]:
                if not data[0]:
                    return
                self.panel.i2c_start()
                if sum(map(self.panel.i2c_byte, data[1 : 1 + data[0]])):
                    self._note_change()
                data, self._frame = data[1 + data[0] :], None

    def frame(self):
        self._frame = self._frame or super().frame()
        return self._frame

    def files(self):
        return unpack(self._image.read_bytes())
