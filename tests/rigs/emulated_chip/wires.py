"""Joins a controller model to the emulated chip's I2C or SPI pins, and charges for the wire."""

from rp2040py.gpio_pin import GPIOPinState
from rp2040py.peripherals.i2c import R_TX_EMPTY

FUNCTION_I2C = 3


class Wires:
    def __init__(self, mcu, panel, wiring, on_change):
        self.plugged = True
        self._on_change = on_change  # of a pixel
        self._mcu, self._panel, self._wiring = mcu, panel, wiring
        if "reset" in wiring:
            mcu.gpio[wiring["reset"]].add_listener(self._on_reset_pin)
        if "sda" in wiring:
            self._join_i2c(mcu.i2c[wiring["bus"]])
            self._join_lines(mcu.gpio[wiring["sda"]], mcu.gpio[wiring["scl"]])
        else:
            self._join_spi(mcu.spi[wiring["bus"]])

    def _on_reset_pin(self, state, _):
        if state == GPIOPinState.LOW:
            self._panel.reset()

    def _note(self, changed):
        if changed:
            self._on_change()

    def _join_i2c(self, i2c):
        clock, panel = self._mcu.clock, self._panel

        # The SDK spins until each byte has gone, so moving the clock on costs the same chip time
        # and far less of ours. Interrupts are late by one byte at most.
        def nine_bits():
            clock.tick(9 * 8 * (i2c.scl_low_period + i2c.scl_high_period))

        def flag_empty():
            # An abort empties the FIFO. The chip says so, and the emulator forgets to.
            if i2c.abort_source:
                i2c._set_interrupts(R_TX_EMPTY)

        def connect(address, _mode):
            nine_bits()
            panel.i2c_start()
            pins = (self._mcu.gpio[self._wiring[line]] for line in ("sda", "scl"))
            wired = self.plugged and all(pin.function_select == FUNCTION_I2C for pin in pins)
            wired &= self._wiring["sda"] % 2 == 0  # the chip's SDA is always an even pin
            i2c.complete_connect(wired and address == self._wiring["address"])
            flag_empty()

        def write(byte):
            nine_bits()
            if self.plugged:
                self._note(panel.i2c_byte(byte))
            i2c.complete_write(self.plugged)
            flag_empty()

        def read(_ack):
            nine_bits()
            i2c.complete_read(panel.i2c_read())

        i2c.on_connect, i2c.on_write_byte, i2c.on_read_byte = connect, write, read

    def _join_lines(self, sda, scl):
        """Pull both lines up, and acknowledge our address when software drives them by hand."""
        bits = []

        def high(pin):
            return pin.value != GPIOPinState.LOW

        def on_sda(state, was):
            if state == GPIOPinState.LOW and high(scl):  # a start condition
                bits.clear()

        def on_scl(state, was):
            if was == GPIOPinState.LOW:
                bits.append("01"[high(sda)])
            elif state == GPIOPinState.LOW:
                called = len(bits) == 8 and int("".join(bits[:7]), 2) == self._wiring["address"]
                if self.plugged:
                    sda.set_input_value(not called)

        sda.add_listener(on_sda)
        scl.add_listener(on_scl)
        self.plug(True)

    def plug(self, plugged):
        self.plugged = plugged
        for pin in (self._mcu.gpio[self._wiring[n]] for n in ("sda", "scl") if n in self._wiring):
            pin.set_input_value(True) if plugged else pin.release_input()

    def _join_spi(self, spi):
        is_data = self._mcu.gpio[self._wiring["dc"]]
        select = self._mcu.gpio[self._wiring["cs"]] if "cs" in self._wiring else None
        sent = self._mcu.clock.create_alarm(lambda: spi.complete_transmit(0))

        def transmit(byte):
            if self.plugged and (not select or select.value == GPIOPinState.LOW):
                self._note(self._panel.byte(byte, is_data.value == GPIOPinState.HIGH))
            sent.schedule(8e6 / self._wiring["khz"])

        spi.on_transmit = transmit
