"""Reads a MicroPython UF2 file, and joins a file system to it."""

import re
import struct
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from hitdice.boards.builds import BLOCK, BUILDS, FLASH_BASE, OLDEST, Build, dotted
from hitdice.errors import Problem

PAGE = 256
_BLOCK = struct.Struct("<8I476sI")
_ADDRESS_AT = 12  # in a block
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000
_ABSOLUTE = 0xE48BFF57
_CHIPS = {0xE48BFF56: "RP2040", 0xE48BFF59: "RP2350", 0xE48BFF5A: "RP2350"}
_LARGEST = 40 << 20


@dataclass(frozen=True)
class Image:
    source: str  # what to call it in a message
    raw: bytes
    build: Build
    version: tuple[int, int]
    family: int
    preamble: bytes
    pages: dict[int, bytes]  # by address

    def sparing_files(self) -> bytes:
        """The UF2 file, made safe for a board that has files on it.

        Erratum RP2350-E10 puts a block of filler first, addressed to the end of 16 MiB. The A2
        chip writes it, and on a smaller flash that address wraps round to the file system's last
        sector. The block works as well just below the file system, where nothing is kept.
        """
        if not self.preamble:
            return self.raw
        address = struct.pack("<I", FLASH_BASE + self.build.files_at - PAGE)
        return self.raw[:_ADDRESS_AT] + address + self.raw[_ADDRESS_AT + len(address) :]

    def require(self, build: Build) -> None:
        if self.build != build and self.build.to_install == build:
            raise Problem(
                f"{self.source} is the {self.build.title}'s own MicroPython, which has too little "
                "RAM for Hit Dice.",
                f"Leave out --micropython, or get the {build.name} file from {build.page}.",
            )
        if self.build != build:
            raise Problem(
                f"{self.source} is for the {self.build.title}, not the {build.title}.",
                f"Get the right file from {build.page}, or say which board you have with --model.",
            )


def load_image(path: Path) -> Image:
    try:
        with path.open("rb") as file:
            return read_image(file.read(_LARGEST), str(path))
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}.", "Check the path.") from error


def read_image(raw: bytes, source: str) -> Image:
    def refuse(why: str) -> Problem:
        return Problem(f"{source} {why}.", "Download your board's .uf2 from micropython.org.")

    if not raw.startswith(b"UF2\n"):
        raise refuse("is not a UF2 file")
    if len(raw) % _BLOCK.size:
        raise refuse("is cut short")
    preamble, pages, kinds = b"", {}, set()
    for index, block in enumerate(_BLOCK.iter_unpack(raw)):
        first, second, _, address, size, _, total, family, data, last = block
        if (first, second, last) != _MAGIC or size != PAGE or address % PAGE:
            raise refuse("is damaged, or is not for a Pico")
        if index == 0 and family == _ABSOLUTE:
            preamble = raw[: _BLOCK.size]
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
    if version < OLDEST:
        raise refuse(f"is MicroPython {dotted(version)}; Hit Dice needs {dotted(OLDEST)} or later")
    for build in BUILDS.values():
        if build.chip == _CHIPS[family] and f"{build.title} with {build.chip}".encode() in code:
            return Image(source, raw, build, version, family, preamble, pages)
    raise refuse("is MicroPython for a board that Hit Dice does not know")


def combine(image: Image, blocks: Mapping[int, bytes]) -> bytes:
    """One UF2 file of MicroPython and these numbered blocks of its file system."""
    start = FLASH_BASE + image.build.files_at
    if max(image.pages) >= start:
        raise Problem(
            f"{image.source} already holds a file system.",
            f"Use plain MicroPython from {image.build.page}.",
        )
    # A build with another flash layout would reformat ours without a word. Every build states
    # its file system's address and size for picotool, side by side.
    layout = struct.pack("<2I", start, image.build.blocks * BLOCK)
    if layout not in b"".join(image.pages[address] for address in sorted(image.pages)):
        raise Problem(
            f"{image.source} keeps its files somewhere else than the standard build does.",
            "Leave out --micropython, or copy that file by itself and then run `hitdice flash`.",
        )
    pages = dict(image.pages)
    for number, data in blocks.items():
        for at in range(0, BLOCK, PAGE):
            pages[start + number * BLOCK + at] = data[at : at + PAGE]
    # Erratum RP2040-E14: the boot ROM tracks erases by block number, so every sector is whole.
    sectors = sorted({address - address % BLOCK for address in pages})
    addresses = [sector + at for sector in sectors for at in range(0, BLOCK, PAGE)]
    # Erratum RP2350-E10: the leading absolute block stays as it is, outside the numbering.
    return image.preamble + b"".join(
        _BLOCK.pack(
            *(*_MAGIC[:2], _HAS_FAMILY, address, PAGE, number, len(addresses), image.family),
            *(pages.get(address, b"\xff" * PAGE), _MAGIC[2]),
        )
        for number, address in enumerate(addresses)
    )
