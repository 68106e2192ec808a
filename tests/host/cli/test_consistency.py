"""Where two commands could disagree, or something could go unmentioned."""

import pytest


def test_a_script_leaves_the_gold_of_an_unguarded_vault_and_is_reminded(pool):
    pool("room add 1 Vault --treasure 500", "room enter 1", "foe Kobold", "set Kobold hd 0")
    assert "`hitdice loot 500`" in pool("end")
    assert pool.json("status")["haul"] == 0


def test_the_gold_that_a_rooms_own_foes_guarded_is_taken(pool):
    pool("room add 1 Den --foe Kobold --treasure 40", "room enter 1", "set Kobold hd 0", "end")
    assert pool.json("status")["haul"] == 40


@pytest.mark.parametrize(("then", "may"), [("status", True), ("set Pip die d8", False)])
def test_status_and_rest_agree_on_who_may_rest(step, then, may):
    step("foe toad", "harm Pip", "end", then)
    assert ("may rest" in step("status")) == step["Pip"]["may_rest"] == may
    assert (step.run("rest Pip").status == 0) == may


@pytest.mark.parametrize("typed", ["2 mummies", "2xMummy", "2 x mummy", "Mummy x2", "mummy 2"])
def test_every_command_reads_a_count_alike(pool, typed):
    assert pool.json(f"room add 1 --foe '{typed}'")["foes"] == ["2 × Mummy"]
    foes = pool.json(f"odds fight --trials 2 --foes '{typed}'")["foes"]
    assert [foe["name"] for foe in foes] == ["Mummy 1", "Mummy 2"]
    pool(f"foe {typed}")
    assert list(pool.creatures())[-2:] == ["Mummy 1", "Mummy 2"]


def test_every_command_reads_a_house_rule_alike(pool):
    odds = pool.json("odds fight --trials 2 --foes Orc --rule advanced=yes")
    assert odds["rules"]["advanced"] == "on"
    assert pool.json("set rule advanced=yes")["rules"]["advanced"] == "on"
    assert pool.json("new --game pool --rule advanced=yes")["rules"]["advanced"] == "on"


def test_faces_left_over_at_a_shield_say_why_the_round_stopped(step):
    step("foe toad", "declare Toad Odo", "declare Odo Toad", "declare Pip --move")
    said = step.refused("resolve --dice 1,8")
    assert "Odo's 1d10 against Giant Toad's" in said and "(1)" in said
    assert "No more is rolled until" in said and "shield" in said


def test_a_missing_face_for_morale_is_named(step):
    step("set morale on", "foe toad")
    step("declare Toad --move", "declare Odo Toad", "declare Pip --move")
    said = step.refused("resolve --dice 1")
    assert "Too few faces" in said and "morale" in said


def test_a_note_can_be_added_and_a_replaced_one_is_quoted(pool):
    pool("room add 1 Hall --note Damp")
    assert pool.json("room edit 1 --add-note Dark")["notes"] == ["Damp", "Dark"]
    ran = pool.run("room edit 1 --note Dry")
    assert '"Damp"' in ran.err and '"Dark"' in ran.err
    assert pool.json("room show 1")["notes"] == ["Dry"]


def test_a_dead_characters_gold_goes_to_the_haul(pool):
    pool("set Brand gold 300", "set Brand hd 0")
    assert "Brand's 300 gold goes to the haul" in pool("replace Brand Corin")
    assert (pool.json("status")["haul"], pool["Corin"]["gold"]) == (300, "0")
