"""Modules as a hobbyist might add them, through the installer and `memory`."""

import json
from textwrap import dedent

import pytest

from hitdice.install import payload
from tests.rigs.unix_board.board import UnixPico

pytestmark = [pytest.mark.micropython, pytest.mark.needs("mpy_cross", "littlefs")]

MODULES = {
    "__init__": "",
    "base": """
        _LIMIT = WIDTH = 128
        class Panel:
            def _setup(self):
                return "set up"
        """,
    "ordinary": """
        import hitdice_rules.dice as dice
        from . import base
        from .base import _LIMIT, WIDTH
        from ..drivers import oled
        class Mine(base.Panel):
            def __init__(self):
                self._column = 4
        def facts():
            mine = Mine()
            computed = getattr(mine, "_col" + "umn")
            return [mine._setup(), computed, _LIMIT, WIDTH, dice.Dice.__name__, oled.Oled.__name__]
        def fail():
            _helper()
        def _helper():
            raise ValueError
        """,
    "a": "class A: pass",
    "b": "",
    "needs_a": "from hitdice_device.extra.a import A",
    "needs_function": "from hitdice_device.extra.ordinary import facts",
    "large": "DATA = [bytes(100) for _ in range(200)]",
    "broken": "1 / 0",
}

PRELUDE = """
import gc, json, sys
from hitdice_device import memory
import hitdice_device.extra
memory.mark_core()
class Holder:
    def __init__(self, **fields):
        for name, value in fields.items():
            setattr(self, name, value)
def make_room(need, *screens):
    journal = Holder(ledger=None, on_progress=lambda: None)
    ui = Holder(home=None, suggestion=None, journal=journal, screens=list(screens))
    memory.make_room(ui, need)
def use(*names):
    for name in names:
        __import__("hitdice_device.extra." + name)
def loaded():
    return sorted(name[21:] for name in sys.modules if name.startswith("hitdice_device.extra."))
def say(*values):
    print(json.dumps(values))
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    sources, folder = payload.sources(), tmp_path_factory.mktemp("extra")
    for name, source in MODULES.items():
        path = sources[f"hitdice_device/extra/{name}.py"] = folder / f"{name}.py"
        path.write_text(dedent(source), "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(payload, "sources", lambda _: sources)
        return payload.library_files.__wrapped__()


@pytest.fixture
def printed(installed):
    def run(script, files=None):
        main = {"/main.py": (PRELUDE + dedent(script)).encode()}
        with UnixPico(installed | main | (files or {})) as pico:
            return pico.cable.received.decode()

    return run


@pytest.fixture
def said(printed):
    def run(*args):
        text = printed(*args)
        assert "Traceback" not in text, text
        return [json.loads(line) for line in text.splitlines()]

    return run


def test_ordinary_python_means_the_same_once_installed(said):
    script = "from hitdice_device.extra.ordinary import facts\nsay(*facts())"
    assert said(script) == [["set up", 4, 128, 128, "Dice", "Oled"]]


def test_a_traceback_has_the_real_names_and_lines(printed):
    text = printed("from hitdice_device.extra.ordinary import fail\nfail()")
    assert 'File "hitdice_device.extra.ordinary", line 14, in fail' in text
    assert "line 16, in _helper" in text


def test_the_rules_have_their_public_names(said):
    script = """
        from hitdice_rules.dice import Dice
        from hitdice_rules.ledger import Ledger
        from hitdice_rules.story import tell
        ledger = Ledger.start(game="pool", campaign="example")
        record = ledger.perform(verb="roll", args=[2, 6], dice=Dice(faces=[6, 5]))
        say(record.number, tell(record, ledger.table).title)
        """
    assert said(script) == [[1, "Roll 2d6"]]


def test_a_users_own_module_is_found_in_lib_and_is_never_unloaded(said):
    script = """
        import mine
        memory.unload_all_but([])
        say(mine.X, "mine" in sys.modules)
        """
    assert said(script, {"/lib/mine.py": b"X = 7"}) == [[7, True]]


def test_a_module_that_stays_keeps_those_that_it_imports(said):
    script = """
        use("needs_a", "needs_function", "b")
        memory.unload_all_but(["hitdice_device.extra.needs_" + name for name in ("a", "function")])
        say(*loaded())
        """
    assert said(script) == [["a", "base", "needs_a", "needs_function", "ordinary"]]


def test_nothing_is_unloaded_until_the_heap_is_short_and_an_open_screen_keeps_its_module(said):
    script = """
        use("large", "a", "b")
        screen, free = sys.modules["hitdice_device.extra.a"].A(), memory.free_heap()
        make_room(free - 2000, screen)
        say(*loaded())
        make_room(free + 2000, screen)
        say(*loaded())
        say(memory.free_heap() - free > 10000)
        """
    assert said(script) == [["a", "b", "large"], ["a"], [True]]


def test_a_closed_screens_module_is_unloaded_if_the_heap_is_still_short(said):
    script = """
        use("a")
        screen, need = sys.modules["hitdice_device.extra.a"].A(), memory.free_heap() + 2000
        make_room(need, screen)
        say(*loaded())
        make_room(need)
        say(*loaded())
        """
    assert said(script) == [["a"], []]


def test_an_unloaded_module_is_loaded_again_by_its_next_import(said):
    script = """
        for _ in range(2):
            from hitdice_device.extra import base
            say(base.WIDTH, *loaded())
            base.WIDTH = 0
            memory.unload_all_but([])
        """
    assert said(script) == [[128, "base"], [128, "base"]]


def test_a_failed_import_raises_each_time_and_leaves_nothing_behind(said):
    script = """
        for name in ("broken", "broken", "missing"):
            try:
                use(name)
            except Exception as error:
                say(type(error).__name__)
            memory.unload_all_but([])
        say(*loaded())
        """
    assert said(script) == [["ZeroDivisionError"], ["ZeroDivisionError"], ["ImportError"], []]
