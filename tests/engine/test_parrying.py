"""What the log and the dice show when a Mage Wars creature may raise its DV against a hit."""

import pytest

from engine import Add, AnswerNeeded, Fight, Recruit, Start, mage_wars, new_encounter
from engine.model.effects import Effect, Modifier
from engine.powers import Give, Power, Trigger
from engine.systems.mage_wars.deeds import Attack

RAISED = Effect("Parry", "next-turn", modifiers=(Modifier("dv", 10),))
PARRY = Power("Parry", (Give(effect=RAISED),), "deed", aim="self", trigger=Trigger("would-be-hit", offered=True))


def attacks(hit_roll, parries):
    """The attack's event, in each of some fights where the defender is asked."""
    for seed in range(40):
        orc = Recruit(mage_wars.Sheet("Orc", speed=40, av=30), "foes", at=(0, 0), id="orc")
        ash = Recruit(mage_wars.Sheet("Ash", hp=99, dv=20, repertoire=(PARRY,)), "party", at=(1, 0), id="ash")
        fight = Fight.of(new_encounter("mage-wars", seed=seed, hit_roll=hit_roll)).do(Add((orc, ash))).do(Start())
        try:
            fight.do(Attack("orc", "ash"))
        except AnswerNeeded as needed:
            (question,) = needed.questions
            step = fight.step(Attack("orc", "ash"), answers=[question.yes() if parries else question.no()])
            yield next(event for event in step.events if getattr(event, "contest", None))


@pytest.mark.parametrize("parries", [True, False])
@pytest.mark.parametrize("hit_roll", ["pools", "d20"])
def test_the_dice_on_show_give_the_verdict_and_have_the_parry_only_if_it_was_used(hit_roll, parries):
    events = list(attacks(hit_roll, parries))
    assert events and any(event.contest.verdict == "miss" for event in events) == parries
    for event in events:
        own, other = event.contest.own, event.contest.against
        assert (own.total + own.bonus > other.total + other.bonus) == (event.contest.verdict == "hit")
        if hit_roll == "pools":
            faces = sorted((number for _, number, mark in other.faces if mark != "again"), reverse=True)
            assert len(faces) == 2 + parries
            assert f"against {other.total} ({len(faces)}d12: {' '.join(map(str, faces))}) ·" in event.detail
        else:
            assert other.bonus == 20 + 10 * parries and f"+{other.bonus} DV" in event.detail
