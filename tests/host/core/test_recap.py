"""The recap is prose: in order, varied, and with everyone who came."""

import re

import pytest

from hitdice.core.live import LiveCampaign
from hitdice.core.players.chronicle import Event
from hitdice.core.players.creatures import Group
from hitdice.core.recap import paragraphs
from hitdice.core.session import Target
from hitdice.tui.story import story_choices


def recap(hit):
    return hit.json("recap")["text"]


def test_an_ordinary_evening(pool):
    pool("add Brand --class Fighty", "add Mira --class Spelly", "add Odo --class Holy")
    pool("room add 1 Gatehouse --foe '2 Goblins' --treasure 30", "room add 2 Pantry")
    pool("room add 3 'The Long Stair'", "room add 4 Crypt --foe Mummy", "note The reeve pays well")
    pool("room enter 1", "attack Brand 'Goblin 1' --dice 9,1", "foe Orc")
    pool("attack Orc Mira --dice 8,1", "attack Odo Orc --dice 8,1", "flee 'Goblin 2'", "end")
    pool("room enter 2", "room enter 3", "add Pip --class Searchy", "room enter 4", "flee --party")
    assert recap(pool).split("\n\n") == [
        "The reeve pays well. In the Gatehouse, the party runs into two Goblins. An Orc joins the "
        "fight. Mira dies, slain by the Orc. Odo fells the Orc. A Goblin runs away. "
        "The party wins. They gather up 30 gold.",
        "The party enters the Pantry. The way leads on to the Long Stair. Pip joins the party. "
        "They come to the Crypt, where a Mummy awaits them. The party flees.",
        "It is day 1, and Brand, Odo and Pip are outside the Crypt. There is 30 gold still to "
        "share. Foes still hold the Crypt.",
    ]


def test_leaving_twice_in_a_row_is_told_once(pool):
    pool("add Ann --class Fighty", "loot 10", "leave", "leave")
    assert recap(pool).count("leaves the dungeon") == 1


def test_a_victory_comes_after_its_deaths_and_before_its_levels(pool):
    pool("add Ann --class Fighty", "add Bo --class Holy", "set Ann xp 1999", "foe Orc")
    pool("attack Orc Bo --dice 8,1", "attack Ann Orc --dice 9,1", "note All is still", "end")
    assert recap(pool).startswith(
        "The party meets an Orc. Bo dies, slain by the Orc. Ann fells the Orc, and the party wins. "
        "Ann reaches level 2. All is still."
    )


def test_someone_who_arrives_late_or_on_a_later_evening_is_mentioned(step):
    step("add Ann", "add Bo", "absent Bo", "roll d6", "evening Second", "add Cy", "add Di")
    step("roll d6", "absent Bo --no")
    assert recap(step).startswith("Cy and Di join the party. Bo catches up with the party.")
    assert "join" not in step.json("recap --evening 1")["text"]


def test_a_fight_that_spans_two_evenings_is_told_once_in_each_as_far_as_it_went(pool):
    pool("add Ann --class Fighty", "foe Orc", "attack Ann Orc --dice 1,8", "evening")
    assert recap(pool).endswith("The party still faces the Orc.")
    pool("attack Ann Orc --dice 9,1", "evening", "end", "roll d6")
    second, third = (pool.json(f"recap --evening {n}")["text"] for n in (2, 3))
    assert second.startswith(
        "The fight with the Orc goes on. Ann fells the Orc, and the party wins."
    )
    assert "Orc" not in third


def test_like_fights_are_not_told_alike(pool):
    pool("add Ann --class Fighty")
    for number in (1, 2, 3):
        pool(f"room add {number} --foe Kobold --treasure 5", f"room enter {number}")
        pool("attack Ann Kobold --dice 9,1", "end")
    sentences = re.findall(r"[^.\s][^.]*", re.sub(r"\d", "", recap(pool)))
    assert len(set(sentences)) == len(sentences) >= 9


@pytest.mark.parametrize(
    ("group", "words"),
    [
        (Group("Mummy", 2, "a"), "two Mummies"),
        (Group("Candle Thief", 3, "a"), "three Candle Thieves"),
        (Group("Sack Man", 13, "a"), "13 Sack Men"),
        (Group("Lord of Bones", 2, "a"), "two Lords of Bones"),
        (Group("Owlbear", 1, "a"), "an Owlbear"),
        (Group("The Miller", 1, "the"), "the Miller"),
        (Group("Grukk the Vile", 1, "the"), "Grukk the Vile"),
        (Group("{who} [a|b]"), "{who} [a|b]"),
    ],
)
def test_foes_are_named_as_a_reader_would(group, words):
    [[sentence]] = paragraphs([Event(1, "fight", [group])])
    assert sentence.text == f"The party meets {words}."


def test_it_does_not_make_two_killers_one_or_put_a_wanderer_in_an_empty_room(pool):
    pool("add Ann --class Holy --level 3", "add Bo --class Holy", "add Cy --class Holy")
    pool("room add 1 'Behind the Falls'", "room enter 1", "roll d6", "foe Orc --count 2")
    pool("attack 'Orc 1' Bo --dice 9,1", "attack 'Orc 2' Cy --dice 9,1", "harm 'Orc 1'")
    pool("attack Ann 'Orc 2' --dice 8,8,8,1", "end", "day")
    assert recap(pool).startswith(
        "The party enters the place called Behind the Falls. The party meets two Orcs. Bo dies, "
        "slain by an Orc. An Orc strikes, and Cy dies. Ann fells the last Orc, and the party wins."
        "\n\nIt is day 2"
    )


def test_preparation_and_a_foe_that_was_removed_at_once_are_left_out(pool):
    pool("add Ann --class Holy", "add Bo --class Holy", "set Ann xp 5000", "note It begins")
    pool("foe Dragon", "remove Dragon", "harm Bo --pool 1d20 --dice 20,1")
    assert recap(pool) == "It begins. Bo dies, slain by a trap.\n\nIt is day 1, and Ann is alone."


def test_a_trap_for_everyone_and_the_sharing_of_the_haul(pool):
    pool("add Ann --class Holy --level 2", "add Bo --class Holy", "add Cy --class Holy")
    pool("room add 1 Hall --treasure 1200 --trap 'Darts: harm 1'", "room enter 1")
    pool("room trap --party", "loot", "leave")
    assert recap(pool).startswith(
        "The party enters the Hall. The party runs into a trap, the Darts. Bo and Cy die, slain by "
        "the trap. They find 1,200 gold. The party leaves the dungeon, and a share of the haul is "
        "1,200 gold."
    )


def test_the_dm_screen_shows_a_long_recap_a_page_at_a_time(pool):
    pool("add Ann --class Holy", *[f"note {word * 80}" for word in ("rain ", "wind ", "snow ")])
    with LiveCampaign(Target().path, offline=True) as live:
        choices = story_choices(live.scene(), live.session)
        pages = list(next(choice for choice in choices if choice.label == "Recap").value())
    assert [page.choices[0].label for page in pages] == ["Go on", "Go on", "Close"]
    assert " ".join(page.prompt for page in pages).split() == recap(pool).split()
