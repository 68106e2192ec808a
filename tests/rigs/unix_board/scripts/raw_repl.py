"""Runs under Unix MicroPython: a raw REPL on a loopback port, over littlefs in RAM.

Its argument is JSON: the build that it runs, and the one that it has after BOOTSEL mode. Each is
the machine's name, MicroPython's minor version, the version of .mpy file that it runs, and the
first block and the number of blocks of its file system.
"""

import json
import os
import socket
import sys

import vfs

BLOCK = 4096
BLANK = b"\xff" * BLOCK
written = {}  # by block number in the whole flash


class Flash:
    """Like `rp2.Flash`: a part of the running build's file system area."""

    def __init__(self, start=0, len=0):
        self.first = first_block + start // BLOCK
        self.blocks = len // BLOCK or blocks
        if start // BLOCK + self.blocks > blocks:
            raise ValueError

    def readblocks(self, block, buffer, offset):
        buffer[:] = memoryview(written.get(self.first + block, BLANK))[
            offset : offset + len(buffer)
        ]

    def writeblocks(self, block, buffer, offset):
        data = written.setdefault(self.first + block, bytearray(BLANK))
        data[offset : offset + len(buffer)] = buffer

    def ioctl(self, request, block):
        if request == 6:
            written.pop(self.first + block, None)
        return {4: self.blocks, 5: BLOCK}.get(request, 0)


class Facade:
    def __init__(self, real, **own):
        self._real = real
        for name, value in own.items():
            setattr(self, name, value)

    def __getattr__(self, name):
        return getattr(self._real, name)


def start(build):
    """Mount the build's file system, or format it, as MicroPython does."""
    global machine, first_block, blocks
    machine, minor, bytecode, first_block, blocks = build
    implementation.version, implementation._mpy = (1, minor, 0), 0x1300 | bytecode
    vfs.umount("/")
    try:
        system = vfs.VfsLfs2(Flash(), progsize=256)
    except OSError:
        vfs.VfsLfs2.mkfs(Flash(), progsize=256)
        system = vfs.VfsLfs2(Flash(), progsize=256)
    vfs.mount(system, "/")


def bootloader():
    """The BOOTSEL drive is a folder of the test's, so assume that the next build is copied."""
    for block in range(next_build[3]):  # each build's code lies below its files
        written.pop(block, None)
    start(next_build)
    raise EOFError


def execute(code, names, client):
    client.write(b"\x04")
    try:
        exec(code, names)
        client.write(b"\x04\x04>")
    except OSError as error:
        client.write(b"\x04Traceback\r\nOSError: %d\r\n\x04>" % error.errno)


def serve(client):
    def show(*values):
        client.write(" ".join(map(str, values)) + "\r\n")

    sys.modules["sys"] = Facade(sys, platform="rp2", implementation=implementation, stdout=client)
    names = {"print": show}
    for _, path in vfs.mount():  # as a soft reset does
        if path != "/":
            vfs.umount(path)
    while key := client.read(1):
        if key == b"\x01":
            client.write(b"raw REPL; CTRL-B to exit\r\n>")
        elif key == b"\x04":
            client.write(b"OK\r\nMPY: soft reboot\r\nraw REPL; CTRL-B to exit\r\n>")
        elif key == b"\x05":  # raw paste, with a window that no request fills
            client.read(2)
            client.write(b"R\x01\xff\xff")
            code = b""
            while not code.endswith(b"\x04"):
                code += client.recv(8192) or b"\x04"
            execute(code[:-1], names, client)


first_build, next_build = json.loads(sys.argv[1])
implementation = Facade(None)
start(first_build)
sys.modules["rp2"] = Facade(None, Flash=Flash)
sys.modules["os"] = Facade(os, uname=lambda: Facade(None, machine=machine))
sys.modules["machine"] = Facade(None, bootloader=bootloader, unique_id=lambda: b"\xe6\x60")

listener = socket.socket()
for port in range(20000 + int.from_bytes(os.urandom(2), "big") % 10000, 32000):
    try:  # MicroPython cannot say which port it got, so it has to choose one
        listener.bind(socket.getaddrinfo("127.0.0.1", port)[0][-1])
        break
    except OSError:
        pass
listener.listen(4)
print(port)
while True:
    client = listener.accept()[0]
    client.setsockopt(6, 1, 1)  # TCP_NODELAY
    try:
        serve(client)
    except (OSError, EOFError):
        pass
    client.close()
