"""The log tells the change that was made (T1)."""

import pytest

import engine
from engine import ChangeHp, Configure, EndTurn, entwined, mage_wars
from engine.history.reading import entries
from engine.powers import Heal, Power, Use
from tests.support import GAMES, cast, fighting, lines, module_of, started


def hurt(fight, unit, hp):
    return fight.do(engine.Edit(unit, hp=hp))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("hp", "amount", "line", "flash"),
    [
        (30, 10, "B is already at full HP.", ""),
        (27, 10, "B regains 3 HP by the GM's hand.", "+3"),
        (10, 10, "B regains 10 HP by the GM's hand.", "+10"),
        (0, -5, "B is already at 0 HP.", ""),
        (2, -5, "B takes 5 damage by the GM's hand.", "−2"),
    ],
)
def test_the_gms_damage_and_healing(game, hp, amount, line, flash):
    event = hurt(fighting(game), "b", hp).do(ChangeHp(["b"], amount)).moments[-1].events[0]
    assert (event.text, event.flash) == (line, flash)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("hp", "each_turn", "line"),
    [(30, 5, "B is already at full HP."), (28, 5, "B regains 2 HP from Aura."), (3, -5, "B takes 5 damage from Aura.")],
)
def test_an_effect(game, hp, each_turn, line):
    fight = hurt(fighting(game), "b", hp).do(engine.AddEffect(["b"], module_of(game).Effect("Aura", hp=each_turn)))
    fight = fight.do(EndTurn("a"))
    assert line in lines(fight if game == "mage-wars" else fight.do(entwined.Begin("b")))


@pytest.mark.parametrize(("hp", "line"), [(30, "A is already at full HP."), (27, "A regains 3 HP.")])
def test_a_healing_spell(hp, line):
    mage = fighting("mage-wars", sheet={"repertoire": (Power("Mend", (Heal("8"),)),)})
    witch = fighting("entwined", sheet={"heal_dice": 2}).do(Configure(real_dice=True))
    assert line in lines(hurt(mage, "a", hp).do(Use("a", "Mend", "a")))
    assert line in lines(hurt(witch, "a", hp).do(entwined.Act("a", "heal", "a"), [30, 8]))


def test_a_blow_at_one_who_has_little_left():
    fight = hurt(fighting("mage-wars"), "b", 4).do(Configure(real_dice=True))
    fight = fight.do(mage_wars.Attack("a", "b"), [20, 1, 9])
    assert lines(fight)[1:] == ["B takes 9 damage.", "B is slain."]
    assert (fight.log[-2].amount, fight.log[-2].capped) == (4, True)
    read = [entry.event for entry in entries(fight.moments[-1])]
    assert [event.text for event in read if "B takes" in event.text] == ["B takes 9 damage and is slain."]
    assert not [event for event in read if event.text == "B is slain."]


def test_changes_that_land_together_add_up_to_what_happened():
    fight = started(cast("entwined", squares=((0, 0), (1, 0))), 9, 9).do(Configure(real_dice=True))
    fight = fight.do(entwined.Act("a", "heal", "a")).do(entwined.Act("b", "weapon Sword", "a"))
    fight = fight.do(EndTurn("a")).do(EndTurn("b"), [30, 6, 30, 1, 4])
    assert {"A regains 4 HP.", "A takes 4 damage."} <= set(lines(fight)) and fight.state.units["a"].hp == 30


@pytest.mark.parametrize(("by", "line"), [(5, "B is already at full sanity."), (-50, "B loses 20 sanity.")])
def test_sanity(by, line):
    fight = fighting("entwined").do(engine.AddEffect(["b"], entwined.Effect("Song", sanity=by))).do(EndTurn("a"))
    assert line in lines(fight.do(entwined.Begin("b")))
