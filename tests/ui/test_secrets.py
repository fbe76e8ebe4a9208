"""The GM's layer: secrets, pins and handouts, doors, traps and the two printed copies."""

import pytest

import engine
from engine.board import Portal
from engine.commands.edit_map import Draw
from engine.commands.exploring import Explore
from engine.commands.props import PutProp
from engine.model.props import Pin
from engine.rules.powers.trap_patterns import trap_patterns
from tests.browser.table import expect
from tests.support import GAMES, cast, picture

DOOR = (5.5, 1)


def hall(game="mage-wars"):
    fight = cast(game, engine.Board(12, 8), ((1, 1), (11, 7)))
    return fight.do(Draw(walls=((6, 0, 6, 8),), portals=(Portal((6, 1, 6, 2)),))).do(Explore())


def secrets(table):
    return sorted(each["data-secret"] for each in table.attributes("[data-secret]"))


def status(table):
    return table.page.locator("#status")


def test_the_dungeons_secrets_are_on_the_gms_mat_alone_and_each_is_revealed_by_a_tap(visit):
    table = visit("dungeon")
    hidden = {"A draught", "Dirge", "Knell", "Pit", "Secret door", "The porch", "The vestry"}
    assert hidden <= set(secrets(table)) and not secrets(table.players())
    table.tap((9.5, 7.5), (6.1, 3.5))
    table.keys("p")
    table.press("Reveal Secret door", "Reveal The porch")
    assert hidden - set(secrets(table)) == {"Pit", "A draught", "Secret door", "The porch"}
    table.press("Hide it again", "Undo", "Undo", "Undo", "Undo", "Undo")
    assert hidden <= set(secrets(table))
    table.press("Fog", "Players' view")
    assert not table.page.locator("[data-secret], [data-seal], [data-pin], [data-trap]").count()


def test_a_seal_is_no_hindrance_to_a_miniature_in_hand(visit):
    table = visit(hall())
    table.press("Marker", "Secret")
    table.drag((3, 3), (4, 4))
    table.press("Move and play")
    table.tap((1, 1), (3, 3))
    assert (table.at("A"), secrets(table)) == ((3, 3), ["Mark"])


def test_a_pin_is_written_in_one_undo_step_kept_and_found(visit):
    table = visit(hall())
    table.press("Pins")
    table.tap((3, 4))
    table.fill("Title", "The <b>well</b>")
    table.until(table.page.locator('[data-pin="The <b>well</b>"]'))
    table.fill("Notes", "It smells of almonds.")
    table.tap((8, 4))
    table.press("Undo", "Undo")
    assert secrets(table) == ["Pin 1"]
    table.press("Redo")
    table.drag((3, 4), (2, 6))
    table.reload()
    table.keys("Control+k")
    table.dialog.locator("input").fill("well")
    table.keys("Enter")
    assert table.page.get_by_label("Notes", exact=True).input_value() == "It smells of almonds."
    table.press("All notes")
    for word, count in (("ALMOND", 1), ("figs", 0)):
        table.fill("Find a note", word)
        expect(table.page.locator(".of-notes li")).to_have_count(count)
    assert table.fight().state.pins == (Pin((2, 6), "The <b>well</b>", "It smells of almonds.", number=1),)


def test_a_note_that_is_too_long_says_so_and_is_not_lost(visit):
    table = visit(hall().do(PutProp(Pin((3, 4)))))
    table.tap((3, 4))
    table.fill("Notes", "x" * 10_001)
    table.press("All notes")
    table.tap((3, 4))
    expect(table.page.locator("#panel .error")).to_contain_text("10,000")
    assert len(table.page.get_by_label("Notes", exact=True).input_value()) == 10_001


def test_a_handout_is_shown_and_put_away_and_its_picture_is_exported(visit):
    table = visit(hall().do(PutProp(Pin((3, 4), "The mimic", "A fine oak chest."))))
    table.tap((3, 4))
    table.press("Show the text")
    expect(status(table)).to_contain_text("No player screen is open")
    players = table.players()
    handout = players.page.locator("#handout")
    expect(handout).to_have_text("A fine oak chest.")
    assert "mimic" not in players.page.content()
    table.press("Reveal the pin", "Add a picture")
    table.give("chest.png", picture())
    table.press("Show the picture")
    expect(handout.locator("img")).to_have_attribute("alt", "The mimic")
    table.press("Put the handout away")
    expect(handout).to_be_empty()
    expect(players.page.locator("[data-pin]")).to_have_text("The mimic")
    export = table.exported()
    assert export.images == {export.fights[0].state.pins[0].image: picture()}


