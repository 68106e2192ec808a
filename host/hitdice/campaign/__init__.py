"""The laptop's copy of a campaign: one SQLite file, described in docs/campaign-format.md."""
