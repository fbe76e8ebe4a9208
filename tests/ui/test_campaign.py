"""Campaigns on the page: making one, its one party, and the party's way from one encounter to another (X18)."""

import lxml.html
import pytest

import engine
from engine.commands.edit_map import Draw
from engine.commands.groups import SetGroup
from engine.formats import backups
from engine.kernel.game import GAMES, TITLES
from engine.model.units import Group
from tests.browser.table import expect
from tests.campaigns import (
    edit_hero,
    everything,
    founded,
    go_on,
    go_to,
    hurt,
    listing,
    look_at,
    names,
    presence,
    sheets,
)
from tests.support import arena, box, cast

SHEET = engine.mage_wars.Sheet


def road():
    return cast("mage-wars").do(engine.ChangeHp(("a",), -7)).renamed("Road")


def crypt():
    fight = arena("mage-wars", engine.Board(20, 12), g=(SHEET("Ghoul"), "foes", (15, 5)))
    return fight.do(Draw(walls=box(12, 2, 6, 6))).do(engine.SetFog("sight")).renamed("Crypt")


def with_others(visit, *others):
    """With the road open."""
    table = visit(road())
    table.saved()
    home = table.page.url
    for fight in others:
        table.give("prepared.inchmat.json", backups.write([engine.save(fight)], (), {}))
    table.visit(home)
    return table


@pytest.fixture
def table(visit):
    """The campaign Barrows, with A and Bo in the encounter Road."""
    return founded(visit)


@pytest.mark.parametrize("game", TITLES)
def test_a_new_encounter_takes_its_campaigns_game_rules_and_party(visit, game):
    table, heroes = visit(), sorted(sheet.name for sheet in GAMES[game].forms.starters[:2])
    table.menu("New encounter")
    table.press("New campaign", TITLES[game])
    table.fill("The campaign is called", "Barrows")
    table.press("Create", *(f"Add 1 {name}" for name in heroes), "Done")
    table.menu("Settings")
    if game == "any-game":
        table.hit(table.dialog.locator(".item").last)
    else:
        table.dialog.get_by_label("Cover").check()
    table.press("Save")
    hurt(table, heroes[0], 3)
    hp, rules = table.hp(heroes[0]), table.fight().state.settings
    table.menu("New encounter")
    table.press("Create", "Done")
    table.reload()
    state = table.fight().state
    assert (state.game, state.settings, names(table), table.hp(heroes[0])) == (game, rules, heroes, hp)
    assert table.exported().campaigns[0].settings == rules != GAMES[game].settings()
    assert listing(table)["Barrows"] == ["New encounter", "New encounter"]


def test_encounters_are_filed_searched_and_taken_out_and_a_campaign_is_renamed(visit):
    table = with_others(visit, crypt(), cast("entwined").renamed("Duel"))
    table.menu("Encounters")
    table.press("Campaign for Road")
    table.fill("A new campaign called", "Barrows")
    table.press("OK", "Campaign for Duel")
    expect(table.button("Barrows")).to_have_count(0)
    table.press("Close", "Campaign for Crypt")
    table.fill("A new campaign called", "  BARROWS ")
    table.press("OK", "Rename the campaign Barrows")
    table.fill("Name", "<b>Hills</b>")
    table.press("OK")
    table.fill("Search the encounters", "hills cr")
    expect(table.dialog.locator(".item")).to_have_count(1)
    table.press("Close")
    table.reload()
    assert listing(table) == {"<b>Hills</b>": ["Crypt", "Road"], "In no campaign": ["Duel"]}
    table.menu("Encounters")
    table.press("Campaign for Crypt", "No campaign", "Campaign for Road", "No campaign")
    table.press("Erase the campaign <b>Hills</b>", "Erase it", "Close")
    assert listing(table) == {None: ["Crypt", "Duel", "Road"]} and table.hp("A") == 23


@pytest.mark.parametrize("in_campaign", [False, True])
def test_the_party_goes_to_a_prepared_map_and_back_with_its_wounds_and_is_not_doubled(visit, in_campaign):
    table = with_others(visit, crypt())
    if in_campaign:
        table.menu("Go to…")
        table.press("Start a campaign", "OK", "Close")
    players = table.players()
    go_to(table, "Crypt")
    players.heard(table)
    assert "Ghoul" not in players.page.content() and not table.fight().state.fog.revealed
    table.tap((3, 9))
    assert (table.at("A"), table.hp("A")) == ((3, 9), 23)
    table.press("Explore")
    players.heard(table)
    assert names(players) == ["A"]
    go_to(table, "Road", rested=True)
    assert names(table) == ["A", "B", "C"] and table.hp("A") == 30
    table.press("Undo")
    assert table.hp("A") == 23
    assert list(listing(table)) == ["Road" if in_campaign else None]


def test_go_to_pictures_each_map_of_this_game(visit):
    table = with_others(visit, cast("entwined").renamed("Duel"), crypt())
    for _ in ("sketched", "stored"):
        table.menu("Go to…")
        (card,) = lxml.html.fromstring(table.dialog.inner_html()).find_class("destination")
        assert card.findtext("b") == "Crypt" and "M12.0 2.0L18.0 2.0" in card.find_class("lines")[0].get("d")
        table.press("Close")
        table.reload()


