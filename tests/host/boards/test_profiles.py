import ast
import json
import re
import runpy
from xml.etree import ElementTree

import pytest

from hitdice.boards import DISPLAY_PINS, board_names, load_board, profile_path
from hitdice.boards.builds import MODELS
from hitdice.cli import main
from hitdice.errors import Problem
from hitdice.install.firmware import is_users_main
from hitdice.install.wiring import other_wires_text, wires
from hitdice.install.wiring_picture import picture
from tests.rigs import board_profiles
from tests.rigs.command_line import Shell
from tests.tiers import ROOT
from tools.generate_board_files import wokwi_diagram

PICO = profile_path("pico").read_text()


def load(tmp_path, content):
    path = tmp_path / "mine.toml"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return load_board(str(path))


@pytest.mark.parametrize(
    ("base", "old", "new", "words"),
    [
        ("pico", "back = 13", "back = 4", "GP4 is used by both display.sda and buttons.back"),
        ("pico", "sda = 4", "sda = 3", "display.sda is on GP3, which cannot be SDA"),
        ("pico", "scl = 5", "scl = 7", "GP7, which cannot be SCL while SDA is on GP4"),
        ("pico-ssd1309", "mosi = 19", "mosi = 15", "GP15, which cannot be MOSI"),
        ("pico-ssd1309", "sck = 18", "sck = 16", "GP16, which cannot be SCK"),
        ("pico-w", "up = 10", "up = 25", "buttons.up is on GP25, which belongs to the radio"),
        ("pico", "up = 10", "up = 30", "buttons.up cannot be 30"),
        ("pico", "up = 10", "up = true", "buttons.up cannot be True"),
        ("pico", "up = 10", 'up = "GP10"', "such as 4 for GP4"),
        ("pico", "up = 10", 'up = "GP10"', "number alone"),
        ("pico", "up = 10", "up = GP10", "number alone"),
        ("pico", "back = 13", "back = 13\nbattery = true", "above the first [section]"),
        ("pico", "back = 13", "back = 13\nbuzzer.pin = 15", "`pin = ...`, under a line"),
        ("pico", "back = 13", "back = 13\nbuzzer = 15", "a line that says [buzzer]"),
        ("pico", "scl = 5", "scl = 5\ndisplay.khz = 100", "`khz = ...`, under a line"),
        ("pico", "wired = true", "display.khz = 100", "`khz = ...`, under a line"),
        ("xiao-rp2040", "up = 26", "up = 10", "GP10, which has no pad to solder to"),
        ("pico", "back = 13", "bakc = 13", "Did you mean back?"),
        ("pico", "ok = 12", "", "not enough to play"),
        ("pico", "scl = 5", "scl = 5\nVCC = 36", "Wire it to 3V3"),
        ("pico", "scl = 5", "scl = 5\nSCK = 7", "scl and SCK, which are the same"),
        ("pico", "back = 13", 'back = 13\nactive_high = ["roll"]', "Use up or down or ok or back"),
        ("pico-w", "wired = true", "battery = true", "Pico W cannot measure its supply"),
        ("rp2040-zero", "wired = true", "battery = true", "Zero cannot measure its supply"),
        ("rp2040-zero", "up = 0", "up = 16", "belongs to the NeoPixel"),
        ("xiao-rp2040", "up = 26", "up = 10", "D6 (GP0), D7 (GP1)"),
        ("pico-ky040", "steps = 4", "steps = 3", "Use 4 or 2 or 1"),
        ("pico-ky040", "[encoder]", "[buttons]\npush = 9\n[encoder]", "given twice"),
        ("pico", "scl = 5", "", "display has no scl"),
        ("pico", "scl = 5", "scl = 5\naddress = 0x78", "0x3C (marked 0x78"),
        ("pico", "scl = 5", "scl = 5\nrotation = 90", "Use 0 or 180"),
        ("pico", '"ssd1306"', '"st7735"', "Use ssd1306 or sh1106"),
        ("pico", "[buttons]", "[[buttons]]", "buttons is not a table"),
        ("pico", "[buttons]", "[buttons", "not valid TOML"),
    ],
)
def test_a_faulty_profile_is_refused_by_name(tmp_path, base, old, new, words):
    with pytest.raises(Problem) as refusal:
        load(tmp_path, profile_path(base).read_text().replace(old, new))
    assert words in str(refusal.value)
    assert refusal.value.remedy


