"""Units, effects and outcomes, in words."""

from __future__ import annotations

from collections.abc import Iterable

from ..words import amount_of, counted, is_adjective, listed, signed, titled
from . import trigger_words
from .effects import ALL_TYPES, Effect, Modifier, Resistance, State
from .scale import SQUARES, Scale
from .state import Encounter
from .units import DRAW, FOES, NEUTRAL, PARTY, Unit

_LASTS = {
    "fight": "this fight",
    "always": "until removed",
    "day": "until a long rest",
    "next-turn": "until its next turn",
    "giver-turn": "until its source's next turn",
    "giver-turn-end": "until the end of its source's next turn",
}
STATES: dict[State, str] = {
    "hiding": "enemies more than 1 square away cannot aim at it",
    "invisible": "cannot be seen",
    "blind": "cannot see",
    "afraid": "cannot end a move nearer to its source",
    "provoked": "goes for its source",
    "controlled": "plays for its source's side",
    "read": "players see its numbers and powers",
    "charmed": "cannot aim harm at its source",
    "crawling": "moves at half speed, along the ground",
    "dead": "cannot be healed",
}
BARS = {
    "move": "move",
    "attack": "attack",
    "cast": "cast",
    "ability": "ability",
    "ranged": "ranged attack or spell",
    "act": "action at all",
    "action": "action or reaction",
    "react": "reaction",
    "heal": "healing",
}
# What each bar stops, in words that follow "can't".
BARRED_FROM = {
    "move": "move",
    "attack": "attack",
    "cast": "cast",
    "ability": "use an ability",
    "ranged": "make a ranged attack or cast at range",
    "act": "act",
    "action": "take actions or reactions",
    "react": "take reactions",
    "heal": "be healed",
}
BOONS = {
    "hits": "its attacks hit",
    "evades": "attacks on it miss",
    "undying": "cannot drop below 1 HP",
    "untargetable": "cannot be aimed at",
    "sees-invisible": "sees the invisible",
    "evasion": "a save for half leaves no damage, or half if it fails",
    "slips-away": "leaves an enemy's reach unpunished",
    "hovers": "does not fall from the air",
}


def named(units: Iterable[Unit], most: int = 6) -> str:
    """Return the units' names as a phrase, or their count if there are more than `most`."""
    names = [unit.name for unit in units]
    return listed(names) if 0 < len(names) <= most else counted(len(names), "creature")


def side_name(side: str) -> str:
    return {PARTY: "The party", FOES: "The foes"}.get(side) or titled(side)


def verdict(outcome: str) -> str:
    if outcome == DRAW:
        return "A draw: no side is left standing"
    return f"{side_name(outcome)} {'win' if outcome == FOES else 'wins'}" if outcome else "Undecided"


def condition(unit: Unit) -> str:
    if not unit.hp:
        return "down"
    if unit.left:
        return "left the fight"
    return "unhurt" if unit.hp == unit.full_hp else "hurt" if unit.hp * 2 > unit.full_hp else "badly hurt"


def affected(who: str, effect: str, several: bool = False) -> str:
    """Return a clause that says who has an effect, such as "Wren is prone" or "Wren is affected by Bless"."""
    if effect.lower() == "temporary hp":
        return f"{who} {'have' if several else 'has'} temporary HP"
    return f"{who} {'are' if several else 'is'} {effect.lower() if is_adjective(effect) else f'affected by {effect}'}"


def effect_ended(who: str, effect: str, several: bool = False) -> str:
    """Return the sentence for an effect's end, such as "Wren is no longer prone." or "Bless ends on Wren."."""
    if is_adjective(effect):
        return f"{who} {'are' if several else 'is'} no longer {effect.lower()}."
    return f"{effect} ends on {who}."


def supplies(unit: Unit) -> tuple[str, ...]:
    """Return the unit's counters and running cooldowns, in words."""
    if not (unit.sheet.counters or unit.stock or unit.cooldowns):
        return ()
    counters = (amount_of(count, name) for name, count in unit.counters.items())
    return (*counters, *(f"{name} in {counted(left, 'round')}" for name, left in unit.cooldowns.items()))


def survivors(state: Encounter) -> str:
    """Return a sentence on which non-combatants in the order survived, or "" if there are none."""
    neutrals = [unit for unit in state.fighters() if unit.side == NEUTRAL]
    lived, fell = ([unit for unit in neutrals if bool(unit.hp) == alive] for alive in (True, False))
    parts = [f"{named(lived, 12)} survived" if lived else "", f"{named(fell, 12)} did not survive" if fell else ""]
    return f"Non-combatants: {'; '.join(filter(None, parts))}." if neutrals else ""


def summed_up(state: Encounter) -> tuple[str, str]:
    """Return a sentence on how a fight ended, and a list of each fighter's HP."""
    health = ", ".join(f"{unit.name} {unit.hp}/{unit.full_hp}" for unit in state.fighters())
    return f"{verdict(state.outcome)}, after {counted(state.round, 'round')}.", health


