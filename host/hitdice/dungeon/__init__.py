"""Whole dungeons: generating, stocking and importing them, their odds, and drawing their maps."""
