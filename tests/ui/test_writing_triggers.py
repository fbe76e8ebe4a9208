"""Reactions, traits, saves and circumstances: each is written by pressing and typing, and then played."""

import pytest

import engine
from engine import any_game, entwined, mage_wars
from engine.model.powers import MOST_TRIGGERS, Part, Routine
from engine.model.triggers import Trigger
from engine.powers import Damage, Heal, Power
from tests.browser.table import expect
from tests.browser.writing import card_row, open_row, open_sheet, sentence, write
from tests.support import arena, started
from tests.ui.test_catalogue import add, effects, unit

SQUARES = {"Ash": (5, 5), "Orc": (6, 5), "Bryn": (5, 6), "Rat": (9, 5)}
# Everyone hits, and plain damage is a fixed 10.
FLAME = Power("Flame", (Damage("10", "fire"),), "spell", "free")
HERO = any_game.Sheet("Ash", 100, attack=50, damage="10", weapon="Sword", repertoire=(FLAME,))
MAGE = mage_wars.Sheet("Ash", 100, speed=30, av=200, dv=0, main=mage_wars.Weapon("Club", dice="10"))
BOLT = Power("Bolt", (Damage("10"),), "wand", "minor")
WITCH = entwined.Sheet("Ash", 100, combat_magic=100, melee=100, power=100, repertoire=(BOLT,))


def scene(visit, sheet):
    """Ash and Bryn are of the party. All have the same sheet, and act in the order of `SQUARES`."""
    game = sheet.TAG.partition("/")[0]
    sides = {name: "party" if name in ("Ash", "Bryn") else "foes" for name in SQUARES}
    units = {name: (sheet.but(name=name), sides[name], at) for name, at in SQUARES.items()}
    fight = arena(game, engine.Board(20, 14), seed=1, **units)
    if game == "any-game":
        fight = fight.do(engine.Configure(settings=fight.state.settings.but(criticals=False, shared_roll=False)))
    table = visit(started(fight, 19, 18, 17, 16))
    open_sheet(table)
    return table


def tick(table, label):
    table.dialog.get_by_label(label, exact=True).last.check()


def turn_of(table, name):
    table.press("End turn")
    while True:
        if table.offer("Begin").count():
            table.act("Begin")
        if table.actor() == name:
            return
        table.press("End turn")


def log(table):
    return " ".join(event.text for moment in table.fight().moments for event in moment.events)


def test_a_half_circle_push(visit):
    table = scene(visit, MAGE)
    steps = ("Aimed at > A square", "Area", "Area > Half circle", "Radius: 4", "Push", "Squares: 3")
    add(table, "Sweep", "Blank", steps, "Fast cast. Pushes all in a half circle of 4 squares by 3 squares.")
    table.act("Sweep")
    table.tap((8, 3), (8, 3))
    assert [table.at(name) for name in ("Orc", "Rat", "Bryn")] == [(9, 5), (12, 5), (5, 6)]


def test_speed_lowered_by_a_roll(visit):
    table = scene(visit, MAGE)
    reads = "Fast cast. Puts Mire on an enemy for 3 turns (−1d10 speed, does not stack)."
    add(table, "Mire", "Hex", ("Changes > Speed", "By: -1d10"), reads)
    table.act("Mire", "Orc")
    assert 20 <= unit(table, "Orc").number("speed") <= 29


def test_half_of_its_hp_paid_into_the_next_strike(visit):
    table = scene(visit, MAGE)
    steps = ("Kind > Ability", "Aimed at > The user", "Costs", "Share of HP", "Effect", "Lasts > The fight")
    steps += ("Extra damage", "Damage dice: ", "Plus > The HP paid", "Ends once it has attacked")
    reads = (
        "Ability, costs 50% of its HP. Puts Blood price on the user "
        "(the HP paid as extra damage on attacks, ends once it has attacked)."
    )
    add(table, "Blood price", "Blank", steps, reads)
    table.act("Blood price")
    table.act("Club", "Orc")
    assert (table.hp("Ash"), table.hp("Orc"), effects(table, "Ash")) == (50, 40, [])


