"""Finds the user's code that needs a Pico W's radio, which the Pico's build does not drive."""

import re
from collections.abc import Mapping

# The modules that only the Pico W's own build has.
_RADIO_MODULES = {
    *("network", "socket", "usocket", "ssl", "ussl", "tls", "lwip", "bluetooth", "ubluetooth"),
    *("aioble", "requests", "urequests", "ntptime", "mip", "webrepl", "websocket"),
}
_IMPORT = re.compile(rb"(?m)^(?:[^#\n]*[:;])?[ \t]*(?:from +(\w+)|import +([\w., ]+))")


def needs_radio(module: str, files: Mapping[str, bytes]) -> bool:
    """Whether this module of the user's imports a radio module, itself or through others."""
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
    """Bytecode holds the names of its imports as plain text, among its other names."""
    if path.endswith(".py"):
        content = b" ".join(b" ".join(parts) for parts in _IMPORT.findall(content))
    return {word.decode() for word in re.findall(rb"\w+", content)}


def boot_replacement(files: Mapping[str, bytes]) -> str | None:
    """A free name for a boot.py that needs the radio. MicroPython skips main.py if it fails."""
    if "/boot.py" not in files or not needs_radio("boot", files):
        return None
    name = "/boot.py.off"
    while name in files:
        name += ".off"
    return name
