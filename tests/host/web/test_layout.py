"""Each state of the table screen fits each size of screen, with a full table and the longest names.

Set HITDICE_PICTURES to a folder to get a picture of each.
"""

import os
from pathlib import Path

import pytest

from tests.rigs.browser import PHONE, SMALL_TV, TABLET, TV, keep, table_screen
from tests.rigs.command_line import Shell

pytestmark = [pytest.mark.needs("playwright"), pytest.mark.browser]

HEROES = [
    "Wilhelmina Thunderbottom", "Wilhelmina Thunderbolt 2", "Bartholomew Quickfingers",
    "WOLFGANG MOMMSEN WOMWELL", "Éowyn of the Golden Hall", "Maximilian von Habernack",
    "Persephone Nightingale 3", "Brother Aloysius Wormley", "Gwendolyn Marrowbreaker",
    "Hieronymus Blackwater II", "Clementine Featherstone", "Montgomery Hammerschmidt",
]  # fmt: skip
HERO = f"'{HEROES[0]}'"
BERSERKER, SHAMAN = "Bloodfang Orc Berserker", "Bloodfang Orc Shamaness"
ROOM = "The Great Pillared Hall of the Forgotten Kings"
CLASSES = ("Fighty", "Spelly", "Holy", "Searchy")
# The smallest text, in pixels, that may hold a number, a target or a verdict.
SMALLEST = {TV: 17, SMALL_TV: 11.5, TABLET: 10, PHONE: 11.5}

# Describes each piece of text that is cut off, lies outside its place or is too small. Only the
# start of a name, gear, conditions, a weapon and the page's heading may be shortened.
FAULTS = """(smallest) => {
  const faults = [];
  const walker = document.createTreeWalker(document.getElementById("sheet"), NodeFilter.SHOW_TEXT);
  const isWide = document.querySelector(".wide");
  while (walker.nextNode()) {
    const text = walker.currentNode, owner = text.parentElement;
    if (!text.data.trim() || !owner.checkVisibility({ visibilityProperty: true })) continue;
    if (owner.closest(".start, .about, .conditions, .with, h1, .unseen, select, #cards")) continue;
    const range = document.createRange();
    range.selectNode(text);
    const size = parseFloat(getComputedStyle(owner).fontSize);
    if (size < smallest && !owner.closest("svg")) faults.push(`${size}px: ${text.data}`);
    for (let box = owner; box; box = box.parentElement) {
      if (!box.matches("li, section, header, #lately ol, #moment, #sheet, .who, .more")) continue;
      const place = box.getBoundingClientRect();
      const isOutside = (line) =>
        Math.min(line.left - place.left, place.right - line.right) < -1 ||
        Math.min(line.top - place.top, place.bottom - line.bottom) < -0.15 * size - 1;
      if ([...range.getClientRects()].some(isOutside))
        faults.push(`outside ${box.id || box.className || box.tagName}: ${text.data}`);
    }
  }
  for (const name of document.querySelectorAll(".name"))
    if (name.scrollWidth > name.clientWidth + 1) faults.push(`overlaps: ${name.textContent}`);
  const page = document.documentElement;
  if (page.scrollWidth > innerWidth || (isWide && page.scrollHeight > innerHeight))
    faults.push("the page scrolls");
  return faults;
}"""


def names(hit, side):
    return [name for name, one in hit.creatures().items() if one["side"] == side]


def quoted(some):
    return " ".join(f"'{name}'" for name in some)


def arrive(hit, monster):
    yield "empty"
    for index, name in enumerate(HEROES):
        pool = f"--class {CLASSES[index % 4]} --level 2"
        step = "--die d12 --item Firebomb --item Shield --item Crossbow"
        hit(f"add '{name}' {pool if monster == 'Goblin' else step}")
    hit(f"room add 999 '{ROOM}' --treasure 999999", "room enter 999")
    yield "room"
    hit("roll 20x5d6")
    yield "many rolls"
    hit("roll 100d6ro1!")
    yield "many dice"
    hit("room edit 999 --exit outside")
    yield "many dice beside a map"
    hit("undo --actions 2")
    yield "map"
    hit(*[f"foe '{monster}' --name '{name}' --count 12" for name in (BERSERKER, SHAMAN)])
    hit(f"condition {HERO} 'swallowed by a toad'", f"condition {HERO} prone")
    yield "arrival"


def pool_states(hit):
    hit("new --game pool")
    yield from arrive(hit, "Goblin")
    foes = names(hit, "foe")
    hit(f"attack '{foes[11]}' {HERO} --bonus +10 --dice 6,1,1")
    yield "hit"
    hit(*[f"set '{name}' xp 3999" for name in HEROES])
    hit(f"fireball '{HEROES[1]}' '{foes[11]}' --dice 12,12,1")
    yield "twelve levels"
    hit("undo", *[f"harm '{name}' 5" for name in HEROES])
    yield "defeat"
    hit("undo 12", *[f"harm '{name}'" for name in foes])
    yield "victory"
    hit("end")
    yield "after the fight"


