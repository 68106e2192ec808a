"""Runs `hitdice table` or the demo as its own process, always on loopback."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

TABLE = ("table", "--listen", "127.0.0.1:0")
SECRETS = """
[[room]]
number = 1
name = "Gatehouse"
foes = ["1d4 Goblins"]
treasure = 73121
traps = ["Zugzwang pit: harm 1"]
notes = ["The butler did it."]

[[room]]
number = 2
name = "Xanadu"
foes = ["Werewolf"]
treasure = 88442

[[room]]
number = 3
name = "Pantry"
treasure = 55331

[wandering]
foes = ["nothing", "Goblins"]
"""


@contextmanager
def serving(*words):
    """Gives its address."""
    command = [sys.executable, "-m", "hitdice", *words, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield json.loads(process.stdout.readline())["url"]
        finally:
            process.kill()


def ask(url, method="GET", **headers):
    """The response, with its body still to be read."""
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc, timeout=30)
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request(
        method, f"{parts.path}?{parts.query}".rstrip("?"), headers={"Connection": "close"} | named
    )
    return connection.getresponse()


def state(url):
    return json.load(ask(url + "state.json"))


def hear(stream, words):
    """Read a stream of events up to a line with these words."""
    while words not in (line := stream.readline().decode()):
        assert line, "the stream ended"
    return line


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
