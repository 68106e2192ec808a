"""Answers a laptop's requests, as docs/protocol.md describes. Any of them can be repeated."""

from binascii import crc32

from hitdice_device import memory
from hitdice_device.storage import files
from hitdice_rules import VERSION, const, wire
from hitdice_rules.record import FORMAT, MAX_RECORD_BYTES
from hitdice_rules.refusal import Damaged, Refused, TooNew
from hitdice_rules.table import MAX_FOES, MAX_PLAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    from hitdice_device.hardware import Hardware
    from hitdice_device.link.uploads import Upload
    from hitdice_device.storage.journal import Journal
    from hitdice_rules.ledger import Ledger
    from hitdice_rules.record import Record

    class Listener(Protocol):
        """What the link tells the screens, and asks of them."""

        def show_record(self, record: Record) -> None:
            """Get ready to show this record, which is about to be saved."""

        def close_screens(self) -> None:
            """Close the screens, which refer to a table or a library that has changed."""

        def show_progress(self, done: int, total: int) -> None:
            """Show how far a long transfer has got."""

        def is_player_typing(self) -> bool:
            """Whether a change now would lose what a player is entering."""


_VERBS = (
    "head",
    "hello",
    "health",
    "chain",
    "pull",
    "push",
    "done",
    "get",
    "put",
    "keep",
    "origin",
)
_UPGRADE = "This board has a newer Hit Dice. Upgrade hitdice on the computer."
_LONG_PULL = const(50)  # records, beyond which the display shows progress


class Declined(Exception):
    """Its arguments are a code, and words for the user."""


