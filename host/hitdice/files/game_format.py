"""The base class through which each game describes its creatures, monsters and traps in files."""

import re
from typing import TYPE_CHECKING, Any, NoReturn

from hitdice.addons import AddonPart, addon_of
from hitdice.campaign.library import Definition, Library, Room
from hitdice.files.entry import Entry
from hitdice_rules.game import Game

if TYPE_CHECKING:
    from hitdice.files.creatures import CreatureLoader

# Words in a file's name or a heading that suggest that the rows are monsters.
MONSTER_WORDS = re.compile(r"(?i)monster|bestiar|foes?\b|enem|homebrew")


class GameFormat(AddonPart):
    """A game's keys in files, and its methods to read and write them.

    A game overrides what it supports. The defaults refuse to import creatures, monsters and items.
    """

    creature_keys: tuple[str, ...] = ("name", "side", "kind", "die", "state", "absent", "real_dice")
    monster_keys: tuple[str, ...] = ("name",)
    monster_columns: tuple[str, ...] = ("name",)  # the monster keys that an export writes
    # Keys that show a row to be a creature, and not an item.
    creature_markers: tuple[str, ...] = ("die",)
    summed_markers: tuple[str, ...] = ()  # the markers that a row of totals may also fill
    # A field of the `set` action -> other keys in a file that also decide the field.
    implied_by: dict[str, tuple[str, ...]] = {}
    item_keys = ("name", "kind", "modifier", "tags")
    example_columns = "name"  # a party's columns, for error messages
    table_keys: tuple[str, ...] = ()  # the game's own fields of the table that an export shows
    default_door = "loose"  # for an exit that names no door
    trap_examples = "'Darts: harm 1'"  # for error messages

    @staticmethod
    def of(game: Game) -> "GameFormat":
        return (addon_of(game).file_format or GameFormat)(game)

    def _refuse_unsupported(self, entry: Entry, what: str) -> NoReturn:
        entry.refuse(
            f"{self.game.title} has no {what}", "They belong in a campaign of another game."
        )

    def recognises_sheet(self, unknown: set[str], columns: list[str]) -> bool:
        """Return whether a sheet that was read for another game seems to be for this game.

        `columns` are the keys that the other game recognised, and `unknown` are the rest.
        """
        return False

    def guess_kinds(self, entries: list[Entry], hint: str, file: str) -> list[str]:
        """Guess "party" or "monsters" for each entry, for use when nothing else decides.

        `hint` is the heading over the names or a command's option, and `file` is the file's name.
        """
        return ["party"] * len(entries)

    def add_creature(self, loader: "CreatureLoader", entry: Entry, side: int) -> None:
        """Add the entry's creature to a side, by taking actions through `loader`."""
        self._refuse_unsupported(entry, "creatures in files")

    def creature_values(self, table: Any, creature: Any) -> dict[str, Any]:
        """Return the game's own file values for a creature, which `add_creature` reads back."""
        return {}

    def read_monster(self, entry: Entry, name: str, library: Library) -> Definition:
        self._refuse_unsupported(entry, "homebrew")

    def monster_values(self, monster: Definition, library: Library) -> dict[str, Any]:
        """Return a homebrew monster as file values, which `read_monster` can read back."""
        return {"name": monster[0]}

    def read_item(self, entry: Entry) -> Definition:
        self._refuse_unsupported(entry, "items")

    def read_room_items(self, entry: Entry, library: Library) -> list[Any]:
        """Return the items that lie in a room."""
        return [entry.clean_text("an item", item) for item in entry.as_list("items")]

    def room_item_values(self, items: list[Any], library: Library) -> list[Any]:
        """Return a room's items as file values, which `read_room_items` can read back."""
        return list(items)

    def read_trap(self, effect: str) -> tuple[str, list[Any]] | None:
        """Parse a trap's effect, other than plain harm, or return None if it is not understood.

        The result is an action's verb, and the arguments that follow the victim.
        """
        return None

    def trap_effect(self, verb: str, arguments: list[Any]) -> str:
        """Return a trap's effect as text, which `read_trap` can read back."""
        return verb

    def check_traps(self, table: Any, room: Room) -> None:
        """Raise a Problem if one of the room's traps needs a house rule that is off."""
