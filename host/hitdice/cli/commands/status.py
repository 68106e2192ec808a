"""The `status` and `card` commands, which show the state of the game and of one creature."""

from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.cli.table import print_table
from hitdice.core import matching
from hitdice.core.command import command, creature_arg
from hitdice.core.views import secret_card_lines, table_data, view_of
from hitdice.words import bold
from hitdice_rules.table import PARTY


@command
def status(call: Call) -> object:
    """Show the party, the foes and the state of the fight.

    `hitdice card NAME` shows more about one creature.
    hitdice status
    hitdice status --json
    """
    with call.open() as session:
        print_table(session)
        return table_data(session)


@command
def card(
    call: Call, name: list[str] = creature_arg(nargs="*", help="default: the whole party")
) -> object:
    """Show everything about a creature.

    hitdice card Mira
    hitdice card
    """
    with call.open() as session:
        table, library = session.table, session.library()
    shown = matching.creatures(table, name) or table.side(PARTY)
    cards = [
        view_of(table, creature).data
        | {"card": table.game.card(table, creature) + secret_card_lines(creature, library)}
        for creature in shown
    ]
    for index, data in enumerate(cards):
        output.say("\n" if index > 0 else "", bold(data["name"]))
        output.say("  ", "\n  ".join(data["card"]))
    if not cards:
        output.say("The party is empty.")
    return {"creatures": cards}
