"""Fetches MicroPython from micropython.org, once."""

import os
import ssl
from http.client import HTTPException
from pathlib import Path
from urllib.request import Request, urlopen

import truststore

from hitdice.boards.builds import Build
from hitdice.errors import Problem
from hitdice.home import cache_folder
from hitdice.install.uf2 import Image, load_image, read_image
from hitdice.progress import progress
from hitdice_rules import VERSION

SITE = "https://micropython.org/resources/firmware"
RELEASE = "20260406-v1.28.0"  # the release that the emulator tests were run on
_LARGEST = 8 << 20


def micropython_for(build: Build, file: Path | None) -> Image:
    """The user's own file if there is one, else the cached or downloaded release."""
    image = load_image(file) if file else _release(build)
    image.require(build)
    return image


def _release(build: Build) -> Image:
    name = f"{build.name}-{RELEASE}.uf2"
    cached = cache_folder() / name
    try:
        return load_image(cached)
    except Problem:
        pass  # not there, or damaged: either way it is fetched
    url = f"{os.environ.get('HITDICE_MICROPYTHON_SITE', SITE).rstrip('/')}/{name}"
    raw = b""
    try:
        request = Request(url, headers={"User-Agent": f"hitdice/{VERSION}"})
        # The system's certificates, since python.org's Python on a Mac comes with none.
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        with (
            urlopen(request, timeout=20, context=context) as response,
            progress("Downloading MicroPython") as report,
        ):
            size = int(response.headers.get("Content-Length", 0))
            while len(raw) < _LARGEST and (chunk := response.read(32768)):
                raw += chunk
                report(len(raw), size or None)
    except (OSError, HTTPException, ValueError) as error:
        raise Problem(
            f"Could not download {url}: {getattr(error, 'reason', error)}.",
            f"Check the network, or get the .uf2 from {build.page} and pass --micropython FILE.",
        ) from error
    image = read_image(raw, url)
    image.require(build)
    try:
        cached.parent.mkdir(parents=True, exist_ok=True)
        cached.write_bytes(raw)
    except OSError:
        pass  # without a cache it is only slower next time
    return image
