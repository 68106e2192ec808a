"""The table screen and the demo, in Chromium. HITDICE_REWRITE=1 makes the docs' pictures again."""

import os
from urllib.parse import urlsplit

import pytest

from tests import tiers
from tests.rigs.command_line import Shell
from tests.rigs.web_server import TABLE, serving

pytestmark = [pytest.mark.needs("playwright"), pytest.mark.browser]

TV, PHONE = (1920, 1080), (390, 844)
NAMES = "Brand Mira Odo Pip Tamsin Éowyn Rusty Ash Greta Osric Juniper Wilhelmina-Thunderbottom"
CLASSES = ("Fighty", "Spelly", "Holy", "Searchy")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

# Those of these elements that are not wholly inside that one.
OUTSIDE = """([these, that]) => {
  const box = document.querySelector(that).getBoundingClientRect();
  return [...document.querySelectorAll(these)].filter((one) => {
    const { top, left, bottom, right } = one.getBoundingClientRect();
    return Math.min(top - box.top, left - box.left, box.bottom - bottom, box.right - right) < -1;
  }).map((one) => one.textContent);
}"""


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=tiers.CHROMIUM, args=QUIET)


@pytest.fixture
def visit(chromium):
    """Any script error, breach of the page's policy or request to elsewhere fails the test."""
    pages, faults = [], []

    def visit(url, size=TV, **settings):
        page = chromium.new_page(viewport={"width": size[0], "height": size[1]}, **settings)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        page.on("request", lambda asked: asked.url.startswith(url) or faults.append(asked.url))
        pages.append(page)
        page.goto(url)
        return page

    yield visit
    for page in pages:
        page.close()
    assert faults == []


def shows(page, where, text):
    page.locator(where).filter(has_text=text).first.wait_for(state="attached", timeout=60_000)


def keep(page, name):
    if os.environ.get("HITDICE_REWRITE"):
        page.wait_for_timeout(1000)
        page.screenshot(path=tiers.ROOT / "docs/images" / name)


@pytest.fixture
def hit():
    hit = Shell()
    hit("new --game pool", "add Brand --class Fighty --level 2", "add Mira --class Spelly")
    hit("foe Goblin", "foe Dragon")
    return hit


@pytest.mark.parametrize("game", ["pool", "step"])
def test_a_fight_on_the_demos_buttons_is_heard_and_seen_on_both_screens(visit, game):
    with serving("demo", "--browser", "--game", game, "--seed", "3") as url:
        page = visit(url, (1440, 810))
        page.evaluate("() => { OscillatorNode.prototype.start = () => (window.heard = true) }")
        page.evaluate("() => { OscillatorNode.prototype.stop = () => {} }")
        for press in range(120):
            if page.locator("#foes .out").count():
                break
            page.keyboard.press("Enter") if press % 2 else page.click("button.ok")
            page.wait_for_timeout(150)
        shows(page, "#moment", "Felled")
        title = page.locator("#roll h2").inner_text()
        assert " attacks " in title or " casts " in title
        assert page.evaluate("window.heard")
        lit = "c => c.getContext('2d').getImageData(0, 0, 128, 64).data.filter(Boolean).length / 4"
        assert 300 < page.locator("canvas").evaluate(lit) < 6000
        if game == "pool":
            keep(page, "demo-browser.png")
        page.keyboard.press("h")
        shows(page, "#glass", "Undone")


def test_it_says_when_it_is_stale_and_finds_a_restarted_server(hit, visit):
    with serving(*TABLE, "--offline", "--lan") as url:
        page = visit(url)
        hit("roll 1d20 before")
        shows(page, "#roll", "before")
    shows(page, "#stale", "Not live")
    hit("roll 1d20 meanwhile")
    with serving("table", "--listen", urlsplit(url).netloc, "--offline", "--lan"):
        shows(page, "#roll", "meanwhile")
        assert not page.locator("#stale").is_visible()
        page.get_by_text("Join by phone").press("Enter")
        assert page.locator("#join img").evaluate("code => code.naturalWidth") > 0


