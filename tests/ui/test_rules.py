"""Each mechanism of the two games, used on the page."""

import re

import engine
from engine import entwined, mage_wars
from engine.powers import Damage, ExtraDice, Power
from engine.samples import sample
from tests.browser.table import expect


def with_real_dice(name):
    return sample(name).do(engine.Configure(real_dice=True))


def test_both_hands_injure_odds_and_real_dice(visit):
    table = visit(with_real_dice("mage-wars"))
    table.act("Rapier", "Snik")
    expect(table.alert).to_contain_text("Snik is 5 squares away")
    table.hit(table.alert.get_by_role("link", name="Read the rule"))
    expect(table.dialog.locator(".wanted")).to_contain_text("nearest squares")
    table.press("Close", "Dismiss")
    table.drag((7, 7), (11, 8))
    table.act("Injure")
    expect(table.page.locator("#prompt .target")).to_contain_text("Snik 67% hit · 7.7 damage")
    table.hit(table.unit("Snik"))
    expect(table.dialog).to_contain_text("Kestrel: attack")
    expect(table.dialog).to_contain_text("Successes on 5d12: count each 8 to 11, and roll any 12 again")
    table.type_rolls(6)
    expect(table.dialog).to_contain_text("5d12 cannot show 6 successes")
    table.type_rolls(3, 1, 7, 2)
    expect(table.log).to_contain_text("3 successes (5d12, real dice) against 1 (2d12, real dice)")
    assert table.unit("Snik").get_attribute("aria-label").startswith("Snik, foes, 9 HP, DV 14, Bleeding 2")
    assert [table.offer(name).locator("small").inner_text() for name in ("Rapier", "Dagger", "Injure")] == [
        "1 action",
        "free",
        "2 actions",
    ]
    table.act("Dagger", "Snik")
    expect(table.dialog).to_contain_text("Snik: defence")
    table.press("Roll the rest for me")
    expect(table.log).to_contain_text("Snik with Dagger")


def test_a_flourish_is_built_ticked_off_and_warns(visit):
    table = visit()
    table.act("Flourish")
    table.press("Move", "Attack Snik", "Level 2", "Do it")
    table.drag((7, 7), (11, 8))
    expect(table.page.locator(".deed.done")).to_contain_text("Move")
    table.drag((11, 8), (11, 9))
    expect(table.alert).to_contain_text("ends it: 2 actions lost")
    assert table.at("Kestrel") == (11, 8)
    table.press("Do it")
    assert table.at("Kestrel") == (11, 9) and not table.page.locator(".deed").count()


def test_a_slow_cast_spans_turns_survives_a_reload_and_can_be_interrupted(visit):
    spell, ability = (
        Power("Fireball", (Damage("6d6"),), "spellbook", aim="square", area="circle"),
        Power("Enforce", (ExtraDice("2d6"),), "on-spell"),
    )
    table = visit(sample("mage-wars").do(engine.Edit("u3", mage_wars.Sheet("Maelis", repertoire=(spell, ability)))))
    table.press("End turn")
    assert table.left("Actions") == 3
    expect(table.unit("Maelis")).to_contain_text("Nat 20")
    table.act("Enforce")
    table.act("Fireball")
    table.page.mouse.move(*table.point((12, 10)))
    expect(table.page.locator("#prompt")).to_contain_text("Snik")
    table.tap((12, 10))
    table.reload()
    expect(table.unit("Maelis")).to_contain_text("Fireball 2/4Enforce")
    expect(table.page.locator("#zones")).to_have_text("Fireball")
    table.press(*["End turn"] * 7)
    expect(table.page.locator("#round")).to_contain_text("0:06 elapsed")
    table.act("Continue Fireball")
    assert table.hp("Snik") < 18 and "Enforce" not in table.unit("Maelis").inner_text()
    table.press("Undo")
    table.act("Interrupt the cast")
    expect(table.log).to_contain_text("Fireball is interrupted")


