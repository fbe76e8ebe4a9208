"""While a question about a reaction is open, the player screen says that the table waits, and no more."""

from engine.commands.edit_units import Hide
from tests.ui.test_reactions import beside, foes_turn, is_asking


def pause(gm, screen):
    gm.heard(screen)
    return screen.page.locator("#pause").inner_text()


def test_it_names_the_hero_who_is_asked_until_the_answer(visit):
    gm = visit(foes_turn())
    screen = gm.players()
    gm.drag((2, 1), (4, 1))
    assert pause(gm, screen) == "Waiting for A to decide…"
    gm.keys("n")
    assert not pause(gm, screen)


def test_it_names_neither_a_foe_nor_its_power(visit):
    gm = visit(beside())
    screen = gm.players()
    gm.drag((1, 1), (0, 1))
    assert pause(gm, screen) == "Waiting for the GM…" and "Swipe" not in screen.page.content()
    gm.keys("Escape")
    assert not pause(gm, screen)


def test_it_says_nothing_of_a_hidden_foes_question(visit):
    gm = visit(beside().do(Hide(("b",))))
    screen = gm.players()
    gm.drag((1, 1), (0, 1))
    assert is_asking(gm) and not pause(gm, screen)
