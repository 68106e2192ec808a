"""`hitdice flash` carries a board's files across a change of MicroPython build."""

import re
from functools import partial
from itertools import count
from zipfile import ZipFile

import pytest

from hitdice.boards.builds import MODELS
from hitdice.errors import Problem
from hitdice.home import data_folder
from hitdice.install import build_change, flash
from hitdice.install.radio import needs_radio
from hitdice.install.repl import Repl, open_repl
from hitdice.install.uf2 import load_image
from tests.rigs.unix_board.installer import (
    CAMPAIGN,
    LIBRARY,
    bootsel_drive,
    complete,
    files_on,
    image_file,
    install,
)

pytestmark = [pytest.mark.micropython, pytest.mark.needs("mpy_cross")]
OWN = {
    "/mod.py": b"on_result = print",
    "/Notes: été/a.txt": b"a" * 5000,
    "/lib/hitdice_rules.mpy.bak": b"",
}
OLD = complete("pico-w") | dict.fromkeys(LIBRARY, b"old") | CAMPAIGN | OWN
UPGRADED = complete("pico-w") | CAMPAIGN | OWN
both_ways = pytest.mark.parametrize("bootsel", [False, True], ids=["running", "BOOTSEL"])


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    """Runs the installer. A drive appears when the board is sent into BOOTSEL mode."""
    drive, enter, mounted = bootsel_drive(tmp_path), Repl.enter_bootloader, []

    def enter_bootloader(repl):
        enter(repl)
        mounted.append(drive)

    monkeypatch.setattr(Repl, "enter_bootloader", enter_bootloader)
    monkeypatch.setattr(flash.drives, "find_drives", lambda: mounted)
    monkeypatch.setattr(flash.time, "sleep", lambda _: None)

    def run(port, bootsel=False, build="RPI_PICO", **options):
        mounted.clear()
        if bootsel:
            with open_repl(port) as repl:
                enter(repl)
            options["drive"] = drive
        return install(port, micropython=image_file(tmp_path, build), **options)

    return run


def pico_w(plug_in, files=OLD):
    return plug_in(files, "RPI_PICO_W", then="RPI_PICO")


def build_on(port):
    with open_repl(port) as repl:
        return repl.identity().build.name


def copies(pattern="*.zip"):
    return sorted((data_folder() / "backups").glob(pattern))


@both_ways
def test_a_pico_w_gets_the_picos_build_with_all_its_files(plug_in, upgrade, tmp_path, bootsel):
    port = pico_w(plug_in)
    with open_repl(port) as repl:
        repl.make_folder("/logs/empty/")
    done = upgrade(port, bootsel)
    assert load_image(tmp_path / "micropython.uf2").build == MODELS["pico"]
    assert files_on(port) == UPGRADED and done.profile == "pico-w"
    with open_repl(port) as repl:
        assert repl.empty_folders("") == ["/logs/empty/"]
    (copy,) = copies()
    assert (
        "pending" not in copy.name and "LED are off" in done.notes[0] and str(copy) in done.notes[1]
    )
    with ZipFile(copy) as archive:
        assert archive.read("hitdice/campaign/log") == CAMPAIGN["/hitdice/campaign/log"]
    assert upgrade(port).copied == 0


@both_ways
def test_an_upgrade_can_be_interrupted_before_any_write(plug_in, upgrade, monkeypatch, bootsel):
    run = Repl.run
    for allowed in count():
        port, requests = pico_w(plug_in), count()
        if bootsel:
            with open_repl(port) as repl:
                repl.enter_bootloader()

        def run_until_unplugged(repl, code, allowed=allowed, requests=requests):
            writes = re.search(r"file\.write\(|remove\(|erase_superblock\(|mount_hidden\(", code)
            if writes and next(requests) >= allowed:
                raise OSError("unplugged")
            return run(repl, code)

        with monkeypatch.context() as patch:
            patch.setattr(Repl, "run", run_until_unplugged)
            try:
                upgrade(port)
                break
            except Problem as problem:
                assert "Lost contact" in problem.cause
        upgrade(port)
        assert files_on(port) == UPGRADED and not copies("*.pending.zip"), allowed
    assert allowed > 15


