"""Heroes, conditions, the fallen and areas can each be told apart, and their looks tell no secret."""

import re

import pytest

import engine
from engine import mage_wars
from engine.kernel.game import conditions_of
from engine.model.effects import Effect
from engine.model.natures import nature_of_effect, nature_of_power
from engine.model.powers import Power
from engine.rules.powers.results import Damage, Give, Heal
from engine.samples import NAMES, sample
from engine.visibility.badges import effect_icon
from tests.browser.table import expect
from tests.support import arena, fighting
from tools.icons import sprite


def liveries(table):
    units = table.attributes("[data-unit]")
    return {unit["data-name"]: found[0] for unit in units if (found := re.search(r"livery-\d", unit["class"]))}


def test_eight_heroes_have_eight_colours_which_outlast_a_new_name_and_reach_the_players(visit):
    heroes = {key: (mage_wars.Sheet(f"Hero {key}"), "party", (x, 1)) for x, key in enumerate("abcdefgh")}
    fight = arena("mage-wars", **heroes, z=(mage_wars.Sheet("Orc"), "foes", (3, 3)))
    before = fight.state.units["a"].colour
    table = visit(fight.do(engine.Edit("a", sheet=mage_wars.Sheet("Ash"))))
    worn = liveries(table)
    assert len(set(worn.values())) == len(worn) == 8 and worn["Ash"] == f"livery-{before}"
    assert liveries(table.players()) == worn


def test_a_hero_has_the_same_colour_on_another_map():
    colours = [{u.name: u.colour for u in sample(name).state.units.values()} for name in ("mage-wars", "dungeon")]
    assert all(colours[0][name] == colours[1][name] > 0 for name in ("Kestrel", "Sir Aldric", "Maelis"))


@pytest.mark.parametrize("name", NAMES[:4])
def test_each_condition_has_an_icon_of_its_own_that_the_page_has(name):
    conditions = conditions_of(sample(name).state)
    icons, shipped = {effect_icon(each) for each in conditions}, sprite()
    assert len(icons) == len(conditions) and all(f'"i-{icon}"' in shipped for icon in icons)


def test_the_dying_wear_their_death_saves_and_the_dead_leave_the_players_order(visit):
    fight = sample("fifth-edition").do(engine.ChangeHp(["u2"], -38)).do(engine.ChangeHp(["u2"], -1))
    table = visit(fight.do(engine.ChangeHp(["u5"], -7)))
    players = table.players()
    for screen in (table, players):
        expect(screen.unit("Wren")).to_have_attribute("data-fate", "dying")
        expect(screen.unit("Wren").locator(".tally i")).to_have_count(6)
        expect(screen.unit("Wren").locator(".tally .failed")).to_have_count(1)
        expect(screen.unit("Goblin 1")).to_have_attribute("data-fate", "dead")
    expect(players.chip("Goblin 2")).to_have_count(1)
    expect(players.chip("Goblin 1")).to_have_count(0)


@pytest.mark.parametrize(
    ("name", "results", "nature"),
    [
        ("Blast", (Damage(type="fire"),), "fire"),
        ("Blast", (Damage(type="bludgeoning"), Damage(type="cold")), "cold"),
        ("Frost nova", (Damage(),), "cold"),
        ("Sweep", (Damage(), Give(effect=Effect("Held", bars=("move",)))), "harm"),
        ("Healing flame", (Heal(),), "healing"),
        ("Web", (Give(effect=Effect("Held", bars=("move",))),), "hindrance"),
    ],
)
def test_a_power_is_coloured_by_what_it_does(name, results, nature):
    assert nature_of_power(Power(name, results)) == nature


def test_a_zone_is_coloured_by_what_it_does():
    effects = Effect("It", damage="1d6", damage_type="acid"), Effect("It", hp=2), Effect("It", obscures=True)
    assert list(map(nature_of_effect, effects)) == ["poison", "healing", "mist"]


def test_players_get_no_shape_that_starts_under_fog():
    fight = fighting("mage-wars").do(
        engine.AddZone(engine.Zone(engine.Template("circle", (6, 2), 3), mage_wars.Effect("It")))
    )
    grid = fight.state.board.grid
    edge, middle = (engine.players_view(fight.do(engine.SetFog("painted", grid.box(0, 0, n, 9)))) for n in (5, 7))
    assert edge.zones[0].squares and not edge.zones[0].templates
    assert [each.origin for each in middle.zones[0].templates] == [(6, 2)]


def test_the_colour_of_a_foes_aura_tells_nothing_of_its_powers():
    def seen(kind):
        aura = mage_wars.Effect("Halo", aura=2, aura_for="enemies", powers=(Power("Sear", (Damage(type=kind),)),))
        return engine.players_view(fighting("mage-wars").do(engine.AddEffect(["b"], aura))).zones

    assert seen("fire") == seen("earth") != ()


def test_an_area_has_its_colour_while_it_is_aimed_and_as_it_lands(visit):
    ball = Power("Ball", (Damage(type="fire"),), "ability", aim="square", area="circle", area_size=1)
    table = visit(fighting("mage-wars", squares=((0, 0), (5, 5)), sheet={"repertoire": (ball,)}))
    players = table.players()
    table.act("Ball")
    table.page.mouse.move(*table.point((5, 5)))
    players.heard(table)
    for screen in (table, players):
        expect(screen.page.locator("#area .area.fire .rim")).to_have_count(1)
    table.tap((5, 5))
    table.keys("Enter")
    expect(table.page.locator(".burst .area.fire")).to_have_count(1)


def test_the_gm_lays_scenery_which_players_see_and_a_tap_in_play_passes_through(visit):
    table = visit(fighting("mage-wars"))
    table.menu("Map and mat")
    table.press("Props", "Add scenery", "Tree", "Larger", "Done with props")
    tree = table.fight().state.board.decals[0]
    assert (tree.scenery, tree.width) == ("tree", 3)
    expect(table.players().page.locator("[data-prop] path")).to_have_count(4)
    table.tap(tree.square)
    expect(table.button("Done with props")).to_have_count(0)


def test_the_picker_draws_every_kind_of_scenery(visit):
    table = visit(fighting("mage-wars"))
    table.menu("Map and mat")
    table.press("Props", "Add scenery")
    assert table.page.locator(".scenery .button").count() == table.page.locator(".scenery svg > g").count() == 19


@pytest.mark.parametrize("name", ["Ash", "Player 1"])
def test_the_gm_chooses_a_heros_colour_which_is_kept_and_reaches_the_players(visit, name):
    hero, foe = (mage_wars.Sheet(name), "party", (1, 1)), (mage_wars.Sheet("Orc"), "foes", (3, 3))
    table = visit(arena("mage-wars", a=hero, z=foe))
    before = liveries(table)
    table.hit(table.unit("Orc"))
    table.press("Sheet")
    expect(table.button("Pink")).to_have_count(0)
    table.hit(table.unit(name))
    table.press("Pink", "Green", "Green", "Undo")
    expect(table.button("Pink")).to_have_attribute("aria-pressed", "true")
    table.reload()
    assert liveries(table) == liveries(table.players()) == {name: "livery-6"} != before
