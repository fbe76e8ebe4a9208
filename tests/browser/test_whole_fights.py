from tools.browsing import PHONE

from .playing import play_to_victory


def test_a_sample_is_played_to_victory_by_touch_on_a_phone(visit):
    play_to_victory(visit("entwined", PHONE, touch=True), "entwined")
