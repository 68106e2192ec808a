"""The pool game's commands that need more than the command generated from an action."""

from hitdice.core import common_commands, matching, parsing, possession_commands
from hitdice.core.batch import TypedBatch
from hitdice.core.command import ITEMS, SECRET, acting, arg, choice, creature_arg, flag, number
from hitdice.core.dice import amounts
from hitdice.core.dice.amounts import NumberOrDice
from hitdice.errors import Misuse, Problem
from hitdice.words import fold, list_text
from hitdice_rules.pool.state import ANCESTRIES, CLASSES, PoolCreature, PoolTable
from hitdice_rules.possessions import item_names

Batch = TypedBatch[PoolTable, PoolCreature]

BONUS = number("--bonus", help="add to the attacker's total")
DEFENCE = number("--defence", "--defense", help="add to the defender's total")


@acting("hire")
def add(
    batch: Batch,
    name: str = common_commands.NEW_NAME,
    real_dice: bool = common_commands.REAL_DICE,
    kind: str | None = arg("--class", metavar="CLASS", offer=CLASSES, help=list_text(CLASSES)),
    level: int | None = number("--level", help="the character's level (default: 1)"),
    ancestry: str | None = arg("--ancestry", help=list_text(ANCESTRIES[1:]) + " (advanced game)"),
    follower: bool = common_commands.FOLLOWER,
    pool: parsing.Pool | None = arg(
        "--pool", type=parsing.pool, help="a follower's Hit Dice (default: 1d6)"
    ),
    share: str | None = common_commands.SHARE,
) -> None:
    """Add a player's character, or a follower.

    hitdice add Brand --class Fighty
    hitdice add Éowyn --class Spelly --level 4 --ancestry Elf
    hitdice add Hob --follower --pool 1d8 --share half
    """
    if follower:
        if kind or level or ancestry:
            raise Misuse("a follower has a --pool, and no --class, --level or --ancestry")
        hit_dice, die = pool or (None, None)
        hired = {"name": name, "hd": hit_dice, "die": die, "share": share}
        common_commands.add_player(batch, {**hired}, real_dice, "hire")
        return
    if pool or share:
        raise Misuse("--pool and --share go with --follower")
    if kind is None:
        raise Misuse(f"give --class {list_text(CLASSES)}")
    answers = {"name": name, "class": kind, "level": level, "ancestry": ancestry}
    common_commands.add_player(batch, {**answers}, real_dice)


@acting("custom", rolls=True)
def foe(
    batch: Batch,
    kind: list[str] = common_commands.KIND,
    name: str | None = common_commands.FOE_NAME,
    count: NumberOrDice | None = common_commands.COUNT,
    pool: parsing.Pool | None = arg(
        "--pool", type=parsing.pool, help="a custom foe's Hit Dice, such as 3d8"
    ),
    undead: bool = flag("--undead", help="make the custom foe undead, so that a Holy can scare it"),
) -> None:
    """Add foes, which starts a fight.

    hitdice foe Goblin --count 3
    hitdice foe 1d4+1 Goblins
    hitdice foe orc chief --name Grukk
    hitdice foe Vampire as Old Beggar
    hitdice foe --name Wight --pool 3d8 --undead
    """
    if pool:
        answers = {"hd": pool[0], "die": pool[1], "undead": str(undead)}
        common_commands.add_custom_foes(batch, kind, name, count, answers)
    else:
        common_commands.add_foes(batch, [] if undead else kind, name, count)


@acting(rolls=True)
def attack(
    batch: Batch,
    attacker: str = creature_arg(),
    target: list[str] = creature_arg(nargs="+"),
    weapon: str | None = arg("--with", offer=ITEMS, help="a weapon, an attack or a spell"),
    bonus: int | None = BONUS,
    defence: int | None = DEFENCE,
) -> None:
    """Make one attack.

    hitdice attack Brand Goblin
    hitdice attack Brand "Orc Chief" --dice 7,3,2
    hitdice attack Brand Goblin --bonus +2
    """
    victim, *others = batch.creatures(target)
    if others:
        raise Problem("An attack has one target.", "Attack each in turn.")
    actor = batch.creature(attacker)
    answers = {"target": victim, "bonus": bonus, "defence": defence}
    if not weapon:
        batch.do("attack", {"attacker": actor, **answers})
    elif matching.matches(weapon, {"fireball", actor.spell}):
        batch.do("fireball", {"caster": actor, **answers})
    else:
        raise Problem(
            "Weapons make no difference in the pool game.", "Leave out --with, or give a --bonus."
        )


