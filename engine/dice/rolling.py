"""Random numbers as a pure function of a seed and a position, so that undo rewinds them (T14)."""

from struct import Struct

_MASK, _STRIDE = (1 << 64) - 1, 0x9E3779B97F4A7C15
# Python takes about as long over one long integer as over a short one. So a stream mixes a block of positions at once,
# each in a lane of 128 bits, which has room for a product.
_BLOCK = 32
_LANES = [1 << 128 * lane for lane in range(_BLOCK)]
_ONES = sum(_LANES)
_OFFSETS = _STRIDE * sum(lane * one for lane, one in enumerate(_LANES))
_UNPACK = Struct("<" + "Q8x" * _BLOCK)


def _scrambled(z: int, mask: int) -> int:
    z &= mask
    z = ((z ^ z >> 30) & mask) * 0xBF58476D1CE4E5B9 & mask
    z = ((z ^ z >> 27) & mask) * 0x94D049BB133111EB & mask
    return (z ^ z >> 31) & mask


def mix(seed: int, position: int) -> int:
    """Return the SplitMix64 generator's output at this position."""
    return _scrambled(seed + (position + 1) * _STRIDE, _MASK)


class Stream:
    """The dice of one seed. A die shows what `mix` gives for the next position."""

    def __init__(self, seed: int, position: int = 0) -> None:
        self.seed = seed
        self.position = position
        # The outputs from the position `_first` on.
        self._first, self._block = -_BLOCK, (0,)

    def die(self, sides: int) -> int:
        position = self.position = self.position + 1
        index = position - self._first
        if not 0 <= index < _BLOCK:
            start = (self.seed + (position + 1) * _STRIDE) & _MASK
            lanes = _scrambled(start * _ONES + _OFFSETS, _MASK * _ONES)
            self._first, self._block, index = position, _UNPACK.unpack(lanes.to_bytes(_UNPACK.size, "little")), 0
        return self._block[index] % sides + 1
