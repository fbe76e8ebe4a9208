"""The short ways through a turn: dropping on a foe, playing the foes, the card of dice and the lists."""

import engine
from engine import mage_wars
from engine.commands.edit_units import Hide
from engine.model.powers import Power
from engine.rules.powers.results import Damage
from engine.samples import sample
from tests.browser.table import expect
from tests.support import cast, fighting, started


def with_real_dice(fight):
    return fight.do(engine.Configure(real_dice=True))


def rows(table):
    return [text.replace("\n", " ") for text in table.dialog.locator(".rolls li").all_inner_texts()]


def test_a_foe_is_attacked_by_keys_and_one_too_far_off_is_refused(visit):
    table = visit(fighting("mage-wars", squares=((0, 0), (3, 0), (20, 0))))
    table.drag((0, 0), (20, 0))
    expect(table.alert).to_contain_text("That takes 19 squares, and A has 10 left.")
    table.keys("Escape", "ArrowRight", "ArrowRight", "ArrowRight", "Enter")
    assert (table.at("A"), table.left("Actions")) == ((2, 0), 0)
    expect(table.log).to_contain_text("B with Sword")


def test_a_drop_on_a_friend_or_on_the_fallen_attacks_nobody(visit):
    fight = fighting("mage-wars", squares=((0, 0), (3, 0), (0, 3), (9, 9)))
    table = visit(fight.do(engine.Edit("b", side="party")).do(engine.ChangeHp(["c"], -99)))
    table.drag((0, 0), (3, 0))
    expect(table.alert).to_contain_text("Another creature is standing there.")
    table.drag((0, 0), (0, 3))
    assert (table.at("A"), table.left("Actions")) == ((0, 3), 1)


def test_a_selected_foe_offers_each_attack_that_can_be_made(visit):
    far, near = Power("Bolt", (Damage("4"),)), Power("Jab", (Damage("4"),), range=1)
    table = visit(fighting("mage-wars", squares=((0, 0), (5, 0)), sheet={"repertoire": (near, far)}), touch=True)
    table.hit(table.unit("A"))
    table.hit(table.unit("B"))
    expect(table.page.locator(".strike")).to_have_text(["Walk up, Sword 48% · 3.3 damage", "Bolt 4.0 damage"])
    table.hit(table.page.locator(".strike", has_text="Bolt"))
    assert (table.at("A"), table.hp("B")) == ((0, 0), 26)


def test_the_card_has_every_roll_and_a_miss_makes_the_damage_needless(visit):
    table = visit(with_real_dice(fighting("mage-wars")))
    table.drag((0, 0), (1, 0))
    assert rows(table) == ["A: attack 1d20", "B: defence 1d20", "A: damage of Sword 2d6"]
    table.press("1", "2", "1", "9")
    assert rows(table)[2] == "A: damage of Sword Not needed"
    table.press("Delete", "Delete")
    assert rows(table)[2] == "A: damage of Sword 2d6"
    table.press("3", "1", "1", "Done")
    assert table.hp("B") == 19 and not table.dialog.is_visible()


def test_the_app_rolls_the_rest_and_what_was_typed_keeps_its_place(visit):
    beams = Power("Beams", (Damage("1d6"),), count=2, beams=True, check=True)
    table = visit(with_real_dice(fighting("mage-wars", sheet={"repertoire": (beams,), "av": 99})))
    table.act("Beams", "B")
    table.press("No more targets")
    assert len(rows(table)) == 6
    table.page.locator("#roll-5").fill("7")
    table.press("Roll the rest for me")
    expect(table.dialog).to_contain_text("1d6 cannot show 7.")
    table.page.locator("#roll-5").fill("6")
    table.press("Roll the rest for me")
    details = [event.detail for event in table.fight().latest_events if event.text.startswith("B takes")]
    assert "real dice" not in details[0] and details[1] == "6 (1d6, real dice)"


def test_everyones_initiative_is_one_card(visit):
    table = visit(with_real_dice(cast("mage-wars")))
    table.press("Start")
    assert rows(table) == [f"{name}: initiative 1d20" for name in "ABC"]
    table.type_rolls(1, 2, 20)
    assert table.actor() == "C"


def test_the_foes_play_up_to_the_party_and_a_key_starts_them(visit):
    table = visit(started(cast("entwined", squares=((0, 0), (9, 0), (9, 2), (9, 4))), 5, 20, 5, 9))
    table.keys("f")
    table.until(table.button("End turn"))
    fight = table.fight()
    assert fight.state.active == ("a",) and not table.button("Play foes").count()
    assert [fight.at(fight.cursor - back).state.active for back in (3, 2, 1)] == [("b",), ("d",), ("a", "c")]


def test_the_foes_wait_for_real_dice_and_stop_if_the_card_is_closed(visit):
    table = visit(
        with_real_dice(started(cast("mage-wars", squares=((1, 0), (0, 0), (2, 0)), sheet={"hp": 900}), 1, 9, 8))
    )
    table.press("Play foes", "Roll the rest for me")
    table.until(table.dialog.locator(".rolls"))
    assert rows(table)[0] == "C: attack 1d20"
    table.press("Close")
    assert table.actor() == "C" and table.button("Play foes").count()


def test_the_foes_stop_when_a_hidden_one_strikes(visit):
    fight = started(cast("mage-wars", squares=((1, 0), (0, 0), (2, 0)), sheet={"hp": 900}), 1, 9, 8)
    table = visit(fight.do(Hide(["b"])))
    table.press("Play foes")
    assert table.actor() == "C" and table.button("Show them").count()


def test_who_fights_goes_by_side_group_and_unit_and_the_rest_can_join(visit):
    rats = engine.Recruit(mage_wars.Sheet("Rat"), count=3, near=(9, 9))
    table = visit(cast("mage-wars").do(engine.Add([rats])))
    table.press("Who fights…")
    for label, fights in (("The foes", False), ("Rat × 3", True), ("Rat 2", False)):
        table.dialog.get_by_label(label).set_checked(fights)
    expect(table.dialog).to_contain_text("Rat × 3 2 of 3")
    table.press("Roll initiative")
    assert sorted(unit.name for unit in table.fight().state.fighters()) == ["A", "Rat 1", "Rat 3"]
    table.press("Select several")
    table.drag((0, 1), (3, 0))
    table.press("Join the fight")
    assert len(table.fight().state.fighters()) == 5


def test_an_action_is_searched_for_and_taken_with_enter(visit):
    table = visit(sample("entwined"))
    table.keys("o")
    table.fill("Search the actions", "clim")
    expect(table.dialog.locator(".item b")).to_have_text(["Climb up", "Climb down"])
    table.keys("Enter")
    expect(table.unit("Brannoc")).to_contain_text("+1")


def test_a_long_order_is_drawn_around_the_turn_and_whole_on_request(visit):
    table = visit("horde")
    chips, order = table.page.locator("#order .chip"), [unit.name for unit in table.fight().state.fighters()]
    table.keys(*"e" * 12)
    assert chips.count() == 30 and table.chip(order[12]).get_attribute("class").count("active")
    assert table.button("5 earlier").count()
    table.press("165 more")
    assert chips.count() == 200
    table.keys("e")
    assert chips.count() == 30
