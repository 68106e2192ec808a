"""Installs Hit Dice on a board that is in BOOTSEL mode or is running any MicroPython.

In BOOTSEL mode a board appears as a USB drive, and MicroPython is installed by copying a UF2 file
to that drive. The firmware's files are then copied over the serial port.
"""

import json
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from hitdice import optional
from hitdice.boards import BoardProfile, board_names, load_board, read_settings
from hitdice.boards import drive as drives
from hitdice.boards.builds import BLOCK, MODELS, OLDEST_MICROPYTHON, Build, version_text
from hitdice.errors import Problem
from hitdice.install.build_change import ROOT_BLOCKS
from hitdice.install.download import micropython_for
from hitdice.install.firmware import back_up, copy_firmware, is_users_main, last_synced
from hitdice.install.payload import (
    MAIN,
    MOD,
    SETTINGS,
    bytecode_version,
    library_files,
    mod_files,
    mod_warnings,
)
from hitdice.install.repl import Identity, Repl, open_repl
from hitdice.install.restoring import restore_files, save_files
from hitdice.install.source import main_script
from hitdice.install.uf2 import combine, load_image
from hitdice.progress import progress
from hitdice.transport import ports
from hitdice.transport.port_lock import exclusive_use

RESTART_SECONDS = 30  # how long to wait for a restarting board's drive or serial port