def test_a_potion_that_raises_full_hp(visit):
    table = scene(visit, MAGE)
    steps = ("Remove result 1, Heal", "Effect", "Lasts > The fight", "Change a number", "Changes > Full HP", "By %: 10")
    add(table, "Vigour", "Potion", steps, "Item, costs 1 potion. Puts Vigour on the user for the fight (+10% full HP).")
    table.act("Vigour")
    assert unit(table, "Ash").full_hp == 110


@pytest.mark.parametrize(
    ("circumstance", "stopped", "felt"),
    [("the attack is in melee", "Sword", "Bolt"), ("the source is magical", "Bolt", "Sword")],
)
def test_a_potion_that_stops_one_kind_of_damage(visit, circumstance, stopped, felt):
    table = scene(visit, WITCH.but(weapons=(entwined.Weapon("Sword", "melee", 2),)))
    write(table, "Add a power", "Potion", "Name: Ward", "Remove result 1, Heal", "Effect", "Resistance")
    write(table, "Resists > All damage", "Percent: 100")
    table.hit(table.button("Only if…").last)
    write(table, f"Only if > {circumstance.capitalize()}")
    reads = f"Item, costs 1 potion. Puts Ward on the user for 3 turns (takes no damage if {circumstance})."
    expect(sentence(table)).to_have_text(reads)
    table.press("Done")
    table.act("Ward")
    for attack in (stopped, felt):
        turn_of(table, "Orc")
        table.act(attack, "Ash")
        turn_of(table, "Bryn")
        assert (table.hp("Ash") == 100) == (attack == stopped)


def test_a_ready_defensive_spell(visit):
    table = scene(visit, WITCH.but(weapons=(entwined.Weapon("Sword", "melee", 2),)))
    write(table, "Add a power", "Reaction", "Name: Ready ward", "Kind > Wand spell", "By: 500", "Uses")
    table.dialog.get_by_label("Asks first", exact=True).uncheck()
    expect(sentence(table)).to_have_text(
        "Wand spell, a reaction, once a fight. When it would be hit: "
        "puts Ready ward on the user until its next turn (+500 dodge, does not stack)."
    )
    table.press("Done")
    turn_of(table, "Orc")
    table.act("Sword", "Ash")
    turn_of(table, "Bryn")
    assert (table.hp("Ash"), effects(table, "Ash")) == (100, ["Ready ward"])


def test_a_hit_that_calls_for_a_save_which_is_repeated(visit):
    table = scene(visit, HERO)
    steps = ("Add a result", "Save", "Save with > Might", "Difficulty: 99", "Immobile", "Lasts > The fight", "Adjust")
    steps += ("Add to the effect", "Ends on a save", "Save with > Will", "Difficulty: 1")
    reads = (
        "Attack, 1 action, range 5 feet, attack roll. 1d6 damage to a creature and calls for a DC 99 Might save "
        "from it (on a failure, leaves it Immobile (ends on a DC 1 Will save as its turn ends))."
    )
    add(table, "Sting", "Strike", steps, reads)
    table.act("Sting", "Orc")
    turn_of(table, "Orc")
    assert effects(table, "Orc") == ["Immobile"]
    turn_of(table, "Bryn")
    assert not effects(table, "Orc") and "Orc makes the Will save" in log(table)


