"""A small web server that runs on its own thread, and streams updates to each browser."""

import asyncio
import json
import secrets
import threading
from collections.abc import AsyncIterator
from contextlib import suppress
from time import monotonic

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import Message, Receive, Scope, Send

from hitdice.web.address import Address

MAX_BROWSERS = 32
# Seconds between heartbeats. A page that receives nothing for three heartbeats says it is stale.
HEARTBEAT_SECONDS = 2.0
# Seconds after which a stream ends and its page opens another. A phone that has left therefore
# soon stops counting towards MAX_BROWSERS.
STREAM_SECONDS = 60.0

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Channel:
    """A stream of server-sent events for every connected browser.

    Nothing is queued: a slow browser skips to the latest event of each kind.
    """

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.browsers = 0  # how many are connected
        self._loop = loop
        self._latest: dict[str, bytes] = {}
        self._changed = asyncio.Event()
        self._open = True

    def publish(self, kind: str, data: object) -> None:
        """Send an event, unless it repeats the last of its kind. Any thread may call this."""
        event = f"event: {kind}\ndata: {json.dumps(data)}\n\n".encode()
        if event != self._latest.get(kind):
            self._latest = self._latest | {kind: event}
            self._loop.call_soon_threadsafe(self._wake)

    def close(self) -> None:
        self._open = False
        self._loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Serve one browser's stream, as an ASGI application."""
        if self.browsers >= MAX_BROWSERS:
            message = f"{MAX_BROWSERS} browsers are watching already. Close one."
            await PlainTextResponse(message, 503)(scope, receive, send)
            return
        self.browsers += 1
        try:
            with suppress(TimeoutError):
                # The timeout ends the stream of a browser that never reads it.
                async with asyncio.timeout(STREAM_SECONDS + 2 * HEARTBEAT_SECONDS):
                    stream = StreamingResponse(self._events(), media_type="text/event-stream")
                    await stream(scope, receive, send)
        finally:
            self.browsers -= 1

    async def _events(self) -> AsyncIterator[bytes]:
        """Yield the events that a browser has not been sent, or a heartbeat if there are none."""
        sent: dict[str, bytes] = {}
        deadline = monotonic() + STREAM_SECONDS
        while self._open and monotonic() < deadline:
            changed, latest = self._changed, self._latest
            unsent = [event for kind, event in latest.items() if event is not sent.get(kind)]
            yield b"".join(unsent) or b"event: beat\ndata: 0\n\n"
            sent = latest
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), HEARTBEAT_SECONDS)


class Server:
    """The web server. Add to `routes`, which are relative to the address's path, before `start`."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self.channel = Channel(self._runner.get_loop())
        self.routes: list[BaseRoute] = [Route("/events", self.channel, methods=["GET"])]
        config = uvicorn.Config(
            self._guard,
            interface="asgi3",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="critical",  # log lines would be printed over the DM screen
            proxy_headers=False,
            server_header=False,
            limit_concurrency=8 * MAX_BROWSERS,  # a browser opens several connections
            timeout_graceful_shutdown=1,
        )
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._run, name="table screen", daemon=True)

    def start(self) -> None:
        self._app = Starlette(routes=[Mount(self._address.path.rstrip("/"), routes=self.routes)])
        self._thread.start()

    def stop(self) -> None:
        self.channel.close()
        self._uvicorn.should_exit = True
        self._thread.join()
        self._address.socket.close()

    def _run(self) -> None:
        with self._runner:
            self._runner.run(self._uvicorn.serve([self._address.socket]))

    async def _guard(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Refuse a request or pass it to the routes, and add security headers to the response."""

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        handler = self._refusal(scope) or self._app
        await handler(scope, receive, with_headers)

    def _refusal(self, scope: Scope) -> Response | None:
        """Return an error response if the request has the wrong host or secret, or else None."""
        prefix = self._address.path.rstrip("/").encode()
        if not self._address.accepts_host(Headers(scope=scope).get("host", "")):
            return PlainTextResponse("Use the address that Hit Dice gave, with its numbers.", 400)
        if not secrets.compare_digest(scope["raw_path"][: len(prefix)], prefix):
            return PlainTextResponse("Ask your DM for the whole address, or scan its code.", 404)
        return None
