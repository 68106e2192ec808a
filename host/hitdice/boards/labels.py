"""Lets a board profile name a pin by the label that is printed on the module, such as RES."""

from typing import Any

from hitdice.errors import Problem

# A power pin's label -> the board's pin to wire it to. These are not settings.
_POWER = {"vcc": "3V3", "vdd": "3V3", "vin": "3V3", "+": "3V3", "gnd": "GND"}
# A printed label -> the setting's standard name.
_RESET = {"res": "reset", "rst": "reset"}
_I2C = _RESET | {"sck": "scl"}
_SPI = _RESET | {"a0": "dc", "d/c": "dc", "ss": "cs"}
_SPI |= dict.fromkeys(("scl", "sclk", "clk", "d0"), "sck")
_SPI |= dict.fromkeys(("sda", "din", "d1"), "mosi")
_ENCODER = {"clk": "a", "dt": "b", "s1": "a", "s2": "b", "sw": "push", "key": "push"}


def rename_display_pins(section: Any) -> Any:
    """Return the [display] section with standard names for its pins.

    Some SPI panels label their pins SCL and SDA too. So those labels mean I2C only if the section
    has no pin that is unique to SPI, such as data/command.
    """
    keys = {key.lower() for key in section} if isinstance(section, dict) else set()
    is_i2c = keys & {"sda", "scl"} and not keys & {"dc", "a0", "d/c", "cs", "mosi"}
    return _renamed(section, "display", _I2C if is_i2c else _SPI)


def rename_encoder_pins(section: Any) -> Any:
    """Return the [encoder] section with standard names for its pins."""
    return _renamed(section, "encoder", _ENCODER)


def _renamed(section: Any, where: str, names: dict[str, str]) -> Any:
    """Return a TOML table with its keys translated by `names`. Return any other value unchanged.

    Raise a Problem for a power pin, or for two keys that mean the same setting.
    """
    if not isinstance(section, dict):
        return section
    original_keys: dict[str, str] = {}
    for key in section:
        if supply := _POWER.get(key.lower()):
            raise Problem(
                f"{where}.{key} is not a setting.", f"Wire it to {supply}, and remove it."
            )
        name = names.get(key.lower(), key.lower())
        if name in original_keys:
            raise Problem(
                f"{where} has {original_keys[name]} and {key}, which are the same.", "Keep one."
            )
        original_keys[name] = key
    return {name: section[key] for name, key in original_keys.items()}