@pytest.mark.parametrize(
    ("base", "old", "new", "wrong"),
    [
        ("pico", "sda = 4\nscl = 5", "sda = 2\nscl = {}", 5),
        ("pico", "scl = 5", "scl = {}", 23),
        ("pico", "sda = 4", "sda = {}", 3),
        ("pico", "up = 10", "up = {}", 23),
        ("pico-ssd1309", "sck = 18", "sck = {}", 16),
        ("pico-ssd1309", "mosi = 19", "mosi = {}", 15),
        ("xiao-rp2040", "sda = 6", "sda = {}", 10),
    ],
)
def test_the_suggested_pins_are_exactly_those_that_pass(tmp_path, base, old, new, wrong):
    def remedy(pin):
        try:
            load(tmp_path, profile_path(base).read_text().replace(old, new.format(pin)))
        except Problem as problem:
            return problem.remedy
        return None

    suggested = [int(pin) for pin in re.findall(r"GP(\d+)", remedy(wrong))]
    assert suggested and suggested == [pin for pin in range(30) if remedy(pin) is None]


@pytest.mark.parametrize("content", [bytes(range(256)) * 4, b"UF2\n\x81\x8d\x90\x9d" * 9, b"%PDF"])
def test_a_file_that_is_not_text_gets_a_remedy_that_suits_a_profile(tmp_path, content):
    with pytest.raises(Problem) as refusal:
        load(tmp_path, content)
    assert refusal.value.remedy.startswith("A profile is a TOML file")


@pytest.mark.parametrize(
    ("active_high", "words"),
    [
        ("true", "The other leg of each button goes to 3V3."),
        ('["ok"]', "The other leg goes to 3V3 for ok, and to GND for every other button."),
    ],
)
def test_the_wiring_says_which_buttons_go_to_3v3(tmp_path, active_high, words):
    assert other_wires_text(load(tmp_path, f"{PICO}active_high = {active_high}")) == words


