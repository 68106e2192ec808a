"""All that a table can ask of a board, played through a `Twin` from a prepared fight."""

from hitdice_rules.game import GAMES
from tests.rigs.simulated_link.ends import Laptop
from tests.rigs.virtual_board.fingers import Fingers


def play_everything(twin, folder):
    """`folder` is for the laptop's files."""
    fingers = Fingers(twin)
    fight_a_little(fingers)
    visit_every_screen(fingers)
    run_and_return(fingers)
    sync_every_way(twin, Laptop(folder / "dm.hitdice"))
    try_the_other_game(fingers)
    fight_a_little(fingers)
    assert "/hitdice/crash.txt" not in twin.pico.files()


def fight_a_little(fingers):
    """In the step game this starts with the longest action that there is."""
    ledger = fingers.bench.app.ui.ledger
    head = ledger.head
    if fingers.table.game.name == "step":
        fingers.menu("Declare as before")
    fingers.home()
    while ledger.head < head + 3:
        fingers.press("ok")
    fingers.home()
    fingers.press("up", "ok")  # what happened
    while ledger.done[-1][0] > head:
        fingers.undo()
    fingers.menu("Redo")
    fingers.undo()
    fingers.home()


def visit_every_screen(fingers):
    player = fingers.table.standing(0)[0].name
    fingers.options(player, "Card")
    fingers.press("back")
    for path in (("Rename", "Spell it…"), ("Set by hand", "die")):
        fingers.choose("More…", *path)
        while not fingers.bench.shows("More…"):
            fingers.press("back")
    fingers.menu("Party flees")
    fingers.menu("Roll dice", "New pool…")
    fingers.press("down", "ok", "ok")  # 100d6, and then the most that can be done with them
    fingers.choose("Explode", "Drop lowest", "Reroll once…")
    fingers.press("ok", "ok", "down", "ok", "back", "ok")
    fingers.menu("Add foe")
    fingers.press("ok")
    fingers.menu("Enter room")
    fingers.menu("History")
    fingers.press("ok")
    fingers.menu("Settings", "About")
    fingers.menu("Settings", "Change campaign", "Start a new one")
    fingers.menu("DM's hand", "House rules")
    if fingers.table.game.name == "pool":
        fingers.menu("Standings")
    fingers.home()


def run_and_return(fingers):
    """From all of the foes, in a room that remembers them, and then the DM's rarer doings."""
    foes, player = len(fingers.table.standing(1)), fingers.table.standing(0)[0].name
    flee(fingers)
    fingers.menu("Enter room", "7 Éowyn's Empty Hall")
    assert len(fingers.table.standing(1)) == foes
    for entry in ("Add condition", "Set by hand"):
        fingers.options(player, entry)
    fingers.choose("gold")
    fingers.number(5)
    fingers.options(player, "Give")
    fingers.press("ok", "ok")
    fingers.menu("DM's hand", "New evening")
    fingers.options(player, "Add condition", "For some rounds…")
    fingers.press("ok", "ok")
    explore_a_room(fingers, player)
    fingers.menu("Enter room", "7 Éowyn's Empty Hall")
    fingers.home()


def explore_a_room(fingers, player):
    """Open a door, reveal a creature and take an item in room 1, and then run from it."""
    flee(fingers)
    fingers.menu("Enter room", "Room 1")
    item = "Silver idol" if fingers.table.game.name == "pool" else "Idol"
    fingers.menu("DM's hand", "This room", "Notes")
    fingers.menu("DM's hand", "This room", item, player)
    fingers.menu("DM's hand", "This room", "Old Beggar")
    fingers.menu("DM's hand", "Wandering monster")
    assert fingers.named("Old Beggar") and len(fingers.named(player).items) > 0
    flee(fingers)


def flee(fingers):
    while fingers.table.in_fight():
        fingers.menu("Party flees")
        if fingers.lit() == "No":
            fingers.choose("Yes")
        while fingers.table.resolving:
            fingers.press("ok")


def other_game(game):
    """Its name and its title."""
    return next(other for other in GAMES if other[0] != game.name)


def try_the_other_game(fingers):
    name, title = other_game(fingers.table.game)
    fingers.menu("Settings", "Change campaign", "Start a new one")
    if fingers.bench.shows("Drop the earlier campaign"):
        fingers.choose("Yes")
    fingers.choose(title)
    while not fingers.table.creatures:
        fingers.press("ok")
    assert fingers.table.game.name == name
    fingers.menu("Settings", "Change campaign", "The earlier one…")
    fingers.press("ok")


def sync_every_way(twin, laptop):
    """A first pull, a push of the longest record, a fill with the other game, and a full one."""
    ledger = twin.app.ui.ledger
    assert twin.sync(laptop).pulled == ledger.head
    step = ledger.game.name == "step"
    laptop.do("again") if step else laptop.do("roll", 99, 6)
    laptop.do("undo")
    assert twin.sync(laptop).pushed == 2
    other = Laptop(laptop.path.with_name("other.hitdice"), other_game(ledger.game)[0])
    other.do("add", *([] if step else [8]))
    assert twin.sync(other, "laptop").filled == "board"
    assert twin.sync(laptop, "laptop").filled == "board"
    assert twin.pico.link().hello.oldest == 1, "the fill fell back to less history"
