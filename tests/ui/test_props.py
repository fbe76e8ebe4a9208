from types import SimpleNamespace

import pytest

import engine
from engine import mage_wars
from engine.board import Template
from engine.board.board import Decal
from engine.commands.decals import PutDecal
from engine.commands.edit_map import AddZone, Draw, Resize
from engine.formats import links
from engine.model.state import Zone
from tests.browser.table import expect
from tests.stand_in.browser import File
from tests.stand_in.table import PlainTable, _Files
from tests.support import arena, picture
from tests.ui.test_players import table_for
from ui.mat.secrets import sealed
from ui.remote.pictures import pictures_of

CHEST = picture((128, 64), colour="brown")


def one_hero():
    return arena("mage-wars", a=(mage_wars.Sheet("Ash"), "party", (2, 4)))


def drop(table, square, name, data):
    x, y = table.point(square)
    if isinstance(table, PlainTable):
        tab, files = table.page.tab, SimpleNamespace(files=_Files([File(name, data)]))
        tab.send(
            tab.document, "drop", target=tab.document.getElementById("mat"), dataTransfer=files, clientX=x, clientY=y
        )
    else:
        table.page.evaluate(
            """([clientX, clientY, name, bytes]) => {
              const dataTransfer = new DataTransfer();
              dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
              const event = new DragEvent('drop', {dataTransfer, clientX, clientY, bubbles: true, cancelable: true});
              document.elementFromPoint(clientX, clientY).dispatchEvent(event);
            }""",
            [x, y, name, list(data)],
        )
    table.idle()


def test_a_picture_dropped_on_a_miniature_is_its_portrait_and_on_the_mat_can_be_a_new_one(visit):
    table = visit(one_hero())
    drop(table, (2, 4), "face.png", picture())
    expect(table.unit("Ash").locator("image")).to_have_count(1)
    drop(table, (9, 6), "cave_troll.png", CHEST)
    table.press("Miniature")
    assert table.at("Cave troll") == (9, 6) and len(table.exported().images) == 2


def test_a_dropped_picture_can_still_be_the_map_even_if_it_lands_on_a_miniature(visit):
    table = visit(one_hero())
    drop(table, (9, 6), "cell.png", picture((560, 560)))
    table.press("Map", "Import")
    assert table.fight().state.board.picture
    drop(table, (2, 4), "Crypt 20x12.png", picture((1400, 840)))
    table.press("No, it is the map", "Import")
    state = table.fight().state
    assert state.board.size == (20, 12) and not state.units["a"].sheet.portrait


@pytest.mark.parametrize("touch", [False, True])
def test_a_prop_is_moved_turned_resized_kept_and_deleted(visit, touch):
    table = visit(one_hero(), touch=touch)
    drop(table, (9, 6), "chest.png", CHEST)
    table.press("Prop", "Done with props")
    table.tap((9, 6))
    table.drag((9, 6), (12, 8))
    table.press("Turn right", "Turn right", "Larger")
    table.reload()
    expect(table.page.locator("[data-prop=Chest] image")).to_have_count(1)
    export = table.exported()
    (chest,) = export.fights[0].state.board.decals
    assert (chest.at, chest.turn, chest.width, chest.height) == ((12.5, 8.5), 90, 3, 1.5) and export.images[chest.image]
    table.tap((12, 9))
    table.press("Delete the prop")
    expect(table.page.locator("[data-prop]")).to_have_count(0)


def test_an_opened_picture_becomes_a_prop_or_a_portrait_and_keys_move_and_delete_the_prop(visit):
    table = visit(one_hero())
    table.give("chest.png", CHEST)
    table.press("Prop")
    x, y = table.fight().state.board.decals[0].at
    table.keys("ArrowRight", "ArrowLeft", "Enter", "ArrowDown", "ArrowDown", "Enter")
    assert table.fight().state.board.decals[0].at == (x, y + 2)
    table.keys("Delete")
    assert not table.fight().state.board.decals
    table.press("Select several")
    table.tap((2, 4))
    table.give("face.png", picture())
    table.press("Portrait of Ash")
    expect(table.unit("Ash").locator("image")).to_have_count(1)


