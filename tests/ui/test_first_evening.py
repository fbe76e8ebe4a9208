"""What a GM who has read nothing meets in a first evening of Mage Wars or Entwined."""

import pytest

import engine
from engine import Add, Fight, Recruit, Start, new_encounter
from engine.kernel.game import GAMES
from engine.systems.entwined.starters import EFFECTS
from tests.browser.table import expect


def empty(game):
    return Fight.of(new_encounter(game, seed=3))


def lined_up(game, **cast):
    """Starters in a row, by name with their sides. Their ids are their names."""
    sheets = {sheet.name: sheet for sheet in GAMES[game].forms.starters}
    recruits = (Recruit(sheets[name], side, at=(x, 2), id=name) for x, (name, side) in enumerate(cast.items(), 2))
    return empty(game).do(Add(tuple(recruits)))


def started(fight, *rolls):
    return fight.do(engine.Configure(real_dice=True)).do(Start(), rolls).do(engine.Configure(real_dice=False))


def sides(table):
    return {unit["name"]: unit["side"] for unit in table.units()}


@pytest.mark.parametrize("game", ["mage-wars", "entwined", "any-game"])
def test_a_starter_monster_is_a_foe_until_the_gm_chooses_a_side(visit, game):
    forms = engine.game_of(empty(game).state).forms
    assert set(forms.starter_heroes) < {sheet.name for sheet in forms.starters}
    hero, table = forms.starter_heroes[0], visit(empty(game))
    table.press("Add creatures", f"Add 1 {hero}", "Add 1 Goblin")
    expect(table.dialog).to_contain_text("Added 1 × Goblin to the foes.")
    assert sides(table) == {hero: "party", "Goblin": "foes"}
    table.press("Party", "Add 1 Goblin", "Foes")
    assert sorted(sides(table).values()) == ["foes", "party", "party"]
    assert table.dialog.locator("h3").all_text_contents() == ["Starter foes", "Starter heroes"]


def test_the_dock_says_which_side_is_missing_and_offers_a_rest_after_the_fight(visit):
    table = visit(empty("mage-wars"))
    dock = table.page.locator("#dock")
    expect(dock).to_contain_text("Add the party and its foes.")
    table.press("Add creatures", "Add 1 Knight", "Done")
    expect(dock).to_contain_text("The party is here. Add its foes.")
    table.press("Add creatures", "Add 1 Goblin", "Done", "Start")
    table.menu("End the fight")
    table.press("Close", "Rest", "Take a long rest", "Done", "Next encounter…", "Go on")
    assert sides(table) == {"Knight": "party"}


def test_a_roster_says_which_numbers_it_assumes(visit):
    table = visit(empty("mage-wars"))
    table.give("foes.csv", b"Name,HP,DV\nEel,9,14\n")
    expect(table.dialog).to_contain_text("as on a new sheet (Speed 10, AV 40)")


def test_the_map_dialog_offers_to_resize_only_for_another_size(visit):
    table = visit(empty("entwined"))
    table.press("Map", "Grass", "Done")
    table.press("Undo")
    assert table.button("Undo").is_disabled() and not table.dialog.is_visible()


def test_an_entwined_sheet_shows_its_skills_and_a_new_one_asks_for_them(visit):
    table = visit(lined_up("entwined", Warden="party"))
    table.hit(table.unit("Warden"))
    table.hit(table.page.locator("#prompt").get_by_role("button", name="Sheet", exact=True))
    expect(table.page.locator("#panel")).to_contain_text("Melee 9, power 5, disarm 4, dodge 3, aggro 6")
    table.press("Add creatures", "New sheet")
    table.fill("Unnerve", "4")
    expect(table.dialog).to_contain_text("Unnerve 4")


def test_a_shared_turn_names_who_else_acts_and_what_upkeep_is_due(visit):
    fight = lined_up("entwined", Warden="party", Goblin="foes").do(engine.AddEffect(("Warden",), EFFECTS[0]))
    table = visit(started(fight, 9, 9))
    expect(table.page.locator("#dock")).to_contain_text("Shared with Goblin")
    expect(table.offer("Begin")).to_contain_text("Poisoned")
    table.press("End turn")
    expect(table.alert).to_contain_text("Warden's turn starts with Poisoned: choose Begin, or Wait.")


def test_odds_call_no_sure_thing_a_hit_and_no_cure_an_attack(visit):
    table = visit(started(lined_up("entwined", Mender="party", Goblin="foes"), 20, 9))
    table.act("Renew")
    assert table.page.locator("#prompt .target").first.inner_text().split()[2:] == ["to", "succeed"]
    table = visit(started(lined_up("mage-wars", Mage="party", Goblin="foes"), 19, 1))
    table.act("Spark")
    assert table.page.locator("#prompt .target").inner_text().split() == ["Goblin", "5.5", "damage"]


def test_a_slow_cast_is_continued_from_the_dock_and_not_begun_again(visit):
    table = visit(started(lined_up("mage-wars", Mage="party", Goblin="foes"), 19, 1))
    table.act("Fireball")
    table.tap((6, 2), (6, 2))
    labels = table.page.locator("#dock .offer b").all_inner_texts()
    assert "Continue Fireball" in labels and "Fireball" not in labels


def test_a_roll_is_cleared_by_the_next_deed_that_has_none(visit):
    table = visit(started(lined_up("mage-wars", Duellist="party", Ogre="foes"), 19, 1))
    screen = table.players()
    table.act("Rapier", "Ogre")
    screen.heard(table)
    assert [each.page.locator("[data-roll]").count() for each in (table, screen)] == [1, 1]
    table.drag((2, 2), (2, 5))
    screen.heard(table)
    assert [each.page.locator("[data-roll]").count() for each in (table, screen)] == [0, 0]


@pytest.mark.parametrize(
    ("game", "hero", "word"), [("entwined", "Warden", "unconscious"), ("mage-wars", "Mage", "slain")]
)
def test_the_fallen_are_called_what_their_game_calls_them(visit, game, hero, word):
    fight = started(lined_up(game, **{hero: "party"}, Goblin="foes"), 19, 1)
    table = visit(fight.do(engine.ChangeHp((hero, "Goblin"), -99)))
    screen = table.players()
    table.press("End the fight")
    screen.heard(table)
    assert table.dialog.locator("table").inner_text().count(word) == 2
    assert screen.page.locator(".summary").inner_text().count(word) == 2


@pytest.mark.parametrize(
    ("starter", "fact"),
    [
        ("Knight", "Greatsword: the first attack costs 1 action, then 2 actions each"),
        ("Duellist", "Rapier: 1 action an attack"),
        ("Duellist", "Dagger: the first two attacks are free, then two for each action"),
        ("Goblin", "Knife: the first attack is free, then two for each action"),
    ],
)
def test_a_weapon_says_what_its_attacks_cost(starter, fact):
    state = lined_up("mage-wars", **{starter: "party"}).state
    assert fact in engine.game_of(state).forms.facts(state.units[starter].sheet, state.settings)


def test_a_rename_is_logged_with_both_names():
    fight = lined_up("entwined", Warden="party")
    sheet = fight.state.units["Warden"].sheet
    step = fight.step(engine.Edit("Warden", sheet=sheet.but(name="Wat")))
    assert [event.text for event in step.events] == ["Warden is now called Wat."]
