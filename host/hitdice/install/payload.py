"""The files that make a board a Hit Dice."""

import subprocess
import tempfile
from pathlib import Path

import hitdice_device
import hitdice_rules
from hitdice.boards import Board, bundled
from hitdice.errors import Problem

MAIN = "/main.py"
FOLDER = "/hitdice"
SETTINGS = f"{FOLDER}/board.json"
CRASH = f"{FOLDER}/crash.txt"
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


def library_files() -> dict[str, bytes]:
    """Path on the board -> content, for everything under /lib."""
    files = {}
    for name, source in sources().items():
        if source.suffix == ".py":
            files[f"/lib/{name.removesuffix('.py')}.mpy"] = compiled(name, source)
        else:
            files[f"/lib/{name}"] = source.read_bytes()
    return files


def firmware_files(board: Board) -> dict[str, bytes]:
    return library_files() | {SETTINGS: board.to_json(), MAIN: main_script()}
