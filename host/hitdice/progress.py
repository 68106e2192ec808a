"""Lets slow work report its progress. The front end decides whether to show a progress bar."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

# A progress callback, which takes (done, total=None, label=None). It may raise to stop the work.
Tick = Callable[..., None]
# Opens a progress bar, given its label and the seconds to wait before showing it.
Display = Callable[[str, float], AbstractContextManager[Tick]]


def ignore_progress(*_: object, **__: object) -> None:
    """Ignore a progress report. This is the Tick for a caller that shows no progress."""


display: Display | None = None  # set by a front end that shows progress bars


def progress(label: str, after: float = 0.3) -> AbstractContextManager[Tick]:
    """Return a context manager that yields a Tick. Any bar appears after `after` seconds."""
    return display(label, after) if display else nullcontext(ignore_progress)
