"""The printable page, and the chronicle behind it."""

from html.parser import HTMLParser
from pathlib import Path

import pytest

from hitdice.campaign import history
from hitdice.campaign.store import Campaign
from hitdice.core.players.chronicle_reader import read_chronicle
from hitdice.sync.replacing import replacing
from hitdice_rules import exact
from tests.rigs.command_line import Shell
from tests.rigs.random_play import RandomPlayer, TypicalPlayer, random_ledger
from tests.rigs.sample_files import played, saved
from tests.tiers import FULL

pytestmark = pytest.mark.usefixtures("own_folder")

HOSTILE = ["<script>alert(1)", '"><img src=x>', "</style></svg>", "&amp; Sons"]


class Page(HTMLParser):
    def __init__(self, name="campaign.html"):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(Path(name).read_text("utf-8"))
        self.text = " ".join(" ".join(self.texts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.texts.append(data)


def chronicle(for_dm=False):
    with Campaign.open(Path("a.hitdice")) as campaign:
        return read_chronicle(campaign, for_dm=for_dm)


@pytest.fixture
def hit():
    return Shell("--offline -c a.hitdice")


@pytest.fixture
def fought(pool):
    pool("add Brand --class Fighty", "add Mira --class Spelly", "add Odo --class Holy")
    pool("room add 1 Vault --foe '2 Orcs' --treasure 30", "room enter 1")
    pool("attack Brand 'Orc 1' --dice 9,1", "attack 'Orc 2' Mira --dice 9,1")
    pool("attack Odo 'Orc 2' --dice 1,9", "attack Brand 'Orc 2' --dice 9,1", "end")
    return pool


def test_a_fight_is_summed_up(fought):
    fought("report")
    text = Page().text
    assert "2 × Orc Room 1: Vault Fell: Mira Won 4 1 200 30" in text
    assert "Brand Fighty 1 83 1/3 +83 1/3 2 of 2 2 0" in text
    assert "† Mira Level 1 Spelly Slain by Orc on day 1" in text


def test_what_was_undone_did_not_happen(fought):
    fought("undo 4")
    story = chronicle(for_dm=True)
    assert (story.deaths, story.kills, story.undone) == ([], 1, 4)
    assert story.fights[0].outcome == "Unfinished"
    fought("redo 1")
    assert len(chronicle().deaths) == 1


def test_someone_who_is_revived_is_not_among_the_fallen(fought):
    fought("set Mira state up")
    assert chronicle().deaths == []


def test_each_way_that_a_fight_ends_has_its_word(pool):
    pool("add Odo --class Holy", "foe Orc", "flee --party", "foe Orc", "end")
    pool("foe Orc", "harm Orc", "foe Kobold", "harm Odo")
    assert [f.outcome for f in chronicle().fights] == ["Fled", "Broken off", "Won", "Lost"]


def test_a_step_game_death_goes_back_to_the_blow(step):
    step("add Pip --die d4", "foe Toad", "attack Toad Pip --dice 1", "set Pip state dead")
    assert [death.cause for death in chronicle().deaths] == ["Giant Toad"]


@pytest.mark.parametrize("game", ["pool", "step"])
def test_names_stay_text_and_the_page_needs_nothing_else(hit, game):
    hit(f"new --game {game}")
    for name in HOSTILE:
        hit(f"add '{name}'" + " --class Holy" * (game == "pool"))
    hit("room add 1 '<iframe>'", "room enter 1")
    hit("foe --name '<a href=x>' " + ("--pool 1d4" if game == "pool" else "--die d4"))
    hit(f"set '{HOSTILE[0]}' state dead", "report --title '</title><video>'")
    page = Page()
    assert not {"script", "img", "iframe", "a", "video", "link"} & set(page.tags)
    assert not {"src", "href"} & page.attributes and "url(" not in page.text
    for name in [*HOSTILE, "<a href=x>", "Room 1: <iframe>", "</title><video>"]:
        assert name in page.texts


def test_a_campaign_with_nothing_in_it_has_a_report(pool):
    pool("report")
    assert "Not a blow was struck" in Page().text
    assert "0 evenings" in pool.refused("report --evening")


@pytest.mark.parametrize("game", ["pool", "step"])
@pytest.mark.parametrize("seed", range(40 if FULL else 3))
def test_any_history_has_a_report_that_agrees_with_the_table(hit, game, seed):
    table = played("a.hitdice", game, RandomPlayer, seed, 400).table
    hit("report", "report part.html --from 150 --to 300", "export --format md")
    living = {
        one.id: (one.name, table.game.card(table, one))
        for one in table.side(0)
        if one.state != 2 and not one.follower
    }
    heroes = chronicle().heroes
    assert {
        at: (hero.character.name, hero.character.card)
        for at, hero in heroes.items()
        if hero.left_at_step is None
    } == living


def test_every_xp_paid_for_a_kill_is_in_some_fight():
    ledger = random_ledger("pool", 1)
    player = TypicalPlayer(random_ledger("pool", 1), 1)
    with Campaign.create(Path("a.hitdice"), ledger) as campaign, campaign.transaction():
        campaign.append(ledger, list(player.play(1500)))
        stories = (entry.story() for entry in history.forwards(campaign))
        inherited = sum(exact.whole(s.answers[0].gold) for s in stories if s.verb == "replace")
    story = chronicle()
    earned = sum(hero.gained for hero in story.heroes.values())
    assert (
        earned - inherited
        == sum(fight.xp for fight in story.fights) + story.gold - ledger.table.haul
        > 0
    )


def test_a_long_campaign_lists_its_hardest_fights_unless_asked_for_all(hit):
    played("a.hitdice", "pool", TypicalPlayer, 1, 1000)
    fights = hit.json("report")["fights"]
    hit("report all.html --all")
    assert Page("all.html").tags.count("tr") - Page().tags.count("tr") == fights - 40 > 0


def test_evenings_are_parted_by_a_long_break_and_preparation_joins_the_next(fought):
    fought("foe Kobold", "attack Brand Kobold --dice 9,1")
    with Campaign.open(Path("a.hitdice")) as campaign:
        for after in (9, 10):
            campaign.database.run("UPDATE records SET time = time + 86400 WHERE number > ?", after)
    evenings = fought.json("report --list")["evenings"]
    assert [(evening["from"], evening["to"]) for evening in evenings] == [(1, 9), (10, 11)]
    assert fought.json("report --evening")["file"] == "evening-2.html"
    fought("report --evening friday.html")
    text = Page("friday.html").text
    assert "Kobold" in text and "Orc" not in text and "Mira" not in text
    assert fought.json("report --evening 1")["deaths"] == 1
    assert "Kobold" not in Page("evening-1.html").text


def test_a_gap_in_the_history_is_owned_up_to():
    player = TypicalPlayer(random_ledger("pool", 2), 2)
    with Campaign.create(Path("a.hitdice"), player.ledger) as campaign, replacing(campaign, []):
        campaign.append(campaign.ledger(), list(player.play(50)))
        assert len(list(player.play(70))) == 70
        campaign.begin_stretch(player.ledger)
        campaign.append(campaign.ledger(), list(player.play(50)))
    Shell("--offline")("-c a.hitdice export a.json", "import a.json", "report")
    assert "From 100 actions. Not in this laptop's history: 70 actions." in Page().text


def test_a_report_replaces_an_earlier_one_but_no_other_file(fought):
    fought("report", "report")
    assert "--force" in fought.refused("report " + saved("index.html", "<p>Mine"))
