"""What players are sent of a record follows from its fields' own declarations."""

from typing import Annotated

import pytest

import engine
from engine.kernel.game import TITLES, game_named
from engine.model.fields import UnitId
from engine.model.units import Unit
from engine.records import Field, Own, Public, Record
from engine.records.codec import encode
from engine.records.record import TAGGED, Audience
from engine.records.schema import shapes
from engine.records.secrecy import redacted
from engine.seats.snapshot import snapshot_of
from tests.support import fighting


class Part(Record):
    giver: Public[UnitId] = ""
    plan: str = ""


class Whole(Record):
    wounds: Public[Annotated[int, Field("Wounds")]] = 0
    potions: Own[int] = 0
    diary: str = ""
    parts: Public[tuple[Part, ...]] = ()
    targets: Own[tuple[UnitId, ...]] = ()


WHOLE = Whole(1, 2, "ambush", (Part("seen", "flee"), Part("unseen")), ("seen", "unseen"))


def test_a_field_that_declares_nothing_is_secret_at_any_depth():
    parts = (Part("seen"), Part())
    assert redacted(WHOLE, Audience.OWN_SIDE, {"seen"}) == Whole(1, 2, "", parts, ("seen",))
    assert redacted(WHOLE, Audience.EVERYONE, {"seen"}) == Whole(1, parts=parts)
    assert shapes(Whole)["wounds"].field.label == "Wounds"


def test_a_record_without_secrets_stays_the_identical_object():
    plain = Whole(1, 2)
    assert redacted(plain, Audience.OWN_SIDE) is plain
    assert redacted(WHOLE, Audience.EVERYONE) is redacted(WHOLE, Audience.EVERYONE)


def _reachable(kind, audience, found):
    for each in (kind, *(other for other in TAGGED.values() if issubclass(other, kind))):
        if each not in found and each.__module__.startswith("engine."):
            found.add(each)
            for shape in shapes(each).values():
                inner = shape.item if shape.kind in ("list", "map") else shape
                if shape.audience >= audience and inner.kind == "record":
                    _reachable(inner.record, audience, found)
    return found


@pytest.mark.parametrize("audience", [Audience.OWN_SIDE, Audience.EVERYONE])
def test_every_field_that_is_withheld_has_a_default_to_send_instead(audience):
    games = [game_named(key) for key in TITLES]
    roots = [Unit, engine.Board, *(kind for game in games for kind in (game.turn, game.settings))]
    for kind in set().union(*(_reachable(root, audience, set()) for root in roots)):
        withheld = {name for name, shape in shapes(kind).items() if shape.audience < audience}
        assert withheld <= kind.DEFAULTS.keys(), kind


def test_a_new_field_of_a_sheet_does_not_reach_a_seat():
    class Sheet(engine.mage_wars.Sheet):
        true_name: str = ""

    fight = fighting("mage-wars")
    state, moment = fight.state, fight.moments[-1]
    units = {**state.units, "a": state.units["a"].but(sheet=Sheet("A", true_name="Rumpel"))}
    snapshot = snapshot_of(engine.Fight((moment.but(state=state.but(units=units)),)))
    assert snapshot.units["a"].name == "A" and "Rumpel" not in str(encode(snapshot))
