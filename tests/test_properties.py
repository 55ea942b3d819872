import random

import pytest

from tests.fuzzing import PROPERTIES, random_text


@pytest.mark.parametrize("holds", PROPERTIES)
def test_no_crash_and_no_lost_text(holds):
    for seed in range(400):
        holds(random_text(random.Random(seed)))
