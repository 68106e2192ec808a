"""Turns a chronicle's events into prose to read aloud."""

import re
from collections import Counter
from typing import NamedTuple

from hitdice.core.players.chronicle import Chronicle, Event, Situation
from hitdice.core.players.creatures import Group, combine_groups
from hitdice.words import list_text

# The ways to tell each kind of event, which are used in turn. In "[meets|meet]", the first word
# goes with one creature and the second with several. A key that ends in a field's name is for an
# event that has that field.
_WORDINGS = {
    "room": [
        "The party enters {place}",
        "The way leads on to {place}",
        "They move on to {place}",
    ],
    "rooms": ["The party makes its way through {place}", "They explore {place}"],
    "return": ["They go back to {place}", "The party returns to {place}"],
    "room and fight": [
        "In {place}, the party runs into {who}",
        "They come to {place}, where {who} [awaits|await] them",
        "Next comes {place}, and a fight with {who}",
        "When they reach {place}, they find {who} there",
    ],
    "return and fight": [
        "Back in {place}, they take on {who}",
        "On their return to {place}, they face {who}",
    ],
    "fight": [
        "The party meets {who}",
        "A fight breaks out with {who}",
        "Then they come up against {who}",
    ],
    "resumed": ["The fight with {who} goes on"],
    "reinforcements": ["{who} [joins|join] the fight", "While they fight, {who} [arrives|arrive]"],
    "won": ["The party wins", "The fight is won"],
    "won by": [
        "{by} fells {last}, and the party wins",
        "The fight is won when {by} brings down {last}",
        "{by} strikes the winning blow",
    ],
    "won unhurt": ["The party wins without a scratch", "They win, and take no wound"],
    "won unhurt by": [
        "{by} fells {last}, and the party wins without a scratch",
        "The party takes no wound, and {by} strikes the winning blow",
        "{by} finishes off {last} before any harm is done",
    ],
    "lost": ["The party is beaten", "The fight is lost"],
    "fled": ["The party flees", "They turn and run"],
    "broken off": ["The fighting stops"],
    "down": ["{who} [goes|go] down"],
    "down by": ["{by} strikes {who} down", "{who} [falls|fall] to {by}"],
    "death": ["{who} [dies|die]"],
    "death by": ["{who} [dies|die], slain by {by}", "{by} strikes, and {who} [dies|die]"],
    "kill by": ["{by} fells {who}", "{who} [falls|fall] to {by}"],
    "won over": ["{who} comes over to the party’s side"],
    "defection": ["{who} turns against the party"],
    "flight by": ["{by} drives {who} away"],
    "revival": ["{who} [lives|live] again"],
    "flight": ["{who} [runs|run] away", "{who} [takes|take] flight"],
    "surrender": ["{who} [surrenders|surrender]", "{who} [gives|give] up the fight"],
    "trap": ["{who} [runs|run] into a trap, {trap}", "{who} [springs|spring] {trap}"],
    "spoils": [
        "They gather up {amount} gold",
        "The spoils come to {amount} gold",
        "They come away with {amount} gold",
    ],
    "find": ["They find {amount} gold", "They pick up {amount} gold"],
    "level": ["{who} [reaches|reach] level {amount}", "{who} [rises|rise] to level {amount}"],
    "master": ["{who} becomes the Master Player"],
    "day": ["Day {amount} begins", "Night passes, and it is day {amount}"],
    "join": ["{who} [joins|join] the party"],
    "hire": ["The party takes on {who} as [a follower|followers]"],
    "rejoin": ["{who} [catches|catch] up with the party"],
    "gift by": ["{by} gives {text} to {who}"],
    "title": ["{text}"],
    "note": ["{text}"],
    "secret": ["Secret: {text}"],
}
# The kinds of event that are told as one if they come together and differ only in `who`.
_JOINED = (
    "fight", "reinforcements", "down", "death", "revival", "flight", "surrender", "level", "join",
    "hire", "rejoin",
)  # fmt: skip
# A paragraph of at least this many sentences ends before the next room, fight or day.
_PARAGRAPH_SENTENCES = 4
_NUMBER_WORDS = "two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
# A room's name that starts with one of these takes no article.
_PREPOSITIONS = (
    "above", "at", "behind", "below", "beneath", "beyond", "in", "inside", "on", "outside", "under",
)  # fmt: skip
# How a recap says that a character is in one of these states.
_STATE_WORDS = {
    "fled": "fleeing", "surrendered": "captive", "tended": "down, but tended",
    "bleeding out in an hour": "bleeding out", "bleeding out in minutes": "bleeding out fast",
}  # fmt: skip
# (pattern, replacement) to make a name plural. The first pattern that matches is used.
_PLURALS = (
    (r"\b(M|m|Wom|wom)an$", r"\1en"),
    ("([^aeiou])y$", r"\1ies"),
    ("(?<=l)f$|(?<=[Tt]hie)f$|(?<=[Dd]war)f$", "ves"),
    ("(s|x|ch|sh)$", r"\1es"),
    ("$", "s"),
)


