"""Previews name what counts, and the dock and the miniatures show what a unit keeps up or has left."""

import pytest

import engine
from engine.commands.exploring import Explore
from engine.kernel.game import conditions_of
from engine.model.effects import Effect
from engine.model.powers import Part, Routine
from engine.model.triggers import Circumstance, RollModifier
from engine.powers import Damage, Give, Power
from engine.visibility.badges import effect_icon
from tests.browser.table import expect
from tests.support import cast, fighting
from tests.ui.test_players import _no_real_connection, table_for  # noqa: F401
from tests.ui.test_reactions import SWIPE, armed, beside, foes_turn, is_asking

LUCKY = Effect("Lucky", rolls=(RollModifier(by=5),))
BITE, CLAW = (Power(name, range=1, results=(Damage(dice),)) for name, dice in (("Bite", "5"), ("Claw", "2")))


def marked(table):
    return table.page.locator(".provoked circle").count()


def with_routine(fight):
    routine = Routine("Frenzy", (Part(("Bite",), 1), Part(("Claw",), 2)))
    return fight.do(engine.Edit("a", fight.state.units["a"].sheet.but(repertoire=(BITE, CLAW), routines=(routine,))))


def test_a_drag_marks_whom_it_would_provoke(visit):
    gm = visit(beside())
    gm.hold((1, 1), (0, 1))
    expect(gm.page.locator("#tag")).to_contain_text("Provokes B")
    assert marked(gm) == 1
    gm.release()
    gm.keys("Escape")
    gm.hold((1, 1), (1, 0))
    assert not marked(gm)


def test_a_players_drag_does_not_tell_of_a_foes_own_reaction(visit):
    _, phone = table_for(visit, beside(), "A")
    phone.hold((1, 1), (0, 1))
    assert phone.page.locator(".route").count() and not marked(phone)


@pytest.mark.parametrize("way", ["aim", "selection"])
def test_a_tap_switches_a_modifier_off_for_one_roll(visit, way):
    gm = visit(fighting("any-game").do(engine.AddEffect(("a",), LUCKY)))
    gm.keys("1") if way == "aim" else gm.tap((1, 0))
    attack = gm.page.locator("#prompt .target, #prompt .strike").first
    expect(attack).to_contain_text("%")
    with_luck = attack.inner_text()
    gm.press("Lucky: +5")
    expect(attack).to_contain_text("%")
    assert attack.inner_text() != with_luck
    gm.hit(attack)
    assert "Lucky" not in repr(gm.fight().latest_events) and gm.fight().latest_events


def test_a_drop_on_a_foe_counts_modifiers_from_where_the_walk_ends(visit):
    close = Effect("Close in", rolls=(RollModifier(by=5, only_if=(Circumstance("adjacent"),)),))
    gm = visit(fighting("any-game", squares=((0, 0), (3, 0))).do(engine.AddEffect(("a",), close)))
    gm.hold((0, 0), (3, 0))
    expect(gm.page.locator("#tag")).to_contain_text("Close in: +5")


@pytest.mark.parametrize("on_phone", [False, True])
def test_a_drop_begins_a_routine_and_each_further_blow_is_one_tap(visit, on_phone):
    fight = with_routine(fighting("any-game", squares=((0, 0), (2, 0))))
    gm, table = table_for(visit, fight, "A") if on_phone else (visit(fight),) * 2
    full = gm.hp("B")
    table.drag((0, 0), (2, 0))
    expect(table.page.locator("#dock")).to_contain_text("2 × Claw left")
    assert "2 × Claw" in table.unit("A").get_attribute("aria-label")
    table.tap((2, 0))
    table.keys("1")
    assert gm.hp("B") == full - 9 and "Frenzy" not in table.page.locator("#dock").inner_text()


def test_concentration_shows_on_the_miniature_and_the_dock(visit):
    ward = Power("Ward", aim="self", concentration=True, results=(Give(LUCKY),))
    gm = visit(armed(fighting("any-game"), ward, "a"))
    gm.act("Ward")
    expect(gm.page.locator("#dock")).to_contain_text("Concentrating: Ward")
    assert "Concentrating: Ward" in gm.unit("A").get_attribute("aria-label")


