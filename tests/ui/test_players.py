"""Inviting players, and their own pages. tests/devices plays the real connection."""

import pytest

import engine
from engine.commands.edit_units import Hide
from engine.commands.exploring import Explore
from engine.formats import links
from engine.systems.any_game.fifth_edition import FIFTH_EDITION
from tests.browser.table import expect
from tests.support import fighting

RELAY = "ws://127.0.0.1:1"


@pytest.fixture(autouse=True)
def _no_real_connection(request):
    if request.config.getoption("--in-browser"):
        pytest.skip("WebRTC is tried only in a network namespace: see tests/devices")


def invite(gm):
    gm.press("Invite players", "Make the invitation")
    link = gm.page.locator("a[data-invite]").get_attribute("href")
    gm.press("Done")
    return link


def join(gm, link, unit, name="Ann"):
    phone = gm.device(link)
    phone.fill("Your name", name)
    phone.hit(phone.page.locator(f'[data-seat="{unit}"]'))
    gm.press("Let in")
    return phone


def table_for(visit, what="mage-wars", unit="Kestrel"):
    gm = visit(what)
    return gm, join(gm, invite(gm), unit)


def requests(gm):
    return gm.page.locator("#requests")


def test_nothing_is_dialled_until_the_gm_has_read_what_it_means(visit):
    gm = visit()
    gm.press("Invite players")
    for words in ("see their IP addresses", "encrypted", "TURN server", "cannot work on a phone"):
        expect(gm.dialog).to_contain_text(words)
    gm.fill("Nostr relay", "https://example.org")
    gm.press("Make the invitation")
    expect(gm.dialog).to_contain_text("begins with wss://")
    assert not gm.browser.connections
    gm.fill("Nostr relay", "wss://relay.example.org")
    gm.fill("TURN or STUN server", "turn:turn.example.org:3478")
    gm.fill("Its user name", "gm")
    gm.fill("Its password", "a&b c")
    gm.press("Make the invitation")
    link = gm.page.locator("a[data-invite]").get_attribute("href")
    room = gm.device(link).page.tab.connection.room
    assert link.startswith("http://127.0.0.1/#join=") and not room["identity"]
    assert (room["relay"], room["servers"][0]["credential"]) == ("wss://relay.example.org", "a&b c")


def test_a_relay_in_the_address_is_the_only_server_and_outlasts_a_reload(visit):
    gm = visit(f"?sample=mage-wars&relay={RELAY}")
    gm.reload()
    gm.press("Invite players")
    link = gm.page.locator("a[data-invite]").get_attribute("href")
    assert link.startswith(f"http://127.0.0.1/?relay={RELAY}#join=")
    for tab in (gm.page.tab, gm.device(link).page.tab):
        assert (tab.connection.room["relay"], tab.connection.room["servers"]) == (RELAY, [])


@pytest.mark.parametrize("fragment", ["#join=", "#join=abc", f"#join={'a' * 32}&relay=javascript:x"])
def test_a_damaged_invitation_says_so_and_dials_nobody(visit, fragment):
    phone = visit(fragment)
    expect(phone.page.locator("#lobby [role=alert]")).to_be_attached()
    assert not phone.browser.connections


def test_a_player_takes_a_turn_with_the_gms_reach_and_prices(visit):
    gm, phone = table_for(visit)
    for table in (gm, phone):
        table.hold((7, 7))
    assert phone.lit() >= gm.lit() and phone.lit()
    gm.release()
    gm.keys("Escape")
    phone.page.mouse.move(*phone.point((9, 7)), steps=2)
    phone.release()
    assert (gm.at("Kestrel"), phone.at("Kestrel"), phone.left("Actions")) == ((9, 7), (9, 7), gm.left("Actions"))
    phone.drag((9, 7), phone.at("Snik"))
    expect(gm.log).to_contain_text("Snik")
    expect(phone.page.locator("[data-roll]")).to_be_attached()
    phone.press("End turn")
    assert gm.actor() != "Kestrel" and not phone.button("End turn").count()
    expect(phone.log).to_contain_text(f"{gm.actor()}'s turn")


def test_no_secret_of_the_dungeon_is_sent_or_shown(visit):
    gm = visit("dungeon")
    secrets = [each["data-secret"] for each in gm.attributes("[data-secret]")]
    secrets += [unit["name"] for unit in gm.units() if unit["side"] != "party"]
    leader = gm.actor()
    phone = join(gm, invite(gm), leader)
    x, y = phone.at(leader)
    phone.drag((x, y), (x + 1, y))
    assert gm.at(leader) == (x + 1, y) and len(secrets) > 10
    heard = phone.page.content() + "".join(gm.browser.said)
    assert not [secret for secret in secrets if secret in heard]


