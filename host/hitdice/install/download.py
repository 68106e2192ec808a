"""Downloads MicroPython from micropython.org, and caches it."""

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
_MAX_DOWNLOAD_BYTES = 8 << 20


def micropython_for(build: Build, file: Path | None) -> Image:
    """Return the image in the user's `file`, if given, or else the cached or downloaded release."""
    image = load_image(file) if file else _cached_or_downloaded(build)
    image.require(build)
    return image


def _cached_or_downloaded(build: Build) -> Image:
    name = f"{build.name}-{RELEASE}.uf2"
    cached = cache_folder() / name
    try:
        return load_image(cached)
    except Problem:
        pass  # the cached file is missing or damaged, so download it
    url = f"{os.environ.get('HITDICE_MICROPYTHON_SITE', SITE).rstrip('/')}/{name}"
    raw = b""
    try:
        request = Request(url, headers={"User-Agent": f"hitdice/{VERSION}"})
        # Use the system's certificates, since python.org's Python on a Mac comes with none.
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        with (
            urlopen(request, timeout=20, context=context) as response,
            progress("Downloading MicroPython") as report,
        ):
            size = int(response.headers.get("Content-Length", 0))
            while len(raw) < _MAX_DOWNLOAD_BYTES and (chunk := response.read(32768)):
                raw += chunk
                report(len(raw), size or None)
    except (OSError, HTTPException, ValueError) as error:
        raise Problem(
            f"Could not download {url}: {getattr(error, 'reason', error)}.",
            f"Check the network, or get the .uf2 from {build.download_url} and pass "
            "--micropython FILE.",
        ) from error
    image = read_image(raw, url)
    image.require(build)
    try:
        cached.parent.mkdir(parents=True, exist_ok=True)
        cached.write_bytes(raw)
    except OSError:
        pass  # the cache is optional: the next run downloads the file again
    return image
