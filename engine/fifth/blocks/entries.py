"""Reads one entry after another for a monster, and remembers the powers that later ones may name."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import chain, count
from typing import NamedTuple

from ...kernel.game import game_named
from ...model.effects import Effect
from ...model.powers import MOST_RESULTS, Counter, Power, Routine
from ...records.codec import BadValue, checked
from ...rules.powers.results import Damage
from ...rules.powers.sense import effect_nonsense, nonsense
from ...systems.any_game.fifth_edition import ACTION, FIFTH_EDITION
from ...systems.any_game.sheet import Sheet
from ..spells import Spellbook
from .areas import AREAS
from .asides import ASIDES
from .assembly import joining, moving_first, powers_of, results_in, using
from .attacks import ATTACKS
from .casters import caster_of, spell_power
from .deeds import DEEDS
from .draft import HELD, Cast, Casting, Draft, opposite
from .endings import ENDINGS
from .grapples import GRAPPLES
from .model import Section, Span
from .phrases import Phrasebook
from .prose import OwnNames, Prose, plain_words, stems
from .riders import RIDERS
from .routines import ROUTINES, Multiattack, overlap
from .saves import SAVES
from .scanning import Scan, scan
from .spell_lists import CASTING, Listed, list_start, read_list
from .traits import TRAITS
from .vitality import VITALITY

_FOR_ACTIONS = Phrasebook(ATTACKS, SAVES, AREAS, ENDINGS, RIDERS, GRAPPLES, VITALITY, DEEDS, CASTING)
_FOR_TRAITS = Phrasebook(TRAITS, ASIDES, _FOR_ACTIONS)
_GAME = game_named("any-game").under(FIFTH_EDITION)
_TO_CAST = re.compile(
    r"[Ss]pellcasting to cast (?P<spell>[A-Z][\w'’/]{0,20}(?: (?:of )?(?:[A-Z][\w'’/]{0,20})){0,4})"
    r"(?: \(level (?P<level>[1-9]) version\))?"
)
_REFERS = re.compile(r"\b(?:makes?|uses?|hits) ")
_SPELL_LEVELS = range(1, 10)


class Reading(NamedTuple):
    """What came of an entry's text. It `is_paid` if it became rules that are no power of its own, as a routine is.

    `lacking` are the slices that name a spell which is left to the GM. With `is_noted`, each power already holds its
    own part of what is `unread`. `left` is all that the GM is told, in words.
    """

    powers: tuple[Power, ...] = ()
    unread: tuple[Span, ...] = ()
    trait: Effect | None = None
    routines: tuple[Routine, ...] = ()
    lacking: tuple[Span, ...] = ()
    is_paid: bool = False
    is_noted: bool = False
    is_list: bool = False
    left: str = ""


class EntryReader:
    """`powers` has all that the monster has so far, by name, and `slots` the counters for its spells."""

    def __init__(self, sheet: Sheet, challenge: str, texts: Sequence[str], spells: Spellbook | None) -> None:
        self._sheet, self._challenge, self._spells = sheet, challenge, spells
        self._own = OwnNames.of(sheet.name, next(iter(sheet.tags), ""), texts)
        self._casting = Casting()
        self._has_magic_weapons = False
        self._trait_names: set[str] = set()
        self._sparing: set[str] = set()
        # The names of the powers that each name in a text stands for: "Spear" is also "Spear (ranged)".
        self._groups: dict[tuple[str, ...], list[str]] = {}
        self.powers: dict[str, Power] = {}
        self.slots: dict[str, Counter] = {}

    def free_name(self, name: str, is_legendary: bool = False) -> str:
        """Return the name, or one like it, that no power or trait of the monster has yet."""
        numbered = (f"{name[:75]} {number}" for number in count(2))
        names = chain((name,), [f"{name[:68]} (legendary)"] * is_legendary, numbered)
        return next(each for each in names if each not in self.powers and each not in self._trait_names)

    def admitted(self, reading: Reading, entry: str) -> Reading:
        """Give a reading's powers names that no other has, and let later entries refer to them."""
        powers = []
        for power in reading.powers:
            is_known = self.powers.get(power.name) is power
            named = power if is_known else power.but(name=self.free_name(power.name))
            self.powers[named.name] = named
            powers.append(named)
            if not power.trigger and (power.price == ACTION or not reading.is_list):
                for name in dict.fromkeys((entry, power.name.partition(" (")[0])):
                    self._groups.setdefault(stems(plain_words(name)), []).append(named.name)
        if reading.trait:
            self._trait_names |= {reading.trait.name, *(each.name for each in reading.trait.powers)}
        return reading._replace(powers=tuple(powers))

    def finished(self, power: Power) -> Power:
        """Return an admitted power with all that later entries added to it."""
        power = self.powers[power.name]
        if power.name.lower() in self._sparing and power.aim == "unit":
            power = power.but(needs=tuple(dict.fromkeys((*power.needs, opposite(HELD)))))
        return power.but(magical=True) if self._has_magic_weapons and power.kind == "attack" else power

    def _referring(self, text: str) -> tuple[Prose, list[tuple[Power, ...]]]:
        """Return the text with a symbol for each power that it names, and the powers that those stand for."""
        groups = {words: names for words, names in self._groups.items() if words and words[0] not in _NO_NAMES}
        # "One attack with its snake hair" may as well say "with its hair", if no other name ends so.
        last_words = [words[-1:] for words in groups]
        short = {words[-1:]: words for words in groups if last_words.count(words[-1:]) == 1}
        symbols = {words: f"#{index}" for index, words in enumerate(groups)}
        is_attack = {words: self.powers[names[0]].kind == "attack" for words, names in groups.items()}
        symbols = {
            last: symbols[words] for last, words in short.items() if is_attack[words] and last[0] not in _NO_NAMES
        } | symbols
        known = [tuple([self.powers[name] for name in dict.fromkeys(names)]) for names in groups.values()]
        return Prose(text, self._own, symbols), known

    def _spells_named(self, text: str) -> list[Power]:
        """Let "Spellcasting to cast Fear" name that spell. Return those that it names at a level of their own."""
        raised = []
        for said in _TO_CAST.finditer(text):
            names = self._groups.get(stems(plain_words(said["spell"])), [])
            listed = self.powers[names[0]] if names else None
            if listed and said["level"] and not listed.is_limited:
                caster = caster_of(self._casting, self._sheet, self._challenge)
                spell = spell_power(self._spells, caster, Listed(Cast(listed.name, int(said["level"])), (0, 0)))
                if spell != listed:
                    listed = spell.but(name=f"{listed.name[:70]} (level {said['level']})")
                    raised.append(listed)
                    self.powers[listed.name] = listed
            elif said["level"]:
                continue
            if listed:
                self._groups[stems(plain_words(said[0]))] = [listed.name]
        return raised

    def multiattack(self, name: str, text: str) -> Reading:
        raised = self._spells_named(text)
        prose, known = self._referring(text)
        attacks = tuple([each for each in self.powers.values() if each.kind == "attack" and each.price == ACTION])
        draft, unread = scan(ROUTINES, Multiattack(known, attacks), prose)
        routines = tuple(draft.routines(name))
        unread = ((0, len(text)),) if overlap(routines) else unread
        return Reading(
            tuple(raised) if routines else (), unread, routines=routines, is_paid=bool(routines), is_list=True
        )

    def prose(self, blank: Power, text: str, section: Section) -> Reading:
        """Read an entry into copies of a blank power. If what comes of it makes no sense, all is left to the GM."""
        book = _FOR_TRAITS if section == "trait" else _FOR_ACTIONS
        reach = max((each.range or 1 for each in self.powers.values() if each.style == "melee"), default=1)
        best = scan(book, Draft(blank, reach=reach), Prose(text, self._own))
        if best.unread and not best.draft.is_attack and _REFERS.search(text):
            prose, known = self._referring(text)
            if "#" in prose.words:
                best = min(best, scan(book, Draft(blank, known, reach), prose), key=lambda each: each.unread_length)
        return self._made(best, blank, text) or all_left(text)

    def _made(self, scanned: Scan[Draft], blank: Power, text: str) -> Reading | None:
        draft, unread = scanned
        if draft.trait and not _is_sound(draft.trait):
            return None
        self._has_magic_weapons |= draft.magic_weapons
        self._sparing.add(draft.spares)
        if draft.casting:
            return self._cast(draft, unread, text)
        if draft.joins:
            return self._joined(draft, unread)
        if not (draft.results or draft.options or (draft.is_attack and unread)):
            promised = draft.is_begun or draft.has_targets or draft.save or draft.power != blank
            is_sound = not promised or bool(draft.trait and not draft.has_targets)
            return Reading((), unread, draft.trait, is_paid=draft.magic_weapons) if is_sound else None
        powers = [using(draft, each) for each in draft.options] or list(powers_of(draft))
        powers += [moving_first(draft)] if draft.moves_first else []
        if not all(map(_is_sound, powers)) or any(_is_unaimed(each, draft) for each in powers):
            return None
        if draft.aura_for:
            (power,) = powers
            inner = power.but(name=f"{power.name} aura", text="") if unread else power
            aura = Effect(power.name, "always", aura=power.range or 1, aura_for=draft.aura_for, powers=(inner,))
            return Reading((), unread, aura) if _is_sound(aura) else None
        return Reading(tuple(powers), unread, draft.trait)

    def _joined(self, draft: Draft, unread: tuple[Span, ...]) -> Reading | None:
        """Add a trait's results to the attacks that it names."""
        more = results_in(draft, draft.joins_if)
        joined = [joining(self.powers[name], more) for name in draft.joins]
        if not more or not all(map(_is_sound, joined)):
            return None
        self.powers.update({each.name: each for each in joined})
        return Reading(unread=unread, is_paid=True)

    def _casting_of(self, said: Casting | None) -> Casting:
        """Return how an entry casts. One that names no score casts as the monster's first list does."""
        if said and (said.score or said.difficulty):
            self._casting = self._casting if self._casting.score else said
            return said
        return self._casting

    def _cast(self, draft: Draft, unread: tuple[Span, ...], text: str) -> Reading | None:
        """Make the powers of an entry that casts one spell, or one of a few, at its own cost."""
        assert draft.casting
        caster = caster_of(self._casting_of(draft.casting), self._sheet, self._challenge)
        powers, lacking = [], []
        for cast in draft.casting.spells:
            spell = spell_power(self._spells, caster, Listed(cast, (0, 0)))
            listed = self.powers.get(spell.name)
            if listed and listed.uses and "spellcasting to cast" in text.lower():
                # It would have to spend a use of the list as well as its own.
                return None
            powers.append(using(draft, spell, is_one_of_many=len(draft.casting.spells) > 1))
            start = text.find(cast.name)
            lacking += [(start, start + len(cast.name))] * bool(spell.by_hand and start >= 0)
        is_sound = powers and all(map(_is_sound, powers))
        return Reading(tuple(powers), unread, lacking=tuple(lacking)) if is_sound else None

    def spell_list(self, blank: Power, text: str) -> Reading:
        start = list_start(text) or 0
        draft, unread = scan(_FOR_ACTIONS, Draft(blank), Prose(text[:start], self._own))
        listed, after = read_list(text)
        named = draft.casting.spells if draft.casting else ()
        if named and {each.cast.name for each in listed} <= {each.name for each in named}:
            # Some books repeat an entry's one spell as a list.
            return self._cast(draft, (*unread, *after), text) or all_left(text)
        if draft.results or draft.options or blank.is_limited or not listed:
            return all_left(text)
        listed[:0] = [Listed(cast, (0, start)) for cast in named]
        counts = {each.level: each.slots for each in listed}
        slots = tuple([counts.get(level, 0) for level in _SPELL_LEVELS])
        caster = caster_of(self._casting_of(draft.casting), self._sheet, self._challenge, slots)
        self.slots |= {each.name: each for each in caster.counters}
        powers = [spell_power(self._spells, caster, each) for each in listed]
        lacking = [each.span for each, power in zip(listed, powers, strict=True) if power.by_hand]
        return Reading(tuple(powers), (*unread, *after), lacking=tuple(dict.fromkeys(lacking)), is_list=True)


