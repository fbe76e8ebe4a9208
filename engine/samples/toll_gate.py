"""The first sample: a Mage Wars ambush on a road."""

from __future__ import annotations

from ..board import Board, Mark
from ..history.fight import Fight
from ..model.units import FOES, PARTY
from .dressing import props, road
from .starting import Cast, with_starters

_MAP = """
##......................
#........~~.......##....
........~~~~......##....
...##....~~~............
...##...................
.............#..........
.............#.......~~.
.............#......~~~.
.....................~..
........................
......~~................
.....~~~~....###........
......~~.....#.......###
#....................###
...................~....
..##..............~~~...
..##...............~~..#
"""
_CAST: Cast = (
    ("Kestrel", "Duellist", PARTY, (7, 7), 16),
    ("Sir Aldric", "Knight", PARTY, (6, 5), 12),
    ("Maelis", "Mage", PARTY, (3, 8), 20),
    ("Grubb", "Ogre", FOES, (16, 6), 5),
    ("Snik", "Goblin", FOES, (12, 9), 15),
    ("Harl", "Bandit", FOES, (12, 3), 8),
    ("Old Vesna", "Hexer", FOES, (17, 3), 3),
)
# Whatever is tall stands on solid squares, so that the map tells no lies.
_SCENERY = (
    *road(2.2, (-1, 7), (4.5, 7), (8.5, 8), (12, 9.5), (17, 9.5), (20.5, 10.3), (25, 10.3)),
    *road(1.1, (16.5, 9), (18.3, 6), (19, 3.2)),
    *props("paving", 3.3, (13.5, 9.5)),
    *props(
        "flowers",
        1.1,
        (1.5, 4.5),
        (6.5, 1.5),
        (5.7, 2.4),
        (2.5, 11.5),
        (10.5, 12.5),
        (10.4, 5.4),
        (22.5, 3.5),
        (17.5, 12.5),
        (7.5, 15.4),
        (13.4, 15.6),
    ),
    *props("bones", 0.8, (21.5, 4.6), turn=20),
    *props("campfire", 1, (16.5, 3.5)),
    *props("roof", 2, (19, 2)),
    *props("tree", 2.25, (4, 4), (3, 16)),
    *props("tree", 1.5, (1.4, 0.4), (0.4, 1.4), (0.4, 0.4), (0.4, 13.6), (23.6, 16.6)),
    *props("pole", 2.5, (14.7, 8.2), height=0.25, turn=12),
    *props("brazier", 0.75, (13.5, 7.5), (13.5, 11.5)),
    *props("cart", 2.1, (22, 12.5), height=1.05, turn=355),
    *props("barrel", 0.85, (21.5, 13.5), (23.5, 12.5)),
    *props("crate", 0.95, (22.5, 13.5), (23.5, 13.5), turn=8),
)


def toll_gate(seed: int) -> Fight:
    board = Board.drawn(_MAP).but(
        marks=(Mark(((15, 1.5),), "black", "The old toll gate"),), theme="grass", decals=_SCENERY
    )
    return with_starters("mage-wars", "Ambush at the toll gate", board, _CAST, seed, hidden="Old Vesna")
