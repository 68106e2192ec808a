"""The files that make a board a Hit Dice, and a file system image that holds them."""

import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import hitdice_device
import hitdice_rules
from hitdice.boards import Board, bundled
from hitdice.errors import Problem
from hitdice.install.builds import BLOCK, Build

if TYPE_CHECKING:
    from littlefs import LittleFS

MAIN = "/main.py"
FOLDER = "/hitdice"
SETTINGS = f"{FOLDER}/board.json"
PACKAGES = (hitdice_device, hitdice_rules)


def sources() -> dict[str, Path]:
    """Path under /lib -> file, for the code and fonts of both device packages."""
    found = {}
    for package in PACKAGES:
        folder = Path(package.__path__[0])
        for path in folder.rglob("*"):
            if path.suffix in (".py", ".bin") and not path.name.startswith("."):
                found[path.relative_to(folder.parent).as_posix()] = path
    return dict(sorted(found.items()))


def main_script() -> bytes:
    return bundled("main.py", "firmware/main.py").read_bytes()


def compiled(name: str, source: Path) -> bytes:
    """Bytecode for every MicroPython since 1.19. `name` is what tracebacks will show."""
    import mpy_cross

    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "out.mpy")
        process = mpy_cross.run("-o", output, "-s", name, source, stderr=subprocess.PIPE)
        complaint = process.communicate()[1].decode(errors="replace").strip()
        if process.returncode:
            raise Problem(f"{name} does not compile: {complaint}", "Mend it, or reinstall hitdice.")
        return output.read_bytes()


def firmware_files(board: Board) -> dict[str, bytes]:
    """Path on the board -> content. main.py is last, since it starts all the rest."""
    files = {}
    for name, source in sources().items():
        if source.suffix == ".py":
            files[f"/lib/{name.removesuffix('.py')}.mpy"] = compiled(name, source)
        else:
            files[f"/lib/{name}"] = source.read_bytes()
    return files | {SETTINGS: board.to_json(), MAIN: main_script()}


def file_system(build: Build, image: bytes | None = None) -> "LittleFS":
    """Mount an image, or a new one. MicroPython silently reformats any other geometry."""
    from littlefs import LittleFS, UserContext

    context = UserContext(build.blocks * BLOCK)
    if image is not None:
        context.buffer = bytearray(image)
    system = LittleFS(
        context,
        mount=False,
        block_size=BLOCK,
        block_count=build.blocks,
        read_size=32,
        prog_size=256,
        cache_size=1024,
        lookahead_size=32,
        block_cycles=100,
        disk_version=0x00020001,
    )
    if image is None:
        system.format()
    system.mount()
    return system


def file_system_image(build: Build, files: Mapping[str, bytes]) -> bytes:
    system = file_system(build)
    for path, content in files.items():
        if folder := path.rpartition("/")[0]:
            system.makedirs(folder, exist_ok=True)
        with system.open(path, "wb") as file:
            file.write(content)
    system.unmount()
    return bytes(system.context.buffer)
