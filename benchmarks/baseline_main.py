"""A dice roller written in the usual simple way, as a main.py to measure the firmware against.

It has no rules. It polls every 10 ms, rolls with `random`, and sends the whole frame as the stock
SSD1306 driver does, though a page at a time. OK also saves, by rewriting 615 bytes of JSON and
renaming the file.
"""

import json
import os
import random
import time

import framebuf
from machine import I2C, Pin

bus = I2C(0, sda=Pin(4), scl=Pin(5), freq=400000)
frame = bytearray(1024)
screen = framebuf.FrameBuffer(frame, 128, 64, framebuf.MONO_VLSB)
down, ok = Pin(11, Pin.IN, Pin.PULL_UP), Pin(12, Pin.IN, Pin.PULL_UP)


def command(codes: bytes) -> None:
    for code in codes:
        bus.writeto(0x3C, bytes((0x80, code)))


def show(rolls: list[int]) -> None:
    screen.fill(0)
    for row, roll in enumerate(rolls):
        screen.text(f"Player {row} hit {roll:3}", 0, 8 * row)
    for page in range(8):
        # SSD1306 commands: go to this page and to column 0, and then take pixel data.
        start = bytes((0x80, 0xB0 | page, 0x80, 0, 0x80, 0x10, 0x40))
        bus.writevto(0x3C, (start, memoryview(frame)[128 * page : 128 * page + 128]))


def save(rolls: list[int]) -> None:
    text = json.dumps({"rolls": rolls})
    with open("state.new", "w") as file:
        file.write(text + " " * (615 - len(text)))  # padded to the size of a small saved game
    os.rename("state.new", "state.json")


def main() -> None:
    # The SSD1306's usual start-up commands.
    command(b"\xae\x20\x02\x40\xa1\xa8\x3f\xc8\xd3\x00\xda\x12\x8d\x14\xa4\xa6\xaf")
    show([0] * 8)
    was = (1, 1)  # a button's pin reads 0 while it is pressed
    while True:
        now = (down(), ok())
        if now != was and now != (1, 1):
            rolls = [random.randint(1, 999) for _ in range(8)]
            if not now[1]:
                save(rolls)
            show(rolls)
        was = now
        time.sleep_ms(10)


main()
