"""Decides when a board's files are saved and restored, around a change of MicroPython build.

Files are "hidden" when they are still in flash, but in the file system of another build.
"""

from collections.abc import Callable

from hitdice.boards.builds import BLOCK, MODELS, Build
from hitdice.errors import Problem
from hitdice.install import build_change, radio
from hitdice.install.build_change import PendingCopy
from hitdice.install.firmware import back_up, flash_needed
from hitdice.install.repl import Repl

Files = dict[str, bytes]  # content by path on the board


def save_files(
    repl: Repl, running: Build, wanted: Build, firmware: Files, confirm: Callable[[str], bool]
) -> None:
    """Check that the change is safe, and make the copy that `restore_files` will use."""
    if wanted.flash_size > running.flash_size:
        _require_yes(
            confirm,
            f"This profile needs the {wanted.name} build of MicroPython, which does not work on a "
            f"board with less than {wanted.flash_size >> 20} MB of flash, such as a Pico.",
            "Install it?",
        )
    files = build_change.read_users_files(repl)
    excess = flash_needed(map(len, (files | firmware).values())) - wanted.blocks * BLOCK
    if wanted.blocks < running.blocks and excess > 0:
        raise Problem(
            f"The board's files are {excess // 1024} KiB too large for the {wanted.name} build, "
            "so nothing was changed.",
            "Delete some of your own files from it: `mpremote ls`, then `mpremote rm :FILE`.",
        )
    radio_users = [
        f"{name}.py" for name in ("mod", "boot") if radio.needs_radio(name, files | firmware)
    ]
    if radio_users and running == MODELS["pico-w"]:
        _require_yes(
            confirm,
            f"The radio is used by {' and '.join(radio_users)} on this Pico W. Hit Dice needs the "
            "radio's RAM, so it installs a MicroPython that has no radio.",
            "Go on without the radio?",
        )
    PendingCopy(repl.board_id()).save(running, files)


def _require_yes(confirm: Callable[[str], bool], explanation: str, question: str) -> None:
    if not confirm(f"{explanation} {question}"):
        raise Problem(f"{explanation} Nothing was changed.", "Add --yes to go ahead.")


def restore_files(repl: Repl, build: Build, may_erase: bool, notes: list[str]) -> None:
    """Restore the files that a change of build has hidden, in this run or an earlier one.

    If there are hidden files that this build cannot read, raise Problem unless `may_erase` is set.
    Messages for the user are added to `notes`.
    """
    copy = PendingCopy(repl.board_id())
    if not build_change.is_restoring(repl):
        _save_hidden_files(repl, build, copy, may_erase)
    elif not copy.path.exists():
        raise Problem(
            f"An upgrade of this board was interrupted, and {copy.path} is not here.",
            "Run `hitdice flash` on the computer that began it, or copy that file from there. "
            f"To give up the board's files, run `mpremote rm :{build_change.MARKER}`.",
        )
    if not copy.path.exists():
        return
    source, files = copy.load()
    if not build_change.should_restore(repl, source, build):
        backup = copy.retire()
        if source.filesystem_offset != build.filesystem_offset:
            notes.append(f"The board has a campaign, so the older files in {backup} stay there.")
        return
    radio_notes = _adapt_to_no_radio(files) if source == MODELS["pico-w"] else []
    if not build_change.is_restoring(repl) and (newer := _newer_files(repl, files)):
        notes.append(f"Newer files with the same names are backed up in {back_up(repl, newer)}")
    build_change.restore(repl, build, files)
    notes += radio_notes
    notes.append(f"The board's files were carried across. A copy of them is in {copy.retire()}")


def _save_hidden_files(repl: Repl, build: Build, copy: PendingCopy, may_erase: bool) -> None:
    """Save the files in another build's file system as the pending copy.

    They replace any existing copy, since the board may have been played on after that copy was
    made.
    """
    for hidden in build_change.hidden_builds(repl, build):
        if hidden.flash_size <= build.flash_size:
            if files := build_change.read_hidden_files(repl, build, hidden):
                copy.save(hidden, files)
        elif not may_erase and not copy.path.exists():
            raise Problem(
                f"The board holds files that only the {hidden.name} build can read. They have "
                "not been touched.",
                "To keep them, run this again with a --board that uses that build. To erase them, "
                "add --model.",
            )


def _adapt_to_no_radio(files: Files) -> list[str]:
    """Rename a boot.py in `files` that needs the radio, and return notes for a Pico W's owner."""
    notes = ["This Pico W now runs the Pico's MicroPython, so its radio and its LED are off."]
    if radio.needs_radio("mod", files):
        notes.append("mod.py uses the radio, so it will not work until you change it.")
    if name := radio.boot_replacement(files):
        files[name] = files.pop("/boot.py")
        notes.append(f"boot.py uses the radio, so it is renamed {name.removeprefix('/')}.")
    return notes


def _newer_files(repl: Repl, files: Files) -> Files:
    """Return the files put on the board since its build changed, that `files` would replace."""
    present = {path: repl.read(path) or b"" for path in repl.sizes("") if path in files}
    return {path: content for path, content in present.items() if content != files[path]}
