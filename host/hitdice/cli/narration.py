"""Prints what an action did, and the commands that are likely to come next."""

from hitdice.cli import output
from hitdice.core.action_summary import ActionSummary
from hitdice.core.phrases import Phrases
from hitdice.words import bold, dim, styled
from hitdice_rules.ledger import Ledger


def print_action(
    action: ActionSummary, prefix: str = "", suffix: str = "", indent: int = 2
) -> None:
    """Print the action's headline, between `prefix` and `suffix`, then its rolls and notes."""
    parts: list[str] = [bold(f"{action.title}: {action.gist}" if action.gist else action.title)]
    if action.score:
        parts += [": ", bold(action.score)]
    if action.verdict:
        parts += [", " if action.score else ": ", action.verdict]
    output.say(prefix, *parts, suffix)
    details = action.dice()
    details.insert(1, action.reason or "")  # the reason explains the first roll, so it follows it
    lines: list[str] = []
    for detail in filter(None, details):
        if lines and indent + len(f"{lines[-1]} · {detail}") <= 80:
            detail = f"{lines.pop()} · {detail}"
        lines.append(detail)
    notes = action.notes[1:] if action.gist else action.notes  # the gist repeats the first note
    for line in [*map(dim, lines), *notes]:
        output.say(" " * indent, line)


def print_next(ledger: Ledger) -> None:
    """Print the suggested next command, or two highlighted ones if there is a choice."""
    commands = Phrases.of(ledger.game).next_commands(ledger)
    style = "bold yellow" if len(commands) > 1 else "dim"
    for prefix, command in zip(("Next: ", "  or: "), commands, strict=False):
        output.say(styled(prefix + command, style))
