"""Runs under MicroPython: drives a display as the JSON on standard input says.

After each step it prints what the controller model shows, as a line of JSON.
"""

import json
import sys

from machine import bench

from hitdice_device.drivers import bus
from hitdice_device.drivers.setup import open_display
from tests.rigs.display_controllers import MODELS

wiring, model, steps = json.load(sys.stdin)
bench.wiring, bench.panel, bus.sleep_ms = wiring, MODELS[model](), bench.sleep_ms
display = open_display(wiring)
frame, panel = bytearray(1024), bench.panel
for step, argument in steps:
    panel.data_bytes = panel.blinks = 0
    began = bench.now
    if step == "show":
        frame[:] = bytes.fromhex(argument)
        display.show(frame, 0xFF)
    elif step == "light":
        display.light(argument)
    elif step == "plug":
        bench.plugged = argument
        panel.power_on()
    else:
        for _ in range(argument):
            bench.sleep_ms(1000)  # as the firmware does between checks
            began += 1000
            display.check()
    glass = [panel.frame().hex(), panel.data_bytes, panel.contrast, display.present, panel.blinks]
    print(json.dumps(glass + [bench.now - began, bench.pulse, bench.settled]))
