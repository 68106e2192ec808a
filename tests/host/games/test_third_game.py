"""A game that the product has never heard of, after one registration and no other edit."""

import sys
from pathlib import Path

import pytest

import hitdice_rules
from hitdice_rules.game import GAMES
from tests.rigs.command_line import Shell


@pytest.fixture(autouse=True)
def snow(monkeypatch):
    folders = [*hitdice_rules.__path__, str(Path(__file__).with_name("toys"))]
    monkeypatch.setattr(hitdice_rules, "__path__", folders)
    GAMES.append(("snow", "Snowball Fight"))
    yield
    GAMES.pop()
    for name in [name for name in sys.modules if name.startswith("hitdice_rules.snow")]:
        del sys.modules[name]


def test_it_is_played_by_command_and_shown():
    hit = Shell()
    hit("new --game snow", "add Ann", "foe snowman")
    assert hit("attack Ann Snowman --dice 3").startswith("Ann pelts Snowman: 3, WIDE")
    assert hit("next --dice 4").startswith("Ann pelts Snowman: 4, SPLAT")
    assert "Snowman  1d6" in hit("status")
    assert hit.json("card Ann")["creatures"][0]["card"] == ["Warmth 3"]
    hit("undo")
    assert "Snowman  2d6" in hit("status")
    assert hit.json("verify")["ok"]


def test_it_is_started_and_played_on_the_buttons_then_synced_and_reported(virtual_device, tmp_path):
    def shows(words):
        with virtual_device.paused() as bench:
            return bench.shows(words)

    hit = Shell(f"--port {virtual_device.url}")
    assert shows("Snowball Fight")
    virtual_device.press("down", "down", "ok", "ok", "ok")
    assert shows("Brand")
    hit("foe Yeti")
    assert shows("Yeti")
    for _ in range(40):
        virtual_device.wait(1000)
        virtual_device.press("ok")
        if hit["Yeti"]["state"] == "down":
            break
    throws = hit.json("log --action attack")["actions"]
    assert {throw["source"] for throw in throws} == {"device"}
    assert [throw["verdict"] for throw in throws].count("SPLAT") == 5

    page = tmp_path / "snow.html"
    assert hit.json(f"report '{page}'")["fights"] == 1
    html = page.read_text("utf-8")
    assert all(part in html for part in ("Snowball Fight", "Yeti", "Won", f"5 of {len(throws)}"))


def test_it_has_rooms_and_its_export_comes_back(tmp_path):
    hit, saved = Shell(), tmp_path / "snow.json"
    hit("new --game snow", "add Ann", "room add 1 Yard --foe '2 snowmen'", "room enter 1")
    hit(f"export '{saved}'", f"import '{saved}' --new")
    assert list(hit.creatures()) == ["Ann", "Snowman 1", "Snowman 2"]


def test_what_it_lacks_is_refused_in_words():
    hit = Shell()
    hit("new --game snow", "add Ann")
    assert "no odds for Snowball Fight" in hit.refused("odds fight --foes Yeti")
    assert "this campaign plays the snow game" in hit.refused("fireball Ann Ann")