@acting("trap", "touch", rolls=True, ends_in_amount=True)
def harm(
    batch: Batch,
    name: str = creature_arg(help="the victim"),
    words: list[str] = common_commands.MORE_VICTIMS,
    amount: NumberOrDice | None = common_commands.AMOUNT,
    pool: parsing.Pool | None = arg(
        "--pool", type=parsing.pool, help="the dice of a trap that rolls to attack, such as 2d6"
    ),
    wall: bool = flag("--wall", help="the victim touched a Spell Wall"),
    bonus: int | None = BONUS,
    defence: int | None = DEFENCE,
) -> None:
    """Harm a creature without an attack, as a trap or a fall does.

    hitdice harm Pip
    hitdice harm Pip 2
    hitdice harm Pip 1d4
    hitdice harm "Kobold 1" "Kobold 2" 2
    hitdice harm Pip --pool 2d6
    hitdice harm Orc --wall
    """
    (first, *others), amount = common_commands.victims_and_amount(batch, name, words, amount)
    given = [option for option in (amount, pool, wall or None) if option is not None]
    if len(given) > 1:
        raise Misuse("give only one of N, --amount, --pool and --wall")
    if (bonus or defence) and not pool:
        raise Misuse("--bonus and --defence go with --pool")
    if others and (pool or wall):  # these take one victim, so spring them as a room's trap is
        if wall and (refusal := batch.game.action("touch").why_not(batch.table)):
            raise refusal
        trap = (
            ["A trap", "trap", [*pool, bonus, defence]] if pool else ["The Spell Wall", "harm", []]
        )
        batch.do("spring", {"trap": trap, "targets": [first, *others]})
    elif pool:
        dice = {"count": pool[0], "die": pool[1], "bonus": bonus, "defence": defence}
        batch.do("trap", {"creature": first, **dice})
    elif wall:
        batch.do("touch", {"creature": first})
    else:
        lost = batch.rolled_harm(amount, "Hit Dice lost")
        if not batch.comes_to_nothing(amount, lost):
            batch.do("harm", {"creature": first, "amount": lost, "others": others})
            if words and not isinstance(amount, int | None):
                batch.reminder = (
                    "The dice gave the Hit Dice lost. --pool would make them an attack instead."
                )


@acting(rolls=True)
def end(
    batch: Batch,
    words: list[str] = arg(
        nargs="*",
        metavar="GOLD",
        help="pool game: the gold that the party loots, as a number or dice",
    ),
    loot: NumberOrDice | None = number(
        "--loot", type=amounts.gold_or_dice, metavar="GOLD", help="another way to give GOLD"
    ),
) -> None:
    """End the fight.

    Any remaining foes are removed and give no XP. Players who fled come back.
    hitdice end
    hitdice end --loot 30
    """
    if words and loot is not None:
        raise Misuse("give only one of GOLD and --loot")
    _end(batch, batch.rolled(possession_commands.typed_gold(words) if words else loot, "gold"))


def _end(batch: Batch, gold: int | None) -> None:
    """End the fight, and loot `gold`. If that is None, ask the user if possible.

    When nobody can be asked, the party takes a room's treasure only if the room's own foes guarded
    it.
    """
    action = batch.game.action("end")
    table = batch.table
    if gold is None and not action.why_not(table):
        ask = action.asks[0].adapted(table, [])
        assert ask
        default = ask.default
        room = batch.library.rooms.get(table.room) if default else None
        if ask.optional:  # the party is beaten
            gold = default
        elif batch.faces.ask:
            answer = batch.faces.ask(
                f"Gold looted? [{default}]",
                lambda typed: amounts.gold_or_dice(typed or str(default)),
            )
            gold = batch.rolled(answer, "gold")
        elif room and not room.foes and (unguarded := default - table.beaten_foes_gold()):
            gold = default - unguarded
            batch.reminder = (
                f"The room's {unguarded:,} gold was left: `hitdice loot {unguarded}` takes it."
            )
        elif not (default or table.treasure):
            batch.reminder = "Every monster has some treasure: add it with `hitdice loot GOLD`."
    batch.do("end", {"gold": gold})


