"""Frames on the serial line, as docs/protocol.md describes them.

A frame is `#HD1 <crc32> <json>` and a newline, which is only a comment to a REPL that gets one.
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

PROTOCOL = 1
MAX_FRAME_BYTES = 1024
CHUNK = 690  # bytes of data that fit in a frame, once in base64
MAX_PUSH_BYTES = 6000  # bytes in a record that a board is sure to have the RAM for
_MAX_BRACKETS = const(100)  # each costs the board far more heap than its one byte


def encode(message: "Message", protocol: int = PROTOCOL) -> bytes:
    # With no other # in a frame, the last one on a line is where it starts.
    body = dump(message).replace(b"#", b"\\u0023")
    return b"".join((b"#HD%d %08x " % (protocol, crc32(body, protocol)), body, b"\n"))


def decode(line: bytes) -> "tuple[int, Message] | None":
    """The protocol and message of the frame that ends this line, or None if it is only noise."""
    start = line.rfind(b"#HD")
    if start < 0 or len(line) - start > MAX_FRAME_BYTES:
        return None
    try:
        mark, check, body = line[start + 3 :].rstrip(b"\r\n").split(b" ", 2)
        protocol = int(mark.decode())
        flat = body.count(b"[") + body.count(b"{") <= _MAX_BRACKETS
        if flat and check == ("%08x" % crc32(body, protocol)).encode():
            message = json.loads(body.decode())
            if isinstance(message, list) and len(message) >= 3 and type(message[0]) is int:
                return protocol, message
    except (ValueError, OverflowError, RuntimeError):
        pass
    return None


def pack(data: bytes) -> str:
    return b2a_base64(data, newline=False).decode()


def unpack(text: str) -> bytes:
    return a2b_base64(text)


def fingerprint(game: "Game") -> int:
    """Differs between two ends that would play differently."""
    if game.known_fingerprint:
        return game.known_fingerprint
    verbs = []
    for module in game.action_modules(False):
        verbs += [(action.code, action.verb) for action in actions_in(module)]
    items = [item[:] for item in game.items]
    return crc32(dump([game.revision, sorted(verbs), game.house_rules, game.bestiary, items]))
