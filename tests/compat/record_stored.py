"""Writes the fixtures of one stored format: python -m tests.compat.record_stored 3.

Release 1.1 wrote format 2, and this checkout writes format 3. The files stand for what users have
stored, so this refuses to write them again.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import hitdice.virtual  # noqa: F401 (installs framebuf, which test_story needs)
from tests.compat.record import lasting, save
from tests.compat.recording import play
from tests.compat.releases import FORMAT_2, FORMAT_3, Device, Host, check_out
from tests.host.core.test_story import EVENINGS
from tests.rigs import board_profiles
from tests.tiers import ROOT

EXTRAS = [
    "rolls add Ability 4d6 drop lowest",
    "roll ability",
    "set Hob share full",
    "condition Pip prone",
    "room enter 2",
    "room trap --party",
    "undo",
    "room enter 4",
    "FOE side party",
    "flee --party",
    "room enter 3",
]
FORMAT_3_EXTRAS = [
    *EXTRAS[:-3],
    "foe {foe} --count 2",
    *EXTRAS[-3:],
    "flee --party",
    "set Brand player Sam",
    "random load weather.txt",
    "random roll weather",
    "dungeon new generated.toml --rooms 4 --seed 1",
    "room load generated.toml",
    "room edit 101 --trap 'Darts: harm 1d2-1'",
    "room enter {lair}",
    "room take {item} --by Hob",
    "room trap Brand --room 101 --dice 1",
    "loot 2d6x10",
    "room reveal",
    "condition Brand Pip dazed --rounds 9",
    "harm Brand",
    "AMEND --target Pip",
]
# A lair is a room of the sample dungeon that has waiting creatures and an item.
BY_GAME = {
    "pool": {"foe": "Orc", "lair": 6, "item": "flask"},
    "step": {"foe": "Werewolf", "lair": 101, "item": "Poison"},
}
EXPORTS = ["export export.json", "export library.toml", "export party.csv --only party"]
PROFILES = {
    "pool": "battery = true\n" + board_profiles.KNOB + "steps = 2\nreverse = true\n",
    "step": board_profiles.SSD1315.replace("back = 13", 'tilt = 14\nactive_high = ["ok"]'),
}
VIEWS = ["status", "log --all", "room", "homebrew", "rolls", "verify"]


FORMAT_3_VIEWS = ["room show 101", "random", "random show weather", "map map.svg --force"]


def reading(game, more_views):
    """The lines that open each kind of file, and show all that is in it."""
    views = VIEWS + more_views
    lines = [f"-c campaign.hitdice {view}" for view in views]
    # A board has no maps or random tables.
    lines += [f"-c fetched.hitdice {line}" for line in ("--port BOARD sync", *VIEWS)]
    lines += [f"-c copy.hitdice {line}" for line in ("import export.json", *views)]
    parts = (f"new --game {game}", "import library.toml", "import party.csv", *views)
    lines += [f"-c parts.hitdice {line}" for line in parts]
    return [line + " --json" for line in (*lines, "boards profile.toml")]


def write(host, game, folder, extras):
    (folder / "recorded").mkdir(parents=True)
    (folder / "profile.toml").write_text(PROFILES[game], "utf-8")
    (folder / "weather.txt").write_text("Weather\n1-5: rain for {1d4} hours\n6: fog\n", "utf-8")
    with Device(host.source, folder / "board") as board:

        def run(line):
            return host.json(folder, f"-c campaign.hitdice --port {board.url} {line}")

        table = run(f"new --game {game}")
        for line in EVENINGS[game] + [line.format(**BY_GAME[game]) for line in extras]:
            last = table["creatures"][-1]["name"] if table["creatures"] else ""
            run(line.replace("AMEND", f"amend {table['head']}").replace("FOE", f'set "{last}"'))
            table = run("status")
        board.play("wait 2000", "ok*6", "wait 2000")
        for line in ("sync", *EXPORTS):
            run(line)
    shutil.rmtree(folder / "home")
    (folder / "weather.txt").unlink()
    (folder / "board/.lock").unlink()


def main(number, scratch):
    source = check_out("1.1", scratch / "1.1") if number == "2" else ROOT
    fixtures, extras, more_views = {
        "2": (FORMAT_2, EXTRAS, []),
        "3": (FORMAT_3, FORMAT_3_EXTRAS, FORMAT_3_VIEWS),
    }[number]
    with Host(source) as host:
        for game in EVENINGS:
            folder = fixtures / game
            write(host, game, folder, extras)
            lines = reading(game, more_views)
            runs = [list(play(host, scratch / f"{game}{n}", lines, True, folder)) for n in range(2)]
            assert not any(step["status"] for step in runs[0])
            save("stored", map(lasting, *runs), folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
