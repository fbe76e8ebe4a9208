import pytest

from tests.browser.playing import play_to_victory


@pytest.mark.parametrize("sample", ["mage-wars", "entwined"])
@pytest.mark.parametrize("how", ["mouse", "touch", "keys"])
def test_a_sample_is_played_to_victory(visit, sample, how):
    play_to_victory(visit(sample, touch=how == "touch"), sample, how == "keys")
