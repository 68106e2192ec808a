"""Puts the results of the step game's actions into words, by filling in a Story.

The table and its creatures are as they were before the action. A dict named `after` holds the new
values of the fields that the action changed. `top` is the highest face in a Threat Range, and
`parts` are that range's modifiers, each as (amount, its source).
"""

from hitdice_rules.names import fold
from hitdice_rules.record import COUNTS, DROPPED, SUCCEEDS
from hitdice_rules.step import equipment, rounds, threat
from hitdice_rules.step.state import DIE_FIELDS, DOWN_TEXTS, SPENT
from hitdice_rules.story import answer_text
from hitdice_rules.table import DEAD, DOWN, FOE, STATES, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.record import Args
    from hitdice_rules.step.state import StepCreature, StepTable
    from hitdice_rules.story import Story
    from hitdice_rules.table import Creature, FieldValues

_BASE = str(threat.BASE)  # made once, rather than for each attack


def signed(number: int) -> str:
    """Return the number with its sign, such as "+2" or "−1", using a true minus sign."""
    return ("%+d" % number).replace("-", "−")


def range_text(top: int) -> str:
    """Return a Threat Range as text, such as "1–4"."""
    return "1–%d" % top if top > 1 else "1"


def _range_terms(parts: list[tuple[int, str]], top: int) -> list[str]:
    """Return the sum that makes a range, such as ["3", "+2 bite", "−1 helmet", "= 1–4"].

    If there are no modifiers, or they do not add up to `top`, return only the range.
    """
    if not parts or threat.top_of_range(parts) != top:
        return ["Threat " + range_text(top)]
    return [_BASE] + [_term(*part) for part in parts] + ["= " + range_text(top)]


def _term(modifier: int, why: str) -> str:
    """Return a modifier and its source, such as "+2 bite". A "+1 Sword" shows its +1 only once."""
    sign = ("+%d " if modifier >= 0 else "−%d ") % abs(modifier)
    # "+" and "-" sort before ".", so the quick first test rules out most names without formatting.
    if why < "." and why.startswith("%+d " % modifier):
        why = why[len(sign) :]
    return sign + fold(why)


def plan_text(table: "StepTable", plan: "Args", plain: bool = False) -> str:
    """Return a plan as text, such as "Bite → Odo". The plain attack is named only if `plain`."""
    declaration, target_ids = plan[:2]
    targets = answer_text([target for target in map(table.find, target_ids) if target])
    prefix = "" if declaration == equipment.PLAIN_ATTACK.name and not plain else declaration + " "
    return prefix + "→ " + targets if targets else str(declaration)


def choice_text(kind: str) -> str:
    """Return the words that follow a creature's name to describe its open choice."""
    return "may sunder the shield" if kind == "shield" else "flees or surrenders"


def narrate(story: "Story", table: "StepTable") -> None:
    """Add the step game's title, verdict and notes to the story of an action."""
    verb, answers = story.verb, story.answers
    story.is_routine = story.is_routine or verb in ("declare", "pass")
    attack = rounds.first_attack(table, verb, answers) if story.throws else None
    for owner, after in story.changed:
        if owner is not table:
            _creature_notes(story, table, owner, after)
    if attack:
        attacker, weapon, targets, situation, roll, _ = attack
        story.actor = attacker
        story.targets = targets
        story.caption = attacker.name + " attacks\n" + targets[0].name
        if len(targets) > 1:  # the notes name the targets
            story.caption = attacker.name + ":\n" + weapon.name
        story.title = "%s attacks %s" % (attacker.name, answer_text(targets))
        parts = [threat.attack_parts(attacker, weapon, target, situation) for target in targets]
        _describe_rolls(story, parts, roll, "Caught" if "harmless" in weapon.tags else "Hurt")
        story.symbol = "✹" if "blast" in weapon.tags else ""
        if "slow" in weapon.tags and verb == "attack":
            story.note(weapon.name + " is slow")
    elif verb == "risk":
        # A spent die fails with no roll. If there was a roll, `_describe_rolls` replaces these.
        story.verdict = "FAILED"
        story.terms = ["That die is spent"]
        creature, _, difficulty, _, armour, roll, gear = answers
        parts = [threat.risk_parts(creature, difficulty, armour, gear)]
        _describe_rolls(story, parts, roll, "Fails")
    elif verb == "sunder" and story.answer("answer") == "no":
        story.title = story.answer("creature").name + " keeps the shield"
        _describe_rolls(story, [])
    elif verb == "again" and any("plan" in after for _, after in story.changed):
        had_plans = any(owner.plan for owner, _ in story.changed)
        story.title = "Declared, with changes" if had_plans else "The rest declare"
    elif verb == "silver":
        weapon = equipment.weapon_named(story.answer("creature"), story.answer("item"))
        story.title += " is no longer silver" if "silver" in weapon.tags else " is silver"
    else:
        _describe_rolls(story, [])
    if verb in ("resolve", "sunder", "rout"):
        _note_lapsed_attacks(story, attack)
    _table_notes(story, table, story.after(table))