class Requests:
    """Each method that is named in _VERBS answers the request of that name."""

    def __init__(self, hardware: "Hardware", journal: "Journal", listener: "Listener") -> None:
        self.hardware, self.journal, self.listener = hardware, journal, listener
        self.library: int | None = None  # its checksum, once that is known
        self._last_tag = -1
        self._pull_size = 0
        # A record that is arriving and a snapshot that is being sent, both in pieces.
        self._record: list[bytes] = []
        self._snapshot: list[bytes] = []
        self._upload: Upload | None = None

    def is_receiving(self) -> bool:
        return bool(self._record or self._upload)

    def answer(self, line: bytes) -> tuple[bytes, bool]:
        """The reply, if any, and whether the host has shown that it read the one before."""
        frame = wire.decode(line)
        if not frame:
            return b"", False
        protocol, message = frame
        tag, ack, verb = message[:3]
        if type(ack) is not int or not 0 <= tag < 1000000000:  # a reply, echoed
            return b"", False
        try:
            if protocol != wire.PROTOCOL:
                raise Declined("protocol", "this board speaks protocol %d" % wire.PROTOCOL)
            if verb not in _VERBS:
                raise Declined("verb", "it does not know that request")
            reply = [verb, getattr(self, verb)(*message[3:])]
        except Declined as declined:
            reply = ["no"] + list(declined.args)
        except TooNew:
            reply = ["no", "verb", "that format is too new for it"]
        except (Refused, OSError) as failure:
            reply = ["no", "full", getattr(failure, "reason", "its flash would not take that")]
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RuntimeError):
            reply = ["no", "bad", "what it was sent does not make sense"]
        reading = ack == self._last_tag
        self._last_tag = tag
        return wire.encode([tag] + reply), reading

    def _ledger(self) -> "Ledger":
        if not self.journal.ledger:
            raise Declined("moved", "it has no campaign")
        return self.journal.ledger

    def _check_may_change(self, head: int, chain: int) -> None:
        """Decline unless the sender knows the board's head, and no player is entering dice."""
        if self.journal.locked:
            raise Declined("locked", self.journal.locked)
        if [head, chain] != self.head():
            raise Declined("moved", "play has moved on")
        if self.listener.is_player_typing():
            raise Declined("wait", "a player is entering dice")

    def head(self) -> list[int]:
        ledger = self.journal.ledger
        return [ledger.head, ledger.chain] if ledger else [0, 0]

    def hello(self) -> "dict[str, Any]":
        ledger = self.journal.ledger
        if self.library is None:
            self.library = 0
            offset = 0
            while block := self._read_part("library", offset, 1024):
                self.library = crc32(block, self.library)
                offset += len(block)
        head, chain = self.head()
        return {
            "version": VERSION,
            "board": self.hardware.board[:40],
            "campaign": ledger.campaign[:40] if ledger else "",
            "game": ledger.game.name if ledger else "",
            "head": head,
            "chain": chain,
            "oldest": self.journal.oldest,
            "rules": wire.fingerprint(ledger.game) if ledger else 0,
            "empty": not (ledger and ledger.table.peopled),
            "choice": bool(ledger and ledger.game.choice(ledger.table)),
            "library": self.library,
            "crash": crc32(files.read(self.hardware.folder + "/crash.txt")),
            # These two make releases 1.0 and 1.1 refuse this board.
            "locked": _UPGRADE,
            "needs": FORMAT,
            "format": FORMAT,
            "problem": self.journal.locked,
            "shortened": files.numbers(self.journal.folder + "/shortened")[-8:],
            "small": False,
        }

    def health(self) -> "dict[str, Any]":
        hardware = self.hardware
        return {
            "heap": memory.free_heap(),
            "flash": hardware.system.free_flash(),
            "keys": hardware.keys.down(),
            "display": hardware.display.present,
        }

    def origin(self) -> "list[Any]":
        from hitdice_device.storage import previous

        started = bool(files.read(self.journal.folder + "/started"))
        return [started] + previous.identify(self.hardware.folder)

    def chain(self, number: int) -> int | None:
        return self.journal.chain_at(_natural(number))

    def pull(self, number: int, offset: int) -> "list[Any]":
        journal, head = self.journal, self._ledger().head
        first = journal.first_kept(max(_natural(number), journal.oldest))
        if first != number:
            return [head, first, journal.chain_at(first - 1), ""]
        parts, size, end = [], 0, _natural(offset) + wire.CHUNK
        for line in journal.lines(number):
            parts.append(line)
            size += len(line) + 1
            if size <= end:
                number += 1
            # Stop after a long record, since the next may not fit in RAM beside it.
            if size >= end or size > MAX_RECORD_BYTES or len(line) > wire.CHUNK:
                break
        left = max(0, head + 1 - number)
        self._pull_size = max(self._pull_size, left)
        if self._pull_size > _LONG_PULL:
            self.listener.show_progress(self._pull_size - left, self._pull_size)
        if not left:
            self._pull_size = 0
        return [head, first, None, _chunk(parts, offset)]

    def push(self, head: int, chain: int, offset: int, size: int, data: str) -> None:
        self._check_may_change(head, chain)
        part, uneven = divmod(_natural(offset), wire.CHUNK)
        if uneven or part > len(self._record) or not offset < size <= MAX_RECORD_BYTES:
            raise Declined("lost", "part of that is missing")
        if size > wire.MAX_PUSH_BYTES:
            raise Declined("memory", "that is too much for its memory")
        self._record = self._record[:part] + [wire.unpack(data)]
        if offset + wire.CHUNK >= size:
            line, self._record = b"".join(self._record), []
            self._save_record(self._ledger().read(line))

    def _save_record(self, record: "Record") -> None:
        table = self._ledger().table
        if b"\n" in record.line:
            raise Damaged
        table.apply(record.changes)
        crowded = len(table.creatures) > MAX_PLAYERS + MAX_FOES
        table.revert(record.changes)
        if crowded:
            raise Damaged
        try:
            self.listener.show_record(record)
        except (Refused, ValueError, TypeError, LookupError, AttributeError):
            self.listener.close_screens()  # it is from other rules, so it cannot be described
        try:
            self.journal.append(record)
        except Exception:
            self.listener.close_screens()  # what was not saved is never shown
            raise

    def done(self, number: int) -> list[int]:
        state_hash = self._ledger().state_hash()
        self.journal.mark_synced(_natural(number))
        return self.head() + [state_hash]

    def get(self, name: str, offset: int) -> str:
        if name != "snapshot":
            path = {"crash": "crash.txt", "library": "library"}[name]
            return wire.pack(self._read_part(path, _natural(offset), wire.CHUNK))
        if not offset:
            self._snapshot = list(self._ledger().snapshot())
        data = _chunk(self._snapshot, _natural(offset))
        if not data:
            self._snapshot = []
        return data

    def _read_part(self, name: str, offset: int, size: int) -> bytes:
        try:
            with open(self.hardware.folder + "/" + name, "rb") as file:
                file.seek(offset)
                return file.read(size)
        except OSError:
            return b""

    def put(self, name: str, offset: int, size: int, data: str) -> None:
        if self.journal.locked:
            raise Declined("locked", self.journal.locked)
        if offset == 0:
            from hitdice_device.link.uploads import Upload

            self._upload = None
            self._upload = Upload(self.journal, name, _natural(size))
        upload, self._upload = self._upload, None
        if not upload or (upload.name, upload.size) != (name, size) or offset > upload.received:
            raise Declined("lost", "part of that is missing")
        if offset == upload.received:
            upload.take(wire.unpack(data))
        self._upload = upload
        self.listener.show_progress(upload.received, size)

    def keep(self, name: str, checksum: int, head: int = 0, chain: int = 0) -> None:
        upload, self._upload = self._upload, None
        if not upload or (upload.name, upload.checksum) != (name, checksum):
            raise Declined("lost", "part of that is missing")
        if name == "library":
            self.library = None
            upload.keep()
            self.listener.close_screens()  # a menu of rooms holds offsets into the old file
            return
        self._check_may_change(head, chain)
        self.listener.close_screens()  # or its screens would keep the old table in RAM
        try:
            upload.keep()
        finally:
            self.listener.close_screens()


def _chunk(lines: list[bytes], offset: int) -> str:
    """A frame's worth of these lines and their newlines, without joining them all."""
    parts = []
    for line in lines:
        if -wire.CHUNK < offset <= len(line):
            parts += [line[max(0, offset) : offset + wire.CHUNK], b"\n"]
        offset -= len(line) + 1
    return wire.pack(b"".join(parts)[: wire.CHUNK])


def _natural(number: int) -> int:
    """The number, if it is a whole number in range. Otherwise raises ValueError."""
    if type(number) is not int or not 0 <= number < 1000000000:
        raise ValueError
    return number
