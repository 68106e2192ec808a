"""What happens after an exception that nothing expected."""

import io
import sys

from hitdice_device.storage import files
from hitdice_rules import VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.hardware import Hardware

MESSAGE = "Something went wrong. Your game is saved, and play goes on."
NO_MEMORY = "That was too much for this board's RAM. Your game is saved."


def save(hardware: "Hardware", error: Exception) -> None:
    """Keep the traceback for the laptop. A fault that repeats is not written again and again."""
    text = io.StringIO()
    text.write("Hit Dice %s on %s\n" % (VERSION, hardware.board))
    if hasattr(sys, "print_exception"):
        sys.print_exception(error, text)
    else:
        __import__("traceback").print_exception(error, file=text)
    report = text.getvalue()[-2000:].encode()
    path = hardware.folder + "/crash.txt"
    try:
        with open(path, "rb") as file:
            if file.read() == report:
                return
    except OSError:
        pass
    hardware.port.shield(True)
    try:
        files.replace(path, report)
    except OSError:
        pass  # with no room for the report, going on still matters more
    finally:
        hardware.port.shield(False)
