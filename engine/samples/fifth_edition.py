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
from .dressing import props, road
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
_LABELS = (Mark(((12.5, 7),), "black", "The ford"), Mark(((18.5, 13.4),), "black", "The old shrine"))
_SCENERY = (
    *road(1.9, (-1, 6), (4, 6.6), (9.6, 7), (15, 7), (19, 7.6), (25, 7.6)),
    *props("puddle", 2.5, (12.5, 7), height=3.6, turn=25),
    *props("paving", 2.6, (18.5, 10.7)),
    *props("flowers", 1.1, (8.5, 1.5), (3.5, 4.5), (6.5, 11.5), (22.5, 9.3), (14.5, 12.5)),
    *props("bones", 0.9, (19.5, 2.6), (23, 3.6), turn=40),
    *props("brazier", 0.7, (17.5, 9.5), (19.5, 9.5)),
    *props("boulder", 1.1, (3.5, 8.5), (2.5, 0.5), (23.5, 12.5)),
    *props("tree", 1.5, (6.5, 2.5), (0.4, 2.5), (0.4, 11.5), (2.5, 13.6), (22.5, 13.6), (23.6, 13.6)),
    *props("tree", 2.3, (1, 1), (1, 13)),
)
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
    board = Board.drawn(_MAP).but(marks=_LABELS, theme="grass", decals=_SCENERY)
    empty = new_encounter("any-game", "The dragon's ford", board, seed, **vars(FIFTH_EDITION))
    heroes = zip(sample_party(bestiary.spells), _PARTY, strict=True)
    cast = [(Recruit(sheet, PARTY, at), die) for sheet, (at, die) in heroes]
    cast += [(Recruit(bestiary.sheet(name.rstrip(" 123")).but(name=name), FOES, at), die) for name, at, die in _FOES]
    return started(empty, cast)
