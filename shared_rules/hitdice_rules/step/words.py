"""The step game's results, in words."""

from hitdice_rules.names import fold
from hitdice_rules.record import COUNTS, DROPPED, SUCCEEDS
from hitdice_rules.step import equipment, rounds, threat
from hitdice_rules.step.state import DICE, FATES, SPENT
from hitdice_rules.story import answer_text
from hitdice_rules.table import DEAD, DOWN, FOE, STATES, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.record import Args
    from hitdice_rules.step.state import StepCreature, StepTable
    from hitdice_rules.story import Story
    from hitdice_rules.table import Creature, FieldValues

_BASE = str(threat.BASE)


def signed(number: int) -> str:
    return ("%+d" % number).replace("-", "−")


def range_text(top: int) -> str:
    return "1–%d" % top if top > 1 else "1"


def _range_terms(parts: list[tuple[int, str]], top: int) -> list[str]:
    """3, +2 bite, −1 helmet, = 1–4."""
    if not parts or threat.top_of_range(parts) != top:
        return ["Threat " + range_text(top)]
    return [_BASE] + [_term(*part) for part in parts] + ["= " + range_text(top)]


def _term(modifier: int, why: str) -> str:
    """A +1 Sword's modifier is shown once."""
    sign = ("+%d " if modifier >= 0 else "−%d ") % abs(modifier)
    if why < "." and why.startswith("%+d " % modifier):  # the first test is quicker
        why = why[len(sign) :]
    return sign + fold(why)


def plan_text(table: "StepTable", plan: "Args", plain: bool = False) -> str:
    """Bite → Odo. The plain attack is named only if `plain`."""
    what, ids = plan[:2]
    targets = answer_text([target for target in map(table.find, ids) if target])
    lead = "" if what == equipment.PLAIN.name and not plain else what + " "
    return lead + "→ " + targets if targets else str(what)


def question(kind: str) -> str:
    """What is to be settled in an open choice."""
    return "may sunder the shield" if kind == "shield" else "flees or surrenders"


def narrate(story: "Story", table: "StepTable") -> None:
    verb, answers = story.verb, story.answers
    story.is_routine = story.is_routine or verb in ("declare", "pass")
    attack = rounds.attack_of(table, verb, answers) if story.throws else None
    for owner, after in story.changed:
        if owner is not table:
            _creature_notes(story, table, owner, after)
    if attack:
        attacker, weapon, targets, situation, roll, _ = attack
        story.actor, story.targets = attacker, targets
        story.caption = attacker.name + " attacks\n" + targets[0].name
        if targets[1:]:  # the notes name them
            story.caption = attacker.name + ":\n" + weapon.name
        story.title = "%s attacks %s" % (attacker.name, answer_text(targets))
        parts = [threat.attack_parts(attacker, weapon, target, situation) for target in targets]
        _describe_rolls(story, parts, roll, "Caught" if "harmless" in weapon.tags else "Hurt")
        story.symbol = "✹" if "blast" in weapon.tags else ""
        if "slow" in weapon.tags and verb == "attack":
            story.note(weapon.name + " is slow")
    elif verb == "risk":
        story.verdict, story.terms = "FAILED", ["That die is spent"]
        creature, _, difficulty, _, armour, roll, gear = answers
        parts = [threat.risk_parts(creature, difficulty, armour, gear)]
        _describe_rolls(story, parts, roll, "Fails")
    elif verb == "sunder" and story.answer("answer") == "no":
        story.title = story.answer("creature").name + " keeps the shield"
        _describe_rolls(story, [])
    elif verb == "again" and any("plan" in after for _, after in story.changed):
        before = any(owner.plan for owner, _ in story.changed)
        story.title = "Declared, with changes" if before else "The rest declare"
    elif verb == "silver":
        was = (
            "silver" in equipment.weapon_named(story.answer("creature"), story.answer("item")).tags
        )
        story.title += " is no longer silver" if was else " is silver"
    else:
        _describe_rolls(story, [])
    if verb in ("resolve", "sunder", "rout"):
        _note_lapsed_attacks(story, attack)
    _table_notes(story, table, story.after(table))


def _note_lapsed_attacks(story: "Story", attack: "rounds.Attack | None") -> None:
    """Declared attacks that are dropped, since their targets have fallen or gone."""
    for owner, after in story.changed:
        if after.get("order") == 0 and owner.targets():
            made = attack.number + 1 if attack and attack.attacker is owner else owner.blows
            if made < len(rounds.weapons_in(owner, owner.declaration())):
                text = "%s's %sattack lapses: no target is left" % (
                    owner.name,
                    "next " * bool(made),
                )
                story.note(text, "lapse", owner.name)


