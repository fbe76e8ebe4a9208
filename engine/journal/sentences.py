"""Words happenings as a GM would read them aloud."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..creatures import is_a_kind
from ..model.summary import side_name
from ..model.units import DRAW, FOES, PARTY
from ..rules.naming import family
from ..words import amount_of, capitalised, listed
from .record import Happening

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
# Each ending of a noun, and what it becomes in the plural. The first that fits counts.
_PLURALS = (
    ("(?<=[^aeiou])y$", "ies"),
    ("(?<=l|r)f$|(?<=hie)f$", "ves"),
    ("(?<=[rsdenl])(?<!u)man$", "men"),
    ("(?<=ss|us|ch|sh)$|(?<=[xz])$", "es"),
    ("(?<=s)$|(?<=folk)$|(?<=dead)$", ""),
    ("$", "s"),
)


class Sentence(NamedTuple):
    """A sentence of a recap. Its `key` stays the same while what it tells grows. It may open a paragraph."""

    key: str
    text: str
    opens: bool = False


def sentences(happenings: Iterable[Happening]) -> list[Sentence]:
    """Return the recap of a stay in one encounter: a paragraph for each fight, and for what came between."""
    told = []
    for number, passage in enumerate(_passages(happenings)):
        is_fight = any(each.kind in ("fight", "foe", "decided", "over") for each in passage)
        made = ((topic, text) for topic, text in (_fight if is_fight else _between)(passage) if text)
        told += [Sentence(f"{number} {topic}", text, not index) for index, (topic, text) in enumerate(made)]
    return told


def _passages(happenings: Iterable[Happening]) -> list[list[Happening]]:
    passages: list[list[Happening]] = [[]]
    for each in happenings:
        # Changes to sheets that come before an evening's play are told apart from it.
        if each.kind == "fight" or (each.kind == "here" and passages[-1] and all(had.aside for had in passages[-1])):
            passages.append([])
        passages[-1].append(each)
        if each.kind in ("over", "rest"):
            passages.append([])
    return passages


def _fight(passage: Sequence[Happening]) -> Iterator[tuple[str, str]]:
    foes = _units(passage, "foe")
    if passage[0].kind == "fight":
        yield "fought", f"The party fought {_crowd(foes.values()) or 'an unseen enemy'}."
    else:
        yield "fought", f"The party fought on against {_crowd(foes.values())}." if foes else "The fight went on."
    yield from _traps(passage)
    yield from _falls(passage, foes)
    yield "outcome", _outcome(passage)
    yield from _finds(passage)
    yield from _supplies(passage)
    yield from _growth(passage)


def _between(passage: Sequence[Happening]) -> Iterator[tuple[str, str]]:
    yield from _finds(passage)
    yield from _traps(passage)
    yield from _falls(passage, {})
    yield from _supplies(passage)
    yield from _growth(passage)
    yield from (("rest", f"The party took a {each.what} rest.") for each in passage if each.kind == "rest")


def _units(passage: Iterable[Happening], kind: str) -> dict[str, str]:
    return {each.unit: each.name for each in passage if each.kind == kind}


def _traps(passage: Sequence[Happening]) -> Iterator[tuple[str, str]]:
    for trap in dict.fromkeys(each.what for each in passage if each.kind == "trap"):
        caught = {each.unit: each for each in passage if each.kind == "trap" and each.what == trap}.values()
        heroes, others = ([each.name for each in caught if (each.side == PARTY) == own] for own in (True, False))
        victims = _crowd(others, named=heroes)
        yield f"trap {trap}", capitalised(f"{victims} sprang a trap{'' if trap == 'Trap' else f': {trap}'}.")


def _falls(passage: Sequence[Happening], foes: dict[str, str]) -> Iterator[tuple[str, str]]:
    last = {each.unit: each for each in passage if each.kind in ("fell", "rose")}
    fell = _units(passage, "fell")
    others = {key: each.name for key, each in last.items() if each.kind == "fell" and each.side != PARTY}
    if len(foes) == 1 and others.keys() == foes.keys():
        (name,) = others.values()
        yield (
            "foes fell",
            f"The {_common(family(name))} fell." if name != family(name) or is_a_kind(name) else f"{name} fell.",
        )
    elif foes and others.keys() == foes.keys():
        yield "foes fell", "Both of them fell." if len(foes) == 2 else "All of them fell."
    else:
        yield "foes fell", _they(_crowd(others.values()), "fell")
    heroes = [each for each in last.values() if each.side == PARTY]
    down, up = ([each for each in heroes if each.kind == kind] for kind in ("fell", "rose"))
    yield "rallied", _they(listed(each.name for each in up if each.unit in fell), "went down, but got up again")
    yield "rose", _they(listed(each.name for each in up if each.unit not in fell), "got up again")
    yield "down", _they(listed(each.name for each in down), "went down")


def _they(names: str, did: str) -> str:
    return names and capitalised(f"{names} {did}.")


def _outcome(passage: Sequence[Happening]) -> str:
    # A fight that was decided may go on, as when more foes arrive.
    last = next((each for each in reversed(passage) if each.kind in ("decided", "foe")), None)
    if last and last.kind == "decided":
        if last.side == DRAW:
            return f"After {_count(last.count, 'round')}, nobody was left standing."
        winner = "The party was beaten" if last.side == FOES else f"{side_name(last.side)} won"
        return f"{winner} in {_count(last.count, 'round')}."
    over = passage[-1]
    if over.kind != "over":
        return ""
    foes = {each.unit: each.kind for each in passage if each.kind in ("foe", "fell", "rose") and each.side != PARTY}
    if over.count and set(foes.values()) == {"fell"}:
        # To say that it broke off would tell of a foe that the players never saw.
        return f"The party won in {_count(over.count, 'round')}."
    return f"The fight broke off in round {_number(over.count)}." if over.count else "The fight came to an end."


def _finds(passage: Sequence[Happening]) -> Iterator[tuple[str, str]]:
    doors = sum(each.kind == "door" for each in passage)
    things = [f"“{what}”" for what in dict.fromkeys(each.what for each in passage if each.kind == "found")]
    things += [_count(doors, "secret door") if doors > 1 else "a secret door"] * bool(doors)
    yield "found", f"The party found {listed(things)}." if things else ""


def _supplies(passage: Sequence[Happening]) -> Iterator[tuple[str, str]]:
    own = [each for each in passage if each.kind in ("gained", "spent", "used")]
    for unit, name in {each.unit: each.name for each in own}.items():
        totals: dict[str, Counter[str]] = {kind: Counter() for kind in ("gained", "spent", "used")}
        for each in own:
            if each.unit == unit:
                totals[each.kind][each.what] += each.count
        gained, spent = +totals["gained"], totals["spent"] + -totals["gained"]
        deeds = (
            ("gained", (_amount(count, what) for what, count in gained.items())),
            ("spent", (_amount(count, what) for what, count in spent.items())),
            ("used", (what + _times(count) for what, count in totals["used"].items())),
        )
        did = [f"{verb} {things}" for verb, items in deeds if (things := listed(items))]
        yield f"supplies {unit}", f"{name} {', and '.join(did)}." if did else ""


def _growth(passage: Sequence[Happening]) -> Iterator[tuple[str, str]]:
    """Yield the heroes' new names and levels. A change that has been changed back is not told."""
    names = {each.unit: each.name for each in passage}
    # Read backwards, so that each hero is left with what it had first.
    first = {(each.kind, each.unit): each.what for each in reversed(passage)}
    levels: dict[int, list[str]] = {}
    for (kind, unit), last in {(each.kind, each.unit): each for each in passage}.items():
        if kind == "renamed" and first[kind, unit] != last.name:
            yield f"renamed {unit}", f"{first[kind, unit]} is now called {last.name}."
        elif kind == "level" and first[kind, unit].isdecimal() and int(first[kind, unit]) < last.count:
            levels.setdefault(last.count, []).append(names[unit])
    for level, heroes in levels.items():
        yield f"level {level}", f"{listed(heroes)} reached level {level}."


