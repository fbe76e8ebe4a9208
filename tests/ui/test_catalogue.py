"""Powers that groups really use: each is written by pressing and typing, and then played."""

import pytest

import engine
from engine import entwined, mage_wars
from engine.powers import Damage, Power
from tests.browser.table import expect
from tests.browser.writing import card_row, open_sheet, sentence, write
from tests.support import arena, started

SQUARES = {"Ash": (5, 5), "Bryn": (5, 6), "Orc": (7, 5), "Rat": (8, 5), "Far": (25, 20)}
MAGE = mage_wars.Sheet("Ash", 100, speed=30, av=200, dv=0, repertoire=(Power("Ruin", (Damage("2d6"),), "spellbook"),))
WITCH = entwined.Sheet("Ash", 100, combat_magic=100, power=100, bonus_minors=2)


def scene(visit, sheet, *commands):
    """Ash and Bryn are of the party, and hurt. They act in the order of `SQUARES`."""
    game = "mage-wars" if isinstance(sheet, mage_wars.Sheet) else "entwined"
    plain = MAGE.but(speed=10) if game == "mage-wars" else sheet.but(power=0)
    units = {
        name: ((sheet if name == "Ash" else plain).but(name=name), "party" if name in ("Ash", "Bryn") else "foes", at)
        for name, at in SQUARES.items()
    }
    fight = started(arena(game, engine.Board(30, 30), seed=1, **units), 19, 18, 17, 16, 15)
    for command in (engine.ChangeHp(["Ash", "Bryn"], -50), *commands):
        fight = fight.do(command)
    table = visit(fight)
    open_sheet(table)
    return table


def add(table, name, pattern, steps, reads):
    write(table, "Add a power", pattern, f"Name: {name}", *steps)
    expect(sentence(table)).to_have_text(reads)
    table.press("Done")
    expect(card_row(table, name)).to_contain_text(reads)


def unit(table, name):
    return table.fight().state.units[name]


def effects(table, name):
    return [effect.name for effect in unit(table, name).effects]


def confirm(table):
    table.hit(table.page.locator("#confirm"))


def next_round(table):
    """Until it is Ash's turn again."""
    table.press("End turn")
    while table.actor() != "Ash":
        if table.offer("Begin").count():
            table.act("Begin")
        table.press("End turn")


COOLDOWN_6 = ("Cooldown", "Cooldown: 6")


def test_blind(visit):
    table = scene(visit, MAGE)
    steps = ("Kind > Ability", "For > Enemies", "Blind", "Turns: 1d6", *COOLDOWN_6, "Costs", "Potion or charge")
    reads = "Ability, cooldown 6, costs 1 blinding powder. Leaves an enemy Blind for 1d6 turns."
    add(table, "Blind", "Blank", (*steps, "Slots or charges: blinding powders", "Starts with: 2"), reads)
    table.act("Blind", "Orc")
    (blind,), ash = unit(table, "Orc").effects, unit(table, "Ash")
    assert (blind.name, blind.stacks, 1 <= blind.turns <= 6) == ("Blind", False, True)
    assert (ash.counters, ash.cooldowns) == ({"blinding powders": 1}, {"Blind": 6})


def test_impact(visit):
    table = scene(visit, MAGE)
    steps = ("Kind > Ability", "Aimed at > The user", "Area", "Radius: 10", "Knocked down", "Turns: 1d6", *COOLDOWN_6)
    reads = "Ability, cooldown 6. Leaves all within 10 squares of the user Knocked down for 1d6 turns."
    add(table, "Impact", "Blank", steps, reads)
    table.act("Impact")
    confirm(table)
    assert [name for name in SQUARES if effects(table, name) == ["Knocked down"]] == ["Bryn", "Orc", "Rat"]


def test_called_shot(visit):
    table = scene(visit, MAGE.but(av=-500, main=mage_wars.Weapon("Bow", range=9)))
    steps = ("Kind > Ability", "Aimed at > The user", "Effect", "Its attacks hit", "Ends once it has attacked")
    reads = "Ability, cooldown 2. Puts Called Shot on the user (its attacks hit, ends once it has attacked)."
    add(table, "Called Shot", "Blank", (*steps, "Lasts > The fight", "Cooldown", "Cooldown: 2"), reads)
    table.act("Called Shot")
    table.act("Bow", "Orc")
    assert table.hp("Orc") < 100 and not effects(table, "Ash")


