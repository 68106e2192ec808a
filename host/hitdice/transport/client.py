"""The laptop's end of the serial link: asks a board, and asks again until it answers."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, Protocol, Self

from hitdice.errors import Problem
from hitdice.transport.ports import PortBusy, PortProblem, find_port, open_port, scaled_timeout
from hitdice_rules import wire
from hitdice_rules.record import FORMAT

_INTERRUPT, _FRIENDLY_REPL, _SOFT_RESET = b"\x03", b"\x02", b"\x04"
_TAGS = 1_000_000
_MAX_NOISE = 4096
_LONGEST_FILE = 1 << 20


class NoFirmware(PortProblem):
    pass


class NotStarting(NoFirmware):
    """`said` is what the board printed as it stopped."""

    def __init__(self, port: str, error: str, said: str) -> None:
        super().__init__(
            f"The program on {port} stops as it starts: {error}",
            "Run `hitdice doctor` to find out why. A campaign on the board is kept.",
        )
        self.said = said


class LinkLost(PortProblem):
    def __init__(self, port: str) -> None:
        super().__init__(
            f"The board on {port} stopped answering. Nothing is lost.",
            "Check the cable, and run `hitdice sync` to carry on.",
        )


class OtherFormat(Problem):
    """The board and this computer must have the same format to work together."""


class Declined(Problem):
    """The board understood, and said no. docs/protocol.md lists the codes."""

    def __init__(self, code: str, words: str) -> None:
        remedy = {
            "full": "Free some of its flash, for instance by removing files of your own.",
            "verb": "Run `hitdice flash` to upgrade the board.",
            "locked": "Upgrade hitdice, and run `hitdice flash`.",
        }.get(code, "Try again. If it persists, run `hitdice doctor`.")
        super().__init__(f"The board declined: {words or code}.", remedy)
        self.code = code


class Hello(NamedTuple):
    version: str
    board: str
    campaign: str  # empty before it has one
    game: str
    head: int
    chain: int
    oldest: int
    rules: int
    empty: bool
    choice: bool
    library: int  # the file's CRC-32, or 0
    crash: int  # likewise
    # Older releases leave out some of the rest.
    shortened: tuple[int, ...] = ()  # its head each time that it lost its newest records
    format: int = 1
    problem: str = ""  # why it cannot open its campaign

    @property
    def tip(self) -> tuple[int, int]:
        return self.head, self.chain

    def check(self) -> None:
        """Refuse a board that cannot be synced."""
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
    """How the board came by its campaign."""

    started: bool  # a player began it on the board, in place of another
    earlier: str  # the id of the earlier campaign that the board keeps, if any
    earlier_head: int


class Line(Protocol):
    """A connection that raises OSError once it is gone."""

    def send(self, data: bytes) -> None: ...

    def receive(self) -> bytes:
        """What has come, after waiting a moment for anything to."""

    def now(self) -> float:
        """Seconds."""

    def close(self) -> None: ...


class SerialLine:
    def __init__(self, name: str) -> None:
        self._port = open_port(name, timeout=0.02)
        # pyserial's socket:// hands over a byte at a time, and sleeps for 0.3 s as it closes.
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
    """Every request can safely be repeated, so a lost or damaged frame only costs a wait."""

    def __init__(self, line: Line, port: str) -> None:
        self.port = port
        self._line = line
        self._tag = 1 + int.from_bytes(os.urandom(4)) % (_TAGS - 1)
        self._ack = 0
        self._unread = b""
        self._noise = b""
        self.hello = self._wake()

    @classmethod
    def connect(cls, port: str | None = None) -> Self:
        """Open the named port or the only board's, restarting a board that sits at the REPL."""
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
        """`seconds` is the wait before each repeat. A flash erase can take 0.4 s."""
        frame = self._request(verb, args)
        try:
            for _ in range(5):
                self._line.send(frame)
                if reply := self._reply(verb, seconds):
                    return reply[2]
        except OSError as error:
            raise LinkLost(self.port) from error
        raise LinkLost(self.port)

    def greet(self) -> Hello:
        self.hello = self._hello(self.ask("hello", seconds=1))
        return self.hello

    def origin(self) -> Origin:
        return Origin(*self.ask("origin"))

    def health(self) -> dict[str, Any]:
        """Free heap and flash in bytes, the keys that are down, and whether a display answers."""
        return dict(self.ask("health"))

    def read_file(self, name: str) -> bytes:
        """The board's `crash`, `library` or `snapshot`. One that it lacks is empty."""
        data = b""
        while chunk := wire.unpack(self.ask("get", name, len(data))):
            data += chunk
            if len(data) > _LONGEST_FILE:
                raise Declined("bad", f"its {name} is too long")
        return data

    def _request(self, verb: str, args: tuple[Any, ...] = ()) -> bytes:
        self._tag = self._tag % (_TAGS - 1) + 1
        return wire.encode([self._tag, self._ack, verb, *args])

    def _reply(self, verb: str, seconds: float, give_up: Callable[[], bool] = bool) -> Any:
        deadline = self._line.now() + scaled_timeout(seconds)
        while self._line.now() < deadline and not give_up():
            data = self._line.receive()
            self._noise = (self._noise + data)[-_MAX_NOISE:]
            *lines, rest = (self._unread + data).split(b"\n")
            self._unread = rest[-wire.MAX_FRAME_BYTES :]
            for protocol, message in filter(None, map(wire.decode, lines)):
                # A REPL echoes the request, whose second item is a number.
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

    def _wake(self) -> Hello:
        """Only a REPL echoes the question. A running program is never interrupted."""
        heard = False
        frame = self._request("hello")  # the same one each time, so that a late reply counts
        try:
            for nudge in (b"", _FRIENDLY_REPL, *[b""] * 10):  # a raw REPL has no echo
                reply, echoed = self._call(frame, 0.3, nudge)
                heard = heard or bool(self._noise)
                if echoed:
                    reply = self._restart()
                if reply:
                    return self._hello(reply[2])
        except OSError as error:
            if heard or "socket://" not in self.port:
                raise LinkLost(self.port) from error
            raise PortBusy(
                f"{self.port} is in use by another program.", "Close it, and try again."
            ) from error
        raise NoFirmware(
            f"Nothing on {self.port} answers: it runs another program, or is no Hit Dice board.",
            "Replug it, or check --port. To install Hit Dice on it, run `hitdice flash`.",
        )

    def _call(self, frame: bytes, seconds: float, nudge: bytes = b"") -> tuple[Any, bool]:
        """The reply to a hello, and whether a REPL has it instead."""
        self._noise = b""
        self._line.send(nudge + frame)
        reply = self._reply("hello", seconds, lambda: frame[:-1] in self._noise)
        return reply, not reply and frame[:-1] in self._noise

    def _restart(self) -> Any:
        self._line.send(_INTERRUPT + _SOFT_RESET)
        deadline = self._line.now() + scaled_timeout(1.9)
        said = b""
        while self._line.now() < deadline:
            reply, echoed = self._call(self._request("hello"), 1)
            said += self._noise
            if reply:
                return reply
            if echoed:
                break
        raise _not_installed(self.port, said.decode(errors="replace"))

    def _hello(self, fields: Any) -> Hello:
        with suppress(KeyError, TypeError, ValueError):
            hello = Hello(**{name: fields[name] for name in Hello._fields if name in fields})
            plain = [
                (name, kind) for name, kind in Hello.__annotations__.items() if name != "shortened"
            ]
            if all(type(getattr(hello, name)) is kind for name, kind in plain):
                return hello._replace(shortened=tuple(map(int, hello.shortened)))
        raise NoFirmware(f"The greeting from {self.port} makes no sense.", "Run `hitdice flash`.")


def _not_installed(port: str, said: str) -> NoFirmware:
    lines = said.rpartition("soft reboot")[2].partition("\nMicroPython v")[0].strip().splitlines()
    if errors := [line for line in lines if "Error" in line]:
        return NotStarting(port, errors[-1].strip(), "\n".join(lines))
    return NoFirmware(
        f"The board on {port} runs MicroPython, but not Hit Dice.",
        "Run `hitdice flash` to install it.",
    )