def step_states(hit):
    hit("new --game step --rule morale=on")
    yield from arrive(hit, "Werewolf")
    foes = names(hit, "foe")
    hit(
        f"declare '{foes[0]}' {quoted(HEROES[:3])}",
        f"declare {HERO} {quoted(foes[:2])} --with Fire",
    )
    hit("declare --again")
    yield "declarations"
    hit("undo 3", f"attack '{foes[11]}' {HERO} --with Bite --dice 1")
    yield "shield"
    hit(f"sunder {HERO} --no", f"attack {HERO} '{foes[11]}' --with Crossbow --dice 1,1")
    yield "morale"
    hit(f"surrender '{foes[11]}'", "set rule morale=off")
    standing = foes[:11] + foes[12:]
    hit(f"attack {HERO} {quoted(standing)} --with Firebomb --dice {','.join('18' * 11 + '1')}")
    yield "firebomb"
    hit("undo", *[f"harm '{name}' 5" for name in HEROES])
    yield "defeat"
    hit("undo 12", *[f"set '{name}' die d4" for name in standing])
    hit(f"attack {HERO} {quoted(standing)} --with Firebomb --dice {','.join('1' * 23)}")
    yield "victory"
    hit("end", "loot")
    yield "after the fight"
    hit(*[f"harm '{name}' 2" for name in HEROES], "day")
    yield "night beside a map"
    hit("room edit 999 --clear exits")
    yield "night"


def bestiary_states(hit):
    hit("new --game step")
    for name in ("Brand", "Mira", "Odo", "Tamsin"):
        hit(f"add {name} --die d10 --item 'Great Axe' --item Helmet")
    hit("foe 'Lizard Bugcatcher' --count 2", "foe 'Crystal Mimic'", "foe Werewolf")
    hit("declare Werewolf Brand Mira Tamsin", "declare --foes")
    yield "few"
    hit("declare --again", "resolve --one --dice 9")
    yield "few attack"
    hit("resolve", "foe 'Lizard Bugcatcher' --count 8")
    yield "crowd"


@pytest.mark.parametrize("states", [pool_states, step_states, bestiary_states])
def test_no_number_target_or_verdict_is_clipped(visit, states):
    steps = states(Shell())
    first, faults = next(steps), {}
    with table_screen() as (url, update):
        pages = {size: visit(url, size, reduced_motion="reduce") for size in SMALLEST}

        def check(state):
            for size, page in pages.items():
                if found := page.evaluate(FAULTS, SMALLEST[size]):
                    faults[state, size] = found
                if folder := os.environ.get("HITDICE_PICTURES"):
                    name = f"{states.__name__} {state} {size[0]}.png"
                    page.screenshot(path=Path(folder, name), full_page=True)

        def show(state):
            update(*pages.values())
            check(state)
            if pages[TV].locator("#moment").is_visible():  # which a page does not repeat
                for page in pages.values():
                    page.reload()
                update(*pages.values())
                check(f"{state}, later")

        show(first)
        for state in steps:
            show(state)
    assert faults == {}


def test_the_check_finds_text_that_is_clipped(visit):
    hit = Shell()
    hit("new --game pool", f"add {HERO} --class Fighty", "foe Goblin", f"attack {HERO} Goblin")
    with table_screen() as (url, update):
        page = visit(url, reduced_motion="reduce")
        update(page)
        page.locator("#now .content").evaluate("content => (content.style.fontSize = '3em')")
        assert [fault for fault in page.evaluate(FAULTS, 17) if "outside now" in fault]


def test_names_at_a_full_table_are_large_and_can_be_told_apart(visit):
    hit = Shell()
    hit("new --game pool")
    usual = "Brand Mira Odo Pip Tamsin Éowyn Rusty Ash Greta Osric Juniper".split()  # noqa: SIM905
    for index, name in enumerate([*usual, HEROES[0]]):
        hit(f"add '{name}' --class {CLASSES[index % 4]} --level {index % 5 + 1}")
    hit("foe Goblin --count 12", "foe 'Orc Chief' --name 'Bloodfang Berserker' --count 12")
    hit("attack Brand 'Goblin 1' --dice 7,3", "fireball Mira 'Goblin 2' --dice 9,4,2")
    hit("attack Odo 'Goblin 3' --dice 1,2,1,6", "attack Pip 'Goblin 3' --dice 2,5,3,6,4")
    with table_screen() as (url, update):
        page = visit(url, reduced_motion="reduce")
        update(page)
        sizes = "all => all.map((one) => parseFloat(getComputedStyle(one).fontSize))"
        found = page.locator(".side .who .name").evaluate_all(sizes)
        assert len(found) == 36 and min(found) >= 27
        assert len(set(page.locator("#foes .end").all_inner_texts())) == 24
        keep(page, "table.png")
