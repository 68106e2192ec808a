"""Finds the user's code that needs a Pico W's radio.

Hit Dice installs the plain Pico's build of MicroPython on a Pico W, and that build has no radio.
"""

import re
from collections.abc import Mapping

# The modules that only the Pico W's own build has.
_RADIO_MODULES = {
    *("network", "socket", "usocket", "ssl", "ussl", "tls", "lwip", "bluetooth", "ubluetooth"),
    *("aioble", "requests", "urequests", "ntptime", "mip", "webrepl", "websocket"),
}
_IMPORT = re.compile(rb"(?m)^(?:[^#\n]*[:;])?[ \t]*(?:from +(\w+)|import +([\w., ]+))")


def needs_radio(module: str, files: Mapping[str, bytes]) -> bool:
    """Return whether the user's module imports a radio module, directly or through other files."""
    seen: set[str] = set()
    unvisited = {module}
    while unvisited:
        name = unvisited.pop()
        seen.add(name)
        for path, content in files.items():
            if re.fullmatch(rf"(/lib)?/{name}(/.*)?\.m?py", path):
                unvisited |= _imported_names(path, content) - seen
    return bool(seen & _RADIO_MODULES)


def _imported_names(path: str, content: bytes) -> set[str]:
    """Return the names that a .py or .mpy file may import.

    Bytecode holds the names of its imports as plain text among its other names, so every word in a
    .mpy file is returned.
    """
    if path.endswith(".py"):
        content = b" ".join(b" ".join(parts) for parts in _IMPORT.findall(content))
    return {word.decode() for word in re.findall(rb"\w+", content)}


def boot_replacement(files: Mapping[str, bytes]) -> str | None:
    """Return an unused path to rename boot.py to if it needs the radio, and otherwise None.

    Such a boot.py has to be renamed because MicroPython skips main.py when boot.py fails.
    """
    if "/boot.py" not in files or not needs_radio("boot", files):
        return None
    name = "/boot.py.off"
    while name in files:
        name += ".off"
    return name
