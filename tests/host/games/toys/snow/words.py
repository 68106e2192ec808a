"""Snowball Fight's results, in words."""


def narrate(story, table):
    if story.verb == "attack":
        story.targets = story.answers[1:]
        story.hits = int("warmth" in story.after(story.targets[0]))
        story.totals = story.throws[0].faces
        story.verdict = "SPLAT" if story.hits else "WIDE"
