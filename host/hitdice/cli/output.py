"""Prints text, text tables and JSON for commands, and asks the user questions.

Control characters are escaped in all printed text, so a name can safely hold anything. Colour goes
only to a terminal (unless FORCE_COLOR is set), and never with NO_COLOR. Rich takes 50 ms to import,
a third of the whole time allowed for `hitdice roll`, so it is loaded only for progress bars.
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
from hitdice.suggested_commands import with_saved_options
from hitdice.words import Styled, bold, dim, styled

Cell = str | Sequence[str]  # of a text table: one text, or parts that each keep their style
T = TypeVar("T")

_ANSI_CODES = {
    "bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "blue": "34",
    "magenta": "35", "cyan": "36",
    "white-on-black": "38;5;231;48;5;16",  # of the 256 colours, which a theme does not change
}  # fmt: skip
# Control codes, lone surrogates, and the marks that reorder or break a line.
_CONTROL_CHARACTERS = re.compile(
    "[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)
# What to print for a character that the stream's encoding lacks.
_ASCII_FALLBACKS = {
    "−": "-", "–": "-", "—": "-", "…": "...", "×": "x", "→": "->", "←": "<-", "·": "-", "★": "*",
    "†": "+", "½": " 1/2", "⅓": " 1/3", "⅔": " 2/3", "●": "#", "○": ".", "█": "#", "─": "-",
    "│": "|", "✓": "ok", "✗": "x", "≈": "~", "±": "+/-", "≥": ">=", "≤": "<=", "’": "'",
}  # fmt: skip


json_only = False  # set by --json: `say` prints nothing, so standard output holds only the JSON


def escape_controls(text: str) -> str:
    """Return the text with control characters, other than newlines, written as escapes."""
    return _CONTROL_CHARACTERS.sub(lambda match: ascii(match[0])[1:-1], text)


def _ascii_fallback(error: UnicodeError) -> tuple[str, int]:
    """Return ASCII for a character that cannot be encoded, and the index to continue from.

    This is a codec error handler.
    """
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    if "▁" <= character <= "▏":  # the block characters that bars are drawn with
        unaccented = "#"
    return _ASCII_FALLBACKS.get(character) or unaccented or ascii(character)[1:-1], error.start + 1


def prepare_streams() -> None:
    """Make the output streams print the nearest ASCII for characters that they cannot encode."""
    codecs.register_error("hitdice", _ascii_fallback)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="hitdice")


def has_colour(stream: TextIO) -> bool:
    environ = os.environ
    if environ.get("NO_COLOR"):
        return False
    if environ.get("FORCE_COLOR"):
        return True
    # The old Windows console prints escape codes as text; newer terminals set one of these.
    modern = os.name != "nt" or any(name in environ for name in ("WT_SESSION", "TERM_PROGRAM"))
    return modern and stream.isatty() and environ.get("TERM") != "dumb"


def _render(parts: Iterable[object], stream: TextIO) -> str:
    """Join the parts into one escaped line, with colour codes if the stream takes them."""
    colour = has_colour(stream)
    pieces = []
    for part in parts:
        text = escape_controls(str(part))
        if colour and isinstance(part, Styled) and part.style and text:
            text = (
                f"\x1b[{';'.join(_ANSI_CODES[word] for word in part.style.split())}m{text}\x1b[0m"
            )
        pieces.append(text)
    return "".join(pieces).rstrip(" ")


def say(*parts: object) -> None:
    """Print the parts as one line on standard output, with nothing between them."""
    if not json_only:
        print(_render(parts, sys.stdout))


def advise(text: str, style: str = "") -> None:
    """Print a line that may suggest a command, adding the user's -c and --port to the command."""
    say(styled(with_saved_options(text), style))


def note(text: str, prefix: str = "") -> None:
    """Print a line that is not the command's result on standard error, adjusted as in `advise`."""
    sys.stdout.flush()
    print(_render([prefix, with_saved_options(text)], sys.stderr), file=sys.stderr)


def warn(text: str) -> None:
    note(text, styled("Warning: ", "yellow"))


def print_error(cause: str, remedy: str = "") -> None:
    """Print an error's cause in red on standard error, and its remedy on the next line."""
    if not cause.endswith((".", "?", "!", "^", ":")) and "\n" not in cause:
        cause += "."
    parts = [
        styled(with_saved_options(cause), "bold red"),
        "\n" + with_saved_options(remedy) if remedy else "",
    ]
    print(_render(parts, sys.stderr), file=sys.stderr)


def print_json(value: Any) -> None:
    """Print the value as JSON, indented on a terminal, with control characters escaped."""
    utf8 = codecs.lookup(sys.stdout.encoding or "ascii").name == "utf-8"
    text = json.dumps(value, indent=2 if sys.stdout.isatty() else None, ensure_ascii=not utf8)
    print(_CONTROL_CHARACTERS.sub(lambda match: f"\\u{ord(match[0]):04x}", text))


def width(text: str) -> int:
    """Return how many columns the text takes on standard output."""
    text = escape_controls(text)
    if text.isascii():
        return len(text)
    encoding = sys.stdout.encoding or "utf-8"
    codecs.register_error("hitdice", _ascii_fallback)
    return words.width(text.encode(encoding, "hitdice").decode(encoding))


def terminal_width() -> int:
    """Return the terminal's width, or 80 if it is unknown.

    This avoids `shutil`, because importing it loads three compression modules.
    """
    try:
        return int(os.environ.get("COLUMNS") or os.get_terminal_size().columns) or 80
    except (OSError, ValueError):
        return 80


