"""All that commands print or ask.

Every piece of text is made harmless on its way out, so a name can hold anything. Colour goes only
to a terminal, and never with NO_COLOR. Rich takes 50 ms to import, a third of what `hitdice roll`
has in all, so it is loaded only for progress bars.
"""

import codecs
import json
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TextIO, TypeVar

from hitdice import words
from hitdice.core.parsing import Unreadable
from hitdice.errors import Problem
from hitdice.suggested_commands import aimed
from hitdice.words import Styled, bold, dim, styled

Cell = str | Sequence[str]
T = TypeVar("T")

_CODES = {
    "bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "blue": "34",
    "magenta": "35", "cyan": "36",
}  # fmt: skip
# Control codes, lone surrogates, and the marks that reorder or break a line.
_ACTIVE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_STAND_INS = {
    "−": "-", "–": "-", "—": "-", "…": "...", "×": "x", "→": "->", "←": "<-", "·": "-", "★": "*",
    "†": "+", "½": " 1/2", "⅓": " 1/3", "⅔": " 2/3", "●": "#", "○": ".", "█": "#", "─": "-",
    "│": "|", "✓": "ok", "✗": "x", "≈": "~", "±": "+/-", "≥": ">=", "≤": "<=", "’": "'",
}  # fmt: skip


hushed = False  # under --json, which leaves standard output to the data


def plain(text: str) -> str:
    """The text with anything that a terminal would act on spelled out, newlines apart."""
    return _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], text)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    bare = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    if "▁" <= character <= "▏":
        bare = "#"
    return _STAND_INS.get(character) or bare or ascii(character)[1:-1], error.start + 1


def prepare_streams() -> None:
    """Let a terminal that is not UTF-8 show the nearest ASCII."""
    codecs.register_error("hitdice", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="hitdice")


def has_colour(stream: TextIO) -> bool:
    environ = os.environ
    if environ.get("NO_COLOR"):
        return False
    if environ.get("FORCE_COLOR"):
        return True
    # The old Windows console prints escape codes as text; its successors set one of these.
    modern = os.name != "nt" or any(name in environ for name in ("WT_SESSION", "TERM_PROGRAM"))
    return modern and stream.isatty() and environ.get("TERM") != "dumb"


def _render(parts: Iterable[object], stream: TextIO) -> str:
    colour = has_colour(stream)
    pieces = []
    for part in parts:
        text = plain(str(part))
        if colour and isinstance(part, Styled) and part.style and text:
            text = f"\x1b[{';'.join(_CODES[word] for word in part.style.split())}m{text}\x1b[0m"
        pieces.append(text)
    return "".join(pieces).rstrip(" ")


def say(*parts: object) -> None:
    """Print one line, of parts with nothing between them."""
    if not hushed:
        print(_render(parts, sys.stdout))


def advise(text: str, style: str = "") -> None:
    """As `say`, for a line that may suggest a command."""
    say(styled(aimed(text), style))


def note(text: str, lead: str = "") -> None:
    """As `advise`, on standard error: for what is not the command's result."""
    sys.stdout.flush()
    print(_render([lead, aimed(text)], sys.stderr), file=sys.stderr)


def warn(text: str) -> None:
    note(text, styled("Warning: ", "yellow"))


def complain(cause: str, remedy: str = "") -> None:
    cause += "" if cause.endswith((".", "?", "!", "^", ":")) or "\n" in cause else "."
    parts = [styled(aimed(cause), "bold red"), "\n" + aimed(remedy) if remedy else ""]
    print(_render(parts, sys.stderr), file=sys.stderr)


