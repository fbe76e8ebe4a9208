"""Translates the powers of a case. Like the runner, it holds no rule."""

from engine import powers


def sheet_fields(take, keys, game):
    """`keys` makes a `take` of a table."""
    refills, heals = take("refills", {}), take("heals", {})
    return {
        "repertoire": powers_of(take("powers", {}), keys, game),
        "counters": tuple(
            powers.Counter(name, count, refills.get(name, ""), heals.get(name, ""))
            for name, count in take("counters", {}).items()
        ),
        "traits": tuple(whole_effect(keys(table), keys, game) for table in take("traits", ())),
        "routines": tuple(routine(*each) for each in take("routines", {}).items()),
        "tags": tuple(take("tags", ())),
        "immune": tuple(take("immune", ())),
        "resists": resistances(take("resist", {})),
        "slots": take("slots", None),
    }


def resistances(table, only_if=()):
    return tuple(powers.Resistance(*each, only_if) for each in table.items())


def routine(name, parts):
    return powers.Routine(name, tuple(powers.Part(tuple(names), count) for count, *names in parts))


def circumstances(entries):
    """Each is a fact, or a table of a circumstance's fields."""
    return tuple(powers.Circumstance(**each if isinstance(each, dict) else {"fact": each}) for each in entries)


def powers_of(tables, keys, game):
    return tuple(power(name, keys(table), keys, game) for name, table in tables.items())


def trigger(take):
    when = take("when", None)
    return when and powers.Trigger(
        when, take("offered", False), circumstances(take("only_if", ())), take("at_start", False)
    )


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
        trigger=trigger(take),
        needs=circumstances(take("needs", ())),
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
    "concentration",
    "recharge",
    "hp_share",
    "higher",
    "higher_dice",
    "higher_targets",
    "long_range",
    "bonus",
    "style",
    "magical",
    "strikes",
    "contest",
    "ignores_cover",
    "flows",
    "by_hand",
    "shares",
    "level",
    "spread",
    "lengthy",
)


def result(take, keys, game):
    common = {"on": take("on", "hit"), "to": take("to", "caught"), "only_if": circumstances(take("only_if", ()))}
    common |= {key: take(key) for key in ("plus", "share", "option") if key in take.left}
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
        case "avert" if value is True:
            made = powers.Avert()
        case "halve" if value is True:
            made = powers.Halve()
        case "check":
            made = powers.Check(value)
        case "dispel":
            made = powers.Dispel(value)
        case "pace":
            made = powers.Pace(value)
        case "extra_action":
            made = powers.ExtraAction(value)
        case "extra":
            made = powers.ExtraDice(str(value))
        case "lift":
            made = powers.Lift(effect=value)
        case "effect" | "summon" | "zone" | "wall" | "counter" | "save":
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
            return powers.Give(effect=effect(take, keys, game), turns=str(turns))
        case "zone":
            return powers.LayZone(rounds=take("rounds", 0), effect=effect(take, keys, game))
        case "save":
            inner = {
                name: tuple(result(keys(each), keys, game) for each in take(name, ())) for name in ("failed", "passed")
            }
            return powers.Save(take("against", ""), take("difficulty"), half=take("half", False), **inner)
        case "wall":
            return powers.Wall(squares=take("squares"), window=take("window", False), rounds=take("rounds", 0))
        case "counter":
            return powers.ChangeCounter(counter=take("name"), by=str(take("by")))
    sheet = game.sheet(take("name"), keys({}), {"hp": take("hp", 100)})
    return powers.Summon(sheet=sheet, rounds=take("rounds", 0), count=take("count", 1))


def whole_effect(take, keys, game):
    made = effect(take, keys, game)
    take.done()
    return made


def effect(take, keys, game):
    changes = take("add", {}).items()
    added = (powers.Modifier(stat, **{"dice" if isinstance(by, str) else "by": by}) for stat, by in changes)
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
        "states",
        "ends_on_save",
        "save",
        "difficulty",
        "until_hurt",
        "hold",
        "until_attacked",
        "ends_with",
        "escape",
        "marks",
        "aura",
        "aura_for",
    )
    fields = {key: take(key) for key in plain if key in take.left}
    rolls = (each | {"only_if": circumstances(each.get("only_if", ()))} for each in take("rolls", ()))
    fields |= {"rolls": tuple(powers.RollModifier(**each) for each in rolls)}
    fields |= {"powers": powers_of(take("powers", {}), keys, game)}
    resists = resistances(take("resist", {}), circumstances(take("resist_if", ())))
    drained = (powers.Modifier(stat, less=amount) for stat, amount in take("less", {}).items())
    return game.effect(take, name=take("name"), modifiers=(*added, *scaled, *drained), resists=resists, **fields)


def use(take, keys, game):
    name, stunt = take("power"), take("stunt", None)
    return powers.Use(
        take("by"),
        name,
        **{
            key: take(key)
            for key in ("target", "targets", "at", "to", "caught", "keep", "paid_from", "option")
            if key in take.left
        },
        stunt=stunt and power(name, keys(stunt), keys, game),
    )


def effect_names(sheet):
    return {each.effect.name for power in sheet.repertoire for each in power.results if isinstance(each, powers.Give)}
