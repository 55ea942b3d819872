"""Random text made of what our parsers look for, and what must hold of each parser on any text."""

import re
from contextlib import suppress

from hypothesis import strategies as st

from AgentReact.report.citations import CITATION, GAP, without_citations
from AgentReact.report.claims import claims
from AgentReact.report.markdown import blocks
from AgentReact.report.outline import Outline, headings
from AgentReact.report.plan.sections import parse_plan
from RAG.index.passages import split_text
from RAG.language.quantities import find_quantities
from RAG.privacy.masking import Masker
from RAG.sources.folder import NoteFile
from RAG.sources.readers.markdown import parse_text
from RAG.sources.roles import FileRole
from RAG.weeks.corrections import Review
from RAG.weeks.journal import Journal
from RAG.weeks.paragraphs import paragraphs
from RAG.weeks.timeline import build_timeline
from RAG.workspace.errors import BadInput
from RAG.workspace.stage import Stage

PIECES = [
    *"Semaine |semaines |S|Week |3ème |du | au | et |mars |février |lundi "
    "|29/02|31/12/2024|2025-01-|12|0|1|999|2024|1 200|mille |,5".split("|"),
    *"\n|\n|\n\n|\n# |\n## |\n### |\n- |\n```|\n~~~|\n---\n|**|  |. |: |-|(|)|[|]|[@|[@S1]|; @|[À compléter : "
    "|\\|_|…|é|😀|\t".split("|"),
    *"a@|b.fr|06 |FR76 |mot de passe |sk-|://|=|Orion|%|h |€".split("|"),
    " | ",
]


def joined(pieces):
    """Each None becomes a numbered word, which no parser may lose."""
    return "".join(piece or f" zq{number}z " for number, piece in enumerate(pieces))


TEXTS = st.lists(st.sampled_from([*[None] * 10, *PIECES]), min_size=15, max_size=80).map(joined)


def marked(text):
    return re.findall(r"zq\d+z", text)


def weeks(text):
    file = NoteFile("journal.md", parse_text(text))
    journal = Journal(build_timeline([file], {file.name: FileRole.JOURNAL}, Stage(), None, Review()).entries)
    journal.to_json()
    assert set(marked(journal.text_of("journal.md"))) == set(marked(text))
    cut = [
        f"{one.heading} {' '.join(split_text(one.text, 20))}" for entry in journal.entries for one in paragraphs(entry)
    ]
    assert set(marked(" ".join(cut))) == set(marked(text))


def citations(text):
    outline = Outline(text)
    said = marked(" ".join(claim.text for claim in claims(outline)))
    code = (node.map for block in blocks(text) for node in block.walk() if node.type == "fence")
    not_prose = {line for lines in code for line in range(*lines)} | {heading.line for heading in headings(text)}
    prose = [line for number, line in enumerate(outline.lines) if number not in not_prose]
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


def plans(text):
    with suppress(BadInput):
        plan = parse_plan(text)
        assert marked(" ".join(section.title for section in plan)) == marked(re.sub(r"\|.*", "", text))


def masks(text):
    masker = Masker(Stage(confidentialite={"termes": ["Orion"]}))
    masked = masker(text)
    assert " Orion " not in masked
    assert set(marked(text)) == set(marked(" ".join([masked, *masker.masked])))


def figures(text):
    starts = [figure.start for figure in find_quantities(text)]
    assert starts == sorted(set(starts))


PROPERTIES = [weeks, citations, structure, plans, masks, figures]
