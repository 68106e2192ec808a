"""The laptop's end of the serial link: sends a request to a board and waits for the reply.

A request that gets no reply is repeated. docs/protocol.md describes the frames and the verbs.
"""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, Protocol, Self

from hitdice.errors import Problem
from hitdice.transport.ports import PortBusy, PortProblem, find_port, open_port, scaled_timeout
from hitdice_rules import wire
from hitdice_rules.record import FORMAT

# Control keys of MicroPython's REPL.
_REQUEST_ATTEMPTS = 5  # the first try and the retries, before the link counts as lost
_GREETING_ATTEMPTS = 12  # for the first greeting, since the board may still be starting
_INTERRUPT = b"\x03"  # Ctrl-C
_FRIENDLY_REPL = b"\x02"  # Ctrl-B, which leaves the raw REPL
_SOFT_RESET = b"\x04"  # Ctrl-D

_TAG_LIMIT = 1_000_000  # a tag, which pairs a reply with its request, is from 1 to just below this
_MAX_OUTPUT_BYTES = 4096  # how much of the board's recent output is kept
_MAX_FILE_BYTES = 1 << 20


class NoFirmware(PortProblem):
    """The port is open, but Hit Dice is not running on the device behind it."""


class NotStarting(NoFirmware):
    """The board's program stops with an error as it starts.

    `output` is what the board printed as it stopped.
    """

    def __init__(self, port: str, error: str, output: str) -> None:
        super().__init__(
            f"The program on {port} stops as it starts: {error}",
            "Run `hitdice doctor` to find out why. A campaign on the board is kept.",
        )
        self.output = output


class LinkLost(PortProblem):
    """The board was unplugged, or stopped answering."""

    def __init__(self, port: str) -> None:
        super().__init__(
            f"The board on {port} stopped answering. Nothing is lost.",
            "Check the cable, and run `hitdice sync` to carry on.",
        )


class OtherFormat(Problem):
    """The board and this computer have different flash formats, so they cannot sync."""


class Declined(Problem):
    """The board understood a request and refused it. docs/protocol.md lists the codes."""

    def __init__(self, code: str, reason: str) -> None:
        remedy = {
            "full": "Free some of its flash, for instance by removing files of your own.",
            "verb": "Run `hitdice flash` to upgrade the board.",
            "locked": "Upgrade hitdice, and run `hitdice flash`.",
        }.get(code, "Try again. If it persists, run `hitdice doctor`.")
        super().__init__(f"The board declined: {reason or code}.", remedy)
        self.code = code


class Hello(NamedTuple):
    """The board's greeting: a summary of its firmware and campaign.

    The field names are the keys of the reply to `hello`.
    """

    version: str  # the firmware's version
    board: str  # the name of the board's profile
    campaign: str  # the campaign's id, or "" if the board has no campaign
    game: str
    head: int  # the newest record's number
    chain: int  # the newest record's checksum, which covers all history before it
    oldest: int  # the number of the oldest record that the board still has
    rules: int  # a hash of the game's rules
    empty: bool  # the table has never had a creature, apart from any that were undone
    choice: bool  # play has stopped for a player to make a choice
    library: int  # the CRC-32 of the library file, or 0 if there is none
    crash: int  # the CRC-32 of the crash report, or 0 if there is none
    # Older releases leave out some of the remaining fields.
    shortened: tuple[int, ...] = ()  # the head after each time that damage took the newest records
    format: int = 1  # the version of the flash format
    problem: str = ""  # why the board cannot open its campaign

    @property
    def tip(self) -> tuple[int, int]:
        """The board's head and chain, which together identify its history."""
        return self.head, self.chain

    def check(self) -> None:
        """Raise a Problem if the board cannot be synced."""
        if self.format < FORMAT:
            raise OtherFormat(
                f"The board has the older Hit Dice {self.version}, so nothing was synced.",
                "Run `hitdice flash` to upgrade it. It keeps its campaign.",
            )
        if self.format > FORMAT:
            raise OtherFormat(
                f"The board has the newer Hit Dice {self.version}, so nothing was synced.",
                "Upgrade hitdice on this computer.",
            )
        if self.problem:
            raise Problem(f"The board cannot be synced. It says: {self.problem}")


class Origin(NamedTuple):
    """How the board's campaign began, and which earlier campaign the board still keeps."""

    started: bool  # a player began the campaign on the board, in place of another
    earlier: str  # the id of the earlier campaign that the board keeps, if any
    earlier_head: int  # the number of that campaign's newest record