def test_regeneration_that_fire_stops(visit):
    table = scene(visit, HERO)
    write(table, "Add a power", "Trait", "Name: Regrowth", "Does something when…", "Heal", "Dice: 3")
    table.hit(table.button("Only if…").first)
    write(table, "Only if > It has taken … damage since its last turn", "Damage type > Fire")
    tick(table, "Not")
    table.press("Done")
    reads = "As its turn starts, if it has taken no Fire damage since its last turn: heals the user by 3."
    expect(sentence(table)).to_have_text(reads)
    table.press("Done")
    expect(card_row(table, "Regrowth")).to_contain_text(reads)
    for attack, hp in (("Sword", 93), ("Flame", 83), ("", 86)):
        turn_of(table, "Orc")
        if attack:
            table.act(attack, "Ash")
        turn_of(table, "Ash")
        assert table.hp("Ash") == hp


@pytest.mark.parametrize(("difficulty", "hp"), [(99, 90), (1, 95)])
def test_an_aura_with_a_save_for_half(visit, difficulty, hp):
    table = scene(visit, HERO)
    write(table, "Add a power", "Aura", "Name: Embers")
    open_row(table, "Embers")
    write(table, "Save with > Agility", f"Difficulty: {difficulty}", "Dice: 10", "Type > Fire", "Done")
    expect(sentence(table)).to_have_text(
        "As an aura for enemies within 10 feet, when a creature enters or starts a turn in range: calls for a "
        f"DC {difficulty} Agility save from that creature (on a failure, 10 Fire to it; half damage on a success)."
    )
    table.press("Done")
    turn_of(table, "Rat")
    table.drag((9, 5), (7, 4))
    assert [table.hp(name) for name in SQUARES] == [100, hp, 100, hp]


def test_a_blessing_held_by_concentration(visit):
    table = scene(visit, HERO.but(damage="60"))
    steps = ("Remove change 1", "Add to the effect", "Change a roll", "On > All its rolls", "Adds: +1d4")
    reads = "Spell, 1 action, concentration. Puts Favour on an ally for the fight (+1d4 on rolls, does not stack)."
    add(table, "Favour", "Buff", (*steps, "Lasts > The fight", "Costs", "Concentration"), reads)
    table.act("Favour", "Bryn")
    turn_of(table, "Bryn")
    table.act("Sword", "Orc")
    expect(table.log).to_contain_text("Favour: +1d4")
    turn_of(table, "Orc")
    table.act("Sword", "Ash")
    assert not effects(table, "Bryn") and not unit(table, "Ash").concentrating


def test_a_save_has_results_for_a_success_too(visit):
    table = scene(visit, HERO)
    steps = ("Save", "Difficulty: -9", "Blind", "On a success…", "Push")
    reads = (
        "Spell, 1 action. Calls for a DC -9 Might save from a creature "
        "(on a failure, leaves it Blind for 2 turns; on a success, pushes it 5 feet)."
    )
    add(table, "Glare", "Blank", steps, reads)
    table.act("Glare", "Orc")
    assert (table.at("Orc"), effects(table, "Orc")) == ((7, 5), [])


def test_a_routine_follows_its_renamed_power_and_needs_it(visit):
    table = scene(visit, HERO)
    add(table, "Bite", "Strike", ("Dice: 5",), "Attack, 1 action, range 5 feet, attack roll. 5 damage to a creature.")
    steps = ("Another part", "Uses > Bite")
    add(table, "Frenzy", "Routine", steps, "Sword twice and Bite once, for the cost of one.")
    open_row(table, "Bite")
    write(table, "Name: Fangs", "Done", "Edit sheet", "Weapon: Claw", "Save")
    expect(card_row(table, "Frenzy")).to_contain_text("Claw twice and Fangs once")
    write(table, "Edit sheet", "Remove Fangs", "Save")
    expect(table.dialog).to_contain_text("Frenzy: Ash has no attack or power called “Fangs”")
    table.press("Close", "Discard them")
    for attack in ("Claw", "Fangs", "Claw"):
        table.keys("Escape")
        table.act(attack, "Orc")
    assert table.hp("Orc") == 75


