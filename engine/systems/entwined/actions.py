"""The listed actions (E24), and those that a sheet adds."""

from __future__ import annotations

from collections.abc import Iterator

from ...model.effects import Effect as AnyEffect
from ...model.units import Unit
from .sheet import Effect, Sheet, Spell
from .state import Action, Tag, marks, sheet_of


def _mark(name: str, mark: str) -> Effect:
    return Effect(name, mark=mark)


def _guard(name: str, skill: str) -> Effect:
    return Effect(name, "next-turn", stat=skill, by=5, mark=skill)


_UNARMED = Action("Unarmed blow", "foe", 1, "dodge", "melee", "damage", 1, tags=("damages",))
_REARM = Action("Pick up weapon", roll="none", does="rearm")
_LISTED = {
    "dodge": Action("Dodge", skill="dodge", effect=_guard("Dodging", "dodge")),
    "defend": Action("Defend the mind", skill="clarity", effect=_guard("Guarded mind", "clarity")),
    "flank": Action("Flank", "foe", 1, "dodge", effect=_mark("Flanking", "flank"), on_actor=True),
    "disarm": Action("Disarm", "foe", 1, "dodge", "disarm", effect=_mark("Disarmed", "disarmed")),
    "tackle": Action("Tackle", "foe", 1, "dodge", "power", effect=_mark("Prone", "prone")),
    "poison": Action(
        "Poison", "foe", 1, "dodge", effect=Effect("Poisoned", "turns", 3, damage="1d6"), tags=("drains",)
    ),
    "frighten": Action("Frighten", "foe", None, "clarity", "unnerve", effect=_mark("Frightened", "frightened")),
    "draw": Action("Draw attention", "foe", None, "clarity", "aggro", effect=_mark("Provoked", "provoked")),
    "dominate": Action("Dominate a mind", "foe", None, "clarity", effect=_mark("Dominated", "dominated")),
    "read": Action("Read a mind", "foe", None, "clarity", effect=_mark("Mind read", "read")),
    "hide": Action("Hide", effect=_mark("Hiding", "hiding")),
    "climb": Action("Climb up", roll="none", effect=_mark("High ground", "ground")),
    "descend": Action("Climb down", roll="none", effect=_mark("Low ground", "ground")),
    "alter": Action("Alter the environment", "square", does="alter"),
    "call": Action("Call on a god or demon", range=None),
    "leave": Action("Leave combat", roll="none", does="leave", tags=("leaves",)),
    "improvise": Action("Improvise", range=None, roll="none"),
}


# What each does, for the list of actions.
GISTS = {
    "dodge": "+5 dodge until its next turn",
    "defend": "+5 clarity until its next turn",
    "flank": "+5 to its next attack on the target",
    "disarm": "the target is left with 1d6",
    "tackle": "the target is prone",
    "poison": "1d6 a turn for three turns",
    "hide": "hiding until it attacks",
    "alter": "changes a square or a door",
    "call": "the GM says what follows",
}


def effect_tags(effect: AnyEffect | None) -> Iterator[Tag]:
    if effect is None:
        return
    if any(each.stat == "damage" and (each.by or each.percent) for each in effect.all_modifiers):
        yield "changes-damage"
    if effect.harms:
        yield "drains"
    if effect.heals:
        yield "restores"


def _cast(spell: Spell) -> Action:
    effect = spell.effect or (Effect(spell.name, "turns") if spell.does in ("buff", "hex") else None)
    action = Action(spell.name, "friend", spell.range, skill="combat_magic", effect=effect, wand=True)
    tags = tuple(effect_tags(effect))
    match spell.does:
        case "damage" | "mental":
            roll = "dodge" if spell.does == "damage" else "clarity"
            return action.but(aim="foe", roll=roll, does=spell.does, dice=spell.dice, tags=("damages", *tags))
        case "heal":
            return action.but(does="heal", dice=spell.dice, tags=("restores", *tags))
        case "hex":
            return action.but(aim="foe", roll="dodge", tags=tags)
    return action.but(aim="friend" if spell.does == "buff" else "", tags=tags)


def _from_sheet(sheet: Sheet) -> Iterator[tuple[str, Action]]:
    for weapon in sheet.weapons:
        blow = _UNARMED.but(name=weapon.name, range=weapon.range, skill=weapon.skill, dice=weapon.dice)
        yield f"weapon {weapon.name}", blow
    for wand in sheet.wands:
        yield from ((f"spell {spell.name}", _cast(spell)) for spell in wand.spells)
    yield "heal", Action("Heal", "friend", sheet.heal_range, does="heal", dice=sheet.heal_dice, tags=("restores",))
    magics = [("weapon", weapon.magic) for weapon in sheet.weapons if weapon.magic]
    for source, effect in magics + [("armour", power.effect) for power in sheet.powers if power.activated]:
        key = f"{source}-magic {effect.name}"
        name = f"{source.title()} magic: {effect.name}"
        yield key, Action(name, effect=effect.but(mark=key), tags=tuple(effect_tags(effect)))
    yield from _LISTED.items()


def actions_of(unit: Unit) -> dict[str, Action]:
    """By the key that `Act` takes."""
    sheet, disarmed = sheet_of(unit), bool(unit.effects and marks(unit, "disarmed"))
    return sheet.recall((actions_of, disarmed), lambda: _actions(sheet, disarmed))


def _actions(sheet: Sheet, disarmed: bool) -> dict[str, Action]:
    actions = dict(_from_sheet(sheet))
    if disarmed:
        # A weapon's name still works, for the bare hand's 1d6.
        actions = {"rearm": _REARM} | actions | {name: _UNARMED for name in actions if name.startswith("weapon ")}
    return actions if sheet.weapons else {"weapon unarmed": _UNARMED} | actions
