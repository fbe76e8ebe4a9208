"""Powers, used on the page."""

import pytest

import engine
from engine import mage_wars
from engine.model.powers import Cost, Counter, Power
from engine.rules.powers.results import Damage, Give, Heal, Push, Revive, Summon, Teleport, Wall
from engine.samples import sample
from tests.browser.table import expect
from tests.support import fighting

HURT = (Damage("5"),)
BOTH = pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])


def with_powers(*powers, squares=((4, 4), (7, 4), (8, 5), (7, 9)), **sheet):
    return fighting("mage-wars", squares=squares, sheet={"repertoire": powers, "speed": 30, **sheet})


def landings(table):
    return sorted(tuple(map(int, each["data-lands"].split())) for each in table.attributes("[data-lands]"))


def prompt(table):
    return table.page.locator("#prompt")


def test_a_button_shows_price_and_supply_and_says_why_not(visit):
    zap = Power("Zap", HURT, cooldown=2, uses=3)
    potion = Power("Potion", (Heal(percent=50),), "item", costs=(Cost("potions"),), aim="self")
    fight = with_powers(zap, zap.but(name="Zip"), potion, slots=1, counters=(Counter("potions", 1),))
    table = visit(fight.do(engine.ChangeHp(["a"], -20)))
    expect(table.offer("Zap")).to_contain_text("1 action cooldown 2 · 3 of 3 left")
    expect(table.offer("Potion")).to_contain_text("1 action 1 potion")
    table.act("Potion")
    table.act("Zap", "B")
    assert (table.hp("A"), table.hp("B")) == (25, 25)
    table.reload()
    for name, words in (("Zap", "ready in 2 · 2 of 3 left"), ("Zip", "no free slot"), ("Potion", "0 potions")):
        expect(table.offer(name)).to_contain_text(words)
        assert "spent" in table.offer(name).get_attribute("class")
    table.act("Potion")
    expect(table.alert).to_contain_text("Potion costs 1 potion, and A has none.")
    table.press("Allow anyway")
    assert table.hp("A") == 30


@BOTH
def test_a_push_shows_where_it_ends_before_it_is_made(visit, touch):
    table = visit(with_powers(Power("Gust", (Push(4),), range=3)), touch=touch)
    table.act("Gust")
    assert landings(table) == [(11, 4)]
    table.hit(table.unit("B"))
    assert table.at("B") == (11, 4) and not landings(table)


@BOTH
def test_an_area_round_a_target_is_shown_with_its_odds_and_then_confirmed(visit, touch):
    table = visit(
        with_powers(Power("Ball", (Damage("9", to="target"), Damage("2", to="others")), area="circle")), touch=touch
    )
    table.act("Ball")
    table.hit(prompt(table).locator(".target").first)
    expect(prompt(table)).to_contain_text("C2.0 damage")
    assert table.hp("B") == 30 and table.page.locator("#area .inside").count()
    table.press("Another target")
    table.hit(table.unit("B"))
    if touch:
        table.hit(table.unit("B"))
    assert [table.hp(name) for name in "ABCD"] == [30, 21, 28, 30]


def test_an_area_round_the_user_is_confirmed_by_a_key(visit):
    table = visit(with_powers(Power("Quake", (*HURT, Push(1)), aim="self", area="circle", area_size=3)))
    table.keys("2")
    assert landings(table) == [(8, 4)] and table.hp("B") == 30
    table.keys("Enter")
    assert (table.hp("A"), table.hp("B"), table.at("B")) == (30, 25, (8, 4))


@BOTH
def test_several_targets_are_tapped_in_turn_and_beams_may_share_one(visit, touch):
    table = visit(with_powers(Power("Fork", HURT, count=3), Power("Prism", HURT, count=3, beams=True)), touch=touch)
    table.act("Fork", "B")
    for name in "CB":
        table.hit(table.unit(name))
    expect(prompt(table)).to_contain_text("Target 2 of 3")
    table.press("No more targets")
    assert [table.hp(name) for name in "BCD"] == [30, 25, 30]
    table.act("Prism", "B")
    for name in "DB":
        table.hit(table.unit(name))
    assert [table.hp(name) for name in "BCD"] == [20, 25, 25]
    table.press("Undo")
    assert table.hp("B") == 30


@BOTH
def test_a_wall_goes_from_corner_to_corner_and_can_be_taken_down(visit, touch):
    table = visit(with_powers(Power("Wall", (Wall(4),), aim="square")), touch=touch)
    table.act("Wall")
    table.tap((5.5, 2.5), (5.5, 2.5))
    assert not table.alert.inner_text()
    expect(prompt(table)).to_contain_text("Choose the corner where it ends.")
    table.tap(*[(5.5, 9.5)] * (1 + touch))
    expect(table.alert).to_contain_text("That is 7 squares long, and the most is 4.")
    table.press("Dismiss")
    table.tap(*[(5.5, 6.5)] * (1 + touch))
    assert table.fight().state.board.portals[0].line == (6, 3, 6, 7)
    table.tap((5.5, 5))
    table.press("Take it down")
    assert not table.page.locator("[data-portal]").count()