def test_a_door_is_locked_tried_unlocked_and_hidden_without_a_seam(visit):
    table = visit(hall())
    players = table.players()
    table.press("Walls and doors")
    table.tap(DOOR)
    table.press("Move and play")
    players.heard(table)
    assert (table.page.locator(".locked").count(), players.page.locator(".locked").count()) == (1, 0)
    table.tap(DOOR)
    expect(players.page.locator(".portal.locked")).to_have_count(1)
    table.press("Unlock")
    table.tap(DOOR)
    expect(players.page.locator(".portal.open")).to_have_count(1)
    table.press("Walls and doors")
    table.tap(DOOR, DOOR)
    expect(players.page.locator("[data-portal]")).to_have_count(0)
    assert players.attributes("#walls .wall")[0]["d"].count("M") == 1
    table.press("Move and play")
    table.tap(DOOR)
    table.press("Open")
    expect(players.page.locator(".portal.open")).to_have_count(1)


def test_a_locked_door_that_the_party_cannot_see_is_not_tried(visit):
    table = visit("dungeon")
    table.tap((20.5, 13))
    expect(status(table)).to_contain_text("The players do not know it")
    table.press("Unlock and open")
    assert not table.page.locator(".locked").count() and table.page.locator(".portal.open").count() == 1
    expect(table.log).to_contain_text("A door is unlocked.")
    expect(table.log).not_to_contain_text("The GM allows it")


def test_a_trap_is_set_springs_and_tells_its_note_to_the_gm_alone(visit):
    table = visit(hall())
    players = table.players()
    table.press("Traps")
    table.drag((3, 0), (3, 7))
    table.fill("Note, shown to you when it springs", "Spikes below.")
    table.press("Party", "Add a result")
    assert table.button("Push").count() and not table.button("Summon").count()
    table.press("Set the trap", "Move and play")
    full = table.hp("A")
    table.drag((1, 1), (5, 1))
    assert table.at("A")[0] == 3 and table.hp("A") < full and not secrets(table)
    expect(status(table)).to_contain_text("Spikes below.")
    expect(players.page.locator(".fanfare.trap")).to_contain_text("Pit!")
    assert "Spikes" not in players.page.content() and players.page.locator("[data-trap=Pit]").count()


def test_a_teleport_is_laid_by_keys_and_leads_where_it_is_told(visit):
    table = visit(hall())
    table.press("Traps")
    table.keys("ArrowRight", "Enter", "ArrowRight", "Enter")
    table.press("Teleport", "Set the trap")
    table.tap((9, 5))
    table.press("Move and play")
    table.drag((1, 1), (2, 1))
    assert table.at("A") == (9, 5)
    table.tap((3, 1))
    table.press("Edit", "Choose on the mat")
    table.tap((9, 2))
    assert table.fight().state.traps[0].leads_to == (9, 2)


@pytest.mark.parametrize("game", GAMES)
def test_every_pattern_of_trap_can_be_set_and_sprung(game):
    for trap in trap_patterns(engine.kernel.game.game_named(game)):
        fight = hall(game).do(PutProp(trap.but(at=(2, 0), height=8, leads_to=(9, 5))))
        assert not fight.do(engine.Move("a", (4, 1))).state.traps[0].secret, trap.name


@pytest.mark.parametrize("what", ["The mat", "The map on one sheet"])
def test_only_the_gms_copy_has_secrets_and_notes(visit, request, what):
    if request.config.getoption("--in-browser"):
        pytest.skip("A real page clears its sheets as soon as they are printed.")
    table = visit("dungeon")

    def printed(*choices):
        table.menu("Print")
        table.choose("Print", what)
        table.press(*choices, "Print")
        return table.page.locator("#paper").inner_html(), table.page.locator("#paper :is(.secret, .locked)").count()

    # The players' copy is the default, even after the GM's.
    (gm, gm_marks), (players, players_marks) = printed("GM's copy"), printed()
    assert gm_marks and not players_marks and players
    for words in (
        "A draught",
        "Moonlight falls",
        "ten-foot drop",
        "Dirge",
        "Harl, column 21, row 11",
        "drowned chapel",
    ):
        assert words in gm and words not in players


def test_the_curtain_lifts_for_exploring_and_the_screen_follows_the_party(visit):
    table = visit(cast("mage-wars", engine.Board(60, 12), ((1, 1), (2, 10))))
    players = table.players()
    table.give("Crypt 60x12.png", picture((600, 120)))
    table.press("Import")
    expect(players.unit("A")).to_be_hidden()
    table.keys("x")
    expect(players.unit("A")).to_be_visible()
    table.press("Fit the mat")
    table.drag(table.at("A"), (55, 3))
    players.heard(table)
    assert players.shows((55, 3)) and not players.page.locator("#order li, #round b").count()
