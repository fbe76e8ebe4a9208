"""When each beat of a scene is played."""

from __future__ import annotations

from typing import NamedTuple

from engine.visibility.beats import Beat, Blow, Burst, Fall, Fanfare, Rolling, Scene, Walk

# In seconds, for a check's dice and for those of its damage.
CHECK, AMOUNT = 0.7, 0.4
# A longer scene is played faster.
_LONGEST = 6.0
_IN_FILE = 0.08
_FANFARES = {"round": 0.0, "victory": 0.0, "entwinement": 1.5, "flourish": 1.2, "trap": 0.9, "reaction": 0.7}


class TimedBeat(NamedTuple):
    """A beat with its timing, in seconds. The next beat starts after `length`, though this one may linger."""

    beat: Beat
    start: float
    length: float

    @property
    def end(self) -> float:
        return self.start + self.length


def _length(beat: Beat, following: Beat | None) -> float:
    match beat:
        case Walk():
            return min(0.6, 0.1 * len(beat.route))
        case Rolling():
            return (CHECK if beat.sides else 0) + (AMOUNT if beat.amounts else 0)
        case Blow():
            return 0.05 if isinstance(following, Blow) else 0.18 if beat.way == "lunge" else 0.3
        case Burst() | Fall():
            return 0.3
        case Fanfare():
            return _FANFARES[beat.occasion]
    return 0.35 if isinstance(following, (Rolling, Walk, Fanfare)) else 0.15


def schedule(scene: Scene) -> list[TimedBeat]:
    lengths = list(map(_length, scene.beats, (*scene.beats[1:], None)))
    pace, at = _LONGEST / max(_LONGEST, sum(lengths)), 0.0
    found: list[TimedBeat] = []
    for beat, length in zip(scene.beats, lengths, strict=True):
        last = found[-1] if found else None
        if last and isinstance(beat, Walk) and isinstance(last.beat, Walk) and last.beat.unit != beat.unit:
            # Those who move together set off in file.
            found.append(TimedBeat(beat, last.start + _IN_FILE, length * pace))
        else:
            found.append(TimedBeat(beat, at, length * pace))
        at = max(at, found[-1].end)
    return found


def length_of(played: list[TimedBeat]) -> float:
    return max((timed.end for timed in played), default=0.0)
