"""Takes a board from wherever it is, BOOTSEL mode or any MicroPython, to running Hit Dice."""

import json
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from hitdice import optional
from hitdice.boards import BoardProfile, board_names, load_board, read_settings
from hitdice.boards import drive as drives
from hitdice.boards.builds import BLOCK, MODELS, OLDEST, Build, dotted
from hitdice.errors import Problem
from hitdice.install.build_change import ROOT_BLOCKS
from hitdice.install.download import micropython_for
from hitdice.install.firmware import back_up, copy_firmware, is_foreign, last_synced
from hitdice.install.payload import MAIN, MOD, SETTINGS, bytecode_version, library_files, mod_files
from hitdice.install.repl import Identity, Repl, open_repl
from hitdice.install.restoring import restore_files, save_files
from hitdice.install.source import main_script
from hitdice.install.uf2 import combine, load_image
from hitdice.progress import progress
from hitdice.transport import ports
from hitdice.transport.port_lock import exclusive_use

RESTART_SECONDS = 30


@dataclass
class Installer:
    """What the user asked for. `run` fills in what came of it."""

    confirm: Callable[[str], bool]
    choose_model: Callable[[list[str]], str]
    fetch_history: Callable[[Path], object]  # from a backup of the board, into its campaign's file
    board: BoardProfile | None = None
    model: Build | None = None
    micropython: Path | None = None
    port: str | None = None
    drive: Path | None = None
    source: Path | None = None  # a checkout
    mod: Path | None = None

    profile: str = field(init=False, default="")
    version: str = field(init=False, default="")
    backup: Path | None = field(init=False, default=None)
    copied: int = field(init=False, default=0)
    dropped: int = field(init=False, default=0)  # the board's actions up to this were deleted
    notes: list[str] = field(init=False, default_factory=list)  # for the user, however it ends
    _may_replace: bool = field(init=False, default=False)

    def run(self) -> str:
        """Install, and give the port on which the board is now starting."""
        optional.require("mpy_cross")
        if self.micropython:
            load_image(self.micropython)  # refuse a bad file before touching the board
        files = library_files(self.source) | mod_files(self.mod)  # likewise
        drive = self._bootsel_drive()
        port = self._from_bootsel(drive) if drive else ports.find_port(self.port)
        for has_changed_build in (False, True):
            with exclusive_use(port), open_repl(port) as repl:
                identity = repl.identity()
                self._check(identity)
                running = identity.build
                if running and running.to_install == running and identity.version >= OLDEST:
                    names_its_build = bool(self.model or _own_build(self.board))
                    restore_files(repl, running, names_its_build, self.notes)
                build = self._build_for(repl, running)
                settings = self._settings(repl, identity, build)
                self._back_up(repl, files.get(MOD))
                self.version = dotted(identity.version)
                if identity.version >= OLDEST and build == running:
                    files |= {SETTINGS: settings, MAIN: main_script(self.source)}
                    self.copied = copy_firmware(repl, files, partial(self._dropping, repl))
                    return port
                if has_changed_build or not (build and running):
                    break
                uf2 = self._uf2_for_change(running, build)
                save_files(repl, running, build, files, self.confirm)
                others = set(drives.find_drives())
                repl.enter_bootloader()
            port = self._install_micropython(uf2, self._await_drive(others))
        needed = f"MicroPython {dotted(OLDEST)} or later" + (f", for {build.name}" if build else "")
        raise Problem(
            f"The board runs {self.version} on {identity.machine!r}; Hit Dice needs {needed}.",
            "Hold BOOTSEL as you plug the board in, and run this again."
            if build
            else "Install its newest release from micropython.org, and run this again.",
        )

    def _build_for(self, repl: Repl, running: Build | None) -> Build | None:
        """The build that the running board should have. None if its own is an unknown one."""
        if not running or running.to_install != running:
            return running and running.to_install
        if self.model:
            is_a_pico = running in MODELS.values() or running.chip != self.model.chip
            return running if is_a_pico else self.model.to_install
        board = self.board
        if not board:
            name = (read_settings(repl.read(SETTINGS)) or {}).get("name")
            board = load_board(name) if name in board_names() else None
        own = _own_build(board)
        return own if own and own.chip == running.chip else running

    def _uf2_for_change(self, running: Build, wanted: Build) -> bytes:
        image = micropython_for(wanted, self.micropython)
        if running.files_at == wanted.files_at:
            return image.sparing_files()
        # Erase the new build's superblocks, in case it left a stale file system there before.
        return combine(image, dict.fromkeys(range(ROOT_BLOCKS), b"\xff" * BLOCK))

    def _dropping(self, repl: Repl, last: int) -> None:
        """The board's actions up to this one are about to go, so a laptop must have them."""
        if last and last > last_synced(repl):
            assert self.backup
            self.fetch_history(self.backup)
        self.dropped = last

    def _bootsel_drive(self) -> Path | None:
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

    def _from_bootsel(self, drive: Path) -> str:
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
            self.board.on(build)
        image = micropython_for(build.to_install, self.micropython)
        return self._install_micropython(image.sparing_files(), drive)

    def _await_drive(self, others: set[Path]) -> Path:
        for _ in self._waiting("Waiting for the BOOTSEL drive"):
            for drive in [self.drive] if self.drive else set(drives.find_drives()) - others:
                if drives.chip_of(drive):
                    return drive
        raise Problem(
            "The board is in BOOTSEL mode, but its drive is not mounted.",
            "Open RPI-RP2 or RP2350 in your file manager, and run this again.",
        )

    def _install_micropython(self, uf2: bytes, drive: Path) -> str:
        others = set(ports.attached_boards())
        with progress("Installing MicroPython", after=0) as report:
            report(0)
            drives.copy_image(uf2, drive)
        problem: Problem = ports.NoBoard(
            "MicroPython was copied, but the board's serial port did not appear.",
            "Replug the board without holding BOOTSEL, and run this again.",
        )
        for _ in self._waiting("Waiting for the board to restart"):
            for port in [self.port] if self.port else set(ports.attached_boards()) - others:
                try:
                    ports.open_port(port).close()
                    return port
                except (ports.NoPermission, ports.PortBusy) as error:
                    problem = error  # a new port is like this until the system has set it up
                except ports.NoBoard:
                    pass
        raise problem

    def _waiting(self, stage: str) -> Iterator[None]:
        end = time.monotonic() + RESTART_SECONDS
        with progress(stage) as report:
            while time.monotonic() < end:
                report(0)
                yield
                time.sleep(0.25)

    def _check(self, identity: Identity) -> None:
        if identity.platform != "rp2":
            raise Problem(
                f"This board is {identity.machine!r}.", "Hit Dice needs an RP2040 or RP2350."
            )
        if identity.version >= OLDEST and identity.bytecode != bytecode_version():
            raise Problem(
                f"The board's MicroPython {dotted(identity.version)} runs .mpy files of version "
                f"{identity.bytecode}, and the compiler here writes version {bytecode_version()}, "
                "so nothing was changed.",
                "Upgrade hitdice, or run `hitdice sync` to keep the campaign, hold BOOTSEL as you "
                "plug the board in, and run this again for a MicroPython that suits.",
            )

    def _back_up(self, repl: Repl, mod: bytes | None) -> None:
        """The campaign, and the user's files that will be replaced. It asks about a main.py."""
        main = repl.read(MAIN)
        own = {MAIN: main} if main and is_foreign(main) else {}
        if own and not self._may_replace:
            if not self.confirm("The board has a main.py of its own. Back it up and replace it?"):
                raise Problem(
                    "The board has a main.py of its own, so no file was changed.",
                    "Add --yes to back it up on this computer and replace it.",
                )
            self._may_replace = True
        if mod and (earlier := repl.read(MOD)) and earlier != mod:
            own[MOD] = earlier
        self.backup = self.backup or back_up(repl, own)

    def _settings(self, repl: Repl, identity: Identity, build: Build | None) -> bytes:
        """The board.json to install."""
        board = self.board
        if identity.build == MODELS["pico-w"]:
            build = identity.build  # its radio keeps its pins under any build
        if not board:
            kept = repl.read(SETTINGS) or b""
            if known := read_settings(kept):
                self.profile = known["name"]
                # PowerShell's `>` saves UTF-16, which the board cannot read.
                return json.dumps(known, ensure_ascii=False).encode()
            name = next((model for model in MODELS if MODELS[model] == build), None)
            if not name:
                raise Problem(
                    f"Hit Dice cannot guess how {identity.machine!r} is wired.",
                    "Name its profile with --board; `hitdice boards` lists them.",
                )
            board = load_board(name)
        self.profile = board.name
        return (board.on(build) if build else board).to_json()


def _own_build(board: BoardProfile | None) -> Build | None:
    """A Pico's wiring suits any board, but another board's profile needs that board's build."""
    return board.build if board and board.build not in MODELS.values() else None
