"""Works a bench as a person does: by reading the screen, and with nothing but presses."""

from hitdice_device.ui.layout import INVERSE
from hitdice_rules.dice import Dice


class Fingers:
    def __init__(self, bench):
        self.bench = bench
        self.pressed = []

    @property
    def table(self):
        return self.bench.app.ui.table

    def named(self, name):
        return [creature for creature in self.table.creatures if creature.name == name][0]

    def press(self, *names):
        for name in names:
            self.pressed.append(name)
            self.bench.press(name)

    def act(self, verb, args, *faces):
        """Set the scene by an action with chosen dice. Arguments may be creatures' names."""
        ids = {creature.name: creature.id for creature in self.table.creatures}
        args = [ids.get(arg, arg) if isinstance(arg, str) else arg for arg in args]
        self.bench.app.ui.act(verb, args, Dice(None, faces))
        self.bench.wait(2000)

    def undo(self):
        self.pressed.append("hold back")
        self.bench.hold("back")

    def title(self):
        return self.bench.app.view.cells[0].text.replace("\n", " ")

    def lit(self):
        """The text under the cursor."""
        cells = self.bench.app.view.cells[1:-1]
        lit = [cell.text for cell in cells if cell.style & INVERSE]
        return lit[0].lstrip("►✓• ") if lit else ""

    def go_to(self, text):
        """Move the cursor to a row, the shorter way round."""
        screen = self.bench.app.screen()
        way = "down"
        for at, stop in enumerate(getattr(screen, "stops", ())):
            if getattr(stop, "name", "") == text and at > len(screen.stops) // 2:
                way = "up"
        if getattr(screen, "wraps", False):
            labels = [screen.label(item)[0].lstrip("✓• ") for item in screen.items]
            assert text in labels, "no %r among %r" % (text, labels)
            count = len(labels)
            ahead = [(at - screen.at) % count for at in range(count) if labels[at] == text]
            way = "down" if min(ahead) <= count - max(ahead) else "up"
        for _ in range(250):
            if self.lit() == text:
                return
            self.press(way)
        raise AssertionError("no %r on %r" % (text, self.bench.text()))

    def choose(self, *texts):
        for text in texts:
            self.go_to(text)
            self.press("ok")

    def number(self, value):
        screen = self.bench.app.screen()
        while self.bench.app.screen() is screen:
            if abs(value - screen.value) >= screen.unit:
                self.press("up" if value > screen.value else "down")
            elif screen.unit > 1 and value != screen.value and not screen.touched:
                self.press("up", "down")
            else:
                self.press("ok")

    def spell(self, name):
        """On the letter grid, by the shortest ways, and then choose the tick."""
        grid = self.bench.app.screen()
        for letter in name.replace(" ", "_") + "✓":
            if letter not in grid.letters():
                self._key(grid, "↑" if letter.swapcase() in grid.letters() else "…")
            self._key(grid, letter)

    def _key(self, grid, letter):
        row, column = divmod(grid.letters().index(letter), 8)
        for ahead, count in (((row - grid.row) % 4, 4), (column, 8)):
            self.press(*["down"] * ahead if ahead <= count // 2 else ["up"] * (count - ahead))
            self.press("ok")

    def home(self):
        for _ in range(150):
            if not self.bench.app.ui.screens:
                return
            self.press("back")
        raise AssertionError("Back does not lead home from %r" % self.bench.text())

    def menu(self, *texts):
        self.home()
        self.press("back")
        self.choose(*texts)

    def options(self, name, *texts):
        self.menu("Anyone's options", name)
        if texts and texts[0] not in [row[0] for row in self.bench.app.screen().items]:
            self.choose("More…")
        self.choose(*texts)
