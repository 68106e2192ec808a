"""Real dice, records, snapshots, undo and redo."""

from binascii import crc32

from hitdice_rules.dice import Dice, Generator, NeedFaces
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import LOST_RECORD, Record, dump
from hitdice_rules.refusal import Damaged, Refused, TooNew
from hitdice_rules.story import tell
from tests.rigs.random_play import TypicalPlayer
from tests.rigs.rule_scene import Scene, pool, raised, rows, step


def attack(s, dice, attacker="Brand", target="Orc", laptop_id=""):
    return s.ledger.perform("attack", [s[attacker].id, s[target].id], dice, laptop_id)


def test_real_dice_7_and_11_for_2d10_are_refused_and_nothing_changes():
    s = pool("Brand", "Orc", level=2)
    s.refuses("A d10 cannot show 11", "attack", "Brand", "Orc", faces=(7, 11, 1))
    s.refuses("cannot show 0", "attack", "Brand", "Orc", faces=(7, 7, 0))


def test_too_few_or_too_many_faces_are_refused():
    s = pool("Mira", "Orc Chief")
    s.refuses("Orc Chief's 2d10", "fireball", "Mira", "Orc Chief", faces=(7, 1))
    s.refuses("Too many faces", "fireball", "Mira", "Orc Chief", faces=(7, 1, 1, 1))


def test_a_player_with_real_dice_is_asked_and_the_foes_roll_is_not_made_again():
    s = pool("Brand", "Dragon", level=2)
    assert s.do("real", "Brand").title == "Brand rolls real dice"
    dice = Dice(Generator(b"seed"))
    for _ in range(2):
        need = raised(NeedFaces, attack, s, dice, "Dragon", "Brand")
        assert (need.roller, need.count, need.sides) == ("Brand", 2, 10)
    dice.supply([3, 4])
    story = s.append(attack(s, dice, "Dragon", "Brand"))
    twin = Generator(b"seed")
    assert story.throws[0].faces == [twin.face(12) for _ in range(6)]
    assert [throw.source for throw in story.throws] == ["device", "real"]
    assert story.throws[1].faces == [3, 4]


def test_an_impossible_face_can_be_given_again():
    s = pool("Brand", "Orc")
    s.do("real", "Brand")
    dice = Dice(Generator(b"seed"), [11])
    raised(Refused, attack, s, dice)
    dice.supply([10])
    assert s.append(attack(s, dice)).totals[0] == 10


def test_real_dice_are_asked_for_roll_by_roll_when_one_depends_on_another():
    s = step("Brand", "Werewolf", morale="on")
    s.do("real", "Werewolf")
    dice, before = Dice(Generator(b"seed")), rows(s.table)
    args = s.arguments("attack", ("Brand", None, "Werewolf"), {})
    for sides in (8, 6):
        assert raised(NeedFaces, s.ledger.perform, "attack", args, dice).sides == sides
        assert rows(s.table) == before
        dice.supply([1])
    assert len(s.append(s.ledger.perform("attack", args, dice)).throws) == 2


def test_recorded_dice_repeat_an_action_only_if_it_calls_for_the_same():
    s = pool("Brand", "Orc", "Goblin", "Orc Chief")
    record = attack(s, Dice(Generator(b"seed")), laptop_id="aB3xYz")
    assert [throw.source for throw in tell(record, s.table).throws] == ["laptop"] * 2
    s.do("loot", 5)
    again = s.ledger.perform("attack", record.args, Dice.recorded(record.rolls), record.id)
    assert (again.id, again.rolls, again.changes) == ("aB3xYz", record.rolls, record.changes)
    for target in ("Goblin", "Orc Chief"):
        assert "calls for" in str(
            raised(Refused, attack, s, Dice.recorded(record.rolls), "Brand", target)
        )
    fewer = raised(Refused, s.ledger.perform, "roll", [1, 10], Dice.recorded(record.rolls))
    assert "fewer dice" in fewer.reason


def test_a_laptops_action_means_the_same_after_the_table_has_moved():
    s = pool("Brand Pip")
    record = s.ledger.perform("absent", [s["Pip"].id], Dice(), "aB3xYz")
    s.do("remove", "Brand")
    s.do("absent", "Pip")
    s.append(s.ledger.perform("absent", record.args, Dice(), record.id))
    assert s["Pip"].absent


