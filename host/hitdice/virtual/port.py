"""The virtual device's serial port: a TCP socket that pyserial opens as socket://HOST:PORT."""

import select
import socket
import time
from contextlib import suppress

from hitdice.tcp import address_of, listen

# A Pico with no host attached keeps this much of what it wrote, and sends it to the next one.
_STALE_BYTES = 256
_MAX_UNREAD_BYTES = 1 << 16
_STALL_SECONDS = 1.0  # how long `write_all` waits for a host that is not reading


def _listen(host: str, number: int) -> tuple[socket.socket, str]:
    """Return a non-blocking listening socket, and its URL for pyserial."""
    listener = listen(host, number)
    listener.setblocking(False)
    return listener, "socket://" + address_of(host, listener)


class SocketPort:
    """A socket that serves one host at a time, like a serial port, and never blocks on the host."""

    def __init__(self, host: str = "127.0.0.1", number: int = 0) -> None:
        listener, self.url = _listen(host, number)
        self.received = 0  # the total number of bytes received
        self._listeners = [listener]
        self._client_rank = 0  # the index of the client's listener; a lower one has priority
        self._client: socket.socket | None = None
        self._unread = bytearray()
        self._stale = b""

    def listen_on_second_url(self) -> str:
        """Listen on a second URL with lower priority, and return that URL.

        A host on the second URL is disconnected for as long as another host uses the first.
        """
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
            remaining = deadline - time.monotonic()
            if remaining <= 0 or not self._client:
                return
            select.select([], [self._client], [], remaining)

    def shield(self, on: bool) -> None:
        """Do nothing: there is no REPL to drop to, so Ctrl-C is always an ordinary byte."""

    def wait(self, seconds: float) -> None:
        """Sleep for at most `seconds`, waking early when a byte or a new host arrives."""
        # Another thread may close the client meanwhile, which only ends the wait early.
        with suppress(OSError, ValueError):
            select.select([s for s in (*self._listeners, self._client) if s], [], [], seconds)

    def unplug(self) -> None:
        """Disconnect the host, as if the cable were pulled out."""
        client, self._client = self._client, None
        if client:
            client.close()

    def close(self) -> None:
        self.unplug()
        for listener in self._listeners:
            listener.close()

    def _receive(self) -> None:
        while self._client and len(self._unread) < _MAX_UNREAD_BYTES:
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
        """Accept a new host on this listener, unless the current host ranks at least as high."""
        try:
            client, _ = self._listeners[rank].accept()
        except OSError:
            return
        self._receive()  # notice if the previous host disconnected just before this one connected
        if self._client and rank >= self._client_rank:
            client.close()
            return
        self.unplug()
        self._client_rank = rank
        client.setblocking(False)
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._client = client
        stale, self._stale = self._stale, b""
        self.write(stale)
