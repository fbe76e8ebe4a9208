"""Any game on the page: its form and presets, its unit of distance, and what it adds to a turn."""

import engine
from engine import any_game
from engine.formats import backups
from tests.browser.table import expect
from tests.support import cast, fighting

METRIC = any_game.Settings(square=1.5, unit="metres")


def under(fight, settings):
    return engine.Fight.of(fight.do(engine.Configure(settings=settings)).state)


def preset(table, name):
    return table.dialog.locator(".presets .item").filter(has=table.page.get_by_text(name, exact=True))


def test_rules_are_changed_on_one_form_and_kept_exported_and_imported_as_a_preset(visit):
    table = visit("")
    table.press("Your own fight", "Any game", "Change the rules", "Remove Bonus action", "Action type")
    table.choose("Order", "By hand")
    expect(table.dialog).not_to_contain_text("Initiative dice")
    table.choose("Measured in", "Metres")
    table.fill("Square size", "1,5")
    table.fill("Keep it as a preset called", "Just track it")
    table.press("Use these rules")
    expect(table.dialog).to_contain_text("comes with Inchmat")
    table.fill("Keep it as a preset called", "Thursdays")
    table.press("Use these rules")
    expect(preset(table, "Thursdays")).to_have_attribute("aria-pressed", "true")
    exported = table.download("Export preset")
    table.press("Create", "Close")
    settings = table.fight().state.settings
    assert (settings.order, settings.square, settings.unit) == ("hand", 1.5, "metres")
    assert [budget.name for budget in settings.budgets] == ["Action", "Reaction", "Action (2)"]
    assert (
        backups.read(table.download("Menu", "Encounters", "Export everything")).presets
        == backups.read(exported).presets
    )

    table.reload()
    table.menu("Settings")
    table.press("Delete Thursdays")
    table.hit(preset(table, "Just track it"))
    expect(preset(table, "Thursdays")).to_have_count(0)
    table.give("thursdays.inchmat.json", exported)
    expect(preset(table, "Thursdays")).to_have_attribute("aria-pressed", "true")


def test_a_preset_leaves_a_dark_place_dark(visit):
    table = visit(under(fighting("any-game"), any_game.Settings(light="dark")))
    table.menu("Settings")
    expect(table.dialog.locator(".presets .item")).to_have_count(4)
    table.hit(preset(table, "Just track it"))
    table.press("Save")
    assert table.fight().state.settings == any_game.PRESETS["Just track it"].but(light="dark")


def test_distances_are_read_and_typed_in_the_unit(visit):
    table = visit(under(fighting("any-game", squares=((0, 0), (9, 0))), METRIC))
    table.drag((0, 0), (0, 3))
    expect(table.page.locator('[data-meter="Metres"]')).to_contain_text("4.5/9")
    expect(table.log).to_contain_text("A moves 4.5 metres.")
    table.press("Select A", "Sheet", "Add a power")
    table.hit(table.dialog.get_by_text("Blast", exact=True))
    table.fill("Range, metres", "10")
    expect(table.dialog).to_contain_text("Range must be in steps of 1.5 metres.")
    table.fill("Range, metres", "12")
    table.press("Let it save")
    table.choose("With", "Agility")
    table.choose("Action cost", "1 bonus action")
    expect(table.dialog).to_contain_text("Spell, 1 bonus action, range 12 metres, DC 12 Agility save for half.")
    table.press("Done")
    assert table.fight().state.units["a"].sheet.repertoire[0].range == 8


def test_the_radius_of_a_torch_or_a_light_is_in_the_unit(visit):
    table = visit(under(fighting("any-game"), METRIC.but(light="dark")))
    table.press("Select A", "Torch")
    expect(table.page.get_by_label("Torch radius")).to_have_attribute("value", "7.5")
    table.fill("Torch radius", "4,5")
    table.press("Light and dark")
    table.tap((5, 5))
    table.fill("Radius", "10")
    state = table.fight().state
    assert (state.units["a"].light, state.lights[0].radius) == (3, 6)
    table.press("Move and play")
    table.tap((5, 5))
    expect(table.page.locator("body")).to_contain_text("A light of radius 9 metres.")