def test_a_new_fight_with_ground_a_weave_and_one_left_out(visit):
    table = visit("")
    table.menu("New encounter")
    table.fill("Columns", "600")
    expect(table.dialog).to_contain_text("limit of 1 to 500")
    table.fill("Columns", "12")
    table.press("Create", "Add 1 Mage", "Foes", "Add 3 Goblin", "Done", "Ground")
    table.drag((5, 1), (5, 3))
    table.press("Difficult")
    table.tap((6, 1))
    table.press("Move and play")
    table.drag(table.at("Mage"), (1, 1))
    table.hit(table.unit("Mage"))
    table.press("Sheet", "Stoneskin")
    table.hit(table.unit("Mage"))
    table.press("Who fights…")
    table.dialog.get_by_label("Goblin 3").uncheck()
    table.press("Roll initiative")
    state = table.fight().state
    assert (
        state.board.columns,
        state.board.solid.bit_count(),
        state.board.difficult.bit_count(),
        len(state.fighters()),
    ) == (12, 3, 1, 3)
    first = next(iter(state.units.values()))
    assert (first.at, first.number("ac")) == ((1, 1), 25)


def test_waiting_entwinement_and_its_consequence(visit):
    table = visit(with_real_dice("entwined"), touch=True)
    table.act("Wait", "Gnaw")
    expect(table.page.locator("#order .later")).to_contain_text("Brannoc acts here")
    expect(table.page.locator("#order .shared .active")).to_have_count(2)
    table.act("Ember", "Mudmaw")
    table.press("End turn")
    table.reload()
    expect(table.page.locator("#order .shared .done")).to_contain_text("Isolde")
    expect(table.unit("Isolde")).to_contain_text("Held: Ember")
    table.act("Frost")
    expect(table.page.locator("#prompt")).to_contain_text("This entwines with Isolde")
    table.hit(table.unit("Mudmaw"))
    expect(table.unit("Isolde")).to_contain_text("Entwined: Ember")
    assert table.hp("Mudmaw") == 72
    table.press("End turn")
    table.type_rolls(20, 2, 10, 1, 5)
    # Twice 10, less 2 for armour, and half as much again for a troll's weakness to fire.
    assert (table.hp("Mudmaw"), table.hp("Tamsin")) == (45, 25)
    table.press("Roll a consequence")
    table.type_rolls(3)
    expect(table.log).to_contain_text("Consequence, for you to apply: A thunderclap")
    table.press("End turn")
    assert table.actor() == "Brannoc"


def test_upkeep_armour_minor_actions_promotion_and_its_waiver(visit):
    dread = entwined.Effect("Dread", "turns", sanity=-25, step="areas")
    table = visit(sample("entwined").do(engine.AddEffect(["u1"], dread)))
    step = table.page.locator("[data-meter=Step]")
    expect(step).to_contain_text("1: begin")
    table.act("Begin")
    expect(step).to_contain_text("5: move")
    expect(table.unit("Brannoc")).to_contain_text("No sanity")
    table.act("Bulwark on")
    expect(table.page.locator(".who")).to_contain_text("Armour 3")
    table.act("Climb up")
    expect(step).to_contain_text("7: actions")
    table.act("Call on a god or demon")
    table.page.get_by_label("moves two or more creatures").check()
    expect(table.dialog).to_contain_text("Major: it moves two or more creatures")
    table.press("Do it")
    expect(table.dialog).to_contain_text("has taken a minor action")
    table.press("Close")
    table.act("Promote and charge")
    assert table.actor() == "Isolde" and "Charged" in table.unit("Brannoc").get_attribute("aria-label")
    table.hit(table.unit("Brannoc"))
    table.press("Sheet", "Inhibit", *["End turn"] * 6)
    table.page.get_by_role("tab", name="Log").click()
    expect(table.log).to_contain_text("Brannoc's charge is waived")


