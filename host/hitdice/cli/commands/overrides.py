"""`set`: the DM's last word on any number, state or house rule."""

from argparse import SUPPRESS

from hitdice.addons import games
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.core.command import arg, command, several, who
from hitdice.core.overrides import fields_of, override
from hitdice.core.phrases import Phrases
from hitdice.words import bold, dim

# `--hd 2` is another way to write `hd=2`.
_AS_OPTIONS = [
    arg(f"--{field}", action="append", type=f"{field}={{}}".format, help=SUPPRESS)
    for field in dict.fromkeys(one for game in games() for one in Phrases.of(game).options)
]


@command
def set_(
    call: Call,
    words: list[str] = who(nargs="*", help="NAME FIELD VALUE, or FIELD VALUE for the table"),
    rules: list[str] = several("--rule", help=SUPPRESS),
    options: list[str] | None = _AS_OPTIONS,
) -> object:
    """Set any number, state or house rule by hand.

    `hitdice set` lists the house rules, and `hitdice set NAME` a creature's fields.
    A sign adds or subtracts, except on armour, which can be negative.
    Each change is logged as made by hand, and can be undone.
    hitdice set Brand hd 2
    hitdice set Brand level=3 xp=4200
    hitdice set Brand gold +200
    hitdice set Pip real_dice yes
    hitdice set Mira spell iceball
    hitdice set Golem armour -1
    hitdice set rule ties=attacker
    hitdice set haul 250
    """
    words = words + (options or [])
    if not rules and len(words) < 2 and "=" not in "".join(words):
        with call.open() as session:
            fields = list(fields_of(session.table, "".join(words)))
        rows = [(field, bold(now), dim(choices)) for field, now, choices in fields]
        output.table(rows, ("Field", "Now", "Choices"))
        return {"fields": {field: now for field, now, _ in fields}}
    with call.batch() as batch:
        for some in filter(None, [rules and ["rules", *rules], words]):
            override(batch, some)
    return None
