"""The log as it is read."""

import random

import pytest

from engine.board import Template
from engine.history.moments import Moment
from engine.history.reading import Caught, entries, worth_telling
from engine.model.events import Acted, Damaged, Fell, Hit, LeftToGm, TurnBegan, Used
from engine.model.throws import Contest, Throw
from engine.samples import sample
from engine.seats.log import latest_lines

STATE = sample("mage-wars").state
DICE = (Throw("a", "8d6", 30),)
BLAST = Used("A casts Fireball.", unit="a", areas=(Template("circle", (1, 1), 2),))
CLAW = Used("A uses Claw on B.", "0 of 1 left", unit="a", target="b")
HIT = Hit("A hits B with Claw.", "17", unit="a", target="b", contest=Contest("Claw", "hit", Throw("a", "1d20", 17)))


def save(unit, verdict="failure"):
    return Acted(f"{unit} saves.", unit=unit, contest=Contest("Dex save", verdict, Throw(unit, "1d20", 9)))


def hurt(unit, amount, rule="P7"):
    return Damaged(f"{unit} takes {amount}.", rule=rule, unit=unit, amount=amount, throws=DICE)


def read(*events):
    return entries(Moment(STATE, events))


def test_an_attack_is_one_line_which_keeps_what_is_left_of_the_power():
    reminder = LeftToGm("It may trip.", unit="a", power="Claw")
    assert worth_telling([CLAW, HIT]) == [HIT.but(detail="17 · 0 of 1 left")]
    assert [event.text for event in worth_telling([CLAW, reminder, HIT])] == [reminder.text, HIT.text]


@pytest.mark.parametrize("other", [{"text": "A uses Rage on B."}, {"unit": "c"}, {"audience": "gm"}])
def test_a_use_that_says_more_than_the_attack_is_kept(other):
    assert worth_telling([CLAW.but(**other), HIT]) == [CLAW.but(**other), HIT]


def test_an_area_has_a_row_for_each_unit_and_other_lines_follow_it():
    made, failed, keeps_concentration = save("b", "success"), save("c"), save("b")
    fell = Fell("c falls.", unit="c")
    area, rest = read(BLAST, made, failed, hurt("b", 15), keeps_concentration, hurt("c", 30), hurt("c", 2), fell)
    assert area.table == (Caught("b", made.contest, 15), Caught("c", failed.contest, 32, True))
    assert rest.event is keeps_concentration


@pytest.mark.parametrize("after", [[hurt("b", 3, "T15")], [HIT, hurt("b", 3)], [CLAW, hurt("b", 3)]])
def test_later_damage_is_not_counted_as_the_areas(after):
    area, *rest = read(BLAST, hurt("b", 5), hurt("c", 5), *after)
    assert [row.damage for row in area.table] == [5, 5]
    assert [entry.event for entry in rest] == after


def test_no_event_is_lost_or_told_twice():
    choose = random.Random(0).choice
    kinds = [BLAST, CLAW, HIT, save("b"), save("c"), hurt("b", 1), hurt("c", 2), TurnBegan("B's turn.", unit="b")]
    for _ in range(300):
        events = [choose(kinds) for _ in range(12)]
        told = [event.text for entry in read(*events) for event in (entry.event, *entry.folded)]
        assert sorted(told) == sorted(event.text for event in worth_telling(events))


def players_table(state, *events):
    return [(line.text, line.table) for line in latest_lines(state, [Moment(state, events)])]


def test_players_get_the_table_without_foes_rolls_or_a_sign_of_the_unseen():
    mage, hero, foe, hidden = (
        next(key for key, unit in STATE.units.items() if unit.name == name)
        for name in ("Maelis", "Kestrel", "Snik", "Old Vesna")
    )

    def blast(by, *caught):
        dice = (Throw(by, "8d6", 30),)
        return BLAST.but(unit=by), *map(save, caught), *(hurt(unit, 30).but(throws=dice) for unit in caught)

    rows = ("Kestrel", "9, failed", "30"), ("Snik", "failed", "30")
    assert players_table(STATE, *blast(mage, hero, foe)) == [(BLAST.text, (("Caught", "Dex save", "8d6: 30"), *rows))]
    assert players_table(STATE, *blast(foe, hero, foe)) == [(BLAST.text, (("Caught", "Dex save", "Damage"), *rows))]
    for seen in ([hero], [hero, foe]):
        assert players_table(STATE, *blast(mage, hidden, *seen)) == players_table(STATE, *blast(mage, *seen))
