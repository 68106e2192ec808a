"""The generator's own words, which go with what it rolls on the random tables."""

# By each name on the built-in table "Room names", what such a room is like.
ROOM_DESCRIPTIONS = {
    "Guardroom": "Benches face the door, and a spyhole is bored at eye height.",
    "Flooded Cellar": "Cold water comes to the waist, and barrels knock together in it.",
    "Ossuary": (
        "Bones are stacked to the roof, sorted by kind. One shelf has been freshly cleared."
    ),
    "Cold Forge": "A sword blank is still clamped in the tongs. The bellows would work.",
    "Mushroom Farm": (
        "Pale caps as wide as shields grow in troughs, and puff spores when they are touched."
    ),
    "Chapel of Candles": "Hundreds of stubs crust an altar. Three are alight.",
    "Collapsed Library": (
        "The shelves have fallen against each other, and left a crawlway beneath."
    ),
    "Kennels": "Iron cages line the walls. The largest was bent open from inside.",
    "Cistern": (
        "Black water fills a tank behind a low wall. A chain runs down into it, pulled tight."
    ),
    "Hall of Statues": (
        "Stone kings stand in order of their reigns. The last plinth has only footprints."
    ),
    "Smokehouse": "Hams hang in rows, and hide anyone who keeps still among them.",
    "Counting Room": (
        "A great pair of scales stands on a desk, and tips when a lie is told near it."
    ),
    "Bell Shaft": "A rope comes down from the dark. One pull would be heard on the whole level.",
    "Root Gallery": "Roots as thick as legs hold up the roof. They would burn well.",
    "Barracks": "Bunks stand three high, with a name carved on each. Most names are crossed out.",
    "Alchemist's Larder": "Jars crowd the shelves, and their labels lie in a heap on the floor.",
    "Dry Well": "Rungs go down a shaft in the floor. Warm air comes up it, slowly, like breath.",
    "Map Room": (
        "A model of this level is laid out in sand. Someone has put a foot through half of it."
    ),
    "Weaver's Loft": (
        "The tapestry on the loom shows people much like the party. It is not finished."
    ),
    "Gaol": (
        "Manacles hang in barred cells. The keys are on a hook, just out of any cell's reach."
    ),
    "Feast Hall": "A long table could seat forty, and would make a good barricade.",
    "Bat Roost": "The ceiling rustles. A shout or a bright light brings the whole colony down.",
    "Embalming Room": (
        "Gutters run from a stone slab to a drain. There is linen enough to make a rope."
    ),
    "Armoury": (
        "The racks hold only the weapons that nobody wanted: bent, blunt or far too large."
    ),
    "Echoing Vault": "Every word comes back a minute later, in another voice.",
    "Bath House": (
        "Steam rises from a tiled pool, and nobody can see further than a spear's length."
    ),
    "Ash Pit": "Grey ash lies knee-deep, and shows the track of everything that has crossed it.",
    "Wine Store": "Casks lie on racks that one wedge holds up. One cask sounds hollow.",
    "Mason's Yard": "A half-carved gargoyle hangs from a hoist. The rope is fraying.",
    "Throne Room": "The throne is bolted to a turntable, and has deep scratches on its back.",
    "Kitchen": "A cauldron big enough to hide in hangs over embers. The chimney can be climbed.",
    "Fountain Court": (
        "A stone fish spits into a basin. Its water tastes of whatever the drinker misses most."
    ),
    "Crypt": "Stone coffins lie in niches. One lid has a bolt on the outside.",
    "Hall of Mirrors": "The mirrors show this room as it was an hour ago.",
    "Scriptorium": (
        "Every desk has a copy of the same page, and each copy has a different mistake."
    ),
    "Pump Room": "A treadwheel works a row of leather buckets. The sump fills whenever it stops.",
    "Trophy Room": (
        "Stuffed heads stare from the walls. One plaque is blank but for tomorrow's date."
    ),
    "Observatory": "Brass planets turn on long arms, at the height of a head.",
    "Toll Gate": "A pole bars the way beside a price list. Feet are charged for singly.",
    "Granary": "Sacks have burst into a slope of grain, in which a person would sink.",
    "Music Room": "Organ pipes fill one wall. The lowest note shakes dust from the ceiling.",
    "Shrine": "A squat idol holds out a bowl. The coins in it are from no known country.",
    "Midden": (
        "Years of rubbish reach halfway up the walls. Something has dug neat tunnels in it."
    ),
    "Ice House": (
        "Blocks of ice are packed in straw, and the floor is slick. One block has a hand in it."
    ),
    "Fighting Pit": (
        "Tiers of seats look down on a ring of sand. The odds are still chalked on a board."
    ),
    "Nursery": "The cradles are each as long as a rowing boat.",
    "Eel Pond": "Planks cross a pool, whose surface boils at any splash.",
    "Council Chamber": "Nine chairs stand round a table. A dagger pins the last vote to it.",
}
WET_ROOMS = ("Flooded Cellar", "Cistern", "Bath House", "Fountain Court", "Pump Room", "Eel Pond")
# These names are kept for the room with the hardest fight.
GRAND_ROOMS = (
    "Throne Room", "Hall of Statues", "Feast Hall", "Echoing Vault", "Observatory", "Fighting Pit",
    "Council Chamber", "Chapel of Candles",
)  # fmt: skip
REPEATED_NAME_PREFIXES = ("Old", "New", "Lesser", "Far", "Lost", "Inner")

TITLE_PLACES = (
    "Vaults", "Halls", "Cellars", "Warrens", "Crypts", "Galleries", "Pits", "Chambers", "Cloisters",
    "Mines",
)  # fmt: skip
TITLE_ADJECTIVES = (
    "Drowned", "Crooked", "Last", "Sleepless", "Copper", "Laughing", "Hollow", "Banished", "Pale",
    "Hungry", "Blind", "Second",
)  # fmt: skip
TITLE_OWNERS = (
    "Abbot", "Duchess", "Mason", "King", "Astronomer", "Bellringer", "Regent", "Brewer", "Oracle",
    "Tax Collector", "Twins", "Gardener",
)  # fmt: skip

# What a room's foes are doing. Each follows "is" or "are".
ACTIVITIES = (
    "asleep", "eating, noisily", "listening at a door", "counting the treasure",
    "nursing an old wound", "digging at one wall", "setting a trap, and not done yet",
    "searching for something small", "dragging a heavy sack", "lying in wait",
    "scratching a mark on the wall", "drinking from a puddle", "piling rubbish against a door",
    "on guard, and bored",
)  # fmt: skip
HIDING_PLACES = (
    "under a loose flagstone", "in a niche behind a false brick", "sewn into an old cloak",
    "on a ledge above the door", "in a boot that is nailed to the floor",
    "at the bottom of a jar of something foul", "inside a hollow beam",
    "in a box that is painted like a stone",
)  # fmt: skip
PIT_CLUES = (
    "The dust is undisturbed in one square.", "Old footprints all go round one spot.",
    "Part of the floor sounds hollow.", "A draught comes up through the floor.",
)  # fmt: skip
OTHER_TRAP_CLUES = (
    "An old stain marks the floor.", "A thin wire glints in torchlight.",
    "Something ticks behind the wall.", "One flagstone stands higher than the rest.",
)  # fmt: skip
WANDERING_SIGNS = (
    "A door slams, far off.", "A gust puts out one light.", "Something is dragged across the roof.",
    "Footsteps follow the party, and stop when it does.",
)  # fmt: skip
