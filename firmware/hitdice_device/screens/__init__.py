"""The game's screens. Each is imported when it is opened: see `memory`."""
