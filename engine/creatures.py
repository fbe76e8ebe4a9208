"""The common names of creatures. They choose a monster's icon, and tell a kind such as "Orc" from a name."""

from __future__ import annotations

from .searching import plain_words

# Each icon, and the words of a name that it fits. Words are parted by spaces, and a hyphen joins those of a phrase.
ICONS_BY_NAME = {
    "skeleton": "skeleton skeletal",
    "shambling-zombie": "zombie",
    "fanged-skull": "ghoul ghast",
    "vampire-dracula": "vampire",
    "mummy-head": "mummy",
    "crowned-skull": "lich wight",
    "ghost": "ghost wisp banshee poltergeist",
    "spectre": "specter spectre wraith shadow shade stalker",
    "goblin-head": "goblin hobgoblin bugbear",
    "orc-head": "orc",
    "ogre": "ogre oni ettin",
    "troll": "troll",
    "troglodyte": "grimlock troglodyte",
    "minotaur": "minotaur",
    "lizardman": "lizardfolk kobold",
    "fish-monster": "sahuagin merrow",
    "mermaid": "merfolk",
    "werewolf": "werewolf",
    "witch-face": "hag witch",
    "imp": "imp quasit mephit homunculus magmin dretch",
    "fairy": "sprite pixie",
    "djinn": "djinni efreeti genie",
    "flame": "fire-elemental azer",
    "big-wave": "water-elemental",
    "tornado": "air-elemental",
    "rock-golem": "golem earth-elemental xorn",
    "gargoyle": "gargoyle",
    "visored-helm": "knight armor armour paladin",
    "barbute": "guard veteran soldier",
    "swordman": "gladiator warrior fighter",
    "barbarian": "berserker barbarian",
    "bandit": "bandit thug tough pirate",
    "hooded-assassin": "assassin spy rogue doppelganger",
    "archer": "scout archer ranger",
    "wizard-face": "mage archmage wizard sorcerer warlock druid",
    "monk-face": "priest acolyte cleric monk",
    "cultist": "cultist fanatic",
    "farmer": "commoner",
    "old-king": "noble king",
    "dwarf-face": "dwarf duergar gnome",
    "woman-elf-face": "elf drow dryad lamia",
    "centaur": "centaur",
    "harpy": "harpy",
    "medusa-head": "medusa",
    "hydra": "hydra chimera",
    "wyvern": "wyvern pseudodragon",
    "griffin-symbol": "griffon griffin hippogriff",
    "greek-sphinx": "sphinx androsphinx gynosphinx",
    "pegasus": "pegasus",
    "unicorn": "unicorn",
    "mimic-chest": "mimic",
    "winged-sword": "sword",
    "rolled-cloth": "rug",
    "mushroom-gills": "fungus shrieker mushroom",
    "leeching-worm": "worm grick bulette mouther",
    "floating-tentacles": "aboleth otyugh roper darkmantle",
    "manta-ray": "cloaker ray",
    "octopus": "octopus kraken squid",
    "wolf-head": "wolf worg jackal",
    "hound": "hound dog mastiff",
    "hyena-head": "hyena gnoll",
    "bear-head": "bear owlbear werebear",
    "boar": "boar wereboar pig",
    "rat": "rat wererat weasel",
    "badger": "badger",
    "cat": "cat",
    "lion": "lion manticore",
    "tiger-head": "tiger weretiger panther rakshasa",
    "gorilla": "ape baboon gorilla",
    "horse-head": "horse warhorse pony mule nightmare",
    "camel-head": "camel",
    "stag-head": "deer elk stag",
    "goat": "goat satyr",
    "charging-bull": "bull ox gorgon",
    "elephant": "elephant mammoth",
    "rhinoceros-horn": "rhinoceros",
    "dinosaur-rex": "tyrannosaurus allosaurus dinosaur tarrasque",
    "triceratops-head": "triceratops ankylosaurus",
    "plesiosaurus": "plesiosaurus",
    "croc-jaws": "crocodile alligator",
    "gecko": "lizard basilisk salamander behir",
    "turtle": "turtle archelon",
    "snake": "snake serpent naga couatl",
    "frog": "frog toad",
    "shark-jaws": "shark whale",
    "piranha": "quipper piranha fish",
    "seahorse": "sea-horse seahorse",
    "crab": "crab chuul",
    "long-legged-spider": "spider drider ettercap",
    "scorpion": "scorpion",
    "centipede": "centipede remorhaz",
    "scarab-beetle": "beetle insect ankheg rust-monster",
    "wasp-sting": "wasp bee stirge",
    "bat": "bat",
    "raven": "raven crow",
    "eagle-head": "eagle hawk roc",
    "owl": "owl",
    "vulture": "vulture vrock",
    "rooster": "cockatrice axe-beak",
}
ICONS_BY_TYPE = {
    "aberration": "floating-tentacles",
    "beast": "paw-print",
    "celestial": "angel-wings",
    "construct": "rock-golem",
    "dragon": "spiked-dragon-head",
    "elemental": "tornado",
    "fey": "fairy",
    "fiend": "daemon-skull",
    "giant": "giant",
    "humanoid": "swordman",
    "monstrosity": "monster-grasp",
    "ooze": "slime",
    "plant": "evil-tree",
    "undead": "skeleton",
}
# Kinds and ranks that have no icon of their own.
_OTHER_KINDS = """
    adept apprentice archon balor boss brute captain champion chief chieftain cube demon deva devil erinyes foe glabrezu
    goon guardian healer hezrou hunter incubus jelly leader lemure lieutenant marilith mercenary minion monster mound
    nalfeshnee necromancer planetar pudding raider ruffian sentry sergeant shaman shrub solar spawn succubus swarm thief
    treant tree warlord whelp wyrmling
"""
_KINDS = frozenset(" ".join((*ICONS_BY_NAME.values(), *ICONS_BY_TYPE, _OTHER_KINDS)).replace("-", " ").split())


def is_a_kind(name: str) -> bool:
    """Return whether a name is a common noun, such as "Dire Wolf". "Snik" and "Grubb the Ogre" are not."""
    words = plain_words(name.partition(",")[0].partition("(")[0]).split()
    if not words or "the" in words:
        return False
    head = words[words.index("of") - 1] if "of" in words else words[-1]
    return head in _KINDS
