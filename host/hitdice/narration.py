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


def roll_text(roll: Told, source: bool = False) -> str:
    """Brand 2d10 [7 3]. Real dice are always marked; others if `source` is set."""
    text = f"{len(roll['faces'])}d{roll['die']} [{' '.join(map(str, roll['faces']))}]"
    mark = f" ({roll['source']})" if source or roll["source"] == "real" else ""
    return f"{roll['roller'] or ''} {text}{mark}".strip()


def headline(action: Told) -> list[str]:
    """Brand attacks Goblin: 7 vs 3, HIT."""
    parts: list[str] = [bold(action["title"])]
    totals = " vs ".join(map(str, action["totals"]))
    if totals:
        parts += [": ", bold(totals)]
    if action["verdict"]:
        parts += [", " if totals else ": ", verdict(action)]
    return parts


def print_action(action: Told) -> None:
    output.say(*headline(action))
    print_details(action, "  ")


def print_details(action: Told, margin: str) -> None:
    details = [roll_text(roll) for roll in action["rolls"]] + [action["reason"] or ""]
    if any(details):
        output.say(margin, dim(" · ".join(filter(None, details))))
    for note in action["notes"]:
        output.say(margin, note)


def print_story(story: Story) -> None:
    print_action(told(story))
