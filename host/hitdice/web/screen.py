"""The table screen: the players' view of a live campaign, as a web page that updates itself."""

import io
import json
import threading
import webbrowser
from pathlib import Path
from typing import Self

import segno
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from hitdice.core.players.live import LiveView
from hitdice.core.players.scene import PlayersScene
from hitdice.web.address import Address
from hitdice.web.server import Server
from hitdice.web.templates import render

STATIC_FILES = {path.name: path for path in Path(__file__).with_name("static").iterdir()}
# The system's own table is not used, since some Windows laptops call a script text/plain.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class TableScreen:
    """A web server for the players' view. Open it with `with`.

    Call `publish_status` after each of the campaign's polls, from the thread that polls.
    """

    def __init__(self, view: LiveView, address: Address) -> None:
        self.address = address
        self.view = view
        self._server = Server(address)
        self._server.routes += [
            Route("/", self._page),
            Route("/state.json", self._state),
            Route("/code.svg", self._qr_code),
            Route("/static/{name}", self._static_file),
        ]
        self.show(view.scene())

    def __enter__(self) -> Self:
        self.view.subscribe(self.show)
        self._server.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.view.unsubscribe()
        self._server.stop()

    def show(self, scene: PlayersScene) -> None:
        """Send this scene to every browser."""
        self._scene = scene
        self._server.channel.publish("scene", render("scene.html", scene=scene))

    def publish_status(self) -> None:
        """Tell the browsers whether the board's actions are failing to reach the laptop."""
        self._server.channel.publish("link", self.view.link_warning())

    def open(self) -> None:
        """Open the page in the user's browser.

        This uses a thread, since `webbrowser.open` may not return until the browser is closed.
        """
        threading.Thread(target=webbrowser.open, args=(self.address.url,), daemon=True).start()

    def _extras(self) -> dict[str, object]:
        """Return extra values for the page's template. The demo overrides this."""
        return {"device": None}

    async def _page(self, _: Request) -> Response:
        hosts = self.address.hosts if self.address.lan else []
        return HTMLResponse(render("screen.html", scene=self._scene, hosts=hosts, **self._extras()))

    async def _state(self, _: Request) -> Response:
        return Response(json.dumps(self._scene.as_json()), media_type="application/json")

    async def _qr_code(self, request: Request) -> Response:
        urls = dict(zip(self.address.hosts, self.address.urls, strict=True))
        url = urls.get(request.query_params.get("host", ""), self.address.url)
        picture = io.BytesIO()
        segno.make_qr(url).save(picture, kind="svg", omitsize=True, light="#fff")
        return Response(picture.getvalue(), media_type="image/svg+xml")

    async def _static_file(self, request: Request) -> Response:
        path = STATIC_FILES.get(request.path_params["name"])
        if not path or path.suffix not in _MEDIA_TYPES:
            raise HTTPException(404)
        return Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix])
