"""Finds the device source code to install, which is either this program's own or a checkout's."""

from pathlib import Path

import hitdice_device
import hitdice_rules
from hitdice.errors import Problem
from hitdice.home import bundled

# Each device package, and the folder that holds it in a checkout.
PACKAGES = {"hitdice_device": "firmware", "hitdice_rules": "shared_rules"}


def _is_checkout(folder: Path) -> bool:
    return all((folder / top / name / "__init__.py").is_file() for name, top in PACKAGES.items())


def checkout_at(folder: Path) -> Path:
    """Return the root of the checkout that contains this folder, or raise Problem."""
    folder = folder.expanduser().resolve()
    if folder.is_dir():
        for candidate in (folder, *folder.parents):
            if _is_checkout(candidate):
                return candidate
    raise Problem(
        f"{folder} is not a checkout of Hit Dice.",
        "Give the folder that holds firmware and shared_rules.",
    )


def sources(checkout: Path | None = None) -> dict[str, Path]:
    """Return the code and font files of both device packages, keyed by their paths under /lib."""
    files = {}
    for package in (hitdice_device, hitdice_rules):
        name = package.__name__
        folder = checkout / PACKAGES[name] / name if checkout else Path(package.__path__[0])
        for path in folder.rglob("*"):
            if path.suffix in (".py", ".bin") and not path.name.startswith("."):
                files[path.relative_to(folder.parent).as_posix()] = path
    return dict(sorted(files.items()))


def main_script(checkout: Path | None = None) -> bytes:
    """Return the board's main.py: the checkout's if it has one, or else this program's."""
    bundled_main = bundled("main.py", "firmware/main.py")
    checkout_main = checkout and checkout / "firmware/main.py"
    return (
        checkout_main if checkout_main and checkout_main.is_file() else bundled_main
    ).read_bytes()


def source_folder(checkout: Path | None) -> Path:
    """Return the folder that the source comes from, to show to the user."""
    package_parent = Path(hitdice_device.__path__[0]).resolve().parent
    return checkout or (
        package_parent.parent if _is_checkout(package_parent.parent) else package_parent
    )


def description(checkout: Path | None) -> str:
    """Return a sentence that tells the user which source code is being installed."""
    folder = source_folder(checkout)
    if _is_checkout(folder):
        return f"Using the firmware from the checkout in {folder}."
    return f"Using the firmware that came with hitdice {hitdice_rules.VERSION}."


def other_checkout_here() -> Path | None:
    """Return the checkout around the current folder, if its source differs from this program's."""
    try:
        checkout = checkout_at(Path())
    except Problem:
        return None

    def contents(root: Path | None) -> dict[str, list[bytes]]:
        files = {name: path.read_bytes() for name, path in sources(root).items()}
        return {name: data.splitlines() for name, data in (files | {"": main_script(root)}).items()}

    return checkout if contents(checkout) != contents(None) else None
