"""Chooses a monster's icon from the words of its name, or else from its type. No rule depends on it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..searching import plain_words, spellings

if TYPE_CHECKING:
    from .blocks import StatBlock

# Each icon, and the words of a name that it fits. Words are parted by spaces, and a hyphen joins those of a phrase.
_BY_NAME = {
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
_BY_TYPE = {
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
_ICON_OF = {word.replace("-", " "): icon for icon, words in _BY_NAME.items() for word in words.split()}
_ICON_OF |= {"dragon": _BY_TYPE["dragon"]}
ICONS = frozenset((*_BY_NAME, *_BY_TYPE.values()))


def icon_for(name: str, kind: str) -> str:
    """Return the icon for a monster. The last telling word of its name decides: a wolf spider is a spider."""
    words = plain_words(name.partition(",")[0]).split()
    for end in range(len(words), 0, -1):
        for phrase in (" ".join(words[max(0, end - 2) : end]), *spellings(words[end - 1])):
            if phrase in _ICON_OF:
                return _ICON_OF[phrase]
    return next((icon for each, icon in _BY_TYPE.items() if each in kind.casefold()), _BY_TYPE["monstrosity"])


def with_icon(block: StatBlock) -> StatBlock:
    """Return the stat block with a fitting icon on its sheet."""
    return block.but(sheet=block.sheet.but(icon=icon_for(block.sheet.name, block.kind)))
