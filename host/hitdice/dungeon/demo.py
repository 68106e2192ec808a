"""The short dungeon in which the browser demo's sample fight takes place."""

import tomllib

from hitdice.core.phrases import Phrases
from hitdice.core.rooms import action_to_enter
from hitdice.core.session import Session
from hitdice.dungeon.game_dungeon import GameDungeon
from hitdice.files import documents, loading
from hitdice.words import times

_ROOMS = """
[[room]]
number = 1
name = "Gatehouse"
exits = ["outside: loose", "2: stuck"]

[[room]]
number = 2
name = "Feast Hall"
treasure = 120
exits = ["1: stuck", "3: loose", "4: stuck"]

[[room]]
number = 3
name = "Cistern"
treasure = 40
notes = ["Behind the pump is a hidden door to 5."]
exits = ["2: loose", "5: hidden"]

[[room]]
number = 4
name = "Kennels"
treasure = 60
traps = ["Covered pit: harm 1"]
exits = ["2: stuck", "5: loose"]

[[room]]
number = 5
name = "Throne Room"
treasure = 500
exits = ["3: hidden", "4: loose"]

[[map]]
title = "The Keep Under the Hill"
corridors = [
    "10x20 at 110,170", "10x30 at 110,110", "30x10 at 50,80", "30x10 at 150,80", "10x40 at 20,20",
    "50x10 at 30,20", "10x50 at 190,20", "40x10 at 150,20",
]
doors = [
    "stuck at 110,110", "stuck at 170,80", "hidden at 20,50", "hidden at 70,20", "loose at 150,20",
]
stairs = ["to outside at 110,180"]
columns = ["at 100,10", "at 130,10", "at 100,40", "at 130,40"]
water = ["30x30 at 10,70"]

[map.rooms]
1 = "50x30 at 90,140"
2 = "70x50 at 80,60"
3 = "round 50x50 at 0,60"
4 = "40x30 at 180,70"
5 = "70x50 at 80,0"
"""


def start_in_dungeon(session: Session) -> None:
    """Load the dungeon, add the game's sample party, and take it to the sample fight in room 2."""
    game = session.ledger.game
    actions = Phrases.of(game).demo_actions
    weak, strong = GameDungeon.of(game).demo_monsters
    data = tomllib.loads(_ROOMS)
    foes = {
        2: [times(args[1] if args[1:] else 1, args[0]) for verb, args in actions if verb == "foe"],
        4: [times(2, weak)],
        5: [strong],
    }
    for room in data["room"]:
        room["foes"] = foes.get(room["number"], [])
    loading.load(session, documents.classify(data, "the demo", game))
    with session.draft() as draft:
        for verb, args in actions:
            if verb != "foe":
                draft.do(verb, args)
        for number in (1, 2):
            draft.do(*action_to_enter(session.library(), draft.table, number))
