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


@pytest.mark.parametrize(
    ("start", "line", "said"),
    [
        ("Brand gold 500", "Brand gold +200", "gold: 500 → 700"),
        ("Brand gold 500", "Brand gold -200", "gold: 500 → 300"),
        ("Brand gold 500", "Brand gold=−1/2", "gold: 500 → 999/2"),
        ("Brand xp 200/3", "Brand --xp +1,000", "xp: 200/3 → 3200/3"),
        ("Brand level 3", "Brand hd -1", "hd: 3 → 2"),
        ("Mira fireballs 1", "Mira fireballs +1", "fireballs: 1 → 2"),
        ("haul 40", "haul +5", "haul: 40 → 45"),
        ("day 4", "day -1", "day: 4 → 3"),
    ],
)
def test_a_sign_adds_or_subtracts_and_shows_old_and_new(pool, start, line, said):
    assert said in pool(f"set {start}", f"set {line}")
    owner = pool.creatures().get(line.split()[0]) or pool.json("status")
    assert str(owner[said.split(":")[0]]) == said.split()[-1]


@pytest.mark.parametrize("value", ["-1", "+", "+-2", "+1/0", "+lots"])
def test_a_signed_amount_that_makes_no_sense_changes_nothing(pool, value):
    assert pool.refused(f"set Brand gold={value}")


def test_a_sign_on_armour_is_part_of_the_value(step):
    step("set Odo armour -1", "set Odo armour -1")
    assert step["Odo"]["armour"] == -1
