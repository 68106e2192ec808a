"""The `note`, `evening` and `recap` commands, which record and retell the campaign's story."""

from textwrap import fill

from hitdice.campaign import shelf
from hitdice.cli import output
from hitdice.cli.call import Call
from hitdice.core.action_summary import summarize
from hitdice.core.command import SECRET, TEXT, TITLE, command, flag, number
from hitdice.core.players.chronicle_reader import read_evening
from hitdice.core.recap import recap_paragraphs
from hitdice.errors import Misuse, Problem
from hitdice.words import bold, dim


@command
def note(
    call: Call,
    words: list[str] = TEXT,
    secret: bool = SECRET,
    retract: bool = flag("--retract", help="delete the newest secret note or roll"),
) -> object:
    """Write a line of story into the log.

    The note appears in the recap and the report, unless it is secret.
    `hitdice undo` skips secret notes and rolls. To delete one, use --retract.
    hitdice note The miller begs the party to find his daughter
    hitdice note --secret The miller is lying
    """
    text = " ".join(" ".join(words).split())
    if (retract and text) or not (retract or text):
        raise Misuse("give the note's TEXT, or --retract")
    if retract:
        with call.open(sync=False) as session, session.campaign.transaction():
            if secrets := shelf.secrets(session.campaign):
                newest = secrets[-1]
                shelf.forget(session.campaign, newest)
                output.say("Deleted: ", newest.title)
                return {"deleted": newest.title}
        raise Problem(
            "There is no secret note or roll.", "`hitdice undo` takes back an ordinary note."
        )
    if secret:
        with call.open(changing=True) as session:
            action = summarize(session.do_secretly("note", [text]))
        output.say(bold(action.title), dim("  (secret)"))
        return {"actions": [action.as_json()], "secret": True}
    with call.batch() as batch:
        batch.do("note", {"text": text})
    return None


@command
def evening(call: Call, words: list[str] = TITLE) -> None:
    """Start a new evening.

    An evening is one session of play. If you do not run this command, an evening
    ends when six hours pass with no action.
    hitdice evening
    hitdice evening The Drowned Mill
    """
    with call.batch() as batch:
        batch.do("evening", {"title": " ".join(words)})


@command
def recap(
    call: Call,
    wanted: int | None = number(
        "--evening", help="the evening's number (default: the last that was played)"
    ),
) -> object:
    """Summarise the last evening, in prose to read aloud.

    The recap includes only what the players know.
    hitdice recap
    hitdice recap --evening 2
    """
    with call.open() as session:
        chosen, chronicle = read_evening(session.campaign, wanted)
    paragraphs = recap_paragraphs(chronicle)
    width = min(output.terminal_width(), 88)
    output.say(bold(chosen.heading()), "\n", "\n\n".join(fill(one, width) for one in paragraphs))
    text = "\n\n".join(paragraphs)
    span = {"from": chosen.first, "to": chosen.last}
    return {"evening": chosen.number, "title": chosen.title or None, **span, "text": text}
