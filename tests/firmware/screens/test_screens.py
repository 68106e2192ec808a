"""What the screens show: pips, dice that add up, and what a player would want to be told."""

import re

import pytest

from hitdice.core.phrases import Phrases
from hitdice_device.storage.fill import start_game
from hitdice_device.ui.layout import INVERSE, LINE
from hitdice_device.ui.text import SMALL
from hitdice_rules.table import FOE
from tests.rigs.simulated_link.ends import Laptop
from tests.rigs.virtual_board import masher


def faces_shown(fingers):
    faces = []
    for line in fingers.bench.lines()[1:]:
        listed = re.fullmatch(r"\d+d\d+: (.*)", line)
        faces += re.findall(r"\d+", listed[1]) if listed else re.findall(r"\[d\d+: (\d+)", line)
    return [int(face) for face in faces]


def faces_on_later_pages(fingers):
    """A face is drawn, or written if it is long, and "x6" after it makes six of it."""
    faces = []
    while fingers.bench.shows("▼more"):
        fingers.press("down")
        masher.check_layout(fingers.bench)
        for word in re.sub(r"\[d\d+:|\]", "", " ".join(fingers.bench.lines()[1:-2])).split():
            faces += faces[-1:] * (int(word[1:]) - 1) if word[0] == "x" else [int(word)]
    return faces


@pytest.mark.parametrize("count", [1, 4, 7, 8, 9, 12, 30, 100])
@pytest.mark.parametrize("sides", [6, 100, 1000])
def test_the_faces_beside_a_total_are_all_of_them_or_none(party, count, sides):
    faces = [sides - at % 5 for at in range(count)]
    party.act("roll", [count, sides, 0], *faces)
    masher.check_layout(party.bench)
    assert party.bench.lines()[1] == str(sum(faces)) and faces_shown(party) in (faces, [])
    if not faces_shown(party) and count > 1:
        assert sorted(faces_on_later_pages(party)) == sorted(faces)


@pytest.mark.parametrize("level", [1, 3, 4, 6, 12, 40])
@pytest.mark.parametrize("verb", ["attack", "fireball"])
def test_so_are_those_of_an_attack(party, verb, level):
    party.act("set", ["Mira", "level", level])
    party.act("foe", ["Owlbear"])
    faces = [4] * level + [1, 2, 3]
    party.act(verb, ["Mira", "Owlbear"], *faces)
    masher.check_layout(party.bench)
    assert faces_shown(party) in (faces, [])
    assert ("fire" in [cell.text for cell in party.bench.app.view.cells]) == (verb == "fireball")


def test_a_modifier_is_shown_with_the_dice(party):
    party.act("roll", [2, 6, -3], 5, 2)
    assert party.bench.lines()[1:4] == ["4", "[d6: 5] [d6: 2]", "7 - 3"]


def test_a_dropped_die_is_struck_out_and_a_success_is_marked(stepping):
    stepping.act("risk", ["Ann", "hit", 0, "something else", "no", "advantage"], 2, 7)
    assert stepping.bench.shows("[d8: 2 dropped] [d8: 7] Fails on 1–3, advantage")


def test_good_and_bad_news_differ_from_afar(party):
    def lit():
        return [cell.text for cell in party.bench.app.view.cells if cell.style & INVERSE]

    party.act("foe", ["Orc", 2])
    party.act("attack", ["Orc 1", "Brand"], 1, 9)
    assert lit() == []
    party.act("attack", ["Brand", "Orc 1"], 9, 1)
    assert lit() == ["KILL"]
    party.act("attack", ["Orc 2", "Brand"], 9, 1)
    assert lit() == ["Orc 2 attacks\nBrand", "9", "DEAD", "1"]


def test_a_wounded_die_never_looks_like_a_healthy_one(stepping):
    stepping.act("set", ["Werewolf", "size", 10])
    stepping.act("harm", ["Werewolf"])
    stepping.home()
    assert stepping.bench.shows("Ann shield d8") and stepping.bench.shows(" d8/")


def test_more_than_six_pips_become_numbers_and_the_wall_is_shown(party):
    party.act("rule", ["advanced", "on"])
    party.act("set", ["Mira", "level", 12])
    party.act("harm", ["Mira", 5])
    party.home()
    assert party.bench.shows("Mira HD 7/12 fireballs 24/24 wall")


def test_the_cursor_skips_the_dead(party):
    party.act("harm", ["Mira"])
    party.home()
    party.press("down", "down")
    assert party.lit() == "Pip"


