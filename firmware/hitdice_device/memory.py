"""Fits the firmware into a heap that cannot hold all of it.

The core is whatever has been imported when `start` is called, and it stays. Any other module of
Hit Dice is loaded by an ordinary `import` inside a function, and is let go when the heap runs
short, least recently used first. Nothing lists them: `start` puts `_on_import` in the way of
every import, which is how their use, and their need of each other, is known.

On a laptop `start` is never called, and nothing is let go.
"""

import builtins
import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

# In bytes.
SHORT = 28000  # of free heap. About half of that is in holes too small for anything but garbage.
_GUARD = 8000  # in one piece, for a long record or an open file
_NAMES = 12000  # MicroPython's table of names grows by this much, in one piece, soon after a boot
_UNTOUCHED = 12000  # of the free heap, by garbage
_PART = 5
_AMPLE = 50000
_DEEP = 5000  # of the 8 KB stack. An import takes over 1 KB, and an interrupt needs as much again.
_GAP = 2048  # the first free piece this large is taken as the end of the code
_MOST_PLUGS = 16384
_PLUGS = 512  # made at a time

_import = builtins.__import__
_used: dict[str, int] = {}  # module that can be let go -> when it was last imported
_needs: dict[str, list[str]] = {}  # such a module -> those of its kind that it imported
_loading: list[str] = []  # each waits for the next
_reserve: list[None] = []
_clock = _edge = _plugs = 0
_stack_use: "Callable[[], int]"
holders: "Callable[[], Iterable[object]]" = tuple
meanwhile: "Callable[[], object]" = tuple  # called between loads, which take up to 40 ms each


class _TooDeep(BaseException):
    """Abandons a module's import, so that one which it needs can be loaded first."""


def start() -> None:
    global _stack_use, _reserve
    below = [None] * (max(0, gc.mem_free() - _GUARD - _NAMES - 8000) // 4)
    _reserve = [None] * ((_GUARD + _NAMES) // 4)
    below.clear()
    free = collect()
    gc.threshold(max(free // 4, free - 50000))
    _stack_use = __import__("micropython").stack_use
    builtins.__import__ = _on_import  # type: ignore[assignment]


def booted() -> None:
    _reserve.clear()


def stop() -> None:
    builtins.__import__ = _import
    gc.threshold(-1)


def _on_import(
    name: str, scope: "Any" = None, _: "Any" = None, names: "Any" = None, level: int = 0
) -> "Any":
    if level:  # from . import x
        package = scope["__name__"].rsplit(".", level - ("__path__" in scope))[0]
        name = package + "." + name if name else package
    if name not in sys.modules:
        if not name.startswith("hitdice_"):
            return _import(name, None, None, names)
        _load(name)
    module = sys.modules[name]
    _note(name)
    if not names:  # import a.b.c
        return _import(name)
    if names is not True and hasattr(module, "__path__"):  # from package import modules
        for one in names:
            if type(getattr(module, one, None)) is type(sys):
                _note(getattr(module, one).__name__)
    return module


def _note(name: str) -> None:
    global _clock
    if name in _used:
        _used[name] = _clock = _clock + 1
        if _loading:
            _needs[_loading[-1]].append(name)


def _load(name: str) -> None:
    outer = len(_loading)
    if outer and _stack_use() > _DEEP and name not in _loading:
        raise _TooDeep(name)
    guard = []
    if not (outer or _reserve):
        meanwhile()
        while (collect() or SHORT) < SHORT and let_go():
            meanwhile()
        try:
            guard = [None] * (_GUARD // 4)
        except MemoryError:
            pass
    try:
        _loading.append(name)
        while len(_loading) > outer:
            meanwhile()
            name = _loading[-1]
            _needs[name] = []
            _used[name] = _clock
            try:
                _import(name)
                _loading.pop()
            except _TooDeep as deep:
                _loading.append(deep.args[0])
    finally:
        del _loading[outer:]
        guard.clear()


def let_go() -> bool:
    """Let go of the least recently used module. False if none can go.

    One stays while another needs it, or while one of `holders` is an instance of its classes.
    Letting go of it then would free nothing, and the next import would make a second copy.
    """
    kept = {type(holder).__module__ for holder in holders() if holder}
    for needs in _needs.values():
        kept.update(needs)
    oldest = ""
    for name in _used:
        spare = name not in kept and not hasattr(sys.modules.get(name), "__path__")
        if spare and (not oldest or _used[name] < _used[oldest]):
            oldest = name
    if oldest:
        del _used[oldest], _needs[oldest]
        if sys.modules.pop(oldest, None):  # or its import failed
            package, _, part = oldest.rpartition(".")
            delattr(sys.modules[package], part)
    return bool(oldest)


def let_go_of_everything() -> None:
    while let_go():
        pass
    collect()


def collect() -> int | None:
    """Collect garbage, and give the free bytes. None on a laptop, which has room."""
    global _edge, _plugs
    if not hasattr(gc, "mem_free"):
        return None
    gc.collect()
    free = gc.mem_free()
    # Collecting only when the heap is full would strew a long action's objects over all of it.
    gc.threshold(free // _PART if free < _AMPLE else free - _UNTOUCHED)
    try:
        _edge = id((0,) * (_GAP // 4)) >> 4
        _plugs = min(_MOST_PLUGS, (free - SHORT) // 2)
    except MemoryError:
        _plugs = 0
    return free


def plug() -> None:
    """Fill the holes among the code with garbage, which makes allocation ten times as quick.

    MicroPython searches for room from the lowest free block upwards, so one hole at the bottom
    has it search all of the code each time. This costs little unless there has been a collection.
    """
    global _plugs
    for _ in range(_plugs // _PLUGS):
        if id((_,)) >> 4 > _edge:
            return
        all(zip(range(_PLUGS // 16)))  # a tuple of one item takes one block
    _plugs = 0


def remember(*things: object) -> "Callable[[], None]":
    """Gives a function that puts their attributes back, for another try after a MemoryError."""
    saved = [(thing, thing.__dict__.copy()) for thing in things]

    def put_back() -> None:
        for thing, attributes in saved:
            for name, value in attributes.items():
                setattr(thing, name, value)

    return put_back
