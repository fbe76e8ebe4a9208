"""The largest sample: a hundred a side, on 200 by 200 squares."""

from __future__ import annotations

from ..board import Board
from ..dice import Stream
from ..history.fight import Fight
from ..model.units import FOES, PARTY
from .starting import with_starters


def horde(seed: int) -> Fight:
    layout, board = Stream(1), Board(200, 200, theme="grass")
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
    return with_starters("mage-wars", "The horde", board, cast, seed)
