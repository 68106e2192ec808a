"""The campaign on flash. docs/flash-format.md describes the files."""
