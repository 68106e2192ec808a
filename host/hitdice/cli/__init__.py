# PYTHON_ARGCOMPLETE_OK
"""The command line. `main` runs one command, and turns any failure into words."""

import errno
import os
import sys

from hitdice import progress
from hitdice.cli import output
from hitdice.errors import Misuse, Problem
from hitdice_rules.refusal import Damaged, Refused, TooNew

DONE, FAILED, BAD_USAGE, INTERRUPTED = 0, 1, 2, 130


def _explain(error: Exception) -> tuple[str, str]:
    """The cause and the remedy."""
    if isinstance(error, Problem):
        return error.cause, error.remedy
    if isinstance(error, Refused):
        return error.reason, error.remedy
    if isinstance(error, TooNew):
        return f"This cannot be read: {error}.", "Upgrade Hit Dice. Nothing was changed."
    if isinstance(error, Damaged):
        return f"The campaign cannot be read: {error}.", "`hitdice verify` finds the place."
    if isinstance(error, OSError):
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            return "The disk is full.", "Free some space, and check `hitdice log` before you retry."
        where = f"{error.filename}: " if error.filename else ""
        return f"{where}{error.strerror or error}", "Check the path and its permissions."
    if os.environ.get("HITDICE_DEBUG"):
        raise error
    return (
        f"Hit Dice has a bug: {type(error).__name__}: {error}",
        "Run it again with HITDICE_DEBUG=1, and report what that prints.",
    )


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls that an invalid argument, as it does a bad file name, which has the name."""
    if sys.platform == "win32" and isinstance(error, OSError) and not error.filename:
        return error.errno in (errno.EINVAL, errno.EPIPE)
    return isinstance(error, BrokenPipeError)


def _abandon_output() -> None:
    """Python flushes once more as it exits, and would fail again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(argv: list[str] | None = None) -> int:
    """Run a command, and give its exit status."""
    from hitdice.cli.dispatch import dispatch

    if "_ARGCOMPLETE" in os.environ:
        from hitdice.cli.commands.completion import complete

        complete()
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    output.prepare_streams()
    progress.display, status = output.progress, DONE
    try:
        try:
            dispatch(sys.argv[1:] if argv is None else argv)
        except SystemExit as stop:
            if not isinstance(stop.code, int | None):
                raise
            status = stop.code or DONE
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        _abandon_output()
        output.complain("\nInterrupted." if sys.stderr.isatty() else "Interrupted.")
        return INTERRUPTED
    except Exception as error:
        _abandon_output()
        if _is_closed_pipe(error):  # the reader, such as `head`, has all that it wants
            return DONE
        if isinstance(error, Misuse) and error.usage:
            output.note(error.usage)
        output.complain(*_explain(error))
        return BAD_USAGE if isinstance(error, Misuse) else FAILED
    finally:
        progress.display, output.hushed = None, False