def table(
    rows: Iterable[Sequence[Cell]],
    headings: Sequence[str] = (),
    align: str = "",
    indent: int = 0,
    gap: bool = False,
) -> None:
    """Print rows in aligned columns. `align` has "<" (left) or ">" (right) for each column.

    A column with nothing in it is left out, as is a table with no rows. `gap` puts a blank line
    first. Where a row is too wide for the terminal, its last cell goes on a line of its own.
    """
    grid = [[[cell] if isinstance(cell, str) else list(cell) for cell in row] for row in rows]
    if not grid:
        return
    if gap:
        say()
    column_count = max(map(len, grid))
    grid = [row + [[]] * (column_count - len(row)) for row in grid]
    used_columns = [
        column for column in range(column_count) if any(any(row[column]) for row in grid)
    ]
    if headings:
        grid.insert(0, [[dim(heading)] for heading in [*headings, *[""] * column_count]])
    cell_widths = [{column: width("".join(row[column])) for column in used_columns} for row in grid]
    column_widths = {
        column: max(row_widths[column] for row_widths in cell_widths) for column in used_columns
    }
    # The width that is left for the last column.
    available = terminal_width() if sys.stdout.isatty() else sys.maxsize
    available -= indent + sum(column_widths[column] + 2 for column in used_columns[:-1])
    for row, row_widths in zip(grid, cell_widths, strict=True):
        parts = [" " * indent]
        for column in used_columns:
            if (
                len(used_columns) > 1
                and column == used_columns[-1]
                and row_widths[column] > max(0, available)
            ):
                say(*parts)
                parts = [" " * (indent + 2), *row[column]]
                break
            pad = " " * (column_widths[column] - row_widths[column])
            if align[column : column + 1] == ">":
                parts += [pad, *row[column], "  "]
            else:
                parts += [*row[column], pad, "  "]
        say(*parts)


def table_from_dicts(
    rows: Sequence[Mapping[str, Cell]], right_aligned: Sequence[str], gap: bool
) -> None:
    """Print a text table whose rows are mappings from heading to cell.

    Every row needs each heading of the first. The columns that `right_aligned` names are aligned
    to the right. With `gap`, a blank line comes first.
    """
    headings = list(rows[0]) if rows else []
    align = "".join(">" if heading in right_aligned else "<" for heading in headings)
    table([[row[heading] for heading in headings] for row in rows], headings, align, gap=gap)


def save(name: str, data: bytes, force: bool, own_marker: bytes | None = None) -> bool:
    """Write the data to a file and return True, or to standard output for `-` and return False.

    The user is asked before a file is replaced, unless `force` is set or the file has `own_marker`
    near its start, which shows that Hit Dice wrote it.
    """
    if name != "-":
        from hitdice.files import saving

        question = f"{name} exists. Replace it?"
        remedy = "Add --force, or choose another name."
        saving.save(name, data, lambda: force or confirm(question, remedy), own_marker)
    elif hasattr(sys.stdout, "buffer"):  # UTF-8 even where the console is not
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
    else:
        sys.stdout.write(data.decode())
    return name != "-"


def open_in_browser(name: str) -> None:
    """Show a file in the user's browser, or warn that there is none."""
    import webbrowser
    from pathlib import Path

    if not webbrowser.open(Path(name).expanduser().resolve().as_uri()):
        warn("No browser was found. Open the file yourself.")


def interactive() -> bool:
    """Return whether a user is at a terminal to answer questions."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


def ask(question: str) -> str:
    """Return one line from the user, or raise Problem if the input has ended.

    The question goes to standard error, so that results can be piped.
    """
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
    """Ask until `read` accepts the answer without raising Unreadable, and return its result."""
    while True:
        try:
            return read(ask(question))
        except Unreadable as error:
            note(f"{error}. Ctrl-C stops.")


def confirm(question: str, remedy: str = "Add --yes to go ahead.") -> bool:
    """Ask yes or no, with no as the default. Raise Problem if there is no terminal to ask at."""
    if not interactive():
        raise Problem(question, remedy)
    return ask_yes_no(question, False)


def ask_yes_no(question: str, default: bool = True) -> bool:
    """Ask yes or no at a terminal, and return True for yes. Enter alone returns `default`."""
    while True:
        answer = ask(f"{question} {'[Y/n]' if default else '[y/N]'}").lower()
        if answer in ("", "y", "yes", "n", "no"):
            return answer.startswith("y") if answer else default


@contextmanager
def progress(label: str, after: float = 0.3) -> Iterator[Callable[..., None]]:
    """Yield a function `report(done, total=None, label=None)` that updates a progress bar.

    The bar appears on a terminal once the work has taken `after` seconds, and is erased when the
    block ends.
    """
    from time import monotonic

    show_at = monotonic() + after if sys.stderr.isatty() else None
    bar: Any = None
    title = label

    def report(done: float, total: float | None = None, label: str | None = None) -> None:
        nonlocal bar, title
        title = label or title
        if bar is None and show_at is not None and monotonic() >= show_at:
            bar = _start_bar()
        if bar is not None:
            bar.update(
                bar.task_ids[0], completed=done, total=total, description=escape_controls(title)
            )

    try:
        yield report
    finally:
        if bar is not None:
            bar.stop()


def _start_bar() -> Any:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    parts = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    bar = Progress(
        *parts, console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
    )
    bar.add_task("", total=None)
    bar.start()
    return bar
