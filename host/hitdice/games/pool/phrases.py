"""The pool game's help texts, examples, demo fight and options for the `set` command."""

from hitdice.core.phrases import Phrases


class PoolPhrases(Phrases):
    demo_actions = [
        ("add", ["Fighty", "Brand", 2]),
        ("add", ["Spelly", "Mira", 2]),
        ("add", ["Holy", "Odo", 2]),
        ("add", ["Searchy", "Pip", 1]),
        ("foe", ["Orc Chief"]),
        ("foe", ["Goblin", 2]),
        ("foe", ["Zombie"]),
    ]
    add_example = "add NAME --class Fighty"
    dedicated_verbs = {"spell": "spell"}
    options = ("hd", "level", "xp", "gold", "die", "state")
    switches = ("undead",)
    titles = ("master",)
    limiting_fields = ("level", "class")
    helps = {
        "fireball": "Cast a Spelly's fireball.\nhitdice fireball Mira Owlbear --dice 11,2,5,3",
        "scare": "Let a Holy try to scare the undead.\nhitdice scare Odo Skeleton",
        "restore": "Let a Holy restore a Hit Die.\n"
        "The Holy's prayer must have been granted today: see `hitdice beseech`.\n"
        "hitdice restore Odo Brand",
        "leave": "Leave the dungeon and share out the haul, as gold and XP.\nhitdice leave",
    }
