"""The recap, the report and the Markdown export have only what players know, unless given --dm."""

import csv
import re
from pathlib import Path

import pytest

from hitdice.files.tables import PARTS
from tests.rigs.command_line import Shell
from tests.rigs.virtual_board.fingers import Fingers

pytestmark = pytest.mark.usefixtures("own_folder")

DISGUISES = {"pool": "Vampire", "step": "Werewolf"}


@pytest.fixture(params=DISGUISES)
def game(request, hit):
    hit(f"new --game {request.param}", "add Ann" + " --class Fighty" * (request.param == "pool"))
    return request.param


def outputs(hit, option=""):
    lines = ["report -", "export --format md"]
    lines += [f"export --format md --only {part}" for part in PARTS]
    texts = [hit(f"{line} {option}") for line in lines]
    return "\n".join(texts if option else [*texts, hit("recap")])


def test_a_foe_is_known_by_its_name_alone(hit, game):
    kind = DISGUISES[game]
    hit(f"foe {kind} --name 'Old Beggar'", "attack Ann Old", "harm Old 1")
    assert kind not in outputs(hit)
    hit("flee --party")
    assert kind not in outputs(hit) and "The party meets Old Beggar." in hit("recap")
    assert f"Old Beggar (really: {kind})" in hit("report - --dm")
    assert f"Old Beggar ({kind})" in hit("export --format md --dm")


def test_a_disguise_as_another_monster_reads_just_like_that_monster(pool):
    pool("add Ann --class Fighty", "foe Vampire --name Goblin", "flee --party")
    assert pool("recap").count("The party meets a Goblin.") == 1


def test_a_foe_that_joins_the_party_keeps_its_secrets(hit, game):
    hit(f"foe {DISGUISES[game]} --name Beggar", "set Beggar gold 907", "set Beggar side party")
    assert not re.search("Vampire|Werewolf|ndead|silver|Claw|907", outputs(hit))
    assert "907" in hit("export --format md --dm")
    hit("foe Goblin --name Fence", "give Beggar Fence 900", "equip Beggar Crossbow")
    hit("give Beggar Ann 7")
    assert not re.search(r"\b900|Crossbow", outputs(hit)) and "gives 7 gold to Ann" in hit("recap")


def test_an_old_name_is_forgotten(hit, game):
    kind = DISGUISES[game]
    hit(f"foe {kind}", f"attack Ann {kind}", f"rename {kind} Beggar", "flee --party")
    hit("rename Ann Anne")
    assert not re.search(rf"{kind}|Ann\b", outputs(hit))
    assert "Anne attacks Beggar" in hit("export --format md --only log")


def test_purses_untaken_treasure_and_undone_notes_are_for_the_dm(hit, game):
    hit("room add 1 Vault --treasure 4321 --foe '2 Goblin'", "room enter 1")
    first, second = (f"'{name}'" for name in list(hit.creatures())[1:])
    hit(f"set {first} gold 900", f"give {first} {second} 900", "note Oops", "undo")
    hit("note --secret The miller lies", f"harm {first}", f"harm {second}")
    hit("end 0" if game == "pool" else "end")
    assert not re.search(r"\b900|4,?321|5,?221|Oops|miller", outputs(hit))
    full = outputs(hit, "--dm")
    assert all(secret in full for secret in ("gives 900 gold", "Oops", "Secret: The miller lies"))


def test_an_action_that_was_amended_away_is_gone_and_the_csv_marks_it(hit, game):
    hit("room add 1 Xanadu", "roll d6")
    numbers = [hit.json(line)["head"] for line in ("evening Doom", "room enter 1")]
    hit(*[f"amend {number} --drop" for number in numbers], "amend 2 --dice 6")
    assert not re.search("Xanadu|Doom", outputs(hit))
    rows = csv.DictReader(hit("export --only log").splitlines())
    assert [row["amended"] for row in rows][:4] == [
        "",
        "changed by 7",
        "dropped by 5",
        "dropped by 6",
    ]


def test_the_dms_report_never_takes_the_place_of_the_players(hit, game):
    assert hit.json("report")["file"] == "campaign.html"
    assert hit.json("report --dm")["file"] == "campaign-dm.html"
    assert "secrets in it" in Path("campaign-dm.html").read_text("utf-8")
    assert "--force" in hit.refused("report campaign.html --dm")


def test_each_part_has_what_the_party_has_come_by(pool):
    pool("add Ann --class Fighty", "equip Ann Rope", "room add 1 Hall --foe '2 Orcs'")
    pool("room add 2 Xanadu --foe Dragon", "room enter 1", "attack Ann 'Orc 1' --dice 9,1")
    expected = {
        "party": "| Ann | Fighty | 1 | 1d10 ● | 100 | Rope |",
        "monsters": "| Orc | 2 |",
        "items": "| Rope | Ann |",
        "rooms": "| 1 | Hall |",
        "log": "| Ann attacks Orc 1 | 9 vs 1 KILL | Ann: d10 9 · Orc 1: d10 1 |",
    }
    for part in PARTS:
        assert expected[part] in pool(f"export --format md --only {part}")


def test_a_foe_that_is_renamed_on_a_later_visit_has_that_name_on_every_visit(hit, game):
    kind = DISGUISES[game]
    hit(f"room add 1 Crypt --foe {kind}", "room enter 1", f"attack Ann {kind}")
    for old, new in ((kind, "Tramp"), ("Tramp", "Beggar")):
        hit("flee --party", "room enter 1", f"rename {old} {new}")
    assert not re.search(f"{kind}|Tramp", outputs(hit))
    hit("flee --party", f"room add 2 Tomb --foe {kind}", "room enter 2")
    assert f"a {kind}" in hit("recap")


def test_a_rename_on_the_board_counts_too(virtual_device):
    hit = Shell(f"--port {virtual_device.url}")
    hit("new --game pool", "add Ann --class Fighty", "foe Vampire", "attack Ann Vampire")
    with virtual_device.paused() as bench:
        bench.wait(2000)
        vampire = bench.app.journal.ledger.table.creatures[1]
        Fingers(bench).act("rename", [vampire.id, "Wren"])
    hit("flee --party")
    assert "Vampire" not in outputs(hit) and "Ann attacks Wren" in outputs(hit)
