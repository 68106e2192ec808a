"""A Pico's flash chip in RAM, under real littlefs. For MicroPython only.

board = Board()                     # formatted and mounted; pass it to Journal
board.flash.erases                  # and .programs
board.flash.cut(5, half=True)       # the sixth write or erase from now stops half-way
board.restart()                     # mounts again, as after a power cut
"""

import os

import vfs

BLOCK, PAGE = 4096, 256
PICO, SMALL = 352, 212  # blocks: the least that a board has, and fewer for quicker tests
_ERASED = b"\xff" * BLOCK
_EIO = 5
_MOUNT = "/flash"


class Flash:
    """Blocks are immutable bytes, so that `blocks[:]` is a cheap image of the whole chip.

    After a cut it is `dead`: the code above runs on, but nothing more is read or written.
    """

    def __init__(self, count):
        self.blocks = [_ERASED] * count
        self.erases = self.programs = 0
        self.restore_power()

    @property
    def operations(self):
        return self.erases + self.programs

    def restore_power(self):
        self._cut_at, self._half, self.dead = None, False, False

    def cut(self, after, half=False):
        self._cut_at, self._half = self.operations + after, half

    def _put(self, block, at, data):
        if self.dead:
            return -_EIO
        if self.operations == self._cut_at:
            self.dead = True
            data = data[: self._torn_length(data) if self._half else 0]
        old = self.blocks[block]
        self.blocks[block] = old[:at] + data + old[at + len(data) :]
        return -_EIO if self.dead else 0

    def _torn_length(self, data):
        # Half of a page would often hold a whole short commit, and tear only its padding.
        return (len(data.rstrip(b"\xff")) or len(data)) // 2

    def readblocks(self, block, buffer, at):
        if self.dead:
            return -_EIO
        buffer[:] = memoryview(self.blocks[block])[at : at + len(buffer)]
        return 0

    def writeblocks(self, block, buffer, at):
        if not self.dead:
            there = self.blocks[block][at : at + len(buffer)]
            assert there == _ERASED[: len(buffer)], "flash was written twice without an erase"
        result = self._put(block, at, bytes(buffer))
        self.programs += 1
        return result

    def ioctl(self, request, block):
        if request == 6:
            result = self._put(block, 0, _ERASED)
            self.erases += 1
            return result
        return {4: len(self.blocks), 5: BLOCK}.get(request, 0)


class Board:
    """As much of `Hardware` as storage uses. `taken` bytes stand for firmware and a library.

    With `clock`, files carry a time as on a Pico, and each run places its blocks differently.
    """

    folder = _MOUNT + "/hitdice"

    def __init__(self, blocks=SMALL, taken=0, clock=False):
        self.flash = Flash(blocks)
        self.port = self.system = self
        self.shielded = False
        self.id = b"board"
        self.clock = clock
        vfs.VfsLfs2.mkfs(self.flash, progsize=PAGE)
        self.restart()
        os.mkdir(self.folder)
        if taken:
            self.take(taken)

    def take(self, size, name="other"):
        with open(_MOUNT + "/" + name, "wb") as file:
            for _ in range(size // 1024):
                file.write(_ERASED[:1024])

    def give_back(self, name="other"):
        os.remove(_MOUNT + "/" + name)

    def restart(self, image=None):
        """A mount that fails would make a real Pico format itself, so here it is an error."""
        try:
            vfs.umount(_MOUNT)
        except OSError:
            pass
        if image:
            self.flash.blocks = image[:]
        self.flash.restore_power()
        self.shielded = False
        vfs.mount(vfs.VfsLfs2(self.flash, progsize=PAGE, mtime=self.clock), _MOUNT)

    def shield(self, on):
        self.shielded = on

    def free_flash(self):
        stats = os.statvfs(_MOUNT)
        # littlefs counts a folder twice, so a nearly full Pico gives less than nothing.
        return stats[0] * (stats[3] - (1 << 32) * (stats[3] > stats[2]))

    def entropy(self):
        return self.id
