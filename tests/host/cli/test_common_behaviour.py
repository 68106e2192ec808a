"""What every command shares: flags, help, exit statuses and safe output."""

import json
import os
import re
import shlex
import subprocess
import sys
from contextlib import suppress

import pytest

from hitdice.cli import commands, output
from hitdice_rules import VERSION

HITDICE = [sys.executable, "-m", "hitdice", "--offline"]
unix_only = pytest.mark.skipif(os.name == "nt", reason="needs Unix terminals and signals")


def process(line, env=None, **settings):
    settings.setdefault("stdout", subprocess.PIPE)
    return subprocess.run(
        HITDICE + shlex.split(line),
        env=os.environ | (env or {}),
        stderr=subprocess.PIPE,
        timeout=120,
        **settings,
    )


@pytest.mark.parametrize(
    "line", ["-c {} --json status", "status --json -c {}", "--json status --campaign={}"]
)
def test_common_flags_stand_before_or_after_the_command(hit, tmp_path, line):
    path = shlex.quote(str(tmp_path / "my game.db"))
    hit("new --game pool", f"new --game step -c {path}")
    assert json.loads(hit(line.format(path)))["game"] == "step"
    assert hit.json("status")["game"] == "pool"


def test_a_suggested_command_stays_in_the_named_campaign(hit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = ["new --game pool", "add 'A $B' --class Holy", "foe --name=-x --pool 9d4"]
    suggested = hit(*[f"-c t.db {line}" for line in lines]).rpartition("Next: hitdice ")[2]
    assert "A $B attacks -x" in hit(suggested)


def test_version(hit):
    assert hit("--version") == f"hitdice {VERSION}\n"


@pytest.mark.parametrize("name", commands.names())
def test_each_command_is_listed_and_has_help_with_examples(hit, name):
    assert f"\n  {name} " in hit("--help")
    assert re.search(rf"^ +.*hitdice .*{name}", hit(f"help {name}").partition("xample")[2], re.M)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("atack Brand Orc", "Did you mean attack?"),
        ("foe Orc --cuont 2", "Did you mean --count?"),
        ("attack Brand", "required"),
        ("attack Brand Mira --dice seven", "such as 7,3,2"),
        ("foe --name Blob --pool many", "such as 3d8"),
        ("add Pip", "--class"),
        ("add Sir Robin --class Holy", "quotes"),
        ("beseech Odo", "--granted"),
        ("flee", "--party"),
        ("new --game chess", "pool"),
        ("status -c", "expected one argument"),
        ("undo 0", "from 1"),
    ],
)
def test_bad_usage_exits_with_2(pool, line, complaint):
    assert complaint in pool.refused(line, status=2)


def test_with_no_campaign_it_says_how_to_start_one(hit):
    assert "hitdice new --game pool" in hit.refused("add Brand --class Fighty")


def test_a_bad_house_rule_starts_no_campaign(hit):
    assert "defender or attacker" in hit.refused("new --game pool --rule ties=nobody")
    assert hit.json("campaigns")["campaigns"] == []


def test_new_keeps_the_last_campaign_and_use_goes_back_to_it(pool):
    assert "`hitdice use campaign`" in pool("new --game step")
    listed = pool.json("campaigns")["campaigns"]
    assert {one["game"]: one["current"] for one in listed} == {"pool": False, "step": True}
    pool("use campaign")
    assert "Brand" in pool.creatures()


