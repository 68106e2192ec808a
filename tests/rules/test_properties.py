"""What must hold after any play at all, drawn from the catalogs under every house rule."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hitdice_rules import exact
from hitdice_rules.dice import Dice
from hitdice_rules.game import load_game
from hitdice_rules.ledger import Ledger
from hitdice_rules.pool.experience import xp_for_next_level
from hitdice_rules.record import REDO
from hitdice_rules.refusal import Refused
from hitdice_rules.step.state import DIE_FIELDS, DOWN_TEXTS, SIZES
from hitdice_rules.story import tell
from hitdice_rules.table import DEAD, DOWN, FOE, PARTY, SECRET
from tests.rigs.random_play import WRONG, RandomPlayer, random_ledger
from tests.rigs.rule_scene import Scene, rows
from tests.tiers import FULL

GAMES = ["pool", "step"]
EXAMPLES = settings(max_examples=500 if FULL else 20)
SEEDS = st.integers(0, 2**32)


@st.composite
def sessions(draw, game):
    """House rules, and one seed for each stretch of play, so that a failure shrinks."""
    rules = {name: draw(st.sampled_from(values)) for name, values in load_game(game).house_rules}
    return rules, draw(st.lists(SEEDS, min_size=1, max_size=20))


def moves(game, session):
    """Yields (player, verb, arguments). The caller decides what becomes of each."""
    rules, seeds = session
    player = RandomPlayer(Ledger.start(game, "property", rules))
    for at, seed in enumerate(seeds):
        player.reseed((at, seed))
        for _ in range(25):
            yield player, *player.move()


def records(game, session):
    """Yields (player, record) with the table as it was before. The record is then appended."""
    for player, verb, args in moves(game, session):
        try:
            record = player.attempt(verb, args)
        except Refused:
            continue
        yield player, record
        player.ledger.append(record)


def over_random_play(test):
    return pytest.mark.parametrize("game", GAMES)(EXAMPLES(given(data=st.data())(test)))


@over_random_play
def test_a_move_is_refused_in_words_or_recorded_and_neither_changes_the_table(game, data):
    for player, verb, args in moves(game, data.draw(sessions(game))):
        table = player.ledger.table
        before = rows(table)
        try:
            record = player.attempt(verb, args)
        except Refused as refusal:
            record = None
            assert refusal.reason
        assert rows(table) == before
        if record:
            player.ledger.append(record)


@over_random_play
def test_undo_restores_the_state_exactly_and_redo_the_result(game, data):
    for player, record in records(game, data.draw(sessions(game))):
        if record.code > REDO:
            twin = Ledger.restore(player.ledger.snapshot())
            twin.append(record)
            after = rows(twin.table)
            twin.append(twin.undo(player.records.get))
            assert rows(twin.table) == rows(player.ledger.table)
            twin.append(twin.redo(player.records.get))
            assert rows(twin.table) == after


@over_random_play
def test_replaying_the_journal_or_restoring_a_snapshot_gives_the_live_state(game, data):
    session = data.draw(sessions(game))
    replayed = Ledger.start(game, "property", session[0])
    for player, record in records(game, session):
        live = player.ledger
        for other in (replayed, Ledger.restore(live.snapshot())):
            assert list(other.snapshot()) == list(live.snapshot())
            assert other.state_hash() == live.state_hash()
            assert [fields(c) for c in other.table.creatures] == [
                fields(c) for c in live.table.creatures
            ]
        replayed.append(replayed.read(record.line))


def fields(creature):
    return [getattr(creature, name) for name in creature.FIELDS]


@over_random_play
def test_a_record_holds_all_that_is_needed_to_take_its_action_again(game, data):
    for player, record in records(game, data.draw(sessions(game))):
        if record.code > REDO:
            ledger = player.ledger
            stored = ledger.read(record.line)
            verb = ledger.game.find(stored.code).verb
            again = ledger.perform(verb, stored.args, Dice.recorded(stored.rolls))
            assert again.line == record.line


@over_random_play
def test_every_record_can_be_told_and_every_creature_has_a_card(game, data):
    for player, record in records(game, data.draw(sessions(game))):
        ledger = player.ledger
        story = tell(ledger.read(record.line), ledger.table)
        lines = [story.title, *story.notes]
        for creature in ledger.table.creatures:
            lines += ledger.game.card(ledger.table, creature)
        for line in lines:
            assert line.strip() and "None" not in line and "[" not in line
        assert len(story.throws) == len([roll for roll in record.rolls if roll[0] != SECRET])


@over_random_play
def test_every_suggestion_is_accepted(game, data):
    for player, _ in records(game, data.draw(sessions(game))):
        if suggestion := player.suggestion():
            verb, args = suggestion
            player.ledger.perform(verb, args, FreeDice(player.generator))


class FreeDice(Dice):
    """Rolls for those with real dice, too."""

    def roll(self, count, sides, roller, why=""):
        return super().roll(count, sides, None)


@over_random_play
def test_suggested_play_ends_any_fight(game, data):
    for player, record in records(game, data.draw(sessions(game))):
        if record.number % 40 == 0:
            ledger = Ledger.restore(player.ledger.snapshot())
            for _ in range(20000):
                if not (suggestion := ledger.game.suggest(ledger.table, ledger.done)):
                    break
                ledger.append(ledger.perform(*suggestion, FreeDice(player.generator)))
            assert not suggestion
            wiped_out = all(creature.state == DEAD for creature in ledger.table.side(PARTY))
            assert wiped_out or not ledger.table.in_fight()


@over_random_play
def test_the_table_stays_within_its_limits(game, data):
    for player, _ in records(game, data.draw(sessions(game))):
        table = player.ledger.table
        creatures = table.creatures
        assert len(table.side(PARTY)) <= 12 and len(table.side(FOE)) <= 24
        assert creatures == table.side(PARTY) + table.side(FOE)
        assert len({c.id for c in creatures}) == len({c.name for c in creatures}) == len(creatures)
        assert all(1 <= len(creature.name) <= 24 for creature in creatures)


@EXAMPLES
@given(sessions("step"))
def test_no_die_is_above_its_original_size(session):
    for player, _ in records("step", session):
        for creature in player.ledger.table.creatures:
            for now, original in DIE_FIELDS.values():
                assert getattr(creature, now) <= getattr(creature, original) <= 12
            assert creature.die in SIZES
            assert (creature.fate in DOWN_TEXTS) == (creature.state == DOWN)


@EXAMPLES
@given(sessions("pool"))
def test_hit_dice_stay_within_the_level_and_the_master_player_is_never_outranked(session):
    for player, _ in records("pool", session):
        table = player.ledger.table
        for creature in table.creatures:
            assert 0 <= creature.hit_dice <= creature.level <= 50
            assert (creature.hit_dice == 0) == (creature.state == DEAD)
        if table.master:
            living = [one for one in table.side(PARTY) if one.state != DEAD and not one.follower]
            assert table.find(table.master) in living
            assert table.find(table.master).level == max(creature.level for creature in living)


def earned(table):
    """All of the party's XP, with what has been spent on levels."""
    players = table.side(PARTY)
    spent = sum(xp_for_next_level(n) for p in players for n in range(1, p.level))
    return sum(Fraction(exact.text(p.xp)) for p in players) + (table.xp == "spend") * spent


