"""Reads requests from the serial port and sends the replies, a little in each pass of the loop."""

from hitdice_rules import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.hardware import Hardware
    from hitdice_device.link.requests import Listener, Requests
    from hitdice_device.storage.journal import Journal

_BYTES_PER_POLL = const(96)  # about 8 ms on a Pico
_LONGEST_FRAME = const(1024)


class Link:
    def __init__(self, hardware: "Hardware", journal: "Journal", listener: "Listener") -> None:
        self.hardware = hardware
        self.journal = journal
        self.listener = listener
        self.requests: Requests | None = None  # while a laptop is there
        self._inbox = self._outbox = b""
        self._had_request = False

    def poll(self) -> bool:
        """Send a little, read a little, or answer one request. False if there was nothing to do."""
        port = self.hardware.port
        if self._outbox:
            sent = port.write(self._outbox)
            self._outbox = self._outbox[sent:]
            if sent:
                return True
        end = self._inbox.find(b"\n")
        if end >= 0:
            line, self._inbox = self._inbox[:end], self._inbox[end + 1 :]
            if b"#HD" in line:
                self._answer(line)
            return True
        data = port.read(_BYTES_PER_POLL)
        if data:
            self._inbox = self._inbox[-_LONGEST_FRAME:] + data
        return bool(data)

    def has_request(self) -> bool:
        """Whether a whole line has arrived, which a later `poll` will answer."""
        return b"\n" in self._inbox

    def is_receiving(self) -> bool:
        """Whether a long record or a file has partly arrived."""
        return bool(self.requests and self.requests.is_receiving())

    def close_if_silent(self) -> None:
        """Free what was kept for a laptop, if it has sent no request since the last call."""
        if not self._had_request:
            self.requests = self.journal.staged_fill = None
        self._had_request = False

    def _answer(self, line: bytes) -> None:
        self._had_request = True
        self.journal.on_progress()
        if not self.requests:  # a board on a power bank never loads the rest of the link
            from hitdice_device.link.requests import Requests

            self.requests = Requests(self.hardware, self.journal, self.listener)
        reply, host_is_reading = self.requests.answer(line)
        if host_is_reading and not self._outbox:
            self.hardware.port.write_all(reply)
        elif reply:
            self._outbox = reply
