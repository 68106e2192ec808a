"""The DM screen, run headless against the real firmware over a real port."""

import asyncio
import os
import random
import time
from pathlib import Path

import pytest
from rich.text import Text
from textual.events import Key
from textual.keys import _character_to_key as key_of

from hitdice.campaign.store import Campaign
from hitdice.core.live import LiveCampaign
from hitdice.core.phrases import Phrases
from hitdice.tui.app import WatchApp
from hitdice.tui.cells import BLOCKS, BRAILLE
from hitdice.tui.demo import DemoApp, arrangement
from hitdice.virtual.device import VirtualDevice
from hitdice.virtual.sample import sample_fight
from tests.rigs.command_line import Shell
from tests.rigs.web_server import ask, state
from tests.tiers import FULL

NAMED = {"\n": "enter", "\x1b": "escape", "\t": "tab"}


def words(app):
    """All that is on the terminal."""
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def type_at_once(app, text):
    for character in text:
        app.post_message(Key(NAMED.get(character) or key_of(character), character))


async def until(condition, app=None):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, app and words(app)
        await asyncio.sleep(0.02)


async def shows(app, *texts):
    await until(lambda: all(text in words(app) for text in texts), app)


def says(device, text):
    with device.paused() as bench:
        return bench.shows(text)


def run(app, story, size=(80, 24)):
    async def main():
        async with app.run_test(size=size, notifications=True) as pilot:
            await story(app)
            await pilot.pause()

    asyncio.run(main())


@pytest.fixture
def hit():
    hit = Shell()
    hit("new --game pool")
    hit("add Brand --class Fighty --level 9")
    hit("foe Dragon")
    return hit


@pytest.fixture
def path(hit):
    return Path(os.environ["HITDICE_HOME"]) / "campaign.hitdice"


def test_the_device_the_screen_and_other_commands_all_see_each_other(path, virtual_device):
    device = virtual_device

    async def story(app):
        await shows(app, "connected, in sync", "Dragon", "Standings", "Party wins")
        await until(lambda: says(device, "Brand"))
        device.wait(2000)
        device.press("ok", "ok")
        await shows(app, "Brand attacks Dragon")
        type_at_once(app, "r3d6 luck\n")
        await until(lambda: says(device, "luck: 3d6"))
        await asyncio.to_thread(Shell(""), f"--port {device.url} foe Owlbear")
        await shows(app, "Owlbear appears")
        await until(lambda: says(device, "Owlbear"))

    with LiveCampaign(path, device.url) as desk:
        run(WatchApp(desk), story)


def test_what_is_done_while_unplugged_reaches_the_board_when_it_returns(path, tmp_path):
    async def story(app):
        await until(lambda: not app.scene.unsent)
        first.__exit__()
        await shows(app, "no board")
        type_at_once(app, "fowl\n\n")
        await shows(app, "Owlbear appears", "1 to send")
        address = ("127.0.0.1", int(first.url.rpartition(":")[2]))
        with VirtualDevice(first.flash, listen=address) as again:
            again.start()
            await shows(app, "connected, in sync")
            await until(lambda: says(again, "Owlbear"))

    with VirtualDevice(tmp_path / "flash") as first, LiveCampaign(path, first.url) as desk:
        first.start()
        run(WatchApp(desk), story)


def test_the_story_menu_notes_keeps_a_secret_recaps_and_amends(hit, path):
    hit("foe Kobold", "attack Brand Kobold --dice 9,9,9,9,9,9,9,9,9,1")

    async def story(app):
        await shows(app, "Brand attacks Kobold")
        type_at_once(app, "snote\nThe miller pays\n")
        await shows(app, "Note: The miller pays")
        type_at_once(app, "ssecret note\nHe lies\n")
        await until(lambda: hit.json("log")["secrets"])
        type_at_once(app, "srecap\n")
        await shows(app, "Evening 1", "Close")
        type_at_once(app, "\nsamend\nattacks\ndrop\n")
        await shows(app, "Dropped: Brand attacks Kobold", "Leave it")
        assert hit["Kobold"]["state"] == "dead"
        type_at_once(app, "amend it\n")
        await until(lambda: hit["Kobold"]["state"] == "up")

    with LiveCampaign(path, offline=True) as desk:
        run(WatchApp(desk), story)
    assert "miller pays" in hit("recap") and "lies" not in hit("recap")


