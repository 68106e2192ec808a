"""Checks for optional packages, which are installed only on platforms that have a built wheel.

Playing and syncing need none of them.
"""

import sys
from importlib.util import find_spec

from hitdice.errors import Problem
from hitdice.suggested_commands import quoted

# module -> (the package to install, what needs it, advice if installing fails)
_PACKAGES = {
    "littlefs": (
        "littlefs-python",
        "Making a UF2 file",
        "install Hit Dice with Python 3.14 or older, or use `hitdice flash`, which needs none",
    ),
    "mpy_cross": (
        "mpy-cross<1.30",
        "Compiling the firmware",
        "install Hit Dice with the x64 build of Python, which Windows on ARM runs too",
    ),
    "PIL": ("pillow", "Saving a picture", "install your system's package of Pillow"),
}


def require(module: str) -> None:
    """Raise a Problem that says how to install this optional module, unless it is installed."""
    if not find_spec(module):
        package, purpose, fallback = _PACKAGES[module]
        raise Problem(
            f"{purpose} needs {package.partition('<')[0]}, which is not installed: Hit Dice knows "
            "of no ready-built one for this Python and computer.",
            f"Run `{quoted(sys.executable)} -m pip install {quoted(package)}`, which may need a C "
            f"compiler. If that fails, {fallback}.",
        )
