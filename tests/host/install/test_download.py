"""Fetching MicroPython, from a server on loopback."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import truststore

from hitdice.boards.builds import BUILDS
from hitdice.errors import Problem
from hitdice.install import download as downloading
from tests.rigs.uf2_images import made_up_image


@pytest.fixture
def site(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_response(server.status)
            self.end_headers()
            self.wfile.write(server.body)

        def log_message(self, *_):
            pass

    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.asked, server.status, server.body = [], 200, made_up_image()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("HITDICE_MICROPYTHON_SITE", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.shutdown()
    server.server_close()


def download():
    return downloading.micropython_for(BUILDS["RPI_PICO"], None).raw


def test_micropython_is_downloaded_once(site):
    assert download() == download() == made_up_image()
    assert site.asked == ["/RPI_PICO-20260406-v1.28.0.uf2"]


@pytest.mark.parametrize(
    ("status", "length", "words"), [(404, 0, "--micropython FILE"), (200, 1024, "cut short")]
)
def test_a_failed_download_is_explained_and_not_kept(site, status, length, words):
    site.status, site.body = status, made_up_image()[:length]
    with pytest.raises(Problem, match=words):
        download()
    site.status, site.body = 200, made_up_image()
    assert download() == made_up_image()


def test_certificates_are_checked_against_the_systems_own(site, monkeypatch):
    contexts, urlopen = [], downloading.urlopen

    def spy(request, context, **options):
        contexts.append(context)
        return urlopen(request, context=context, **options)

    monkeypatch.setattr(downloading, "urlopen", spy)
    download()
    (context,) = contexts
    assert isinstance(context, truststore.SSLContext) and context.check_hostname
