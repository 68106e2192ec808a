"""Small UF2 files that say what a real MicroPython image says about itself."""

import struct
from collections import namedtuple

from hitdice.boards.builds import BUILDS

Block = namedtuple("Block", "address number total family data")


def _block(address, number, total, family, data, flags=0x2000):
    head = struct.pack("<8I", 0x0A324655, 0x9E5D5157, flags, address, 256, number, total, family)
    return head + data.ljust(476, b"\0") + struct.pack("<I", 0x0AB16F30)


ABSOLUTE_BLOCK = _block(0x10FFFF00, 0, 2, 0xE48BFF57, b"\xef" * 256 + b"\x04\xe3\x57\x99", 0xA000)


def made_up_image(build="RPI_PICO", version="1.28", name="MicroPython", files_at=None):
    build = BUILDS[build]
    layout = struct.pack(
        "<2I", 0x10000000 + (files_at or build.filesystem_offset), build.blocks * 4096
    )
    first = f"{name} v{version}.0\0; {build.title} with {build.chip}\0".encode() + layout
    family = 0xE48BFF56 if build.chip == "RP2040" else 0xE48BFF59
    pages = [first] + [bytes([n]) * 256 for n in range(18)]
    blocks = [_block(0x10000000 + 256 * n, n, 19, family, page) for n, page in enumerate(pages)]
    return ABSOLUTE_BLOCK * (build.chip == "RP2350") + b"".join(blocks)


def blocks_of(uf2):
    return [Block(*fields) for fields in struct.iter_unpack("<12xI4x3I256s224x", uf2)]
