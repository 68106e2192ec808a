"""The installer, through real mpremote, against MicroPython and littlefs on this computer."""

import json

import pytest

from hitdice.boards import load_board
from hitdice.boards.builds import BLOCK, MODELS
from hitdice.campaign import paths
from hitdice.cli.commands import flash as command
from hitdice.errors import Problem
from hitdice.install import board_checks, flash
from hitdice.install.payload import MANIFEST, manifest
from hitdice.install.repl import Repl, open_repl
from hitdice.install.uf2 import combine, read_image
from hitdice_rules import VERSION
from tests.rigs.command_line import Shell
from tests.rigs.installed_board.board import folder_files
from tests.rigs.simulated_link.board import HeadlessBoard
from tests.rigs.simulated_link.ends import Laptop
from tests.rigs.uf2_images import blocks_of, made_up_image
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


def test_a_bare_board_gets_the_profile_of_its_model_and_a_second_run_copies_nothing(plug_in):
    port = plug_in(build="RPI_PICO2_W")
    first = install(port)
    assert (first.copied, first.backup) == (5, None)
    assert files_on(port) == complete("pico2-w")
    assert install(port).copied == 0


def test_an_upgrade_keeps_the_campaign_and_the_profile_and_backs_them_up_first(plug_in):
    old = {"/lib/hitdice_device/boot.mpy": b"old", "/lib/hitdice_device/boot.py": b"shadow"}
    mine = {"/lib/mine.py": b"pass"}
    port = plug_in(complete("pico-sh1106") | CAMPAIGN | old | mine)
    done = install(port)
    assert files_on(port) == complete("pico-sh1106") | CAMPAIGN | mine
    assert (done.backup / "campaign/log").read_bytes() == CAMPAIGN["/hitdice/campaign/log"]
    assert done.copied == 2


def test_json_has_the_keys_that_1_0_printed(plug_in, monkeypatch):
    monkeypatch.setattr(
        command, "_check_flashed_board", lambda _: (VERSION, True)
    )  # this board runs no program
    port = plug_in()
    printed = Shell(f"--port {port}").json("flash")
    expected = {"port": port, "board": "pico", "version": VERSION, "micropython": "1.28.0"}
    assert printed.items() >= (expected | {"copied": 5, "backup": None, "display": True}).items()


def test_a_board_that_could_not_run_what_the_compiler_writes_is_left_as_it_was(plug_in):
    port = plug_in(CAMPAIGN, minor=40, mpy=7)
    with pytest.raises(Problem, match="version 7, and the compiler here writes version 6"):
        install(port)
    assert files_on(port) == CAMPAIGN


def test_settings_that_powershell_saved_as_utf_16_are_made_readable(plug_in):
    settings = load_board("pico-sh1106").to_json()
    port = plug_in({"/hitdice/board.json": settings.decode().encode("utf-16")})
    install(port)
    assert files_on(port) == complete("pico-sh1106")


def test_someones_own_main_py_is_replaced_only_with_leave_and_is_backed_up(plug_in):
    port = plug_in({"/main.py": b"blink()"})
    with pytest.raises(Problem, match="main.py of its own"):
        install(port)
    assert files_on(port) == {"/main.py": b"blink()"}
    assert (install(port, answer=True).backup / "main.py").read_bytes() == b"blink()"
    assert files_on(port) == complete()


@pytest.mark.parametrize("writes", [0, 1, 3])
def test_an_interrupted_upgrade_never_starts_and_is_mended_by_another_run(
    plug_in, monkeypatch, writes
):
    port = plug_in(complete("picoboy") | CAMPAIGN | dict.fromkeys(LIBRARY, b"old"))
    write, left = Repl.write, iter(range(writes))

    def write_until_unplugged(repl, path, content, advance):
        if next(left, None) is None:
            repl.run(f"create({path!r}).write('half')")
            raise OSError("unplugged")
        write(repl, path, content, advance)

    with monkeypatch.context() as patch, pytest.raises(Problem, match="Lost contact"):
        patch.setattr(Repl, "write", write_until_unplugged)
        install(port)
    with open_repl(port) as repl:
        assert "interrupted" in board_checks.check_files(repl).detail
    install(port)
    assert files_on(port) == complete("picoboy") | CAMPAIGN


