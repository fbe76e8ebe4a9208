"""Spells from the open list, played with chosen dice. The expected numbers are worked out from each spell's text."""

import json

import pytest

import engine
from engine.analysis.odds import odds
from engine.fifth.spells import Caster, Spellbook
from engine.kernel.game import game_named
from engine.model.effects import Resistance
from engine.model.powers import Power
from engine.model.summary import duration
from engine.model.triggers import Trigger
from engine.rules.powers.results import Give, Pace
from engine.rules.powers.sense import nonsense
from engine.rules.resting import rested
from engine.systems.any_game.fifth_edition import FIFTH_EDITION, condition
from engine.systems.any_game.scores import Scores
from tests.fifth_table import CASTER, Table, creature, mage, spells
from tests.monsters import bestiary


def duel(*names, foe=None, at=(6, 5), **others):
    """The mage `m`, then its ally `a` and then the foe `f`, who is next to both."""
    return Table(m=(mage(*names), (5, 5)), a=(creature("Ally"), (5, 6)), f=(foe or creature("Foe"), at), **others)


def afar(*names, **others):
    return duel(*names, at=(11, 5), **others)


def test_a_record_gives_price_range_slot_and_text():
    record = {
        "name": "Lantern Song",
        "level": 2,
        "desc": ["Moths gather."],
        "higher_level": ["More moths gather."],
        "range": "30 feet",
        "duration": "Up to 1 minute",
        "concentration": True,
        "casting_time": "1 bonus action",
    }
    book = Spellbook.from_json(json.loads(json.dumps(Spellbook.from_records([record]).to_json())))
    power = book.power("*Orla’s lantern song*", Caster(slots=(4, 3, 2)))
    table = Table(m=(creature("M", repertoire=(power,), counters=CASTER.counters), (0, 0)), f=(creature("F"), (9, 9)))
    table.use("Lantern Song")
    assert (table["m"].counters["level 2 slots"], table["m"].concentrating) == (2, "Lantern Song")
    assert engine.any_game.budgets_left(table.fight.state, table["m"]) == {
        "Action": 1,
        "Bonus action": 0,
        "Reaction": 1,
    }
    assert "Moths gather.\nMore moths gather." in [event.text for event in table.fight.latest_events]
    with pytest.raises(engine.BadInput, match="no spell called “Moth”"):
        book.power("Moth", CASTER)


def test_every_spell_makes_sense_at_any_level_and_enough_leave_nothing_to_the_gm():
    game, powers = game_named("any-game").under(FIFTH_EDITION), [spells().power(s.name, CASTER) for s in spells()]
    innate = [spells().power(spell.name, CASTER, level=9, uses=1) for spell in spells()]
    assert [fault for power in powers + innate if (fault := nonsense(game, power))] == []
    assert len(powers) == 319 and all(power.text for power in powers)
    assert sum(bool(power.results) and not power.by_hand for power in powers) >= 110


@pytest.mark.parametrize("level", range(10))
def test_every_spell_with_rules_can_be_cast_and_outlives_a_round_and_a_save(level):
    powers = [spells().power(spell.name, CASTER) for spell in spells() if spell.level == level]
    for power in powers:
        if power.trigger or power.lengthy or (power.by_hand == power.text):
            continue
        table = duel(power.name).hurt("a", 5)
        target = "a" if power.meant_for == "friend" else "f"
        wall = {"to": (7, 3)} if power.has(engine.powers.Wall) else {}
        at = (7, 7) if wall or power.has(engine.powers.Teleport) else (7, 5)
        table.do(engine.powers.Use("m", power.name, target, at=at, **wall), m=[19], f=[2])
        assert table["m"].counters.get(f"level {level} slots") == (CASTER.slots[level - 1] - 1 if level else None)
        if not table.fight.state.outcome:
            table.turn_of("m", f=[2])
        assert engine.load(engine.save(table.fight).decode()).state == table.fight.state, power.name


