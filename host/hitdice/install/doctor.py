"""Runs the checks of `hitdice doctor`: the port, then the firmware, then the board's REPL.

The checks go as far as the board answers.
"""

from collections.abc import Iterator
from typing import Any

from hitdice.boards import BoardProfile, load_board, read_settings
from hitdice.errors import Problem
from hitdice.install import board_checks
from hitdice.install.board_checks import Finding
from hitdice.install.payload import CRASH, SETTINGS
from hitdice.install.repl import NoRepl, Repl, open_repl
from hitdice.transport.client import BoardClient, NotStarting
from hitdice.transport.port_lock import exclusive_use
from hitdice.transport.ports import NoBoard, NoPermission, PortBusy, find_port


def _fault(check: str, problem: Problem) -> Finding:
    return Finding(check, "fault", problem.cause, problem.remedy)


def examine(
    wanted_port: str | None, profile: BoardProfile | None, clear_crash: bool
) -> Iterator[Finding]:
    """Yield a finding for each check. A given `profile` overrides the board's stored wiring."""
    try:
        port = find_port(wanted_port)
        with exclusive_use(port):
            yield from _examine_port(port, profile, clear_crash)
    except NoRepl as problem:
        yield _fault("MicroPython", problem)
    except Problem as problem:
        yield _fault("Port", problem)


def _examine_port(port: str, profile: BoardProfile | None, clear_crash: bool) -> Iterator[Finding]:
    firmware_finding, health, crash = _ask_firmware(port)
    yield Finding("Port", "ok", port)
    yield firmware_finding
    if health and health["heap"] is None:  # only the virtual device does not know its heap
        yield board_checks.check_buttons(health["keys"])
        yield board_checks.check_flash(health["flash"])
        yield board_checks.check_crash(crash)
        return
    if health:
        yield board_checks.check_memory(health["heap"])
    with open_repl(port) as repl:
        yield from _examine_through_repl(repl, profile, clear_crash, running=bool(health))


def _ask_firmware(port: str) -> tuple[Finding, dict[str, Any] | None, str]:
    """Return a finding on whether the firmware answers, its health report and its crash report.

    The crash report is fetched here only from the virtual device, which has no REPL.
    """
    try:
        with BoardClient.connect(port) as board:
            hello, health = board.hello, board.health()
            crash = board.read_file("crash") if hello.crash and health["heap"] is None else b""
    except (NoBoard, NoPermission, PortBusy):
        raise
    except NotStarting as problem:  # a later check of the files or the crash gives the remedy
        return Finding("Hit Dice", "fault", problem.cause), None, ""
    except Problem as problem:
        return _fault("Hit Dice", problem), None, ""
    finding = Finding("Hit Dice", "ok", f"Version {hello.version} answers, as {hello.board}.")
    try:
        hello.check()
    except Problem as problem:
        remedy = problem.remedy or "Upgrade hitdice, and run `hitdice flash`."
        finding = Finding("Hit Dice", "fault", problem.cause, remedy)
    return finding, health, crash.decode(errors="replace")


def _examine_through_repl(
    repl: Repl, profile: BoardProfile | None, clear_crash: bool, running: bool
) -> Iterator[Finding]:
    """Yield the findings that need the REPL. `running` is whether the firmware answered."""
    identity = repl.identity()
    yield board_checks.check_micropython(identity)
    if identity.platform != "rp2":
        return
    files_finding = board_checks.check_files(repl)
    yield files_finding
    stored = repl.read(SETTINGS)
    settings = read_settings(stored)
    if stored is not None and not settings:
        remedy = "Run `hitdice flash --board NAME`."
        yield Finding("Profile", "fault", "The board's board.json cannot be read.", remedy)
    if profile or not settings:
        settings = (profile or load_board()).settings()
    yield from board_checks.check_wiring(repl, settings)
    yield board_checks.check_flash(repl.free_flash())
    crash = repl.read(CRASH)
    if clear_crash and crash is not None:
        repl.remove([CRASH])
        yield Finding("Last crash", "note", crash.decode(errors="replace").strip(), "Now deleted.")
    else:
        report = (crash or b"").decode(errors="replace")
        yield board_checks.check_crash(
            report,
            running,
            intact=files_finding.verdict == "ok" or files_finding.detail == board_checks.MODIFIED,
        )
