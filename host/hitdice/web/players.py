"""Selects what the players may know. The table screen is built from this data and nothing else.

Each key and each kind of action that may be shown is named here, or in `Views.public_verbs`.
Anything new in a campaign therefore stays hidden from the players until it is listed.
"""

from typing import Any

from hitdice.core.action_summary import ActionSummary, DiceGroup
from hitdice.core.live import Scene
from hitdice.core.phrases import Phrases
from hitdice.core.views import CreatureView, Views, facts_of, view_of
from hitdice.words import list_text
from hitdice_rules.endings import outcome
from hitdice_rules.record import COUNTS, DROPPED, SUCCEEDS
from hitdice_rules.story import Note
from hitdice_rules.table import FOE, PARTY, Creature, Table

Data = dict[str, Any]

MAX_ACTIONS = 12
_FREE_ROLLS = ("roll", "expression")
# Actions that bring in foes. Their dice and the foes' kinds are hidden from the players.
_ARRIVALS = ("foe", "custom", "wander", "enter")
_PUBLIC_VERBS = (
    "add", "replace", "attack", "pass", "harm", "flee", "retreat", "end", "day",
    "hire", "side", "spring", "evening",
)  # fmt: skip
# The kinds of note that mark a big moment. They are shown even if their action is hidden.
_MOMENTS = ("kill", "death", "level", "title", "victory", "defeat")
_PUBLIC_NOTE_KINDS = (*_MOMENTS, "share", "roll", "lapse")
_MARKS = {COUNTS: "", SUCCEEDS: "success", DROPPED: "dropped"}


def players_view(scene: Scene, foe_dice: bool) -> Data:
    """Return all that the table screen shows. `foe_dice` is whether to include the foes' dice."""
    table, game = scene.table, scene.game
    views = {creature.id: view_of(table, creature) for creature in table.creatures}
    ranked = [views[player.id] for player, _ in game.standings(table)]
    room = scene.room if table.has_visited(table.room) else None
    public_verbs = (*_PUBLIC_VERBS, *_FREE_ROLLS, *_ARRIVALS, *Views.of(game).public_verbs)
    feed = [
        summary if summary.action in public_verbs else _only_moments(summary)
        for summary in scene.feed
    ]
    actions = [_action(summary, foe_dice) for summary in feed if not summary.undone]
    actions = [action for action in actions if action["title"]]
    last_roll = next((action for action in actions if action["rolls"]), None)
    return {
        "game": game.name,
        "title": game.title,
        "facts": facts_of(table),
        "room": room.name if room else "",
        "turn": _turn(scene),
        "party": [_player(table, creature, views[creature.id]) for creature in table.side(PARTY)],
        "foes": [_creature(creature, views[creature.id], foe_dice) for creature in table.side(FOE)],
        "standings": [
            {"name": view.name, "title": view.title, "score": view.wealth[0] if view.wealth else ""}
            for view in ranked
        ],
        "last_roll": last_roll,
        "actions": actions[:MAX_ACTIONS],
    }


def _turn(scene: Scene) -> Data | None:
    """Return whose turn it is or how the fight ended, or None if no fight is in progress."""
    table, game = scene.table, scene.game
    suggested = game.suggest(table, scene.ledger.done)
    if not (suggested and table.in_fight()):
        return None
    if decided := outcome(table):
        return {"id": None, "words": "Victory!" if decided == "victory" else "Defeat"}
    verb, args = suggested
    actor: Creature | None
    if args:
        actor = table.find(args[0])
    else:
        pair = game.matchup(table, verb, [])
        actor = pair[0] if pair else None
    words = f"{actor.name}’s turn" if actor else f"Next: {game.action(verb).label.lower()}"
    return {"id": actor and actor.id, "words": Phrases.of(game).open_choice_text(table) or words}


def _creature(creature: Creature, view: CreatureView, show_dice: bool) -> Data:
    public = {
        "id": creature.id,
        "name": view.name,
        "state": view.state or ("absent" if creature.absent else ""),
        "dead": view.dead,
        "wounded": view.pips_left < view.pips_total,
        "conditions": list(creature.conditions),
        "plan": view.plan[0] if view.plan else "",
    }
    if not show_dice:
        return public
    return public | {"dice": view.dice, "left": view.pips_left, "whole": view.pips_total}


def _player(table: Table, player: Creature, view: CreatureView) -> Data:
    return _creature(player, view, True) | {
        "die": player.die,
        "rank": view.rank,
        "title": view.title,
        "supplies": [supply._asdict() for supply in view.supplies],
        "gear": view.gear,
        "card": table.game.card(table, player),
    }


def _only_moments(summary: ActionSummary) -> ActionSummary:
    """Strip a hidden action down to the big moments that it caused, such as a level or a death."""
    notes = [note for note in summary.full_notes if note.kind in _MOMENTS]
    title = notes[0].text if notes else ""
    return summary._replace(
        title=title, full_notes=notes, dice_groups=[], totals=[], verdict="", why=""
    )


def _action(summary: ActionSummary, foe_dice: bool) -> Data:
    """Return the parts of an action that the players may see."""
    title, dice_groups = summary.title, summary.dice_groups
    notes = [note for note in summary.full_notes if _is_public_note(note, summary, foe_dice)]
    if summary.action in _ARRIVALS:
        title = _arrival_title(summary)
        dice_groups = []
        notes = []
    is_free_roll = summary.action in _FREE_ROLLS
    return {
        "number": summary.number,
        "title": title,
        "rolls": [
            _roll(group, is_free_roll or foe_dice or group.roller in summary.party)
            for group in dice_groups
        ],
        "score": summary.score,
        "verdict": summary.verdict or "",
        "tone": getattr(summary.verdict, "style", "").removeprefix("bold").strip(),
        "reason": summary.why,
        "notes": [note.text for note in notes],
        "moments": [
            {"kind": kind, "words": list_text(texts, "and")}
            for kind in _MOMENTS
            if (texts := [note.text for note in notes if note.kind == kind])
        ],
    }


def _arrival_title(summary: ActionSummary) -> str:
    """Return a title that says only which room was entered, if any, and which foes appeared."""
    names = [foe["name"] for foe in summary.added]
    who = f"{len(names)} foes" if len(names) > 3 else list_text(names, "and")
    verb = "appears" if len(names) == 1 else "appear"
    appeared = f"{who} {verb}" if names else ""
    entered = summary.title.removesuffix(": ") if summary.action == "enter" else ""
    return ". ".join(sentence for sentence in (entered, appeared) if sentence)


def _is_public_note(note: Note, summary: ActionSummary, foe_dice: bool) -> bool:
    if note.kind == "change":
        return foe_dice or note.who in summary.party
    # Hide a plain note on an action with no actor, such as ending a fight, since the note may name
    # a room's treasure.
    return note.kind in _PUBLIC_NOTE_KINDS or (not note.kind and bool(summary.actor))


def _roll(group: DiceGroup, show_dice: bool) -> Data:
    dice = [
        {"sides": sides, "face": face, "mark": _MARKS[mark]} for sides, face, mark in group.dice
    ]
    return {"roller": group.roller or "", "dice": dice if show_dice else []}
