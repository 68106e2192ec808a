"""`amend` leaves the table as if the action had gone that way the first time."""

import pytest

from hitdice.core.session import Target, open_session
from hitdice.rerun.corrected_history import amended_history
from hitdice_rules.refusal import Refused
from tests.compat.releases import Host
from tests.rigs.command_line import Shell
from tests.rigs.random_play import RandomPlayer
from tests.rigs.sample_files import played
from tests.rigs.simulated_link.ends import assert_in_step, pair
from tests.tiers import FULL

pytestmark = pytest.mark.usefixtures("own_folder")


@pytest.fixture
def fight(pool):
    """Action 4 is a hit on the Orc Chief."""
    pool("add Ann --class Fighty --level 2", "add Bob --class Holy", "foe 'Orc Chief'")
    pool("attack Ann Orc --dice 9,9,1,1", "roll 1d6 --dice 3")
    pool("attack Bob Orc --dice 8,2", "end 30", "set Ann gold 5")
    return pool


def test_later_actions_are_taken_again_and_those_that_no_longer_fit_are_named(fight):
    done = fight.json("amend 4 --dice 1,1,9,9")
    assert [(one["number"], one["title"]) for one in done["misfits"]] == [
        (6, "Bob attacks Orc Chief"),
        (7, "The fight ends"),
    ]
    assert "It now gives MISS." in done["changes"] and "2d10" in done["misfits"][0]["reason"]
    assert (fight["Bob"]["xp"], fight["Ann"]["gold"], done["haul"]) == ("0", "5", 0)
    assert fight.json("verify")["other_rules"] == []


def test_it_is_one_step_to_undo_and_stays_in_the_log(fight):
    before = fight.creatures()
    fight("amend 4 --drop")
    log = fight("log")
    assert "(dropped by 9)" in log and "Dropped: Ann attacks Orc Chief" in log
    fight("undo")
    assert fight.creatures() == before and "dropped by" not in fight("log")


def test_a_dry_run_and_a_no_change_nothing(fight):
    head = fight.json("status")["head"]
    assert "Bob's xp -100" in fight("amend 4 --drop --dry-run")
    ran = fight.run("amend 4 --drop", typed="n\n")
    assert ran.status == 1 and "No longer fits: 6" in ran.out
    assert fight.json("status")["head"] == head
    assert fight.run("amend 4 --drop", typed="y\n").status == 0


def test_a_second_amendment_keeps_the_first(fight):
    fight("amend 8 --drop", "amend 6 --dice 1,9")
    assert (fight["Ann"]["gold"], fight["Bob"]["xp"]) == ("0", "0")
    fight("amend 6 --dice 8,2")
    assert (fight["Ann"]["gold"], fight["Bob"]["xp"]) == ("0", "100")


def test_the_recap_and_the_report_tell_the_amended_story(pool):
    pool("add Ann --class Fighty", "foe Orc", "attack Orc Ann --dice 9,1", "flee Orc", "end")
    assert "Ann dies" in pool("recap")
    pool("amend 3 --dice 1,9")
    assert "dies" not in pool("recap") and pool.json("report")["deaths"] == 0


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("99 --drop", "no action 99"),
        ("4 --dice 1", "Too few"),
        ("4 --dice 1,1,1,1,1", "Too many"),
        ("4 --dice 11,1,1,1", "cannot show"),
        ("1 --dice 3", "No dice"),
        ("9 --drop", "was undone"),
        ("10 --drop", "number 9"),
    ],
)
def test_what_cannot_be_amended_says_why(fight, line, words):
    fight("day", "undo")
    assert words in fight.refused("amend " + line)


def test_an_amendment_that_meets_new_play_on_the_board_covers_that_too(tmp_path):
    table, laptop = pair(tmp_path)
    table.do("attack", "@Brand", "@Owlbear", faces=[9, 1, 1, 1])
    laptop.sync(table)
    with laptop.session() as session:
        session.amend(4, None)
    table.do("harm", "@Owlbear")
    assert "now also applies to" in " ".join(laptop.sync(table).notes)
    assert_in_step(table, laptop)
    assert table.ledger.table.creatures[-1].hit_dice == 2
    table.do("undo")
    assert table.ledger.table.creatures[-1].hit_dice == 1


