"""Stat blocks of our own invention, and the bestiary for tests that may run before a build."""

from functools import cache

from engine.fifth.bestiary import Bestiary
from tools import srd

MARSH_HOUND = """Marsh Hound
Medium monstrosity, unaligned
Armor Class 13 (natural armor)
Hit Points 19 (3d8 + 6)
Speed 40 ft., swim 20 ft.
STR DEX CON INT WIS CHA
14 (+2) 14 (+2) 14 (+2) 4 (-3) 12 (+1) 6 (-2)
Senses darkvision 60 ft., passive Perception 11
Languages —
Challenge 1/2 (100 XP)
Actions
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) piercing damage.
Borrow a Voice (1/Day). The hound repeats the last words that it heard, in the voice of whoever drowned here last.
"""


@cache
def bestiary():
    return Bestiary(srd.bestiary())
