"""The `bestiary` and `homebrew` commands, which list and manage monsters and items.

Homebrew is the DM's own monsters and items, kept in the campaign's library. The first element of a
monster's or item's definition is its name.
"""

from contextlib import AbstractContextManager
from typing import Any

from hitdice.addons import games
from hitdice.campaign.library import Library, amount_text, purse_of
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.cli.commands.transfer import print_loaded, read_library_file
from hitdice.cli.file_options import DIE, DRY_RUN, ENCODING, FILE, SKIP_BAD
from hitdice.core import matching
from hitdice.core.command import arg, command, game_option
from hitdice.core.session import Session, any_session
from hitdice.core.views import Views, item_data
from hitdice.errors import Problem
from hitdice.files import loading
from hitdice.files.library import library_values
from hitdice.words import bold, did_you_mean, fold, list_text, signed
from hitdice_rules.game import Game


@command
def bestiary(
    call: Call,
    name: list[str] = arg(nargs="*", help="list only names that contain this"),
    game: str | None = game_option("default: the campaign's, or every game"),
) -> object:
    """List the monsters and items.

    hitdice bestiary
    hitdice bestiary chief
    hitdice bestiary --game step
    """
    # A campaign that -c names must exist, unless --game says which game to list.
    if call.target.campaign and not game:
        opening: AbstractContextManager[Session | None] = call.open(sync=False)
    else:
        opening = any_session(call.target, sync=False)
    with opening as session:
        libraries = {session.campaign.game: session.library()} if session else {}
    wanted = fold(" ".join(name))
    game_names = [game] if game else list(libraries)  # empty for every game
    found: dict[str, list[Any]] = {"monsters": [], "items": []}
    known = []
    for listed_game in games():
        if game_names and listed_game.name not in game_names:
            continue
        library = libraries.get(listed_game.name, Library())
        monsters = [*listed_game.bestiary, *library.monsters]
        items = [*(item for item in listed_game.items if item.kind != "attack"), *library.items]
        known += [entry[0] for entry in monsters + items]
        monsters = [monster for monster in monsters if wanted in fold(monster[0])]
        items = [item for item in items if wanted in fold(item[0])]
        monsters_json, items_json = _print_definitions(
            listed_game, monsters, items, any(found.values())
        )
        found["monsters"] += monsters_json
        found["items"] += items_json
    if not any(found.values()):
        remedy = did_you_mean(wanted, known) or "`hitdice bestiary` lists them all."
        raise Problem(f'No monster or item has "{" ".join(name)}" in its name.', remedy)
    return found


def _print_definitions(
    game: Game, monsters: list[Any], items: list[Any], gap: bool
) -> list[list[Any]]:
    """Print the monsters and the items, and return the JSON data for each of the two.

    A homebrew definition is a list, whereas a built-in definition is a tuple.
    """
    views = Views.of(game)
    monsters_json = []
    monster_rows = []
    for definition in monsters:
        foe = game.sample_foe(definition)
        is_homebrew = isinstance(definition, list)
        facts, cells = views.monster(foe, is_homebrew)
        monsters_json.append(
            {"name": foe.kind, "game": game.name, "die": foe.die, "homebrew": is_homebrew} | facts
        )
        gold = amount_text(purse_of(definition)) if purse_of(definition) else ""
        if gold:
            monsters_json[-1]["treasure"] = gold
        name_cell = [bold(foe.kind), " (homebrew)" if is_homebrew else ""]
        monster_rows.append({game.title: name_cell, **cells, "Gold": gold})
    output.table_from_dicts(monster_rows, views.right_aligned, gap)
    items_json = [item_data(item, isinstance(item, list)) for item in items]
    item_rows = [
        [
            [bold(item["name"]), " (homebrew)" if item["homebrew"] else ""],
            item["kind"],
            signed(item["modifier"]) if item["modifier"] or item["kind"] == "weapon" else "",
            ", ".join(item["tags"]),
        ]
        for item in items_json
    ]
    output.table(item_rows, ["Items", "Kind", "Threat"], "<<>", gap=gap or bool(monster_rows))
    return [monsters_json, items_json]


@command
def homebrew(call: Call) -> object:
    """Load your own monsters and items from a TOML file.

    A file for the pool game:             A file for the step game:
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
    hitdice homebrew load my-monsters.toml
    hitdice foe "Bog Wight"
    hitdice homebrew remove "Bog Wight"
    """
    return list_.run(call)


@homebrew.subcommand
def list_(call: Call) -> object:
    """List your own monsters and items (the default)."""
    with call.open(sync=False) as session:
        game, library = session.ledger.game, session.library()
    if not any(_print_definitions(game, library.monsters, library.items, False)):
        output.advise(
            "There is no homebrew yet. `hitdice homebrew --help` shows how to write some."
        )
    values = library_values(library, game)
    return {"monsters": values["monsters"], "items": values["items"]}


@homebrew.subcommand
def load(
    call: Call,
    file: str = FILE,
    dry_run: bool = DRY_RUN,
    encoding: str = ENCODING,
    skip_bad: bool = SKIP_BAD,
    die: int = DIE,
) -> object:
    """Add a file's monsters and items, or update them."""
    with call.open(changing=True) as session:
        contents = read_library_file(session, file, encoding, die)
        return print_loaded(loading.load(session, contents, dry_run, skip_bad=skip_bad))


@homebrew.subcommand
def remove(call: Call, names: list[str] = arg(nargs="+", metavar="NAME")) -> object:
    """Remove monsters or items by name."""
    with call.open(changing=True) as session, loading.editing(session) as library:
        known = library.monsters + library.items
        remedy = "`hitdice homebrew` lists it."
        names = matching.with_names_joined(names, [entry[0] for entry in known])
        to_remove = [
            matching.pick(name, known, "homebrew", lambda entry: entry[0], remedy) for name in names
        ]
        # Monsters go first, so that they do not count as users of an item that goes with them.
        library.monsters = [monster for monster in library.monsters if monster not in to_remove]
        for entry in to_remove:
            if users := library.users_of(entry):
                cause = f"{entry[0]} is still used by {list_text(users, 'and')}."
                raise Problem(cause, "Change or remove that first.")
        library.items = [item for item in library.items if item not in to_remove]
    removed = list(dict.fromkeys(entry[0] for entry in to_remove))
    output.say(f"Removed {list_text(removed, 'and')}. Any that are in play stay in play.")
    return {"removed": removed}
