"""Prints the DM's rooms and wandering-monster tables, and returns the same as JSON data."""

from typing import Any

from hitdice.campaign.library import Library, Room, WanderingTable, exit_text, group_text, level_of
from hitdice.cli import output
from hitdice.core.ranges import spans_text
from hitdice.core.rooms import (
    current_contents,
    current_exits,
    foes_and_gold,
    has_left_room,
    items_and_waiting,
)
from hitdice.core.views import view_of
from hitdice.files.rooms import room_values
from hitdice.files.wandering import wandering_json
from hitdice.words import bold, dim, list_text, styled
from hitdice_rules.names import item_name
from hitdice_rules.table import Table


def room_json(room: Room, library: Library, table: Table) -> dict[str, Any]:
    """Return the room's JSON data: how it was prepared, its state, and what is left in it."""
    contents = current_contents(table, room.number)
    now = None
    if contents:
        now = {
            "foes": [view_of(table, foe).data for foe in contents.foes],
            "treasure": contents.gold,
            "items": contents.items,
            "waiting": [group_text(group) for group in contents.waiting],
            "exits": [exit_text(one) for one in current_exits(library, table, room.number)],
        }
    return room_values(room, table.game, library) | {
        "level": level_of(room.number),
        "entered": table.has_visited(room.number),
        "here": table.room == room.number,
        "now": now,
    }


def _state_label(values: dict[str, Any], table: Table) -> str:
    """Return the label that says whether the party is in the room, or has entered it before."""
    if values["here"]:
        return styled("just left" if has_left_room(table) else "party here", "green")
    return dim("entered" if values["entered"] else "")


def print_rooms(library: Library, table: Table) -> object:
    """Print a line for each room, with what is in it now."""
    listed = []
    rows = []
    for _, room in sorted(library.rooms.items()):
        listed.append(room_json(room, library, table))
        foes, gold = foes_and_gold(table, room)
        items, waiting = items_and_waiting(table, room)
        exits = current_exits(library, table, room.number)
        cells = [
            ", ".join([*foes, *(f"({group})" for group in waiting)]),
            gold,
            str(len(items) or ""),
            str(len(room.traps) or ""),
            " ".join(str(beyond or "out") for beyond, *_ in exits),
            _state_label(listed[-1], table),
        ]
        rows.append([str(room.number), bold(room.name), *cells])
    has_waiting = any(room.waiting for room in library.rooms.values())
    foes_heading = "Foes (waiting)" if has_waiting else "Foes"
    output.table(rows, ["Room", "Name", foes_heading, "Gold", "Items", "Traps", "Exits"], "><<>>>")
    wandering = library.wandering_tables()
    if not listed:
        output.advise("There are no rooms yet. `hitdice room --help` shows how to prepare some.")
    elif wandering:
        dice = list_text([f"a {one.dice_text()}{_on_level(one)}" for one in wandering], "and")
        output.advise(f"Wandering monsters are on {dice}: `hitdice room table`.", "dim")
    return {"rooms": listed} | wandering_json(wandering)


def print_room(room: Room, library: Library, table: Table) -> object:
    """Print the room in full."""
    values = room_json(room, library, table)
    foes, gold = foes_and_gold(table, room)
    items, waiting = items_and_waiting(table, room)
    heading = f"Room {room.number}: {room.name}".removesuffix(": ")
    output.say(bold(heading), "  ", _state_label(values, table))
    parts = {"Foes": foes, "Waiting": waiting, "Treasure": [f"{gold} gold"] if gold else []}
    parts["On the floor" if values["now"] else "Item"] = items
    if values["now"]:
        stock = [*values["foes"], *(f"{group} (waiting)" for group in values["waiting"])]
        if room.treasure:
            stock.append(f"{values['treasure']} gold")
        stock += map(item_name, room.items)
        parts["Stocked with"] = [", ".join(stock)] if stock else []
    exits = [exit_text(one) for one in current_exits(library, table, room.number)]
    parts |= {"Trap": values["traps"], "Exit": exits, "Note": values["notes"]}
    output.table([[dim(label), text] for label in parts for text in parts[label]], indent=2)
    return values


def print_wandering(tables: list[WanderingTable]) -> None:
    for table in tables:
        rows = [[spans_text([(low, high)]), text] for low, high, text in table.ranges()]
        headings = [table.dice_text(), f"Wandering monster{_on_level(table)}"]
        output.table(rows, headings, ">", gap=table is not tables[0])


def _on_level(table: WanderingTable) -> str:
    return "" if table.level is None else f" on level {table.level}"
