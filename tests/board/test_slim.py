import pytest

from hitdice.install.slim import slim
from tests import tiers
from tests.device import masher

LIBRARY = '''\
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
'''
USER = "from pack.library import HIGH, check\nfrom pack import library\n"
USER += "result = check(HIGH + library.LOW, limit=8)\n"


def test_names_and_remedies_go_and_behaviour_and_line_numbers_stay():
    slimmed = slim({"pack.library": LIBRARY, "pack.user": USER})
    for gone in ("TYPE_CHECKING", "HIGH", "LOW", "_clamp", "ceiling", "amount", "less"):
        assert gone not in "".join(slimmed.values())
    library = {}
    exec(slimmed["pack.library"], library)
    assert library["check"](3, limit=8) == 4 and library["GREETING"]
    with pytest.raises(library["Refused"], match="Too much") as caught:
        library["check"](9, 8)
    assert caught.traceback[-1].lineno == LIBRARY.splitlines().index("        raise Refused(")
    assert slimmed["pack.user"].splitlines()[2] == "result = check((9) + (-1), limit=8)"


@pytest.mark.micropython
def test_the_slimmed_firmware_plays_exactly_as_its_source_does(tmp_path):
    files = [*tiers.ROOT.glob("shared_rules/**/*.py"), *tiers.ROOT.glob("firmware/*/**/*.py")]
    files += [tiers.ROOT / "host/hitdice/virtual/parts.py"]  # which uses one of their constants
    modules = {".".join(f.relative_to(tiers.ROOT).with_suffix("").parts[1:]): f for f in files}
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
