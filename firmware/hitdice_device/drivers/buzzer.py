"""Short tunes on a passive buzzer, played by a timer so that play never waits for one."""

from machine import PWM, Pin, Timer

# cue -> (hertz, milliseconds) of each note; 0 Hz is a rest
_TUNES = {
    "roll": ((1900, 12), (0, 35), (1500, 12), (0, 45), (1700, 12)),
    "hit": ((880, 50), (1319, 80)),
    "miss": ((330, 90),),
    "kill": ((784, 70), (587, 70), (392, 160)),
    "level": ((523, 80), (659, 80), (784, 80), (1047, 200)),
    "refused": ((220, 60), (0, 40), (220, 60)),
}


class Buzzer:
    def __init__(self, pins: dict[str, int]) -> None:
        self._pwm = PWM(Pin(pins["pin"]), freq=1000, duty_u16=0)
        self._amplifier = Pin(pins["enable"], Pin.OUT, value=0) if "enable" in pins else None
        self._timer = Timer(-1)
        self._notes: list[tuple[int, int]] = []

    def play(self, cue: str) -> None:
        """An unknown cue is silence."""
        self._timer.deinit()
        self._notes = list(_TUNES.get(cue, ()))
        self._next(self._timer)

    def _next(self, timer: Timer) -> None:
        hertz, ms = self._notes.pop(0) if self._notes else (0, 0)
        if self._amplifier:
            self._amplifier(ms > 0)
        if hertz:
            self._pwm.freq(hertz)
        self._pwm.duty_u16(32768 if hertz else 0)
        if ms:
            timer.init(mode=Timer.ONE_SHOT, period=ms, callback=self._next)
