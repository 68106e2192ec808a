"""The table screen: the players' view of a live campaign, as a web page that updates itself."""

import io
import json
import threading
import webbrowser
from pathlib import Path
from typing import Self

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from hitdice.core.live import LiveCampaign, Scene
from hitdice.web.address import Address
from hitdice.web.players import players_view
from hitdice.web.server import Server
from hitdice.web.templates import render

STATIC = Path(__file__).with_name("static")


class TableScreen:
    """A web server for the players' view. Open it with `with`.

    Call `publish_status` after each of the campaign's polls, from the thread that polls.
    """

    def __init__(self, live: LiveCampaign, address: Address, foe_dice: bool = True) -> None:
        self.address = address
        self.foe_dice = foe_dice  # whether the players may see the foes' dice
        self.live = live
        self._server = Server(address)
        self._server.routes += [
            Route("/", self._page),
            Route("/state.json", self._state),
            Route("/code.svg", self._qr_code),
            Mount("/static", StaticFiles(directory=STATIC)),
        ]
        self.show(live.scene())

    def __enter__(self) -> Self:
        self.live.subscribe(self.show)
        self._server.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.live.unsubscribe(self.show)
        self._server.stop()

    def show(self, scene: Scene) -> None:
        """Send the players' view of this scene to every browser."""
        self._view = view = players_view(scene, self.foe_dice)
        self._server.channel.publish("scene", render("scene.html", **view))

    def publish_status(self) -> None:
        """Tell the browsers whether the board's actions are failing to reach the laptop."""
        self._server.channel.publish("adrift", self.live.is_board_unreachable())

    def open(self) -> None:
        """Open the page in the user's browser.

        This uses a thread, since `webbrowser.open` may not return until the browser is closed.
        """
        threading.Thread(target=webbrowser.open, args=(self.address.url,), daemon=True).start()

    def _extras(self) -> dict[str, object]:
        """Return extra values for the page's template. The demo overrides this."""
        return {"device": None}

    async def _page(self, _: Request) -> Response:
        values = self._view | self._extras()
        return HTMLResponse(render("screen.html", lan=self.address.lan, **values))

    async def _state(self, _: Request) -> Response:
        return Response(json.dumps(self._view), media_type="application/json")

    async def _qr_code(self, _: Request) -> Response:
        picture = io.BytesIO()
        self.address.qr_code().save(picture, kind="svg", omitsize=True, light="#fff")
        return Response(picture.getvalue(), media_type="image/svg+xml")