def test_a_creatures_id_comes_from_the_action_that_made_it():
    s = pool("Brand")
    s.append(s.ledger.perform("foe", ["Orc", 2], Dice(), "aB3xYz"))
    assert [creature.id for creature in s.table.creatures] == ["1a", "aB3xYza", "aB3xYzb"]


def test_an_undone_roll_stays_in_the_log_and_redo_brings_back_its_result():
    s = pool("Brand", "Orc")
    s.do("attack", "Brand", "Orc", faces=(9, 1))
    after = rows(s.table)
    story = s.undo()
    assert (story.title, story.record.args[1]) == ("Undone: Brand attacks Orc", 3)
    assert (s.ledger.head, s.state("Orc")) == (4, "up")
    story = s.redo()
    assert (story.title, story.throws) == ("Redone: Brand attacks Orc", [])
    assert rows(s.table) == after


def test_a_new_action_ends_the_chance_to_redo():
    s = pool()
    assert raised(Refused, s.undo).reason == "Nothing to undo"
    s.do("add")
    s.undo()
    s.do("day")
    assert raised(Refused, s.redo).reason == "Nothing to redo"


def test_undo_and_redo_go_40_steps_with_a_restart_at_each():
    for game in ("pool", "step"):
        s = Scene(game, advanced=True)
        player = TypicalPlayer(s.ledger, 1)
        states = [rows(s.table)]
        for _ in range(120):
            s.append(player.next_record())
            states.append(rows(s.table))
        for back in range(1, 41):
            s.restart()
            s.undo()
            assert rows(s.table) == states[-1 - back]
        for state in states[-40:]:
            s.restart()
            s.redo()
            assert rows(s.table) == state


def test_undo_stops_where_the_history_has_been_trimmed():
    s = pool("Brand")
    s.records.clear()
    assert "too far back" in raised(Refused, s.undo).reason


def test_a_record_that_this_version_cannot_explain_is_still_applied_and_told():
    s = pool("Brand")
    for code, words in ((LOST_RECORD, "damaged flash"), (999, "later version")):
        day = s.table.day
        record = Record(s.ledger.head + 1, code, [], [], [-1, 0, day, day + 1])
        assert words in s.append(record.seal(s.ledger.chain)).title
    assert s.table.day == 3


def test_a_long_record_is_written_as_a_short_one_is():
    for count in range(1, 20):
        changes = [-1, 0, ["]", "李"], [[]]] * count
        for ending in ([], [[3]], [0, "a1", 2]):
            parts = [7, 11, [], [[0, 6, 1]], changes] + ending
            body = dump(parts)
            assert Record(*parts).seal(5).line == b"%08x" % crc32(body, 5) + body


def test_action_codes_are_unique_and_leave_the_reserved_ones_free():
    for game in (pool().game, step().game):
        codes = {action.code for action in game.actions}
        assert len(codes) == len({action.verb for action in game.actions}) == len(game.actions)
        assert min(codes) == 3 and LOST_RECORD not in codes


def test_any_changed_byte_or_missing_record_is_detected():
    s = pool("Brand", "Orc")
    line = attack(s, Dice(None, (9, 1))).line
    for at in range(len(line)):
        raised(Damaged, s.ledger.read, line[:at] + bytes([line[at] ^ 1]) + line[at + 1 :])
        raised(Damaged, s.ledger.read, line[:at])
    raised(Damaged, pool().ledger.read, s.records[2].line)


def test_changes_that_do_not_fit_are_refused_whole():
    s = pool("Brand")
    before = rows(s.table)
    for bad in (
        [0, 5, 7, 8],
        [3, 5, 1, 0],
        [0, 99, 1, 0],
        [0, 5, 1, "x"],
        [0, -1, ["9z", "Nobody"], 0],
        [1, -1, 0, ["9z"]],
        [[0, 3], 8, 0, 5],
        [[0], 1, 0, 5],
        [0, 5],
    ):
        raised(Damaged, s.table.apply, [-1, 0, 1, 2] + bad)
        assert rows(s.table) == before, bad


def test_a_damaged_or_cut_snapshot_is_detected():
    lines = list(pool("Brand", "Orc").ledger.snapshot())
    for at in range(len(lines)):
        raised(Damaged, Ledger.restore, lines[:at] + lines[at + 1 :])
        raised(Damaged, Ledger.restore, lines[:at] + [lines[at] + b" "] + lines[at + 1 :])


def test_a_snapshot_in_a_later_format_is_told_apart_from_a_damaged_one():
    raised(TooNew, Ledger.restore, [b"[4]", ("%08x" % crc32(b"[4]")).encode()])
