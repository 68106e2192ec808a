"""A whole campaign as plain JSON values, and back."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hitdice.campaign import shelf
from hitdice.campaign.store import UNDO_DEPTH, Campaign
from hitdice.errors import Problem
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import FORMAT, parse
from hitdice_rules.refusal import TooNew


def pack(campaign: Campaign) -> dict[str, Any]:
    with campaign.transaction(write=False):
        return {
            "format": FORMAT,
            "agreed": campaign.agreed,
            "stretches": [
                {
                    "start": [line.decode() for line in campaign.ledger(start).snapshot()],
                    "records": [[t, line.decode()] for line, t in campaign.rows(start + 1, end)],
                }
                for start, end in campaign.stretches()
            ],
            "shelf": [
                action._asdict() | {"record": action.record.line.decode()}
                for action in shelf.everything(campaign)
            ],
            "library": [line.decode() for line in campaign.library()],
        }


def unpack(packed: Any, path: Path) -> Campaign:
    """Make a new campaign file of what `pack` gave. If any of it is wrong, no file is made."""
    with _checking(packed):
        return Campaign.create(path, _start(packed["stretches"][0]), lambda c: _fill(c, packed))


def refill(campaign: Campaign, packed: Any) -> None:
    """As `unpack`, in the place of all that this campaign holds. It needs `replacing`."""
    with _checking(packed):
        campaign.restart(_start(packed["stretches"][0]))
        _fill(campaign, packed)


@contextmanager
def _checking(packed: Any) -> Iterator[None]:
    try:
        if packed["format"] > FORMAT:
            raise TooNew
        yield
    except TooNew as error:
        raise Problem(
            "A later version of Hit Dice exported this campaign.", "Upgrade hitdice to import it."
        ) from error
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError) as error:
        raise Problem(
            "The exported history is damaged, or was edited.", "Export the campaign again."
        ) from error


def _start(stretch: Any) -> Ledger:
    return Ledger.restore([line.encode() for line in stretch["start"]], UNDO_DEPTH)


def _fill(campaign: Campaign, packed: Any) -> None:
    for index, stretch in enumerate(packed["stretches"]):
        ledger = _start(stretch)
        if index:
            same = (ledger.campaign, ledger.game.name) == (campaign.id, campaign.game)
            if ledger.head <= campaign.head or not same:
                raise ValueError
            campaign.begin_stretch(ledger)
        read = ledger.read
        campaign.extend(ledger, ((read(line.encode()), int(t)) for t, line in stretch["records"]))
    agreed = int(packed["agreed"])
    if not campaign.agreed <= agreed <= campaign.head:
        raise ValueError
    campaign.note("agreed", agreed)
    for action in packed["shelf"]:
        record = parse(action["record"].encode())
        shelf.shelve(campaign, shelf.Shelved(**action | {"record": record}))
    if packed["library"]:
        campaign.set_library(line.encode() for line in packed["library"])
