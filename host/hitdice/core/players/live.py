"""The players' view of a live campaign, which is all that the table screen can read."""

from collections.abc import Callable

from hitdice.core.live import LiveCampaign
from hitdice.core.players.feed import Feed
from hitdice.core.players.scene import PlayersScene, players_scene


class LiveView:
    """Follows a live campaign. Use it only from the thread that polls the campaign."""

    def __init__(self, live: LiveCampaign, foe_dice: bool = True, with_map: bool = True) -> None:
        self.with_map = with_map  # whether the players see their map
        self._live = live
        self._feed = Feed(live.session.campaign, foe_dice)
        self._listener: Callable[[PlayersScene], object] | None = None

    @property
    def foe_dice(self) -> bool:
        """Whether the players see the foes' dice."""
        return self._feed.foe_dice

    def set_foe_dice(self, foe_dice: bool) -> None:
        self._feed = Feed(self._live.session.campaign, foe_dice)
        self._notify_listener()

    def set_with_map(self, with_map: bool) -> None:
        self.with_map = with_map
        self._notify_listener()

    def scene(self) -> PlayersScene:
        campaign = self._live.session.campaign
        if campaign is self._feed.campaign:
            self._feed.update()
        else:
            self._feed = Feed(campaign, self.foe_dice)
        return players_scene(self._feed, self.with_map)

    def link_warning(self) -> str:
        """Return why the board's actions cannot arrive, or "" if they can."""
        if not self._live.is_board_unreachable():
            return ""
        _, state = self._live.link_status()
        if state == "no board":
            return "No board is connected."
        return f"Not following the board: {state}."

    def subscribe(self, listener: Callable[[PlayersScene], object]) -> None:
        """Call the listener with each new scene, until `unsubscribe`."""
        self._listener = listener
        self._live.subscribe(self._notify_listener)

    def unsubscribe(self) -> None:
        self._listener = None
        self._live.unsubscribe(self._notify_listener)

    def _notify_listener(self, _: object = None) -> None:
        if self._listener:
            self._listener(self.scene())
