"""The reader of stat blocks: its layouts, its phrases, and its account of what it did not understand."""

import json

import pytest

import engine
from engine.fifth.blocks import read_stat_blocks
from engine.fifth.blocks.model import MOST_BLOCKS, MOST_BYTES, MOST_ENTRIES
from engine.powers import Cost, Part, Power
from tests.stat_blocks import BITS, CASTER, LAYOUTS, PLAIN, assert_sound, sentences

HEAD = PLAIN[: PLAIN.index("Magic Resistance")]
BITE = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage"
WEAPONS = f"Bite. {BITE}.\nClaw. {BITE}.\nSpit. {BITE.replace('Melee', 'Ranged').replace('reach 5', 'range 30')}.\n"


def read(body):
    (block,) = read_stat_blocks(HEAD + body)
    assert_sound(block)
    return block


def rules(sheet):
    """The sheet without the block's own words."""
    return sheet.but(notes="", repertoire=tuple(power.but(text="") for power in sheet.repertoire))


def test_a_block_becomes_a_sheet():
    (block,) = read_stat_blocks(PLAIN)
    sheet = block.sheet
    assert (block.kind, block.challenge, block.left_to_gm) == ("monstrosity", "3", [])
    assert (sheet.name, sheet.hp, sheet.defence, sheet.size, sheet.initiative) == ("Reed Stalker", 60, 14, 2, -1)
    assert (sheet.speed, sheet.climbing, sheet.swimming, sheet.flying, sheet.darkvision) == (20, 3, 6, 0, 12)
    assert [sheet.base(each) for each in ("str", "dex", "con", "stealth", "athletics")] == [4, -1, 4, 3, 4]
    assert [(each.type, each.percent, bool(each.only_if)) for each in sheet.resists] == [
        ("cold", 50, False),
        *((kind, 50, True) for kind in ("bludgeoning", "piercing", "slashing")),
        ("poison", 100, False),
    ]
    assert (sheet.immune, sheet.tags, sheet.weapon) == (("Poisoned",), ("monstrosity", "shapechanger", "CR 3"), "Maw")
    assert sheet.routines[0].parts == (Part(("Maw",), 1), Part(("Hook",), 2))
    breath = sheet.power_named("Marsh Breath")
    assert (breath.recharge, breath.area, breath.area_size, breath.save, breath.difficulty) == (
        5,
        "cone",
        3,
        "half",
        12,
    )
    assert "Languages: —" in sheet.notes


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_rules(layout):
    (block,), (plain,) = read_stat_blocks(LAYOUTS[layout]), read_stat_blocks(PLAIN)
    assert rules(block.sheet) == rules(plain.sheet)
    assert_sound(block)


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "  \n\n"),
        lambda text: text.replace(" ", "\xa0").replace("ff", "ﬀ"),
        lambda text: text.replace(" ft.", " feet").replace(" + ", "+").replace("–", "-").replace("−", "–"),
        lambda text: (
            text.replace("Armor Class", "ARMOUR CLASS:").replace("Hit Points", "HP").replace(" DEX ", "\nDEX\n")
        ),
        lambda text: f"```text\n{text}```",
        lambda _: f"```json\n{json.dumps(BITS)}\n```",
        lambda text: text.translate({sign: sign + 0xFEE0 for sign in range(0x21, 0x7F)}),
        lambda _: json.dumps(BITS).replace("Melee", "Ｍｅｌｅｅ").replace("d6", "ｄ６"),
        lambda text: f"Chapter 3: The Marsh\nThings live here.\n{text}",
    ],
)
def test_a_block_reads_the_same_however_it_was_typed(retyped):
    assert rules(read_stat_blocks(retyped(PLAIN))[0].sheet) == rules(read_stat_blocks(PLAIN)[0].sheet)


