"""Making heroes on the page, and giving them a new level."""

import engine
from engine.fifth.heroes import sample_party
from engine.systems.any_game.fifth_edition import FIFTH_EDITION
from tests.fifth_table import spells

SEARCH = "Add a weapon, spell or feature"
NUMBERS = ("Str", "Dex", "Con", "Int", "Wis", "Cha", "AC", "HP", "Speed")


def empty():
    return engine.Fight.of(engine.new_encounter("any-game", **vars(FIFTH_EDITION)))


def sheets(table):
    return {unit.name: unit.sheet for unit in table.fight().state.units.values()}


def shown(table, label):
    return table.page.get_by_label(label, exact=True).first.input_value()


class Counting:
    """Counts taps and filled fields. A choice from a list is two taps."""

    def __init__(self, table):
        self.table, self.inputs = table, 0

    def press(self, *names):
        self.inputs += len(names)
        self.table.press(*names)

    def fill(self, label, text):
        self.inputs += 1
        self.table.fill(label, str(text))

    def choose(self, label, option):
        self.inputs += 2
        self.table.choose(label, option)


def test_the_usual_four_take_few_inputs(visit):
    gm, party = Counting(table := visit(empty())), sample_party(spells())
    gm.press("Menu", "Add creatures")
    for sheet in party:
        gm.press("New hero")
        gm.fill("Name", sheet.name)
        if sheet is party[0]:
            gm.fill("Level", 5)
        else:
            gm.choose("Class", sheet.hero.calling)
        gm.press("Add the hero")
    gm.press("Done")
    assert tuple(sheets(table).values()) == party and gm.inputs == 22


def test_four_heroes_with_their_own_numbers_and_picks_take_at_most_eighty(visit):
    gm = Counting(table := visit(empty()))
    own = {
        "Fighter": ("Warhammer", "Brave"),
        "Rogue": ("Hand crossbow", "Fey Ancestry"),
        "Cleric": ("Command", "Aid"),
        "Wizard": ("Fly", "Grease"),
    }
    gm.press("Menu", "Add creatures")
    for calling, picks in own.items():
        gm.press("New hero")
        gm.fill("Name", f"Our {calling}")
        # The numbers come before the class and the level here, and must outlast both.
        for label, number in zip(NUMBERS, (15, 17, 13, 19, 17, 9, 17, 41, 25), strict=True):
            gm.fill(label, number)
        gm.choose("Class", calling)
        gm.fill("Level", 5)
        for pick in picks:
            gm.fill(SEARCH, pick[:5])
            gm.press(f"Add {pick}")
        gm.press("Add the hero")
    gm.press("Done")
    made = list(sheets(table).values())
    assert gm.inputs <= 80 and len({sheet.icon for sheet in made}) == 4
    assert {(sheet.hp, sheet.defence, sheet.speed, sheet.scores.wisdom) for sheet in made} == {(41, 17, 25, 17)}
    assert all(set(picks) < set(sheet.hero.picks) for sheet, picks in zip(made, own.values(), strict=True))
    assert made[3].power_named("Fly") and made[3].power_named("Fireball").difficulty == 15


def test_enter_takes_the_best_find_and_never_the_whole_form(visit):
    table = visit(empty())
    table.press("Menu", "Add creatures", "New hero", "Remove “Longbow”")
    table.fill(SEARCH, "maul +1")
    table.keys("Enter", "Enter")
    assert shown(table, SEARCH) == "" and table.button("Remove “Maul +1”").count() == 1
    table.fill("Level", "21")
    table.press("Add the hero")
    assert "Level" in table.dialog.locator("[role=alert]").inner_text()
    table.fill("Level", "2")
    table.press("Add the hero", "Done")
    assert sheets(table)["Fighter"].hero.picks == ("Longsword", "Dueling", "Second Wind", "Action Surge", "Maul +1")


def test_the_form_reopens_from_the_sheet_for_a_new_level_that_one_undo_takes_back(visit):
    fighter = sample_party(spells(), level=4)[0]
    table = visit(empty().do(engine.Add([engine.Recruit(fighter, "party", (3, 3), hp=30)])))
    table.reload()
    table.tap((3, 3))
    table.press("Sheet", "Level and picks")
    assert (shown(table, "Level"), shown(table, "HP")) == ("4", "36")
    table.fill("Level", "5")
    assert shown(table, "HP") == "44" and table.button("Remove “Extra Attack”").count() == 1
    table.press("Save")
    assert table.hp(fighter.name) == 38 and sheets(table)[fighter.name].routines
    table.press("Undo")
    assert sheets(table)[fighter.name] == fighter
