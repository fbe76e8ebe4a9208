"""Whole evenings, in generated dungeons."""

from collections import Counter

from tests import soak


def test_a_short_soak_of_evenings():
    played = sum(map(soak.explore, range(8)), Counter())
    assert {"March", "PlayTurn", "Wake", "PutOff", "PutProp", "TryDoor", "BringParty", "Explore"} <= set(played)