def test_the_phone_buzzes_once_as_its_turn_comes(visit):
    gm, phone = table_for(visit, fighting("mage-wars").do(engine.EndTurn("a")), "A")
    gm.press("End turn")
    assert not phone.page.tab.buzzes
    gm.press("End turn")
    phone.drag((0, 0), (0, 1))
    assert len(phone.page.tab.buzzes) == 1


def test_anothers_miniature_moves_neither_by_drag_nor_by_keys(visit):
    gm, phone = table_for(visit, unit="Maelis")
    phone.drag((7, 7), (8, 7))
    phone.hit(phone.chip("Kestrel"))
    phone.keys("m")
    expect(phone.alert).to_contain_text("Kestrel is not yours")
    phone.keys("ArrowRight", "Enter", "e")
    assert (gm.at("Kestrel"), gm.actor()) == ((7, 7), "Kestrel")


def test_a_drag_that_is_too_long_offers_a_player_the_dash_that_pays_for_it(visit):
    fight = fighting("any-game", squares=((0, 0), (0, 5)), sheet={"speed": 30})
    gm, phone = table_for(visit, fight.do(engine.Configure(settings=FIFTH_EDITION)), "A")
    phone.drag((0, 0), (13, 0))
    assert "Ask the GM" in phone.alert.inner_text() and "Dash" not in phone.alert.inner_text()
    phone.drag((0, 0), (9, 0))
    phone.press("Dash (1 action)")
    assert gm.at("A") == phone.at("A") == (9, 0) and "The GM allows it" not in gm.log.inner_text()


def test_requests_are_answered_with_one_tap(visit):
    gm, phone = table_for(visit, fighting("mage-wars", squares=((0, 0), (0, 3))), "A")
    phone.drag((0, 0), (20, 0))
    phone.press("Ask the GM")
    expect(phone.alert).to_contain_text("Waiting for the GM")
    expect(requests(gm)).to_contain_text("That takes 20 squares")
    gm.press("Allow anyway")
    assert phone.at("A") == (20, 0)
    phone.press("Take back")
    gm.press("Take it back")
    phone.act("Flourish")
    expect(phone.dialog).not_to_contain_text("Level")
    phone.press("Move", "Do it")
    gm.press("Level 3")
    assert (phone.at("A"), phone.left("Flourish")) == ((0, 0), 3)
    phone.act("Stunt")
    phone.keys("Escape")
    phone.press("Take back")
    gm.press("No")
    expect(phone.alert).to_contain_text("The GM says no")


def test_a_phones_notice_goes_once_it_is_no_longer_true(visit):
    gm, phone = table_for(visit, fighting("mage-wars"), "A")
    phone.page.tab.connection.is_cut = True
    phone.press("End turn", "End turn")
    expect(phone.alert).to_contain_text("still on its way")
    phone.page.tab.connection.is_cut = False
    gm.browser.pass_time(2)
    assert (gm.actor(), phone.alert.inner_text()) == ("B", "")
    phone.hit(phone.chip("B"))
    phone.keys("m")
    expect(phone.alert).to_contain_text("not yours")
    gm.press("End turn", "End turn")
    expect(phone.alert).to_be_empty()


def test_a_player_types_real_dice(visit):
    gm, phone = table_for(visit, fighting("any-game"), "A")
    phone.press("Menu")
    phone.page.get_by_label("I roll real dice").check()
    gm.press("Allow")
    phone.act("Attack", "B")
    phone.type_rolls(18, 5)
    assert gm.hp("B") == 25 and not phone.dialog.is_visible()


def test_the_gm_is_asked_for_what_only_the_gm_rolls(visit):
    gm, phone = table_for(visit, fighting("entwined").do(engine.Configure(real_dice=True)), "A")
    phone.act("Sword", "B")
    phone.type_rolls(30, 12)
    gm.press("Roll")
    gm.type_rolls(1)
    assert gm.hp("B") < 30 and not gm.dialog.is_visible()


def test_a_players_move_leaves_the_gms_work_in_hand(visit):
    gm, phone = table_for(visit, fighting("mage-wars", squares=((0, 0), (5, 5))).do(Explore()), "A")
    gm.hold((5, 5), (6, 6))
    phone.drag((0, 0), (1, 0))
    gm.release()
    gm.menu("Settings")
    phone.drag((1, 0), (2, 0))
    assert (gm.at("B"), gm.at("A"), gm.dialog.is_visible()) == ((6, 6), (2, 0), True)


