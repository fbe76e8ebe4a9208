"""The sample of Entwined: a ring of standing stones round a mire."""

from __future__ import annotations

from ..board import Board, Mark
from ..history.fight import Fight
from ..model.units import FOES, NEUTRAL, PARTY
from .dressing import props, road
from .starting import Cast, with_starters

_MAP = """
~~~.............~~~~
~~......#..........~
~...........#.......
.....#..............
....................
.........~~~....#...
........~~~~~.......
.........~~~........
....#...............
..............#.....
~.......#..........~
~~~..............~~~
"""
_CAST: Cast = (
    ("Brannoc", "Warden", PARTY, (6, 4), 27),
    ("Isolde", "Pyromancer", PARTY, (4, 6), 21),
    ("Tamsin", "Mender", PARTY, (6, 8), 21),
    ("Mudmaw", "Bog troll", FOES, (14, 6), 14),
    ("Gnaw", "Ghoul", FOES, (11, 3), 17),
    ("Aunt Sedge", "Hollow witch", FOES, (17, 3), 9),
    ("Pip", "Villager", NEUTRAL, (2, 4), 4),
)
# Whatever is tall stands on solid squares, so that the map tells no lies.
_SCENERY = (
    *road(1.3, (-1, 5), (2.5, 5), (5.5, 6.3)),
    *props("paving", 2.6, (10.5, 3.3), (11, 9.6)),
    *props("flowers", 1, (2.5, 7.5), (14.5, 1.5), (16.5, 10.2), (7.5, 9)),
    *props("bones", 0.9, (13.5, 4.3), (17.5, 8.8), turn=30),
    *props("campfire", 0.9, (18.5, 3.5)),
    *props("boulder", 1.15, (8.5, 1.5), (12.5, 2.5), (5.5, 3.5), (16.5, 5.5), (4.5, 8.5), (14.5, 9.5), (8.5, 10.5)),
)


def fen(seed: int) -> Fight:
    board = Board.drawn(_MAP).but(
        marks=(Mark(((10.5, 0.6),), "black", "The standing stones"),), theme="fen", decals=_SCENERY
    )
    return with_starters("entwined", "The stones in the fen", board, _CAST, seed)
