"""`add`, `foe`, `replace`, `absent`, `rename` and `remove`: who is at the table."""

import argparse

from hitdice import arguments, matching
from hitdice.acting import Turn, acting
from hitdice.arguments import ITEMS, MONSTERS, add_creature, examples, offer
from hitdice.summary import creature_data


def _add_items(group: argparse._ArgumentGroup) -> None:
    offer(group.add_argument("--item", action="append", help="may be repeated"), ITEMS)


def configure_add(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="up to 24 characters, in any script")
    parser.add_argument("--real-dice", action="store_true", help="this player rolls their own")
    pool = parser.add_argument_group("pool game")
    kind = pool.add_argument("--class", metavar="CLASS", help="Fighty, Spelly, Holy or Searchy")
    offer(kind, lambda **_: ["Fighty", "Spelly", "Holy", "Searchy"])
    pool.add_argument("--level", type=arguments.number, metavar="N", help="default: 1")
    pool.add_argument("--ancestry", metavar="A", help="Elf, Dwarf or Halfling (advanced game)")
    step = parser.add_argument_group("step game")
    step.add_argument("--die", type=arguments.die, help="the Hit Die (default: d8)")
    _add_items(step)
    step.add_argument("--skill", type=arguments.die, metavar="DIE", help="default: d8")
    step.add_argument("--will", type=arguments.die, metavar="DIE", help="default: d8")
    examples(
        parser,
        "add Brand --class Fighty",
        "add Éowyn --class Spelly --level 4 --ancestry Elf",
        'add Odo --die d10 --item "+1 Sword" --item Shield',
    )


def run_add(args: argparse.Namespace) -> None:
    with acting(args) as turn:
        turn.only_in("pool", "class", "level", "ancestry")
        turn.only_in("step", "die", "item", "skill", "will")
        if turn.game.name == "step":
            answers = {"die": args.die, "items": args.item, "skill": args.skill, "will": args.will}
        else:
            answers = {name: getattr(args, name) for name in ("class", "level", "ancestry")}
            if answers["class"] is None:
                args.usage_error("give --class Fighty, Spelly, Holy or Searchy")
        added = turn.do("add", {"name": args.name, **answers})
        if args.item:
            carried = creature_data(turn.table, turn.creature(added["added"][0]["name"]))["items"]
            turn.reminder = f"  Carries {matching.either(carried, 'and')}"
        if args.real_dice:
            turn.do("real", {"creature": added["added"][0]["name"], "real_dice": "yes"})


def configure_foe(parser: argparse.ArgumentParser) -> None:
    kind = parser.add_argument("kind", nargs="*", metavar="KIND", help="see `hitdice bestiary`")
    offer(kind, MONSTERS)
    parser.add_argument("--name", help="what to call it")
    parser.add_argument("--count", "-n", type=arguments.number, metavar="N", help="default: 1")
    pool = parser.add_argument_group("a custom foe in the pool game")
    pool.add_argument("--pool", type=arguments.pool, help="its Hit Dice, such as 3d8")
    pool.add_argument("--undead", action="store_true", help="a Holy can scare it")
    step = parser.add_argument_group("a custom foe in the step game")
    step.add_argument("--die", type=arguments.die, help="its Hit Die")
    step.add_argument(
        "--armour", "--armor", type=arguments.number, metavar="N", help="negative protects"
    )
    step.add_argument("--attack", type=arguments.number, metavar="N", help="its attack's modifier")
    _add_items(step)
    examples(
        parser,
        "foe Goblin --count 3",
        "foe orc chief --name Grukk",
        "foe --name Wight --pool 3d8 --undead",
        "foe --name Ogre --die d10 --armour -1 --attack +2",
    )


def run_foe(args: argparse.Namespace) -> None:
    kind = " ".join(args.kind)
    custom = args.pool is not None or args.die is not None
    if custom and not (args.name or kind):
        args.usage_error("a custom foe needs a --name")
    if not custom and (not kind or args.undead or (args.armour, args.attack) != (None, None)):
        args.usage_error("give a KIND from the bestiary, or a custom foe's --pool or --die")
    with acting(args) as turn:
        turn.only_in("pool", "pool", "undead")
        turn.only_in("step", "die", "armour", "attack", "item")
        if args.pool:
            answers = {"hd": args.pool[0], "die": args.pool[1], "undead": str(args.undead)}
        else:
            answers = {"die": args.die, "armour": args.armour, "attack": args.attack}
        if custom:
            came = turn.do("custom", {**answers, "name": args.name or kind, "count": args.count})
        else:
            kind, count = _kind_and_count(turn, kind, args.count)
            came = turn.do("foe", {"kind": kind, "count": count, "name": args.name})
        for foe in came["added"]:
            for item in args.item or ():
                turn.do("equip", {"creature": foe["name"], "item": item})


def _kind_and_count(turn: Turn, typed: str, count: int | None) -> tuple[str, int | None]:
    """Also understands `3 goblins` and `goblin 3`, unless a monster has that very name."""
    known = [entry[0] for entry in (*turn.game.bestiary, *turn.library().monsters)]
    words = typed.split()
    if count is None and len(words) > 1 and not matching.matches(typed, known):
        for at in (0, -1):
            if count is None and words[at].isascii() and words[at][:9].isdigit():
                count = arguments.number(words.pop(at)[:9])
        typed = " ".join(words)
    if not matching.matches(typed, known) and matching.matches(typed.rstrip("sS"), known):
        typed = typed.rstrip("sS")
    return typed, count


def configure_replace(parser: argparse.ArgumentParser) -> None:
    add_creature(parser, "dead", help="the character who died")
    parser.add_argument("name", nargs="?", metavar="NAME", help="default: a suggested name")
    examples(parser, "replace Brand", "replace Brand Corin")


def run_replace(args: argparse.Namespace) -> None:
    with acting(args) as turn:
        turn.do("replace", {"creature": args.dead, "name": args.name})


def configure_absent(parser: argparse.ArgumentParser) -> None:
    add_creature(parser, nargs="+")
    parser.add_argument("--no", "--back", action="store_true", help="they are back at the table")
    examples(parser, "absent Pip", "absent Pip --no", notes="An absent player shares no XP.")


def run_absent(args: argparse.Namespace) -> None:
    with acting(args) as turn:
        for player in turn.creatures(args.name):
            turn.do("absent", {"creature": player, "absent": "no" if args.no else "yes"})


def configure_rename(parser: argparse.ArgumentParser) -> None:
    add_creature(parser)
    parser.add_argument("new_name", metavar="NEW_NAME")
    examples(parser, 'rename "Goblin 2" Snik')


def run_rename(args: argparse.Namespace) -> None:
    with acting(args) as turn:
        turn.do("rename", {"creature": args.name, "name": args.new_name})


def configure_remove(parser: argparse.ArgumentParser) -> None:
    add_creature(parser, nargs="+")
    examples(parser, "remove Kobold", notes="It gives no XP. `hitdice undo` brings it back.")


def run_remove(args: argparse.Namespace) -> None:
    with acting(args) as turn:
        for creature in turn.creatures(args.name):
            turn.do("remove", {"creature": creature})