def test_a_long_list_says_what_is_above_and_below(party):
    party.act("foe", ["Hobgoblin Chief", 12])
    assert "▼7" in party.bench.lines() and party.bench.shows("H.Chief 1")
    party.press(*["down"] * 12)
    assert "▲10" in party.bench.lines() and party.lit() == "H.Chief 12"


def test_an_epitaph_has_level_slayer_and_day(party):
    party.act("day", [])
    party.act("foe", ["Orc"])
    party.act("attack", ["Orc", "Mira"], 9, 1)
    party.press("ok")
    assert party.bench.text().startswith("RIP Mira Level 1 Spelly Slain by Orc on day 2")


def test_a_death_in_a_trap_is_not_blamed_on_an_earlier_blow(party):
    party.act("set", ["Mira", "level", 2])
    party.act("set", ["Mira", "hit_dice", 2])
    party.act("foe", ["Orc"])
    party.act("attack", ["Orc", "Mira"], 9, 1, 1)
    party.act("spring", [["Pit", "harm", [1]], [party.named("Mira").id]])
    party.press("ok")
    assert party.bench.shows("RIP Mira") and party.bench.shows("Fell to mischance")


def test_one_who_bleeds_to_death_was_slain_by_whoever_felled_them(stepping):
    stepping.act("set", ["Ann", "die", 4])
    stepping.act("attack", ["Werewolf", "Bite", "Ann"], 1)
    stepping.act("sunder", ["Ann", "no"])
    stepping.act("end", [])
    stepping.act("tend", ["Ann", "dead"])
    stepping.press("ok")
    assert stepping.bench.shows("Slain by Werewolf")


def test_a_firebomb_offers_its_blast_and_is_announced_again_before_it_is_thrown(stepping):
    stepping.act("equip", ["Ann", "Firebomb"])
    stepping.act("foe", ["Goblin Guard", 2])
    for foe in stepping.table.side(FOE):
        stepping.act("pass", [foe.id])
    for _ in range(2):
        stepping.home()
        stepping.press("ok")
        assert stepping.bench.lines()[:2] == ["Ann shield bomb d8", "Firebomb → 3 foes 1 left"]
        stepping.press("ok")
    assert stepping.bench.shows("of 3 HIT")


def test_an_attack_that_lapses_says_so(stepping):
    stepping.act("add", [8, "Bob"])
    stepping.act("foe", ["Goblin Guard"])
    for name in ("Ann", "Bob"):
        stepping.act("declare", [name, None, [stepping.named("Goblin Guard").id]])
    stepping.act("resolve", [], 1)
    stepping.press("ok")
    assert stepping.bench.shows("Bob's attack lapses")


def test_a_lingering_condition_is_offered_for_clearing(stepping):
    stepping.act("condition", ["Ann", "tangled"])
    stepping.act("end", [])
    stepping.home()
    stepping.press("ok")
    stepping.choose("No longer tangled")
    assert stepping.named("Ann").conditions == [] and stepping.title() == "Add foe"


def test_a_nights_rest_is_a_line_for_each_sleeper(stepping):
    stepping.act("add", [12, "Bob"])
    stepping.act("end", [])
    for name, die in (("Ann", 6), ("Bob", 6)):
        stepping.act("set", [name, "die", die])
    stepping.act("day", [], 8)
    assert stepping.bench.lines()[:-1] == ["Day 2 begins real", "Ann d6→d8", "Bob d6→d10"]


def test_spelled_names_and_custom_foes_are_offered_again(party):
    party.options("Pip", "Rename", "Spell it…")
    party.spell("Rusty")
    party.act("remove", ["Rusty"])
    party.act("custom", [3, 12, "yes", "Wight", 1])
    party.bench.power_cycle()
    party.menu("Add player", "Holy", "Rusty")
    party.menu("Add foe", "Wight")
    party.number(2)
    assert party.named("Rusty").kind == "Holy"
    assert [(foe.level, foe.die, foe.undead) for foe in party.table.side(FOE)] == [(3, 12, 1)] * 3


@pytest.mark.parametrize("junk", [b"{", b"7", b'[1, [], ["pool"], ["pool", 3]]', b"\xff"])
def test_a_damaged_list_of_them_is_no_loss(party, tmp_path, junk):
    (tmp_path / "flash" / "recent.json").write_bytes(junk)
    party.menu("Add foe")
    assert party.lit() == "Kobold"


def start_another(fingers):
    fingers.menu("Settings", "Change campaign", "Start a new one", "Hit Dice Dungeons")
    fingers.act("add", [8, "Al"])


