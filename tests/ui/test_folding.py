"""What is folded away, and that all of it can still be found."""

import re

import pytest

import engine
from engine.commands.exploring import Explore
from engine.powers import Damage, Power, Use
from engine.samples import sample
from tests.browser.table import expect
from tests.support import fighting
from tests.ui.test_players import table_for

# Every action that had a button, a key or a place in the menu before any was folded away.
IN_A_FIGHT = """Undo; Redo; End the turn; Pick up the miniature; Raise the flier; Lower the flier; All of its actions;
Next of the creatures that act or explore together; Let the bot play this turn; Select the next creature;
Play foes: bots play until one of the party is up; While exploring: whether the party follows;
Select the previous creature;
Take a message's first choice, such as “Allow anyway”; Remove the selection, or the light or prop in hand;
Say where the miniature is; Move and play; Select several; Marker; Ground; Walls and doors; Pins; Traps; Light and dark;
Ruler and templates; Fog; Stairs, ladders and trapdoors; Props: pictures on the mat; Settings; Add creatures;
Map and mat;
Notes and secrets; Groups; Forecast; Balance; Explore; End the fight; Journal; Go to…; True size; Lock the mat;
Player screen; Invite players; Print; New encounter; Encounters; Open a file; Export; Export everything; Share a link;
Link for another GM; Save the log; Back up now; Open a backup; Backup settings; Sheet; Log; Pins, traps and secrets;
Dice box; Zoom in; Zoom out; Fit the mat; Guide; Rulebook; Keys; Welcome; System theme; Light theme; Dark theme"""


def ask_for(table, name):
    table.keys("Control+k")
    table.fill("Find", name)
    table.keys("Enter")


def actions_found(table):
    table.keys("Control+k")
    found = table.dialog.locator('[aria-label="Actions"] [role=option] b').all_inner_texts()
    table.keys("Escape")
    return set(found)


def rail(table):
    return [button["aria-label"] for button in table.attributes("#rail button")]


def order(table):
    return [" ".join(name.split()) for name in table.page.locator("#order .chip b").all_inner_texts()]


def test_the_palette_finds_every_action(visit):
    table = visit()
    assert {" ".join(name.split()) for name in IN_A_FIGHT.split(";")} <= actions_found(table)
    ask_for(table, "Lock the mat")
    ask_for(table, "End the fight")
    table.press("Close")
    assert {"Unlock the mat", "Summary", "Rest", "Roll initiative", "Choose who fights"} <= actions_found(table)


# Buttons that only fold, close or choose within a part of the page, and the words that find those with other names.
_ONLY_HERE = re.compile(r"Menu|Tools|Cancel|Close .*|More.*|Select .*|Fewer .*|End [A-Z].*|Move$")
_ASKED_AS = {
    "Log and sheet": "log",
    "Hide from players": "hide",
    "Move here": "move the selection",
    "End turn": "end the turn",
    "Fight…": "who fights",
    "Torch of Sir Aldric": "torch",
    "Notes": "notes and secrets",
}


@pytest.mark.parametrize("name", ["mage-wars", "entwined", "fifth-edition", "dungeon"])
def test_the_palette_finds_each_button_of_the_bars_the_dock_and_the_sheet_by_its_words(visit, name):
    table = visit(name)
    foe = next(unit["name"] for unit in table.units() if unit["side"] == "foes")
    ask_for(table, foe)
    table.press("More for the selection", "Sheet", *["Tools"] * table.button("Tools").count())
    parts = ("#commands", "#rail", "#prompt", "#dock")
    labels = {each["aria-label"] for part in parts for each in table.attributes(f"{part} button[aria-label]")}
    worded = (
        "#prompt .hit-points button",
        "#dock .offer b",
        "#dock .toggle",
        "#dock .closing span",
        "#tabs [role=tab]",
    )
    labels |= {text for part in (*worded, "#panel .grid button") for text in table.page.locator(part).all_inner_texts()}
    assert len(labels) > 30
    table.keys("Control+k")
    missing = []
    for label in sorted(label for label in labels if not _ONLY_HERE.fullmatch(label)):
        table.fill("Find", _ASKED_AS.get(label, label))
        found = "[role=group]:not([aria-label=Guide]):not([aria-label=Rules]):not([aria-label=Pins]) [role=option]"
        missing += [] if table.dialog.locator(found).count() else [label]
    assert not missing


def test_the_palette_works_on_the_sheet_the_selection_and_the_fog(visit):
    table = visit()
    table.hit(table.unit("Snik"))
    for name in ("Torch", "Take off the mat", "Painted fog", "Cover all"):
        ask_for(table, name)
    state = table.fight().state
    snik = next(unit for unit in state.units.values() if unit.name == "Snik")
    assert snik.light and snik.at is None and state.fog.mode == "painted"
    ask_for(table, "Damage")
    expect(table.button("Remove")).to_be_visible()


def test_a_forecast_is_one_press_away_in_a_fight(visit):
    table = visit()
    assert not table.button("Forecast").count()
    table.press("Log and sheet")
    assert table.button("Forecast").count()
    table.press("Log and sheet")
    table.hit(table.page.get_by_role("tab", name="Forecast"))
    expect(table.page.locator("[data-fights]")).to_have_count(1)


@pytest.mark.parametrize(
    "name", ["Export", "True size", "Player screen", "Forecast", "Invite players", "End the fight"]
)
def test_a_name_that_left_the_first_screen_is_the_palettes_first_answer(visit, name):
    table = visit()
    table.keys("Control+k")
    table.fill("Find", name)
    expect(table.dialog.locator("[role=option][aria-selected=true] b")).to_have_text(name)