@pytest.mark.parametrize(
    ("name", "slot", "failed", "saved"),
    [
        ("Sacred Flame", 0, 6, 0),
        ("Poison Spray", 0, 6, 0),
        ("Burning Hands", 2, 12, 6),
        ("Shatter", 3, 12, 6),
        ("Fireball", 3, 24, 12),
        ("Fireball", 5, 30, 15),
        ("Lightning Bolt", 3, 24, 12),
        ("Call Lightning", 4, 12, 6),
        ("Ice Storm", 5, 21, 10),
        ("Cone of Cold", 5, 24, 12),
        ("Flame Strike", 6, 27, 13),
        ("Circle of Death", 7, 30, 15),
        ("Disintegrate", 7, 79, 0),
    ],
)
def test_damage_against_a_save(name, slot, failed, saved):
    for d20, lost in ((14, failed), (15, saved)):
        assert duel(name, at=(7, 5)).use(name, "f", at=(7, 5), slot=slot, f=[d20]).lost("f") == lost


@pytest.mark.parametrize(
    ("name", "slot", "hit", "missed"),
    [
        ("Fire Bolt", 0, 6, 0),
        ("Eldritch Blast", 0, 6, 0),
        ("Guiding Bolt", 2, 15, 0),
        ("Scorching Ray", 2, 18, 0),
        ("Scorching Ray", 4, 30, 0),
        ("Acid Arrow", 3, 15, 7),
        ("Magic Missile", 2, 16, 16),
        ("Spiritual Weapon", 3, 7, 0),
        ("Spiritual Weapon", 4, 10, 0),
    ],
)
def test_damage_of_an_attack(name, slot, hit, missed):
    for d20, lost in ((8, hit), (7, missed)):
        assert afar(name).use(name, "f", slot=slot, m=[d20]).lost("f") == lost


def test_the_odds_of_several_rays_are_counted():
    found = odds(afar("Scorching Ray").fight.state, engine.powers.Use("m", "Scorching Ray", "f"), "f")
    assert found.damage == pytest.approx(3 * (0.6 * 7 + 0.05 * 14))


def test_a_cantrip_grows_with_its_casters_level():
    dice = [spells().power("Fire Bolt", CASTER._replace(level=n)).results[0].dice for n in (4, 5, 10, 11, 17)]
    assert dice == ["1d10", "2d10", "2d10", "3d10", "4d10"]


def test_a_caster_with_only_high_slots_casts_at_their_level():
    table = Table(m=(mage("Burning Hands", caster=CASTER._replace(slots=(0, 0, 2))), (5, 5)), f=(creature("F"), (6, 5)))
    assert table.use("Burning Hands", at=(6, 5)).lost("f") == 15 and table["m"].counters == {"level 3 slots": 1}


def test_healing_raises_the_dying_and_passes_over_the_undead():
    table = duel("Cure Wounds", "Healing Word", z=(creature("Zombie", tags=("undead",)), (4, 5)))
    table.hurt("a", 100).hurt("z", 20).use("Cure Wounds", "a", slot=2).turn_of("m").use("Healing Word", "z")
    assert (table["a"].hp, table.lost("z"), table.effects("a")) == (10, 20, {"Prone"})


def test_spare_the_dying_stops_the_death_saves_and_revivify_undoes_a_death():
    table = duel("Spare the Dying", "Revivify").hurt("a", 100).use("Spare the Dying", "a")
    assert "Dying" not in table.effects("a")
    assert table.hurt("a", 100)["a"].is_dead and table.turn_of("m").use("Revivify", "a")["a"].hp == 1


def test_bless_turns_a_miss_and_a_higher_slot_blesses_one_more():
    others = {key: (creature(key), (0, y)) for y, key in enumerate("bc")}
    table = duel("Bless", **others)
    assert table.refusal("Bless", "m", "a", "b", "c") == "too-many-targets"
    assert table.use("Bless", "m", "a", "b", "c", slot=2).end().attack("f", a=[7]).lost("f") == 5