def test_the_earlier_campaign_is_listed_by_game_party_and_day(party):
    for verb, args in (
        ("day", []),
        ("rename", ["Pip", "Éowyn"]),
        ("remove", ["Mira"]),
        ("foe", ["Orc"]),
    ):
        party.act(verb, args)
    start_another(party)
    party.menu("Settings", "Change campaign", "The earlier one…")
    assert party.bench.text().startswith("Dungeons & Hit Dice day 2 Brand, Éowyn, Odo OK")


def test_rooms_that_remember_do_not_pass_for_its_creatures(party):
    for room in (1, 2, 3):
        party.act("enter", [room, "", [["Orc", 2]], 10])
        party.act("retreat", [])
    start_another(party)
    party.menu("Settings", "Change campaign", "The earlier one…")
    assert party.bench.shows("Brand, Mira, Pip, Odo OK")


@pytest.mark.parametrize("synced", [True, False])
def test_it_is_dropped_unasked_only_if_a_laptop_has_it(party, tmp_path, synced):
    if synced:
        Laptop(tmp_path / "dm.hitdice").sync(party.bench)
    start_another(party)
    party.menu("Settings", "Change campaign", "Start a new one")
    assert (party.bench.shows("No laptop has all of it") and party.lit() == "No") != synced


def test_a_laptops_campaign_does_not_push_out_the_only_copy_of_the_earlier_one(party, tmp_path):
    start_another(party)
    other = Laptop(tmp_path / "other.hitdice", "step")
    other.do("add", 8)
    assert other.sync(party.bench, "laptop").backups
    party.menu("Settings", "Change campaign", "The earlier one…")
    assert party.bench.shows("Brand, Mira, Pip, Odo")


def test_about_counts_one_action(blank):
    blank.press(*["ok"] * 4)
    blank.menu("Settings", "About")
    assert "1 action" in blank.bench.lines()


@pytest.mark.parametrize("game", ["pool", "step"])
def test_on_two_keys_every_footer_names_the_key_and_the_gesture(tmp_path, game, monkeypatch):
    def check(bench):
        foot = bench.app.view.cells[-1]
        if not foot.style & INVERSE and not bench.shows("which game?"):
            assert foot.text.startswith("K1 ") and all("hold K1 " in hint for hint in foot.right)
            assert SMALL.width(foot.text + foot.right[-1]) + 2 <= LINE, foot

    monkeypatch.setattr(masher, "check_layout", check)
    masher.mash(tmp_path, game, 5, 1500, buttons=("key0", "key1"))


@pytest.mark.parametrize("game", ["pool", "step"])
def test_nothing_is_drawn_outside_its_cell(tmp_path, game, monkeypatch):
    def check(bench):
        view, frame = bench.app.view, bench.frame
        cells = view.cells
        view.paint(cells[:1])
        view.paint(cells[::-1])
        view.paint(cells)
        assert bench.frame == frame, bench.lines()

    monkeypatch.setattr(masher, "check_layout", check)
    masher.mash(tmp_path, game, 6, 1000)


@pytest.mark.parametrize("game", ["pool", "step"])
def test_a_five_letter_name_is_whole_throughout_the_sample_fight(blank, game):
    start_game(blank.bench.app.journal, game)
    blank.bench.power_cycle()
    for verb, args in Phrases.of(blank.table.game).demo_actions:
        blank.bench.app.ui.act(verb, list(args))
        blank.bench.wait(2000)
    for _ in range(60):
        blank.home()
        if not blank.table.in_fight():
            break
        names = [cell.text.lstrip("►✓") for cell in blank.bench.app.view.cells[1:-1] if cell.right]
        assert {player.name for player in blank.table.side(0) if len(player.name) <= 5} <= {*names}
        blank.press("ok", "ok")


def test_the_question_before_a_flight_says_that_declared_attacks_still_land(stepping):
    stepping.act("foe", ["Werewolf"])
    stepping.menu("Party flees")
    assert stepping.bench.shows("That ends the fight")
    stepping.press("back")
    stepping.act("foes", [])
    stepping.menu("Party flees")
    assert stepping.bench.shows("Declared attacks land")


def test_a_nights_rest_is_suggested_when_everyone_is_down(stepping):
    stepping.act("retreat", [])
    for player in stepping.table.creatures:
        stepping.act("harm", [player.id, 5])
        stepping.act("tend", [player.id])
    stepping.bench.power_cycle()
    assert stepping.title() == "Night's rest"
