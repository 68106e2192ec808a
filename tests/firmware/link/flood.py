"""Run on MicroPython with a small heap: feeds the link nonsense, then prints what it found.

micropython flood.py FOLDER ROUNDS
"""

import gc
import json
import sys
from binascii import crc32

from tests.rigs.simulated_link.board import HeadlessBoard  # isort: skip
from hitdice_rules import wire
from hitdice_rules.dice import Dice, Generator
from hitdice_rules.pool import words  # noqa: F401 (a board has it compiled; here that needs room)
from hitdice_rules.record import Record

VERBS = (
    "head", "hello", "health", "chain", "pull", "push", "done", "get", "put", "keep", "answer",
    "expect", "__init__", "_accept", "journal", "exec", "", 7, None, [],
)  # fmt: skip
VALUES = (
    0, 1, 2, -1, 5, 690, 24000, 10**9, 10**30, -(10**30), 1.5, True, None, "", "AAAA", "!",
    "crash", "library", "snapshot", "campaign", "../campaign/state", [], [[]], {"a": 1},
    "__import__('os').mkdir('%s/evaluated')" % sys.argv[1],
)  # fmt: skip

chance = Generator(b"flood")
table = HeadlessBoard(sys.argv[1], "pool")
table.do("add")
table.do("foe", "Goblin")
before = (table.ledger.head, table.ledger.chain, table.ledger.state_hash())
counts = {"bytes": 0, "longest reply": 0}


def pick(options):
    return options[chance.face(len(options)) - 1]


def feed(data):
    counts["bytes"] += len(data)
    for at in range(0, len(data), 512):  # as much as a Pico's own buffer holds
        table.port.send(data[at : at + 512])
        table.settle()
    reply = table.port.receive()
    counts["longest reply"] = max(counts["longest reply"], len(reply))
    return reply


def framed(body):
    return b"#HD1 %08x " % crc32(body, 1) + body + b"\n"


def ask(*request):
    reply = wire.decode(feed(wire.encode([1, 0] + list(request))))
    return reply and reply[1][1:]


def push(pieces, size):
    """Sends a line that is made piece by piece, since it may not fit here either."""
    offset, waiting = 0, b""
    for piece in pieces:
        waiting += piece
        while len(waiting) >= min(wire.CHUNK, size - offset) > 0:
            part, waiting = waiting[: wire.CHUNK], waiting[wire.CHUNK :]
            reply = ask("push", before[0], before[1], offset, size, wire.pack(part))
            offset += len(part)
    return reply


def push_sealed(start, piece, times, end):
    chain = crc32(start, before[1])
    for _ in range(times):
        chain = crc32(piece, chain)
    first = b"%08x" % crc32(end, chain) + start
    return push([first] + [piece] * times + [end], len(first) + len(piece) * times + len(end))


def nonsense():
    feed(bytes([chance.face(256) - 1 for _ in range(chance.face(200))]))
    for _ in range(4):
        feed(pick((b"#HD1 ", b"x", b"\xff", b"[", b"#HD")) * 200)  # a line that never ends
    feed(framed(pick((b"[" * 1000, b"[1,0," + b"[" * 480 + b"]" * 481, b"[1,0,\xff]", b"{}"))))
    for _ in range(10):
        ask(pick(VERBS), *[pick(VALUES) for _ in range(chance.face(6) - 1)])
    ask("push", before[0], before[1], pick(VALUES), pick(VALUES), pick(VALUES))
    name = pick(("campaign", "library"))
    for offset in range(0, 600 * chance.face(8), 600):
        ask("put", name, offset, 500000, wire.pack(pick((b"[", b"\n", b"x")) * 600))


def bad_records():
    crowd = []
    for seat in range(60):
        crowd += [0, -1, 0, ["x%d" % seat, "Extra"]]
    for changes in (crowd, [0, 1, "Nobody", "X"], [99, 0, 0, 0], [-1, 0, 1, 2, None], [[0], 9]):
        line = Record(before[0] + 1, 11, [], [], changes).seal(before[1]).line
        yield push([line], len(line))
    yield push_sealed(b"[3,3,[", b"[]," * 200, 39, b"[]],[],[9,9,9,9]]")
    yield push_sealed(b"[3,3,[],[],[0,1,", b"[" * 300, 20, b"]]")
    yield push_sealed(b"[3,3,\n", b"[]", 1, b"]")
    yield ask("push", before[0], before[1], 0, 10**8, "AAAA")


def free():
    gc.collect()
    return gc.mem_free()


heap = []
for _ in range(2):
    for _ in range(int(sys.argv[2])):
        nonsense()
    refusals = [reply[0] for reply in bad_records()]
    for _ in range(2000):
        feed(b"endless " * 64)
    ask("keep", "library", 0)
    heap.append(free())

unchanged = before == (table.ledger.head, table.ledger.chain, table.ledger.state_hash())
good = table.ledger.perform("add", [], Dice(), "Laptop").line
accepted = push([good], len(good))
table.reset()
counts.update(heap=heap, refusals=refusals, unchanged=unchanged, accepted=accepted)
print(json.dumps(dict(counts, head=table.ledger.head)))
