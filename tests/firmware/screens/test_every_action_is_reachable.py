"""Every action in the rules' catalogs can be taken with the four buttons."""

import pytest

from hitdice_device.storage import fill
from hitdice_rules.action import CREATURE_EDIT, PARTY_WIDE, TABLE_EDIT, TURN
from hitdice_rules.dice import Dice
from hitdice_rules.game import GAMES, load_game
from hitdice_rules.ledger import Ledger
from tests.rigs.virtual_board.bench import Bench
from tests.rigs.virtual_board.fingers import Fingers
from tests.rigs.virtual_board.masher import LIBRARIES

# A typed expression is the laptop's form of the board's Roll dice, and the others need a keyboard.
ENTRIES = [
    (name, action.verb, more)
    for name, _ in GAMES
    for action in load_game(name).actions
    for more in (False, True)
    if action.verb not in ("expression", "note", "player") and (action.options_label or not more)
]

# (verb, arguments, faces): a table at which most actions are possible.
TABLES = {
    "pool": [
        ("add", ["Spelly", "Ann", 4]),
        ("add", ["Holy", "Bob", 4]),
        ("add", ["Searchy", "Cy", 4]),
        ("add", ["Fighty", "Di"]),
        ("enter", [7]),
        ("foe", ["Zombie"]),
        ("harm", ["Ann"]),
        ("harm", ["Di"]),
    ],
    "step": [
        ("add", [8, "Ann", ["+1 Sword", "Shield", "Poison"]]),
        ("add", [8, "Bob"]),
        ("add", [4, "Cy"]),
        ("add", [4, "Di"]),
        ("enter", [7]),
        ("foe", ["Werewolf"]),
        ("harm", ["Bob"]),
        ("harm", ["Cy"]),
        ("tend", ["Cy"]),
        ("set", ["Di", "state", "dead"]),
        ("condition", ["Bob", "prone"]),
    ],
}
# What else must happen first.
BEFORE = {
    "restore": [("beseech", ["Bob", "granted"])],
    "dismiss": [("wall", ["Ann"])],
    "touch": [("wall", ["Ann"])],
    "enter": [("retreat", [])],
    "rest": [("retreat", [])],
    "resolve": [("again", [])],
    "sunder": [("attack", ["Werewolf", "Bite", "Ann"], 1)],
    "share": [("hire", [])],
    "give": [("set", ["Ann", "gold", 9])],
    "take": [("equip", ["Di", "Helmet"]), ("replace", ["Di"])],
    "loot": [("retreat", []), ("enter", [8, "", [], 5])],
    "drop": [("equip", ["Bob", "Helmet"])],
    "clear": [("condition", ["Ann", "blind"])],
    "spring": [("retreat", []), ("enter", [1])],
    "reveal": [("retreat", []), ("enter", [1, "", [], 0, [], "WAITING"])],
    "leave": [("retreat", []), ("enter", [1])],
    "rout": [("morale", ["Werewolf"], 1)],
}
UNLISTED = {
    "roll": ("Roll dice",),
    "enter": ("Enter room",),
    "spring": ("DM's hand", "This room"),
    "reveal": ("DM's hand", "This room", "Lurker"),
    "leave": ("Enter room", "Outside"),
    "wander": ("DM's hand", "Wandering monster"),
}


def prepared(folder, game, verb):
    bench = Bench(folder)
    (folder / "library").write_text(LIBRARIES[game], encoding="utf-8")
    app = bench.app
    fill.start(app.journal, Ledger.start(game, "reach", advanced=True))
    for step, args, *faces in TABLES[game] + BEFORE.get(verb, []):
        ids = {creature.name: creature.id for creature in app.ui.table.creatures}
        ids["WAITING"] = [[app.ui.game.bestiary[0][0], 1, 0, "Lurker"]]
        args = [ids.get(arg, arg) if isinstance(arg, str) else arg for arg in args]
        app.journal.append(app.ui.ledger.perform(step, args, Dice(None, faces)))
    bench.power_cycle()
    return Fingers(bench)


@pytest.mark.parametrize(("game", "verb", "more"), ENTRIES)
def test_buttons_reach(tmp_path, game, verb, more):
    fingers = prepared(tmp_path, game, verb)
    app = fingers.bench.app
    action = app.ui.game.action(verb)
    label = action.options_label if more else action.label
    head = app.ui.ledger.head
    if action.group in (TURN, CREATURE_EDIT):
        able = [c for c in app.ui.table.creatures if not action.why_not(app.ui.table, c)]
        fingers.options(able[0].name, label)
    elif action.group == PARTY_WIDE and not more:
        fingers.menu(label)
    elif action.group in (PARTY_WIDE, TABLE_EDIT):
        fingers.menu("DM's hand", label)
    elif verb != "rout":  # which the home screen offers
        fingers.menu(*UNLISTED[verb])
    if verb == "spring":
        fingers.press("down", "ok")
        fingers.choose("Several…", "Ann", "Bob", "Done")
    for _ in range(30):
        if app.ui.ledger.head > head:
            break
        if fingers.lit() == "No":
            fingers.press("down")
        fingers.press("ok")
        if fingers.title() == "Not now":
            fingers.press("back", "down")
    assert app.ui.ledger.head == head + 1, fingers.bench.text()
    assert app.journal.fetch(head + 1).code == action.code
