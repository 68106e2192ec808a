"""The DM's menus. They list what the rules' catalog offers, so a new action appears by itself."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from hitdice.core.dice.rolling import Roll
from hitdice.core.dice.saved import parse_or_recall
from hitdice.core.face_source import fresh_dice
from hitdice.core.live import Scene
from hitdice.core.questions import (
    Asking,
    Choice,
    ChosenAction,
    Interview,
    Question,
    chance_text,
    longer_label,
)
from hitdice.core.rooms import foes_and_gold
from hitdice.errors import Problem
from hitdice_rules.action import (
    CREATURE,
    CREATURE_EDIT,
    PARTY_WIDE,
    TABLE_EDIT,
    TURN,
    UNLISTED,
    Action,
)
from hitdice_rules.refusal import NotApplicable, Refused
from hitdice_rules.story import answer_text
from hitdice_rules.table import PARTY, Creature

Menu = Callable[[], Asking[ChosenAction | None]]
# These take what only the laptop can supply, so they have menus of their own below.
_PREPARED = ("roll", "expression", "enter", "wander", "spring")


def ask_for(scene: Scene, verb: str, given: list[Any], more: bool = False) -> Asking[ChosenAction]:
    action = scene.game.action(verb)
    if given and action.asks[0].kind == CREATURE:
        refusal = action.why_not(scene.table, scene.table.find(given[0]))
        if refusal:
            raise refusal
    return Interview(scene.ledger, scene.library, action, more).run(given)


def everything(scene: Scene, more: Sequence[Choice] = ()) -> Asking[ChosenAction]:
    choices = _entries(scene, (PARTY_WIDE,))
    choices.append(Choice("Roll dice", partial(roll, scene)))
    if scene.library.rooms or scene.library.wandering:
        choices.append(Choice("Rooms", partial(rooms, scene)))
    choices += [*_entries(scene, (TURN, UNLISTED, CREATURE_EDIT, TABLE_EDIT)), *more]
    for trap in scene.room.traps if scene.room else ():
        several = partial(ask_for, scene, "spring", [trap])
        choices.append(Choice(f"Spring on several: {trap[0]}", several))
    menu = yield Question("All actions", "", choices)
    deed: ChosenAction = yield from menu()
    return deed


def creature_menu(scene: Scene, creature: Creature) -> Asking[ChosenAction]:
    choices = _entries(scene, (TURN, UNLISTED), creature)
    if scene.room and creature.standing():
        choices += [
            Choice(f"Spring: {name}", partial(ask_for, scene, verb, [creature.id, *args]))
            for name, verb, args in scene.room.traps
        ]
    choices += _entries(scene, (CREATURE_EDIT, TABLE_EDIT), creature)
    card = " · ".join(scene.game.card(scene.table, creature))
    menu = yield Question(creature.name, card, choices)
    deed: ChosenAction = yield from menu()
    return deed


def _entries(scene: Scene, groups: tuple[str, ...], actor: Creature | None = None) -> list[Choice]:
    choices = []
    for action in [a for group in groups for a in scene.game.actions if a.group == group]:
        personal = bool(action.asks) and action.asks[0].kind == CREATURE
        if action.verb in _PREPARED or (actor and not personal):
            continue
        refusal = action.why_not(scene.table, actor)
        if isinstance(refusal, NotApplicable) or (
            personal and not actor and not _anyone(scene, action)
        ):
            continue
        for label, more in ((action.label, False), (longer_label(action), True)):
            if label:
                menu = partial(ask_for, scene, action.verb, [actor.id] if actor else [], more)
                choices.append(Choice(label, menu, refusal=refusal.reason if refusal else ""))
    return choices


def _anyone(scene: Scene, action: Action) -> bool:
    return bool(action.asks[0].candidates(scene.table, []))


def suggestion(scene: Scene) -> tuple[str, Menu]:
    """The likely next action, in words and ready to take."""
    suggested = scene.game.suggest(scene.table, scene.ledger.done)
    if not suggested and scene.library.rooms and scene.table.standing(PARTY):
        return "Enter a room", partial(rooms, scene)
    verb, args = suggested or ("foe" if scene.table.standing(PARTY) else "add", [])
    action = scene.game.action(verb)
    words = action.label
    if args:
        answers: list[Any] = []
        action.next_ask(scene.table, list(args), answers, strict=False)
        rest = " → ".join(answer_text(answer) for answer in answers[1:] if answer)
        words = (
            f"{answer_text(answers[0])}: {words}{' → ' if len(args) == 2 else ' '}{rest}".rstrip()
        )
        words += f"  {chance_text(scene.ledger, verb, answers)}".rstrip()
    return words, partial(ask_for, scene, verb, args)


def roll(scene: Scene) -> Asking[ChosenAction]:
    def read(text: str) -> Choice:
        try:
            expression = parse_or_recall(text, scene.library)
        except Problem as problem:
            return Choice(text, text, refusal=problem.cause.splitlines()[0].rstrip(".:"))
        return Choice(f"{expression.text} {expression.label}".strip(), text)

    saved = [roll.name for roll in scene.library.rolls.values()]
    usual = [*scene.recent_rolls(), *saved, "d20", "d4", "d6", "d8", "d10", "d12", "d100"]
    hint = "Type any roll, such as 2d6+1 or 4d6kh3 strength"
    choices = [Choice(text, text) for text in dict.fromkeys(usual)]
    text = yield Question("Roll dice", "", choices, typed=read, hint=hint)
    thrown = Roll(parse_or_recall(text, scene.library), fresh_dice())
    return ChosenAction("expression", thrown.arguments(), thrown.dice())


def rooms(scene: Scene) -> Asking[ChosenAction]:
    library, table = scene.library, scene.table
    doors = dict(scene.room.exits) if scene.room else {}
    choices, unseen = [], []
    for number in sorted(library.rooms, key=lambda number: (number not in doors, number)):
        room = library.rooms[number]
        foes, gold = foes_and_gold(table, room)
        parts = [f"{doors[number]} door"] if number in doors else []
        parts += ["entered"] * table.has_visited(number) + foes + [f"{gold} gold"] * bool(gold)
        entering = ChosenAction("enter", room.entering())
        choices.append(Choice(f"{number} {room.name}", entering, ", ".join(parts)))
        unseen += [entering] * (not table.has_visited(number))
    usual = next(iter(unseen), None)
    if library.wandering:
        choices.append(Choice("Wandering monster", ChosenAction("wander", [library.wandering])))
    if not choices:
        raise Refused("No rooms are prepared", "See `hitdice room --help`.")
    deed: ChosenAction = yield Question("Enter a room", "", choices, usual)
    return deed
