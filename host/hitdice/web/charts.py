"""Draws the report's charts and dice as SVG.

A chart's horizontal axis counts steps, which are the chronicle's actions. A hero's `track` lists
(step, value) for each change in the value that is charted.
"""

import math
import unicodedata
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache

from markupsafe import Markup, escape

from hitdice.core.players.chronicle import Chronicle, Hero

WIDTH = 720
LABEL_HEIGHT = 15
WIDEST_LABEL = 160
MAX_STRIPS = 16  # with more heroes than this, the die chart reuses its strips
MAX_GONE = 30  # the line chart draws at most this many of the heroes who died or left
COLOURS = (
    "#a3271f", "#1f5f8b", "#2e7042", "#b0670b", "#6b3f94", "#0d7480",
    "#a8326e", "#5c6b12", "#3b48a8", "#7a4a21", "#c2491d", "#3d5560",
)  # fmt: skip
# The colour for each size of Hit Die. Size 0 is a hero who is down.
SHADES = {12: "#27543a", 10: "#3f7d55", 8: "#7fb083", 6: "#e2c06a", 4: "#d9803a", 0: "#8f1d1d"}

# The corners of each die's polygon, by its number of sides.
_OUTLINES = {
    4: "20,3 38,35 2,35",
    6: "5,5 35,5 35,35 5,35",
    8: "20,1 39,20 20,39 1,20",
    10: "20,1 38,17 38,24 20,39 2,24 2,17",
    12: "20,2 38,15 31,37 9,37 2,15",
}


def tag(name: str, /, *parts: object, **attributes: object) -> Markup:
    """Return an element with these children and attributes, all escaped.

    `name` may end in classes, as in `text.axis`. An underscore in an attribute's name becomes a
    hyphen.
    """
    name, *classes = name.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    pairs = [
        Markup(' {}="{}"').format(key.replace("_", "-"), value) for key, value in attributes.items()
    ]
    return Markup("<{0}{1}>{2}</{0}>").format(
        name, Markup().join(pairs), Markup().join(map(escape, parts))
    )


@lru_cache(maxsize=1024)
def die_shape(sides: int, face: int | str | None = None) -> Markup:
    """Return a picture of a die, showing `face` if that is given, or else its number of sides."""
    outline = _OUTLINES.get(sides, "20,1 37,10 37,30 20,39 3,30 3,10")
    text = str(sides if face is None else face)
    font_size = 10 if len(text) > 2 else 15
    label = tag("text", text, x=20, y=30 if sides == 4 else 25, font_size=font_size)
    return tag("svg.die", tag("polygon", points=outline), label, viewBox="0 0 40 40")


def _label_width(text: str) -> float:
    """Return a generous estimate of a label's width, since the reader's fonts are unknown."""
    broad = [c for c in text if unicodedata.east_asian_width(c) in "WF" or c in "WMwm@"]
    capitals = [c for c in text if c.isupper()]
    return 6.8 * len(text) + 4.5 * len(broad) + 1.8 * len(capitals)


def _name_margin(heroes: Iterable[Hero]) -> float:
    """Return the width to reserve for these heroes' names."""
    return min(WIDEST_LABEL, max((_label_width(hero.character.name) for hero in heroes), default=0))


def _name_label(style: str, hero: Hero, **attributes: object) -> Markup:
    """Return a hero's name as SVG text. A name that is too wide is squeezed, never cut."""
    if _label_width(hero.character.name) > WIDEST_LABEL:
        attributes |= {"textLength": WIDEST_LABEL, "lengthAdjust": "spacingAndGlyphs"}
    return tag("text." + style, hero.character.name, **attributes)


def _day_marks(
    chronicle: Chronicle, x: Callable[[int], float], top: int, bottom: int
) -> list[Markup]:
    """Return a line and a label for the start of each day, skipping any that would not fit."""
    marks: list[Markup] = []
    next_free_x = 0.0
    for step, day in chronicle.days:
        if next_free_x <= x(step) < x(chronicle.steps) - 30 or not marks:
            marks.append(tag("line.day", x1=x(step), x2=x(step), y1=top, y2=bottom + 14))
            marks.append(tag("text.axis", f"Day {day:,}", x=x(step) + 4, y=bottom + 14))
            next_free_x = x(step) + 62
    return marks


def _grid_interval(span: float) -> int:
    """Return 1, 2 or 5 times a power of ten, to put about five grid lines across the span."""
    power = 10 ** max(0, math.floor(math.log10(span / 5)))
    return int(next(power * times for times in (1, 2, 5, 10) if power * times >= span / 5))


