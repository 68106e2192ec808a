"""Everything that a campaign holds is listed here as public or secret, so nothing is forgotten.

If one of these tests fails after you add a field or an action, decide whether players may know it.
List a public one here and in `core/players`. List a secret one here, and give it a canary in
`tests/random_evenings/canaries.py`.
"""

import pytest

from hitdice.campaign.library import Library, Room
from hitdice.campaign.maps import Drawing
from hitdice.campaign.store import Campaign
from hitdice.core.players import actions
from hitdice.core.players.feed import Feed
from hitdice.core.players.scene import players_scene
from hitdice.core.session import Target
from hitdice.core.views import Views
from hitdice_rules.game import load_game

GAMES = ["pool", "step"]


def words(text):
    return set(text.split())


PUBLIC_OF_A_FOE = words(
    "id name side state die hit_dice level size fate conditions plan order absent"
)
# Each of the rest, with a value that must make no difference to the players.
SECRET_OF_A_FOE = {
    "kind": "Vampire", "gold": 900, "items": ["Shield"], "undead": 1, "armour": -3, "xp": 50,
    "traits": ["fragile"], "poisoned": ["Dull Stick"], "doses": [["Dull Stick", 3]], "real_dice": 1,
    "follower": -1, "ancestry": "Elf", "spell": "frost", "wall": "ice", "walls_raised": 1,
    "cast": 1, "fell": 1, "answer": "granted", "restored": 1, "harmed": 1, "blows": 1, "fired": 1,
    "skill": 4, "skill_size": 12, "will": 4, "will_size": 12, "timers": [["prone", 3]],
    "player": "Sam",
}  # fmt: skip
PUBLIC_OF_THE_TABLE = words(
    "day room haul pack master round acted first_side replying resolving choices"
)
# `visited` and `opened` reach the players only through their map of the rooms that they entered.
SECRET_OF_THE_TABLE = {
    "treasure": 900,
    "floor": ["Shield"],
    "visited": "ff",
    "peopled": 0,
    "waiting": [["Goblin", 1]],
    "opened": "1-2 ",
}
HIDDEN_VERBS = words(
    "absent real rename remove rule restock set table master condition clear note share "
    "declare again foes silver wield player"
)


@pytest.mark.parametrize("name", GAMES)
def test_every_field_is_listed(name):
    game = load_game(name)
    house_rules = {rule for rule, _ in game.house_rules}  # which the players know
    assert set(game.creature.FIELDS) - PUBLIC_OF_A_FOE - SECRET_OF_A_FOE.keys() == set()
    assert set(game.table.FIELDS) - PUBLIC_OF_THE_TABLE - house_rules == SECRET_OF_THE_TABLE.keys()


def test_every_part_of_the_library_is_listed():
    """It is all secret, but for a room's number, name, shape and doors once it is entered.

    `tests/host/dungeon/test_maps.py` checks that nothing else changes the players' map.
    """
    assert set(vars(Library())) == words("monsters monster_notes items rooms wandering rolls")
    assert set(Room._fields) == words("number name foes treasure traps notes exits items waiting")
    assert set(Drawing._fields) == words("title rooms corridors doors stairs columns water")


@pytest.mark.parametrize("name", GAMES)
def test_every_action_is_listed_once(name):
    game = load_game(name)
    views = Views.of(game)
    lists = actions.PUBLIC_VERBS, actions.PARTY_VERBS, actions.ARRIVAL_VERBS, HIDDEN_VERBS
    lists += (views.public_verbs, views.party_verbs)
    assert [one.verb for one in game.actions if sum(one.verb in some for some in lists) != 1] == []


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("has_changed_sides", [False, True])
def test_no_secret_field_makes_any_difference(hit, name, has_changed_sides):
    hit(f"new --game {name}", "add Ann" + " --class Holy" * (name == "pool"))
    hit("foe Goblin --name Beggar", "foe Goblin")
    if has_changed_sides:
        hit("set Beggar side party")
    with Campaign.open(Target().path) as campaign:
        feed = Feed(campaign, foe_dice=True)
    before, table = players_scene(feed), feed.ledger.table
    beggar = next(one for one in table.creatures if one.name == "Beggar")
    for owner, secrets in ((beggar, SECRET_OF_A_FOE), (table, SECRET_OF_THE_TABLE)):
        for field in secrets.keys() & owner.FIELDS:
            setattr(owner, field, secrets[field])
            assert players_scene(feed) == before, field
    beggar.conditions = ["prone"]
    assert players_scene(feed) != before
