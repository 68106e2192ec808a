"""An emulated RP2040 running a real MicroPython image, with a display and buttons wired to it.

    pico = Pico(firmware() | {"/hitdice/settings.json": b"{}"})
    pico.settle()                      # boot, until the picture stands still
    latency = pico.press("ok")         # chip milliseconds to the last changed pixel
    with pico.serving() as url:        # the chip runs in a thread meanwhile
        main(["--port", url, "sync"])
    pico.power_cycle()

Every time is in chip milliseconds. The chip stands still between calls, except while serving.
I2C costs nine bit times a byte, a flash erase 45 ms and a page 0.4 ms, with interrupts masked.
"""

import os
import threading
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.simulator import Simulator
from rp2040py.utils.logging import ConsoleLogger, LogLevel

from hitdice.boards.builds import BLOCK, FLASH_BASE
from hitdice.install.filesystem import pack, unpack
from hitdice.install.uf2 import load_image
from tests.rigs.emulated_chip.usb import Cable, Server
from tests.rigs.emulated_chip.wires import Wires
from tests.rigs.installed_board.board import Rig
from tests.tiers import PICO_UF2

STACK_BOTTOM = 0x20040000
ERASE_MS, PAGE_MS = 45, 0.4
PATIENCE = "60"  # how much longer the laptop must wait than for a real board


def cramped(heap):
    """A boot.py that leaves only so many bytes of the heap free."""
    return {
        "/boot.py": b"import gc\ngc.collect()\nballast = bytearray(gc.mem_free() - %d)\n" % heap
    }


class Pico(Rig):
    """With no `files` it is plain MicroPython. `panel` overrides how the display is wired."""

    def __init__(self, files=None, board="pico", *, uf2=None, panel=None, held=()):
        super().__init__(board, panel)
        self.erases = self.pages = 0
        self._lock = threading.RLock()
        self._server = None
        self._build()
        build = self._load(Path(uf2 or PICO_UF2))
        if files is not None:
            self.mcu.flash[self._files] = pack(build, files)
        self._power_on(held)

    def _load(self, uf2):
        """As the boot ROM does, this erases only the sectors that the file has data for."""
        image = load_image(uf2)
        for sector in {(address - FLASH_BASE) // BLOCK for address in image.pages}:
            self.mcu.flash[sector * BLOCK : (sector + 1) * BLOCK] = b"\xff" * BLOCK
        for address, page in image.pages.items():
            self.mcu.flash[address - FLASH_BASE : address - FLASH_BASE + len(page)] = page
        build = image.build
        self._files = slice(build.filesystem_offset, build.filesystem_offset + build.blocks * BLOCK)
        return build

    def install_uf2(self, uf2):
        """Copy a file to the BOOTSEL drive, which the emulator lacks, and restart."""
        with self._lock:
            self._load(uf2)
            self.power_cycle()

    def _build(self):
        self._simulator = Simulator()
        self.mcu = mcu = self._simulator.rp2040
        mcu.load_bootrom(BOOTROM_B1)
        mcu.logger = ConsoleLogger(LogLevel.ERROR)
        self.cable = Cable(mcu)
        self.wires = Wires(mcu, self.panel, self._wiring, self._note_change)
        self.changed_at = 0
        self._stop = mcu.clock.create_alarm(lambda: setattr(self._simulator, "stopped", True))
        ssi, apply = mcu.ssi, mcu.ssi._apply_command

        def apply_and_charge():
            code = ssi._tx_buffer[0] if ssi._tx_buffer and ssi._write_enabled else None
            apply()
            if code == 0x20:
                self.erases += 1
                mcu.clock.tick(ERASE_MS * 1e6)
            elif code == 0x02:
                self.pages += 1
                mcu.clock.tick(PAGE_MS * 1e6)

        ssi._apply_command = apply_and_charge

    def _power_on(self, held):
        for name, pin in self._pins.items():
            self.mcu.gpio[pin].set_input_value(self._level(name, name in held))
        self.mcu.core.pc = FLASH_BASE

    def power_cycle(self, held=()):
        """Pull the plug and put it back: only the flash survives, and the clock starts at 0."""
        with self._lock:
            flash = bytes(self.mcu.flash)
            self.panel.power_on()
            plugged = self.wires.plugged
            self._build()
            self.wires.plug(plugged)
            self.mcu.flash[:] = flash
            self._power_on(held)
            if self._server:
                self._server.hang_up()

    @property
    def now(self):
        return self.mcu.clock.nanos / 1e6

    def run(self, ms):
        with self._lock:
            self._simulator.stopped = False
            end = self.now + ms
            self._stop.schedule(ms * 1e6)
            while not self._simulator.stopped:
                self.cable.pump()
                self._simulator._execute_batch()
                if self._server:
                    self._server.exchange(self.cable)
            assert self.now >= end - 0.001, f"the chip halted: {self.cable.received[-999:]}"

    def _set_pin(self, number, high, after):
        with self._lock:
            pin = self.mcu.gpio[number]
            self.mcu.clock.create_alarm(lambda: pin.set_input_value(high)).schedule(after * 1e6)

    def schedule(self, *args, **kwargs):
        with self._lock:
            super().schedule(*args, **kwargs)

    def press(self, *args, **kwargs):
        with self._lock:
            return super().press(*args, **kwargs)

    def plug_display(self, plugged):
        self.wires.plug(plugged)
        self.panel.power_on()

    def frame(self):
        with self._lock:
            return super().frame()

    def stack_to_spare(self):
        """Bytes of the 8 KB C stack that nothing has touched since power-on."""
        words = (self.mcu.read_uint32(STACK_BOTTOM + at) for at in range(0, 8192, 4))
        return 4 * next(count for count, word in enumerate(words) if word)

    def files(self):
        """Every file in the flash now."""
        with self._lock:
            return unpack(bytes(self.mcu.flash[self._files]))

    def evaluate(self, code, limit=10000):
        """Interrupt the firmware, and give what this code prints at the raw REPL."""
        received = self.cable.received
        self.run_until(lambda: self.cable.connected)
        for keys, answer in ((b"\r\x03", b""), (b"\x01", b"to exit\r\n>")):
            received.clear()
            self.cable.send(keys)
            self.run(100)
            self.run_until(lambda answer=answer: answer in received)
        received.clear()
        self.cable.send(code.encode() + b"\x04")
        self.run_until(lambda: received.endswith(b"\x04>"), limit)
        output, error, _ = received[2:].decode().replace("\r\n", "\n").split("\x04")
        assert not error, error
        return output

    @contextmanager
    def serving(self):
        """Run the chip in a thread, behind a socket:// port, and stretch the host's timeouts."""
        self.run_until(lambda: self.cable.connected)
        self._server = server = Server()
        done = threading.Event()

        def serve():
            while not done.is_set():
                self.run(2)
                # A sleeping chip outruns the wall clock, and would time the laptop out.
                done.wait(0.002 if self.mcu.core.waiting else 0.00001)

        thread = threading.Thread(target=serve, daemon=True)
        thread.start()
        try:
            with mock.patch.dict(os.environ, HITDICE_PATIENCE=PATIENCE):
                yield server.url
        finally:
            done.set()
            thread.join()
            self._server = None
            server.close()
