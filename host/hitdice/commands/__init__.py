"""Every command, and the module that holds it.

A module is imported only when its command is run. For a command NAME it defines
`configure_NAME(parser)` and `run_NAME(args)`, which returns an exit status or None.
"""

# area -> (name, module, summary)
AREAS: dict[str, list[tuple[str, str, str]]] = {
    "Odds": [
        ("odds", "odds", "exact odds of a roll, a hit, a duel or a fight"),
        ("balance", "balance", "propose encounters that the party should narrowly win"),
    ],
    "DM": [
        ("watch", "watch", "open the live DM screen"),
        ("room", "room", "prepare, list and enter numbered rooms"),
        ("homebrew", "homebrew", "load your own monsters and items from a TOML file"),
        ("import", "transfer", "read a party, monsters or a whole campaign from a file"),
        ("export", "transfer", "write the campaign as JSON, CSV or Markdown"),
        ("report", "report", "write a printable page for an evening or the campaign"),
        ("luck", "luck", "see whether the dice really hate someone"),
    ],
    "Board": [
        ("ports", "ports", "list serial ports and the boards on them"),
        ("boards", "boards", "list the supported boards and their wiring"),
        ("flash", "flash", "install or upgrade the firmware"),
        ("uf2", "uf2", "make one drag-and-drop file for a friend's board"),
        ("doctor", "doctor", "find out why a board does not work"),
    ],
    "No board": [
        ("demo", "sim", "try it all on a sample fight"),
        ("sim", "sim", "run the virtual device"),
        ("completion", "completion", "set up Tab completion in your shell"),
    ],
}