@pytest.mark.parametrize("options", [[], ["--svg"]])
def test_the_wiring_says_how_to_connect_a_buzzer_and_a_knob(tmp_path, options):
    text = profile_path("pico-ky040").read_text() + "[buzzer]\npin = 15"
    shown = Shell().run(["boards", board_profiles.saved(tmp_path, text), *options]).out
    assert all(words in shown for words in ("other leg goes to GND", "piezo", "330"))
    assert re.search(
        r"knob has a \+, it goes to 3V3" if options else r"encoder +\+ +3V3 +36", shown
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_profile_saved_on_windows_is_read(tmp_path, encoding):
    text = PICO.replace("Raspberry", "Zoë's").replace("ssd1306", "SSD1306").replace("sda", "SDA")
    board = load(tmp_path, text.replace("\n", "\r\n").encode(encoding))
    assert board.title.startswith("Zoë's")
    assert board.display == load_board("pico").display


def test_a_profile_can_add_a_roll_button_a_buzzer_rotation_and_an_address(tmp_path):
    text = PICO.replace("sda = 4\nscl = 5", "sda = 2\nscl = 3\nrotation = 180\naddress = 0x3D")
    settings = load(tmp_path, text + "roll = 14\n[buzzer]\npin = 15").settings()
    assert [settings["display"][key] for key in ("bus", "rotation", "address")] == [1, 180, 0x3D]
    assert (settings["buttons"]["roll"], settings["buzzer"]) == (14, {"pin": 15})


def test_settings_are_saved_without_the_shell_and_replace_nothing_unasked(tmp_path):
    hit, file = Shell(), tmp_path / "board.json"
    words = ["boards", "picoboy", "--settings", "-o", str(file)]
    hit(words)
    assert file.read_bytes() == load_board("picoboy").to_json() + b"\n"
    assert "--force" in hit.refused(words)


@pytest.mark.parametrize(
    ("printed", "meant"),
    [
        ("SDA = 4\nSCK = 5", {"sda": 4, "scl": 5}),
        ("SCL = 2\nSDA = 3\nDC = 6\nRES = 7", {"sck": 2, "mosi": 3, "dc": 6, "reset": 7}),
        ("D0 = 2\nD1 = 3\nA0 = 6\nCS = 7", {"sck": 2, "mosi": 3, "dc": 6, "cs": 7}),
        ("CLK = 2\nDIN = 3\nDC = 6\nRST = 7", {"sck": 2, "mosi": 3, "dc": 6, "reset": 7}),
    ],
)
def test_a_display_takes_the_labels_on_its_module(tmp_path, printed, meant):
    board = load(tmp_path, PICO.replace("sda = 4\nscl = 5", printed))
    assert {key: board.display[key] for key in DISPLAY_PINS if key in board.display} == meant


def test_an_spi_display_needs_a_pin_that_brings_it_into_step(tmp_path):
    with pytest.raises(Problem, match="neither cs nor reset"):
        load(tmp_path, board_profiles.NO_CHIP_SELECT.replace("RES = 20", ""))


def test_an_ssd1309_with_no_reset_still_opens_but_with_a_warning(tmp_path, capsys):
    assert main(["boards", board_profiles.saved(tmp_path, PICO.replace("1306", "1309"))]) == 0
    assert "display.reset" in capsys.readouterr().err
    assert load_board("pico-ssd1309").warnings() == []


@pytest.mark.parametrize(("name", "pin"), [("macropad", "GP24"), ("xiao-rp2040", "D3 (GP29)")])
def test_only_a_pico_is_drawn_as_one(name, pin):
    words = set(ElementTree.fromstring(picture(load_board(name))).itertext())
    assert {pin, "Back button"} <= words and "VSYS" not in words


def test_a_mistyped_board_gets_a_suggestion():
    with pytest.raises(Problem, match="Did you mean macropad"):
        load_board("macropd")


def test_wiring_moves_to_another_model_only_if_its_pins_are_free_there():
    assert load_board("pico-sh1106").with_build(MODELS["pico2-w"]).build.chip == "RP2350"
    with pytest.raises(Problem, match="GP24, which belongs to the radio"):
        load_board("macropad").with_build(MODELS["pico-w"])


def test_the_firmware_falls_back_on_the_reference_profile():
    module = ast.parse((ROOT / "firmware/hitdice_device/drivers/setup.py").read_text())
    values = {n.targets[0].id: n.value for n in module.body if isinstance(n, ast.Assign)}
    assert ast.literal_eval(values["REFERENCE"]) == load_board().settings()


def test_the_reference_wiring_lands_on_the_right_header_pins():
    pins = {wire.terminal: wire.pin for wire in wires(load_board())}
    buttons = {"Up": 14, "Down": 15, "OK": 16, "Back": 17}
    assert pins == {"GND": 8, "VCC": 36, "SDA": 6, "SCL": 7} | buttons


def test_a_title_stays_text_in_the_picture(tmp_path):
    board = load(tmp_path, PICO.replace("Raspberry", "<b>&"))
    assert board.title in ElementTree.fromstring(picture(board)).itertext()


def test_the_wokwi_diagram_joins_each_button_to_its_pin_and_to_ground():
    connections = [each[:2] for each in wokwi_diagram(load_board())["connections"]]
    assert ["display:SDA", "pico:GP4"] in connections
    assert ["ok:1.r", "pico:GP12"] in connections
    assert ["ok:2.r", "pico:GND.4"] in connections


def test_generated_files_match_the_profiles_and_the_device_files():
    generated = runpy.run_path(str(ROOT / "tools/generate_board_files.py"))["generated"]()
    stale = [name for name, text in generated.items() if (ROOT / name).read_text("utf-8") != text]
    assert not stale, "run `python tools/generate_board_files.py`"


def test_package_json_lists_exactly_the_device_files():
    listed = {source for _, source in json.loads((ROOT / "package.json").read_text())["urls"]}
    paths = [path for folder in ("firmware", "shared_rules") for path in (ROOT / folder).rglob("*")]
    device_files = {p.relative_to(ROOT).as_posix() for p in paths if p.suffix in (".py", ".bin")}
    device_files.remove("firmware/main.py")  # mip installs main_for_mip.py in its place
    assert listed == device_files, "run `python tools/generate_board_files.py`"


def test_flash_does_not_take_the_main_script_that_mip_installs_for_the_users_own():
    script = (ROOT / "firmware/main_for_mip.py").read_bytes()
    assert not is_users_main(script) and is_users_main(script + b"print('mine')")


@pytest.mark.parametrize("name", board_names())
def test_every_board_is_in_the_manual(name):
    assert f"| `{name}` |" in (ROOT / "docs/boards.md").read_text("utf-8")
