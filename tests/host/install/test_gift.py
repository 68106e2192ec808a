"""`uf2 --with-campaign`, `--source` and `--mod`, and `examples`."""

import shutil

import pytest

from hitdice.boards.builds import BLOCK, BUILDS, FLASH_BASE
from hitdice.campaign.store import Campaign
from hitdice.install.payload import library_files
from tests.rigs.command_line import Shell
from tests.rigs.simulated_link.board import HeadlessBoard
from tests.rigs.simulated_link.ends import Laptop, assert_in_step, library_of, pair
from tests.rigs.uf2_images import blocks_of, made_up_image
from tests.rigs.virtual_board.bench import Bench
from tests.rigs.virtual_board.fingers import Fingers
from tests.tiers import ROOT

pytestmark = pytest.mark.needs("mpy_cross")
filesystem = pytest.importorskip("hitdice.install.filesystem", exc_type=ModuleNotFoundError)


@pytest.fixture
def hit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Shell("-c dm.hitdice --offline")


def made(hit, tmp_path, options, build="RPI_PICO"):
    """The files in the image."""
    (tmp_path / "in.uf2").write_bytes(made_up_image(build))
    hit(f"uf2 --micropython in.uf2 -o out.uf2 {options}")
    flash = bytearray(b"\xff" * BUILDS[build].blocks * BLOCK)
    for block in blocks_of((tmp_path / "out.uf2").read_bytes()):
        if (at := block.address - FLASH_BASE - BUILDS[build].filesystem_offset) >= 0:
            flash[at : at + 256] = block.data
    return filesystem.unpack(bytes(flash))


def unwrapped(files, folder):
    for path, data in files.items():
        if path.startswith("/hitdice/"):
            target = folder / path.removeprefix("/hitdice/")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)
    return HeadlessBoard(folder)


def test_a_gift_starts_with_the_campaign_and_both_ends_can_move_before_they_meet(hit, tmp_path):
    for line in (
        "examples",
        "new --game pool",
        "import examples/party-pool.csv",
        "room load examples/salt-cellar.toml",
        "rolls add Hoard 3d6x10",
        "note --secret The miller lies",
    ):
        hit(line)
    files = made(hit, tmp_path, "--with-campaign")
    assert not any(b"miller lies" in data for data in files.values())
    assert "/hitdice/seed" not in files
    gift, laptop = unwrapped(files, tmp_path / "gift"), Laptop(tmp_path / "dm.hitdice")
    fingers = Fingers(Bench(tmp_path / "gift"))
    assert [one.name for one in fingers.table.creatures] == laptop.names() != []
    fingers.menu("Roll dice", "Hoard")
    fingers.menu("Enter room", "Room 1")
    gift.reset()
    hit("room remove 2")
    hit("rename Pip Pippin")
    report = laptop.sync(gift)
    assert (report.pulled, report.pushed, report.backups, report.set_aside) == (2, 1, [], [])
    assert_in_step(gift, laptop)
    assert not any(line.startswith(b'["room",2,') for line in library_of(gift))


def test_making_a_gift_does_not_part_a_laptop_from_its_own_board(hit, tmp_path):
    table, laptop = pair(tmp_path)
    table.do("roll", 1, 6)
    hit("roll 1d8")
    made(hit, tmp_path, "--with-campaign")
    assert laptop.sync(table).backups == []
    assert_in_step(table, laptop)


def test_a_history_too_long_for_the_gift_is_cut_to_fit_and_still_syncs(hit, tmp_path):
    laptop = Laptop(tmp_path / "dm.hitdice", "pool")
    laptop.do("add")
    with laptop.session() as session, session.campaign.transaction():
        for _ in range(2800):
            session.do("roll", [100, 1000])
    files = made(hit, tmp_path, "--with-campaign --model pico-w")
    gift = unwrapped(files, tmp_path / "gift")
    assert 1 < gift.journal.oldest < 2000
    gift.do("add")
    assert laptop.sync(gift).pulled == 1 and laptop.read(Campaign.gaps) == []


def test_an_edited_checkout_is_noticed_and_installed_only_when_named(hit, tmp_path):
    for folder in ("firmware", "shared_rules"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    made(hit, tmp_path, "")
    again = "uf2 --micropython in.uf2 -o out.uf2 "
    assert hit.run(again).err.startswith(
        f"Using the firmware from the checkout in {ROOT}.\nWarning: Copying"
    )
    screen = tmp_path / "firmware/hitdice_device/screens/welcome.py"
    screen.write_bytes(screen.read_bytes().replace(b"Just roll dice", b"Only the bones"))
    assert made(hit, tmp_path, "").items() >= library_files().items()
    assert f"--source {tmp_path.resolve()}" in hit.run(again).err
    files = made(hit, tmp_path, "--source firmware")
    assert b"Only the bones" in files["/lib/hitdice_device/code.bin"]
    said = hit.run(again + "--source .").err
    assert f"checkout in {tmp_path.resolve()}." in said and "differs" not in said


def test_a_mod_goes_in_as_source_unless_it_cannot_compile(hit, tmp_path):
    (tmp_path / "mine.py").write_text("# Zoë's\ndef on_result(result): pass\n", "utf-16")
    assert "# Zoë's".encode() in made(hit, tmp_path, "--mod mine.py")["/mod.py"]
    (tmp_path / "mine.py").write_text("def on_result(")
    assert "mine.py does not compile" in hit.refused("uf2 -o x.uf2 --mod mine.py")
    assert "not a checkout" in hit.refused("uf2 -o x.uf2 --source .")


def test_examples_never_replace_an_edited_one_unasked(hit, tmp_path):
    assert "salt-cellar.toml" in hit.json("examples")["files"]
    party = tmp_path / "examples/party-pool.csv"
    party.write_text("mine")
    assert (hit.json("examples")["kept"], party.read_text()) == (["party-pool.csv"], "mine")
    hit("examples --force")
    assert party.read_bytes() == (ROOT / "examples/party-pool.csv").read_bytes()
