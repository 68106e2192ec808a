"""The arguments that the commands which read or write files share."""

from hitdice.core import parsing
from hitdice.core.command import arg, flag

FILE = arg(help="the file, or - for standard input")
DRY_RUN = flag("--dry-run", help="show the result, but save nothing")
ENCODING = arg(
    "--encoding",
    metavar="NAME",
    help="the file's text encoding, such as cp1250, if it is not Unicode or Windows Western",
)
SKIP_BAD = flag("--skip-bad", help="load the entries that can be read, and list those that cannot")
DIE = arg(
    "--die",
    type=parsing.die,
    default=8,
    help="the die to use where the file gives only a number of Hit Dice (default: d8)",
)
OUTPUT = arg("-o", "--output", metavar="FILE", help="another way to give FILE")
FOR_DM = flag("--dm", help="the DM's full version, with what the players do not know")
FORCE = flag("--force", help="replace a file that exists")
OPEN = flag("--open", help="open the file in your browser")

HOW_TO_RESTORE = "`hitdice undo --library` brings back what was there."
