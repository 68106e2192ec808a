"""Draws a map as SVG. These modules are given only what the map shows, and read no campaign."""
