"""A first fight in the pool game, by buttons alone, that the party wins whatever the dice do."""

from hitdice_device.screens.upcoming import upcoming
from hitdice_rules.table import FOE, PARTY


def make_party(fingers):
    fingers.choose("Dungeons & Hit Dice")
    for kind in ("Fighty", "Spelly", "Holy", "Searchy"):
        fingers.press("ok")
        fingers.choose(kind)
        fingers.press("ok")


def meet_the_orcs(fingers):
    fingers.press("ok")
    fingers.choose("Orc Chief")
    fingers.number(1)
    fingers.menu("Add foe", "Goblin")
    fingers.number(2)


def fight(fingers):
    """A first round as suggested, with each death undone. Then the party presses its luck."""
    table, bench = fingers.table, fingers.bench
    while True:
        fingers.home()
        by_foe = upcoming(bench.app.ui).actor.side == FOE
        fingers.press("ok")
        if len(table.standing(PARTY)) < 4:
            fingers.undo()
        if by_foe:
            break
    while fingers.named("Mira").fireballs():
        fingers.options("Mira", "Fireball")
        fingers.press("ok")
    fingers.options("Mira", "Fireball")
    assert bench.shows("No fireballs left today")
    while table.standing(FOE):
        fingers.home()
        if upcoming(bench.app.ui).actor.side == FOE:
            fingers.go_to("Brand")
            fingers.options("Brand", "Attack")
        fingers.press("ok")
    assert bench.shows("KILL") and bench.shows("XP each")
