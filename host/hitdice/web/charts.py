"""The report's pictures, as SVG."""

import math
import unicodedata
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache

from markupsafe import Markup, escape

from hitdice.core.chronicle import Chronicle, Hero
from hitdice.core.statistics import Chart
from hitdice_rules.table import DEAD

WIDTH = 720
LINE = 15  # the height of a label
WIDEST_LABEL = 160
MAX_STRIPS = 16
MAX_GONE = 30
COLOURS = (
    "#a3271f", "#1f5f8b", "#2e7042", "#b0670b", "#6b3f94", "#0d7480",
    "#a8326e", "#5c6b12", "#3b48a8", "#7a4a21", "#c2491d", "#3d5560",
)  # fmt: skip
SHADES = {12: "#27543a", 10: "#3f7d55", 8: "#7fb083", 6: "#e2c06a", 4: "#d9803a", 0: "#8f1d1d"}

_OUTLINES = {
    4: "20,3 38,35 2,35",
    6: "5,5 35,5 35,35 5,35",
    8: "20,1 39,20 20,39 1,20",
    10: "20,1 38,17 38,24 20,39 2,24 2,17",
    12: "20,2 38,15 31,37 9,37 2,15",
}


def tag(name: str, /, *parts: object, **attributes: object) -> Markup:
    """`name` may end in classes, as `text.axis`. An underscore in an attribute is a hyphen."""
    name, *classes = name.split(".")
    attributes |= {"class": " ".join(classes)} if classes else {}
    pairs = [Markup(' {}="{}"').format(key.replace("_", "-"), v) for key, v in attributes.items()]
    return Markup("<{0}{1}>{2}</{0}>").format(
        name, Markup().join(pairs), Markup().join(map(escape, parts))
    )


@lru_cache(maxsize=1024)
def die_shape(sides: int, face: int | str | None = None) -> Markup:
    """It shows its number of sides, unless it is given a face."""
    outline = _OUTLINES.get(sides, "20,1 37,10 37,30 20,39 3,30 3,10")
    text = str(sides if face is None else face)
    label = tag("text", text, x=20, y=30 if sides == 4 else 25, font_size=10 if text[2:] else 15)
    return tag("svg.die", tag("polygon", points=outline), label, viewBox="0 0 40 40")


def _label_width(text: str) -> float:
    """A generous guess, since the reader's fonts are unknown."""
    broad = [c for c in text if unicodedata.east_asian_width(c) in "WF" or c in "WMwm@"]
    return 6.8 * len(text) + 4.5 * len(broad) + 1.8 * sum(map(str.isupper, text))


def _margin(heroes: Iterable[Hero]) -> float:
    return min(WIDEST_LABEL, max((_label_width(hero.creature.name) for hero in heroes), default=0))


def _label(style: str, hero: Hero, **attributes: object) -> Markup:
    """A name that is too wide is squeezed, never cut."""
    if _label_width(hero.creature.name) > WIDEST_LABEL:
        attributes |= {"textLength": WIDEST_LABEL, "lengthAdjust": "spacingAndGlyphs"}
    return tag("text." + style, hero.creature.name, **attributes)


def _day_marks(story: Chronicle, x: Callable[[int], float], top: int, bottom: int) -> list[Markup]:
    marks: list[Markup] = []
    free = 0.0
    for step, day in story.days:
        if free <= x(step) < x(story.steps) - 30 or not marks:
            marks.append(tag("line.day", x1=x(step), x2=x(step), y1=top, y2=bottom + 14))
            marks.append(tag("text.axis", f"Day {day:,}", x=x(step) + 4, y=bottom + 14))
            free = x(step) + 62
    return marks


def _round_step(span: float) -> int:
    """1, 2 or 5 times a power of ten, for about five lines across the span."""
    power = 10 ** max(0, math.floor(math.log10(span / 5)))
    return int(next(power * times for times in (1, 2, 5, 10) if power * times >= span / 5))


