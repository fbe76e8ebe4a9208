"""The words that the table reads for conditions, effects and the odds of a save."""

import pytest

from engine import AddEffect, Configure, Move
from engine.analysis.odds import Odds, is_a_save
from engine.commands.edit_units import LiftNamed
from engine.model.summary import affected, effect_ended
from engine.powers import Damage, Power, Use
from engine.systems.any_game.fifth_edition import FIFTH_EDITION, condition
from tests.support import fighting
from ui.kit.numbers import odds_text


@pytest.mark.parametrize(
    ("name", "begins", "ends"),
    [
        ("Prone", "Wren is prone", "Wren is no longer prone."),
        ("Poisoned", "Wren is poisoned", "Wren is no longer poisoned."),
        ("Bless", "Wren is affected by Bless", "Bless ends on Wren."),
        ("Exhaustion", "Wren is affected by Exhaustion", "Exhaustion ends on Wren."),
        ("Temporary HP", "Wren has temporary HP", "Temporary HP ends on Wren."),
        ("Bleed", "Wren is affected by Bleed", "Bleed ends on Wren."),
    ],
)
def test_an_effects_name_is_an_adjective_or_a_noun(name, begins, ends):
    assert (affected("Wren", name), effect_ended("Wren", name)) == (begins, ends)


def test_a_condition_is_named_without_its_rules():
    fight = fighting("any-game").do(Configure(settings=FIFTH_EDITION))
    fight = fight.do(AddEffect(["a", "b"], condition("Restrained").but(lasts="always")))
    assert fight.log[-1].text == "A and B are restrained (until removed)."
    assert fight.plan(Move("a", (0, 1))).refusal.message == "A is restrained, and can't move."
    assert fight.do(LiftNamed(["a"], "Restrained")).log[-1].text == "A is no longer restrained."


@pytest.mark.parametrize(("save", "words"), [("half", "70% to fail · 9.0 damage"), ("", "70% hit · 9.0 damage")])
def test_a_saves_chance_is_to_fail(save, words):
    power = Power("Zap", (Damage("2d6"),), check=True, save=save)
    state = fighting("any-game", sheet={"repertoire": (power,)}).state
    assert odds_text(Odds(0.7, 9, 0), is_a_save(state, Use("a", "Zap", "b"))) == words
