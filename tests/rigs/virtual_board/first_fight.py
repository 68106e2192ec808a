"""A first fight in the pool game, by buttons alone, that the party wins whatever the dice do."""

from hitdice_rules.table import FOE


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
    """Mira throws all her fireballs. Then Brand, who is never answered, finishes the job."""
    table, bench = fingers.table, fingers.bench
    while fingers.named("Mira").fireballs():
        fingers.options("Mira", "Fireball")
        fingers.press("ok")
    fingers.options("Mira", "Fireball")
    assert bench.shows("No fireballs left today")
    fingers.home()
    fingers.options("Brand", "Pass")
    while table.standing(FOE):
        fingers.options("Brand", "Attack")
        fingers.press("ok")
    assert bench.shows("KILL") and bench.shows("XP each")
