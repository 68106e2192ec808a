"""Records what a release prints: python -m tests.compat.record 1.1.

It runs the real release from git history, never today's code. Run it after adding lines to that
release's folder in `scripts/`.
"""

import json
import shutil
import sys
import tempfile
from functools import reduce
from pathlib import Path

from tests.compat.recording import play, type_of
from tests.compat.releases import FIXTURES, FORMAT_2, Device, Host, check_out, python
from tests.compat.wire import conversation, use_every_verb

SCRIPTS = Path(__file__).with_name("scripts")
BAD_USAGE = 2
VARYING = {"version", "rules", "flash"}
# Words for people, places on this computer, and figures that a better version would change.
TYPE_ONLY = {
    *("title", "reason", "notes", "card", "about", "detail", "remedy", "faults", "problem", "next"),
    *("file", "folder", "backup", "port", "ports", "version", "bytes", "time", "id", "campaign"),
    *("policy", "summary", "trials", "drives", "stretches", "text", "changes", "reading"),
}
ANYTHING = {"reason"}  # words, or null
OPEN_LISTS = {"boards", "checks", "encounters"}  # which may grow, or be chosen otherwise

# Prints a command line for each spelling of each option, and for each of its choices.
EVERY_OPTION = """
import argparse, json
try:
    from hitdice.cli import COMMANDS, command_parser
except ImportError:  # 1.1
    from hitdice.cli import commands, parser
    COMMANDS = commands.names()
    command_parser = lambda name: parser.parser_of(name, commands.find(name))

def samples(action):
    if action.nargs == 0:
        return [[]]
    if action.choices:
        return [[choice] for choice in action.choices]
    for text in ("2", "2d6", "127.0.0.1:0", "50-80"):
        try:
            (action.type or str)(text)
        except (argparse.ArgumentTypeError, ValueError):
            continue
        return [[text]]

def lines(parser, words):
    yield words + ["--help"]
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, nested in action.choices.items():
                yield from lines(nested, words + [name])
        elif action.required:
            words = words + action.option_strings[:1] + samples(action)[0]
    yield words
    for action in parser._actions:
        if action.dest != "help" and not isinstance(action, argparse._SubParsersAction):
            for flag in action.option_strings or [""] * (not action.required):
                yield from (words + [flag] * bool(flag) + sample for sample in samples(action))

found = [line for name in COMMANDS for line in lines(command_parser(name), [name])]
print(json.dumps([" ".join(line) for line in found]))
"""


def shape(value):
    if isinstance(value, dict):
        return {key: shape(part) for key, part in value.items()}
    return type_of(value)


def in_common(one, other):
    if isinstance(one, dict) and isinstance(other, dict):
        return {key: in_common(one[key], other[key]) for key in one if key in other}
    return one if one == other else "<any>"


def lasting(first, second, key=""):
    """What two runs share, and a later release must give too."""
    if isinstance(first, dict):
        return {name: lasting(first[name], second[name], name) for name in first}
    if key in OPEN_LISTS and isinstance(first, list):
        return {"<each>": reduce(in_common, map(shape, first + second))}
    if isinstance(first, list) and key not in TYPE_ONLY and len(first) == len(second):
        return [lasting(*pair) for pair in zip(first, second)]
    if key == "format" and isinstance(first, int):
        return type_of(first)
    if key in ANYTHING:
        return "<any>"
    # The tests of the odds hold their figures against exact ones.
    exact = first is None or key not in TYPE_ONLY and not isinstance(first, float)
    return first if exact and first == second else in_common(type_of(first), type_of(second))


def save(name, steps, fixtures=FIXTURES):
    text = "".join(json.dumps(s, ensure_ascii=False, separators=(",", ":")) + "\n" for s in steps)
    (fixtures / "recorded" / f"{name}.jsonl").write_bytes(text.encode())


def record_the_wire(source, scratch):
    lines = []

    def noting(*request):
        verb, result = ask(*request)
        if isinstance(result, dict):  # a later version has other rules, and takes other room
            result |= {key: type_of(result[key]) for key in result.keys() & VARYING}
        lines.append(json.dumps([request, [verb, result]]) + "\n")
        return verb, result

    flash = shutil.copytree(FIXTURES / "board", scratch / "flash")
    with Device(source, flash) as board, conversation(board.url) as ask:
        use_every_verb(noting)
    (FIXTURES / "wire.jsonl").write_bytes("".join(lines).encode())


def main(release, scratch):
    source = check_out(release, scratch / release)
    fixtures = {"1.0": FIXTURES, "1.1": FORMAT_2}[release]
    if release == "1.0":
        record_the_wire(source, scratch)
    with Host(source) as host:
        for script in sorted((SCRIPTS / release).glob("*.txt")):
            lines = [line for line in script.read_text("utf-8").splitlines() if line[:1].strip("#")]
            name, stored = script.stem, script.stem == "stored"
            folders = [scratch / f"{name}{n}" for n in range(2)]
            runs = [list(play(host, folder, lines, stored, fixtures)) for folder in folders]
            save(name, map(lasting, *runs), fixtures)
        lines = json.loads(python(source, "-c", EVERY_OPTION).communicate()[0])
        lines = [line for line in lines if "--browser" not in line]  # it serves until Ctrl-C
        # `new` goes last, so that no other command finds a campaign to act on.
        lines.sort(key=lambda line: line.startswith("new "))
        steps = play(host, scratch / "options", dict.fromkeys(lines), False, fixtures)
        # An option that makes no sense alone is in a script.
        save("options", [step for step in steps if step["status"] != BAD_USAGE], fixtures)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], Path(folder))
