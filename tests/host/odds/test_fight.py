from math import sqrt
from random import Random

import pytest

from hitdice.games.pool.order import Order
from hitdice.odds.fight import (
    exact_odds,
    fight_odds,
    live_odds,
    odds_from_tally,
    simulated_odds,
)
from hitdice.odds.game_odds import GameOdds
from hitdice.odds.markov import Walker
from hitdice.odds.pools import duel
from hitdice_rules.table import FOE, PARTY
from tests.host.odds.prepared_tables import CLASSES, pool, step
from tests.tiers import FULL

TRIALS = 20_000 if FULL else 700


def exact(game):
    odds = exact_odds(game.table, game.moves, 10**6)
    assert odds.exact
    return odds


def assert_agree(known, sampled):
    pairs = [(getattr(known, name), getattr(sampled, name)) for name in ("win", "death", "fall")]
    for p, seen in [*pairs, *zip(known.falls.values(), sampled.falls.values())]:
        assert abs(p - seen) <= 4 * sqrt(p * (1 - p) / sampled.trials) + 2 / sampled.trials
    assert abs(known.rounds - sampled.rounds) <= 2.2 * sampled.rounds_error + 5 / sampled.trials


def is_on(game):
    return game.table.standing(PARTY) and game.table.standing(FOE)


def take_suggestion(game):
    verb, args = game.table.game.suggest(game.table, game.moves)
    game.do(verb, *args)


@pytest.mark.parametrize("counter", ["round", "every"])
@pytest.mark.parametrize("ties", ["defender", "attacker"])
def test_one_against_one_is_a_duel(counter, ties):
    game = pool(["Fighty"], 2, counter=counter, ties=ties).foes("Owlbear")
    odds = exact(game)
    assert odds.win == pytest.approx(float(duel((2, 10), (3, 8), ties == "attacker")), rel=1e-12)
    assert odds.death == pytest.approx(1 - odds.win)


def test_expected_length_of_a_duel():
    # A round decides nothing if both miss: 1/4 × 17/20.
    assert exact(pool(["Fighty"]).foes("Kobold")).rounds == pytest.approx(1 / (1 - 17 / 80))


def test_a_spelly_casts_both_fireballs_before_striking():
    burns, is_hit, strikes = 17 / 24, 7 / 12, float(duel((1, 4), (1, 6)))
    again = (1 - burns) * (1 - is_hit)
    expected = burns + again * (burns + again * strikes)
    assert exact(pool(["Spelly"]).foes("Goblin")).win == pytest.approx(expected)
    assert exact(pool(["Spelly"], fireball="literal").foes("Goblin")).win == 1


def test_a_live_fight_goes_on_from_whose_turn_it_is():
    game = pool(["Fighty"]).foes("Goblin")
    game.do("attack", game.id("A"), game.id("Goblin"), faces=[1, 6])
    assert exact(game).win == pytest.approx(1 - float(duel((1, 6), (1, 10))))


def near_a_level(**house_rules):
    game = pool(["Spelly", "Fighty"], **house_rules).foes("Kobold", "Goblin", "Orc Chief")
    return game.do("set", game.id("A"), "xp", 1985).do("set", game.id("B"), "xp", 1940)


def test_a_level_gained_during_the_fight_counts():
    novices = pool(["Spelly", "Fighty"]).foes("Kobold", "Goblin", "Orc Chief")
    assert exact(near_a_level()).win > 5 * exact(novices).win


def test_both_sides_can_fall_in_one_round_of_the_step_game():
    # The guard goes down on 1–3 of a d4, and the player on 1–2.
    game = step([], die=4).foes("Goblin Guard")
    decided = 1 - 1 / 4 * 1 / 2
    odds = exact(game)
    assert (odds.win, odds.rounds) == pytest.approx((3 / 4 * 1 / 2 / decided, 1 / decided))


def test_the_death_table_spares_those_who_are_knocked_out():
    odds = exact(step([], die=4, death_table="on").foes(["Ogre", 4, -9, ["Bite"], []]))
    assert (odds.win, odds.fall, odds.death) == pytest.approx((0, 1, 3 / 4))


def poisoned():
    venom = ["Venom", "poison", 5, []]
    game = step(["Crossbow", "Poison"], ["Claw", venom], die=6).foes("Iron Golem")
    return game.do("poison", game.id("A")).do("poison", game.id("B"))


def declared_with_options():
    game = step(["Shield"], [], die=6).foes("Werewolf")
    wolf, a, b = (game.id(name) for name in ("Werewolf", "A", "B"))
    game.do("declare", wolf, "All attacks", [b, a, a], -1, "advantage")
    return game.do("declare", a, "Move").do("declare", b, "Plain attack", [wolf], 2, "disadvantage")


