"""A command that is suggested acts on the same campaign and port as the one that suggested it."""

import ast
import re
import shlex

import pytest

from tests.rigs.command_line import Shell
from tests.tiers import ROOT


def suggested(text):
    return [shlex.split(line) for line in re.findall(r"(?:`|Next: )hitdice ([^`\n]+)", text)]


def test_following_the_advice_on_a_conflict_leaves_the_current_campaign_alone(
    pool, virtual_device, tmp_path
):
    other = f"-c '{tmp_path / 'my other.hitdice'}'"
    Shell(f"--port {virtual_device.url}")("sync")
    pool("new --game step", "add Current", f"{other} new --game step", f"{other} add Other")
    ran = Shell("").run(f"{other} --port {virtual_device.url} sync")
    use_board, _ = suggested(ran.err)
    Shell("")(use_board)
    assert list(pool.creatures()) == ["Current"]
    assert list(Shell(f"--offline {other}").creatures()) == ["Brand", "Mira", "Odo"]


@pytest.mark.parametrize(
    "line",
    [
        *("foe Orc", "status", "redo 2", "room show 4", "foe Nothing"),
        *("end", "report --evening 9", "import party.csv"),
    ],
)
def test_results_hints_and_refusals_all_name_them(tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "party.csv").write_text("name,class\nBob,Holy\nCy,Holy")
    options = ["-c", "a b.hitdice", "--port", "no-such-port"]
    hit = Shell(shlex.join(options))
    hit("--offline new --game pool", "add Ann --class Holy", "foe Orc", "roll d6", "undo")
    ran = hit.run(line)
    commands = [words for words in suggested(ran.out + ran.err) if words != ["ports"]]
    assert commands
    assert [words for words in commands if words[:4] != options] == []


def test_json_names_them_too(pool, tmp_path):
    hit = Shell(f"--offline -c '{tmp_path / 'other'}' --port COM7")
    hit("new --game pool", "add Ann --class Holy", "foe Orc")
    assert shlex.split(hit.json("status")["next"]) == [
        *("hitdice", "-c", str(tmp_path / "other"), "--port", "COM7", "attack", "Ann", "Orc")
    ]
    assert pool.json("foe Orc")["next"] == "hitdice attack Brand Orc"


def test_a_new_campaign_is_suggested_for_the_same_file_only_while_there_is_none(tmp_path):
    hit = Shell(f"--offline -c '{tmp_path / 'other'}'")
    assert suggested(hit.run("status").err)[0][:3] == ["-c", str(tmp_path / "other"), "new"]
    hit("new --game pool")
    assert suggested(hit.run("resolve").err) == [["new", "--game", "step"]]


def test_a_users_own_words_are_left_alone(tmp_path):
    hit = Shell(f"--offline -c '{tmp_path / 'other'}'")
    assert "try `hitdice roll`" in hit("new --game pool", "room add 1 --note 'try `hitdice roll`'")


def test_no_advice_is_printed_by_the_function_for_users_words():
    calls = [
        f"{path.name}:{node.lineno}"
        for path in (ROOT / "host").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "output.say"
        if re.search(r"`hitdice (?![^`]*--help`)", ast.unparse(node))
    ]
    assert calls == []
