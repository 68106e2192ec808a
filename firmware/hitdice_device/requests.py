"""Answers a laptop's requests, as docs/protocol.md describes. Any of them can be repeated."""

from binascii import crc32

from hitdice_device import heap, memory
from hitdice_device.storage import files
from hitdice_rules import VERSION, wire
from hitdice_rules.record import FORMAT, LONGEST
from hitdice_rules.refusal import Damaged, Refused, TooNew
from hitdice_rules.table import MOST_FOES, MOST_PLAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    from hitdice_device.link import Link
    from hitdice_device.uploads import Upload
    from hitdice_rules.ledger import Ledger
    from hitdice_rules.record import Record

    class Listener(Protocol):
        """What the link tells the screens, and asks of them."""

        def arriving(self, record: Record) -> None:
            """Get ready to show this record, which is about to be saved."""

        def replaced(self) -> None:
            """Drop whatever refers to the table or the library as they were."""

        def progress(self, done: int, total: int) -> None:
            """Show how far a long transfer has got."""

        def holding(self) -> bool:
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
_RETRIES = 3
_LONG_PULL = 50  # records, beyond which the display shows progress


class No(Exception):
    """Its arguments are a code, and words for the user."""


class Requests:
    def __init__(self, link: "Link") -> None:
        self.hardware, self.journal, self.listener = link.hardware, link.journal, link.listener
        self._rules = link.rules
        self.library: int | None = None  # its checksum, once that is known
        self._answered = -1
        self._pulling = 0
        self._cramped: list[str] = []  # the requests that ran out of heap, until they succeed
        # Both are kept in pieces, since a busy heap may have no long run of free bytes.
        self._record: list[bytes] = []
        self._snapshot: list[bytes] = []
        self._upload: Upload | None = None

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
                raise No("protocol", "this board speaks protocol %d" % wire.PROTOCOL)
            if verb not in _VERBS:
                raise No("verb", "it does not know that request")
            reply = [verb, getattr(self, verb)(*message[3:])]
            if verb in self._cramped and verb != "put" or verb == "keep":
                self._cramped = []
        except No as no:
            reply = ["no"] + list(no.args)
        except TooNew:
            reply = ["no", "verb", "that format is too new for it"]
        except (Refused, OSError) as failure:
            reply = ["no", "full", getattr(failure, "reason", "its flash would not take that")]
        except MemoryError:
            request = "put" if verb == "keep" else verb  # an upload starts again as a whole
            if self._cramped.count(request) < _RETRIES:
                self._cramped.append(request)
                raise  # for the loop to make room, and come back with the same request
            self._record, self._snapshot, self._cramped = [], [], []
            if not self.journal.reopen():
                self.listener.replaced()
            reply = ["no", "memory", "that is too much for its memory"]
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RuntimeError):
            reply = ["no", "bad", "what it was sent does not make sense"]
        reading = ack == self._answered
        self._answered = tag
        return wire.encode([tag] + reply), reading

    def _ledger(self) -> "Ledger":
        if not self.journal.ledger:
            raise No("moved", "it has no campaign")
        return self.journal.ledger

    def expect(self, head: int, chain: int) -> None:
        """Refuse a change unless the sender knows how things stand, and no player is mid-roll."""
        if self.journal.locked:
            raise No("locked", self.journal.locked)
        if [head, chain] != self.head():
            raise No("moved", "play has moved on")
        if self.listener.holding():
            raise No("wait", "a player is entering dice")

    def head(self) -> list[int]:
        ledger = self.journal.ledger
        return [ledger.head, ledger.chain] if ledger else [0, 0]

    def hello(self) -> "dict[str, Any]":
        ledger = self.journal.ledger
        if ledger and ledger.game.name not in self._rules:
            self._rules[ledger.game.name] = wire.fingerprint(ledger.game)
            memory.let_go_of_everything()  # that loaded every rule, and a full heap is slow
        if self.library is None:
            self.library = 0
            offset = 0
            while block := self._part("library", offset, 1024):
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
            "rules": self._rules[ledger.game.name] if ledger else 0,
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
            "small": heap.small,
        }

    def health(self) -> "dict[str, Any]":
        hardware = self.hardware
        return {
            "heap": heap.collect(),
            "flash": hardware.system.free_flash(),
            "keys": hardware.keys.down(),
            "display": hardware.display.present,
        }

    def origin(self) -> "list[Any]":
        from hitdice_device.storage import earlier

        started = bool(files.read(self.journal.folder + "/started"))
        return [started] + earlier.identify(self.journal)

    def chain(self, number: int) -> int | None:
        return self.journal.chain_at(_whole(number))

    def pull(self, number: int, offset: int) -> "list[Any]":
        journal, head = self.journal, self._ledger().head
        first = journal.first_kept(max(_whole(number), journal.oldest))
        if first != number:
            return [head, first, journal.chain_at(first - 1), ""]
        parts, size, end = [], 0, _whole(offset) + wire.CHUNK
        for line in journal.lines(number):
            parts.append(line)
            size += len(line) + 1
            number += size <= end
            if size >= end or size > LONGEST:
                break
        left = max(0, head + 1 - number)
        self._pulling = max(self._pulling, left)
        if self._pulling > _LONG_PULL:
            self.listener.progress(self._pulling - left, self._pulling)
        if not left:
            self._pulling = 0
        return [head, first, None, _chunk(parts, offset)]

    def push(self, head: int, chain: int, offset: int, size: int, data: str) -> None:
        self.expect(head, chain)
        part, uneven = divmod(_whole(offset), wire.CHUNK)
        if uneven or part > len(self._record) or not offset < size <= LONGEST:
            raise No("lost", "part of that is missing")
        self._record = self._record[:part] + [wire.unpack(data)]
        if offset + wire.CHUNK >= size:
            self._accept(self._ledger().read(b"".join(self._record)))
            self._record = []

    def _accept(self, record: "Record") -> None:
        table = self._ledger().table
        if b"\n" in record.line:
            raise Damaged
        self.journal.midway = True
        table.apply(record.changes)
        crowded = len(table.creatures) > MOST_PLAYERS + MOST_FOES
        table.revert(record.changes)
        self.journal.midway = False
        if crowded:
            raise Damaged
        try:
            self.listener.arriving(record)
        except (Refused, ValueError, TypeError, LookupError, AttributeError):
            self.listener.replaced()  # other rules wrote it, and these cannot put it into words
        try:
            self.journal.append(record)
        except Exception:
            self.listener.replaced()  # what was not saved is never shown
            raise

    def done(self, number: int) -> list[int]:
        state_hash = self._ledger().state_hash()
        self.journal.mark_synced(_whole(number))
        return self.head() + [state_hash]

    def get(self, name: str, offset: int) -> str:
        if name != "snapshot":
            path = {"crash": "crash.txt", "library": "library"}[name]
            return wire.pack(self._part(path, _whole(offset), wire.CHUNK))
        if not offset:
            self._snapshot = list(self._ledger().snapshot())
        data = _chunk(self._snapshot, _whole(offset))
        if not data:
            self._snapshot = []
        return data

    def _part(self, name: str, offset: int, size: int) -> bytes:
        try:
            with open(self.hardware.folder + "/" + name, "rb") as file:
                file.seek(offset)
                return file.read(size)
        except OSError:
            return b""

    def put(self, name: str, offset: int, size: int, data: str) -> None:
        if self.journal.locked:
            raise No("locked", self.journal.locked)
        if offset == 0:
            from hitdice_device.uploads import Upload

            self._upload = None
            memory.make_room(heap.AMPLE)  # a MemoryError would cost the whole upload
            self._upload = Upload(self.journal, name, _whole(size))
        upload, self._upload = self._upload, None
        if not upload or (upload.name, upload.size) != (name, size) or offset > upload.received:
            raise No("lost", "part of that is missing")
        if offset == upload.received:
            upload.take(wire.unpack(data))
        self._upload = upload
        self.listener.progress(upload.received, size)

    def keep(self, name: str, checksum: int, head: int = 0, chain: int = 0) -> None:
        upload, self._upload = self._upload, None
        if not upload or (upload.name, upload.checksum) != (name, checksum):
            raise No("lost", "part of that is missing")
        if name == "library":
            self.library = None
            upload.keep()
            self.listener.replaced()  # an open menu of rooms knows where the old file had them
            return
        self.expect(head, chain)
        self.listener.replaced()  # or its screens would keep the old table in RAM
        try:
            upload.keep()
        finally:
            self.listener.replaced()


def _chunk(lines: list[bytes], offset: int) -> str:
    """A frame's worth of these lines and their newlines, without joining them all."""
    parts = []
    for line in lines:
        if -wire.CHUNK < offset <= len(line):
            parts += [line[max(0, offset) : offset + wire.CHUNK], b"\n"]
        offset -= len(line) + 1
    return wire.pack(b"".join(parts)[: wire.CHUNK])


def _whole(number: int) -> int:
    if type(number) is not int or not 0 <= number < 1000000000:
        raise ValueError
    return number
