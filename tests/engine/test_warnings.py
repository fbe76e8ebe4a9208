"""A senseless target warns (T24), and a refusal does not swallow the warning."""

import pytest

import engine
from engine import entwined, mage_wars
from engine.powers import Damage, Give, Heal, Modifier, Power, Use
from engine.systems.entwined import Act
from tests.support import arena, module_of, started, strike

MAGE = mage_wars.Sheet(
    "A",
    speed=5,
    repertoire=(
        Power("Bolt", (Damage("2d6"),)),
        Power("Hex", (Give(mage_wars.Effect("Hex", modifiers=(Modifier("av", -2),))),)),
        Power("Mend", (Heal("2d6"),)),
        Power("Fire", (Damage("2d6"),), "memory"),
        Power("Ball", (Damage("2d6"),), aim="square", range=3, area="circle", area_size=1),
        Power("Glow", (Heal("2d6"),), aim="square", area="circle", area_size=1),
    ),
)
WITCH = entwined.Sheet("A", combat_magic=1, repertoire=(Power("Bolt", (Damage("3d6"),), "wand", check=True),))


def crowd(game):
    """Beside A are a foe, a friend, a fallen foe and a bystander. Far off are another foe and another friend."""
    sheet = module_of(game).Sheet
    places = {"foe": (0, 1), "pal": (1, 0), "corpse": (2, 1), "cow": (1, 2), "far": (9, 9), "scout": (9, 8)}
    sides = {"pal": "party", "scout": "party", "cow": "neutral"}
    others = {key: (sheet(key.title(), **slow(game)), sides.get(key, "foes"), at) for key, at in places.items()}
    fight = arena(game, a=(MAGE if game == "mage-wars" else WITCH, "party", (1, 1)), **others)
    return started(fight, *range(19, 12, -1)).do(engine.ChangeHp(["corpse"], -30))


def wounded(game):
    return crowd(game).do(engine.ChangeHp(["a", "pal", "cow", "foe", "far", "scout"], -1))


def slow(game):
    return {"speed": 5} if game == "mage-wars" else {}


@pytest.mark.parametrize(
    ("game", "deed"),
    [
        ("mage-wars", strike("mage-wars", "a", "")),
        ("mage-wars", Use("a", "Bolt")),
        ("mage-wars", Use("a", "Hex")),
        ("entwined", strike("entwined", "a", "")),
        ("entwined", Act("a", "spell Bolt")),
        ("entwined", Act("a", "poison")),
        ("entwined", Act("a", "improvise", does=("damages",))),
    ],
)
def test_harm_aimed_at_anyone_but_a_standing_enemy_warns(game, deed):
    fight = crowd(game)
    plans = {target: fight.plan(deed.but(target=target)) for target in ("foe", "a", "pal", "corpse", "cow")}
    assert not any(plan.refusal for plan in plans.values())
    assert {target: plan.warning for target, plan in plans.items()} == {
        "foe": "",
        "a": "A is aiming at themselves.",
        "pal": "Pal is on A's own side.",
        "corpse": "Corpse is already at 0 HP.",
        "cow": "Cow is a non-combatant.",
    }


@pytest.mark.parametrize(("game", "deed"), [("mage-wars", Use("a", "Mend")), ("entwined", Act("a", "heal"))])
def test_help_aimed_at_an_enemy_warns(game, deed):
    warnings = [wounded(game).plan(deed.but(target=target)).warning for target in ("a", "pal", "cow", "foe")]
    assert warnings == ["", "", "", "Foe is an enemy of A."]


def test_an_area_that_heals_an_enemy_warns():
    assert wounded("mage-wars").plan(Use("a", "Glow", at=(9, 9))).warning == "Glow helps the enemy too: Far."


def refused(fight, command):
    with pytest.raises(engine.Refused) as caught:
        fight.do(command)
    assert caught.value.warning == fight.plan(command).warning and caught.value.warning in str(caught.value)
    return caught.value.refusal.code, caught.value.warning


def test_a_refusal_comes_with_the_warning():
    fight = crowd("mage-wars")
    own_side = "Ball catches the caster's own side: Scout."
    assert refused(fight, Use("a", "Ball", at=(9, 9))) == ("out-of-range", own_side)
    assert refused(fight.do(engine.EndTurn("a")), Use("a", "Ball", at=(9, 9))) == ("not-your-turn", own_side)
    casting = fight.do(Use("a", "Fire", "foe"))
    assert refused(casting, mage_wars.Attack("a", "far")) == ("out-of-range", "This abandons Fire.")
    assert refused(crowd("entwined"), strike("entwined", "a", "scout")) == ("out-of-range", "Scout is on A's own side.")


def test_going_on_with_a_cast_warns_only_once_its_target_has_fallen():
    fight = crowd("mage-wars").do(Use("a", "Fire", "pal"))
    assert fight.plan(Use("a", "Fire", "pal")).warning == ""
    fallen = fight.do(engine.ChangeHp(["pal"], -30))
    assert fallen.plan(Use("a", "Fire", "pal")).warning == "Fire is aimed at nobody who still stands."
