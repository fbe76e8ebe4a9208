"""What the players see, and the GM's hold on it."""

import pytest
from playwright.sync_api import expect

import engine
from tests.support import arena, started

NO_WRITES = (
    "if (location.search.startsWith('?screen')) IDBObjectStore.prototype.put = Storage.prototype.setItem "
    "= () => console.error('It wrote');"
)


def test_it_says_when_the_gm_is_gone_and_finds_the_next_tab(visit):
    table = visit()
    players, address = table.players(), table.page.url
    table.saved()
    table.page.close()
    expect(players.page.locator("#cover")).to_contain_text("Waiting for the GM")
    table = players.again(address)
    table.press("End turn")
    expect(players.page.locator("#caption")).to_contain_text("Maelis to act")
    expect(players.page.locator("#cover")).to_be_empty()
    table.press("Player screen")
    expect(table.button("Hold still")).to_be_visible()


def test_the_gm_is_told_if_it_cannot_draw(visit):
    table = visit(noisy=True)
    players = table.players()
    players.page.evaluate("() => { Idiomorph.morph = () => { throw new Error('boom'); }; }")
    table.press("End turn")
    expect(table.alert).to_contain_text("The player screen could not draw this")
    expect(players.unit("Kestrel")).to_be_hidden()


def test_the_player_screen_follows_keeps_secrets_and_recovers(visit):
    table = visit(script=NO_WRITES)
    players = table.players()
    expect(players.unit("Grubb")).to_be_visible()
    assert players.unit("Grubb").get_attribute("data-hp") is None and players.hp("Kestrel") == 34
    assert not players.page.locator("#app").get_by_role("button").count()
    table.hold((7, 7), (10, 7))
    expect(players.page.locator("#route .way")).to_have_count(1)
    table.release()
    expect(players.unit("Kestrel")).to_have_attribute("data-x", "10")
    table.press(*["End turn"] * 6)
    assert table.actor() == "Old Vesna"
    table.act("Sickle", "Kestrel")
    table.press("Dismiss")
    table.drag((17, 3), (17, 4))
    table.hold((17, 4), (15, 3))
    players.heard(table)
    assert "Vesna" not in players.page.content() and not players.page.locator(".route, [aria-current]").count()
    table.release()
    table.press("Ruler and templates", "Ping")
    table.tap((9, 9))
    expect(players.page.locator(".ping")).to_have_count(1)
    players.page.reload()
    expect(players.unit("Kestrel")).to_have_attribute("data-x", "10")
    table.reload()
    table.press("End turn")
    expect(players.page.locator("#round")).to_have_text("Round 2")


def test_the_gm_steers_the_player_screen(visit):
    table = visit()
    players = table.players()
    expect(players.unit("Grubb")).to_be_visible()
    table.press("Player screen")
    table.page.get_by_label("Show foes' exact numbers").check()
    expect(players.unit("Grubb")).to_have_attribute("data-hp", "80")
    table.page.get_by_label("one real inch").check()
    table.press("Not calibrated: 96 px")
    table.page.get_by_label("Pixels an inch").fill("60")
    expect(players.page.locator(".bank-card")).to_have_attribute("width", "127.5")
    table.press("Done")
    players.heard(table)
    table.heard(players)
    x, y = players.point((0, 0))
    table.press("Pan right")
    players.heard(table)
    assert players.square_size() == pytest.approx(60, abs=0.01) and players.point((0, 0)) == pytest.approx(
        (x - 60, y), abs=0.1
    )
    table.press("180°")
    players.heard(table)
    assert players.unit("Grubb").bounding_box()["x"] < players.unit("Kestrel").bounding_box()["x"]
    table.page.get_by_label("Blank it").check()
    expect(players.unit("Grubb")).to_be_hidden()
    table.reload()
    expect(table.button("Unblank the player screen")).to_be_visible()
    players.heard(table)
    expect(players.unit("Grubb")).to_be_hidden()


def test_on_a_big_map_the_player_screen_frames_the_fight_above_its_caption_and_holds_still(visit):
    sheet = engine.mage_wars.Sheet("Ash")
    units = {"a": (sheet, "party", (50, 99)), "b": (sheet.but(name="Orc"), "foes", (58, 97))}
    table = visit(started(arena("mage-wars", engine.Board(100, 100), **units), 19, 1))
    players = table.players()
    expect(players.page.locator("#caption")).to_contain_text("Ash to act")
    before, box = players.point((0, 0)), players.unit("Ash").bounding_box()
    assert box["width"] >= 38 and box["y"] + box["height"] <= players.page.locator("#caption").bounding_box()["y"]
    table.drag((50, 99), (52, 99))
    expect(players.unit("Ash")).to_have_attribute("data-x", "52")
    assert players.point((0, 0)) == before


def test_the_player_screens_order_scrolls_to_whoever_acts(visit):
    table = visit("horde")
    table.keys(*"e" * 16)
    expect(table.players().page.locator("#order .active")).to_be_in_viewport(ratio=1)


def test_the_player_screen_keeps_a_hero_in_painted_fog_in_view(visit):
    fight = arena("mage-wars", engine.Board(12, 16), a=(engine.mage_wars.Sheet("Wren"), "party", (5, 2)))
    table = visit(fight.do(engine.SetFog("painted", reveal=fight.state.board.grid.box(0, 8, 12, 8))))
    players = table.players()
    table.press("Show it now")
    expect(players.unit("Wren")).to_be_in_viewport(ratio=1)
