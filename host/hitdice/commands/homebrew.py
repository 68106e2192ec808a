"""`homebrew`: the DM's own monsters and items."""

import argparse
from typing import Any

from hitdice import matching, output
from hitdice.errors import Problem
from hitdice.library import Library
from hitdice.session import open_session


def add_file_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the file, or - for standard input")
    parser.add_argument("--dry-run", action="store_true", help="check it, and save nothing")
    parser.add_argument(
        "--encoding", metavar="NAME", help="such as cp1250, if not Unicode or Windows Western"
    )


def configure_homebrew(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(step=_list)
    steps = parser.add_subparsers(metavar="ACTION")
    steps.add_parser("list", help="list it all (the default)").set_defaults(step=_list)
    load = steps.add_parser("load", help="add a file's monsters and items, or update them")
    add_file_options(load)
    load.set_defaults(step=_load)
    remove = steps.add_parser("remove", help="remove monsters or items by name")
    remove.add_argument("names", nargs="+", metavar="NAME")
    remove.set_defaults(step=_remove)
    parser.epilog = """\
a file for the pool game:             and for the step game:
  [[monster]]                           [[monster]]
  name = "Bog Wight"                    name = "Rust Hound"
  pool = "3d8"                          die = "d8"
  undead = true                         armour = -1
                                        attacks = ["Bite", "Tail +0 (leaves prone)"]

                                        [[item]]
                                        name = "Moon Sickle"
                                        kind = "weapon"
                                        modifier = 1
                                        tags = ["silver"]

examples:
  hitdice homebrew load my-monsters.toml
  hitdice foe "Bog Wight"
  hitdice homebrew remove "Bog Wight\""""


def run_homebrew(args: argparse.Namespace) -> None:
    args.step(args)


def _list(args: argparse.Namespace) -> None:
    from hitdice.prep.homebrew import item_values, monster_values
    from hitdice_rules.step.armoury import definition
    from hitdice_rules.step.card import item_text
    from hitdice_rules.step.words import signed

    with open_session(args, sync=False) as session:
        game, library = session.ledger.game, Library(session.campaign.library())
    if args.json:
        monsters = [monster_values(monster, game, library) for monster in library.monsters]
        output.print_json({"monsters": monsters, "items": list(map(item_values, library.items))})
        return
    if not (library.monsters or library.items):
        output.advise(
            "There is no homebrew yet. `hitdice homebrew --help` shows how to write some."
        )
    rows: list[list[Any]] = []
    if game.name == "pool":
        for name, level, die, undead in library.monsters:
            rows.append([name, f"{level}d{die}", f"{10 * level * die:,}", "undead" * undead])
        output.table(rows, ["Monster", "Pool", "XP"] if rows else [], "<>>")
        return
    for name, die, armour, carried, traits in library.monsters:
        attacks = "; ".join(item_text(definition(item)) for item in carried)
        rows.append([name, f"d{die}", signed(armour) * bool(armour), attacks, ", ".join(traits)])
    output.table(rows, ["Monster", "Die", "Armour", "Attacks", "Traits"] if rows else [], "<>>")
    if rows and library.items:
        output.say()
    rows = [[name, kind, signed(plus), ", ".join(tags)] for name, kind, plus, tags in library.items]
    output.table(rows, ["Item", "Kind", "Threat", "Tags"] if rows else [], "<<>")


def _load(args: argparse.Namespace) -> None:
    from hitdice.prep import loading

    with open_session(args) as session:
        contents = loading.read(session, args.file, args.encoding)
        loading.tell(loading.load(session, contents, args.dry_run), args.json)


def _remove(args: argparse.Namespace) -> None:
    from hitdice.prep.loading import editing

    with open_session(args) as session, editing(session) as library:
        known = library.monsters + library.items
        remedy = "`hitdice homebrew` lists it."
        going = [matching.pick(n, known, "homebrew", lambda e: e[0], remedy) for n in args.names]
        library.monsters = [monster for monster in library.monsters if monster not in going]
        for entry in going:
            if users := library.users_of(entry):
                raise Problem(
                    f"{entry[0]} is still used by {matching.either(users, 'and')}.",
                    "Change or remove that first.",
                )
        library.items = [item for item in library.items if item not in going]
    names = list(dict.fromkeys(entry[0] for entry in going))
    if args.json:
        output.print_json({"removed": names})
    else:
        output.say(f"Removed {matching.either(names, 'and')}. Any that are in play stay in play.")
