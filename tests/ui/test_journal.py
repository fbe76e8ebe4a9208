"""The journal on the GM's page: it writes itself, is edited, shown and saved, and outlasts reloads and backups."""

import pytest

from engine.commands.edit_units import ChangeHp
from tests import campaigns
from tests.browser.table import expect
from tests.support import fighting
from tests.ui.test_players import _no_real_connection, invite, join  # noqa: F401


def story(table):
    table.menu("Journal")
    text = " ".join(table.dialog.locator(".story p").all_inner_texts())
    table.press("Close")
    return text


def rewrite(table, change):
    table.menu("Journal")
    table.press("Edit")
    box = table.dialog.locator(".story textarea").last
    box.fill(change(box.input_value()))
    table.press("Done", "Close")


def won_on_the_road(visit):
    gm = campaigns.founded(visit)
    gm.press("Start")
    while gm.actor() == "Orc":
        gm.press("End turn")
    gm.hit(gm.chip("Orc"))
    gm.fill("Amount", "99")
    gm.press("Damage")
    gm.press("End the fight")
    return gm


@pytest.mark.parametrize("game", ["mage-wars", "entwined", "any-game"])
def test_the_summary_tells_the_fight_and_undo_takes_it_out_of_the_journal(visit, game):
    gm = visit(fighting(game).do(ChangeHp(("c",), -99)))
    campaigns.hurt(gm, "B", 99)
    gm.press("End the fight")
    expect(gm.dialog).to_contain_text("B fell. The party won in one round.")
    gm.press("Journal", "Close")
    gm.reload()
    assert "B fell." in story(gm)
    gm.press("Undo", "Undo")
    assert "fell" not in story(gm)


def test_a_recap_spans_encounters_and_keeps_its_edits_through_a_backup(visit):
    gm = won_on_the_road(visit)
    gm.press("Close")
    rewrite(gm, lambda text: f"{text} It rained.")
    campaigns.go_on(gm)
    gm.press("Explore", "Rest", "Take a long rest", "Done")
    told = story(gm)
    assert told.startswith(
        "The evening began at “Road”. The party fought an orc. The orc fell. The party won in one round. It"
    )
    assert "It rained. The party went on to “" in told and told.endswith("The party took a long rest.")
    other = visit()
    other.give("all.inchmat.json", campaigns.everything(gm))
    campaigns.look_at(other, "Road")
    assert story(other) == told


def test_the_gm_starts_an_evening_and_writes_notes_that_only_their_own_file_has(visit):
    gm = won_on_the_road(visit)
    gm.press("Journal")
    gm.fill("Notes on this evening, which players never see", "The orc had a *map*.")
    gm.press("New evening")
    expect(gm.dialog).to_contain_text("Nothing has happened this evening yet")
    gm.press("GM's notes")
    gm.fill("Notes, which players never see", "Bo is the heir.")
    own = gm.download("Save as Markdown").decode()
    assert own.startswith("# Barrows\n\n## GM's notes\n\nBo is the heir.") and "a \\*map\\*" in own and "“Road”" in own
    gm.press("Recap")
    gm.choose("Evening", "Evening 1")
    theirs = gm.download("Save for players").decode()
    assert "fought an orc" in theirs and not any(secret in theirs for secret in ("heir", "map", "Road"))


def test_the_recap_shows_on_every_screen_while_the_next_scene_stays_hidden(visit):
    gm = won_on_the_road(visit)
    gm.press("Close")
    screen, phone = gm.players(), join(gm, invite(gm), "A")
    campaigns.go_on(gm)
    gm.menu("Journal")
    gm.press("Show the players")
    gm.heard(screen)
    for shown in (screen.page.locator(".blank #handout .recap"), phone.page.locator("#lobby")):
        expect(shown).to_contain_text("The party fought an orc.")
        assert "Road" not in shown.inner_text()
    gm.dialog.get_by_label("Tell players the encounters' names").check()
    gm.press("Show the players")
    expect(phone.page.locator("#lobby")).to_contain_text("began at “Road”")
    gm.press("Put away")
    expect(phone.page.locator("#lobby")).to_contain_text("setting the scene")


def test_a_recap_that_was_wiped_can_be_put_back(visit):
    gm = won_on_the_road(visit)
    gm.press("Close")
    rewrite(gm, lambda _: "It rained.")
    assert story(gm).endswith("“Road”. It rained.")
    gm.menu("Journal")
    gm.press("Edit", "Put back what happened", "Done", "Close")
    assert "It rained. The party fought an orc." in story(gm)


def test_two_tabs_write_in_one_journal(visit):
    gm = won_on_the_road(visit)
    gm.press("Close")
    other = gm.again()
    other.menu("Journal")
    other.press("GM's notes")
    other.fill("Notes, which players never see", "From the other tab.")
    other.press("Close")
    story(other)
    gm.press("Explore", "Rest", "Take a long rest", "Done")
    gm.menu("Journal")
    saved = gm.download("Save as Markdown").decode()
    assert "From the other tab." in saved and "long rest" in saved


def test_a_seat_and_its_notes_follow_a_hero_into_a_campaign_through_a_rename_and_to_another_map(visit):
    gm = visit(fighting("mage-wars"))
    phone = join(gm, invite(gm), "A")
    phone.press("My sheet", "Notes")
    phone.fill("Your notes", "Bo owes me.")
    phone.press("Close")
    gm.menu("Go to…")
    gm.press("Start a campaign")
    gm.fill("A new campaign called", "Barrows")
    gm.press("OK", "Go on")
    campaigns.edit_hero(gm, "A", Name="Alba")
    gm.press("Explore")
    phone.press("My sheet")
    expect(phone.dialog).to_contain_text("Bo owes me.")
    phone.press("Close")
    x, y = phone.at("Alba")
    phone.drag((x, y), (x + 1, y))
    assert gm.at("Alba") == (x + 1, y)


def test_a_hero_who_sits_out_still_has_a_sheet_to_change(visit):
    gm = campaigns.founded(visit)
    phone = join(gm, invite(gm), "Bo")
    campaigns.presence(gm, "Bo", "Sits out")
    phone.hit(phone.page.locator("#lobby button.primary"))
    phone.press("Propose a change")
    phone.fill("HP", "77")
    phone.press("Send to the GM")
    gm.press("Accept")
    expect(phone.dialog).to_contain_text("/77")
    assert "Bo" not in campaigns.names(gm)


def test_a_new_evening_is_taken_back_with_all_that_was_written_in_it(visit):
    gm = won_on_the_road(visit)
    gm.press("Journal", "New evening")
    gm.fill("Notes on this evening, which players never see", "Bring snacks.")
    gm.press("Join to the evening before")
    expect(gm.dialog).to_contain_text("The orc fell.")
    gm.press("Close", "Explore", "Rest", "Take a long rest", "Done")
    gm.reload()
    gm.menu("Journal")
    saved = gm.download("Save as Markdown").decode()
    assert "Evening 2" not in saved and "long rest" in saved and "Bring snacks." in saved


def test_what_is_played_behind_a_blank_screen_is_not_told(visit):
    gm = campaigns.founded(visit)
    gm.press("Explore")
    gm.players()
    gm.press("Player screen")
    gm.dialog.get_by_label("Blank it").check()
    gm.press("Close", "Fight")
    assert "Orc" not in story(gm)
    gm.press("Unblank the player screen")
    gm.hit(gm.chip("Orc"))
    gm.fill("Amount", "99")
    gm.press("Damage")
    assert "The party fought an orc. The orc fell." in story(gm)
