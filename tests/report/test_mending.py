import pytest

from AgentReact.report.claims import claims
from AgentReact.report.mending import ReturnedDraft
from AgentReact.report.outline import Outline


@pytest.mark.parametrize(
    ("draft", "new", "mended"),
    [
        ("Un. Deux **faux** [@S1]. Trois.", "Vrai.", "Un. Vrai [@S1]. Trois."),
        ("Un. Deux\nfaux. [@S1] Trois.", "Vrai [@S2].", "Un. Vrai [@S2]. Trois."),
        ("Un. Deux faux [@S1]. Trois.", "", "Un [@S1]. Trois."),
        ("Un [@S2]. Deux faux [@S1].", "", "Un [@S2]."),
        ("- Un\n- Deux faux [@S1]\n- Trois", "", "- Un\n- Trois"),
        ("Un.\n\nDeux faux.\n\nTrois.", "", "Un.\n\nTrois."),
        ("Un. Deux faux. [À compléter : le prix]", "Vrai \\1.", "Un. Vrai \\1. [À compléter : le prix]"),
    ],
)
def test_only_the_sentence_changes(draft, new, mended):
    sentence = claims(Outline(draft))[1].raw
    assert ReturnedDraft("", "", draft, {"2": sentence}).with_sentences({2: new}) == mended
