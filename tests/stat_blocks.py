"""Stat blocks of our own, in each layout that the reader takes. All but `CASTER` are the same monster."""

import json
import re

from engine.kernel.fitness import unfit
from engine.kernel.game import game_named
from engine.records.codec import decode, encode
from engine.rules.powers.sense import nonsense, sheet_nonsense
from engine.rules.powers.sentences import sentence
from engine.systems.any_game import Sheet
from engine.systems.any_game.fifth_edition import FIFTH_EDITION

GAME = game_named("any-game").under(FIFTH_EDITION)


def sentences(block):
    return {power.name: sentence(GAME, power) for power in block.sheet.repertoire}


def assert_sound(block):
    """The sheet can be saved and played, and every word of every entry is either marked or shown to the GM."""
    sheet = block.sheet
    assert decode(Sheet, json.loads(json.dumps(encode(sheet)))) == sheet
    faults = [sheet.repeated_name(), sheet_nonsense(GAME, sheet), unfit(GAME, sheet)]
    faults += [nonsense(GAME, power) for power in sheet.repertoire]
    assert not any(faults), faults
    assert len(sentences(block)) == len(sheet.repertoire)
    for entry in block.entries:
        marked = {place for start, end in entry.spans for place in range(start, end)}
        unmarked = "".join(" " if place in marked else letter for place, letter in enumerate(entry.text))
        assert all(word in entry.by_hand for word in re.findall(r"[^\W_]+", unmarked)), entry
        assert bool(entry.by_hand) == any(sheet.power_named(name).by_hand for name in entry.powers), entry


PLAIN = """\
Reed Stalker
Large monstrosity (shapechanger), neutral evil
Armor Class 14 (natural armor)
Hit Points 60 (8d10 + 16)
Speed 20 ft., climb 15 ft., swim 30 ft.
STR DEX CON INT WIS CHA
18 (+4) 8 (−1) 14 (+2) 3 (−4) 12 (+1) 5 (−3)
Saving Throws Con +4
Skills Stealth +3
Damage Resistances cold; bludgeoning, piercing, and
slashing from nonmagical attacks
Damage Immunities poison
Condition Immunities poisoned
Senses darkvision 60 ft., passive Perception 11
Languages —
Challenge 3 (700 XP)
Magic Resistance. The stalker has advantage on saving
throws against spells and other magical effects.
ACTIONS
Multiattack. The stalker makes three attacks: one with its
maw and two with its hooks.
Maw. Melee Weapon Attack: +6 to hit, reach 5 ft., one target.
Hit: 13 (2d8 + 4) pierc-
ing damage plus 3 (1d6) acid damage.
Hook. Melee Weapon Attack: +6 to hit, reach 10 ft.,
one target. Hit: 7 (1d6 + 4) slashing damage, and the
target must succeed on a DC 14
Strength saving throw or be knocked prone.
Marsh Breath (Recharge
5–6). The stalker exhales a reek in a 15-
foot cone. Each creature in that area must make a DC 12
Constitution saving throw, taking 14 (4d6) poison damage on
a failed save, or half as much damage on a successful one.
"""

_TRAIT = "The stalker has advantage on saving throws against spells and other magical effects."
_ACTIONS = {
    "Multiattack": "The stalker makes three attacks: one with its maw and two with its hooks.",
    "Maw": "Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 13 (2d8 + 4) piercing damage plus 3 (1d6) "
    "acid damage.",
    "Hook": "Melee Weapon Attack: +6 to hit, reach 10 ft., one target. Hit: 7 (1d6 + 4) slashing damage, and the "
    "target must succeed on a DC 14 Strength saving throw or be knocked prone.",
    "Marsh Breath (Recharge 5–6)": "The stalker exhales a reek in a 15-foot cone. Each creature in that area must make "
    "a DC 12 Constitution saving throw, taking 14 (4d6) poison damage on a failed save, or half as much damage on a "
    "successful one.",
}
_NONMAGICAL = "bludgeoning, piercing, and slashing from nonmagical attacks"