def _note_lapsed_attacks(story: "Story", attack: "rounds.Attack | None") -> None:
    """Add a note for each creature that loses a declared attack because its target is out."""
    for owner, after in story.changed:
        if after.get("order") == 0 and owner.targets():
            attacks_made = attack.number + 1 if attack and attack.attacker is owner else owner.blows
            if attacks_made < len(rounds.weapons_in(owner, owner.declaration())):
                which = "remaining " if attacks_made else ""
                text = "%s's %sattack lapses: its target is out" % (owner.name, which)
                story.note(text, "lapse", owner.name)


def _describe_rolls(
    story: "Story", parts: list[list[tuple[int, str]]], roll: str = "", harm: str = ""
) -> None:
    """Describe each roll against a range, as the story's verdict or as a note.

    The first roll is the verdict if the action has one main roll: an attack on one target, a risk,
    a test of morale or a short rest. `parts` holds the modifiers for each target. `roll` is the
    kind of roll that was asked for, by default the last answer. `harm` is the word for a hit in the
    short reason, such as "Hurt" in "Hurt on 1–3".
    """
    rolls = story.record.outcome or []  # see `harm.roll_die`
    has_main_roll = len(parts) == 1 or story.verb in ("morale", "rest")
    threat_rolls = 0
    # A trap's roll for an amount of harm has no roller.
    for index, throw in enumerate([throw for throw in story.throws if throw.roller]):
        if not rolls:  # these dice were not rolled against a range
            break
        outcome = rolls[index]
        top = outcome[0]
        face = outcome[1]
        why = outcome[2] if len(outcome) > 2 else threat.THREAT
        inside = face <= top
        roller = throw.roller
        assert roller
        if why == threat.THREAT:
            verdict = _threat_word(story, roller, inside)
            terms = _range_terms(parts[threat_rolls] if threat_rolls < len(parts) else [], top)
            threat_rolls += 1
            if inside and story.targets:
                story.hits += 1
            if inside and roller.side != FOE:
                story.hurts_party = True
        elif why == threat.MORALE:
            verdict = "BREAKS" if inside else "HOLDS"
            terms = ["Morale breaks on " + range_text(top)]
        else:
            verdict = "NO GAIN" if inside else "HEALS"
            terms = ["Heals on %d or more" % (top + 1)]
        # A rest takes effect on a face above the range, and any other roll on a face inside it.
        takes_effect = not inside if why == threat.REST else inside
        throw.marks = [DROPPED] * len(throw.faces)
        throw.marks[throw.faces.index(face)] = SUCCEEDS if takes_effect else COUNTS
        short_reason = ["%s on %s" % (harm, range_text(top))] + terms[:-1] if harm else [""]
        if len(throw.faces) == 2:
            # If a plain roll was asked for, only a silver weapon can have added the second die.
            asked = roll or story.answers[-1]
            terms[-1] += ","
            terms.append("silver: disadvantage" if asked == "plain" else asked)
            short_reason[0] += ", " + ("disadvantage" if asked == "plain" else asked)
        if index == 0 and has_main_roll:
            story.totals = [face]
            story.verdict = verdict
            story.terms = terms
            story.short_reason = short_reason if harm else []
            story.cue = story.cue or ("hit" if takes_effect else "miss")
        else:
            reason = " ".join(terms) if why == threat.THREAT else " ".join(terms).lower()
            text = "%s rolls %d: %s (%s)" % (roller.name, face, verdict, reason)
            story.note(text, "roll", roller.name, "rolls %d: %s" % (face, verdict))
    if len(parts) > 1:
        story.verdict = "%d of %d HIT" % (story.hits, len(parts))