def test_silence(visit):
    table = scene(visit, MAGE)
    add(table, "Silence", "Blank", ("Silenced",), "Fast cast. Leaves a creature Silenced for 2 turns.")
    table.act("Silence", "Orc")
    assert unit(table, "Orc").barred_from("cast").turns == 2


def test_fireball(visit):
    table = scene(visit, MAGE)
    reads = "Fast cast, cooldown 6. 3d6 Fire to a creature and 1d6 to all within 25 squares of it."
    add(table, "Fireball", "Blast", ("Radius: 25", *COOLDOWN_6), reads)
    table.act("Fireball", "Orc")
    assert 82 <= table.hp("Orc") <= 97 and 94 <= table.hp("Rat") == table.hp("Far") <= 99
    expect(card_row(table, "Fireball")).to_contain_text("Ready in 6 rounds")


def test_air_blast(visit):
    table = scene(visit, MAGE)
    add(
        table,
        "Air Blast",
        "Blank",
        ("Push", "Squares: 4", *COOLDOWN_6),
        "Fast cast, cooldown 6. Pushes a creature 4 squares.",
    )
    table.act("Air Blast", "Rat")
    assert table.at("Rat") == (12, 5)


MAGEFIRE = ("Damage", "Dice: 2d6", "Type > Positive", "Add a result", "Damage", "Dice: 5", "Type > Supplemental")


def test_magefire(visit):
    table = scene(visit, MAGE)
    add(table, "Magefire", "Blank", MAGEFIRE, "Fast cast. 2d6 Positive to a creature and 5 Supplemental to it.")
    table.act("Magefire", "Orc")
    assert 83 <= table.hp("Orc") <= 93


def test_magefire_prism(visit):
    table = scene(visit, MAGE)
    write(table, "Add a power", "Blank", "Name: Prism", *MAGEFIRE, "Several targets")
    table.dialog.get_by_label("Separate attacks", exact=True).check()
    expect(sentence(table)).to_have_text(
        "Fast cast. 3 attacks, each: 2d6 Positive to a creature and 5 Supplemental to it."
    )
    table.press("Done")
    table.act("Prism", "Orc")
    table.hit(table.unit("Orc"))
    table.hit(table.unit("Rat"))
    assert 66 <= table.hp("Orc") <= 86 and 83 <= table.hp("Rat") <= 93


def test_spell_stutter(visit):
    table = scene(visit, MAGE)
    reads = "Fast cast, cooldown 6. Interrupts the slow cast of a creature."
    add(table, "Spell Stutter", "Blank", ("Interrupt", *COOLDOWN_6), reads)
    table.press("End turn", "End turn")
    table.act("Ruin", "Ash")
    next_round(table)
    assert unit(table, "Orc").status.casting
    table.act("Spell Stutter", "Orc")
    assert not unit(table, "Orc").status.casting


def test_heroic_stance(visit):
    table = scene(visit, MAGE)
    steps = ("Kind > Weave", "Aimed at > The user", "By: 2", *COOLDOWN_6)
    reads = "Weave, cooldown 6. Puts Heroic Stance on the user for the fight (+2 DV, does not stack)."
    add(table, "Heroic Stance", "Buff", steps, reads)
    table.act("Heroic Stance")
    table.press("End the cooldown of Heroic Stance")
    table.act("Heroic Stance")
    assert unit(table, "Ash").number("dv") == 2
    expect(table.button("End Heroic Stance")).to_have_count(1)


def test_life_shield(visit):
    table = scene(visit, MAGE.but(main=mage_wars.Weapon("Club", dice="14")))
    steps = ("Kind > Weave", "Remove change 1", "Add to the effect", "Shield")
    reads = "Weave. Puts Life Shield on an ally (absorbs 10 damage, does not stack)."
    add(table, "Life Shield", "Buff", steps, reads)
    table.act("Life Shield", "Bryn")
    table.act("Club", "Bryn")
    table.press("Do it")
    assert table.hp("Bryn") == 46 and not effects(table, "Bryn")


ONCE_A_DAY = ("Aimed at > The user", "Uses", "Per > Day")


