"""Runs the owner's /mod.py, and keeps its errors from stopping play. See docs/mods.md."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hitdice_device.hardware import Hardware
    from hitdice_rules.story import Story


class Mod:
    """After an error it is switched off until the next start."""

    def __init__(self, hardware: "Hardware") -> None:
        self._hardware = hardware
        self._result: dict[str, Any] | None = None
        self._failed = False  # and the players have yet to be told
        self._on_result = self._guarded(lambda: __import__("mod").on_result)

    def queue(self, story: "Story") -> None:
        self._result = {
            "action": story.verb,
            "title": story.title,
            "verdict": story.verdict,
            "totals": story.totals[:],
            "notes": story.notes[:],
            "cue": story.cue,
        }

    def step(self, notices: list[str]) -> None:
        """Call the mod with the result that is now on the screen, if there is one."""
        result, self._result = self._result, None
        if result and self._on_result:
            self._guarded(self._on_result, result)
        if self._failed:
            notices.append("mod.py met an error, and is off. hitdice doctor shows it.")
            self._failed = False

    def _guarded(self, function: "Callable[..., Any]", *args: object) -> "Any":
        try:
            return function(*args)
        except KeyboardInterrupt:  # Ctrl-C must still reach the REPL
            raise
        except BaseException as error:
            self._on_result, self._failed = None, True
            from hitdice_device import crash

            crash.save(self._hardware.folder, self._hardware, error, crash.IN_MOD)
            return None