@pytest.mark.parametrize("game", ["pool", "step"])
@pytest.mark.parametrize("seed", range(40 if FULL else 3))
def test_any_history_can_be_amended_and_its_corrected_form_leads_to_the_table(hit, game, seed):
    played("a.hitdice", game, RandomPlayer, seed, 150)
    with open_session(Target("a.hitdice", offline=True)) as session:
        campaign, before = session.campaign, session.ledger.state_hash()
        live = [move.number for move in session.ledger.done]
        same = session.amend(live[0], campaign.fetch(live[0]).rolls)[0]
        assert (same.record.changes, same.misfits, session.ledger.state_hash()) == ([], [], before)
        for number in live[-3::-17]:
            try:
                session.amend(number, None)
            except Refused as refusal:
                assert "already" in refusal.reason
            for entry in amended_history(campaign):
                table = entry.table
            assert [one.row() for one in table.creatures] == [
                one.row() for one in session.table.creatures
            ]
            assert (table.row(), table.remembered) == (
                session.table.row(),
                session.table.remembered,
            )
    hit(
        "-c a.hitdice verify", "-c a.hitdice log --all", "-c a.hitdice report", "-c a.hitdice recap"
    )


@pytest.fixture
def ann():
    hit = Shell()
    hit("new --game pool", "add Ann --class Fighty")
    return hit


def test_a_fight_does_not_end_if_its_foe_now_stands(ann):
    ann(
        "room add 1 Lair --foe Orc --treasure 500",
        "room enter 1",
        "attack Ann Orc --dice 9,1",
        "end",
    )
    done = ann.json("amend 3 --dice 1,9")
    assert [one["title"] for one in done["misfits"]] == ["The fight ends"]
    assert (ann["Orc"]["state"], done["haul"], done["floor"]["gold"]) == ("up", 0, 500)


def test_a_defeat_that_is_amended_away_does_not_dismiss_the_victors(ann):
    ann("room add 1 --foe Orc", "room enter 1", "attack Orc Ann --dice 9,1", "end")
    assert len(ann.json("amend 3 --dice 1,9")["misfits"]) == 1
    assert ann["Orc"]["state"] == "up"


def test_a_flight_is_from_whoever_now_stands(ann):
    ann("room add 1 --foe '2 Orcs'", "room enter 1", "attack Ann orc1 --dice 9,1", "flee --party")
    assert ann.json("amend 3 --dice 1,9")["misfits"] == []
    assert len(ann.json("room show 1")["now"]["foes"]) == 2


def test_a_signed_change_is_added_afresh(ann):
    ann("foe Orc", "attack Ann Orc --dice 9,1", "set Ann xp +10", "loot 9", "set haul +1")
    ann("amend 3 --dice 1,9", "amend 5 --drop")
    assert (ann["Ann"]["xp"], ann.json("status")["haul"]) == ("10", 1)


def test_looting_a_room_takes_the_treasure_that_is_now_rolled(ann):
    ann("room add 1 --treasure 1d6x10", "room enter 1 --dice 5", "loot")
    assert [ann.json(f"amend 2 --dice {face}")["haul"] for face in (2, 6)] == [20, 60]


def test_a_recent_action_can_be_amended_however_far_an_earlier_amendment_reached(ann):
    with open_session(Target(offline=True)) as session, session.draft() as draft:
        for _ in range(1200):
            draft.do("roll")
    ann("amend 203 --dice 1", "roll d6", "roll d6", "amend 1201 --dice 2", "amend 1204 --dice 3")
    assert "last 1,000" in ann.refused("amend 150 --drop")


