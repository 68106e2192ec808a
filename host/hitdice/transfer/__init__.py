"""Writes a campaign out for other programs, and brings an exported one back."""
