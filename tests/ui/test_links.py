"""What a shared link tells, and whom."""

import base64
import zlib

from engine.formats import links
from engine.samples import sample
from tests.browser.table import expect

SEED = 918_273_645_546


def shared(table, item):
    table.menu(item)
    link = table.dialog.locator("textarea").input_value()
    return link, zlib.decompress(base64.urlsafe_b64decode(link.rpartition("=")[2] + "==")).decode()


def test_the_usual_link_holds_only_what_the_players_see(visit):
    fight = sample("dungeon", SEED)
    unmet = [unit.name for unit in fight.state.units.values() if unit.waits]
    notes = [pin.text[:20] for pin in fight.state.pins if pin.text]
    link, text = shared(table := visit(fight), "Share a link")
    assert unmet and notes and not [secret for secret in (*unmet, *notes, str(SEED)) if secret in text]
    assert table.again(link).unit(fight.state.party()[0].name).count() == 1


def test_a_link_with_a_handout_shows_its_map_too(visit):
    table = visit("dungeon")
    table.tap((7, 8))
    table.press("Show the text")
    view = table.again(shared(table, "Share a link")[0])
    for press, handouts in (("Show the map", 0), ("Show the handout", 1)):
        view.press(press)
        expect(view.page.locator(".handout")).to_have_count(handouts)


def test_a_link_for_another_gm_says_so_and_its_copy_gets_new_dice(visit):
    fight = sample("dungeon", SEED)
    link, text = shared(table := visit(fight), "Link for another GM")
    expect(table.dialog).to_contain_text("Keep it from your players")
    copy = table.again(link).fight().state
    assert str(SEED) not in text and copy.seed not in (SEED, 0)
    assert copy.units == fight.state.units and copy.pins == fight.state.pins


def test_a_link_does_not_depend_on_the_dice_to_come():
    fight = sample("entwined", SEED)
    other = fight.but(moments=tuple(each.but(state=each.state.but(seed=7, rolled=99)) for each in fight.moments))
    assert links.to_fragment(fight) == links.to_fragment(other)
