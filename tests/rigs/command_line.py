"""Runs command lines in this process, as a script or as someone at a terminal."""

import io
import json
import shlex
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

from hitdice import cli
from hitdice.cli import output


class Ran(NamedTuple):
    status: int
    out: str
    err: str


class Shell:
    """`before` goes ahead of every command. By default it keeps them off any real board."""

    def __init__(self, before="--offline"):
        self.before = shlex.split(before)

    def run(self, line, typed=None):
        """`typed` is what someone at a terminal answers, a line for each question."""
        words = shlex.split(line) if isinstance(line, str) else list(line)
        out, err = io.StringIO(), io.StringIO()
        with (
            redirect_stdout(out),
            redirect_stderr(err),
            mock.patch("sys.stdin", io.StringIO(typed or "")),
            mock.patch.object(output, "interactive", lambda: typed is not None),
        ):
            status = cli.main(self.before + words)
        return Ran(status, out.getvalue(), err.getvalue())

    def __call__(self, *lines):
        """Run each line, and give what the last one printed."""
        for line in lines:
            ran = self.run(line)
            assert ran.status == 0, f"{line}\n{ran.err}"
        return ran.out

    def json(self, line):
        return json.loads(self(line + " --json"))

    def refused(self, line, status=1, typed=None):
        """Check that the command fails and changes nothing, and give its complaint."""
        before = self.run("status --json")
        ran = self.run(line, typed)
        assert (ran.status, ran.out) == (status, ""), ran
        assert self.run("status --json") == before
        return ran.err

    def creatures(self):
        return {creature["name"]: creature for creature in self.json("status")["creatures"]}

    def __getitem__(self, name):
        return self.creatures()[name]