def test_a_wall_and_a_teleport_are_aimed_by_keys(visit):
    table = visit(
        with_powers(Power("Wall", (Wall(4),), aim="square"), Power("Send", (Teleport(),)), squares=((22, 14), (20, 14)))
    )
    table.keys("3", "2", "ArrowUp", "ArrowUp", "Enter")
    assert table.at("B") == (22, 12)
    table.keys("2", "ArrowRight", "ArrowRight", "Enter", *["ArrowDown"] * 4, "Enter")
    assert table.fight().state.board.portals[0].line == (24, 14, 24, 16)


def test_a_summon_shows_where_it_will_stand_and_acts_next(visit):
    table = visit(with_powers(Power("Call", (Summon(mage_wars.Sheet("Imp"), rounds=2),), aim="square")), touch=True)
    table.act("Call")
    table.tap((7, 4))
    (square,) = landings(table)
    table.press("Call here", "End turn")
    assert (table.actor(), table.at("Imp")) == ("Imp", square)
    expect(table.unit("Imp")).to_contain_text("Summoned 2")


def test_a_slow_power_is_continued_after_a_reload(visit):
    table = visit()
    table.press("End turn")
    table.act("Fireball")
    table.tap((12, 10))
    table.reload()
    expect(table.page.locator("#zones")).to_have_text("Fireball")
    table.press(*["End turn"] * 7)
    table.act("Continue Fireball")
    assert table.hp("Snik") < 18
    expect(table.offer("Fireball")).to_contain_text("ready in 3")


def test_the_fallen_are_offered_their_last_resort_even_once_the_fight_is_decided(visit):
    rise = Power("Rise", (Revive(50),), uses=1, while_fallen=True, aim="self")
    table = visit(with_powers(rise).do(engine.ChangeHp(["a"], -99)))
    expect(prompt(table)).to_contain_text("A is down, but can still use:")
    table.press("Rise")
    assert table.hp("A") == 15 and not table.page.locator(".banner").count()
    table.press("Undo", "Cancel")
    assert "Rise" not in prompt(table).inner_text()


@BOTH
def test_a_condition_goes_on_and_off_in_two_taps_and_the_players_see_it(visit, touch):
    table = visit(touch=touch)
    screen = table.players()
    table.hit(table.unit("Snik"))
    table.press("Knocked down")
    screen.heard(table)
    for each in (table, screen):
        expect(each.unit("Snik").locator(".condition")).to_have_text("Knocked down")
        assert each.unit("Snik").locator(".condition .icon").count() == 1
    table.press("Cancel", "End turn", "End turn")
    expect(table.offer("Knife")).to_contain_text("can't")
    table.press("Select Snik", "Knocked down")
    assert not table.unit("Snik").locator(".condition").count()


def test_with_everyone_stunned_the_gm_lets_rounds_pass(visit):
    ice = Give(mage_wars.Effect("Ice", bars=("act",)), "3")
    table = visit(with_powers(Power("Freeze", (ice,), area="circle", area_size=9)))
    table.act("Freeze", "B")
    expect(table.page.locator("#dock")).to_contain_text("A round has passed with nobody able to act")
    table.press("Play on")
    assert table.actor() == "B"


def test_the_gms_damage_takes_dice(visit):
    table = visit()
    table.hit(table.unit("Grubb"))
    table.fill("Amount", "2d6+30")
    table.press("Damage")
    assert 38 <= table.hp("Grubb") <= 48
    table.fill("Amount", "plenty")
    table.press("Heal")
    expect(table.alert).to_contain_text("Dice or a number")


def test_a_carried_weapon_is_taken_up_and_the_gm_adds_dice(visit):
    fight = sample("mage-wars")
    table = visit(
        fight.do(engine.Edit("u1", fight.state.units["u1"].sheet.but(carried=(mage_wars.Weapon("Bow", range=9),))))
    )
    table.act("Take up Bow")
    table.act("Add dice to its next roll")
    table.press("+2", "Do it")
    table.act("Bow", "Snik")
    expect(table.log).to_contain_text("(7d12")
    assert table.left("Actions") == 1 and table.offer("Take up Rapier").count()


def test_off_the_mat_an_area_asks_who_is_caught(visit):
    table = visit(with_powers(Power("Wave", HURT, aim="square", area="cone")).do(engine.Configure(mat=False)))
    table.act("Wave")
    table.page.get_by_label("C", exact=True).check()
    table.press("Do it")
    assert [unit.hp for unit in table.fight().state.units.values()] == [30, 30, 25, 30]


@pytest.mark.parametrize(("presses", "dice"), [((), "pools"), (("d20",), "d20")])
def test_a_new_mage_wars_encounter_uses_pools_unless_the_gm_chooses_otherwise(visit, presses, dice):
    table = visit()
    table.menu("New encounter")
    table.press(*presses, "Create", "Done")
    assert table.fight().state.settings.hit_roll == dice


def test_a_shield_that_the_gm_makes_up_takes_dice(visit):
    table = visit()
    table.hit(table.unit("Grubb"))
    table.press("Effect", "Make one up", "Shield")
    table.fill("Shield", "1d6+20")
    table.press("Add it")
    assert 21 <= table.fight().state.units["u4"].effects[-1].shield <= 26