def test_shield_is_offered_only_where_it_helps_and_lasts_the_round():
    assert duel("Shield").turn_of("f").attack("m", f=[15]).offered == []
    table = duel("Shield").turn_of("f").attack("m", f=[14], take=["Shield"])
    assert (table.lost("m"), table["m"].counters["level 1 slots"], table["m"].number("defence")) == (0, 3, 20)
    assert table.end()["m"].number("defence") == 15


def test_shield_stops_all_of_a_magic_missile_and_is_asked_once():
    table = duel("Magic Missile", foe=mage("Shield"))
    assert table.use("Magic Missile", "f", take=["Shield"]).lost("f") == 0
    table = duel("Magic Missile", foe=mage("Shield")).use("Magic Missile", "f")
    assert (table.lost("f"), table.offered) == (12, ["Shield"])


def test_guiding_bolt_helps_one_attack():
    table = afar("Guiding Bolt", b=(creature("B"), (11, 6))).use("Guiding Bolt", "f").turn_of("b")
    assert table.attack("f", b=[2, 12]).lost("f") == 12 + 5 and table.effects("f") == set()


def test_a_spiritual_weapon_stands_by_its_target_and_moves_twenty_feet():
    table = afar("Spiritual Weapon", f2=(creature("Near"), (10, 10)), f3=(creature("Far"), (10, 11)))
    table.use("Spiritual Weapon", "f", slot=4).turn_of("m")
    assert table.zones["Spiritual Weapon"].origin == (10, 5)
    assert table.refusal("Spiritual Weapon: strike", "f3") == "out-of-range"
    assert table.use("Spiritual Weapon: strike", "f2").lost("f2") == 10
    assert table.zones["Spiritual Weapon"].origin == (10, 9) and not table["m"].concentrating


def test_spirit_guardians_hurt_and_slow_only_enemies():
    table = duel("Spirit Guardians").use("Spirit Guardians", slot=4).turn_of("f")
    assert (table.lost("a"), table.lost("f")) == (0, 12)
    assert engine.squares_left(table.fight.state, table.fight.state.turns["f"]) == 3
    assert afar("Spirit Guardians").use("Spirit Guardians").turn_of("f").move((8, 5), f=[15]).lost("f") == 4


def test_hold_person_holds_a_humanoid_until_it_saves():
    table = duel("Hold Person", foe=creature("Bandit", tags=("humanoid",))).use("Hold Person", "f")
    assert table.end().attack("f").lost("f") == 8
    table.end(f=[15])
    assert (table.actor, table.effects("f"), table["m"].concentrating) == ("m", set(), "")
    assert duel("Hold Person", foe=creature("Wolf", tags=("beast",))).use("Hold Person", "f").effects("f") == set()


def test_misty_step_provokes_nobody():
    table = duel("Misty Step")
    assert table.refusal("Misty Step", at=(12, 5)) == "out-of-range"
    assert table.use("Misty Step", at=(11, 5))["m"].at == (11, 5) and table.offered == []


def test_a_web_restrains_until_a_check_or_the_end_of_concentration():
    table = afar("Web").use("Web", at=(11, 5)).turn_of("f")
    assert table.effects("f") == {"Restrained"}
    caught = table.fight
    assert table.use("Escape", f=[15]).effects("f") == set()
    table.fight = caught
    assert table.do(engine.powers.LetGo("m")).effects("f") == set() and not table.zones


def test_grease_acts_on_entering_and_at_a_turns_end_but_not_at_its_start():
    table = afar("Grease").use("Grease", at=(11, 5), f=[15]).turn_of("f", f=[2])
    assert table.effects("f") == set() and table.end(f=[2]).effects("f") == {"Prone"}


def test_a_stinking_cloud_costs_only_the_turn_that_began_in_it():
    table = afar("Stinking Cloud").use("Stinking Cloud", at=(12, 5)).turn_of("f")
    assert table["f"].barred_from("attack") and table.end().effects("f") == set()


