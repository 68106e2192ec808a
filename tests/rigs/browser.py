"""Fixtures and helpers for tests that look at the table screen in Chromium."""

import os
from contextlib import contextmanager

import pytest

from hitdice.core.live import LiveCampaign
from hitdice.core.players.live import LiveView
from hitdice.core.session import Target
from hitdice.web.address import Address
from hitdice.web.screen import TableScreen
from hitdice.web.templates import render
from tests import tiers

TV, SMALL_TV, TABLET, PHONE = (1920, 1080), (1280, 720), (1024, 768), (390, 844)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

# The page lays a scene out in the same step as it shows it, so equal text means a finished layout.
HAS_SCENE = """(html) => [...new DOMParser().parseFromString(html, "text/html").body.children]
  .filter((fresh) => fresh.id !== "cards")
  .every((fresh) => document.getElementById(fresh.id).textContent === fresh.textContent)
  && !document.querySelector(".unstarted")"""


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
        page.set_default_timeout(60_000)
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
    page.locator(where).filter(has_text=text).first.wait_for(state="attached")


def keep(page, name):
    """Save a picture for the docs, if HITDICE_REWRITE is set."""
    if os.environ.get("HITDICE_REWRITE"):
        page.screenshot(path=tiers.ROOT / "docs/images" / name, animations="disabled")


@contextmanager
def table_screen(foe_dice=True):
    """Serves the current campaign from this process, on loopback.

    Gives the address, and a function that returns once some pages show the campaign as it stands.
    """
    with LiveCampaign(Target().path, offline=True) as live:
        view = LiveView(live, foe_dice)

        def update(*pages):
            live.poll()
            html = render("scene.html", scene=view.scene())
            for page in pages:
                page.wait_for_function(HAS_SCENE, arg=html)

        with TableScreen(view, Address(("127.0.0.1", 0))) as screen:
            yield screen.address.url, update
