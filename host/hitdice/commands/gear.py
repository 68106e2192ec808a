"""`equip`, `poison` and `condition`, in the step game."""

import argparse
from typing import Any

from hitdice import arguments, matching
from hitdice.acting import Turn, acting
from hitdice.arguments import ITEMS, add_creature, examples, offer
from hitdice_rules.step import armoury, outfitting


def configure_equip(parser: argparse.ArgumentParser) -> None:
    add_creature(parser)
    offer(parser.add_argument("items", nargs="*", metavar="ITEM"), ITEMS)
    offer(parser.add_argument("--item", action="append", default=[], help="the same"), ITEMS)
    parser.add_argument("--drop", "--remove", action="store_true", help="drop the items instead")
    parser.add_argument("--wield", action="store_true", help="make it the default weapon")
    parser.add_argument(
        "--silver", action=argparse.BooleanOptionalAction, help="mark the weapon silver, or not"
    )
    own = parser.add_argument_group("an item of your own")
    own.add_argument("--kind", help="weapon (the default), armour, helmet, shield, poison or gear")
    own.add_argument("--modifier", type=arguments.number, metavar="N", help="positive is danger")
    own.add_argument("--tag", action="append", help="such as slow, blast or two-handed")
    examples(
        parser,
        "equip Odo Shield Helmet",
        "equip Odo Shield --drop",
        "equip Pip Crossbow --silver --wield",
        "equip Pip Halberd --modifier +1 --tag two-handed",
        notes="With --wield or --silver, a weapon that is already carried is not taken twice.",
    )


def run_equip(args: argparse.Namespace) -> None:
    items = args.items + args.item
    marking = args.wield or args.silver is not None
    own = args.kind or args.modifier is not None or args.tag
    if not items and (own or not marking):
        args.usage_error("name an ITEM; `hitdice bestiary` lists them")
    if args.drop and (marking or own):
        args.usage_error("--drop takes no other option")
    with acting(args, "step") as turn:
        creature = turn.creature(args.name)
        weapons = armoury.names_of(armoury.weapons(creature))
        for item in _rejoined(turn, creature, items, own) or weapons[:1]:
            if args.drop:
                turn.do("drop", {"creature": creature, "item": item})
                continue
            if own:
                kind = (args.kind or "weapon").lower().replace("armor", "armour")
                kind = matching.word(kind, outfitting.KINDS, "kind of item")
                made = [item, kind, args.modifier or 0, args.tag or []]
                turn.do("equip", {"creature": creature, "item": made})
            elif not (marking and matching.matches(item, weapons)):
                turn.do("equip", {"creature": creature, "item": item})
            if marking:
                _mark(turn, creature.id, item, args.wield, args.silver)


def _rejoined(turn: Turn, creature: Any, words: list[str], own: object) -> list[str]:
    """`Great Axe` without its quotes is one item, not two."""
    known = (*turn.game.items, *turn.library().items, *map(armoury.definition, creature.items))
    whole = " ".join(words)
    one = own or matching.matches(whole, [entry[0] for entry in known])
    return [whole] if words and one else words


def _mark(turn: Turn, creature_id: str, item: str, wield: bool, silver: bool | None) -> None:
    creature = turn.table.find(creature_id)
    name = matching.word(item, armoury.names_of(armoury.weapons(creature)), "weapon")
    if wield:
        turn.do("wield", {"creature": creature, "item": name})
    if silver is not None and silver != ("silver" in armoury.weapon_named(creature, name)[3]):
        turn.do("silver", {"creature": creature, "item": name})
    elif silver is not None:
        turn.reminder = f"{creature.name}'s {name} is {'already' if silver else 'not'} silver."


def configure_poison(parser: argparse.ArgumentParser) -> None:
    add_creature(parser, help="who carries Poison")
    weapon = parser.add_argument("weapon", nargs="*", metavar="WEAPON", help="default: the first")
    offer(weapon, ITEMS)
    offer(parser.add_argument("--with", dest="with_", metavar="WEAPON", help="the same"), ITEMS)
    examples(parser, "equip Pip Poison", "poison Pip Crossbow")


def run_poison(args: argparse.Namespace) -> None:
    with acting(args, "step") as turn:
        turn.do("poison", {"creature": args.name, "with": " ".join(args.weapon) or args.with_})


def configure_condition(parser: argparse.ArgumentParser) -> None:
    add_creature(parser)
    condition = parser.add_argument("condition", nargs="*", metavar="CONDITION", help="any words")
    offer(condition, lambda **_: ["tangled", "swallowed", "hidden", "prone", "blind"])
    parser.add_argument(
        "--clear", "--no", action="store_true", help="clear it; with no CONDITION, clear them all"
    )
    examples(parser, "condition Pip hidden", "condition Odo tangled --clear")


def run_condition(args: argparse.Namespace) -> None:
    condition = " ".join(args.condition)
    if not (condition or args.clear):
        args.usage_error("name a CONDITION, or give --clear")
    with acting(args, "step") as turn:
        creature = turn.creature(args.name)
        for one in [condition] if condition else creature.conditions or [None]:
            turn.do(
                "clear" if args.clear else "condition", {"creature": creature, "condition": one}
            )
