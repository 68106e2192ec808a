"""The monsters and items that there are, and the DM's own among them."""

from typing import Any

from hitdice.addons import games
from hitdice.campaign.library import Library, amount_text, purse_of
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.cli.commands.transfer import DIE, DRY_RUN, ENCODING, FILE, SKIP_BAD, tell_loaded
from hitdice.core import matching
from hitdice.core.command import arg, command, game_option
from hitdice.core.session import any_session
from hitdice.core.views import Views, item_data
from hitdice.errors import Problem
from hitdice.files import loading
from hitdice.files.library import library_values
from hitdice.words import bold, did_you_mean, either, fold, signed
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
    named = call.target.campaign and not game
    with call.open(sync=False) if named else any_session(call.target, sync=False) as session:
        libraries = {session.campaign.game: session.library()} if session else {}
    wanted = fold(" ".join(name))
    shown = [one for one in games() if one.name in ([game] if game else libraries or [one.name])]
    found: dict[str, list[Any]] = {"monsters": [], "items": []}
    known = []
    for one in shown:
        library = libraries.get(one.name, Library())
        monsters = [*one.bestiary, *library.monsters]
        items = [*(item for item in one.items if item.kind != "attack"), *library.items]
        known += [entry[0] for entry in monsters + items]
        monsters, items = [[e for e in some if wanted in fold(e[0])] for some in (monsters, items)]
        listed, gear = _list(one, monsters, items, any(found.values()))
        found["monsters"] += listed
        found["items"] += gear
    if not any(found.values()):
        remedy = did_you_mean(wanted, known) or "`hitdice bestiary` lists them all."
        raise Problem(f'No monster or item has "{" ".join(name)}" in its name.', remedy)
    return found


def _list(game: Game, monsters: list[Any], items: list[Any], gap: bool) -> list[list[Any]]:
    """Prints both, and gives their JSON. A homebrew definition is a list."""
    views, listed, rows = Views.of(game), [], []
    for definition in monsters:
        foe, own = game.sample_foe(definition), isinstance(definition, list)
        facts, cells = views.monster(foe, own)
        listed.append(
            {"name": foe.kind, "game": game.name, "die": foe.die, "homebrew": own} | facts
        )
        gold = amount_text(purse_of(definition)) if purse_of(definition) else ""
        listed[-1] |= {"treasure": gold} if gold else {}
        rows.append({game.title: [bold(foe.kind), " (homebrew)" * own], **cells, "Gold": gold})
    output.records(rows, views.numbers, gap)
    gear = [item_data(item, isinstance(item, list)) for item in items]
    lines = [
        [
            [bold(one["name"]), " (homebrew)" * one["homebrew"]],
            one["kind"],
            signed(one["modifier"]) if one["modifier"] or one["kind"] == "weapon" else "",
            ", ".join(one["tags"]),
        ]
        for one in gear
    ]
    output.table(lines, ["Items", "Kind", "Threat"], "<<>", gap=gap or bool(rows))
    return [listed, gear]


@command
def homebrew(call: Call) -> object:
    """Load your own monsters and items from a TOML file.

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
    hitdice homebrew load my-monsters.toml
    hitdice foe "Bog Wight"
    hitdice homebrew remove "Bog Wight"
    """
    return list_.run(call)


@homebrew.step
def list_(call: Call) -> object:
    """List it all (the default)."""
    with call.open(sync=False) as session:
        game, library = session.ledger.game, session.library()
    if not any(_list(game, library.monsters, library.items, False)):
        output.advise(
            "There is no homebrew yet. `hitdice homebrew --help` shows how to write some."
        )
    values = library_values(library, game)
    return {"monsters": values["monsters"], "items": values["items"]}


@homebrew.step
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
        contents = loading.read(session, file, encoding, output.warn, die)
        return tell_loaded(loading.load(session, contents, dry_run, skip_bad=skip_bad))


@homebrew.step
def remove(call: Call, names: list[str] = arg(nargs="+", metavar="NAME")) -> object:
    """Remove monsters or items by name."""
    with call.open(changing=True) as session, loading.editing(session) as library:
        known, remedy = library.monsters + library.items, "`hitdice homebrew` lists it."
        going = [matching.pick(n, known, "homebrew", lambda e: e[0], remedy) for n in names]
        library.monsters = [monster for monster in library.monsters if monster not in going]
        for entry in going:
            if users := library.users_of(entry):
                cause = f"{entry[0]} is still used by {either(users, 'and')}."
                raise Problem(cause, "Change or remove that first.")
        library.items = [item for item in library.items if item not in going]
    removed = list(dict.fromkeys(entry[0] for entry in going))
    output.say(f"Removed {either(removed, 'and')}. Any that are in play stay in play.")
    return {"removed": removed}
