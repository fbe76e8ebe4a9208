"""What an Entwined unit can do, and what it has left, for the page and the bots."""

from __future__ import annotations

from collections.abc import Iterator

from ... import dice
from ...commands.power_offers import (
    by_hand,
    further_offers,
    habit_offers,
    last_resorts,
    power_offers,
    reaction_meters,
    stunt_offer,
)
from ...kernel.offers import Ask, Badge, Meter, Offer
from ...model.state import Encounter
from ...model.summary import stat_name
from ...model.units import Unit
from ...records import cached
from ...rules.powers.results import Damage, Heal
from ...visibility.fog import is_shown, name_for_gm
from . import upkeep
from .actions import Action, actions_on, disarmed_by, listed_actions
from .budget import TAGS, minors_of
from .deeds import Act, Begin, StandUp, SwitchArmour, Wait
from .landing import entwined
from .powers import POWERS
from .rulings import CallLate, Inhibit, Promote, RollConsequence
from .sheet import Sheet
from .state import Turn, game_state_of, marks, open_turn_of, settings_of, sheet_of, status_of

_TAGGED = (Ask("what", "What is it?", "text"), Ask("does", "It…", "many", tuple(TAGS.items())))
_CHANGES = (
    ("door", "Open or shut a door"),
    ("difficult", "Make a square difficult"),
    ("solid", "Block a square"),
    ("open", "Clear a square"),
)
_ICONS = {
    "dodge": "shield",
    "rearm": "sword",
    "heal": "heart",
    "poison": "skull",
    "hide": "eye-off",
    "climb": "arrow-up",
    "descend": "arrow-down",
    "alter": "door-open",
    "call": "sparkles",
    "leave": "log-out",
}


def _offer(sheet: Sheet, by: str, key: str, action: Action) -> Offer:
    power = action.power
    attack, heals, skill = power.kind == "attack", key == "heal", POWERS.skill_of(power) if power.check else ""
    mean = sum(dice.parse(each.dice).mean for each in power.results if isinstance(each, (Damage, Heal)))
    weapon = "crosshair" if (power.range or 0) > 2 else "sword"
    notes = (action.gist, skill and f"rolls {stat_name(skill)}", f"range {power.range}" if power.range else "")
    return Offer(
        key=key,
        label=power.name,
        command=Act(by, key),
        icon=weapon if attack else _ICONS.get(key) or ("brain" if "clarity" in (power.against, skill) else "hand"),
        aim=action.aim,
        usual=attack or key in ("dodge", "rearm") or (heals and sheet.heal_dice > 1),
        note=" · ".join(filter(None, notes)),
        role="attack" if attack else "heal" if heals else "",
        range=power.range,
        power=mean,
    )


@cached
def action_offers(sheet: Sheet, by: str, disarmed: tuple[str, ...]) -> tuple[Offer, ...]:
    actions = actions_on(sheet, disarmed)
    # Disarmed, every weapon is the same bare hand.
    distinct = {action: name for name, action in reversed(actions.items())}
    return tuple(_offer(sheet, by, name, action) for name, action in actions.items() if distinct[action] == name)


def offers(state: Encounter, unit: Unit) -> Iterator[Offer]:
    turn = open_turn_of(state, unit.id) or Turn()
    if upkeep.unbegun(state, unit, turn):
        due = ", ".join(dict.fromkeys(effect.name for effect in upkeep.due(state, unit)))
        yield Offer("begin", "Begin", Begin(unit.id), "play", usual=True, supply=due)
    if marks(unit, "prone"):
        yield Offer("stand", "Stand up", StandUp(unit.id), "arrow-up", usual=True)
    listed = [offer for offer in action_offers(sheet_of(unit), unit.id, disarmed_by(unit)) if offer.key != "improvise"]
    own = sum(offer.key.startswith(("weapon ", "rearm")) for offer in listed)
    for offer in (*listed[:own], *power_offers(state, unit), *listed[own:], stunt_offer(unit)):
        if offer.key == "call":
            present = (other for other in state.units.values() if not other.left)
            others = (("", "Nobody"), *((other.id, name_for_gm(state, other)) for other in present))
            offer = offer.but(asks=(*_TAGGED, Ask("target", "Target", "one", others)), whose="asks")
        elif offer.key == "alter":
            offer = (
                offer.but(asks=(Ask("change", "How?", "one", _CHANGES),))
                if unit.at
                else offer.but(aim="", asks=_TAGGED[:1])
            ).but(whose="asks")
        yield offer
    yield from further_offers(state, unit, {power.name for power in listed_actions()})
    for name in (power.effect.name for power in sheet_of(unit).powers if not power.activated):
        label = f"{name} {'off' if marks(unit, f'armour {name}') else 'on'}"
        yield Offer(f"switch {name}", label, SwitchArmour(unit.id, name), "shield", usual=True, note="Armour power")
    yield Offer(
        "wait",
        "Wait",
        Wait(unit.id),
        "hourglass",
        "later",
        usual=not turn.begun,
        note="Act after which creature?",
        chancy=False,
    )


