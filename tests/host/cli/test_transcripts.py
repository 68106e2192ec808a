"""The sample transcripts are what the commands really print. HITDICE_REWRITE=1 updates them."""

import os
import re

import pytest

from tests.tiers import ROOT

SHOWN_HOME = "~/.local/share/hitdice/"


@pytest.mark.parametrize("game", ["pool", "step"])
def test_a_transcript_is_what_the_commands_print(hit, game):
    def replay(block):
        lines = []
        for command in re.findall(r"^\$ hitdice (.*)$", block[1], re.M):
            ran = hit.run(command)
            assert bool(ran.status) == bool(ran.err)
            lines += [f"$ hitdice {command}\n", ran.out, ran.err]
        text = "".join(lines).replace(os.environ["HITDICE_HOME"] + os.sep, SHOWN_HOME)
        return f"```console\n{text}```"

    page = ROOT / "examples" / f"{game}-evening.md"
    written = page.read_text("utf-8")
    played = re.sub(r"```console\n(.*?)```", replay, written, flags=re.S)
    if os.environ.get("HITDICE_REWRITE"):
        page.write_text(written := played, "utf-8")
    assert played == written
    assert hit.json("status")["head"] > 25
