"""Opens every kind of screen, by buttons, and changes nothing but for one free roll."""

from typing import Any


def visit_every_screen(fingers: Any) -> None:
    player = fingers.table.standing(0)[0].name
    fingers.options(player, "Card")
    fingers.press("back")
    for path in (("Rename", "Spell it…"), ("Set by hand", "die")):
        fingers.choose("More…", *path)
        while not fingers.bench.shows("More…"):
            fingers.press("back")
    fingers.menu("Roll dice")
    fingers.press("ok")
    fingers.menu("Add foe")
    fingers.press("ok")
    fingers.menu("Enter room")
    fingers.menu("History")
    fingers.press("ok")
    fingers.menu("Settings", "About")
    fingers.menu("DM's hand", "House rules")
    if fingers.table.game.name == "pool":
        fingers.menu("Standings")
    fingers.home()