def test_the_player_screen_shows_a_prop_only_while_it_is_not_secret(visit):
    table = visit(one_hero())
    screen = table.players()
    drop(table, (9, 6), "mimic.png", CHEST)
    table.dialog.locator("input").check()
    table.press("Prop")
    screen.heard(table)
    expect(screen.page.locator("[data-prop]")).to_have_count(0)
    expect(table.page.locator("[data-secret=Mimic]")).to_have_count(1)
    table.press("Secret")
    screen.heard(table)
    expect(screen.page.locator("[data-prop] image")).to_have_count(1)
    assert "Mimic" not in screen.page.locator("[data-mat]").inner_html()


def test_a_phone_and_the_players_print_have_the_picture_of_a_prop_until_it_is_secret(visit):
    gm, phone = table_for(visit, one_hero().do(engine.exploring.Explore()), "Ash")
    drop(gm, (9, 6), "chest.png", CHEST)
    gm.press("Prop")
    for shown in (1, 0):
        expect(phone.page.locator("[data-prop] image")).to_have_count(shown)
        gm.menu("Print")
        gm.press("Print")
        assert bool(shown) == ("<image" in gm.page.locator("#paper").inner_html())
        gm.press("Secret")


def printed(table, copy):
    table.menu("Print")
    table.press(copy, "Print")
    return table.page.locator("#paper").inner_html()


def test_a_print_has_each_zone_that_its_reader_may_know(visit):
    fight = one_hero().do(engine.exploring.Explore())
    for name, at, secret in (("Brambles", (6, 6), False), ("Quicksand", (10, 6), True)):
        fight = fight.do(AddZone(Zone(Template("circle", at, 1), mage_wars.Effect(name), secret=secret)))
    table = visit(fight)
    for copy, names in (("GM's copy", ["Brambles", "Quicksand"]), ("Players' copy", ["Brambles"])):
        paper = printed(table, copy)
        assert [name for name in ("Brambles", "Quicksand") if name in paper] == names


def test_with_the_mat_off_players_get_no_print_of_it_and_a_preview_keeps_the_gms_cards(visit):
    table = visit(one_hero())
    table.press("Fog", "Players' view")
    table.menu("Settings")
    table.page.get_by_label("Use the mat").uncheck()
    table.press("Save")
    expect(table.page.locator("#cards")).to_contain_text("Ash")
    assert "<svg" not in printed(table, "Players' copy")
    expect(table.dialog).to_contain_text("The mat is off")


@pytest.mark.parametrize(("turn", "corner"), [(0, (8, 4.5)), (90, (5.5, 8)), (180, (2, 5.5))])
def test_the_seal_of_a_secret_prop_turns_with_it(turn, corner):
    state = one_hero().do(PutDecal(Decal("table", (5, 5), 6, 1, turn=turn, secret=True))).state
    assert [each[-1] for each in sealed(state)] == [pytest.approx(corner)]


def test_a_device_may_ask_only_for_the_pictures_of_props_that_the_party_has_seen():
    fight = one_hero().do(Draw(walls=((8, 0, 8, 16),))).do(engine.SetFog("sight"))
    for decal in Decal("seen", (4.5, 4.5)), Decal("fogged", (9.5, 4.5), 4, 4), Decal("secret", (5, 5), secret=True):
        fight = fight.do(PutDecal(decal))
    assert list(pictures_of(engine.players_view(fight))) == ["seen"]
    assert not links.view_from_fragment(links.view_to_fragment(fight)).board.decals
    assert [decal.image for decal in links.shareable(fight).state.board.decals] == [""] * 3
    assert fight.do(Resize(30, 20, (2, 1))).state.board.decals[0] == Decal("seen", (6.5, 5.5))
