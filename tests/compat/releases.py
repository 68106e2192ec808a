"""The command line and the virtual device of a release, each in a process of its own."""

import io
import json
import os
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.rigs.command_line import Ran
from tests.tiers import ROOT

COMMITS = {"1.0": "d708a86", "1.1": "97a6b13"}
FIXTURES = ROOT / "tests/fixtures/format1"
FORMAT_2 = ROOT / "tests/fixtures/format2"
FORMAT_3 = ROOT / "tests/fixtures/format3"


def check_out(release, folder):
    """Gives the folder with that release's source in it, or skips the test."""
    if release == "1.0" and sys.version_info >= (3, 15):
        pytest.skip("release 1.0 cannot open a campaign on Python 3.15")
    command = ["git", "-C", ROOT, "archive", "--format=zip", COMMITS[release]]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(
            f"needs git, and a clone whose history has release {release} ({COMMITS[release]})"
        )
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return Path(folder)


def python(source, *words):
    """Starts Python with the packages of this source tree."""
    path = os.pathsep.join(str(source / part) for part in ("host", "firmware", "shared_rules"))
    settings = {
        "PYTHONPATH": path,
        "PYTHONUTF8": "1",
        "HITDICE_DEBUG": "1",  # a bug must not pass for a refusal
        "HITDICE_MICROPYTHON_SITE": (source / "no-such-folder").as_uri(),
    }
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([sys.executable, *words], env=os.environ | settings, **pipes)


class Process:
    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def tell(self, line):
        print(line, file=self.process.stdin, flush=True)

    def hear(self):
        line = self.process.stdout.readline()
        assert line, f"the process ended with status {self.process.wait()}"
        return json.loads(line)


class Host(Process):
    def __init__(self, source, seed=None):
        self.source = source
        worker = str(Path(__file__).with_name("worker.py"))
        self.process = python(source, worker, *[] if seed is None else [str(seed)])
        assert Path(self.hear()).is_relative_to(source)

    def run(self, folder, line):
        """Runs a command in this folder, with `home` in it as the data folder."""
        words = shlex.split(line) if isinstance(line, str) else [str(word) for word in line]
        self.tell(json.dumps([words, str(folder), str(Path(folder, "home"))]))
        return Ran(*self.hear())

    def json(self, folder, line):
        ran = self.run(folder, line + " --json")
        assert ran.status == 0, f"{line}\n{ran.err}"
        return json.loads(ran.out)


class Device(Process):
    def __init__(self, source, flash):
        options = ["--headless", "--fast", "--json", "--seed", "1", "--flash", str(flash)]
        self.process = python(source, "-m", "hitdice", "sim", *options)
        self.opened = self.hear()
        self.url = self.opened["port"]

    def play(self, *script):
        """Gives the screen's text afterwards."""
        self.tell("\n".join([*script, "screen"]))
        return " ".join(self.hear()["screen"])
