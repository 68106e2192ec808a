"""The step game's rounds, rests and risks."""

import argparse

from hitdice import arguments, matching
from hitdice.acting import Turn, acting
from hitdice.arguments import ITEMS, add_creature, add_dice, add_situation, examples, offer
from hitdice.commands.fight import give_up
from hitdice.errors import Problem
from hitdice.summary import situation_text

_MOVE, _OTHER = "Move", "Other action"


def configure_declare(parser: argparse.ArgumentParser) -> None:
    add_creature(parser, nargs="?")
    add_creature(parser, "target", nargs="*", help="several for a blast, or one for each attack")
    what = parser.add_mutually_exclusive_group()
    weapon = what.add_argument(
        "--with", dest="deed", metavar="ATTACK_OR_ITEM", help="default: the first weapon listed"
    )
    offer(weapon, ITEMS)
    what.add_argument("--move", dest="deed", action="store_const", const=_MOVE, help="no attack")
    what.add_argument(
        "--other", dest="deed", action="store_const", const=_OTHER, help="any action with no roll"
    )
    what.add_argument(
        "--again", action="store_true", help="as last round: for NAME, or all who are left"
    )
    add_situation(parser)
    examples(
        parser,
        "declare Werewolf Odo Pip",
        "declare Odo Werewolf --with Crossbow --target-roll disadvantage",
        "declare Pip --move",
        "declare --again",
        notes="The GM declares for the foes first. With no arguments, it shows the declarations.",
    )


def run_declare(args: argparse.Namespace) -> None:
    options = args.threat is not None or args.target_roll
    if not args.name and (args.deed or options):
        args.usage_error("say whose declaration it is")
    if not (args.name or args.again):
        from hitdice.commands.status import show_table

        show_table(args, "step")
        return
    with acting(args, "step") as turn:
        if not args.name:
            turn.do("again")
            return
        creature = turn.creature(args.name)
        deed, targets = _deed_and_targets(turn, args.deed, args.target)
        if targets and not deed and not args.again:
            # The rules' own default is last round's deed, which may have been a move.
            deed = turn.game.action("declare").asks[1].options(turn.table, [creature])[0]
        answers = {"creature": creature, "with": deed, "targets": turn.creatures(targets) or None}
        turn.do("declare", answers | arguments.situation(args))
        if situation := situation_text(turn.table.find(creature.id)):
            turn.reminder = "  " + situation.capitalize()


def _deed_and_targets(
    turn: Turn, deed: str | None, words: list[str]
) -> tuple[str | None, list[str]]:
    """Also understands `declare Pip move` and `declare Pip attack Toad`."""
    first = words[0].lower() if words else ""
    if not any(matching.fold(creature.name) == first for creature in turn.table.creatures):
        if first in ("move", "other") and not deed:
            return first, words[1:]
        if first in ("attack", "attacks"):
            return deed, words[1:]
    return deed, words


def configure_resolve(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--one", action="store_true", help="only the next attack")
    add_dice(parser)
    add_situation(parser)
    examples(
        parser,
        "resolve",
        "resolve --one --dice 3",
        notes="It pauses when a shield may be sundered or morale breaks. Answer, then run it "
        "again.\n--threat and --target-roll apply to every attack that this command resolves.",
    )


def run_resolve(args: argparse.Namespace) -> None:
    with acting(args, "step") as turn:
        turn.do("resolve", arguments.situation(args))
        while turn.table.resolving and not args.one and not turn.game.choice(turn.table):
            turn.do("resolve", arguments.situation(args))


def configure_sunder(parser: argparse.ArgumentParser) -> None:
    add_creature(parser, nargs="?", help="default: whoever must choose")
    parser.add_argument("--no", action="store_true", help="keep the shield, and step down")
    add_dice(parser)
    examples(parser, "sunder Odo", "sunder Odo --no")


def run_sunder(args: argparse.Namespace) -> None:
    with acting(args, "step") as turn:
        turn.do("sunder", {"creature": args.name, "answer": "no" if args.no else "yes"})


def configure_rest(parser: argparse.ArgumentParser) -> None:
    add_creature(parser, nargs="+")
    parser.add_argument("--die", metavar="hit|skill|will", help="default: the first that is worn")
    add_dice(parser)
    add_situation(parser)
    examples(
        parser,
        "rest Odo",
        "rest Odo Pip --dice 5,2",
        notes="Once, after a fight that harmed them. A night's rest is `hitdice day`.",
    )


def run_rest(args: argparse.Namespace) -> None:
    with acting(args, "step") as turn:
        for player in turn.creatures(args.name):
            turn.do("rest", {"creature": player, "die": args.die} | arguments.situation(args))


def configure_tend(parser: argparse.ArgumentParser) -> None:
    add_creature(parser)
    parser.add_argument("--dead", action="store_true", help="help came too late")
    examples(parser, "tend Pip", "tend Pip --dead")


def run_tend(args: argparse.Namespace) -> None:
    with acting(args, "step") as turn:
        turn.do("tend", {"creature": args.name, "fate": "dead" if args.dead else "tended"})


def configure_risk(parser: argparse.ArgumentParser) -> None:
    add_creature(parser)
    add_situation(parser, "--difficulty")
    parser.add_argument("--die", metavar="hit|skill|will", help="default: hit")
    parser.add_argument("--no-harm", action="store_true", help="failing does not step it down")
    parser.add_argument("--armour", "--armor", action="store_true", help="worn armour counts")
    add_dice(parser)
    examples(parser, "risk Pip --threat +1", "risk Odo --die will --no-harm")


def run_risk(args: argparse.Namespace) -> None:
    with acting(args, "step") as turn:
        if args.die and args.die.lower() in ("skill", "will") and turn.table.three_dice != "on":
            raise Problem("There are no Skill and Will Dice.", "Set the house rule three_dice=on.")
        answers = {
            "creature": args.name,
            "die": args.die,
            "failure": "something else" if args.no_harm else None,
            "armour": "yes" if args.armour else None,
        }
        turn.do("risk", answers | arguments.situation(args))


def configure_morale(parser: argparse.ArgumentParser) -> None:
    add_creature(parser, help="a foe")
    then = parser.add_mutually_exclusive_group()
    for verb in ("flee", "surrender"):
        then.add_argument(
            f"--{verb}", dest="then", action="store_const", const=verb, help="if its morale breaks"
        )
    add_dice(parser)
    add_situation(parser)
    examples(
        parser,
        "morale Toad",
        "morale Toad --flee",
        notes="If it breaks and you have not said, answer with `hitdice flee` or `surrender`.",
    )


def run_morale(args: argparse.Namespace) -> None:
    with acting(args, "step") as turn:
        foe = turn.creature(args.name)
        if not (args.then and turn.game.choice(turn.table) == ("morale", foe)):
            turn.do("morale", {"creature": foe} | arguments.situation(args))
        if args.then and turn.game.choice(turn.table):
            give_up(turn, turn.table.find(foe.id), args.then)


def configure_surrender(parser: argparse.ArgumentParser) -> None:
    add_creature(parser, nargs="+", help="a foe")
    examples(parser, "surrender Bugcatcher")


def run_surrender(args: argparse.Namespace) -> None:
    with acting(args, "step") as turn:
        for foe in turn.creatures(args.name):
            give_up(turn, foe, "surrender")