class Line(Protocol):
    """A connection to a board. Its methods raise OSError once the connection is lost."""

    def send(self, data: bytes) -> None: ...

    def receive(self) -> bytes:
        """Return the bytes that have arrived, waiting briefly if there are none yet."""

    def now(self) -> float:
        """Return the time in seconds, on the clock that is used for timeouts."""

    def close(self) -> None: ...


class SerialLine:
    """A connection over a serial port, or over TCP for a socket:// URL."""

    def __init__(self, name: str) -> None:
        self._port = open_port(name, timeout=0.02)
        # pyserial's socket:// reads a byte at a time and sleeps for 0.3 s as it closes, so
        # `receive` and `close` use its socket directly.
        self._socket = getattr(self._port, "_socket", None) if "socket://" in name else None
        if self._socket:
            import socket

            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def send(self, data: bytes) -> None:
        self._port.write(data)

    def receive(self) -> bytes:
        data = self._port.read(1)
        if data and not self._socket:
            return data + self._port.read(self._port.in_waiting)
        if data and self._socket:
            with suppress(BlockingIOError):
                data += self._socket.recv(4096)
        return data

    def now(self) -> float:
        return time.monotonic()

    def close(self) -> None:
        with suppress(OSError):
            if self._socket:
                self._socket.close()
                self._port.is_open = False
            else:
                self._port.close()


