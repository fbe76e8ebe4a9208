"""Three rounds of the Fifth edition, with two heroes on real phones. It takes minutes, so CI leaves it out."""

from tests import three_rounds
from tests.browser.table import Table, expect


def test_four_heroes_play_three_rounds_with_two_on_phones(room):
    gm = room.gm("")
    three_rounds.set_up(gm)
    room.invite(gm)
    phones = {"Vex": room.phone(gm, "Ann", "Vex"), "Orin": room.phone(gm, "Bob", "Orin")}
    with gm.page.context.expect_page() as opened:
        gm.press("Player screen")
    screen = Table(opened.value)
    evening = three_rounds.Evening(gm, phones, lambda: gm.page.wait_for_timeout(150))
    three_rounds.start(evening)
    three_rounds.first_round(evening)
    three_rounds.second_round(evening)
    gm.reload()
    evening.settle()
    three_rounds.third_round(evening)
    for table in (screen, *phones.values()):
        expect(table.unit("Orin")).to_have_attribute("data-hp", str(gm.hp("Orin")))
        assert not [secret for secret in three_rounds.SECRETS if secret in table.page.locator("body").inner_text()]