def test_amounts_may_be_dice_and_several_rolls_may_be_typed(hit, path):
    hit("set Brand gold 20")

    async def story(app):
        type_at_once(app, "dfgoblin\n1d4+1\n")
        await shows(app, "Roll 1d4")
        type_at_once(app, "2\n")
        await shows(app, "3 × Goblin appear")
        type_at_once(app, "dmset by\nbrand\ngold\n-2d6\n3 4\n")
        await until(lambda: hit["Brand"]["gold"] == "13", app)
        type_at_once(app, "dmharm\nbrand\n1d4-1\n1\n")  # which comes to nothing
        type_at_once(app, "dmharm\nbrand\n1d4\n2\n")
        await until(lambda: hit["Brand"]["hd"] == 7, app)
        type_at_once(app, "dmset by\ndragon\ngold\n1d100\n77\n")
        type_at_once(app, "dr1d20+4; 1d8 damage\n10\n3\n")
        await shows(app, "1d8 damage")

    with LiveCampaign(path, offline=True) as desk:
        run(WatchApp(desk), story, (120, 40))
    log = hit.json("log")
    totals = [action["totals"] for action in log["actions"] if action["action"] == "expression"]
    assert sorted(totals) == [[0], [2], [3], [3], [7], [14], [77]]
    assert hit["Dragon"]["gold"] == "77"


def test_odds_and_actions_that_arrive_while_the_screen_closes_are_harmless(hit, path):
    class Late(WatchApp):
        def on_unmount(self):
            hit("foe Owlbear")
            self._poll_campaign()
            self._show_odds(Text("Too late"), self._odds_for)

    with LiveCampaign(path, offline=True) as desk:
        run(app := Late(desk), lambda app: shows(app, "Party wins"))
    assert app.return_code in (0, None) and not app.failure


def test_looking_at_the_campaign_does_not_hide_news_from_a_listener(hit, path):
    with LiveCampaign(path, offline=True) as desk:
        desk.subscribe((heard := []).append)
        desk.poll()
        hit("foe Owlbear")
        desk.scene()
        desk.poll()
    assert heard[-1].table.creatures[-1].name == "Owlbear"


@pytest.mark.parametrize("width", [52, 77, 80, 120])
def test_the_party_and_the_foes_stay_inside_the_terminal(path, width):
    async def story(app):
        await shows(app, "Party wins")
        party, foes = (app.query_one(name).region for name in ("#party", "#foes"))
        assert party.right <= foes.right == width

    with LiveCampaign(path, offline=True) as desk:
        run(WatchApp(desk), story, size=(width, 30))


def test_the_standings_mark_the_master_player_once(hit, path):
    hit("add Mira --class Spelly")

    async def story(app):
        await shows(app, "★ Brand")
        assert words(app).count("★") == 1

    with LiveCampaign(path, offline=True) as desk:
        run(WatchApp(desk), story, size=(120, 40))


def test_typing_ahead_never_reaches_a_shortcut_and_names_stay_text(hit, path):
    name = "[red]quad [/]fury[b]"

    async def story(app):
        type_at_once(app, f"\nrename\n{name}\n\n")
        await shows(app, f"Next ► {name}: Attack", f"━ {name} ━")

    with LiveCampaign(path, offline=True) as desk:
        run(WatchApp(desk), story, size=(120, 40))
    with Campaign.open(path) as campaign:
        assert campaign.head == 3


def test_escape_goes_back_one_question_and_a_refusal_says_why(path):
    async def story(app):
        type_at_once(app, "fowl\n\x1b")
        await shows(app, "Which foe?")
        type_at_once(app, "\x1by")
        await shows(app, "Nothing to redo")
        assert app.scene.ledger.head == 2

    with LiveCampaign(path, offline=True) as desk:
        run(WatchApp(desk), story)


def test_real_dice_are_asked_for_roll_by_roll_and_can_be_undone(path):
    async def story(app):
        type_at_once(app, "dn" + "9 " * 9 + "\n")
        await shows(app, "Roll Dragon's 6d12")
        type_at_once(app, "1 1 1 1 1 2\n")
        await shows(app, "81 vs 7", "(real)", "5d12")
        type_at_once(app, "u")
        await shows(app, "Undone: Brand attacks Dragon")

    with LiveCampaign(path, offline=True) as desk:
        run(WatchApp(desk), story)