def print_json(value: Any) -> None:
    utf8 = codecs.lookup(sys.stdout.encoding or "ascii").name == "utf-8"
    text = json.dumps(value, indent=2 if sys.stdout.isatty() else None, ensure_ascii=not utf8)
    print(_ACTIVE.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


def width(text: str) -> int:
    """How many columns the text takes on standard output."""
    text = plain(text)
    if text.isascii():
        return len(text)
    encoding = sys.stdout.encoding or "utf-8"
    codecs.register_error("hitdice", _stand_in)
    return words.width(text.encode(encoding, "hitdice").decode(encoding))


def columns() -> int:
    """The terminal's width. `shutil` knows it too, but importing that loads three compressors."""
    try:
        return int(os.environ.get("COLUMNS") or os.get_terminal_size().columns) or 80
    except (OSError, ValueError):
        return 80


def table(
    rows: Iterable[Sequence[Cell]],
    heads: Sequence[str] = (),
    align: str = "",
    indent: int = 0,
    gap: bool = False,
) -> None:
    """Print aligned columns. A cell is text or a list of parts; `align` is like "<>>".

    A column with nothing in it is left out, as is a table with no rows. `gap` puts a blank line
    first. Where a row is too wide for the terminal, its last cell goes on a line of its own.
    """
    grid = [[[cell] if isinstance(cell, str) else list(cell) for cell in row] for row in rows]
    if not grid:
        return
    if gap:
        say()
    count = max(map(len, grid))
    grid = [row + [[]] * (count - len(row)) for row in grid]
    used = [at for at in range(count) if any(any(row[at]) for row in grid)]
    if heads:
        grid.insert(0, [[dim(head)] for head in [*heads, *[""] * count]])
    sizes = [{at: width("".join(row[at])) for at in used} for row in grid]
    widest = {at: max(size[at] for size in sizes) for at in used}
    room = columns() if sys.stdout.isatty() else sys.maxsize
    room -= indent + sum(widest[at] + 2 for at in used[:-1])
    for row, size in zip(grid, sizes, strict=True):
        parts = [" " * indent]
        for at in used:
            if at == used[-1] != used[0] and size[at] > max(0, room):
                say(*parts)
                parts = [" " * (indent + 2), *row[at]]
                break
            pad = " " * (widest[at] - size[at])
            parts += [pad, *row[at], "  "] if align[at : at + 1] == ">" else [*row[at], pad, "  "]
        say(*parts)


def records(rows: Sequence[Mapping[str, Cell]], numbers: Sequence[str], gap: bool) -> None:
    """As `table`, of cells by heading. The headings of `numbers` are aligned to the right."""
    heads = list(rows[0]) if rows else []
    align = "".join(">" if head in numbers else "<" for head in heads)
    table([[row[head] for head in heads] for row in rows], heads, align, gap=gap)


def save(name: str, data: bytes, force: bool, ours: bytes | None = None) -> bool:
    """Write a file, asking before it replaces another. False for `-`, which is standard output."""
    if name != "-":
        from hitdice.files import saving

        question = f"{name} exists. Replace it?", "Add --force, or choose another name."
        saving.save(name, data, lambda: force or confirm(*question), ours)
    elif hasattr(sys.stdout, "buffer"):  # UTF-8 even where the console is not
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
    else:
        sys.stdout.write(data.decode())
    return name != "-"


def interactive() -> bool:
    """Whether there is someone to ask."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


def ask(question: str) -> str:
    """One line from the user. The question goes to standard error, so results can be piped."""
    sys.stdout.flush()
    print(_render([bold(question)], sys.stderr), end=" ", file=sys.stderr, flush=True)
    try:
        answer: str = sys.stdin.readline()
    except UnicodeDecodeError:
        return "?"
    if not answer:
        print(file=sys.stderr)
        raise Problem("No answer was given.", "Run the command again when you have one.")
    return answer.strip()


def ask_until(question: str, read: Callable[[str], T]) -> T:
    while True:
        try:
            return read(ask(question))
        except Unreadable as error:
            note(f"{error}. Ctrl-C stops.")


def confirm(question: str, remedy: str = "Add --yes to go ahead.") -> bool:
    """Ask yes or no. With nobody to ask, fail with the question and the remedy."""
    if not interactive():
        raise Problem(question, remedy)
    return agrees(question, False)


def agrees(question: str, usual: bool = True) -> bool:
    """Ask yes or no at a terminal. Enter gives the usual answer."""
    while True:
        answer = ask(f"{question} {'[Y/n]' if usual else '[y/N]'}").lower()
        if answer in ("", "y", "yes", "n", "no"):
            return answer.startswith("y") if answer else usual


@contextmanager
def progress(label: str, after: float = 0.3) -> Iterator[Callable[..., None]]:
    """Gives `report(done, total=None, label=None)`.

    A bar appears on a terminal once the work has taken `after` seconds, and goes when it ends.
    """
    from time import monotonic

    due = monotonic() + after if sys.stderr.isatty() else None
    bar: Any = None
    title = label

    def report(done: float, total: float | None = None, label: str | None = None) -> None:
        nonlocal bar, title
        title = label or title
        if bar is None and due is not None and monotonic() >= due:
            bar = _bar()
        if bar is not None:
            bar.update(bar.task_ids[0], completed=done, total=total, description=plain(title))

    try:
        yield report
    finally:
        if bar is not None:
            bar.stop()


def _bar() -> Any:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    parts = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    bar = Progress(
        *parts, console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
    )
    bar.add_task("", total=None)
    bar.start()
    return bar
