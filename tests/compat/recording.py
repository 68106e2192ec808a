"""Plays command lines, and holds what they print against what a release printed.

In a recording, a value that may differ stands as the name of its type, such as "<str>".
"""

import json
import shlex
import shutil
from contextlib import ExitStack

from tests.compat.releases import FIXTURES, Device
from tests.rigs.uf2_images import made_up_image

NO_BOARD = ["--port", "no-such-port"]  # keeps every command off a board that is really attached


def load(name, fixtures=FIXTURES):
    lines = (fixtures / "recorded" / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def play(host, folder, lines, stored=False, fixtures=FIXTURES):
    """Gives each line's exit status and JSON. `BOARD` is the port of a virtual device.

    The folder gets the files that a release saved. With `stored`, that includes its data folder.
    """
    left_out = shutil.ignore_patterns("recorded", *[] if stored else ["home"])
    shutil.copytree(fixtures, folder, ignore=left_out)
    (folder / "micropython.uf2").write_bytes(made_up_image())
    with ExitStack() as stack:
        if any("BOARD" in line for line in lines):
            url = stack.enter_context(Device(host.source, folder / "board")).url
        for line in lines:
            words = [url if word == "BOARD" else word for word in shlex.split(line)]
            ran = host.run(folder, ([] if "--port" in words else NO_BOARD) + words)
            if words[0] == "examples" and (folder / "examples").is_dir():
                # The later lines were recorded with that release's samples.
                for sample in (fixtures / "samples").glob("*"):
                    shutil.copy(sample, folder / "examples")
            step = {"run": line, "status": ran.status}
            yield step | {"json": json.loads(ran.out)} if "--json" in words and ran.out else step


def type_of(value):
    return f"<{'number' if type(value) in (int, float) else type(value).__name__}>"


def differences(recorded, found, place=""):
    """Where `found` breaks the recording. It may have more keys."""
    if recorded in (type_of(found), "<any>"):
        return []
    if isinstance(recorded, dict) and "<each>" in recorded and isinstance(found, list) and found:
        return [d for one in found for d in differences(recorded["<each>"], one, place + "[]")]
    if isinstance(recorded, dict) and isinstance(found, dict):
        missing = [f"{place}.{key} is missing" for key in recorded if key not in found]
        shared = [key for key in recorded if key in found]
        return missing + [
            d for key in shared for d in differences(recorded[key], found[key], f"{place}.{key}")
        ]
    if isinstance(recorded, list) and isinstance(found, list) and len(recorded) == len(found):
        pairs = enumerate(zip(recorded, found))
        return [d for at, pair in pairs for d in differences(*pair, f"{place}[{at}]")]
    same = recorded == found and type_of(recorded) == type_of(found)
    return [] if same else [f"{place} was {recorded!r:.200}, and is {found!r:.200}"]