def test_many_blocks_are_told_apart():
    blocks = read_stat_blocks("\n".join([PLAIN, CASTER, LAYOUTS["Markdown"], LAYOUTS["plain, of 2024"]]))
    assert [(each.sheet.name, len(each.entries)) for each in blocks] == [
        *(("Reed Stalker", 5), ("Old Marrow", 7), ("Reed Stalker", 5), ("Reed Stalker", 5))
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"{BITE}, and the target is grappled (escape DC 13).", "Grappled (held by its source, escaped by a DC 13"),
        (f"{BITE}. The target is grappled (escape DC 13) if it is Large or smaller.", "at most 10 feet across"),
        (f"{BITE}, or 3 (1d6) piercing damage if the stalker is Bloodied.", "1d6 to it if the user is at half HP"),
        ("MELEE WEAPON ATTACK +5, reach 10', one creature. HIT: 1d8+3 Fire damage", "at +5. 1d8+3 Fire to a creature"),
        ("Spell Attack: −1 to hit, range 30/60 ft. Hit: 2 cold damage.", "long range 60 feet, ranged, magical"),
        (
            f"{BITE}, and the target makes a DC 11 Constitution saving throw. On a failure, it is poisoned for 1"
            " minute "
            "(save ends at end of turn). While poisoned in this way, it is blinded.",
            "Poisoned for 10 turns (ends on a DC 11 Con save as its turn ends) and leaves it Blinded (ends with"
            " Poisoned)",
        ),
        (
            "The stalker spews mud in a line 30 feet long and 10 feet wide. Each creature in the line must make"
            " a DC 13 "
            "Dexterity saving throw. On a failure, a creature takes 9 (2d8) cold damage and is restrained until"
            " the end "
            "of its next turn. On a success, it takes half the damage and isn't restrained.",
            "DC 13 Dex save for half. 2d8 Cold to all in a line of 30 feet by 10 feet and leaves them Restrained for 1",
        ),
        (
            "Wisdom Saving Throw: DC 12, each enemy in a 20-foot Emanation originating from the stalker. Failure: The "
            "target has the Frightened condition until the start of the stalker's next turn.",
            "Leaves enemies within 20 feet of the user Frightened until the user's next turn",
        ),
        ("The stalker teleports up to 40 feet to an unoccupied space it can see.", "range 40 feet. Teleports the user"),
        ("The stalker touches another creature. The target regains 9 (2d8) hit points.", "Heals a creature by 2d8"),
    ],
)
def test_an_action_becomes_rules(text, said):
    block = read(f"Actions\nDeed. {text}")
    assert not block.left_to_gm and said in sentences(block)["Deed"]


@pytest.mark.parametrize(
    ("text", "left", "results"),
    [
        (f"{BITE}, and the target forgets its name.", "and the target forgets its name.", 1),
        (f"{BITE}. If it is raining, the target is stunned. It is also prone.", "If it is raining", 1),
        (f"{BITE}, and the target is stunned unless it can swim.", "and the target is stunned unless it can swim.", 1),
        (f"{BITE}, and the target is stunned or blinded.", "and the target is stunned or blinded.", 1),
        (f"{BITE}, and the target is not poisoned.", "and the target is not poisoned.", 1),
        (f"{BITE}, and the stalker is blinded for 1 minute.", "and the stalker is blinded for 1 minute.", 1),
        (f"{BITE}, and the target is stunned until a bell rings.", "until a bell rings.", 2),
        (f"{BITE} against giants.", "Melee Weapon Attack", 0),
        ("The stalker emits a wail.", "The stalker emits a wail.", 0),
        ("One creature must succeed on a DC 12 Wisdom saving throw or be stunned.", "One creature must", 0),
        ("Each creature must succeed on a DC 12 Wisdom saving throw or be stunned.", "Each creature must", 0),
    ],
)
def test_what_is_not_understood_is_left_to_the_gm_and_never_guessed(text, left, results):
    block = read(f"Actions\nDeed (2/Day). {text}")
    (entry,), power = block.entries, block.sheet.power_named("Deed")
    assert power.by_hand.startswith(left) and entry.by_hand == power.by_hand and block.left_to_gm == ["Deed"]
    assert (power.text, power.price, power.uses, len(power.results)) == (text, "1 action", 2, results)


def test_brackets_and_resistances_that_are_not_understood_are_left_too():
    (block,) = read_stat_blocks(
        HEAD.replace("attacks", "attacks that aren't silvered") + f"Bite (Eel Form Only). {BITE}."
    )
    assert {each.name: each.by_hand for each in block.entries} == {
        "Damage Resistances": "that aren't silvered",
        "Bite": "(Eel Form Only)",
    }
    assert_sound(block)


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("makes two melee attacks.", ["2 × Bite or Claw"]),
        ("attacks twice with its claws.", ["2 × Claw"]),
        ("makes two claw attacks or three Spit attacks.", ["2 × Claw", "3 × Spit"]),
        ("makes two attacks, using Bite or Spit in any combination.", ["2 × Bite or Spit"]),
        ("makes three Claw attacks. It can replace one attack with a use of Spit.", ["2 × Claw and 1 × Claw or Spit"]),
        ("can use its Spit. It then makes two attacks: one with its bite and one with its claws.", None),
        ("makes two melee attacks, only one of which can be a bite.", ["1 × Claw and 1 × Bite or Claw"]),
    ],
)
def test_a_multiattack_becomes_routines(text, ways):
    block = read(f"Actions\nMultiattack. The stalker {text}\n{WEAPONS}")
    assert [each.sentence for each in block.sheet.routines] == (ways or ["1 × Spit, 1 × Bite and 1 × Claw"])
    assert not block.left_to_gm


