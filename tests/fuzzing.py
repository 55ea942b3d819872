"""Random text made of what our parsers look for, and what must hold of each parser on any text."""

import re

from AgentReact.prompts.skills import find_skill
from AgentReact.report.citations import CITATION, GAP, claims, outside_code, without_citations
from AgentReact.report.outline import Outline
from AgentReact.report.plan import parse_plan
from RAG.index.passages import split_text
from RAG.language.quantities import find_quantities
from RAG.privacy.masking import Masker
from RAG.sources.folder import NoteFile
from RAG.sources.readers.markdown import parse_text
from RAG.weeks.calendar import number_entries
from RAG.weeks.entries import cut_into_entries
from RAG.weeks.journal import Journal
from RAG.weeks.paragraphs import paragraphs
from RAG.weeks.settling import settle_dates
from RAG.workspace.stage import Stage

PIECES = [
    *"Semaine |semaines |S|Week |3ème |du | au | et |mars |février |lundi "
    "|29/02|31/12/2024|2025-01-|12|0|1|999|2024|1 200|mille |,5".split("|"),
    *"\n|\n|\n\n|\n# |\n## |\n### |\n- |\n```|\n~~~|\n---\n|**|  |. |: |-|(|)|[|]|[@|[@S1]|; @|[À compléter : "
    "|\\|_|…|é|😀|\t".split("|"),
    *"a@|b.fr|06 |FR76 |mot de passe |sk-|://|=|Orion|Creation_plan|%|h |€".split("|"),
    " | ",
]


def random_text(chance, size=60):
    """With numbered words, which no parser may lose."""
    return "".join(f" zq{number}z " if chance.random() < 0.15 else chance.choice(PIECES) for number in range(size))


def marked(text):
    return re.findall(r"zq\d+z", text)


def weeks(text):
    entries = cut_into_entries([NoteFile("journal.md", parse_text(text))])
    settle_dates(entries, None, None)
    journal = Journal(number_entries(entries)[0])
    journal.to_json()
    assert set(marked(journal.text_of("journal.md"))) == set(marked(text))
    cut = [
        f"{one.heading} {' '.join(split_text(one.text, 20))}" for entry in journal.entries for one in paragraphs(entry)
    ]
    assert set(marked(" ".join(cut))) == set(marked(text))


def citations(text):
    prose = [line for _, line in outside_code(text.split("\n")) if not re.match(r" {0,3}#{1,6}[ \t]+\S", line)]
    said = marked(" ".join(claim.text for claim in claims(text)))
    # A citation or a gap may run over several lines of a paragraph.
    if not any(re.search(r"\[[@À]", GAP.sub("", CITATION.sub("", line))) for line in prose):
        assert said == marked(GAP.sub(" ", CITATION.sub(" ", "\n".join(prose))))
    assert marked(without_citations(text)) == marked(CITATION.sub(" ", text))


def structure(text):
    outline = Outline(text)
    assert marked(outline.inserted("Neuve", "zq999999z")) == [*marked(text), "zq999999z"]
    assert marked(Outline("").inserted("Neuve", text)) == marked(text)
    if outline.parts:
        first, last = outline.parts[0], outline.parts[-1]
        assert sorted(marked(f"{outline.removed(first)} {first.title} {outline.body(first)}")) == sorted(marked(text))
        if last.top is not first:
            assert sorted(marked(outline.moved(first, last, "inside"))) == sorted(marked(text))


def skills(text):
    found = find_skill(text)
    assert found is None or found[0] in text
    assert all(section.title for section in parse_plan(text))


def masks(text):
    masker = Masker(Stage({"confidentialite": {"termes": ["Orion"]}}))
    masked = masker(text)
    assert " Orion " not in masked
    assert set(marked(text)) == set(marked(" ".join([masked, *masker.masked])))


def figures(text):
    starts = [figure.start for figure in find_quantities(text)]
    assert starts == sorted(set(starts))


PROPERTIES = [weeks, citations, structure, skills, masks, figures]
