"""Several tabs on one storage, and one tab on a slow device."""

import pytest

from engine.formats import backups, links
from tests.browser.table import expect

SAMPLE = "Ambush at the toll gate"


@pytest.mark.parametrize("locks", [True, False])
def test_a_stale_tab_exports_shares_and_goes_on_from_the_stored_fight(visit, locks):
    first = visit(locks=locks)
    first.saved()
    second = first.again()
    first.hit(first.unit("Sir Aldric"))

    def hurt():
        first.press("Damage")
        first.saved()
        return first.hp("Sir Aldric")

    def aldric(fight):
        return next(unit.hp for unit in fight.state.units.values() if unit.name == "Sir Aldric")

    assert hurt() == aldric(second.fight()) == 43
    second.menu("Encounters")
    assert hurt() == aldric(backups.read(second.download("Export everything")).fights[0])
    second.press("Close")
    hp = hurt()
    second.menu("Link for another GM")
    assert hp == aldric(links.from_fragment("#" + second.dialog.locator("textarea").input_value().partition("#")[2]))
    second.press("Close")
    hurt()
    assert second.download("Menu", "Save the log").count(b"takes 5") == 4
    second.menu("Go to…")
    hp = hurt()
    second.press("Go on")
    assert second.hp("Sir Aldric") == hp == 23


def test_an_encounter_that_another_tab_has_open_is_not_renamed_or_deleted(visit):
    first = visit()
    first.saved()
    second = first.again("?sample=entwined")
    second.menu("Encounters")
    second.press(f"Delete {SAMPLE}")
    expect(second.dialog.get_by_role("alert")).to_contain_text("is open in another tab")
    second.press(f"Rename {SAMPLE}")
    second.fill("Name", "Stolen")
    second.press("OK")
    expect(second.dialog.get_by_role("alert")).to_contain_text("is open in another tab")
    first.press("End turn")
    first.reload()
    assert (first.actor(), first.page.locator("h1").inner_text()) == ("Maelis", SAMPLE)


def test_without_locks_a_change_that_came_second_can_be_kept_as_a_copy(visit):
    first = visit(locks=False)
    first.saved()
    second = first.again()
    first.press("End turn")
    first.saved()
    second.drag((7, 7), (9, 7))
    expect(second.alert).to_contain_text("your last change here is not saved")
    second.press("Keep mine as a copy")
    second.reload()
    first.reload()
    assert (second.at("Kestrel"), second.actor(), first.at("Kestrel"), first.actor()) == (
        (9, 7),
        "Kestrel",
        (7, 7),
        "Maelis",
    )


@pytest.mark.parametrize("played_on", [False, True])
def test_once_the_other_tab_is_closed_this_one_plays_on_from_what_is_stored(visit, played_on):
    first = visit()
    first.saved()
    second = first.again()
    expect(second.alert).to_contain_text("open in another tab")
    if played_on:
        first.press("End turn")
    first.reload()
    first.page.close()
    second.outlive_other_tabs()
    second.press("End turn")
    second.saved()
    # Kestrel's turn was on show: if that is over, the tap ends no other.
    assert second.actor() == "Maelis" and not second.alert.inner_text()
    assert second.fight().cursor == 1