def test_black_tentacles_hurt_once_a_turn_whether_they_seize_or_hold():
    table = afar("Black Tentacles").use("Black Tentacles", at=(11, 5)).turn_of("f")
    assert (table.lost("f"), table.effects("f")) == (9, {"Restrained"}) and table.turn_of("f", f=[20]).lost("f") == 18


def test_a_moonbeam_moves_and_a_sphere_rams():
    table = afar("Moonbeam").use("Moonbeam", at=(11, 9), slot=3).turn_of("m").use("Moonbeam: move", at=(11, 5))
    assert table.lost("f") == 0 and table.turn_of("f").lost("f") == 9
    table = afar("Flaming Sphere").use("Flaming Sphere", at=(8, 2)).use("Flaming Sphere: ram", "f")
    assert table.lost("f") == 6 and table.turn_of("m").lost("f") == 12


@pytest.mark.parametrize(("slot", "d20", "lost"), [(3, 1, 0), (5, 10, 30), (5, 11, 0)])
def test_counterspell_rolls_only_against_a_higher_spell(slot, d20, lost):
    table = afar("Fireball", f2=(mage("Counterspell"), (5, 15)))
    assert table.use("Fireball", at=(11, 5), slot=slot, take=["Counterspell"], f2=[d20]).lost("f") == lost
    assert table["m"].counters[f"level {slot} slots"] == CASTER.slots[slot - 1] - 1


def test_dispel_magic_ends_a_zone_with_all_that_it_holds():
    table = afar("Web", f2=(mage("Dispel Magic"), (5, 15))).use("Web", at=(11, 5)).turn_of("f2")
    table.use("Dispel Magic", at=(11, 6))
    assert (table.zones, table.effects("f"), table["m"].concentrating) == ({}, set(), "")


def test_haste_gives_one_more_attack_a_turn_and_then_costs_a_turn():
    table = duel("Haste").use("Haste", "a").end()
    assert table["a"].number("defence") == 17
    assert engine.squares_left(table.fight.state, table.fight.state.turns["a"]) == 12
    table.attack("f").use("Haste: extra action").attack("f")
    assert table.lost("f") == 10 and table.refusal("Haste: extra action") == "no-uses"
    assert table.turn_of("a").refusal("Haste: extra action") is None
    table.turn_of("m").do(engine.powers.LetGo("m")).end()
    assert table["a"].barred_from("move") and table["a"].barred_from("attack") and table.end().effects("a") == set()


def test_hunters_mark_serves_only_its_caster_and_moves_for_no_slot():
    table = duel("Hunter's Mark", f2=(creature("Other"), (4, 5))).use("Hunter's Mark", "f")
    assert table.attack("f", m=[15]).lost("f") == 8 and table.end().attack("f").lost("f") == 13
    assert table.turn_of("m").refusal("Hunter's Mark: new quarry", "f2") == "unmet"
    table.hurt("f", 100).use("Hunter's Mark: new quarry", "f2").attack("f2", m=[15])
    assert (table.lost("f2"), table["m"].counters["level 1 slots"]) == (8, 3)
    assert table.do(engine.powers.LetGo("m")).effects("f2") == set()


def test_sleep_takes_the_weakest_first_and_spares_the_undead_and_the_uncharmable():
    sheets = (
        creature("A", 6),
        creature("B", 9),
        creature("C", 2, tags=("undead",)),
        creature("D", 2, immune=("Charmed",)),
    )
    table = afar("Sleep", foe=creature("F", 7), **{f"f{n}": (each, (12, 4 + n)) for n, each in enumerate(sheets)})
    table.use("Sleep", at=(12, 5))
    assert [key for key in table.fight.state.units if {"Unconscious", "Prone"} & table.effects(key)] == ["f", "f0"]
    assert table.hurt("f0", 1).hurt("f", 1).effects("f") == {"Prone"}


