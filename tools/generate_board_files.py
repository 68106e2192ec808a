"""Rewrites everything that follows from the board profiles and the list of device files.

    python tools/generate_board_files.py

Run it after adding or removing a file under firmware/ or shared_rules/, or changing a profile.
"""

import json
from pathlib import Path
from typing import Any

from hitdice.boards import BoardProfile, board_names, load_board
from hitdice.install.source import sources
from hitdice.install.wiring import (
    GROUNDS,
    ground_near,
    is_pico,
    listed_wires,
    other_wires_text,
    wires,
)
from hitdice.install.wiring_picture import colour_of, picture
from hitdice_rules import VERSION

ROOT = Path(__file__).resolve().parent.parent


def package_json() -> str:
    """Return the list of device files that `mpremote mip install` reads."""
    # mip installs under /lib, and MicroPython looks for main.py one folder up.
    urls = [[name, path.resolve().relative_to(ROOT).as_posix()] for name, path in sources().items()]
    urls.append(["../main.py", "firmware/main_for_mip.py"])
    lines = ",\n".join(f"    {json.dumps(url)}" for url in urls)
    return f'{{\n  "version": "{VERSION}",\n  "urls": [\n{lines}\n  ]\n}}\n'


def pin_table(board: BoardProfile) -> str:
    """Return a Markdown table of the wires. Only a Pico has the column of header pins."""
    rows = ["| Terminal | Pin | Header pin |", "|---|---|---|"]
    for wire in listed_wires(board):
        part = {"led": "LED ", "button": ""}.get(wire.part, wire.part.capitalize() + " ")
        rows.append(f"| {part}{wire.terminal} | {wire.signal} | {wire.pin} |")
    # Cut the last column off each row for another board.
    return "\n".join(row if is_pico(board) else row.rsplit("|", 2)[0] + "|" for row in rows)


def wiring_page(boards: list[BoardProfile]) -> str:
    parts = [
        "# Wiring",
        "<!-- Written from boards/*.toml by tools/generate_board_files.py. -->",
        "This page shows the connections for each [board](boards.md) that you wire yourself. The\n"
        "usual board is [pico](#pico), which [Build one](build.md#wire-it) shows on a breadboard.\n"
        "For the pins of a ready-made board, run `hitdice boards NAME`.",
        "- Connect one leg of each button to its pin, and the other leg to any GND pin.\n"
        "- Follow the labels on your display, because the order of GND and VCC varies.\n"
        "- Power the display from 3V3, and never from 5 V.",
        '"Terminal" is the connection on the part, and "Pin" is the name of the pin on the board.\n'
        '"Header pin" is the position of that pin along the edges of a Pico, from 1 to 40.',
    ]
    first_by_table: dict[str, str] = {}
    for board in boards:
        diagram = f"wiring/{board.name}.svg"
        table = pin_table(board)
        first_name = first_by_table.setdefault(table, board.name)
        parts.append(f"## {board.name}")
        if first_name != board.name:
            same_wiring = f"Wire it in the same way as [{first_name}](#{first_name})"
            parts.append(f"{board.title}.\n{same_wiring}, or see [its diagram]({diagram}).")
            continue
        parts += [f"{board.title}.", f"![The wiring of {board.name}]({diagram})", table]
        if board.encoder:
            parts.append(other_wires_text(board))
    return "\n\n".join(parts) + "\n"


def wokwi_diagram(board: BoardProfile) -> dict[str, Any]:
    """Return a diagram for the Wokwi simulator, which has only our Pico and SSD1306 on I2C."""
    keys = {"up": "ArrowUp", "down": "ArrowDown", "ok": "Enter", "back": "Backspace"}

    def part(kind: str, name: str, top: int, left: int, **attrs: str) -> dict[str, Any]:
        return {"type": kind, "id": name, "top": top, "left": left, "attrs": attrs}

    def ground(pin: int) -> str:
        return f"pico:GND.{GROUNDS.index(pin) + 1}"

    parts = [
        part("wokwi-pi-pico", "pico", 0, 0, env="micropython-20260406-v1.28.0"),
        part("board-ssd1306", "display", 0, -230, i2cAddress=hex(board.display["address"])),
    ]
    connections = []
    for wire in wires(board):
        assert wire.pin
        end = ground(wire.pin) if wire.signal == "GND" else f"pico:{wire.signal}"
        if wire.part == "display":
            connections.append([f"display:{wire.terminal}", end, colour_of(wire), []])
        else:
            name = wire.terminal.lower()
            left = 80 * (len(parts) - 2) - 340
            parts.append(
                part("wokwi-pushbutton", name, 220, left, label=wire.terminal, key=keys[name])
            )
            connections.append([f"{name}:1.r", end, colour_of(wire), []])
            connections.append([f"{name}:2.r", ground(ground_near(wire.pin)), "black", []])
    head = {"version": 1, "author": "Hit Dice", "editor": "wokwi"}
    return head | {"parts": parts, "connections": connections}


def generated() -> dict[str, str]:
    """Return the content of each generated file, by its path."""
    boards = [board for board in map(load_board, board_names()) if board.wired]
    return {
        "package.json": package_json(),
        "docs/wiring.md": wiring_page(boards),
        "docs/wiring/diagram.json": json.dumps(wokwi_diagram(load_board()), indent=2) + "\n",
    } | {f"docs/wiring/{board.name}.svg": picture(board) for board in boards}


if __name__ == "__main__":
    for name, content in generated().items():
        (ROOT / name).parent.mkdir(exist_ok=True)
        (ROOT / name).write_text(content, encoding="utf-8", newline="\n")
