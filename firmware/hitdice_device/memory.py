"""Unloads modules, since the firmware and the rules together are larger than the heap.

The modules that are imported at boot are the core, and stay loaded. Any other is loaded by an
ordinary `import` inside a function. The loop calls `make_room` between its stages, and that
unloads modules if little heap is free. On a laptop nothing is ever unloaded.
"""

import gc
import sys

from hitdice_rules import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.ui.state import Ui
    from hitdice_rules.game import Game

# Bytes of free heap that one stage of the loop may need. About 10 KB of it is in useless holes.
FOR_A_TURN = 28000
FOR_A_REQUEST = 42000
FOR_ANYTHING = 52000
_LARGEST_MODULE = const(7000)  # of the turn modules
_AMPLE = const(39000)  # with less free than this, no garbage is made or allowed just for speed
_HOLES = const(12000)  # at most: see `collect_in_pause`
# Garbage is collected after this many bytes, plus any that are free beyond a stage's need. If it
# filled the heap, the objects that last would lie all over it, and leave no large free piece.
_LEAST_GARBAGE = const(8000)
_GARBAGE_AT_BOOT = const(24000)
# More, for an attack after a pause. Half of what MicroPython counts there is freed at once.
_GARBAGE_OF_AN_ATTACK = const(24000)

# The modules that resolve and show an attack in any game, each after those that it imports.
_TURN_MODULES = (
    "hitdice_rules.dice",
    "hitdice_rules.play",
    "hitdice_rules.story",
    "hitdice_device.screens.tumble",
    "hitdice_device.screens.headline",
    "hitdice_device.screens.result",
)

_FUNCTION, _MODULE = type(lambda: None), type(sys)

_core: set[str] = set()
# At the last check: how many modules and screens there were, and the bytes needed and free.
_checked_modules = _checked_screens = _checked_need = _checked_free = 0
_is_ready_for_attack = False  # a pause left the turn modules loaded, and ample heap free


def mark_core() -> None:
    """Never unload the modules that are loaded now."""
    _core.update(sys.modules)
    gc.collect()
    gc.threshold(_GARBAGE_AT_BOOT)


def free_heap() -> int | None:
    """Collect garbage, and give the free bytes. None on a laptop."""
    if not hasattr(gc, "mem_free"):
        return None
    gc.collect()
    free: int = gc.mem_free()
    return free


def collect_in_pause(turn_is_next: bool) -> None:
    """Collect garbage now, so that the next press need not, and make its allocations quick.

    MicroPython looks for room from the lowest free block upwards, so small holes among the core's
    code make each allocation search all of it. Filling them with garbage speeds up an attack.
    """
    global _is_ready_for_attack
    surplus = (free_heap() or 0) - _AMPLE
    _is_ready_for_attack = turn_is_next and surplus > 0
    all(zip(range(min(_HOLES, surplus) // 16)))  # each tuple of one item takes one 16-byte block


def make_room(ui: "Ui", need: int) -> None:
    """Have `need` bytes free for the next stage, if unloading modules can free them.

    A collection takes 30 ms, so the heap is checked only when the answer may have changed.
    """
    global _checked_modules, _checked_screens, _checked_need, _checked_free, _is_ready_for_attack
    if not _core:
        return
    if need != FOR_A_TURN or len(sys.modules) != _checked_modules:
        _is_ready_for_attack = False
    # A screen that has closed no longer keeps its modules.
    may_free_more = _checked_free < need and len(ui.screens) < _checked_screens
    if len(sys.modules) != _checked_modules or need > _checked_need or may_free_more:
        _checked_free = _unload_until_free(ui, need)
        _checked_modules, _checked_screens, _checked_need = len(sys.modules), len(ui.screens), need
    garbage = _LEAST_GARBAGE + max(0, _checked_free - need)
    gc.threshold(garbage + _GARBAGE_OF_AN_ATTACK if _is_ready_for_attack else garbage)


def _unload_until_free(ui: "Ui", need: int) -> int:
    """Gives the free bytes. The game's modules and those of the open screens always stay.

    The turn modules stay too if that frees enough, so that a fight seldom waits for them.
    """
    ui.journal.on_progress()
    free = free_heap() or 0
    if free < need and ui.screens:
        ui.home = ui.suggestion = None  # they are made again when they are next needed
    for keeps_turn_modules in (True, False):
        if free >= need:
            break
        kept = _modules_in_use(ui)
        if keeps_turn_modules and ui.journal.ledger:
            kept += turn_modules(ui.game)
        ui.journal.on_progress()
        unload_all_but(kept)
        ui.journal.on_progress()
        free = free_heap() or 0
    return free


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
            unvisited += set(map(_module_of, sys.modules[name].__dict__.values()))
    for name in list(sys.modules) if _core else ():
        is_ours = name not in _core and name.startswith("hitdice_")
        if is_ours and name not in kept and not hasattr(sys.modules[name], "__path__"):
            package, _, module = name.rpartition(".")
            del sys.modules[name]
            delattr(sys.modules[package], module)


def _module_of(value: "Any") -> str:
    """The name of a module, or of the one that defines a function, a class or an object's class."""
    kind = type(value)
    name: str
    if kind is _FUNCTION:
        name = value.__globals__["__name__"]
    elif kind is _MODULE:
        name = value.__name__
    else:
        name = getattr(value, "__module__", "")
    return name