def rulings(state: Encounter, unit: Unit | None) -> Iterator[Offer]:
    if unit is None:
        if game_state_of(state).consequence_due and not state.outcome:
            yield Offer("consequence", "Roll a consequence", RollConsequence(), "dices", note="The wands entwined.")
            yield Offer("no-consequence", "No consequence", RollConsequence(skip=True), "x")
        return
    yield from last_resorts(state, unit)
    turn = open_turn_of(state, unit.id)
    if turn and turn.acted and not turn.took_major:
        yield Offer("promote", "Promote to major", Promote(unit.id), "chevrons-up")
        yield Offer("charge", "Promote and charge", Promote(unit.id, charge=True), "chevrons-up")
    if not CallLate(unit.id).plan(state).refusals:
        yield Offer("late", "Call the held cast late", CallLate(unit.id), "ban")
    for power in by_hand(unit.sheet.repertoire):
        if turn and power.kind == "wand" and turn.minors:
            late = Act(unit.id, f"spell {power.name}", late=True)
            yield Offer(f"late {power.name}", f"Late incantation: {power.name}", late, "ban", whose="gm")
    inhibited = status_of(unit).inhibited
    yield Offer("inhibit", "Free from inhibition" if inhibited else "Inhibit", Inhibit(unit.id, not inhibited), "lock")
    yield from habit_offers(unit)


def meters(state: Encounter, unit: Unit, turn: Turn) -> Iterator[Meter]:
    yield Meter("Major", "pips", int(turn.major), 1, rule="E11")
    yield Meter("or minor", "pips", turn.minors, max(turn.minors, minors_of(unit)), rule="E11")
    # The dock has room for only one of these.
    yield _sharers(state, unit) or _steps(state, unit, turn)
    yield from reaction_meters(state, unit)


def _sharers(state: Encounter, unit: Unit) -> Meter | None:
    """Return who shares this unit's turn, and whether they have ended theirs, or None if it acts alone."""
    shared = game_state_of(state).shared
    others = [state.units[key] for key in shared if key != unit.id and key in state.units]
    if unit.id not in shared or not others:
        return None
    items = [(name_for_gm(state, other), other.id not in state.turns) for other in others]
    if len(items) > 1:
        items = [(f"{len(items)} others", all(done for _, done in items))]
    return Meter("Shared with", "checks", items=tuple(items), rule="E18")


def _steps(state: Encounter, unit: Unit, turn: Turn) -> Meter:
    names = ("Begin", *map(str.title, settings_of(state).upkeep), "Move", "Armour", "Actions", "Rolls", "Damage", "End")
    if upkeep.unbegun(state, unit, turn):
        passed = 0
    else:
        holding = any(held.by == unit.id for held in game_state_of(state).held)
        passed = 4 if not turn.acted else 6 if turn.minors else 7 if holding else 9
    return Meter("Step", "steps", items=tuple((name, i < passed) for i, name in enumerate(names)), rule="E6")


def badges(state: Encounter, unit: Unit) -> Iterator[Badge]:
    game_state = game_state_of(state)
    for held in (held for held in game_state.held if held.by == unit.id):
        casts = entwined(state, game_state.held)
        word = "Late" if held.late else "Entwined" if held in casts else "Held"
        unseen = word == "Entwined" and not all(is_shown(state, state.units[other.by]) for other in casts)
        name = held.name
        yield Badge(f"{word}: {name}", "magic", "Lands when the shared turn ends", f"Held: {name}" if unseen else "")
    if status_of(unit).inhibited:
        yield Badge("Inhibited", "bad", "Only its upkeep runs", icon="circle-pause")
    if unit.id in game_state.charges:
        yield Badge("Charged", "bad", "Starts its next turn with a minor action taken", icon="zap")
    if sheet_of(unit).sanity and not status_of(unit).sanity:
        yield Badge("No sanity", "bad", "The GM decides what follows", icon="shell")
