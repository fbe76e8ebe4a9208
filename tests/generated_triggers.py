"""Random triggers, circumstances, saves, traits and routines, and encounters full of them. Standard library only."""

from typing import get_args

import engine
from engine import powers
from engine.board import Template
from engine.commands.flying import Hoist
from engine.kernel.fitness import unfit
from engine.kernel.game import game_of
from engine.model.effects import Bar, Boon, State
from engine.model.triggers import FACTS_OF_A_UNIT, Fact, When
from engine.rules.powers.sense import nonsense

from . import generated, generated_powers
from .generated_powers import NAMES, one_of, some

GAMES = ("mage-wars", "entwined", "any-game")
_AVERTIBLE = ("would-be-hit", "would-fall", "fails-save", "sees-cast")


def _rarely(rng, *values, usual=""):
    return rng.choice(values) if rng.random() < 0.2 else usual


def circumstance(rng, game):
    fact = rng.choice(get_args(Fact))
    types = game.damage.types
    names = {"power": ("Power 0",), "damage-type": types, "took": types, "save-against": NAMES}
    return powers.Circumstance(
        fact,
        rng.choice((names | {"has": (*NAMES, "undead")}).get(fact, ("",))),
        rng.randint(1, 2) if fact in ("size", "charged") else 0,
        rng.choice(("self", "other")) if fact in FACTS_OF_A_UNIT else "self",
        fact != "once" and rng.random() < 0.4,
    )


def circumstances(rng, game):
    return tuple(circumstance(rng, game) for _ in range(rng.choice((0, 0, 0, 1, 1, 2))))


def roll_modifier(rng, game):
    edges = ("fails", "critical", *("advantage", "disadvantage") * 2 * game.powers.has_advantage)
    return powers.RollModifier(
        one_of(rng, powers.RollModifier, "rolls"),
        rng.choice((0, -5, 2, 9)),
        _rarely(rng, "1d2", "-1d2"),
        _rarely(rng, "1d2", "2"),
        _rarely(rng, *edges),
        damage_from=_rarely(rng, "", "paid", "dealt"),
        only_if=circumstances(rng, game),
        critical_from=_rarely(rng, 0, 15, usual=0),
        dose=_rarely(rng, 1, 2, usual=0),
    )


def effect(rng, game, may_grant=True):
    made = generated_powers.effect(rng, game) if rng.random() < 0.4 else game.effect(rng.choice(NAMES))
    granted = (power(rng, game, f"Gift {number}", False) for number in range(rng.choice((0, 0, 1, 2)) * may_grant))
    return made.but(
        lasts=one_of(rng, game.effect, "lasts"),
        rolls=tuple(roll_modifier(rng, game) for _ in range(rng.choice((0, 1, 1, 2)))),
        states=some(rng, get_args(State)),
        powers=tuple(granted),
        modifiers=made.modifiers
        + _rarely(
            rng,
            (powers.Modifier("hp", percent=rng.choice((-50, 10))),),
            (powers.Modifier(rng.choice(game.stats), dice="-1d4"),),
            usual=(),
        ),
        resists=tuple(each.but(only_if=circumstances(rng, game)) for each in made.resists),
        ends_on_save=_rarely(rng, "start", "end"),
        until_hurt=rng.random() < 0.15,
        until_attacked=rng.random() < 0.15,
        ends_with=_rarely(rng, *NAMES),
        escape=_rarely(rng, "might") if game.powers.has_contests else "",
        difficulty=rng.choice((0, 12, 12)),
        bars=made.bars or _rarely(rng, *((bar,) for bar in get_args(Bar)[-2:]), usual=()),
        boons=made.boons or _rarely(rng, *((boon,) for boon in get_args(Boon)[-3:]), usual=()),
        hold=rng.random() < 0.15,
        aura=0 if made.shield or made.shield_dice else _rarely(rng, 1, 3, usual=0),
        aura_for=one_of(rng, game.effect, "aura_for"),
    )


def result(rng, game, may_grant, may_save=True):
    if may_save and rng.random() < 0.2:
        failed, passed = (tuple(result(rng, game, may_grant, False) for _ in range(n)) for n in (1, rng.randint(0, 1)))
        made = powers.Save("", rng.choice((5, 12, 20)), failed, passed, rng.random() < 0.5, _rarely(rng, "dealt"))
    elif rng.random() < 0.1:
        made = rng.choice((powers.Pace(100), powers.Pace(-50), powers.ExtraAction(), powers.BreakFree()))
    else:
        made = generated_powers.result(rng, game, may_summon=may_grant)
    if isinstance(made, (powers.Give, powers.LayZone)):
        made = made.but(effect=effect(rng, game, may_grant))
    if isinstance(made, (powers.Damage, powers.Heal)):
        made = made.but(plus=_rarely(rng, "paid", "dealt"), share=rng.choice((50, 100)))
    return made.but(only_if=circumstances(rng, game) if rng.random() < 0.3 else ())


def _triggered(rng, game, made):
    when = rng.choice(get_args(When))
    made = made.but(trigger=powers.Trigger(when, rng.random() < 0.5, circumstances(rng, game)))
    if when in _AVERTIBLE and rng.random() < 0.4:
        return made.but(results=(powers.Avert(),), uses=2, recharge=0, check=False, save="")
    if when == "is-hit" and rng.random() < 0.4:
        return made.but(results=(powers.Halve(),), aim="self", area="none", check=False, save="")
    if when == "hits" and rng.random() < 0.4:
        return made.but(results=(powers.ExtraDice("1d6"),), aim="self", area="none", check=False, save="")
    if rng.random() < (0.6 if when == "leaves-reach" else 0.1):
        return powers.Power(made.name, trigger=made.trigger, strikes=True)
    return made


