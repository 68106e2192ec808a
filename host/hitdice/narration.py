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
    if notes and not action["rolls"] and len(action["added"]) < 2:
        name = action["added"][0]["name"] + ", " if action["added"] else ""
        if action["action"] == "declare":
            name = title.rpartition(" ")[0] + ": "
        if name and notes[0].startswith(name) and name[:-2] in title:
            return action | {"title": f"{title}: {notes[0].removeprefix(name)}", "notes": notes[1:]}
    return action


def print_action(action: Told, lead: str = "", flags: str = "", indent: int = 2) -> None:
    """`lead` and `flags` stand before and after the first line."""
    action = compact(action)
    output.say(lead, *headline(action), flags)
    rolls = [roll_text(roll) for roll in action["rolls"]] or [""]
    rolls[0] = " · ".join(filter(None, [rolls[0], action["reason"]]))  # it explains the first
    together = " · ".join(rolls)
    for line in [together] if indent + len(together) <= 80 else rolls:
        if line:
            output.say(" " * indent, dim(line))
    for note in action["notes"]:
        output.say(" " * indent, note)


def print_story(story: Story) -> None:
    print_action(told(story))