def test_it_says_when_the_board_has_gone(hit, visit, tmp_path):
    with serving(*TABLE, "--port", str(tmp_path / "no-such-port")) as url:
        shows(visit(url), "#adrift", "No board")


def test_odd_names_stay_text(hit, visit):
    names = ["<img src=x onerror=f()>", '"><script>f()</script>', "{{7*7}} &amp;", "אבג 龍 🐉"]
    with serving(*TABLE, "--offline") as url:
        early = visit(url)
        for name in names:
            hit(["add", name, "--class", "Spelly"], ["harm", name])
        hit(["roll", "1d4 # </template><b id=in>"])
        for page in (early, visit(url, PHONE)):
            shows(page, "#roll h2", "</template><b id=in>")
            assert page.locator("#party bdi").all_inner_texts()[2:] == names
            assert page.locator("main img, main script, #in").count() == 0


def test_a_player_picks_a_character_by_keyboard_and_keeps_it(hit, visit):
    with serving(*TABLE, "--offline") as url:
        page = visit(url, PHONE)
        for key in ("Tab", "ArrowDown", "ArrowDown"):
            page.keyboard.press(key)
        card = page.get_by_role("region", name="Your character")
        assert "2 of 2 fireballs left" in card.inner_text()
        hit("add Odo --class Holy", "fireball Mira Goblin --dice 1,6")
        shows(page, "#said", "Mira casts fireball at Goblin")
        assert page.evaluate("document.activeElement.tagName") == "SELECT"
        page.reload()
        assert card.get_by_role("img", name="fireballs: 1 of 2").is_visible()
        assert "Brand" not in card.inner_text()
        keep(page, "table-phone.png")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_dice_tumble_and_a_kill_has_its_moment_unless_motion_is_unwelcome(hit, visit, motion):
    with serving(*TABLE, "--offline") as url:
        page = visit(url, reduced_motion=motion)
        page.evaluate("addEventListener('animationstart', (e) => (window[e.animationName] = true))")
        hit("attack Brand Goblin --dice 9,9,1")
        shows(page, "#moment", "Goblin dies")
        page.locator("#moment div").wait_for(state="detached")
        assert page.evaluate("'tumble' in window") == (motion != "reduce")


@pytest.mark.parametrize("game", ["pool", "step"])
def test_twelve_against_twenty_four_fit_a_tv_and_a_phone(visit, game):
    hit = Shell()
    hit(f"new --game {game}")
    for at, name in enumerate(NAMES.split()):
        kind = f"--class {CLASSES[at % 4]} --level {at % 5 + 1}" if game == "pool" else "--die d10"
        hit(f"add {name} {kind}")
    foes = ("Goblin", "Orc Chief") if game == "pool" else ("Goblin Guard", "Werewolf")
    hit(*[f"foe '{foe}' --count 12" for foe in foes], *["next"] * (5 if game == "pool" else 14))
    with serving(*TABLE, "--offline") as url:
        tv, phone = visit(url, reduced_motion="reduce"), visit(url, PHONE, reduced_motion="reduce")
        if game == "pool":
            keep(tv, "table.png")
        sizes = "all => all.map((one) => parseFloat(getComputedStyle(one).fontSize))"
        names = tv.locator(".name").evaluate_all(sizes)
        assert len(names) == 36 and min(names) >= 27
        assert tv.evaluate(OUTSIDE, [".name, .side .how, #top > *", "#sheet"]) == []
        for dice in ("1d20", "7d6", "20x5d6", "100d6ro1!"):
            hit(f"roll {dice}")
            for page in (tv, phone):
                shows(page, "#roll h2", dice)
                assert page.evaluate(OUTSIDE, ["#roll .die, #roll .score", "#roll"]) == []
                assert page.evaluate(OUTSIDE, ["#roll .die", ".throws"]) == []
        assert tv.evaluate("document.documentElement.scrollHeight") == TV[1]
        assert phone.evaluate("document.documentElement.scrollWidth") == PHONE[0]