def _amount(count: int, counter: str) -> str:
    """Return a count of a counter. It is in words if the name has a figure too: "three level 2 slots"."""
    figures, _, name = amount_of(count, counter).partition(" ")
    return f"{_number(count) if any(map(str.isdigit, name)) else figures} {name}"


def _times(count: int) -> str:
    return "" if count == 1 else " twice" if count == 2 else f" {_number(count)} times"


def _number(count: int) -> str:
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else f"{count:,}"


def _count(count: int, noun: str) -> str:
    """Return a count in words with its noun, such as "three wolves" or "two swarms of bats"."""
    if count != 1:
        head, tail = re.fullmatch(r"(?s)(.*?)((?: of | with | \(|, ).*|)", noun).groups()  # type: ignore[union-attr]
        ending, plural = next(rule for rule in _PLURALS if re.search(rule[0], head))
        noun = re.sub(ending, plural, head, count=1) + tail
    return f"{_number(count)} {noun}"


def _crowd(names: Iterable[str], named: Iterable[str] = ()) -> str:
    """Return units as a phrase, with namesakes counted: "Snik, an ogre and three goblins".

    Those who are `named` never take an article, as a hero may be called Raven.
    """
    families: dict[str, list[str]] = {}
    for name in names:
        families.setdefault(family(name), []).append(name)
    alone = [stem for stem, members in families.items() if members == [stem] and not is_a_kind(stem)]
    groups = ((_common(stem), len(members)) for stem, members in families.items() if stem not in alone)
    return listed([*named, *alone, *(_count(size, stem) if size > 1 else _one(stem) for stem, size in groups)])


def _common(name: str) -> str:
    """Return a kind in lower case, as in "swarm of bats". What may be a name keeps its capital: "cultist of Orcus"."""
    head, of, tail = name.partition(" of ")
    if not is_a_kind(name) or re.search("['’,(]", head):
        return name
    return head.lower() + of + (tail.lower() if is_a_kind(tail.removesuffix("s")) else tail)


def _one(noun: str) -> str:
    return f"{'an' if noun[0] in 'AEIOUaeiou' else 'a'} {noun}"
