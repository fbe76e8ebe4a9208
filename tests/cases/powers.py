"""Translates the powers of a case. Like the runner, it holds no rule."""

from engine import powers


def sheet_fields(take, keys, game):
    """`keys` makes a `take` of a table."""
    return {
        "repertoire": tuple(power(name, keys(table), keys, game) for name, table in take("powers", {}).items()),
        "counters": tuple(powers.Counter(*each) for each in take("counters", {}).items()),
        "resists": resistances(take("resist", {})),
        "slots": take("slots", None),
    }


def resistances(table):
    return tuple(powers.Resistance(*each) for each in table.items())


def power(name, take, keys, game):
    costs, radius = dict(take("costs", {})), take("area", None)
    made = powers.Power(
        name,
        tuple(result(keys(table), keys, game) for table in take("results")),
        price="free" if take("free", False) else take("price", ""),
        hp_cost=costs.pop("hp", 0),
        costs=tuple(powers.Cost(*each) for each in costs.items()),
        area="none" if radius is None else take("shape", "circle"),
        area_size=radius or 0,
        **{key: take(key) for key in PLAIN_KEYS if key in take.left},
    )
    take.done()
    return made


PLAIN_KEYS = (
    "kind",
    "while_fallen",
    "cooldown",
    "uses",
    "per",
    "aim",
    "count",
    "beams",
    "range",
    "catches",
    "check",
    "skill",
    "against",
    "save",
    "difficulty",
)


def result(take, keys, game):
    common = {"on": take("on", "hit"), "to": take("to", "caught")}
    key = next((key for key in take.left if key != "type"), "damage")
    value = take(key)
    match key:
        case "damage":
            made = powers.Damage(dice=str(value), type=take("type", ""))
        case "heal":
            made = powers.Heal(dice=str(value))
        case "heal_percent":
            made = powers.Heal(percent=value)
        case "revive_percent":
            made = powers.Revive(percent=value)
        case "refresh":
            made = powers.Refresh(count=value)
        case "push" | "pull":
            made = (powers.Push if key == "push" else powers.Pull)(squares=value)
        case "interrupt" if value is True:
            made = powers.Interrupt()
        case "teleport" if value is True:
            made = powers.Teleport()
        case "lift":
            made = powers.Lift(effect=value)
        case "effect" | "summon" | "zone" | "wall" | "counter":
            made = table_result(key, inner := keys(value), keys, game)
            inner.done()
        case _:
            # Put back, it fails as an unknown key.
            take.left[key] = value
    take.done()
    return made.but(**common)


def table_result(key, take, keys, game):
    match key:
        case "effect":
            turns = take("turns", "")
            return powers.Give(effect=effect(take, game), turns=str(turns))
        case "zone":
            return powers.LayZone(rounds=take("rounds", 0), effect=effect(take, game))
        case "wall":
            return powers.Wall(squares=take("squares"), window=take("window", False), rounds=take("rounds", 0))
        case "counter":
            return powers.ChangeCounter(counter=take("name"), by=str(take("by")))
    sheet = game.sheet(take("name"), keys({}), {"hp": take("hp", 100)})
    return powers.Summon(sheet=sheet, rounds=take("rounds", 0), count=take("count", 1))


def effect(take, game):
    added = (powers.Modifier(stat, by) for stat, by in take("add", {}).items())
    scaled = (powers.Modifier(stat, percent=percent) for stat, percent in take("percent", {}).items())
    plain = (
        "lasts",
        "hp",
        "damage",
        "damage_type",
        "healing",
        "bars",
        "boons",
        "shield",
        "shield_dice",
        "until_attack",
        "stacks",
    )
    fields = {key: take(key) for key in plain if key in take.left}
    return game.effect(
        take, name=take("name"), modifiers=(*added, *scaled), resists=resistances(take("resist", {})), **fields
    )


def use(take, keys, game):
    name, stunt = take("power"), take("stunt", None)
    return powers.Use(
        take("by"),
        name,
        **{key: take(key) for key in ("target", "targets", "at", "to", "caught", "keep") if key in take.left},
        stunt=stunt and power(name, keys(stunt), keys, game),
    )


def effect_names(sheet):
    return {each.effect.name for power in sheet.repertoire for each in power.results if isinstance(each, powers.Give)}
