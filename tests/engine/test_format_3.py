"""Fights and links as release 3 stored them, with triggers, heights, scenery and heroes of the Fifth edition."""

import gzip
import json

import pytest

import engine
from engine.analysis.playing import played
from engine.formats import links
from tests.support import FIXTURES

FROZEN = FIXTURES / "format-3.played.json.gz"


def frozen():
    return json.loads(gzip.decompress(FROZEN.read_bytes()))


def facts(fight):
    """What a GM would miss if it were lost, at each step of the history."""

    def of_unit(unit):
        powers = [f"{each.name} {each.trigger.when if each.trigger else ''}" for each in unit.sheet.repertoire]
        effects = [each.name for each in unit.effects]
        return [unit.name, unit.hp, list(unit.at or ()), unit.altitude, unit.concentrating, effects, powers]

    def of_moment(moment):
        state = moment.state
        mat = [len(state.board.levels), len(state.board.decals), len(state.zones)]
        return [state.round, mat, [of_unit(unit) for unit in state.units.values()], [e.text for e in moment.events]]

    return [fight.cursor, [of_moment(moment) for moment in fight.moments]]


@pytest.mark.parametrize("number", range(8))
def test_a_fight_opens_with_its_whole_history_and_plays_on(number):
    stored = frozen()["fights"][number]
    fight = engine.load(stored["save"].encode())
    assert facts(fight) == stored["facts"] and fight.can_undo and fight.can_redo
    end = played(fight.state)
    assert end.outcome or end.round > fight.state.round


def test_links_open():
    stored = frozen()
    scenic, sparring = (engine.load(each["save"].encode()).state for each in stored["fights"][:2])
    assert links.from_fragment(stored["links"]["fight"]).state.units == sparring.units
    view = links.view_from_fragment(stored["links"]["view"])
    assert {unit.name for unit in scenic.party()} <= {figure.name for figure in view.figures}
    assert links.sheet_from_fragment(stored["links"]["sheet"]) in [unit.sheet for unit in sparring.units.values()]
