"""Names are labels on the page too: renaming keeps counts, and no name garbles the text around it."""

import engine
from engine.commands.exploring import Explore
from engine.powers import Cost, Counter, Damage, Power, Use
from tests.browser.table import expect
from tests.browser.writing import card_row, open_row, open_sheet, write
from tests.engine.test_preparing import dungeon
from tests.support import fighting

ZAP = Power("Zap", (Damage("2"),), cooldown=3, uses=2, costs=(Cost("charges"),))


def after_a_zap(visit):
    sheet = {"repertoire": (ZAP,), "counters": (Counter("charges", 4),)}
    table = visit(fighting("mage-wars", sheet=sheet).do(Use("a", "Zap", "b")))
    open_sheet(table)
    return table


def test_renaming_a_counter_and_its_power_in_one_sitting_keeps_all_their_counts(visit):
    table = after_a_zap(visit)
    write(table, "Edit sheet", "Slots or charges: sparks")
    expect(card_row(table, "Zap")).to_contain_text("costs 1 spark")
    open_row(table, "Zap")
    write(table, "Name: Jolt", "Done", "Save")
    unit = table.fight().state.units["a"]
    assert (unit.counters, unit.cooldowns, unit.used) == ({"sparks": 3}, {"Jolt": 3}, {"Jolt": 1})


def test_removing_a_counter_that_a_power_needs_says_so_and_can_be_taken_back(visit):
    table = after_a_zap(visit)
    write(table, "Edit sheet", "Remove slots or charges 1")
    expect(table.dialog).to_contain_text("Without charges, Zap cannot be paid for.")
    write(table, "Put it back", "Save")
    assert table.fight().state.units["a"].counters == {"charges": 3}


def test_saving_a_power_with_no_results_says_so(visit):
    table = after_a_zap(visit)
    write(table, "Add a power", "Blank", "Done")
    expect(table.page.locator("body")).to_contain_text("Blank has no results")
    assert table.fight().state.units["a"].sheet.repertoire[-1].name == "Blank"


def test_a_name_cannot_reverse_the_rest_of_its_line(visit):
    fight = fighting("mage-wars")
    fight = fight.do(engine.Edit("b", fight.state.units["b"].sheet.but(name="Orc\u202e"))).do(
        engine.ChangeHp(["b"], -12)
    )
    table = visit(fight)
    assert "Orc takes 12 damage" in table.page.get_by_role("log").inner_text()
    assert table.fight().state.units["b"].name == "Orc\u202e"


def test_an_unseen_foe_without_a_square_is_shown_from_its_bar(visit):
    table = visit(dungeon("mage-wars").do(Explore()).do(engine.Configure(mat=False)))
    screen = table.players()
    expect(screen.page.locator("body")).not_to_contain_text("Lich")
    table.hit(table.page.locator("#cards button").filter(has=table.page.get_by_text("Lich", exact=True)))
    table.press("Show to players")
    table.heard(screen)
    expect(screen.page.locator("body")).to_contain_text("Lich")
