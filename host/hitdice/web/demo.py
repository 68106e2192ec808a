"""The browser demo: the table screen with the virtual device beside it.

This is the only page that accepts button presses.
"""

import secrets
from base64 import b64encode

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from hitdice.core.players.live import LiveView
from hitdice.virtual.bench import STANDARD_BUTTONS
from hitdice.virtual.device import EXTRA_KEYS, VirtualDevice
from hitdice.virtual.picture import HEIGHT, lit_colour
from hitdice.web.address import Address
from hitdice.web.screen import TableScreen
from hitdice_device.drivers.tunes import TUNES
from hitdice_device.hardware import OFF

_HISTORY_BUTTONS = ("undo", "redo")  # the page has these, whether or not the board does


class DemoScreen(TableScreen):
    """A table screen that also shows a virtual device, and lets the page press its buttons."""

    def __init__(self, view: LiveView, device: VirtualDevice) -> None:
        super().__init__(view, Address(("127.0.0.1", 0)))
        self._device = device
        self._keys = {
            key: button
            for key, button in EXTRA_KEYS.items()
            if button in device.board.buttons and button not in _HISTORY_BUTTONS
        }
        self._token = secrets.token_hex(16)  # a press must send this, which only our page can read
        self._server.routes.append(Route("/{gesture}/{button}", self._press, methods=["POST"]))

    def publish_status(self) -> None:
        """Send the device's display and latest sound to browsers. Raise if the device failed."""
        with self._device.paused() as bench:
            frame = bench.frame
            light = bench.display.level
            lines = bench.lines()
            sound_count = bench.system.sounds
            cue = bench.system.last_sound
        row_colours = [lit_colour(row, light) for row in range(HEIGHT)]
        display = {
            "frame": b64encode(frame).decode(),
            "inks": row_colours,
            "text": ". ".join(lines),
            "asleep": light == OFF,
        }
        self._server.channel.publish("glass", display)
        self._server.channel.publish(
            "sound", {"count": sound_count, "tune": TUNES.get(cue or "", ())}
        )
        if self._device.failure:
            raise self._device.failure

    def _extras(self) -> dict[str, object]:
        return {"device": {"token": self._token, "keys": self._keys}}

    async def _press(self, request: Request) -> Response:
        """Push or release a button, if the request comes from the demo's own page."""
        headers = request.headers
        button = request.path_params["button"]
        has_token = secrets.compare_digest(
            headers.get("x-token", "").encode(), self._token.encode()
        )
        if not has_token or headers.get("origin") != "http://" + headers["host"]:
            return PlainTextResponse("Only the demo's own page can press its buttons.", 403)
        gesture = request.path_params["gesture"]
        buttons = (*STANDARD_BUTTONS, *_HISTORY_BUTTONS, *self._keys.values())
        if gesture not in ("push", "release") or button not in buttons:
            return PlainTextResponse("This board has no such button.", 404)
        await run_in_threadpool(self._set_button, button, gesture == "push")
        return Response(status_code=204)

    def _set_button(self, button: str, is_down: bool) -> None:
        with self._device.paused() as bench:
            if button not in _HISTORY_BUTTONS:
                bench.set_button(button, is_down)
            elif is_down:
                bench.keys.put(button)
