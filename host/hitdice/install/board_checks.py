"""The individual checks of `hitdice doctor`. Those that probe the board do so through its REPL."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from hitdice.boards import pressable
from hitdice.boards.builds import OLDEST_MICROPYTHON, version_text
from hitdice.errors import Problem
from hitdice.install.firmware import differing_paths, installed, is_users_main
from hitdice.install.payload import MAIN, MANIFEST, library_files
from hitdice.install.repl import Identity, Repl
from hitdice_device.crash import IN_MOD, NOT_STARTED, HeapTooSmallError
from hitdice_rules import VERSION

LOW_FLASH = 64 * 1024  # below this the firmware deletes old history
LEAST_FLASH = 16 * 1024  # and below this it may be unable to save
LOW_HEAP = 16 * 1024
MODIFIED = "It is modified: its files are intact, but were built from different source code."
START_FAILURE_REMEDY = (
    "Installing the same code again will not help. If the traceback names a file that you changed, "
    "mend it. Otherwise take anything of your own out of boot.py, or report this."
)

# Functions that run on the board to test its wiring.
# `pulled_up` detects a powered display module, which pulls both I2C lines up harder than the chip
# can pull them down. It first drives the line low, since an RP2350's pull-down cannot lower a pin
# that was high (erratum E9).
# `answers` lists the display addresses that reply. It uses software I2C, since the hardware bus
# cannot swap its two pins.
# `grounded` reports, for each pin, whether it stays low (or high, for a pin in `high`) for 300 ms.
_PROBES = """
from machine import Pin, SoftI2C
from time import sleep_ms
def pulled_up(number):
    Pin(number, Pin.OUT, value=0)
    pin = Pin(number, Pin.IN, Pin.PULL_DOWN)
    sleep_ms(2)
    return bool(pin())
def answers(sda, scl):
    found = []
    try: bus = SoftI2C(sda=Pin(sda), scl=Pin(scl), freq=100000, timeout=2000)
    except OSError: return found
    for address in (0x3C, 0x3D):
        try: bus.writeto(address, b'')
        except OSError: continue
        found.append(address)
    return found
def grounded(numbers, high=()):
    pins = [Pin(n, Pin.IN, Pin.PULL_DOWN if n in high else Pin.PULL_UP) for n in numbers]
    low = [True] * len(pins)
    for _ in range(10):
        sleep_ms(30)
        low = [was and pin() == (n in high) for was, pin, n in zip(low, pins, numbers)]
    return low
"""


@dataclass(frozen=True)
class Finding:
    """The result of one check, and what the user should do about it."""

    check: str  # the name of what was checked, such as "Display"
    verdict: Literal["ok", "note", "fault"]
    detail: str
    remedy: str = ""


def check_micropython(identity: Identity) -> Finding:
    detail = f"{version_text(identity.version)} on {identity.machine}"
    if identity.platform != "rp2":
        return Finding("MicroPython", "fault", detail, "Hit Dice needs an RP2040 or RP2350.")
    if identity.version < OLDEST_MICROPYTHON:
        oldest = version_text(OLDEST_MICROPYTHON)
        remedy = f"Hit Dice needs {oldest} or later. `hitdice flash` upgrades it."
        return Finding("MicroPython", "fault", detail, remedy)
    if identity.build and identity.build.to_install != identity.build:
        remedy = "This build has too little RAM. `hitdice flash` changes it, and keeps the files."
        return Finding("MicroPython", "fault", detail, remedy)
    return Finding("MicroPython", "ok", detail)


def check_files(repl: Repl) -> Finding:
    """Check that the firmware is installed, and that its files match this program's."""
    present = installed(repl)
    main = repl.read(MAIN)
    if not present:
        return Finding("Firmware", "fault", "Hit Dice is not installed.", "Run `hitdice flash`.")
    if not main:
        detail = "There is no main.py: an install was interrupted."
        return Finding("Firmware", "fault", detail, "Run `hitdice flash`; the campaign is kept.")
    if is_users_main(main):
        return Finding("Firmware", "note", "main.py is your own, and may not start Hit Dice.")
    if any(path.endswith(".py") for path in present):
        detail = "It is installed as source, which starts slowly and needs more memory."
        return Finding("Firmware", "note", detail, "`hitdice flash` installs it precompiled.")
    try:
        files = library_files()
    except Problem as problem:
        return Finding("Firmware", "note", f"It was not checked. {problem.cause}", problem.remedy)
    if set(differing_paths(repl, files)) - {MANIFEST}:
        return _check_against_manifest(repl)
    return Finding("Firmware", "ok", f"All {len(present)} files match this version.")


def _check_against_manifest(repl: Repl) -> Finding:
    """Use the board's manifest to tell whether its files are damaged, older or modified."""
    remedy = "Run `hitdice flash`; the campaign is kept."
    try:
        manifest = json.loads(repl.read(MANIFEST) or b"")
        version, expected = str(manifest["version"]), dict(manifest["files"])
    except (ValueError, KeyError, TypeError):
        detail = "Its files are from an earlier version, or damaged: it has no list of them."
        return Finding("Firmware", "note", detail, remedy)
    digests = repl.digests(list(expected))
    if damaged := [path for path in expected if (digests[path] or "")[:16] != expected[path]]:
        detail = f"It is damaged. Missing or changed since the install: {', '.join(damaged)}."
        return Finding("Firmware", "fault", detail, remedy)
    if version != VERSION:
        return Finding("Firmware", "note", f"It is intact, and from version {version}.", remedy)
    return Finding(
        "Firmware", "note", MODIFIED, "`hitdice flash` would replace it, unless you give --source."
    )


