"""Parses dice notation as people type and paste it, and refuses anything ambiguous."""

from __future__ import annotations

import re
from functools import lru_cache

from .. import limits
from ..limits import BadInput
from .terms import Arithmetic, Dice, Exploding, Number, Pool, Rerolled, Successes

_LARGEST = 10**9
_SIGNS = str.maketrans(dict.fromkeys("−–—‒‐‑－", "-") | dict.fromkeys("×✕·∗", "*") | {"÷": "/", "＋": "+"})
_POOL = re.compile(r"([0-9]*) ?d ?([0-9]+|%|f(?![a-z]))")
_KEEP = re.compile(r"(?: ?(kh|kl|dh|dl)|(k|d))([0-9]*)(?![a-z])")
_SUCCESSES = re.compile(r"(?:r([0-9]+))?>=([0-9]+)")
_REROLL = re.compile(r"ro<=([0-9]+)")
_NUMBER = re.compile(r"[0-9]+")
# Words after a roll are a label, unless one could be an operator: as a whole word, by its stem, or by being so short.
# Three consonants are most likely an abbreviation of one, as in "dbl".
_OPERATOR = re.compile(
    r"[0-9+*/!%<>=^]|\b("
    r"max|min|adv|dis|dadv|disad|vantage|exp|ace|aces|avg|ave|mean|crit|crits|top|low|high|best|worst|sum|per|each|mod"
    r"|div|mul|less|more|pen|rro|open|pool|hits|again|twice|thrice|times|plus|minus|half|squared|bonus|lucky|edge"
    r"|add|sub|neg|rer|mid|middle|median|floor|ceil|abs|percent|unique|ignore|(?!dmg|psy|dry|sly)[b-df-hj-np-tv-z]{3}"
    r"|(?:keep|kept|drop|discard|doubl|tripl|quadrupl|halv|quarter|re-?roll|expl|compound|penetrat|advantag|disadv"
    r"|maxe|maxi|mini|critical|critt[ei][dn]|averag|highe|lowe|multipl|divid|subtract|success"
    r"|round(?:ed)? (?:up|down))\w*"
    r"|(?!(?:a|an|as|at|by|hp|in|it|my|of|on|to|up|vs)\b)(?<!['’])[a-z]{1,2}"
    r")\b"
)


@lru_cache(maxsize=512)
def parse(text: str) -> Dice:
    """Return the dice that the text describes. Raises `BadInput`."""
    if len(text) > limits.DICE_TEXT:
        raise BadInput(f"A roll can be at most {limits.DICE_TEXT} characters long.")
    reader = _Reader(_plain(text))
    dice = reader.sum(0)
    rest = reader.text[reader.at :]
    if rest and (not re.match(r" [^\W\d]", rest) or _OPERATOR.search(rest)):
        raise BadInput(f"“{rest.strip()}” is not dice notation that Inchmat reads. If it is a label, put it in [ ].")
    if reader.unsure:
        raise BadInput(
            f"“{reader.unsure}” could roll dice or drop some. Put a drop right after its dice, as in 2d20d1+4."
        )
    return dice


def spelt_out(text: str) -> str:
    """Return the roll that the text begins with, rewritten to have one reading. Words after it become a comment."""
    reader = _Reader(_plain(text))
    reader.sum(0)
    roll, label = re.sub(r"(?<=[0-9]) (?=d ?[0-9])", "", reader.text[: reader.at]), reader.text[reader.at :].strip()
    return (f"{roll} #{label}" if label else roll)[: limits.DICE_TEXT]


def _plain(text: str) -> str:
    plain = re.sub(r"\[[^\]]*\]", " ", text.translate(_SIGNS).lower()).partition("#")[0]
    plain = re.sub(r"^/r(oll)? ", "", " ".join(plain.split()))
    return re.sub(r" x (?=[0-9(])", "*", plain)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.dice = 0
        # A part such as the “4 d1” of “2d20+4 d1”, which could as well drop a die.
        self.unsure = ""

    def _sign(self, signs: str) -> str:
        ahead = self.text[self.at :].lstrip()
        if not ahead or ahead[0] not in signs:
            return ""
        self.at = len(self.text) - len(ahead) + 1
        return ahead[0]

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def sum(self, depth: int) -> Dice:
        dice = self._product(depth)
        while sign := self._sign("+-"):
            dice = _bounded(Arithmetic(dice, sign, self._product(depth)))
        return dice

    def _product(self, depth: int) -> Dice:
        dice = self._factor(depth)
        while sign := self._sign("*/"):
            right = self._factor(depth)
            if sign == "/" and right.low <= 0 <= right.high:
                raise BadInput("That roll could divide by zero.")
            dice = _bounded(Arithmetic(dice, sign, right))
        return dice

    def _factor(self, depth: int) -> Dice:
        if depth > limits.NESTING:
            raise BadInput(f"That roll is nested past the limit of {limits.NESTING} levels.")
        if sign := self._sign("+-"):
            return Arithmetic(Number(0), sign, self._factor(depth + 1))
        if self._sign("("):
            dice = self.sum(depth + 1)
            if not self._sign(")"):
                raise BadInput("A bracket is not closed.")
            return dice
        self.at += self.text.startswith(" ", self.at)
        if pool := self._take(_POOL):
            if self.dice and pool[1] and " d" in pool[0] and pool[2].isdigit() and int(pool[2]) < max(2, self.dice):
                self.unsure = pool[0]
            return self._pool(int(pool[1] or 1), pool[2])
        if number := self._take(_NUMBER):
            return _bounded(Number(int(number[0])))
        rest = self.text[self.at :]
        where = f"at “{rest}”" if rest else "at the end"
        raise BadInput(f"Dice or a number, such as 2d6+3, should come {where}.")

    def _pool(self, count: int, faces: str) -> Dice:
        sides = {"%": 100, "f": 3}.get(faces) or int(faces)
        self.dice += count
        if self.dice > limits.DICE:
            raise BadInput(f"A roll can have at most {limits.DICE:,} dice.")
        if not 1 <= sides <= limits.DIE_SIDES:
            raise BadInput(f"A die can have 1 to {limits.DIE_SIDES:,} sides.")
        if faces != "f" and self.text.startswith("!", self.at):
            self.at += 1
            if sides == 1:
                raise BadInput("A one-sided die would explode for ever.")
            return Exploding(count, sides)
        if faces != "f" and (found := self._take(_SUCCESSES)):
            again, least = int(found[1] or 0), int(found[2])
            counting = [face >= least for face in range(1, sides + 1) if face != again]
            if again > sides or all(counting) or not any(counting):
                raise BadInput("A die that counts successes must be able both to succeed and to fail.")
            return Successes(count, sides, least, again)
        if faces != "f" and (found := self._take(_REROLL)):
            return Rerolled(count, sides, min(sides, int(found[1])))
        keep, highest = count, True
        if found := self._take(_KEEP):
            how, number = found[1] or found[2], int(found[3] or 1)
            if number > count:
                raise BadInput(f"{number} dice cannot be kept or dropped out of {count}.")
            keep = number if how[0] == "k" else count - number
            highest = how not in ("kl", "dh")
        return Pool(count, sides, keep, highest, -2 if faces == "f" else 0)


def _bounded(dice: Dice) -> Dice:
    if max(dice.high, -dice.low) > _LARGEST:
        raise BadInput(f"A roll's total must stay within {_LARGEST:,}.")
    return dice
