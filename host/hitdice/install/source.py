"""Which copy of the device's source is installed: this program's own, or a checkout's."""

from pathlib import Path

import hitdice_device
import hitdice_rules
from hitdice.errors import Problem
from hitdice.home import bundled

# Each with the folder that holds it in a checkout.
PACKAGES = {"hitdice_device": "firmware", "hitdice_rules": "shared_rules"}


def _is_checkout(folder: Path) -> bool:
    return all((folder / top / name / "__init__.py").is_file() for name, top in PACKAGES.items())


def checkout_at(folder: Path) -> Path:
    """The checkout that this folder is, or is in."""
    folder = folder.expanduser().resolve()
    for found in filter(_is_checkout, (folder, *folder.parents) if folder.is_dir() else ()):
        return found
    raise Problem(
        f"{folder} is not a checkout of Hit Dice.",
        "Give the folder that holds firmware and shared_rules.",
    )


def sources(checkout: Path | None = None) -> dict[str, Path]:
    """Path under /lib -> file, for the code and fonts of both device packages."""
    found = {}
    for package in (hitdice_device, hitdice_rules):
        name = package.__name__
        folder = checkout / PACKAGES[name] / name if checkout else Path(package.__path__[0])
        for path in folder.rglob("*"):
            if path.suffix in (".py", ".bin") and not path.name.startswith("."):
                found[path.relative_to(folder.parent).as_posix()] = path
    return dict(sorted(found.items()))


def main_script(checkout: Path | None = None) -> bytes:
    own = bundled("main.py", "firmware/main.py")
    theirs = checkout and checkout / "firmware/main.py"
    return (theirs if theirs and theirs.is_file() else own).read_bytes()


def place(checkout: Path | None) -> Path:
    """The folder to name as the source."""
    own = Path(hitdice_device.__path__[0]).resolve().parent
    return checkout or (own.parent if _is_checkout(own.parent) else own)


def other_checkout_here() -> Path | None:
    """The checkout that the command was run in, if its source is not this program's."""
    try:
        checkout = checkout_at(Path())
    except Problem:
        return None

    def contents(of: Path | None) -> dict[str, list[bytes]]:
        files = {name: path.read_bytes() for name, path in sources(of).items()}
        return {name: data.splitlines() for name, data in (files | {"": main_script(of)}).items()}

    return checkout if contents(checkout) != contents(None) else None
