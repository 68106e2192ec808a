"""What a player sees and can count on."""

import pytest

from hitdice.virtual.screen_text import read
from hitdice_device import boot, upkeep
from hitdice_device.app import App
from hitdice_device.hardware import BRIGHT, DIM, OFF
from hitdice_rules.game import GAMES
from tests.rigs.virtual_board.bench import Bench
from tests.rigs.virtual_board.fingers import Fingers
from tests.rigs.virtual_board.first_fight import fight, meet_the_orcs
from tests.rigs.virtual_board.masher import LIBRARIES


def test_a_first_fight_survives_a_power_cut(party):
    meet_the_orcs(party)
    fight(party)
    assert [player.xp for player in party.table.side(0)] == [80] * 4
    party.home()
    before = party.bench.frame
    party.bench.power_cycle()
    assert party.bench.frame == before


def test_a_result_is_on_flash_before_any_pixel_of_it(party, monkeypatch):
    meet_the_orcs(party)
    party.press("ok")
    bench, heads = party.bench, []
    head = bench.app.ui.ledger.head
    saved = type(bench.app.journal)
    before = bench.frame

    def show(frame, pages):
        if frame[:-8] != before[:-8]:  # more than the hourglass
            heads.append(saved(bench.hardware).ledger.head)

    monkeypatch.setattr(bench.display, "show", show)
    party.press("ok")
    assert heads and set(heads) == {head + 1}


def test_holding_back_undoes_one_action_and_says_which(party):
    meet_the_orcs(party)
    party.press("ok", "ok")
    party.bench.hold("back", 5000)
    assert party.bench.shows("Undone Redo: in menu Brand attacks Orc Chief")
    assert len(party.table.creatures) == 7
    party.menu("Redo")
    assert party.bench.shows("Redone Brand attacks Orc Chief")


def test_undo_goes_forty_steps_back_across_a_restart(party):
    states = []
    for _ in range(40):
        states.append(party.bench.app.ui.ledger.state_hash())
        party.menu("New day")
    party.bench.power_cycle()
    for state in reversed(states):
        party.undo()
        assert party.bench.app.ui.ledger.state_hash() == state


def test_each_moment_is_shown(party):
    party.act("set", ["Brand", "xp", 1990])
    party.act("foe", ["Orc Chief"])
    party.act("attack", ["Brand", "Orc Chief"], 10, 1, 1)
    assert party.bench.shows("HIT") and party.bench.shows("Orc Chief: last Hit Die!")
    party.act("attack", ["Brand", "Orc Chief"], 10, 1)
    assert party.bench.shows("KILL") and party.bench.shows("Orc Chief dies • +50 XP each")
    party.press("ok")
    assert party.bench.shows("Brand LEVEL 2")
    party.press("ok")
    assert party.bench.shows("Brand MASTER")
    party.press("ok")
    assert party.title() == "Victory! End fight"


def test_a_card_has_movement_range_what_is_left_and_xp_to_go(party):
    party.choose("Mira")
    said = party.bench.text()
    party.press("down")
    for fact in ('Moves 4"', 'Range 4"', "2 of 2 fireballs left", "2000 to level 2"):
        assert fact in said + party.bench.text()


def test_real_dice_are_asked_for_and_marked(party):
    meet_the_orcs(party)
    party.options("Brand", "Real dice")
    party.press("ok", "ok")
    head = party.bench.app.ui.ledger.head
    assert party.title() == "Brand: roll 1d10"
    party.press("up", "up", "ok")
    assert party.bench.shows("Orc Chief real 7") and party.bench.shows("[d10: 7]")
    mine, theirs = party.bench.app.journal.fetch(head + 1).rolls
    assert mine[1:] == [-10, 7] and theirs[1] == 10


def test_backing_out_of_real_dice_changes_nothing(party):
    meet_the_orcs(party)
    party.options("Brand", "Real dice")
    head = party.bench.app.ui.ledger.head
    party.press("ok", "ok", "back")
    assert party.bench.app.ui.ledger.head == head and party.lit() == "Attack → Orc Chief"


def test_the_threat_range_is_explained_and_the_shield_choice_survives_a_power_cut(stepping):
    stepping.act("attack", ["Werewolf", "Bite", "Ann"], 4)
    assert stepping.bench.shows("[d8: 4!] Hurt on 1–4 3 +2 bite −1 helmet")
    stepping.bench.power_cycle()
    assert stepping.title() == "Ann: Sunder shield?"
    stepping.press("ok")
    stepping.choose("Sunder last shield")
    assert (stepping.named("Ann").die, stepping.named("Ann").items) == (8, ["Helmet"])


