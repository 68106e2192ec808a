"""A campaign or a library on its way in. It is staged, and replaces nothing until it is kept."""

from binascii import crc32

from hitdice_device.storage import files
from hitdice_device.storage.fill import Fill
from hitdice_device.storage.store import NotSaved
from hitdice_rules import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.storage.journal import Journal

_BATCH = const(3400)  # each write to a large file costs an erase, however little it adds


class Upload:
    def __init__(self, journal: "Journal", name: str, size: int) -> None:
        if name not in ("campaign", "library"):
            raise ValueError
        if name == "library" and not journal.make_room(size):  # a fill frees its own space
            raise NotSaved("its flash has no room for the library")
        self.name = name
        self.size = size
        self.received = self.checksum = 0
        self._journal = journal
        self._fill = Fill(journal) if name == "campaign" else None
        self._path = journal.hardware.folder + "/library"
        self._unwritten: list[bytes] = []
        self._written = 0

    def take(self, data: bytes) -> None:
        self.received += len(data)
        self.checksum = crc32(data, self.checksum)
        if self.received > self.size or not data:
            raise ValueError
        if self._fill:
            self._fill.write(data)
            return
        self._unwritten.append(data)
        if self.received - self._written > _BATCH or self.received == self.size:
            self._journal.write(files.write, self._path + ".new", self._unwritten, self._written)
            self._unwritten, self._written = [], self.received

    def keep(self) -> None:
        if self.received != self.size:
            raise ValueError
        if self._fill:
            self._fill.finish()
        else:
            self._journal.write(files.rename, self._path + ".new", self._path)