class Sentence(NamedTuple):
    text: str
    is_note: bool  # whether the DM wrote it


def recap_paragraphs(chronicle: Chronicle) -> list[str]:
    """Return the paragraphs that tell a chronicle. The last says where things stand."""
    events = chronicle.events[:]
    while events and events[-1].kind == "day":  # which the last paragraph gives
        events.pop()
    told = [" ".join(sentence.text for sentence in one) for one in paragraphs(events)]
    return [*told, " ".join(map(_as_sentence, _situation(chronicle.situation)))]


def paragraphs(events: list[Event]) -> list[list[Sentence]]:
    """Return the sentences that tell these events, in order."""
    result: list[list[Sentence]] = []
    uses: Counter[str] = Counter()  # how often each list of wordings has been used
    remaining = _joined(events)[::-1]
    while remaining:
        event = remaining.pop()
        key: str = event.kind
        place = ""
        if event.kind in ("room", "return"):
            key, place, event = _take_rooms(event, remaining)
        elif event.by:
            key += " by"
        begins_scene = place or event.kind in ("fight", "day")
        if not result or (begins_scene and len(result[-1]) >= _PARAGRAPH_SENTENCES):
            result.append([])
        wordings = _WORDINGS[key]
        text = _fill_in(wordings[uses[key] % len(wordings)], event, place)
        uses[key] += 1
        result[-1].append(Sentence(text, event.kind in ("note", "secret")))
    return result


def _joined(events: list[Event]) -> list[Event]:
    """Return the events with each run of like ones joined, and only the last Master Player."""
    last_master = next((event for event in reversed(events) if event.kind == "master"), None)
    result: list[Event] = []
    for event in events:
        if event.kind == "master" and event is not last_master:
            continue
        previous = result[-1] if result and result[-1].kind == event.kind else None
        if previous and event.kind == "day":
            result[-1] = event
        elif previous and event.kind in ("spoils", "find"):
            result[-1] = event._replace(amount=previous.amount + event.amount)
        elif previous and event.kind in _JOINED and _differ_only_in_who(previous, event):
            result[-1] = previous._replace(who=combine_groups(previous.who + event.who))
        else:
            result.append(event)
    return result


def _differ_only_in_who(first: Event, second: Event) -> bool:
    # A hero who is named twice is still one hero.
    is_repeated = any(group in first.who and not group.article for group in second.who)
    may_be_another_attacker = second.by and second.by.article == "a"
    is_alike = (first.amount, first.by) == (second.amount, second.by)
    return is_alike and not (is_repeated or may_be_another_attacker)


def _take_rooms(room: Event, remaining: list[Event]) -> tuple[str, str, Event]:
    """Return the key of the wordings, the place and the event with which to tell of a room.

    A fight in the room, or the quiet rooms that follow it, are taken off the end of `remaining` and
    told in the same sentence.
    """
    places = [_room(room.amount, room.text)]
    # The foes are the room's own if they came with it, or if the DM added them straight away.
    if remaining and remaining[-1].kind == "fight" and remaining[-1].action <= room.action + 1:
        return f"{room.kind} and fight", places[0], remaining.pop()
    # A room is quiet if the next event is the party's entering another.
    while len(remaining) > 1 and {remaining[-1].kind, remaining[-2].kind} <= {"room", "return"}:
        quiet = remaining.pop()
        places.append(_room(quiet.amount, quiet.text))
    places = list(dict.fromkeys(places))
    return "rooms" if places[1:] else room.kind, list_text(places, "and"), room


