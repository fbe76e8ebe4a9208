"""A third game, Shove, which proves that the core needs no change for one."""

from ui.desk import Desk
from ui.views.dock import dock

import engine
from engine.analysis.odds import odds
from engine.analysis.playing import play_out
from engine.analysis.tactics import Situation
from engine.commands.deeds import Deed
from engine.kernel import game
from engine.kernel.offers import Meter, Offer
from engine.kernel.plan import Plan, Refusal
from engine.model import state, units
from engine.rules.aiming import aim_refusals
from engine.rules.health import HpChange, change_hp
from engine.rules.turns import open_turn
from tests.support import arena


class Turn(state.Turn, tag="shove/turn"):
    breath: int = 1


class Push(Deed):
    target: str = ""

    def plan_in_turn(self, state, unit, turn):
        winded = () if turn.breath else (Refusal("winded", "S1", "Out of breath."),)
        return Plan(winded + aim_refusals(state, unit, self.target, 1), 1, "1 breath", "S1")

    def perform(self, step, plan):
        step.put_turn(self.by, game.current_turn(step.state, self.by).but(breath=0))
        change_hp(step, self.target, HpChange(step.roll(self.by, "push", "1d4").total, "S1"))


class Shove(game.Game):
    key, title, turn = "shove", "Shove", Turn

    def initiative(self, step, unit):
        return (unit.hp,)

    def fresh_turn(self, state, unit):
        return Turn(allowance=3)

    def open_slot(self, step, units):
        open_turn(step, units[0])

    def offers(self, state, unit):
        return [Offer("push", "Push", Push(unit.id), "hand", "foe", usual=True, range=1, power=2.5)]

    def meters(self, state, unit, turn):
        return [Meter("Breath", "pips", turn.breath, 1)]

    def bot(self, state, unit):
        situation, (offer,) = Situation(state, unit), self.offers(state, unit)
        aimed = situation.aim(offer, lambda foe: 1)
        return (
            aimed[0]
            if aimed
            else (not situation.can_reach(offer) and situation.close_in(offer)) or engine.EndTurn(unit.id)
        )


def test_it_is_played_saved_drawn_and_forecast(monkeypatch):
    monkeypatch.setitem(game.GAMES, "shove", Shove())
    fight = arena("shove", a=(units.Sheet("A", 40), "party", (0, 0)), b=(units.Sheet("B", 4), "foes", (4, 0))).do(
        engine.Start()
    )
    assert fight.plan(Push("a", "b")).refusal.code == "out-of-range"
    fight = engine.load(engine.save(fight.do(engine.Move("a", (3, 0)))))
    assert odds(fight.state, Push("a", "b"), "b") == (1, 2.5, 0.25)
    desk = Desk()
    desk.follow(fight.state, same_turn=False)
    assert "1 breath" in dock(fight.state, desk, "")
    assert play_out(fight.state).outcome == "party"
