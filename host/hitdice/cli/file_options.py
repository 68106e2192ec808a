"""The arguments that the commands which read or write files share."""

from hitdice.core import parsing
from hitdice.core.command import arg, flag

FILE = arg(help="the file, or - for standard input")
DRY_RUN = flag("--dry-run", help="check it, and save nothing")
ENCODING = arg(
    "--encoding", metavar="NAME", help="such as cp1250, if not Unicode or Windows Western"
)
SKIP_BAD = flag("--skip-bad", help="take the entries that can be read, and name the others")
DIE = arg("--die", type=parsing.die, default=8, help="of Hit Dice that have no size (default: d8)")
OUTPUT = arg("-o", "--output", metavar="FILE", help="the same, as an option")
FOR_DM = flag("--dm", help="the DM's full version, with what the players do not know")
FORCE = flag("--force", help="replace a file that exists")
OPEN = flag("--open", help="show it in your browser")

HOW_TO_RESTORE = "`hitdice undo --library` brings back what was there."