def check_wiring(repl: Repl, settings: dict[str, Any]) -> Iterator[Finding]:
    """Yield a finding for the display, and another for the buttons."""
    repl.run(_PROBES)
    yield _check_display(repl, settings["display"])
    buttons = {name: settings["buttons"][name] for name in pressable(settings["buttons"])}
    active_high = [buttons[name] for name in settings.get("active_high", ())]
    pressed = repl.value(f"grounded({list(buttons.values())!r}, {active_high!r})")
    yield check_buttons(
        [f"{name} (GP{buttons[name]})" for name, down in zip(buttons, pressed, strict=True) if down]
    )


def check_buttons(held: list[str]) -> Finding:
    if not held:
        return Finding("Buttons", "ok", "None is stuck.")
    return Finding(
        "Buttons",
        "fault",
        f"Held down: {', '.join(held)}.",
        "A four-legged button's legs are joined in pairs: use two diagonally opposite legs.",
    )


def _check_display(repl: Repl, wiring: dict[str, Any]) -> Finding:
    """Check that an I2C display answers, and if it does not, work out which wire is wrong."""
    if "sda" not in wiring:
        return Finding(
            "Display",
            "note",
            "An SPI display cannot be asked whether it is there.",
            "Hold a button as you plug the board in, to see the self-test.",
        )
    sda, scl = int(wiring["sda"]), int(wiring["scl"])
    if "reset" in wiring:
        reset = int(wiring["reset"])
        repl.run(f"pin = Pin({reset}, Pin.OUT, value=0); sleep_ms(100); pin(1); sleep_ms(100)")
    lines = {f"SDA (GP{sda})": sda, f"SCL (GP{scl})": scl}
    shorted = repl.value(f"grounded([{sda}, {scl}])")
    if held_low := [name for name, down in zip(lines, shorted, strict=True) if down]:
        detail = f"Held low: {' and '.join(held_low)}."
        return Finding("Display", "fault", detail, "Look for a short to GND, or a loose VCC wire.")
    loose = [name for name, pin in lines.items() if not repl.value(f"pulled_up({pin})")]
    if addresses := repl.value(f"answers({sda}, {scl})"):
        detail = f"It answers at 0x{addresses[0]:02X}"
        if wiring["address"] not in addresses:
            detail += f", not the profile's 0x{wiring['address']:02X}; the firmware tries both"
        return Finding("Display", "ok", f"{detail}.")
    if repl.value(f"answers({scl}, {sda})"):
        remedy = f"Swap the two wires: SDA goes to GP{sda} and SCL to GP{scl}."
        return Finding("Display", "fault", "SDA and SCL are swapped.", remedy)
    if len(loose) == 1:
        return Finding("Display", "fault", f"{loose[0]} is not connected.", "Check that wire.")
    return Finding(
        "Display",
        "fault",
        "Nothing answers at 0x3C or 0x3D, with SDA and SCL either way round.",
        f"Check VCC to 3V3, GND, SDA to GP{sda} and SCL to GP{scl}; modules differ in pin order."
        if loose
        else "Something is powered there. If it has a RES pin, wire it and set display.reset.",
    )


def check_flash(free: int) -> Finding:
    # `free` can be negative, because littlefs counts each folder twice.
    detail = f"{max(0, free) // 1024} KiB free."
    if free >= LOW_FLASH:
        return Finding("Flash", "ok", detail)
    remedy = "Run `hitdice sync` to keep the history, and delete any files of your own."
    if free < LEAST_FLASH:
        return Finding("Flash", "fault", detail, remedy)
    detail += " Play goes on: the board deletes its oldest history as it needs the space."
    return Finding("Flash", "note", detail, remedy)


def check_memory(free: int) -> Finding:
    detail = f"{free // 1024} KiB free while playing."
    if free >= LOW_HEAP:
        return Finding("Memory", "ok", detail)
    remedy = "Run `hitdice flash`, and take anything of your own out of boot.py."
    return Finding("Memory", "fault", detail, remedy)


def check_crash(report: str, running: bool = True, intact: bool = True) -> Finding:
    """Return a finding for the board's crash report, which is empty if there was no crash.

    `running` is whether the firmware answers, and `intact` is whether the board has this version's
    files.
    """
    report = report.strip()
    if not report:
        return Finding("Last crash", "ok", "None." if running else "None is on record.")
    if report.splitlines()[0].endswith(IN_MOD):
        remedy = "Play went on without it. Mend or remove mod.py, then `hitdice doctor --clear`."
        return Finding("Last crash", "note", report, remedy)
    if not report.splitlines()[0].endswith(NOT_STARTED):
        outcome = "Play resumed from the journal."
    elif running:
        outcome = "It has started since."
    else:
        intact = intact and HeapTooSmallError.__name__ not in report
        remedy = START_FAILURE_REMEDY if intact else "Run `hitdice flash`; the campaign is kept."
        return Finding("Last crash", "fault", report, remedy)
    remedy = f"{outcome} Please report this, then `hitdice doctor --clear`."
    return Finding("Last crash", "note", report, remedy)
