"""Whatever is accepted can be saved, loaded, exported and imported again, at the limits too."""

import random

import pytest

import engine
from engine import Add, ChangeHp, Recruit, limits, mage_wars
from engine.commands.configuring import RollDice
from engine.commands.edit_map import Draw
from engine.formats import backups, links
from engine.powers import Damage, ExtraDice, Give, Power, Use
from tests import generated
from tests.pictures import png
from tests.support import GAMES, cast, fighting, lines, module_of


def comes_back(fight):
    data = engine.save(fight)
    return engine.load(data) == fight and backups.read(backups.write([data])).fights == (fight,)


def refusal_of(fight, command):
    with pytest.raises(engine.Refused) as refused:
        fight.do(command, force=True)
    return refused.value.refusal


@pytest.mark.parametrize("game", GAMES)
def test_a_fight_won_among_four_hundred_neutrals(game):
    villagers = Recruit(module_of(game).Sheet("Frightened villager of Oakham"), "neutral", count=400)
    fight = cast(game, squares=((0, 0), (1, 0))).do(Add([villagers])).do(engine.Start()).do(ChangeHp(["b"], -30))
    assert fight.log[-1].detail == "Non-combatants: 400 creatures survived."
    assert comes_back(fight.do(engine.Finish()).undo().undo())


def test_a_spell_primed_many_times():
    ability = Power("x" * 80, (ExtraDice("1"),), "on-spell")
    fight = fighting("mage-wars", sheet={"speed": 1_000, "repertoire": (ability, Power("Spell", (Damage("1"),)))})
    fight = fight.do(engine.Edit("b", mage_wars.Sheet("B", 500)))
    for _ in range(140):
        fight = fight.do(Use("a", ability.name))
    fight = fight.do(Use("a", "Spell", "b"))
    assert lines(fight)[-1] == "B takes 141 damage." and comes_back(fight)


def test_counters_at_their_limit():
    fight = fighting("mage-wars")
    status, turn = fight.state.units["b"].status, fight.state.turns["a"]
    fight = fight.do(engine.Edit("b", status=status.but(attacked=10**12)))
    fight = fight.do(engine.Edit("a", turn=turn.but(main_attacks=10**12))).do(mage_wars.Attack("a", "b"))
    assert fight.state.units["b"].status.attacked == fight.state.turns["a"].main_attacks == 10**12 + 1
    assert comes_back(fight)


def test_a_counter_that_would_pass_what_a_save_can_hold_is_refused():
    fight = engine.Fight.of(fighting("entwined").state.but(clock=2**53))
    assert "could not be saved" in refusal_of(fight, engine.EndTurn("a")).message


def test_a_door_that_would_cut_the_walls_past_their_limit_is_refused():
    walls = tuple((0, y, 10, y) for y in (1, 1.01, 1.02, 1.03, 1.04)) + ((20, 0, 20, 1),) * (limits.WALLS - 7)
    fight = engine.Fight.of(engine.new_encounter("mage-wars", board=engine.Board(walls=walls)))
    refusal = refusal_of(fight, Draw(portals=(engine.Portal((4, 1, 5, 1)),)))
    assert refusal.message == "That makes 50,004 walls, past the limit of 50,000."
    fight = fight.do(Draw(portals=(engine.Portal((4, 9, 5, 9)),)))
    assert engine.load(engine.save(fight)) == fight


def test_effects_stop_at_their_limit():
    curse = mage_wars.Effect("Curse")
    state = fighting("mage-wars", sheet={"repertoire": (Power("Spell", (Give(curse),)),)}).state
    fight = engine.Fight.of(state.but(units={**state.units, "b": state.units["b"].but(effects=(curse,) * 1_000)}))
    assert "limit of 1,000 effects" in refusal_of(fight, engine.AddEffect(["b"], curse)).message
    fight = fight.do(Use("a", "Spell", "b"))
    assert lines(fight)[1:] == ["Curse is not put on B, who has the limit of 1,000 effects."] and comes_back(fight)


@pytest.mark.parametrize("change", [{"name": ""}, {"seed": -1}, {"slot": 99}, {"mat": 1}, {"name": "\ud800"}])
def test_no_fight_is_made_of_a_state_that_could_not_be_loaded(change):
    with pytest.raises(engine.BadInput):
        engine.Fight.of(fighting("mage-wars").state.but(**change))


@pytest.mark.parametrize(
    "wall", [(0, 0, 1), (0, 0, 1, 5_001), (0, -(10**400), 1, 1), (0, float("nan"), 1, 1), (0, True, 1, 1), "abcd", None]
)
def test_one_bad_wall_among_many_is_named(wall):
    with pytest.raises(engine.BadInput, match="walls › 10 must be"):
        engine.new_encounter("entwined", board=engine.Board(walls=((0, 0, 1, 1),) * 9 + (wall, (0, 0, 1, 1))))


def test_a_save_that_grows_too_large_gives_up_old_history_and_then_refuses(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 40_000)
    fight = cast("mage-wars")
    for letter in "abcdefghijklmnop":
        fight = fight.do(engine.Edit("a", mage_wars.Sheet("A", notes=letter * 5_000)))
        assert comes_back(fight) and fight.can_undo
    assert fight.cursor < 7
    assert refusal_of(fight, Add([Recruit(fight.state.units["a"].sheet, count=9)])).code == "limit"


def test_a_rename_and_a_roll_keep_the_steps_that_can_be_redone():
    whole = fighting("mage-wars").do(engine.EndTurn("a"))
    fight = whole.undo().aside(RollDice("7"), 1).renamed("Ambush")
    assert fight.log[-1].text == "Rolled 7." and fight.redo().state == whole.state.but(name="Ambush")
    assert fight.at(0).state.name == "Ambush" and comes_back(fight)
    with pytest.raises(engine.BadInput, match="limit of 120"):
        fight.renamed("x" * 121)


def test_images_may_take_an_export_past_the_limit_of_other_files(monkeypatch):
    fight, images = cast("entwined"), {f"map-{n}": png(16) + bytes(9_000 + n) for n in range(3)}
    monkeypatch.setattr(limits, "FILE_BYTES", 20_000)
    data = backups.write([engine.save(fight)], images=images)
    assert len(data) > limits.FILE_BYTES and backups.read(data) == backups.Backup((fight,), images=images)
    with pytest.raises(engine.BadInput, match="cut short"):
        backups.read(data[:-99])
    with pytest.raises(engine.BadInput, match="Even without its images"):
        backups.write([engine.save(fight)] * 20)
    monkeypatch.setattr(limits, "EXPORT_BYTES", len(data) - 1)
    for attempt in (lambda: backups.write([engine.save(fight)], images=images), lambda: backups.read(data)):
        with pytest.raises(engine.BadInput, match="larger than the limit"):
            attempt()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(6))
def test_play_with_every_value_at_a_limit_comes_back_the_same(game, seed):
    rng = random.Random(seed)
    fight = generated.encounter(rng, game)
    for _ in range(50):
        command = (generated.extreme_edit if rng.random() < 0.4 else generated.command)(rng, fight.state)
        if not fight.plan(command).final:
            try:
                fight = fight.do(command, force=True)
            except engine.Refused as refused:
                assert refused.refusal.code == "limit"
    assert fight.cursor > 20 and comes_back(fight.undo())
    assert links.from_fragment(links.to_fragment(fight), 7).state == fight.state.but(seed=7, rolled=0)
