"""Keeps other hitdice commands off a board while it is being worked on."""

from collections.abc import Iterator
from contextlib import contextmanager

from hitdice.ports import PortBusy, patience
from hitdice.sync.claim import Claim


@contextmanager
def sole_use(port: str) -> Iterator[None]:
    claim = Claim(port)
    if not claim.take(patience(2)):
        raise PortBusy(
            f"{port} is in use by another hitdice command.",
            "Close hitdice watch or the demo, or let a sync finish, and try again.",
        )
    try:
        yield
    finally:
        claim.release()
