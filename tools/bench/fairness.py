"""Balance's first choice beside a full forecast of it, which has other dice. It runs in CPython."""

from __future__ import annotations

from engine.analysis.arrival import fight_with, is_foe
from engine.analysis.balance import Balance
from engine.analysis.batches import Batch, answer, batches_of
from engine.analysis.tally import Forecast, next_goal, starting_point
from engine.analysis.wishes import WISHES
from engine.history.fight import Fight
from engine.samples import sample

from .report import row

# A sample, the group to balance if it has groups, and a wish.
_CHECKS = (
    ("dungeon", "The looters", "fair"),
    ("mage-wars", "", "easy"),
    ("entwined", "", "hard"),
    ("any-game", "", "deadly"),
    ("fifth-edition", "", "fair"),
)


def _play(batches: list[Batch]) -> None:
    for batch in batches:
        batch.take(answer(batch.request()))


def _foes(fight: Fight, group: str) -> list[str]:
    return [u.id for u in fight.state.units.values() if is_foe(u) and (u.group.name if u.group else "") == group]


def main() -> None:
    for name, group, wish in _CHECKS:
        fight = Fight.of(starting_point(sample(name), from_the_start=True))
        search = Balance(fight.state, _foes(fight, group), WISHES[wish])
        while batches := search.next_round():
            _play(batches)
        best = search.offers[0]
        placed = fight.do(search.command(best.counts))
        full = Forecast(fight_with(placed.state, _foes(placed, group)), 0)
        while (goal := next_goal(full.fights, full.chances())) > full.fights:
            _play(batches_of(full, goal))
        win, lost = full.sides()["party"].share, full.hero_lost.share
        row(
            f"{wish} {name}, after {search.fights} fights",
            f"{best.win.share:.0%} and {best.hero_lost.share:.0%}",
            f"{win:.0%} and {lost:.0%} in {full.fights:,} fights",
            "in the wish",
            not search.wish.miss(win, lost),
        )


if __name__ == "__main__":
    main()
