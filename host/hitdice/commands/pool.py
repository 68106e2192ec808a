"""The pool game's own commands."""

import argparse

from hitdice import arguments
from hitdice.acting import acting
from hitdice.arguments import add_creature, add_dice, examples


def configure_fireball(parser: argparse.ArgumentParser) -> None:
    add_creature(parser, "caster")
    add_creature(parser, "target", nargs="+")
    add_dice(parser)
    examples(parser, "fireball Mira Goblin", "fireball Mira Owlbear --dice 11,2,5,3")


def run_fireball(args: argparse.Namespace) -> None:
    with acting(args, "pool") as turn:
        turn.do("fireball", {"caster": args.caster, "target": " ".join(args.target)})


def configure_search(parser: argparse.ArgumentParser) -> None:
    add_creature(parser, help="a Searchy")
    task = parser.add_mutually_exclusive_group()
    for name, purpose in (("unlock", "open a locked box"), ("climb", "climb a wall")):
        task.add_argument(f"--{name}", dest="task", action="store_const", const=name, help=purpose)
    add_dice(parser)
    examples(parser, "search Pip", "search Pip --unlock", notes="Any die that shows 1 succeeds.")


def run_search(args: argparse.Namespace) -> None:
    with acting(args, "pool") as turn:
        turn.do("search", {"searchy": args.name, "task": args.task})


def configure_scare(parser: argparse.ArgumentParser) -> None:
    add_creature(parser, "holy")
    add_creature(parser, "target", nargs="+", help="an undead creature")
    add_dice(parser)
    examples(parser, "scare Odo Skeleton")


def run_scare(args: argparse.Namespace) -> None:
    with acting(args, "pool") as turn:
        turn.do("scare", {"holy": args.holy, "target": " ".join(args.target)})


def configure_beseech(parser: argparse.ArgumentParser) -> None:
    add_creature(parser, "holy")
    answer = parser.add_mutually_exclusive_group(required=True)
    for name, meaning in (("granted", "the Holy can restore today"), ("refused", "not today")):
        answer.add_argument(
            f"--{name}", dest="answer", action="store_const", const=name, help=meaning
        )
    examples(parser, "beseech Odo --granted")


def run_beseech(args: argparse.Namespace) -> None:
    with acting(args, "pool") as turn:
        turn.do("beseech", {"holy": args.holy, "answer": args.answer})


def configure_restore(parser: argparse.ArgumentParser) -> None:
    add_creature(parser, "holy")
    add_creature(parser, "target", nargs="+")
    examples(parser, "restore Odo Brand", notes="The DM must have granted today's beseeching.")


def run_restore(args: argparse.Namespace) -> None:
    with acting(args, "pool") as turn:
        turn.do("restore", {"holy": args.holy, "target": " ".join(args.target)})


def configure_wall(parser: argparse.ArgumentParser) -> None:
    add_creature(parser, "spelly", nargs="?", help="default: the only one who can")
    parser.add_argument("of", nargs="*", metavar="MATERIAL", help="default: fire")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--material", help="the same")
    what.add_argument("--dismiss", action="store_true", help="take the wall down")
    examples(
        parser,
        "wall Mira thorns",
        "wall Mira --dismiss",
        "harm Orc --wall",
        notes="It needs the advanced game and level 4.",
    )


def run_wall(args: argparse.Namespace) -> None:
    if args.of and (args.dismiss or args.material):
        args.usage_error("give only one of MATERIAL, --material and --dismiss")
    with acting(args, "pool") as turn:
        if args.dismiss:
            turn.do("dismiss", {"spelly": args.spelly})
        else:
            turn.do("wall", {"spelly": args.spelly, "material": " ".join(args.of) or args.material})


def configure_loot(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "gold",
        nargs="?",
        type=arguments.number,
        metavar="GOLD",
        help="default: the room's treasure, if it has any",
    )
    examples(parser, "loot 120", notes="The haul becomes gold and XP at `hitdice leave`.")


def run_loot(args: argparse.Namespace) -> None:
    with acting(args, "pool") as turn:
        if args.gold is None and not turn.table.treasure:
            args.usage_error("say how much GOLD")
        turn.do("loot", {"gold": args.gold})


def configure_leave(parser: argparse.ArgumentParser) -> None:
    examples(parser, "leave", notes="Each gold piece brought out is worth 1 XP.")


def run_leave(args: argparse.Namespace) -> None:
    with acting(args, "pool") as turn:
        turn.do("leave")