@both_ways
def test_the_old_file_system_is_never_restored_a_second_time(plug_in, upgrade, bootsel):
    port = pico_w(plug_in, {"/old.txt": b"old"})
    upgrade(port, bootsel)
    with open_repl(port) as repl:
        repl.remove([*repl.sizes("")])
        repl.run("os.rmdir('/lib'); os.rmdir('/hitdice')")
        assert repl.used_blocks() == 2
    upgrade(port)
    assert files_on(port) == complete()


def interrupt(upgrade, port, monkeypatch, owner, name):
    def unplug(*_):
        raise OSError("unplugged")

    with monkeypatch.context() as patch, pytest.raises(Problem, match="Lost contact"):
        patch.setattr(owner, name, unplug)
        upgrade(port)


@both_ways
def test_play_after_an_interrupted_upgrade_is_kept(plug_in, upgrade, monkeypatch, bootsel):
    port, newer = pico_w(plug_in), {"/hitdice/campaign/log": b"played on"}
    interrupt(upgrade, port, monkeypatch, Repl, "enter_bootloader")
    with open_repl(port) as repl:
        repl.write(*next(iter(newer.items())), int)
    upgrade(port, bootsel)
    assert files_on(port) == UPGRADED | newer


def test_a_pending_copy_never_replaces_another_campaign(plug_in, upgrade, monkeypatch):
    interrupt(upgrade, pico_w(plug_in), monkeypatch, Repl, "enter_bootloader")
    gift = {"/hitdice/campaign/log": b"a gift"}
    port = plug_in(complete() | gift)
    done = upgrade(port)
    assert files_on(port) == complete() | gift and str(copies()[0]) in done.notes[0]


def test_a_pending_copy_is_not_restored_if_the_build_never_changed(plug_in, upgrade, monkeypatch):
    port = plug_in(complete() | OWN)
    as_a_xiao = partial(upgrade, build="SEEED_XIAO_RP2040", board="xiao-rp2040")
    interrupt(as_a_xiao, port, monkeypatch, Repl, "enter_bootloader")
    with open_repl(port) as repl:
        repl.remove(list(OWN))
    assert upgrade(port).notes == [] and files_on(port) == complete()


def test_a_file_that_was_added_between_two_tries_is_backed_up(plug_in, upgrade, monkeypatch):
    port = pico_w(plug_in)
    interrupt(upgrade, port, monkeypatch, build_change, "restore")
    with open_repl(port) as repl:
        repl.write("/mod.py", b"newer" * 999, int)
    upgrade(port)
    assert files_on(port) == UPGRADED
    assert b"newer" * 999 in [path.read_bytes() for path in copies("*/mod.py")]


def test_another_laptop_cannot_finish_a_restore(plug_in, upgrade, monkeypatch):
    port = pico_w(plug_in)
    interrupt(upgrade, port, monkeypatch, Repl, "remove")
    (pending,) = copies("*.pending.zip")
    before, content = files_on(port), pending.read_bytes()
    pending.unlink()
    with pytest.raises(Problem, match="computer that began it"):
        upgrade(port)
    pending.write_bytes(content[:-30])
    with pytest.raises(Problem, match="cannot be read"):
        upgrade(port)
    assert files_on(port) == before


@both_ways
def test_nothing_is_written_if_the_laptop_cannot_keep_a_copy(plug_in, upgrade, bootsel):
    port = pico_w(plug_in)
    data_folder().mkdir(parents=True, exist_ok=True)
    (data_folder() / "backups").write_bytes(b"a file, where the folder should be")
    with pytest.raises(Problem, match="Cannot write a backup"):
        upgrade(port, bootsel)
    (data_folder() / "backups").unlink()
    upgrade(port)
    assert files_on(port) == UPGRADED


def test_a_mod_that_needs_the_radio_is_asked_about_first(plug_in, upgrade):
    radio = {"/mod.py": b"import mine", "/lib/mine.py": b"import network"}
    port = pico_w(plug_in, OLD | radio)
    with pytest.raises(Problem, match="radio is used by mod.py.*--yes"):
        upgrade(port)
    assert (build_on(port), files_on(port)) == ("RPI_PICO_W", OLD | radio)
    upgrade(port, answer=True)
    assert files_on(port) == UPGRADED | radio


