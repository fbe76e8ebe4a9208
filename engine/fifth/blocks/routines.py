"""Phrases for a multiattack, which becomes one routine for each of its alternatives."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...model.powers import Part, Power, Routine
from .draft import HELD, powers_in
from .phrases import Found, Phrasebook

Parts = tuple[Part, ...]
_MOST_CHOICES = _MOST_PARTS = _MOST_USES = 10


class Multiattack(NamedTuple):
    """The alternatives read so far. Each also has the `shared` parts, which were named before any attack.

    After "makes three melee attacks:", `owed` is 3 until the attacks have been listed, and `style` is "melee".
    """

    known: Sequence[tuple[Power, ...]]
    attacks: tuple[Power, ...]
    ways: tuple[Parts, ...] = ((),)
    shared: Parts = ()
    owed: int = 0
    style: str = ""

    def after_sentence(self) -> Multiattack:
        return self

    def stands_before(self, word: str) -> bool:
        return word in ("and", "or", "each", "only") and not self.owed

    def named(self, words: str) -> tuple[Power, ...]:
        """Return the powers that the words name. Of a weapon that can be thrown, only the use in the present style."""
        powers = tuple([each for each in powers_in(self.known, words) if not each.trigger])
        return tuple([each for each in powers if each.style == self.style]) or powers

    def of_style(self, style: str) -> tuple[Power, ...]:
        return tuple([each for each in self.attacks if style in ("", each.style)])

    def adding(self, powers: Sequence[Power], count: int) -> Multiattack | None:
        part = _part([each.name for each in powers], count)
        if part is None:
            return None
        return self._replace(ways=(*self.ways[:-1], (*self.ways[-1], part)), owed=max(0, self.owed - count))

    def routines(self, name: str) -> list[Routine]:
        ways = dict.fromkeys((*self.shared, *way) for way in self.ways if way)
        found = [Routine(name, parts) for parts in ways if len(parts) <= _MOST_PARTS]
        return [each for each in found if each.size > 1]


def overlap(routines: Sequence[Routine]) -> bool:
    """Return whether two routines share a power. Its use begins one of them, and puts the other out of reach."""
    names = [name for each in routines for name in {name for part in each.parts for name in part.powers}]
    return len(names) > len(set(names))


def _part(names: Sequence[str], count: int) -> Part | None:
    unique = tuple(dict.fromkeys(names))
    return Part(unique, count) if 0 < len(unique) <= _MOST_CHOICES and 0 < count <= _MOST_USES else None


ROUTINES = Phrasebook[Multiattack]()
ROUTINES.skips("@", "the creature", "it", "and", "then", "either", "[can] [also] makes?", "if it can", role="opens")
ROUTINES.skips(
    "(in|while in) <word> form [it can attack like a <word> [or a <word>]]",
    "if it has a <power> drawn",
    "each 1 with a different weapon",
    "<word> form",
    role="left",
)

_STYLE = "[{style: melee|ranged}] [weapon]"
_ANY_OF = "<power> ([or] [its] <power>)*"
_IF_ABLE = "[if (available|it can|able|it is available)]"


@ROUTINES("or", "alternatively", role="opens")
def _or_else(draft: Multiattack, _: Found) -> Multiattack | None:
    return draft._replace(ways=(*draft.ways, ()), style="") if draft.ways[-1] and not draft.owed else None


@ROUTINES(
    f"{{n}} {{powers: {_ANY_OF}}} attacks?",
    f"{{n}} {_STYLE} [other] attacks? ([either] with [its]|using [its]) {{powers: {_ANY_OF}}} [in any combination]",
    "{n} attacks using {powers: <power> and <power>} in any combination",
    f"{{n}} (with [its]|to) {{powers: {_ANY_OF}}}",
)
def _attacks_by_name(draft: Multiattack, found: Found) -> Multiattack | None:
    draft = draft._replace(style=found["style"]) if found["style"] else draft
    return draft.adding(draft.named(found["powers"]), found.number("n"))


@ROUTINES(
    f"[attacks] [once|{{twice: twice}}|{{n}} times] with [its] {{powers: {_ANY_OF}}}",
    "attacks ({twice: twice}|{n} times)",
)
def _attacks_so_often(draft: Multiattack, found: Found) -> Multiattack | None:
    powers = draft.named(found["powers"]) if found["powers"] else draft.attacks
    return draft.adding(powers, 2 if found["twice"] else found.number("n", 1))


@ROUTINES("if @ is grappling a creature (@|it) can also use its {power} once")
def _on_one_it_holds(draft: Multiattack, found: Found) -> Multiattack | None:
    powers = draft.named(found["power"])
    return draft.adding(powers, 1) if all(HELD in each.needs for each in powers) else None


@ROUTINES("a {power} attack")
def _one_more(draft: Multiattack, found: Found) -> Multiattack | None:
    return draft.adding(draft.named(found["power"]), 1)


@ROUTINES(f"{{n}} {_STYLE} attacks {{first: <n>}} (with [its]|to) {{powers: {_ANY_OF}}}")
def _attacks_then_listed(draft: Multiattack, found: Found) -> Multiattack | None:
    draft = draft._replace(owed=found.number("n"), style=found["style"])
    return draft.adding(draft.named(found["powers"]), found.number("first"))


@ROUTINES(f"{{n}} {_STYLE} attacks?")
def _any_attacks(draft: Multiattack, found: Found) -> Multiattack | None:
    return draft.adding(draft.of_style(found["style"]), found.number("n"))


@ROUTINES(f"{{n}} {_STYLE} attacks only 1 of which can be (a|with its) {{power}} [attack]")
def _only_one(draft: Multiattack, found: Found) -> Multiattack | None:
    every, limited = draft.of_style(found["style"]), draft.named(found["power"])
    new = draft.adding([each for each in every if each not in limited], found.number("n") - 1)
    return new and new.adding(every, 1)


@ROUTINES(
    f"[can] [also] uses? [either] [its] {{powers: <power> ([or] [its] <power>)*}} [once|{{twice: twice}}] {_IF_ABLE}"
)
def _uses(draft: Multiattack, found: Found) -> Multiattack | None:
    return draft.adding(draft.named(found["powers"]), 2 if found["twice"] else 1)


@ROUTINES(f"(can use|uses) [its] {{power}} {_IF_ABLE} . (it|@) then", role="opens")
def _first_uses(draft: Multiattack, found: Found) -> Multiattack | None:
    part = _part([each.name for each in draft.named(found["power"])], 1)
    return draft._replace(shared=(part,)) if part and draft.ways == ((),) else None


_STAND_IN = f"{{new: [a] [(a|1) use of] [a] <power> [attack] ([or] [b] <power>)*}} {_IF_ABLE}"


@ROUTINES(
    f"can replace ({{count: <n>|any}} [of (those|the|these|its)]|the) [{{old: <power>}}] attacks? with {_STAND_IN}",
    f"{{count: each}} of which it can replace with {_STAND_IN}",
    "can use [its] {new: <power>} (in place|instead) of ({count: <n>|any}|its) [melee]"
    " [{old: <power> [or <power>]}] [attack]",
    "can make 1 {new: <power>} attack in place of its {all: <n>} {old: <power>} attacks",
)
def _replaced(draft: Multiattack, found: Found) -> Multiattack | None:
    new = [each.name for each in powers_in(draft.known, found["new"]) if not each.trigger]
    old = {each.name for each in powers_in(draft.known, found["old"]) or draft.attacks}
    count = _MOST_USES if found["count"] in ("any", "each") else found.number("count", 1)
    ways = [way for each in draft.ways for way in _with_stand_in(each, old, new, count, bool(found["all"]))]
    return draft._replace(ways=tuple(ways)) if new and all(ways) and tuple(ways) != draft.ways else None


def _with_stand_in(way: Parts, old: set[str], new: list[str], count: int, for_all: bool) -> list[Parts]:
    """Return the ways in which `new` can replace `count` of the `old`, or once replace them all. () if it cannot."""
    kept = tuple([part for part in way if old.isdisjoint(part.powers)])
    replaced = [part for part in way if part not in kept]
    if not replaced:
        return [way]
    if for_all:
        stand_in = _part(new, 1)
        return [way, (*kept, stand_in) if stand_in else ()]
    if len(replaced) > 1 and count < sum(part.count for part in replaced):
        # A routine could not tell which of several attacks is the one that was replaced.
        return [()]
    for part in replaced:
        either = _part([*part.powers, *new], min(count, part.count))
        if either is None:
            return [()]
        kept += (*[part.but(count=part.count - count)] * (part.count > count), either)
    return [kept]
