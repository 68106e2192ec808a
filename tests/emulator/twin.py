"""An emulated Pico with a virtual device in step beside it, to read its screen for it.

Each press goes to both, and their pixels must then agree. The virtual one borrows the seed
that the Pico saves, so the two roll alike. It stands in for a `Bench` under `Fingers`.
"""

from hitdice_rules.dice import Generator
from tests.device.bench import Bench
from tests.emulator.rig import Pico, firmware, folder_files

SEED = "/hitdice/seed"


class Twin:
    def __init__(self, folder, pico=None):
        """With no `pico`, one is made with the firmware and all that is in `folder`."""
        folder.mkdir(exist_ok=True)
        self.pico = pico or Pico(firmware() | folder_files(folder))
        self.shadow = Bench(folder)
        self.latency = None  # of the last press, in chip milliseconds
        self._booted()

    def __getattr__(self, name):
        return getattr(self.shadow, name)

    def _booted(self):
        self._old_seed = self.pico.files().get(SEED)
        self._seeded = False
        self.pico.run_until(lambda: self.pico.frame() == self.shadow.frame)
        self.boot = self.pico.changed_at

    def power_cycle(self):
        self.pico.power_cycle()
        self.shadow.power_cycle()
        self._booted()

    def _follow(self, gesture, name):
        if not self._seeded:
            seed = self.pico.files().get(SEED)
            if seed != self._old_seed:
                self.shadow.app.journal._generator = Generator(seed)
                self._seeded = True
        gesture(name)
        self.pico.run_until(lambda: self.pico.frame() == self.shadow.frame, 1000)

    def press(self, name):
        began = self.pico.now
        if self.pico.press(name, quiet=200) is None:  # a slow screen, or rightly no change
            self.pico.settle(500)
        self._follow(self.shadow.press, name)
        self.latency = self.pico.changed_at - began if self.pico.changed_at > began else None

    def hold(self, name):
        self.pico.press(name, hold=900)
        self._follow(self.shadow.hold, name)
