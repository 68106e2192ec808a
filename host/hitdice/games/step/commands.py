"""The step game's commands that need more than the command generated from an action."""

from hitdice.core import common_commands, matching, parsing, possession_commands
from hitdice.core.batch import TypedBatch
from hitdice.core.command import ITEMS, acting, arg, choice, creature_arg, flag, number, repeatable
from hitdice.core.dice.amounts import NumberOrDice
from hitdice.core.views import view_of
from hitdice.errors import Misuse, Problem
from hitdice.games.step import typed_items
from hitdice.words import fold, list_text
from hitdice_rules.step import declarations, equipment, item_checks
from hitdice_rules.step.state import DIE_FIELDS, StepCreature, StepTable
from hitdice_rules.table import PARTY

Batch = TypedBatch[StepTable, StepCreature]

_THREAT_HELP = "add N to the Threat Range (the faces that fail); a positive N is more dangerous"
THREAT = number("--threat", help=_THREAT_HELP)
ROLL = arg(
    "--target-roll",
    metavar="advantage|disadvantage",
    offer=("advantage", "disadvantage"),
    help="the creature that rolls keeps the higher (advantage) or the lower (disadvantage) of "
    "two rolls",
)
WHICH_DIE = arg(
    "--die",
    metavar="hit|skill|will",
    help="which of the creature's dice to use, under the house rule three_dice",
)
GEAR = possession_commands.MORE_ITEMS


@acting("hire")
def add(
    batch: Batch,
    name: str = common_commands.NEW_NAME,
    real_dice: bool = common_commands.REAL_DICE,
    die: int | None = arg(
        "--die", type=parsing.die, help="the Hit Die (default: d8; a follower's, d6)"
    ),
    items: list[str] = GEAR,
    skill: int | None = arg("--skill", type=parsing.die, metavar="DIE", help="default: d8"),
    will: int | None = arg("--will", type=parsing.die, metavar="DIE", help="default: d8"),
    follower: bool = common_commands.FOLLOWER,
    share: str | None = common_commands.SHARE,
) -> None:
    """Add a player's character, or a follower.

    hitdice add Odo --die d10 --item "+1 Sword" --item Shield
    hitdice add Rex --follower --die d6
    """
    if (follower and (skill or will)) or (share and not follower):
        raise Misuse("only a follower has a --share, and only a character --skill and --will")
    carried = [typed_items.find(batch, item) for item in typed_items.split_at_commas(batch, items)]
    answers = {"name": name, "die": die, "items": carried, "skill": skill, "will": will}
    verb = "hire" if follower else "add"
    player = batch.table.get(
        common_commands.add_player(batch, {**answers, "share": share}, real_dice, verb)
    )
    if items:
        gear = list_text(view_of(batch.table, player).gear, "and")
        batch.reminder = f"  Carries {gear}\n{batch.reminder}".rstrip()


@acting("custom", rolls=True)
def foe(
    batch: Batch,
    kind: list[str] = common_commands.KIND,
    name: str | None = common_commands.FOE_NAME,
    count: NumberOrDice | None = common_commands.COUNT,
    die: int | None = arg("--die", type=parsing.die, help="a custom foe's Hit Die"),
    armour: int | None = number(
        "--armour", "--armor", help="a custom foe's armour; a negative number protects it"
    ),
    attack: int | None = number("--attack", help="the modifier of a custom foe's attack"),
    items: list[str] = GEAR,
) -> None:
    """Add foes, which starts a fight.

    hitdice foe --name Ogre --die d10 --armour -1 --attack +2
    """
    if die is None:
        # --armour and --attack describe a custom foe, so they rule out a kind from the bestiary.
        is_custom = armour is not None or attack is not None
        ids = common_commands.add_foes(batch, [] if is_custom else kind, name, count)
    else:
        answers = {"die": die, "armour": armour, "attack": attack}
        ids = common_commands.add_custom_foes(batch, kind, name, count, answers)
    for foe_id in ids:
        for item in typed_items.split_at_commas(batch, items):
            batch.do(
                "equip",
                {"creature": batch.table.get(foe_id), "item": typed_items.find(batch, item)},
            )


@acting(rolls=True)
def attack(
    batch: Batch,
    attacker: str = creature_arg(),
    target: list[str] = creature_arg(nargs="+"),
    weapon: str | None = arg("--with", offer=ITEMS),
    threat: int | None = THREAT,
    roll: str | None = ROLL,
) -> None:
    """Make one attack.

    In the step game only the target rolls. A blast may have several targets.
    hitdice attack Werewolf Odo --with Bite --threat -1
    """
    answers = {"attacker": attacker, "with": weapon, "targets": batch.creatures(target)}
    batch.do("attack", answers | {"threat": threat, "roll": roll})


