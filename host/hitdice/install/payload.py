"""Builds the files that are installed on a board: compiled code, settings and main.py."""

import ast
import hashlib
import json
import re
import struct
import subprocess
import symtable
import tempfile
import zlib
from functools import cache
from itertools import accumulate
from pathlib import Path

from hitdice import optional, text
from hitdice.boards import BoardProfile
from hitdice.boards.builds import MODELS, Build
from hitdice.errors import Problem
from hitdice.install.game_index import game_indexes
from hitdice.install.radio import needs_radio
from hitdice.install.source import main_script, sources
from hitdice_rules import VERSION

MAIN = "/main.py"
FOLDER = "/hitdice"
SETTINGS = f"{FOLDER}/board.json"
CRASH = f"{FOLDER}/crash.txt"
MOD = "/mod.py"
MANIFEST = "/lib/hitdice_device/manifest.json"  # what was installed, for `doctor`
_DEFAULT_REMEDY = "Mend it, or reinstall hitdice."
RULES = "/lib/hitdice_rules.mpy"  # a folder for this one file would take two blocks of flash
_PACKAGE_FILES = {
    "hitdice_device/__init__.py": "/lib/hitdice_device/__init__.mpy",
    "hitdice_rules/__init__.py": RULES,
}
_LOADER = "hitdice_device/archive.py"
# Added to each package's __init__, so that its modules are looked for in the archive.
_ARCHIVE_PATH_HOOK = b"""
from hitdice_device import archive
__path__ = archive.ROOT + "/" + __name__[len("hitdice_")]
"""


def compiled(name: str, source: bytes, remedy: str = _DEFAULT_REMEDY) -> bytes:
    """Compile a module to bytecode that every MicroPython since 1.19 runs.

    Tracebacks will name the module rather than the file.
    """
    optional.require("mpy_cross")
    import mpy_cross

    # A board already has the module's name in RAM, so using it as the file name costs nothing.
    module = name.removesuffix(".py").replace("/", ".")
    with tempfile.TemporaryDirectory() as folder:
        source_file, output_file = Path(folder, "in.py"), Path(folder, "out.mpy")
        source_file.write_bytes(without_typing(source))
        process = mpy_cross.run(
            "-o", output_file, "-s", module, source_file, stderr=subprocess.PIPE
        )
        error_text = process.communicate()[1].decode(errors="replace").strip()
        error_text = error_text.replace(str(source_file), name)
        if process.returncode:
            raise Problem(f"{name} does not compile: {error_text}", remedy)
        return output_file.read_bytes()


@cache
def bytecode_version() -> int:
    """Return the .mpy version that the compiler writes. A board runs only one version."""
    return compiled("empty.py", b"")[1]


def archive(modules: dict[str, bytes]) -> bytes:
    """Pack the modules into one file, in the format that `hitdice_device.archive` describes."""
    folders = sorted({path.rpartition("/")[0] for path in modules})
    keys = [zlib.crc32(path.encode()) & 0x3FFFFFFF for path in [*modules, *folders]]
    *starts, _ = accumulate(map(len, modules.values()), initial=4 + 8 * len(keys))
    index = [len(keys), *keys, *starts, *[0] * len(folders)]
    return struct.pack(f">{len(index)}I", *index) + b"".join(modules.values())


def without_typing(source: bytes) -> bytes:
    """Replace `if TYPE_CHECKING:` with `if False:`, so that the compiler leaves the block out.

    The assignment to that name is removed too, since each global takes RAM. These are the only
    changes made to the source. They are made only where they cannot affect behaviour: the module
    sets TYPE_CHECKING to False before any such block, and uses the name nowhere else.
    """
    try:
        tree = ast.parse(source)
    except SyntaxError:  # the compiler will say where
        return source
    assignments = [node for node in tree.body if ast.unparse(node) == "TYPE_CHECKING = False"]
    if not assignments:
        return source
    assigned_on = assignments[0].lineno
    tests = [
        node.test
        for node in tree.body
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
        if node.lineno > assigned_on
    ]
    if source.count(b"TYPE_CHECKING") != 1 + len(tests) or b"import *" in source:
        return source
    lines = source.splitlines(keepends=True)
    lines[assigned_on - 1] = lines[assigned_on - 1].replace(b"TYPE_CHECKING = ", b"")
    for test in tests:
        lines[test.lineno - 1] = lines[test.lineno - 1].replace(b"TYPE_CHECKING", b"False")
    return b"".join(lines)


def _archive_path(path: str) -> str:
    """Shorten the package's name in a path to one letter: /hitdice_rules/x becomes /r/x."""
    return re.sub(r"hitdice_(.)\w*", r"\1", path, count=1)


@cache
def library_files(checkout: Path | None = None) -> dict[str, bytes]:
    """Return the content of every file to install under /lib, by its path on the board."""
    files, packed = {}, {}
    indexes = game_indexes(checkout)
    for name, path in sources(checkout).items():
        source = path.read_bytes()
        target = f"/{name.removesuffix('.py')}.mpy"
        if path.suffix != ".py":
            packed[_archive_path(f"/{name}")] = source
        elif name in _PACKAGE_FILES:
            files[_PACKAGE_FILES[name]] = compiled(name, source + _ARCHIVE_PATH_HOOK)
        elif name == _LOADER:
            files[f"/lib{target}"] = compiled(name, source)
        else:
            packed[_archive_path(target)] = compiled(name, source + indexes.get(name, b""))
    files["/lib/hitdice_device/code.bin"] = archive(packed)
    return files | {MANIFEST: manifest(files)}


def manifest(files: dict[str, bytes]) -> bytes:
    """Return JSON that records this version and each file's digest.

    The digests are shortened so that littlefs can store the manifest without a block of its own.
    """
    digests = {path: hashlib.sha256(data).hexdigest()[:16] for path, data in files.items()}
    return json.dumps({"version": VERSION, "files": digests}).encode()


def mod_files(path: Path | None) -> dict[str, bytes]:
    """Return the user's mod as a file to install, after checking that it compiles.

    A mod is installed as source, so that it can be edited on the board.
    """
    if not path:
        return {}
    source = text.read(str(path), "A mod is a Python file, saved as plain UTF-8 text.").encode()
    compiled(path.name, source, "Mend it, and try again.")
    return {MOD: source}


def mod_warnings(files: dict[str, bytes], build: Build | None) -> list[str]:
    """Return a warning for each reason why the mod in `files` would not work under this build."""
    if MOD not in files:
        return []
    warnings = []
    if not _may_define(files[MOD], "on_result"):
        warnings.append(
            "The mod has no function called on_result, so the board will report an error and "
            "switch the mod off. Define `on_result(result)`, or check its spelling."
        )
    if build and build != MODELS["pico2-w"] and needs_radio("mod", files):
        warnings.append(
            "The mod uses the radio, so it will not work. Only a Pico 2 W can use its radio with "
            "Hit Dice; a Pico W has too little RAM."
        )
    return warnings


def _may_define(source: bytes, name: str) -> bool:
    """Return False if the module certainly has no global of this name."""
    try:
        names = symtable.symtable(source.decode(), MOD, "exec").get_identifiers()
    except SyntaxError:  # MicroPython accepts a little that CPython does not
        return True
    return name in names or b"import *" in source


def firmware_files(board: BoardProfile, checkout: Path | None = None) -> dict[str, bytes]:
    """Return every file of a fresh install, by its path on the board."""
    return library_files(checkout) | {SETTINGS: board.to_json(), MAIN: main_script(checkout)}