@pytest.mark.parametrize("game", ["pool", "step"])
def test_the_demo_plays_in_a_small_terminal_and_leaves_nothing_behind(game, tmp_path):
    home = Path(os.environ["HITDICE_HOME"])

    async def story(app):
        await shows(app, "The device", f"--port {device.url} sync", "Brand")
        head = app.scene.ledger.head
        type_at_once(app, "\n\n")
        await until(lambda: app.scene.ledger.head > head, app)
        type_at_once(app, "\t")
        await shows(app, "Rolls, newest first")
        guest = f"-c {(tmp_path / 'try.hitdice').as_posix()} --port {device.url}"
        await asyncio.to_thread(Shell(""), f"{guest} rename Odo Otto")
        await shows(app, "Odo is now Otto")

    with sample_fight(game, seed=1) as (device, desk):
        run(DemoApp(desk, device), story)
    assert not list(home.iterdir()) and not device.flash.exists()
    assert Path(os.environ["HITDICE_HOME"]) == home


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ((80, 24), ("behind", BRAILLE)),
        ((120, 30), ("beside", BRAILLE)),
        ((80, 40), ("below", BRAILLE)),
        ((190, 40), ("beside", BLOCKS)),
        ((140, 56), ("below", BLOCKS)),
    ],
)
def test_the_demo_uses_the_room_that_it_has(size, expected):
    assert arrangement(*size) == expected


@pytest.mark.parametrize("game", ["pool", "step"])
def test_mashing_the_keyboard_never_breaks_the_screen(game):
    pick = random.Random(game).choice
    keys = [*"\n\n\n\n\n\n\x1b\x1b\tnnnnafprodduymm?12e[é"]
    keys += ["down"] * 8 + ["up", "left", "right", "backspace", "pagedown"]

    async def story(app):
        for count in range(2000 if FULL else 400):
            key = pick(keys)
            if len(key) == 1:
                type_at_once(app, key)
            else:
                app.post_message(Key(key, None))
            if count % 10 == 0:
                await until(lambda: not app.message_queue_size)
        type_at_once(app, "\x1b" * 30 + "rd7 the end\n")
        await until(lambda: "the end" in app.scene.feed[0].title or "Roll 1d7" in words(app), app)
        if app.prompt.question:  # the mashing left real dice on
            type_at_once(app, "7\n")
        await until(lambda: "the end" in app.scene.feed[0].title, app)
        assert app.scene.ledger.head > len(Phrases.of(app.scene.game).demo_actions) + 1

    with sample_fight(game, seed=1) as (device, desk):
        app = DemoApp(desk, device)
        app.KEYS = [key for key in app.KEYS if key.action != "quit"]
        run(app, story, size=(120, 30))
        assert not device.bench.crashes


def test_a_key_starts_the_table_screen_hides_the_foes_dice_and_stops_it(hit, monkeypatch):
    monkeypatch.setattr("hitdice.web.address.DEFAULT_PORT", 0)

    async def story(app):
        type_at_once(app, "t\n")
        await shows(app, "http://127.0.0.1:")
        url = app.table.screen.address.url
        assert url in words(app) and state(url)["foes"][0]["dice"] == "6d12"
        type_at_once(app, "hide\n")
        await until(lambda: "dice" not in state(url)["foes"][0])
        type_at_once(app, "n")
        await until(lambda: state(url)["last_roll"])
        type_at_once(app, "tstop\n")
        await until(lambda: not app.table.screen)
        with pytest.raises(ConnectionError):
            state(url)

    with LiveCampaign(Path(hit.json("status")["file"]), offline=True) as live:
        run(WatchApp(live), story)


def test_a_key_hides_the_players_map(hit, monkeypatch):
    monkeypatch.setattr("hitdice.web.address.DEFAULT_PORT", 0)
    hit("new --game pool", "add Ann --class Holy", "room add 1 --exit 2", "room enter 1")

    async def story(app):
        type_at_once(app, "t\n")
        await shows(app, "http://127.0.0.1:")
        url = app.table.screen.address.url
        assert "A map. The party" in ask(url).read().decode()
        type_at_once(app, "hide the map\n")
        await until(lambda: "A map. The party" not in ask(url).read().decode())

    with LiveCampaign(Path(hit.json("status")["file"]), offline=True) as live:
        run(WatchApp(live), story)


def test_a_random_table_is_rolled_in_secret_and_its_text_stays_text(hit, path, tmp_path):
    (tmp_path / "omens.txt").write_text("1: [bold]Doom[/bold] <b>", "utf-8")
    hit(["random", "load", str(tmp_path / "omens.txt")])

    async def story(app):
        type_at_once(app, "gomens\n")
        await shows(app, "Secret:", "[bold]Doom[/bold]")

    with LiveCampaign(path, offline=True) as live:
        run(WatchApp(live), story)
    assert len(hit.json("log")["secrets"]) == 1