def test_every_listed_action_can_be_taken(visit):
    table = visit(sample("entwined").do(engine.Place({"u5": (7, 4)})).do(engine.ChangeHp(["u1"], -1)))
    table.hit(table.offer("More"))
    labels = table.dialog.locator("[data-do$='take_offer'] b").all_inner_texts()
    table.press("Close")
    assert len(labels) > 19
    for label in (label for label in labels if label != "Stunt"):
        table.act(label)
        if label == "Alter the environment":
            table.press("Block a square", "Choose a square")
            table.tap((5, 4))
        elif table.dialog.is_visible():
            table.press("Do it")
        elif table.page.locator("#prompt .target").count():
            table.hit(table.page.locator("#prompt .target").first)
        assert table.button("Undo").is_enabled(), label
        table.press("Undo")


def test_a_latecomer_is_placed_and_a_late_incantation_backfires(visit):
    table = visit("entwined")
    table.press("Add creatures")
    table.choose("Place in the order", "With Isolde")
    table.press("Add 1 Goblin", "Done", "End turn")
    expect(table.page.locator("#order .shared .active")).to_have_count(3)
    table.act("Ember", "Gnaw")
    table.act("Call the held cast late")
    table.press("End turn", "End turn", "End turn")
    assert table.hp("Isolde") < 28 and table.hp("Gnaw") == 30


def test_a_hidden_unit_that_strikes_is_offered_to_be_shown(visit):
    table = visit(sample("mage-wars").do(engine.Place({"u7": (9, 7)})))
    table.keys(*"eeeeee")
    table.act("Wither", "Kestrel")
    table.press("Show them")
    assert table.unit("Old Vesna").get_attribute("data-hidden") is None


def test_the_gms_last_word(visit):
    table = visit()
    table.hit(table.unit("Grubb"))
    table.fill("Amount", "12")
    table.press("Damage", "Hide from players", "Effect")
    table.hit(table.dialog.get_by_role("button", name="Slowed"))
    table.press("Effect", "Make one up")
    table.fill("Name", "Hexed")
    table.press("Add it")
    assert table.hp("Grubb") == 68 and table.unit("Grubb").get_attribute("data-hidden") is not None
    expect(table.unit("Grubb")).to_contain_text("Slowed 2Hexed 3")
    table.press("Select Kestrel", "Sheet", "Side, HP, actions")
    table.fill("Actions left", "7")
    table.press("Save")
    assert table.left("Actions") == 7
    table.page.get_by_role("tab", name="Log").click()
    table.log.locator(".line", has_text="Grubb takes 12").get_by_role("button", name="Go back to here").click()
    assert (table.hp("Grubb"), table.left("Actions"), table.unit("Grubb").get_attribute("data-hidden")) == (68, 3, None)


def test_settings_and_a_fight_without_the_mat(visit):
    table = visit()
    table.hit(table.unit("Snik"))
    table.press("Sheet", "Take off the mat")
    table.act("Rapier", "Snik")
    assert table.left("Actions") == 2
    table.menu("Settings")
    table.choose("Movement", "Per move")
    table.page.get_by_label("Use the mat").uncheck()
    table.press("Save")
    expect(table.page.locator(".card")).to_have_count(7)
    table.act("Move")
    table.type_rolls(9)
    assert (table.left("Squares"), table.left("Actions")) == (16, 1)
    table.act("Rapier")
    table.hit(table.page.locator(".card", has_text="Grubb"))
    expect(table.page.locator(".card", has_text="Grubb")).to_contain_text("DV 6")


def test_the_dice_box_and_the_rulebook(visit):
    table = visit()
    table.press("Dice box")
    for text, shown in (("999999999d6", "at most 1,000 dice"), ("1d6 − 6", re.compile(r"-5 to 0.*Rolled (0|-\d)\."))):
        table.fill("Dice", text)
        table.keys("Enter")
        expect(table.dialog).to_contain_text(shown)
    table.press("Close")
    table.menu("Rulebook")
    table.fill("Search the rules", "natural 1 backfire")
    expect(table.dialog.locator("article .marks")).to_have_text(["E23BookHouse"])