def test_a_file_that_arrives_damaged_is_noticed(plug_in, monkeypatch):
    port, write = plug_in(), Repl.write
    monkeypatch.setattr(Repl, "write", lambda r, path, data, step: write(r, path, data[1:], step))
    with pytest.raises(Problem, match="did not arrive intact"):
        install(port)
    assert "/main.py" not in files_on(port)


def test_a_full_board_is_left_as_it_was(plug_in):
    port = plug_in({"/song.wav": bytes(30000)}, blocks=14)
    with pytest.raises(Problem, match="too full"):
        install(port)
    assert list(files_on(port)) == ["/song.wav"]


def long_campaign(synced, version=1):
    """Thirty segments of 200 actions, which leave no room for the firmware on 75 blocks."""
    files = {f"log/{start:08d}": bytes(8000) for start in range(1, 6000, 200)}
    files |= {"state": b'[%d,"pool"' % version, "synced": b"%d\n" % synced}
    return {f"/hitdice/campaign/{name}": content for name, content in files.items()}


def test_the_oldest_history_makes_way_if_a_laptop_has_it(plug_in):
    before = long_campaign(synced=5000)
    port = plug_in(before, blocks=75)
    installer = install(port)
    gone = [f"/hitdice/campaign/log/{start:08d}" for start in range(1, installer.dropped, 200)]
    assert 0 < installer.dropped <= 2000 and (installer.backup / "campaign/log/00000001").exists()
    assert files_on(port) == complete("pico") | {p: c for p, c in before.items() if p not in gone}


def test_an_install_that_fails_still_tells_of_the_history_that_went(plug_in, monkeypatch):
    installer = flash.Installer(
        bool, min, bool, port=plug_in(long_campaign(synced=5000), blocks=75)
    )
    monkeypatch.setattr(Repl, "write", lambda *_: None)
    with pytest.raises(Problem, match="did not arrive intact"):
        installer.run()
    oldest = min(path for path in files_on(installer.port) if "/log/" in path)
    assert int(oldest[-8:]) == installer.dropped + 1 > 1


@pytest.mark.parametrize(
    ("synced", "version", "cause"), [(199, 1, "cannot be read"), (5000, 4, "your own files")]
)
def test_history_that_is_unreadable_or_from_a_later_version_stays(plug_in, synced, version, cause):
    port = plug_in(long_campaign(synced, version), blocks=75)
    with pytest.raises(Problem, match=f"too full.*{cause}"):
        install(port)
    assert files_on(port) == long_campaign(synced, version)


@pytest.mark.parametrize("known", [True, False], ids=["a known campaign", "an unknown one"])
def test_history_that_no_laptop_has_is_first_fetched_from_the_backup(plug_in, tmp_path, known):
    table, hit = HeadlessBoard(tmp_path / "flash", "pool"), Shell()
    table.do("add")
    if known:
        Laptop(paths.campaign_path(None)).sync(table)
        hit("note Written while the board was away")
    for _ in range(3300):
        table.do("roll")
    files = folder_files(tmp_path / "flash")
    with open_repl(plug_in(files, blocks=200)) as repl:
        needed = 200 - repl.free_flash() // BLOCK
    installer = install(plug_in(files, blocks=needed + 3))
    assert installer.dropped > 1
    verified = hit.json("verify")
    assert (verified["ok"], verified["actions"], verified["gaps"]) == (True, 3301 + known, [])


def test_a_profile_that_takes_this_boards_radio_pins_is_refused(plug_in):
    with pytest.raises(Problem, match="the radio"):
        install(plug_in(build="RPI_PICO2_W"), board="macropad")


def test_a_board_in_bootsel_mode_gets_micropython_and_then_the_firmware(plug_in, tmp_path):
    port = plug_in()
    install(port, drive=bootsel_drive(tmp_path), micropython=image_file(tmp_path))
    assert (tmp_path / "micropython.uf2").read_bytes() == made_up_image()
    assert json.loads(files_on(port)["/hitdice/board.json"])["name"] == "pico"


@pytest.mark.parametrize(("model", "files_at"), [("pico2", 0x100000), ("pico2-w", 0x180000)])
def test_a_bootsel_install_on_a_pico_2_erases_no_sector_of_its_files(
    plug_in, tmp_path, model, files_at
):
    image = made_up_image(MODELS[model].name)
    (tmp_path / "given.uf2").write_bytes(image)
    port = plug_in(build=MODELS[model].name)
    install(port, drive=bootsel_drive(tmp_path, "RP2350"), micropython=tmp_path / "given.uf2")
    filler, *code = blocks_of((tmp_path / "micropython.uf2").read_bytes())
    assert code == blocks_of(image)[1:]
    assert filler[1:] == blocks_of(image)[0][1:]
    # A 4 MiB flash ignores the higher bits of an address.
    assert code[-1].address % (4 << 20) < filler.address % (4 << 20) < files_at


