"""Balance: the search for how many of each kind of foe make a fight as hard as the GM wishes.

It goes in rounds. Each round refits the model in `danger.py`, and plays more fights of the three line-ups that are
most surely within the wish. So a line-up that is clearly off is dropped after a few fights. The figures on offer
are counted from each line-up's own fights, never taken from the model.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from math import inf, sqrt

from ..commands.campaign import BringParty
from ..commands.numbers import SetNumbers, kinds_among
from ..kernel.plan import Refusal, Refused
from ..kernel.step import QuietStep
from ..model.state import Encounter
from ..model.units import NEUTRAL, PARTY, STALEMATE, Unit
from ..rules.naming import family
from ..rules.turns import run
from ..words import listed
from .arrival import fight_with, is_foe
from .batches import Batch, batches_of
from .danger import DEFEAT, HERO_LOST, SETBACKS, Counts, Danger, Observed, logistic, logit
from .playing import Result
from .tally import Chance, Forecast, chance
from .wishes import Range, Wish

MOST_KINDS, MOST_FOES = 8, 40
OFFERS = 3
# A forecast has another seed, so that it is an independent check of what was chosen.
SEED = 1
# The fights of one line-up: in its first round, in any round, before it is offered, and in all.
_FIRST, _LONGEST_ROUND, _LEAST, _MOST = 6, 24, 72, 144
# No more line-ups are taken up once this many fights have been played.
BUDGET = 420
# How far the model may be out for one line-up, as a standard deviation of log-odds.
_MODEL_ERROR = 0.5
# Margins, in standard deviations inside the wish: one that is sure enough, and one that is clearly off.
_SURE, _HOPELESS = 1.65, -1.5
# Even an easy fight should have some risk, so the search aims above this chance to lose a hero.
_LEAST_RISK = 0.01


class Trial(Forecast):
    """The forecast of one line-up. `counts` has the number of each kind."""

    def __init__(self, state: Encounter, counts: Counts) -> None:
        super().__init__(state, SEED)
        self.counts = counts
        self.setbacks = [0] * len(SETBACKS)
        self._foes = [index for index, unit in enumerate(self.units) if unit.side not in (PARTY, NEUTRAL)]

    def count(self, result: Result) -> None:
        super().count(result)

        def share_left(indexes: list[int]) -> float:
            return sum(result.hp[index] for index in indexes) / sum(self.units[index].hp for index in indexes)

        is_defeat = result.outcome != PARTY
        is_rout = is_defeat and share_left(self._foes) > 0.5
        for setback, came in enumerate((share_left(self.heroes) < 0.75, self.loses_a_hero(result), is_defeat, is_rout)):
            self.setbacks[setback] += came

    @property
    def win(self) -> Chance:
        return chance(self.outcomes[PARTY], self.fights)

    def miss(self, wish: Wish) -> float:
        return wish.miss(self.win.share, self.hero_lost.share)


class Balance:
    """One search. Play the batches of `next_round` until there are none, and then read `verdict`.

    A line-up joins `offers` as soon as it is sure enough, and the search goes on for others.

    The result depends only on the encounter and the wishes, not on the order in which a round's batches are played.
    """

    def __init__(self, state: Encounter, keys: Collection[str], wish: Wish, arrival: BringParty | None = None) -> None:
        """Prepare the search over the foes among these units. Raise `Refused` if there is no such fight to play.

        If the encounter has no party yet, the one that `arrival` would bring is used.
        """
        if arrival and arrival.party and not state.party():
            step = _step_on(state)
            run(step, arrival.unplaced_in(state))
            state = step.state
        foes = [unit for unit in state.units.values() if unit.id in keys and is_foe(unit)]
        if not foes:
            raise _refused("There are no foes to balance. Add one of each kind that you want, where it should stand.")
        if not any(unit.hp and not unit.summoned for unit in state.party()):
            raise _refused("Balance needs a party with a hero who is standing. Add or heal the heroes first.")
        if len(foes) > MOST_FOES or len(kinds := kinds_among(foes)) > MOST_KINDS:
            raise _refused(f"Balance takes up to {MOST_FOES} foes of up to {MOST_KINDS} kinds. Select fewer.")
        self.state, self.kinds = state, kinds
        self.chosen = tuple(map(len, kinds))
        self.trials: dict[Counts, Trial] = {}
        self._without_room: list[Counts] = []
        self.as_chosen = self._trial(self.chosen)
        chosen, units = {foe.id for foe in foes}, self.as_chosen.units
        # The foes who take part, but whose number is not searched.
        self.others = [unit for unit in units if is_foe(unit) and unit.id not in chosen]
        party_hp = sum(unit.hp for unit in units if unit.side == PARTY)
        others_hp = sum(unit.hp for unit in self.others) or 0.001
        self._danger = Danger([kind[0].sheet.hp / party_hp for kind in kinds], others_hp / party_hp)
        self.aim(wish)

    def aim(self, wish: Wish, kept: Collection[int] = ()) -> None:
        """Begin to search for this wish, using all fights so far. The kinds with an index in `kept` do not change."""
        self.wish, self.kept = wish, frozenset(kept)
        self._spent_before = self.fights
        self._candidates = {counts: self._flaws(counts) for counts in sorted(self._lineups())}
        self.is_done = False
        # The line-ups to offer, which are only ever added to. One with a `miss` is only the nearest that was found.
        self.offers: list[Trial] = []

    @property
    def fights(self) -> int:
        return sum(trial.fights for trial in self.trials.values())

    @property
    def progress(self) -> float:
        """The share of the search that is done, at least. Most searches end sooner."""
        return 1.0 if self.is_done else min(0.95, (self.fights - self._spent_before) / BUDGET)

    def command(self, counts: Counts) -> SetNumbers:
        return SetNumbers(tuple(tuple(unit.id for unit in kind) for kind in self.kinds), counts)

    def described(self, counts: Counts) -> str:
        return listed(f"{count} × {kind_name(kind)}" for kind, count in zip(self.kinds, counts, strict=True) if count)

    # The search

    def next_round(self) -> list[Batch]:
        """Return the batches to play next, or none once the search is done."""
        self._danger.fit([Observed(t.counts, t.fights, t.setbacks) for t in self.trials.values() if t.fights])
        sure = (trial for trial in self._allowed() if trial not in self.offers and self._is_sure(trial))
        self.offers = [*self.offers, *sorted(sure, key=lambda trial: self._candidates[trial.counts])][:OFFERS]
        trials = [] if self._is_stuck else self._to_search()
        if not (trials or self._is_stuck):
            others = self._runners_up()
            trials = [trial for trial in others if trial.fights < _LEAST]
            self.offers += [] if trials else others
        self.is_done = not trials
        return [
            batch
            for trial in trials
            for batch in batches_of(trial, trial.fights + max(_FIRST, min(trial.fights, _LONGEST_ROUND)), _FIRST // 2)
        ]

    def _to_search(self) -> list[Trial]:
        found = len(self.offers)
        if not self.fights:
            return [self.as_chosen]
        # The more answers there are, the less a long search or a long shot is worth the wait.
        if found == OFFERS or self.fights - self._spent_before >= (BUDGET if found < 2 else BUDGET // 2):
            return []
        over = {t.counts for t in self.trials.values() if t.fights >= _MOST or t in self.offers}
        margins = {counts: self._margin(counts) for counts in self._candidates if counts not in over}
        hopeful = [counts for counts, margin in margins.items() if margin > (0 if found else _HOPELESS)]
        hopeful.sort(key=lambda counts: -self._merit(counts, margins[counts]))
        # The first guesses are rough, so they are tried one at a time.
        return self._take_up(hopeful, OFFERS - found if self.fights > 2 * _FIRST else 1)

    def _take_up(self, ranked: Sequence[Counts], most: int) -> list[Trial]:
        """Return trials of the first line-ups that have room on the map."""
        leaders: list[Trial] = []
        for counts in ranked:
            if len(leaders) == most:
                break
            if not any(all(n >= m for n, m in zip(counts, full, strict=True)) for full in self._without_room):
                try:
                    leaders.append(self._trial(counts))
                except Refused:
                    self._without_room.append(counts)
        return leaders

    def _trial(self, counts: Counts) -> Trial:
        if counts not in self.trials:
            step = _step_on(self.state)
            run(step, self.command(counts))
            chosen = {unit.id for kind in self.kinds for unit in kind}
            foes = [key for key in step.state.units if key in chosen or key not in self.state.units]
            self.trials[counts] = Trial(fight_with(step.state, foes), counts)
        return self.trials[counts]

    def _merit(self, counts: Counts, margin: float) -> float:
        """Return a line-up's rank. The fights that it has had count too, so that the search does not flit about."""
        head_start = min(1.0, self.trials[counts].fights / _LEAST) if counts in self.trials else 0.0
        return min(margin, _SURE) + head_start - self._candidates[counts]

    def _is_sure(self, trial: Trial) -> bool:
        return trial.fights >= _LEAST and not trial.miss(self.wish) and self._margin(trial.counts) >= _SURE

    def _margin(self, counts: Counts) -> float:
        """Return how many standard deviations the line-up seems to lie inside the wish. It is negative outside."""
        (least_wins, most_wins), (least_risk, most_risk) = self.wish.win, self.wish.lose_a_hero
        strength, trial = self._danger.strength(counts), self.trials.get(counts)
        ranges = {DEFEAT: (1 - most_wins, 1 - least_wins), HERO_LOST: (max(least_risk, _LEAST_RISK), most_risk)}
        counted, fights = (trial.setbacks, trial.fights) if trial else ([0] * len(SETBACKS), 0)
        return min(
            _inside(shares, self._danger.log_odds(strength, setback), counted[setback], fights)
            for setback, shares in ranges.items()
        )

    @property
    def _is_stuck(self) -> bool:
        stalemates = sum(trial.outcomes[STALEMATE] for trial in self.trials.values())
        return self.fights >= 3 * _FIRST and stalemates * 2 > self.fights

    # The line-ups that may be tried

    def _lineups(self) -> set[Counts]:
        """Return line-ups of every size in a few mixes: as chosen, even, and with each kind doubled or left out."""
        free = [index for index in range(len(self.kinds)) if index not in self.kept]
        mixes = [self.chosen, (1,) * len(self.chosen)]
        mixes += [_changed(self.chosen, index, self.chosen[index] * by) for index in free for by in (0, 3)]
        mixes += [_changed((0,) * len(self.chosen), index, 1) for index in free]
        found = {self.chosen}
        for mix in mixes:
            for counts in self._ladder(mix, [index for index in free if mix[index]]):
                found |= {counts, *(_changed(counts, index, counts[index] + 1) for index in free)}
        return {counts for counts in found if 0 < sum(counts) <= MOST_FOES}

    def _ladder(self, mix: Counts, growing: list[int]) -> Iterator[Counts]:
        """Yield line-ups that grow by one foe at a time, each as near to the mix as it can be."""
        counts = tuple(count if index in self.kept else 0 for index, count in enumerate(self.chosen))
        for _ in range(MOST_FOES if growing else 0):
            yield counts
            _, index = min((counts[index] / mix[index], index) for index in growing)
            counts = _changed(counts, index, counts[index] + 1)

    def _flaws(self, counts: Counts) -> float:
        """Return what counts against a line-up apart from its danger: a kind left out, its size, and any change."""
        changes = sum(abs(count - chosen) for count, chosen in zip(counts, self.chosen, strict=True))
        return 1.2 * counts.count(0) + 0.04 * sum(counts) + 0.04 * changes

    # The answer

    def _allowed(self) -> list[Trial]:
        return [trial for counts, trial in self.trials.items() if trial.fights and counts in self._candidates]

    def _runners_up(self) -> list[Trial]:
        """Return what makes up the offers: line-ups that less surely meet the wish, or the nearest on each side."""
        margins = {trial: self._margin(trial.counts) for trial in self._allowed() if trial not in self.offers}
        meeting = [t for t in margins if not t.miss(self.wish) and (t.fights >= _LEAST or margins[t] > 0)]
        # Those with enough fights come first, so that the search comes to an end.
        meeting.sort(key=lambda trial: (trial.fights < _LEAST, -margins[trial]))
        if len(self.offers) + len(meeting) > 1:
            wanted = max(0, 2 - len(self.offers))
            spare = (trial for trial in meeting[wanted:] if trial.fights >= _LEAST and margins[trial] > _SURE / 2)
            return [*meeting[:wanted], *spare][: OFFERS - len(self.offers)]
        if not (self.offers or meeting):
            # The nearest may have seemed so hopeless that it has not been played.
            nearest = self._take_up(sorted(self._candidates, key=lambda counts: -self._margin(counts)), 1)
            if nearest and not nearest[0].fights and self.fights - self._spent_before < BUDGET:
                return nearest
        others = sorted((trial for trial in margins if trial not in meeting), key=lambda trial: -margins[trial])
        easier = next((trial for trial in others if trial.miss(self.wish) <= 0), None)
        harder = next((trial for trial in others if trial.miss(self.wish) > 0), None)
        return [*meeting, *filter(None, (easier, harder))]

    def nearest(self) -> list[Trial]:
        """Return the played line-ups that come nearest to the wish, for a search that is stopped with no offer."""
        return sorted(self._allowed(), key=lambda trial: -self._margin(trial.counts))[:2]

    def verdict(self) -> str:
        """Return why no line-up meets the wish, with what would help, or "" if one does."""
        if self._is_stuck and not self.offers:
            return "Most of these fights end in a stalemate: someone is walled off, or cannot be hurt."
        misses = [trial.miss(self.wish) for trial in self.offers]
        if 0 in misses:
            return ""
        none = f"No line-up of these foes was found to be {self.wish.name}."
        if len(self.kept) == len(self.kinds):
            return f"{none} Let the number of at least one kind change."
        if all(miss > 0 for miss in misses):
            return f"{none} Even the fewest are too strong: try a weaker kind."
        if all(miss < 0 for miss in misses):
            most = "as many as there is room for" if self._without_room else f"{MOST_FOES}"
            return f"{none} Even {most} are too weak: try a stronger kind."
        return f"{none} One foe more or less makes too big a difference: add a weaker kind."


