"""Runs the installer against a stand-in board: see scripts/raw_repl.py."""

from pathlib import Path

from hitdice.boards import load_board
from hitdice.cli.commands import flash as command
from hitdice.install import flash
from hitdice.install.repl import open_repl
from hitdice.install.source import main_script
from tests.rigs.uf2_images import made_up_image

SCRIPT = Path(__file__).parent / "scripts" / "raw_repl.py"
LIBRARY = {
    "/lib/hitdice_device/__init__.mpy": b"",
    "/lib/hitdice_device/boot.mpy": bytes(range(256)) * 30,
    "/lib/hitdice_rules/pool/rules.mpy": b"rules",
}
CAMPAIGN = {"/hitdice/campaign/log": "Éowyn\x03\x04".encode() * 600}


def install(port, answer=False, board=None, **options):
    installer = flash.Installer(
        confirm=lambda _: answer,
        choose_model=lambda models: models[1],
        fetch_history=command._fetch_history,
        board=board and load_board(board),
        port=port,
        **options,
    )
    installer.run()
    return installer


def files_on(port):
    with open_repl(port) as repl:
        return {path: repl.read(path) for path in repl.sizes("")}


def complete(board="pico"):
    return LIBRARY | {"/main.py": main_script(), "/hitdice/board.json": load_board(board).to_json()}


def bootsel_drive(tmp_path, board_id="RPI-RP2"):
    (tmp_path / "INFO_UF2.TXT").write_text(f"UF2 Bootloader v3.0\nBoard-ID: {board_id}\n")
    return tmp_path


def image_file(tmp_path, build="RPI_PICO"):
    (tmp_path / "given.bin").write_bytes(made_up_image(build))
    return tmp_path / "given.bin"