def test_last_rounds_declarations_are_offered_again(stepping):
    stepping.home()
    stepping.press("ok", "ok", "ok")
    for _ in range(4):
        stepping.act("resolve", [], 8)
    assert stepping.bench.shows("OK Round 2")
    stepping.press("ok", "ok")
    assert stepping.bench.shows("Declared as before Werewolf All attacks→Ann")


@pytest.mark.parametrize("name", ["Bo", "D'Arcy McFee", "R2", "Zoë"])
def test_a_name_can_be_spelled(party, name):
    party.options("Pip", "Rename", "Spell it…")
    party.press("ok", "ok", "back")
    party.spell(name)
    assert party.table.creatures[2].name == name


def test_names_that_the_font_lacks_look_different(party):
    frames = set()
    for name in ("Éowyn", "Eowyn", "D'Arcy", "李", "王"):
        party.act("rename", [party.table.creatures[0].id, name])
        party.bench.wait(2000)
        frames.add(party.bench.frame)
    assert len(frames) == 5


def test_gold_is_set_by_tens_and_then_ones(party):
    party.menu("Loot")
    party.press("up", "up", "ok", "down", "ok")
    assert party.table.haul == 19


def test_a_room_is_only_a_number_until_it_is_entered(party, tmp_path):
    (tmp_path / "flash" / "library").write_text(LIBRARIES["pool"], encoding="utf-8")
    party.bench.power_cycle()
    party.press("ok")
    assert party.bench.lines()[1:3] == ["Room 1", "Room 7"]
    party.press("ok")
    assert party.title() == "Room 1: The Gate" and party.table.in_fight()
    party.menu("DM's hand", "This room", "Pit", "Odo")
    assert party.title() == "A trap attacks Odo"


def test_the_other_games_homebrew_is_marked_and_refused(stepping, tmp_path):
    (tmp_path / "flash" / "library").write_text(LIBRARIES["pool"], encoding="utf-8")
    stepping.menu("Add foe")
    stepping.press("up", "up")
    assert stepping.lit() == "Unusable"
    stepping.press("ok")
    assert stepping.bench.shows("for the other game") and len(stepping.table.creatures) == 2


def test_homebrew_is_in_the_menus(stepping, tmp_path):
    (tmp_path / "flash" / "library").write_text(LIBRARIES["step"], encoding="utf-8")
    stepping.menu("Add foe", "Bog Wight 李")
    stepping.number(1)
    stepping.options("Ann", "Equip", "Moon Knife")
    assert stepping.named("Bog Wight 李").die == 10
    assert stepping.named("Ann").items[-1][0] == "Moon Knife"


def test_history_shows_undone_rolls_with_their_faces(party):
    meet_the_orcs(party)
    party.press("ok", "ok")
    shown = party.bench.lines()[:-1]
    party.undo()
    party.menu("History")
    assert party.lit() == "Undone: Brand attacks Orc Chief"
    party.press("down", "ok")
    assert party.bench.lines()[:-1] == shown


def test_any_press_skips_the_tumble_and_does_nothing_else(party):
    meet_the_orcs(party)
    party.press("ok")
    party.bench.press("ok", pause=0)
    head = party.bench.app.ui.ledger.head
    assert party.bench.shows("OK skip")
    party.bench.press("ok", pause=0)
    assert party.bench.shows("[d10:") and party.bench.app.ui.ledger.head == head


def test_the_tumble_stays_off(party):
    meet_the_orcs(party)
    party.menu("Settings", "Dice tumble")
    party.bench.power_cycle()
    party.bench.press("ok", "ok", pause=0)
    assert party.bench.shows("[d10:")


def test_an_aim_is_forgotten_even_if_the_table_had_to_make_room_meanwhile(party):
    party.act("foe", ["Goblin", 2])
    party.home()
    party.press("down", "down", "ok")
    assert party.bench.shows("Attack → Goblin 2")
    party.bench.app.ui.home = None
    party.press("back", "up", "up", "ok")
    assert party.bench.shows("Attack → Goblin 1")


def test_the_buzzer_can_be_muted(tmp_path):
    fingers = Fingers(Bench(tmp_path, buzzer=True))
    fingers.press(*["ok"] * 13)  # a party
    fingers.menu("Roll dice")
    fingers.press("ok")
    assert fingers.bench.system.last_sound == "roll"
    fingers.menu("Settings", "Sound")
    fingers.bench.system.last_sound = ""
    fingers.menu("Roll dice")
    fingers.press("ok")
    assert fingers.title() == "Roll 1d20" and not fingers.bench.system.last_sound