FIGHTS = {
    "first evening": lambda: pool().foes("Orc Chief", "Goblin", "Goblin"),
    "counter every": lambda: pool(counter="every", ties="attacker").foes("Orc Chief", "Goblin"),
    "literal": lambda: pool(CLASSES[:2], fireball="literal").foes(["Ooze", 12, 2, 0], "Goblin"),
    "level-ups": near_a_level,
    "level-ups paid for": lambda: near_a_level(xp="spend"),
    "shields": lambda: step(["Shield"], [["Tower", "shield", -2, []]], die=4).foes("Werewolf"),
    "silver": lambda: step([["Knife", "weapon", 0, ["silver"]]], [], die=6).foes("Werewolf"),
    "crossbow": lambda: step(["Crossbow"], die=10).foes("Giant Toad"),
    "firebombs": lambda: step(["Firebomb"] * 2, []).foes(*["Fungal Warrior"] * 3),
    "morale": lambda: step([], ["Crossbow"], die=4, morale="on", death_table="on").foes(
        "Giant Toad", "Lizard Bugcatcher"
    ),
    "poison": poisoned,
    "declared": declared_with_options,
}


@pytest.mark.parametrize("name", FIGHTS)
def test_exact_odds_agree_with_playing_the_rules(name):
    game = FIGHTS[name]()
    before = game.ledger.state_hash()
    known = exact(game)
    assert_agree(known, simulated_odds(game.table, game.moves, TRIALS))
    walker = Walker(GameOdds.of(game.table.game).model(game.table, game.moves))
    for _ in range(TRIALS * 3):
        walker.walk()
    assert_agree(known, odds_from_tally(game.table, walker.tally))
    assert game.ledger.state_hash() == before


@pytest.mark.parametrize(
    "name", ["first evening", "counter every", "shields", "morale", "declared"]
)
def test_exact_odds_hold_at_every_point_of_a_live_fight(name):
    game = FIGHTS[name]()
    for _ in range(12):
        if is_on(game):
            sampled = simulated_odds(game.table, game.moves, TRIALS // 5)
            assert_agree(exact(game), sampled)
            take_suggestion(game)


@pytest.mark.parametrize(
    "setting",
    [
        lambda seed: pool(CLASSES[:2], seed=seed).foes("Orc", "Goblin"),
        lambda seed: step(["Shield"], ["Crossbow"], die=4, seed=seed).foes("Giant Toad"),
        lambda seed: step(["Crossbow", "Firebomb"], seed=seed).foes(*["Goblin Guard"] * 3),
    ],
)
def test_odds_are_those_of_pressing_ok_on_the_board(setting):
    fights, wins = TRIALS // 2, 0
    for seed in range(fights):
        game = setting(seed)
        while is_on(game) or getattr(game.table, "resolving", 0):
            take_suggestion(game)
        wins += bool(game.table.standing(PARTY))
    assert abs(wins / fights - exact(setting(0)).win) < 2 / sqrt(fights)


@pytest.mark.parametrize("counter", ["round", "every"])
def test_turn_order_is_the_one_that_the_rules_suggest(counter):
    for seed in range(400 if FULL else 60):
        random = Random(seed)
        game = pool(level=2, seed=seed, counter=counter).foes("Orc Chief", "Zombie", "Orc", "Orc")
        table = game.table
        for _ in range(random.randrange(9)):  # out of turn, and at anyone
            actor, target = random.sample([c.id for c in table.creatures if c.standing()], 2)
            verb = random.choices(["flee", "pass", "attack"], [1, 3, 6])[0]
            game.do(verb, *[actor, target][: 1 + (verb == "attack")])
        order = Order(table)
        turn = order.first(game.moves)
        while is_on(game) and len(game.moves) < game.ledger.depth:
            move, _ = order.next(turn)
            _, suggested = table.game.suggest(table, game.moves)
            assert [table.creatures[seat].id for seat in move] == suggested
            take_suggestion(game)
            turn = order.after(turn, move, not table.creatures[move[1]].standing())


def test_a_fight_in_which_nobody_would_be_hurt_still_ends():
    netter = ["Netter", 4, 0, ["Net Throw"], ["every attack"]]
    game = step(["Net Throw"], die=4).foes(netter)
    game.do("declare", game.id("A"), "Move").do("declare", game.id("Netter"), "All attacks")
    odds = exact(game)
    assert (odds.win, odds.rounds) == pytest.approx((1 / 5, 1 + 16 / 15))
    assert_agree(odds, simulated_odds(game.table, game.moves, 200))


def test_a_side_that_cannot_hit_loses_for_certain():
    odds = exact(pool(["Searchy"]).foes("Demon Lord"))
    assert (odds.win, odds.death) == (0, 1)


def test_a_large_fight_is_simulated_with_an_interval_and_repeats():
    game = pool(level=6).foes(*["Vampire"] * 4)
    odds = fight_odds(game.table, game.moves)
    low, high = odds.interval(odds.win)
    assert odds.trials >= 100 and low < odds.win <= high
    assert "Simulated" in odds.lines()[-1]
    assert odds == live_odds(game.table, game.moves)


def test_live_odds_stop_when_asked_and_need_a_fight():
    game = pool(level=3)
    assert live_odds(game.table, game.moves) is None
    for kind in ("Owlbear", "Vampire", "Dragon"):
        asked = []
        game.foes(kind, kind)
        assert live_odds(game.table, game.moves, lambda: not asked.append(1)) is None  # noqa: B023
        assert asked == [1]
