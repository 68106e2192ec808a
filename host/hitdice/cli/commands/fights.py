"""The odds of a whole fight, and encounters that the party should narrowly win."""

from itertools import groupby
from textwrap import fill

from hitdice.campaign.library import key
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.cli.output import say
from hitdice.core import parsing
from hitdice.core.command import CREATURES, MONSTERS, arg, command, game_option, number, several
from hitdice.core.session import any_session
from hitdice.core.views import house_rules, unusual_rules
from hitdice.errors import Misuse, Problem
from hitdice.odds.balance import propose
from hitdice.odds.fight import fight_odds, simulated_odds
from hitdice.odds.histogram import bar
from hitdice.odds.lineup import line_up
from hitdice.progress import progress
from hitdice.words import bold, dim, times
from hitdice_rules.table import FOE, PARTY, Table

NEAR = 0.1

RULES = several("--rule", metavar="NAME=VALUE", help="a house rule, in place of the campaign's")
_GAME = game_option("if not the campaign's")
_MANY = {"nargs": "+", "action": "extend", "metavar": "WHO"}
_PARTY = arg(
    "--party",
    offer=CREATURES,
    help="in place of the table's: players, classes (Spelly:3) or dice (2d10, d8:Shield)",
    **_MANY,
)


def fight(
    call: Call,
    party: list[str] | None = _PARTY,
    foes: list[str] | None = arg(
        "--foes", offer=MONSTERS, help="likewise: monsters (Owlbear, 3xGoblin) or dice", **_MANY
    ),
    room: str | None = arg("--room", metavar="ROOM", help="or the foes that are in this room"),
    game: str | None = _GAME,
    rules: list[str] = RULES,
    trials: int | None = number(
        "--trials", type=parsing.within(2, 10**7), help="simulate N fights"
    ),
) -> object:
    """The chances to win and to die, and the likely length.

    hitdice odds fight
    hitdice odds fight --room 3
    hitdice odds fight --foes "Orc Chief" 2xGoblin
    hitdice odds fight --party 2xFighty Spelly:3 --foes Owlbear --rule counter=every
    hitdice odds fight --game step --party d8:Shield d8:Crossbow --foes Werewolf
    """
    if room and foes:
        raise Misuse("give --foes or --room")
    with any_session(call.target) as session:
        seated = line_up(session, game, rules, party, foes, [])
    assumed = seated.seat_room(room) if room else ""
    table, about = seated.table, seated.odds
    if not table.standing(FOE):
        remedy = "Add one with `hitdice foe`, or name some: --foes 2xGoblin"
        raise Problem("No foe is standing.", remedy)
    with progress("Playing the fight out") as tick:
        if trials:
            odds = simulated_odds(table, seated.moves, trials, tick)
        else:
            odds = fight_odds(table, seated.moves, tick)
    say(fill(f"{_team(table, PARTY)} against {_team(table, FOE)}", 79), "\n")
    chances = [("Party wins", odds.win), ("Someone dies", odds.death)]
    chances += [("Someone goes down", odds.fall)] * about.has_downs
    falls = "goes down" if about.has_downs else "dies"
    each = [(f"  {name} {falls}", chance) for name, chance in odds.falls.items()]
    rows = [[label, bold(odds.shown(p)), bar(p, 30)] for label, p in chances]
    rows += [[label, odds.shown(p), dim(bar(p, 30))] for label, p in each if each[1:]]
    output.table([*rows, ["Lasts", bold(odds.length())]], align="<><")
    method = odds.method() + ("." if odds.exact else " through the rules, with 95% intervals.")
    _footnote(method, assumed, unusual_rules(table, about.idle_rules), about.policy)
    against = [{"name": c.name, "dice": table.game.dice_of(c)} for c in table.standing(FOE)]
    setting = {"game": table.game.name, "rules": house_rules(table), "policy": about.policy}
    return setting | odds.as_json() | {"foes": against}


@command
def balance(
    call: Call,
    chance: float = arg(
        "--chance", type=parsing.chance, default=0.7, metavar="PERCENT", help="to win (default: 70)"
    ),
    count: int = number("--count", type=parsing.within(1, 20), default=5, help="proposals (5)"),
    foes: list[str] | None = arg("--foes", offer=MONSTERS, help="use only these kinds", **_MANY),
    seed: int = number("--seed", default=0, help="for other proposals"),
    party: list[str] | None = _PARTY,
    game: str | None = _GAME,
    rules: list[str] = RULES,
) -> object:
    """Propose encounters that the party should narrowly win.

    The party is taken as it stands, with its wounds and the fireballs it has left.
    hitdice balance
    hitdice balance --chance 90 --foes Skeleton Zombie Mummy
    hitdice balance --party 2xFighty:3 Spelly:3 Holy:2
    """
    kinds = [kind.strip() for word in foes or () for kind in word.split(",") if kind.strip()]
    with any_session(call.target) as session:
        seated = line_up(session, game, rules, party, [], kinds)
    table = seated.table
    known = {key(entry[0]): entry[0] for entry in table.game.bestiary}
    known |= {key(entry[0]): entry for entry in seated.library.monsters}
    chosen = {repr(monster): monster for monster in map(seated.monster, kinds)}
    with progress("Trying encounters") as tick:
        found = propose(table, list((chosen or known).values()), chance, count, seed, tick)
    say(fill(f"A win {chance * 100:g}% of the time for {_team(table, PARTY)}", 79), "\n")
    rows = [
        [
            ", ".join(times(many, name) for name, many in groups),
            bold(odds.shown(odds.win)),
            odds.shown(odds.death),
            f"{odds.rounds:.1f}",
            *[f"{xp:,}" if xp else ""] * 2,  # gold is XP too (P13): loot worth as much as the kills
        ]
        for groups, odds, xp in found
    ]
    output.table(rows, ["Foes", "Party wins", "Someone dies", "Rounds", "XP", "Gold"], "<>>>>>")
    if abs(found[0].odds.win - chance) > NEAR:
        off = "harder" if found[0].odds.win < chance else "easier"
        say(f"\nNothing comes close: even the nearest is {off} than you asked for.")
    _footnote(
        "" if all(e.odds.exact for e in found) else "A range is a sampled figure's 95% interval.",
        unusual_rules(table, seated.odds.idle_rules),
        "Add the foes in the order given.",
        "Gold is a suggested treasure." * bool(found[0].xp),
    )
    encounters = [
        {"foes": [{"kind": name, "count": many} for name, many in groups], **odds.as_json()}
        | {"xp": xp, "treasure": xp}
        for groups, odds, xp in found
    ]
    setting = {"game": table.game.name, "rules": house_rules(table), "policy": seated.odds.policy}
    return setting | {"wanted": chance, "encounters": encounters}


def _footnote(*sentences: str) -> None:
    say("\n", dim(fill(" ".join(filter(None, sentences)), 79)))


def _team(table: Table, side: int) -> str:
    """Brand 2d10, 3 × Goblin 1d6."""
    named = []
    dice_of = table.game.dice_of
    for (_, dice), alike in groupby(
        table.standing(side), lambda c: (c.kind if side else c.id, dice_of(c))
    ):
        first, *others = alike
        name = times(len(others) + 1, first.kind) if others else first.name
        named.append(name if dice in name.split() else f"{name} {dice}")
    return ", ".join(named)
