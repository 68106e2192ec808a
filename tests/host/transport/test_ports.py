import errno
import json
import os
import socket
from types import SimpleNamespace

import pytest
import serial

from hitdice.boards import drive
from hitdice.cli import main
from hitdice.install import repl
from hitdice.transport import ports


@pytest.fixture
def plugged(monkeypatch):
    """The (device, vendor, product) of each serial port."""
    devices = []

    def listed():
        extra = {"serial_number": "e66", "description": "Board in FS mode"}
        return [SimpleNamespace(device=d, vid=v, pid=p, **extra) for d, v, p in devices]

    monkeypatch.setattr("hitdice.cli.commands.boards.all_ports", listed)
    monkeypatch.setattr(ports, "all_ports", listed)
    monkeypatch.setattr(ports, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(drive, "_mount_points", list)
    return devices


def test_the_board_is_found_by_its_usb_id_among_other_ports(plugged):
    plugged += [("COM1", None, None), ("COM3", 0x2341, 0x0043), ("COM4", 0x239A, 0x80F2)]
    assert ports.find_port() == "COM4"


def test_several_boards_are_named(plugged):
    plugged += [("COM3", 0x2E8A, 5), ("COM4", 0x2E8A, 5)]
    with pytest.raises(ports.SeveralBoards, match="COM3, COM4.*--port COM3"):
        ports.find_port()


def test_no_board_suggests_a_charge_only_cable(plugged, capsys):
    assert main(["doctor", "--json"]) == 1
    (check,) = json.loads(capsys.readouterr().out)["checks"]
    assert "charge-only" in check["remedy"]


@pytest.mark.needs("mpy_cross")
def test_flash_with_no_board_explains_bootsel_mode_and_the_drive(plugged, capsys):
    assert main(["flash"]) == 1
    said = capsys.readouterr().err
    assert "BOOTSEL" in said and "--drive" in said and "hitdice flash" not in said


def test_a_board_in_bootsel_mode_is_told_from_no_board(plugged, monkeypatch, tmp_path, capsys):
    (tmp_path / "INFO_UF2.TXT").write_text("Board-ID: RPI-RP2")
    monkeypatch.setattr(drive, "_mount_points", lambda: [tmp_path / "camera", tmp_path])
    with pytest.raises(ports.NoBoard, match="is in BOOTSEL mode"):
        ports.find_port()
    monkeypatch.setenv("HITDICE_MICROPYTHON_SITE", (tmp_path / "empty").as_uri())
    assert main(["flash"]) == 1
    assert "RPI_PICO-2" in capsys.readouterr().err, "an RP2040 needs no question"
    (tmp_path / "INFO_UF2.TXT").write_text("Board-ID: RP2350")
    assert main(["flash"]) == 1
    assert "--board pico2 or --board pico2-w" in capsys.readouterr().err


def test_ports_says_which_is_the_board(plugged, capsys):
    plugged += [("COM1", None, None), ("COM3", 0x2341, 0x43), ("COM4", 0x2E8A, 5)]
    assert main(["ports", "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)["ports"]
    assert [(port["port"], port["board"]) for port in listed] == [("COM3", False), ("COM4", True)]


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_port_that_another_program_holds_is_busy():
    ends = os.openpty()
    with ports.open_port(os.ttyname(ends[1])), pytest.raises(ports.PortBusy, match="Thonny"):
        ports.open_port(os.ttyname(ends[1]))
    for end in ends:
        os.close(end)


def test_a_com_port_has_one_name_from_any_folder(plugged, monkeypatch, tmp_path):
    here = ports.canonical_name("COM3")
    monkeypatch.chdir(tmp_path)
    assert {ports.canonical_name(name) for name in ("COM3", "com3", r"\\.\COM3")} == {here}
    assert ports.canonical_name("COM4") != here


@pytest.mark.skipif(os.name == "nt", reason="needs termios")
@pytest.mark.parametrize("call", ["reset_input_buffer", "flush", "_reconfigure_port"])
def test_a_port_that_vanishes_inside_termios_is_a_lost_board(monkeypatch, call):
    import termios

    def vanish(*_, **__):
        raise termios.error(errno.EIO, "Input/output error")

    ends = os.openpty()
    monkeypatch.setattr(
        repl, "_enter_raw_repl", lambda transport, _: getattr(transport.serial, call)()
    )
    monkeypatch.setattr(serial.Serial, call, vanish)
    with pytest.raises(ports.PortProblem), repl.open_repl(os.ttyname(ends[1])):
        pass
    for end in ends:
        os.close(end)


@pytest.mark.parametrize(
    ("arguments", "kind", "words"),
    [
        ((errno.EACCES, "could not open port"), ports.NoPermission, "usermod -aG dialout"),
        (("could not open port 'COM4': PermissionError(13, ...)",), ports.PortBusy, "in use"),
    ],
)
def test_access_denied_means_permission_on_linux_and_busy_on_windows(
    monkeypatch, tmp_path, arguments, kind, words
):
    def deny(*_, **__):
        raise serial.SerialException(*arguments)

    monkeypatch.setattr(serial, "serial_for_url", deny)
    with pytest.raises(kind, match=words):
        ports.open_port(str(tmp_path / "port"))


@pytest.mark.parametrize("command", ["flash", "doctor"])
def test_a_port_that_is_not_there_is_explained(tmp_path, capsys, command):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"socket://127.0.0.1:{silent.getsockname()[1]}"
        for port in (url, tmp_path / "x", "odd://x", r"\\.\COM250"):
            assert main(["--port", str(port), command]) == 1
            assert f" at {port}" in "".join(capsys.readouterr())
