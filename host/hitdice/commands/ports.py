"""`hitdice ports`."""

from argparse import ArgumentParser, Namespace

from hitdice import output, ports
from hitdice.install.drive import chip_of, find_drives


def configure_ports(parser: ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="also list ports that are not USB")
    parser.epilog = "examples:\n  hitdice ports\n  hitdice --port /dev/ttyACM1 sync"


def run_ports(args: Namespace) -> None:
    found = [
        {
            "port": port.device,
            "board": ports.is_board(port),
            "usb_id": f"{port.vid:04X}:{port.pid:04X}" if port.vid else None,
            "serial_number": port.serial_number,
            "description": port.description,
        }
        for port in ports.all_ports()
        if args.all or port.vid
    ]
    drives = [{"drive": str(drive), "chip": chip_of(drive)} for drive in find_drives()]
    if args.json:
        output.print_json({"ports": found, "drives": drives})
        return
    rows = [
        [
            str(port["port"]),
            output.styled("MicroPython board", "green") if port["board"] else "something else",
            *(str(port[key] or "") for key in ("usb_id", "serial_number", "description")),
        ]
        for port in found
    ]
    rows += [[str(each["drive"]), f"{each['chip']} in BOOTSEL mode"] for each in drives]
    if rows:
        output.table(rows, ["Port", "What", "USB id", "Serial number", "Description"])
    if not drives and not any(port["board"] for port in found):
        output.advise("No board found. If one is plugged in, run `hitdice doctor`.")
