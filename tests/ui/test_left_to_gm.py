"""Powers with a text of their own: on the dock, and when a part of one is left to the GM."""

import engine
from engine import any_game, powers
from tests.browser.table import expect
from tests.support import arena, started

WAIL = powers.Power("Wail", aim="self", uses=2, text="It wails. Glass nearby cracks.", by_hand="Glass nearby cracks.")


def haunting(*repertoire, side="party"):
    other = "foes" if side == "party" else "party"
    ghost = (any_game.Sheet("Ghost", repertoire=repertoire), side, (0, 0))
    return started(arena("any-game", a=ghost, b=(any_game.Sheet("Ox", hp=500), other, (1, 0))), 20, 1)


def reminder(table):
    return table.page.locator("#reminders")


def labels(table, which=""):
    return table.page.locator(f".offer{which} b").all_inner_texts()


def test_a_powers_text_is_on_its_button_and_in_the_list_of_all_actions(visit):
    table = visit(haunting(WAIL))
    assert WAIL.text in table.offer("Wail").get_attribute("title")
    assert table.offer("Wail").locator(".by-hand-mark").count() == table.page.locator(".by-hand-mark").count() == 1
    table.hit(table.offer("More"))
    table.press("Text of Wail")
    expect(table.dialog.locator(".power-text")).to_contain_text("Left to the GM: Glass nearby cracks.")


def test_what_is_left_stays_before_the_gm_alone_until_it_is_done(visit):
    table = visit(haunting(WAIL.but(price="free")))
    screen = table.players()
    table.act("Wail")
    table.act("Attack", "Ox")
    expect(reminder(table)).to_contain_text("Glass nearby cracks.")
    screen.heard(table)
    assert "Glass" not in screen.page.content() and table.fight().state.units["a"].used == {"Wail": 1}
    table.press("Done")
    expect(reminder(table)).to_have_text("")


def test_undoing_or_ending_the_turn_takes_the_reminder_away(visit):
    table = visit(haunting(WAIL))
    for way in ("Undo", "End turn"):
        table.act("Wail")
        expect(reminder(table)).to_contain_text("Ghost: Wail")
        table.press(way)
        expect(reminder(table)).to_have_text("")


def test_a_crowded_dock_keeps_attacks_first_and_takes_on_what_was_last_used(visit):
    chants = [powers.Power(f"Chant {n}", aim="self", price="free") for n in range(20)]
    bolts = [powers.Power(f"Bolt {n}", (powers.Damage(dice="1d6"),)) for n in range(4)]
    table = visit(haunting(*chants, *bolts))
    assert labels(table)[:5] == ["Attack", "Bolt 0", "Bolt 1", "Bolt 2", "Bolt 3"] and len(labels(table)) == 10
    table.act("Chant 19")
    on_a_phone = labels(table, ":not(.spare)")
    assert on_a_phone[0] == "Attack" and "Chant 19" in on_a_phone and len(on_a_phone) == 8


def test_bots_stop_playing_where_a_part_is_left_to_the_gm(visit):
    claw = powers.Power("Claw", (powers.Damage(dice="9d6"),), range=1, by_hand="It takes a keepsake.")
    second = engine.Recruit(any_game.Sheet("Imp"), "foes", (3, 3))
    table = visit(haunting(claw, side="foes").do(engine.Add([second], "after", "a")))
    table.press("Play foes")
    expect(reminder(table)).to_contain_text("It takes a keepsake.")
    assert table.actor() == "Imp" and not table.button("Stop").count()
