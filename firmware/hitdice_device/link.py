"""The board's end of the serial link. It only answers, and does a little each turn of the loop."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.app import App
    from hitdice_device.hardware import Hardware
    from hitdice_device.requests import Requests
    from hitdice_device.storage.journal import Journal

_TURN = 96  # bytes read in a turn: about 8 ms on a Pico
_LONGEST = 1024  # a frame


class Link:
    def __init__(self, hardware: "Hardware", journal: "Journal", app: "App") -> None:
        self.hardware = hardware
        self.journal = journal
        self.app = app
        self._inbox = self._outbox = b""
        self._heard = self.in_use = False
        self._requests: Requests | None = None

    def poll(self) -> bool:
        """Send a little, read a little, or answer one request. False if there was nothing to do."""
        port = self.hardware.port
        if self._outbox:
            sent = port.write(self._outbox)
            self._outbox = self._outbox[sent:]
            if sent:
                return True
        end = self._inbox.find(b"\n")
        if end < 0:
            data = port.read(_TURN)
            if not data:
                return False
            self._inbox = self._inbox[-_LONGEST:] + data
            end = self._inbox.find(b"\n")
            if end < 0:
                return True
        line, self._inbox = self._inbox[:end], self._inbox[end + 1 :]
        if b"#HD" in line:
            self._answer(line)
        return True

    def rest(self) -> bool:
        """Drop what was kept for a laptop that has said nothing since the last call. True if so."""
        if not self._heard:
            self._requests = None
            self.in_use = False
        self._heard = False
        return not self.in_use

    def _answer(self, line: bytes) -> None:
        self._heard = self.in_use = True
        if not self._requests:  # a board on a power bank never loads the rest
            from hitdice_device.requests import Requests

            self._requests = Requests(self.hardware, self.journal, self.app)
        reply, host_is_reading = self._requests.answer(line)
        if host_is_reading and not self._outbox:
            self.hardware.port.write_all(reply)
        elif reply:
            self._outbox = reply
