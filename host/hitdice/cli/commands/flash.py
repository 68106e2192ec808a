"""The `flash`, `uf2` and `doctor` commands, which install the firmware and diagnose a board.

The installer, mpremote and the serial link are slow to load, so functions import them late.
"""

import time
from dataclasses import asdict, replace
from pathlib import Path

from hitdice import optional
from hitdice.boards import REFERENCE, BoardProfile, load_board
from hitdice.boards.builds import BLOCK, MODELS
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.core.command import arg, command, flag
from hitdice.errors import Problem
from hitdice.install import source
from hitdice.suggested_commands import with_saved_options
from hitdice.words import bold, counted, styled

_BOARD = arg(
    "--board", metavar="NAME", help="a name from `hitdice boards`, or your own .toml profile"
)
_MODEL = arg(
    "--model", choices=MODELS, help="the model of Pico that you have, if the profile names another"
)
_MICROPYTHON = arg(
    "--micropython",
    type=Path,
    metavar="FILE",
    help="use this MicroPython .uf2 file instead of downloading one",
)
_SOURCE = arg(
    "--source",
    type=Path,
    metavar="FOLDER",
    help="install the firmware from this checkout of Hit Dice, such as `.`",
)
_MOD = arg(
    "--mod", type=Path, metavar="FILE", help="also install this Python file as the board's mod.py"
)
# The symbol and style that `doctor` prints for each verdict.
_VERDICT_MARKS = {"ok": ("✓", "green"), "note": ("!", "yellow"), "fault": ("✗", "bold red")}


def _choose_model(models: list[str]) -> str:
    """Ask whether the board is the plain or the wireless model, and return that model's name."""
    plain, wireless = models
    # The W build formats part of the plain build's file system, but not the other way round.
    output.note("If you are not sure of the model, answer no. A wrong yes erases a saved campaign.")
    question = "Is this a W model, with a metal radio can and a W printed on it?"
    remedy = f"BOOTSEL mode does not tell. Add --board {plain} or --board {wireless}."
    return wireless if output.confirm(question, remedy) else plain


def _choose_source(folder: Path | None) -> Path | None:
    """Print where the firmware comes from, and return the checkout that --source names.

    None means that this program's own copy of the source is installed.
    """
    checkout = source.checkout_at(folder) if folder else None
    output.note(source.description(checkout))
    if not checkout and (current_checkout := source.other_checkout_here()):
        output.warn(
            f"The checkout that you are in differs. To install it, add --source {current_checkout}."
        )
    return checkout


def _load_profile(name: str, model: str | None) -> BoardProfile:
    """Load a board profile, adapt it to `model` if given, and print any warnings about it."""
    profile = load_board(name)
    if model:
        profile = profile.with_build(MODELS[model])
    for warning in profile.warnings():
        output.warn(warning)
    return profile


def _fetch_history(backup: Path) -> None:
    """Save the history from a full board's backup in a campaign file, and print where it is."""
    from hitdice.sync.report import Report
    from hitdice.virtual.backup import fetch_history

    report = Report()
    with output.progress("Fetching the history") as on_progress:
        path = fetch_history(backup, report, on_progress)
    for sentence in report.sentences():
        output.note(sentence)
    output.note(f"The board is full, so its history was first saved in {path}")


def _check_flashed_board(port: str) -> tuple[str, bool]:
    """Connect to the flashed board, and return its version and whether its display answers."""
    from hitdice.install.board_checks import START_FAILURE_REMEDY
    from hitdice.transport.client import BoardClient, NotStarting
    from hitdice.transport.port_lock import exclusive_use
    from hitdice.transport.ports import PortProblem, scaled_timeout

    time.sleep(scaled_timeout(0.1))
    try:
        with exclusive_use(port), BoardClient.connect(port) as board:
            return board.hello.version, bool(board.health()["display"])
    except NotStarting as problem:
        cause = f"The files were copied and verified, but Hit Dice cannot start.\n{problem.output}"
        raise Problem(cause, START_FAILURE_REMEDY) from problem
    except PortProblem as problem:
        raise Problem(
            f"The files were copied and verified, but Hit Dice does not answer. {problem.cause}",
            "Replug the board, and run `hitdice doctor`.",
        ) from problem


@command
def flash(
    call: Call,
    board: str | None = _BOARD,
    model: str = _MODEL,
    micropython: Path | None = _MICROPYTHON,
    drive: Path | None = arg(
        "--drive",
        type=Path,
        help="the path of the board's BOOTSEL drive, if it is not found automatically",
    ),
    yes: bool = flag("-y", "--yes", help="answer yes to every question"),
    folder: Path | None = _SOURCE,
    mod: Path | None = _MOD,
) -> object:
    """Install or upgrade the firmware.

    For a new board, hold BOOTSEL as you plug it in. A campaign on the board is kept.
    A profile says how a board is wired. Without --board, the board keeps the profile
    that it has, and a new board gets the reference wiring.
    hitdice flash
    hitdice flash --board pico-sh1106 --model pico2
    hitdice flash --board my.toml --micropython RPI_PICO.uf2
    hitdice flash --source . --mod examples/neopixel-fireball.py
    """
    from hitdice.install.flash import Installer

    installer = Installer(
        confirm=lambda question: yes or output.confirm(question),
        choose_model=_choose_model,
        fetch_history=_fetch_history,
        board=_load_profile(board, model) if board else None,
        model=MODELS.get(model),
        micropython=micropython,
        port=call.target.port,
        drive=drive,
        source=_choose_source(folder),
        mod=mod,
    )
    try:
        port = installer.run()
    finally:
        for note in installer.notes:
            output.note(note)
        if installer.backup:
            output.note(f"The board's files are backed up in {installer.backup}")
        if last_dropped := installer.dropped:
            output.note(
                f"To free some flash, actions up to {last_dropped:,} were deleted from the "
                "board. A laptop has them."
            )
    for warning in installer.warnings:
        output.warn(warning)
    version, display = _check_flashed_board(port)
    copied = f"Copied and verified {counted(installer.copied, 'file')}."
    output.say(copied if installer.copied else "The board was already up to date.")
    running = styled(f"Hit Dice {version} is running", "bold green")
    output.say(running, f" on {port}: {installer.profile}, MicroPython {installer.version}.")
    if not display:
        output.warn("No display answers. `hitdice doctor` will look for the cause.")
    return {
        "port": port,
        "board": installer.profile,
        "version": version,
        "micropython": installer.version,
        "copied": installer.copied,
        "backup": installer.backup and str(installer.backup),
        "display": display,
        "source": str(source.source_folder(installer.source)),
    }


