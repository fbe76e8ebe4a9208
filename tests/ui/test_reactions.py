"""Reactions are asked about in a strip, on the GM's page and on players' phones."""

import pytest

import engine
from engine.commands.edit_units import Hide
from engine.model.effects import Effect
from engine.model.triggers import RollModifier, Trigger
from engine.powers import Damage, Give, Heal, Power
from tests.browser.table import expect
from tests.support import fighting
from tests.ui.test_players import _no_real_connection, invite, join, requests, table_for  # noqa: F401

SWIPE = Power("Swipe", range=1, results=(Damage("4"),), trigger=Trigger("leaves-reach", True))
LASH = SWIPE.but(name="Lash", results=(Damage("1d6"),))
GUARD = Effect("Guard", rolls=(RollModifier("against", by=-5),))
GAMES = ["mage-wars", "entwined", "any-game"]


def armed(fight, power, *units):
    for unit in units:
        fight = fight.do(engine.Edit(unit, fight.state.units[unit].sheet.but(repertoire=(power,))))
    return fight


def beside(game="mage-wars", power=SWIPE, *units):
    """A, whose turn it is, stands between B and C."""
    return armed(fighting(game, squares=((1, 1), (2, 1), (2, 2))), power, *(units or "b"))


def foes_turn(power=SWIPE):
    return armed(fighting("mage-wars", squares=((1, 1), (2, 1))), power, "a").do(engine.EndTurn("a"))


def strip(table):
    return table.page.locator("#question")


def is_asking(table):
    return bool(strip(table).locator("li").count())


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("key", "hurt"), [("y", True), ("n", False)])
def test_a_move_waits_for_the_answer_and_is_one_step(visit, game, key, hurt):
    gm = visit(beside(game))
    full = gm.hp("A")
    gm.drag((1, 1), (0, 1))
    expect(strip(gm)).to_contain_text("B may use Swipe on A")
    expect(strip(gm)).to_contain_text("4.0 damage")
    gm.keys(key)
    assert not is_asking(gm) and gm.at("A") == (0, 1) and (gm.hp("A") < full) == hurt
    gm.keys("Control+z")
    assert (gm.at("A"), gm.hp("A")) == ((1, 1), full)


@pytest.mark.parametrize("way", ["Escape", "Control+z", "reload"])
def test_the_move_shows_as_far_as_it_has_come_and_can_be_dropped(visit, way):
    gm = visit(armed(fighting("mage-wars", squares=((0, 1), (2, 0))), SWIPE, "b"))
    gm.drag((0, 1), (0, 2))
    gm.keys("m", "ArrowUp", "ArrowRight", " ", "ArrowDown", "ArrowDown", "Enter")
    assert is_asking(gm) and gm.at("A") == (1, 1)
    gm.reload() if way == "reload" else gm.keys(way)
    assert not is_asking(gm) and gm.at("A") == (0, 2)


def test_questions_of_one_moment_come_together_and_are_answered_in_any_order(visit):
    gm = visit(beside("mage-wars", SWIPE, "b", "c"))
    gm.drag((1, 1), (0, 1))
    assert strip(gm).locator("li").count() == 2
    gm.hit(strip(gm).locator("#question-1").get_by_role("button", name="No", exact=True))
    gm.press("Yes")
    assert [event.unit for event in gm.fight().latest_events if getattr(event, "reaction", "")] == ["b"]


def test_a_question_says_what_the_reaction_does_and_costs_and_names_no_action(visit):
    gm = visit(beside("any-game", SWIPE.but(hp_cost=2)))
    gm.drag((1, 1), (0, 1))
    expect(strip(gm)).to_contain_text("A is leaving its reach. 4 damage to that enemy. Costs 2 HP.")


def test_a_reaction_asks_for_its_real_dice_after_the_answer(visit):
    gm = visit(beside("any-game", LASH).do(engine.Configure(real_dice=True)))
    full = gm.hp("A")
    gm.drag((1, 1), (0, 1))
    gm.keys("y")
    assert not is_asking(gm)
    gm.type_rolls(5)
    assert (gm.at("A"), gm.hp("A")) == ((0, 1), full - 5)


