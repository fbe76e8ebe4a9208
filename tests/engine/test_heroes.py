"""Heroes made from the short form, played with chosen dice, and made again at a new level."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.fifth import heroes
from engine.kernel.fitness import unfit
from engine.kernel.game import game_named
from engine.powers import Counter, Damage, Power
from engine.records.codec import checked
from engine.rules.powers.sense import nonsense, sheet_nonsense
from engine.systems.any_game.fifth_edition import FIFTH_EDITION, condition
from engine.systems.any_game.lengths import fitted_sheet
from engine.systems.any_game.scores import Scores
from engine.systems.any_game.settings import scale_of
from tests.fifth_table import Table, creature, mage, spells


def hero(calling, level=5, *picks):
    draft = heroes.usual_draft(calling, level)
    return heroes.hero_sheet(draft.but(picks=picks or draft.picks), spells())


def duel(sheet, foe=None, **others):
    return Table(h=(sheet, (5, 5)), f=(foe or creature("Foe"), (6, 5)), **others)


def counts(sheet):
    return {each.name: each.count for each in sheet.counters}


def at_level(sheet, level):
    first = heroes.draft_of(sheet)
    return heroes.updated_sheet(sheet, heroes.following(first, first.but(level=level), {"level"}, False), spells())


def test_the_numbers_of_the_usual_four():
    fighter, rogue, cleric, wizard = party = heroes.sample_party(spells())
    assert [(each.hp, each.defence) for each in party] == [(44, 18), (38, 16), (38, 18), (32, 12)]
    assert len({each.icon for each in party}) == 4
    sword = fighter.power_named("Longsword")
    assert (sword.bonus, sword.results[0].dice, fighter.base("str"), fighter.base("dex")) == (7, "1d8+6", 7, 2)
    assert (rogue.base("stealth"), rogue.initiative) == (10, 4)
    assert (wizard.power_named("Fireball").difficulty, wizard.power_named("Fire Bolt").bonus) == (15, 7)
    assert counts(wizard) == {"level 1 slots": 4, "level 2 slots": 3, "level 3 slots": 2, "hit dice": 5}
    assert cleric.counters[-1].heals == "1d8+2"


@pytest.mark.parametrize(
    ("calling", "level", "slots"),
    [
        ("Wizard", 20, (4, 3, 3, 3, 3, 2, 2, 1, 1)),
        ("Cleric", 9, (4, 3, 3, 3, 1)),
        ("Paladin", 1, ()),
        ("Paladin", 5, (4, 2)),
        ("Ranger", 17, (4, 3, 3, 3, 1)),
        ("Warlock", 11, (0, 0, 0, 0, 3)),
        ("Rogue", 20, ()),
    ],
)
def test_slots(calling, level, slots):
    assert heroes.CALLINGS[calling].slots(level) == slots


def test_every_usual_pick_exists():
    known = heroes.catalogue(spells())
    assert [pick for each in heroes.CALLINGS.values() for pick in each.usual_picks(20) if pick not in known] == []


@settings(max_examples=25)
@given(st.sampled_from(list(heroes.CALLINGS)), st.integers(1, 20), st.data())
def test_any_form_makes_a_sheet_that_can_be_played_and_reopened(calling, level, data):
    known = heroes.catalogue(spells()).values()
    picks = [
        data.draw(st.sets(st.sampled_from([p.name for p in known if p.kind == kind]), max_size=12)) for kind in KINDS
    ]
    scores = Scores(*data.draw(st.tuples(*[st.integers(10, 30)] * 2, *[st.integers(1, 30)] * 4)))
    draft = heroes.usual_draft(calling, level).but(scores=scores, picks=tuple(sorted(set().union(*picks))))
    sheet, game = heroes.hero_sheet(draft, spells()), game_named("any-game").under(FIFTH_EDITION)
    assert checked(sheet) == sheet and not (unfit(game, sheet) or sheet.repeated_name() or sheet_nonsense(game, sheet))
    assert not any(nonsense(game, power) for power in sheet.repertoire)
    assert heroes.draft_of(sheet) == draft and heroes.updated_sheet(sheet, draft, spells()) == sheet


KINDS = ("weapon", "feature", "spell")


def test_a_fighter_attacks_twice_surges_and_takes_a_second_wind():
    table = duel(hero("Fighter")).hurt("h", 20).attack("f").use("Longsword", "f", h=[19])
    assert table.lost("f") == 9 + 12 and table.refusal("Longsword", "f") == "no-actions"
    table.use("Action Surge").attack("f").attack("f").use("Second Wind")
    assert (table.lost("f"), table.lost("h"), table.refusal("Action Surge")) == (39, 12, "no-uses")


def test_a_great_weapon_rerolls_and_a_loaded_one_shoots_once():
    sheet = hero("Fighter", 5, "Greatsword +1", "Heavy crossbow", "Great Weapon Fighting", "Extra Attack")
    sword = sheet.power_named("Greatsword +1")
    assert engine.dice.parse(sword.results[0].dice).mean == pytest.approx(2 * 25 / 6 + 5)
    assert sword.magical and sword.bonus == 8 and not sheet.routines[0].gives("Heavy crossbow")
    assert duel(sheet).attack("f", h=[20]).lost("f") == 4 * 3 + 5


def test_a_sneak_attack_needs_help_a_fitting_weapon_and_no_disadvantage_and_comes_once():
    rogue, ally = hero("Rogue", 5, "Shortsword", "Mace", "Dagger, off hand", "Sneak Attack"), (creature("A"), (7, 5))
    assert duel(rogue).attack("f").lost("f") == 7
    assert duel(rogue, a=ally).use("Mace", "f", h=[18]).lost("f") == 2
    assert duel(rogue, a=ally).do(engine.AddEffect(("h",), condition("Poisoned"))).attack("f").lost("f") == 7
    assert duel(rogue).do(engine.AddEffect(("f",), condition("Prone"))).attack("f").lost("f") == 16
    assert duel(rogue, a=ally).attack("f").use("Dagger, off hand", "f").lost("f") == 16 + 3


def test_a_rogue_slips_away_and_halves_a_hit():
    assert duel(hero("Rogue")).attack("f").use("Cunning Action: Disengage").move((1, 5)).offered == []
    assert duel(hero("Rogue")).end().attack("h", f=[15], take=["Uncanny Dodge"]).lost("h") == 2


def test_rage_adds_to_strength_blows_and_halves_a_blade():
    table = duel(hero("Barbarian")).use("Rage").use("Reckless Attack").attack("f", h=[2, 12])
    assert table.lost("f") == 3 + 4 + 2 and table.end().attack("h", f=[2, 12]).lost("h") == 2


def test_a_smite_spends_a_slot_burns_the_undead_and_doubles_on_a_critical_hit():
    table = duel(hero("Paladin"), creature("Wight", tags=("undead",))).attack("f", take=["Divine Smite"])
    assert (table.lost("f"), table["h"].counters["level 1 slots"]) == (9 + 9, 3)
    assert duel(hero("Paladin")).attack("f", h=[20], take=["Divine Smite"]).lost("f") == 12 + 12


def test_laying_on_hands_spends_only_what_is_needed():
    table = duel(hero("Paladin")).hurt("h", 10).use("Lay on Hands", "h")
    assert (table.lost("h"), table["h"].counters["Lay on Hands HP"]) == (0, 15)
    assert table.hurt("h", 20).turn_of("h").use("Lay on Hands", "h").lost("h") == 5
    assert table.turn_of("h").refusal("Lay on Hands", "h") == "cannot-pay"


def test_a_cleric_turns_only_the_undead_and_heals_more():
    table = duel(hero("Cleric"), f2=(creature("Ghoul", tags=("undead",)), (9, 5))).hurt("h", 30).use("Turn Undead")
    assert (table.effects("f"), table.effects("f2"), table.hurt("f2", 1).effects("f2")) == (set(), {"Turned"}, set())
    assert table.use("Healing Word", "h", slot=2).lost("h") == 30 - (6 + 4 + 4)


@pytest.mark.parametrize(("level", "challenge", "hp"), [(4, "1/4", 100), (5, "1/2", 0), (5, "1", 100), (8, "1", 0)])
def test_turning_destroys_the_weakest_undead(level, challenge, hp):
    corpse = creature("Corpse", tags=("undead", f"CR {challenge}"))
    assert duel(hero("Cleric", level), corpse).use("Turn Undead")["f"].hp == hp


def test_an_evoker_spares_allies_but_not_itself_and_a_warlock_pushes():
    table = duel(hero("Wizard"), a=(creature("A"), (7, 5))).use("Fireball", at=(7, 5))
    assert [table.lost(key) for key in "hfa"] == [24, 24, 0]
    table = duel(hero("Warlock")).use("Eldritch Blast", "f")
    assert (table.lost("f"), table["f"].at) == (14, (10, 5))


def test_a_monk_stuns_and_a_bard_inspires():
    table = duel(hero("Monk")).attack("f", take=["Stunning Strike"]).use("Flurry of Blows", "f")
    assert (table.lost("f"), table.effects("f"), table["h"].counters["ki points"]) == (21, {"Stunned"}, 3)
    table = duel(hero("Bard"), a=(creature("A"), (7, 5))).use("Bardic Inspiration", "a").turn_of("a")
    assert table.use("Use inspiration").attack("f", a=[7]).lost("f") == 5 and table.effects("a") == set()


def test_evasion_and_a_paladins_aura():
    table = Table(f=(mage("Fireball"), (20, 5)), r=(hero("Rogue", 7), (5, 5)), p=(hero("Paladin", 6), (6, 5)))
    assert table.use("Fireball", at=(5, 5), r=[6]).lost("r") == 0


def test_a_new_level_follows_and_keeps_the_gms_work_and_what_is_spent():
    made = hero("Wizard", 4)
    wand, dagger = Power("Wand", (Damage("3d4"),)), made.power_named("Dagger").but(magical=True)
    kept = [dagger if each.name == "Dagger" else each for each in made.repertoire if each.name != "Sleep"]
    own = made.but(repertoire=(*kept, wand), counters=(*made.counters, Counter("charges", 7)), notes="Owes money")
    table = duel(own).hurt("h", 5).use("Magic Missile", "f", slot=2)
    assert heroes.kept_edits(table["h"].sheet, spells()) == ["Dagger"]
    unit = table.do(heroes.edit_of(table["h"], at_level(table["h"].sheet, 5)))["h"]
    sheet = unit.sheet
    assert (unit.hp, sheet.hp, sheet.notes, sheet.power_named("Wand")) == (27, 32, "Owes money", wand)
    assert unit.counters == {"level 1 slots": 4, "level 2 slots": 2, "level 3 slots": 2, "hit dice": 5, "charges": 7}
    assert (sheet.power_named("Fire Bolt").results[0].dice, sheet.power_named("Web").higher) == (
        "2d10",
        ("level 3 slots",),
    )
    assert sheet.power_named("Dagger").magical and sheet.power_named("Dagger").bonus == dagger.bonus + 1
    assert not sheet.power_named("Sleep")


def test_a_new_slot_is_there_to_spend_and_a_new_feature_is_gained():
    table = duel(hero("Cleric", 5)).use("Spirit Guardians")
    assert table.do(heroes.edit_of(table["h"], at_level(table["h"].sheet, 6)))["h"].counters["level 3 slots"] == 2
    assert at_level(hero("Fighter", 4), 5).routines and not at_level(hero("Fighter", 5), 4).routines


def test_a_hero_in_metres_keeps_its_lengths():
    sheet = fitted_sheet(hero("Monk", 5), scale_of(1.5, "metres"))
    assert heroes.kept_edits(sheet, spells()) == [] and at_level(sheet, 6).speed == pytest.approx(sheet.speed * 45 / 40)


def test_a_form_follows_until_a_field_is_typed_in_whatever_order():
    first = heroes.usual_draft("Fighter")
    now = first.but(
        hp=50, scores=first.scores.but(dexterity=20), picks=(*first.picks, "Whip"), calling="Rogue", level=5
    )
    made = heroes.following(first, now, {"hp", "scores.dexterity", "picks.Whip", "calling", "level"}, True)
    assert (made.name, made.hp, made.defence, made.scores.strength) == ("Rogue", 50, 17, 8)
    assert made.picks == (*heroes.usual_draft("Rogue", 5).picks, "Whip")


@pytest.mark.parametrize(
    ("search", "first"),
    [("smite", "Divine Smite"), ("hunters", "Hunter's Mark"), ("longs +2", "Longsword +2"), ("SHIELD", "Shield")],
)
def test_a_search_puts_the_likeliest_first(search, first):
    draft = heroes.usual_draft("Paladin").but(picks=())
    assert heroes.suggested(heroes.catalogue(spells()).values(), draft, search)[0].name == first
