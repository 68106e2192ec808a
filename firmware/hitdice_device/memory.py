"""Fits the firmware into a heap that cannot hold all of it.

The core is whatever has been imported when `start` is called, and it stays. Any other module of
Hit Dice is loaded by an ordinary `import` inside a function, and is let go when the heap runs
short, least recently used first. Nothing lists them: `start` puts `_on_import` in the way of
every import, which is how their use, and their need of each other, is known.

If the heap runs out all the same, the loop in app.py puts back what it was told to `remember`,
lets go of everything, and tries again. On a laptop `start` is never called, and nothing goes.
"""

import builtins
import sys

from hitdice_device import heap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

_DEEP = 5000  # bytes of the 8 KB stack. An import takes over 1 KB, and an interrupt as much again.
_CLEAR = 8000  # bytes more that a small heap keeps free of modules, for long records
_MODULE = 4000  # bytes, about, that letting go of one frees

# The loop sets these two.
holders: "Callable[[], Iterable[object]]" = tuple  # the objects in use, whose modules must stay
meanwhile: "Callable[[], object]" = tuple  # called between loads, which take up to 40 ms each

_import = builtins.__import__
_stack_use: "Callable[[], int]"
_used: dict[str, int] = {}  # module that can be let go -> `clock` when it was last imported
_needs: dict[str, list[str]] = {}  # such a module -> those of its kind that it imported
_loading: list[str] = []  # each waits for the next
_spare: list[None] = []  # kept clear of the modules that are loading, if they fit without it
clock = 0  # counts imports


class _TooDeep(BaseException):
    """Abandons a module's import, so that one which it needs can be loaded first."""


def start() -> None:
    global _stack_use
    _stack_use = __import__("micropython").stack_use
    builtins.__import__ = _on_import  # type: ignore[assignment]


def stop() -> None:
    builtins.__import__ = _import


def _on_import(
    name: str, scope: "Any" = None, _: "Any" = None, names: "Any" = None, level: int = 0
) -> "Any":
    if level:  # from . import x
        package = scope["__name__"].rsplit(".", level - ("__path__" in scope))[0]
        name = package + "." + name if name else package
    if name not in sys.modules:
        if not name.startswith("hitdice_"):
            return _import(name, None, None, names)
        _load(name, scope and scope["__name__"])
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
    global clock
    if name in _used:
        _used[name] = clock = clock + 1
        if _loading:
            _needs[_loading[-1]].append(name)


def _load(name: str, holder: str) -> None:
    """`holder` is the module whose function asks. It is running, so letting it go frees nothing."""
    global _spare
    outer = len(_loading)
    if outer and _stack_use() > _DEEP and name not in _loading:
        raise _TooDeep(name)
    clean = not (outer or heap.booting())
    if clean:
        meanwhile()
        make_room(heap.SHORT + _CLEAR * heap.small, holder)
        _spare = heap.spare()
    try:
        _loading.append(name)
        while len(_loading) > outer:
            meanwhile()
            if heap.tight and not clean:
                heap.collect()  # each then fills the holes that loading the last one left
            clean = False
            name = _loading[-1]
            _needs[name] = []
            _used[name] = clock
            try:
                _import(name)
                _loading.pop()
            except BaseException as error:
                # MicroPython forgets a failed module's name, but its place in the table would
                # hold on to the module, and to all that it had imported.
                sys.modules[name] = sys
                del sys.modules[name]
                if isinstance(error, _TooDeep):
                    _loading.append(error.args[0])
                elif isinstance(error, MemoryError) and _spare and not outer:
                    _spare.clear()
                else:
                    raise
    finally:
        del _loading[outer:]
        if not outer:
            _spare.clear()


def make_room(free: int, holder: str = "") -> None:
    """Let go of modules until so many bytes are free, or none is left to go.

    A collection takes 50 ms. A small heap is short nearly always, so there several go before each.
    """
    while True:
        for _ in range(heap.left, free, _MODULE) if heap.small else ():
            if not let_go(None, holder):
                free = 0
                break
        if (heap.collect() or free) >= free or not let_go(None, holder):
            return
        meanwhile()


def let_go(unused_since: int | None = None, holder: str = "") -> bool:
    """Let go of the least recently used module. False if none can go.

    With `unused_since`, a reading of `clock`, only one that has not been imported since can go.
    One stays while another needs it, or while one of `holders` is its function or its object.
    Letting go of it then would free nothing, and the next import would make a second copy.
    """
    kept = {_module_of(one) for one in holders() if one}
    kept.add(holder)
    for needs in _needs.values():
        kept.update(needs)
    oldest = ""
    for name in _used:
        spare = name not in kept and not hasattr(sys.modules.get(name), "__path__")
        if spare and (not oldest or _used[name] < _used[oldest]):
            oldest = name
    if not oldest or unused_since is not None and _used[oldest] > unused_since:
        return False
    del _used[oldest], _needs[oldest]
    if sys.modules.pop(oldest, None):  # or its import failed
        package, _, part = oldest.rpartition(".")
        delattr(sys.modules[package], part)
    return True


def _module_of(thing: "Any") -> "Any":
    return thing.__globals__["__name__"] if callable(thing) else type(thing).__module__


def let_go_of_everything() -> None:
    while let_go():
        pass
    heap.collect()


def remember(*things: object) -> "Callable[[], None]":
    """Gives a function that puts their attributes back, for another try after a MemoryError."""
    saved = [(thing, thing.__dict__.copy()) for thing in things]

    def put_back() -> None:
        for thing, attributes in saved:
            for name, value in attributes.items():
                setattr(thing, name, value)

    return put_back
