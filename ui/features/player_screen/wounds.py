"""Animates a miniature's HP blow by blow, so that it does not give away dice that are still to be shown."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from engine.visibility.beats import Flash
from engine.visibility.players import Figure, PlayersView
from ui.kit.html import Html, h
from ui.mat.happenings import unit_selector
from ui.mat.timing import TimedBeat


def wounds(played: Sequence[TimedBeat], before: PlayersView, after: PlayersView, serial: int) -> Html:
    """Return a style sheet that changes each miniature's health ring and HP as each blow lands."""
    blows: defaultdict[str, list[tuple[float, int]]] = defaultdict(list)
    for beat, start, _ in played:
        if isinstance(beat, Flash) and beat.change:
            blows[beat.unit].append((start, beat.change))
    health, rules = {figure.id: figure.health for figure in after.figures}, []
    for number, figure in enumerate(each for each in before.figures if each.id in blows):
        unit, name, length = unit_selector(figure.id), f"wounds-{serial}-{number}", blows[figure.id][-1][0]
        if length:
            rules += [
                f"@keyframes {name}{{{''.join(_stages(figure, health[figure.id], blows[figure.id]))}}}",
                f"{unit} .ring,{unit} .hp::after{{animation:{name} {length:.2f}s step-end}}",
                "" if figure.hp is None else f"{unit} .hp::after{{content:counter(hp)}}",
            ]
    return h("style", rules) if rules else Html()


def _stages(figure: Figure, health: float, blows: Sequence[tuple[float, int]]) -> Iterator[str]:
    net, so_far = sum(change for _, change in blows), 0
    for start, change in ((0.0, 0), *blows):
        so_far += change
        ring = 100 * max(0, min(1, figure.health + (health - figure.health) * so_far / (net or 1)))
        looks = f"stroke-dasharray:{ring:.1f} {100 - ring:.1f};counter-reset:hp {(figure.hp or 0) + so_far}"
        yield f"{start / blows[-1][0]:.2%}{{{looks};visibility:visible}}"
