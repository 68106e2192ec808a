"""Reads what a DM prepares in files: a party, homebrew monsters and items, and rooms."""
