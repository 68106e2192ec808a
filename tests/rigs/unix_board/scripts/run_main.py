"""Runs under MicroPython: starts /main.py from a littlefs image, for ../board.py.

Standard input and output are the USB port. One pipe brings orders, each a time to run until and
a pin to move then. Another takes the display's transfers, and an empty one when the time is up.
"""

import array
import gc
import json
import os
import select
import sys

import machine
import micropython
import vfs
from machine import bench

BLOCK = 4096
PICO_HEAP = 236 * 1024
WIDER = 2 if sys.maxsize >> 32 else 1

image, orders, news, heap, stack_scale, held, seed = json.loads(sys.argv[1])
image = open(image, "r+b")  # noqa: SIM115
orders = open(orders, "rb")  # noqa: SIM115
news = open(news, "wb")  # noqa: SIM115
order = array.array("i", [0, -1, 0])


class Flash:
    blank = b"\xff" * 256
    blocks = image.seek(0, 2) // BLOCK

    def readblocks(self, block, buffer, at):
        image.seek(block * BLOCK + at)
        image.readinto(buffer)

    def writeblocks(self, block, buffer, at):
        image.seek(block * BLOCK + at)
        image.write(buffer)

    def ioctl(self, request, block):
        if request == 6:
            for at in range(0, BLOCK, 256):
                self.writeblocks(block, self.blank, at)
        return self.blocks if request == 4 else BLOCK if request == 5 else 0


class Relay:
    """Passes I2C transfers to the controller model, which is in the test's process."""

    transfer = bytearray(256)

    def i2c_start(self):
        if self.transfer[0]:
            news.write(self.transfer, 1 + self.transfer[0])
            self.transfer[0] = 0

    def i2c_byte(self, byte):
        self.transfer[0] += 1
        self.transfer[self.transfer[0]] = byte

    def i2c_read(self):
        return 0


def sleep():
    """Let a millisecond pass, or else take an order."""
    if bench.now < order[0]:
        bench.tick()
    elif order[1] >= 0:
        bench.move(order[1], order[2])
        order[1] = -1
    else:
        bench.panel.i2c_start()
        news.write(b"\0")
        if not orders.readinto(order):
            sys.exit()


class Time:
    def ticks_ms(self):
        return bench.now

    ticks_us = ticks_ms

    def sleep_ms(self, ms):
        end = bench.now + ms
        while bench.now < end:
            sleep()

    def sleep_us(self, us):
        pass


class Poll:
    """The real one would sleep for a real millisecond whenever it had a Python stream to ask."""

    def __init__(self):
        self._real, self._stream = select.poll(), None
        self.poll = self._real.poll

    def register(self, stream, events):
        if stream in (sys.stdin, sys.stdout):
            self._real.register(stream, events)
        else:
            self._stream = stream

    def ipoll(self, ms):
        end = bench.now + ms
        while bench.now < end and not self._stream.ioctl(3, select.POLLIN):
            for _ in self._real.ipoll(0):
                return ()
            sleep()
        return self._real.ipoll(0)


class Select:
    POLLIN, POLLOUT, poll = select.POLLIN, select.POLLOUT, Poll


class Chip:
    """Both `gc` and `micropython`. They count a word as four bytes, as an RP2040 does."""

    collect = gc.collect

    def mem_free(self):
        return gc.mem_free() // WIDER

    def mem_alloc(self):
        """The ballast counts as in use, as it does in a chip's heap."""
        return PICO_HEAP - self.mem_free()

    def threshold(self, amount):
        gc.threshold(amount * WIDER if amount > 0 else -1)

    def stack_use(self):
        return int((micropython.stack_use() - stack_base) / stack_scale)

    const = micropython.const
    qstr_info = micropython.qstr_info

    def kbd_intr(self, code):
        pass


class Os:
    def __getattr__(self, name):
        return getattr(os, name)

    def urandom(self, count):
        """So that a run can be repeated: how the heap breaks up depends on the dice."""
        return bytes([seed]) * count


# MicroPython's table of names doubles at 1,260 names and at 2,540. This script's own names must not
# push the firmware over the second step, so it passes the first. The firmware then pays as much for
# the second as it pays on a chip for all of them.
for number in range(1150):
    hasattr(bench, str(number))
bench.panel = Relay()
bench.low = held
vfs.umount("/")
vfs.mount(vfs.VfsLfs2(Flash(), progsize=256), "/")
os.chdir("/")
sys.path[:] = ["", ".frozen", "/lib"]
sys.modules.update(machine=machine, os=Os(), time=Time(), select=Select())
sys.modules.update(gc=Chip(), micropython=Chip())
stack_base = micropython.stack_use()
gc.collect()
ballast = bytearray(gc.mem_free() - heap)
try:
    with open("main.py") as script:
        exec(script.read(), {"__name__": "__main__"})
except Exception as error:
    sys.print_exception(error)
except SystemExit:
    print("MPY: soft reboot")
while True:
    sleep()
