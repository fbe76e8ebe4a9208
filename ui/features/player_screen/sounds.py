"""What each beat sounds like."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from engine.visibility.beats import Beat, Blow, Burst, Fall, Fanfare, Flash, Rolling
from ui.browser.sound import Tone
from ui.mat.timing import TimedBeat

_MOST_TONES = 80


def _tune(*pitches: float, apart: float = 0.11) -> list[Tone]:
    return [Tone("triangle", pitch, pitch, index * apart, 0.6, 0.2) for index, pitch in enumerate(pitches)]


_CLICKS = ((0, 1900), (0.09, 1500), (0.2, 2100), (0.28, 1400), (0.34, 1800))
_DICE = [Tone("square", pitch, pitch / 3, start, 0.03, 0.08) for start, pitch in _CLICKS]
_SWISH = [Tone("sine", 900, 250, 0, 0.2, 0.1)]
_THUD = [Tone("triangle", 190, 50, 0, 0.22, 0.6), Tone("square", 420, 90, 0, 0.06, 0.1)]
_BOOM = [Tone("sawtooth", 130, 30, 0, 0.6, 0.25)]
_FALL = [Tone("triangle", 260, 55, 0, 0.6, 0.35)]
CHIME = _tune(660, 880)
_FANFARES = {
    "round": _tune(196, 294, apart=0),
    "victory": _tune(392, 523, 659, 784, apart=0.16),
    "entwinement": _tune(440, 554, 659, 831, 1109, 1319, apart=0.08),
    "trap": [*_THUD, *_tune(311, 294, 208, apart=0.09)],
    "reaction": _tune(494, 740, apart=0.06),
    "flourish": _tune(587, 740, 880, apart=0.07),
}


def _sound(beat: Beat) -> Iterable[Tone]:
    match beat:
        case Rolling():
            return _DICE
        case Blow():
            return _SWISH
        case Burst():
            return _BOOM
        case Flash() if beat.change:
            return _THUD if beat.change < 0 else CHIME
        case Fall():
            return _FALL
        case Fanfare():
            return _FANFARES[beat.occasion]
    return ()


def tones(beats: Sequence[TimedBeat]) -> list[Tone]:
    timed = [tone._replace(start=each.start + tone.start) for each in beats for tone in _sound(each.beat)]
    return timed[-_MOST_TONES:]
