"""Describes the table and its creatures as text and JSON data, for every front end to render."""

from typing import Any, NamedTuple

from hitdice.addons import AddonPart, addon_of
from hitdice.campaign.library import Library, group_text
from hitdice.core.phrases import Phrases
from hitdice.core.session import Session
from hitdice.words import signed, styled
from hitdice_rules import exact
from hitdice_rules.endings import outcome
from hitdice_rules.game import Game
from hitdice_rules.seating import FOLLOWER
from hitdice_rules.story import answer_text
from hitdice_rules.table import DEAD, DOWN, PARTY, SHARES, SIDES, STATES, UP, Creature, Table
from hitdice_rules.titles import condition_texts, follower_text

MAX_PIPS = 6

Cell = str | list[str]  # text, or styled parts


class Supply(NamedTuple):
    """A resource that a creature uses up during a day, such as fireballs."""

    name: str  # in the singular
    left: int  # how many remain
    whole: int  # how many there are when none is used
    sign: str  # its icon: "flame" or "cross"


class CreatureView:
    """What the laptop shows of a creature.

    The constructor fills in what applies to any game, and `Views.describe` adds the rest.
    """

    def __init__(self, table: Table, creature: Creature) -> None:
        self.name = creature.name
        self.standing = creature.standing()
        self.follower = creature.side == PARTY and bool(creature.follower)
        self.dead = creature.state == DEAD
        self.dice = table.game.dice_of(creature)
        # Health, as a number of pips (dots) that are filled, and the number in all.
        self.pips_left = 0 if creature.state in (DOWN, DEAD) else 1
        self.pips_total = 1
        self.state = STATES[creature.state] if creature.state != UP else ""
        self.rank = creature.kind  # such as "Level 3 Elf Spelly"
        self.title = ""  # such as "Master Player"
        self.cells: dict[str, Cell] = {"Dice": self.dice}  # for a wide text table, by heading
        self.brief: list[str] = []  # the most important of the cells, for a narrow layout
        self.marks = condition_texts(creature)  # conditions and other short reminders
        self.supplies: list[Supply] = []
        self.gear: list[str] = []
        self.wealth: list[str] = []
        self.plan: list[str] = []  # the creature's declared action, and its modifiers to rolls
        self.plan_with = ""  # the declared weapon or other action, unless it is a plain attack
        self.plan_targets: list[str] = []
        # The creature as JSON data.
        self.data: dict[str, Any] = {
            "id": creature.id,
            "name": creature.name,
            "side": SIDES[creature.side],
            "state": STATES[creature.state],
            "die": creature.die,
            "absent": bool(creature.absent),
            "real_dice": bool(creature.real_dice),
            "follower": self.follower,
        }
        if creature.timers:
            self.data["last_rounds"] = dict(creature.timers)
        if creature.player:
            self.data["player"] = creature.player
        if creature.side != PARTY:
            self.data["kind"] = creature.kind
        if self.follower:
            self.data["share"] = SHARES[creature.half_shares()]
            self.marks.append(follower_text(creature).lower().removesuffix(", no share"))

    def health(self, text: str) -> str:
        """Return the text in green, yellow or red, according to the creature's health."""
        if self.pips_left >= self.pips_total:
            return styled(text, "green")
        return styled(text, "red" if self.pips_left <= 1 else "yellow")

    def pips(self) -> str:
        """Return the creature's health as coloured dots, or as `7/9` if there are too many."""
        pips = "●" * self.pips_left + "○" * (self.pips_total - self.pips_left)
        return self.health(
            pips if self.pips_total <= MAX_PIPS else f"{self.pips_left}/{self.pips_total}"
        )

    def remarks(self) -> list[str]:
        """Return short notes on the creature: its state, absence, marks and use of real dice."""
        remarks: list[str] = [styled(self.state, "red")]
        if self.data["absent"]:
            remarks.append("absent")
        remarks += self.marks
        if self.data["real_dice"]:
            remarks.append("real dice")
        return [remark for remark in remarks if remark]


