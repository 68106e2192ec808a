"""How release 1.1 wrote tests/fixtures/format2: python -m tests.compat.record_format2.

Those files stand for what users have stored, so it refuses to write them again.
"""

import shutil
import tempfile
from pathlib import Path

import hitdice.virtual  # noqa: F401 (installs framebuf, which test_story needs)
from tests.compat.record import lasting, save
from tests.compat.recording import play
from tests.compat.releases import FORMAT_2, Device, Host, check_out
from tests.host.core.test_story import EVENINGS
from tests.rigs import board_profiles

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
EXPORTS = ["export export.json", "export library.toml", "export party.csv --only party"]
PROFILES = {
    "pool": "battery = true\n" + board_profiles.KNOB + "steps = 2\nreverse = true\n",
    "step": board_profiles.SSD1315.replace("back = 13", 'tilt = 14\nactive_high = ["ok"]'),
}
VIEWS = ["status", "log --all", "room", "homebrew", "rolls", "verify"]


def reading(game):
    """The lines that open each kind of file, and show all that is in it."""
    lines = [f"-c campaign.hitdice {view}" for view in VIEWS]
    for name, source in (("fetched", "--port BOARD sync"), ("copy", "import export.json")):
        lines += [f"-c {name}.hitdice {line}" for line in (source, *VIEWS)]
    parts = (f"new --game {game}", "import library.toml", "import party.csv", *VIEWS)
    lines += [f"-c parts.hitdice {line}" for line in parts]
    return [line + " --json" for line in (*lines, "boards profile.toml")]


def write(host, game, folder):
    (folder / "recorded").mkdir(parents=True)
    (folder / "profile.toml").write_text(PROFILES[game], "utf-8")
    with Device(host.source, folder / "board") as board:

        def run(line):
            return host.json(folder, f"-c campaign.hitdice --port {board.url} {line}")

        table = run(f"new --game {game}")
        for line in EVENINGS[game] + EXTRAS:
            last = table["creatures"][-1]["name"] if table["creatures"] else ""
            run(line.replace("AMEND", f"amend {table['head']}").replace("FOE", f'set "{last}"'))
            table = run("status")
        board.play("wait 2000", "ok*6", "wait 2000")
        for line in ("sync", *EXPORTS):
            run(line)
    shutil.rmtree(folder / "home")
    (folder / "board/.lock").unlink()


def main(scratch):
    with Host(check_out("1.1", scratch / "1.1")) as host:
        for game in EVENINGS:
            folder = FORMAT_2 / game
            write(host, game, folder)
            lines = reading(game)
            runs = [list(play(host, scratch / f"{game}{n}", lines, True, folder)) for n in range(2)]
            assert not any(step["status"] for step in runs[0])
            save("stored", map(lasting, *runs), folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
