"""Reads the RollTables that Foundry Virtual Tabletop exports as JSON."""

import re
from typing import Any

from hitdice.core.random_tables.rolling import dice_in
from hitdice.core.ranges import parse_spans
from hitdice.files.entry import quoted
from hitdice.files.random_tables.markup import html_text
from hitdice.files.random_tables.raw import RawEntry, RawTable

# Such as [[1d6]], [[/r d8 # damage]] or [[/roll 2d6]]{a label}.
_INLINE_ROLL = re.compile(r"\[\[(?:/[a-z]+ )?(?P<roll>[^][#]{1,200})(?:#[^][]*)?]](?:\{[^{}]*\})?")
# Such as @UUID[RollTable.abc]{Colours} or @Actor[Goblin].
_LINK = re.compile(r"@(?P<target>\w+\[(?P<id>[^][]{1,300})])(?:\{(?P<label>[^{}]*)\})?")


def is_roll_table(data: Any) -> bool:
    return isinstance(data, dict) and isinstance(data.get("results"), list)


def read_roll_table(data: dict[str, Any], where: str, default_name: str) -> RawTable:
    table = RawTable(where, str(data.get("name") or default_name), str(data.get("formula") or ""))
    for number, result in enumerate(data["results"], 1):
        place = f"{where}, result {number}"
        if not isinstance(result, dict):
            table.add_fault(place, f"{quoted(result)} is no result", "Export the table again.")
            continue
        span = result.get("range")
        ends = [str(end).removesuffix(".0") for end in span] if isinstance(span, list) else []
        if len(ends) == 2 and (spans := parse_spans("-".join(ends))):
            table.entries.append(RawEntry(place, spans, _result_text(result)))
        else:
            table.add_fault(place, f"its range is {quoted(span)}", "Write it like [1, 2].")
    return table


def _result_text(result: dict[str, Any]) -> str:
    """Return a result's text. Version 13 has a `name` and a `description` in place of `text`."""
    name, description = [str(result.get(key) or "") for key in ("name", "description")]
    text = str(result.get("text") or "")
    collection = result.get("documentCollection") or result.get("collection")
    if "RollTable" in f"{collection} {result.get('documentUuid')}" and (name or text):
        return f"{{{name or text}}}"
    text = html_text(description or text).strip()
    text = _INLINE_ROLL.sub(_roll_placeholder, _LINK.sub(_link_text, text))
    return f"{name}: {text}" if name and text and name != text else name or text


def _link_text(link: re.Match[str]) -> str:
    label = link["label"] or link["id"]
    return f"{{{label}}}" if "RollTable" in link["target"] else label


def _roll_placeholder(inline_roll: re.Match[str]) -> str:
    """Return an inline roll as a placeholder. Any text after its dice, as in 1d6HD, is kept."""
    text = inline_roll["roll"].strip()
    if dice_in(text):
        return f"{{{text}}}"
    return re.sub(r"^\d*d\d+(?:[-+]\d+)?(?![-+*/\d])", r"{\g<0>}", text)
