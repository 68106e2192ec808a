"""`dungeon odds` agrees with the real rules, and a generated dungeon has the chance asked for."""

from math import sqrt
from pathlib import Path
from statistics import fmean, pstdev

import pytest

from hitdice.campaign.library import Library
from hitdice.campaign.store import Campaign
from hitdice.core.session import Target
from tests.rigs.dungeon_play import play_through
from tests.tiers import FULL, ROOT

TRIALS = 4000 if FULL else 300
CLASSES = ["Fighty", "Spelly", "Holy", "Searchy"]
GEAR = [
    "--die d10 --item 'Great Axe' --item 'Chain Mail'",
    "--item Crossbow --item Helmet",
    "--item '+1 Sword' --item Shield",
    "--die d6 --item Firebomb",
]


def party(*options):
    return [f"add P{index} {option}" for index, option in enumerate(options)]


def at_level(level, classes=CLASSES):
    return party(*[f"--class {name} --level {level}" for name in classes])


# What follows `new`, the commands that make the party, and the options for `dungeon new`.
PARTIES = {
    "pool, new": ("--game pool", at_level(1), ""),
    "pool, level 3": ("--game pool", at_level(3), "--chance 50"),
    "pool, two, about to gain a level": (
        "--game pool",
        [*at_level(2, ["Holy", "Spelly"]), "set P0 xp 3900", "set P1 xp 3800", "harm P0"],
        "--chance 85",
    ),
    "pool, house rules": (
        "--game pool --rule counter=every --rule ties=attacker --rule fireball=literal "
        "--rule overnight=one --rule xp=spend",
        at_level(2),
        "--rooms 16",
    ),
    "step, four": ("--game step", party(*GEAR), ""),
    "step, alone": ("--game step", party(GEAR[2]), "--chance 40"),
    "step, advanced": ("--game step --advanced", [*party(*GEAR[1:]), "harm P0"], "--rooms 14"),
}


def check_against_the_rules(hit):
    """Give the share of parties that clear the dungeon when it is played by the real rules."""
    odds = hit.json(f"dungeon odds --trials {10 * TRIALS}")
    with Campaign.open(Target().path) as campaign:
        table, library = campaign.ledger().table, Library(campaign.library())
    share, deaths = play_through(table, library, odds["order"], TRIALS)
    print(
        f"stated {odds['clear']:.3f}, played {share:.3f}; {odds['deaths']:.2f}, {fmean(deaths):.2f}"
    )
    error = sqrt(1.1 / TRIALS)  # of the difference between the two samples, for a deviation of 1
    assert abs(share - odds["clear"]) <= 3.3 * error * sqrt(odds["clear"] * (1 - odds["clear"]))
    assert abs(fmean(deaths) - odds["deaths"]) <= 3.3 * error * pstdev(deaths)
    return share


@pytest.mark.parametrize("name", PARTIES)
def test_a_generated_dungeon_is_cleared_as_often_as_was_asked_and_stated(hit, name):
    rules, commands, options = PARTIES[name]
    hit(f"new {rules}", *commands)
    made = hit.json(f"dungeon new d.toml --seed 1 {options}")
    hit("room load d.toml")
    assert abs(check_against_the_rules(hit) - made["wanted"]) <= 0.1
    assert abs(made["clear"] - made["wanted"]) <= 0.05
    assert hit.json("dungeon odds")["clear"] == made["clear"]


@pytest.mark.parametrize(
    ("game", "sample", "members"),
    [
        ("pool", "salt-cellar", [*at_level(1), "set P1 level 2"]),
        ("step", "drowned-mill", [*party(*GEAR[:3]), "equip P2 Poison", "poison P2"]),
    ],
)
def test_waiting_creatures_rolled_counts_and_every_kind_of_trap_are_counted(
    hit, game, sample, members
):
    hit(f"new --game {game}", *members, ["room", "load", str(ROOT / f"examples/{sample}.toml")])
    assert 0.1 < check_against_the_rules(hit) < 0.9


def test_the_odds_are_for_what_is_left(pool):
    Path("d.toml").write_text(
        '[[room]]\nnumber = 1\nfoes = ["Owlbear"]\ntreasure = 100\ntraps = ["Pit: harm 1"]\n'
        '[[room]]\nnumber = 2\nfoes = ["Orc with 50 gold"]\n[[room]]\nnumber = 3\n'
    )
    pool("add Ann --class Fighty --level 2", "room load d.toml")
    before = pool.json("dungeon odds")
    assert (before["xp"], before["gold"], before["worst_room"]) == (240 + 100 + 100 + 50, 150, 1)
    pool("room enter 1", "harm Owlbear 2")
    during = pool.json("dungeon odds")
    pool("flee --party")
    assert pool.json("dungeon odds") == during and during["clear"] > before["clear"] + 0.4
    check_against_the_rules(pool)
    pool("room enter 1", "harm Owlbear", "end")
    after = pool.json("dungeon odds")
    assert (after["order"], after["xp"], after["worst_room"]) == ([2, 3], 150, 2)


def test_wounds_are_carried_from_room_to_room(pool):
    pool("add Ann --class Fighty --level 2", "room add 1 --trap 'Darts: harm 1'")
    assert pool.json("dungeon odds")["clear"] == 1
    pool("room add 2 --trap 'Darts: harm 1'")
    odds = pool.json("dungeon odds")
    assert (odds["clear"], odds["deaths"], odds["worst_room"]) == (0, 1, 2)
    pool("set Ann class Holy")
    assert pool.json("dungeon odds")["clear"] == 1


def test_the_odds_state_their_policy_and_can_be_for_one_level(pool):
    pool("add Ann --class Fighty", "room add 1 --foe Dragon", "room add 101 Hall --foe Kobold")
    said = " ".join(pool("dungeon odds").split())
    assert "nearest to the entrance first" in said and "sleeps after every 12 rooms" in said
    assert "Most often falls in room 1 " in said
    assert pool.json("dungeon odds --level 1")["clear"] > 0.9
    assert "no rooms on level 2" in pool.refused("dungeon odds --level 2")
