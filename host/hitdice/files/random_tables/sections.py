"""Converts a random table to and from a [[table]] section of Hit Dice's own TOML or JSON."""

from typing import Any

from hitdice.campaign.random_tables import RandomTable
from hitdice.core.ranges import spans_text
from hitdice.files.entry import Entry, quoted
from hitdice.files.random_tables.lines import Line, add_entries
from hitdice.files.random_tables.raw import RawTable


def read_section(entry: Entry) -> RawTable:
    """Return the section's table. It shares the entry's list of faults."""
    table = RawTable(entry.where, "", faults=entry.faults)
    with entry.collecting_faults():
        entry.allow_keys("name", "dice", "entries")
        table.name, table.dice = str(entry.raw("name")), str(entry.raw("dice", ""))
        given = entry.raw("entries")
        texts = given.strip().split("\n") if isinstance(given, str) else given
        if not isinstance(texts, list) or any(type(text) not in (str, int) for text in texts):
            entry.refuse(f"entries must be a list of texts, not {quoted(given)}", "Use quotes.")
        lines = [Line(f"{entry.where}, entry {n}", str(text)) for n, text in enumerate(texts, 1)]
        add_entries(table, [line for line in lines if line.text.strip()])
    return table


def section_values(table: RandomTable) -> dict[str, Any]:
    """Return the table as file values, which `read_section` can read back."""
    entries = [f"{spans_text(entry.spans)}: {entry.text}" for entry in table.entries]
    return {"name": table.name, "dice": table.dice, "entries": entries}
