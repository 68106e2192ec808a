"""Adds the user's -c and --port options to the commands that messages suggest.

A suggested command then acts on the same campaign and port as the command that is running.
"""

import os
import re

# Commands that use neither -c nor --port, and commands that use only --port.
_NEEDS_NEITHER = ("use", "campaigns", "boards", "ports", "sim", "demo", "examples", "completion")
_NEEDS_NO_CAMPAIGN = ("flash", "doctor")

_saved_options: dict[str, str] = {}  # the running command's values, by flag


def save_options(campaign: str | None, port: str | None) -> None:
    """Save the values of -c and --port that the running command was given."""
    _saved_options.clear()
    _saved_options.update(
        {flag: value for flag, value in (("-c", campaign), ("--port", port)) if value}
    )


def command(words: str) -> str:
    """Return the command line `hitdice WORDS`, with those saved options that the command needs."""
    name = words.partition(" ")[0]
    # Skip an option that `words` already has: it was added before, or it is the suggestion itself.
    given = {flag: value for flag, value in _saved_options.items() if flag not in words.split()}
    if name in _NEEDS_NEITHER or words.endswith("--help"):
        given.clear()
    # `new` never overwrites, so it keeps -c only while that file is missing or empty.
    elif name in _NEEDS_NO_CAMPAIGN or (name == "new" and _has_contents(given.get("-c", ""))):
        given.pop("-c", None)
    options = [f"{flag} {quoted(value)}" for flag, value in given.items()]
    return " ".join(["hitdice", *options, words])


def with_saved_options(text: str) -> str:
    """Return the text with the saved options added to each `hitdice …` command in it."""
    return re.sub(r"`hitdice ([^`]+)`", lambda match: f"`{command(match[1])}`", text)


def _has_contents(name: str) -> bool:
    path = os.path.expanduser(name)
    return os.path.exists(path) and os.path.getsize(path) > 0


def quoted(word: str) -> str:
    """Return a word quoted as the common shells need, in double quotes where those are enough."""
    if re.fullmatch(r"[\w+./][\w+./:-]*", word):
        return word
    # Windows shells do not treat a backslash as an escape, and cmd.exe has no single quotes.
    if not re.search(r'["$`]' if os.name == "nt" else r'["$`\\!]', word):
        return f'"{word}"'
    import shlex

    return shlex.quote(word)
