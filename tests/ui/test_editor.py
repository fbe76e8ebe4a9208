"""The card, the power editor, the library of powers and the stunt dialog."""

import random

import pytest

import engine
from engine import mage_wars
from engine.formats import backups, rosters
from engine.kernel.game import game_named
from engine.model.powers import Cost, Counter, Power
from engine.powers import Modifier
from engine.rules.powers.results import Damage, ExtraDice, Heal, Summon
from engine.rules.powers.sense import nonsense, sheet_nonsense
from tests.browser.table import expect
from tests.browser.writing import card_row, open_row, open_sheet, sentence, write
from tests.stand_in.locators import Locator
from tests.support import FIXTURES, GAMES, fighting

ZAP = Power("Zap", (Damage(dice="2"),), cooldown=3, uses=2, costs=(Cost("charges"),))
CHARGED = {"repertoire": (ZAP,), "counters": (Counter("charges", 4),)}
CALLER = mage_wars.Sheet("Caller", repertoire=(Power("Call", (Summon(sheet=mage_wars.Sheet("Imp")),), aim="square"),))


def at_sheet(visit, game="mage-wars", **sheet):
    table = visit(fighting(game, sheet=sheet))
    open_sheet(table)
    return table


def sheet_of(table, unit="a"):
    return table.fight().state.units[unit].sheet


def labels(table):
    return table.dialog.locator(".caption").all_inner_texts()


def alert(table):
    return table.dialog.get_by_role("alert")


def test_a_fireball_with_a_cooldown_takes_four_taps_and_is_one_undo_step(visit):
    table = at_sheet(visit)
    write(table, "Add a power", "Blast", "Name: Fireball", "Cooldown", "Cooldown: 6", "Done")
    reads = "Fast cast, cooldown 6. 3d6 Fire to a creature and 1d6 to all within 2 squares of it."
    expect(card_row(table, "Fireball")).to_contain_text(reads)
    table.press("Undo")
    assert not sheet_of(table).repertoire


@pytest.mark.parametrize("game", GAMES)
def test_every_pattern_is_a_power_as_it_comes(visit, game):
    table = at_sheet(visit, game)
    names = ("Strike", "Blast", "Heal", "Buff", "Hex", "Shove", "Potion", "Summon", "Wall", "Reaction", "Blank")
    for name in names:
        write(table, "Add a power", name, *(["Goblin"] if name == "Summon" else []), "Done")
    sheet = sheet_of(table)
    assert tuple(power.name for power in sheet.repertoire) == names and sheet.counters == (Counter("potions"),)


def test_only_the_fields_that_can_matter_are_shown(visit):
    table = at_sheet(visit)
    write(table, "Add a power", "Wall")
    assert labels(table) == ["Name", "Kind", "Aimed at", "Range", "Squares", "Rounds"]
    write(table, "Close", "Add a power", "Potion")
    assert labels(table) == [
        "Name",
        "Kind",
        "Costs",
        "Slots or charges",
        "Starts with",
        "Aimed at",
        "Dice",
        "% of full HP",
    ]
    write(table, "Aimed at > A creature")
    assert "To" in labels(table) and "When" not in labels(table)
    write(table, "Check")
    assert "When" in labels(table)
    write(table, "Kind > Ability with the main weapon's attack")
    assert "Range" not in labels(table)


def test_what_a_changed_choice_leaves_over_is_not_kept(visit):
    table = at_sheet(visit)
    write(table, "Add a power", "Heal", "Range: 4", "Several targets", "Aimed at > The user", "Done")
    assert sheet_of(table).repertoire == (Power("Heal", (Heal(dice="2d6"),), "spell", aim="self"),)


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        (("Dice: 3d",), "Dice is not a roll"),
        (("Cooldown", "Cooldown: 10001"), "Cooldown must be within the limit of 0 to 10,000"),
        (("Range: far", "Aimed at > The user"), "Range must be a number"),
        (("Name: Zap",), "A already has a power called “Zap”"),
        (("Remove the area",), "it has no area, so there are no others"),
        (("Check", "When > On a miss", "Remove “Attack roll”"), "it never misses"),
        (("Add a result", "Stunned", "Turns: 0"), "Stunned must last at least 1 turn"),
        (("Add a result", "Blind", "Turns: "), "Turns must be a number"),
        (
            ("Costs", "Potion or charge", "Costs", "Potion or charge", "Slots or charges: charges"),
            "costs charges twice",
        ),
        (("Costs", "Potion or charge", "Starts with: lots"), "Count must be a number"),
    ],
)
def test_a_fault_is_named_where_it_is_typed_and_nothing_is_lost(visit, steps, cause):
    table = at_sheet(visit, **CHARGED)
    write(table, "Add a power", "Blast", "Name: Bolt", *steps)
    expect(table.dialog.locator(".body")).to_contain_text(cause)
    before = table.dialog.locator(".body").inner_text()
    table.press("Done")
    expect(alert(table)).to_contain_text(cause)
    table.keys("Escape")
    table.press("Keep editing")
    assert table.dialog.locator(".body").inner_text() == before
    table.press("Close", "Discard them")
    assert sheet_of(table).repertoire == (ZAP,)