@pytest.mark.parametrize(
    "text", ["makes two tail attacks.", "makes three attacks: one with its bite.", "makes 1d4 attacks."]
)
def test_a_multiattack_that_does_not_add_up_is_left_to_the_gm(text):
    block = read(f"Actions\nMultiattack. The stalker {text}\n{WEAPONS}")
    assert block.left_to_gm == ["Multiattack"] and not block.sheet.routines


def test_the_gm_is_told_of_alternatives_that_begin_alike():
    text = "makes one bite attack and two claw attacks, or one bite attack and one Spit attack."
    block = read(f"Actions\nMultiattack. The stalker {text}\n{WEAPONS}")
    assert block.left_to_gm == ["Multiattack"] and len(block.sheet.routines) == 2


@pytest.mark.parametrize(
    ("text", "name", "said"),
    [
        (
            "The stalker regains 5 hit points at the start of its turn.",
            "Gift",
            "As its turn starts: heals the user by 5",
        ),
        ("The stalker can take the Dash or Hide action as a bonus action.", "Gift (Dash)", "1 bonus action"),
        ("The stalker's weapon attacks are magical.", "Bite", "magical"),
        (
            "If the stalker moves at least 15 feet straight toward a target and then hits it with a bite attack on the "
            "same turn, the target takes an extra 3 (1d6) damage.",
            "Bite",
            "Piercing to a creature and 1d6 to it if the attacker has just come 15 feet nearer",
        ),
        (
            "The stalker explodes when it dies. Dexterity Saving Throw: DC 9, each creature within 5 feet of it. "
            "Failure: 3 (1d6) Acid damage.",
            "Gift",
            "When it drops to 0 HP: 1d6 Acid to all within 5 feet",
        ),
    ],
)
def test_a_trait_becomes_rules(text, name, said):
    block = read(f"Gift. {text}\nActions\n{WEAPONS}")
    assert not block.left_to_gm and said in sentences(block)[name]


def test_a_trait_is_a_button_only_if_the_gm_has_something_to_do():
    sheet = read("Gills. The stalker can breathe air and water.\nGrudge. The stalker hates boats.").sheet
    text = "The stalker hates boats."
    assert sheet.repertoire == (Power("Grudge", price="free", aim="self", text=text, by_hand=text),)
    assert "Gills. The stalker can breathe air and water." in sheet.notes


def test_a_caster_with_a_name_of_its_own_has_slots_choices_and_legendary_actions():
    (block,) = read_stat_blocks(CASTER)
    powers = {each.name: each for each in block.sheet.repertoire}
    assert block.left_to_gm == ["Spellcasting"]
    assert {each.name: each.count for each in block.sheet.counters} == {
        **{"level 1 slots": 4, "level 2 slots": 2, "legendary actions": 2}
    }
    lantern = powers["Marrow's lantern"]
    assert (lantern.costs, lantern.higher) == ((Cost("level 1 slots"),), ("level 2 slots",)) and lantern.by_hand
    assert [powers[name].shares for name in ("Cold Wind", "Dark Wind")] == ["Grave Winds"] * 2
    assert (powers["Drift"].costs, powers["Drift"].trigger.when) == ((Cost("legendary actions", 2),), "after-turn")
    assert {"Staff", "Staff (two hands)", "Staff (ranged)", "Parry", "Legendary Resistance"} < set(powers)
    assert_sound(block)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a stat block.*Armor Class 15"),
        ("Dear diary, the goblins won.", "not a stat block.*Hit Points 7"),
        ('[{"name": "Goblin"}]', "holds no monster.*5e-bits"),
        (json.dumps(BITS)[:-9], "cut short"),
        (PLAIN.replace("Hit Points 60", "Hit Points 0"), "Reed Stalker needs a number .* Hit Points"),
        (PLAIN.replace(" 5 (−3)", ""), "Reed Stalker needs six scores"),
        ("x" * (MOST_BYTES + 1), "limit of 5 MB"),
        ("Rat\nAC 9\nHP 1\n" * (MOST_BLOCKS + 1), "limit of 2,000 stat blocks"),
        (HEAD + "Gift. It is odd.\n" * (MOST_ENTRIES + 1), "Reed Stalker is past the limit of 60"),
    ],
    ids=range(9),
)
def test_text_that_cannot_be_read_is_refused_with_its_cause(text, message):
    with pytest.raises(engine.BadInput, match=message):
        read_stat_blocks(text)
