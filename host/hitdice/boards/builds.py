"""The MicroPython builds that Hit Dice runs on, and the facts that differ between them."""

from dataclasses import dataclass, field

FLASH_BASE = 0x10000000
BLOCK = 4096
OLDEST = (1, 27)  # the oldest MicroPython that Hit Dice supports

_PICO = {23: "the power supply", 24: "USB power sensing", 25: "the LED", 29: "voltage sensing"}
_RADIO = dict.fromkeys((23, 24, 25, 29), "the radio")
_ZERO = {16: "the NeoPixel"}
# The XIAO's pins, as its board has them printed. The rest are not brought out.
_XIAO = {pin: f"D{n}" for n, pin in enumerate((26, 27, 28, 29, 6, 7, 0, 1, 2, 4, 3))}
_XIAO_OWN = dict.fromkeys((11, 12), "the NeoPixel") | dict.fromkeys((16, 17, 25), "the LED")
_XIAO_RESERVED = {pin: _XIAO_OWN.get(pin, "no pad") for pin in range(30) if pin not in _XIAO}


@dataclass(frozen=True)
class Build:
    name: str  # as micropython.org spells it
    title: str  # as the build calls itself, before " with RP2040"
    chip: str
    files_at: int  # the file system's offset in flash
    blocks: int
    reserved: dict[int, str]  # pin -> its owner
    labels: dict[int, str] = field(default_factory=dict)  # where they are not GPIO numbers

    def pin_name(self, pin: int) -> str:
        return f"{self.labels[pin]} (GP{pin})" if pin in self.labels else f"GP{pin}"

    @property
    def flash_size(self) -> int:
        """In bytes. The file system runs to the end of the flash."""
        return self.files_at + self.blocks * BLOCK

    @property
    def to_install(self) -> "Build":
        """A Pico W gets the Pico's build, since its own spends 42 KB of heap on the radio."""
        return BUILDS["RPI_PICO"] if self.name == "RPI_PICO_W" else self

    @property
    def page(self) -> str:
        return f"https://micropython.org/download/{self.name}/"


BUILDS = {
    build.name: build
    for build in (
        Build("RPI_PICO", "Raspberry Pi Pico", "RP2040", 0xA0000, 352, _PICO),
        Build("RPI_PICO_W", "Raspberry Pi Pico W", "RP2040", 0x12C000, 212, _RADIO),
        Build("RPI_PICO2", "Raspberry Pi Pico2", "RP2350", 0x100000, 768, _PICO),
        Build("RPI_PICO2_W", "Raspberry Pi Pico 2 W", "RP2350", 0x180000, 640, _RADIO),
        Build("ADAFRUIT_FEATHER_RP2040", "Adafruit Feather RP2040", "RP2040", 0x100000, 1792, {}),
        Build("WAVESHARE_RP2040_ZERO", "Waveshare RP2040-Zero", "RP2040", 0xA0000, 352, _ZERO),
        Build(
            "SEEED_XIAO_RP2040",
            "Seeed Studio XIAO RP2040",
            "RP2040",
            0xA0000,
            352,
            _XIAO_RESERVED,
            _XIAO,
        ),
    )
}


# What --model takes. Each is also the name of that model's reference profile.
MODELS = {
    "pico": BUILDS["RPI_PICO"],
    "pico-w": BUILDS["RPI_PICO_W"],
    "pico2": BUILDS["RPI_PICO2"],
    "pico2-w": BUILDS["RPI_PICO2_W"],
}


def build_of(machine: str) -> Build | None:
    """The build that gives this `os.uname().machine`."""
    title = machine.partition(" with ")[0].replace(" ", "")
    return next((b for b in BUILDS.values() if b.title.replace(" ", "") == title), None)


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
