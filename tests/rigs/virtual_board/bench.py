"""The virtual device's bench, importable from a script on either interpreter."""

import sys

if sys.implementation.name == "micropython":
    sys.path.append(__file__[: __file__.rfind("tests/rigs/")] + "host")

from hitdice.virtual.bench import Bench
from hitdice.virtual.parts import MemoryPort
from hitdice.virtual.script import parse

__all__ = ["Bench", "MemoryPort", "parse", "play"]


def play(bench, script):
    """Play a button script. Gives the frame at each `shot`, as (file name, frame), unsaved."""
    shots = []
    for number, line in enumerate(script.split("\n"), 1):
        for verb, word, count in parse(line, bench.buttons):
            if verb == "press":
                bench.press(*[word] * count)
            elif verb == "hold":
                bench.hold(word, count or None)
            elif verb == "wait":
                bench.wait(count)
            elif verb == "restart":
                bench.power_cycle()
            elif verb == "shot":
                shots.append((word, bench.frame))
            elif verb == "expect":
                assert bench.shows(word), "line %d: no %r in %r" % (number, word, bench.text())
    return shots
