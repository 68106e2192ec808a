"""What files need to know of a game."""

from typing import TYPE_CHECKING, Any, NoReturn

from hitdice.addons import AddonPart, addon_of
from hitdice.campaign.library import Definition, Library, Room
from hitdice.files.entry import Entry
from hitdice_rules.game import Game

if TYPE_CHECKING:
    from hitdice.files.creatures import Seating


class GameFormat(AddonPart):
    creature_keys: tuple[str, ...] = ("name", "side", "kind", "die", "state", "absent", "real_dice")
    monster_keys: tuple[str, ...] = ("name",)
    monster_columns: tuple[str, ...] = ("name",)  # those of them that are written
    marks: tuple[str, ...] = ("die",)  # keys that show a row to be a creature, and not an item
    summed: tuple[str, ...] = ()  # those of them that a row of totals may have too
    implied: dict[str, tuple[str, ...]] = {}  # a field that `set` has -> other keys that decide it
    item_keys = ("name", "kind", "modifier", "tags")
    usual_columns = "name"  # of a party
    table_keys: tuple[str, ...] = ()  # its own fields that an export shows
    usual_door = "loose"
    trap_forms = "'Darts: harm 1'"

    @staticmethod
    def of(game: Game) -> "GameFormat":
        return (addon_of(game).file_format or GameFormat)(game)

    def _none(self, entry: Entry, what: str) -> NoReturn:
        entry.refuse(
            f"{self.game.title} has no {what}", "They belong in a campaign of another game."
        )

    def is_meant(self, strange: set[str], columns: list[str]) -> bool:
        """Whether a sheet is for this game, from the columns that another found `strange`."""
        return False

    def kinds_of(self, entries: list[Entry], said: str, file: str) -> list[str]:
        """party or monsters for each, if nothing else says. `said` is a heading, or an option."""
        return ["party"] * len(entries)

    def seat(self, seating: "Seating", entry: Entry, side: int) -> None:
        self._none(entry, "creatures in files")

    def creature_values(self, table: Any, creature: Any) -> dict[str, Any]:
        """What `seat` reads back as this creature, besides what every game has."""
        return {}

    def read_monster(self, entry: Entry, name: str, library: Library) -> Definition:
        self._none(entry, "homebrew")

    def monster_values(self, monster: Definition, library: Library) -> dict[str, Any]:
        return {"name": monster[0]}

    def read_item(self, entry: Entry) -> Definition:
        self._none(entry, "items")

    def read_trap(self, effect: str) -> tuple[str, list[Any]] | None:
        """The verb and the arguments after the victim, for an effect other than plain harm."""
        return None

    def trap_effect(self, verb: str, arguments: list[Any]) -> str:
        return verb

    def check_traps(self, table: Any, room: Room) -> None:
        """Raise a Problem if the house rules have no place for one."""
