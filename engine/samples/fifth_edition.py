"""The sample of the Fifth edition preset: four heroes of level 5, against monsters from the bestiary."""

from __future__ import annotations

from ..board import Board, Mark
from ..commands.add_units import Recruit
from ..fifth.bestiary import Bestiary
from ..fifth.heroes import sample_party
from ..history.fight import Fight
from ..kernel.game import new_encounter
from ..model.units import FOES, PARTY
from ..systems.any_game.fifth_edition import FIFTH_EDITION
from .starting import started

_MAP = """
###~~......ww....1222222
##~~.......ww....1222222
#~~...#....ww....1222222
~~....~....www...1122222
............ww....112222
.........~..ww.....11111
........................
........................
...#~......ww...........
..~~~.....www...##.##...
..........ww....#...#..~
#~.......www........#.~~
##~~.....ww.....#####~~#
###~~~..www..........~##
"""
_LABELS = (Mark(((12.5, 7.5),), "blue", "The ford"), Mark(((18.5, 13.4),), "blue", "The old shrine"))
# The squares of the fighter, the rogue, the cleric and the wizard, each with its initiative die.
_PARTY = (((8, 6), 19), ((7, 9), 13), ((6, 7), 11), ((5, 5), 9))
# A monster, its square and its initiative die.
_FOES = (
    ("Goblin 1", (14, 6), 13),
    ("Goblin 2", (15, 3), 13),
    ("Goblin 3", (14, 9), 13),
    ("Wolf 1", (16, 7), 8),
    ("Wolf 2", (13, 11), 8),
    ("Ghoul", (18, 10), 6),
    ("Troll", (18, 7), 4),
    ("Young White Dragon", (21, 1), 3),
)


def fifth_edition(bestiary: Bestiary, seed: int) -> Fight:
    board = Board.drawn(_MAP).but(marks=_LABELS, theme="grass")
    empty = new_encounter("any-game", "The dragon's ford", board, seed, **vars(FIFTH_EDITION))
    heroes = zip(sample_party(bestiary.spells), _PARTY, strict=True)
    cast = [(Recruit(sheet, PARTY, at), die) for sheet, (at, die) in heroes]
    cast += [(Recruit(bestiary.sheet(name.rstrip(" 123")).but(name=name), FOES, at), die) for name, at, die in _FOES]
    return started(empty, cast)