def kind_name(kind: Sequence[Unit]) -> str:
    """Return the name of a kind of foe. If its units have names of their own, the first stands for all."""
    return family(kind[0].name)


def _step_on(state: Encounter) -> QuietStep:
    """Return a step that spares the real fight's dice, as a newcomer's initiative would give away their next roll."""
    return QuietStep(state.but(seed=SEED, rolled=0, real_dice=False))


def _inside(shares: Range, expected: float, count: int, fights: int) -> float:
    """Return how many standard deviations a chance lies inside a range, from its `expected` log-odds and a count."""
    estimate, precision = expected, _MODEL_ERROR**-2
    for _ in range(8 if fights else 0):
        share = logistic(estimate)
        precision = _MODEL_ERROR**-2 + fights * share * (1 - share)
        step = (count - fights * share - (estimate - expected) / _MODEL_ERROR**2) / precision
        estimate += max(-1.0, min(1.0, step))
    low, high = shares
    return min(estimate - logit(low) if low else inf, logit(high) - estimate if high < 1 else inf) * sqrt(precision)


def _changed(counts: Counts, index: int, count: int) -> Counts:
    return (*counts[:index], count, *counts[index + 1 :])


def _refused(message: str) -> Refused:
    return Refused(Refusal("no-balance", "", message))