def test_a_forced_move_stays_forced_through_its_question(visit):
    gm = visit(beside().do(engine.AddEffect(("a",), Effect("Stuck", bars=("move",)))))
    gm.drag((1, 1), (0, 1))
    gm.press("Allow anyway", "No")
    assert gm.at("A") == (0, 1)


def test_end_turn_asks_with_a_choice_of_target(visit):
    jab = Power("Jab", range=3, results=(Damage("4"),), trigger=Trigger("turn-ends", True))
    gm = visit(beside("any-game", jab, "a"))
    full = gm.hp("C")
    gm.keys("e", "2")
    expect(strip(gm)).to_contain_text("A may use Jab on C")
    gm.keys("y")
    assert (gm.actor(), gm.hp("B"), gm.hp("C")) == ("B", full, full - 4)


def test_a_player_is_asked_on_their_phone_and_the_gm_can_answer_too(visit):
    gm, phone = table_for(visit, foes_turn(), "A")
    full, buzzes = gm.hp("B"), len(phone.page.tab.buzzes)
    gm.drag((2, 1), (4, 1))
    expect(strip(gm)).to_contain_text("Ann is asked")
    expect(strip(phone)).to_contain_text("A may use Swipe on B")
    assert len(phone.page.tab.buzzes) > buzzes and "%" not in strip(phone).inner_text()
    phone.press("Yes")
    assert not (is_asking(gm) or is_asking(phone)) and gm.hp("B") < full
    gm.keys("Control+z")
    gm.drag((2, 1), (4, 1))
    gm.keys("n")
    assert not is_asking(phone) and (gm.at("B"), gm.hp("B")) == ((4, 1), full)


def test_a_dropped_command_takes_its_question_off_the_phone(visit):
    gm, phone = table_for(visit, foes_turn(), "A")
    gm.drag((2, 1), (4, 1))
    gm.keys("Escape")
    assert not is_asking(phone)


def test_a_players_move_raises_a_question_for_the_gm(visit):
    gm, phone = table_for(visit, beside(), "A")
    phone.drag((1, 1), (0, 1))
    expect(phone.page.locator("#alert")).to_contain_text("Waiting for a reaction")
    gm.keys("Escape")
    expect(requests(gm)).to_contain_text("waits for a reaction: Swipe")
    gm.press("Answer", "Yes")
    assert phone.at("A") == (0, 1) and phone.hp("A") < 30 and not requests(gm).inner_text()


def test_players_are_sent_nothing_of_a_hidden_units_question(visit):
    gm, phone = table_for(visit, beside().do(Hide(("b",))), "A")
    said = len(gm.browser.said)
    phone.drag((1, 1), (0, 1))
    assert is_asking(gm) and not [text for text in gm.browser.said[said:] if '"host/status"' in text]
    gm.keys("n")
    assert phone.at("A") == (0, 1) and not any("Swipe" in t or "reaction" in t for t in gm.browser.said[said:])


def test_a_phone_waits_calmly_through_a_slow_secret_answer(visit):
    gm, phone = table_for(visit, beside().do(Hide(("b",))), "A")
    phone.drag((1, 1), (0, 1))
    gm.browser.pass_time(30)
    expect(phone.alert).to_have_text("Still waiting for an answer…")
    gm.keys("n")
    assert phone.at("A") == (0, 1) and not phone.alert.inner_text()


def test_a_phones_question_does_not_name_an_unseen_attacker(visit):
    rally = Power("Rally", aim="self", results=(Heal("2"),), trigger=Trigger("is-hurt", True))
    sting = Power("Sting", range=5, results=(Damage("9"),))
    gm, phone = table_for(visit, armed(foes_turn(rally), sting, "b").do(Hide(("b",))), "A")
    gm.act("Sting", "A")
    if gm.button("Do it").count():
        gm.press("Do it")
    expect(strip(phone)).to_contain_text("A may use Rally")
    assert "B" not in strip(phone).inner_text().split()


