"""Every command, and the module that holds it.

A module is imported only when its command is run. For a command NAME it defines
`configure_NAME(parser)` and `run_NAME(args)`, which returns an exit status or None.
"""

# area -> (name, module, summary)
AREAS: dict[str, list[tuple[str, str, str]]] = {
    "Campaign": [
        ("new", "campaigns", "start a campaign"),
        ("status", "status", "show the table"),
        ("log", "log", "show what happened, with every die"),
        ("undo", "undo", "take back the last action"),
        ("redo", "undo", "bring back what was undone, with the same dice"),
        ("set", "hand", "set any number, state or house rule by hand"),
        ("absent", "creatures", "mark a player absent, or back"),
        ("rename", "creatures", "rename a creature"),
        ("remove", "creatures", "take a creature off the table"),
        ("day", "fight", "let a night pass"),
        ("campaigns", "campaigns", "list your campaigns"),
        ("use", "campaigns", "switch to another campaign"),
    ],
    "Creatures": [
        ("add", "creatures", "add a player's character"),
        ("foe", "creatures", "bring in foes, which starts a fight"),
        ("card", "status", "show all about a creature"),
        ("replace", "creatures", "give a dead character's player a new one"),
        ("bestiary", "bestiary", "list the monsters and items"),
    ],
    "Both games": [
        ("attack", "fight", "make one attack"),
        ("roll", "roll", "roll dice, such as 2d6+1"),
        ("harm", "fight", "deal harm from a trap or a Spell Wall"),
        ("flee", "fight", "let a creature or the whole party run away"),
        ("end", "fight", "end the fight"),
        ("next", "fight", "take the suggested action"),
    ],
    "Pool game": [
        ("fireball", "pool", "cast a Spelly's fireball"),
        ("search", "pool", "let a Searchy search, unlock or climb"),
        ("scare", "pool", "let a Holy try to scare the undead"),
        ("beseech", "pool", "answer a Holy's morning prayer"),
        ("restore", "pool", "let a Holy restore a Hit Die"),
        ("wall", "pool", "raise or dismiss a Spell Wall"),
        ("loot", "pool", "add gold to the party's haul"),
        ("leave", "pool", "leave the dungeon and share out the haul"),
    ],
    "Step game": [
        ("declare", "step", "say what a creature will do this round"),
        ("resolve", "step", "roll the round's attacks"),
        ("sunder", "step", "sunder a shield to cancel a step down, or keep it"),
        ("rest", "step", "take a short rest after a fight"),
        ("tend", "step", "tend someone who is down, or let them die"),
        ("risk", "step", "roll against a risk"),
        ("morale", "step", "test a foe's morale"),
        ("surrender", "step", "let a foe give up"),
        ("equip", "gear", "take, drop or mark items"),
        ("poison", "gear", "poison a weapon for its next attack"),
        ("condition", "gear", "add or clear a condition"),
    ],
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
        ("verify", "sync", "replay the campaign and check it"),
    ],
    "Board": [
        ("sync", "sync", "bring the board and this computer into step"),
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
