"""Makes a hero's sheet from its form."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeVar

from ...model.effects import Effect, Resistance
from ...model.powers import Counter, Part, Power, Routine
from ...rules.powers.results import Damage, Heal, Push
from ...systems.any_game.fifth_edition import ACTION, WRESTLING
from ...systems.any_game.hero import Hero
from ...systems.any_game.sheet import Number, Sheet
from ...words import titled
from ..spells import Caster, Spell, Spellbook
from ..spells.casting import plus
from .drafts import Draft, usual_draft
from .features import FEATURES
from .weapons import UNARMED, WEAPONS, attacks, weapon_named

T = TypeVar("T")
_MOST_IN_A_PART = 10
_UNARMOURED = ("Barbarian", "Monk", "Sorcerer", "Wizard")


def hero_sheet(hero: Draft, book: Spellbook) -> Sheet:
    """Return the sheet that follows from the form. A pick that is no longer known gives nothing."""
    weapons = list(_weapons(hero)) or list(attacks(hero, UNARMED, WEAPONS[UNARMED]))
    features = [part for name in hero.picks if name in FEATURES for part in FEATURES[name].parts(hero)]
    spells = [_spell(hero, book, spell) for spell in _spells(hero, book)]

    def of_kind(kind: type[T]) -> list[T]:
        return list(dict.fromkeys(part for part in features if isinstance(part, kind)))

    return Sheet(
        hero.name,
        hp=hero.hp,
        icon=hero.icon,
        speed=hero.speed,
        unit="feet",
        defence=hero.defence,
        initiative=hero.modifier("dex"),
        scores=hero.scores,
        numbers=tuple(_numbers(hero)),
        weapon=next((each.name for each in weapons if each.price == ACTION), ""),
        repertoire=(*weapons, *of_kind(Power), *spells),
        counters=(*_slots(hero), *of_kind(Counter), _hit_dice(hero)),
        traits=tuple(of_kind(Effect)),
        resists=tuple(of_kind(Resistance)),
        routines=tuple(_extra_attack(hero, weapons)),
        tags=("humanoid", *_armour(hero)),
        darkvision=12 * ("Darkvision 60 ft." in hero.picks),
        hero=Hero(hero.level, hero.calling, hero.casting, hero.picks),
    )


def sample_party(book: Spellbook, level: int = 5) -> tuple[Sheet, ...]:
    """Return the usual fighter, rogue, cleric and wizard."""
    names = {"Fighter": "Brannoc", "Rogue": "Wren", "Cleric": "Odila", "Wizard": "Thessaly"}
    return tuple([hero_sheet(usual_draft(calling, level).but(name=name), book) for calling, name in names.items()])


def caster_of(hero: Draft) -> Caster:
    modifier = hero.casting_modifier
    return Caster(hero.proficiency + modifier, hero.difficulty, modifier, hero.level, hero.rules.slots(hero.level))


def _armour(hero: Draft) -> tuple[str, ...]:
    """Return the tag for what its class usually wears, which some spells ask for."""
    if hero.calling in _UNARMOURED:
        return ()
    return ("light armor",) if hero.rules.nimble else ("metal armor",)


def _weapons(hero: Draft) -> Iterator[Power]:
    for name in hero.picks:
        if found := weapon_named(name):
            yield from attacks(hero, name, *found)


def _spells(hero: Draft, book: Spellbook) -> list[Spell]:
    found = (book.find(name) for name in hero.picks if name not in FEATURES and not weapon_named(name))
    return sorted(dict.fromkeys(filter(None, found)), key=lambda spell: spell.level)


def _spell(hero: Draft, book: Spellbook, spell: Spell) -> Power:
    """Return a spell as the hero's features change it. One that it has no slot for is cast once a day."""
    caster, picks = caster_of(hero), hero.picks
    power = book.power(spell.name, caster, uses=int(spell.level > len(caster.slots)))
    first, *rest = power.results or (None,)
    if "Disciple of Life" in picks and isinstance(first, Heal) and spell.level:
        more = power.higher_dice and plus(power.higher_dice, 1)
        power = power.but(results=(first.but(dice=plus(first.dice, 2 + spell.level)), *rest), higher_dice=more)
    if "Sculpt Spells" in picks and spell.school == "evocation" and power.area != "none" and power.save == "half":
        power = power.but(catches="all-but-allies")
    if "Potent Cantrip" in picks and not spell.level and power.save and isinstance(first, Damage):
        power = power.but(save="half")
    if spell.name == "Eldritch Blast" and isinstance(first, Damage):
        blast = first.but(dice=plus(first.dice, hero.modifier("cha") * ("Agonizing Blast" in picks)))
        power = power.but(results=(blast, Push(2)) if "Repelling Blast" in picks else (blast,))
    return power


def _slots(hero: Draft) -> tuple[Counter, ...]:
    counters = caster_of(hero).counters
    return tuple([each.but(refills="short-rest") for each in counters]) if hero.rules.magic == "pact" else counters


def _hit_dice(hero: Draft) -> Counter:
    return Counter("hit dice", hero.level, "half", plus(f"1d{hero.rules.hit_die}", hero.modifier("con")))


def _numbers(hero: Draft) -> Iterator[Number]:
    """Yield the saves and the skills in which the hero is proficient. The others follow from its scores."""
    expert = ("stealth", "perception") if "Expertise" in hero.picks else ()
    for stat in dict.fromkeys((*hero.rules.saves.split(), *hero.rules.skills.split(), *expert)):
        yield Number(titled(stat), hero.modifier(stat) + hero.proficiency * (2 if stat in expert else 1))


def _extra_attack(hero: Draft, weapons: list[Power]) -> Iterator[Routine]:
    if "Extra Attack" not in hero.picks:
        return
    count = 2 + (hero.calling == "Fighter") * ((hero.level >= 11) + (hero.level >= 20))
    # A weapon that must be loaded shoots once an action.
    loading = {name for name in hero.picks if (found := weapon_named(name)) and found[0].has("loading")}
    names = [each.name for each in weapons if each.price == ACTION and each.name not in loading]
    if names:
        yield Routine("Extra Attack", (Part((*names[: _MOST_IN_A_PART - len(WRESTLING)], *WRESTLING), count),))
