"""The library file that a board holds, and a campaign's list of the versions that it has seen.

A library is the DM's rooms and homebrew, and an edition is one version of a board's library file.
The file's last line names its campaign and lists the checksums of the editions that it replaces.
That is how a laptop tells a newer edition from an older one, or from one that was changed
independently.
"""

import json
from binascii import crc32
from collections.abc import Iterator
from typing import Self

from hitdice.campaign.library import Library, NewerLibrary
from hitdice.campaign.store import Campaign
from hitdice.errors import Problem
from hitdice.transport.client import BoardClient
from hitdice_rules.action import ITEM, ITEMS, MONSTER
from hitdice_rules.game import load_game
from hitdice_rules.record import dump, parse

_EDITION_KIND = "edition"  # the first item of a library file's last line
_HOMEBREW_ASKS = {MONSTER, ITEM, ITEMS}  # the kinds of argument that can hold homebrew
_MAX_REPLACED = 100  # as many checksums as one line of a library has room for


class BoardLibrary:
    """One edition of a board's library file, parsed.

    `damaged` is true if the data does not match `checksum`, or if a line cannot be read. Such a
    line is left out.
    """

    def __init__(self, data: bytes, checksum: int | None = None) -> None:
        self.data = data
        self.checksum = crc32(data) if checksum is None else checksum
        self.damaged = self.checksum != crc32(data)
        self.campaign = ""  # the campaign's id; empty in a file from release 1.0
        self.replaces: list[int] = []  # the checksums of earlier editions, oldest first
        self.is_partial = False  # the laptop that wrote it has more homebrew than a board takes
        self.lines: list[bytes] = []  # the readable lines, without the edition line
        for line in filter(None, data.splitlines()):
            try:
                self._read_line(line)
            except NewerLibrary:
                raise
            except (Problem, ValueError, TypeError, LookupError):
                self.damaged = True
        self.library = Library(self.lines)

    def _read_line(self, line: bytes) -> None:
        kind, *parts = json.loads(line)
        if kind == _EDITION_KIND:
            campaign_id = str(parts[0])
            self.replaces = [int(checksum) for checksum in parts[1]]
            self.campaign = campaign_id  # set only once the checksums have proved readable
            self.is_partial = len(parts) > 2
        else:
            Library([line]).entries()  # raises if the line is malformed
            self.lines.append(line)

    @classmethod
    def new_edition(cls, previous: "BoardLibrary", campaign: Campaign) -> Self:
        """Return the campaign's library as a new edition, to send to a board.

        It replaces `previous`, and every edition that the campaign has superseded.
        """
        library, is_partial = library_for_board(campaign)
        lines = library.lines(spare=library.past_the_limits())
        edition_line: list[object] = [
            _EDITION_KIND,
            campaign.id,
            _add_edition(_superseded_checksums(campaign), previous),
        ]
        if is_partial:
            edition_line.append(1)
        return cls(b"".join(line + b"\n" for line in [*lines, dump(edition_line)]))


def library_for_board(campaign: Campaign) -> tuple[Library, bool]:
    """Return the part of the library that a board gets, and whether any homebrew is left out."""
    library = Library(campaign.library())
    part = library.for_a_board(_recently_used_homebrew(campaign))
    return part, part is not library


def _recently_used_homebrew(campaign: Campaign) -> Iterator[str]:
    """Yield the names of the homebrew monsters and items that actions have used, newest first."""
    game = load_game(campaign.game)
    codes = [
        action.code for action in game.actions if {ask.kind for ask in action.asks} & _HOMEBREW_ASKS
    ]
    code_list = ", ".join(map(str, codes))
    sql = f"SELECT line FROM records WHERE code IN ({code_list}) ORDER BY number DESC LIMIT 2000"
    for (line,) in campaign.database.run(sql):
        for arg in parse(line).args:
            if not isinstance(arg, list):
                continue
            # A definition is a list that starts with a name. The argument may be a definition, or
            # a list of definitions.
            for candidate in [arg, *arg]:
                if isinstance(candidate, list) and candidate and isinstance(candidate[0], str):
                    yield candidate[0]


def read(board: BoardClient) -> BoardLibrary:
    """Fetch the board's library, which is empty if the board has none."""
    checksum = board.hello.library
    return BoardLibrary(board.read_file("library") if checksum else b"", checksum)


def last_shared(campaign: Campaign) -> BoardLibrary:
    """Return the edition that the board had when the two ends last agreed."""
    return BoardLibrary(campaign.shared_library())


def is_superseded(campaign: Campaign, edition: BoardLibrary) -> bool:
    """Return whether the edition is empty, or the campaign has already dealt with it.

    The campaign's own library is then at least as new.
    """
    return not edition.checksum or edition.checksum in _superseded_checksums(campaign)


def mark_superseded(campaign: Campaign, edition: BoardLibrary) -> None:
    """Note that the campaign's library replaces this edition, and all those that it replaced."""
    campaign.set_fact(
        "superseded", " ".join(map(str, _add_edition(_superseded_checksums(campaign), edition)))
    )


def mark_shared(campaign: Campaign, edition: BoardLibrary) -> None:
    """Note that a board holds this edition, and that the campaign has merged all of it."""
    with campaign.transaction():
        mark_superseded(campaign, edition)
        campaign.set_fact("shared", edition.data.decode())


def _superseded_checksums(campaign: Campaign) -> list[int]:
    """Return the checksums of the editions that the campaign has dealt with, oldest first."""
    return _newest_unique([*campaign.fact_numbers("superseded"), crc32(campaign.shared_library())])


def _add_edition(checksums: list[int], edition: BoardLibrary) -> list[int]:
    """Return `checksums`, extended with the edition's checksum and those that it replaces.

    The last of `checksums`, normally the last shared edition's, is repeated near the end so that
    trimming the list does not drop it.
    """
    return _newest_unique([*checksums, *edition.replaces, *checksums[-1:], edition.checksum])


def _newest_unique(checksums: list[int]) -> list[int]:
    """Return the newest `_MAX_REPLACED` checksums other than 0, oldest first.

    A checksum that is repeated keeps only its last position.
    """
    newest_first = list(dict.fromkeys(checksum for checksum in reversed(checksums) if checksum))
    return list(reversed(newest_first[:_MAX_REPLACED]))
