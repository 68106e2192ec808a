"""What a merge and a check of the history need to know of the step game."""

from hitdice.campaign.games import Records as Plain


class Records(Plain):
    totals = Plain.totals | {"round"}
    collections = Plain.collections | {"items", "poisoned", "doses", "traits"}
    bookkeeping = Plain.bookkeeping | {"blows", "fired"}
