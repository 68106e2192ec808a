"""Plays an evening in each sample dungeon, and takes the pictures in the DM's guide.

python tools/make_dm_pictures.py    (needs chromium on PATH)
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from hitdice.campaign.library import Library
from hitdice.cli import main as hitdice
from hitdice.core.session import Session, Target, open_session
from hitdice.virtual.device import VirtualDevice
from hitdice.virtual.picture import picture, sheet
from hitdice_rules.dice import Dice, Generator
from hitdice_rules.step.state import StepCreature
from hitdice_rules.table import DEAD, FOE, PARTY

ROOT = Path(__file__).parent.parent
IMAGES = ROOT / "docs" / "images"
DUNGEONS = {
    "pool": ("salt-cellar", "The Salt Cellar"),
    "step": ("drowned-mill", "The Drowned Mill"),
}


def prepare(game: str, path: Path) -> list[str]:
    """Make a campaign with the sample party and dungeon. Returns the options that select it."""
    options = ["-c", str(path), "--offline"]
    rules = ["--rule", "death_table=on"] if game == "step" else []
    hitdice([*options, "new", "--game", game, *rules])
    for name in (f"party-{game}.csv", DUNGEONS[game][0] + ".toml"):
        hitdice([*options, "import", str(ROOT / "examples" / name)])
    return options


def play(session: Session, seed: int) -> None:
    """Play every room by taking the suggested actions, and rest after every second room."""
    dice = Dice(Generator(bytes([seed])))
    with session.draft() as draft:
        game, table = draft.ledger.game, draft.table
        for room in Library(session.campaign.library()).rooms.values():
            draft.do("enter", room.enter_args(), dice)
            if table.waiting:
                draft.do("reveal", [room.number, table.waiting], dice)
            while table.in_fight():
                verb, args = game.suggest(table, draft.ledger.done) or ("retreat", [])
                draft.do(
                    verb if table.standing(PARTY) or table.standing(FOE) else "end", args, dice
                )
            if game.name == "pool" and table.treasure:
                draft.do("loot")
            for player in table.side(PARTY):
                if player.state == DEAD:
                    draft.do("replace", [player.id])
                elif isinstance(player, StepCreature) and player.is_bleeding():
                    draft.do("tend", [player.id])
            if room.number % 2 == 0:
                draft.do("day", [], dice)
        if game.name == "pool":
            draft.do("leave")


def device_screens(options: list[str], flash: Path) -> Image.Image:
    """Return a sheet of the board's screens for choosing, entering and looking up a room."""
    # The presses before each picture. The four ups reach DM's hand, from the end of the main menu.
    presses = ("", "ok", "down ok", "back back up up up up ok", "ok", "ok")
    hitdice([*options, "room", "enter", "2"])
    with VirtualDevice(flash, seed=0) as device:
        device.start()
        online = [option for option in options if option != "--offline"]
        hitdice([*online, "--port", device.url, "sync"])
        with device.paused() as bench:
            bench.power_cycle()
            pictures = []
            for names in presses:
                bench.press(*names.split(), pause=3000)
                pictures.append(picture(bench.frame, scale=2))
    return sheet(pictures)


def screenshot(page: Path, image: Path, height: int) -> None:
    """Save a screenshot of a web page."""
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking "
    flags += "disable-component-update disable-sync hide-scrollbars"
    # Chromium refuses to run its sandbox as root.
    flags += " no-sandbox" if hasattr(os, "geteuid") and os.geteuid() == 0 else ""
    command = [shutil.which("chromium") or sys.exit("This needs chromium on PATH.")]
    command += [f"--{flag}" for flag in flags.split()]
    command += [f"--user-data-dir={page.parent / 'browser'}", f"--window-size=920,{height}"]
    subprocess.run(
        [*command, f"--screenshot={image}", page.as_uri()], check=True, capture_output=True
    )
    Image.open(image).convert("RGB").quantize(128).save(image, optimize=True)


def draw_generated_dungeon(folder: Path) -> None:
    """Draw the dungeon that docs/dungeon.md generates for the sample party."""
    options = ["-c", str(folder / "generated.hitdice"), "--offline"]
    rooms = str(folder / "crypt.toml")
    hitdice([*options, "new", "--game", "pool"])
    hitdice([*options, "import", str(ROOT / "examples" / "party-pool.csv")])
    hitdice([*options, "dungeon", "new", rooms, "--seed", "8"])
    hitdice([*options, "room", "load", rooms])
    hitdice([*options, "map", str(IMAGES / "map.svg")])


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["HITDICE_HOME"] = name
        draw_generated_dungeon(folder)
        screens = device_screens(prepare("pool", folder / "rooms.hitdice"), folder / "flash")
        screens.save(IMAGES / "dm-rooms.png", optimize=True)
        for game, (_, title) in DUNGEONS.items():
            path = folder / f"{game}.hitdice"
            options = prepare(game, path)
            with open_session(Target(campaign=str(path), port=None, offline=True)) as session:
                play(session, 1)
            page = folder / f"{game}.html"
            hitdice([*options, "report", str(page), "--title", title])
            screenshot(page, IMAGES / f"dm-report-{game}.png", 1870 if game == "pool" else 1620)


if __name__ == "__main__":
    main()
