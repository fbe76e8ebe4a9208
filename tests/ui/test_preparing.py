from tests.browser.table import expect


def test_four_heroes_and_ten_foes_take_a_dozen_taps(visit):
    table = visit("", touch=True)
    heroes = (f"Add 1 {name}" for name in ("Knight", "Duellist", "Mage", "Ranger"))
    table.press(
        "Menu", "New encounter", "Create", *heroes, "Foes", "Add 6 Goblin", "Add 3 Wolf", "Add 1 Ogre", "Done", "Start"
    )
    units = table.units()
    assert [unit["name"] for unit in units[4:10]] == [f"Goblin {n}" for n in range(1, 7)]
    assert len({tuple(unit["at"]) for unit in units}) == 14 and sum(unit["active"] for unit in units) == 1


def test_several_miniatures_are_handled_as_one_undo_step(visit):
    table = visit()
    table.press("Select several")
    table.drag((5, 4), (8, 8))
    before = table.units()
    for change in (
        lambda: table.drag((7, 7), (8, 9)),
        *(lambda name=name: table.press(name) for name in ("Damage", "Copy", "Hide from players", "Remove")),
    ):
        change()
        expect(table.log).to_contain_text("Sir Aldric", use_inner_text=True)
        after = table.page.locator("#miniatures").inner_html()
        table.press("Undo")
        assert (
            table.units() == before
            and table.button("Undo").is_disabled()
            and after != table.page.locator("#miniatures").inner_html()
        )


def test_a_roster_lands_as_one_undo_step_and_a_bad_one_not_at_all(visit):
    table = visit()
    table.give("bad.csv", b"name,hp\nOrc,9\nImp,41.000\n")
    table.press("Import")
    expect(table.dialog.locator(".message")).to_contain_text("Row 3, column “hp”")
    assert len(table.units()) == 7
    table.give("foes.csv", "Friday\r\nNAME;Count;HP;Colour\r\nTröll;3;41,0;green\r\n".encode("cp1252"))
    expect(table.dialog).to_contain_text("“Colour”")
    table.press("Import")
    assert table.hp("Tröll 3") == 41
    table.press("Undo")
    assert len(table.units()) == 7
    table.press("Add creatures", "Spreadsheet")
    table.page.locator("#cells").fill(table.download("Export these creatures").decode("utf-8-sig"))
    assert table.download("Get a template").startswith(b"\xef\xbb\xbfname,side,count,hp")
    table.press("Read the cells", "Import")
    assert table.hp("Grubb 2") == 80


def test_a_half_made_sheet_is_not_lost_to_escape(visit):
    table = visit()
    table.press("Add creatures", "New sheet")
    table.fill("Name", "Brunhilde")
    table.keys("Escape")
    expect(table.dialog).to_contain_text("not saved")
    expect(table.page.get_by_label("Name", exact=True).first).to_have_value("Brunhilde")
    table.press("Discard them")
    expect(table.button("New sheet")).to_be_visible()


def test_a_new_sheet_rolls_dice_as_it_stands(visit):
    table = visit()
    table.menu("Add creatures")
    table.press("New sheet", "Save and add")
    table.press("Done")
    *_, added = table.fight().state.units.values()
    assert added.name == "New creature" and added.sheet.av >= 10