@acting(rolls=True, ends_in_amount=True)
def harm(
    batch: Batch,
    name: str = creature_arg(),
    words: list[str] = common_commands.MORE_VICTIMS,
    amount: NumberOrDice | None = common_commands.AMOUNT,
    die: str | None = WHICH_DIE,
) -> None:
    """Harm a creature without an attack, as a trap or a fall does."""
    victims, amount = common_commands.victims_and_amount(batch, name, words, amount)
    # The action's die is one of its first victim's, so that must be a victim who has a choice.
    first, *others = sorted(
        victims, key=lambda one: bool(die) and len(batch.table.dice_names(one)) == 1
    )
    steps = batch.rolled_harm(amount, "steps lost")
    if not batch.comes_to_nothing(amount, steps):
        batch.do("harm", {"creature": first, "amount": steps, "die": die, "others": others})


@acting(rolls=True)
def day(
    batch: Batch,
    hungry: list[str] = creature_arg(
        "--hungry",
        action="append",
        metavar="NAME",
        help="a character who has not eaten, and so does not heal; may be repeated",
    ),
    no_food: bool = flag("--no-food", help="nobody has eaten, so nobody heals"),
    heal: list[str] = repeatable(
        "--heal", metavar="NAME=DIE", help="choose which die a character heals: hit, skill or will"
    ),
    threat: int | None = THREAT,
    roll: str | None = ROLL,
) -> None:
    """Let a night pass, and start the next day.

    hitdice day --hungry Pip --heal Odo=will
    """
    pairs = [option.rpartition("=") for option in heal]
    if not all(name for name, _, _ in pairs):
        raise Misuse("--heal takes NAME=DIE, such as Odo=will")
    chosen = [
        [batch.creature(name).id, matching.word(die, DIE_FIELDS, "die")] for name, _, die in pairs
    ]
    unfed = batch.table.side(PARTY) if no_food else hungry
    batch.do("day", {"hungry": unfed, "heal": chosen or None, "threat": threat, "roll": roll})


@acting("again", "foes")
def declare(
    batch: Batch,
    name: str | None = creature_arg(nargs="?", help="the creature that acts"),
    target: list[str] = creature_arg(
        nargs="*", help="the target; name several for a blast, or one for each attack"
    ),
    weapon: str | None = arg(
        "--with",
        one_of="deed",
        offer=ITEMS,
        help="the weapon or attack to use (default: the creature's first)",
    ),
    deed: str | None = choice(
        "deed",
        move=("Move", "move, and make no attack"),
        other=("Other action", "take some other action that needs no roll"),
    ),
    again: bool = flag(
        "--again",
        one_of="deed",
        help="repeat last round's declaration, for NAME or for everyone who has yet to declare",
    ),
    foes: bool = flag(
        "--foes",
        one_of="deed",
        help="make the suggested declaration for every foe that has yet to declare",
    ),
    threat: int | None = THREAT,
    roll: str | None = ROLL,
) -> None:
    """Say what a creature will do this round.

    The DM declares for the foes first.
    With no arguments, this command shows the declarations so far.
    hitdice declare Werewolf Odo Pip
    hitdice declare Odo Werewolf --with Crossbow --target-roll disadvantage
    hitdice declare Pip --move
    hitdice declare --foes
    hitdice declare --again
    """
    # `deed` is the declaration that --move or --other chose.
    declaration = deed or weapon
    if not name:
        if declaration or threat is not None or roll:
            raise Misuse("give the NAME of the creature that declares")
        if again or foes:
            batch.do("again" if again else "foes")
        batch.shows_table = not (again or foes)
        return
    if foes:
        raise Misuse("--foes takes no NAME")
    creature = batch.creature(name)
    # Also accept `declare Pip move` and `declare Pip attack Toad`.
    first = target[0].lower() if target else ""
    if not any(fold(other.name) == first for other in batch.table.creatures):
        if first in ("move", "other") and not declaration:
            declaration = first
            target = target[1:]
        elif first in ("attack", "attacks"):
            target = target[1:]
    if target and not declaration and not again:
        # The rules would default to last round's declaration, which may have been a move.
        declaration = declarations.possible_declarations(creature)[0]
    targets = batch.creatures(target) or None
    answers = {"creature": creature, "with": declaration, "targets": targets}
    batch.do("declare", answers | {"threat": threat, "roll": roll})
    _, modifiers = view_of(batch.table, batch.table.get(creature.id)).plan
    batch.reminder = "  " + modifiers.capitalize() if modifiers else ""


