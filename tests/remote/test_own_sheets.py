"""What a seat is sent of its own heroes, and what it may change of them."""

import pytest

from engine.commands.edit_units import ChangeHp, Edit, Hide
from engine.limits import BadInput
from engine.model.powers import Counter
from engine.powers import Damage, Power, Summon
from tests.remote.network import Network
from tests.support import cast, fighting, module_of
from ui.remote.messages import PORTRAIT_BYTES, Noted, Pictured, Proposed, read_from_guest, text_of

GAMES = ["mage-wars", "entwined", "any-game"]


def seated(fight):
    network = Network(fight)
    return network, network.seat("Ann", "A")


def own_unit(device):
    (hero,) = device.status.heroes
    return (device.status.sheets if hero.is_away else device.snapshot).units[hero.unit]


def propose(device, **changes):
    device.ask(Proposed, device.status.heroes[0].key, own_unit(device).sheet.but(**changes))
    device.network.deliver()


@pytest.mark.parametrize("game", GAMES)
def test_a_hidden_hero_has_its_sheet_and_not_its_square(game):
    network, ann = seated(fighting(game))
    assert ann.status.sheets is None
    network.do(Hide(("a",)))
    assert (own_unit(ann).name, own_unit(ann).at) == ("A", None)


@pytest.mark.parametrize("game", GAMES)
def test_preparing_the_table_sends_a_seat_nothing(game):
    network, ann = seated(cast(game))
    network.host.may_show = lambda: False
    network.deliver()
    before = len(network.sent_to(ann))
    network.do(Edit("b", network.state.units["b"].sheet.but(name="Lurker", hp=99)))
    network.do(Edit("a", network.state.units["a"].sheet.but(notes="Cursed")))
    network.do(ChangeHp(("b",), -5))
    assert len(network.sent_to(ann)) == before and own_unit(ann).sheet.notes == ""


def test_the_sheet_stays_while_the_gm_prepares_an_encounter_without_the_hero():
    network, ann = seated(fighting("entwined"))
    other = cast("mage-wars")
    network.controller.open(other.do(Edit("a", other.state.units["a"].sheet.but(name="Stranger"))))
    network.deliver()
    assert (own_unit(ann).name, ann.status.sheets.game) == ("A", "entwined")


def test_the_request_says_all_that_would_change():
    network, ann = seated(fighting("any-game", sheet={"counters": (Counter("potions", 2), Counter("gold", 5))}))
    bolt = Power("Bolt", range=4, results=(Damage("9d9"),))
    propose(ann, defence=19, counters=(Counter("potions", 7),), repertoire=(bolt,), tags=("undead",))
    told = " | ".join(network.request.points)
    for words in ("AC: 10 → 19", "potions: ", "2 → 7", "removed: gold", "new: Bolt", "9d9", "none → undead"):
        assert words in told


def test_accepting_keeps_what_the_gm_has_changed_since():
    network, ann = seated(fighting("any-game"))
    propose(ann, defence=19, notes="The GM owes me", portrait="abc")
    network.do(Edit("a", network.state.units["a"].sheet.but(initiative=4, notes="Cursed")))
    network.answer()
    sheet = network.state.units["a"].sheet
    assert (sheet.defence, sheet.initiative, sheet.notes, sheet.portrait) == (19, 4, "Cursed", "")


def test_what_is_not_a_change_of_ones_own_hero_is_refused():
    network, ann = seated(fighting("any-game"))
    hero, sheet = ann.status.heroes[0].key, own_unit(ann).sheet
    for message, said in (
        ((Proposed, "B", sheet.but(hp=1)), "not yours"),
        ((Noted, "B", "Hello"), "not yours"),
        ((Proposed, hero, module_of("entwined").Sheet("A")), "another game"),
        ((Proposed, hero, sheet), "changes nothing"),
        ((Pictured, hero, "bm90IGEgcGljdHVyZQ=="), "not a PNG"),
    ):
        ann.ask(*message)
        network.deliver()
        assert said in ann.said and not list(network.host.requests)


def test_a_portrait_past_the_limit_is_not_read():
    with pytest.raises(BadInput, match="longer than the limit"):
        read_from_guest(text_of(Pictured("k" * 16, 1, "A", "A" * (PORTRAIT_BYTES * 4 // 3 + 4))))


def test_a_proposal_cannot_change_what_is_summoned_and_keeps_its_notes():
    cat = module_of("any-game").Sheet("Cat", notes="A spy")
    network, ann = seated(fighting("any-game", sheet={"repertoire": (Power("Call", (Summon(cat),), aim="square"),)}))
    (call,) = own_unit(ann).sheet.repertoire
    disguised = Summon(call.results[0].sheet.but(portrait="the-map"))
    propose(ann, repertoire=(call.but(results=(disguised,)),))
    assert not list(network.host.requests)
    propose(ann, repertoire=(call.but(results=(call.results[0].but(rounds=3),), text="Purrs"),))
    assert "Purrs" in " ".join(network.request.points)
    network.answer()
    (summon,) = network.state.units["a"].sheet.repertoire[0].results
    assert (summon.rounds, summon.sheet.notes) == (3, "A spy")