def _describe_rolls(
    story: "Story", parts: list[list[tuple[int, str]]], roll: str = "", harm: str = ""
) -> None:
    """The first roll gives the verdict, unless it is one of many. The others are notes."""
    rolls = story.record.outcome or []
    single = len(parts) == 1 or story.verb in ("morale", "rest")
    struck = 0
    for at, throw in enumerate(story.throws if rolls else ()):
        top, face, why = (rolls[at] + [threat.THREAT])[:3]
        inside, roller = face <= top, throw.roller
        assert roller
        if why == threat.THREAT:
            word = _threat_word(story, roller, inside)
            terms = _range_terms(parts[struck] if struck < len(parts) else [], top)
            struck += 1
            story.hits += inside and bool(story.targets)
            story.hurts_party = story.hurts_party or inside and roller.side != FOE
        elif why == threat.MORALE:
            word, terms = "BREAKS" if inside else "HOLDS", ["Morale breaks on " + range_text(top)]
        else:
            word, terms = "NO GAIN" if inside else "HEALS", ["Heals on %d or more" % (top + 1)]
        throw.marks = [DROPPED] * len(throw.faces)
        throw.marks[throw.faces.index(face)] = (
            SUCCEEDS if inside != (why == threat.REST) else COUNTS
        )
        gist = ["%s on %s" % (harm, range_text(top))] + terms[:-1] if harm else [""]
        if len(throw.faces) == 2:
            asked = roll or story.answers[-1]
            terms[-1] += ","
            terms.append("silver: disadvantage" if asked == "plain" else asked)
            gist[0] += ", " + ("disadvantage" if asked == "plain" else asked)
        if at == 0 and single:
            story.totals, story.verdict, story.terms = [face], word, terms
            story.short_reason = gist if harm else []
            story.cue = story.cue or ("hit" if inside != (why == threat.REST) else "miss")
        else:
            reason = " ".join(terms) if why == threat.THREAT else " ".join(terms).lower()
            text = "%s rolls %d: %s (%s)" % (roller.name, face, word, reason)
            story.note(text, "roll", roller.name, "rolls %d: %s" % (face, word))
    if len(parts) > 1:
        story.verdict = "%d of %d HIT" % (story.hits, len(parts))


def _threat_word(story: "Story", roller: "Creature", inside: bool) -> str:
    state = story.after(roller).get("state")
    if state in (DOWN, DEAD):
        return STATES[state].upper()
    if story.verb in ("risk", "spring"):
        return "FAILED" if inside else "PASSED"
    return "HIT" if inside else "SAFE"


def _creature_notes(
    story: "Story", table: "StepTable", creature: "StepCreature", after: "FieldValues"
) -> None:
    name = creature.name
    state = after.get("state")
    if state in (DOWN, DEAD):
        kind = "kill" if creature.side == FOE else "death"
        if state == DEAD:
            story.note(name + " dies", kind, name)
        else:
            fate = after.get("fate", creature.fate)
            brief = {"hour": "an hour to live", "minutes": "minutes to live"}.get(fate, FATES[fate])
            story.note("%s is %s" % (name, FATES[fate]), kind, name, brief)
        story.cue, story.hurts_party = "kill", story.hurts_party or creature.side != FOE
    elif state == UP and story.verb != "retreat":
        story.note(name + (" gets up" if creature.state == DOWN else " is back"))
    for die in ("hit", "skill", "will"):
        field = DICE[die][0]
        if field in after:
            whose = name if die == "hit" else "%s's %s" % (name, die)
            was, now = getattr(creature, field), after[field]
            grown = DICE[die][1] in after and now > was
            last = die == "hit" and now == 4 < was and state is None
            remark = "!" if last else ", its new full size" if grown else ""
            change = "%s → %s%s" % (die_text(was), die_text(now), remark)
            story.note(whose + ": " + change, "change", whose, change)
            story.hurts_party = story.hurts_party or now < was and creature.side != FOE
    if "gold" in after and story.verb == "loot":
        purse = "+%d gold" % (after["gold"] - creature.gold)
        story.note(name + ": " + purse, "change", name, purse)
    if story.verb != "condition":
        for condition in after.get("conditions", ()):
            if condition not in creature.conditions:
                story.note("%s is %s" % (name, condition))
    if story.verb in ("declare", "again", "foes"):
        if len(story.typed_notes) >= story.max_notes:  # a board would be slow to word all 36
            story.omitted_notes += 1
            return
        plan = after.get("plan", creature.plan)
        joint = " " if plan[0] == equipment.PLAIN.name and plan[1] else ": "
        text = name + joint + plan_text(table, plan)
        story.note(text, "plan", name, plan_text(table, plan, True))


def _table_notes(story: "Story", table: "StepTable", after: "FieldValues") -> None:
    for choice in after.get("choices", ()):
        creature = table.find(choice[0])
        if creature and choice not in table.choices:
            story.note("%s %s" % (creature.name, question(choice[1])))
    if story.verb == "day":
        story.title = "Day %d begins" % after["day"]
    elif after.get("round") == table.round + 1 and story.verb != "table":
        story.note("Round %d is over" % table.round)


def die_text(sides: int) -> str:
    return "spent" if sides == SPENT else "d%d" % sides
