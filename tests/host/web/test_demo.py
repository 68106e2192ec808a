"""The browser demo in Chromium. HITDICE_REWRITE=1 makes the docs' picture again."""

from contextlib import contextmanager

import pytest

from hitdice.core.players.live import LiveView
from hitdice.virtual.sample import sample_fight
from hitdice.web.demo import DemoScreen
from hitdice_device.upkeep import SLEEP_AFTER
from tests.rigs.browser import PHONE, keep, shows
from tests.rigs.web_server import serving, state, until

pytestmark = [pytest.mark.needs("playwright"), pytest.mark.browser]

LAPTOP = (1440, 810)


@contextmanager
def demo(game="pool"):
    with serving("demo", "--browser", "--game", game, "--seed", "3") as url:
        yield url


def press(page, key):
    """Press a key, and wait until the device has been told of its release."""
    with page.expect_response("**/release/*"):
        page.keyboard.press(key)


@pytest.mark.parametrize("game", ["pool", "step"])
def test_a_fight_on_the_demos_buttons_is_heard_and_seen_on_both_screens(visit, game):
    with demo(game) as url:
        page = visit(url, LAPTOP)
        page.evaluate("() => { OscillatorNode.prototype.start = () => (window.heard = true) }")
        page.evaluate("() => { OscillatorNode.prototype.stop = () => {} }")
        for count in range(120):
            if page.locator("#foes .out").count():
                break
            page.keyboard.press("Enter") if count % 2 else page.click("button.ok")
            page.wait_for_timeout(150)  # a player's pace
        shows(page, "#moment", "Felled")
        title = page.locator("#now .deed").inner_text()
        assert " attacks " in title or " casts " in title
        assert page.evaluate("window.heard")
        lit = "c => c.getContext('2d').getImageData(0, 0, 128, 64).data.filter(Boolean).length / 4"
        assert 300 < page.locator("canvas").evaluate(lit) < 6000
        if game == "pool":
            shows(page, "#glass", "KILL")
            keep(page, "demo-browser.png")


def test_holding_back_undoes_before_the_release_and_there_is_a_redo_button(visit):
    with demo() as url:
        page = visit(url, LAPTOP)
        page.get_by_role("button", name="Back").hover()
        page.mouse.down()
        shows(page, "#glass", "Undone")
        page.mouse.up()
        until(lambda: state(url)["room"] == "Gatehouse")
        shows(page, "#map", "Gatehouse")
        page.get_by_role("button", name="Redo").click()
        until(lambda: len(state(url)["foes"]) == 4)
        press(page, "z")
        until(lambda: not state(url)["foes"])


@pytest.mark.parametrize("by", ["mouse", "key"])
def test_a_held_button_repeats_and_a_sleeping_display_says_so(visit, by):
    with sample_fight("pool") as (device, live), DemoScreen(LiveView(live), device) as screen:
        page = visit(screen.address.url, LAPTOP)
        if by == "mouse":
            page.get_by_role("button", name="Down").hover()
        page.mouse.down() if by == "mouse" else page.keyboard.down("ArrowDown")
        until(lambda: device.bench.keys.repeats >= 3)
        page.mouse.up() if by == "mouse" else page.keyboard.up("ArrowDown")
        until(lambda: not device.bench.keys.held)

        device.wait(SLEEP_AFTER + 2000)
        screen.publish_status()
        page.get_by_text("Press any button to wake it").wait_for(state="visible")
        press(page, "ArrowDown")
        screen.publish_status()
        page.get_by_text("Press any button to wake it").wait_for(state="hidden")


def test_the_table_is_beside_the_device_at_960_pixels_and_no_label_breaks_on_a_phone(visit):
    with demo() as url:
        page = visit(url, (960, 700))
        for part in ("#device .case", "#now"):
            box = page.locator(part).bounding_box()
            assert box["y"] + box["height"] <= 700 and box["x"] + box["width"] <= 960
        for size in (PHONE, (320, 568)):
            page = visit(url, size)
            fits = "all => all.map((one) => [one.offsetHeight, one.scrollWidth <= one.clientWidth])"
            back, *others = page.locator(".buttons button").evaluate_all(fits)
            assert others == [back] * 3 and back[0] < 70 and back[1]
            assert page.evaluate("document.documentElement.scrollWidth") == size[0]
