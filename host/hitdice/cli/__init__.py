# PYTHON_ARGCOMPLETE_OK
"""The command line's entry point, which runs one command and reports any failure."""

import errno
import os
import sys

from hitdice import progress
from hitdice.cli import output
from hitdice.errors import Misuse, Problem
from hitdice_rules.refusal import Damaged, Refused, TooNew

# Exit statuses.
DONE = 0
FAILED = 1
BAD_USAGE = 2
INTERRUPTED = 130


def _explain(error: Exception) -> tuple[str, str]:
    """Return the cause of the error and its remedy, as sentences for the user.

    An unexpected error is raised again if HITDICE_DEBUG is set, so that its traceback shows.
    """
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
    """Return whether the error means that the reader of standard output has closed the pipe.

    Windows reports a closed pipe as EINVAL. A bad file name is also EINVAL there, but that error
    has a `filename`.
    """
    if sys.platform == "win32" and isinstance(error, OSError) and not error.filename:
        return error.errno in (errno.EINVAL, errno.EPIPE)
    return isinstance(error, BrokenPipeError)


def _flush_or_discard_output() -> None:
    """Flush standard output, and redirect it to the null device if the flush fails.

    Python flushes once more as it exits, and would otherwise fail again.
    """
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(argv: list[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    from hitdice.cli.dispatch import dispatch

    if "_ARGCOMPLETE" in os.environ:  # the shell is asking for Tab completions
        from hitdice.cli.commands.completion import complete

        complete()
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    output.prepare_streams()
    progress.display = output.progress
    status = DONE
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
        _flush_or_discard_output()
        output.print_error("\nInterrupted." if sys.stderr.isatty() else "Interrupted.")
        return INTERRUPTED
    except Exception as error:
        _flush_or_discard_output()
        if _is_closed_pipe(error):  # normal when the output is piped to `head`
            return DONE
        if isinstance(error, Misuse) and error.usage:
            output.note(error.usage)
        output.print_error(*_explain(error))
        return BAD_USAGE if isinstance(error, Misuse) else FAILED
    finally:
        progress.display = None
        output.json_only = False
