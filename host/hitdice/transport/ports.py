"""Finds and opens a board's serial port, and explains any failure to the user."""

from __future__ import annotations

import errno
import os
import sys

from hitdice.errors import Problem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from serial import Serial
    from serial.tools.list_ports_common import ListPortInfo

# MicroPython's USB (vendor, product) ids on: all four Picos and the XIAO; the RP2040-Zero; the
# MacroPad's build.
USB_IDS = {(0x2E8A, 0x0005), (0x2E8A, 0x101F), (0x239A, 0x80F2)}
WINDOWS_DEVICE = "\\\\.\\"  # an optional prefix to COM10 etc.; pyserial adds it where needed

# What a port raises when its board is unplugged. pyserial does not wrap termios's errors.
PORT_ERRORS: tuple[type[Exception], ...] = (OSError,)
if sys.platform != "win32":
    import termios

    PORT_ERRORS += (termios.error,)


class PortProblem(Problem):
    """A board cannot be reached."""


class NoBoard(PortProblem):
    pass


class SeveralBoards(PortProblem):
    pass


class NoPermission(PortProblem):
    pass


class PortBusy(PortProblem):
    pass


def scaled_timeout(seconds: float) -> float:
    """Return the timeout multiplied by HITDICE_PATIENCE, for an emulated board or a slow link."""
    try:
        factor = float(os.environ.get("HITDICE_PATIENCE", "1"))
    except ValueError:
        return seconds
    return seconds * factor if 0 < factor <= 1000 else seconds


def all_ports() -> list[ListPortInfo]:
    from serial.tools.list_ports import comports

    return sorted(comports())


def is_board(port: ListPortInfo) -> bool:
    return (port.vid, port.pid) in USB_IDS


def attached_boards() -> list[str]:
    """Return the ports of attached boards.

    On Linux and macOS it first looks in /dev, so with no board it is quick enough for every
    command.
    """
    prefix = {"linux": "ttyACM", "darwin": "cu.usbmodem"}.get(sys.platform)
    if prefix and not any(name.startswith(prefix) for name in os.listdir("/dev")):
        return []
    return [port.device for port in all_ports() if is_board(port)]


def find_port(wanted: str | None = None) -> str:
    """Return the port that the user named, or else the port of the only attached board."""
    if wanted:
        return wanted
    found = attached_boards()
    if len(found) > 1:
        raise SeveralBoards(
            f"Several boards are attached: {', '.join(found)}.",
            f"Choose one, as in `hitdice --port {found[0]} ...`.",
        )
    if not found:
        raise _no_board_problem()
    return found[0]


def _no_board_problem() -> NoBoard:
    from hitdice.boards.drive import find_drives

    if find_drives():
        return NoBoard(
            "The board is in BOOTSEL mode, so it is not running anything.",
            "Run `hitdice flash` to install Hit Dice, or replug it without holding BOOTSEL.",
        )
    return NoBoard(
        "No board found.",
        "Plug it in. If it is plugged in, try another cable: a charge-only cable powers the board "
        "but carries no data. A new board needs `hitdice flash`: hold BOOTSEL as you plug it in.",
    )


def canonical_name(port: str) -> str:
    """Return a name that is the same however the port was written, and from any folder."""
    if "://" in port:
        return port
    if sys.platform == "win32":  # realpath would treat COM3 as a file in the current folder
        return port.removeprefix(WINDOWS_DEVICE).upper()
    return os.path.realpath(port)


def open_port(name: str, timeout: float = 0.05) -> Serial:
    """Open a device or a pyserial URL for this process alone. `timeout` is for each read."""
    import serial

    try:
        return serial.serial_for_url(
            name, 115200, timeout=timeout, write_timeout=scaled_timeout(2), exclusive=True
        )
    except PORT_ERRORS + (ValueError, TypeError) as error:  # a bad URL raises any of these
        raise _problem_opening(name, error) from error


def _problem_opening(name: str, error: Exception) -> PortProblem:
    """Return the problem to show to the user for an error in opening this port."""
    code = getattr(error, "errno", None)
    # Windows has no port permissions: there, access is denied when another program has it.
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError(13" in str(error):
        return PortBusy(
            f"{name} is in use by another program.",
            "Close Thonny, mpremote or any serial monitor, and try again.",
        )
    if code in (errno.EACCES, errno.EPERM):
        return NoPermission(
            f"You do not have permission to open {name}.",
            f"Run `sudo usermod -aG {_group_to_join(name)} $USER`, then log out and in again.",
        )
    if name.startswith("socket://"):
        return NoBoard(
            f"Nothing answers at {name}.",
            "Start `hitdice sim` or `hitdice demo`, and use the socket://HOST:PORT that it shows.",
        )
    return NoBoard(
        f"There is no serial port at {name}.",
        "Check the cable, and see `hitdice ports` for the ports that exist.",
    )


def _group_to_join(name: str) -> str:
    """Return the Unix group that a user must join in order to open this port."""
    from pathlib import Path

    try:
        group = Path(name).group()
    except (OSError, KeyError, NotImplementedError):
        return "dialout"
    return group if group in ("dialout", "uucp", "plugdev") else "dialout"