@command
def uf2(
    call: Call,
    board: str | None = _BOARD,
    model: str | None = _MODEL,
    micropython: Path | None = _MICROPYTHON,
    file: Path = arg(
        "-o", "--output", type=Path, metavar="FILE", required=True, help="the .uf2 file to write"
    ),
    folder: Path | None = _SOURCE,
    mod: Path | None = _MOD,
    with_campaign: bool = flag(
        "--with-campaign",
        help="include your campaign, so that the board starts with your party, rooms and rolls",
    ),
) -> object:
    """Make one drag-and-drop file for a friend's board.

    Copying the file to a board erases everything saved on that board.
    hitdice uf2 --board pico --output hitdice.uf2
    hitdice uf2 --with-campaign --output gift.uf2
    hitdice uf2 --board my.toml --micropython RPI_PICO.uf2 --output hitdice.uf2
    """
    profile = _load_profile(board or REFERENCE, model)
    if micropython and file.resolve() == micropython.resolve():
        raise Problem("--output is the MicroPython file itself.", "Choose another name.")
    optional.require("littlefs")
    from hitdice.install.download import micropython_for
    from hitdice.install.filesystem import blocks_in_use, pack
    from hitdice.install.payload import FOLDER, firmware_files, mod_files, mod_warnings
    from hitdice.install.uf2 import combine, require_replaceable

    require_replaceable(file.expanduser())
    checkout = _choose_source(folder)
    files = firmware_files(profile, checkout) | mod_files(mod)
    build = profile.build.to_install
    image = micropython_for(build, micropython)

    def write_uf2(files: dict[str, bytes]) -> int:
        """Write a UF2 file of MicroPython and these files, and return its size in bytes."""
        uf2_data = combine(image, blocks_in_use(pack(build, files)))
        output.save(str(file), uf2_data, force=True)
        output.say("Wrote ", bold(file), f" ({len(uf2_data) // 1024:,} KiB).")
        return len(uf2_data)

    campaign = None
    if with_campaign:
        from hitdice.virtual.preloaded import PreloadedCampaign

        used_blocks = len(blocks_in_use(pack(build, files)))
        with call.open() as session:
            gift = PreloadedCampaign(session.campaign, (build.blocks - used_blocks) * BLOCK)
            size = write_uf2(
                files | {f"{FOLDER}/{path}": data for path, data in gift.files.items()}
            )
            gift.mark_delivered()
            campaign = str(session.campaign.path)
        output.say(f"It starts with the campaign in {campaign}, and will sync with that.")
        output.say("Whoever has the file or the board can read your rooms and their notes.")
    else:
        size = write_uf2(files)
    if mod:
        output.say(f"It includes {mod} as the board's mod.")
    for warning in mod_warnings(files, build):
        output.warn(warning)
    suitable_boards = f"{build.title} or Pico W" if build == MODELS["pico"] else build.title
    output.say(f"It is only for a {suitable_boards}, wired as the profile {profile.name}.")
    output.say("Hold BOOTSEL as you plug the board in, and copy the file to its drive.")
    output.warn(
        "Copying this file erases everything saved on the board. "
        "To upgrade one and keep its campaign, use `hitdice flash`."
    )
    return {
        "file": str(file),
        "board": profile.name,
        "bytes": size,
        "campaign": campaign,
        "source": str(source.source_folder(checkout)),
    }


@command
def doctor(
    call: Call,
    board: str | None = arg(
        "--board", metavar="NAME", help="check the wiring against this profile"
    ),
    clear: bool = flag("--clear", help="delete the board's crash report"),
) -> None:
    """Find out why a board does not work.

    This restarts the board, but does not touch the campaign.
    The exit status is 1 if a fault is found.
    hitdice doctor
    hitdice doctor --board my.toml
    """
    from hitdice.install.doctor import examine

    findings = []
    indent = "\n" + " " * 15
    for finding in examine(call.target.port, load_board(board) if board else None, clear):
        findings.append(replace(finding, remedy=with_saved_options(finding.remedy)))
        detail = f"{finding.detail}\n{findings[-1].remedy}".rstrip().replace("\n", indent)
        output.say(styled(*_VERDICT_MARKS[finding.verdict]), bold(f" {finding.check:<13}"), detail)
    faults = [finding for finding in findings if finding.verdict == "fault"]
    if call.json:
        output.print_json({"ok": not faults, "checks": [asdict(finding) for finding in findings]})
    if faults:
        raise Problem(f"Found {counted(len(faults), 'fault')}.")
