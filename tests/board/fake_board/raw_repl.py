"""Runs under Unix MicroPython: a raw REPL on a loopback port, over littlefs in RAM.

Its arguments are the machine's name, its MicroPython's minor version, its flash in blocks, and the
version of .mpy file that it runs.
"""

import os
import socket
import sys

import vfs


class Flash:
    def __init__(self, blocks):
        self.data = memoryview(bytearray(4096 * blocks))

    def readblocks(self, block, buffer, offset):
        start = block * 4096 + offset
        buffer[:] = self.data[start : start + len(buffer)]

    def writeblocks(self, block, buffer, offset):
        start = block * 4096 + offset
        self.data[start : start + len(buffer)] = buffer

    def ioctl(self, request, _):
        return {4: len(self.data) // 4096, 5: 4096}.get(request, 0)


class Facade:
    def __init__(self, real, **own):
        self._real = real
        for name, value in own.items():
            setattr(self, name, value)

    def __getattr__(self, name):
        return getattr(self._real, name)


def upgrade():
    """The BOOTSEL drive is a folder of the test's, so take it that a new image will come."""
    implementation.version = (1, 28, 0)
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


machine, minor, blocks, bytecode = sys.argv[1:]
implementation = Facade(None, version=(1, int(minor), 0), _mpy=0x1300 | int(bytecode))
flash = Flash(int(blocks))
vfs.VfsLfs2.mkfs(flash, progsize=256)
vfs.umount("/")
vfs.mount(vfs.VfsLfs2(flash, progsize=256), "/")
sys.modules["os"] = Facade(os, uname=lambda: Facade(None, machine=machine))
sys.modules["machine"] = Facade(None, bootloader=upgrade)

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