MARKDOWN = f"""\
## Reed Stalker
*Large monstrosity (shapechanger), neutral evil*
___
- **Armor Class** 14 (natural armor)
- **Hit Points** 60(8d10 + 16)
- **Speed** 20ft., climb 15ft., swim 30ft.
___
|STR|DEX|CON|INT|WIS|CHA|
|:---:|:---:|:---:|:---:|:---:|:---:|
|18 (+4)|8 (-1)|14 (+2)|3 (-4)|12 (+1)|5 (-3)|
___
- **Saving Throws** Con +4
- **Skills** Stealth +3
- **Damage Resistances** cold; {_NONMAGICAL}
- **Damage Immunities** poison
- **Condition Immunities** poisoned
- **Senses** darkvision 60 ft., passive Perception 11
- **Challenge** 3 (700 XP)
___
***Magic Resistance.*** {_TRAIT}

### Actions
""" + "\n\n".join(f"***{name}.*** {text.replace('Hit:', '*Hit:*')}" for name, text in _ACTIONS.items())

LORE = "\n\nIt was first seen in the year of the long flood.\n"
HOMEBREWERY_LEGACY = "___\n" + "".join(f"> {line}\n" for line in MARKDOWN.splitlines()) + LORE
HOMEBREWERY = (
    "{{monster,frame\n" + MARKDOWN.replace("- **", "**").replace("** ", "** :: ", 10).replace("\n\n***", "\n:\n***")
) + f"\n}}}}{LORE}"

_ACTIONS_OF_2024 = """\
Traits
Magic Resistance. The stalker has Advantage on saving throws against spells and other magical effects.
Actions
Multiattack. The stalker makes one Maw attack and two Hook attacks.
Maw. Melee Attack Roll: +6, reach 5 ft. Hit: 13 (2d8 + 4) Piercing damage plus 3 (1d6) Acid damage.
Hook. Melee Attack Roll: +6, reach 10 ft. Hit: 7 (1d6 + 4) Slashing damage. If the target is a creature, it is
subjected to the following effect. Strength Saving Throw: DC 14.
Failure: The target has the Prone condition.
Marsh Breath (Recharge 5–6). Constitution Saving Throw: DC 12, each creature in a 15-foot Cone.
Failure: 14 (4d6) Poison damage.
Success: Half damage.
"""
PLAIN_OF_2024 = f"""\
Reed Stalker
Large Monstrosity (Shapechanger), Neutral Evil
AC 14 Initiative −1 (9)
HP 60 (8d10 + 16)
Speed 20 ft., Climb 15 ft., Swim 30 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 18 +4 +4 Dex 8 −1 −1 Con 14 +2 +4
Int 3 −4 −4 Wis 12 +1 +1 Cha 5 −3 −3
Skills Stealth +3
Resistances Cold; {_NONMAGICAL}
Immunities Poison; Poisoned
Senses Darkvision 60 ft.; Passive Perception 11
CR 3 (XP 700; PB +2)
{_ACTIONS_OF_2024}"""

