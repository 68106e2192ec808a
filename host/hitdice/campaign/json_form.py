"""Converts a whole campaign to plain JSON values for export, and back for import."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hitdice.campaign import maps, random_tables, shelf
from hitdice.campaign.random_tables import RandomTable
from hitdice.campaign.store import LAPTOP_UNDO_DEPTH, Campaign
from hitdice.errors import Problem
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import FORMAT, parse
from hitdice_rules.refusal import TooNew


def pack(campaign: Campaign) -> dict[str, Any]:
    """Return the campaign's history, shelf, library, random tables and maps as JSON values."""
    with campaign.transaction(write=False):
        drawings, replaced_after = maps.read(campaign)
        return {
            "format": FORMAT,
            "agreed": campaign.agreed,
            "stretches": [
                {
                    "start": [line.decode() for line in campaign.ledger(start).snapshot()],
                    "records": [
                        [time, line.decode()] for line, time in campaign.rows(start + 1, end)
                    ],
                }
                for start, end in campaign.stretches()
            ],
            "shelf": [
                action._asdict() | {"record": action.record.line.decode()}
                for action in shelf.all_actions(campaign)
            ],
            "library": [line.decode() for line in campaign.library()],
            "random_tables": random_tables.read_all(campaign),
            "drawings": drawings,
            **({"replaced_rooms": [*replaced_after.items()]} if replaced_after else {}),
        }


def unpack(packed: Any, path: Path) -> Campaign:
    """Create a campaign file from the result of `pack`. If any part is invalid, create no file."""
    with _reporting_bad_export(packed):
        return Campaign.create(
            path, _starting_ledger(packed["stretches"][0]), lambda campaign: _fill(campaign, packed)
        )


def unpack_into(campaign: Campaign, packed: Any) -> None:
    """Replace everything in a campaign with the result of `pack`.

    Call this only inside `sync.replacing`, which makes a backup first.
    """
    with _reporting_bad_export(packed):
        campaign.restart(_starting_ledger(packed["stretches"][0]))
        _fill(campaign, packed)


@contextmanager
def _reporting_bad_export(packed: Any) -> Iterator[None]:
    """Raise a Problem if `packed` has a newer format, or if the block finds it malformed."""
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


def _starting_ledger(stretch: Any) -> Ledger:
    """Return the ledger at the start of a packed stretch of history."""
    return Ledger.restore([line.encode() for line in stretch["start"]], LAPTOP_UNDO_DEPTH)


def _fill(campaign: Campaign, packed: Any) -> None:
    """Store the packed parts in a campaign that has just its start."""
    for index, stretch in enumerate(packed["stretches"]):
        ledger = _starting_ledger(stretch)
        if index > 0:
            same_campaign = (ledger.campaign, ledger.game.name) == (campaign.id, campaign.game)
            if ledger.head <= campaign.head or not same_campaign:
                raise ValueError
            campaign.begin_stretch(ledger)
        # This must be lazy: `ledger` can read a record only after appending the one before.
        records = ((ledger.read(line.encode()), int(time)) for time, line in stretch["records"])
        campaign.extend(ledger, records)
    agreed = int(packed["agreed"])
    if not campaign.agreed <= agreed <= campaign.head:
        raise ValueError
    campaign.set_fact("agreed", agreed)
    for action in packed["shelf"]:
        record = parse(action["record"].encode())
        shelf.shelve(campaign, shelf.Shelved(**action | {"record": record}))
    if packed["library"]:
        campaign.set_library(line.encode() for line in packed["library"])
    tables = [RandomTable.from_json(*table) for table in packed.get("random_tables", ())]
    random_tables.write(campaign, random_tables.by_key(tables))
    replaced_after = {int(room): int(action) for room, action in packed.get("replaced_rooms", ())}
    if parts := maps.Maps(packed.get("drawings", []), replaced_after).as_json():
        maps.write(campaign, parts)
