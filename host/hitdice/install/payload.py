"""The files that make a board a Hit Dice."""

import ast
import hashlib
import json
import re
import struct
import subprocess
import tempfile
import zlib
from functools import cache
from itertools import accumulate
from pathlib import Path

from hitdice import optional, text
from hitdice.boards import BoardProfile
from hitdice.errors import Problem
from hitdice.install.game_index import game_indexes
from hitdice.install.source import main_script, sources
from hitdice_rules import VERSION

MAIN = "/main.py"
FOLDER = "/hitdice"
SETTINGS = f"{FOLDER}/board.json"
CRASH = f"{FOLDER}/crash.txt"
MOD = "/mod.py"
MANIFEST = "/lib/hitdice_device/manifest.json"  # what was installed, for `doctor`
_MEND = "Mend it, or reinstall hitdice."
RULES = "/lib/hitdice_rules.mpy"  # a folder for this one file would take two blocks of flash
_PACKAGE_FILES = {
    "hitdice_device/__init__.py": "/lib/hitdice_device/__init__.mpy",
    "hitdice_rules/__init__.py": RULES,
}
_LOADER = "hitdice_device/archive.py"
# Added to each package's __init__, so that its modules are looked for in the archive.
_SIGNPOST = b"""
from hitdice_device import archive
__path__ = archive.ROOT + "/" + __name__[len("hitdice_")]
"""


def compiled(name: str, source: bytes, remedy: str = _MEND) -> bytes:
    """Bytecode for every MicroPython since 1.19. Tracebacks will name the module."""
    optional.require("mpy_cross")
    import mpy_cross

    module = name.removesuffix(".py").replace("/", ".")  # a board has that text in RAM anyway
    with tempfile.TemporaryDirectory() as folder:
        given, made = Path(folder, "in.py"), Path(folder, "out.mpy")
        given.write_bytes(without_typing(source))
        process = mpy_cross.run("-o", made, "-s", module, given, stderr=subprocess.PIPE)
        complaint = process.communicate()[1].decode(errors="replace").strip()
        complaint = complaint.replace(str(given), name)
        if process.returncode:
            raise Problem(f"{name} does not compile: {complaint}", remedy)
        return made.read_bytes()


@cache
def bytecode_version() -> int:
    """The .mpy version that the compiler writes. A board runs only its own."""
    return compiled("empty.py", b"")[1]


def archive(modules: dict[str, bytes]) -> bytes:
    """The format is described, and read, by `hitdice_device.archive`."""
    folders = sorted({path.rpartition("/")[0] for path in modules})
    keys = [zlib.crc32(path.encode()) & 0x3FFFFFFF for path in [*modules, *folders]]
    *starts, _ = accumulate(map(len, modules.values()), initial=4 + 8 * len(keys))
    index = [len(keys), *keys, *starts, *[0] * len(folders)]
    return struct.pack(f">{len(index)}I", *index) + b"".join(modules.values())


def without_typing(source: bytes) -> bytes:
    """Write `if False:` for `if TYPE_CHECKING:`, so that the compiler leaves the block out.

    The assignment to that name goes too, since each global takes RAM. These are the only changes
    made to the source. They are made only where they change nothing: the module sets TYPE_CHECKING
    to False before any such block, and uses the name nowhere else.
    """
    try:
        tree = ast.parse(source)
    except SyntaxError:  # the compiler will say where
        return source
    flags = [s for s in tree.body if ast.unparse(s) == "TYPE_CHECKING = False"][:1]
    tests = [
        s.test
        for s in tree.body
        if isinstance(s, ast.If) and ast.unparse(s.test) == "TYPE_CHECKING"
        if flags and s.lineno > flags[0].lineno
    ]
    if not flags or source.count(b"TYPE_CHECKING") != 1 + len(tests) or b"import *" in source:
        return source
    lines = source.splitlines(keepends=True)
    lines[flags[0].lineno - 1] = lines[flags[0].lineno - 1].replace(b"TYPE_CHECKING = ", b"")
    for test in tests:
        lines[test.lineno - 1] = lines[test.lineno - 1].replace(b"TYPE_CHECKING", b"False")
    return b"".join(lines)


def _shortened(path: str) -> str:
    return re.sub(r"hitdice_(.)\w*", r"\1", path, count=1)


@cache
def library_files(checkout: Path | None = None) -> dict[str, bytes]:
    """Path on the board -> content, for everything under /lib."""
    files, packed = {}, {}
    indexes = game_indexes(checkout)
    for name, path in sources(checkout).items():
        source, target = path.read_bytes(), f"/{name.removesuffix('.py')}.mpy"
        if path.suffix != ".py":
            packed[_shortened(f"/{name}")] = source
        elif name in _PACKAGE_FILES:
            files[_PACKAGE_FILES[name]] = compiled(name, source + _SIGNPOST)
        elif name == _LOADER:
            files[f"/lib{target}"] = compiled(name, source)
        else:
            packed[_shortened(target)] = compiled(name, source + indexes.get(name, b""))
    files["/lib/hitdice_device/code.bin"] = archive(packed)
    return files | {MANIFEST: manifest(files)}


def manifest(files: dict[str, bytes]) -> bytes:
    """Short enough for littlefs to keep it without a block of its own."""
    digests = {path: hashlib.sha256(data).hexdigest()[:16] for path, data in files.items()}
    return json.dumps({"version": VERSION, "files": digests}).encode()


def mod_files(path: Path | None) -> dict[str, bytes]:
    """It goes as source, so that it can be edited on the board."""
    if not path:
        return {}
    source = text.read(str(path)).encode()
    compiled(path.name, source, "Mend it, and try again.")
    return {MOD: source}


def firmware_files(board: BoardProfile, checkout: Path | None = None) -> dict[str, bytes]:
    return library_files(checkout) | {SETTINGS: board.to_json(), MAIN: main_script(checkout)}
