"""How long monster lists and workbooks take to import, as whole processes."""

import csv
import json
from pathlib import Path
from statistics import median

import openpyxl
from openpyxl.styles import Font

from benchmarks.laptop import run_ms
from hitdice.campaign.store import Campaign
from hitdice_rules.ledger import Ledger

_HEADINGS = [
    "Name",
    "Type",
    "Hit Dice",
    *(f"Statistic {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"),
]
_LAST_COLUMN = 16384


def measure(folder: Path) -> dict[str, int]:
    """Return the median milliseconds to import each kind of file into a new campaign."""
    with (folder / "1000.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([_HEADINGS, *_monsters(1000)])
    as_objects = [dict(zip(_HEADINGS, row, strict=True)) for row in _monsters(1000)]
    (folder / "1000.json").write_text(json.dumps(as_objects), "utf-8")
    for count in (400, 1000, 4000):
        _workbook(count).save(folder / f"{count}.xlsx")
    formatted = _workbook(10)
    for row in range(1, 4001):
        formatted.worksheets[0].cell(row, _LAST_COLUMN).font = Font(bold=True)
    formatted.save(folder / "formatted.xlsx")
    return {file.name: _median_ms(file) for file in sorted(folder.iterdir())}


def _monsters(count: int) -> list[list[str]]:
    """Return rows like those of a public list, in which every tenth name is too long."""
    return [
        [
            f"Gargantuan Burrowing Horror {number}" if number % 10 == 0 else f"Horror {number}",
            "Large undead",
            f"{number % 20 + 1}d8+4 ({number % 90} hp)",
            *(f"+{(number * column) % 31}, or more in the dark" for column in range(20)),
        ]
        for number in range(count)
    ]


def _workbook(count: int) -> openpyxl.Workbook:
    book = openpyxl.Workbook()
    for row in (_HEADINGS, *_monsters(count)):
        book.worksheets[0].append(row)
    return book


def _median_ms(file: Path) -> int:
    times = []
    for run in range(5):
        path = file.with_name(f"{file.name}.{run}.hitdice")
        Campaign.create(path, Ledger.start("pool", "benchmark")).close()
        times.append(run_ms(path, "import", str(file)))
    return round(median(times))