def test_a_choice_is_asked_and_only_it_happens():
    table = duel("Protection From Energy")
    offers = engine.kernel.game.game_of(table.fight.state).forms.offers(table.fight.state, table["m"])
    (offer,) = (each for each in offers if each.label == "Protection From Energy")
    assert [ask.field for ask in offer.asks] == ["option"]
    (ward,) = table.use("Protection From Energy", "a", option="Cold")["a"].effects
    assert [each.type for each in ward.resists] == ["cold"]


def test_higher_slots_reach_hit_points_shields_and_areas():
    assert duel("Aid").use("Aid", "a", slot=4)["a"].hp == 115
    assert duel("False Life").use("False Life", slot=3)["m"].effects[0].shield == 17
    assert duel("Fog Cloud").use("Fog Cloud", at=(9, 9), slot=2).zones["Fog Cloud"].size == 8


def test_a_flier_falls_when_fly_ends():
    table = afar("Fly").use("Fly", "a").end().do(engine.Fly("a", 4))
    assert table["a"].is_flying and table.do(engine.powers.LetGo("m")).lost("a") == 6


def test_small_wards_and_hindrances():
    assert duel("Barkskin").use("Barkskin", "a")["a"].number("defence") == 16
    assert duel("Death Ward").use("Death Ward", "a").hurt("a", 150)["a"].hp == 1
    assert duel("Blur").use("Blur").turn_of("f").attack("m", f=[18, 2]).lost("m") == 0
    assert (
        duel("Blur", foe=creature("Bat", blindsight=6)).use("Blur").turn_of("f").attack("m", f=[18, 2]).lost("m") == 5
    )
    assert duel("Shocking Grasp").use("Shocking Grasp", "f").move((2, 5)).offered == []
    assert duel("Heroism").use("Heroism", "a").turn_of("f").attack("a").lost("a") == 1
    assert duel("Fire Shield").use("Fire Shield").turn_of("f").attack("m").lost("f") == 6
    assert duel("Hellish Rebuke").turn_of("f").attack("m", take=["Hellish Rebuke"]).lost("f") == 6
    assert duel("Vampiric Touch").hurt("m", 20).use("Vampiric Touch", "f").lost("m") == 16
    assert afar("Acid Arrow").use("Acid Arrow", "f").turn_of("m").turn_of("m").lost("f") == 18


def test_chill_touch_stops_healing_for_a_round():
    table = afar("Chill Touch", foe=mage("Cure Wounds")).use("Chill Touch", "f").turn_of("f")
    assert table.use("Cure Wounds", "f").lost("f") == 6 and table.turn_of("f").use("Cure Wounds", "f").lost("f") == 0


def test_resistance_helps_one_save_and_invisibility_ends_with_a_spell():
    table = duel("Resistance", foe=mage("Sacred Flame")).use("Resistance", "a").turn_of("f")
    assert table.use("Sacred Flame", "a", a=[12]).lost("a") == 0 and table.effects("a") == set()
    table = duel("Invisibility", "Healing Word").use("Invisibility", "m")
    assert table.effects("m") == {"Invisible"}
    assert table.turn_of("m").use("Healing Word", "a").effects("m") == set()


def test_spells_that_mind_what_their_target_is():
    dull, stone = creature("Dull", scores=Scores(intelligence=3)), creature("Golem", tags=("construct",))
    assert duel("Hideous Laughter", foe=dull).use("Hideous Laughter", "f").effects("f") == set()
    assert afar("Shatter", foe=stone).use("Shatter", at=(11, 5), f=[18, 2]).lost("f") == 9
    assert duel("Power Word Kill", foe=creature("F", 101)).use("Power Word Kill", "f").lost("f") == 0
    assert duel("Power Word Kill").use("Power Word Kill", "f")["f"].hp == 0
    table = duel("Harm", foe=creature("F", 30)).use("Harm", "f")
    assert (table["f"].hp, table.effects("f")) == (1, {"Harm"})


