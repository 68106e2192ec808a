"""Everyone at the table, with what they have left: one column between fights, or two."""

from hitdice_device.screens.labels import marks, short_name
from hitdice_device.ui.layout import BODY, CENTRE, INVERSE, TALL, cell, columns, picture, rows
from hitdice_device.ui.text import NORMAL, SMALL
from hitdice_rules.table import DEAD, FOE, PARTY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.ui.layout import Box, Cell
    from hitdice_device.ui.state import Ui
    from hitdice_rules.table import Creature


def _divider(fb: "Any", x: int, y: int, height: int) -> None:
    fb.vline(x, y + 1, height - 2, 1)


class Roster:
    """`box` is the body, or takes half of the header too if a column has six or more."""

    def __init__(self, ui: "Ui", actor: "Creature | None") -> None:
        self.ui, self.actor = ui, actor
        party, foes = ui.table.side(PARTY), ui.table.side(FOE)
        self.fight = bool(foes)
        split = 62
        if foes:  # each side is as wide as its longest name calls for
            ours = max([len(p.name[:8] + marks(ui, p)[:2][-1]) for p in party] + [6]) + 3
            theirs = max([len(foe.name[:10]) for foe in foes]) + 4
            split = max(50, min(74, 126 * ours // (ours + theirs)))
        elif len(party) > 6:
            party, foes = party[: (len(party) + 1) // 2], party[(len(party) + 1) // 2 :]
        most = max(len(party), len(foes))
        self.box = box = TALL if most > 5 else BODY
        self.font = SMALL if foes or most > 4 else NORMAL
        self.sides = [(party, rows(box, self.font))]
        self.extra = []
        if foes:
            left, between, right = columns(box, (split, 1, 125 - split), 1)
            self.sides = [(party, rows(left, SMALL)), (foes, rows(right, SMALL))]
            self.extra = [picture(between, _divider, box.height)]
        for creatures, boxes in self.sides:
            if len(creatures) > len(boxes):  # the fallen must not push the living off the page
                up = [one for one in creatures if one.standing()]
                creatures[:] = up + [one for one in creatures if not one.standing()]
        self.cache: dict[object, Cell] = {}  # by creature or page, so that a move makes few

    def cells(self, cursor: "Any", target: "Any") -> "list[Cell]":
        cells = self.extra[:]
        for creatures, boxes in self.sides:
            first, count, shown = 0, len(creatures), len(boxes)
            if count > shown:
                shown -= 1  # the last row says what is not on this page
                for focus in (target, self.actor, cursor):
                    if focus in creatures:
                        first = creatures.index(focus) // shown * shown
                cells.append(self._pager(boxes[-1], first, count - first - shown))
            for box, one in zip(boxes, creatures[first : first + shown]):
                row = self.cache.get(one) or self._row(one, box)
                cells.append(
                    cell(box, row.text, row.font, INVERSE, row.right) if one is cursor else row
                )
        return cells

    def _pager(self, box: "Box", above: int, below: int) -> "Cell":
        key = (box.x, above)
        if key not in self.cache:
            more = ("▲%d  " % above if above else "") + ("▼%d" % below if below > 0 else "")
            self.cache[key] = cell(box, more.strip(), SMALL, CENTRE)
        return self.cache[key]

    def _row(self, creature: "Creature", box: "Box") -> "Cell":
        ui = self.ui
        lead = "►" if creature is self.actor else "✓" if creature.order else ""
        conditions = creature.conditions if creature.state != DEAD else []
        plain = marks(ui, creature)
        forms = [form + "*" if conditions else form for form in plain]
        if not self.extra:  # the whole width
            rank = (conditions + [ui.game.rank(ui.table, creature)])[0]
            forms.insert(0, "%s  %s" % (rank.replace("Level ", "L"), plain[0]))
        room = box.width - 3
        needed = min(self.font.width(lead + creature.name), 40 if self.extra else 60)
        for right in forms:  # take the longest form that leaves the name its room
            spare = room - SMALL.width(right)
            if needed <= spare:
                break
        left = lead + short_name(creature.name, spare - SMALL.width(lead))
        self.cache[creature] = cell(box, left, self.font, 0, right)
        return self.cache[creature]