# What multiattacks say in their own right, even where a power has that name.
_NO_NAMES = frozenset(("attack", "multiattack", "melee", "ranged", "weapon", "a", "it", "use", "move"))


def all_left(text: str) -> Reading:
    return Reading(unread=((0, len(text)),))


def _is_sound(made: Power | Effect) -> bool:
    """Return whether a power or a trait is within a sheet's limits, and would do what it seems to."""
    # Half of all entries are a blow and nothing else, whose numbers the phrases have already bounded.
    if isinstance(made, Power) and made.kind == "attack":
        has_more = made.needs or made.rolls or made.trigger or made.concentration
        blows = [each for each in made.results if isinstance(each, Damage) and not each.only_if]
        if not has_more and len(blows) == len(made.results) <= MOST_RESULTS:
            return not any(each.nonsense(made) for each in blows)
    try:
        checked(made)
    except BadValue:
        return False
    return not (nonsense(_GAME, made) if isinstance(made, Power) else effect_nonsense(_GAME, made))


def _is_unaimed(power: Power, draft: Draft) -> bool:
    """Return whether the text named a target but never said how far away it may be, or a point but no area."""
    if draft.options or power.trigger:
        return False
    is_limitless = power.aim == "unit" and power.range is None and not any(each.fact == "held" for each in power.needs)
    return is_limitless or (bool(draft.save or draft.is_choosing) and power.aim != "unit" and power.area == "none")