def test_each_of_any_games_conditions_has_an_icon_of_its_own():
    conditions = conditions_of(fighting("any-game").state)
    assert len({effect_icon(each) for each in conditions} - {""}) == len(conditions)


def test_each_state_has_an_icon_of_its_own():
    states = ("hiding", "invisible", "blind", "afraid", "provoked", "controlled", "read")
    icons = {effect_icon(Effect("It", states=(state,))) for state in states} | {effect_icon(Effect("It", hold=True))}
    assert len(icons - {""}) == 8


@pytest.mark.parametrize("game", ["mage-wars", "entwined"])
def test_the_reaction_shows_where_a_unit_has_a_use_for_it(visit, game):
    gm = visit(beside(game))
    assert not gm.page.locator('[data-meter="Reaction"]').count()
    gm.drag((1, 1), (0, 1))
    gm.keys("y")
    assert "Reaction used" in gm.unit("B").get_attribute("aria-label")
    gm.keys("e")
    assert gm.left("Reaction") == 1


def test_a_habit_shows_and_can_be_reset(visit):
    gm = visit(beside("mage-wars", SWIPE.but(price="free")))
    gm.drag((1, 1), (0, 1))
    gm.keys("v")
    gm.drag((0, 1), (1, 1))
    gm.drag((1, 1), (0, 1))
    assert not is_asking(gm)
    gm.tap((2, 1))
    gm.press("Never Swipe: ask again")
    assert not gm.fight().state.units["b"].habits


def test_a_short_rest_renews_what_is_counted_for_one(visit):
    trick = Power("Trick", aim="self", uses=1, per="short-rest", results=(Give(LUCKY),))
    gm = visit(armed(cast("any-game", squares=((0, 0),)), trick, "a").do(Explore()))
    gm.act("Trick")
    assert gm.fight().state.units["a"].used
    gm.press("Rest", "Take a short rest", "Done")
    assert not gm.fight().state.units["a"].used


def test_the_player_screen_shows_a_reaction_as_a_moment_of_its_own(visit):
    gm = visit(beside())
    screen = gm.players()
    gm.drag((1, 1), (0, 1))
    gm.keys("y")
    expect(screen.page.locator(".fanfare.reaction")).to_contain_text("Swipe! B reacts")


def test_play_foes_stops_for_the_party_and_goes_on_after_the_answer(visit):
    taunt = Power("Taunt", range=9, results=(Damage("1"),), trigger=SWIPE.trigger.but(when="after-turn"), price="free")
    gm = visit(armed(fighting("mage-wars"), taunt, "a").do(engine.EndTurn("a")))
    gm.keys("f")
    assert is_asking(gm)
    gm.keys("y")
    gm.until(gm.button("Yes"))
    expect(gm.page.locator("#question")).to_contain_text("C's turn has ended")
    gm.press("No")
    assert gm.actor() == "A" and not is_asking(gm)


def test_typed_damage_can_raise_a_question(visit):
    rally = Power("Rally", aim="self", results=(Give(LUCKY),), trigger=SWIPE.trigger.but(when="is-hurt"))
    gm = visit(foes_turn(rally))
    gm.tap((1, 1))
    gm.fill("Amount", "4")
    gm.press("Damage")
    gm.keys("y")
    assert gm.hp("A") == 26 and gm.fight().state.units["a"].effects


def test_a_dominated_foe_is_played_from_its_controllers_phone(visit):
    sway = Power("Sway", range=5, results=(Give(Effect("Swayed", "turns", 1, states=("controlled",))),))
    gm, phone = table_for(visit, armed(fighting("any-game"), sway, "a"), "A")
    phone.act("Sway", "B")
    phone.press("End turn")
    phone.drag((1, 0), (1, 1))
    assert gm.at("B") == (1, 1)
    phone.press("End turn")
    assert gm.actor() == "C" and not phone.button("End turn").count()


def test_a_read_mind_shows_its_numbers_and_powers(visit):
    _, phone = table_for(visit, beside().do(engine.AddEffect(("b",), Effect("Read", states=("read",)))), "A")
    phone.tap((2, 1))
    phone.keys("s")
    expect(phone.page.locator("#panel")).to_contain_text("Swipe")
    assert phone.hp("B") == 30
