"""A whole evening of the Fifth edition, on the stand-in. tests/devices plays it over a real connection."""

import re

from tests import three_rounds
from tests.ui.test_players import _no_real_connection, invite, join  # noqa: F401


def test_four_heroes_play_three_rounds_with_two_on_phones(visit):
    gm = visit()
    three_rounds.set_up(gm)
    link, screen = invite(gm), gm.players()
    phones = {"Vex": join(gm, link, "Vex", "Ann"), "Orin": join(gm, link, "Orin", "Bob")}
    evening = three_rounds.Evening(gm, phones)
    three_rounds.start(evening)
    three_rounds.first_round(evening)
    three_rounds.second_round(evening)
    gm.reload()
    evening.settle()
    three_rounds.third_round(evening)
    assert screen.hp("Orin") == gm.hp("Orin")
    sent = "".join(gm.browser.said)
    # The dragon's HP can also turn up inside a random key or a time, so a number counts only as a whole.
    numbers = set(re.findall(r"\w+", sent))
    assert not [secret for secret in three_rounds.SECRETS if secret in (numbers if secret.isdigit() else sent)]