@EXAMPLES
@given(sessions("pool"))
def test_no_xp_is_made_or_lost_by_a_split(session):
    for player, record in records("pool", session):
        before = player.ledger.table
        story = tell(record, before)
        by_hand = story.verb == "set" and story.answer("creature").side == PARTY
        changes_the_party = story.verb in ("add", "replace", "remove", "hire", "side")
        if by_hand or changes_the_party or story.verb in ("rule", "undo", "redo"):
            continue
        after = before.copy()
        after.apply(record.changes)
        if any(
            one.side == PARTY for one in story.added
        ):  # a player who changed sides is back, with their XP
            continue
        killed = [foe for foe in before.side(FOE) if foe.state != DEAD and _is_dead(after, foe)]
        on_offer = sum(10 * foe.level * foe.die for foe in killed)  # P12
        if story.verb == "leave":
            on_offer += before.haul  # P13
        gained = earned(after) - earned(before)
        if _can_share(after):
            assert gained == on_offer
        elif story.verb in ("spring", "harm") and _can_share(before):
            # It killed the last who could share. The next test checks the exact amount.
            assert 0 <= gained <= on_offer
        else:
            assert gained == 0


def _is_dead(table, creature):
    return bool(table.find(creature.id)) and table.find(creature.id).state == DEAD


def _can_share(table):
    return any(one.standing() and one.half_shares() for one in table.side(PARTY))


@pytest.mark.parametrize(("victims", "xp"), [(["Goblin", "Ann"], "60"), (["Ann", "Goblin"], "0")])
@pytest.mark.parametrize("verb", ["spring", "harm"])
def test_harm_that_kills_both_pays_a_player_only_for_a_foe_that_dies_first(verb, victims, xp):
    scene = Scene("pool")
    scene.do("add", "Fighty", "Ann")
    scene.do("foe", "Goblin")
    if verb == "spring":
        scene.do("spring", ["Pit", "harm", [1]], victims)
    else:
        scene.do("harm", victims[0], 1, victims[1:])
    assert (scene.state("Ann"), scene.state("Goblin"), scene.xp("Ann")) == ("dead", "dead", [xp])


@given(st.lists(st.fractions(max_denominator=10**6), min_size=2, max_size=2))
def test_exact_sums_agree_with_fractions(pair):
    first, second = (exact.ratio(part.numerator * 6, part.denominator * 6) for part in pair)
    assert exact.text(exact.add(first, second)) == str(pair[0] + pair[1])
    assert exact.text(exact.subtract(first, second)) == str(pair[0] - pair[1])


@pytest.mark.parametrize("game", GAMES)
def test_random_play_takes_every_action_and_is_refused_every_action(game):
    taken, refused = Counter(), Counter()
    verbs = {"undo", "redo", *(action.verb for action in load_game(game).actions)}
    for seed in range(200):
        player = RandomPlayer(random_ledger(game, seed), seed)
        for _ in range(400):
            verb, args = player.move()
            try:
                player.ledger.append(player.attempt(verb, args))
                taken[verb] += 1
            except Refused:
                refused[verb] += 1
        if set(taken) == set(refused) == verbs:
            break
    assert set(taken) == set(refused) == verbs
    assert seed < 25, "the properties' examples would be too few to reach every action"


@pytest.mark.parametrize("game", GAMES)
def test_a_wrong_answer_in_any_place_is_refused_or_understood(game):
    player = RandomPlayer(random_ledger(game, 1), 1, wrong=0)
    ledger = player.ledger
    untried = {action.verb for action in ledger.game.actions}
    while untried:
        verb, args = player.move()
        try:
            record = player.attempt(verb, args)
        except Refused:
            continue
        for at in range(len(args) if verb in untried else 0):
            for wrong in WRONG:
                try:
                    other = player.attempt(verb, [*args[:at], wrong, *args[at + 1 :]])
                except Refused:
                    continue
                tell(ledger.read(other.line), ledger.table)
                ledger.table.copy().apply(other.changes)
        player.records[record.number] = record
        untried.discard(verb)
        ledger.append(record)
        assert ledger.head < 50000, untried