def test_a_twenty_first_result_is_refused(visit):
    table = at_sheet(visit, repertoire=(Power("Many", (Damage(),) * 20),))
    open_row(table, "Many")
    write(table, "Add a result", "Push")
    expect(alert(table)).to_contain_text("Results are at their limit of 20")
    expect(table.dialog.locator(".result")).to_have_count(20)


def test_a_summon_cannot_summon(visit):
    table = at_sheet(visit)
    table.give("all.json", backups.write([], [CALLER]))
    write(table, "Add a power", "Summon", "Caller")
    expect(alert(table)).to_contain_text("Caller summons, and one that is summoned cannot")
    write(table, "Goblin", "Edit Goblin", "Add a power", "Summon")
    expect(alert(table)).to_contain_text("A creature that is summoned cannot summon")
    write(table, "Blank", "Summon")
    expect(alert(table)).to_contain_text("A creature that is summoned cannot summon")


def test_bad_text_stays_with_its_result_when_results_move(visit):
    table = at_sheet(visit)
    write(table, "Add a power", "Blast", "Dice: 9x9y", "Add a result", "Push", "Raise result 3, Push")
    expect(table.page.locator("[id='field-results.2.dice']")).to_have_value("9x9y")
    write(table, "Remove result 1, Damage")
    expect(table.page.locator("[id='field-results.1.dice']")).to_have_value("9x9y")
    write(table, "Remove result 2, Damage", "Done")
    expect(card_row(table, "Blast")).to_contain_text("Pushes")


def test_a_condition_that_is_adjusted_still_does_not_stack(visit):
    table = at_sheet(visit)
    write(table, "Add a power", "Blank", "Immobile", "Adjust", "Add to the effect", "No attack", "Done")
    effect = sheet_of(table).repertoire[0].results[0].effect
    assert (effect.name, effect.bars, effect.stacks) == ("Immobile", ("move", "attack"), False)


def test_a_type_of_damage_can_be_made_up_where_the_game_allows(visit):
    table = at_sheet(visit, "entwined")
    write(table, "Add a power", "Strike", "Type > Another…", "Type: Black bile")
    expect(sentence(table)).to_contain_text("1d6 Black bile to a creature")


def test_a_cost_shares_the_counter_of_its_name(visit):
    table = at_sheet(visit, **CHARGED)
    write(table, "Add a power", "Potion", "Slots or charges: charges")
    expect(table.dialog.get_by_label("Starts with", exact=True)).to_have_value("4")
    write(table, "Starts with: 7", "Done")
    assert sheet_of(table).counters == (Counter("charges", 7),)


def test_two_kinds_of_potion_are_counted_apart(visit):
    table = at_sheet(visit)
    write(table, "Add a power", "Potion", "Name: Balm", "Done")
    write(table, "Add a power", "Potion", "Name: Ton", "Starts with: 2", "Name: Tonic", "Done")
    assert sheet_of(table).counters == (Counter("potions"), Counter("Tonic", 2))


def test_the_card_edits_counters_resistances_slots_and_weapons_as_one_step(visit):
    table = at_sheet(visit, **CHARGED)
    write(
        table,
        "Edit sheet",
        "Slots or charges",
        "Slots or charges: arrows",
        "Starts with: 20",
        "Resistance",
        "Resists > Fire",
    )
    write(table, "Cooldown slots", "Carried weapon", "Name: Bow", "Range: 20", "Done", "Remove Zap", "Put it back")
    assert "Notes" not in labels(table)
    write(table, "More", "Notes: Limps", "Slots or charges: charges", "Save")
    expect(alert(table)).to_contain_text("Two things on this sheet are called “charges”")
    write(table, "Slots or charges: arrows", "Save")
    sheet = sheet_of(table)
    assert (sheet.counters[1], sheet.slots, sheet.notes, sheet.repertoire) == (
        Counter("arrows", 20),
        3,
        "Limps",
        (ZAP,),
    )
    assert sheet.carried == (mage_wars.Weapon("Bow", range=20),)
    expect(table.page.locator("#panel")).to_contain_text("Takes 50% less Fire damage")
    table.press("Undo")
    assert sheet_of(table) == mage_wars.Sheet("A", av=0, dv=0, **CHARGED)


