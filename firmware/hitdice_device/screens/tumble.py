"""What all results share: the dice tumble first, and then there are pages to turn."""

from hitdice_device.hardware import elapsed
from hitdice_device.ui import pictures
from hitdice_device.ui.layout import BODY, header, picture
from hitdice_device.ui.screen import Screen
from hitdice_rules import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_device.ui.layout import Cell
    from hitdice_device.ui.state import Ui
    from hitdice_rules.story import Story

_TUMBLE_FRAME = const(70)  # milliseconds
_TUMBLE_FRAMES = const(5)


class Tumble(Screen):
    """`live` is False for a record from the history, which leads nowhere."""

    is_result = True
    moves_quickly = False

    def __init__(self, ui: "Ui", story: "Story", live: bool, title: str, style: int = 0) -> None:
        super().__init__(ui)
        self.live = live
        rolled = [throw for throw in story.throws if throw.source != "real"]
        self.heading = header(title, "real" if len(rolled) < len(story.throws) else "", style)
        self.page = 0
        self.frame = _TUMBLE_FRAMES
        if live and rolled and ui.settings["animation"]:
            self.frame, self.began = 0, -1
            sizes = [throw.sides for throw in rolled[:4] for _ in throw.faces[:4]]
            self.dice = (sizes[:4], bool(story.symbol))

    def at_rest(self) -> "list[Cell]":
        """The cells beneath the heading, once the dice have landed."""
        raise NotImplementedError

    def has_more(self) -> bool:
        raise NotImplementedError

    def tick(self) -> bool:
        if self.frame == _TUMBLE_FRAMES:
            return False
        if self.began < 0:
            self.began = self.ui.now
        frame = min(_TUMBLE_FRAMES, elapsed(self.ui.now, self.began) // _TUMBLE_FRAME)
        self.ui.animating = True
        changed, self.frame = frame != self.frame, frame
        return changed

    def cells(self) -> "list[Cell]":
        if self.frame < _TUMBLE_FRAMES:
            tumble = picture(BODY, pictures.tumble, (self.frame,) + self.dice)
            return [header(self.heading.text), tumble, self.footer("skip", None)]
        return [self.heading] + self.at_rest()

    def key(self, event: str) -> None:
        if self.frame < _TUMBLE_FRAMES:
            self.frame = _TUMBLE_FRAMES
        else:
            super().key(event)

    def move(self, by: int) -> None:
        if self.has_more() if by > 0 else self.page:
            self.page += by
        elif not self.ui.keys.repeats:
            self.back()
