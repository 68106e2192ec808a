import pytest

from hitdice.boards import load_board
from hitdice.boards.builds import BLOCK
from hitdice.install.payload import firmware_files, sources, without_typing
from hitdice.install.source import description
from tests.firmware.storage.helpers import INSTALLED
from tests.tiers import micropython

IMPORT_ALL = """
import sys, vfs
vfs.umount("/")
vfs.mount(vfs.VfsPosix(sys.argv[1]), "/")
sys.path[:] = ["/lib"]
for name in sys.argv[2:]:
    __import__(name)
from hitdice_device.ui.text import BIG, NORMAL, SMALL
fonts = BIG, NORMAL, SMALL
print(sys.modules["hitdice_rules.dice"].__file__, *[font.width("Éowyn") > 0 for font in fonts])
try:
    import hitdice_rules.nothing
except ImportError:
    print("refused")
"""


@pytest.fixture(scope="module")
def files():
    pytest.importorskip("mpy_cross")
    return firmware_files(load_board("pico"))


@pytest.mark.micropython
def test_micropython_imports_every_module_and_its_fonts_as_installed(tmp_path, files):
    for path, content in files.items():
        (tmp_path / path[1:]).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path[1:]).write_bytes(content)
    (tmp_path / "check.py").write_text(IMPORT_ALL, "utf-8")
    names = [name[:-3].replace("/", ".") for name in sources() if name.endswith(".py")]
    portable = [name for name in names if ".drivers." not in name and "__init__" not in name]
    printed = micropython(tmp_path / "check.py", tmp_path, *reversed(portable))
    assert printed.split() == ["/~/r/dice.mpy", *["True"] * 3, "refused"]


@pytest.mark.needs("littlefs")
def test_10000_records_fit_beside_the_firmware_on_the_smallest_flash(files):
    from hitdice.install.filesystem import blocks_in_use, pack

    build = load_board("pico").build
    free = (build.blocks - len(blocks_in_use(pack(build, files)))) * BLOCK
    assert free >= 10000 * 100
    assert build.blocks * BLOCK - free <= INSTALLED, "tests/firmware/storage allows for less"


def test_an_installed_command_names_its_version_in_place_of_a_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("hitdice_device.__path__", [str(tmp_path / "site-packages/hitdice_device")])
    assert description(None).startswith("Using the firmware that came with hitdice 1.")


def test_typing_blocks_are_left_out_only_where_that_changes_nothing():
    source = b"TYPE_CHECKING = False\nif TYPE_CHECKING:\n    import typing\nelse:\n    x = 1\n"
    assert without_typing(source) == b"False\nif False:\n    import typing\nelse:\n    x = 1\n"
    for other in (source + b"print(TYPE_CHECKING)\n", b"from typing import TYPE_CHECKING\n"):
        assert without_typing(other) == other
