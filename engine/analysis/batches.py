"""Batches of fights as text, for a browser's worker or another process."""

from __future__ import annotations

import json
from functools import lru_cache
from typing import NamedTuple

from ..board import Board
from ..model.state import Encounter
from ..records import cached
from ..records.codec import decode, encode
from .playing import Result
from .tally import Forecast, play_batch
from .tours import TourForecast, play_tours

_TOURS = "tours "
# How many states stay encoded and decoded. Balance plays several line-ups at a time.
_KEPT = 6


class Batch(NamedTuple):
    """`size` fights of a forecast, numbered from `first`."""

    first: int
    size: int
    forecast: Forecast | TourForecast

    def request(self) -> str:
        """Return the text to pass to `answer`, here or in another process."""
        asked = f"{self.forecast.seed} {self.first} {self.size} {_text(self.forecast.state)}"
        return asked if isinstance(self.forecast, Forecast) else _TOURS + asked

    def take(self, answered: str) -> None:
        """Add the fights that `answer` returned to the forecast."""
        played = json.loads(answered)
        if isinstance(self.forecast, Forecast):
            self.forecast.add(self.first, [Result(*result) for result in played])
        else:
            self.forecast.add(self.first, [[Result(*result) for result in tour] for tour in played])


def batches_of(forecast: Forecast | TourForecast, goal: int, longest: int = 35) -> list[Batch]:
    """Return the batches that bring a forecast to `goal` fights. Each is short enough that results keep coming."""
    size = max(1, min(longest, 70 // max(1, len(forecast.state.units))))
    found: list[Batch] = []
    for number in range(goal):
        if number in forecast.results:
            continue
        if found and found[-1].size < size and found[-1].first + found[-1].size == number:
            found[-1] = found[-1]._replace(size=found[-1].size + 1)
        else:
            found.append(Batch(number, 1, forecast))
    return found


def answer(asked: str) -> str:
    seed, first, count, state = asked.removeprefix(_TOURS).split(" ", 3)
    play = play_tours if asked.startswith(_TOURS) else play_batch
    return json.dumps(play(_state(state), int(seed), int(first), int(count)))


@cached(keep=_KEPT)
def _text(state: Encounter) -> str:
    return json.dumps(encode(state))


@lru_cache(maxsize=_KEPT)
def _state(text: str) -> Encounter:
    # Reusing one object for every batch keeps its caches.
    state = decode(Encounter, json.loads(text))
    return state.but(board=_interned(state.board))


@lru_cache(maxsize=2)
def _interned(board: Board) -> Board:
    """Return an equal board that has been played on before, as it has its sight lines and routes cached."""
    return board
