"""Reads the random tables in a file, with the reader that suits its name or its contents."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

from hitdice import text
from hitdice.core.random_tables.collection import MAX_TABLES
from hitdice.errors import Problem
from hitdice.files import documents, export
from hitdice.files.random_tables import foundry, markup
from hitdice.files.random_tables.lines import lines_of, read_lines
from hitdice.files.random_tables.pages import read_page
from hitdice.files.random_tables.raw import RawTable, split_title
from hitdice.files.random_tables.sections import read_section
from hitdice.files.random_tables.sheets import looks_like_sheet, read_sheet, read_workbook_sheet
from hitdice.files.workbook import is_workbook, read_workbook
from hitdice.words import fold, list_text

_DEFAULT_SHEET_TITLE = r"(?i)(sheet|tabelle|feuil|hoja|foglio|blad|planilha|лист) ?\d*"


def read_file(file: str, encoding: str | None, warn: Callable[[str], object]) -> list[RawTable]:
    """Return the file's tables. Raise a Problem if it cannot be read, or has none."""
    data = text.read_bytes(file)
    stem = "Table" if file == "-" else re.sub(r"[-_ ]+", " ", PurePath(file).stem).strip()
    default_name = split_title(stem)[0] or stem
    default_name = default_name[:1].upper() + default_name[1:]
    if is_workbook(data) and len(data) <= text.LARGEST_FILE * text.MEGABYTE:
        tables = []
        for title, sheet in read_workbook(data, file).items():
            name = default_name if re.fullmatch(_DEFAULT_SHEET_TITLE, title) else title
            tables += read_workbook_sheet(sheet, f"{file}, sheet {title}", name)
    else:
        content = text.decode(data, file, encoding, text.LARGEST_FILE, warn)
        tables = _read_text(content, file, default_name, warn)
    if len(tables) > MAX_TABLES:
        raise Problem(
            f"{file} has more than the limit of {MAX_TABLES:,} random tables.", "Split it."
        )
    if not tables:
        remedy = "`hitdice random --help` shows how to write one."
        raise Problem(f"{file} holds no random table.", remedy)
    return tables


def _read_text(
    content: str, file: str, default_name: str, warn: Callable[[str], object]
) -> list[RawTable]:
    suffix = PurePath(file).suffix.lower()
    content = re.sub(r"(?s)\A```\w*(\n.*\n)```\s*\Z", r"\1", content)  # as pasted from a chat
    if suffix in (".json", ".toml") or re.match(r'\s*(\[\s*)?\{\s*"|\s*\[\[tables?]]', content):
        return _read_data(documents.parse(content, file), file, default_name)
    if suffix in (".csv", ".tsv") or (suffix != ".md" and looks_like_sheet(content)):
        return read_sheet(content, file, default_name)
    is_html = suffix in (".html", ".htm")
    if is_html or suffix in (".md", ".markdown") or markup.has_pipe_table(content):
        blocks = (markup.html_blocks if is_html else markup.markdown_blocks)(content, file)
        tables, left_out = read_page(blocks, default_name)
        if left_out:
            lines = list_text([place.rpartition(" ")[2] for place in left_out], "and")
            warn(f"{file}: a table whose first column is no die is left out, at line {lines}.")
        if tables or left_out or is_html:
            return tables
    return read_lines(lines_of(content, file), default_name)


def _read_data(data: Any, file: str, default_name: str) -> list[RawTable]:
    """Return the tables in Foundry's JSON, or in the [[table]] sections of a Hit Dice file."""
    if foundry.is_roll_table(data):
        return [foundry.read_roll_table(data, file, default_name)]
    if isinstance(data, list) and all(map(foundry.is_roll_table, data)):
        return [
            foundry.read_roll_table(table, f"{file}, table {number}", default_name)
            for number, table in enumerate(data, 1)
        ]
    if export.is_export(data, file):
        data = data["library"]
    return [read_section(entry) for entry in documents.random_table_entries(data, file)]


def make_names_unique(tables: list[RawTable]) -> list[str]:
    """Rename tables that share a name, by their qualifiers or else by number. Return the names."""
    counts = Counter(fold(table.name) for table in tables)
    namesakes: dict[str, list[RawTable]] = {}
    for table in tables:
        if counts[fold(table.name)] > 1:
            namesakes.setdefault(fold(table.name), []).append(table)
    taken = {name for name, count in counts.items() if count == 1}
    for alike in namesakes.values():
        shared = set.intersection(*(set(table.qualifiers) for table in alike))
        for table in alike:
            words = [word for word in table.qualifiers if word and word not in shared]
            stem = table.name = f"{table.name} ({words[0]})" if words else table.name
            number = 1
            while fold(table.name) in taken:
                number += 1
                table.name = f"{stem} {number}"
            taken.add(fold(table.name))
    return [table.name for alike in namesakes.values() for table in alike]
