"""The players' view: the one answer to what the players may know.

These modules read the campaign, as amended, and return plain values. Each value and each kind of
action is listed here or in a game's `Views`, so anything new stays hidden until it is listed. The
table screen, the recap, the report and the Markdown export are rendered from those values, and
`lint-imports` stops them from reading the campaign themselves.
"""
