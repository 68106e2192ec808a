"""Unloads modules, since the firmware and the rules together are larger than the heap.

The modules that are imported at boot are the core, and stay loaded. Any other is loaded by an
ordinary `import` inside a function. The loop calls `make_room` before each of its stages, and that
unloads modules if little heap is free. On a laptop nothing is ever unloaded.
"""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hitdice_device.ui.state import Ui
    from hitdice_rules.game import Game

# Bytes of free heap that one stage of the loop may need. About 10 KB of it is in useless holes.
FOR_A_TURN = 28000
FOR_A_REQUEST = 42000
FOR_ANYTHING = 52000
_LARGEST_MODULE = 7000
_HOLES = 12000
# Bytes allocated between collections. If garbage filled the heap while modules loaded, the objects
# that last would lie all over it, and leave no large free piece. A turn loads nothing, so it waits.
_GARBAGE_LIMIT = 14000

# The modules that resolve and show an attack in any game, each after those that it imports.
_TURN_MODULES = (
    "hitdice_rules.dice",
    "hitdice_rules.play",
    "hitdice_rules.story",
    "hitdice_device.screens.tumble",
    "hitdice_device.screens.headline",
    "hitdice_device.screens.result",
)

_core: set[str] = set()
_checked_modules = _checked_need = 0  # the number loaded and the bytes needed at the last check


def mark_core() -> None:
    """Never unload the modules that are loaded now."""
    _core.update(sys.modules)
    gc.collect()
    gc.threshold(_GARBAGE_LIMIT)


def free_heap() -> int | None:
    """Collect garbage, and give the free bytes. None on a laptop."""
    if not hasattr(gc, "mem_free"):
        return None
    gc.collect()
    free: int = gc.mem_free()
    return free


def collect_in_pause() -> None:
    """Collect garbage now, so that the next press need not, and make its allocations quick.

    MicroPython looks for room from the lowest free block upwards, so small holes among the core's
    code make each allocation search all of it. Filling them with garbage saves an attack 30 ms.
    """
    filler = min(_HOLES, (free_heap() or 0) - FOR_ANYTHING)
    all(zip(range(filler // 16)))  # each tuple of one item takes one 16-byte block


def make_room(ui: "Ui", need: int, on_progress: "Callable[[], object]") -> None:
    """If less than `need` is free, unload all but the game's and the open screens' modules.

    The turn modules stay too if that frees enough, so that a fight seldom waits for them. A
    collection takes 30 ms, so the heap is checked only when the answer may have changed.
    """
    global _checked_modules, _checked_need
    if not _core:
        return
    gc.threshold(-1 if need == FOR_A_TURN else _GARBAGE_LIMIT)
    if len(sys.modules) == _checked_modules and need <= _checked_need:
        return
    on_progress()
    if (free_heap() or 0) < need:
        if ui.screens:
            ui.home = ui.suggestion = None  # they are made again when they are next needed
        in_use = _modules_in_use(ui)
        for_turns = turn_modules(ui.game) if ui.journal.ledger else []
        for kept in (for_turns, []):
            on_progress()
            unload_all_but(in_use + kept)
            on_progress()
            if (free_heap() or 0) >= need:
                break
    _checked_modules, _checked_need = len(sys.modules), need


def _modules_in_use(ui: "Ui") -> list[str]:
    """Unloading one of these would free nothing, and its next import would load a second copy."""
    objects = [ui.home, ui.suggestion, ui.journal.ledger and ui.game]
    for screen in ui.screens:
        objects += [screen] + list(screen.__dict__.values())
    return [_module_of(one) for one in objects]


def preload(name: str) -> None:
    """Load one of the turn modules ahead of its use, if that leaves enough heap for a turn."""
    if _core and name not in sys.modules and (free_heap() or 0) > FOR_A_TURN + _LARGEST_MODULE:
        __import__(name)


def turn_modules(game: "Game") -> list[str]:
    return list(_TURN_MODULES) + game.turn_modules()


def unload_all_but(names: list[str]) -> None:
    """Keep only these modules, all that they import, and the core.

    A module's RAM is freed once nothing refers to its functions, classes or objects.
    """
    kept, unvisited = set(), names[:]
    while unvisited:
        name = unvisited.pop()
        if name in sys.modules and name not in kept and name not in _core:
            kept.add(name)
            unvisited += map(_module_of, sys.modules[name].__dict__.values())
    for name in list(sys.modules) if _core else ():
        is_ours = name not in _core and name.startswith("hitdice_")
        if is_ours and name not in kept and not hasattr(sys.modules[name], "__path__"):
            package, _, module = name.rpartition(".")
            del sys.modules[name]
            delattr(sys.modules[package], module)


def _module_of(value: object) -> str:
    """The name of a module, or of the one that defines a function, a class or an object's class."""
    if isinstance(value, type(sys)):
        return value.__name__
    if hasattr(value, "__globals__"):
        return str(value.__globals__["__name__"])
    return str(getattr(value, "__module__", ""))
