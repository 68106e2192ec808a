"""The `odds fight` and `balance` commands, which rate a fight and propose encounters."""

from itertools import groupby
from textwrap import fill

from hitdice.campaign.library import key
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.cli.output import say
from hitdice.core import parsing
from hitdice.core.command import CREATURES, MONSTERS, arg, command, game_option, number, repeatable
from hitdice.core.session import any_session
from hitdice.core.views import house_rules, unusual_rules
from hitdice.errors import Misuse, Problem
from hitdice.odds.balance import propose
from hitdice.odds.fight import fight_odds, simulated_odds
from hitdice.odds.histogram import bar
from hitdice.odds.lineup import AVERAGE_COUNT, line_up
from hitdice.progress import progress
from hitdice.words import bold, dim, times
from hitdice_rules.table import FOE, PARTY, Table

# `balance` says so if its best proposal is further than this from the wanted chance.
CHANCE_TOLERANCE = 0.1

RULES = repeatable(
    "--rule", metavar="NAME=VALUE", help="use this house rule instead of the campaign's setting"
)
OTHER_GAME = game_option("which game's rules to use (default: the campaign's)")
# The settings of an option that takes several names and may be repeated.
_NAME_LIST = {"nargs": "+", "action": "extend", "metavar": "WHO"}
OTHER_PARTY = arg(
    "--party",
    offer=CREATURES,
    help="use this party instead of the campaign's: players' names, classes with levels "
    "(Spelly:3) or dice (2d10, d8:Shield)",
    **_NAME_LIST,
)


# odds.py registers this as a subcommand, so its docstring is its help.
def fight(
    call: Call,
    party: list[str] | None = OTHER_PARTY,
    foes: list[str] | None = arg(
        "--foes",
        offer=MONSTERS,
        help="use these foes instead of those in play: monsters (Owlbear, 3xGoblin) or dice",
        **_NAME_LIST,
    ),
    room: str | None = arg("--room", metavar="ROOM", help="use the foes in this room"),
    game: str | None = OTHER_GAME,
    rules: list[str] = RULES,
    trials: int | None = number(
        "--trials", type=parsing.within(2, 10**7), help="simulate N fights"
    ),
) -> object:
    """Show a fight's likely length, and the chances of winning and of dying.

    hitdice odds fight
    hitdice odds fight --room 3
    hitdice odds fight --foes "Orc Chief" 2xGoblin
    hitdice odds fight --party 2xFighty Spelly:3 --foes Owlbear --rule counter=every
    hitdice odds fight --game step --party d8:Shield d8:Crossbow --foes Werewolf
    """
    if room and foes:
        raise Misuse("give --foes or --room")
    with any_session(call.target) as session:
        lineup = line_up(session, game, rules, party, foes, [])
    if room:
        lineup.seat_room(room)
    assumption = AVERAGE_COUNT if lineup.used_average else ""
    table = lineup.table
    game_odds = lineup.odds
    if not table.standing(FOE):
        remedy = "Add one with `hitdice foe`, or name some: --foes 2xGoblin"
        raise Problem("No foe is standing.", remedy)
    with progress("Playing the fight out") as on_progress:
        if trials:
            odds = simulated_odds(table, lineup.moves, trials, on_progress)
        else:
            odds = fight_odds(table, lineup.moves, on_progress)
    say(fill(f"{side_text(table, PARTY)} against {side_text(table, FOE)}", 79), "\n")
    chances = [("Party wins", odds.win), ("Someone dies", odds.death)]
    if game_odds.has_downs:
        chances.append(("Someone goes down", odds.fall))
    fall_verb = "goes down" if game_odds.has_downs else "dies"
    player_chances = [(f"  {name} {fall_verb}", chance) for name, chance in odds.falls.items()]
    rows = [[label, bold(odds.chance_text(chance)), bar(chance, 30)] for label, chance in chances]
    if len(player_chances) > 1:
        rows += [
            [label, odds.chance_text(chance), dim(bar(chance, 30))]
            for label, chance in player_chances
        ]
    output.table([*rows, ["Lasts", bold(odds.length_text())]], align="<><")
    method = odds.method() + ("." if odds.exact else " through the rules, with 95% intervals.")
    print_footnote(
        method, assumption, unusual_rules(table, game_odds.non_combat_rules), game_odds.policy
    )
    foes_json = [
        {"name": creature.name, "dice": table.game.dice_of(creature)}
        for creature in table.standing(FOE)
    ]
    setting = {"game": table.game.name, "rules": house_rules(table), "policy": game_odds.policy}
    return setting | odds.as_json() | {"foes": foes_json}


