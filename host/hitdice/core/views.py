"""The table and its creatures as the laptop shows them. Every front end renders these."""

from typing import Any, NamedTuple

from hitdice.addons import AddonPart, addon_of
from hitdice.core.phrases import Phrases
from hitdice.core.session import Session
from hitdice.words import signed, styled
from hitdice_rules.endings import outcome
from hitdice_rules.game import Game
from hitdice_rules.story import answer_text, follower_text
from hitdice_rules.table import DEAD, DOWN, PARTY, SHARES, SIDES, STATES, UP, Creature, Table

MAX_PIPS = 6

Cell = str | list[str]  # text, or styled parts


class Supply(NamedTuple):
    """Something that is used up during a day."""

    name: str  # in the singular
    left: int
    whole: int
    sign: str  # flame or cross


class CreatureView:
    """What is true in any game. `Views.describe` adds the rest."""

    def __init__(self, table: Table, creature: Creature) -> None:
        self.name = creature.name
        self.standing = creature.standing()
        self.follower = creature.side == PARTY and bool(creature.follower)
        self.dead = creature.state == DEAD
        self.dice = table.game.dice_of(creature)
        self.left, self.whole = int(creature.state not in (DOWN, DEAD)), 1  # as pips
        self.state = STATES[creature.state] if creature.state != UP else ""
        self.rank = creature.kind  # Level 3 Elf Spelly
        self.title = ""  # Master Player
        self.cells: dict[str, Cell] = {"Dice": self.dice}  # for a wide table, by heading
        self.brief: list[str] = []  # the most telling of those, for a narrow one
        self.marks = list(creature.conditions)  # what to keep in mind
        self.supplies: list[Supply] = []
        self.gear: list[str] = []
        self.wealth: list[str] = []
        self.plan: list[str] = []  # what it has declared, and what that adds to the rolls
        self.data: dict[str, Any] = {
            "id": creature.id,
            "name": creature.name,
            "side": SIDES[creature.side],
            "state": STATES[creature.state],
            "die": creature.die,
            "absent": bool(creature.absent),
            "real_dice": bool(creature.real_dice),
            "follower": self.follower,
        } | ({} if creature.side == PARTY else {"kind": creature.kind})
        if self.follower:
            self.data["share"] = SHARES[creature.half_shares()]
            self.marks.append(follower_text(creature).lower().removesuffix(", no share"))

    def health(self, text: str) -> str:
        """The text, in the colour of how the creature stands."""
        colour = "green" if self.left >= self.whole else "red" if self.left <= 1 else "yellow"
        return styled(text, colour)

    def pips(self) -> str:
        pips = "●" * self.left + "○" * (self.whole - self.left)
        return self.health(pips if self.whole <= MAX_PIPS else f"{self.left}/{self.whole}")

    def remarks(self) -> list[str]:
        out = [styled(self.state, "red"), "absent" * self.data["absent"]]
        return [one for one in (*out, *self.marks, "real dice" * self.data["real_dice"]) if one]


class Views(AddonPart):
    numbers: tuple[str, ...] = ()  # the headings of cells that are aligned to the right
    public: tuple[str, ...] = ()  # its own verbs that players may see done: see web/players.py

    @staticmethod
    def of(game: Game) -> "Views":
        return (addon_of(game).views or Views)(game)

    def describe(self, view: CreatureView, table: Any, creature: Any) -> None:
        """Fill in what is particular to the game."""

    def facts(self, table: Any) -> list[str]:
        """What a heading says after the day and the room. Players see it too."""
        return []

    def data(self, table: Any) -> dict[str, Any]:
        """The game's own keys in the JSON of a table."""
        return {}

    def monster(self, foe: Any, homebrew: bool) -> tuple[dict[str, Any], dict[str, Cell]]:
        """A monster's own keys in the bestiary's JSON, and its cells there, by heading."""
        return {}, {"Dice": self.game.dice_of(foe)}


def view_of(table: Table, creature: Creature) -> CreatureView:
    view = CreatureView(table, creature)
    Views.of(table.game).describe(view, table, creature)
    return view


def facts_of(table: Table) -> list[str]:
    room = [f"room {table.room}"] if table.room else []
    return [f"day {table.day}", *room, *Views.of(table.game).facts(table)]


def house_rules(table: Table) -> dict[str, str]:
    return {name: getattr(table, name) for name, _ in table.game.house_rules}


def unusual_rules(table: Table, aside: tuple[str, ...] = ()) -> str:
    """A sentence on those that are not at their defaults, less those `aside`; or nothing."""
    usual = {name: values[0] for name, values in table.game.house_rules}
    rules = house_rules(table).items()
    changed = [f"{n}={value}" for n, value in rules if value != usual[n] and n not in aside]
    return f"House rules: {', '.join(changed)}." if changed else ""


def item_data(item: Any, homebrew: bool = False) -> dict[str, Any]:
    name, kind, modifier, tags = item
    return {"name": name, "kind": kind, "modifier": modifier, "tags": tags, "homebrew": homebrew}


def item_detail(item: Any) -> str:
    """+2, slow."""
    _, _, modifier, tags = item
    return ", ".join([signed(modifier)] * bool(modifier) + list(tags))


def summary(session: Session) -> dict[str, Any]:
    """The table as JSON data."""
    ledger, campaign = session.ledger, session.campaign
    table, game = ledger.table, ledger.game
    choice = game.choice(table)
    return {
        "campaign": ledger.campaign,
        "file": str(campaign.path.absolute()),
        "game": game.name,
        "rules": house_rules(table),
        "day": table.day,
        "room": table.room or None,
        "fight": table.in_fight(),
        "outcome": outcome(table) or None,
        "floor": {"gold": table.treasure, "items": [answer_text(item) for item in table.floor]},
        "pack": [answer_text(item) for item in table.pack],
        "head": ledger.head,
        "unsynced": campaign.unsent(),
        "pending": choice and {"kind": choice[0], "creature": choice[1].name},
        "next": next(iter(Phrases.of(game).next_commands(ledger)), None),
        "creatures": [view_of(table, creature).data for creature in table.creatures],
    } | Views.of(game).data(table)