def test_a_hypnotic_pattern_holds_until_harm_and_domination_until_a_save():
    table = afar("Hypnotic Pattern").use("Hypnotic Pattern", at=(12, 5))
    assert table["f"].barred_from("move") and table.hurt("f", 1).effects("f") == set()
    table = duel("Dominate Person", f2=(creature("Other"), (15, 15))).use("Dominate Person", "f").turn_of("f")
    assert table["f"].side == "party"
    assert table.end().do(engine.ChangeHp(("f",), -1), f=[15]).effects("f") == set()


@pytest.mark.parametrize(("slot", "lasts"), [(5, "10 turns"), (6, "100 turns"), (7, "until a long rest")])
def test_a_higher_slot_lengthens_domination(slot, lasts):
    table = duel("Dominate Person", f2=(creature("Other"), (15, 15))).use("Dominate Person", "f", slot=slot)
    assert {duration(effect) for effect in table["f"].effects} == {lasts}


@pytest.mark.parametrize(("spell", "effect"), [("Entangle", "Restrained"), ("Grease", "Prone")])
def test_what_grows_or_lies_on_the_ground_misses_a_low_flier(spell, effect):
    table = duel(spell, foe=creature("Bat", flying=30), at=(11, 5), f2=(creature("Wolf"), (11, 6))).turn_of("f")
    table.do(engine.Fly("f", 1)).turn_of("m").use(spell, at=(11, 6))
    assert (table.effects("f"), table.effects("f2")) == (set(), {effect})


@pytest.mark.parametrize(("own", "under_it"), [(12, 15), (14, 15), (17, 17)])
def test_mage_armor_is_a_base_that_stacks_with_no_other_and_leaves_nothing_to_the_gm(own, under_it):
    monk = creature("Monk", defence=own, scores=Scores(dexterity=14))
    table = Table(m=(mage("Mage Armor"), (5, 5)), a=(monk, (5, 6)), f=(creature("Foe"), (9, 9))).use("Mage Armor", "a")
    assert table["a"].number("defence") == under_it and not spells().power("Mage Armor", CASTER).by_hand


def test_a_legendary_move_just_before_its_own_turn_is_added_to_that_turn():
    slither = Power("Slither", (Pace(50),), aim="self", price="free", trigger=Trigger("after-turn", offered=True))
    table = Table(m=(mage(), (0, 0)), f=(creature("Worm", repertoire=(slither,)), (20, 9))).end(take=["Slither"])
    assert (
        table.fight.plan(engine.Move("f", (10, 9))).refusal and not table.fight.plan(engine.Move("f", (11, 9))).refusal
    )
    assert table.end().fight.plan(engine.Move("f", (19, 9))).refusal


def test_lesser_restoration_lifts_one_condition_and_a_prayer_is_too_long_for_a_fight():
    table = duel("Lesser Restoration", "Prayer of Healing")
    for name in ("Poisoned", "Blinded"):
        table.do(engine.AddEffect(("a",), condition(name)))
    assert table.refusal("Prayer of Healing", "a") == "too-long"
    assert table.use("Lesser Restoration", "a", option="Blinded").effects("a") == {"Poisoned"}


def under(table, key, name):
    return table.do(engine.AddEffect((key,), condition(name)))


@pytest.mark.parametrize(
    ("name", "key", "state"),
    [
        ("Magic Missile", "f", "Invisible"),
        ("Blindness/Deafness", "f", "Invisible"),
        ("Animal Friendship", "f", "Blinded"),
        ("Animal Friendship", "f", "Deafened"),
        ("Command", "f", "Deafened"),
        ("Divine Word", "f", "Deafened"),
        ("Misty Step", "m", "Blinded"),
    ],
)
def test_spells_that_need_sight_or_hearing(name, key, state):
    assert duel(name).refusal(name, "f", at=(8, 8)) is None
    assert under(duel(name), key, state).refusal(name, "f", at=(8, 8)) == "unmet"