@command
def balance(
    call: Call,
    chance: float = arg(
        "--chance",
        type=parsing.chance,
        default=0.7,
        metavar="PERCENT",
        help="the party's chance to win (default: 70)",
    ),
    count: int = number(
        "--count",
        type=parsing.within(1, 20),
        default=5,
        help="how many encounters to propose (default: 5)",
    ),
    foes: list[str] | None = arg(
        "--foes", offer=MONSTERS, help="use only these kinds of monster", **_NAME_LIST
    ),
    seed: int = number("--seed", default=0, help="give another number to get different proposals"),
    party: list[str] | None = OTHER_PARTY,
    game: str | None = OTHER_GAME,
    rules: list[str] = RULES,
) -> object:
    """Propose encounters that the party should narrowly win.

    The odds allow for the party's present wounds and the fireballs it has left.
    hitdice balance
    hitdice balance --chance 90 --foes Skeleton Zombie Mummy
    hitdice balance --party 2xFighty:3 Spelly:3 Holy:2
    """
    kinds = [kind.strip() for word in foes or () for kind in word.split(",") if kind.strip()]
    with any_session(call.target) as session:
        lineup = line_up(session, game, rules, party, [], kinds)
    table = lineup.table
    known = {key(entry[0]): entry[0] for entry in table.game.bestiary}
    known |= {key(entry[0]): entry for entry in lineup.library.monsters}
    chosen = {repr(monster): monster for monster in map(lineup.monster, kinds)}
    with progress("Trying encounters") as on_progress:
        proposals = propose(
            table, list((chosen or known).values()), chance, count, seed, on_progress
        )
    say(fill(f"A win {chance * 100:g}% of the time for {side_text(table, PARTY)}", 79), "\n")
    rows = [
        [
            ", ".join(times(quantity, name) for name, quantity in groups),
            bold(odds.chance_text(odds.win)),
            odds.chance_text(odds.death),
            f"{odds.rounds:.1f}",
            f"{xp:,}" if xp else "",
            # Gold earns XP too (P13 in docs/rules.md), so suggest loot worth as much as the kills.
            f"{xp:,}" if xp else "",
        ]
        for groups, odds, xp in proposals
    ]
    output.table(rows, ["Foes", "Party wins", "Someone dies", "Rounds", "XP", "Gold"], "<>>>>>")
    if abs(proposals[0].odds.win - chance) > CHANCE_TOLERANCE:
        comparison = "harder" if proposals[0].odds.win < chance else "easier"
        say(f"\nNothing comes close: even the nearest is {comparison} than you asked for.")
    all_exact = all(proposal.odds.exact for proposal in proposals)
    print_footnote(
        "" if all_exact else "A range is a sampled figure's 95% interval.",
        unusual_rules(table, lineup.odds.non_combat_rules),
        "Add the foes in the order given.",
        "Gold is a suggested treasure." if proposals[0].xp else "",
    )
    encounters = [
        {"foes": [{"kind": name, "count": quantity} for name, quantity in groups], **odds.as_json()}
        | {"xp": xp, "treasure": xp}
        for groups, odds, xp in proposals
    ]
    setting = {"game": table.game.name, "rules": house_rules(table), "policy": lineup.odds.policy}
    return setting | {"wanted": chance, "encounters": encounters}


def print_footnote(*sentences: str) -> None:
    say("\n", dim(fill(" ".join(filter(None, sentences)), 79)))


def side_text(table: Table, side: int) -> str:
    """Return one side's standing creatures as text, such as "Brand 2d10, 3 × Goblin 1d6"."""
    labels = []
    dice_of = table.game.dice_of
    for (_, dice), group in groupby(
        table.standing(side),
        lambda creature: (creature.kind if side == FOE else creature.id, dice_of(creature)),
    ):
        first, *others = group
        name = times(len(others) + 1, first.kind) if others else first.name
        labels.append(name if dice in name.split() else f"{name} {dice}")
    return ", ".join(labels)
