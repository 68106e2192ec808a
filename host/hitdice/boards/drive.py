"""Finds the USB drive that a board presents in BOOTSEL mode, and copies a UF2 image to it."""

import os
import sys
from pathlib import Path

from hitdice.errors import Problem


def _mount_points() -> list[Path]:
    """Return the paths at which a USB drive may be mounted."""
    if sys.platform == "win32":
        return [Path(f"{letter}:\\") for letter in "DEFGHIJKLMNOPQRSTUVWXYZ"]
    if sys.platform == "darwin":
        return list(Path("/Volumes").glob("*"))
    try:
        mounts = [line.split() for line in Path("/proc/mounts").read_text("latin-1").splitlines()]
    except OSError:
        return []
    # Each line is a device, a mount point with its spaces escaped, a file system type, and more.
    return [
        Path(mount[1].replace("\\040", " ")) for mount in mounts if mount[2] in ("vfat", "msdos")
    ]


def chip_of(drive: Path) -> str | None:
    """Return "RP2040" or "RP2350" for a board's BOOTSEL drive, or None for any other drive."""
    try:
        info = (drive / "INFO_UF2.TXT").read_bytes()
    except OSError:
        return None
    if b"RP2350" in info:
        return "RP2350"
    return "RP2040" if b"RPI-RP2" in info else None


def find_drives() -> list[Path]:
    return [drive for drive in _mount_points() if chip_of(drive)]


def copy_image(image: bytes, drive: Path) -> None:
    """Write a UF2 file to the drive.

    The board restarts and the drive disappears as soon as the last block arrives, so an error after
    the data has been written is ignored.
    """
    written = False
    try:
        with (drive / "micropython.uf2").open("wb") as file:
            file.write(image)
            file.flush()
            written = True
            os.fsync(file.fileno())
    except OSError as error:
        if not written:
            raise Problem(
                f"Could not copy MicroPython to {drive}: {error.strerror}.",
                "Replug the board while holding BOOTSEL, and run this again.",
            ) from error
