"""Presses buttons at random, and checks every screen that comes of it. Runs on MicroPython too.

As a script: masher.py FOLDER GAME SEED PRESSES prints a checksum of every frame, and the state.
"""

import gc
import sys
from binascii import crc32

from hitdice_device.storage.fill import start_game
from hitdice_rules.dice import Generator
from tests.rigs.virtual_board.bench import Bench

KEYS = ("ok",) * 8 + ("down",) * 2 + ("up",) * 2 + ("back",) * 3
LIBRARIES = {
    "pool": """["library",1]
["monster",["Bog Wight 李",3,6,1]]
["room",1,"The Gate",[["Goblin",[1,4]]],30,[["Pit","trap",[2,6]]],\
["The door sticks."],[[0,"loose"],[7,"stuck",1]],["Silver idol"],[["Vampire",1,0,"Old Beggar"]]]
["room",7,"Éowyn's Empty Hall",[],500,[],[]]
["wander",[["Kobold",2],[]]]
["wander",["A cold wind",0,["Orc",1]],2,1]
""",
    "step": """["library",1]
["monster",["Bog Wight 李",10,-1,[["Chill","attack",1,["leaves cold"]],"Shield"],[]]]
["item",["Moon Knife","weapon",1,["silver"]]]
["room",1,"The Gate",[["Goblin Guard",[1,4]]],30,[["Pit","risk",["hit",2]]],["It sticks."],\
[[0,"loose"],[7,"stuck",1]],["+1 Sword",["Idol","gear",0,[]]],[["Crystal Mimic",1,0,"Old Beggar"]]]
["room",7,"Éowyn's Empty Hall",[],500,[],[]]
["wander",[["Giant Toad",1],[]]]
["wander",["A cold wind",0,["Werewolf",1]],2,1]
""",
}


def check_layout(bench):
    cells = bench.app.view.cells
    boxes = [cell.box for cell in cells]
    for at, (x, y, width, height) in enumerate(boxes):
        assert x >= 0 and y >= 0 and x + width <= 128 and y + height <= 64, cells[at]
        for other in boxes[:at]:
            apart = x >= other.x + other.width or other.x >= x + width
            assert apart or y >= other.y + other.height or other.y >= y + height, (other, cells[at])
    assert cells[0].box.y == 0 and cells[0].text, "no title"
    assert cells[-1].box.y == 56 and cells[-1].text, "no word on what the buttons do"


def _start(app, game):
    start_game(app.journal, game)
    app.ui.go_home()


def mash(folder, game, seed, presses, seen=None, buttons=("up", "down", "ok", "back")):
    """Gives (checksum of all frames, state hash). `seen` collects the kinds of screen."""
    bench = Bench(folder, seed=seed, buttons=buttons)
    with open(bench.folder + "/library", "wb") as file:
        file.write(LIBRARIES[game].encode())
    _start(bench.app, game)
    return mash_on(bench, seed, presses, seen, game)


def mash_on(bench, seed, presses, seen=None, game=None):
    """With a `game`, a campaign of the other one is put away as soon as it is started."""
    chance = Generator(b"masher %d" % seed)
    total = actions = run = 0
    for press in range(1, presses + 1):
        app = bench.app
        if game and app.ui.game.name != game:
            _start(app, game)
        head = app.ui.ledger.head
        luck = chance.face(100)
        if luck <= 2:
            bench.hold(("back", "up", "down")[chance.face(3) - 1], pause=0)
        elif run:
            run -= 1
            bench.press("down", pause=0)
        else:
            bench.press(KEYS[chance.face(len(KEYS)) - 1], pause=400 if luck > 60 else 0)
            rows = len(getattr(app.screen(), "items", ()))
            if rows and luck % 4 == 0:  # or the far end of a menu would never be reached
                run = chance.face(min(rows, 16)) - 1
        actions += app.ui.ledger.head != head
        check_layout(bench)
        total = crc32(bench.frame, total)
        if seen is not None:
            seen.add(type(app.screen()).__name__)
        if press % 170 == 0:
            bench.wait(11000)  # long enough for the slow checks of a pause
        if press % 500 == 0:
            _check_not_stuck(bench, actions)
            actions = 0
            del app
            state = bench.app.ui.ledger.state_hash()
            bench.power_cycle()
            assert bench.app.ui.ledger.state_hash() == state
    return total, bench.app.ui.ledger.state_hash()


def _check_not_stuck(bench, actions):
    # Random presses add letters to a name faster than they erase them.
    assert actions or bench.app.screen().is_editor, "500 presses did nothing: " + bench.text()
    for _ in range(150):
        if not bench.app.ui.screens or bench.lines()[0] == "Hit Dice: which game?":
            return
        bench.press("back", pause=0)
    raise AssertionError("Back does not lead home from " + bench.text())


if __name__ == "__main__":
    gc.threshold(65536)  # as a board does
    print(*mash(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4])))
