"""Format 2 to format 3: spells, abilities and wands become powers, and an effect has one list of modifiers.

Snapshots share their unchanged parts, so nothing is changed in place, and each part is migrated only once.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ... import limits
from ...model.fields import keyed
from ...records import cached

Raw = dict[str, Any]

# Maps whose keys are names that the GM chose, and so are not fields.
_BY_NAME = ("cooldowns", "used", "stock", "charges", "ranks")
_BY_UNIT = ("units", "turns", "paused")
_LONGEST_NAME = 80
# The numbers that an effect can change, in the games that have a closed list of them.
_STATS = {
    "mage-wars": {"speed", "av", "dv", "ac"},
    "entwined": {"armour", "move", "damage", "bonus_minors", "sanity", "melee", "ranged", "power", "magic"}
    | {"combat_magic", "clarity", "disarm", "dodge", "unnerve", "aggro"},
}


def migrate(kind: str, raw: Raw) -> Raw:
    if kind in ("sheet", "power", "preset"):
        migrated: Raw = _part(raw, raw.get("game") or raw.get("is", "").partition("/")[0])
        return migrated
    if kind != "state":
        return raw
    changing = raw.keys() & ("units", "turns", "zones", "traps", "play", "settings")
    return _with_fighters_in_view(raw | {name: _field(name, raw[name], raw["game"]) for name in changing})


def _with_fighters_in_view(state: Raw) -> Raw:
    """Mark fighters without a square as shown. Under fog they now need the mark, and format 2 showed them."""
    if state.get("fog", {}).get("mode", "off") == "off":
        return state
    units, fighters = state.get("units", {}), (key for slot in state.get("order", ()) for key in slot["units"])
    shown = {key: units[key] | {"shown_off_mat": True} for key in fighters if not units[key].get("at")}
    return state | {"units": units | shown} if shown else state


def _part(raw: Any, game: str) -> Any:
    return _container(raw, game) if isinstance(raw, (dict, list)) and raw else raw


@cached(keep=8 * limits.UNITS)
def _container(raw: Raw | list[Any], game: str) -> Any:
    if isinstance(raw, list):
        return [_part(each, game) for each in raw]
    new = {name: _field(name, value, game) for name, value in raw.items()}
    if "name" in new and ("stat" in new or isinstance(new.get("by"), int)):
        return _effect(new, game)
    if "sheet" in new and new.get("status", {}).get("is") == "mage-wars/status":
        return new | {"status": _mage_wars_status(new["status"], raw["sheet"], new["sheet"])}
    match new.get("is"):
        case "mage-wars/sheet":
            return _mage_wars_sheet(new)
        case "mage-wars/settings":
            # A missing field takes its default, and that is now "pools".
            return {"hit_roll": "d20"} | new
        case "entwined/sheet":
            return _entwined_sheet(new)
        case "entwined/play":
            return new | {"held": [_held(each) for each in new.get("held", ())]}
    return new


def _field(name: str, value: Any, game: str) -> Any:
    if name in _BY_NAME:
        return value
    if name in _BY_UNIT and isinstance(value, dict):
        return {key: _part(each, game) for key, each in value.items()}
    return _part(value, game)


def _without(raw: Raw, *names: str) -> Raw:
    return {name: value for name, value in raw.items() if name not in names}


def _effect(raw: Raw, game: str) -> Raw:
    """Return the effect with its `stat` and `by` as a first modifier.

    Format 1 took a change to a number that the game lacks, such as +2 luck. It did nothing, so only the name keeps it.
    """
    effect, stat, by = _without(raw, "stat", "by"), raw.get("stat"), raw.get("by", 0)
    if not stat:
        return effect
    if game in _STATS and keyed(stat) not in _STATS[game]:
        return effect | {"name": f"{raw['name']} ({by:+} {stat})"[:_LONGEST_NAME]}
    return effect | {"modifiers": [{"stat": stat, "by": by}, *raw.get("modifiers", ())]}


def _result(kind: str, **fields: Any) -> Raw:
    return {"is": f"result/{kind}", **fields}


def _with_powers(sheet: Raw, powers: list[Raw]) -> Raw:
    """Return the sheet with these powers before its own. One whose name is taken gets a number."""
    own = sheet.get("repertoire", [])
    taken, named = {power["name"] for power in own}, []
    for power in powers:
        name, number = power["name"], 1
        while name in taken:
            number += 1
            name = f"{power['name'][: _LONGEST_NAME - 6]} ({number})"
        taken.add(name)
        named.append(power | {"name": name})
    return sheet | {"repertoire": [*named, *own]}


def _mage_wars_sheet(sheet: Raw) -> Raw:
    powers = [*map(_spell, sheet.get("spells", ())), *map(_ability, sheet.get("abilities", ()))]
    # These defaults have changed too.
    return _with_powers({"av": 0, "dv": 0} | _without(sheet, "spells", "abilities"), powers)


def _spell(spell: Raw) -> Raw:
    name, cast, does = spell.get("name", "Spell"), spell.get("cast", "fast"), spell.get("does", "damage")
    kind = {"fast": "spell", "memory": "memory", "spellbook": "spellbook"}[cast]
    effect, results = spell.get("effect"), []
    if does in ("damage", "heal"):
        results.append(_result(does, dice=spell.get("dice", "2d6") or "0"))
    else:
        effect = effect or {"name": name}
    if does == "weave":
        kind = "spellbook-weave" if cast == "spellbook" else "weave"
    if effect:
        results.append(_result("give", effect=effect))
    power = {"name": name, "results": results, "kind": kind, "check": spell.get("attack_roll", False)}
    area = {"aim": "square", "area": spell["area"]} if spell.get("area", "none") != "none" else {}
    return power | area | {"range": spell.get("range"), "area_size": spell.get("area_size", 2)}


def _ability(ability: Raw) -> Raw:
    kind = {"plain": "ability", "attack": "with-attack", "magic": "on-spell"}[ability.get("kind", "plain")]
    results = [_result("extra-dice", dice=ability["dice"])] if ability.get("dice") and kind != "ability" else []
    if effect := ability.get("effect"):
        results.append(_result("give", effect=effect))
    power = {"name": ability.get("name", "Ability"), "results": results, "kind": kind}
    return power | ({"aim": "self"} if kind == "ability" else {"check": True} if kind == "with-attack" else {})


def _mage_wars_status(status: Raw, old_sheet: Raw, sheet: Raw) -> Raw:
    primed = [*map(_ability, status.get("primed", ())), *status.get("primed_powers", ())]
    casting = status.get("casting") and _casting(status["casting"], old_sheet, sheet)
    return _without(status, "primed_powers") | {"primed": primed, "casting": casting}


def _casting(casting: Raw, old_sheet: Raw, sheet: Raw) -> Raw | None:
    """Return the migrated slow cast, or None if its spell is no longer on the sheet, as it could not go on."""
    using = casting.get("using")
    if not using:
        # The spells come first in the new sheet's powers.
        names = [spell.get("name", "Spell") for spell in old_sheet.get("spells", ())]
        if casting["spell"] not in names:
            return None
        power = sheet["repertoire"][names.index(casting["spell"])]
        units = casting.get("targets") or [each for each in [casting.get("target")] if each]
        aim = {"at": casting.get("at"), "caught": [] if casting.get("at") else units}
        using = {"power": power} | (aim if "area" in power else {"targets": units})
    return {"using": using, "price": casting["price"], "owed": casting["owed"]}


def _entwined_sheet(sheet: Raw) -> Raw:
    powers = [power for wand in sheet.get("wands", ()) for power in _wand(wand)]
    return _with_powers(_without(sheet, "wands"), powers)


def _wand(wand: Raw) -> Iterator[Raw]:
    """Yield a power for each spell, which names its wand. A wand without spells is kept as one that does nothing."""
    gear = wand.get("name", "Wand")
    for spell in wand.get("spells", [{}]) or [{"name": gear, "does": "nothing"}]:
        name, does = spell.get("name", "Spell"), spell.get("does", "damage")
        effect = spell.get("effect")
        if does in ("buff", "hex") and not effect:
            effect = {"name": name, "lasts": "turns"}
        action = {
            "name": name,
            "aim": "" if does == "nothing" else "anyone",
            "range": spell.get("range"),
            "roll": {"damage": "dodge", "hex": "dodge", "mental": "clarity"}.get(does, "difficulty"),
            "does": does,
            "dice": spell.get("dice", 3),
            "effect": effect and effect | {"is": "entwined/effect"},
            "wand": True,
        }
        yield _action(action) | {"gear": gear}


def _action(action: Raw) -> Raw:
    """Return the power that does what one of format 2's actions did."""
    does, count, roll = action.get("does", ""), action.get("dice", 0), action.get("roll", "difficulty")
    amounts = {
        "damage": _result("damage"),
        "mental": _result("damage", type="sanity"),
        "heal": _result("heal"),
    }
    others = {"leave": _result("leave"), "rearm": _result("lift", effect="Disarmed")}
    results = [amounts[does] | {"dice": f"{count}d6"}] if does in amounts and count else []
    if does == "heal" and not count:
        # It heals nothing, but is still priced as healing (E12).
        results.append(amounts[does])
    results += [others[does]] if does in others else []
    if effect := action.get("effect"):
        results.append(_result("give", effect=effect, to="user" if action.get("on_actor") else "caught"))
    power = {
        "name": action["name"][:_LONGEST_NAME],
        "results": results,
        "kind": "wand" if action.get("wand") else "attack" if does == "damage" else "manoeuvre",
        "aim": {"": "self", "square": "square"}.get(action.get("aim", ""), "unit"),
        "range": action.get("range", 1),
    }
    if does in ("damage", "mental") and not count:
        power["price"] = "major"
    if roll == "none":
        return power
    return power | {
        "check": True,
        "against": roll,
        "skill": "" if action.get("wand") else action.get("skill") or "none",
    }


def _held(held: Raw) -> Raw:
    using, action = held.get("using"), held["action"]
    if not using:
        power, target = _action(action), held.get("target", "")
        if action.get("does") == "alter":
            power["results"] = [_result("alter", change=held.get("change") or "door")]
        for result in power["results"]:
            if result["is"] == "result/give" and result["effect"].get("mark"):
                result["effect"] = result["effect"] | {"about": target if action.get("on_actor") else held["by"]}
        using = {
            "power": power,
            "targets": [target] if target else [],
            "at": held.get("at"),
            "plain": not action.get("wand"),
        }
    return _without(held, "action", "target", "at", "change") | {"using": using}
