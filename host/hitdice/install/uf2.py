"""Reads and checks a MicroPython UF2 file, and adds a file system to it.

A UF2 file is a series of 512-byte blocks, each of which holds one page of flash and its address.
"""

import re
import struct
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from hitdice.boards.builds import BLOCK, BUILDS, FLASH_BASE, OLDEST_MICROPYTHON, Build, version_text
from hitdice.errors import Problem

PAGE = 256
_UF2_BLOCK = struct.Struct("<8I476sI")
_ADDRESS_OFFSET = 12  # within a UF2 block
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_SIGNATURE = b"UF2\n"  # the first magic number, as it appears in a file
_HAS_FAMILY_FLAG = 0x2000
_ABSOLUTE_FAMILY = 0xE48BFF57
_CHIPS = {0xE48BFF56: "RP2040", 0xE48BFF59: "RP2350", 0xE48BFF5A: "RP2350"}  # by UF2 family id
_MAX_FILE_BYTES = 40 << 20


@dataclass(frozen=True)
class Image:
    """A MicroPython UF2 file that has been parsed and checked."""

    source: str  # the file's path or URL, for messages
    raw: bytes
    build: Build
    version: tuple[int, int]
    family: int  # the UF2 family id, which identifies the chip
    preamble: bytes  # the filler block that an RP2350's file starts with, or empty
    pages: dict[int, bytes]  # by address

    def preserving_files(self) -> bytes:
        """Return the UF2 file, changed so that it does not damage the files already on a board.

        The workaround for erratum RP2350-E10 puts a block of filler first, addressed to the end of
        16 MiB. The A2 chip writes that block, and on a smaller flash its address wraps round to the
        file system's last sector. The block works as well just below the file system, where nothing
        is stored.
        """
        if not self.preamble:
            return self.raw
        address = struct.pack("<I", FLASH_BASE + self.build.filesystem_offset - PAGE)
        return self.raw[:_ADDRESS_OFFSET] + address + self.raw[_ADDRESS_OFFSET + len(address) :]

    def require_plain(self) -> None:
        """Raise Problem if this image would write over the files on a board."""
        if max(self.pages) >= FLASH_BASE + self.build.filesystem_offset:
            raise Problem(
                f"{self.source} is not plain MicroPython. It already holds a file system, as a "
                "file from `hitdice uf2` does, and would erase everything saved on a board.",
                f"Use plain MicroPython from {self.build.download_url}.",
            )

    def require(self, build: Build) -> None:
        """Raise Problem unless this image is plain MicroPython of the given build."""
        self.require_plain()
        if self.build != build and self.build.to_install == build:
            raise Problem(
                f"{self.source} is the {self.build.title}'s own MicroPython, which has too little "
                "RAM for Hit Dice.",
                f"Leave out --micropython, or get the {build.name} file from {build.download_url}.",
            )
        if self.build != build:
            raise Problem(
                f"{self.source} is for the {self.build.title}, not the {build.title}.",
                f"Get the right file from {build.download_url}, or say which board you have "
                "with --model.",
            )


def load_image(path: Path) -> Image:
    try:
        with path.open("rb") as file:
            return read_image(file.read(_MAX_FILE_BYTES), str(path))
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}.", "Check the path.") from error


def require_replaceable(path: Path) -> None:
    """Raise Problem if writing to this path would destroy anything other than a UF2 file."""
    try:
        if not path.is_file():
            return
        with path.open("rb") as file:
            start = file.read(len(_SIGNATURE))
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}.", "Choose another name.") from error
    if start not in (b"", _SIGNATURE):
        raise Problem(
            f"{path} exists and is not a UF2 file, so it was not replaced.",
            "Give --output another name, such as hitdice.uf2.",
        )


def read_image(raw: bytes, source: str) -> Image:
    """Parse a UF2 file. Raise Problem unless it is a MicroPython that Hit Dice can use."""

    def refuse(reason: str) -> Problem:
        return Problem(f"{source} {reason}.", "Download your board's .uf2 from micropython.org.")

    if not raw.startswith(_SIGNATURE):
        raise refuse("is not a UF2 file")
    if len(raw) % _UF2_BLOCK.size:
        raise refuse("is cut short")
    preamble = b""
    pages = {}
    kinds = set()  # (family, total blocks), which should be the same in every block
    for index, block in enumerate(_UF2_BLOCK.iter_unpack(raw)):
        magic1, magic2, _, address, size, _, total, family, data, end_magic = block
        if (magic1, magic2, end_magic) != _MAGIC or size != PAGE or address % PAGE:
            raise refuse("is damaged, or is not for a Pico")
        if index == 0 and family == _ABSOLUTE_FAMILY:
            preamble = raw[: _UF2_BLOCK.size]
        else:
            pages[address] = data[:PAGE]
            kinds.add((family, total))
    if len(kinds) != 1 or (kind := kinds.pop())[0] not in _CHIPS:
        raise refuse("is not for a Pico")
    family, total = kind
    if total != len(pages):
        raise refuse("is cut short")
    code = b"".join(pages[address] for address in sorted(pages))
    banner = re.search(rb"MicroPython v(\d+)\.(\d+)", code)
    if not banner:
        raise refuse("is not MicroPython")
    version = (int(banner[1]), int(banner[2]))
    if version < OLDEST_MICROPYTHON:
        raise refuse(
            f"is MicroPython {version_text(version)}; "
            f"Hit Dice needs {version_text(OLDEST_MICROPYTHON)} or later"
        )
    for build in BUILDS.values():
        if build.chip == _CHIPS[family] and f"{build.title} with {build.chip}".encode() in code:
            return Image(source, raw, build, version, family, preamble, pages)
    raise refuse("is MicroPython for a board that Hit Dice does not know")


def combine(image: Image, blocks: Mapping[int, bytes]) -> bytes:
    """Return one UF2 file that holds MicroPython and these numbered blocks of its file system."""
    image.require_plain()
    start = FLASH_BASE + image.build.filesystem_offset
    # A build with another flash layout would silently reformat this file system. To detect that,
    # look for the file system's address and size, which every build stores together for picotool.
    layout = struct.pack("<2I", start, image.build.blocks * BLOCK)
    if layout not in b"".join(image.pages[address] for address in sorted(image.pages)):
        raise Problem(
            f"{image.source} keeps its files somewhere else than the standard build does.",
            "Leave out --micropython, or copy that file by itself and then run `hitdice flash`.",
        )
    pages = dict(image.pages)
    for number, data in blocks.items():
        for offset in range(0, BLOCK, PAGE):
            pages[start + number * BLOCK + offset] = data[offset : offset + PAGE]
    # Erratum RP2040-E14: the boot ROM tracks erases by block number, so write only whole sectors.
    sectors = sorted({address - address % BLOCK for address in pages})
    addresses = [sector + offset for sector in sectors for offset in range(0, BLOCK, PAGE)]
    # Erratum RP2350-E10: the leading absolute block stays as it is, outside the numbering.
    return image.preamble + b"".join(
        _UF2_BLOCK.pack(
            *(*_MAGIC[:2], _HAS_FAMILY_FLAG, address, PAGE, number, len(addresses), image.family),
            *(pages.get(address, b"\xff" * PAGE), _MAGIC[2]),
        )
        for number, address in enumerate(addresses)
    )
