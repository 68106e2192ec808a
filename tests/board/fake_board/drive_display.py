"""Runs under MicroPython: drives a display as the JSON on standard input says."""

import json
import sys
from binascii import unhexlify

import machine

from hitdice_device.drivers.bus import I2CBus, SPIBus
from hitdice_device.drivers.oled import Oled
from hitdice_device.drivers.sh1107 import SH1107

wiring, steps = json.load(sys.stdin)
machine.wiring.update(wiring)
bus = (I2CBus if "sda" in wiring else SPIBus)(wiring)
display = (SH1107 if wiring["controller"] == "sh1107" else Oled)(bus, wiring)
frame = bytearray(1024)
for step, argument in steps:
    if step == "show":
        frame[:] = unhexlify(argument)
        display.show(frame, 0xFF)
    elif step == "light":
        display.light(argument)
    elif step == "plug":
        machine.plugged[0] = argument
        print("power")
    else:
        for _ in range(argument):
            display.check()
    print("done", int(display.present))
