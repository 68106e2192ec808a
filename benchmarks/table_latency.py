"""How long a press on the device takes to reach the table screen, with 32 browsers attached.

    python -m benchmarks.table_latency

`hitdice table` runs as its own process, and the virtual device in this one. One browser is
Chromium, and 31 are plain clients. A time ends when the last client has the result, or when
Chromium has put it in its page and begun the next frame.
"""

import os
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks.watch_latency import (
    PAUSE,
    TABLES,
    TRIES,
    create_campaign,
    head_of,
    press_until_attack,
)
from hitdice.virtual.device import VirtualDevice
from hitdice.web.server import MAX_BROWSERS
from tests import tiers
from tests.rigs.web_server import TABLE, ask, hear, serving, until

# Runs in the page, and records the time of the first frame that shows each action.
TIMING_SCRIPT = """new MutationObserver(() => {
  const number = document.getElementById("now").dataset.number;
  requestAnimationFrame(() => (window["shown" + number] ??= Date.now()));
}).observe(document.getElementById("sheet"), { childList: true })"""


def arrival(stream: Any, number: int) -> float:
    """Wait until a client receives the action with this number, and return the time."""
    hear(stream, f'data-number=\\"{number}\\"')
    return time.time()


def measure(device: VirtualDevice, url: str, page: Page) -> dict[str, list[float]]:
    """Return the seconds from each press to its result, for the plain clients and for Chromium."""
    until(lambda: head_of(device))
    page.goto(url)
    page.evaluate(TIMING_SCRIPT)
    streams = [ask(url + "events") for _ in range(MAX_BROWSERS - 1)]
    clients, chromium = [], []
    with ThreadPoolExecutor(len(streams)) as pool:
        for _ in range(TRIES):
            time.sleep(PAUSE)
            number = head_of(device) + 1
            waiting = [pool.submit(arrival, stream, number) for stream in streams]
            start = press_until_attack(device, time.time)
            clients.append(max(one.result() for one in waiting) - start)
            shown = page.wait_for_function(f"() => window.shown{number}").json_value()
            chromium.append(shown / 1000 - start)
    return {"the last of 31 clients": clients, "Chromium": chromium}


def main() -> None:
    for label, (players, foes) in TABLES.items():
        with (
            TemporaryDirectory() as folder,
            VirtualDevice(Path(folder, "flash"), seed=1) as device,
            sync_playwright() as playwright,
        ):
            os.environ["HITDICE_HOME"] = folder
            create_campaign(Path(folder, "campaign.hitdice"), players, foes)
            device.start()
            browser = playwright.chromium.launch(executable_path=tiers.CHROMIUM)
            page = browser.new_page(viewport={"width": 1920, "height": 1080})
            with serving(*TABLE, "--port", device.url) as url:
                found = measure(device, url, page)
        for way, times in found.items():
            median, worst = statistics.median(times) * 1000, max(times) * 1000
            print(f"{label}, to {way}: median {median:.0f} ms, worst of {TRIES} {worst:.0f} ms")


if __name__ == "__main__":
    main()
