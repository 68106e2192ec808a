"""Works a bench as a person does: by reading the screen, and with nothing but presses."""

from hitdice_device.layout import INVERSE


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

    def undo(self):
        self.pressed.append("hold back")
        self.bench.hold("back")

    def title(self):
        return self.bench.app.view.cells[0].text.replace("\n", " ")

    def lit(self):
        """The text under the cursor."""
        cells = self.bench.app.view.cells[1:-1]
        lit = [cell.text for cell in cells if cell.style & INVERSE]
        return lit[0].lstrip("►✓• ").rstrip(" ★") if lit else ""

    def go_to(self, text):
        """Move the cursor to a row, the shorter way round if it is a menu."""
        screen = self.bench.app.screen()
        way = "down"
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
