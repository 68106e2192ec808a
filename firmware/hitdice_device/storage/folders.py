"""Deletes whole folders, such that a power cut never leaves half of one under its own name.

A folder is first renamed to `rubbish`, and then deleted a file at a time.
"""

import os

from hitdice_device.storage import files
from hitdice_rules import const

_DIRECTORY = const(0x4000)
_BLOCK = const(4096)


def ensure(root: str, name: str) -> None:
    if name not in os.listdir(root):
        os.mkdir(root + "/" + name)


def size(root: str, name: str) -> int:
    """About how much flash a file or folder takes. It need not exist."""
    path = root + "/" + name
    try:
        stat = os.stat(path)
    except OSError:
        return 0
    if stat[0] & _DIRECTORY:
        return 2 * _BLOCK + sum([size(path, entry) for entry in os.listdir(path)])
    return -(-stat[6] // _BLOCK) * _BLOCK


def mark_for_deletion(root: str, name: str) -> bool:
    """Rename a folder to `rubbish`. False if there is no such folder."""
    while delete_next_marked(root):
        pass
    if name not in os.listdir(root):
        return False
    files.rename(root + "/" + name, root + "/rubbish")
    return True


def delete_next_marked(root: str) -> bool:
    """Delete one file or empty folder of `rubbish`. False if there is none."""
    if "rubbish" not in os.listdir(root):
        return False
    path = root + "/rubbish"
    while os.stat(path)[0] & _DIRECTORY:
        names = os.listdir(path)
        if not names:
            os.rmdir(path)
            return True
        path += "/" + names[0]
    os.remove(path)
    return True


def delete(root: str, name: str) -> None:
    mark_for_deletion(root, name)
    while delete_next_marked(root):
        pass
