"""A name is a label: changing one changes nothing else."""

import pytest

from engine import AddEffect, Configure, Edit, EndTurn, any_game, entwined, mage_wars
from engine.powers import ChangeCounter, Cost, Counter, Damage, Heal, Modifier, Power, Use
from tests.support import fighting

BOLT = Power("Bolt", (Damage("1"),), price="free", cooldown=3, uses=2, per="day", costs=(Cost("gems"),))
MINE = Power("Mine", (ChangeCounter("gems", "2", to="user"),), price="free", aim="self")
SHEET = {"repertoire": (BOLT, MINE), "counters": (Counter("rope", 3), Counter("gems", 3))}


def edited(fight, **changes):
    return fight.do(Edit("a", fight.state.units["a"].sheet.but(**changes)))


@pytest.fixture(params=["mage-wars", "entwined", "any-game"])
def used(request):
    return fighting(request.param, sheet=SHEET).do(Use("a", "Bolt", "b"))


@pytest.mark.parametrize(
    "powers",
    [
        (BOLT.but(name="Zap"), MINE),
        (MINE, BOLT.but(name="Zap")),
        (BOLT.but(name="Zap", range=9), MINE),
        (Power("New", (Damage("2"),)), BOLT.but(name="Zap")),
    ],
)
def test_a_renamed_power_keeps_its_cooldown_and_its_uses(used, powers):
    fight = edited(used, repertoire=powers)
    unit = fight.state.units["a"]
    assert (unit.cooldowns, unit.used) == ({"Zap": 3}, {"Zap": 1})
    assert fight.plan(Use("a", "Zap", "b")).refusal.code == "cooling-down"


def test_a_power_of_another_kind_in_its_place_starts_afresh(used):
    unit = edited(used, repertoire=(Power("Mend", (Heal("1"),)), MINE)).state.units["a"]
    assert (unit.cooldowns, unit.used) == ({}, {})


def test_a_renamed_counter_keeps_its_count_and_its_powers(used):
    fight = edited(used, counters=(Counter("rope", 3), Counter("jewels", 3)))
    unit = fight.state.units["a"]
    assert unit.counters == {"rope": 3, "jewels": 2} and unit.sheet.repertoire[0].costs == (Cost("jewels"),)
    assert fight.do(Use("a", "Mine")).state.units["a"].counters == {"rope": 3, "jewels": 4}


def test_removing_a_counter_that_a_power_needs_warns(used):
    sheet = used.state.units["a"].sheet
    without_gems, without_rope = (Edit("a", sheet.but(counters=(each,))) for each in sheet.counters)
    assert used.plan(without_gems).warning == "Without gems, Bolt cannot be paid for."
    assert not used.plan(without_rope).warning


def test_a_slow_cast_goes_on_under_its_new_name():
    doom = Power("Doom", (Damage("5"),), "spellbook", uses=1)
    fight = edited(
        fighting("mage-wars", sheet={"repertoire": (doom,)}).do(Use("a", "Doom", "b")),
        repertoire=(doom.but(name="Woe"),),
    )
    for key in "abc":
        fight = fight.do(EndTurn(key))
    state = fight.do(Use("a", "Woe", "b")).state
    assert (state.units["b"].hp, state.units["a"].used) == (25, {"Woe": 1})
    assert mage_wars.Interrupt("a").plan(state).refusal.code == "not-casting"


def test_an_armour_power_that_is_on_can_be_switched_off_under_its_new_name():
    ward = entwined.Power()
    fight = fighting("entwined", sheet={"powers": (ward,)}).do(entwined.SwitchArmour("a", "Warded"))
    fight = edited(fight, powers=(ward.but(effect=ward.effect.but(name="Shell")),))
    assert fight.do(entwined.SwitchArmour("a", "Shell")).state.units["a"].effects == ()


def test_a_renamed_number_keeps_its_effects_and_the_powers_that_roll_it():
    hex_ = Power("Hex", (Damage("1"),), check=True, skill="lore")
    fight = fighting("any-game", sheet={"numbers": (any_game.Number("Lore", 4),), "repertoire": (hex_,)})
    fight = fight.do(AddEffect(["a"], any_game.Effect("Wise", modifiers=(Modifier("lore", 2),))))
    unit = edited(fight, numbers=(any_game.Number("Old lore", 4),)).state.units["a"]
    assert (unit.number("old_lore"), unit.sheet.repertoire[0].skill) == (6, "old_lore")


def test_a_renamed_budget_still_pays_for_its_powers():
    fight = fighting("any-game", sheet={"repertoire": (Power("Jab", (Damage("1"),), price="1 bonus action"),)})
    action, bonus, reaction = fight.state.settings.budgets
    fight = fight.do(Configure(settings=fight.state.settings.but(budgets=(action, bonus.but(name="Trick"), reaction))))
    state = fight.do(Use("a", "Jab", "b")).state
    assert any_game.budgets_left(state, state.units["a"]) == {"Action": 1, "Trick": 0, "Reaction": 1}
