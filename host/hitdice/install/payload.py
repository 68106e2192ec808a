"""The files that make a board a Hit Dice."""

import struct
import subprocess
import tempfile
import zlib
from itertools import accumulate
from pathlib import Path

import mpy_cross

import hitdice_device
import hitdice_rules
from hitdice.boards import Board, bundled
from hitdice.errors import Problem

MAIN = "/main.py"
FOLDER = "/hitdice"
SETTINGS = f"{FOLDER}/board.json"
CRASH = f"{FOLDER}/crash.txt"
PACKAGES = (hitdice_device, hitdice_rules)
_LOADER = "hitdice_device/archive.py"
# Added to each package's __init__, so that its modules are looked for in the archive.
_SIGNPOST = b"""
from hitdice_device.archive import ROOT
__path__ = ROOT + "/" + __name__
"""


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


def compiled(name: str, source: bytes) -> bytes:
    """Bytecode for every MicroPython since 1.19. `name` is what tracebacks will show."""
    with tempfile.TemporaryDirectory() as folder:
        given, made = Path(folder, "in.py"), Path(folder, "out.mpy")
        given.write_bytes(source)
        process = mpy_cross.run("-o", made, "-s", name, given, stderr=subprocess.PIPE)
        complaint = process.communicate()[1].decode(errors="replace").strip()
        if process.returncode:
            raise Problem(f"{name} does not compile: {complaint}", "Mend it, or reinstall hitdice.")
        return made.read_bytes()


def archive(modules: dict[str, bytes]) -> bytes:
    """The format is described, and read, by `hitdice_device.archive`."""
    folders = sorted({path.rpartition("/")[0] for path in modules})
    keys = [zlib.crc32(path.encode()) for path in [*modules, *folders]]
    *starts, _ = accumulate(map(len, modules.values()), initial=4 + 8 * len(keys))
    index = [len(keys), *keys, *starts, *[0] * len(folders)]
    return struct.pack(f">{len(index)}I", *index) + b"".join(modules.values())


def library_files() -> dict[str, bytes]:
    """Path on the board -> content, for everything under /lib."""
    files, packed = {}, {}
    for name, path in sources().items():
        source, target = path.read_bytes(), f"/{name.removesuffix('.py')}.mpy"
        if path.suffix != ".py":
            files[f"/lib/{name}"] = source
        elif name == _LOADER:
            files[f"/lib{target}"] = compiled(name, source)
        elif name.partition("/")[2] == "__init__.py":
            files[f"/lib{target}"] = compiled(name, source + _SIGNPOST)
        else:
            packed[target] = compiled(name, source)
    return files | {"/lib/hitdice_device/code.bin": archive(packed)}


def firmware_files(board: Board) -> dict[str, bytes]:
    return library_files() | {SETTINGS: board.to_json(), MAIN: main_script()}
