"""Brings a campaign file and a board into step. All merging happens here, on the laptop."""