def line_chart(story: Chronicle, chart: Chart) -> Markup:
    """A line for each character. Those who share everything share a line, and its colour."""
    heroes = list(story.heroes.values())
    living = [hero for hero in heroes if hero.left is None]
    living.sort(key=lambda hero: -hero.track[-1][1])
    values = [value for hero in heroes for _, value in hero.track]
    step = _round_step(max(float(max(values) - min(values)), 5))
    low = math.floor(min(values) / step) * step
    high = max(low + step, math.ceil(max(values) / step) * step)
    left, top, bottom = 16 + 6.5 * len(f"{high:,}"), 12, 262
    right = WIDTH - 34 - _margin(living)

    def x(at: int) -> float:
        # The lines run on a little, so that a last award does not hide in the margin.
        return round(left + (right - 24 - left) * at / max(1, story.steps), 1)

    def y(xp: Fraction | int) -> float:
        return round(bottom - (bottom - top) * float(xp - low) / (high - low), 1)

    parts = _day_marks(story, x, top, bottom)
    for xp in range(low, high + 1, step):
        parts.append(tag("line.grid", x1=left, x2=right, y1=y(xp), y2=y(xp)))
        parts.append(tag("text.axis.end", f"{xp:,}", x=left - 6, y=y(xp) + 4))
    free = float(bottom)
    for value, name in chart.marks.items():
        if value <= high and (at := y(value)) < free - LINE:
            parts.append(tag("line.level", x1=left, x2=right, y1=at, y2=at))
            parts.append(tag("text.level", name, x=left + 4, y=at - 3))
            free = at

    def path(hero: Hero, end: float) -> str:
        # Only the last change in a pixel's width can be seen.
        turns = {round(x(at)): y(xp) for at, xp in hero.track[1:]}
        start = f"M{x(hero.track[0][0])},{y(hero.track[0][1])}"
        return start + "".join(f"H{at}V{to}" for at, to in turns.items()) + f"H{end}"

    crosses = {}
    gone = [(hero, hero.left) for hero in heroes if hero.left is not None]
    for hero, when in sorted(gone, key=lambda pair: -pair[0].track[-1][1])[:MAX_GONE]:
        parts.append(tag("path.gone", d=path(hero, x(when))))
        if hero.creature.state == DEAD:
            spot = x(when), y(hero.track[-1][1])
            crosses[spot] = tag("text.cross", "†", x=spot[0], y=spot[1] - 3)
    finals = list(dict.fromkeys(hero.track[-1][1] for hero in living))
    heights = _spread([y(hero.track[-1][1]) for hero in living], top, bottom)
    for hero, height in reversed(list(zip(living, heights, strict=True))):
        final = hero.track[-1][1]
        colour = COLOURS[finals.index(final) % len(COLOURS)]
        leader = f"M{right},{y(final)}L{right + 20},{height}"
        parts += [
            tag("path.xp", d=path(hero, right), stroke=colour),
            tag("path.leader", d=leader, stroke=colour),
            tag("circle", cx=right, cy=y(final), r=3, fill=colour),
            _label("name", hero, x=right + 24, y=height + 4, fill=colour),
        ]
    return _figure(
        [*parts, *crosses.values()], bottom + 20, f"Each character's {chart.what} over time"
    )


def _spread(wanted: list[float], top: float, bottom: float) -> list[float]:
    """Heights for labels, in order, moved apart until none overlaps another."""
    heights: list[float] = []
    for height in wanted:
        heights.append(max(height, heights[-1] + LINE if heights else top))
    for at in reversed(range(len(heights))):
        heights[at] = min(heights[at], heights[at + 1] - LINE if heights[at + 1 :] else bottom)
    return [round(height, 1) for height in heights]


def _strips(story: Chronicle) -> list[list[Hero]]:
    """One for each character. If they are too many, a newcomer takes over one that has ended."""
    if len(story.heroes) <= MAX_STRIPS:
        return [[hero] for hero in story.heroes.values()]
    strips: list[list[Hero]] = []
    for hero in story.heroes.values():
        ended = (s for s in strips if s[-1].left is not None and s[-1].left <= hero.track[0][0])
        if strip := next(ended, None):
            strip.append(hero)
        else:
            strips.append([hero])
    return strips


def die_chart(story: Chronicle) -> Markup:
    """Strips whose colour and height follow a character's Hit Die."""
    strips = _strips(story)
    left = 12 + _margin(strip[-1] for strip in strips)
    row = 26 if len(strips) < 9 else 20
    bottom = 4 + row * len(strips)

    def x(at: int) -> float:
        return round(left + (WIDTH - 12 - left) * at / (story.steps + 1))

    parts = _day_marks(story, x, 0, bottom)
    for number, strip in enumerate(strips):
        floor = row * (number + 1)
        crosses = []
        for hero in strip:
            end = x(story.steps + 1 if hero.left is None else hero.left)
            turns = {x(at): int(size) for at, size in hero.track}
            for (start, size), stop in zip(turns.items(), [*list(turns)[1:], end], strict=True):
                tall = round((row - 4) * (size or 2.5) / 12, 1)
                if stop > start:
                    shape = {"x": start, "y": round(floor - tall, 1), "width": stop - start}
                    parts.append(tag("rect", **shape, height=tall, fill=SHADES[size]))
            if hero.creature.state == DEAD:
                crosses.append(tag("text.cross", "†", x=end + 4, y=floor - 1))
        parts += [*crosses, _label("name.end", strip[-1], x=left - 8, y=floor - 3)]
    return _figure(parts, bottom + 20, "Each character's Hit Die over time")


def _figure(parts: list[Markup], height: int, title: str) -> Markup:
    return tag("svg.chart", *parts, viewBox=f"0 0 {WIDTH} {height}", role="img", aria_label=title)
