"""Builds the littlefs file system that MicroPython expects to find in flash."""

from collections.abc import Mapping
from typing import Any

from littlefs import LittleFS, UserContext

from hitdice.boards.builds import BLOCK, Build


class _Flash(UserContext):
    """An image of flash, held in RAM, that records which of its blocks have been read."""

    def __init__(self, image: bytes) -> None:
        super().__init__(0)
        self.buffer = bytearray(image)
        self.blocks_read: set[int] = set()

    def read(self, cfg: Any, block: int, off: int, size: int) -> bytearray:
        self.blocks_read.add(block)
        return super().read(cfg, block, off, size)


def _littlefs(flash: _Flash) -> LittleFS:
    # These must match MicroPython's settings: it silently reformats what it cannot mount.
    return LittleFS(
        flash,
        mount=False,
        block_size=BLOCK,
        block_count=len(flash.buffer) // BLOCK,
        read_size=32,
        prog_size=256,
        cache_size=1024,
        lookahead_size=32,
        block_cycles=100,
        disk_version=0x00020001,
    )


def pack(build: Build, files: Mapping[str, bytes]) -> bytes:
    """Return the image of a file system that holds these files, at the size that the build uses."""
    flash = _Flash(b"\xff" * (build.blocks * BLOCK))
    system = _littlefs(flash)
    system.format()
    system.mount()
    for path, content in files.items():
        if folder := path.rpartition("/")[0]:
            system.makedirs(folder, exist_ok=True)
        with system.open(path, "wb") as file:
            file.write(content)
    system.unmount()
    return bytes(flash.buffer)


def unpack(image: bytes) -> dict[str, bytes]:
    """Return the content of each file in a file system's image, by path."""
    return _read_all(_Flash(image))


def blocks_in_use(image: bytes) -> dict[int, bytes]:
    """Return the blocks, by number, that must be written whatever the flash held before.

    Some are blank. A folder is a pair of blocks, and littlefs could mistake an old file system's
    leftovers in the unwritten block for the newer of the two.
    """
    flash = _Flash(image)
    _read_all(flash)
    return {n: image[n * BLOCK : (n + 1) * BLOCK] for n in sorted(flash.blocks_read)}


def _read_all(flash: _Flash) -> dict[str, bytes]:
    system = _littlefs(flash)
    system.mount()
    files = {}
    for folder, _, names in system.walk("/"):
        for name in names:
            path = f"{folder.rstrip('/')}/{name}"
            with system.open(path, "rb") as file:
                files[path] = file.read()
    return files
