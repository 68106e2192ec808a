"""Removes whole folders, such that a power cut never leaves half of one under its own name."""

import os

from hitdice_device.storage import files

_DIRECTORY = 0x4000


def discard(root: str, name: str) -> bool:
    """Remove a folder of `root`, and say whether there was anything to remove."""
    names = os.listdir(root)
    if "rubbish" in names:
        _remove(root + "/rubbish")
    if name != "rubbish" and name in names:
        files.rename(root + "/" + name, root + "/rubbish")
        _remove(root + "/rubbish")
    return name in names or "rubbish" in names


def _remove(path: str) -> None:
    if os.stat(path)[0] & _DIRECTORY:
        for name in os.listdir(path):
            _remove(path + "/" + name)
        os.rmdir(path)
    else:
        os.remove(path)


def ensure(root: str, name: str) -> None:
    if name not in os.listdir(root):
        os.mkdir(root + "/" + name)
