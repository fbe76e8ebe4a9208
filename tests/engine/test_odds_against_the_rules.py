"""Shown odds against the whole rules, played down every roll with no short cut, among traps and other units."""

import random
from collections import Counter
from functools import cache

import pytest

import engine
from engine import any_game, dice, entwined, mage_wars
from engine.analysis.odds import odds
from engine.board import Template
from engine.commands.props import PutProp
from engine.kernel.game import game_of
from engine.kernel.step import QuietStep, Roll
from engine.model.props import Trap
from engine.powers import Damage, Give, Heal, Lift, Modifier, Power, Pull, Push, Resistance, Summon, Teleport, Use
from engine.rules.falling import bring_down
from engine.rules.powers.sense import nonsense
from engine.systems.entwined import landing

GAMES = ("mage-wars", "entwined", "any-game")
# Smaller dice in place of those of checks keep the tree of rolls small. Odds are given the same ones.
SMALL = {"1d30": "1d2*9-8"}


class Replay(QuietStep):
    """Rolls the totals in `chosen`, and then the lowest. It declines every offer, as odds do."""

    sets_off = True

    def __init__(self, state, chosen):
        super().__init__(state)
        self.chosen, self.made, self.chance = chosen, [], 1.0

    def roll(self, unit, purpose, notation, cause=None):
        weights = list(dice.parse(notation).weights.items())
        index = self.chosen[len(self.made)] if len(self.made) < len(self.chosen) else 0
        self.made.append((index, len(weights)))
        self.chance *= weights[index][1] / sum(ways for _, ways in weights)
        return Roll(weights[index][0])


def every_outcome(state, deed, most=400):
    """The chance of each HP for each unit, or None if there are more than `most` ways to roll."""
    found, chosen, plan = {key: Counter() for key in state.units}, [], deed.plan(state)
    for _ in range(most):
        step = Replay(state, chosen)
        deed.resolve(step, plan)
        if held := getattr(step.state.play, "held", ()):
            landing.land(step, held, held=True)
        elif state.game == "mage-wars":
            game_of(state).powers.land_now(step, deed.by, "")
        bring_down(step, [(unit, step.unit(key)) for key, unit in state.units.items()])
        for key in found:
            found[key][min(step.unit(key).hp, step.unit(key).full_hp)] += step.chance
        while step.made and step.made[-1][0] + 1 == step.made[-1][1]:
            step.made.pop()
        if not step.made:
            return found
        chosen = [index for index, _ in step.made]
        chosen[-1] += 1
    return None


@pytest.fixture
def small_dice(monkeypatch):
    from engine.analysis import odds as counting

    parse = dice.parse
    monkeypatch.setattr(dice, "parse", lambda text: parse(SMALL.get(text, text)))
    monkeypatch.setattr(counting, "_totals", cache(counting._totals.__wrapped__))


def effect(rng, game):
    fields = rng.choice(
        (
            {"modifiers": tuple(Modifier(stat, rng.choice((-9, 9))) for stat in game.stats if stat != "speed")},
            {"boons": (rng.choice(("hits", "evades", "undying")),)},
            {"resists": (Resistance("", rng.choice((-100, 50))),)},
            {"shield_dice": "1d2"},
        )
    )
    lasts = rng.choice(("fight", "fight", "next-turn"))
    return game.effect(rng.choice(("Hex", "Ward")), lasts, until_attack=rng.random() < 0.3, **fields)


def result(rng, game, kinds):
    return {
        Damage: lambda: Damage(rng.choice(("3", "1d2*4", "1d2"))),
        Heal: lambda: Heal(rng.choice(("2", "1d2*3"))),
        Give: lambda: Give(effect(rng, game), rng.choice(("", "", "1d2-1"))),
        Lift: lambda: Lift("Hex"),
        Push: lambda: Push(rng.randint(1, 2)),
        Pull: lambda: Pull(rng.randint(1, 2)),
        Teleport: Teleport,
        Summon: lambda: Summon(game.sheet("Imp")),
    }[rng.choice(kinds)]()


def power(rng, game):
    kinds = (Damage, Damage, Damage, Give, Give, Push, Push, Pull, Heal, Lift, Teleport, Summon)
    while True:
        results = (
            result(rng, game, kinds).but(
                on=rng.choice(("hit", "hit", "hit", "miss", "always")),
                to=rng.choice(("caught", "caught", "caught", "caught", "target", "others", "user")),
            )
            for _ in range(rng.randint(1, 3))
        )
        made = Power(
            "Blast",
            tuple(results),
            rng.choice(list(game.powers.kinds)),
            aim=rng.choice(("unit", "unit", "unit", "self", "square")),
            count=rng.randint(1, 4),
            beams=rng.random() < 0.5,
            area=rng.choice(("none", "none", "circle", "cone")),
            check=rng.random() < 0.6,
        )
        if game.powers.saves and made.check:
            made = made.but(save=rng.choice(("", "half", "avoid")), difficulty=2)
        if not nonsense(game, made):
            return made


def sheet(rng, key):
    hp = rng.choice((4, 9, 30))
    if key == "mage-wars":
        blade = mage_wars.Weapon(dice="1d2")
        return mage_wars.Sheet("U", hp, av=5, dv=rng.choice((5, 15)), main=blade, attack_dice="1d2", defence_dice="1")
    if key == "entwined":
        return entwined.Sheet("U", hp, combat_magic=1, armour=rng.randint(0, 1))
    return any_game.Sheet("U", hp, attack=0, defence=2)