def line_chart(chronicle: Chronicle) -> Markup:
    """Return a chart with a line for each hero. Heroes with equal final values share a colour."""
    chart = chronicle.chart
    assert chart
    heroes = list(chronicle.heroes.values())
    living = [hero for hero in heroes if hero.left_at_step is None]
    living.sort(key=lambda hero: -hero.track[-1][1])
    values = [value for hero in heroes for _, value in hero.track]
    interval = _grid_interval(max(float(max(values) - min(values)), 5))
    low = math.floor(min(values) / interval) * interval
    high = max(low + interval, math.ceil(max(values) / interval) * interval)
    left = 16 + 6.5 * len(f"{high:,}")
    top, bottom = 12, 262
    right = WIDTH - 34 - _name_margin(living)

    def x(step: int) -> float:
        # Leave space after the last step, so that a final change is not hidden by the margin.
        return round(left + (right - 24 - left) * step / max(1, chronicle.steps), 1)

    def y(xp: Fraction | int) -> float:
        return round(bottom - (bottom - top) * float(xp - low) / (high - low), 1)

    parts = _day_marks(chronicle, x, top, bottom)
    for xp in range(low, high + 1, interval):
        parts.append(tag("line.grid", x1=left, x2=right, y1=y(xp), y2=y(xp)))
        parts.append(tag("text.axis.end", f"{xp:,}", x=left - 6, y=y(xp) + 4))
    last_mark_y = float(bottom)
    for value, name in chart.marks.items():
        if value <= high and (mark_y := y(value)) < last_mark_y - LABEL_HEIGHT:
            parts.append(tag("line.level", x1=left, x2=right, y1=mark_y, y2=mark_y))
            parts.append(tag("text.level", name, x=left + 4, y=mark_y - 3))
            last_mark_y = mark_y

    def path(hero: Hero, end: float) -> str:
        """Return the SVG path of a hero's stepped line, which ends at the x coordinate `end`."""
        # Only the last change in a pixel's width can be seen.
        corners = {round(x(step)): y(xp) for step, xp in hero.track[1:]}
        start = f"M{x(hero.track[0][0])},{y(hero.track[0][1])}"
        return start + "".join(f"H{to_x}V{to_y}" for to_x, to_y in corners.items()) + f"H{end}"

    crosses = {}
    gone = [(hero, hero.left_at_step) for hero in heroes if hero.left_at_step is not None]
    for hero, left_at in sorted(gone, key=lambda pair: -pair[0].track[-1][1])[:MAX_GONE]:
        parts.append(tag("path.gone", d=path(hero, x(left_at))))
        if hero.character.dead:
            spot = x(left_at), y(hero.track[-1][1])
            crosses[spot] = tag("text.cross", "†", x=spot[0], y=spot[1] - 3)
    finals = list(dict.fromkeys(hero.track[-1][1] for hero in living))
    heights = _spread_labels([y(hero.track[-1][1]) for hero in living], top, bottom)
    for hero, height in reversed(list(zip(living, heights, strict=True))):
        final = hero.track[-1][1]
        colour = COLOURS[finals.index(final) % len(COLOURS)]
        # A leader joins the end of a hero's line to the hero's name.
        leader = f"M{right},{y(final)}L{right + 20},{height}"
        parts += [
            tag("path.xp", d=path(hero, right), stroke=colour),
            tag("path.leader", d=leader, stroke=colour),
            tag("circle", cx=right, cy=y(final), r=3, fill=colour),
            _name_label("name", hero, x=right + 24, y=height + 4, fill=colour),
        ]
    return _figure(
        [*parts, *crosses.values()], bottom + 20, f"Each character's {chart.what} over time"
    )


def _spread_labels(wanted: list[float], top: float, bottom: float) -> list[float]:
    """Return the y of each label, in order, moved from `wanted` until no two labels overlap."""
    heights: list[float] = []
    for height in wanted:
        heights.append(max(height, heights[-1] + LABEL_HEIGHT if heights else top))
    limit = bottom
    for index in reversed(range(len(heights))):
        heights[index] = min(heights[index], limit)
        limit = heights[index] - LABEL_HEIGHT
    return [round(height, 1) for height in heights]


def _strips(chronicle: Chronicle) -> list[list[Hero]]:
    """Return the heroes to draw on each horizontal strip of the die chart.

    Each hero has a separate strip, unless there are too many heroes. In that case a newcomer takes
    over the strip of a hero who has died or left.
    """
    if len(chronicle.heroes) <= MAX_STRIPS:
        return [[hero] for hero in chronicle.heroes.values()]
    strips: list[list[Hero]] = []
    for hero in chronicle.heroes.values():
        ended = (
            s
            for s in strips
            if s[-1].left_at_step is not None and s[-1].left_at_step <= hero.track[0][0]
        )
        if strip := next(ended, None):
            strip.append(hero)
        else:
            strips.append([hero])
    return strips


def die_chart(chronicle: Chronicle) -> Markup:
    """Return a chart of strips, whose colour and height follow each hero's Hit Die."""
    strips = _strips(chronicle)
    left = 12 + _name_margin(strip[-1] for strip in strips)
    row_height = 26 if len(strips) < 9 else 20
    bottom = 4 + row_height * len(strips)

    def x(step: int) -> float:
        return round(left + (WIDTH - 12 - left) * step / (chronicle.steps + 1))

    parts = _day_marks(chronicle, x, 0, bottom)
    for number, strip in enumerate(strips):
        baseline = row_height * (number + 1)
        crosses = []
        for hero in strip:
            end = x(chronicle.steps + 1 if hero.left_at_step is None else hero.left_at_step)
            size_from_x = {x(changed_at): int(size) for changed_at, size in hero.track}
            for (start, size), stop in zip(
                size_from_x.items(), [*list(size_from_x)[1:], end], strict=True
            ):
                height = round((row_height - 4) * (size or 2.5) / 12, 1)
                if stop > start:
                    shape = {"x": start, "y": round(baseline - height, 1), "width": stop - start}
                    parts.append(tag("rect", **shape, height=height, fill=SHADES[size]))
            if hero.character.dead:
                crosses.append(tag("text.cross", "†", x=end + 4, y=baseline - 1))
        parts += [*crosses, _name_label("name.end", strip[-1], x=left - 8, y=baseline - 3)]
    return _figure(parts, bottom + 20, "Each character's Hit Die over time")


def _figure(parts: list[Markup], height: int, title: str) -> Markup:
    return tag("svg.chart", *parts, viewBox=f"0 0 {WIDTH} {height}", role="img", aria_label=title)
