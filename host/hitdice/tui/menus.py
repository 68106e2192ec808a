"""The DM screen's menus. They list the rules' catalog, so a new action appears automatically.

A menu is a generator. It yields each `Question`, is sent the chosen value, and finally returns the
`ChosenAction`.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from hitdice.campaign.library import OUTSIDE, group_text, level_of
from hitdice.core.chosen_action import ChosenAction
from hitdice.core.dice.saved import parse_several
from hitdice.core.live import Scene
from hitdice.core.questions import (
    Asking,
    Choice,
    Interview,
    Question,
    chance_text,
    label_with_options,
)
from hitdice.core.rooms import (
    action_to_enter,
    action_to_spring,
    current_exits,
    foes_and_gold,
    items_and_waiting,
)
from hitdice.errors import Problem
from hitdice.tui import lines
from hitdice_rules.action import (
    CREATURE,
    CREATURE_EDIT,
    PARTY_WIDE,
    TABLE_EDIT,
    TURN,
    UNLISTED,
    Action,
)
from hitdice_rules.names import item_name
from hitdice_rules.refusal import NotApplicable, Refused
from hitdice_rules.story import answer_text
from hitdice_rules.table import PARTY, Creature

Menu = Callable[[], Asking[ChosenAction | None]]
# These actions take arguments that only the laptop can supply, so they have their own menus below.
_VERBS_WITH_OWN_MENUS = ("roll", "expression", "enter", "reveal", "wander", "spring")


def ask_for(
    scene: Scene, verb: str, given: list[Any], ask_optional: bool = False
) -> Asking[ChosenAction]:
    """Return the questions for an action's arguments after the `given` ones.

    Raise Refused if the given creature cannot take the action.
    """
    action = scene.game.action(verb)
    if given and action.asks[0].kind == CREATURE:
        refusal = action.why_not(scene.table, scene.table.find(given[0]))
        if refusal:
            raise refusal
    return Interview(scene.ledger, scene.library, action, ask_optional).run(given)


def all_actions_menu(scene: Scene, extra_choices: Sequence[Choice] = ()) -> Asking[ChosenAction]:
    """Offer every action that applies, along with `extra_choices`, and run the chosen menu."""
    choices = _action_choices(scene, (PARTY_WIDE,))
    choices.append(Choice("Roll dice", partial(roll, scene)))
    if scene.library.rooms or scene.library.wandering:
        choices.append(Choice("Rooms", partial(rooms, scene)))
    choices += _room_choices(scene)
    choices += [
        *_action_choices(scene, (TURN, UNLISTED, CREATURE_EDIT, TABLE_EDIT)),
        *extra_choices,
    ]
    traps = scene.room.traps if scene.room else []
    for trap in traps:
        spring_trap = partial(ask_for, scene, "spring", [trap])
        choices.append(Choice(f"Spring on several: {trap[0]}", spring_trap))
    menu = yield Question("All actions", "", choices)
    chosen: ChosenAction = yield from menu()
    return chosen


def creature_menu(scene: Scene, creature: Creature) -> Asking[ChosenAction]:
    """Offer the actions that this creature can take or undergo, and run the chosen menu."""
    choices = _action_choices(scene, (TURN, UNLISTED), creature)
    if scene.room and creature.standing():
        choices += [
            Choice(
                f"Spring: {trap[0]}",
                partial(ask_for, scene, *action_to_spring(trap, [creature.id])),
            )
            for trap in scene.room.traps
        ]
    choices += _action_choices(scene, (CREATURE_EDIT, TABLE_EDIT), creature)
    card = " · ".join(lines.card(scene, creature))
    menu = yield Question(creature.name, card, choices)
    chosen: ChosenAction = yield from menu()
    return chosen


def _action_choices(
    scene: Scene, groups: tuple[str, ...], actor: Creature | None = None
) -> list[Choice]:
    """Return menu choices for the actions in these groups, or only for those of an `actor`.

    An action with a longer form, which also asks for its optional arguments, gets a second choice.
    """
    choices = []
    for action in [a for group in groups for a in scene.game.actions if a.group == group]:
        takes_actor = bool(action.asks) and action.asks[0].kind == CREATURE
        if action.verb in _VERBS_WITH_OWN_MENUS or (actor and not takes_actor):
            continue
        refusal = action.why_not(scene.table, actor)
        if isinstance(refusal, NotApplicable):
            continue
        if takes_actor and not actor and not _has_possible_actor(scene, action):
            continue
        for label, ask_optional in ((action.label, False), (label_with_options(action), True)):
            if label:
                menu = partial(
                    ask_for, scene, action.verb, [actor.id] if actor else [], ask_optional
                )
                choices.append(Choice(label, menu, refusal=refusal.reason if refusal else ""))
    return choices


def _has_possible_actor(scene: Scene, action: Action) -> bool:
    return bool(action.asks[0].candidates(scene.table, []))


def suggestion(scene: Scene) -> tuple[str, Menu]:
    """Return a description of the likely next action, and the menu that takes that action."""
    suggested = scene.game.suggest(scene.table, scene.ledger.done)
    if not suggested and scene.library.rooms and scene.table.standing(PARTY):
        return "Enter a room", partial(rooms, scene)
    verb, args = suggested or ("foe" if scene.table.standing(PARTY) else "add", [])
    action = scene.game.action(verb)
    description = action.label
    if args:
        answers: list[Any] = []
        action.next_ask(scene.table, list(args), answers, strict=False)
        rest = " → ".join(answer_text(answer) for answer in answers[1:] if answer)
        separator = " → " if len(args) == 2 else " "
        description = f"{answer_text(answers[0])}: {description}{separator}{rest}".rstrip()
        description += f"  {chance_text(scene.ledger, verb, answers)}".rstrip()
    return description, partial(ask_for, scene, verb, args)


def roll(scene: Scene) -> Asking[ChosenAction]:
    """Ask for dice expressions or the names of saved rolls."""

    def parse_typed(text: str) -> Choice:
        try:
            expressions = parse_several(text, scene.library)
        except Problem as problem:
            return Choice(text, text, refusal=problem.cause.splitlines()[0].rstrip(".:"))
        return Choice("; ".join(f"{one.text} {one.label}".strip() for one in expressions), text)

    saved = [roll.name for roll in scene.library.rolls.values()]
    offered = [*scene.recent_rolls(), *saved, "d20", "d4", "d6", "d8", "d10", "d12", "d100"]
    hint = "Type any roll, such as 2d6+1 or 4d6kh3 strength"
    choices = [Choice(text, text) for text in dict.fromkeys(offered)]
    text = yield Question("Roll dice", "", choices, parse_typed=parse_typed, hint=hint)
    return ChosenAction("expression", [], tuple(parse_several(text, scene.library)))


def rooms(scene: Scene) -> Asking[ChosenAction]:
    """Ask which room to enter, or what to reveal or take. The room's exits are listed first."""
    library, table = scene.library, scene.table
    exits = {beyond: door for beyond, door, *_ in current_exits(library, table, table.room)}
    choices, unvisited = [], []
    for number in sorted(library.rooms, key=lambda number: (number not in exits, number)):
        room = library.rooms[number]
        foes, gold = foes_and_gold(table, room)
        items, waiting = items_and_waiting(table, room)
        details = [f"{exits[number]} door"] if number in exits else []
        if table.has_visited(number):
            details.append("entered")
        details += [*foes, *(f"{group} waiting" for group in waiting), *items]
        if gold:
            details.append(f"{gold} gold")
        entering = partial(_ready, ChosenAction(*action_to_enter(library, table, number)))
        choices.append(Choice(f"{number} {room.name}", entering, ", ".join(details)))
        if not table.has_visited(number):
            unvisited.append(entering)
    if table.room and OUTSIDE in exits and scene.game.find("leave"):
        leaving = partial(_ready, ChosenAction(*action_to_enter(library, table, OUTSIDE)))
        choices.insert(len(exits) - 1, Choice("Outside", leaving, f"{exits[OUTSIDE]} door"))
    if wandering := library.wandering_on(level_of(table.room)):
        rolling = ChosenAction("wander", [wandering.entries, wandering.dice])
        choices.append(Choice("Wandering monster", partial(_ready, rolling)))
    if not choices:
        raise Refused("No rooms are prepared", "See `hitdice room --help`.")
    choices[:0] = _room_choices(scene)
    menu = yield Question("Enter a room", "", choices, unvisited[0] if unvisited else None)
    chosen: ChosenAction = yield from menu()
    return chosen


def _room_choices(scene: Scene) -> list[Choice]:
    """Return a choice to reveal each waiting group, and one to take each item on the floor."""
    table = scene.table
    choices = [
        Choice(
            f"Reveal: {group_text(group)}", partial(ask_for, scene, "reveal", [table.room, [group]])
        )
        for group in table.waiting
    ]
    names = dict.fromkeys(map(item_name, table.floor))
    return choices + [Choice(f"Take: {name}", partial(_take, scene, name)) for name in names]


def _take(scene: Scene, item: str) -> Asking[ChosenAction]:
    party = [Choice(member.name, member.id) for member in scene.table.standing(PARTY)]
    if not party:
        raise Refused("Nobody in the party is standing")
    taker_id = yield Question(item, "Who takes it?", party)
    return ChosenAction("take", [taker_id, item])


def _ready(action: ChosenAction) -> Asking[ChosenAction]:
    """Return a menu that asks nothing, for an action whose args are all known."""
    yield from ()
    return action