def test_a_number_is_added_to_a_sheet_and_an_effect_changes_it(visit):
    table = visit(fighting("any-game"))
    table.press("Select A", "Sheet", "Edit sheet", "Save or skill")
    table.page.locator("[id='field-numbers.0.name']").fill("Luck")
    table.fill("Value", "4")
    table.press("Save", "Effect", "Make one up", "Change a number")
    table.choose("Changes", "Luck")
    table.fill("By", "-1")
    table.press("Add it")
    expect(table.page.locator(".stats")).to_contain_text("Luck+3")


def test_advantage_is_one_tap_that_keeps_the_aim_and_real_dice_ask_for_the_higher(visit):
    table = visit(fighting("any-game").do(engine.Configure(real_dice=True)))
    table.act("Attack")
    table.hit(table.offer("Advantage"))
    expect(table.offer("Advantage")).to_have_attribute("aria-pressed", "true")
    table.hit(table.unit("B"))
    expect(table.dialog).to_contain_text("The higher of 2d20")
    table.type_rolls(20, 12)
    assert (table.hp("B"), table.left("Action")) == (18, 0)
    expect(table.offer("Advantage")).to_have_attribute("aria-pressed", "false")


def test_a_foe_that_was_walked_away_from_strikes_out_of_turn_and_temporary_hp_go_first(visit):
    sure = any_game.Settings(attacks="typed")
    table = visit(under(fighting("any-game"), sure))
    table.press("Select A", "Temporary HP", "Cancel")
    table.drag((0, 0), (0, 4))
    table.hit(table.chip("B"))
    table.press("Reaction: Attack")
    table.hit(table.unit("A"))
    table.type_rolls(12)
    assert (table.hp("A"), table.actor()) == (23, "A")


def test_the_gm_gives_the_order_by_tapping_names(visit):
    table = visit(under(cast("any-game"), any_game.PRESETS["Just track it"]))
    table.press("Start")
    for name in "BCAB":
        table.hit(table.dialog.locator(".item").filter(has=table.page.get_by_text(name, exact=True)).first)
    table.press("Start")
    assert [slot.units for slot in table.fight().state.order] == [("c",), ("a",), ("b",)]


def test_choosing_metres_converts_the_square_and_a_library_sheet_keeps_its_length(visit):
    table = visit(fighting("any-game"))
    table.press("Add creatures", "New sheet")
    table.fill("Name", "Warg")
    table.fill("Speed, feet", "40")
    table.press("Save", "Done")
    kept = table.download("Menu", "Export everything")
    table.press("Menu", "Settings", "Change the rules")
    table.fill("Square size", "10")
    table.fill("Square size", "5")
    table.choose("Measured in", "Metres")
    expect(table.dialog.get_by_label("Square size", exact=True)).to_have_value("1.5")
    table.press("Use these rules", "Save", "Add creatures", "Edit Warg")
    expect(table.dialog.get_by_label("Speed, metres")).to_have_value("12")
    table.press("Save", "Done")
    assert backups.read(table.download("Menu", "Export everything")).library() == backups.read(kept).library()


def test_the_fifth_edition_is_among_the_games_and_the_top_bar_names_it(visit):
    table = visit("")
    table.press("Your own fight", "Fifth edition", "Create", "Stat blocks")
    expect(table.button("Get a template")).to_have_count(0)
    assert b"name,side" in table.download("A spreadsheet instead", "Get a template")
    table.keys("Escape", "Escape")
    expect(table.page.locator("header .words").first).to_contain_text("Fifth edition")
    table.menu("New encounter")
    expect(table.button("Fifth edition")).to_have_attribute("aria-pressed", "true")
    table.press("Any game")
    expect(preset(table, "d20, action and bonus action")).to_have_attribute("aria-pressed", "true")
