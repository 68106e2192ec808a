"""Runs Hit Dice from a checkout, with nothing installed but Python 3.11 or later.

    python3 run.py demo         any hitdice command
    python3 run.py test         the tests; further arguments go to pytest
    python3 run.py benchmark    the benchmarks

The first run makes a virtual environment in .venv.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extras: str) -> None:
    """Install the project, unless this very pyproject.toml was installed here already."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / "installed"
    if (
        PYTHON.exists()
        and stamp.exists()
        and stamp.read_text() in (wanted + extras, wanted + "[dev]")
    ):
        return
    print("Setting up .venv. This takes a minute, once.", file=sys.stderr, flush=True)
    if subprocess.run([sys.executable, "-m", "venv", str(VENV)]).returncode:
        sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv and try again.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.run([*pip, "--editable", "." + extras], cwd=ROOT).returncode:
        sys.exit("Could not install the dependencies. pip gives the cause above.")
    stamp.write_text(wanted + extras)


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Hit Dice needs Python 3.11 or later. Get it from python.org.")
    modules = {"test": ["pytest", "-n", "auto"], "benchmark": ["benchmarks"]}
    module = modules.get(words[0]) if words else None
    set_up("[dev]" if module else "")
    command = [str(PYTHON), "-m", *(module + words[1:] if module else ["hitdice", *words])]
    child = subprocess.Popen(command, cwd=ROOT if module else None)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:  # the child has it too, and ends in its own way
            pass


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
