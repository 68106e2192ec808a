"""Import and export of parties, homebrew, rooms and whole campaigns."""