def _fill_in(wording: str, event: Event, place: str) -> str:
    is_plural = sum(group.size for group in event.who) > 1
    wording = re.sub(r"\[(.*?)\|(.*?)\]", r"\2" if is_plural else r"\1", wording)
    text = wording.format(
        who=_creatures(event.who),
        last=_last_foes(event.who),
        trap=_with_article(event.text),
        by=_creatures([event.by]) if event.by else "",
        place=place,
        text=event.text,
        amount=f"{event.amount:,}",
    )
    first = event.by if wording.startswith("{by}") else event.who[0] if event.who else None
    # A name keeps its own capitals, but an article or a number needs one.
    if wording.startswith(("{who}", "{by}")) and first and (first.article or first.size > 1):
        text = text[0].upper() + text[1:]
    return _as_sentence(text)


def _as_sentence(text: str) -> str:
    """Return the text with a full stop, unless it ends as a sentence does."""
    return text if re.search(r"[-.!?…。！？—*]['\"”’)]*$", text) else text + "."


def _creatures(groups: list[Group]) -> str:
    """Return text such as "two Mummies, an Orc and Grukk"."""
    return list_text([_group(group) for group in groups], "and")


def _last_foes(groups: list[Group]) -> str:
    """Return text such as "the last Goblin" or "Grukk", for the foes whose fall won a fight."""
    if len(groups) != 1 or groups[0].article != "a":
        return _creatures(groups)
    return "the last " + _group(groups[0]._replace(article=""))


def _group(group: Group) -> str:
    name = re.sub("^The ", "", group.name) if group.article or group.size > 1 else group.name
    if group.size > 1:
        # In a name such as "Lord of Bones", it is the first part that becomes plural.
        noun, *rest = re.split("( of | the )", name, maxsplit=1)
        ending, plural = next(pair for pair in _PLURALS if re.search(pair[0], noun))
        number = _NUMBER_WORDS[group.size - 2] if group.size <= 12 else group.size
        text = f"{number} {re.sub(ending, plural, noun, count=1)}{''.join(rest)}"
    elif not group.article or " the " in name:  # such as "Grukk the Vile"
        text = name
    elif group.article == "a" and name[0] in "AEIOUaeiou":
        text = f"an {name}"
    else:
        text = f"{group.article} {name}"
    return f"{text} (really: {group.kind})" if group.kind else text


def _room(number: int, name: str) -> str:
    """Return a room as a sentence names it, such as "the Pantry" or "room 3"."""
    if name.partition(" ")[0].lower() in _PREPOSITIONS:
        return f"the place called {name}"
    return _with_article(name) if name else f"room {number}"


def _with_article(name: str) -> str:
    article, _, rest = name.partition(" ")
    if article.lower() in ("the", "a", "an") and rest:
        return f"{article.lower()} {rest}"
    return f"the {name}"


def _situation(now: Situation) -> list[str]:
    """Return the sentences on where things stand, without their full stops."""
    living = [member for member in now.party if not member.dead]
    if not living:
        ending = "the whole party lies dead" if now.party else "there is no party"
        return [f"It is day {now.day}, and {ending}"]
    names = list_text([member.name for member in living], "and")
    verb = "are" if living[1:] else "is"
    if now.room:
        where = "outside" if now.room in now.occupied_rooms else "in"
        sentences = [f"It is day {now.day}, and {names} {verb} {where} {_room(*now.room)}"]
    elif living[1:]:
        sentences = [f"It is day {now.day}, and the party is made up of {names}"]
    else:
        sentences = [f"It is day {now.day}, and {names} is alone"]
    by_remark: dict[str, list[str]] = {}
    for member in living:
        state = member.state or ("wounded" if member.wounded else "")
        remarks = [*member.conditions, _STATE_WORDS.get(state, state)]
        if remark := list_text([one for one in remarks if one], "and"):
            by_remark.setdefault(remark, []).append(member.name)
    for remark, members in by_remark.items():
        sentences.append(f"{list_text(members, 'and')} {'are' if members[1:] else 'is'} {remark}")
    if now.haul:
        sentences.append(f"There is {now.haul} still to share")
    if now.opponents:
        sentences.append(f"The party still faces {_creatures(now.opponents)}")
    if rooms := [_room(*room) for room in now.occupied_rooms]:
        sentences.append(f"Foes still hold {list_text(rooms, 'and')}")
    return sentences