def skirmish(rng, key):
    """Four units and some traps, packed on a small mat, and a power that the unit whose turn it is uses there."""
    squares = rng.sample([(x, y) for x in range(5) for y in range(3)], 15)
    rules = {"dice": "1d3", "order": "hand"} if key == "any-game" else {}
    state = engine.new_encounter(key, board=engine.Board(5, 3), seed=rng.getrandbits(30), **rules)
    game, sides = game_of(state), ("party", "foes", "foes", "party")
    recruits = [engine.Recruit(sheet(rng, key), side, squares.pop()) for side in sides]
    fight = engine.Fight.of(state).do(engine.Add(recruits)).do(engine.Start())
    units, by = list(fight.state.units), fight.state.active[0]
    for _ in range(rng.choice((0, 0, 2, 5))):
        results = tuple(result(rng, game, (Damage, Damage, Give, Push, Teleport)) for _ in range(rng.randint(1, 2)))
        trap = Trap(squares.pop(), results=results, repeats=rng.random() < 0.5, leads_to=rng.choice(squares))
        fight = fight.do(PutProp(trap))
    for _ in range(rng.randint(0, 3)):
        borne = effect(rng, game)
        borne = borne if borne.shield_dice else borne.but(aura=rng.choice((0, 0, 2)), aura_for="all")
        fight = fight.do(engine.AddEffect([rng.choice((by, *units))], borne))
    if rng.random() < 0.2:
        fight = fight.do(engine.AddZone(engine.Zone(Template("circle", squares.pop(), 1), game.effect("Fire", hp=-2))))
    state = fight.state
    if key == "entwined" and rng.random() < 0.3:
        state = state.but(play=state.play.but(shared=(by,)))
    stunt = power(rng, game)
    targets = tuple(rng.choices(rng.sample(units, rng.randint(1, 2)), k=stunt.count))
    return state, Use(by, at=rng.choice(squares), targets=targets, stunt=stunt)


def compare(key, seeds, skirmish=skirmish, most=400):
    """How many odds were compared, and how many were not shown."""
    compared = withheld = 0
    for seed in seeds:
        state, use = skirmish(random.Random(f"{key} {seed}"), key)
        if use.plan(state).final or not (outcomes := every_outcome(state, use, most)):
            continue
        for unit in state.units.values():
            if (shown := odds(state, use, unit.id)) is None:
                withheld += unit.id in use.plan(state).caught
                continue
            compared += unit.id in use.plan(state).caught
            damage = sum(chance * (unit.hp - hp) for hp, chance in outcomes[unit.id].items())
            assert shown[1:] == pytest.approx((damage, outcomes[unit.id][0]), abs=1e-9), (seed, unit.id, use)
    return compared, withheld


@pytest.mark.parametrize("key", GAMES)
def test_odds_that_are_shown_are_those_of_the_rules(key, small_dice):
    compared, withheld = compare(key, range(150))
    assert compared > 100 and compared > 2 * withheld


def duel(key, blast, at=(3, 0), hp=30):
    sheet = {"mage-wars": mage_wars, "entwined": entwined, "any-game": any_game}[key].Sheet
    pair = (
        engine.Recruit(sheet("Ash", repertoire=(blast,)), "party", (0, 0), "a"),
        engine.Recruit(sheet("Orc", hp), "foes", at, "o"),
    )
    return engine.Fight.of(engine.new_encounter(key, seed=1)).do(engine.Add(pair))


def pit(at):
    return PutProp(Trap(at, "Pit", results=(Damage("20"),)))


def test_beams_that_push_count_the_pit_that_two_hits_reach():
    fight = duel("any-game", Power("Blast", (Push(1),), count=3, beams=True, check=True)).do(pit((5, 0)))
    one = odds(fight.state, Use("a", stunt=Power("One", (Push(1),), check=True), target="o"), "o").hit
    twice = one**3 + 3 * one**2 * (1 - one)
    assert odds(fight.state, Use("a", "Blast", "o"), "o").damage == pytest.approx(20 * twice)


def test_odds_follow_another_unit_that_may_clear_the_way_to_a_trap():
    fight = duel("any-game", Power("Wave", (Push(2),), aim="self", area="circle", area_size=4), (2, 0))
    fight = fight.do(engine.Add((engine.Recruit(any_game.Sheet("Rat"), "foes", (3, 0)),)))
    assert odds(fight.do(pit((3, 0))).state, Use("a", "Wave"), "o") == (1, 20, 0)
    assert odds(fight.do(pit((9, 0))).state, Use("a", "Wave"), "o") == (1, 0, 0)


@pytest.mark.parametrize("key", GAMES)
def test_twenty_beams_have_odds(key):
    fight = duel(key, Power("Rays", (Damage("1d6"),), count=20, beams=True, check=True))
    shown = odds(fight.state, Use("a", "Rays", "o"), "o")
    rolled = [fight.state.but(seed=seed) for seed in range(150)]
    left = [engine.Fight.of(state).do(Use("a", "Rays", "o"), force=True).state.units["o"].hp for state in rolled]
    assert shown.damage == pytest.approx(30 - sum(left) / len(left), abs=1.5)


def test_a_trap_that_throws_its_victim_into_another_is_counted_only_where_the_victim_still_stands():
    chute = Trap((4, 0), results=(Damage("1d2*30-20"), Teleport()), leads_to=(9, 9))
    fight = duel("any-game", Power("Shove", (Push(1),)), hp=40).do(PutProp(chute)).do(pit((9, 9)))
    assert odds(fight.state, Use("a", "Shove", "o"), "o") == pytest.approx((1, 35, 0.5))
    spikes = Trap((4, 0), results=(Teleport(), Damage("1d2")), leads_to=(9, 9))
    fight = duel("any-game", Power("Shove", (Push(1),))).do(PutProp(spikes)).do(pit((9, 9)))
    assert odds(fight.state, Use("a", "Shove", "o"), "o") == pytest.approx((1, 21.5, 0))
