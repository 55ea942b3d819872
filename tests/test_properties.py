import pytest
from hypothesis import given
from hypothesis import strategies as st

from AgentReact.prompts.skills import find_skill, skill_names
from tests.fuzzing import PROPERTIES, TEXTS

SPELLINGS = {"e": "eéèEÉ", "_": ["_", " ", "-", " _ "]}


@pytest.mark.parametrize("holds", PROPERTIES)
@given(text=TEXTS)
def test_no_crash_and_no_lost_text(holds, text):
    holds(text)


@given(st.sampled_from(skill_names()), st.data())
def test_a_skill_is_found_in_any_spelling_and_only_by_its_name(name, data):
    spelt = "".join(data.draw(st.sampled_from(SPELLINGS.get(letter, letter + letter.swapcase()))) for letter in name)
    assert find_skill(f" {spelt}")[0] == name
    assert find_skill(spelt + data.draw(st.text("abc1", min_size=1))) is None