def test_a_phone_shows_the_move_as_far_as_it_has_come(visit):
    gm, phone = table_for(visit, foes_turn(), "A")
    gm.keys("m", "ArrowDown", " ", "ArrowRight", "ArrowRight", "Enter")
    assert is_asking(phone) and phone.at("B") == (2, 2)
    gm.keys("Escape")
    assert phone.at("B") == (2, 1)


def test_a_players_command_asks_another_seat_and_then_for_its_real_dice(visit):
    cheer = Power("Cheer", range=5, results=(Damage("1d6"),), trigger=Trigger("after-turn", True))
    fight = beside("any-game", cheer, "c").do(engine.Edit("c", side="party", real_dice=True))
    gm = visit(fight)
    link = invite(gm)
    ann, cy = join(gm, link, "A"), join(gm, link, "C", "Cy")
    ann.press("End turn")
    assert is_asking(gm) and is_asking(cy) and not is_asking(ann)
    cy.press("Always")
    assert not (is_asking(gm) or gm.dialog.is_visible())
    cy.type_rolls(6)
    assert (gm.actor(), gm.hp("B")) == ("B", 24) and gm.fight().state.units["c"].habits == {"Cheer": True}


def test_real_dice_come_before_and_after_a_question_about_a_hit(visit):
    parry = Power("Parry", aim="self", results=(Give(GUARD),), trigger=Trigger("would-be-hit", True))
    gm = visit(beside("any-game", parry).do(engine.Configure(real_dice=True)))
    gm.drag((1, 1), (2, 1))
    gm.type_rolls(12)
    expect(strip(gm)).to_contain_text("A is about to hit it")
    gm.keys("n")
    gm.type_rolls(3)
    assert gm.hp("B") < 30 and not gm.dialog.is_visible()


@pytest.mark.parametrize(
    ("game", "when", "rolls", "words"),
    [
        ("any-game", "would-be-hit", (12,), "A is about to hit it: 12 against 10."),
        ("any-game", "is-hit", (20,), "A has hit it: 20 against 10, a critical hit."),
        ("mage-wars", "would-be-hit", (12, 9), "A is about to hit it: 12 against 9."),
        ("entwined", "would-be-hit", (12, 9), "A is about to hit it: 12 against 9."),
    ],
)
def test_a_question_on_a_hit_shows_the_attacks_roll(visit, game, when, rolls, words):
    guard = engine.entwined.Effect("Guard", rolls=GUARD.rolls) if game == "entwined" else GUARD
    parry = Power("Parry", aim="self", results=(Give(guard),), trigger=Trigger(when, True))
    gm = visit(beside(game, parry).do(engine.Configure(real_dice=True)))
    gm.drag((1, 1), (2, 1))
    gm.type_rolls(*rolls)
    expect(strip(gm)).to_contain_text(words)


@pytest.mark.parametrize(
    ("foe_numbers", "hidden", "words"),
    [(False, (), "hit it: the dice show 9."), (True, (), "hit it: 12 against 10."), (True, ("b",), "hit it. ")],
)
def test_a_player_sees_of_that_roll_what_the_player_screen_would_show(visit, foe_numbers, hidden, words):
    parry = Power("Parry", aim="self", results=(Give(GUARD),), trigger=Trigger("would-be-hit", True))
    fight = beside("any-game", parry, "a").do(engine.EndTurn("a"))
    fight = fight.do(engine.Edit("b", fight.state.units["b"].sheet.but(attack=3)))
    fight = fight.do(engine.Configure(real_dice=True, foe_numbers=foe_numbers))
    gm, phone = table_for(visit, fight.do(Hide(hidden)) if hidden else fight, "A")
    gm.drag((2, 1), (1, 1))
    gm.type_rolls(9)
    expect(strip(gm)).to_contain_text("12 against 10")
    expect(strip(phone)).to_contain_text(words)


def test_another_command_drops_the_question(visit):
    gm = visit(beside())
    gm.drag((1, 1), (0, 1))
    gm.keys("e")
    assert not is_asking(gm) and (gm.at("A"), gm.actor()) == ((1, 1), "B")