def _threat_word(story: "Story", roller: "Creature", inside: bool) -> str:
    """Return the verdict on a roll against a threat. `inside` is True if the face was in range."""
    state = story.after(roller).get("state")
    if state in (DOWN, DEAD):
        return STATES[state].upper()
    if story.verb in ("risk", "spring"):
        return "FAILED" if inside else "PASSED"
    return "HIT" if inside else "SAFE"


def _creature_notes(
    story: "Story", table: "StepTable", creature: "StepCreature", after: "FieldValues"
) -> None:
    """Add notes on the changes to one creature's state, dice, gold, conditions and plan."""
    name = creature.name
    state = after.get("state")
    if state in (DOWN, DEAD):
        kind = "kill" if creature.side == FOE else "death"
        if state == DEAD:
            story.note(name + " dies", kind, name)
        else:
            fate = after.get("fate", creature.fate)
            short_fate = {"hour": "an hour to live", "minutes": "minutes to live"}.get(
                fate, DOWN_TEXTS[fate]
            )
            story.note("%s is %s" % (name, DOWN_TEXTS[fate]), kind, name, short_fate)
        story.cue = "kill"
        if creature.side != FOE:
            story.hurts_party = True
    elif state == UP and story.verb != "retreat":
        story.note(name + (" gets up" if creature.state == DOWN else " is back"))
    for die in ("hit", "skill", "will"):
        field, original_field = DIE_FIELDS[die]
        if field in after:
            label = name if die == "hit" else "%s's %s" % (name, die)
            old_size = getattr(creature, field)
            new_size = after[field]
            remark = ""
            if die == "hit" and new_size == 4 and old_size > 4 and state is None:
                remark = "!"  # one more hit will take the creature down
            elif original_field in after and new_size > old_size:
                remark = ", its new full size"
            change = "%s → %s%s" % (die_text(old_size), die_text(new_size), remark)
            story.note(label + ": " + change, "change", label, change)
            if new_size < old_size and creature.side != FOE:
                story.hurts_party = True
    if "gold" in after and story.verb == "loot":
        gain = "+%d gold" % (after["gold"] - creature.gold)
        story.note(name + ": " + gain, "change", name, gain)
    if story.verb != "condition":
        for condition in after.get("conditions", ()):
            if condition not in creature.conditions:
                story.note("%s is %s" % (name, condition))
                # At the limit it replaces the oldest. `consequences` tells of a timed one.
                for old in creature.conditions[:1]:
                    if old not in after["conditions"] and old not in dict(creature.timers):
                        story.note("%s is no longer %s" % (name, old))
    if story.verb in ("declare", "again", "foes"):
        # Skip the text of a note that would be dropped: a board is slow to format all 36 plans.
        if len(story.full_notes) >= story.max_notes:
            story.omitted_notes += 1
            return
        plan = after.get("plan", creature.plan)
        declaration = plan[0]
        target_ids = plan[1]
        separator = " " if declaration == equipment.PLAIN_ATTACK.name and target_ids else ": "
        text = name + separator + plan_text(table, plan)
        story.note(text, "plan", name, plan_text(table, plan, True))


def _table_notes(story: "Story", table: "StepTable", after: "FieldValues") -> None:
    """Describe any newly opened choice, a new day or the end of a round."""
    for choice in after.get("choices", ()):
        creature_id, kind, _ = choice
        creature = table.find(creature_id)
        if creature and choice not in table.choices:
            story.note("%s %s" % (creature.name, choice_text(kind)))
    if story.verb == "day":
        story.title = "Day %d begins" % after["day"]
    elif after.get("round") == table.round + 1 and story.verb != "table":
        story.note("Round %d is over" % table.round)


def die_text(sides: int) -> str:
    """Return a die's size as text: "d8", or "spent"."""
    return "spent" if sides == SPENT else "d%d" % sides
