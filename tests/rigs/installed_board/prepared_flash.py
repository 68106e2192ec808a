"""Prepared flash folders, since the emulator is too slow to play up to them."""

import json

from hitdice_device.storage import fill
from hitdice_rules.dice import Dice, Generator
from hitdice_rules.ledger import Ledger
from hitdice_rules.table import DOORS, FOE, PARTY
from tests.rigs.random_play import TypicalPlayer
from tests.rigs.virtual_board.bench import Bench
from tests.rigs.virtual_board.masher import LIBRARIES

# players, foes, actions of history
SIZES = {"usual": (4, 3, 300), "full": (12, 24, 5000)}
KITS = (["+1 Sword", "Chain Mail", "Helmet"], ["Crossbow", "Scale Mail"], ["Great Axe", "Helmet"])


def prepare(folder, game, size, history=None):
    """A history of ordinary play, and then a fresh fight at a table of this size."""
    players, foes, usual_history = SIZES[size]
    app = Bench(folder).app
    fill.start(app.journal, Ledger.start(game, "benchmark"))
    dice = Generator(b"benchmark")

    def save(record):
        app.journal.append(record)
        while app.journal.do_upkeep():
            pass

    def do(verb, *args):
        save(app.ui.ledger.perform(verb, list(args), Dice(dice)))

    player = TypicalPlayer(app.ui.ledger, 1)
    while app.ui.ledger.head < (history or usual_history) or app.ui.table.in_fight():
        save(player.next_record())
    for old in app.ui.table.side(PARTY):
        do("remove", old.id)
    for seat in range(players):
        if game == "pool":
            do("add", None, None, 5)
        else:
            do("add", 12, None, KITS[seat % len(KITS)])
    if size == "full":  # 200 doors are open, 32 rooms remember, and the fight is in another
        do("rule", "rooms", "remember")
        # One record opens them all, since 200 would take the flash that the history is to fill.
        record = app.ui.ledger.perform("note", ["Doors"], Dice())
        doors = "".join(f"{room}-{room + 1} " for room in range(200, 400))
        record.changes = [DOORS, 0, "", doors]
        save(app.ui.ledger.seal(record))
        for room in range(101, 133):
            do("enter", room, "", [[foe_kinds(game)[room % 3], 3]], 120)
            do("harm", app.ui.table.creatures[-1].id)
            do("retreat")
        do("enter", 7)
    while len(app.ui.table.side(FOE)) < foes:
        for kind in foe_kinds(game):
            do("foe", kind, foes // 3)
    (folder / "library").write_text(LIBRARIES[game], encoding="utf-8")
    (folder / "settings.json").write_text(json.dumps({"animation": False}))


def foe_kinds(game):
    if game == "pool":
        return "Owlbear", "Orc Chief", "Hobgoblin Chief"
    return "Werewolf", "Iron Golem", "Giant Toad"
