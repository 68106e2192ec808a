"""All that players may know. The table screen is made from this, and from nothing else.

Each key and each kind of action is named here or in a game's `Views.public`. So whatever is added
to a campaign stays on the laptop until it is listed.
"""

from typing import Any

from hitdice.core.action_summary import ActionSummary, DiceGroup
from hitdice.core.live import Scene
from hitdice.core.phrases import Phrases
from hitdice.core.views import CreatureView, Views, facts_of, view_of
from hitdice.words import either
from hitdice_rules.endings import outcome
from hitdice_rules.record import COUNTS, DROPPED, SUCCEEDS
from hitdice_rules.story import Note
from hitdice_rules.table import FOE, PARTY, Creature, Table

Data = dict[str, Any]

MAX_ACTIONS = 12
_FREE_ROLLS = ("roll", "expression")
_ARRIVALS = ("foe", "custom", "wander", "enter")  # their dice, and the foes' kinds, are the DM's
_PUBLIC = (
    "add", "replace", "attack", "pass", "harm", "flee", "retreat", "end", "day",
    "hire", "side", "spring", "evening",
)  # fmt: skip
_MOMENTS = ("kill", "death", "level", "title", "victory", "defeat")
_OPEN_NOTES = (*_MOMENTS, "share", "roll", "lapse")
_MARKS = {COUNTS: "", SUCCEEDS: "success", DROPPED: "dropped"}


def players_view(scene: Scene, foe_dice: bool) -> Data:
    table, game = scene.table, scene.game
    views = {one.id: view_of(table, one) for one in table.creatures}
    ranked = [views[player.id] for player, _ in game.standings(table)]
    room = scene.room if table.has_visited(table.room) else None
    public = (*_PUBLIC, *_FREE_ROLLS, *_ARRIVALS, *Views.of(game).public)
    feed = [told if told.action in public else _only_moments(told) for told in scene.feed]
    actions = [_action(told, foe_dice) for told in feed if not told.undone]
    actions = [action for action in actions if action["title"]]
    last = next((action for action in actions if action["rolls"]), None)
    return {
        "game": game.name,
        "title": game.title,
        "facts": facts_of(table),
        "room": room.name if room else "",
        "turn": _turn(scene),
        "party": [_player(table, one, views[one.id]) for one in table.side(PARTY)],
        "foes": [_creature(one, views[one.id], foe_dice) for one in table.side(FOE)],
        "standings": [
            {"name": view.name, "title": view.title, "score": view.wealth[0] if view.wealth else ""}
            for view in ranked
        ],
        "last_roll": last,
        "actions": actions[:MAX_ACTIONS],
    }


def _turn(scene: Scene) -> Data | None:
    table, game = scene.table, scene.game
    suggested = game.suggest(table, scene.ledger.done)
    if not (suggested and table.in_fight()):
        return None
    if decided := outcome(table):
        return {"id": None, "words": "Victory!" if decided == "victory" else "Defeat"}
    verb, args = suggested
    pair = None if args else game.matchup(table, verb, [])
    actor = table.find(args[0]) if args else pair and pair[0]
    words = f"{actor.name}’s turn" if actor else f"Next: {game.action(verb).label.lower()}"
    return {"id": actor and actor.id, "words": Phrases.of(game).waiting(table) or words}


def _creature(creature: Creature, view: CreatureView, dice: bool) -> Data:
    known = {
        "id": creature.id,
        "name": view.name,
        "state": view.state or "absent" * bool(creature.absent),
        "dead": view.dead,
        "wounded": view.left < view.whole,
        "conditions": list(creature.conditions),
        "plan": view.plan[0] if view.plan else "",
    }
    return known | ({"dice": view.dice, "left": view.left, "whole": view.whole} if dice else {})


def _player(table: Table, player: Creature, view: CreatureView) -> Data:
    return _creature(player, view, True) | {
        "die": player.die,
        "rank": view.rank,
        "title": view.title,
        "supplies": [supply._asdict() for supply in view.supplies],
        "gear": view.gear,
        "card": table.game.card(table, player),
    }


def _only_moments(told: ActionSummary) -> ActionSummary:
    """The DM's own doings are not shown, but a level or a death that comes of one is."""
    notes = [note for note in told.typed_notes if note.kind in _MOMENTS]
    title = notes[0].text if notes else ""
    return told._replace(
        title=title, typed_notes=notes, dice_groups=[], totals=[], verdict="", why=""
    )


def _action(told: ActionSummary, foe_dice: bool) -> Data:
    title, dice_groups = told.title, told.dice_groups
    notes = [note for note in told.typed_notes if _is_open(note, told, foe_dice)]
    if told.action in _ARRIVALS:
        names = [one["name"] for one in told.added]
        who = f"{len(names)} foes" if names[3:] else either(names, "and")
        came = f"{who} appear{'s' * (not names[1:])}" if names else ""
        entered = title.removesuffix(": ") * (told.action == "enter")
        title, dice_groups, notes = ". ".join(filter(None, [entered, came])), [], []
    free = told.action in _FREE_ROLLS
    return {
        "number": told.number,
        "title": title,
        "rolls": [_roll(one, free or foe_dice or one.roller in told.party) for one in dice_groups],
        "score": told.score,
        "verdict": told.verdict or "",
        "tone": getattr(told.verdict, "style", "").removeprefix("bold").strip(),
        "reason": told.why,
        "notes": [note.text for note in notes],
        "moments": [
            {"kind": kind, "words": either(texts, "and")}
            for kind in _MOMENTS
            if (texts := [note.text for note in notes if note.kind == kind])
        ],
    }


def _is_open(note: Note, told: ActionSummary, foe_dice: bool) -> bool:
    if note.kind == "change":
        return foe_dice or note.who in told.party
    # A plain note on what nobody did, such as ending a fight, may name a room's treasure.
    return note.kind in _OPEN_NOTES or not note.kind and bool(told.actor)


def _roll(handful: DiceGroup, shown: bool) -> Data:
    dice = [{"sides": s, "face": face, "mark": _MARKS[mark]} for s, face, mark in handful.dice]
    return {"roller": handful.roller or "", "dice": dice if shown else []}