def test_the_palette_does_what_the_selections_bar_has_folded_away(visit):
    table = visit("any-game")
    table.hit(table.chip("Nib"))
    ask_for(table, "prone")
    expect(table.chip("Nib")).to_contain_text("Prone")
    ask_for(table, "hide the selection")
    assert table.unit("Nib").get_attribute("data-hidden") is not None
    ask_for(table, "copy the selection")
    assert sum(unit["name"].startswith("Nib") for unit in table.units()) == 2


def test_a_fight_folds_the_building_tools_into_one(visit):
    table = visit()
    short = rail(table)
    assert short[:5] == ["Add creatures", "Tools", "Select several", "Ruler and templates", "Dice box"]
    assert "Walls and doors" not in short
    table.press("Ruler and templates")
    assert rail(table) == [*short, "Move and play"]
    table.press("Tools", "Walls and doors")
    assert {"Ground", "Fog", "Map"} <= set(rail(table))
    table.press("Tools")
    assert rail(table) == short
    expect(table.page.locator("#app")).to_have_attribute("data-tool", "play")
    assert "Fog" in rail(visit(sample("mage-wars").do(engine.SetFog("painted"))))
    assert "Walls and doors" in rail(visit(sample("mage-wars").do(Explore())))


def test_the_whole_of_the_selections_bar_is_asked_for_once(visit):
    table = visit()
    table.hit(table.chip("Snik"))
    expect(table.button("Copy")).to_have_count(0)
    table.press("More for the selection")
    table.hit(table.chip("Harl"))
    expect(table.button("Copy")).to_have_count(1)


def test_share_and_table_make_way_for_what_is_chosen(visit):
    table = visit()
    table.press("Table", "True size")
    assert not table.dialog.is_visible()
    expect(table.button("True size")).to_have_attribute("aria-pressed", "true")
    table.press("Menu", "Share", "Back to the menu", "Share", "Close")
    assert not table.dialog.is_visible()


def test_a_dead_foe_leaves_the_order_and_a_fallen_hero_does_not(visit):
    table = visit()
    everyone = order(table)
    for name in ("Snik", "Maelis"):
        table.hit(table.chip(name))
        table.fill("Amount", "999")
        table.press("Damage")
    assert order(table) == [name for name in everyone if name != "Snik"]
    table.press("Undo", "Undo")
    assert order(table) == everyone


def test_an_edit_of_the_map_is_said_aloud_but_not_logged(visit):
    table = visit()
    before = table.log.locator(".line").count()
    table.press("Ground")
    table.tap((2, 6))
    expect(table.page.locator("#spoken")).to_contain_text("1 square made")
    assert table.log.locator(".line").count() == before


def test_an_areas_damage_is_a_table_that_opens_into_its_sentences(visit):
    blast = Power("Blast", (Damage("2d6"),), aim="square", area="circle", area_size=30, range=20)
    fight = fighting("mage-wars", sheet={"repertoire": (blast,)})
    fight = fight.do(Use("a", "Blast", at=fight.state.units["b"].at), force=True)
    table = visit(fight)
    lost = {unit.name: unit.full_hp - unit.hp for unit in fight.state.units.values()}
    names, damage = (table.log.locator(f"tbody {cell}").all_inner_texts() for cell in ("th", "td"))
    assert dict(zip(names, map(int, damage), strict=True)) == lost
    expect(table.log).not_to_contain_text("takes")
    table.hit(table.log.locator(".area .told"))
    expect(table.log).to_contain_text("takes")


def test_a_players_phone_has_the_same_table(visit):
    blast = Power("Blast", (Damage("2d6"),), aim="square", area="circle", area_size=30, range=20)
    fight = fighting("mage-wars", sheet={"repertoire": (blast,)})
    fight = fight.do(Use("a", "Blast", at=fight.state.units["b"].at), force=True)
    gm, phone = table_for(visit, fight, fight.state.units["a"].name)
    on_phone, for_gm = (each.log.locator("tr > *").all_inner_texts() for each in (phone, gm))
    assert on_phone == for_gm != []
    expect(phone.log).not_to_contain_text("takes")


def test_the_buttons_and_parts_that_outside_checks_rely_on(visit):
    table = visit()
    for name in ("End turn", "End turn", "Play foes", "Undo", "Redo"):
        table.hit(table.button(name))
    assert table.actor() == "Sir Aldric"
    for hook in (
        "[data-save]",
        "[data-mat][data-columns][data-rows]",
        "input[data-open]",
        "#order",
    ):
        expect(table.page.locator(hook)).to_have_count(1)
    expect(table.page.locator("[data-unit][data-name][data-side][data-x][data-y][data-hp]")).to_have_count(7)
    table.give("party.csv", b"Name,HP\nBram,12\n")
    table.hit(table.button("Import"))
    assert table.hp("Bram") == 12
    ask_for(table, "Invite players")
    table.press("Make the invitation")
    phone = table.device(table.page.locator("a[data-invite]").get_attribute("href"))
    phone.fill("Your name", "Ann")
    phone.hit(phone.page.locator('[data-seat="Kestrel"]'))
    table.hit(table.button("Let in"))
    expect(phone.page.locator("[data-link]")).to_have_attribute("data-link", "connected")


def test_enter_in_the_palette_does_what_the_folded_buttons_do(visit):
    table = visit()
    ask_for(table, "Export")
    assert len(table.browser.downloads) == 1
    ask_for(table, "Player screen")
    assert len(table.browser.popups) == 1
    ask_for(table, "True size")
    expect(table.button("True size")).to_have_attribute("aria-pressed", "true")
    ask_for(table, "Forecast")
    expect(table.page.locator("#app")).to_have_attribute("data-drawer", "forecast")
