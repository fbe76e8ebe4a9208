"""Starts a sample fight with the initiative that its cast is given."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..board import Board
from ..commands.add_units import Add, Recruit
from ..commands.order import Start
from ..history.fight import Fight
from ..kernel.game import game_named, new_encounter
from ..kernel.step import Roll, Step
from ..model.state import Encounter
from ..rules.turns import run

# A name, its starter sheet (without powers if "Plain"), its side, its square and its initiative die.
Cast = Sequence[tuple[str, str, str, tuple[int, int], int]]


def started(empty: Encounter, cast: Sequence[tuple[Recruit, int]]) -> Fight:
    """Return the fight as its first turn begins. Each recruit comes with what its initiative die shows."""
    recruits = [recruit.but(id=f"u{number}") for number, (recruit, _) in enumerate(cast, 1)]
    step = _Scripted(empty, {recruit.id: die for recruit, (_, die) in zip(recruits, cast, strict=True)})
    run(step, Add(tuple(recruits)))
    step.events.clear()
    ready = Fight.of(step.state)
    run(step, Start())
    return Fight(ready.then(step).moments[-1:])


class _Scripted(Step):
    def __init__(self, state: Encounter, dice: Mapping[str, int]) -> None:
        super().__init__(state)
        self._dice = dice

    def roll(self, unit: str, purpose: str, notation: str, cause: int | None = None) -> Roll:
        total = self._dice[unit]
        return Roll(total, f"{total} ({notation})")


def with_starters(game: str, title: str, board: Board, cast: Cast, seed: int, hidden: str = "") -> Fight:
    """Return a started fight whose cast wear the game's starter sheets. One of them may be `hidden`."""
    rules = game_named(game)
    sheets = {sheet.name: sheet for sheet in rules.forms.starters}
    sheets |= {f"Plain {kind}": sheet.but(repertoire=(), counters=()) for kind, sheet in sheets.items()}
    recruits = [
        (Recruit(sheets[kind].but(name=name), side, at, hidden=name == hidden), die)
        for name, kind, side, at, die in cast
    ]
    return started(new_encounter(game, title, board, seed), recruits)
