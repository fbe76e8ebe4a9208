"""The command palette."""

import engine
from engine.kernel.game import game_of
from engine.samples import sample
from tests.browser.table import expect
from tests.support import arena


def options(table, group=""):
    within = f'[role=group][aria-label="{group}"] ' if group else ""
    return table.dialog.locator(f"{within}[role=option] b").all_inner_texts()


def chosen(table):
    option = table.dialog.locator("[role=option][aria-selected=true]")
    assert option.get_attribute("id") == table.page.locator("#search").get_attribute("aria-activedescendant")
    return option


def menu_pages(table):
    """The labels in the menu, and on each of its pages."""
    found = {}
    for page in ("", "Prepare", "Share", "Backups", "Table", "Help"):
        table.press("Menu", *filter(None, [page]))
        found[page] = table.dialog.locator(".menu b").all_inner_texts()
        table.press("Close")
    return found


def find(table, text):
    table.keys("Control+k")
    table.fill("Find", text)


def test_it_lists_all_that_the_menu_the_rail_and_the_keys_have(visit):
    table = visit()
    table.press("Tools")
    tools = [button["aria-label"] for button in table.attributes("#rail button:not([aria-expanded])")]
    menu = [label for labels in menu_pages(table).values() for label in labels]
    table.press("Menu")
    table.press("Find anything")
    assert len(menu) > 15 and set(menu) - set(options(table)) == {"Find anything"}
    assert set(tools) - set(options(table)) == {"Map"} and "Map and mat" in options(table)
    assert len(set(options(table, "Actions"))) == len(options(table, "Actions"))
    shown = set(table.dialog.locator("kbd").all_inner_texts())
    table.keys("Escape", "?")
    keys = table.dialog.locator("kbd").all_inner_texts()
    assert set(keys[keys.index("Ctrl+K") + 1 :]) <= shown


def test_it_has_the_acting_units_offers_and_the_rulings_with_their_prices_and_keys(visit):
    state = sample("entwined").state
    game, unit = game_of(state), state.units[state.active[0]]
    table = visit("entwined")
    table.keys("Control+k")
    assert options(table, "Brannoc can") == [offer.label for offer in game.forms.offers(state, unit)]
    assert (
        options(table, "The GM decides, for Brannoc")
        == [offer.label for offer in game.forms.rulings(state, unit)]
        != []
    )
    first = table.page.locator("#dock [data-key='1']")
    table.fill("Find", label := first.locator("b").inner_text())
    expect(chosen(table).locator(".price")).to_have_text(first.locator("small").inner_text())
    expect(chosen(table).locator("kbd")).to_have_text("1")
    table.keys("Enter")
    expect(table.offer(label)).to_have_attribute("aria-pressed", "true")
    assert not table.dialog.is_visible()


def test_arrows_go_round_the_list_and_enter_does_what_is_chosen(visit):
    table = visit()
    find(table, "end")
    listed = options(table)
    for keys, index in ((["ArrowDown"], 1), (["ArrowUp", "ArrowUp"], -1), (["ArrowDown"], 0)):
        table.keys(*keys)
        expect(chosen(table).locator("b")).to_have_text(listed[index])
    table.fill("Find", "zzz")
    table.keys("ArrowDown", "Enter")
    expect(table.dialog).to_contain_text("Nothing matches")
    expect(table.page.locator("#search")).to_have_attribute("aria-expanded", "false")
    table.fill("Find", "end the turn")
    table.keys("Enter")
    assert table.actor() == "Maelis"


def test_it_opens_rules_the_guide_and_a_tools_kind(visit):
    table = visit()
    find(table, "t5")
    table.keys("Enter")
    expect(table.dialog.locator(".wanted .marks b")).to_have_text("T5")
    find(table, "bringing a map")
    table.keys("Enter")
    expect(table.dialog.locator(".wanted h4")).to_have_text("Bringing a map")
    find(table, "cone")
    table.hit(table.dialog.locator('[aria-label="Map tools"] [role=option]'))
    expect(table.button("Cone")).to_have_attribute("aria-pressed", "true")


def test_any_unit_of_a_crowd_is_found_selected_and_brought_into_view(visit):
    sheet = engine.mage_wars.Sheet("Zoë")
    units = {f"u{n}": (sheet.but(name=f"Zoë {n}"), "foes", (n * 4, n * 4)) for n in range(1, 45)}
    table = visit(arena("mage-wars", engine.Board(200, 200), **units))
    find(table, "zoe")
    assert options(table, "Creatures")[5:] == ["Zoë 6", "38 more"]
    table.keys("PageDown", "Enter")
    expect(chosen(table).locator("b")).to_have_text("Zoë 7")
    assert options(table, "Creatures")[-1] == "8 more" and not table.shows((160, 160))
    table.fill("Find", "zoe 40")
    table.keys("Enter")
    expect(table.page.locator("#prompt")).to_contain_text("Zoë 40")
    assert table.shows((160, 160))


def test_one_row_too_many_is_listed_and_not_folded(visit):
    sheet = engine.mage_wars.Sheet("Zoë")
    units = {f"u{n}": (sheet.but(name=f"Zoë {n}"), "foes", (n, n)) for n in range(1, 8)}
    table = visit(arena("mage-wars", **units))
    find(table, "zoe")
    assert options(table, "Creatures") == [f"Zoë {n}" for n in range(1, 8)]


def test_it_gives_back_what_it_covered_and_never_opens_over_unsaved_work(visit):
    table = visit()
    table.drag((7, 7), (13, 6))
    assert table.at("Kestrel") == (7, 7)
    table.keys("Control+k", "Control+k")
    find(table, "allow anyway")
    table.keys("Enter")
    assert table.at("Kestrel") != (7, 7)
    table.menu("Settings")
    table.keys("Control+k", "Escape")
    expect(table.dialog.locator("h2")).to_contain_text("Settings")
    table.keys("Escape", "s")
    table.press("Edit sheet")
    table.fill("Name", "Kes")
    table.keys("Control+k")
    expect(table.dialog.locator("h2")).to_have_text("Edit the sheet")


def test_the_menu_does_not_stay_in_front_of_what_it_opens(visit):
    table = visit()
    pages = menu_pages(table)
    outside_the_page = {"Open a file", "Export", "Save the log", "Player screen"}
    outside_the_page |= {"Export everything", "Back up now", "Open a backup"}
    labels = {label for labels in pages.values() for label in labels} - outside_the_page - set(pages)
    stays = []
    for label in sorted(labels):
        table = visit()
        table.menu(label)
        stays += [label] * table.page.locator("dialog[open] .menu").count()
    assert not stays and len(labels) > 20


def test_it_finds_a_saving_throw_and_export_everything(visit):
    table = visit("any-game")
    find(table, "saving throw")
    expect(chosen(table).locator("b")).to_have_text("Make a roll")
    for typed, label in (
        ("export", "Export"),
        ("restore", "Open a backup"),
        ("export everything", "Export everything"),
    ):
        table.fill("Find", typed)
        assert options(table, "Actions")[0] == label
    expect(chosen(table).locator("b")).to_have_text("Export everything")
