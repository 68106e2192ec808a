"""Who may reach the table screen, and what a slow or greedy browser can do to it."""

import re
import socket
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from hitdice.core.live import LiveCampaign
from hitdice.tcp import listen
from hitdice.web import address, server
from hitdice.web.address import Address
from tests.rigs.command_line import Shell
from tests.rigs.web_server import TABLE, ask, hear, serving, state, until

LOOPBACK = ("127.0.0.1", 0)


@pytest.fixture
def hit():
    hit = Shell()
    hit("new --game pool", "add Brand --class Fighty")
    return hit


@contextmanager
def bare_server():
    place = Address(LOOPBACK)
    running = server.Server(place)
    running.start()
    try:
        yield place.url, running.channel
    finally:
        running.stop()


def test_it_follows_the_board_and_other_commands(hit, virtual_device):
    hit("foe Dragon")
    with serving(*TABLE, "--port", virtual_device.url) as url:
        stream = ask(url + "events")
        Shell(f"--port {virtual_device.url}")("add Odo --class Holy")
        hear(stream, "Odo the Holy joins")
        until(lambda: "Odo" in virtual_device.bench.text())
        virtual_device.wait(2000)
        virtual_device.press("back", "ok", "ok")
        until(lambda: virtual_device.press("ok") or state(url)["last_roll"])
        assert state(url)["last_roll"]["rolls"][0]["dice"]


def test_it_shares_the_board_with_the_dm_screen(hit, virtual_device):
    path = Path(hit.json("status")["file"])
    with LiveCampaign(path, virtual_device.url) as first:
        until(lambda: first.link_status() == (True, "in step"))
        with LiveCampaign(path, virtual_device.url) as second:
            until(lambda: second.link_status() == (False, "synced by another screen"))
            assert not second.is_board_unreachable()
            second.act(lambda session: session.do("foe", ["Dragon"]))
            until(lambda: "Dragon" in virtual_device.bench.text())


def test_it_is_read_only_and_answers_only_to_its_own_name(hit):
    with serving(*TABLE, "--offline") as url:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", url)
        for path in ("", "state.json", "events", "static/table.js"):
            assert "default-src 'none'" in ask(url + path).headers["Content-Security-Policy"]
            assert ask(url + path, Host="localhost:80").status == 200
            for host in ("evil.example", "127.0.0.1.evil.example", "192.0.2.1", ""):
                assert ask(url + path, Host=host).status == 400
            assert ask(url + path, "POST").status == 405
        for path in ("push/ok", "static/../screen.py", "static/%2e%2e/screen.py"):
            assert ask(url + path).status == ask(url + "push/ok", "POST").status == 404


def test_on_a_network_everything_is_behind_a_secret_that_lasts_until_it_is_changed(hit):
    def secret(*more):
        with serving(*TABLE, "--offline", "--lan", *more) as url:
            root, found = re.fullmatch(r"(.*/)([0-9a-f]{32})/", url).groups()
            assert state(url)["party"][0]["name"] == "Brand"
            assert ask(url, Host="192.0.2.1:4820").status == 200
            assert ask(url, Host="evil.example").status == 400
            assert ask(url.rstrip("/")).headers["Location"] == url
            for start in (root, root + "0" * 32 + "/", root + found[:-1] + "/"):
                for path in ("", "state.json", "events", "code.svg", "static/table.js"):
                    answer = ask(start + path)
                    assert answer.status == 404 and found not in answer.read().decode()
            return found

    assert secret() == secret() != secret("--new-address")


def test_it_will_not_listen_on_a_network_unasked(hit):
    assert "Add --lan" in hit.refused("table --listen 0.0.0.0:0")
    with listen(*LOOPBACK) as taken:
        assert "Cannot listen" in hit.refused(f"table --listen 127.0.0.1:{taken.getsockname()[1]}")


def test_a_home_networks_address_is_offered_first(monkeypatch):
    ips = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 0), "10.8.0.2", "169.254.1.1", "192.168.1.7"]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in ips]
    monkeypatch.setattr(address.ifaddr, "get_adapters", lambda: adapters)
    assert address.network_addresses() == ["192.168.1.7", "10.8.0.2", "172.17.0.1"]


def test_the_thirty_third_browser_waits_for_a_place():
    with bare_server() as (url, channel):
        streams = [ask(url + "events") for _ in range(33)]
        assert [stream.status for stream in streams] == [200] * 32 + [503]
        streams[0].close()
        until(lambda: channel.browsers == 31)
        assert ask(url + "events").status == 200


def test_a_stalled_browser_slows_nobody_and_loses_its_place(monkeypatch):
    monkeypatch.setattr(server, "STREAM_SECONDS", 8)
    monkeypatch.setattr(server, "HEARTBEAT_SECONDS", 0.2)
    with bare_server() as (url, channel), socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", urlsplit(url).port))
        stalled.sendall(b"GET /events HTTP/1.1\r\nHost: localhost\r\n\r\n")
        stream, began = ask(url + "events"), time.monotonic()
        for number in range(40):  # far more than the system will hold for the stalled one
            channel.publish("scene", f"news {number} " + "x" * 500_000)
            hear(stream, f"news {number} ")
        assert channel.browsers == 2 and time.monotonic() - began < 8
        until(lambda: channel.browsers == 0)


def test_only_the_demos_own_page_can_press_its_buttons():
    with serving("demo", "--browser") as url:
        token = re.search(r'data-token="(\w+)"', ask(url).read().decode())[1]
        own = {"Origin": url.rstrip("/"), "X-Token": token}
        for wrong in ({"Origin": "http://evil.example"}, {"X-Token": "0"}, {"Origin": "null"}):
            assert ask(url + "push/ok", "POST", **own | wrong).status == 403
        assert ask(url + "push/ok", "POST").status == 403
        assert ask(url + "push/ok", **own).status == 405
        for path in ("push/d20", "power_cycle/ok"):
            assert ask(url + path, "POST", **own).status == 404
        assert state(url)["last_roll"] is None

        def press_ok():
            return [ask(f"{url}{how}/ok", "POST", **own) for how in ("push", "release")]

        until(lambda: press_ok() and state(url)["last_roll"])
