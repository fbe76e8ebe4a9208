"""Lays out the miniatures' names and numbers, so that they are large and yet none covers another."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence

from engine.visibility.players import Figure
from ui.kit.html import Html, h
from ui.mat.geometry import Box
from ui.mat.happenings import unit_selector
from ui.mat.miniatures import SQUARE
from ui.mat.spots import Spot, footprints_of, spots

# In ems. Letters are taken to be as wide as a wide font's: a name that is wider still is cut short.
_HEIGHT, _PADDING, _GAP, _LONGEST, _CHANCE = 1.2, 0.5, 0.08, 8.5, 3.2
_LETTERS = dict.fromkeys("fijlrtI .,'-", 0.42) | dict.fromkeys("mwMW", 1.02)
# The share of a square that a condition's icon takes, down the right of a base.
_ICON = 0.3
# How far a name may reach into the square of another unit.
_RIM = 0.08


def _width(text: str) -> float:
    return _PADDING + sum(_LETTERS.get(letter, 0.76 if letter.isupper() else 0.67) for letter in text)


class _TakenBoxes:
    """A spatial index of the boxes that are taken, measured in squares, each with its owner."""

    def __init__(self) -> None:
        self._near: dict[tuple[int, int], list[tuple[str, Box]]] = {}

    def _cells(self, box: Box) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = (int(edge // 2) for edge in box)
        return ((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1))

    def take(self, owner: str, box: Box) -> None:
        for cell in self._cells(box):
            self._near.setdefault(cell, []).append((owner, box))

    def is_free(self, box: Box, but_for: str = "") -> bool:
        near = (other for cell in self._cells(box) for owner, other in self._near.get(cell, ()) if owner != but_for)
        return not any(o[0] < box[2] and box[0] < o[2] and o[1] < box[3] and box[1] < o[3] for o in near)


def labels(figures: Sequence[Figure], em: float, with_chances: Container[str]) -> Html:
    """Return a style sheet that places the labels. `em` is their size in squares. A label with no room is left out."""
    laid, tall, gap = spots(footprints_of(figures)), _HEIGHT * em, _GAP * em
    ranked = sorted((f for f in figures if f.at), key=lambda f: (not f.active, not f.standing, f.hp is None))
    taken, faces, rules = _TakenBoxes(), _TakenBoxes(), {figure.id: "" for figure in ranked}

    def box(middle: float, top: float, width: float) -> Box:
        return middle - width / 2, top, middle + width / 2, top + tall

    def least(spot: Spot, name: str) -> Box:
        return box(spot.x + spot.size / 2, spot.y + spot.size - tall - gap / 8, min(spot.size - gap, _width(name) * em))

    for figure in ranked:
        x, y, size, *_ = laid[figure.id]
        if figure.standing:
            faces.take(figure.id, (x + _RIM, y + _RIM, x + size - _RIM, y + size - _RIM))
        if figure.id in with_chances:
            left, top = x + (size - _CHANCE * em) / 2, y + (size - em) / 2
            taken.take("chance", (left, top, left + _CHANCE * em, top + em))
    # Each unit reserves the foot of its own base, so that no long name can crowd out its neighbour's.
    kept = set()
    for figure in (figure for figure in ranked if figure.standing):
        own = least(laid[figure.id], figure.name)
        if laid[figure.id].size >= 2 * em and taken.is_free(own):
            taken.take(figure.id, own)
            kept.add(figure.id)
    for figure in (figure for figure in ranked if figure.standing):
        x, y, size, *_ = laid[figure.id]
        hp = (x, y, x + _width(str(figure.hp)) * em, y + tall)
        if figure.hp is not None and size >= 2 * em and taken.is_free(hp):
            taken.take("hp", hp)
            rules[figure.id] += "--hp:block;"
        for count in (3, 2) if len(figure.badges) > 2 else (2,) if figure.badges else ():
            if taken.is_free(icons := (x + size - _ICON, y, x + size, y + count * _ICON)):
                taken.take("icons", icons)
                rules[figure.id] += "--icons:flex;--third:flex;" if count == 3 else "--icons:flex;"
                break
    for figure in (figure for figure in ranked if not figure.is_dead):
        spot, width = laid[figure.id], min(_LONGEST, _width(figure.name)) * em
        middle, foot, slack = spot.x + spot.size / 2, spot.y + spot.size, max(0, width - spot.size + gap) / 2
        tops = (foot - 0.14, foot - tall - gap / 8, foot + gap, spot.y - tall - gap)
        whole = (box(middle + shift, top, width) for top in tops for shift in (0, -slack, slack))
        free = (each for each in whole if taken.is_free(each, figure.id) and faces.is_free(each, figure.id))
        if found := next(free, least(spot, figure.name) if figure.id in kept else None):
            taken.take("name", found)
            lengths = {"x": (found[0] + found[2]) / 2 - spot.x, "y": found[1] - spot.y, "room": found[2] - found[0]}
            rules[figure.id] += "--brief:none;" if found[2] - found[0] < 0.99 * width else ""
            rules[figure.id] += "--name:flex;" + "".join(f"--{k}:{v * SQUARE:.2f}px;" for k, v in lengths.items())
    return h("style", (f"{unit_selector(key)}{{{rule}}}" for key, rule in rules.items() if rule))
