"""The step game's results, in words."""

from hitdice_rules.step import armoury, rounds, threat
from hitdice_rules.step.state import DICE, FATES, SPENT
from hitdice_rules.story import shown
from hitdice_rules.table import DEAD, DOWN, FOE, STATES, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.step.state import StepCreature, StepTable
    from hitdice_rules.story import Story


def signed(number: int) -> str:
    return ("%+d" % number).replace("-", "−")


def _span(top: int) -> str:
    return "1–%d" % top if top > 1 else "1"


def range_text(parts: list[tuple[int, str]], top: int) -> str:
    """3 +2 bite −1 helmet = 1–4."""
    terms = ["%s %s" % (signed(modifier), why) for modifier, why in parts]
    if not terms or threat.top_of_range(parts) != top:
        return "Threat " + _span(top)
    return "%d %s = %s" % (threat.BASE, " ".join(terms), _span(top))


def plan_text(table: "StepTable", plan: "list[Any]") -> str:
    targets = shown([target for target in map(table.find, plan[1]) if target])
    what = "" if plan[0] == armoury.PLAIN[0] else plan[0] + " "
    return what + "→ " + targets if targets else str(plan[0])


def narrate(story: "Story") -> None:
    verb, answers, table = story.verb, story.answers, story.table
    attack = rounds.attack_of(table, verb, answers) if story.throws else None
    for owner, after in story.changed:
        if owner is not table:
            _creature_notes(story, owner, after)
    if attack:
        attacker, weapon, targets, situation, roll = attack
        story.title = "%s attacks %s" % (attacker.name, shown(targets))
        parts = [threat.attack_parts(attacker, weapon, target, situation) for target in targets]
        _rolls(story, parts, roll)
        if "slow" in weapon[3] and verb == "attack":
            story.notes.append(weapon[0] + " is slow")
    elif verb == "risk":
        story.verdict, story.reason = "FAILED", "That die is spent"
        _rolls(story, [threat.risk_parts(answers[0], answers[2], answers[4])])
    elif verb == "sunder" and answers[1] == "no":
        story.title = answers[0].name + " keeps the shield"
        _rolls(story, [])
    elif verb == "again" and not any(owner.plan for owner, _ in story.changed):
        story.title = "The rest declare"
    elif verb == "silver":
        was = "silver" in armoury.weapon_named(answers[0], answers[1])[3]
        story.title += " is no longer silver" if was else " is silver"
    elif verb == "wander" and not story.came:
        story.notes.append("Nothing comes")
    else:
        _rolls(story, [])
    _table_notes(story, story.after(table))


def _rolls(story: "Story", parts: list[list[tuple[int, str]]], roll: str = "") -> None:
    """The first roll gives the verdict, unless it is one of many. The others are notes."""
    rolls = story.record.outcome or []
    single = len(parts) == 1 or story.verb in ("morale", "rest")
    struck = 0
    for at, throw in enumerate(story.throws if rolls else ()):
        top, face, why = (rolls[at] + [threat.THREAT])[:3]
        inside = face <= top
        if why == threat.THREAT:
            word = _threat_word(story, throw.roller, inside)
            reason = range_text(parts[struck] if struck < len(parts) else [], top)
            struck += 1
        elif why == threat.MORALE:
            word, reason = "BREAKS" if inside else "HOLDS", "Morale breaks on " + _span(top)
        else:
            word, reason = "NO GAIN" if inside else "HEALS", "Heals on %d or more" % (top + 1)
        if len(throw.faces) == 2:
            asked = roll or story.answers[-1]
            reason += ", " + ("silver: disadvantage" if asked == "plain" else asked)
        if at == 0 and single:
            story.totals, story.verdict, story.reason = [face], word, reason
            story.cue = story.cue or ("hit" if inside != (why == threat.REST) else "miss")
        else:
            reason = reason if why == threat.THREAT else reason.lower()
            story.notes.append("%s rolls %d: %s (%s)" % (throw.roller.name, face, word, reason))
    if len(parts) > 1:
        hits = len([one for one in rolls if len(one) == 2 and one[1] <= one[0]])
        story.verdict = "%d of %d HIT" % (hits, len(parts))


def _threat_word(story: "Story", roller: "StepCreature", inside: bool) -> str:
    state = story.after(roller).get("state")
    if state in (DOWN, DEAD):
        return STATES[state].upper()
    if story.verb == "risk":
        return "FAILED" if inside else "PASSED"
    return "HIT" if inside else "SAFE"


def _creature_notes(story: "Story", creature: "StepCreature", after: "dict[str, Any]") -> None:
    name, notes = creature.name, story.notes
    state = after.get("state")
    if state in (DOWN, DEAD):
        fate = "dies" if state == DEAD else "is " + FATES[after.get("fate", creature.fate)]
        notes.append(name + " " + fate)
        story.moments.append(("kill" if creature.side == FOE else "death", name, fate))
        story.cue = "kill"
    elif state == UP:
        notes.append(name + (" gets up" if creature.state == DOWN else " is back"))
    for die in ("hit", "skill", "will"):
        field = DICE[die][0]
        if field in after:
            whose = name if die == "hit" else "%s's %s" % (name, die)
            was, now = getattr(creature, field), after[field]
            grown = DICE[die][1] in after and now > was
            last = die == "hit" and now == 4 < was and state is None
            remark = "!" if last else ", its new full size" if grown else ""
            notes.append("%s: %s → %s%s" % (whose, size(was), size(now), remark))
            if last:
                story.moments.append(("last", name, "is down to a d4"))
    if story.verb != "condition":
        for condition in after.get("conditions", ()):
            if condition not in creature.conditions:
                notes.append("%s is %s" % (name, condition))
    if story.verb in ("declare", "again"):
        plan = plan_text(story.table, after.get("plan", creature.plan))
        notes.append(name + (" " if plan.startswith("→") else ": ") + plan)


def _table_notes(story: "Story", after: "dict[str, Any]") -> None:
    table = story.table
    for choice in after.get("choices", ()):
        if choice not in table.choices:
            question = "may sunder the shield" if choice[1] == "shield" else "flees or surrenders"
            story.notes.append("%s %s" % (table.find(choice[0]).name, question))
    if story.verb == "day":
        story.title = "Day %d begins" % after["day"]
    elif after.get("round") == table.round + 1 and story.verb != "table":
        story.notes.append("Round %d is over" % table.round)
    if story.verb == "end" and table.treasure:
        story.notes.append("Treasure: %d gold" % table.treasure)
    elif story.verb == "enter" and after.get("treasure") and not story.came:
        story.notes.append("Treasure: %d gold" % after["treasure"])


def size(sides: int) -> str:
    return "spent" if sides == SPENT else "d%d" % sides
