"""The `hitdice` command, for the DM's laptop."""
