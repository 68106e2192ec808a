"""Keeps allocation quick.

MicroPython looks for room from the lowest free 16-byte block upwards. The loaded code fills the
bottom 150 KB of the heap but for holes too small to use, so every allocation of more than one block
searched all of it, for up to a millisecond. Filling those holes with garbage moves the start of the
search past the code, until the next collection.
"""

import gc
import sys

_ROOMY = 512  # words: the first gap this large is taken as the end of the code
# What outlives a press would have gone into those holes, and now cuts up the large free piece
# instead. So the bytes spent on plugs are bounded, and a tight heap spends none.
_MOST = 16384
_RESERVE = 32768
_UNTOUCHED = 10000
_LEAST = 12000


class Heap:
    def __init__(self) -> None:
        self._edge = self._plugs = 0

    def collect(self) -> int:
        """Gives the free bytes."""
        gc.collect()
        free = gc.mem_free()
        # Collecting only when the heap is full would strew a long action's objects over all of it.
        gc.threshold(max(_LEAST, free - _UNTOUCHED))
        archive = sys.modules.get("hitdice_device.archive")
        if archive:
            archive.Archive.collects = True
        self._plugs = min(_MOST, (free - _RESERVE) // 2) // 16
        if self._plugs > 0:
            try:
                self._edge = id((0,) * _ROOMY)
            except MemoryError:
                self._plugs = 0
        self.plug()
        return free

    def plug(self) -> None:
        """Costs next to nothing unless there has been a collection since the last time."""
        edge = reached = self._edge
        for count in range(self._plugs):
            reached = id((count,))
            if reached > edge:
                return
        self._edge = reached