@acting(rolls=True)
def resolve(
    batch: Batch,
    one: bool = flag("--one", help="roll only the next attack"),
    threat: int | None = THREAT,
    roll: str | None = ROLL,
) -> None:
    """Roll the round's attacks.

    The command stops when a shield may be sundered or a creature's morale breaks.
    Answer with `hitdice sunder`, `flee` or `surrender`, and then run it again.
    --threat and --target-roll apply to every attack that this command resolves.
    hitdice resolve
    hitdice resolve --one --dice 3
    """
    batch.do("resolve", {"threat": threat, "roll": roll})
    while batch.table.resolving and not one and not batch.table.choices:
        batch.do("resolve", {"threat": threat, "roll": roll})


@acting(rolls=True)
def sunder(
    batch: Batch,
    name: str | None = creature_arg(
        nargs="?", help="who carries the shield (default: whoever must choose now)"
    ),
    keep: bool = flag("--no", help="keep the shield, and step down"),
) -> None:
    """Choose whether to break a shield to cancel a step down.

    hitdice sunder Odo
    hitdice sunder Odo --no
    """
    batch.do("sunder", {"creature": name, "answer": "no" if keep else "yes"})


@acting(rolls=True)
def rest(
    batch: Batch,
    name: list[str] = creature_arg(nargs="+"),
    die: str | None = WHICH_DIE,
    threat: int | None = THREAT,
    roll: str | None = ROLL,
) -> None:
    """Take a short rest after a fight.

    A character may rest once after a fight that harmed them.
    For a night's rest, use `hitdice day`.
    hitdice rest Odo
    hitdice rest Odo Pip --dice 5,2
    """
    for player in batch.creatures(name):
        batch.do("rest", {"creature": player, "die": die, "threat": threat, "roll": roll})


@acting()
def tend(
    batch: Batch,
    name: str = creature_arg(),
    dead: bool = flag("--dead", help="help comes too late, and the character dies"),
) -> None:
    """Tend someone who is down, or let them die.

    hitdice tend Pip
    hitdice tend Pip --dead
    """
    batch.do("tend", {"creature": name, "fate": "dead" if dead else "tended"})


@acting(rolls=True)
def risk(
    batch: Batch,
    name: str = creature_arg(),
    threat: int | None = number("--threat", "--difficulty", help=_THREAT_HELP),
    roll: str | None = ROLL,
    die: str | None = WHICH_DIE,
    no_harm: bool = flag("--no-harm", help="do not step the die down if the roll fails"),
    armour: bool = flag("--armour", "--armor", help="let the creature's armour protect it"),
    gear: list[str] = repeatable("--with", metavar="ITEM", help="gear that helps; may be repeated"),
) -> None:
    """Roll to see whether a creature avoids a danger, such as a fall.

    hitdice risk Pip --threat +1
    hitdice risk Pip --threat +2 --with Rope
    hitdice risk Odo --die will --no-harm
    """
    if die and die.lower() in ("skill", "will") and batch.table.three_dice != "on":
        raise Problem("There are no Skill and Will Dice.", "Set the house rule three_dice=on.")
    answers = {"creature": name, "die": die, "threat": threat, "roll": roll, "armour": str(armour)}
    batch.do("risk", answers | {"failure": "something else" if no_harm else None, "with": gear})


@acting("rout", rolls=True)
def morale(
    batch: Batch,
    name: str = creature_arg(help="a foe or a follower"),
    then: str | None = choice(
        flee=("flee", "the creature flees if its morale breaks"),
        surrender=("surrender", "the creature surrenders if its morale breaks"),
    ),
    threat: int | None = THREAT,
    roll: str | None = ROLL,
) -> None:
    """Test a foe's or a follower's morale.

    If morale breaks and you gave neither --flee nor --surrender, choose afterwards
    with `hitdice flee` or `hitdice surrender`.
    hitdice morale Toad
    hitdice morale Toad --flee
    """
    foe = batch.creature(name)
    # Skip the test if morale has already broken, and --flee or --surrender answers that choice.
    if not (then and batch.game.choice(batch.table) == ("morale", foe)):
        batch.do("morale", {"creature": foe, "threat": threat, "roll": roll})
    if then and batch.table.choices:
        batch.do(*batch.phrases.give_up_action(batch.table, batch.table.get(foe.id), then))


