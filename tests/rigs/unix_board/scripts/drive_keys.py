"""Runs under MicroPython: moves pins as the JSON on standard input says, and prints the events."""

import json
import sys

from machine import bench


class Time:
    def ticks_ms(self):
        return bench.now

    def sleep_ms(self, _):
        pass

    sleep_us = sleep_ms


sys.modules["time"] = Time()
settings, bench.low, moves = json.load(sys.stdin)
keys = __import__("hitdice_device.drivers.setup", None, None, ("open_keys",)).open_keys(settings)
events = []
for pin, level, ms in moves:
    bench.move(pin, level)
    for _ in range(ms):
        bench.tick()
        while event := keys.take():
            events.append(event)
print(json.dumps(events))