class Views(AddonPart):
    """The game-specific parts of views. A game's add-on may override them in a subclass."""

    right_aligned: tuple[str, ...] = ()  # the headings of cells that are aligned to the right
    # For the players' view, in core/players. The game's own verbs that players see, and those that
    # they see only if a member of the party takes part:
    public_verbs: tuple[str, ...] = ()
    party_verbs: tuple[str, ...] = ()
    turn_words: dict[str, str] = {}  # what to say, by the suggested verb, when it is nobody's turn

    @staticmethod
    def of(game: Game) -> "Views":
        return (addon_of(game).views or Views)(game)

    def describe(self, view: CreatureView, table: Any, creature: Any) -> None:
        """Add the game's own details to a creature's view."""

    def facts(self, table: Any) -> list[str]:
        """Return the facts that follow the day and the room in a heading. Players see them too."""
        return []

    def data(self, table: Any) -> dict[str, Any]:
        """Return the game's own entries for the table's JSON."""
        return {}

    def monster(self, foe: Any, homebrew: bool) -> tuple[dict[str, Any], dict[str, Cell]]:
        """Return the game's own JSON entries for a monster, and its bestiary cells by heading."""
        return {}, {"Dice": self.game.dice_of(foe)}


def view_of(table: Table, creature: Creature) -> CreatureView:
    view = CreatureView(table, creature)
    Views.of(table.game).describe(view, table, creature)
    return view


def secret_card_lines(creature: Creature, library: Library) -> list[str]:
    """Return the lines that only the DM's card has: a foe's real kind, gold and notes."""
    if creature.side == PARTY and (not creature.follower or creature.kind == FOLLOWER):
        return []
    is_disguised = creature.name.rstrip("0123456789 ") != creature.kind.rstrip("0123456789 ")
    lines = [f"Kind: {creature.kind}"] if is_disguised else []
    if creature.side != PARTY and creature.gold:
        lines.append(f"Carries {exact.mixed_number(creature.gold)} gold")
    return lines + [f"Note: {note}" for note in library.notes_on(creature.kind)]


def facts_of(table: Table) -> list[str]:
    """Return the facts for a heading: the day, the room, and any that the game adds."""
    room = [f"room {table.room}"] if table.room else []
    return [f"day {table.day}", *room, *Views.of(table.game).facts(table)]


def house_rules(table: Table) -> dict[str, str]:
    return {name: getattr(table, name) for name, _ in table.game.house_rules}


def unusual_rules(table: Table, excluded: tuple[str, ...] = ()) -> str:
    """Return a sentence that lists the house rules not at their defaults, or "" if there are none.

    Rules named in `excluded` are left out.
    """
    defaults = {name: values[0] for name, values in table.game.house_rules}
    rules = house_rules(table).items()
    changed = [
        f"{name}={value}"
        for name, value in rules
        if value != defaults[name] and name not in excluded
    ]
    return f"House rules: {', '.join(changed)}." if changed else ""


def item_data(item: Any, homebrew: bool = False) -> dict[str, Any]:
    """Return an item's definition as JSON data."""
    name, kind, modifier, tags = item
    return {"name": name, "kind": kind, "modifier": modifier, "tags": tags, "homebrew": homebrew}


def item_detail(item: Any) -> str:
    """Return an item's modifier and tags as text, such as `+2, slow`."""
    _, _, modifier, tags = item
    parts = [signed(modifier)] if modifier else []
    return ", ".join([*parts, *tags])


def table_data(session: Session) -> dict[str, Any]:
    """Return the table and the state of the campaign as JSON data."""
    ledger = session.ledger
    campaign = session.campaign
    table = ledger.table
    game = ledger.game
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
        "waiting": [group_text(group) for group in table.waiting],
        "head": ledger.head,
        "unsynced": campaign.unsent_count(),
        "pending": choice and {"kind": choice[0], "creature": choice[1].name},
        "next": next(iter(Phrases.of(game).next_commands(ledger)), None),
        "creatures": [view_of(table, creature).data for creature in table.creatures],
    } | Views.of(game).data(table)
