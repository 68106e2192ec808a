"""Prints what an action did, and what is likely to follow."""

from hitdice.cli import output
from hitdice.core.action_summary import ActionSummary
from hitdice.core.phrases import Phrases
from hitdice.words import bold, dim, styled
from hitdice_rules.ledger import Ledger


def print_action(action: ActionSummary, lead: str = "", flags: str = "", indent: int = 2) -> None:
    """`lead` and `flags` stand before and after the first line."""
    parts: list[str] = [bold(action.title + f": {action.gist}" * bool(action.gist))]
    parts += [": ", bold(action.score)] if action.score else []
    parts += [", " if action.score else ": ", action.verdict] if action.verdict else []
    output.say(lead, *parts, flags)
    details = action.dice()
    details.insert(1, action.reason or "")  # it explains the first roll
    lines: list[str] = []
    for detail in filter(None, details):
        if lines and indent + len(f"{lines[-1]} · {detail}") <= 80:
            detail = f"{lines.pop()} · {detail}"
        lines.append(detail)
    for line in [*map(dim, lines), *action.notes[bool(action.gist) :]]:
        output.say(" " * indent, line)


def print_next(ledger: Ledger) -> None:
    commands = Phrases.of(ledger.game).next_commands(ledger)
    for lead, command in zip(("Next: ", "  or: "), commands, strict=False):
        output.say(styled(lead + command, "bold yellow" if commands[1:] else "dim"))