def duration(effect: Effect) -> str:
    if effect.trait:
        return "always"
    if effect.lent_by:
        return "while in the aura"
    if effect.lasts == "turns":
        return counted(effect.turns, "turn") if effect.turns else "ends with this turn"
    return _LASTS[effect.lasts]


def workings(effect: Effect, scale: Scale = SQUARES, names_powers: bool = True) -> list[str]:
    """Return phrases for what the effect does, without its duration."""
    barred = listed((BARS[bar] for bar in effect.bars), "or")
    parts = [
        f"{listed(effect.each_turn())} a turn" if effect.ticks else "",
        *_modifiers(effect.modifiers),
        *(trigger_words.roll_modifier(each, scale) for each in effect.rolls),
        *(STATES[state] for state in effect.states),
        "cannot act" if "act" in effect.bars else barred and f"no {barred}",
        *(BOONS[boon] for boon in effect.boons),
        f"absorbs {shield} damage" if (shield := effect.shield_dice or effect.shield) else "",
        *resistances(effect.resists, scale),
        f"immune to {listed(effect.immune)}" if effect.immune else "",
        f"flies {scale.words(effect.flying)}" if effect.flying else "",
        f"climbs {scale.words(effect.climbing)}" if effect.climbing else "",
        f"sees {scale.words(effect.darkvision)} in the dark" if effect.darkvision else "",
        f"has {listed(power.name for power in effect.powers)}" if effect.powers and names_powers else "",
        "held by its source" if effect.hold else "",
        _repeated_save(effect),
        _escape(effect),
        f"ends with {effect.ends_with}" if effect.ends_with else "",
        "ends once it has been attacked" if effect.until_attacked else "",
        "ends once it is hurt" if effect.until_hurt else "",
        "ends once it has changed a roll" if effect.until_used else "",
        "ends once it has cast" if effect.until_cast else "",
        f"then leaves it {effect.then.name} ({describe(effect.then, scale)})" if effect.then else "",
        "ends once it has attacked" if effect.until_attack else "",
        f"as an aura for {effect.aura_for} within {scale.words(effect.aura)}" if effect.aura else "",
        "difficult ground" if effect.difficult else "",
        "blocks sight" if effect.obscures else "",
        f"sheds light for {scale.words(effect.light)}" if effect.light else "",
    ]
    return [part for part in parts if part]


def _repeated_save(effect: Effect) -> str:
    save = " ".join(filter(None, (f"DC {effect.difficulty}", titled(effect.save), "save")))
    return f"ends on a {save} as its turn {effect.ends_on_save}s" if effect.ends_on_save else ""


def _escape(effect: Effect) -> str:
    check = f"a DC {effect.difficulty} check" if effect.difficulty else "a contest"
    return f"escaped by {check} of {titled(effect.escape)}" if effect.escape else ""


def describe(effect: Effect, scale: Scale = SQUARES) -> str:
    return ", ".join([*workings(effect, scale), duration(effect)])


def sentence_of(*parts: str) -> str:
    text = ", ".join(filter(None, parts))
    return f"{text[:1].upper()}{text[1:]}."


def _modifiers(modifiers: Iterable[Modifier]) -> list[str]:
    stats: dict[str, list[str]] = {}
    for each in modifiers:
        rolled = each.dice and trigger_words.signed_dice(each.dice)
        for amount in (signed(each.by) if each.by else "", rolled, f"{signed(each.percent)}%" if each.percent else ""):
            stats.setdefault(amount, []).append(stat_name(each.stat) + trigger_words.dose(each.dose))
        if each.at_least:
            own = f" + its {stat_name(each.plus_own)}" if each.plus_own else ""
            stats.setdefault(f"at least {each.at_least}{own}", []).append(stat_name(each.stat))
        if each.less:
            stats.setdefault(f"{trigger_words.AMOUNTS[each.less]} off", []).append(stat_name(each.stat))
    return [f"{amount} {listed(names)}" for amount, names in stats.items() if amount]


def resistances(resists: Iterable[Resistance], scale: Scale = SQUARES) -> list[str]:
    types: dict[tuple[int, str], list[str]] = {}
    for each in resists:
        name = "" if each.type == ALL_TYPES else titled(each.type) or "plain"
        types.setdefault((each.percent, trigger_words.only_if(each.only_if, scale)), []).append(name)

    def words(percent: int, names: list[str]) -> str:
        share = "no" if percent == 100 else f"{abs(percent)}% {'less' if percent > 0 else 'more'}"
        return f"takes {share} damage" if "" in names else f"takes {share} {listed(names, 'or')} damage"

    return [words(percent, names) + only_if for (percent, only_if), names in types.items() if percent]


def stat_name(stat: str) -> str:
    return "full HP" if stat == "hp" else stat.upper() if len(stat) == 2 else stat.replace("_", " ")
