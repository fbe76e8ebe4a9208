"""A player's own sheet on their phone: at all times, with notes, a portrait and proposals."""

import pytest

import engine
from engine.commands.edit_units import Edit
from tests.browser.table import expect
from tests.support import arena, cast, fighting, picture
from tests.ui.test_players import _no_real_connection, invite, join, requests, table_for  # noqa: F401

GAMES = ["mage-wars", "entwined", "any-game"]


def with_secret_notes(fight):
    return fight.do(Edit("a", fight.state.units["a"].sheet.but(notes="Secretly a doppelganger")))


def propose(phone, label, value):
    phone.press("Propose a change")
    phone.fill(label, value)
    phone.press("Send to the GM")


@pytest.mark.parametrize("game", GAMES)
def test_the_sheet_shows_while_the_gm_sets_up_and_nothing_else_does(visit, game):
    fight = with_secret_notes(cast(game))
    foe = fight.state.units["b"]
    gm, phone = table_for(visit, fight.do(Edit("b", foe.sheet.but(name="Lurker"))), "A")
    expect(phone.page.locator("#lobby")).to_contain_text("setting the scene")
    phone.hit(phone.page.locator("#lobby button.primary"))
    full = fight.state.units["a"].hp
    expect(phone.dialog).to_contain_text(f"{full}/{full}")
    heard = phone.page.content() + "".join(gm.browser.said)
    assert "Lurker" not in heard and "doppelganger" not in heard and fight.state.name not in heard
    gm.press("Start")
    expect(phone.dialog).to_contain_text(f"{full}/{full}")
    assert phone.at("Lurker")


@pytest.mark.parametrize("game", GAMES)
def test_the_gm_accepts_a_change_with_one_tap_and_keeps_their_own_notes(visit, game):
    gm, phone = table_for(visit, with_secret_notes(fighting(game)), "A")
    phone.press("My sheet")
    propose(phone, "HP", "77")
    expect(phone.dialog).to_contain_text("waits for the GM")
    propose(phone, "Name", "Alba")
    expect(requests(gm)).to_contain_text("→ 77")
    expect(requests(gm)).to_contain_text("Name: A → Alba")
    assert gm.fight().state.units["a"].name == "A"
    gm.press("Accept")
    sheet = gm.fight().state.units["a"].sheet
    assert (sheet.name, sheet.hp, sheet.notes) == ("Alba", 77, "Secretly a doppelganger")
    expect(phone.dialog).to_contain_text("77/77")
    expect(phone.dialog).to_contain_text("Alba")


def test_a_change_that_is_turned_down_is_gone(visit):
    gm, phone = table_for(visit, fighting("mage-wars"), "A")
    phone.press("My sheet")
    propose(phone, "HP", "77")
    gm.press("No")
    expect(phone.dialog).to_contain_text("The GM says no")
    propose(phone, "Name", "Alba")
    assert "77" not in requests(gm).inner_text()


def test_hiding_the_table_leaves_a_half_written_proposal_alone(visit):
    gm, phone = table_for(visit, fighting("entwined"), "A")
    phone.press("My sheet", "Propose a change")
    phone.fill("HP", "77")
    gm.press("Invite players")
    gm.page.get_by_label("Hide the table from them").check()
    phone.press("Send to the GM")
    gm.press("Accept")
    expect(phone.dialog).to_contain_text("77/77")
    expect(phone.page.locator("#lobby")).to_contain_text("setting the scene")


def test_a_portrait_reaches_the_table_once_accepted(visit):
    gm, phone = table_for(visit, cast("any-game"), "A")
    phone.hit(phone.page.locator("#lobby button.primary"))
    phone.give("me.png", picture())
    expect(requests(gm).locator("img")).to_be_attached()
    gm.press("Accept")
    assert gm.fight().state.units["a"].sheet.portrait
    phone.until(phone.dialog.locator(".token img, .token image"))


def test_a_file_that_is_no_picture_is_refused(visit):
    gm, phone = table_for(visit, fighting("any-game"), "A")
    phone.press("My sheet")
    phone.give("me.png", b"not a picture")
    expect(phone.dialog).to_contain_text("The image is")
    assert not requests(gm).inner_text()


def test_notes_reach_the_gm_and_no_other_player(visit):
    gm = visit("mage-wars")
    link = invite(gm)
    phone, other = join(gm, link, "Kestrel"), join(gm, link, "Maelis", "Bo")
    phone.press("My sheet", "Notes")
    phone.fill("Your notes", "Maelis owes me 5 gold")
    phone.press("Close")
    phone.press("My sheet")
    expect(phone.dialog).to_contain_text("Saved with the GM")
    phone.page.reload()
    phone.ready()
    phone.press("My sheet", "Notes")
    expect(phone.dialog).to_contain_text("owes me")
    other.press("My sheet", "Notes")
    assert "owes me" not in other.page.content()


def test_a_hero_of_another_encounter_is_neither_asked_for_again_nor_shown_before_this_ones(visit):
    gm, phone = table_for(visit, cast("mage-wars"), "A")
    other = arena("entwined", w=(engine.entwined.Sheet("Wren"), "party", (0, 0)))
    gm.give("other.inchmat.json", engine.save(other))
    phone.press("Play someone else")
    phone.hit(phone.page.locator('[data-seat="Wren"]'))
    expect(requests(gm)).to_contain_text("Ann asks to play Wren.")
    gm.press("Let in")
    phone.press("Back to the table")
    phone.hit(phone.page.locator("#lobby button.primary"))
    expect(phone.dialog).to_contain_text("Wren")
