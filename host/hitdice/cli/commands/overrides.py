"""The `set` command, with which the DM overrides any number, state or house rule."""

from argparse import SUPPRESS

from hitdice.addons import games
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.core.command import DICE, arg, command, creature_arg, repeatable
from hitdice.core.overrides import fields_of, override
from hitdice.core.phrases import Phrases
from hitdice.words import bold, dim

# Hidden options that are another way to set a field: `--hd 2` is parsed as the word `hd=2`.
_FIELD_OPTIONS = [
    arg(f"--{field}", action="append", type=f"{field}={{}}".format, help=SUPPRESS)
    for field in dict.fromkeys(option for game in games() for option in Phrases.of(game).options)
]


@command
def set_(
    call: Call,
    words: list[str] = creature_arg(
        nargs="*", help="NAME FIELD VALUE for a creature, or FIELD VALUE for the campaign"
    ),
    rules: list[str] = repeatable("--rule", help=SUPPRESS),
    options: list[str] | None = _FIELD_OPTIONS,
    dice: list[int] | None = DICE,
) -> object:
    """Set any number, state or house rule by hand.

    `hitdice set` lists the house rules. `hitdice set NAME` lists a creature's fields.
    A value that starts with + or - is added to the present value or subtracted from
    it. Armour is the exception: it can be negative, so it is set as you type it.
    Each change is logged as made by hand, and can be undone.
    hitdice set Brand hd 2
    hitdice set Brand level=3 xp=4200
    hitdice set Brand gold +200
    hitdice set Brand xp +1d6x100
    hitdice set Pip player Sam
    hitdice set Pip real_dice yes
    hitdice set Mira spell iceball
    hitdice set Golem armour -1
    hitdice set rule ties=attacker
    hitdice set haul 250
    """
    words = [word.strip() for word in words] + (options or [])
    if not rules and len(words) < 2 and "=" not in "".join(words):
        with call.open() as session:
            fields = list(fields_of(session.table, "".join(words)))
        rows = [(field, bold(value), dim(choices)) for field, value, choices in fields]
        output.table(rows, ("Field", "Now", "Choices"))
        return {"fields": {field: value for field, value, _ in fields}}
    with call.batch(dice) as batch:
        if rules:
            override(batch, ["rules", *rules])
        if words:
            override(batch, words)
    return None
