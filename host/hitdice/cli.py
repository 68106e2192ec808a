"""Parses the command line and runs one command."""

import argparse
import sys
from importlib import import_module

from hitdice.commands import AREAS
from hitdice.errors import Problem


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(prog="hitdice")
    parser.add_argument("-c", "--campaign", metavar="FILE")
    parser.add_argument("--port", metavar="PORT_OR_URL")
    parser.add_argument("--offline", action="store_true")
    commands = parser.add_subparsers(dest="command", required=True)
    for area in AREAS.values():
        for name, module, summary in area:
            command = commands.add_parser(name, help=summary)
            if name in words:
                code = import_module(f"hitdice.commands.{module}")
                command.add_argument("--json", action="store_true")
                getattr(code, f"configure_{name}")(command)
                command.set_defaults(run=getattr(code, f"run_{name}"))
    args = parser.parse_args(words)
    try:
        return args.run(args) or 0
    except Problem as problem:
        print(problem, file=sys.stderr)
        return 1
