"""UF2 files, the download and the BOOTSEL drive, with made-up MicroPython images."""

import json
import struct
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from hitdice.cli import main
from hitdice.errors import Problem
from hitdice.install.builds import BUILDS
from hitdice.install.download import micropython_for
from hitdice.install.filesystem import blocks_in_use, pack, unpack
from tests.board.images import ABSOLUTE_BLOCK, blocks_of, made_up_image

PICO = BUILDS["RPI_PICO"]


def make_uf2(tmp_path, image, *options):
    (tmp_path / "in.uf2").write_bytes(image)
    paths = ["--micropython", str(tmp_path / "in.uf2"), "--output", str(tmp_path / "out.uf2")]
    return main(["uf2", *options, *paths])


@pytest.mark.parametrize(
    ("board", "build", "offset", "kib"),
    [
        ("pico", "RPI_PICO", 0xA0000, 1408),
        ("pico-w", "RPI_PICO_W", 0x12C000, 848),
        ("pico2", "RPI_PICO2", 0x100000, 3072),
        ("pico2-w", "RPI_PICO2_W", 0x180000, 2560),
        ("macropad", "ADAFRUIT_FEATHER_RP2040", 0x100000, 7168),
    ],
)
def test_one_file_holds_micropython_the_firmware_and_the_profile(
    tmp_path, capsys, board, build, offset, kib
):
    image = made_up_image(build)
    assert make_uf2(tmp_path, image, "--board", board) == 0
    assert "erases" in "".join(capsys.readouterr())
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
    files = unpack(bytes(flash[offset:]))
    assert json.loads(files["/hitdice/board.json"])["name"] == board
    assert files["/lib/hitdice_device/__init__.mpy"].startswith(b"M\x06")
    assert "/main.py" in files


def test_an_old_file_system_never_shows_through_a_new_one():
    files = {"/lib/a/b.mpy": b"new" * 999, "/hitdice/board.json": b"{}"}
    flash = bytearray(pack(PICO, files | {f"/hitdice/{n}": b"old" for n in range(400)}))
    for number, block in blocks_in_use(pack(PICO, files)).items():
        flash[number * 4096 : (number + 1) * 4096] = block
    assert unpack(bytes(flash)) == files


@pytest.mark.parametrize(
    ("image", "words"),
    [
        (made_up_image("RPI_PICO_W"), "for the Raspberry Pi Pico W, not the Raspberry Pi Pico."),
        (made_up_image("RPI_PICO2"), "for the Raspberry Pi Pico2, not"),
        (made_up_image(version="1.22"), "needs 1.26 or later"),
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
    image = made_up_image("RPI_PICO_W")
    assert make_uf2(tmp_path, image, "--board", "pico-sh1106", "--model", "pico-w") == 0


def test_the_output_never_replaces_the_micropython_file(tmp_path):
    path = tmp_path / "in.uf2"
    path.write_bytes(made_up_image())
    assert main(["uf2", "--board", "pico", "--micropython", str(path), "--output", str(path)]) == 1
    assert path.read_bytes() == made_up_image()


@pytest.fixture
def site(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_response(server.status)
            self.end_headers()
            self.wfile.write(server.body)

        def log_message(self, *_):
            pass

    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.asked, server.status, server.body = [], 200, made_up_image()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("HITDICE_MICROPYTHON_SITE", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.shutdown()
    server.server_close()


def download():
    return micropython_for(PICO, None).raw


def test_micropython_is_downloaded_once(site):
    assert download() == download() == made_up_image()
    assert site.asked == ["/RPI_PICO-20260406-v1.28.0.uf2"]


@pytest.mark.parametrize(
    ("status", "length", "words"), [(404, 0, "--micropython FILE"), (200, 1024, "cut short")]
)
def test_a_failed_download_is_explained_and_not_kept(site, status, length, words):
    site.status, site.body = status, made_up_image()[:length]
    with pytest.raises(Problem, match=words):
        download()
    site.status, site.body = 200, made_up_image()
    assert download() == made_up_image()