def test_extra_dice_are_offered_only_to_an_ability_that_joins_a_blow_or_a_spell(visit):
    table = at_sheet(visit)
    write(table, "Add a power", "Blank", "Name: Injure")
    assert not table.button("Extra dice").count()
    write(table, "Kind > Ability with the main weapon's attack", "Extra dice", "Dice: 2d4")
    assert not {"When", "To"} & set(labels(table))
    write(table, "Kind > Fast cast", "Done")
    expect(alert(table)).to_contain_text("“Extra dice” does nothing in a power of this kind")
    write(table, "Kind > Ability on the next spell", "Done")
    assert sheet_of(table).repertoire[0].results == (ExtraDice("2d4"),)


def test_powers_that_alter_a_square_and_leave_the_fight_are_written_and_used(visit):
    table = at_sheet(visit)
    write(table, "Add a power", "Blank", "Name: Rubble", "Alter a square", "Change > Solid", "Done")
    write(table, "Add a power", "Blank", "Name: Vanish", "Aimed at > The user", "Leave the fight", "Done")
    table.act("Rubble")
    table.tap((4, 4), (4, 4))
    table.act("Vanish")
    state = table.fight().state
    assert state.board.grid.has(state.board.solid, (4, 4)) and state.units["a"].left


def test_armour_powers_and_weapon_magic_can_be_reached(visit):
    table = at_sheet(visit, "entwined")
    write(table, "Edit sheet", "Armour power", "By: 4", "Done")
    open_row(table, "Sword")
    write(table, "Weapon magic", "Change a number", "Changes > Damage bonus", "By: 2", "Done")
    table.press("Save")
    assert sheet_of(table).powers[0].effect.modifiers == (Modifier("armour", 4),)
    expect(card_row(table, "Sword")).to_contain_text("its magic is Sword (+2 damage, 3 turns)")


def test_the_drawer_changes_counters_cooldowns_and_uses(visit):
    table = at_sheet(visit, **CHARGED)
    table.act("Zap", "B")
    expect(card_row(table, "Zap")).to_contain_text("Ready in 3 roundsEnd1 of 2 uses left")
    table.press("End the cooldown of Zap", "Restore the uses of Zap", "More charges", "More charges", "Fewer charges")
    unit = table.fight().state.units["a"]
    assert (unit.cooldowns, unit.used, unit.counters) == ({}, {}, {"charges": 4})


def test_a_power_that_is_removed_frees_its_slot(visit):
    table = at_sheet(visit, slots=1, **CHARGED)
    table.act("Zap", "B")
    table.press("Edit sheet", "Remove Zap", "Save")
    expect(table.page.locator("#panel")).to_contain_text("0 of 1 cooldown slot in use")


def test_a_condition_goes_on_and_off_in_two_taps_and_is_listed_once(visit):
    blind = game_named("mage-wars").powers.conditions[1]
    fight = fighting("mage-wars").do(engine.AddEffect(["b"], mage_wars.Effect("Wet")))
    table = visit(fight.do(engine.AddEffect(["b"], blind)).do(engine.AddEffect(["b"], blind.but(lasts="turns"))))
    table.hit(table.unit("B"))
    for bears in (["Wet", "Blind", "Blind", "Stunned"], ["Wet", "Blind", "Blind"]):
        table.press("Effect")
        table.hit(table.dialog.get_by_role("button", name="Stunned"))
        assert [effect.name for effect in table.fight().state.units["b"].effects] == bears
    table.press("Sheet", "End Blind")
    assert [effect.name for effect in table.fight().state.units["b"].effects] == ["Wet"]


def test_an_effect_is_made_up_with_the_same_parts(visit):
    table = visit(fighting("mage-wars"))
    table.hit(table.unit("B"))
    write(table, "Effect", "Make one up", "Name: Webbed", "No move", "Damage each turn", "Type > Negative")
    expect(sentence(table)).to_have_text("Webbed: 1d6 Negative a turn, no move, 3 turns.")
    table.keys("Escape")
    expect(alert(table)).to_contain_text("not saved")
    table.press("Add it")
    assert table.fight().state.units["b"].barred_from("move").damage_type == "negative"


def test_a_power_is_copied_from_another_unit_with_its_counter(visit):
    table = at_sheet(visit, **CHARGED)
    table.hit(table.unit("B"))
    table.press("Add a power")
    open_row(table, "Zap")
    table.press("Done")
    assert sheet_of(table, "b") == mage_wars.Sheet("B", av=0, dv=0, **CHARGED)


def kept_zap(visit):
    table = at_sheet(visit, **CHARGED)
    open_row(table, "Zap")
    write(table, "Name: Jolt", "Save to library")
    expect(table.dialog).to_contain_text("Jolt is in your library.")
    table.press("Close", "Discard them")
    return table


