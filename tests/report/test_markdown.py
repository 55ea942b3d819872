import pytest

from AgentReact.report.claims import claims
from AgentReact.report.outline import Outline


@pytest.mark.parametrize("opening", ["```python", "````\n```", "- " * 60 + "fond", ">" * 60 + " fond", "<!--", "<div>"])
def test_nothing_left_open_swallows_the_next_part(opening):
    outline = Outline(f"## Un\n\n{opening}\n\n## Deux\n\nLa suite [@S1].")
    assert [part.title for part in outline.parts] == ["Un", "Deux"]
    assert (claims(outline)[-1].text, claims(outline)[-1].heading) == ("La suite.", "Deux")


def test_code_holds_no_part_and_no_claim():
    outline = Outline(
        "## Un\n\n- point\n\n  ```\n  ## Faux\n  Faux [@S1].\n  ```\n\n| a | b |\n|--|--|\n| c | d [@S2] |"
    )
    assert [part.title for part in outline.parts] == ["Un"]
    assert [(claim.line, claim.keys) for claim in claims(outline)] == [(3, ()), (10, ()), (12, ("S2",))]


def test_an_indented_comment_is_no_heading():
    outline = Outline("# R\n\n## Un\n\nLe script :\n\n    # purge\n    rm x\n\n## Deux")
    assert [part.title for part in outline.parts] == ["Un", "Deux"]


@pytest.mark.parametrize("mark", ["•", "|"])
def test_pasted_bullets_and_rows_keep_their_own_citations(mark):
    outline = Outline(f"## Un\n\n{mark} La pompe [@S1]\n{mark} La vanne [@S3]")
    assert [(claim.line, claim.keys) for claim in claims(outline)] == [(3, ("S1",)), (4, ("S3",))]


def test_a_work_that_is_cited_does_not_end_a_weeks_citation():
    found = claims(Outline("## Un\n\nJ'ai semé. J'ai suivi Gobat [@ref:sol]. Tout a levé [@S2]. Fin [@ref:sol]."))
    assert [claim.keys for claim in found] == [("ref:sol", "S2"), ("ref:sol", "S2"), ("S2",), ("ref:sol",)]
