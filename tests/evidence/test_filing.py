"""A floor under the share of paragraphs that go to the right mission."""

import pytest

from benchmarks.filing import filed


@pytest.mark.parametrize("internship", ["factory", "shop"])
def test_missions_that_run_side_by_side_are_told_apart(internship, tmp_path, encoders):
    right, _, count = filed(internship, tmp_path, encoders)
    assert right / count > 0.73
