"""Patterns that a new trap starts from, and a trap's description in plain words (X10)."""

from __future__ import annotations

from ...kernel.game import AnyGame
from ...model.props import Trap
from ...words import listed
from .results import Damage, Give, Push, Teleport
from .sentences import results_sentence


def trap_patterns(game: AnyGame) -> tuple[Trap, ...]:
    at, fire = (0, 0), "fire" if "fire" in game.damage.types else ""
    # A game's first condition is the one for a unit on the ground.
    conditions = [each.but(lasts="turns", turns=2) for each in game.powers.conditions]
    knocked_down = [Give(effect=effect.but(turns=1)) for effect in conditions[:1]]
    held = [Give(effect=effect) for effect in conditions if "move" in effect.bars and "attack" not in effect.bars]
    snared = held[0] if held else Give(effect=game.effect("Snared", "turns", 2, bars=("move",)))
    return (
        Trap(at, "Pit", results=(Damage(dice="2d6"), *knocked_down)),
        Trap(at, "Darts", results=(Damage(dice="1d6"),), repeats=True),
        Trap(at, "Flames", results=(Damage(dice="3d6", type=fire),)),
        Trap(at, "Snare", results=(snared,)),
        Trap(at, "Ram", results=(Damage(dice="1d6"), Push(squares=2))),
        Trap(at, "Teleport", results=(Teleport(),), repeats=True),
        Trap(at, "Alarm"),
    )


def trap_sentence(game: AnyGame, trap: Trap) -> str:
    """Describe a trap, as in "Springs once. 2d6 damage to a unit."."""
    sides = f", for {listed(trap.sides)}" if trap.sides else ""
    when = f"Springs {'each time' if trap.repeats else 'once'}{sides}." if trap.armed else "Not armed."
    return f"{when} {results_sentence(game, trap.power) or 'It only stops the move.'}"
