"""UF2 files, from made-up MicroPython images."""

import json
import struct

import pytest

from hitdice.boards.builds import BUILDS, MODELS
from hitdice.cli import main
from tests.rigs.uf2_images import ABSOLUTE_BLOCK, blocks_of, made_up_image

pytestmark = pytest.mark.needs("mpy_cross")
filesystem = pytest.importorskip("hitdice.install.filesystem", exc_type=ModuleNotFoundError)
PICO = BUILDS["RPI_PICO"]


def make_uf2(tmp_path, image, *options):
    (tmp_path / "in.uf2").write_bytes(image)
    paths = ["--micropython", str(tmp_path / "in.uf2"), "--output", str(tmp_path / "out.uf2")]
    return main(["uf2", *options, *paths])


@pytest.mark.parametrize(
    ("board", "build", "offset", "kib"),
    [
        ("pico", "RPI_PICO", 0xA0000, 1408),
        ("pico-w", "RPI_PICO", 0xA0000, 1408),
        ("pico2", "RPI_PICO2", 0x100000, 3072),
        ("pico2-w", "RPI_PICO2_W", 0x180000, 2560),
        ("macropad", "ADAFRUIT_FEATHER_RP2040", 0x100000, 7168),
        ("rp2040-zero", "WAVESHARE_RP2040_ZERO", 0xA0000, 1408),
        ("xiao-rp2040", "SEEED_XIAO_RP2040", 0xA0000, 1408),
    ],
)
def test_one_file_holds_micropython_the_firmware_and_the_profile(
    tmp_path, capsys, board, build, offset, kib
):
    image = made_up_image(build)
    assert make_uf2(tmp_path, image, "--board", board) == 0
    said = "".join(capsys.readouterr())
    suits = "Raspberry Pi Pico or Pico W" if build == "RPI_PICO" else BUILDS[build].title
    assert "erases" in said and f"only for a {suits}, wired" in said
    made = (tmp_path / "out.uf2").read_bytes()
    assert made.startswith(ABSOLUTE_BLOCK) == ("PICO2" in build)
    blocks = blocks_of(made.removeprefix(ABSOLUTE_BLOCK))
    assert [block.number for block in blocks] == list(range(len(blocks)))
    assert {(block.total, block.family) for block in blocks} == {
        (len(blocks), blocks_of(image)[-1].family)
    }
    whole_sectors = all(block.address // 256 % 16 == block.number % 16 for block in blocks)
    assert whole_sectors and len(blocks) % 16 == 0
    flash = bytearray(b"\x55" * (offset + kib * 1024))
    for block in blocks:
        struct.pack_into("256s", flash, block.address - 0x10000000, block.data)
    assert b"MicroPython v1.28" in flash[:4096]
    files = filesystem.unpack(bytes(flash[offset:]))
    assert json.loads(files["/hitdice/board.json"])["name"] == board
    assert files["/lib/hitdice_device/__init__.mpy"].startswith(b"M\x06")
    assert "/main.py" in files


def test_an_old_file_system_never_shows_through_a_new_one():
    files = {"/lib/a/b.mpy": b"new" * 999, "/hitdice/board.json": b"{}"}
    flash = bytearray(filesystem.pack(PICO, files | {f"/hitdice/{n}": b"old" for n in range(400)}))
    for number, block in filesystem.blocks_in_use(filesystem.pack(PICO, files)).items():
        flash[number * 4096 : (number + 1) * 4096] = block
    assert filesystem.unpack(bytes(flash)) == files


@pytest.mark.parametrize(
    ("image", "words"),
    [
        (made_up_image("RPI_PICO_W"), "own MicroPython, which has too little RAM"),
        (made_up_image("RPI_PICO2"), "for the Raspberry Pi Pico2, not"),
        (made_up_image(version="1.22"), "needs 1.27 or later"),
        (made_up_image(name="CircuitPython"), "is not MicroPython"),
        (made_up_image(files_at=0x100000), "keeps its files somewhere else"),
        (made_up_image()[:-512], "cut short"),
        (made_up_image()[:-100], "cut short"),
        (b"<html>404</html>", "not a UF2 file"),
        (b"", "not a UF2 file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_wrong_image_is_refused(tmp_path, capsys, image, words):
    assert make_uf2(tmp_path, image, "--board", "pico") == 1
    assert words in " ".join(capsys.readouterr().err.split())
    assert not (tmp_path / "out.uf2").exists()


def test_any_wiring_can_go_on_another_model(tmp_path):
    for build, model in (("RPI_PICO", "pico-w"), ("RPI_PICO2_W", "pico2-w")):
        image = made_up_image(build)
        assert make_uf2(tmp_path, image, "--board", "pico-sh1106", "--model", model) == 0


def test_the_output_never_replaces_the_micropython_file(tmp_path):
    path = tmp_path / "in.uf2"
    path.write_bytes(made_up_image())
    assert main(["uf2", "--board", "pico", "--micropython", str(path), "--output", str(path)]) == 1
    assert path.read_bytes() == made_up_image()


def test_the_output_replaces_a_uf2_file_and_nothing_else(tmp_path, capsys):
    out = tmp_path / "out.uf2"
    out.write_text("title = 'Mine'")
    assert make_uf2(tmp_path, made_up_image()) == 1
    assert "another name" in capsys.readouterr().err and out.read_text() == "title = 'Mine'"
    out.write_bytes(made_up_image())
    assert make_uf2(tmp_path, made_up_image()) == 0
    assert len(out.read_bytes()) > len(made_up_image())


@pytest.mark.parametrize(
    ("model", "source", "warnings"),
    [
        ("pico", "def on_result(result): pass", []),
        ("pico", "from lights import flash as on_result", []),
        ("pico", "from lights import *", []),
        ("pico", "def onresult(result): pass  # on_result", ["no function called"]),
        ("pico-w", "import network\non_result = print", ["uses the radio"]),
        ("pico2-w", "import network\non_result = print", []),
    ],
)
def test_a_mod_that_cannot_work_gets_a_warning(tmp_path, capsys, model, source, warnings):
    (tmp_path / "mine.py").write_text(source)
    image = made_up_image(MODELS[model].to_install.name)
    assert make_uf2(tmp_path, image, "--model", model, "--mod", str(tmp_path / "mine.py")) == 0
    said = " ".join("".join(capsys.readouterr()).split())
    assert "as the board's mod" in said
    assert [
        words for words in ("no function called", "uses the radio") if words in said
    ] == warnings
