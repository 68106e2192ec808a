"""A command that is suggested must act on the campaign and the port that this one was given."""

import os
import re

_NEEDS_NEITHER = ("use", "campaigns", "boards", "ports", "sim", "demo", "examples", "completion")
_NEEDS_NO_CAMPAIGN = ("flash", "doctor")

_given: dict[str, str] = {}


def aim_at(campaign: str | None, port: str | None) -> None:
    """Note what this command was given with -c and --port."""
    _given.clear()
    _given.update({flag: value for flag, value in (("-c", campaign), ("--port", port)) if value})


def command(words: str) -> str:
    """`hitdice`, those options as far as they matter, and these words."""
    name = words.partition(" ")[0]
    # The advice may have been aimed already, or may be to give that very option.
    given = {flag: value for flag, value in _given.items() if flag not in words.split()}
    if name in _NEEDS_NEITHER or words.endswith("--help"):
        given.clear()
    # `new` never overwrites, so it goes to the same file only while there is none.
    elif name in _NEEDS_NO_CAMPAIGN or name == "new" and _has_contents(given.get("-c", "")):
        given.pop("-c", None)
    options = [f"{flag} {quoted(value)}" for flag, value in given.items()]
    return " ".join(["hitdice", *options, words])


def aimed(text: str) -> str:
    """Advice, with the same done to each `hitdice …` in it."""
    return re.sub(r"`hitdice ([^`]+)`", lambda found: f"`{command(found[1])}`", text)


def _has_contents(name: str) -> bool:
    path = os.path.expanduser(name)
    return os.path.exists(path) and os.path.getsize(path) > 0


def quoted(word: str) -> str:
    """As any usual shell would need it, in double quotes wherever those will do."""
    if re.fullmatch(r"[\w+./][\w+./:-]*", word):
        return word
    # Windows' shells have no use for a backslash but in paths, and cmd.exe knows no single quotes.
    if not re.search(r'["$`]' if os.name == "nt" else r'["$`\\!]', word):
        return f'"{word}"'
    import shlex

    return shlex.quote(word)
