"""docs/flash-format.md is true, and flash written in format 1 opens for ever.

Never write the fixtures again: they stand for the boards that are already on people's tables.
"""

import json
import re
import shutil
from fractions import Fraction
from zlib import crc32

import pytest

from hitdice_device.storage.journal import Journal
from hitdice_rules.game import load_game
from hitdice_rules.ledger import Ledger
from hitdice_rules.story import tell
from tests.firmware.storage.helpers import FolderBoard, play, state_of
from tests.tiers import ROOT, micropython

PAGE = (ROOT / "docs/flash-format.md").read_text(encoding="utf-8")
FIXTURES = ROOT / "tests/fixtures/format1"
games = pytest.mark.parametrize("game", ["pool", "step"])


def rows(heading):
    section = PAGE.split(f"### {heading}\n")[1].split("\n#")[0]
    lines = [line for line in section.splitlines() if re.match(r"\| \d", line)]
    return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines]


def defaults(what, game):
    found = rows(f"{what} in both games") + rows(f"{what} in the {game} game")
    assert [int(row[0]) for row in found] == list(range(len(found)))
    return {row[1]: json.loads(row[2]) for row in found}


def expected(game):
    return json.loads((FIXTURES / f"flash-{game}.json").read_text(encoding="utf-8"))


@games
def test_the_page_lists_every_field_in_order_with_its_default(game):
    rules = load_game(game)
    for what, kind in (("A creature", rules.creature), ("The table", rules.table)):
        assert list(defaults(what, game).items()) == [(n, getattr(kind, n)) for n in kind.FIELDS]


@games
def test_the_page_lists_every_action_with_its_code_and_arguments(game):
    def arguments(action):
        return ", ".join(a.name + f" ({a.kind})" * (a.kind != a.name) for a in action.asks)

    actions = sorted(load_game(game).actions, key=lambda action: action.code)
    listed = rows("Actions of both games") + rows(f"Actions of the {game} game")
    assert sorted(listed, key=lambda row: int(row[0])) == [
        [str(action.code), action.verb, arguments(action)] for action in actions
    ]


def test_the_example_records_give_the_example_snapshot():
    records, snapshot = re.findall(r"```text\n(.*?)\n```", PAGE, re.DOTALL)
    header, *lines = records.encode().split(b"\n")
    ledger = Ledger.start("pool", "5eed5eed5eed")
    assert header == b"HD1 %08x" % ledger.chain
    for line in lines:
        ledger.append(ledger.read(line))
    assert state_of(ledger).decode() == snapshot


def read_as_the_page_says(folder):
    """Another client, which knows only the page."""
    *lines, checksum = (folder / "state.old").read_bytes().splitlines()
    assert checksum == b"%08x" % crc32(b"".join(lines))
    (_, game, _, head, chain), _, _, *seated = map(json.loads, lines)

    def named(row, what="A creature"):
        fields = defaults(what, game) | dict(zip(defaults(what, game), row))
        if type(fields.get("name")) is int:
            fields["name"] = fields["kind"] + f" {fields['name']}" * bool(fields["name"])
        return fields

    def exact(value):
        return Fraction(*value) if isinstance(value, list) else Fraction(value)

    table, creatures = named(seated[0], "The table"), [named(row) for row in seated[1:]]
    for path in [*sorted((folder / "log").iterdir()), folder / "tail"]:
        for line in path.read_bytes().splitlines()[1:]:
            number, _, _, _, changes, *_ = json.loads(line[8:]) + [[]] * 3
            if number <= head:
                continue
            head, chain = head + 1, crc32(line[8:], chain)
            assert (number, line[:8]) == (head, b"%08x" % chain)
            for slot, field, old, new in zip(*[iter(changes)] * 4):
                if isinstance(slot, list):
                    for owner in [creatures[one] for one in slot]:
                        name = list(owner)[field]
                        top, bottom = (
                            exact(owner[name]) + exact(new) - exact(old)
                        ).as_integer_ratio()
                        owner[name] = top if bottom == 1 else [top, bottom]
                elif field >= 0:
                    owner = table if slot == -1 else creatures[slot]
                    assert owner[list(owner)[field]] == old
                    owner[list(owner)[field]] = new
                elif new:
                    creatures.insert(slot, named(new))
                else:
                    assert creatures.pop(slot) == named(old)
    return {"head": head, "chain": chain, "table": table, "creatures": creatures}


@games
def test_the_page_is_enough_to_read_a_campaign(game):
    found = read_as_the_page_says(FIXTURES / f"flash-{game}/campaign")
    then = {key: expected(game)[key] for key in found}
    then["creatures"] = [defaults("A creature", game) | one for one in then["creatures"]]
    then["table"] = defaults("The table", game) | then["table"]
    assert found == then


@games
def test_format_1_opens_whole_and_plays_on(tmp_path, game):
    board = FolderBoard(shutil.copytree(FIXTURES / f"flash-{game}", tmp_path / "flash"))
    journal, wanted = Journal(board), expected(game)
    ledger = journal.ledger
    assert (ledger.head, ledger.chain) == (wanted["head"], wanted["chain"])
    assert len(ledger.table.creatures) == len(wanted["creatures"])
    for owner, fields in zip(
        [ledger.table, *ledger.table.creatures], [wanted["table"], *wanted["creatures"]]
    ):
        assert {name: getattr(owner, name) for name in fields} == fields

    replayed = Ledger.start(game, ledger.campaign, advanced=True)
    verbs = {}
    for line in journal.lines(1):
        record = replayed.read(line)
        verbs[str(record.code)] = tell(record, replayed.table).verb
        replayed.append(record)
    assert verbs == wanted["verbs"]
    assert state_of(replayed) == state_of(ledger)

    for _ in range(20):
        journal.append(ledger.undo(journal.fetch))
    play(journal, 100)
    assert state_of(Journal(board).ledger) == state_of(ledger) and not journal.notices


@games
@pytest.mark.micropython
def test_format_1_opens_on_micropython(tmp_path, game):
    flash = shutil.copytree(FIXTURES / f"flash-{game}", tmp_path / "flash")
    script = tmp_path / "open.py"
    script.write_text(
        "import sys\n"
        "from hitdice_device.storage.journal import Journal\n"
        "from tests.firmware.storage.helpers import FolderBoard\n"
        "journal = Journal(FolderBoard(sys.argv[1]))\n"
        "print(len(list(journal.lines(1))), journal.ledger.state_hash(), journal.notices)\n"
    )
    wanted = expected(game)
    assert micropython(script, flash) == f"{wanted['head']} {wanted['state_hash']} []\n"
