"""A library as a board holds it, and what a campaign remembers of those that it has met.

A board's file ends with a line that names its campaign, and the checksums of the files that it
replaces. That is how a laptop tells a newer library from an older one, or from a rival.
"""

import json
from binascii import crc32
from collections.abc import Iterable, Iterator
from typing import Self

from hitdice.campaign.library import Library, NewerLibrary
from hitdice.campaign.store import Campaign
from hitdice.errors import Problem
from hitdice.transport.client import BoardClient
from hitdice_rules.action import ITEM, ITEMS, MONSTER
from hitdice_rules.game import load_game
from hitdice_rules.record import dump, parse

_MARK = "edition"
_HOMEBREW = {MONSTER, ITEM, ITEMS}
_MAX_REPLACED = 100  # as many checksums as one line of a library has room for


class BoardLibrary:
    """A line that cannot be read is left out, and makes it `damaged`."""

    def __init__(self, data: bytes, checksum: int | None = None) -> None:
        self.data = data
        self.checksum = crc32(data) if checksum is None else checksum
        self.damaged = self.checksum != crc32(data)
        self.campaign = ""  # release 1.0 does not say
        self.replaces: list[int] = []
        self.partial = False  # its laptop has more homebrew than a board takes
        self.lines: list[bytes] = []
        for line in filter(None, data.splitlines()):
            try:
                self._read(line)
            except NewerLibrary:
                raise
            except (Problem, ValueError, TypeError, LookupError):
                self.damaged = True
        self.library = Library(self.lines)

    def _read(self, line: bytes) -> None:
        kind, *parts = json.loads(line)
        if kind == _MARK:
            self.campaign, self.replaces = str(parts[0]), [int(one) for one in parts[1]]
            self.partial = bool(parts[2:])
        else:
            Library([line]).entries()
            self.lines.append(line)

    @classmethod
    def following(cls, earlier: "BoardLibrary", campaign: Campaign) -> Self:
        """The campaign's library, to take the place of this one and of all that it has met."""
        library, partial = for_the_board(campaign)
        lines = library.lines(spare=library.past_the_limits())
        mark = dump([_MARK, campaign.id, _with(_known(campaign), earlier), *[1] * partial])
        return cls(b"".join(line + b"\n" for line in [*lines, mark]))


def for_the_board(campaign: Campaign) -> tuple[Library, bool]:
    """What a board gets of the campaign's library, and whether that leaves any homebrew out."""
    library = Library(campaign.library())
    part = library.for_a_board(_lately_used(campaign))
    return part, part is not library


def _lately_used(campaign: Campaign) -> Iterator[str]:
    """The names of homebrew that actions have brought to the table, the latest first."""
    game = load_game(campaign.game)
    codes = [one.code for one in game.actions if {ask.kind for ask in one.asks} & _HOMEBREW]
    among = ", ".join(map(str, codes))
    sql = f"SELECT line FROM records WHERE code IN ({among}) ORDER BY number DESC LIMIT 2000"
    for (line,) in campaign.database.run(sql):
        for answer in parse(line).args:
            for one in [answer, *answer] if isinstance(answer, list) else ():
                if isinstance(one, list) and one and isinstance(one[0], str):
                    yield one[0]


def read(board: BoardClient) -> BoardLibrary:
    checksum = board.hello.library
    return BoardLibrary(board.read_file("library") if checksum else b"", checksum)


def last_shared(campaign: Campaign) -> BoardLibrary:
    """The board's library when the two last agreed."""
    return BoardLibrary(campaign.shared_library())


def is_known(campaign: Campaign, edition: BoardLibrary) -> bool:
    """Whether all that it holds has been here, so that what is here now is newer."""
    return not edition.checksum or edition.checksum in _known(campaign)


def supersede(campaign: Campaign, edition: BoardLibrary) -> None:
    campaign.note("superseded", " ".join(map(str, _with(_known(campaign), edition))))


def share(campaign: Campaign, edition: BoardLibrary) -> None:
    """Note that a board holds this, and that the campaign has taken in all of it."""
    with campaign.transaction():
        supersede(campaign, edition)
        campaign.note("shared", edition.data.decode())


def _known(campaign: Campaign) -> list[int]:
    return _newest([*campaign.numbers("superseded"), crc32(campaign.shared_library())])


def _with(checksums: list[int], edition: BoardLibrary) -> list[int]:
    return _newest([*checksums, *edition.replaces, *checksums[-1:], edition.checksum])


def _newest(checksums: Iterable[int]) -> list[int]:
    """Each once, at its last place."""
    return [*dict.fromkeys(filter(None, reversed([*checksums])))][:_MAX_REPLACED][::-1]
