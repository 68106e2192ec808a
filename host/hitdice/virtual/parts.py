"""A simulated display, system and serial port for the firmware. Runs on MicroPython too."""

import os

from hitdice_device.hardware import BRIGHT

_BLOCK = 4096
_FLASH_SIZE = 1024 * 1024  # about what a Pico has left beside the firmware


class Panel:
    """A display that copies only the pages it is sent, so pictures reveal a wrongly skipped page.

    A page is a band of eight rows of pixels.
    """

    def __init__(self) -> None:
        self.present = True
        self.frame = bytearray(1024)
        self.level = BRIGHT

    def show(self, frame: bytearray, pages: int) -> None:
        """Copy from `frame` each page whose bit is set in `pages`."""
        for page in range(8):
            if pages >> page & 1:
                self.frame[page * 128 : page * 128 + 128] = frame[page * 128 : page * 128 + 128]

    def light(self, level: int) -> None:
        self.level = level

    def check(self) -> None:
        """Do nothing, since a simulated display cannot be disconnected."""


class VirtualSystem:
    """A simulated clock, source of entropy, measure of free flash and buzzer.

    The clock moves only when it is advanced. With a seed, the entropy is always the same.
    """

    def __init__(self, folder: str, seed: int | None) -> None:
        self.clock = 0  # milliseconds
        self.flash_size = _FLASH_SIZE
        self.last_sound: str | None = None
        self.sounds = 0  # how many sounds have been played
        self._folder = folder
        self._seed = seed

    def now(self) -> int:
        return self.clock & 0x3FFFFFFF

    def nap(self, ms: int) -> None:
        self.clock += ms

    def entropy(self) -> bytes:
        return os.urandom(32) if self._seed is None else f"seed {self._seed}".encode()

    def free_flash(self) -> int:
        return max(0, self.flash_size - _flash_used(self._folder))

    def sound(self, cue: str) -> None:
        self.last_sound = cue
        self.sounds += 1


def _flash_used(path: str) -> int:
    """Return the bytes of flash that littlefs would use for this file or folder."""
    stat = os.stat(path)
    mode, size = stat[0], stat[6]
    if mode & 0x4000:  # a folder
        return 2 * _BLOCK + sum(_flash_used(path + "/" + name) for name in os.listdir(path))
    # A small file is stored in its folder's blocks. Any other takes whole blocks of its own.
    return 0 if size <= 512 else -(-size // _BLOCK) * _BLOCK


class MemoryPort:
    """A serial port in RAM. The device calls `read` and `write`; the host, `send` and `receive`.

    If `max_unread` is set, `write` accepts no more once the host has that many bytes to read.
    """

    def __init__(self, max_unread: int | None = None) -> None:
        self.max_unread = max_unread
        self.shielded = False
        self._to_device = b""
        self._to_host = b""

    def send(self, data: bytes) -> None:
        self._to_device += data

    def receive(self) -> bytes:
        data, self._to_host = self._to_host, b""
        return data

    def read(self, limit: int) -> bytes:
        data, self._to_device = self._to_device[:limit], self._to_device[limit:]
        return data

    def write(self, data: bytes) -> int:
        if self.max_unread is not None:
            data = data[: max(0, self.max_unread - len(self._to_host))]
        self._to_host += data
        return len(data)

    def write_all(self, data: bytes) -> None:
        self._to_host += data

    def shield(self, on: bool) -> None:
        """Record whether the firmware has asked for Ctrl-C to be held back."""
        self.shielded = on
