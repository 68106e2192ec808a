"""`attack`, `harm`, `flee`, `end`, `day` and `next`: what both games have."""

import argparse

from hitdice import arguments, matching, output
from hitdice.acting import Turn, acting
from hitdice.arguments import ITEMS, add_creature, add_dice, add_situation, examples, offer
from hitdice.errors import Problem
from hitdice.suggesting import aimed
from hitdice_rules.table import PARTY


def configure_attack(parser: argparse.ArgumentParser) -> None:
    add_creature(parser, "attacker")
    add_creature(parser, "target", nargs="+", help="several only for a blast")
    add_dice(parser)
    weapon = parser.add_argument(
        "--with", dest="with_", metavar="ATTACK_OR_ITEM", help="default: the first weapon listed"
    )
    offer(weapon, ITEMS)
    add_situation(parser)
    examples(
        parser,
        "attack Brand Goblin",
        'attack Brand "Orc Chief" --dice 7,3,2',
        "attack Werewolf Odo --with Bite --threat -1",
        notes="--threat and --target-roll are the step game's. There only the target rolls.",
    )


def run_attack(args: argparse.Namespace) -> None:
    with acting(args) as turn:
        turn.only_in("step", "threat", "target_roll")
        if turn.game.name == "step":
            answers = {"with": args.with_, "targets": turn.creatures(args.target)}
            turn.do("attack", {"attacker": args.attacker, **answers, **arguments.situation(args)})
            return
        target, *others = turn.creatures(args.target)
        if others:
            raise Problem("An attack has one target.", "Attack each in turn.")
        attacker = turn.creature(args.attacker)
        if args.with_ and matching.matches(args.with_, {"fireball", attacker.spell}):
            turn.do("fireball", {"caster": attacker, "target": target})
        elif args.with_:
            raise Problem("Weapons make no difference in the pool game.", "Leave out --with.")
        else:
            turn.do("attack", {"attacker": attacker, "target": target})


def configure_harm(parser: argparse.ArgumentParser) -> None:
    add_creature(parser)
    how = parser.add_mutually_exclusive_group()
    parser.add_argument(
        "count", nargs="?", type=arguments.number, metavar="N", help="Hit Dice or steps lost"
    )
    how.add_argument("--amount", type=arguments.number, metavar="N", help="the same (default: 1)")
    how.add_argument("--pool", type=arguments.pool, help="pool game: a trap that attacks")
    how.add_argument("--wall", action="store_true", help="pool game: it touched a Spell Wall")
    parser.add_argument("--die", metavar="hit|skill|will", help="step game: which die")
    add_dice(parser)
    examples(parser, "harm Pip", "harm Pip 2", "harm Pip --pool 2d6", "harm Orc --wall")


def run_harm(args: argparse.Namespace) -> None:
    if args.count is not None and (args.amount is not None or args.pool or args.wall):
        args.usage_error("give only one of N, --amount, --pool and --wall")
    with acting(args) as turn:
        turn.only_in("pool", "pool", "wall")
        turn.only_in("step", "die")
        if args.pool:
            turn.do("trap", {"creature": args.name, "count": args.pool[0], "die": args.pool[1]})
        elif args.wall:
            turn.do("touch", {"creature": args.name})
        else:
            amount = args.amount if args.count is None else args.count
            turn.do("harm", {"creature": args.name, "amount": amount, "die": args.die})


def configure_flee(parser: argparse.ArgumentParser) -> None:
    add_creature(parser, nargs="*")
    parser.add_argument("--party", action="store_true", help="everyone runs, and the fight ends")
    examples(parser, "flee Kobold", "flee --party")


def run_flee(args: argparse.Namespace) -> None:
    if bool(args.name) == args.party:
        args.usage_error("give either a NAME or --party")
    with acting(args) as turn:
        if args.party:
            turn.do("retreat")
        for creature in turn.creatures(args.name):
            give_up(turn, creature, "flee")


def give_up(turn: Turn, creature: object, verb: str) -> None:
    """Flee or surrender, as the answer to broken morale if that is the open choice."""
    if turn.game.choice(turn.table) == ("morale", creature):
        turn.do("rout", {"creature": creature, "answer": verb})
    else:
        turn.do(verb, {"creature": creature})


def configure_end(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "gold", nargs="?", type=arguments.number, metavar="GOLD", help="pool game: the loot"
    )
    parser.add_argument("--loot", type=arguments.number, metavar="GOLD", help="the same")
    examples(
        parser,
        "end",
        "end --loot 30",
        notes="Foes that remain are cleared, for no XP, and players who fled come back.",
    )


def run_end(args: argparse.Namespace) -> None:
    if args.gold is not None:
        args.loot = args.gold
    with acting(args) as turn:
        turn.only_in("pool", "loot")
        _end(turn, args.loot)


def _end(turn: Turn, gold: int | None = None) -> None:
    action = turn.game.action("end")
    if gold is None and action.asks and not action.why_not(turn.table):
        usual = action.asks[0].usual(turn.table, [])
        while gold is None and output.interactive():
            try:
                gold = arguments.number(output.ask(f"Gold looted? [{usual}]") or str(usual))
            except argparse.ArgumentTypeError as error:
                output.note(f"{error}.")
        if gold is None and not usual:
            turn.reminder = aimed(
                "Every monster has some treasure: add it with `hitdice loot GOLD`."
            )
    turn.do("end", {"gold": gold})


def configure_day(parser: argparse.ArgumentParser) -> None:
    add_creature(parser, "--hungry", action="append", help="step game: has not eaten; no healing")
    parser.add_argument("--no-food", action="store_true", help="step game: nobody has eaten")
    parser.add_argument(
        "--heal", action="append", metavar="NAME=DIE", help="step game: hit, skill or will"
    )
    add_dice(parser)
    add_situation(parser)
    examples(parser, "day", "day --hungry Pip --heal Odo=will")


def run_day(args: argparse.Namespace) -> None:
    heal = [choice.rpartition("=") for choice in args.heal or ()]
    if not all(name for name, _, _ in heal):
        args.usage_error("--heal takes NAME=DIE, such as Odo=will")
    with acting(args) as turn:
        turn.only_in("step", "hungry", "no_food", "heal", "threat", "target_roll")
        chosen = [
            [turn.creature(name).id, matching.word(die, ("hit", "skill", "will"), "die")]
            for name, _, die in heal
        ]
        hungry = turn.table.side(PARTY) if args.no_food else args.hungry
        turn.do("day", {"hungry": hungry, "heal": chosen or None} | arguments.situation(args))


def configure_next(parser: argparse.ArgumentParser) -> None:
    add_dice(parser)
    examples(parser, "next", "next --dice 7,3", notes="Like OK on the board's suggestion.")


def run_next(args: argparse.Namespace) -> None:
    with acting(args) as turn:
        suggestion = turn.game.suggest(turn.table, turn.ledger.done)
        if not suggestion:
            raise Problem("Nothing is suggested now.", "Start a fight with `hitdice foe KIND`.")
        verb, answers = suggestion
        if verb == "end":
            _end(turn)
        else:
            turn.perform(verb, answers)
