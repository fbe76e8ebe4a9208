"""Results that a GM would check by hand, and the warnings that come where a number is missing."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine import AddEffect, Board, ChangeHp, Configure, EndTurn, any_game, mage_wars
from engine.board import distance
from engine.board.ranges import in_range
from engine.kernel.game import game_of
from engine.powers import Damage, Give, Heal, Power, Push, Resistance, Use
from engine.records.schema import shapes
from engine.records.typed import read_typed
from engine.rules.powers import patterns
from engine.rules.powers.sentences import sentence
from tests.support import fighting, lines


def with_real_dice(fight):
    return fight.do(Configure(real_dice=True))


def with_sheet(fight, key, **numbers):
    return fight.do(engine.Edit(key, fight.state.units[key].sheet.but(**numbers)))


def test_a_weapon_and_an_ability_are_one_blow_against_armour_and_two_rows_of_dice():
    injure = Power("Injure", (Damage("1d4"),), "with-attack")
    fight = with_real_dice(with_sheet(fighting("mage-wars", sheet={"repertoire": (injure,)}), "b", ac=10))
    purposes = []
    for rolls in ((20, 1), (20, 1, 6)):
        with pytest.raises(engine.RollNeeded) as asked:
            fight.do(Use("a", "Injure", "b"), rolls)
        purposes.append(asked.value.request.purpose)
    assert purposes == ["damage of Sword", "damage of Injure"]
    assert lines(fight.do(Use("a", "Injure", "b"), (20, 1, 6, 2)))[-1] == "B takes 7 damage."


@pytest.mark.parametrize("game", ["mage-wars", "entwined", "any-game"])
@given(st.lists(st.integers(1, 5), min_size=2, max_size=4), st.integers(0, 60))
def test_damage_in_parts_is_as_much_as_its_sum(game, parts, protection):
    ward = Give(engine.kernel.game.game_named(game).effect("Marked"))
    split = Power("Split", tuple(each for part in parts for each in (Damage(str(part)), ward)), price="free")
    whole = Power("Whole", (Damage(str(sum(parts))),), price="free")
    armour = {"mage-wars": {"ac": protection}, "entwined": {"armour": protection // 10}, "any-game": {}}[game]
    fight = fighting(game, sheet={"repertoire": (split, whole)})
    fight = with_sheet(fight, "b", resists=(Resistance("", protection),), **armour)
    assert len({fight.do(Use("a", name, "b")).state.units["b"].hp for name in ("Split", "Whole")}) == 1


def test_typed_damage_stops_at_1_hp_for_one_that_cannot_drop_below_it():
    fight = fighting("mage-wars").do(AddEffect(["b"], mage_wars.Effect("Last stand", boons=("undying",))))
    hurt = fight.do(ChangeHp(["b"], -99))
    assert hurt.state.units["b"].hp == 1 and "Last stand keeps them at 1 HP" in lines(hurt)[0]
    assert hurt.do(engine.Edit("b", hp=0)).state.units["b"].hp == 0


def test_a_new_kind_of_order_holds_from_the_next_round():
    fight = fighting("any-game").do(EndTurn("a"))
    fight = fight.do(Configure(settings=fight.state.settings.but(order="sides")))
    assert "The order is rolled again as the next round begins." in lines(fight) and fight.state.active == ("b",)
    fight = fight.do(EndTurn("b")).do(EndTurn("c"))
    assert fight.state.round == 2 and sorted(slot.units for slot in fight.state.order) == [("a",), ("b", "c")]


def test_a_price_past_a_whole_turn_warns_and_no_starter_has_one():
    fight = fighting("any-game", sheet={"repertoire": (Power("Big", (Damage(),), price="3 actions"),)})
    assert fight.plan(Use("a", "Big", "b")).warning == "Big costs 3 actions, and a turn has only 1."
    for sheet in game_of(fight.state).forms.starters:
        armed = fight.do(engine.Edit("a", sheet))
        assert not [
            power for power in sheet.repertoire if "a turn has" in armed.plan(Use("a", power.name, "b")).warning
        ]


def test_the_preview_says_that_a_sheet_lacks_a_number():
    blast = Power("Blast", (Damage(),), check=True, save="half", against="dex_save", count=2)
    fight = fighting("any-game", sheet={"repertoire": (blast, Power("Hex", (Damage(),), check=True, skill="lore"))})
    fight = with_sheet(fight, "c", numbers=(any_game.Number("Dex Save", 0),))
    assert fight.plan(Use("a", "Blast", targets=("b", "c"))).warning == "B has no Dex save, so it counts as +0."
    assert fight.plan(Use("a", "Hex", "b")).warning == "A has no Lore, so it counts as +0."
    assert not fight.plan(Use("a", "Blast", "c")).warning
    assert [line for line in lines(fight.do(Use("a", "Blast", "c"))) if line.endswith("the Dex save.")]


@pytest.mark.parametrize("preset", any_game.PRESETS)
def test_no_condition_of_a_preset_changes_a_roll_by_more_than_4(preset):
    fight = fighting("any-game", sheet={"defence": 15, "attack": 5}).do(Configure(settings=any_game.PRESETS[preset]))
    game = game_of(fight.state)
    effects = (*game.powers.conditions, *game.forms.usual_effects, patterns.banner(game))
    assert [effect.name for effect in effects if effect.name in ("Prone", "Knocked down")] == ["Prone"]
    for effect in effects:
        unit = fight.do(AddEffect(["a"], effect)).state.units["a"]
        assert abs(unit.number("defence") - 15) <= 4 and abs(unit.number("attack") - 5) <= 4


def test_a_reaction_that_is_a_power_strikes_a_unit_that_ran_past():
    trip = Power("Trip", (Damage("3"),), price="1 reaction", range=1)
    fight = with_sheet(fighting("any-game"), "b", repertoire=(trip, trip.but(name="Slow", price="1 action")))
    fight = fight.do(engine.Move("a", (0, 5)))
    assert fight.do(Use("b", "Trip", "a")).state.units["a"].hp == 27
    assert "out-of-range" in [each.code for each in fight.plan(Use("b", "Slow", "a")).refusals]


@given(
    st.sampled_from(["equal", "alternating", "exact", "none"]), st.integers(0, 7), st.integers(1, 3), st.integers(0, 9)
)
def test_an_aura_holds_the_squares_that_its_radius_reaches(diagonals, radius, size, x):
    board = Board(12, 12)
    near = {at for at in board.grid.squares(board.grid.all) if distance((x, 4), at, diagonals, size) <= radius}
    assert set(board.grid.squares(in_range(board, (x, 4), size, radius, diagonals))) == near


def test_healing_at_full_hp_warns():
    fight = fighting("entwined", sheet={"repertoire": (Power("Potion", (Heal("5"),), "item", aim="self"),)})
    assert fight.plan(Use("a", "Potion")).warning == "A is already at full HP."
    assert not fight.do(ChangeHp(["a"], -1)).plan(Use("a", "Potion")).warning


def test_the_log_tells_of_a_resisted_sanity_hit_and_of_one_dose_wearing_off():
    fight = fighting("entwined", sheet={"repertoire": (Power("Whisper", (Damage("5", "sanity"),)),)})
    calm = with_sheet(fight, "b", resists=(Resistance("sanity", 100),))
    assert lines(calm.do(Use("a", "Whisper", "b")))[-1] == "B loses no sanity."
    fight = fighting("mage-wars")
    for turns in (1, 2):
        fight = fight.do(AddEffect(["b"], mage_wars.Effect("Spellward", "turns", turns)))
    assert lines(fight.do(EndTurn("a")).do(EndTurn("b")))[0] == "One dose of Spellward ends on B."


def test_a_sentence_never_has_two_numbers_running():
    gale = Power("Gale", (Push(3),), aim="square", area="cone", area_size=4, catches="enemies")
    told = sentence(game_of(fighting("mage-wars").state), gale)
    assert told.endswith("Pushes enemies in a cone of 4 squares by 3 squares.")


def test_a_typed_threat_range_is_not_taken_for_a_division():
    with pytest.raises(engine.BadInput, match="threat range"):
        read_typed("1d8+3/19-20", shapes(any_game.Sheet)["damage"])