@dataclass
class Installer:
    """One installation: the options that the user gave, and the results that `run` fills in."""

    confirm: Callable[[str], bool]
    choose_model: Callable[[list[str]], str]
    # Copies the history in a backup of the board into that campaign's file on the laptop.
    fetch_history: Callable[[Path], object]
    board: BoardProfile | None = None
    model: Build | None = None
    micropython: Path | None = None  # a UF2 file to use instead of downloading one
    port: str | None = None
    drive: Path | None = None
    source: Path | None = None  # a checkout to install from, instead of this program's own source
    mod: Path | None = None

    profile: str = field(init=False, default="")  # the name of the installed board profile
    version: str = field(init=False, default="")  # the board's MicroPython version
    backup: Path | None = field(init=False, default=None)
    copied: int = field(init=False, default=0)  # how many files were copied
    dropped: int = field(init=False, default=0)  # the last action deleted from the board for space
    notes: list[str] = field(init=False, default_factory=list)  # shown even if the install fails
    warnings: list[str] = field(init=False, default_factory=list)  # about the installed mod
    _may_replace_main: bool = field(init=False, default=False)

    def run(self) -> str:
        """Install Hit Dice, and return the serial port of the board, which is then restarting."""
        optional.require("mpy_cross")
        if self.micropython:
            # Refuse a bad file before touching the board.
            load_image(self.micropython).require_plain()
        files = library_files(self.source) | mod_files(self.mod)  # these can be refused too
        drive = self._bootsel_drive()
        port = self._install_from_bootsel(drive) if drive else self._find_port()
        # If the board's MicroPython has to be replaced, a second pass installs the files.
        for has_changed_build in (False, True):
            with exclusive_use(port), open_repl(port) as repl:
                identity = repl.identity()
                self._require_supported(identity)
                running = identity.build
                if (
                    running
                    and running.to_install == running
                    and identity.version >= OLDEST_MICROPYTHON
                ):
                    user_chose_build = bool(self.model or _required_build(self.board))
                    restore_files(repl, running, user_chose_build, self.notes)
                build = self._build_for(repl, running)
                settings = self._settings(repl, identity, build)
                self._back_up(repl, files.get(MOD))
                self.version = version_text(identity.version)
                if identity.version >= OLDEST_MICROPYTHON and build == running:
                    files |= {SETTINGS: settings, MAIN: main_script(self.source)}
                    self.copied = copy_firmware(
                        repl, files, partial(self._before_dropping_history, repl)
                    )
                    self.warnings = mod_warnings(files, build)
                    return port
                if has_changed_build or not (build and running):
                    break
                uf2 = self._uf2_for_change(running, build)
                save_files(repl, running, build, files, self.confirm)
                other_drives = set(drives.find_drives())
                repl.enter_bootloader()
            port = self._install_micropython(uf2, self._await_drive(other_drives))
        needed = f"MicroPython {version_text(OLDEST_MICROPYTHON)} or later" + (
            f", for {build.name}" if build else ""
        )
        raise Problem(
            f"The board runs {self.version} on {identity.machine!r}; Hit Dice needs {needed}.",
            "Hold BOOTSEL as you plug the board in, and run this again."
            if build
            else "Install its newest release from micropython.org, and run this again.",
        )

    def _find_port(self) -> str:
        """Return the port of a board that is running MicroPython."""
        try:
            return ports.find_port(self.port)
        except ports.NoBoard as problem:
            raise ports.NoBoard(
                problem.cause,
                "Plug it in. For a new board, hold its BOOTSEL button as you do, so that it "
                "appears as a drive called RPI-RP2 or RP2350. If you can see that drive, give its "
                "path with --drive. If you cannot, try another cable: a charge-only cable powers "
                "the board but carries no data.",
            ) from None

    def _build_for(self, repl: Repl, running: Build | None) -> Build | None:
        """Return the build that the board should have, or None if its running build is unknown."""
        if not running or running.to_install != running:
            return running and running.to_install
        if self.model:
            keeps_build = running in MODELS.values() or running.chip != self.model.chip
            return running if keeps_build else self.model.to_install
        board = self.board
        if not board:
            name = (read_settings(repl.read(SETTINGS)) or {}).get("name")
            board = load_board(name) if name in board_names() else None
        required = _required_build(board)
        return required if required and required.chip == running.chip else running

    def _uf2_for_change(self, running: Build, wanted: Build) -> bytes:
        """Return the UF2 file that replaces the running build with the wanted build."""
        image = micropython_for(wanted, self.micropython)
        if running.filesystem_offset == wanted.filesystem_offset:
            return image.preserving_files()
        # Erase the new build's superblocks, in case it left a stale file system there before.
        return combine(image, dict.fromkeys(range(ROOT_BLOCKS), b"\xff" * BLOCK))

    def _before_dropping_history(self, repl: Repl, last: int) -> None:
        """Make sure that a laptop has the board's actions up to `last`, before they are deleted."""
        if last and last > last_synced(repl):
            assert self.backup
            self.fetch_history(self.backup)
        self.dropped = last

    def _bootsel_drive(self) -> Path | None:
        """Return the BOOTSEL drive to install through, or None to use a running board's port."""
        if self.drive:
            # With a running board, --drive says where the drive will appear if it is needed.
            running = not drives.chip_of(self.drive) and (self.port or ports.attached_boards())
            return None if running else self.drive
        if self.port:
            return None
        found = drives.find_drives()
        if len(found) > 1:
            raise ports.SeveralBoards(
                f"Several boards are in BOOTSEL mode: {', '.join(map(str, found))}.",
                "Choose one with --drive.",
            )
        return found[0] if found else None

    def _install_from_bootsel(self, drive: Path) -> str:
        """Choose a MicroPython build for the drive's chip, install it and return the new port."""
        chip = drives.chip_of(drive)
        if not chip:
            raise Problem(
                f"{drive} is not a board in BOOTSEL mode: it has no INFO_UF2.TXT.",
                "Hold BOOTSEL as you plug the board in; its drive is called RPI-RP2 or RP2350.",
            )
        build = self.model or (self.board and self.board.build)
        if not build and self.micropython:
            build = load_image(self.micropython).build
        if not build:
            # The drive does not tell a Pico 2 from a Pico 2 W, and each has its own build.
            model = self.choose_model(["pico2", "pico2-w"]) if chip == "RP2350" else "pico"
            build = MODELS[model]
        if build.chip != chip:
            raise Problem(
                f"This board has an {chip}, and the {build.title} has an {build.chip}.",
                f"Add --model {' or '.join(m for m in MODELS if MODELS[m].chip == chip)}.",
            )
        if self.board:
            self.board.with_build(build)  # raises if the profile does not suit this build
        image = micropython_for(build.to_install, self.micropython)
        return self._install_micropython(image.preserving_files(), drive)

    def _await_drive(self, other_drives: set[Path]) -> Path:
        """Wait for the board's BOOTSEL drive to appear, and return its path."""
        for _ in self._poll_until_timeout("Waiting for the BOOTSEL drive"):
            for drive in [self.drive] if self.drive else set(drives.find_drives()) - other_drives:
                if drives.chip_of(drive):
                    return drive
        raise Problem(
            "The board is in BOOTSEL mode, but its drive is not mounted.",
            "Open RPI-RP2 or RP2350 in your file manager, and run this again.",
        )

    def _install_micropython(self, uf2: bytes, drive: Path) -> str:
        """Copy the UF2 file to the drive, wait for the board to restart and return its port."""
        other_ports = set(ports.attached_boards())
        with progress("Installing MicroPython", after=0) as report:
            report(0)
            drives.copy_image(uf2, drive)
        problem: Problem = ports.NoBoard(
            "MicroPython was copied, but the board's serial port did not appear.",
            "Replug the board without holding BOOTSEL, and run this again.",
        )
        for _ in self._poll_until_timeout("Waiting for the board to restart"):
            for port in [self.port] if self.port else set(ports.attached_boards()) - other_ports:
                try:
                    ports.open_port(port).close()
                    return port
                except (ports.NoPermission, ports.PortBusy) as error:
                    problem = error  # normal for a new port, until the system has set it up
                except ports.NoBoard:
                    pass
        raise problem

    def _poll_until_timeout(self, stage: str) -> Iterator[None]:
        """Yield four times a second for RESTART_SECONDS, showing `stage` as the progress."""
        deadline = time.monotonic() + RESTART_SECONDS
        with progress(stage) as report:
            while time.monotonic() < deadline:
                report(0)
                yield
                time.sleep(0.25)

    def _require_supported(self, identity: Identity) -> None:
        """Raise Problem if the board has the wrong kind of chip, or cannot run our bytecode."""
        if identity.platform != "rp2":
            raise Problem(
                f"This board is {identity.machine!r}.", "Hit Dice needs an RP2040 or RP2350."
            )
        if identity.version >= OLDEST_MICROPYTHON and identity.bytecode != bytecode_version():
            raise Problem(
                f"The board's MicroPython {version_text(identity.version)} runs .mpy files of "
                f"version {identity.bytecode}, and the compiler here writes version "
                f"{bytecode_version()}, so nothing was changed.",
                "Upgrade hitdice, or run `hitdice sync` to keep the campaign, hold BOOTSEL as you "
                "plug the board in, and run this again for a MicroPython that suits.",
            )

    def _back_up(self, repl: Repl, mod: bytes | None) -> None:
        """Back up the campaign, and any of the user's files that the install will replace.

        If the board has a main.py of the user's own, first ask for permission to replace it.
        """
        main = repl.read(MAIN)
        users_files = {MAIN: main} if main and is_users_main(main) else {}
        if users_files and not self._may_replace_main:
            if not self.confirm("The board has a main.py of its own. Back it up and replace it?"):
                raise Problem(
                    "The board has a main.py of its own, so no file was changed.",
                    "Add --yes to back it up on this computer and replace it.",
                )
            self._may_replace_main = True
        if mod and (old_mod := repl.read(MOD)) and old_mod != mod:
            users_files[MOD] = old_mod
        self.backup = self.backup or back_up(repl, users_files)

    def _settings(self, repl: Repl, identity: Identity, build: Build | None) -> bytes:
        """Return the board.json to install, and note its profile's name in `self.profile`."""
        board = self.board
        if identity.build == MODELS["pico-w"]:
            build = identity.build  # a Pico W's radio occupies some pins under any build
        if not board:
            stored = repl.read(SETTINGS) or b""
            if settings := read_settings(stored):
                self.profile = settings["name"]
                # Encode it again: PowerShell's `>` saves UTF-16, which the board cannot read.
                return json.dumps(settings, ensure_ascii=False).encode()
            name = next((model for model in MODELS if MODELS[model] == build), None)
            if not name:
                raise Problem(
                    f"Hit Dice cannot guess how {identity.machine!r} is wired.",
                    "Name its profile with --board; `hitdice boards` lists them.",
                )
            board = load_board(name)
        self.profile = board.name
        return (board.with_build(build) if build else board).to_json()


def _required_build(board: BoardProfile | None) -> Build | None:
    """Return the MicroPython build that a profile requires, or None if any build will do.

    A Pico's wiring suits any board, but another board's profile needs that board's build.
    """
    return board.build if board and board.build not in MODELS.values() else None
