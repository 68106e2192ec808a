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
_OUT_OF_RAM = "out-of-ram"  # a file in the root folder, which tells the next start why it restarted
_BUILT_IN = "array binascii collections errno hashlib io json machine os select time"


def main() -> None:
    _preload_built_in_modules()
    board = mod = None
    try:
        board = connect()
        _check_heap_size()
        names = os.listdir("/")
        notice = _take_out_of_ram_notice() if _OUT_OF_RAM in names else ""
        if board.keys.down() and not notice:
            from hitdice_device.drivers import selftest

            selftest.run(board)
        if "mod.py" in names or "mod.mpy" in names:
            from hitdice_device.mods import Mod

            mod = Mod(board)
        # Imported from within `app`, the ledger's own imports would nearly fill the stack.
        __import__("hitdice_rules.ledger")
        __import__("hitdice_device.app")
        from hitdice_device import memory

        memory.mark_core()
        run(board, mod, notice)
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


def run(hardware: "Hardware", mod: "Mod | None", notice: str = "") -> None:
    while True:
        error = _play(hardware, mod, notice)
        try:
            notice = report(hardware, error)
        finally:  # there may be no RAM for the report either
            if isinstance(error, MemoryError):
                _restart_micropython()


def _play(hardware: "Hardware", mod: "Mod | None", notice: str) -> Exception:
    """Run the loop until an unexpected error, and give that. Returning frees the App's RAM."""
    app = start(hardware, mod, notice)  # an error here is fatal, or the restarts would never end
    try:
        while True:
            if not app.step():
                hardware.system.nap(15 if app.ui.animating else 100)
    except Exception as error:
        return error


def start(hardware: "Hardware", mod: "Mod | None", notice: str) -> "App":
    """Load the journal, and show the notice if there is one."""
    from hitdice_device.app import App

    app = App(hardware, mod, notice)
    if notice:
        while hardware.keys.take():  # a key that was for the old screen would close it unread
            pass
        hardware.keys.forget()
        app.step()
    return app


def report(hardware: "Hardware", error: Exception) -> str:
    """Save a crash report, and give the notice to start again with."""
    from hitdice_device import memory

    hardware.port.shield(False)
    memory.unload_all_but([])
    from hitdice_device import crash

    crash.save(hardware.folder, hardware, error)
    return crash.MESSAGE


def _restart_micropython() -> None:
    """The one handler of MemoryError. Only a restart gives a heap that is in one piece again."""
    try:
        open("/" + _OUT_OF_RAM, "wb").close()
    except OSError:
        pass  # play must go on even if the flash is full
    sys.exit()  # MicroPython then runs main.py again


def _take_out_of_ram_notice() -> str:
    from hitdice_device import crash

    os.remove("/" + _OUT_OF_RAM)
    return crash.NO_MEMORY