def test_a_file_that_is_no_campaign_is_neither_used_nor_overwritten(pool, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("The lich is in room 9")
    path = shlex.quote(str(notes))
    assert "not a Hit Dice campaign" in pool.refused(f"use {path}")
    assert "already exists" in pool.refused(f"-c {path} new --game pool")
    assert notes.read_text() == "The lich is in room 9"


@pytest.mark.parametrize("name", ["[bold]B[/]", ":skull:", "x'); DROP TABLE t;--", "{0} %s", "李"])
def test_a_name_stays_text(pool, monkeypatch, name):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert name in pool(["add", name, "--class", "Holy"])
    assert all(name in pool(command) for command in ("status", "log", "card", "campaigns"))


def test_escape_codes_are_refused_in_a_name_and_never_echoed(pool):
    assert "control characters" in pool.refused(["add", "\x1b[2J", "--class", "Holy"])
    assert "\x1b" not in pool.refused(["harm", "\x1b]0;title\x07"]) + pool.refused(["\x1b[2J"], 2)


def test_columns_line_up_under_wide_and_combining_letters(capsys):
    output.table([["李王", "a"], ["E\u0301o", "b"], ["Brand", "c"]])
    assert capsys.readouterr().out == "李王   a\nE\u0301o     b\nBrand  c\n"


def test_a_row_too_wide_for_the_terminal_moves_its_last_cell_down(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "16")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    output.table([["Odo", "d8", "Shield"], ["Pip", "d6", "Crossbow"]])
    assert capsys.readouterr().out == "Odo  d8  Shield\nPip  d6\n  Crossbow\n"


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_is_drawn_only_on_a_terminal(capsys, monkeypatch, terminal):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    with output.progress("Reading [red]", after=0) as report:
        report(1, 4)
    printed = capsys.readouterr()
    assert (printed.out, "Reading [red]" in printed.err) == ("", terminal)


def test_colour_only_on_request_in_a_pipe_and_never_with_no_color(pool, monkeypatch):
    assert "\x1b" not in pool("status")
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[1mBrand" in pool("status")
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in pool("status")


def test_an_ascii_terminal_gets_the_nearest_letters_and_exact_json(pool):
    pool("rename Mira Éowyn", "rename Odo 李", "set Brand xp 200/3")
    ascii_only = {"PYTHONIOENCODING": "ascii"}
    text = process("status", ascii_only).stdout.decode("ascii")
    assert "Eowyn" in text and "\\u674e" in text and "66 2/3" in text
    assert json.loads(process("status --json", ascii_only).stdout) == pool.json("status")


def test_a_reader_that_has_gone_causes_no_noise(pool):
    reader, writer = os.pipe()
    os.close(reader)
    ran = process("log", stdout=writer)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (0, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_named(pool):
    with open("/dev/full", "w") as full:
        ran = process("status", stdout=full)
    assert ran.returncode == 1
    assert ran.stderr.startswith(b"The disk is full.") and b"Traceback" not in ran.stderr


def test_a_bug_gives_no_traceback(pool, monkeypatch):
    monkeypatch.delenv("HITDICE_DEBUG")
    monkeypatch.setattr("hitdice.cli.commands.status.print_table", lambda _: 1 / 0)
    assert "HITDICE_DEBUG=1" in pool.refused("status")


@unix_only
def test_a_question_on_a_real_terminal_blocks_nobody_and_ctrl_c_changes_nothing(pool):
    import pty
    import signal

    pool("set Brand real_dice yes", "foe Dragon")

    def asked():
        ours, theirs = pty.openpty()
        child = subprocess.Popen(
            [*HITDICE, "attack", "Brand", "Dragon"],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        os.close(theirs)
        seen = b""
        while b"1d10:" not in seen:
            seen += os.read(ours, 1000)
        return child, ours

    child, terminal = asked()
    head = pool.json("status")["head"]
    # Python misses a signal that comes just before it blocks in a read, so press Ctrl-C again.
    for _ in range(6):
        child.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            child.wait(20)
            break
    assert child.returncode == 130
    assert pool.json("status")["head"] == head
    os.close(terminal)

    child, terminal = asked()
    pool("loot 5")
    os.write(terminal, b"1\n")
    assert child.wait(120) == 0
    assert [one["action"] for one in pool.json("log -n 2")["actions"]] == ["loot", "attack"]
    os.close(terminal)


@pytest.mark.parametrize("line", ["status", "attack Brand Mira", "log"])
def test_quick_commands_load_no_heavy_library(pool, line):
    imported = process(line, {"PYTHONPROFILEIMPORTTIME": "1"}).stderr.decode()
    assert "hitdice.cli.output" in imported
    assert not re.findall(r"\| +(rich|textual|serial|PIL|argcomplete)$", imported, re.M)


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("hitdice fir", ["fireball"]),
        ("hitdice attack Brand e", ["Éowyn"]),
        ("hitdice foe owl", ["Owlbear"]),
        ("hitdice add Pip --class S", ["Spelly", "Searchy"]),
    ],
)
def test_tab_completes(pool, tmp_path, line, offered):
    pool("rename Mira Éowyn")
    answer = tmp_path / "answer"
    shell = {"_ARGCOMPLETE": "1", "COMP_LINE": line, "COMP_POINT": str(len(line))}
    process("", shell | {"_ARGCOMPLETE_STDOUT_FILENAME": str(answer), "PYTHONUTF8": "1"})
    assert answer.read_text("utf-8").split() == offered