def test_anthem(visit):
    table = scene(visit, MAGE)
    resists = ("Resistance", "Percent: 100", "Resistance", "Resists > Earth", "Resistance", "Resistance", "Resistance")
    reads = (
        "Fast cast, a free action, once a day. Puts Anthem on the user for 3 turns "
        "(attacks on it miss, takes no Mortal, Earth, Fire, Wind or Water damage)."
    )
    add(
        table, "Anthem", "Blank", (*ONCE_A_DAY, "Costs", "Action cost", "Effect", "Attacks on it miss", *resists), reads
    )
    actions = table.left("Actions")
    table.act("Anthem")
    assert table.left("Actions") == actions
    expect(card_row(table, "Anthem")).to_contain_text("0 of 1 use left")
    table.press("End turn")
    table.act("Sword", "Ash")
    table.press("Do it")
    expect(table.log).to_contain_text("misses")
    assert table.hp("Ash") == 50


def test_kanon(visit):
    table = scene(visit, MAGE)
    reads = "Fast cast, a free action, once a day. Puts Kanon on the user for 3 turns (1d6 healed a turn)."
    add(table, "Kanon", "Blank", (*ONCE_A_DAY, "Costs", "Action cost", "Effect", "Healing each turn"), reads)
    table.act("Kanon")
    next_round(table)
    assert 51 <= table.hp("Ash") <= 56


def test_a_last_resort(visit):
    table = scene(visit, MAGE)
    reads = "Fast cast, once a day, even while fallen. Revives the user with 10% of full HP."
    add(table, "Last resort", "Blank", (*ONCE_A_DAY, "Revive"), reads)
    table.hit(table.chip("Ash"))
    table.fill("Amount", "99")
    table.press("Damage")
    table.press("Last resort")
    assert table.hp("Ash") == 10


def test_wall(visit):
    table = scene(visit, MAGE)
    add(table, "Wall", "Wall", (), "Fast cast. Raises a wall of up to 6 squares for the fight.")
    table.act("Wall")
    table.tap((6.4, 4.4), (6.4, 10.4), (6.4, 10.4))
    table.act("Ruin", "Orc")
    expect(table.alert).to_contain_text("line")
    assert len(table.fight().state.board.portals) == 1


def test_curative_draught(visit):
    table = scene(visit, MAGE)
    reads = "Item, costs 1 potion. Heals the user by 33% of full HP."
    add(table, "Curative Draught", "Potion", ("% of full HP: 33",), reads)
    table.act("Curative Draught")
    assert table.hp("Ash") == 83 and unit(table, "Ash").counters == {"potions": 0}


def test_tonic(visit):
    table = scene(visit, MAGE)
    for name, rounds in (("One", 1), ("Two", 2), ("Three", 3)):
        write(table, "Add a power", "Blank", f"Name: {name}", "Aimed at > The user", "Cooldown", f"Cooldown: {rounds}")
        table.press("Done")
        table.act(name)
    steps = ("Remove result 1, Heal", "Refresh cooldowns", "Cooldowns: 2", "Slots or charges: tonics")
    add(table, "Tonic", "Potion", steps, "Item, costs 1 tonic. Refreshes 2 cooldowns for the user.")
    table.act("Tonic")
    assert unit(table, "Ash").cooldowns == {"One": 1}


def test_a_wand(visit):
    table = scene(visit, MAGE)
    steps = ("Damage", "Type > Wind", "Costs", "Potion or charge", "Starts with: 1")
    add(table, "Wand", "Blank", steps, "Fast cast, costs 1 charge. 1d6 Wind to a creature.")
    table.act("Wand", "Orc")
    assert 94 <= table.hp("Orc") <= 99
    table.act("Wand", "Rat")
    expect(table.alert).to_contain_text("costs 1 charge, and Ash has none")


def test_healing_potion(visit):
    table = scene(visit, WITCH, engine.ChangeHp(["Bryn"], -99))
    reads = "Item, range 1, costs 1 potion. Heals an ally by 25% of full HP."
    add(table, "Healing potion", "Potion", ("Aimed at > A creature", "For > Allies", "Range: 1"), reads)
    table.act("Healing potion", "Bryn")
    table.press("End turn")
    assert table.hp("Bryn") == 25