@acting(rolls=True)
def next_(batch: Batch) -> None:
    """Take the suggested action, like OK on the board.

    hitdice next
    """
    verb, args = common_commands.suggested_action(batch)
    if verb == "end":
        _end(batch, None)
    else:
        batch.perform(verb, args)


@acting(rolls=True)
def search(
    batch: Batch,
    name: str = creature_arg(help="a Searchy"),
    task: str = choice(unlock=("unlock", "open a locked box"), climb=("climb", "climb a wall")),
    secret: bool = SECRET,
) -> None:
    """Let a Searchy search, unlock or climb.

    The Searchy succeeds if any die shows 1.
    hitdice search Pip
    hitdice search Pip --unlock
    hitdice search Pip --secret
    """
    answers = {"searchy": name, "task": task}
    if secret:
        batch.do_secretly("search", answers)
    else:
        batch.do("search", answers)


@acting()
def beseech(
    batch: Batch,
    holy: str = creature_arg(help="the Holy who prays"),
    answer: str = choice(
        required=True,
        granted=("granted", "the Holy can restore today"),
        refused=("refused", "the Holy cannot restore today"),
    ),
) -> None:
    """Answer a Holy's morning prayer.

    hitdice beseech Odo --granted
    """
    batch.do("beseech", {"holy": holy, "answer": answer})


@acting("dismiss")
def wall(
    batch: Batch,
    spelly: str | None = creature_arg(
        nargs="?", help="who casts the wall (default: the only Spelly who can)"
    ),
    of: list[str] = arg(
        nargs="*", metavar="MATERIAL", help="what the wall is made of (default: fire)"
    ),
    material: str | None = arg("--material", help="another way to give MATERIAL"),
    dismiss: bool = flag("--dismiss", help="take the wall down"),
) -> None:
    """Raise or dismiss a Spell Wall.

    This needs the advanced game, and a Spelly of level 4 or higher.
    hitdice wall Mira thorns
    hitdice wall Mira --dismiss
    hitdice harm Orc --wall
    """
    given = [option for option in (of, material, dismiss) if option]
    if len(given) > 1:
        raise Misuse("give only one of MATERIAL, --material and --dismiss")
    if dismiss:
        batch.do("dismiss", {"spelly": spelly})
    else:
        batch.do("wall", {"spelly": spelly, "material": " ".join(of) or material})


@acting("drop")
def equip(
    batch: Batch,
    name: str = creature_arg(help="who carries the items"),
    words: list[str] = arg(nargs="*", metavar="ITEM"),
    more: list[str] = possession_commands.MORE_ITEMS,
    drop: bool = flag("--drop", "--remove", help="take the items out of play instead"),
) -> None:
    """Add, remove or change a creature's items.

    In the pool game, an item is only a reminder on the creature's card.
    To give an item an effect, use `hitdice attack --bonus`.
    Put commas between several items.
    hitdice equip Brand Magic sword
    hitdice equip Brand Lantern, Rations, Torch
    """
    if not (words or more):
        raise Misuse("name an ITEM")
    creature = batch.creature(name)
    is_held = fold(" ".join(words)) in map(fold, item_names(creature))
    if not is_held:
        possession_commands.refuse_creatures_as_items(batch.table, words)
    items = [" ".join(words)] if is_held else possession_commands.listed_apart(words)
    for item in items + more:
        batch.do("drop" if drop else "equip", {"creature": creature, "item": item})
    if len(items) == 1 < len(words) and not (drop or is_held):
        possession_commands.remind_of_one_item(batch, items[0])