@acting()
def surrender(batch: Batch, name: list[str] = creature_arg(nargs="+", help="a foe")) -> None:
    """Let a foe give up.

    hitdice surrender Bugcatcher
    """
    for foe in batch.creatures(name):
        batch.do(*batch.phrases.give_up_action(batch.table, foe, "surrender"))


@acting("drop", "wield", "silver")
def equip(
    batch: Batch,
    name: str = creature_arg(),
    items: list[str] = arg(nargs="*", metavar="ITEM", offer=ITEMS),
    more: list[str] = GEAR,
    drop: bool = flag("--drop", "--remove", help="take the items out of play instead"),
    wield: bool = flag("--wield", help="make it the default weapon"),
    silver: bool | None = choice(
        silver=(True, "mark the weapon silver"), no_silver=(False, "mark the weapon as not silver")
    ),
    kind: str | None = arg(
        "--kind", help=f"the kind of an item of your own: {list_text(item_checks.KINDS)}"
    ),
    modifier: int | None = number(
        "--modifier", help="the modifier of an item of your own, which is added to the Threat Range"
    ),
    tags: list[str] = repeatable(
        "--tag",
        metavar="TAG",
        help="a tag for an item of your own, such as slow, blast or two-handed",
    ),
) -> None:
    """Add, remove or change a creature's items.

    With --wield or --silver, a weapon that is already carried is not added again.
    In the step game, an item that is not in `hitdice bestiary` is gear with no effect.
    hitdice equip Odo Shield Helmet
    hitdice equip Odo Shield --drop
    hitdice equip Pip Crossbow --silver --wield
    hitdice equip Pip Halberd --modifier +1 --tag two-handed
    hitdice equip Pip Ring --kind gear --modifier -1 --tag protects
    """
    marking = wield or silver is not None
    is_custom = kind or modifier is not None or tags
    if not (items or more) and (is_custom or not marking):
        raise Misuse("name an ITEM; `hitdice bestiary` lists them")
    if drop and (marking or is_custom):
        raise Misuse("--drop takes no other option")
    creature = batch.creature(name)
    weapons = equipment.names_of(equipment.weapons(creature))
    if is_custom:
        items = [" ".join(items + more)]
    else:
        items = typed_items.names_in(batch, creature, items) + typed_items.split_at_commas(
            batch, more
        )
    for item in items or weapons[:1]:
        if is_custom:
            kind = (kind or "weapon").lower().replace("armor", "armour")
            definition = [
                item,
                matching.word(kind, item_checks.KINDS, "kind of item"),
                modifier or 0,
                tags,
            ]
            batch.do("equip", {"creature": creature, "item": definition})
        elif not (marking and matching.matches(item, weapons)):
            found = item if drop or marking else typed_items.find(batch, item)
            batch.do("drop" if drop else "equip", {"creature": creature, "item": found})
        if marking:
            _wield_or_silver(batch, batch.table.get(creature.id), item, wield, silver)


def _wield_or_silver(
    batch: Batch, creature: StepCreature, item: str, wield: bool, silver: bool | None
) -> None:
    """Make a carried weapon the default if `wield`, and set its silver tag unless None."""
    name = matching.word(item, equipment.names_of(equipment.weapons(creature)), "weapon")
    if wield:
        batch.do("wield", {"creature": creature, "item": name})
    is_silver = "silver" in equipment.weapon_named(creature, name).tags
    if silver == is_silver:
        batch.reminder = f"{creature.name}'s {name} is {'already' if silver else 'not'} silver."
    elif silver is not None:
        batch.do("silver", {"creature": creature, "item": name})


@acting()
def poison(
    batch: Batch,
    name: str = creature_arg(help="a creature that carries Poison"),
    weapon: list[str] = arg(
        nargs="*", offer=ITEMS, help="the weapon to poison (default: the creature's first)"
    ),
    named: str | None = arg(
        "--with", metavar="WEAPON", offer=ITEMS, help="another way to give WEAPON"
    ),
) -> None:
    """Poison a weapon for its next attack.

    hitdice equip Pip Poison
    hitdice poison Pip Crossbow
    """
    if weapon and named:
        raise Misuse("give only one of WEAPON and --with")
    batch.do("poison", {"creature": name, "with": " ".join(weapon) or named})
