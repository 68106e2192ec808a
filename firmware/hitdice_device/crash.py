"""What happens after an exception that nothing expected.

It imports none of the firmware, since any part of that may be what failed.
"""

import io
import sys

from hitdice_rules import VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.hardware import Hardware

MESSAGE = "Something went wrong. Your game is saved, and play goes on."
NO_MEMORY = "The board ran out of RAM, and restarted. Your game is saved."
NOT_STARTED = " could not start"  # ends the first line of such a report
IN_MOD = ", in mod.py"  # likewise
_CARD = "Cannot start\n\n%s\n\nSaves are safe.\nOn a laptop, run\nhitdice %s"


class HeapTooSmallError(Exception):
    """The MicroPython build has too little heap, as the Pico W's own build does."""


def save(folder: str, hardware: "Hardware | None", error: BaseException, outcome: str = "") -> None:
    """Keep the traceback for the laptop. A fault that repeats is not written again and again."""
    text = io.StringIO()
    if hasattr(sys, "print_exception"):
        sys.print_exception(error, text)
    else:
        __import__("traceback").print_exception(error, file=text)
    board = hardware.board if hardware else "a board"
    report = (
        "Hit Dice %s on %s%s\n%s" % (VERSION, board, outcome, text.getvalue()[-2000:])
    ).encode()
    path = folder + "/crash.txt"
    try:
        with open(path, "rb") as file:
            if file.read() == report:
                return
    except OSError:
        pass
    if hardware:
        hardware.port.shield(True)
    try:
        with open(path, "wb") as file:  # littlefs keeps the old report until this is closed
            file.write(report)
    except OSError:
        pass  # play must go on even if the report cannot be saved
    finally:
        if hardware:
            hardware.port.shield(False)


def report_failed_start(folder: str, hardware: "Hardware | None", error: Exception) -> None:
    """The firmware cannot start. Save why, and say so if there is a display."""
    save(folder, hardware, error, NOT_STARTED)
    if hardware:
        from framebuf import MONO_VLSB, FrameBuffer

        frame = bytearray(1024)
        card = FrameBuffer(frame, 128, 64, MONO_VLSB)
        if isinstance(error, HeapTooSmallError):
            text = _CARD % ("Too little RAM", "flash")
        else:
            text = _CARD % (type(error).__name__, "doctor")
        for row, line in enumerate(text.split("\n")):
            card.text(line, 0, 9 * row, 1)
        hardware.display.show(frame, 0xFF)