def power(rng, game, name, may_grant=True):
    """More often than not, it has a trigger."""
    while True:
        made = generated_powers.power(rng, game, name, may_summon=False)
        made = made.but(
            results=tuple(result(rng, game, may_grant) for _ in range(rng.choice((1, 1, 2)))),
            per=one_of(rng, powers.Power, "per"),
            area=made.area if made.area == "none" else one_of(rng, powers.Power, "area"),
            concentration=rng.random() < 0.25,
            recharge=0 if made.uses else _rarely(rng, 5, usual=0),
            hp_share=_rarely(rng, 0, 10, 50, usual=0),
            long_range=_rarely(rng, 12, usual=0) if made.range else 0,
            bonus=_rarely(rng, -3, 3, usual=0),
            magical=rng.random() < 0.2,
            needs=circumstances(rng, game) if rng.random() < 0.15 else (),
            contest=_rarely(rng, "rolled", "passive") if made.check and game.powers.has_contests else "",
            by_hand=_rarely(rng, "It also sings."),
        )
        if made.costs and rng.random() < 0.5:
            made = made.but(higher=("gems",), higher_dice=rng.choice(("", "1d6")), higher_targets=rng.randint(0, 1))
        made = _triggered(rng, game, made) if rng.random() < 0.6 else made
        if not nonsense(game, made):
            return made


def sheet(rng, game):
    while True:
        own = tuple(power(rng, game, f"Power {number}") for number in range(rng.randint(1, 4)))
        names = [each.name for each in own if not each.trigger]
        parts = (powers.Part(tuple(rng.sample(names, rng.randint(1, len(names)))), n) for n in (1, 2) if names)
        made = rng.choice(game.forms.starters).but(
            repertoire=own,
            counters=(powers.Counter("potions", 1, one_of(rng, powers.Counter, "refills")), powers.Counter("gems", 2)),
            traits=(effect(rng, game).but(name="Trait", bars=()),) if rng.random() < 0.4 else (),
            routines=(powers.Routine("Flurry", tuple(parts)),) if names and rng.random() < 0.4 else (),
            tags=some(rng, ("undead", "beast")),
            immune=some(rng, NAMES),
            flying=_rarely(rng, 6, usual=0),
            climbing=_rarely(rng, 3, usual=0),
        )
        if not unfit(game, made):
            return made


def settings(rng, state):
    """The encounter's settings with cover, flanking and common actions chosen at random."""
    game, chosen = game_of(state), state.settings
    actions = tuple(power(rng, game, f"Common {number}") for number in range(rng.choice((0, 0, 1))))
    # A summons that goes off by itself for every unit doubles them each round, up to the limit of units.
    actions = tuple(each for each in actions if not (each.trigger and each.has(powers.Summon)))
    if rng.random() < 0.4:
        actions += (powers.Power("Parting blow", trigger=powers.Trigger("leaves-reach", True), strikes=True),)
    if "flanking" in chosen.FIELDS and rng.random() < 0.4:
        return chosen.with_rules_of(engine.any_game.PRESETS["Fifth edition"])
    if "flanking" in chosen.FIELDS:
        chosen = chosen.but(flanking=one_of(rng, type(chosen), "flanking"))
    return chosen.but(cover=rng.random() < 0.5, actions=actions)


def zone(rng, state):
    game = game_of(state)
    sprung = power(rng, game, "Spikes", may_grant=False).but(trigger=powers.Trigger("enters"), strikes=False)
    template = Template("circle", generated.square(rng, state.board), rng.randint(0, 2))
    made = game.effect("Briars", powers=() if nonsense(game, sprung) else (sprung,))
    return engine.Zone(template, made, secret=rng.random() < 0.3)


def uneven(rng, board):
    """The board, now and then with some ledges."""
    for _ in range(rng.choice((0, 0, 0, 1, 3))):
        x, y = generated.square(rng, board)
        board = board.levelled(board.grid.box(x, y, rng.randint(1, 4), rng.randint(1, 4)), rng.choice((-1, 1, 1, 4)))
    return board


def encounter(rng, key=None):
    """Not yet started."""
    fight = generated.encounter(rng, key or rng.choice(GAMES))
    fight = fight.do(engine.Configure(settings=settings(rng, fight.state)))
    for unit in fight.state.units.values():
        fight = fight.do(engine.Edit(unit.id, sheet(rng, game_of(fight.state)).but(size=unit.size)))
    if rng.random() < 0.3:
        fight = fight.do(engine.AddZone(zone(rng, fight.state)))
    for unit in fight.state.units.values():
        if unit.sheet.flying and unit.at:
            fight = fight.do(Hoist(unit.id, rng.randint(1, 4)))
    return engine.Fight.of(fight.state.but(board=uneven(rng, fight.state.board)))


def command(rng, state):
    """Any command of `generated.command`, or now and then one that bears on triggers."""
    if rng.random() < 0.9:
        return generated.command(rng, state)
    unit, game = rng.choice(list(state.units.values())), game_of(state)
    return rng.choice(
        (
            lambda: powers.LetGo(unit.id),
            lambda: powers.SetHabit(unit.id, f"Power {rng.randint(0, 3)}", rng.choice((None, True, False))),
            lambda: engine.AddEffect([unit.id], effect(rng, game)),
            lambda: engine.AddZone(zone(rng, state)),
            lambda: engine.Edit(unit.id, sheet(rng, game)),
        )
    )()
