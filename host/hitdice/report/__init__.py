"""The record of an evening or a campaign, as one printable page."""
