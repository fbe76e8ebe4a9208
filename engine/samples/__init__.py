"""The sample fights. The opening order is fixed; every roll after it comes from the seed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..board import Board, Mark
from ..commands.add_units import Recruit
from ..dice import Stream
from ..history.fight import Fight
from ..kernel.game import TITLES, game_named, new_encounter
from ..limits import BadInput
from ..model.units import FOES, NEUTRAL, PARTY
from ..words import titled
from .starting import started

if TYPE_CHECKING:
    from ..fifth.bestiary import Bestiary

# The one sample that is made from the bestiary.
FIFTH_EDITION = "fifth-edition"
NAMES = ("mage-wars", "entwined", FIFTH_EDITION, "any-game", "dungeon", "horde")

# A name, its starter sheet (without powers if "Plain"), its side, its square and its initiative die.
Cast = Sequence[tuple[str, str, str, tuple[int, int], int]]

_GATE = """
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
"""
_GATE_CAST: Cast = (
    ("Kestrel", "Duellist", PARTY, (7, 7), 16),
    ("Sir Aldric", "Knight", PARTY, (6, 5), 12),
    ("Maelis", "Mage", PARTY, (3, 8), 20),
    ("Grubb", "Ogre", FOES, (16, 6), 5),
    ("Snik", "Goblin", FOES, (12, 9), 15),
    ("Harl", "Bandit", FOES, (12, 3), 8),
    ("Old Vesna", "Hexer", FOES, (20, 3), 3),
)

_FEN = """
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
_FEN_CAST: Cast = (
    ("Brannoc", "Warden", PARTY, (6, 4), 27),
    ("Isolde", "Pyromancer", PARTY, (4, 6), 21),
    ("Tamsin", "Mender", PARTY, (6, 8), 21),
    ("Mudmaw", "Bog troll", FOES, (14, 6), 14),
    ("Gnaw", "Ghoul", FOES, (11, 3), 17),
    ("Aunt Sedge", "Hollow witch", FOES, (17, 3), 9),
    ("Pip", "Villager", NEUTRAL, (2, 4), 4),
)

_BRIDGE = """
##.......~~~......##
#........~~~.......#
.........~~~..#.....
...#.....~~~........
........#####.......
....................
....................
........#####.......
.........~~~....#...
..#......~~~........
#.......~~~........#
##......~~~......###
"""
_BRIDGE_CAST: Cast = (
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


def title_of(name: str) -> str:
    """Return the button label for the sample of this name."""
    return TITLES.get(name) or titled(name)


def sample(name: str, seed: int = 0, bestiary: Bestiary | None = None) -> Fight:
    """Return the sample with one of the `NAMES`, already started or being explored.

    The page hands in the `bestiary` that it has fetched. Elsewhere it is opened if the sample needs it.
    """
    if name == "mage-wars":
        board = Board.drawn(_GATE).but(marks=(Mark(((15, 1.5),), "blue", "The old toll gate"),))
        return _started(name, "Ambush at the toll gate", board, _GATE_CAST, seed, hidden="Old Vesna")
    if name == "entwined":
        board = Board.drawn(_FEN).but(marks=(Mark(((10.5, 0.6),), "blue", "The standing stones"),))
        return _started(name, "The stones in the fen", board, _FEN_CAST, seed)
    if name == "any-game":
        board = Board.drawn(_BRIDGE).but(marks=(Mark(((10.5, 3.4),), "blue", "The old bridge"),))
        return _started(name, "Trouble at the bridge", board, _BRIDGE_CAST, seed)
    if name == FIFTH_EDITION:
        from ..fifth.bestiary import open_bestiary
        from .fifth_edition import fifth_edition

        return fifth_edition(bestiary or open_bestiary(), seed)
    if name == "dungeon":
        from .dungeon import dungeon

        return dungeon(seed)
    if name == "horde":
        return _horde(seed)
    raise BadInput(f"There is no sample called “{name[:40]}”: try {', '.join(NAMES)}.")


def _horde(seed: int) -> Fight:
    layout, board = Stream(1), Board(200, 200)
    for ground, width in (("difficult", 4), ("solid", 2)):
        patches = (
            board.grid.box(layout.die(200), layout.die(200), layout.die(width) + 1, layout.die(width))
            for _ in range(150)
        )
        for patch in patches:
            board = board.painted(patch & ~board.grid.box(78, 78, 44, 44), ground)
    cast = []
    for side, kinds, front, way in (
        (PARTY, ("Knight", "Duellist", "Ranger", "Priest"), 96, -2),
        (FOES, ("Goblin", "Bandit", "Wolf", "Skeleton"), 103, 2),
    ):
        for number in range(100):
            rank, file = divmod(number, 20)
            kind = kinds[(rank + file) % 4]
            leads = side == PARTY and number == 9
            cast.append(
                (
                    f"{kind} {number + 1}",
                    # Only the front rank has powers.
                    f"Plain {kind}" if rank else kind,
                    side,
                    (front + way * rank, 81 + 2 * file),
                    20 if leads else layout.die(17),
                )
            )
    return _started("mage-wars", "The horde", board, cast, seed)


def _started(game: str, title: str, board: Board, cast: Cast, seed: int, hidden: str = "") -> Fight:
    rules = game_named(game)
    sheets = {sheet.name: sheet for sheet in rules.forms.starters}
    sheets |= {f"Plain {kind}": sheet.but(repertoire=(), counters=()) for kind, sheet in sheets.items()}
    recruits = [
        (Recruit(sheets[kind].but(name=name), side, at, hidden=name == hidden), die)
        for name, kind, side, at, die in cast
    ]
    return started(new_encounter(game, title, board, seed), recruits)
