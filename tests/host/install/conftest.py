import json
import signal
import subprocess

import pytest
from serial.urlhandler import protocol_socket

from hitdice.boards.builds import BLOCK, BUILDS
from hitdice.install import flash
from hitdice.install.repl import open_repl
from tests.rigs.unix_board.installer import LIBRARY, SCRIPT
from tests.tiers import MICROPYTHON


@pytest.fixture
def plug_in(monkeypatch):
    """Starts a board with these files on it, and gives its port."""
    monkeypatch.setattr(flash, "library_files", lambda _: dict(LIBRARY))
    monkeypatch.setenv("HITDICE_PATIENCE", "3")
    # pyserial sleeps for 0.3 s whenever it closes a socket.
    monkeypatch.setattr(protocol_socket.Serial, "close", lambda s: s._socket and s._socket.close())
    boards = []

    def describe(name, minor=28, mpy=6, blocks=None):
        build = BUILDS[name]
        machine = f"{build.title} with {build.chip}"
        return [machine, minor, mpy, build.filesystem_offset // BLOCK, blocks or build.blocks]

    def start(files=None, build="RPI_PICO", then=None, **details):
        """`then` is the build that it has after BOOTSEL mode."""
        builds = [describe(build, **details), describe(then or build)]
        command = [MICROPYTHON, "-X", "heapsize=8M", SCRIPT, json.dumps(builds)]
        ignore_hang_ups = {"preexec_fn": lambda: signal.signal(signal.SIGPIPE, signal.SIG_IGN)}
        boards.append(subprocess.Popen(command, stdout=subprocess.PIPE, **ignore_hang_ups))
        port = f"socket://127.0.0.1:{int(boards[-1].stdout.readline())}"
        with open_repl(port) as repl:
            for path, content in (files or {}).items():
                repl.write(path, content, lambda _: None)
        return port

    yield start
    for board in boards:
        board.kill()
        board.communicate()
