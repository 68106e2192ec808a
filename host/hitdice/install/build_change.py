"""Carries a board's files across a change of MicroPython build.

Builds keep their files at different places in flash, so a new build may start with none. The
files are first saved in a ZIP file on the laptop, under the board's id. That copy is "pending"
until it has been restored, and an interrupted `hitdice flash` resumes from it.
"""

import io
import os
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

from hitdice.boards.builds import BLOCK, BUILDS, Build
from hitdice.errors import Problem
from hitdice.home import data_folder
from hitdice.install.firmware import (
    CAMPAIGN,
    backup_failed,
    byte_progress,
    differing_paths,
    is_firmware,
    is_users_main,
    read_verified,
    write_verified,
)
from hitdice.install.payload import MAIN
from hitdice.install.repl import Repl

MARKER = "/hitdice-restoring"  # a file that exists on the board while a restore is unfinished
_MOUNT = "/hitdice-old"
ROOT_BLOCKS = 2  # littlefs keeps its superblock and its root folder in its first two blocks
# Functions that run on the board to find, erase and mount another build's file system.
_HIDDEN_FILE_SYSTEM = f"""
import rp2, vfs
def has_superblock(start):
    flash, head = rp2.Flash(start=start, len={ROOT_BLOCKS * BLOCK}), bytearray(16)
    for block in range({ROOT_BLOCKS}):
        flash.readblocks(block, head, 0)
        if head[8:] == b'littlefs': return True
    return False
def erase_superblock(start):
    flash = rp2.Flash(start=start, len={ROOT_BLOCKS * BLOCK})
    for block in range({ROOT_BLOCKS}): flash.ioctl(6, block)
def mount_hidden(start, size):
    try: vfs.mount(vfs.VfsLfs2(rp2.Flash(start=start, len=size), progsize=256), '{_MOUNT}')
    except OSError: return False
    try: os.remove('{_MOUNT}/nothing')  # finishes any rename that a power cut interrupted
    except OSError: pass
    return True
"""


class PendingCopy:
    """The laptop's copy of one board's files. A path that ends with a slash is an empty folder."""

    def __init__(self, board_id: str) -> None:
        self._name = f"board-{board_id}"
        self.path = data_folder() / "backups" / f"{self._name}.pending.zip"

    def save(self, source: Build, files: Mapping[str, bytes]) -> None:
        """Write the copy, and read it back to check it. `source` is the files' original build."""
        content = io.BytesIO()
        with ZipFile(content, "w") as archive:
            archive.comment = source.name.encode()
            for path, data in files.items():
                archive.writestr(ZipInfo(path.removeprefix("/")), data)
        unfinished = self.path.with_suffix(".part")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with unfinished.open("wb") as file:
                file.write(content.getvalue())
                file.flush()
                os.fsync(file.fileno())
            if self.path.exists() and self.path.read_bytes() != content.getvalue():
                self.retire()
            unfinished.replace(self.path)
        except OSError as error:
            raise backup_failed(error) from error
        if self.load() != (source, files):
            raise Problem(
                f"The copy in {self.path} came out wrong, so no file on the board was changed.",
                "Check this computer's disk, and run this again.",
            )

    def load(self) -> tuple[Build, dict[str, bytes]]:
        """Return the build that the files were read from, and the files."""
        try:
            with ZipFile(self.path) as archive:
                files = {f"/{name}": archive.read(name) for name in archive.namelist()}
                return BUILDS[archive.comment.decode()], files
        except (OSError, BadZipFile, KeyError, ValueError) as error:
            raise Problem(
                f"The copy of the board's files in {self.path} cannot be read: {error}.",
                "Restore it from a backup, or move it away to install without those files.",
            ) from error

    def retire(self) -> Path:
        """Rename the copy to an ordinary backup, and return its new path.

        An ordinary backup is never restored automatically.
        """
        name = f"{self._name}-{datetime.now():%Y%m%d-%H%M%S-%f}.zip"
        return self.path.replace(self.path.with_name(name))


def read_users_files(repl: Repl, root: str = "") -> dict[str, bytes]:
    """Return everything in the file system mounted at `root`, except Hit Dice's own code."""
    sizes = repl.sizes(root)
    wanted = {path: sizes[path] for path in sizes if not is_firmware(path.removeprefix(root))}
    found = read_verified(repl, wanted, "Copying the board's files")
    found |= dict.fromkeys(repl.empty_folders(root), b"")
    files = {path.removeprefix(root): content for path, content in found.items()}
    if not is_users_main(files.get(MAIN)):
        files.pop(MAIN, None)
    return {path: data for path, data in files.items() if path != "/" and not is_firmware(path)}


def is_restoring(repl: Repl) -> bool:
    return repl.read(MARKER) is not None


def hidden_builds(repl: Repl, build: Build) -> list[Build]:
    """Return the other builds whose file system starts in this build's unused blocks.

    Formatting writes only the first blocks, so such a file system is intact until a file is added.
    """
    if repl.used_blocks() > ROOT_BLOCKS:
        return []
    repl.run(_HIDDEN_FILE_SYSTEM)
    return [
        other
        for other in BUILDS.values()
        if other.chip == build.chip and other.filesystem_offset > build.filesystem_offset
        if repl.value(f"has_superblock({other.filesystem_offset - build.filesystem_offset})")
    ]


def read_hidden_files(repl: Repl, build: Build, hidden: Build) -> dict[str, bytes]:
    """Return the user's files in the `hidden` build's file system, or none if it does not mount."""
    start = hidden.filesystem_offset - build.filesystem_offset
    if not repl.value(f"mount_hidden({start}, {hidden.blocks * BLOCK})"):
        return {}
    if not repl.value(f"all(digest(path) for path, _ in walk({_MOUNT!r}))"):
        raise Problem(
            f"The files that the {hidden.name} build left on the board are damaged. They have not "
            "been touched.",
            "To erase them and install Hit Dice, use `hitdice uf2`.",
        )
    files = read_users_files(repl, _MOUNT)
    repl.run(f"vfs.umount({_MOUNT!r})")
    return files


def should_restore(repl: Repl, source: Build, build: Build) -> bool:
    """Return whether to write the pending copy, which was read under `source`, to the board.

    The copy never overwrites the original files or a campaign, since either may be newer.
    """
    if is_restoring(repl) or not repl.sizes(""):
        return True
    return source.filesystem_offset != build.filesystem_offset and not repl.sizes(CAMPAIGN)


def restore(repl: Repl, build: Build, files: Mapping[str, bytes]) -> None:
    """Write and verify the files. This can be interrupted anywhere, and called again."""
    repl.write(MARKER, b"", lambda size: None)
    # Erase the old superblocks now, so that a stale file system is never restored later. Once
    # files have been written, those blocks may belong to them.
    for hidden in hidden_builds(repl, build):
        repl.run(f"erase_superblock({hidden.filesystem_offset - build.filesystem_offset})")
    regular = {path: content for path, content in files.items() if not path.endswith("/")}
    missing = {path: regular[path] for path in differing_paths(repl, regular)}
    with byte_progress("Restoring the board's files", sum(map(len, missing.values()))) as advance:
        write_verified(repl, missing, advance)
    for folder in files.keys() - regular.keys():
        repl.make_folder(folder)
    repl.remove([MARKER])