def test_a_target_is_corrected_and_stays_so_when_the_dice_are(ann):
    ann("foe 2 Orcs", "foe Kobold", "attack Ann orc1 --dice 9,1")
    assert "now Ann attacks Orc 2" in ann("amend 4 --target orc2")
    assert (ann["Orc 1"]["state"], ann["Orc 2"]["state"]) == ("up", "dead")
    assert "--dice" in ann.refused("amend 4 --target Kobold")
    ann("amend 4 --target Kobold --dice 1,4", "amend 4 --dice 9,4")
    assert [one["state"] for one in ann.creatures().values()] == ["up", "up", "up", "dead"]
    assert "names no target" in ann.refused("amend 2 --target Kobold")
    assert "one target" in ann.refused("amend 4 --target orc1 orc2")


def test_an_amendment_of_release_1_1_is_told_as_it_was_played(source_of, tmp_path):
    with Host(source_of("1.1")) as old:
        for line in (
            *("new --game pool", "add Ann --class Fighty", "foe Orc", "attack Ann Orc --dice 9,1"),
            *("end", "amend 3 --dice 1,9", "foe Kobold", "attack Ann Kobold --dice 9,1"),
        ):
            old.json(tmp_path, f"--offline -c old {line}")
    hit = Shell(f"--offline -c {tmp_path / 'old'}")
    assert "meets an Orc. The fighting stops." in hit.json("recap")["text"]
    hit("amend 7 --dice 1,4")
    assert list(hit.creatures()) == ["Ann", "Kobold"]


def test_loot_that_an_amendment_of_release_1_1_left_after_a_defeat_stays(source_of, tmp_path):
    with Host(source_of("1.1")) as old:
        for line in (
            *("new --game pool", "add Ann --class Fighty", "foe Orc", "roll 1d6 --dice 3"),
            *("attack Orc Ann --dice 1,9", "loot 30", "amend 4 --dice 9,1"),
        ):
            old.json(tmp_path, f"--offline -c old {line}")
    done = Shell(f"--offline -c {tmp_path / 'old'}").json("amend 3 --dice 5")
    assert (done["outcome"], done["misfits"], done["haul"]) == ("defeat", [], 30)


def test_a_loot_still_fits_when_the_rooms_treasure_is_amended_upwards(pool):
    pool("add Ann --class Fighty", "room add 1 --treasure 2d6", "room enter 1 --dice 3,3")
    pool("loot 1", "loot 50")
    amended = pool.json("amend 2 --dice 6,6")
    assert (amended["misfits"], amended["haul"]) == ([], 51)


def test_attacks_after_one_that_needs_another_die_say_why_they_no_longer_fit(step):
    step("add Ann", "add Bob", "foe Werewolf", "declare Werewolf Ann --with 'All attacks'")
    step("declare Ann Werewolf", "declare Bob Werewolf", "resolve --dice 8,8,8,8,8")
    first, *others = [one["reason"] for one in step.json("amend 7 --dice 1")["misfits"]]
    assert "1d6" in first and set(others) == {"It comes after an attack that must be rolled again"}


def test_the_preview_names_a_new_master_player(pool):
    pool("add Ann --class Fighty --level 3", "add Bo --class Holy --level 2", "harm Ann 3")
    assert "Master Player none → Ann" in pool("amend 3 --drop --dry-run")


def test_a_declared_attack_takes_its_roll_to_the_corrected_target():
    hit = Shell()
    hit("new --game step", "add Ann", "add Bo", "foe Orc --die 8 -n 2", "declare --foes")
    hit("declare Ann orc1", "declare Bo --move")
    assert "Ann's declaration Plain attack at Orc 1 → Plain attack at Orc 2" in hit(
        "amend 5 --target orc2 --dry-run"
    )
    hit("resolve --dice 6,6,1")
    hurt, whole = hit["Orc 1"]["die"], hit["Orc 2"]["die"]
    assert hurt != whole
    assert "now at Orc 2" in hit("amend 5 --target orc2")
    assert (hit["Orc 1"]["die"], hit["Orc 2"]["die"]) == (whole, hurt)
    assert "names no target" in hit.refused("amend 6 --target orc2")
    assert "cannot be amended" in hit.refused("amend 4 --target Ann")
