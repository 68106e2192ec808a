"""Rooms and homebrew belong to the laptop that wrote them. Any other borrows the board's copy."""

from binascii import crc32

from hitdice.campaign.store import Campaign
from hitdice.errors import Problem
from hitdice.library import Library
from hitdice.link import Board
from hitdice.sync.transfer import Progress, upload


def share_library(campaign: Campaign, board: Board, progress: Progress) -> bool:
    """True if ours was sent."""
    ours = campaign.library()
    if crc32(_joined(ours)) == board.hello.library:
        return False
    if board.hello.library and not campaign.owns_library():
        lines = read_library(board)
        with campaign.transaction():
            if lines and not campaign.owns_library():
                campaign.set_library(lines, borrowed=True)
        return False
    send_library(board, ours, progress)
    return True


def read_library(board: Board) -> list[bytes]:
    """The board's lines, or none if they cannot be trusted."""
    data = board.read_file("library") if board.hello.library else b""
    try:
        Library(line.encode() for line in data.decode().split("\n"))
    except (Problem, UnicodeError):
        return []
    return data.splitlines() if crc32(data) == board.hello.library else []


def send_library(board: Board, lines: list[bytes], progress: Progress) -> None:
    """With no lines, this empties any library that the board has."""
    if lines or board.hello.library:
        upload(board, "library", _joined(lines or [b'["library",1]']), progress)


def _joined(lines: list[bytes]) -> bytes:
    return b"".join(line + b"\n" for line in lines)
