"""Keeps MicroPython's heap quick, and in large pieces. Its collector never moves anything.

Nothing depends on this for being right. docs/performance.md says what each part is worth.
"""

import gc
import sys

# In bytes.
SHORT = 28000  # of free heap. About half of that is in holes too small for anything but garbage.
AMPLE = 50000  # of free heap, with which an action needs no collection
_PIECE = 8000  # for a long record, or an open file
_NAMES = 12000  # MicroPython's table of names grows by this much, in one piece, soon after a boot
_ROOMY_BOOT = 80000  # of free heap, once the core is loaded
_GAP = 2048  # the first free piece this large is taken as the end of the code
_MOST_PLUGS = 16384
_UNPLUGGED = 4000  # beyond AMPLE, or a step-game attack would often set off a collection
_PLUGS = 512  # made at a time

_top: list[None] = []
_edge = _plugs = 0
small = False  # as a Pico W's is
tight = False  # a small heap is so full that where things lie in it is worth some time
left = 0  # free bytes, after the last collection


def _filler(size: int) -> list[None]:
    return [None] * (size // 4)


def begin_boot() -> None:
    """Keep the top of the heap empty until `end_boot`."""
    global _top, small, tight
    free = gc.mem_free()
    small = tight = free < _ROOMY_BOOT
    below, _top = [], [None]
    try:
        if small:
            _learn_names()
            free = collect() or 0
        below = _filler(free - 2 * _PIECE - _NAMES)
        _top = _filler(_PIECE + _NAMES)
    except (MemoryError, ImportError):  # it was installed from source, which leaves it in pieces
        pass
    below.clear()
    if small:  # elsewhere this would only cost time
        collect()


def _learn_names() -> None:
    """Load all of the firmware's names together, from a module that `hitdice flash` writes.

    MicroPython never frees a name. Loaded with their modules they would lie all over the heap,
    and leave it in pieces when those had gone.
    """
    gc.collect()
    __import__("hitdice_device.names")
    del sys.modules["hitdice_device.names"], sys.modules["hitdice_device"].names


def spare() -> list[None]:
    """In a tight heap, fill a large piece, if there is one. Clearing the list frees it at once."""
    for size in (_PIECE * 3 // 4, _PIECE // 2, _PIECE // 3) if tight else ():
        try:
            return _filler(size)
        except MemoryError:
            pass
    return []


def end_boot() -> None:
    _top.clear()


def booting() -> bool:
    return bool(_top)


def collect() -> int | None:
    """Collect garbage, and give the free bytes. None on a laptop, which has room."""
    global _edge, _plugs, left
    if not hasattr(gc, "mem_free"):
        return None
    gc.collect()
    left = free = gc.mem_free()
    # Collecting only when the heap is full would strew a long action's objects over all of it.
    gc.threshold(free // 5 if free < (AMPLE if tight else SHORT + _PIECE) else free)
    _plugs = min(_MOST_PLUGS, free - AMPLE - _UNPLUGGED)
    try:
        if _plugs > 0:
            _edge = id((0,) * (_GAP // 4)) >> 4
    except MemoryError:
        _plugs = 0
    return free


def plug() -> None:
    """Fill the holes among the code with garbage, which makes allocation quicker.

    MicroPython searches for room from the lowest free block upwards, so one hole at the bottom
    has it search all of the code each time. This costs little unless there has been a collection.
    """
    global _plugs
    for _ in range(_plugs // _PLUGS):
        if id((_,)) >> 4 > _edge:
            return
        all(zip(range(_PLUGS // 16)))  # a tuple of one item takes one block
    _plugs = 0
