"""Bots play the bestiary against four heroes. The soak does so with every monster."""

import pytest

from engine.analysis.playing import recorded
from engine.model.events import Used
from tests import soak


@pytest.mark.parametrize("name", ["Frog", "Giant Spider", "Ghost", "Mage", "Troll", "Adult Green Dragon"])
def test_bots_finish_a_fight_and_every_state_loads(name):
    assert soak.play_monster(name) == "decided"


def test_a_wizard_spends_slots_on_a_hard_fight_and_nobody_dodges_in_place_of_closing_in():
    events = [event for moment in recorded(soak.monster_fight("Ogre").state).moments for event in moment.events]
    used = " ".join(event.text for event in events if isinstance(event, Used))
    assert "Fireball" in used or "Scorching Ray" in used
    assert "Dodge" not in used.replace("Uncanny Dodge", "")
