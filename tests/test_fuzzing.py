import pytest

from tests.fuzzing import READERS, is_read


@pytest.mark.parametrize("reader", READERS)
def test_damaged_input_is_read_whole_or_refused_in_words(reader):
    assert {is_read(reader, seed) for seed in range(60)} == {True, False}
