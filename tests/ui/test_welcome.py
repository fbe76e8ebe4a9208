"""The card of a first visit, and its guided turn."""

import pytest

from engine import samples
from tests.browser.table import expect


def card(table):
    return table.page.locator("#welcome")


def is_welcomed(table):
    return bool(table.page.locator("#welcome *").count())


def lesson(table):
    return card(table).locator("h2").inner_text()


def pointed(table):
    found = table.page.locator("[data-pointed]")
    return found.count() and (found.get_attribute("aria-label") or found.inner_text())


def end_turns_until_a_foe_is_up(table):
    while pointed(table) == "End turn":
        expect(card(table)).to_contain_text(f"{table.actor()} is of the party")
        table.press("End turn")


def test_a_first_visit_is_welcomed_until_the_card_is_closed(visit):
    table = visit("")
    for words in ("Inchmat", "battlemat", "a sample fight of Mage Wars"):
        expect(card(table)).to_contain_text(words)
    table.drag((7, 7), (8, 7))
    table.reload()
    assert is_welcomed(table) and table.at("Kestrel") == (8, 7) and not table.dialog.is_visible()
    table.press("Close the welcome")
    assert not is_welcomed(table)
    table.reload()
    assert not is_welcomed(table)
    table.visit("./")
    assert not is_welcomed(table)
    table.menu("Welcome")
    assert is_welcomed(table) and not table.dialog.is_visible()


@pytest.mark.parametrize("address", ["entwined", "no-such-sample", samples.sample("entwined")], ids=type)
def test_an_address_that_names_a_fight_is_not_welcomed(visit, address):
    table = visit(address)
    assert not is_welcomed(table)
    table.reload()
    assert not is_welcomed(table)


def test_the_player_screen_has_no_card(visit):
    table = visit("")
    assert not is_welcomed(table.players()) and is_welcomed(table)


def test_the_card_offers_every_sample_and_stays_beside_the_one_chosen(visit):
    table = visit("")
    table.press("Samples and backups")
    expect(card(table).locator(".samples button")).to_have_text(list(map(samples.title_of, samples.NAMES)))
    table.press("Entwined sample")
    table.reload()
    assert table.actor() == "Brannoc"
    expect(card(table)).to_contain_text("a sample fight of Entwined")


def test_a_fight_of_ones_own_ends_the_welcome_and_is_never_taught_on(visit):
    table = visit("")
    table.press("Your own fight", "Close")
    assert is_welcomed(table)
    table.press("Your own fight", "Entwined", "Create", "Close")
    assert not is_welcomed(table)
    own = table.page.url
    table.menu("Welcome")
    expect(card(table)).not_to_contain_text("sample fight")
    table.press("Guided turn")
    assert table.page.url != own and table.actor() == "Brannoc" and lesson(table) == "Walk up and attack"


@pytest.mark.parametrize(
    ("game", "unit", "foe"), [("Mage Wars PnP", "Kestrel", "Snik"), ("Entwined", "Brannoc", "Gnaw")]
)
def test_the_guided_turn_advances_as_the_real_controls_are_used(visit, game, unit, foe):
    table = visit("")
    table.press(f"{game} sample", "Guided turn")
    expect(card(table)).to_contain_text(f"Drag {unit} onto {foe}")
    expect(table.page.locator("#pointing circle")).to_have_count(2)
    table.drag(table.at(unit), table.at(foe))
    assert (lesson(table), pointed(table)) == ("End the turn", "End turn")
    expect(table.page.locator("#pointing circle")).to_have_count(0)
    table.press("End turn")
    assert lesson(table) == "Let the foes play"
    end_turns_until_a_foe_is_up(table)
    assert pointed(table) == "Play foes"
    table.press("Play foes")
    table.until(card(table).get_by_text("Take it back"))
    assert pointed(table) == "Undo"
    table.press("Undo")
    assert lesson(table) == "You are ready" and not pointed(table)
    table.press("Keep playing")
    table.reload()
    assert not is_welcomed(table)


def test_the_guided_turn_by_keys_alone(visit):
    table = visit("")
    table.press("Guided turn")
    table.keys(*["ArrowDown"] * 2, *["ArrowRight"] * 5, "Enter", "e", "e", "f")
    table.until(card(table).get_by_text("Take it back"))
    table.keys("Control+z")
    assert lesson(table) == "You are ready"


def test_the_guided_turn_survives_wrong_taps_an_undo_and_a_reload(visit):
    table = visit("")
    table.press("Guided turn", "End turn")
    assert lesson(table) == "Walk up and attack"
    expect(card(table)).to_contain_text("Maelis")
    table.press("Undo", "Marker", "Put the tool away")
    table.drag((7, 7), (8, 7))
    expect(card(table)).to_contain_text("Drag Kestrel onto Snik")
    table.drag((8, 7), (12, 9))
    table.press("Undo")
    table.reload()
    assert (lesson(table), pointed(table)) == ("End the turn", "End turn")
    table.menu("End the fight")
    table.press("Close")
    assert pointed(table) == "Undo"
    table.press("Undo", "Skip this step")
    assert lesson(table) == "Let the foes play"
    table.menu("Welcome")
    table.reload()
    assert lesson(table) == "Inchmat"
    table.press("Guided turn", "Leave the guided turn")
    assert not is_welcomed(table) and not table.page.locator("[data-pointed], #pointing").count()