class BoardClient:
    """Sends requests to one board. `hello` holds the board's latest greeting.

    Every request can safely be repeated, so a lost or damaged frame only causes a delay.
    """

    def __init__(self, line: Line, port: str) -> None:
        self.port = port
        self._line = line
        self._tag = 1 + int.from_bytes(os.urandom(4)) % (_TAG_LIMIT - 1)
        self._ack = 0  # the tag of the last reply that was read
        self._partial_line = b""  # what has been received since the last line feed
        self._recent_output = b""  # kept to detect a REPL's echo, or an error at start-up
        self.hello = self._first_greeting()

    @classmethod
    def connect(cls, port: str | None = None) -> Self:
        """Open the named port, or else the only board's. Restart a board that is at the REPL."""
        name = find_port(port)
        line = SerialLine(name)
        try:
            return cls(line, name)
        except BaseException:
            line.close()
            raise

    def close(self) -> None:
        self._line.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def ask(self, verb: str, *args: Any, seconds: float = 0.5) -> Any:
        """Send a request and return its result. Raise Declined if the board refuses it.

        `seconds` is the wait before each repeat. The default allows for a flash erase, which can
        take 0.4 s.
        """
        frame = self._next_request(verb, args)
        try:
            for _ in range(_REQUEST_ATTEMPTS):
                self._line.send(frame)
                if reply := self._await_reply(verb, seconds):
                    return reply[2]
        except OSError as error:
            raise LinkLost(self.port) from error
        raise LinkLost(self.port)

    def greet(self) -> Hello:
        """Fetch a new greeting, store it in `hello` and return it."""
        self.hello = self._parse_hello(self.ask("hello", seconds=1))
        return self.hello

    def origin(self) -> Origin:
        return Origin(*self.ask("origin"))

    def health(self) -> dict[str, Any]:
        """Return the board's health report.

        It has the free heap and flash in bytes, the keys that are down, and whether a display
        answers.
        """
        return dict(self.ask("health"))

    def read_file(self, name: str) -> bytes:
        """Return the board's `crash`, `library` or `snapshot` file, or b"" if it has none."""
        data = b""
        while chunk := wire.unpack(self.ask("get", name, len(data))):
            data += chunk
            if len(data) > _MAX_FILE_BYTES:
                raise Declined("bad", f"its {name} is too long")
        return data

    def _next_request(self, verb: str, args: tuple[Any, ...] = ()) -> bytes:
        """Advance the tag, and return the request's frame."""
        self._tag = self._tag % (_TAG_LIMIT - 1) + 1
        return wire.encode([self._tag, self._ack, verb, *args])

    def _await_reply(
        self, verb: str, seconds: float, give_up: Callable[[], bool] | None = None
    ) -> Any:
        """Return the reply to the latest request, or None on a timeout or once `give_up()`.

        A reply is [tag, verb, result]. A refusal is [tag, "no", code, reason], and raises Declined.
        """
        deadline = self._line.now() + scaled_timeout(seconds)
        while self._line.now() < deadline:
            if give_up and give_up():
                break
            data = self._line.receive()
            self._recent_output = (self._recent_output + data)[-_MAX_OUTPUT_BYTES:]
            *lines, rest = (self._partial_line + data).split(b"\n")
            self._partial_line = rest[-wire.MAX_FRAME_BYTES :]
            for protocol, message in filter(None, map(wire.decode, lines)):
                # Skip old replies, and a REPL's echo of the request, whose second item is a number.
                if message[0] != self._tag or not isinstance(message[1], str):
                    continue
                if protocol > wire.PROTOCOL and message[1:3] == ["no", "protocol"]:
                    raise Problem(
                        f"The board speaks protocol {protocol}, from a later version of Hit Dice. "
                        "Nothing was changed.",
                        "Upgrade hitdice on this computer.",
                    )
                if protocol == wire.PROTOCOL and message[1] in (verb, "no"):
                    self._ack = self._tag
                    if message[1] == "no":
                        raise Declined(str(message[2]), " ".join(map(str, message[3:4])))
                    return message
        return None

    def _first_greeting(self) -> Hello:
        """Return the board's greeting, restarting the board if it is at the REPL.

        Only a REPL echoes the request, so a running program is never interrupted.
        """
        received_anything = False
        frame = self._next_request("hello")  # reused for each attempt, so a late reply counts
        try:
            for attempt in range(_GREETING_ATTEMPTS):
                # The raw REPL does not echo, so the second attempt switches to the friendly REPL.
                prefix = _FRIENDLY_REPL if attempt == 1 else b""
                reply, echoed = self._try_hello(frame, 0.3, prefix)
                received_anything = received_anything or bool(self._recent_output)
                if echoed:
                    reply = self._restart()
                if reply:
                    return self._parse_hello(reply[2])
        except OSError as error:
            if received_anything or "socket://" not in self.port:
                raise LinkLost(self.port) from error
            raise PortBusy(
                f"{self.port} is in use by another program.", "Close it, and try again."
            ) from error
        raise NoFirmware(
            f"Nothing on {self.port} answers: it runs another program, or is no Hit Dice board.",
            "Replug it, or check --port. To install Hit Dice on it, run `hitdice flash`.",
        )

    def _try_hello(self, frame: bytes, seconds: float, prefix: bytes = b"") -> tuple[Any, bool]:
        """Send a `hello` frame once. Return any reply, and whether a REPL echoed the frame."""
        self._recent_output = b""
        self._line.send(prefix + frame)
        reply = self._await_reply("hello", seconds, lambda: frame[:-1] in self._recent_output)
        return reply, not reply and frame[:-1] in self._recent_output

    def _restart(self) -> Any:
        """Soft-reset a board that is at the REPL, and return its reply to a `hello`."""
        self._line.send(_INTERRUPT + _SOFT_RESET)
        deadline = self._line.now() + scaled_timeout(1.9)
        output = b""
        while self._line.now() < deadline:
            reply, echoed = self._try_hello(self._next_request("hello"), 1)
            output += self._recent_output
            if reply:
                return reply
            if echoed:
                break
        raise _startup_problem(self.port, output.decode(errors="replace"))

    def _parse_hello(self, fields: Any) -> Hello:
        """Return the greeting as a Hello. Raise NoFirmware if it is malformed."""
        with suppress(KeyError, TypeError, ValueError):
            hello = Hello(**{name: fields[name] for name in Hello._fields if name in fields})
            simple_fields = [
                (name, kind) for name, kind in Hello.__annotations__.items() if name != "shortened"
            ]
            if all(type(getattr(hello, name)) is kind for name, kind in simple_fields):
                return hello._replace(shortened=tuple(map(int, hello.shortened)))
        raise NoFirmware(f"The greeting from {self.port} makes no sense.", "Run `hitdice flash`.")


def _startup_problem(port: str, output: str) -> NoFirmware:
    """Return the error that explains why Hit Dice did not start, given the board's output."""
    since_reboot = output.rpartition("soft reboot")[2]
    before_repl_banner = since_reboot.partition("\nMicroPython v")[0]
    lines = before_repl_banner.strip().splitlines()
    if errors := [line for line in lines if "Error" in line]:
        return NotStarting(port, errors[-1].strip(), "\n".join(lines))
    return NoFirmware(
        f"The board on {port} runs MicroPython, but not Hit Dice.",
        "Run `hitdice flash` to install it.",
    )