@both_ways
def test_a_boot_py_that_needs_the_radio_is_switched_off(plug_in, upgrade, bootsel):
    older = {"/boot.py.off": b"older"}
    port = pico_w(plug_in, OLD | older | {"/boot.py": b"import network"})
    notes = upgrade(port, bootsel, answer=True).notes
    assert " ".join(notes).count("renamed boot.py.off.off.") == 1
    assert files_on(port) == UPGRADED | older | {"/boot.py.off.off": b"import network"}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("import time, network", True),
        ("def on_result(r):\r\n    from bluetooth import BLE\r\n", True),
        ("try: import urequests as web", True),
        ("from helpers.web import post", True),
        ("# import network\nnetwork = 'a word'\nimport mod, neopixel", False),
    ],
)
def test_the_radios_imports_are_found(source, expected):
    files = {"/mod.py": source.encode(), "/lib/helpers/web.mpy": b"M\x06\x0csocket\x00"}
    assert needs_radio("mod", files) == expected


def test_the_pico_ws_own_image_is_refused_before_anything_changes(plug_in, upgrade):
    port = pico_w(plug_in)
    with pytest.raises(Problem, match="too little RAM"):
        upgrade(port, build="RPI_PICO_W", model=MODELS["pico-w"])
    assert (build_on(port), files_on(port)) == ("RPI_PICO_W", OLD)


@pytest.mark.parametrize(
    ("board", "build"),
    [
        ("xiao-rp2040", "SEEED_XIAO_RP2040"),
        ("rp2040-zero", "WAVESHARE_RP2040_ZERO"),
        ("macropad", "ADAFRUIT_FEATHER_RP2040"),
    ],
)
@pytest.mark.parametrize("named", [True, False], ids=["--board", "the installed profile"])
def test_a_board_on_the_picos_build_gets_its_profiles_build(plug_in, upgrade, board, build, named):
    port = plug_in(complete("pico" if named else board) | CAMPAIGN | OWN, then=build)
    upgrade(port, build=build, board=board if named else None, answer=True)
    assert (build_on(port), files_on(port)) == (build, complete(board) | CAMPAIGN | OWN)


def test_files_that_the_new_build_has_no_room_for_stop_the_change(plug_in, upgrade):
    files = {f"/{number}": bytes(600) for number in range(360)}
    port = plug_in(files, "ADAFRUIT_FEATHER_RP2040")
    with pytest.raises(Problem, match="too large for the SEEED_XIAO_RP2040 build"):
        upgrade(port, build="SEEED_XIAO_RP2040", board="xiao-rp2040")
    assert files_on(port) == files


def test_a_macropad_in_bootsel_mode_is_not_taken_for_a_pico(plug_in, upgrade):
    port = plug_in(CAMPAIGN, "ADAFRUIT_FEATHER_RP2040", then="RPI_PICO")
    with pytest.raises(Problem, match="only the ADAFRUIT_FEATHER_RP2040 build can read"):
        upgrade(port, bootsel=True)
    assert files_on(port) == {}
    upgrade(port, model=MODELS["pico"])
    assert files_on(port) == complete()


def test_a_build_for_a_larger_flash_is_asked_about_first(plug_in, upgrade):
    port = plug_in(CAMPAIGN, then="ADAFRUIT_FEATHER_RP2040")
    with pytest.raises(Problem, match="less than 8 MB of flash"):
        upgrade(port, build="ADAFRUIT_FEATHER_RP2040", board="macropad")
    assert (build_on(port), files_on(port)) == ("RPI_PICO", CAMPAIGN)


def test_model_takes_a_board_back_to_the_picos_build_and_its_files_too(plug_in, upgrade, tmp_path):
    port = plug_in(complete() | CAMPAIGN, "ADAFRUIT_FEATHER_RP2040", then="RPI_PICO")
    upgrade(port, model=MODELS["pico"])
    assert (build_on(port), files_on(port)) == ("RPI_PICO", complete() | CAMPAIGN)
    pages = load_image(tmp_path / "micropython.uf2").pages
    superblocks = b"".join(pages[0x100A0000 + at] for at in range(0, 8192, 256))
    assert superblocks == b"\xff" * 8192, "a stale file system could show through"
