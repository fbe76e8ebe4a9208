"""Each event says in its fields what its sentence says, and a log of format 1 keeps all that it held."""

import gzip
import json

import pytest

import engine
from engine import ChangeHp, Configure, EndTurn, Move, entwined, mage_wars
from engine.commands.edit_units import Hide
from engine.model import events
from engine.model.scale import SQUARES
from engine.model.trigger_words import circumstance
from engine.model.triggers import Circumstance
from engine.powers import Give, Power, Use
from tests.support import FIXTURES, GAMES, fighting, module_of, strike


def latest(fight, kind):
    (event,) = [event for event in fight.latest_events if type(event) is kind]
    assert event in engine.load(engine.save(fight)).latest_events
    return event


@pytest.mark.parametrize("game", GAMES)
def test_a_move(game):
    moved = latest(fighting(game).do(Move("a", (0, 2))), events.Moved)
    assert (moved.unit, moved.route, moved.audience) == ("a", ((0, 0), (0, 1), (0, 2)), "everyone")


@pytest.mark.parametrize("game", GAMES)
def test_a_blow_that_fells_and_one_that_misses(game):
    fight = fighting(game).do(engine.Edit("b", hp=4)).do(Configure(real_dice=True))
    struck = fight.do(strike(game, "a", "b"), [20, 2, 9])
    hit, damaged, fell = (latest(struck, kind) for kind in (events.Hit, events.Damaged, events.Fell))
    assert (hit.unit, hit.target, fell.unit) == ("a", "b", "b")
    assert (damaged.unit, damaged.amount, damaged.capped, damaged.flash, damaged.tone) == ("b", 4, True, "−4", "bad")
    missed = latest(fight.do(strike(game, "a", "b"), [2, 20]), events.Missed)
    assert (missed.units, missed.flash) == (("a", "b"), "miss")


@pytest.mark.parametrize("game", GAMES)
def test_the_gms_healing_is_for_the_gm_but_players_see_the_unit_rise(game):
    fight = fighting(game).do(engine.Edit("b", hp=0)).do(ChangeHp(["b"], 5))
    healed, revived = latest(fight, events.Healed), latest(fight, events.Revived)
    assert (healed.amount, healed.by_gm, healed.audience, revived.audience) == (5, True, "gm", "everyone")
    assert engine.players_view(fight).log == (revived.text,)


@pytest.mark.parametrize("game", GAMES)
def test_rolls_rounds_turns_and_the_outcome(game):
    fight = fighting(game)
    rolls = [event for event in fight.log if isinstance(event, events.Rolled)]
    assert [(roll.unit, roll.total - rolls[-1].total) for roll in rolls] == [("a", 2), ("b", 1), ("c", 0)]
    fight = fight.do(EndTurn("a")).do(EndTurn("b")).do(EndTurn("c"))
    assert (latest(fight, events.RoundBegan).round, latest(fight, events.TurnBegan).unit) == (2, "a")
    assert latest(fight.do(ChangeHp(["b", "c"], -99)), events.Decided).outcome == "party"


@pytest.mark.parametrize("game", GAMES)
def test_overrides_and_hidden_units_are_for_the_gm(game):
    assert latest(fighting(game).do(Move("b", (1, 1)), force=True), events.Overridden).audience == "gm"
    assert latest(fighting(game).do(Hide(["a"])).do(Move("a", (0, 1))), events.Moved).audience == "gm"


@pytest.mark.parametrize("game", GAMES)
def test_an_effect_ends(game):
    fight = fighting(game).do(engine.AddEffect(["b"], module_of(game).Effect("Dazed", "turns", 1)))
    ended = latest(fight.do(EndTurn("a")).do(EndTurn("b")), events.EffectEnded)
    assert (ended.unit, ended.effect) == ("b", "Dazed")


def test_an_effect_is_gained_and_sanity_is_lost():
    rally = Power("Rally", (Give(mage_wars.Effect("Rallied")),), "ability", aim="self")
    fight = fighting("mage-wars", sheet={"repertoire": (rally,)}).do(Use("a", "Rally"))
    assert latest(fight, events.EffectGained).effect == "Rallied"
    fight = fighting("entwined").do(engine.AddEffect(["a"], entwined.Effect("Dread", sanity=-2)))
    lost = latest(fight.do(entwined.Begin("a")), events.StatChanged)
    assert (lost.stat, lost.change, lost.flash) == ("sanity", -2, "−2 sanity")


OLD = json.loads((FIXTURES / "format-1.inchmat.json").read_bytes())["encounters"]
ODD = json.loads(gzip.decompress((FIXTURES / "format-1.odd.json.gz").read_bytes()))


def in_format_1(event):
    fields = {name: getattr(event, name) for name in ("text", "detail", "rule", "flash")}
    fields |= {"kind": "" if event.kind == "deed" else event.kind, "secret": event.audience == "gm"}
    fields |= {"units": list(event.units), "route": [list(square) for square in getattr(event, "route", ())]}
    return {name: value for name, value in fields.items() if value}


@pytest.mark.parametrize("document", [*OLD, ODD["neutrals"], ODD["primed"]])
def test_a_log_of_format_1_loses_nothing(document):
    written = [event for step in (document["start"], *document["steps"]) for event in step["events"]]
    moments = engine.load(json.dumps(document)).moments
    assert [in_format_1(event) for moment in moments for event in moment.events] == written


def with_old_event(event):
    return json.dumps(OLD[0] | {"start": OLD[0]["start"] | {"events": [event]}})


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({"units": ["u1"], "flash": "−3"}, events.Damaged),
        ({"units": ["u1"], "flash": "+0"}, events.Damaged),
        ({"units": ["u1"], "flash": "+3", "kind": "gm", "secret": True}, events.Healed),
        ({"units": ["u1"], "flash": "−2 sanity"}, events.StatChanged),
        ({"units": ["u1", "u2"], "flash": "miss"}, events.Missed),
        ({"units": ["u1"], "flash": "fails"}, events.Missed),
        ({"units": ["u1"], "flash": "Prone"}, events.EffectGained),
        ({"units": ["u1"], "route": [[0, 0], [1, 0]]}, events.Moved),
        ({"units": ["u1", "u2", "u3"], "kind": "roll"}, events.TieBroken),
        ({"kind": "override", "secret": True}, events.Overridden),
        ({"kind": "outcome"}, events.Decided),
    ],
)
def test_an_event_of_format_1_takes_its_type_from_its_fields(fields, kind):
    event = engine.load(with_old_event({"text": "Words.", **fields})).log[0]
    assert (type(event), in_format_1(event)) == (kind, {"text": "Words.", **fields})


@pytest.mark.parametrize("fields", [{"kind": "song"}, {"units": 7}, {"units": [7]}, {"flash": 7}, {"colour": "red"}])
def test_a_damaged_event_of_format_1_is_refused(fields):
    with pytest.raises(engine.BadInput, match="damaged"):
        engine.load(with_old_event({"text": "Words.", **fields}))


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("fiend or undead", "it is fiend or undead"),
        ("Poisoned", "it is Poisoned"),
        ("Shield", "it is affected by Shield"),
        ("metal armor or light armor", "it is in metal armor or light armor"),
    ],
)
def test_a_tag_or_an_effect_is_said_as_a_gm_would(name, said):
    assert circumstance(Circumstance("has", name), SQUARES) == said
