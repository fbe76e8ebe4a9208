"""How hard the GM wants a fight to be."""

from __future__ import annotations

from typing import NamedTuple

Range = tuple[float, float]


class Wish(NamedTuple):
    """The ranges in which the party's chance to `win`, and its chance to `lose_a_hero`, must both lie.

    A hero is lost if it began the fight above 0 HP, and is at 0 HP when the fight ends.
    """

    name: str
    win: Range
    lose_a_hero: Range

    def miss(self, win: float, lose_a_hero: float) -> float:
        """Return how far these chances lie outside the ranges: above 0 if too hard, below 0 if too easy, or else 0."""
        too_hard = max(self.win[0] - win, lose_a_hero - self.lose_a_hero[1])
        too_easy = max(win - self.win[1], self.lose_a_hero[0] - lose_a_hero)
        return too_hard if too_hard > 0 else -max(0.0, too_easy)

    @property
    def sentence(self) -> str:
        return f"The party wins {_in_words(self.win)} of its fights, and loses a hero in {_in_words(self.lose_a_hero)}."


def _in_words(shares: Range) -> str:
    low, high = shares
    return f"at least {low:.0%}" if high == 1 else f"at most {high:.0%}" if low == 0 else f"{low:.0%} to {high:.0%}"


WISHES = {
    wish.name: wish
    for wish in (
        Wish("easy", (0.95, 1), (0, 0.1)),
        Wish("fair", (0.8, 1), (0.1, 0.35)),
        Wish("hard", (0.5, 0.9), (0.35, 1)),
        Wish("deadly", (0.15, 0.5), (0.5, 1)),
    )
}
