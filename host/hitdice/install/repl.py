"""Works on a board's files through MicroPython's raw REPL, using mpremote.

Files are sent as base64. mpremote's own functions send bytecode as `repr`, which is 74% longer.
"""

import ast
import base64
import io
import re
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from typing import Any

from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

from hitdice.boards.builds import Build, build_of
from hitdice.errors import Problem
from hitdice.transport.ports import PORT_ERRORS, WINDOWS_DEVICE, NoBoard, open_port, scaled_timeout

_CHUNK = 3072  # bytes of a file that one command reads or writes
# Functions that `open_repl` defines on the board, for the methods of `Repl` to call.
_TOOLS = """
import os, sys, hashlib, binascii
try: os.remove('/hitdice/nothing')  # finishes any rename that a power cut left hiding a file
except OSError: pass
def walk(folder):
    try: entries = list(os.ilistdir(folder or '/'))
    except OSError: return
    for entry in entries:
        path = folder + '/' + entry[0]
        if entry[1] == 0x4000: yield from walk(path)
        else: yield path, entry[3]
def empty_folders(folder):
    entries = list(os.ilistdir(folder or '/'))
    if not entries: yield folder + '/'
    for entry in entries:
        if entry[1] == 0x4000: yield from empty_folders(folder + '/' + entry[0])
def digest(path):
    total, buffer = hashlib.sha256(), memoryview(bytearray(1024))
    try:
        with open(path, 'rb') as file:
            while size := file.readinto(buffer): total.update(buffer[:size])
    except OSError: return None
    return binascii.hexlify(total.digest()).decode()
def remove(path):
    os.remove(path)
    try:
        while (path := path.rsplit('/', 1)[0]).startswith('/lib/'): os.rmdir(path)
    except OSError: pass
def make_folders(path):
    parts = path.split('/')
    for end in range(2, len(parts)):
        try: os.mkdir('/'.join(parts[:end]))
        except OSError: pass
def create(path):
    make_folders(path)
    return open(path, 'wb')
"""


class NoRepl(Problem):
    """The port opens, but MicroPython does not answer on it."""


@dataclass(frozen=True)
class Identity:
    """What a board's MicroPython reports about itself."""

    platform: str
    machine: str
    version: tuple[int, ...]
    bytecode: int  # the version of .mpy file that it runs

    @property
    def build(self) -> Build | None:
        return build_of(self.machine)


class _Transport(SerialTransport):  # type: ignore[misc]
    """mpremote's serial transport, with its timeouts passed through `scaled_timeout`."""

    def read_until(self, min_bytes: int, ending: bytes, timeout: float = 10, **options: Any) -> Any:
        return super().read_until(min_bytes, ending, timeout and scaled_timeout(timeout), **options)