def test_a_new_power_leaves_a_routine_its_weapon_of_the_patterns_name(visit):
    table = scene(visit, HERO.but(weapon="Strike", routines=(Routine("Frenzy", (Part(("Strike",), 2),)),)))
    add(table, "Bite", "Strike", ("Dice: 5",), "Attack, 1 action, range 5 feet, attack roll. 5 damage to a creature.")
    assert unit(table, "Ash").sheet.routines[0].parts[0].powers == ("Strike",)


def test_a_power_is_paid_from_a_higher_counter(visit):
    table = scene(visit, HERO)
    steps = (
        "Damage",
        "Dice: 5",
        "Costs",
        "Potion or charge",
        "Slots or charges: small slots",
        "Starts with: 0",
        "Costs",
    )
    steps += ("Or a higher slot", "Or paid from: big slots", "Starts with: 2", "More dice for each: 3")
    reads = (
        "Spell, 1 action, costs 1 small slot, or paid from big slots (3 more for each step up). 5 damage to a creature."
    )
    add(table, "Dart", "Blank", steps, reads)
    table.act("Dart", "Orc")
    assert table.hp("Orc") == 92 and unit(table, "Ash").counters == {"small slots": 0, "big slots": 1}


def test_tags_immunities_and_refills_are_typed_on_the_sheet(visit):
    table = scene(visit, HERO)
    write(
        table,
        "Edit sheet",
        "Slots or charges",
        "Refills > Each turn",
        "More",
        "Tags: undead, big",
        "Immune to effects: Blind",
    )
    write(table, "Flying speed, feet: 30", "Save")
    sheet = unit(table, "Ash").sheet
    assert (sheet.tags, sheet.immune, sheet.counters[0].refills, sheet.flying) == (
        ("undead", "big"),
        ("Blind",),
        "turn",
        6,
    )
    expect(table.page.locator("#panel")).to_contain_text("Immune to Blind")


def test_limits_are_enforced_where_they_are_typed(visit):
    mends = (Power(f"Mend {n}", (Heal("1"),), aim="self", trigger=Trigger("falls")) for n in range(MOST_TRIGGERS))
    table = scene(visit, HERO.but(repertoire=tuple(mends)))
    write(table, "Add a power", "Strike", "When…")
    expect(table.dialog).to_contain_text("Triggers are at their limit of 20")
    write(table, "Only if…", *["And if…"] * 6)
    expect(table.dialog).to_contain_text("Circumstances are at their limit of 6")
    write(table, "Add a result", "Save")
    assert table.button("Push").count() and not table.button("Save").count()
    write(
        table,
        "Close",
        "Discard them",
        "Add a power",
        "Trait",
        *["Gives a power", "Heal", "Done", "Add to the effect"] * 4,
    )
    write(table, "Gives a power")
    expect(table.dialog).to_contain_text("The powers of an effect are at their limit of 4")


@pytest.mark.parametrize(
    ("pattern", "steps", "cause"),
    [
        ("Strike", ("Only if…", "Only if > The target is …"), "needs a name"),
        ("Strike", ("Costs", "Concentration"), "no effect, zone, wall or summon to concentrate on"),
        ("Strike", ("Costs", "Share of HP", "Plus…", "Remove the share of HP"), "it costs no HP"),
        ("Strike", ("Details", "Long range", "Long range, feet: 5"), "long range must be beyond"),
        ("Reaction", ("Goes off > When it hits", "Add a result", "Extra dice", "Remove the trigger"), "no hit to join"),
        ("Reaction", ("Add a result", "Turn it aside", "Goes off > When it is hurt"), "something to turn aside"),
        ("Trait", ("Change a roll", "Adds: 0"), "needs a number, dice or something else"),
        ("Routine", ("Times: 1",), "at least two uses"),
    ],
)
def test_what_would_do_nothing_is_refused(visit, pattern, steps, cause):
    table = scene(visit, HERO)
    write(table, "Add a power", pattern, *steps, "Done")
    expect(table.page.locator("#fault")).to_contain_text(cause)
    assert table.dialog.is_visible()
