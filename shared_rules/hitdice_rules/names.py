"""Names that are safe to store and show, and names to suggest."""

from hitdice_rules.refusal import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.table import Table

LONGEST_NAME = 24

SUGGESTED = (
    "Brand Mira Pip Odo Tamsin Corin Wren Hale Edda Fenn Isolde Jory Kestrel Lark Nessa Quill "
    "Rook Sable Ulric Vesna Yarrow Zora Ansel Dagny Garrick"
)


def tidy(text: object, longest: int = LONGEST_NAME) -> str:
    """The text without spaces around it, or a refusal."""
    if not isinstance(text, str) or not text.strip():
        raise Refused("A name cannot be empty", "Give 1 to %d characters." % longest)
    text = text.strip()
    if len(text) > longest:
        raise Refused("The limit is %d characters" % longest, "Shorten it.")
    for character in text:
        code = ord(character)
        if code < 32 or 127 <= code < 160 or 0xD800 <= code < 0xE000 or code in (0x2028, 0x2029):
            raise Refused("A name cannot hold control characters", "Use printable text.")
    return text


def numbered(name: str, number: int) -> str:
    suffix = " %d" % number
    return name[: LONGEST_NAME - len(suffix)].rstrip() + suffix


def unused(table: "Table", name: str, number_it: bool = False) -> str:
    """`name` if nobody at the table has it, or else with the lowest free number after it."""
    taken = {creature.name.lower() for creature in table.creatures}
    plain_is_taken = name.lower() in taken
    if not (number_it or plain_is_taken or numbered(name, 1).lower() in taken):
        return name
    number = 2 if plain_is_taken else 1
    while numbered(name, number).lower() in taken:
        number += 1
    return numbered(name, number)


def suggestions(table: "Table") -> list[str]:
    """Unused names. They start after the newest player's, so a dead one's does not come back."""
    names = SUGGESTED.split()
    taken = [creature.name for creature in table.creatures]
    start = max([names.index(name) + 1 for name in taken if name in names] + [0])
    free = [name for name in names[start:] + names[:start] if name not in taken]
    return free or [unused(table, "Hero")]
