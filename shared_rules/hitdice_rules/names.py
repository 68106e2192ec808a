"""Checking and comparing names, with the same results on a board and on the laptop."""

from hitdice_rules.refusal import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hitdice_rules.table import StoredItem

MAX_NAME_LENGTH = 24
_SPACES = " \t\r\n\xa0\u3000"


def checked_text(text: object, longest: int = MAX_NAME_LENGTH) -> str:
    """Return the text with its outer spaces stripped.

    Raise Refused if it is then empty, is too long, or holds control characters.
    """
    text = text if isinstance(text, str) else ""
    # MicroPython's `strip` handles only ASCII, and a board must store the same name as a laptop.
    while text and text[0] in _SPACES:
        text = text[1:]
    while text and text[-1] in _SPACES:
        text = text[:-1]
    if not text:
        raise Refused("A name cannot be empty", "Give 1 to %d characters." % longest)
    if len(text) > longest:
        raise Refused("The limit is %d characters" % longest, "Shorten it.")
    for character in text:
        code = ord(character)
        # Control characters, surrogates, line separators and text-direction controls.
        if code < 32 or 127 <= code < 160 or 0xD800 <= code < 0xE000 or 0x2028 <= code <= 0x202E:
            raise Refused("A name cannot hold control characters", "Use printable text.")
    return text


def fold(name: str) -> str:
    """Return a name in lower case, for comparing. It covers Latin-1, Greek and Cyrillic capitals.

    MicroPython's `lower` handles only ASCII, and a board must compare names as a laptop does.
    """
    if len(name.encode()) == len(name):  # all ASCII
        return name.lower()
    folded = ""
    for code in map(ord, name):
        latin = 0x41 <= code <= 0x5A or (0xC0 <= code <= 0xDE and code != ord("×"))
        capital = latin or 0x391 <= code <= 0x3A9 or 0x410 <= code <= 0x42F
        folded += chr(code + 32 if capital else code)
    return folded


def item_name(item: "StoredItem") -> str:
    """Return the name of an item, which is either a name or a definition that starts with one."""
    name: str = item if isinstance(item, str) else item[0]
    return name
