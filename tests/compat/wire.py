"""A client of wire protocol 1 that is written from docs/protocol.md, and shares no code with it."""

import base64
import itertools
import json
import socket
import zlib
from contextlib import contextmanager


@contextmanager
def conversation(url):
    """Gives `ask(verb, *arguments)`, which gives the reply less its tag and a refusal's words."""
    host, port = url.removeprefix("socket://").split(":")
    connection = socket.create_connection((host, int(port)), timeout=30)
    replies, tags = connection.makefile("rb"), itertools.count(1)

    def ask(*request):
        tag = next(tags)
        body = json.dumps([tag, tag - 1, *request], separators=(",", ":")).encode()
        connection.sendall(b"#HD1 %08x %s\n" % (zlib.crc32(body, 1), body))
        mark, checksum, body = replies.readline().rstrip(b"\n").split(b" ", 2)
        reply = json.loads(body)
        assert (mark, int(checksum, 16), reply[0]) == (b"#HD1", zlib.crc32(body, 1), tag)
        return reply[1:3]

    with connection, replies:
        yield ask


def use_every_verb(ask):
    def pack(data):
        return base64.b64encode(data).decode()

    head, chain = ask("head")[1]
    body = json.dumps([head + 1, 3, [], [[-1, 20, 13]], [], 0, "Abcdef"], separators=(",", ":"))
    after = zlib.crc32(body.encode(), chain)
    line = b"%08x%s" % (after, body.encode())
    library = b'["library",1]\n["room",1,"Hall",[],0,[],[]]\n'
    snapshot = [b'[1,"pool","other",0,7]', b"[]", b"[]", b"[]"]
    campaign = b"\n".join([*snapshot, b"%08x\n" % zlib.crc32(b"".join(snapshot))])
    for request in [
        *(["hello"], ["health"], ["chain", 3], ["chain", 999], ["pull", 1, 0], ["pull", 2, 40]),
        *(["get", "library", 0], ["get", "library", 9999], ["get", "crash", 0]),
        *[["push", head, chain, 0, len(line), pack(line)]] * 2,
        *(["pull", head + 1, 0], ["done", head + 1], ["get", "snapshot", 0]),
        *(["keep", "library", 1], ["sing"], ["chain", "one"]),
        ["put", "library", 0, len(library), pack(library)],
        ["keep", "library", zlib.crc32(library)],
        ["put", "campaign", 0, len(campaign), pack(campaign)],
        ["keep", "campaign", zlib.crc32(campaign), head + 1, after],
        ["hello"],
    ]:
        ask(*request)
