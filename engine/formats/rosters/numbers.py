"""Numbers as GMs write them: `15 (natural armor)`, `22/30`, `Large`, `30 ft., fly 60 ft.`

Each reader raises `BadValue`. Beside its number it gives whether the cell says more than that.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from ...dice import Dice, parse
from ...limits import BadInput
from ...records.codec import BadValue
from ...records.typed import Ambiguous, NotANumber, read_number

_DASHES = re.compile("[−–—‒]")
_DIGITS = r"\d+(?:[.,]\d+)*"
_DICE = r"\d* ?d ?\d+(?: ?[-+] ?(?:\d*d)?\d+)*"
_LABEL = r"(?:[~≈x×] ?|(?:ac|hp|init|initiative):? ?)?"
# What follows the number must not go on with it, as in "2-8", "3d6" or "2k".
_LEADING = re.compile(
    rf"{_LABEL}([+-]? ?{_DIGITS})(?![.,]?\d| ?[-+*x×d] ?\d| \d| to \d|-$)(?: ?(?:hp|[x×%])\b|%|\b)(.*)"
)
_PAIR = re.compile(rf"(-?{_DIGITS}) ?(?:[/\\]|of|out of) ?({_DIGITS})(?: ?hp)?( ?[(\[+].*| [a-z].*)?")
# A spreadsheet takes 3/22 for a day, and saves that.
_DATE = re.compile(
    r"\d\d?([/.-])\d\d?\1(?:19|20)\d\d\b|\d\d?[ .-]+(?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)\b"
)
_STATED = re.compile(rf".*[(\[](?:hp ?({_DIGITS})|({_DIGITS}) ?hp)[)\]]")
_ONE_EACH = re.compile(r"\d{1,6}(?:[,;] \d{1,6})+")
# Older games count eight-sided dice, and put a star for each special power.
_HIT_DICE = re.compile(r"(?:([1-9]\d?)( ?[-+] ?\d{1,3})?|1/2|½|0?[.,]5)\**")
_ROLLED = re.compile(rf"({_DICE})(?: ?hp)?(?: ?[(\[=] ?(?:avg\.? |average |hp )?({_DIGITS})(?: ?hp)? ?[)\]]?)?")
_WORDED = re.compile(rf"(?:([A-Za-z][A-Za-z ]*):? \(?)?(?=\S)({_DICE})(?: \(?([A-Za-z][A-Za-z ]*))?\)?")
_LONGEST_ATTACK = 200
# In feet. Games that are played in metres make 5 feet 1.5 of them.
_UNITS = {
    "ft|feet|foot|pies|pieds|['’′]": 1,
    "m|met(?:er|re)s?": 5 / 1.5,
    "yds?|yards?": 3,
    "sq|squares?|hex(?:es)?": 0,
}
_UNIT = rf"(?<![a-z])(?:{'|'.join(_UNITS)})(?![a-z])"
_LENGTH = re.compile(rf"({_DIGITS})[ -]?({_UNIT})?")
_SIZES = {
    "fine|diminutive|tiny|small|medium|normal|sml?|med|[fdtsm]": 1,
    "winzig|klein|mittel(?:gross)?|minuscule|petite?|moyen(?:ne)?|diminuto|peque[ñn]o|mediano|médio": 1,
    "large|big|lr?g|l|gross|grande?": 2,
    "huge|very large|h|riesig|très grande?|enorme": 3,
    "gargantuan|ga?rg|g|gigantisch|gigantesque|gargantuesco": 4,
    "colossal|c": 6,
}
_SQUARE_FEET = 5


class Number(NamedTuple):
    value: float
    says_more: bool = False


class HitPoints(NamedTuple):
    """It has `full` HP, or else `dice` for them. `each` has a number for each unit of the row."""

    full: float = 0
    current: float | None = None
    dice: Dice | None = None
    says_more: bool = False
    each: tuple[int, ...] = ()


def _plain(cell: str) -> str:
    return _DASHES.sub("-", " ".join(cell.casefold().split()))


def leading_number(cell: str) -> Number:
    if cell.startswith(("[", "{")) and len(only := re.findall(rf"[+-]?{_DIGITS}", cell)) == 1:
        # A program has written a whole record into the cell.
        return Number(read_number(only[0], whole=True), says_more=True)
    if _DATE.match(_plain(cell)):
        raise BadValue("is a date, which a spreadsheet makes of a cell such as 3/22 unless its column is set to text")
    if not (found := _LEADING.fullmatch(_plain(cell))):
        raise NotANumber
    return Number(read_number(found[1].replace(" ", ""), whole=True), bool(found[2].strip(". ")))


def bonus(cell: str) -> Number:
    """Alone, or as the roll that it is added to."""
    found = re.fullmatch(r"1?d\d+ ?(?:([+-]) ?(\d{1,9}))?", _plain(cell))
    return Number(int(found[1] + found[2]) if found[1] else 0) if found else leading_number(cell)


def to_hit(cell: str) -> Number:
    """In "2 claws +5 (1d6+3)" it is 5, and "2 claws" has none."""
    text = _plain(cell)
    if not re.match(r"\d+ ?[x×]? [^\W\d]|[^\W\d]{2}", text) or re.fullmatch(r"\d+ to hit", text):
        return bonus(cell)
    if signed := re.search(r"(?<= )[+-]\d{1,9}\b", re.sub(rf"\b{_DICE}", "", text)):
        return Number(int(signed[0]), says_more=True)
    raise BadValue("has no bonus, such as +4")


def is_damage(cell: str) -> bool:
    """Under "Attack", any dice but those that games usually roll to hit."""
    return bool(re.match(r"\d*d(?!20\b|100\b)\d", _plain(cell)))


def damage_in(attack: str) -> str:
    """The dice in "Scimitar +4 (1d6+2)", if it has any."""
    found = re.search(rf"(?<![\w+-])(?!1?d20\b)(?=\S){_DICE}\b", _plain(attack))
    return found[0] if found else ""


def _among_words(cell: str) -> str:
    """The dice of "Axe 1d8", "1d8 (fire)" or "1d8 cold plus 2d6 fire", unless a word might change them."""
    if len(cell) > _LONGEST_ATTACK or re.fullmatch(f"{_DICE}[a-z ]*", cell):
        return ""
    found = [_WORDED.fullmatch(part) for part in cell.split(" plus ")]
    try:
        for part in found:
            parse(f"{part[2]} {part[1] or ''} {part[3] or ''}" if part else "")
    except BadInput:
        return ""
    return " + ".join(part[2] for part in found if part)


def first_roll(cell: str) -> tuple[str, bool]:
    """Of "7 (2d6)", "Bite (1d6)", "1d4/1d4/1d8", "1d6 or by weapon" or "2-8". Any other cell is left as it is."""
    if roll := _among_words(cell):
        return roll, True
    if found := re.fullmatch(r"\d+ ?\((\d*d[^()]+)\)([^\d()]*)", cell):
        return found[1], bool(found[2])
    if found := re.match(rf"({_DICE})(?: ?[/,;] ?\d*d\d| or )", cell):
        return found[1], True
    if found := re.fullmatch(r"([1-9]\d?)[-–](\d{1,3})(/[\d/–-]+)?", cell):
        low, high = int(found[1]), int(found[2])
        if low < high:
            return f"1d{high - low + 1}+{low - 1}" if high % low else f"{low}d{high // low}", True
    return cell, False


def hit_dice(cell: str) -> str:
    """With their sides, if the cell only counts them."""
    found = _HIT_DICE.fullmatch(_plain(cell))
    return (f"{found[1]}d8{found[2] or ''}" if found[1] else "1d4") if found else cell


def hit_points(cell: str, full_first: bool = False) -> HitPoints:
    text = re.sub(r"^\(([^()]*)\)$", r"\1", _plain(cell)) if "d" in cell.casefold() else _plain(cell)
    if stated := _STATED.fullmatch(text):
        return HitPoints(read_number(stated[1] or stated[2], whole=True), says_more=True)
    if _ONE_EACH.fullmatch(text):
        each = tuple(map(int, re.findall(r"\d+", text)))
        return HitPoints(each[0], says_more=True, each=each)
    if pair := _PAIR.fullmatch(text):
        first, second = read_number(pair[1], whole=True), read_number(pair[2], whole=True)
        if first > second and not full_first:
            raise Ambiguous(f"could have {first} or {second} as its full HP: write what is left first, as in 22/30")
        full, current = (first, second) if full_first else (second, first)
        return HitPoints(full, current, says_more=bool(pair[3]))
    if not (rolled := _ROLLED.fullmatch(text)):
        full, says_more = leading_number(cell)
        return HitPoints(full, says_more=says_more)
    if rolled[2]:
        return HitPoints(read_number(rolled[2], whole=True), says_more=True)
    try:
        return HitPoints(dice=parse(rolled[1].replace(" ", "")), says_more=True)
    except BadInput as error:
        raise BadValue(f"is not a roll: {str(error).rstrip('.')}") from None


def unit_in(text: str) -> str:
    """The first unit of length that a cell or a heading has."""
    found = re.search(rf"(?:\d ?|^[^\d'’]*)({_UNIT})", _plain(text).replace("_", " "))
    return found[1] if found else ""


def _feet(unit: str, square: float) -> float:
    return next(feet for pattern, feet in _UNITS.items() if re.fullmatch(pattern, unit)) or square


def feet_in(square: str) -> float:
    """Of a square such as "1.5 metres". It is taken as 5 feet where a game does not say."""
    found = _LENGTH.match(square.replace(",", ""))
    return float(found[1]) * _feet(found[2], _SQUARE_FEET) if found and found[2] else _SQUARE_FEET


def length(cell: str, usual_unit: str, lengths: tuple[float, float]) -> Number:
    """In the sheet's own unit. Of several speeds it is that on foot, unless that is 0.

    `lengths` are those of the sheet's unit and of a square, in feet.
    """
    text = _plain(cell)
    found = list(_LENGTH.finditer(text))
    if not found or re.search(r"^-\d|\d-$|\d ?[-d] ?\d", text):
        raise BadValue("must be a number or a length, such as 30 feet")
    on_foot = re.search(r"\b(?:walk|walking|land)\W*(?=\d)", text)
    found.sort(key=lambda each: (not each[1].strip("0.,"), bool(on_foot and each.start() != on_foot.end())))
    amount, unit = read_number(found[0][1], whole=True), found[0][2] or usual_unit
    says_more = bool(text.replace(found[0][0], "", 1).strip(". "))
    return Number(round(amount * _feet(unit, lengths[1]) / lengths[0], 2) if unit else amount, says_more)


def size(cell: str) -> Number:
    """In squares across."""
    text = _plain(cell).lstrip("[\"'")
    for words, squares in _SIZES.items():
        if found := re.match(rf"(?:{words})(?![\w'’])\.?", text):
            return Number(squares, found.end() < len(text))
    if found := re.fullmatch(r"(\d{1,3}) ?[x×] ?\1(?: squares)?", text):
        return Number(int(found[1]))
    if unit_in(text):
        return Number(max(1, round(length(text, "", (_SQUARE_FEET, _SQUARE_FEET)).value)), says_more=True)
    if not text[:1].isdigit():
        raise BadValue("must be a number of squares, or a word such as Medium or Large")
    return leading_number(text)
