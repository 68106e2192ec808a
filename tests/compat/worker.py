"""Runs command lines from standard input, through nothing but the public `hitdice.cli.main`.

Each line is JSON: the words, the working folder and the data folder. One process for many
commands spares each of them Python's start-up. With a seed as its argument, dice and ids repeat.
"""

import io
import json
import os
import random
import sqlite3
import sys
from contextlib import redirect_stderr, redirect_stdout

import hitdice
from hitdice.cli import main

connect = sqlite3.connect


def connect_without_fsync(*args, **options):
    """No test cuts the computer's power, and a killed process leaves its writes with the system."""
    connection = connect(*args, **options)
    try:
        connection.execute("PRAGMA synchronous = OFF")
    except (sqlite3.DatabaseError, UnicodeError):
        pass  # a damaged file, which the code under test is about to find
    return connection


def serve():
    sqlite3.connect = connect_without_fsync
    requests = os.fdopen(os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    print(json.dumps(hitdice.__file__), flush=True)
    for count, line in enumerate(requests):
        if sys.argv[1:]:
            os.urandom = random.Random(f"{sys.argv[1]} {count}").randbytes
        words, folder, os.environ["HITDICE_HOME"] = json.loads(line)
        os.chdir(folder)
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            status = main(words)
        os.chdir(sys.prefix)  # Windows cannot remove a folder that a process is in
        print(json.dumps([status, out.getvalue(), err.getvalue()]), flush=True)


if __name__ == "__main__":
    serve()
