"""Lets MicroPython import from one file that holds every compiled module, and the fonts.

littlefs gives each file whole 4 KiB blocks and takes 2 ms to look one up. As separate files the
firmware would take twice the flash, and over a second to start. `hitdice flash` and `hitdice uf2`
build the archive; an install from source does not use it.

It starts with the number of entries, then the low 30 bits of the CRC-32 of each one's path, then
where each one's code starts (0 for a folder). All are four bytes, big-endian. No lengths are
needed, since the contents of a module or a font give theirs.
"""

from binascii import crc32
from io import IOBase
from struct import unpack

from vfs import mount

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FILE = "/lib/hitdice_device/code.bin"
# MicroPython keeps each module's path in RAM for good, so a package's folder is only its initial.
ROOT = "/~"


class _Member(IOBase):
    """One entry, as a file. It reads on from the archive's position, and closing it does nothing.

    Positions are those of the whole archive, so seek only to what `tell` gave.
    """

    def __init__(self, file: "Any") -> None:
        self.read, self.readinto = file.read, file.readinto
        self.seek, self.tell = file.seek, file.tell

    def __enter__(self) -> "_Member":
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def ioctl(self, request: int, argument: int) -> int:
        return 255 if request == 11 else 0  # the size of buffer to read with


class Archive:
    """As much of a file system as `import` needs."""

    def __init__(self) -> None:
        file = open(FILE, "rb")  # noqa: SIM115 - modules load throughout play
        self._member = _Member(file)
        (count,) = unpack(">I", file.read(4))
        index = unpack(">%dI" % (2 * count), file.read(8 * count))
        self._starts = dict(zip(index[:count], index[count:]))

    def mount(self, read_only: bool, format_it: bool) -> None:
        pass

    def ilistdir(self, path: str) -> "Any":
        return iter(())

    def stat(self, path: "Any") -> tuple[int, ...]:
        start = self._starts.get(crc32(path) & 0x3FFFFFFF)
        if start is None:
            raise OSError(2)
        return (0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0) if start else (0x4000, 0, 0, 0, 0, 0, 0, 0, 0, 0)

    def open(self, path: "Any", mode: str) -> "Any":
        self._member.seek(self._starts[crc32(path) & 0x3FFFFFFF])
        return self._member


mount(Archive(), ROOT)