def test_a_ping_reaches_everyone_and_a_drag_measures(visit):
    gm, phone = table_for(visit)
    screen = gm.players()
    phone.press("Point: ping or measure")
    phone.hold((2, 2), (6, 2))
    expect(phone.page.locator("#tag")).to_contain_text("4 squares")
    phone.release()
    phone.tap((3, 3))
    assert [table.page.locator(".ping").count() for table in (gm, screen, phone)] == [1, 1, 1]


def test_a_tv_joins_as_a_player_screen_and_the_gms_own_shows_the_code(visit):
    gm = visit(fighting("mage-wars").do(Hide(("c",))))
    screen, tv = gm.players(), gm.device(invite(gm))
    tv.press("Be the player screen")
    gm.press("Let in", "Invite players", "Show on the player screen")
    expect(screen.page.locator("#cover .qr")).to_be_attached()
    gm.press("Done")
    expect(screen.page.locator("#cover .qr")).to_have_count(0)
    gm.hold((0, 0), (0, 2))
    assert tv.lit() == screen.lit() != set()
    gm.release()
    assert [(unit["name"], unit["at"]) for unit in tv.units()] == [("A", [0, 2]), ("B", [1, 0])]


def test_everyone_is_back_in_their_seat_after_either_reloads(visit):
    gm, phone = table_for(visit)
    phone.page.reload()
    phone.drag((7, 7), (8, 7))
    gm.reload()
    phone.drag((8, 7), (9, 7))
    assert gm.at("Kestrel") == (9, 7)
    expect(requests(gm)).to_be_empty()


def test_a_failed_connection_says_what_to_try_and_mends_by_itself(visit):
    gm, phone = table_for(visit)
    phone.page.tab.connection.is_cut = True
    gm.drag((7, 7), (8, 7))
    gm.browser.pass_time(6)
    expect(phone.alert).to_contain_text("Reconnecting")
    gm.browser.pass_time(12)
    expect(phone.page.locator("#lobby")).to_contain_text("Cannot reach the GM")
    phone.page.tab.connection.is_cut = False
    gm.browser.pass_time(10)
    expect(phone.page.locator("#lobby")).to_be_empty()
    assert phone.at("Kestrel") == (8, 7)


def test_the_gm_pauses_hands_over_removes_and_ends(visit):
    gm, phone = table_for(visit, unit="Maelis")
    other = join(gm, phone.page.url, "Sir Aldric", "<b>Bo")
    gm.press("Invite players", "Creatures of Ann", "Kestrel")
    expect(gm.dialog).to_contain_text("<b>Bo")
    assert phone.button("End turn").count()
    gm.page.get_by_label("Pause the players").check()
    expect(phone.page.locator("#dock")).to_contain_text("Paused")
    gm.press("Remove Ann", "Remove them")
    expect(phone.page.locator("#lobby")).to_contain_text("removed this device")
    gm.press("End the invitation", "End it")
    expect(other.page.locator("#lobby")).to_contain_text("has ended this invitation")
    gm.reload()
    assert not hasattr(gm.page.tab, "connection")


def test_players_see_nothing_of_an_encounter_that_is_being_set_up(visit):
    gm, phone = table_for(visit, fighting("mage-wars").do(Explore()), "A")
    gm.press("Set up")
    count = len(gm.browser.said)
    gm.drag((1, 0), (5, 5))
    expect(phone.page.locator("#lobby")).to_contain_text("setting the scene")
    assert len(gm.browser.said) == count
    gm.press("Start")
    expect(phone.page.locator("#lobby")).to_be_empty()
    assert phone.at("B") == (5, 5)


def test_a_sheet_is_sent_as_a_link_or_a_file(visit):
    player = visit()
    player.menu("Add creatures")
    player.press("New sheet")
    player.fill("Name", "Wren")
    player.press("Send")
    link, file = player.page.get_by_label("Link").input_value(), player.download("Export a file")
    by_link = visit("#" + link.partition("#")[2])
    expect(by_link.page.locator("#status")).to_contain_text("Wren is in your library")
    by_link.menu("Add creatures")
    assert by_link.button("Add 1 Wren").count()
    by_file = visit()
    by_file.give("wren.inchmat.json", file)
    by_file.menu("Add creatures")
    assert by_file.button("Add 1 Wren").count()


def test_a_link_of_the_players_view_holds_nothing_else(visit):
    gm = visit(fighting("mage-wars").do(Hide(("c",))))
    gm.menu("Share a link")
    link = gm.page.get_by_label("Link").input_value()
    assert [figure.name for figure in links.view_from_fragment(link[link.index("#") :]).figures] == ["A", "B"]
    assert [(unit["name"], unit["hp"]) for unit in gm.device(link).units()] == [("A", 30), ("B", None)]
    expect(gm.device(link[:-9]).page.locator("#lobby")).to_contain_text("cut short")