@pytest.mark.parametrize(("name", "left"), [("Sleep", {"Prone"}), ("Hypnotic Pattern", set())])
def test_a_neighbour_can_spend_an_action_to_wake_a_sleeper(name, left):
    table = afar(name, foe=creature("F", 7), f2=(creature("Friend"), (19, 5))).use(name, at=(11, 5)).turn_of("f2")
    shake = f"{name}: shake awake"
    assert table["f"].barred_from("act") and table.refusal(shake, "f")
    assert table.move((13, 5)).use("Dash").move((12, 5)).refusal(shake, "f")
    table.turn_of("f2").use(shake, "f")
    assert (table.effects("f"), table.effects("f2")) == (left, set())


def test_aid_lifts_the_dying():
    assert duel("Aid").hurt("a", 100).use("Aid", "a", slot=3)["a"].hp == 10


def test_heroisms_temporary_hp_end_with_it():
    table = duel("Heroism").use("Heroism", "a").end()
    assert "Temporary HP" in table.effects("a") and table.do(engine.powers.LetGo("m")).effects("a") == set()


def test_a_word_that_kills_uses_up_a_death_ward_and_keeps_a_troll_down():
    table = duel("Death Ward", "Power Word Kill").use("Death Ward", "a").turn_of("m").use("Power Word Kill", "a")
    assert (table.lost("a"), table.effects("a")) == (0, set())
    table = duel("Power Word Kill", foe=bestiary().sheet("Troll"), f2=(creature("Other"), (15, 15)))
    assert table.use("Power Word Kill", "f").turn_of("m").turn_of("m")["f"].hp == 0


def test_what_happens_to_a_unit_is_not_stopped_by_its_being_held_still():
    table = Table(m=(mage("Acid Arrow"), (5, 5)), a=(mage("Command"), (5, 6)), f=(creature("Foe"), (11, 5)))
    table.use("Acid Arrow", "f").end().use("Command", "f", option="Grovel")
    assert "Prone" not in table.effects("f")
    assert (table.turn_of("m").lost("f"), table.effects("f")) == (18, {"Prone"})


def test_one_who_laughs_may_crawl_but_not_stand():
    table = afar("Hideous Laughter").use("Hideous Laughter", "f").turn_of("f")
    assert table.refusal("Stand up") and table.move((13, 5))["f"].at == (13, 5)


def test_a_spiritual_weapon_can_move_without_striking():
    table = afar("Spiritual Weapon").use("Spiritual Weapon", "f").turn_of("m").use("Spiritual Weapon: move", at=(10, 9))
    assert table.zones["Spiritual Weapon"].origin == (10, 9)


def test_tentacles_crush_without_a_save_only_those_that_they_hold():
    table = under(afar("Black Tentacles").end(), "f", "Restrained").turn_of("m").use("Black Tentacles", at=(11, 5))
    assert table.turn_of("f", f=[20, 20]).lost("f") == 0


@pytest.mark.parametrize(("option", "lost"), [("Radiant from higher slots", 15), ("Fire from higher slots", 12)])
def test_a_higher_flame_strike_adds_the_chosen_type(option, lost):
    devil = creature("Devil", resists=(Resistance("fire", 100),))
    assert afar("Flame Strike", foe=devil).use("Flame Strike", at=(11, 5), slot=6, option=option).lost("f") == lost
    innate = creature("M", repertoire=(spells().power("Flame Strike", CASTER, level=6, uses=1),))
    assert (
        Table(m=(innate, (5, 5)), f=(devil, (11, 5))).use("Flame Strike", at=(11, 5), option=option).lost("f") == lost
    )


def test_the_fearless_suffer_a_phantasmal_killer_but_not_weird():
    for name, lost in (("Phantasmal Killer", 12), ("Weird", 0)):
        table = duel(name, foe=creature("F", immune=("Frightened",)), at=(15, 5))
        assert table.use(name, "f", at=(15, 5)).turn_of("f").lost("f") == lost


