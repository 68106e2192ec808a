"""The DM screen's panels, and their layout at each size of terminal."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical, VerticalScroll
from textual.events import Resize
from textual.widgets import OptionList, Static

from hitdice.core.live import Scene
from hitdice.tui import lines
from hitdice.tui.feed import Feed
from hitdice.tui.keys import ACT, key_binding
from hitdice_rules.table import FOE, PARTY, Creature

_ASIDE = ("odds", "room", "standings", "card")  # the small panels beside the feed


class Side(OptionList):
    """A list of the party or the foes. The cursor stays on its creature as the list changes."""

    BINDINGS = [
        ACT,
        key_binding("up", "cursor_up"),
        key_binding("down", "cursor_down"),
        key_binding("left", "cross('party')"),
        key_binding("right", "cross('foes')"),
    ]

    def __init__(self, side: int) -> None:
        super().__init__(id="party" if side == PARTY else "foes", classes="panel")
        self.side = side
        self._creatures: list[Creature] = []
        self._rows: list[Text] = []

    @property
    def creature(self) -> Creature | None:
        """The creature under the cursor, if there is one."""
        index = self.highlighted
        return (
            self._creatures[index] if index is not None and index < len(self._creatures) else None
        )

    def action_cross(self, side: str) -> None:
        """Move the focus to the party's list or the foes' list."""
        self.screen.set_focus(self.screen.query_one(f"#{side}"))

    def show(self, scene: Scene) -> None:
        selected = self.creature
        old_index = self.highlighted or 0
        self._creatures = creatures = scene.table.side(self.side)
        name, hint = (
            ("Party", "p adds a player") if self.side == PARTY else ("Foes", "f adds a foe")
        )
        standing = len(scene.table.standing(self.side))
        self.border_title = f"{name} {standing}/{len(creatures)}" if creatures else name
        rows = lines.creatures(scene, self.side) or [Text(hint, "dim")]
        if rows != self._rows:
            self._rows = rows
            self.clear_options().add_options(rows)
        matching = [
            index
            for index, creature in enumerate(creatures)
            if selected and creature.id == selected.id
        ]
        self.highlighted = matching[0] if matching else min(old_index, len(rows) - 1)


class Panels(Vertical):
    """All of the DM screen's panels.

    It keeps references to its widgets rather than querying for them. An update can arrive while the
    screen is closing, when a query would find nothing.
    """

    DEFAULT_CSS = """
    Panels .panel {
        border: round $panel-lighten-2; border-title-color: $text-muted;
        background: $background; padding: 0 1; scrollbar-size-vertical: 1;
    }
    Panels .panel:focus {
        border: round $accent; border-title-color: $text; background-tint: transparent;
    }
    Panels #sides { layout: horizontal; height: 6; }
    Panels Side { height: 100%; max-height: 100%; text-wrap: nowrap; text-overflow: ellipsis; }
    Panels Side:blur > .option-list--option-highlighted {
        background: transparent; text-style: none;
    }
    Panels Side:focus > .option-list--option-highlighted {
        background: $primary 45%; text-style: none;
    }
    Panels #party { width: 11fr; }
    Panels #foes { width: 9fr; }
    Panels.narrow #sides { layout: vertical; }
    Panels.narrow #party, Panels.narrow #foes { width: 100%; }
    Panels #lower { height: 1fr; }
    Panels Feed { width: 1fr; }
    Panels #aside { width: 30; scrollbar-size-vertical: 1; }
    Panels.wide #aside { width: 40; }
    Panels.narrow #lower { layout: vertical; }
    Panels.narrow #aside { width: 100%; height: 6; layout: horizontal; }
    Panels.narrow #aside > Static { width: 1fr; height: 100%; }
    Panels #standings { text-wrap: nowrap; text-overflow: ellipsis; }
    Panels #next { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._scene: Scene | None = None
        self._sides = (Side(PARTY), Side(FOE))
        self._sides_container = Container(*self._sides, id="sides")
        self._chosen = self._sides[0]
        self._panel_texts: dict[str, Text] = {}
        self.feed = Feed()
        self.by_name = {name: Static(id=name, classes="panel") for name in _ASIDE}
        for name, panel in self.by_name.items():
            panel.border_title = name.capitalize()
        self.by_name["next"] = Static(id="next")

    def compose(self) -> ComposeResult:
        yield self._sides_container
        aside = VerticalScroll(*[self.by_name[name] for name in _ASIDE], id="aside")
        yield Horizontal(self.feed, aside, id="lower")
        yield self.by_name["next"]

    @property
    def chosen(self) -> Side:
        """The side that has the cursor, or had it last."""
        if self.is_attached and isinstance(self.screen.focused, Side):
            self._chosen = self.screen.focused
        return self._chosen

    def show(self, scene: Scene) -> None:
        self._scene = scene
        for side in self._sides:
            side.show(scene)
        self.feed.show(scene.feed_with_secrets())
        self.set_text("standings", lines.standings(scene))
        self.set_text("room", lines.room_notes(scene))
        if scene.room:
            self.by_name["room"].border_title = Text(f"{scene.room.number} {scene.room.name}")
        self._fit_to_size()

    def set_text(self, name: str, text: Text) -> None:
        """Set a panel's text, and hide the panel if the text is empty."""
        if self._panel_texts.get(name) != text:
            self._panel_texts[name] = text
            self.by_name[name].update(text)
            self.by_name[name].display = bool(text)

    def on_resize(self, _: Resize) -> None:
        self._fit_to_size()

    def on_descendant_focus(self) -> None:
        self._show_card()

    def on_option_list_option_highlighted(self) -> None:
        self._show_card()

    def _show_card(self) -> None:
        """Show the details of the creature under the cursor, if there is space."""
        scene = self._scene
        creature = self.chosen.creature
        # Leave the card out when space is short, since the creature's menu also shows it.
        crowded = self.has_class("narrow") or (
            self.size.height < 30 and self._panel_texts.get("standings")
        )
        if not scene or not creature or crowded:
            self.set_text("card", Text())
            return
        self.by_name["card"].border_title = Text(creature.name)
        self.set_text("card", Text("\n".join(lines.card(scene, creature))))

    def _fit_to_size(self) -> None:
        width, height = self.size
        narrow = width < 78
        self.set_class(narrow, "narrow")
        self.set_class(width >= 110, "wide")
        sides = self._sides
        max_rows = max(3, (height - 14) // 2 - 2 if narrow else height // 2 - 4)
        heights = [min(max(side.option_count, 1), max_rows) + 2 for side in sides]
        for side, rows in zip(sides, heights, strict=True):
            side.styles.height = rows if narrow else "100%"
        self._sides_container.styles.height = sum(heights) if narrow else max(heights)
        self._show_card()
