"""Builds the drivers that a board's settings call for, and releases them afterwards."""

from hitdice_device.drivers.bus import I2CBus, SPIBus
from hitdice_device.drivers.buttons import Buttons
from hitdice_device.drivers.oled import Oled
from hitdice_device.drivers.system import PicoSystem
from hitdice_device.drivers.usb import UsbPort
from hitdice_device.hardware import Hardware

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def open_display(wiring: "dict[str, Any]") -> Oled:
    bus = I2CBus(wiring) if "sda" in wiring else SPIBus(wiring)
    if wiring["controller"] == "sh1107":
        from hitdice_device.drivers.sh1107 import SH1107

        return SH1107(bus, wiring)
    return Oled(bus, wiring)


class Pico(Hardware):
    keys: Buttons
    port: UsbPort

    def __init__(self, settings: "dict[str, Any]", folder: str) -> None:
        display = open_display(settings["display"])
        self.controller: str = settings["display"]["controller"]
        keys = Buttons(settings["buttons"], settings["encoder"])
        buzzer = None
        if settings["buzzer"]:
            from hitdice_device.drivers.buzzer import Buzzer

            buzzer = Buzzer(settings["buzzer"])
        system = PicoSystem(keys, display, buzzer, settings["led"])
        super().__init__(settings["name"], display, keys, UsbPort(), system, folder, bool(buzzer))

    def close(self) -> None:
        """Leave a quiet board for the REPL."""
        self.port.shield(False)
        self.keys.close()
        self.system.sound("")
