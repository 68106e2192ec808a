"""`bestiary`: the monsters and items that `foe`, `add` and `equip` know."""

import argparse
from typing import Any

from hitdice import matching, output
from hitdice.arguments import examples
from hitdice.errors import Problem
from hitdice.library import Library
from hitdice.output import bold, dim
from hitdice.session import NoCampaign, open_session
from hitdice_rules.game import GAMES, Game, load_game

Entry = dict[str, Any]


def configure_bestiary(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="*", metavar="NAME", help="list only names that contain this")
    parser.add_argument(
        "--game", type=str.lower, choices=dict(GAMES), help="default: the campaign's, or both"
    )
    examples(parser, "bestiary", "bestiary chief", "bestiary --game step")


def run_bestiary(args: argparse.Namespace) -> None:
    libraries = {name: Library() for name, _ in GAMES}
    played = ""
    try:
        with open_session(args, sync=False) as session:
            played = session.campaign.game
            libraries[played] = Library(session.campaign.library())
    except NoCampaign:
        if args.campaign and not args.game:
            raise
    wanted = matching.fold(" ".join(args.name))
    monsters: list[Entry] = []
    items: list[Entry] = []
    for name in [args.game or played] if args.game or played else libraries:
        game, library = load_game(name), libraries[name]
        monsters += [_monster(game, entry, False) for entry in game.bestiary]
        monsters += [_monster(game, entry, True) for entry in library.monsters]
        items += [_item(entry, False) for entry in game.items if entry[1] != "attack"]
        items += [_item(entry, True) for entry in library.items]
    known = [entry["name"] for entry in monsters + items]
    monsters, items = (
        [entry for entry in entries if wanted in matching.fold(entry["name"])]
        for entries in (monsters, items)
    )
    if not monsters + items:
        remedy = matching.did_you_mean(wanted, known) or "`hitdice bestiary` lists them all."
        raise Problem(f'No monster or item has "{" ".join(args.name)}" in its name.', remedy)
    if args.json:
        output.print_json({"monsters": monsters, "items": items})
    else:
        _print(monsters, items)


def _monster(game: Game, definition: Any, homebrew: bool) -> Entry:
    creature: Any = game.creature()
    for field, value in game.monster(definition).items():
        setattr(creature, field, value)
    entry = {"name": creature.kind, "game": game.name, "die": creature.die, "homebrew": homebrew}
    if game.name == "pool":
        undead = bool(creature.undead)
        facts = {"hd": creature.level, "worth": creature.worth(), "undead": undead}
        return entry | facts | {"ours": undead and not homebrew}
    from hitdice_rules.step import armoury

    attacks = [_item(armoury.definition(item), False) for item in creature.items]
    return entry | {"armour": creature.armour, "items": attacks, "traits": creature.traits}


def _item(definition: Any, homebrew: bool) -> Entry:
    name, kind, modifier, tags = definition
    return {"name": name, "kind": kind, "modifier": modifier, "tags": tags, "homebrew": homebrew}


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _words(entry: Entry, *words: str) -> str:
    return ", ".join([*words, *["homebrew"] * entry["homebrew"]])


def _attack(item: Entry) -> str:
    tags = f" ({', '.join(item['tags'])})" if item["tags"] else ""
    return f"{item['name']} {_signed(item['modifier'])}{tags}"


def _print(monsters: list[Entry], items: list[Entry]) -> None:
    pool = [
        [
            bold(one["name"]),
            f"{one['hd']}d{one['die']}",
            f"{one['worth']} XP",
            _words(one, *["undead *" if one["ours"] else "undead"] * one["undead"]),
        ]
        for one in monsters
        if one["game"] == "pool"
    ]
    step = []
    for one in monsters:
        if one["game"] == "step":
            armour = _signed(one["armour"]) if one["armour"] else ""
            attacks = ", ".join(map(_attack, one["items"]))
            step.append([bold(one["name"]), f"d{one['die']}", armour, attacks])
            if traits := _words(one, *one["traits"]):
                step.append(["", "", "", dim(traits)])
    gear = [
        [
            bold(one["name"]),
            one["kind"],
            _signed(one["modifier"]) if one["modifier"] or one["kind"] == "weapon" else "",
            _words(one, *one["tags"]),
        ]
        for one in items
    ]
    titles = dict(GAMES)
    sections = [
        (pool, [titles["pool"], "Hit Dice", "Worth"], "<>>"),
        (step, [titles["step"], "Die", "Armour", "Attacks"], "<>>"),
        (gear, ["Items", "Kind", "Threat"], "<<>"),
    ]
    for at, (rows, heads, align) in enumerate(section for section in sections if section[0]):
        if at:
            output.say()
        output.table(rows, heads, align)
        if rows is pool and any(one.get("ours") for one in monsters):
            output.say(dim("* The game names its undead without numbers. These are ours."))
