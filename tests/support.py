"""Small fights, and the outside data that some tests use."""

from pathlib import Path

import engine

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
OUTSIDE = ROOT.parent / "shared" / "data"


def outside(name):
    import pytest

    if not (OUTSIDE / name).exists():
        pytest.skip(f"{name} is other people's data, which is not part of the project")
    return OUTSIDE / name


def arena(game, board=None, seed=0, **units):
    """Each unit is (sheet, side, square). They are not yet in a fight."""
    recruits = [engine.Recruit(sheet, side, at, id=key, off_mat=at is None) for key, (sheet, side, at) in units.items()]
    return engine.Fight.of(engine.new_encounter(game, board=board, seed=seed)).do(engine.Add(recruits))


def started(fight, *dice):
    """With these initiative dice, and the app rolling from then on."""
    return fight.do(engine.Configure(real_dice=True)).do(engine.Start(), dice).do(engine.Configure(real_dice=False))
