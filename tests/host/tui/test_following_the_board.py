"""The players start another campaign on the board while a screen is open."""

import asyncio
import json
import threading
import time

import pytest

from hitdice.campaign import paths
from hitdice.core.live import LiveCampaign
from hitdice.core.players.live import LiveView
from hitdice.sync.background import BackgroundSync
from hitdice.tui.app import WatchApp
from hitdice.virtual.sample import sample_fight
from hitdice.web.demo import DemoScreen
from tests.host.tui.test_screen import shows, until
from tests.rigs.command_line import Shell
from tests.rigs.virtual_board.fingers import Fingers
from tests.rigs.web_server import TABLE, serving, state

STEP = "Hit Dice Dungeons"


def change_campaign(device, *rows, rolls=0):
    with device.paused() as bench:
        bench.wait(2000)
        fingers = Fingers(bench)
        for _ in range(rolls):
            fingers.act("roll", [], 1)
        fingers.menu("Settings", "Change campaign", *rows)
        if rows[0].startswith("The earlier"):
            fingers.press("ok")
        return bench.app.journal.ledger.campaign


def on_the_board(device):
    with device.paused() as bench:
        return bench.app.journal.ledger.campaign


def wait_until(condition, live=None):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        if live:
            live.poll()
        time.sleep(0.02)


@pytest.fixture
def old():
    hit = Shell()
    hit("new --game pool", "add Ann --class Holy", "room add 1 Hall --foe Orc")
    return paths.campaign_path(None)


def test_the_dm_screen_follows_into_a_new_file_and_back_to_the_old_one(
    virtual_device, old, monkeypatch
):
    syncing, poll = threading.Lock(), BackgroundSync.poll

    def poll_unless_held(self):
        with syncing:
            return poll(self)

    monkeypatch.setattr(BackgroundSync, "poll", poll_unless_held)

    async def scenario(app):
        async with app.run_test(size=(120, 40)):
            await shows(app, "Ann", "in sync")
            with syncing:  # so that the rolls are never fetched
                new = change_campaign(virtual_device, "Start a new one", STEP, rolls=2)
            await shows(app, STEP, "in sync")
            await until(lambda: "never fetched actions 2 to 3" in " ".join(told))
            assert on_the_board(virtual_device) == new == Shell().json("status")["campaign"]
            assert paths.campaign_path(None) != old

            change_campaign(virtual_device, "The earlier one…")
            await shows(app, "Dungeons & Hit Dice", "Ann", "in sync")
            assert paths.campaign_path(None) == old.resolve()
            assert Shell().json("status")["head"] == 3
            await until(lambda: Shell().json("status")["unsynced"] == 0)
            assert [room["name"] for room in Shell().json("room")["rooms"]] == ["Hall"]

    with LiveCampaign(old, virtual_device.url) as live:
        app, told = WatchApp(live), []
        app.notify = lambda message, **_: told.append(message)
        asyncio.run(scenario(app))


def test_the_dm_screen_follows_new_and_drops_a_question_about_the_old_campaign(old):
    async def scenario(app):
        async with app.run_test(size=(120, 40)):
            await shows(app, "Ann")
            app.action_story()
            await shows(app, "Recap")
            Shell()("new --game step")
            await shows(app, STEP)
            assert app.prompt.question is None

    with LiveCampaign(old, offline=True) as live:
        asyncio.run(scenario(WatchApp(live)))


def test_a_screen_that_was_given_a_file_stays_on_it(virtual_device, old):
    with LiveCampaign(old, virtual_device.url, follows=False) as live:
        wait_until(lambda: live.link_status()[1] == "in sync")
        new = change_campaign(virtual_device, "Start a new one", STEP)
        wait_until(lambda: live.link_status()[1] == "board has moved on", live)
        assert (live.session.campaign.path, on_the_board(virtual_device)) == (old, new)
    assert paths.listed_campaigns() == [old]


def test_the_table_screen_follows_and_so_does_a_second_one(virtual_device, old):
    words = "--port", virtual_device.url, *TABLE
    with serving(*words) as first:
        wait_until(lambda: Shell().json("status")["unsynced"] == 0)
        with serving(*words) as second:
            Shell()("add Bo --class Holy")
            wait_until(lambda: len(state(second)["party"]) == 2)
            # An action that reaches the board closes its menus.
            wait_until(lambda: Shell().json("status")["unsynced"] == 0)
            new = change_campaign(virtual_device, "Start a new one", STEP)
            wait_until(lambda: state(first)["game"] == state(second)["game"] == "step")
    assert on_the_board(virtual_device) == new


def test_the_browser_demo_follows():
    with sample_fight("pool") as (device, live), DemoScreen(LiveView(live), device) as screen:
        new = change_campaign(device, "Start a new one", STEP)
        wait_until(lambda: state(screen.address.url)["game"] == "step", live)
        assert on_the_board(device) == new and "Brand" not in json.dumps(state(screen.address.url))
    assert paths.listed_campaigns() == []
