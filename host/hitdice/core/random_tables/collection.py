"""The random tables that a DM can roll on: the campaign's own, and the built-in ones."""

from functools import cached_property

from hitdice.campaign import random_tables
from hitdice.campaign.random_tables import Outline, RandomTable
from hitdice.campaign.store import Campaign
from hitdice.core import matching
from hitdice.core.random_tables.built_in import BUILT_IN
from hitdice.words import fold

MAX_TABLES = 1000  # of the campaign's own
MAX_NESTING = 10  # how many levels of tables a roll may call on, beneath its own

_BUILT_IN = {fold(table.name): table for table in BUILT_IN}


class TableCollection:
    """Reads tables as they are needed. The campaign's own replace built-in ones of the same name.

    With no campaign, there are only the built-in tables.
    """

    def __init__(self, campaign: Campaign | None) -> None:
        self._campaign = campaign
        self._found: dict[str, RandomTable | None] = {}

    @cached_property
    def own(self) -> dict[str, Outline]:
        """The outlines of the campaign's own tables, by folded name."""
        return random_tables.outlines(self._campaign) if self._campaign else {}

    def outlines(self, changes: dict[str, RandomTable | None] | None = None) -> dict[str, Outline]:
        """Return every table's outline by folded name, as it would be after any `changes`.

        The campaign's own come first.
        """
        own = dict(self.own)
        for key, table in (changes or {}).items():
            own.pop(key, None)
            if table:
                own[key] = table.outline()
        return own | {key: table.outline() for key, table in _BUILT_IN.items() if key not in own}

    def find(self, name: str) -> RandomTable | None:
        """Return the table with this whole name, in any letter case, or None."""
        key = fold(name)
        if key not in self._found:
            own = random_tables.find(self._campaign, key) if self._campaign else None
            self._found[key] = own or _BUILT_IN.get(key)
        return self._found[key]

    def pick(self, typed: str) -> RandomTable:
        """Return the table that a full or shortened name matches, or raise a Problem."""
        table = self.find(typed)
        if not table:
            names = [outline.name for outline in self.outlines().values()]
            remedy = "`hitdice random` lists them."
            table = self.find(matching.pick(typed, names, "random table", remedy=remedy))
        assert table
        return table


def is_built_in(name: str) -> bool:
    return fold(name) in _BUILT_IN


def bad_chains(outlines: dict[str, Outline]) -> list[list[str]]:
    """Return the keys of each chain of tables that is a loop, or that is nested too deeply.

    In a chain, each table calls on the next. A loop ends with the table that it starts with.
    """
    chains: list[list[str]] = []
    longest: dict[str, list[str]] = {}  # by a table's key, the longest chain that starts with it
    called = {
        key: [
            other for other in dict.fromkeys(map(fold, outline.placeholders)) if other in outlines
        ]
        for key, outline in outlines.items()
    }

    def visit(path: list[str]) -> list[str]:
        """Return the longest chain from the last table in `path`, cut short at any fault."""
        key = path[-1]
        if key in path[:-1]:
            chains.append(path[path.index(key) :])
            return []
        if key not in longest and len(path) <= MAX_NESTING + 1:
            below = [visit([*path, other]) for other in called[key]]
            longest[key] = [key, *max(below, key=len, default=[])]
        chain = path[:-1] + longest.get(key, [key])
        if len(chain) > MAX_NESTING + 1:
            chains.append(chain[: MAX_NESTING + 2])
            return []
        return longest[key]

    for key in outlines:
        visit([key])
    return chains


def chain_fault(chain: list[str], outlines: dict[str, Outline]) -> tuple[str, str]:
    """Return the cause and the remedy for a result of `bad_chains`."""
    names = " → ".join(outlines[key].name for key in chain)
    if chain[0] == chain[-1]:
        return f"the tables make a loop: {names}", "Take the braces off one of those names."
    return f"the limit is {MAX_NESTING} levels of tables within tables: {names}", "Use fewer."
