"""The MicroPython builds that Hit Dice runs on, and the facts that differ between them."""

from dataclasses import dataclass, field

FLASH_BASE = 0x10000000  # the address at which the chip maps its flash
BLOCK = 4096  # bytes in a block of the file system
OLDEST_MICROPYTHON = (1, 27)  # the oldest MicroPython that Hit Dice supports

NO_PAD = "no pad"  # in `Build.reserved`, marks a pin that nothing can be connected to
# The GPIO pins that each board uses for itself, and what for.
_PICO_RESERVED = {
    23: "the power supply",
    24: "USB power sensing",
    25: "the LED",
    29: "voltage sensing",
}
_PICO_W_RESERVED = dict.fromkeys((23, 24, 25, 29), "the radio")
_ZERO_RESERVED = {16: "the NeoPixel"}
# The labels printed on the XIAO, by GPIO number. Its other pins have no pad to solder to.
_XIAO_LABELS = {pin: f"D{index}" for index, pin in enumerate((26, 27, 28, 29, 6, 7, 0, 1, 2, 4, 3))}
_XIAO_ON_BOARD = dict.fromkeys((11, 12), "the NeoPixel") | dict.fromkeys((16, 17, 25), "the LED")
_XIAO_RESERVED = {
    pin: _XIAO_ON_BOARD.get(pin, NO_PAD) for pin in range(30) if pin not in _XIAO_LABELS
}


@dataclass(frozen=True)
class Build:
    """One MicroPython build, and the board that it is made for."""

    name: str  # as micropython.org spells it
    title: str  # the start of `os.uname().machine`, before " with RP2040"
    chip: str
    filesystem_offset: int  # the file system's offset in flash
    blocks: int  # the file system's size
    reserved: dict[int, str]  # GPIO number -> what the board uses that pin for
    labels: dict[int, str] = field(default_factory=dict)  # GPIO number -> any other printed name

    def pin_name(self, pin: int) -> str:
        return f"{self.labels[pin]} (GP{pin})" if pin in self.labels else f"GP{pin}"

    @property
    def flash_size(self) -> int:
        """The size of the flash in bytes. The file system runs to the end of the flash."""
        return self.filesystem_offset + self.blocks * BLOCK

    @property
    def to_install(self) -> "Build":
        """The build to install on this board.

        A Pico W gets the Pico's build, since its own build uses 42 KB of heap for the radio.
        """
        return BUILDS["RPI_PICO"] if self.name == "RPI_PICO_W" else self

    @property
    def download_url(self) -> str:
        return f"https://micropython.org/download/{self.name}/"


BUILDS = {
    build.name: build
    for build in (
        Build("RPI_PICO", "Raspberry Pi Pico", "RP2040", 0xA0000, 352, _PICO_RESERVED),
        Build("RPI_PICO_W", "Raspberry Pi Pico W", "RP2040", 0x12C000, 212, _PICO_W_RESERVED),
        Build("RPI_PICO2", "Raspberry Pi Pico2", "RP2350", 0x100000, 768, _PICO_RESERVED),
        Build("RPI_PICO2_W", "Raspberry Pi Pico 2 W", "RP2350", 0x180000, 640, _PICO_W_RESERVED),
        Build("ADAFRUIT_FEATHER_RP2040", "Adafruit Feather RP2040", "RP2040", 0x100000, 1792, {}),
        Build(
            "WAVESHARE_RP2040_ZERO", "Waveshare RP2040-Zero", "RP2040", 0xA0000, 352, _ZERO_RESERVED
        ),
        Build(
            "SEEED_XIAO_RP2040",
            "Seeed Studio XIAO RP2040",
            "RP2040",
            0xA0000,
            352,
            _XIAO_RESERVED,
            _XIAO_LABELS,
        ),
    )
}


# The values that --model accepts. Each is also the name of that model's reference profile.
MODELS = {
    "pico": BUILDS["RPI_PICO"],
    "pico-w": BUILDS["RPI_PICO_W"],
    "pico2": BUILDS["RPI_PICO2"],
    "pico2-w": BUILDS["RPI_PICO2_W"],
}


def build_of(machine: str) -> Build | None:
    """Return the build whose `os.uname().machine` is `machine`, or None if it is unknown."""
    title = machine.partition(" with ")[0].replace(" ", "")
    for build in BUILDS.values():
        if build.title.replace(" ", "") == title:
            return build
    return None


def version_text(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