class Repl:
    """A connection to a board's raw REPL. Get one from `open_repl`."""

    def __init__(self, transport: _Transport) -> None:
        self._transport = transport

    def run(self, code: str) -> str:
        """Run Python code on the board, and return what it prints."""
        return str(self._transport.exec(code).decode(errors="replace"))

    def value(self, expression: str) -> Any:
        """Evaluate an expression on the board, and return its value, which must be a literal."""
        return ast.literal_eval(self.run(f"print(repr({expression}))").strip())

    def identity(self) -> Identity:
        facts = "sys.platform, os.uname().machine, sys.implementation.version[:3]"
        return Identity(*self.value(f"({facts}, getattr(sys.implementation, '_mpy', 0) & 255)"))

    def board_id(self) -> str:
        """Return the board's unique id in hex, which is the same under every MicroPython build."""
        return str(self.value("binascii.hexlify(__import__('machine').unique_id()).decode()"))

    def used_blocks(self) -> int:
        stats = self.value("os.statvfs('/')")
        return int(stats[2] - stats[3])

    def free_flash(self) -> int:
        stats = self.value("os.statvfs('/')")
        return int(stats[0] * stats[3])

    def sizes(self, folder: str) -> dict[str, int]:
        """Return the size of every file under a folder, by path. The folder need not exist."""
        return dict(self.value(f"list(walk({folder!r}))"))

    def empty_folders(self, folder: str) -> list[str]:
        """Return the paths of the empty folders under a folder. Each ends with a slash."""
        return list(self.value(f"list(empty_folders({folder!r}))"))

    def make_folder(self, path: str) -> None:
        """Create a folder and its parents. `path` must end with a slash."""
        self.run(f"make_folders({path!r})")

    def digests(self, paths: list[str]) -> dict[str, str | None]:
        """Return each file's SHA-256 in hex, or None for a file that is missing."""
        return dict(zip(paths, self.value(f"[digest(p) for p in {paths!r}]"), strict=True))

    def read(self, path: str, advance: Callable[[int], None] = lambda size: None) -> bytes | None:
        """Return a file's content, or None if it cannot be opened.

        `advance` is called with the size of each chunk that is read.
        """
        try:
            self.run(f"file = open({path!r}, 'rb')")
        except TransportExecError:
            return None
        content = b""
        read_chunk = f"sys.stdout.write(binascii.b2a_base64(file.read({_CHUNK})))"
        while chunk := base64.b64decode(self.run(read_chunk)):
            content += chunk
            advance(len(chunk))
        self.run("file.close()")
        return content

    def write(self, path: str, content: bytes, advance: Callable[[int], None]) -> None:
        """Write a file, calling `advance` with the size of each chunk that is sent.

        littlefs keeps the old content until the file is closed.
        """
        starts = range(0, len(content) or 1, _CHUNK)
        for start in starts:
            chunk = content[start : start + _CHUNK]
            lines = []
            if start == 0:
                lines.append(f"file = create({path!r})")
            lines.append(f"file.write(binascii.a2b_base64({base64.b64encode(chunk)!r}))")
            if start == starts[-1]:
                lines.append("file.close()")
            self.run("\n".join(lines))
            advance(len(chunk))

    def remove(self, paths: list[str]) -> None:
        """Delete files, and any folders under /lib left empty, since each takes two blocks."""
        self.run(f"for path in {paths!r}: remove(path)")

    def enter_bootloader(self) -> None:
        with suppress(*PORT_ERRORS, TransportError):  # the port disappears during the command
            self._transport.exec_raw_no_follow("import machine; machine.bootloader()")


@contextmanager
def open_repl(port: str) -> Iterator[Repl]:
    """Stop whatever the board is running and yield its REPL. Start main.py again afterwards."""
    try:
        # Remove the prefix, since on Windows mpremote also uses the name as a regular expression.
        transport = _Transport(port.removeprefix(WINDOWS_DEVICE))
    except (*PORT_ERRORS, TransportError, ValueError, TypeError, re.error):
        open_port(port).close()  # this raises an error with the reason, which mpremote's lacks
        raise NoBoard(f"Cannot open {port}.", "Replug the board and try again.") from None
    serial = transport.serial
    entered = False
    try:
        serial.timeout = serial.write_timeout = scaled_timeout(5)
        # On a socket, each small write would wait 40 ms without TCP_NODELAY.
        if connection := getattr(serial, "_socket", None):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        _enter_raw_repl(transport, port)
        entered = True
        transport.exec(_TOOLS)
        yield Repl(transport)
    except TransportExecError as error:
        reason = error.error_output.strip().splitlines()[-1]
        if reason in ("OSError: 28", "OSError: [Errno 28] ENOSPC"):
            raise Problem("The board's flash is full.", "Delete some of your own files.") from error
        raise Problem(f"The board reported {reason!r}.", "Replug it and run this again.") from error
    except (*PORT_ERRORS, TransportError) as error:
        raise NoBoard(
            f"Lost contact with the board on {port}.",
            "Check the cable and run this again: it carries on where it stopped.",
        ) from error
    finally:
        with suppress(*PORT_ERRORS):
            if entered:
                serial.write(b"\x03")
                time.sleep(scaled_timeout(0.02))
                serial.write(b"\r\x02\x04")  # leave the raw REPL, and reboot
                serial.flush()
        with suppress(*PORT_ERRORS):
            serial.close()


def _enter_raw_repl(transport: _Transport, port: str) -> None:
    # Try twice: the firmware defers Ctrl-C during a save, and may discard the bytes that follow.
    for seconds in (0.7, 1.5):
        with suppress(TransportError), redirect_stdout(io.StringIO()):  # silence mpremote
            transport.enter_raw_repl(timeout_overall=scaled_timeout(seconds))
            return
    raise NoRepl(
        f"MicroPython does not answer on {port}.",
        "The virtual device needs no flashing."
        if port.startswith("socket://")
        else "Replug the board while holding BOOTSEL, and run `hitdice flash`.",
    )