BITS = {
    **{"name": "Reed Stalker", "size": "Large", "type": "monstrosity", "subtype": "shapechanger"},
    **{"armor_class": [{"type": "natural", "value": 14}], "hit_points": 60, "challenge_rating": 3.0},
    "speed": {"walk": "20 ft.", "climb": "15 ft.", "swim": "30 ft."},
    **{"strength": 18, "dexterity": 8, "constitution": 14, "intelligence": 3, "wisdom": 12, "charisma": 5},
    "proficiencies": [
        {"value": 4, "proficiency": {"name": "Saving Throw: CON"}},
        {"value": 3, "proficiency": {"name": "Skill: Stealth"}},
    ],
    **{"damage_resistances": ["cold", _NONMAGICAL], "damage_immunities": ["poison"]},
    **{"condition_immunities": [{"name": "Poisoned"}], "senses": {"darkvision": "60 ft.", "passive_perception": 11}},
    "special_abilities": [{"name": "Magic Resistance", "desc": _TRAIT}],
    "actions": [
        {"name": name.partition(" (")[0], "desc": text}
        | ({"usage": {"type": "recharge on roll", "min_value": 5}} if "(" in name else {})
        for name, text in _ACTIONS.items()
    ],
}
TRACKER = {
    **{"Name": "Reed Stalker", "Type": "Large monstrosity (shapechanger), neutral evil", "Challenge": "3"},
    **{"HP": {"Value": 60, "Notes": "(8d10+16)"}, "AC": {"Value": 14}, "Senses": ["darkvision 60 ft."]},
    "Speed": ["20 ft.", "climb 15 ft.", "swim 30 ft."],
    "Abilities": {"Str": 18, "Dex": 8, "Con": 14, "Cha": 5, "Int": 3, "Wis": 12},
    **{"Saves": [{"Name": "Con", "Modifier": 4}], "Skills": [{"Name": "Stealth", "Modifier": 3}]},
    **{"DamageResistances": ["cold", _NONMAGICAL], "DamageImmunities": ["poison"], "ConditionImmunities": ["poisoned"]},
    "Traits": [{"Name": "Magic Resistance", "Content": _TRAIT, "Usage": ""}],
    "Actions": [{"Name": name, "Content": text} for name, text in _ACTIONS.items()],
}

LAYOUTS = {
    "plain": PLAIN,
    "plain, of 2024": PLAIN_OF_2024,
    "Markdown": MARKDOWN,
    "Homebrewery": HOMEBREWERY,
    "Homebrewery, legacy": HOMEBREWERY_LEGACY,
    "5e-bits": json.dumps([BITS]),
    "Improved Initiative": json.dumps(TRACKER),
}

CASTER = """\
Old Marrow
Medium undead, chaotic evil
AC: 12
HP: 40
Speed: 30 ft.
STR 8 DEX 14 CON 12 INT 17 WIS 10 CHA 13
CR: 5
Spellcasting. Marrow is a 5th-level spellcaster. Her spellcasting ability is Intelligence (spell save DC 14, +6 to hit
with spell attacks). She has the following wizard spells prepared:
Cantrips (at will): fire bolt
1st level (4 slots): burning hands, marrow's
lantern
2nd level (2 slots): scorching ray
Legendary Resistance (2/Day). If Marrow fails a saving throw, she can choose to succeed instead.
Actions
Staff. Melee or Ranged Weapon Attack: +5 to hit, reach 5 ft. or range 20/60 ft., one target. Hit: 5 (1d6 + 2)
bludgeoning damage, or 6 (1d8 + 2) bludgeoning damage if used with two hands.
Grave Winds (Recharge 6). Marrow uses one of the following winds.
Cold Wind. Marrow exhales a 15-foot cone of sleet. Each creature in that area must succeed on a DC 14 Constitution
saving throw or take 7 (2d6) cold damage.
Dark Wind. Marrow exhales a 15-foot cone of soot. Each creature in that area must succeed on a DC 14 Constitution
saving throw or be blinded for 1 minute.
Reactions
Parry. Marrow adds 3 to her AC against one melee attack that would hit her.
Legendary Actions
Marrow can take 2 legendary actions, choosing from the options below.
Rap. Marrow makes one staff attack.
Drift (Costs 2 Actions). Marrow moves up to her speed without provoking opportunity attacks.
"""

# Riders and traits, for splicing into other blocks.
PHRASES = """\
and the target is grappled (escape DC 13). Until this grapple ends, it is restrained and takes 3 (1d6) acid damage at
the end of each of its turns. If the target is a Large or smaller creature, it is pushed 10 feet away and knocked
prone. While poisoned in this way, it is unconscious. It can repeat the saving throw at the end of each of its turns,
ending the effect on itself on a success. Its hit point maximum is reduced by an amount equal to the damage taken.
Failure or Success: The stalker can't take this action again until the start of its next turn. The stalker casts
Fireball or Shield, using Wisdom as the spellcasting ability. It can replace one attack with a use of Marsh Breath.
Any creature that starts its turn within 10 feet of the stalker must succeed on a DC 10 Wisdom saving throw or be
frightened for 1 minute.
"""