def test_direct_keys_roll_even_before_a_game_is_chosen(tmp_path):
    bench = Bench(tmp_path, buttons=("push", "d6", "roll", "undo"))
    bench.press("d6", "roll", "roll")
    assert bench.lines()[0] == "Roll 1d6" and bench.app.ui.ledger.head == 2
    bench.press("undo")
    assert bench.lines()[0].startswith("Undone")


@pytest.mark.parametrize("clock", [0, 2**30 - 100_000])
def test_the_display_dims_then_sleeps_and_waking_does_nothing_else(party, clock):
    bench = party.bench
    bench.system.clock = clock
    party.press("down", "up")
    frame = bench.frame
    bench.wait(upkeep.DIM_AFTER + 2000)
    assert bench.display.level == DIM
    bench.wait(upkeep.SLEEP_AFTER)
    assert bench.display.level == OFF
    bench.hold("back")
    assert (bench.display.level, bench.frame, bench.app.ui.ledger.head) == (BRIGHT, frame, 4)


def test_a_run_of_oks_cannot_put_a_campaign_away(party):
    campaign = party.bench.app.ui.ledger.campaign
    party.menu("Settings", "Change campaign")
    party.press(*["ok"] * 9)
    assert party.bench.app.ui.ledger.campaign == campaign
    party.menu("Settings", "Change campaign", "Start a new one", "Hit Dice Dungeons")
    assert party.bench.app.ui.game.name == "step" and not party.table.creatures
    party.menu("Settings", "Change campaign", "The earlier one…")
    party.press("ok")
    assert party.bench.app.ui.ledger.campaign == campaign and len(party.table.creatures) == 4


def test_an_exception_is_saved_and_play_resumes(party, tmp_path, monkeypatch):
    meet_the_orcs(party)
    party.menu("Settings", "Quick turns")
    bench, seen = party.bench, []
    state = bench.app.ui.ledger.state_hash()
    monkeypatch.setattr(App, "_make_record", lambda *_: 1 // 0)
    start = boot.start
    monkeypatch.setattr(boot, "start", lambda *args: seen.append(start(*args)) or seen[-1])

    def nap(ms):
        raise KeyboardInterrupt

    monkeypatch.setattr(bench.system, "nap", nap)
    bench.keys.put("ok")
    with pytest.raises(KeyboardInterrupt):
        boot.run(bench.hardware, None)
    assert "ZeroDivisionError" in (tmp_path / "flash" / "crash.txt").read_text()
    assert "Something went wrong" in " ".join(read(seen[1].view.cells))
    assert seen[1].ui.ledger.state_hash() == state


def test_the_step_games_gold_is_offered_after_the_fight_and_none_is_invented(stepping):
    stepping.act("end", [])
    stepping.act("enter", [1, "", [["Goblin Guard", 1]], 34])
    stepping.act("harm", ["Goblin Guard"])
    stepping.home()
    assert stepping.title() == "Victory! End fight"
    stepping.press("ok", "ok")
    assert stepping.title() == "Share out gold"
    stepping.press("ok", "ok")
    stepping.menu("DM's hand", "Share out gold")
    stepping.press("ok")
    assert stepping.bench.shows("no gold to take")
    assert sum(one.gold for one in stepping.table.creatures) == 34


def test_after_a_defeat_ok_ends_the_fight_before_any_new_hero_comes(party):
    party.act("foe", ["Orc"])
    for name in ("Brand", "Mira", "Pip", "Odo"):
        party.act("harm", [name])
    assert party.bench.shows("The party is beaten")
    party.press("ok", "down")
    assert party.title() == "RIP Odo"
    party.press("ok")
    assert party.title() == "Defeat. End fight"
    party.press("ok")
    party.home()
    assert party.title() == "New Fighty for Brand" and not party.table.in_fight()


@pytest.mark.parametrize("game", ["pool", "step"])
def test_no_menu_replaces_a_hero_or_loots_in_a_lost_fight(blank, game):
    blank.choose(dict(GAMES)[game])
    blank.act("add", ["Fighty" if game == "pool" else 8, "Ann"])
    blank.act("enter", [1, "Hall", [[blank.table.game.bestiary[0][0], 1]], 60])
    blank.act("set", ["Ann", "state", "dead"])
    head = blank.bench.app.ui.ledger.head
    blank.options("Ann", "New character")
    assert blank.bench.shows("End the lost fight first")
    blank.menu(*["Loot"] if game == "pool" else ["DM's hand", "Share out gold"])
    assert blank.bench.shows("End the lost fight first")
    assert blank.bench.app.ui.ledger.head == head
    blank.act("end", [])
    blank.options("Ann", "New character")
    assert blank.title() == "Name?"
    blank.press("ok")
    assert [one.standing() for one in blank.table.creatures] == [True]
