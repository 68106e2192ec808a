"""How long work says how far it has got. Whether that is shown is up to the front end."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

# Takes (done, total=None, label=None). It may stop the work by raising.
Tick = Callable[..., None]
Display = Callable[[str, float], AbstractContextManager[Tick]]


def quiet(*_: object, **__: object) -> None:
    """The tick of a caller that does not watch."""


display: Display | None = None


def progress(label: str, after: float = 0.3) -> AbstractContextManager[Tick]:
    """For work that is worth a bar once it has taken `after` seconds."""
    return display(label, after) if display else nullcontext(quiet)
