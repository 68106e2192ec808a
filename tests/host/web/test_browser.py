"""The table screen in Chromium. HITDICE_REWRITE=1 makes the docs' pictures again."""

from urllib.parse import urlsplit

import pytest

from tests.rigs.browser import PHONE, TABLET, keep, shows, table_screen
from tests.rigs.command_line import Shell
from tests.rigs.web_server import TABLE, serving

pytestmark = [pytest.mark.needs("playwright"), pytest.mark.browser]


@pytest.fixture
def hit():
    hit = Shell()
    hit("new --game pool", "add Brand --class Fighty --level 2", "add Mira --class Spelly")
    hit("foe Goblin", "foe Dragon")
    return hit


def announced(page):
    return [" ".join(text.split()) for text in page.locator("#moment p").all_text_contents()]


def stop_the_clock(page):
    """From now on, a moment ends only when the test moves the page's clock on."""
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)


def test_it_says_when_it_is_stale_and_finds_a_restarted_server(hit, visit):
    with serving(*TABLE, "--offline", "--lan") as url:
        page = visit(url)
        hit("roll 1d20 before")
        shows(page, "#now", "before")
    shows(page, "#stale", "Not live")
    hit("roll 1d20 meanwhile")
    with serving("table", "--listen", urlsplit(url).netloc, "--offline", "--lan"):
        shows(page, "#now", "meanwhile")
        assert not page.locator("#stale").is_visible()
        page.get_by_text("Join by phone").press("Enter")
        assert page.locator("#join img").evaluate("code => code.naturalWidth") > 0


def test_a_page_whose_script_cannot_run_says_that_it_is_not_live(hit, visit):
    with table_screen() as (url, _):
        page = visit(url, java_script_enabled=False)
        page.get_by_text("Not live").wait_for(state="visible")
        assert page.locator("#party").get_by_text("Brand").is_visible()


def test_a_page_that_fails_to_draw_says_that_it_is_not_live(hit, chromium):
    with table_screen() as (url, update), chromium.new_page() as page:
        page.goto(url)
        update(page)
        page.evaluate("Element.prototype.replaceWith = undefined")
        hit("roll 1d20")
        update()
        shows(page, "#stale", "could not draw")


def test_it_says_when_the_board_has_gone_and_covers_no_player(hit, visit, tmp_path):
    hit(*[f"add 'Extra {number}' --class Holy" for number in range(10)])
    with serving(*TABLE, "--port", str(tmp_path / "no-such-port")) as url:
        page = visit(url)
        shows(page, "#link", "No board")
        twelfth = page.locator("#party li").last.bounding_box()
        assert page.locator("#link").bounding_box()["y"] >= twelfth["y"] + twelfth["height"]


def test_odd_names_stay_text(hit, visit):
    names = ["<img src=x onerror=f()>", '"><script>f()</script>', "{{7*7}} &amp;", "אבג 龍 🐉"]
    with serving(*TABLE, "--offline") as url:
        early = visit(url)
        for name in names:
            hit(["add", name, "--class", "Spelly"], ["harm", name])
        hit(["roll", "1d4 # </template><b id=in>"])
        for page in (early, visit(url, PHONE)):
            shows(page, "#now h2", "</template><b id=in>")
            assert page.locator("#party bdi").all_text_contents()[2:] == names
            assert page.locator("main img, main script, #in").count() == 0


@pytest.mark.parametrize("size", [PHONE, TABLET])
def test_a_player_picks_a_character_by_keyboard_and_keeps_it(hit, visit, size):
    with serving(*TABLE, "--offline") as url:
        page = visit(url, size)
        for key in ("Tab", "ArrowDown", "ArrowDown"):
            page.keyboard.press(key)
        card = page.get_by_role("region", name="Your character")
        assert "2 of 2 fireballs left" in card.inner_text()
        hit("add Odo --class Holy", "fireball Mira Goblin --dice 1,6")
        shows(page, "#said", "Mira casts fireball at Goblin")
        assert page.evaluate("document.activeElement.tagName") == "SELECT"
        page.reload()
        assert card.get_by_text("1 of 2 fireballs left").is_visible()
        assert "Brand" not in card.inner_text()
        if size == PHONE:
            keep(page, "table-phone.png")


def test_a_phone_follows_its_player_to_a_new_character_and_says_when_there_is_none(hit, visit):
    with table_screen() as (url, update):
        page = visit(url, PHONE)
        page.locator("select").select_option(label="Mira")
        card = page.get_by_role("region", name="Your character")
        hit("harm Mira", "replace Mira Odo --class Holy")
        update(page)
        assert "Odo takes the place of Mira." in card.inner_text()
        assert "Level 1 Holy" in card.inner_text()
        hit("undo")
        update(page)
        assert "Level 1 Spelly" in card.inner_text() and "Odo" not in card.inner_text()
        hit("remove Mira")
        update(page)
        assert card.inner_text() == "Mira is no longer in the party. Choose another."


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_dice_tumble_and_a_kill_has_its_moment_unless_motion_is_unwelcome(hit, visit, motion):
    with serving(*TABLE, "--offline") as url:
        page = visit(url, reduced_motion=motion)
        page.evaluate("addEventListener('animationstart', (e) => (window[e.animationName] = true))")
        hit("attack Brand Goblin --dice 9,9,1")
        shows(page, "#moment", "Felled Goblin")
        page.locator("#moment").wait_for(state="hidden")
        assert page.evaluate("'tumble' in window") == (motion != "reduce")


def test_a_death_at_the_start_of_a_long_round_is_announced(visit):
    hit = Shell()
    hit("new --game step", "add Pip --die d4", "add Brand --die d12", "foe Guard --count 17")
    hit(
        "declare 'Goblin Guard 1' Pip", *[f"declare 'Goblin Guard {n}' Brand" for n in range(2, 18)]
    )
    with table_screen() as (url, update):
        page = visit(url)
        update(page)
        stop_the_clock(page)
        hit("resolve --dice 1" + ",12" * 16)
        update(page)
        assert announced(page) == ["† Down Pip"]


def test_quick_play_is_announced_at_once_in_order_and_only_once(hit, visit):
    hit("foe Kobold --count 2", "set Mira xp 1999")
    with table_screen() as (url, update):
        page = visit(url)
        update(page)
        stop_the_clock(page)
        for line in ("harm Goblin", "harm Brand 2", "harm 'Kobold 1'", "harm 'Kobold 2'"):
            hit(line)
            update(page)
        earlier = ["⚔ Felled Goblin", "▲ Level 2 Mira", "† Dead Brand"]
        assert announced(page) == [*earlier, "⚔ Felled Kobold 1, 2"]
        hit("undo")
        update(page)
        assert announced(page) == [*earlier, "⚔ Felled Kobold 1"]
        page.clock.fast_forward(7000)
        page.clock.resume()
        hit("rename Mira Myra")
        update(page)
        assert announced(page) == []


def test_an_amendment_takes_a_death_off_the_screen_and_can_bring_one(hit, visit):
    with table_screen() as (url, update):
        page = visit(url)
        update(page)
        stop_the_clock(page)
        number = hit.json("attack Goblin Mira --dice 6,1")["head"]
        update(page)
        assert announced(page) == ["† Dead Mira"] and "DEAD" in page.locator("#now").inner_text()
        hit(f"amend {number} --dice 1,4")
        update(page)
        assert announced(page) == [] and "MISS" in page.locator("#now").inner_text()
        assert "dead" not in page.locator("main").inner_text().lower()
        hit(f"amend {number} --dice 5,1")
        update(page)
        assert announced(page) == ["† Dead Mira"]
