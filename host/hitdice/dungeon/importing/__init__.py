"""Converts dungeons from other tools, donjon and Watabou's One Page Dungeon, into rooms files."""

from collections.abc import Callable
from typing import Any

from hitdice.campaign.library import Library
from hitdice.errors import Problem
from hitdice.files import documents
from hitdice.files.contents import Contents
from hitdice_rules.game import Game

_DONJON, _WATABOU = "donjon", "One Page Dungeon"


def tool_that_wrote(data: Any) -> str | None:
    """Return the name of the tool whose dungeon this parsed file is, if it is one."""
    if not isinstance(data, dict):
        return None
    if "rects" in data or {"story", "doors"} <= data.keys():
        return _WATABOU
    rooms = data.get("rooms")
    has_null_first = isinstance(rooms, list) and rooms[:1] == [None]
    return _DONJON if has_null_first or "cell_bit" in data else None


def contents_of(data: Any, name: str, game: Game, library: Library, first: int = 1) -> Contents:
    """Return the contents of a file for which `tool_that_wrote` names a tool.

    Its room 1 gets the number `first`, and the others follow.
    """
    # These are imported late, since every `import` command loads this module.
    from hitdice.dungeon.importing import donjon, watabou
    from hitdice.dungeon.importing.conversion import Conversion, Unusable

    tool = tool_that_wrote(data)
    read: Callable[[Any, Conversion], None] = donjon.read if tool == _DONJON else watabou.read
    conversion = Conversion(game, library)
    try:
        read(data, conversion)
        values = conversion.file_values(first - 1)
    except Unusable as error:
        raise Problem(f"{name} cannot be loaded: {error.cause}.", error.remedy) from None
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        detail = (
            f"{error} is missing" if isinstance(error, KeyError) else "a part has the wrong form"
        )
        raise Problem(
            f"{name} is a damaged {tool} file: {detail}.", f"Save it from {tool} again, as JSON."
        ) from None
    contents = documents.classify(values, name, game)
    contents.notes += conversion.notes()
    return contents
