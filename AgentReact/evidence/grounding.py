"""Keeping a model's own names and figures out of what is put to the student as a question."""

import re

from AgentReact.evidence.snapshot import Snapshot
from RAG.language.names import find_names
from RAG.language.text import words


def is_grounded(text: str, snapshot: Snapshot, also: str = "") -> bool:
    """Tell whether a model's text has only names and figures that the sources, the plan or `also` have.

    A sentence's first word and a lone digit are let through, since they are most often no name and no measure.
    """
    known = {str(week) for week in snapshot.corpus.weeks}.union(*(source.words for source in snapshot.corpus.own))
    known.update(word for section in snapshot.plan for word in words(section.title))
    known.update(word for picture in snapshot.notes.journal.pictures for word in words(picture.path))
    known.update(words(also))
    named = [word for name in find_names(text) if not name.opens_sentence for word in words(name.text)]
    return known.issuperset(named + re.findall(r"\b\d{2,}\b", text))
