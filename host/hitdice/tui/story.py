"""The DM screen's story menus: notes, secrets, random tables, evenings, a recap and amendments."""

from functools import partial
from textwrap import wrap

from hitdice.core.action_summary import amendment_lines
from hitdice.core.chosen_action import ChosenAction
from hitdice.core.face_source import FaceSource
from hitdice.core.live import Scene
from hitdice.core.players.chronicle_reader import read_evening
from hitdice.core.questions import Asking, Choice, Question, faces_question
from hitdice.core.random_tables.collection import TableCollection
from hitdice.core.random_tables.rolling import roll_on
from hitdice.core.recap import recap_paragraphs
from hitdice.core.session import Session
from hitdice.rerun.amend import amended_rolls
from hitdice.tui import menus
from hitdice.words import counted
from hitdice_rules.dice import Dice, NeedFaces
from hitdice_rules.story import Story

_PAGE_CHARACTERS = 600  # about what the prompt can show in a terminal of 24 rows


def story_choices(scene: Scene, session: Session) -> list[Choice]:
    """Return the story's menu choices that are not actions in the rules' catalog."""
    return [
        Choice("Secret note", partial(_secretly, partial(menus.ask_for, scene, "note", []))),
        Choice("Secret roll", partial(_secretly, partial(menus.roll, scene))),
        Choice("Random table", partial(random_table_menu, session), "roll on one, in secret"),
        Choice("Recap", partial(_recap, session), "the last evening, to read aloud"),
        Choice("Amend", partial(_amend, scene, session), "correct or drop an earlier action"),
    ]


def story_menu(scene: Scene, session: Session) -> Asking[ChosenAction | None]:
    note = Choice("Note", partial(menus.ask_for, scene, "note", []))
    evening = Choice("New evening", partial(menus.ask_for, scene, "evening", [], True))
    menu = yield Question("Story", "", [note, *story_choices(scene, session), evening])
    chosen: ChosenAction | None = yield from menu()
    return chosen


def _secretly(menu: menus.Menu) -> Asking[ChosenAction]:
    """Run a menu, and arrange for its action to be taken in secret."""
    chosen = yield from menu()
    assert chosen
    return chosen._replace(is_secret=True)


def random_table_menu(session: Session) -> Asking[ChosenAction]:
    """Ask which random table to roll on. The result shows among the rolls, as a secret."""
    tables = TableCollection(session.campaign)
    choices = [
        Choice(name, name, f"{dice}, {counted(size, 'entry', 'entries')}")
        for name, dice, size, _ in tables.outlines().values()
    ]
    name = yield Question("Random table", "", choices)
    result = roll_on(tables.pick(name), tables, FaceSource())

    def log(session: Session) -> Story:
        with session.draft() as draft:
            return draft.note_secretly(result.log_text(), result.throws)

    return ChosenAction("note", [], perform=log)


def _recap(session: Session) -> Asking[None]:
    """Show the recap a page at a time."""
    evening, chronicle = read_evening(session.campaign)
    pages: list[str] = []
    for paragraph in recap_paragraphs(chronicle):
        if pages and len(pages[-1] + paragraph) <= _PAGE_CHARACTERS:
            pages[-1] += "\n\n" + paragraph
        else:
            pages += wrap(paragraph, _PAGE_CHARACTERS)
    for number, page in enumerate(pages, 1):
        label = "Close" if number == len(pages) else "Go on"
        yield Question(evening.heading(), page, [Choice(label, None)], hint="")


def _amend(scene: Scene, session: Session) -> Asking[ChosenAction | None]:
    """Ask which recent action to correct or drop, preview the result, and ask to confirm it."""
    amendable = [
        summary
        for summary in scene.feed
        if not summary.undone and summary.action not in ("undo", "redo", "amend")
    ]
    choices = [
        Choice(f"{summary.number} {summary.title}", summary, " · ".join(summary.dice()))
        for summary in amendable
    ]
    action = yield Question("Amend", "Which action? `hitdice amend` reaches further back.", choices)
    options = [Choice("Give other faces", True)] if action.rolls else []
    options.append(Choice("Drop it", False))
    rolls = None  # None drops the action
    wants_other_faces = yield Question(action.title, "", options)
    if wants_other_faces:
        dice = Dice()
        while rolls is None:
            try:
                rolls = amended_rolls(session.campaign, action.number, dice)
            except NeedFaces as need:
                dice.supply((yield faces_question(need.count, need.sides, need.roller)))
    amendment, story = session.amend(action.number, rolls, save=False)
    preview = "\n".join(amendment_lines(amendment, story))
    if (
        yield Question(story.title, preview, [Choice("Leave it", False), Choice("Amend it", True)])
    ):
        return ChosenAction(
            "amend", [], perform=lambda session: session.amend(action.number, rolls)[1]
        )
    return None
