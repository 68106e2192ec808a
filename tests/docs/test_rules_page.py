"""The rules page says what the rules package does."""

import re

from hitdice_rules.game import GAMES, load_game
from hitdice_rules.step.equipment import definition
from hitdice_rules.step.words import signed
from tests.rigs.rule_scene import pool
from tests.tiers import ROOT

PAGE = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")


def table_under(heading, columns):
    section = PAGE.split(f"\n### {heading}\n")[1].split("\n#")[0]
    rows = [line.split("|")[1:] for line in section.splitlines() if line.startswith("|")]
    return [[cell.strip() for cell in row[:columns]] for row in rows[2:]]


def test_the_bestiary_table_is_true():
    s = pool("", *[monster[0] for monster in load_game("pool").bestiary])
    assert table_under("Bestiary", 4) == [
        [foe.name, s.game.dice_of(foe), str(foe.xp_value()), "undead, ours" if foe.undead else ""]
        for foe in s.table.creatures
    ]


def test_the_item_table_is_true():
    assert table_under("Items", 3) == [
        [name, signed(modifier), ", ".join(tags)]
        for name, kind, modifier, tags in load_game("step").items
        if kind != "attack"
    ]


def test_the_enemy_table_is_true():
    assert table_under("Enemies", 4) == [
        [
            name,
            f"d{die}",
            signed(armour),
            ", ".join(f"{attack} {signed(definition(attack)[2])}" for attack in attacks),
        ]
        for name, die, armour, attacks, _ in load_game("step").bestiary
    ]


def test_both_games_are_credited_and_every_house_rule_is_marked():
    for name, title in GAMES:
        assert f"*{title}*" in PAGE
        for rule, values in load_game(name).house_rules:
            assert "**House rule** `%s=%s`" % (rule, "\\|".join(values)) in PAGE


def test_every_numbered_rule_is_there_once():
    numbered = [f"P{n}" for n in range(1, 21)] + [f"S{n}" for n in range(1, 14)]
    assert re.findall(r"^\| ([PS]\d+) \|", PAGE, re.MULTILINE) == numbered
