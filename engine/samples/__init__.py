"""The sample fights. The opening order is fixed; every roll after it comes from the seed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..history.fight import Fight
from ..kernel.game import TITLES
from ..limits import BadInput
from ..words import titled
from .toll_gate import toll_gate

if TYPE_CHECKING:
    from ..fifth.bestiary import Bestiary

# The one sample that is made from the bestiary.
FIFTH_EDITION = "fifth-edition"
NAMES = ("mage-wars", "entwined", FIFTH_EDITION, "any-game", "dungeon", "horde")


def title_of(name: str) -> str:
    """Return the button label for the sample of this name."""
    return TITLES.get(name) or titled(name)


def sample(name: str, seed: int = 0, bestiary: Bestiary | None = None) -> Fight:
    """Return the sample with one of the `NAMES`, already started or being explored.

    The page hands in the `bestiary` that it has fetched. Elsewhere it is opened if the sample needs it.
    """
    if name == "mage-wars":
        return toll_gate(seed)
    if name == "entwined":
        from .fen import fen

        return fen(seed)
    if name == "any-game":
        from .bridge import bridge

        return bridge(seed)
    if name == FIFTH_EDITION:
        from ..fifth.bestiary import open_bestiary
        from .fifth_edition import fifth_edition

        return fifth_edition(bestiary or open_bestiary(), seed)
    if name == "dungeon":
        from .dungeon import dungeon

        return dungeon(seed)
    if name == "horde":
        from .horde import horde

        return horde(seed)
    raise BadInput(f"There is no sample called “{name[:40]}”: try {', '.join(NAMES)}.")
