"""Encoding and decoding the frames on the serial line, as docs/protocol.md describes them.

A frame is `#HD1 <crc32> <json>` and a newline. If a REPL receives a frame, it sees only a comment.
"""

import json
from binascii import a2b_base64, b2a_base64, crc32

from hitdice_rules import const
from hitdice_rules.game import actions_in
from hitdice_rules.record import dump

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.game import Game

    Message = list[Any]  # a tag, and then the parts of a request or a reply

PROTOCOL = 1  # the protocol's version
MAX_FRAME_BYTES = 1024
CHUNK = 690  # bytes of data that fit in a frame, once in base64
MAX_PUSH_BYTES = 6000  # the longest record that a board is sure to have the RAM to receive
_MAX_BRACKETS = const(100)  # in a frame. Each list or dict costs a board far more heap than a byte.


def encode(message: "Message", protocol: int = PROTOCOL) -> bytes:
    """Return a message as a frame."""
    # Escape every # in the body, so that the last # on a line is always the start of a frame.
    body = dump(message).replace(b"#", b"\\u0023")
    return b"".join((b"#HD%d %08x " % (protocol, crc32(body, protocol)), body, b"\n"))


def decode(line: bytes) -> "tuple[int, Message] | None":
    """Return the protocol and the message of the frame that ends this line, or None for noise."""
    start = line.rfind(b"#HD")
    if start < 0 or len(line) - start > MAX_FRAME_BYTES:
        return None
    try:
        version, checksum, body = line[start + 3 :].rstrip(b"\r\n").split(b" ", 2)
        protocol = int(version.decode())
        few_brackets = body.count(b"[") + body.count(b"{") <= _MAX_BRACKETS
        if few_brackets and checksum == ("%08x" % crc32(body, protocol)).encode():
            message = json.loads(body.decode())
            if isinstance(message, list) and len(message) >= 3 and type(message[0]) is int:
                return protocol, message
    except (ValueError, OverflowError, RuntimeError):
        pass
    return None


def pack(data: bytes) -> str:
    """Return bytes as base64 text, for use in a message."""
    return b2a_base64(data, newline=False).decode()


def unpack(text: str) -> bytes:
    """Return the bytes that `pack` encoded."""
    return a2b_base64(text)


def fingerprint(game: "Game") -> int:
    """Return a checksum of a game's rules, which shows if a board and a laptop play differently."""
    if game.known_fingerprint:
        return game.known_fingerprint
    verbs = []
    for module in game.action_modules(False):
        verbs += [(action.code, action.verb) for action in actions_in(module)]
    items = [item[:] for item in game.items]
    return crc32(dump([game.revision, sorted(verbs), game.house_rules, game.bestiary, items]))
