"""Starts Hit Dice on a real board, and starts it again from the journal after an error."""

import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.app import App
    from hitdice_device.drivers.system import Pico
    from hitdice_device.hardware import Hardware
    from hitdice_device.mods import Mod

FOLDER = "/hitdice"
LEAST_HEAP = 216 * 1024
_BUILT_IN = "array binascii collections errno hashlib io json machine os select time"


def main() -> None:
    _preload_built_in_modules()
    board = mod = None
    try:
        board = connect()
        _check_heap_size()
        if board.keys.down():
            from hitdice_device.drivers import selftest

            selftest.run(board)
        if {"mod.py", "mod.mpy"} & set(os.listdir("/")):
            from hitdice_device.mods import Mod

            mod = Mod(board)
        # Imported from within `app`, the ledger's own imports would nearly fill the stack.
        __import__("hitdice_rules.ledger")
        __import__("hitdice_device.app")
        from hitdice_device import memory

        memory.mark_core()
        run(board, mod)
    except Exception as fatal:
        from hitdice_device import crash

        crash.report_failed_start(FOLDER, board, fatal)
        raise
    finally:
        if board:
            board.close()


def _preload_built_in_modules() -> None:
    """Otherwise each `import time` would search the flash for such a file, at 2.5 ms a folder."""
    path, sys.path = sys.path, []
    for name in _BUILT_IN.split():
        sys.modules[name] = sys.modules.get(name) or __import__(name)
    sys.path = path


def connect() -> "Pico":
    from hitdice_device import drivers
    from hitdice_device.drivers import setup

    del sys.modules[setup.__name__], drivers.setup  # it is needed only once
    return setup.connect(FOLDER)


def _check_heap_size() -> None:
    size = gc.mem_free() + gc.mem_alloc()
    if size < LEAST_HEAP:
        from hitdice_device.crash import HeapTooSmallError

        raise HeapTooSmallError(
            "this MicroPython has %d KB of heap, and Hit Dice needs %d. Run `hitdice flash`."
            % (size // 1024, LEAST_HEAP // 1024)
        )


def run(hardware: "Hardware", mod: "Mod | None") -> None:
    error = None
    while True:
        error = _play(hardware, mod, error)


def _play(hardware: "Hardware", mod: "Mod | None", last_error: Exception | None) -> Exception:
    """Run the loop until an unexpected error, and give that. Returning frees the App's RAM."""
    from hitdice_device.app import App

    app = restart(hardware, mod, last_error) if last_error else App(hardware, mod)
    if last_error:
        app.step()  # an error in showing the message is fatal, or the restarts would never end
    try:
        while True:
            if not app.step():
                hardware.system.nap(15 if app.ui.animating else 100)
    except Exception as error:
        return error


def restart(hardware: "Hardware", mod: "Mod | None", error: Exception) -> "App":
    """Save a report, and start again from the journal. This is the one handler of MemoryError."""
    from hitdice_device import memory

    hardware.port.shield(False)
    memory.unload_all_but([])
    memory.free_heap()
    from hitdice_device import crash
    from hitdice_device.app import App

    crash.save(hardware.folder, hardware, error)
    app = App(hardware, mod, crash.NO_MEMORY if isinstance(error, MemoryError) else crash.MESSAGE)
    while hardware.keys.take():  # a key that was pressed for the old screen would close the message
        pass
    hardware.keys.forget()
    return app
