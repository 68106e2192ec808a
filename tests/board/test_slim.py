import ast
import sys
from types import ModuleType

import pytest

from hitdice.install.aliases import aliases
from hitdice.install.slim import slim
from tests import tiers
from tests.device import masher

LIBRARY = """\
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LOW, HIGH = -1, 9
GREETING = "long enough to stay where it is"


class Refused(Exception):
    pass


def _clamp(value: "Any", ceiling=HIGH):
    return min(max(value, LOW), ceiling)


def check(amount, limit=HIGH):
    if _clamp(amount) > limit:
        raise Refused(
            "Too much",
            "Give "
            "less.",
        )
    return LOW**2 + amount
"""
USER = "from pack.library import HIGH, check\nfrom pack import library\n"
USER += "def main(most):\n    return check(HIGH + library.LOW, limit=most)\n"


def test_names_and_remedies_go_and_behaviour_and_line_numbers_stay(monkeypatch):
    slimmed = slim({"pack.library": LIBRARY, "pack.user": USER})
    for gone in ("TYPE_CHECKING", "HIGH", "LOW", "_clamp", "check", "ceiling", "amount", "less"):
        assert gone not in "".join(slimmed.values())
    for name in ("pack", *slimmed):
        monkeypatch.setitem(sys.modules, name, ModuleType(name))
    for name, source in slimmed.items():
        exec(source, vars(sys.modules[name]))
    user = sys.modules["pack.user"]
    assert user.main(8) == 9
    with pytest.raises(sys.modules["pack.library"].Refused, match="Too much") as caught:
        user.main(7)
    assert caught.traceback[-1].lineno == LIBRARY.splitlines().index("        raise Refused(")


def test_private_attributes_of_one_family_of_classes_stay_apart():
    base = "class Base:\n    def __init__(self):\n        self._one = 1\n"
    child = "from pack.base import Base\nclass Child(Base):\n    _two = 2\n"
    stranger = "class Other:\n    _six = 6\n"
    sources = {"pack.base": base, "pack.child": child, "pack.stranger": stranger}
    short = aliases({name: ast.parse(source) for name, source in sources.items()})
    assert short["_one"] != short["_two"] and len(set(short.values())) < len(short)


@pytest.mark.micropython
def test_the_slimmed_firmware_plays_exactly_as_its_source_does(tmp_path):
    files = [*tiers.ROOT.glob("shared_rules/**/*.py"), *tiers.ROOT.glob("firmware/*/**/*.py")]
    # What drives the firmware has to be given the same aliases.
    files += [tiers.ROOT / f"host/hitdice/virtual/{name}.py" for name in ("parts", "bench")]
    modules = {".".join(f.relative_to(tiers.ROOT).with_suffix("").parts[1:]): f for f in files}
    modules |= {
        f"tests.device.{n}": tiers.ROOT / f"tests/device/{n}.py" for n in ("bench", "masher")
    }
    slimmed = slim({module: file.read_text("utf-8") for module, file in modules.items()})
    copies = {modules[module]: text.encode() for module, text in slimmed.items()}
    for pattern in ("firmware/**/*.bin", "host/hitdice/**/*.py", "tests/device/*.py"):
        copies = {file: file.read_bytes() for file in tiers.ROOT.glob(pattern)} | copies
    for file, content in copies.items():
        copy = tmp_path / file.relative_to(tiers.ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(content)
    script = tmp_path / "tests/device/masher.py"
    for game in ("pool", "step"):
        printed = tiers.micropython(script, tmp_path / game, game, 5, 3000, root=tmp_path)
        plain = tiers.micropython(masher.__file__, tmp_path / f"{game}2", game, 5, 3000)
        assert printed == plain
