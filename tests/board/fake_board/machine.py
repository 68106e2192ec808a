"""Stands in for `machine` under Unix MicroPython, and prints what would go down the wires."""

from binascii import hexlify

levels = {}
wiring = {}  # the profile's display
plugged = [True]


class Pin:
    IN, OUT, PULL_UP = range(3)

    def __init__(self, number, mode=None, pull=None, value=1):
        self.number = number
        levels[number] = value

    def __call__(self, value):
        if self.number == wiring.get("reset") and not value:
            print("reset")
        levels[self.number] = value


class I2C:
    def __init__(self, bus, sda, scl, freq, timeout):
        assert (sda.number % 4, scl.number % 4) == (2 * bus, 2 * bus + 1)

    def writeto(self, address, data):
        if not plugged[0] or address != 0x3C:
            raise OSError(5)
        print("i2c", hexlify(data).decode())
        return len(data)

    def readfrom(self, address, count):
        raise OSError(5)


class SPI:
    def __init__(self, bus, baudrate, sck, mosi, miso):
        assert (sck.number % 4, mosi.number % 4, sck.number // 8 % 2) == (2, 3, bus)

    def write(self, data):
        if plugged[0] and not levels[wiring["cs"]]:
            print("data" if levels[wiring["dc"]] else "command", hexlify(data).decode())
