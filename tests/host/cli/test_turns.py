"""Passing, and a flight under declared attacks."""

from pytest import approx


def test_pass_moves_the_suggestion_and_the_odds_on(hit):
    hit("new --game pool", "add Ann --class Fighty", "foe Orc")
    first = hit.json("odds fight")["win"]
    assert hit.json("pass Ann")["next"] == "hitdice attack Orc Ann"
    assert hit.json("odds fight")["win"] == approx(1 - first)
    assert hit.json("undo")["next"] == "hitdice attack Ann Orc"


def test_declared_attacks_land_before_the_party_flees(hit):
    hit("new --game step", "add Ann", "foe Werewolf", "declare Werewolf Ann")
    fled = hit.json("flee --party --dice 1,6,6")
    assert [one["action"] for one in fled["actions"]] == ["retreat", *["resolve"] * 3, "retreat"]
    assert not fled["fight"] and [(c["die"], c["state"]) for c in fled["creatures"]] == [(6, "up")]
    assert hit.json("verify")["ok"]


def test_a_shield_holds_up_the_flight_and_the_suggestions_finish_it(hit):
    hit("new --game step", "add Ann --item Shield", "foe toad", "declare toad Ann")
    assert hit.json("flee --party --dice 1")["pending"] == {"kind": "shield", "creature": "Ann"}
    assert hit.json("sunder")["next"] == "hitdice flee --party"
    assert not hit.json("next")["fight"]
