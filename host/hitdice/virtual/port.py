"""The virtual device's serial port: a TCP socket that pyserial opens as socket://HOST:PORT."""

import select
import socket
import time
from contextlib import suppress

from hitdice.tcp import address_of, listen

# A Pico with no host attached keeps this much of what it wrote, and sends it to the next one.
_STALE_BYTES = 256
_UNREAD_BYTES = 1 << 16
_STALL_SECONDS = 1.0


def _listen(host: str, number: int) -> tuple[socket.socket, str]:
    listener = listen(host, number)
    listener.setblocking(False)
    return listener, "socket://" + address_of(host, listener)


class SocketPort:
    """Serves one host at a time, as a serial port does, and never blocks on it."""

    def __init__(self, host: str = "127.0.0.1", number: int = 0) -> None:
        listener, self.url = _listen(host, number)
        self.received = 0  # bytes, ever
        self._listeners = [listener]
        self._rank = 0  # the listener that the client came by
        self._client: socket.socket | None = None
        self._unread = bytearray()
        self._stale = b""

    def side_door(self) -> str:
        """A second URL. Its host is unplugged for as long as another uses the first."""
        listener, url = _listen("127.0.0.1", 0)
        self._listeners.append(listener)
        return url

    def read(self, limit: int) -> bytes:
        if not self._unread:
            self._receive()
            for rank in range(len(self._listeners)):
                self._accept(rank)
        data = bytes(self._unread[:limit])
        del self._unread[:limit]
        return data

    def write(self, data: bytes) -> int:
        if self._client:
            try:
                return self._client.send(data)
            except BlockingIOError:
                return 0
            except OSError:
                self.unplug()
        self._stale = (self._stale + data)[-_STALE_BYTES:]
        return len(data)

    def write_all(self, data: bytes) -> None:
        deadline = time.monotonic() + _STALL_SECONDS
        while data := data[self.write(data) :]:
            left = deadline - time.monotonic()
            if left <= 0 or not self._client:
                return
            select.select([], [self._client], [], left)

    def shield(self, on: bool) -> None:
        """There is no REPL to drop to, so Ctrl-C is always just a byte."""

    def wait(self, seconds: float) -> None:
        """Sleep this long at most, and wake for a byte or a new host."""
        # Another thread may close the client meanwhile, which only ends the wait early.
        with suppress(OSError, ValueError):
            select.select([s for s in (*self._listeners, self._client) if s], [], [], seconds)

    def unplug(self) -> None:
        """Drop the host, as a pulled cable would."""
        client, self._client = self._client, None
        if client:
            client.close()

    def close(self) -> None:
        self.unplug()
        for listener in self._listeners:
            listener.close()

    def _receive(self) -> None:
        while self._client and len(self._unread) < _UNREAD_BYTES:
            try:
                data = self._client.recv(4096)
            except BlockingIOError:
                return
            except OSError:
                data = b""
            if not data:
                self.unplug()
            self._unread += data
            self.received += len(data)

    def _accept(self, rank: int) -> None:
        try:
            client, _ = self._listeners[rank].accept()
        except OSError:
            return
        self._receive()  # the last host may have hung up just before this one called
        if self._client and rank >= self._rank:
            client.close()
            return
        self.unplug()
        self._rank = rank
        client.setblocking(False)
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._client = client
        stale, self._stale = self._stale, b""
        self.write(stale)
