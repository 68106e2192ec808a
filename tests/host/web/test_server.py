"""Who may reach the table screen, and what a slow or greedy browser can do to it."""

import mimetypes
import re
import socket
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from hitdice.cli import output
from hitdice.cli.commands.table import print_qr_code
from hitdice.core.live import LiveCampaign
from hitdice.tcp import listen
from hitdice.tui.table import TableSwitch
from hitdice.web import address, server
from hitdice.web.address import Address
from tests.rigs.browser import table_screen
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
        until(lambda: first.link_status() == (True, "in sync"))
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
    monkeypatch.setattr(address, "_default_route_address", lambda: "")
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


def test_the_default_routes_address_comes_before_a_virtual_machines(monkeypatch):
    ips = ["192.168.56.1", "10.0.0.23", "172.17.0.1"]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in ips]
    monkeypatch.setattr(address.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(address, "_default_route_address", lambda: "10.0.0.23")
    assert address.network_addresses() == ["10.0.0.23", "192.168.56.1", "172.17.0.1"]


def test_the_default_route_is_asked_of_the_system(monkeypatch):
    monkeypatch.setattr(address, "_DISTANT_ADDRESS", "127.0.0.1")
    assert address._default_route_address() == "127.0.0.1"


def test_every_address_is_offered_on_the_page_and_the_dm_screen(hit, monkeypatch):
    monkeypatch.setattr(address, "network_addresses", lambda: ["127.0.0.1", "192.0.2.7"])
    monkeypatch.setattr(address, "listen", lambda *_: listen(*LOOPBACK))
    with LiveCampaign(Path(hit.json("status")["file"]), offline=True) as live:
        switch = TableSwitch(live)
        switch.question().choices[1].value()
        try:
            first, second = switch.screen.address.urls
            assert first in switch.question().prompt and second in switch.question().prompt
            codes = re.findall(r'src="(code\.svg[^"]*)"', ask(first).read().decode())
            assert len({ask(first + code).read() for code in codes}) == 2
        finally:
            switch.stop()


def test_the_terminals_qr_code_sets_its_own_colours(monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(output, "json_only", False)
    print_qr_code("http://127.0.0.1/")
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) > 10 and all(line.startswith("\x1b[38;5;231;48;5;16m") for line in lines)


def test_media_types_do_not_depend_on_the_system(hit, monkeypatch):
    mimetypes.init()
    for suffix in (".js", ".css", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("table.js")[0] == "text/plain"
    with table_screen() as (url, _):
        for name, kind in (("table.js", "javascript"), ("table.css", "css"), ("icon.svg", "svg")):
            assert kind in ask(url + "static/" + name).headers["Content-Type"]


def test_it_follows_new_and_use_unless_a_file_was_named(hit):
    first = hit.json("status")["file"]
    with serving(*TABLE, "--offline") as url, serving(*TABLE, "--offline", "-c", first) as named:
        hit("new --game step", "add Odo")
        until(lambda: [one["name"] for one in state(url)["party"]] == ["Odo"])
        Shell(f"--offline -c '{first}'")("add Pip --class Holy")
        until(lambda: len(state(named)["party"]) == 2)
        hit(["use", first])
        until(lambda: state(url) == state(named))


def test_a_new_campaign_is_not_swapped_for_the_boards_and_the_page_says_why(hit, virtual_device):
    old = hit.json("status")["file"]
    with serving(*TABLE, "--port", virtual_device.url) as url:
        until(lambda: "Brand" in virtual_device.bench.text())
        stream = ask(url + "events")
        hit("new --game step")
        hear(stream, "Not following the board: board has another campaign")
        assert state(url)["game"] == hit.json("status")["game"] == "step"
        hit(["use", old], "add Odo --class Holy")
        until(lambda: "Odo" in virtual_device.bench.text())
