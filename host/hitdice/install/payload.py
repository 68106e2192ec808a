"""The files that make a board a Hit Dice."""

import struct
import subprocess
import tempfile
import zlib
from functools import cache
from itertools import accumulate
from pathlib import Path

import hitdice_device
import hitdice_rules
from hitdice import optional
from hitdice.boards import Board, bundled
from hitdice.errors import Problem
from hitdice.install.slim import slim

MAIN = "/main.py"
FOLDER = "/hitdice"
SETTINGS = f"{FOLDER}/board.json"
CRASH = f"{FOLDER}/crash.txt"
PACKAGES = (hitdice_device, hitdice_rules)
_MEND = "Mend it, or reinstall hitdice."
_LOADER = "hitdice_device/archive.py"
# Added to each package's __init__, so that its modules are looked for in the archive.
_SIGNPOST = """
from hitdice_device import archive
__path__ = archive.ROOT + "/" + __name__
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
    """Bytecode for every MicroPython since 1.19. Tracebacks will name the module."""
    optional.require("mpy_cross")
    import mpy_cross

    module = name.removesuffix(".py").replace("/", ".")  # a board has that text in RAM anyway
    with tempfile.TemporaryDirectory() as folder:
        given, made = Path(folder, "in.py"), Path(folder, "out.mpy")
        given.write_bytes(source)
        process = mpy_cross.run("-o", made, "-s", module, given, stderr=subprocess.PIPE)
        complaint = process.communicate()[1].decode(errors="replace").strip()
        if process.returncode:
            raise Problem(f"{name} does not compile: {complaint}", _MEND)
        return made.read_bytes()


@cache
def bytecode_version() -> int:
    """The .mpy version that the compiler writes. A board runs only its own."""
    return compiled("empty.py", b"")[1]


def archive(modules: dict[str, bytes]) -> bytes:
    """The format is described, and read, by `hitdice_device.archive`."""
    folders = sorted({path.rpartition("/")[0] for path in modules})
    keys = [zlib.crc32(path.encode()) for path in [*modules, *folders]]
    *starts, _ = accumulate(map(len, modules.values()), initial=4 + 8 * len(keys))
    index = [len(keys), *keys, *starts, *[0] * len(folders)]
    return struct.pack(f">{len(index)}I", *index) + b"".join(modules.values())


def slimmed() -> dict[str, bytes]:
    """Path under /lib -> the source that is compiled for it."""
    paths = {name: path for name, path in sources().items() if path.suffix == ".py"}
    modules = {name: name[:-3].removesuffix("/__init__").replace("/", ".") for name in paths}
    texts = {modules[name]: path.read_text("utf-8") for name, path in paths.items()}
    try:
        texts = slim(texts | {p.__name__: texts[p.__name__] + _SIGNPOST for p in PACKAGES})
    except SyntaxError as error:
        raise Problem(f"{error.filename} does not compile: {error}.", _MEND) from error
    return {name: texts[module].encode() for name, module in modules.items()}


@cache
def library_files() -> dict[str, bytes]:
    """Path on the board -> content, for everything under /lib."""
    files, packed = {}, {}
    code = slimmed()
    for name, path in sources().items():
        source, target = code.get(name) or path.read_bytes(), f"/{name.removesuffix('.py')}.mpy"
        if path.suffix != ".py":
            files[f"/lib/{name}"] = source
        elif name == _LOADER or name.partition("/")[2] == "__init__.py":
            files[f"/lib{target}"] = compiled(name, source)
        else:
            packed[target] = compiled(name, source)
    return files | {"/lib/hitdice_device/code.bin": archive(packed)}


def firmware_files(board: Board) -> dict[str, bytes]:
    return library_files() | {SETTINGS: board.to_json(), MAIN: main_script()}
