"""Prints what an action did, as words or as JSON."""

from __future__ import annotations

from hitdice import output
from hitdice.output import bold, dim, styled
from hitdice_rules.table import SIDES, STATES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.story import Story

Told = dict[str, "Any"]

_VERDICT_STYLES = {
    "bold red": ("KILL", "DEAD", "DOWN", "FAILED", "REFUSED"),
    "bold yellow": ("HIT", "BREAKS", "FLEES"),
    "bold green": ("SAFE", "PASSED", "HEALS", "FOUND", "OPENED", "CLIMBED", "GRANTED"),
}


def told(story: Story) -> Told:
    """A story as JSON data. Unlike the story, it stays true when the table moves on."""
    record = story.record
    return {
        "number": record.number,
        "id": record.id,
        "action": story.verb,
        "source": "laptop" if record.laptop_id else "device",
        "title": story.title,
        "rolls": [
            {
                "roller": throw.roller.name if throw.roller else None,
                "die": throw.sides,
                "faces": throw.faces,
                "source": throw.source,
            }
            for throw in story.throws
        ],
        "totals": story.totals,
        "verdict": story.verdict or None,
        "reason": story.reason or None,
        "notes": story.notes,
        "added": [
            {"name": one.name, "side": SIDES[one.side], "state": STATES[one.state]}
            for one in story.came
        ],
    }


def verdict(action: Told) -> str:
    word = action["verdict"] or ""
    style = next((style for style, words in _VERDICT_STYLES.items() if word in words), "bold")
    return styled(word, style)


def roll_text(roll: Told) -> str:
    """Brand: 2d10 [7 3] (real)."""
    text = f"{len(roll['faces'])}d{roll['die']} [{' '.join(map(str, roll['faces']))}]"
    mark = " (real)" if roll["source"] == "real" else ""
    return f"{roll['roller']}: {text}{mark}" if roll["roller"] else text + mark


def headline(action: Told) -> list[str]:
    """Brand attacks Goblin: 7 vs 3, HIT."""
    parts: list[str] = [bold(action["title"])]
    totals = " vs ".join(map(str, action["totals"]))
    if totals:
        parts += [": ", bold(totals)]
    if action["verdict"]:
        parts += [", " if totals else ": ", verdict(action)]
    return parts


def compact(action: Told) -> Told:
    """An arrival or a declaration on one line: "Orc appears" and "Orc, 1d10" say "Orc" once."""
    title, notes = action["title"], action["notes"]
    name = action["added"][0]["name"] if len(action["added"]) == 1 else ""
    if action["action"] == "declare":
        name = title.rpartition(" ")[0]
    for joint, words in ((", ", ""), (": ", ""), (" → ", "Plain attack → ")):
        if name and name in title and notes and notes[0].startswith(name + joint):
            rest = notes[0].removeprefix(name + joint)
            return action | {"title": f"{title}: {words}{rest}", "notes": notes[1:]}
    return action


def print_action(action: Told, lead: str = "", flags: str = "", indent: int = 2) -> None:
    """`lead` and `flags` stand before and after the first line."""
    action = compact(action)
    output.say(lead, *headline(action), flags)
    details = [roll_text(roll) for roll in action["rolls"]]
    details.insert(1, action["reason"] or "")  # it explains the first roll
    lines: list[str] = []
    for detail in filter(None, details):
        if lines and indent + len(f"{lines[-1]} · {detail}") <= 80:
            detail = f"{lines.pop()} · {detail}"
        lines.append(detail)
    for line in lines:
        output.say(" " * indent, dim(line))
    for note in action["notes"]:
        output.say(" " * indent, note)
