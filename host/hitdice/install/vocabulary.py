"""Every name that the firmware's modules bring, for `hitdice_device.memory.learn_names`."""

import io
from collections.abc import Iterator
from pathlib import PurePosixPath

_RARE = ("recovery", "salvage", "bridging", "mending", "crash", "selftest", "sh1107", "buzzer")
_AT_A_TIME = 32  # of up to 31 bytes each, so that a board reads a line in 1 KB


def _number(file: io.BytesIO) -> int:
    """Seven bits to a byte, the highest first. The top bit says that more follow."""
    number = 0
    while (byte := file.read(1)[0]) & 0x80:
        number = number + (byte & 0x7F) << 7
    return number + byte


def _names_in(module: bytes) -> Iterator[bytes]:
    """A .mpy has four bytes of header, its counts of names and of constants, and the names.

    Each is twice its length, its bytes and a NUL; or an odd number, for one of MicroPython's own.
    """
    file = io.BytesIO(module[4:])
    count, _ = _number(file), _number(file)
    for _ in range(count):
        size = _number(file)
        if not size & 1:
            yield file.read(size // 2 + 1)[:-1]


def vocabulary(modules: dict[str, bytes]) -> bytes:
    """Lines of names with a tab between them. `modules` are by the path that a board sees."""
    names = set()
    for path, module in modules.items():
        stem = PurePosixPath(path).stem
        if stem not in _RARE:
            names |= {path.encode(), stem.encode(), *_names_in(module)}
    plain = sorted(name for name in names if len(name) < 32 and name.decode().isprintable())
    return b"".join(
        b"\t".join(plain[at : at + _AT_A_TIME]) + b"\n" for at in range(0, len(plain), _AT_A_TIME)
    )
