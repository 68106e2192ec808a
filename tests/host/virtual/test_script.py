import os

import pytest

from hitdice.errors import Problem
from hitdice.virtual.headless import read_lines
from hitdice.virtual.script import parse


@pytest.mark.parametrize(
    ("line", "steps"),
    [
        ("ok", [("press", "ok", 1)]),
        ("  DOWN*3,\tOk  # to the Orc", [("press", "down", 3), ("press", "ok", 1)]),
        ("# only a remark", []),
        ("hold back ok", [("hold", "back", 0), ("press", "ok", 1)]),
        ("hold down 2500 wait 0", [("hold", "down", 2500), ("wait", "", 0)]),
        ("ok shot My Fight#2.PNG", [("press", "ok", 1), ("shot", "My Fight#2.PNG", 0)]),
        ('expect "Orc Chief"', [("expect", "Orc Chief", 0)]),
    ],
)
def test_a_line_gives_its_steps(line, steps):
    assert parse(line) == steps


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ok jump", "'jump' is not a button"),
        ("d20", "'d20' is not a button"),
        ("hold", "needs a button"),
        ("hold left", "'left' is not a button"),
        ("wait", "needs a whole number"),
        ("wait -5", "'-5' is not a whole number"),
        ("wait 1.5", "'1.5' is not a whole number"),
        ("wait ²", "is not a whole number"),
        ("down*0", "from 1 to 10000"),
        ("shot notes.txt", "ends in .png"),
        ("expect", "needs some text"),
    ],
)
def test_a_faulty_line_is_refused_with_its_cause(line, cause):
    with pytest.raises(Problem, match=cause):
        parse(line)


def test_a_boards_own_buttons_can_be_pressed():
    assert parse("d20", ["push", "d20"]) == [("press", "d20", 1)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_script_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "script"
    path.write_bytes(f"ok{newline}{newline}expect Éowyn".encode(encoding))
    descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    steps = [parse(line) for line in read_lines(descriptor)]
    os.close(descriptor)
    assert steps == [[("press", "ok", 1)], [], [("expect", "Éowyn", 0)]]
