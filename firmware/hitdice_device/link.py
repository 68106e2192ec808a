"""The board's end of the serial link. It only answers, and does a little each turn of the loop."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.hardware import Hardware
    from hitdice_device.requests import Listener, Requests
    from hitdice_device.storage.journal import Journal

_TURN = 96  # bytes read in a turn: about 8 ms on a Pico
_LONGEST = 1024  # a frame


class Link:
    def __init__(self, hardware: "Hardware", journal: "Journal", listener: "Listener") -> None:
        self.hardware = hardware
        self.journal = journal
        self.listener = listener
        self.requests: Requests | None = None  # while a laptop is there
        self.rules: dict[str, int] = {}  # each game's fingerprint, which is slow to work out
        self._inbox = self._outbox = b""
        self._heard = False
        self.answering = False  # stays set if the heap ran out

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
        line, rest = self._inbox[:end], self._inbox[end + 1 :]
        if b"#HD" in line:
            self._answer(line)
        self._inbox = rest  # only now, so that after a MemoryError the request is still there
        return True

    def rest(self, now: bool = False) -> None:
        """Drop what was kept for a laptop: `now`, or if it has said nothing since the last call.

        A request that is half answered keeps it all.
        """
        if (now or not self._heard) and not self.answering:
            self.requests = None
            if self.journal.staging:
                self.journal.staging.abandon()
        self._heard = False

    def _answer(self, line: bytes) -> None:
        self._heard = self.answering = True
        if not self.requests:  # a board on a power bank never loads the rest
            from hitdice_device.requests import Requests

            self.requests = Requests(self)
        reply, host_is_reading = self.requests.answer(line)
        self.answering = False
        if host_is_reading and not self._outbox:
            self.hardware.port.write_all(reply)
        elif reply:
            self._outbox = reply
