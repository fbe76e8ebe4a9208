import engine
from engine.samples import sample
from tools.browsing import PHONE

from .playing import play_to_victory


def test_a_fight_is_played_to_victory_by_touch_on_a_phone(visit):
    # Wounded, to be short. `tests/ui` plays the samples at full length.
    fight = sample("entwined")
    for unit in fight.state.units.values():
        if unit.side == "foes":
            fight = fight.do(engine.Edit(unit.id, hp=1))
    play_to_victory(visit(fight, PHONE, touch=True), "entwined")
