"""The build guide's breadboard picture and its card for players."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from hitdice.boards import load_board
from hitdice.install.wiring import GROUNDS, HEADER
from tests.tiers import CHROMIUM, ROOT
from tools import draw_breadboard

CARD = ROOT / "docs/player-card.html"
PICO = load_board()
REWIRED = replace(
    PICO,
    display=PICO.display | {"sda": 2, "scl": 3},
    buttons={"up": 15, "down": 6, "ok": 0, "back": 9},
)


class Circuit:
    """What a picture joins to what, worked out from where its legs and wire ends are drawn."""

    def __init__(self, svg):
        shapes = list(ElementTree.fromstring(svg))
        self.legs = {
            shape.get("id"): (float(shape.get("cx")), float(shape.get("cy")))
            for shape in shapes
            if shape.get("id")
        }
        routes = [s.get("points").split() for s in shapes if s.get("class") == "jumper"]
        self.jumpers = [
            [tuple(map(float, route[end].split(","))) for end in (0, -1)] for route in routes
        ]
        self.links = [set(map(self.strip, ends)) for ends in self.jumpers]
        for left in draw_breadboard.BUTTONS.values():  # facing legs are one piece of metal
            self.links += [{(x, "upper"), (x, "lower")} for x in (left, left + 2)]

    @staticmethod
    def strip(hole):
        x, y = hole
        if y in (-4, -3, 14, 15):
            assert x in range(3, 62) and x % 6 != 2, f"a rail has no hole at {hole}"
            return "rail", y, x > 32  # some are broken in the middle
        assert x in range(1, 64) and y in (*range(5), *range(7, 12)), f"no hole at {hole}"
        return x, "upper" if y < 5 else "lower"

    def reached_from(self, leg):
        """The names of the Pico's pins that a leg is joined to."""
        net = {self.strip(self.legs[leg])}
        while more := [link for link in self.links if link & net and link - net]:
            net.update(*more)
        pins = enumerate(HEADER, 1)
        return [name for pin, name in pins if self.strip(self.legs[f"pico-{pin}"]) in net]


def test_the_breadboard_picture_is_current():
    committed = draw_breadboard.PICTURE.read_text("utf-8")
    assert committed == draw_breadboard.picture(PICO), "run `python tools/draw_breadboard.py`"


@pytest.mark.parametrize("board", [PICO, REWIRED], ids=["reference", "rewired"])
def test_each_leg_reaches_the_pin_in_the_profile_and_no_other(board):
    circuit = Circuit(draw_breadboard.picture(board))
    expected = {"display-GND": "GND", "display-VCC": "3V3"}
    expected |= {f"display-{line.upper()}": f"GP{board.display[line]}" for line in ("sda", "scl")}
    for name, left in draw_breadboard.BUTTONS.items():
        expected[f"{name}-d{left}"] = f"GP{board.buttons[name.lower()]}"
        expected[f"{name}-g{left + 2}"] = "GND"
    assert {leg: circuit.reached_from(leg) for leg in expected} == {
        leg: [signal] for leg, signal in expected.items()
    }


def test_the_pico_is_drawn_from_above():
    legs = Circuit(draw_breadboard.picture(PICO)).legs
    # With USB on the left, pin 1 is at the lower left, and the rows are 0.7 inch apart.
    assert [legs[f"pico-{pin}"] for pin in (1, 20, 21, 40)] == [(1, 9), (20, 9), (20, 2), (1, 2)]
    assert {legs[f"pico-{pin}"][0] for pin in GROUNDS} == {3, 8, 13, 18}


def test_no_hole_is_used_twice():
    circuit = Circuit(draw_breadboard.picture(PICO))
    holes = [*circuit.legs.values(), *(end for ends in circuit.jumpers for end in ends)]
    assert len(holes) == len(set(holes))


def test_the_parts_list_has_a_wire_for_each_in_the_picture():
    count = len(Circuit(draw_breadboard.picture(PICO)).jumpers)
    assert f"| {count} | Jumper wires" in (ROOT / "docs/build.md").read_text("utf-8")


@pytest.mark.needs("PIL")
def test_the_card_shows_the_current_screens_and_signs(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tools")
    from draw_player_card import redrawn

    card = CARD.read_text("utf-8")
    emptied = re.sub("<path [^>]*>", "", card)
    assert emptied != card
    assert redrawn(emptied) == card, "run `python tools/draw_player_card.py`"


def test_the_card_quotes_the_menus_as_the_players_guide_does():
    guide = " ".join((ROOT / "docs/players.md").read_text("utf-8").split())
    quoted = re.findall("“(.*?)”", " ".join(CARD.read_text("utf-8").split()))
    assert quoted and [words for words in quoted if f'"{words}"' not in guide] == []


@pytest.mark.browser
@pytest.mark.needs("playwright")
def test_the_card_prints_on_one_page_with_no_other_file():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(offline=True)
        fetched = []
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(CARD.as_uri())
        pdfs = {paper: page.pdf(format=paper) for paper in ("A4", "Letter", "A5")}
    pages = {paper: len(re.findall(rb"/Type /Page\b", pdf)) for paper, pdf in pdfs.items()}
    assert pages["A4"] == pages["Letter"] == 1 < pages["A5"]
    assert fetched == [CARD.as_uri()]
