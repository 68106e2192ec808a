"""The map on the table screen and on paper. HITDICE_REWRITE=1 makes the docs' picture again."""

import re
from pathlib import Path

import pytest

from tests.rigs.browser import PHONE, TV, keep, shows, table_screen
from tests.rigs.web_server import ask, serving
from tests.tiers import ROOT

pytestmark = [
    pytest.mark.needs("playwright"),
    pytest.mark.browser,
    pytest.mark.usefixtures("own_folder"),
]


@pytest.fixture
def dungeon(pool):
    pool(["import", str(ROOT / "examples/party-pool.csv")])
    pool(["room", "load", str(ROOT / "examples/salt-cellar.toml")])
    return pool


def explore(hit, *rooms):
    for room in rooms:
        hit(f"room enter {room}")
        foes = [name for name, one in hit.creatures().items() if one["side"] == "foe"]
        if foes:
            hit(["harm", *foes, "5"], "end")


def numbers(page):
    return [text for text in page.locator("#map text").all_text_contents() if text.isdigit()]


def test_the_map_is_shown_between_fights_and_grows(dungeon, visit):
    with table_screen() as (url, update):
        tv, phone = visit(url, TV), visit(url, PHONE)
        assert not tv.locator("#map").is_visible()
        explore(dungeon, 1, 2)
        update(tv, phone)
        assert numbers(tv) == numbers(phone) == ["1", "2"]
        dungeon("room enter 4")
        update(tv, phone)
        assert not tv.locator("#map").is_visible() and not phone.locator("#map").is_visible()
        dungeon("harm 'Kobold Chief' 'Kobold 1' 'Kobold 2' 5", "end")
        explore(dungeon, 5)
        update(tv, phone)
        tv.reload()  # which ends the fight's announcements
        update(tv)
        assert numbers(tv) == ["1", "2", "4", "5"]
        assert tv.locator("#map").bounding_box()["width"] > TV[0] * 0.45
        assert phone.evaluate("document.documentElement.scrollWidth") == PHONE[0]
        shows(tv, "#now", "Brine Pool")
        keep(tv, "table-map.png")


def test_no_map_keeps_it_off_the_page(dungeon):
    explore(dungeon, 1, 2)
    for options, has_map in (([], True), (["--no-map"], False)):
        with serving("--offline", "table", "--listen", "127.0.0.1:0", *options) as url:
            assert ("A map. The party" in ask(url).read().decode()) == has_map


def test_the_page_prints_each_level_from_a_new_sheet(dungeon, visit):
    dungeon("map m.html")
    page = visit(Path("m.html").resolve().as_uri(), (1000, 800))
    assert page.locator("h1").all_inner_texts() == [f"The Salt Cellar: level {n}" for n in (0, 1)]
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) in (2, 3)
