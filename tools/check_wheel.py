"""Builds the wheel, and uses it away from the checkout: python -m tools.check_wheel."""

import os
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = {"hitdice", "hitdice_device", "hitdice_rules"}
CHECK_SCRIPT = """
import hitdice, hitdice_device, hitdice_rules, os
from hitdice.boards import board_names, load_board
from hitdice.cli import main
from hitdice.install.payload import firmware_files
from hitdice.web import screen, templates

for package in (hitdice, hitdice_device, hitdice_rules):
    assert os.path.realpath(package.__file__).startswith(os.path.realpath(".")), package.__file__
for name in board_names():
    files = firmware_files(load_board(name))
assert "/main.py" in files and "/lib/hitdice_device/code.bin" in files, sorted(files)
assert {"table.css", "table.js", "device.js", "flame.svg"} <= set(screen.STATIC_FILES)
assert main(["examples", "out"]) == 0 and "salt-cellar.toml" in os.listdir("out")
assert templates.TEMPLATES.get_template("screen.html")
raise SystemExit(main(["sim", "--headless", "--fast"]))
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        build = [sys.executable, "-m", "build", "--outdir", scratch, str(ROOT)]
        built = subprocess.run(build, capture_output=True, text=True)
        if built.returncode:
            sys.exit(built.stdout + built.stderr)
        site = Path(scratch, "site")
        with zipfile.ZipFile(next(Path(scratch).glob("*.whl"))) as wheel:
            wheel.extractall(site)
        names = {path.name for path in site.iterdir() if path.suffix != ".dist-info"}
        if names != PACKAGES:
            sys.exit(f"The wheel installs {sorted(names)}, not {sorted(PACKAGES)}.")
        # -S leaves out the .pth file that points at the checkout.
        path = os.pathsep.join([str(site), sysconfig.get_path("purelib")])
        subprocess.run(
            [sys.executable, "-S", "-c", CHECK_SCRIPT],
            # These presses make a party and add a Goblin.
            input="ok*13 ok down ok ok\nexpect Goblin\n",
            text=True,
            cwd=site,
            env={**os.environ, "PYTHONPATH": path, "HITDICE_HOME": str(Path(scratch, "home"))},
            check=True,
        )
    print("The wheel works away from the checkout.")


if __name__ == "__main__":
    main()
