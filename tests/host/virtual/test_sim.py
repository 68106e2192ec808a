"""`hitdice sim --headless`, as a real process."""

import json
import subprocess
import sys

import pytest
from PIL import Image

from hitdice.boards import board_names, load_board
from hitdice.errors import Problem
from hitdice.virtual.bench import Bench
from hitdice.virtual.device import VirtualDevice
from tests.rigs.command_line import Shell
from tests.tiers import ROOT

SIM = [sys.executable, "-X", "utf8", "-m", "hitdice", "sim"]  # not the default for a Windows pipe
FIGHT = "ok*13  # a party of four\nok down ok ok\nok ok\n"


def sim(script, *options, cwd=None):
    command = [*SIM, "--headless", *map(str, options)]
    return subprocess.run(
        command, input=script, capture_output=True, encoding="utf-8", cwd=cwd, timeout=120
    )


def test_the_same_seed_gives_the_same_picture_and_another_does_not(tmp_path):
    def picture(seed):
        done = sim(FIGHT + "wait 60000\nshot new/a.png", "--seed", seed, "--fast", cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        with Image.open(tmp_path / "new/a.png") as image:
            assert image.size == (528, 272)
            return image.tobytes()

    assert picture(1) == picture(1) != picture(2)


def test_a_bad_line_is_named_and_what_was_played_before_it_is_kept(tmp_path):
    done = sim(FIGHT + "\nok jump\n", "--flash", tmp_path)
    assert done.returncode == 1
    assert "Line 5: 'jump' is not a button" in done.stderr and "Traceback" not in done.stderr
    assert "Brand" in sim("screen", "--flash", tmp_path).stdout


def test_expect_fails_with_what_the_screen_does_say():
    done = sim("expect dice\nexpect Demon Lord")
    assert done.returncode == 1 and "Line 2: The screen does not say 'Demon Lord'" in done.stderr


def test_the_port_is_served_while_the_script_is_still_arriving():
    hit, pipe = Shell(""), subprocess.PIPE
    hit("--offline new --game pool")
    hit("--offline add Éowyn --class Fighty")
    command = [*SIM, "--headless", "--json"]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
        port = json.loads(process.stdout.readline())["port"]
        hit(f"--port {port} foe Owlbear")
        process.stdin.write("ok ok\nscreen\n")
        process.stdin.flush()
        screen = json.loads(process.stdout.readline())["screen"]
        assert "Éowyn attacks Owlbear" in screen
        assert "Éowyn attacks Owlbear" in hit(f"--port {port} log")
        process.stdin.close()
    assert process.returncode == 0


def test_without_a_terminal_it_points_to_headless():
    done = subprocess.run(SIM, input="", capture_output=True, text=True, timeout=120)
    assert done.returncode == 1 and "--headless" in done.stderr


def test_two_devices_cannot_share_a_flash_folder(virtual_device):
    with pytest.raises(Problem, match="Another virtual device"):
        VirtualDevice(virtual_device.flash)


def test_one_script_plays_the_same_game_on_every_board(tmp_path):
    ends = set()
    for name in board_names():
        bench = Bench(tmp_path / name, buttons=load_board(name).buttons)
        bench.press(*["ok"] * 14, "down", "down", "up", "ok", "ok", "ok", "ok")
        bench.hold("back")
        assert bench.shows("Undone"), name
        ends.add((bench.app.ui.ledger.head, bench.app.ui.table.side(1)[0].name))
    assert len(ends) == 1


def test_a_crash_reaches_a_test_but_a_player_only_sees_a_message(tmp_path):
    bench = Bench(tmp_path)
    bench.press(*["ok"] * 13)
    bench.app.step = lambda: 1 / 0
    with pytest.raises(ZeroDivisionError):
        bench.settle()
    bench.crashes = []
    bench.wait(100)
    assert bench.shows("Sorry") and len(bench.app.ui.table.creatures) == 4
    assert "ZeroDivisionError" in (tmp_path / "crash.txt").read_text()


def test_the_script_in_the_docs_plays(tmp_path):
    page = (ROOT / "docs/watch.md").read_text(encoding="utf-8")
    done = sim(page.split("```")[1], "--seed", 1, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "Undone" in done.stdout and (tmp_path / "first-blood.png").exists()