def test_protection_from_evil_bars_a_new_fright_and_only_helps_against_an_old_one():
    ward, dread = "Protection from Evil and Good", Give(condition("Frightened", ends_on_save="end", save="wis"))
    fiend = creature("F", tags=("fiend",), repertoire=(Power("Glare", (dread,), check=True, save="avoid"),))
    assert duel(ward, foe=fiend).use(ward, "a").turn_of("f").use("Glare", "a", a=[1, 1]).effects("a") == {ward}
    for d20s, stays in (([1, 1], True), ([1, 20], False)):
        table = duel(ward, foe=fiend).turn_of("f").use("Glare", "a").end().use(ward, "a").end().end(a=d20s)
        assert ("Frightened" in table.effects("a")) == stays


def test_true_seeing_is_not_fooled_by_blur():
    table = duel("Blur", foe=mage("True Seeing").but(attack=5)).use("Blur").turn_of("f").use("True Seeing", "f")
    assert table.turn_of("f").attack("m", f=[18, 2]).lost("m") == 5


def test_light_allows_the_unwilling_a_save():
    assert duel("Light").use("Light", "f", option="Unwilling", f=[15]).effects("f") == set()
    assert duel("Light").use("Light", "a", a=[20]).effects("a") == {"Light"}


def test_a_hunter_searches_with_advantage():
    table = duel("Hunter's Mark").use("Hunter's Mark", "f").use("Hunter's Mark: search")
    assert any("advantage" in event.detail for event in table.fight.latest_events)


def test_harm_is_a_disease_that_can_be_cured():
    table = duel("Harm", "Lesser Restoration").use("Harm", "f").turn_of("m")
    assert (table["f"].full_hp, table.use("Lesser Restoration", "f", option="Disease")["f"].full_hp) == (58, 100)


def test_a_divine_word_goes_by_hp_and_sends_a_fiend_home():
    foes = {f"f{hp}": (creature("F", hp), (8, y)) for y, hp in enumerate((51, 50, 40, 30, 20), 2)}
    table = duel("Divine Word", foe=creature("Fiend", tags=("fiend",)), **foes).use("Divine Word", "f", *foes)
    assert [len(table.effects(key)) for key in foes][:4] == [0, 1, 2, 3]
    assert table["f"].left and table["f20"].hp == 0


def test_mass_heal_shares_out_seven_hundred_hp():
    giants = {key: (creature(key, 500), (0, y)) for y, key in enumerate("bc")}
    table = duel("Mass Heal", **giants).hurt("b", 400).hurt("c", 400).use("Mass Heal", "b", "c")
    assert (table.lost("b"), table.lost("c")) == (0, 100)


def test_a_word_of_recall_takes_the_caster_and_its_friends_away():
    table = duel("Word of Recall", b=(creature("B"), (0, 0))).use("Word of Recall", "a")
    assert [table[key].left for key in "mab"] == [True, True, False]


def test_a_feast_fortifies_and_the_raised_recover_by_one_with_each_rest():
    def at_leisure(name):
        power = spells().power(name, CASTER).but(lengthy=False)
        caster = creature("M", repertoire=(power,), counters=CASTER.counters)
        return Table(m=(caster, (5, 5)), a=(creature("A"), (5, 6)), f=(creature("F"), (9, 9)))

    fed = at_leisure("Heroes' Feast").use("Heroes' Feast", "a")["a"]
    assert fed.hp == 106 and fed.is_immune_to("Frightened")
    table = at_leisure("Raise Dead").hurt("a", 200).use("Raise Dead", "a")
    after = rested(engine.kernel.game.game_of(table.fight.state), table["a"])
    assert [sum(roll.by for effect in unit.acting for roll in effect.rolls) for unit in (table["a"], after)] == [
        -4,
        -3,
    ]