def test_an_old_micropython_is_replaced_after_a_backup(plug_in, tmp_path, monkeypatch):
    port = plug_in(CAMPAIGN, minor=22)
    found = iter([[]])
    monkeypatch.setattr(flash.drives, "find_drives", lambda: next(found, [bootsel_drive(tmp_path)]))
    done = install(port, micropython=image_file(tmp_path))
    assert (tmp_path / "micropython.uf2").read_bytes() == made_up_image()
    assert (done.version, (done.backup / "campaign/log").exists()) == ("1.28.0", True)
    assert files_on(port) == complete() | CAMPAIGN


@pytest.mark.parametrize(
    ("board_id", "options", "words"),
    [
        ("RP2350", {"board": "pico"}, "--model pico2 or pico2-w"),
        ("RPI-RP2", {"board": "macropad"}, "not the Adafruit Feather RP2040"),
        ("something else", {}, "not a board in BOOTSEL mode"),
    ],
)
def test_nothing_is_copied_to_the_wrong_drive(tmp_path, monkeypatch, board_id, options, words):
    monkeypatch.setattr(flash, "library_files", lambda _: {})
    monkeypatch.setattr(flash.ports, "attached_boards", list)
    drive = bootsel_drive(tmp_path, board_id)
    with pytest.raises(Problem, match=words):
        install(None, drive=drive, micropython=image_file(tmp_path), **options)
    assert not (tmp_path / "micropython.uf2").exists()


@pytest.mark.parametrize("model", ["pico", "pico2"])
@pytest.mark.parametrize("in_bootsel_mode", [True, False])
def test_a_uf2_file_that_holds_a_file_system_is_refused_before_the_board_is_touched(
    tmp_path, model, in_bootsel_mode
):
    image = read_image(made_up_image(MODELS[model].name), "plain.uf2")
    (tmp_path / "gift.uf2").write_bytes(combine(image, {0: bytes(BLOCK)}))
    drive = bootsel_drive(tmp_path, "RP2350" if model == "pico2" else "RPI-RP2")
    with pytest.raises(Problem, match="already holds a file system"):
        install(
            str(tmp_path / "port"),
            drive=drive if in_bootsel_mode else None,
            micropython=tmp_path / "gift.uf2",
        )
    assert not (tmp_path / "micropython.uf2").exists()


def test_a_mod_that_cannot_work_is_installed_with_warnings(plug_in, tmp_path, monkeypatch):
    monkeypatch.setattr(command, "_check_flashed_board", lambda _: (VERSION, True))
    (tmp_path / "mine.py").write_text("import network\ndef onresult(result): pass")
    said = Shell(f"--port {plug_in()}").run(["flash", "--mod", str(tmp_path / "mine.py")]).err
    assert "no function called on_result" in said and "uses the radio" in said


def test_a_mod_that_is_replaced_is_backed_up_and_an_upgrade_leaves_one_alone(plug_in, tmp_path):
    port = plug_in({"/mod.py": b"old = 1"})
    assert install(port).backup is None and files_on(port)["/mod.py"] == b"old = 1"
    (tmp_path / "new.py").write_bytes(b"new = 1")
    assert (install(port, mod=tmp_path / "new.py").backup / "mod.py").read_bytes() == b"old = 1"
    assert files_on(port)["/mod.py"] == b"new = 1"


@pytest.mark.parametrize(
    ("version", "spoilt", "verdict", "words"),
    [
        (VERSION, {}, "note", "modified"),
        ("0.9", {}, "note", "intact, and from version 0.9"),
        (VERSION, {"/lib/hitdice_device/boot.mpy": b"~"}, "fault", "damaged"),
        (VERSION, {MANIFEST: b""}, "note", "earlier version"),
    ],
)
def test_the_doctor_tells_modified_from_damaged(plug_in, version, spoilt, verdict, words):
    listed = manifest(LIBRARY).replace(VERSION.encode(), version.encode())
    with open_repl(plug_in(complete() | {MANIFEST: listed} | spoilt)) as repl:
        finding = board_checks.check_files(repl)
    assert finding.verdict == verdict and words in finding.detail