def test_a_new_encounter_on_this_map_keeps_the_foes_not_met(visit):
    fight = road().do(SetGroup(("c",), Group("Lurkers"))).do(engine.Start())
    table = visit(fight.do(engine.ChangeHp(("b",), -999)))
    table.menu("Go to…")
    expect(table.dialog).to_contain_text("Left behind: C.")
    table.dialog.get_by_label("Stay on this map").check()
    expect(table.dialog).to_contain_text("Kept: C.")
    table.press("Go on")
    state = table.fight().state
    assert (state.name, list(state.units), state.units["c"].group) == ("Road 2", ["a", "c"], Group("Lurkers"))


def test_a_renamed_and_levelled_hero_is_the_same_everywhere_and_in_the_library(table):
    table.give("a.inchmat.json", backups.write(sheets=[SHEET("A", av=0, dv=0)]))
    go_on(table)
    edit_hero(table, "A", Name="Ash", HP="40")
    assert sheets(table) == [("Ash", 40)]
    look_at(table, "Road")
    assert (names(table), table.hp("Ash")) == (["Ash", "Bo", "Orc"], 40)
    table.press("Add creatures", "Edit Ash")
    table.fill("Name", "Ashen")
    table.press("Save", "Done")
    assert names(table) == ["Ashen", "Bo", "Orc"]
    go_to(table, "Road 2")
    table.reload()
    assert names(table) == ["Ashen", "Bo"] and sheets(table) == [("Ashen", 40)]


def test_a_hero_who_was_renamed_before_the_campaign_began_is_not_doubled_in_an_older_encounter(visit):
    table = visit(road())
    table.saved()
    go_on(table)
    edit_hero(table, "A", Name="Ash")
    table.menu("Go to…")
    table.press("Start a campaign", "OK", "Close")
    go_to(table, "Road")
    assert names(table) == ["Ash", "B", "C"]
    assert [hero.name for hero in table.exported().campaigns[0].party()] == ["Ash"]


def test_looking_at_a_past_fight_shows_it_as_it_was_and_changes_nothing(table):
    table.press("Start")
    hurt(table, "A", 10)
    table.menu("End the fight")
    table.press("Close")
    go_on(table)
    hurt(table, "A", 5)
    before = backups.read(everything(table))
    look_at(table, "Road")
    assert table.hp("A") == 20
    assert backups.read(everything(table)) == before
    table.press("Undo", "Undo")
    expect(table.page.get_by_text("A later change to A still holds in the campaign.")).to_be_visible()
    assert table.hp("A") == 30
    go_to(table, "Road 2")
    assert table.hp("A") == 15


def test_two_tabs_share_the_party_as_they_play(table):
    first = table.page.url
    go_on(table)
    table.saved()
    other = table.again(first)
    hurt(table, "A", 4)
    table.saved()
    expect(other.unit("A")).to_have_attribute("data-hp", "26")
    edit_hero(other, "A", Name="Ash")
    hurt(other, "Bo", 2)
    other.saved()
    expect(table.unit("Bo")).to_have_attribute("data-hp", "28")
    table.press("Undo")
    table.saved()
    expect(other.unit("Ash")).to_have_attribute("data-hp", "30")
    table.reload()
    assert (table.hp("Ash"), table.hp("Bo")) == (30, 28)


def test_a_hero_sits_out_comes_back_and_leaves(table):
    go_on(table)
    hurt(table, "Bo", 6)
    presence(table, "Bo", "Sits out")
    go_to(table, "Road", rested=True)
    assert names(table) == ["A", "Orc"]
    presence(table, "Bo", "Plays")
    assert table.hp("Bo") == 24
    presence(table, "A", "Has left")
    table.press("Undo")
    go_on(table)
    assert names(table) == ["A", "Bo"]
    presence(table, "A", "Has left")
    table.menu("Party")
    table.press("Forget A", "Forget the hero", "Add a hero", "Add 1 Mage", "Done")
    assert [member.name for member in table.exported().campaigns[0].members.values()] == ["Bo", "Mage"]
    go_to(table, "Road")
    assert names(table) == ["Bo", "Mage", "Orc"]


def test_the_party_is_brought_into_an_encounter_that_was_opened_without_it(table):
    go_on(table)
    presence(table, "Bo", "Has left")
    table.menu("Party")
    table.press("Add a hero", "Add 1 Mage", "Done")
    look_at(table, "Road")
    table.menu("Go to…")
    table.press("Bring them here")
    assert names(table) == ["A", "Mage", "Orc"]


def test_a_link_to_a_campaigns_encounter_is_played_alone(table):
    home = table.page.url
    table.menu("Link for another GM")
    table.visit("#" + table.dialog.locator("textarea").input_value().partition("#")[2])
    hurt(table, "A", 9)
    table.visit(home)
    assert table.hp("A") == 30


def test_an_encounter_opens_alone_if_its_campaign_is_damaged_and_a_backup_mends_that(table):
    go_on(table)
    backup = table.download("Export")
    table.store("sheets", f"campaign:{table.fight().state.campaign}", '{"version":3,"revi')
    table.reload()
    expect(table.alert).to_contain_text("open without its campaign")
    table.give("backup.inchmat.json", backup)
    assert listing(table) == {"Barrows": ["Road", "Road 2"]}
    hurt(table, "A", 1)
    look_at(table, "Road")
    assert table.hp("A") == 29
