"""The `examples` command, which copies out the sample files for a user with no checkout."""

from pathlib import Path

from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.core.command import arg, command, flag
from hitdice.errors import Problem
from hitdice.home import bundled
from hitdice.words import bold, counted, list_text


@command
def examples(
    call: Call,
    folder: Path | None = arg(
        nargs="?", type=Path, help="the folder to copy them into (default: examples)"
    ),
    force: bool = flag("--force", help="also replace sample files that you have edited"),
) -> object:
    """Copy the sample dungeons, parties and mod into a folder.

    hitdice examples
    hitdice examples samples
    """
    folder = (folder or Path("examples")).expanduser()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Problem(f"Cannot make {folder}: {error.strerror}.", "Name another folder.") from None
    files = []
    kept = []  # samples that the user has edited, which are not replaced
    for sample in sorted(filter(Path.is_file, bundled("examples", "examples").iterdir())):
        copy = folder / sample.name
        data = sample.read_bytes()
        differs = copy.is_file() and copy.read_bytes() != data
        if differs and not force:
            kept.append(sample.name)
        elif differs or not copy.is_file():
            output.save(str(copy), data, force=True)
        files.append(sample.name)
    output.say(
        bold(folder), f" has {counted(len(files), 'sample')}:", *[f"\n  {name}" for name in files]
    )
    if kept:
        output.warn(
            f"Your own {list_text(kept, 'and')} stayed. --force replaces what you have edited."
        )
    return {"folder": str(folder), "files": files, "kept": kept}
