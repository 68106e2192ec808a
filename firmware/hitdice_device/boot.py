"""Starts Hit Dice on a real board."""

import sys

from hitdice_device import heap, memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.drivers.pico import Pico

FOLDER = "/hitdice"
_BUILT_IN = "array binascii collections errno hashlib io json machine os select time"
# boards/pico.toml, for an install by `mip`, which brings no board.json.
REFERENCE = {
    "format": 1,
    "name": "pico",
    "display": {
        "controller": "ssd1306",
        "bus": 0,
        "sda": 4,
        "scl": 5,
        "khz": 400,
        "address": 0x3C,
        "offset": 0,
        "rotation": 0,
    },
    "buttons": {"up": 10, "down": 11, "ok": 12, "back": 13},
    "encoder": {},
    "buzzer": {},
    "led": None,
}


def connect() -> "Pico":
    import json
    import os

    from hitdice_device.drivers.pico import Pico

    try:
        # Even when it fails, this makes littlefs finish a rename that a power cut left half done,
        # which could otherwise hide board.json.
        os.mkdir(FOLDER)
    except OSError:
        pass
    try:
        with open(FOLDER + "/board.json") as file:
            settings = json.load(file)
        if settings["format"] != REFERENCE["format"]:
            raise ValueError("it is for a newer Hit Dice")
        return Pico(settings, FOLDER)
    except OSError:
        pass
    except (ValueError, KeyError, TypeError) as error:
        # The reference wiring drives no pin high, and keeps the serial port alive for `doctor`.
        print("Cannot use board.json (%r). Run `hitdice flash`." % error)
    return Pico(REFERENCE, FOLDER)


def main() -> None:
    # Every `import time` would first search the flash for a file of that name, at 2.5 ms a folder.
    path, sys.path = sys.path, []
    for name in _BUILT_IN.split():
        sys.modules[name] = sys.modules.get(name) or __import__(name)
    sys.path = path
    board = None
    try:
        board = connect()
        if board.keys.down():
            from hitdice_device import selftest

            selftest.run(board)
        __import__("hitdice_rules.ledger")  # from within the next, it would nearly fill the stack
        from hitdice_device.app import run

        heap.begin_boot()
        memory.start()
        run(board)
    except Exception as error:
        heap.end_boot()
        from hitdice_device import crash

        crash.give_up(FOLDER, board, error)
        raise
    finally:
        memory.stop()
        if board:
            board.close()