def test_speed_potion(visit):
    table = scene(visit, WITCH)
    steps = ("Remove result 1, Heal", "Effect", "Change a number", "Changes > Move", "By %: 100", "Turns: 1")
    reads = "Item, costs 1 potion. Puts Speed potion on the user for 1 turn (+100% move)."
    add(table, "Speed potion", "Potion", steps, reads)
    table.act("Speed potion")
    next_round(table)
    assert unit(table, "Ash").number("move") == 12


def test_flame_wave(visit):
    table = scene(visit, WITCH)
    steps = ("Aimed at > A square", "Area", "Area > Cone", "Length: 4", "Damage", "Dice: 2d6", "Type > Fire")
    add(table, "Flame wave", "Blank", steps, "Wand spell. 2d6 Fire to all in a cone of 4 squares.")
    table.act("Flame wave")
    table.tap((9, 5), (9, 5))
    table.press("End turn")
    assert 88 <= table.hp("Orc") == table.hp("Rat") <= 98 and table.hp("Far") == 100


def test_miasma(visit):
    table = scene(visit, WITCH)
    steps = ("Zone", "Sanity each turn", "Sanity each turn: -2", "Upkeep step > Areas")
    reads = "Wand spell. Leaves a circle of 2 squares as a zone for 3 rounds (−2 sanity a turn)."
    add(table, "Miasma", "Blank", steps, reads)
    table.act("Miasma")
    table.tap((9, 5), (9, 5))
    next_round(table)
    assert [unit(table, name).status.sanity for name in ("Orc", "Rat", "Far")] == [18, 18, 20]


def test_gust(visit):
    table = scene(visit, WITCH, engine.Place({"Rat": (5, 4)}))
    steps = ("Aimed at > The user", "Area", "For > Enemies", "Push", "Squares: 3")
    add(table, "Gust", "Blank", steps, "Wand spell. Pushes enemies within 2 squares of the user by 3 squares.")
    table.act("Gust")
    confirm(table)
    assert table.left("Major") == table.left("or minor") == 0
    table.press("End turn")
    assert [table.at(name) for name in ("Orc", "Rat", "Bryn")] == [(10, 5), (5, 1), (5, 6)]


def test_call_a_wolf(visit):
    table = scene(visit, WITCH)
    write(table, "Add a power", "Summon", "Giant spider", "Edit Giant spider", "Name: Wolf", "HP: 14", "Done")
    write(table, "Name: Call a wolf")
    expect(sentence(table)).to_have_text("Wand spell. Summons Wolf for 3 rounds.")
    table.press("Done")
    table.act("Call a wolf")
    table.tap((6, 3), (6, 3))
    table.press("End turn")
    assert (table.at("Wolf"), table.hp("Wolf"), table.actor()) == ((6, 3), 14, "Wolf")


def test_quickening(visit):
    table = scene(visit, WITCH)
    more = ("Change a number", "Changes > Move", "By: 3", "Change a number", "Changes > Bonus minors", "By: 1")
    reads = "Wand spell. Puts Quickening on an ally for 2 turns (+5 dodge, +3 move, +1 bonus minors, does not stack)."
    add(table, "Quickening", "Buff", ("Turns: 2", "By: 5", "Add to the effect", *more), reads)
    table.act("Quickening", "Bryn")
    table.press("End turn")
    assert [unit(table, "Bryn").number(stat) for stat in ("move", "dodge", "bonus_minors")] == [9, 5, 3]


@pytest.mark.parametrize("keep", [False, True])
def test_kick_the_brazier(visit, keep):
    table = scene(visit, WITCH)
    table.act("Stunt")
    write(table, "Name: Kick the brazier", "Check", "Rolls > Power", "Damage", "Push")
    expect(sentence(table)).to_have_text(
        "Action, power against dodge. 1d6 damage to a creature and pushes it 1 square."
    )
    table.dialog.get_by_label("Keep it on the sheet", exact=True).set_checked(keep)
    table.press("Use it")
    table.hit(table.unit("Rat"))
    table.press("End turn")
    assert 94 <= table.hp("Rat") <= 99 and table.at("Rat") == (9, 5)
    assert bool(unit(table, "Ash").sheet.power_named("Kick the brazier")) == keep
