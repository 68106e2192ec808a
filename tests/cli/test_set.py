"""The DM's hand."""

import pytest


@pytest.mark.parametrize(
    ("line", "changed"),
    [
        ("set Brand level 3", {"level": 3, "hd": 3}),
        ("set brand hd=2 level=3", {"level": 3, "hd": 2}),
        ("set Brand level = 2", {"level": 2}),
        ("set Brand --level 3 --hd 1", {"level": 3, "hd": 1}),
        ("set Brand die d12", {"die": 12}),
        ("set Brand die 12", {"die": 12}),
        ("set Brand xp 200/3", {"xp": "200/3"}),
        ("set Brand gold 1,500", {"gold": "1500"}),
        ("set Brand STATE Dead", {"state": "dead", "hd": 0}),
        ("set Brand real-dice on", {"real_dice": True}),
        ("set Brand real", {"real_dice": True}),
        ("set Brand dice real", {"real_dice": True}),
        ("set Brand class holy", {"class": "Holy", "die": 8}),
    ],
)
def test_a_creatures_fields_as_people_type_them(pool, line, changed):
    pool(line)
    assert {key: pool["Brand"][key] for key in changed} == changed


@pytest.mark.parametrize(
    "line", ["rule ties=attacker", "rule ties attacker", "ties=att", "--rule ties=attacker"]
)
def test_a_house_rule_as_people_type_it(pool, line):
    assert pool.json(f"set {line}")["rules"]["ties"] == "attacker"


def test_the_tables_own_numbers(pool):
    status = pool.json("set day=4 haul=90 master=odo")
    assert (status["day"], status["haul"], status["master"]) == (4, 90, "Odo")


def test_a_creature_may_be_named_like_a_keyword(pool):
    pool("add Day --class Holy", "set day hd 0", "set day 7")
    assert (pool["Day"]["state"], pool.json("status")["day"]) == ("dead", 7)


def test_negative_armour_and_a_fate(step):
    step("set Pip armor -2", "set Pip state=down fate=knocked")
    assert (step["Pip"]["armour"], step["Pip"]["fate"]) == (-2, "knocked out")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("set Brand level=2 hd=9", "from 0 to 2"),
        ("set Brand hd lots", "not a whole number"),
        ("set Brand xp 1/0", "denominator"),
        ("set Brand levle 2", "Did you mean level?"),
        ("set Brand fireballs 2", "Brand has hd, level"),
        ("set rule ties=nobody", "Choose from defender or attacker"),
        ("set round=2", "The table has no"),
    ],
)
def test_a_bad_value_refuses_the_whole_line(pool, line, complaint):
    assert complaint in pool.refused(line)


def test_with_no_value_it_lists_what_can_be_set(pool):
    assert pool.json("set")["fields"]["overnight"] == "none"
    assert pool.json("set mira")["fields"]["spell"] == "fireball"
    assert "FIELD=VALUE" in pool.refused("set Mira hd", status=2)
