"""Stands in for `machine` under Unix MicroPython, with a controller model on its wires."""

_EIO, _ETIMEDOUT = 5, 110
_SLOWEST = 1.5  # weak pull-ups slow a bus's clock, and interrupts delay its bytes


class Bench:
    """Time is in milliseconds, and moves only when somebody sleeps."""

    def __init__(self):
        self.levels = {}
        self.low = ()  # pins that are held down from the start
        self.handlers = {}  # pin -> (the Pin, its interrupt handler)
        self.timers = []
        self.wiring = {}  # the profile's display
        self.panel = None
        self.plugged = True
        self.vsys = 4.7  # volts
        self.now = self.reset_edge = self.pulse = 0
        self.settled = None  # from the end of the last reset to the first byte after it

    def sleep_ms(self, ms):
        self.now += ms

    def tick(self):
        self.now += 1
        for timer in self.timers:
            if self.now % timer.period == 0:
                timer.callback(timer)

    def move(self, number, level):
        self.levels[number] = level
        pin, handler = self.handlers.get(number, (None, None))
        if handler:
            handler(pin)

    def on_reset_pin(self, level):
        if level:
            self.pulse, self.settled = self.now - self.reset_edge, None
            self.panel.reset()
        self.reset_edge = self.now

    def is_listening(self):
        if self.settled is None:
            self.settled = self.now - self.reset_edge
        return self.plugged and self.levels.get(self.wiring.get("reset"), 1)


bench = Bench()


class Pin:
    IN, OUT, PULL_UP, PULL_DOWN = range(4)

    class board:
        LED = 25

    def __init__(self, number, mode=None, pull=None, value=1):
        self.number = number
        bench.levels[number] = int(value and pull != Pin.PULL_DOWN and number not in bench.low)

    def irq(self, handler, hard=False):
        bench.handlers[self.number] = (self, handler)

    def __call__(self, value=None):
        if value is None:
            return bench.levels[self.number]
        if self.number == bench.wiring.get("reset") and value != bench.levels[self.number]:
            bench.on_reset_pin(value)
        bench.levels[self.number] = value
        return None


class Timer:
    def __init__(self, number):
        pass

    def init(self, period, callback, hard):
        self.period, self.callback = period, callback
        bench.timers.append(self)

    def deinit(self):
        if self in bench.timers:
            bench.timers.remove(self)


def unique_id():
    return b"fake"


class I2C:
    def __init__(self, bus, sda, scl, freq, timeout):
        assert (sda.number % 4, scl.number % 4) == (2 * bus, 2 * bus + 1)
        self._most_bytes = timeout / 1e6 * freq / 9 / _SLOWEST

    def _start(self, address, count):
        if not bench.is_listening() or address != 0x3C:
            raise OSError(_EIO)
        if 1 + count > self._most_bytes:
            raise OSError(_ETIMEDOUT)
        bench.panel.i2c_start()

    def writeto(self, address, data):
        self._start(address, len(data))
        for byte in data:
            bench.panel.i2c_byte(byte)
        return len(data)

    def readfrom(self, address, count):
        self._start(address, count)
        return bytes(bench.panel.i2c_read() for _ in range(count))


class SPI:
    def __init__(self, bus, baudrate, sck, mosi, miso):
        assert (sck.number % 4, mosi.number % 4, sck.number // 8 % 2) == (2, 3, bus)

    def write(self, data):
        if bench.is_listening() and not bench.levels.get(bench.wiring.get("cs")):
            for byte in data:
                bench.panel.byte(byte, bench.levels[bench.wiring["dc"]])


class ADC:
    """Reads a third of `bench.vsys`, but too low at first, as the chip does."""

    def __init__(self, pin):
        assert pin.number == 29
        self._reads = 0

    def read_u16(self):
        self._reads += 1
        return int(bench.vsys / 3 / 3.3 * 65535) if self._reads > 3 else 0