def test_the_library_keeps_a_power_and_an_export_carries_it(visit):
    table = kept_zap(visit)
    table.reload()
    export = table.download("Menu", "Encounters", "Export everything")
    assert backups.read(export).powers == (backups.KeptPower("mage-wars", ZAP.but(name="Jolt"), CHARGED["counters"]),)
    other = visit(fighting("mage-wars"))
    for news in ("1 new power", "Already here: 1 power"):
        other.give("all.json", backups.write(powers=backups.read(export).powers))
        expect(other.page.locator("#status")).to_contain_text(news)
    open_sheet(other)
    other.press("Add a power", "Delete Jolt", "Put it back")
    open_row(other, "Jolt")
    other.press("Done")
    assert sheet_of(other).counters == CHARGED["counters"]


def test_the_library_offers_a_power_only_to_its_own_game(visit):
    table = kept_zap(visit)
    table.visit("?sample=entwined")
    open_sheet(table)
    table.press("Add a power")
    expect(card_row(table, "Jolt")).to_have_count(0)


def test_a_library_that_cannot_store_says_so_and_the_power_stays_open(visit):
    table = at_sheet(visit)
    table.fill_storage()
    write(table, "Add a power", "Heal", "Name: Balm", "Save to library")
    expect(alert(table)).to_contain_text("storage is full")
    expect(table.dialog.get_by_label("Name", exact=True)).to_have_value("Balm")


def test_sheets_of_the_first_release_open_in_the_editor_and_are_saved_unchanged(visit):
    sheets = backups.read((FIXTURES / "format-1.inchmat.json").read_bytes()).sheets
    assert sheets
    for sheet in sheets:
        table = visit(fighting(sheet.TAG.partition("/")[0]).do(engine.Edit("a", sheet)))
        open_sheet(table)
        table.press("Edit sheet")
        for row in table.attributes("#dialog [data-row]"):
            open_row(table, row["data-row"])
            table.press("Done")
        table.press("Save")
        assert sheet_of(table) == sheet


def test_a_stunt_that_is_given_up_can_be_had_again(visit):
    table = visit(fighting("mage-wars"))
    table.act("Stunt")
    write(table, "Action cost > 2 actions", "Knocked down", "Use it", "Cancel")
    table.act("Stunt")
    table.press("Last stunt", "Use it")
    table.hit(table.unit("B"))
    assert table.left("Actions") == 0 and table.fight().state.units["b"].barred_from("move")


TEXTS = ("", "0", "1", "2", "7", "-3", "100", "1d6", "2d6+1", "3d", "99999999", "potions", "Zap", "<b>", "é" * 81)


def act_at_random(table, rng):
    """Presses, chooses or types anything in the dialog's body."""
    controls = table.page.locator("#dialog-body").locator("button, select, input:not([type=radio])").nodes()
    node = rng.choice([node for node in controls if "portrait" not in node.text_content()])
    control = Locator(table.page, lambda _: [node])
    if node.tag == "button":
        control.click()
    elif node.tag == "select":
        control.select_option(rng.choice(node).text)
    elif node.get("type") == "checkbox":
        control.set_checked(rng.random() < 0.5)
    else:
        control.fill(rng.choice(TEXTS if rng.random() < 0.3 or node.get("type") else TEXTS[2:5]))


@pytest.mark.parametrize("game", GAMES)
def test_whatever_is_done_in_the_editor_is_refused_with_a_cause_or_saves_and_loads(visit, game, request):
    if request.config.getoption("--in-browser"):
        pytest.skip("It picks among the stand-in's own nodes.")
    made = 0
    for seed in range(30):
        rng, table = random.Random(seed), at_sheet(visit, game, **CHARGED)
        table.press("Add a power")
        table.hit(table.dialog.locator(f".patterns .item:nth-child({rng.randint(1, 16)})"))
        for _ in range(rng.randint(3, 25)):
            act_at_random(table, rng)
            if not table.dialog.locator("#dialog-body button").count():
                table.press("Close")
        while table.dialog.is_visible():
            table.press("Done" if table.button("Done").count() else "Close")
            if table.dialog.is_visible() and table.dialog.locator(".notice.alert").count():
                assert len(table.dialog.locator(".notice p").inner_text()) > 10
                table.press("Close")
                if table.button("Discard them").count():
                    table.press("Discard them")
        fight = table.fight()
        sheet = fight.state.units["a"].sheet
        made += len(sheet.repertoire) - 1 + len(sheet.traits) + len(sheet.routines)
        assert engine.load(engine.save(fight)) == fight
        assert not any(nonsense(game_named(game), power) for power in sheet.repertoire)
        assert not sheet_nonsense(game_named(game), sheet)
        assert {cost.counter for power in sheet.repertoire for cost in power.costs} <= {c.name for c in sheet.counters}
        assert rosters.read(rosters.write([fight.state.units["a"]]), game_named(game)).recruits[0].sheet == sheet
    assert 10 <= made < 30
