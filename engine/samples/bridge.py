"""The sample of Any game: a fight over a bridge."""

from __future__ import annotations

from ..board import Board, Mark
from ..history.fight import Fight
from ..model.units import FOES, PARTY
from .dressing import props, road
from .starting import Cast, with_starters

_MAP = """
##.......www......##
#........www.......#
.........www..#.....
...#.....www........
........#####.......
....................
....................
........#####.......
.........www....#...
..#......www........
#.......www........#
##......www......###
"""
_CAST: Cast = (
    ("Rowan", "Fighter", PARTY, (7, 5), 19),
    ("Wren", "Scout", PARTY, (5, 3), 11),
    ("Osric", "Mage", PARTY, (4, 6), 10),
    ("Sister Ila", "Healer", PARTY, (6, 7), 7),
    ("Gristle", "Troll", FOES, (15, 5), 9),
    ("Nib", "Goblin", FOES, (11, 6), 15),
    ("Tatter", "Goblin", FOES, (14, 8), 8),
    ("Crake", "Bandit", FOES, (16, 2), 4),
    ("Greymuzzle", "Wolf", FOES, (17, 7), 10),
    ("Old Silk", "Cave spider", FOES, (13, 9), 2),
)
# Whatever is tall stands on solid squares, so that the map tells no lies.
_SCENERY = (
    *road(1.9, (-1, 7), (3, 6.3), (7, 6), (14, 6), (17, 5.3), (21, 5)),
    *props("planks", 5, (10.5, 6), height=2),
    *props("flowers", 1.1, (5.5, 1.5), (1.5, 3.5), (5.5, 9.5), (14.5, 10.5), (18.5, 3.4)),
    *props("campfire", 1, (17.3, 1.6)),
    *props("brazier", 0.7, (8.5, 4.5), (12.5, 7.5)),
    *props("boulder", 1.1, (14.5, 2.5), (2.5, 9.5), (17.5, 11.5)),
    *props(
        "tree", 1.4, (3.5, 3.5), (16.5, 8.5), (1.5, 0.4), (0.4, 1.5), (0.4, 0.4), (18.5, 0.4), (19.6, 1.5), (19.6, 0.4)
    ),
    *props("tree", 1.4, (0.4, 10.5), (1.5, 11.6), (0.4, 11.6), (19.6, 10.5), (18.5, 11.6), (19.6, 11.6)),
)


def bridge(seed: int) -> Fight:
    board = Board.drawn(_MAP).but(
        marks=(Mark(((10.5, 3.4),), "black", "The old bridge"),), theme="grass", decals=_SCENERY
    )
    return with_starters("any-game", "Trouble at the bridge", board, _CAST, seed)
