"""The questions of a capable model, which reads the notes as a tutor would. It is asked once for a plan."""

import re

from pydantic import BaseModel

from AgentReact.evidence.dossier import intentions
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.interview.question import MORE, InterviewQuestion
from AgentReact.models.client import ChatClient
from AgentReact.report.citations import cite, keys_for
from AgentReact.report.plan.sections import Plan
from AgentReact.report.titles import title_key
from RAG.language.names import find_names
from RAG.language.text import clip, words
from RAG.sources.roles import FileRole

BEST, LEAST = 10, 2  # the values of its first and its last question
LONGEST_QUESTION, MOST_CHARACTERS = 400, 60_000


class TutorQuestion(BaseModel):
    partie: str
    question: str
    relance: str = ""


def is_grounded(text: str, snapshot: Snapshot, also: str = "") -> bool:
    """A question stays in a file of the student's, so it must bring no name or figure of its own."""
    known = {str(week) for week in snapshot.corpus.weeks}.union(*(source.words for source in snapshot.corpus.own))
    known.update(word for section in snapshot.plan for word in words(section.title))
    known.update(words(also))
    named = [word for name in find_names(text) if not name.opens_sentence for word in words(name.text)]
    return known.issuperset(named + re.findall(r"\b\d{2,}\b", text))


class Tutor:
    def __init__(self, model: ChatClient) -> None:
        self._model = model

    def _request(self, sections: Plan, others: list[str], snapshot: Snapshot) -> str:
        opening = [
            *intentions(snapshot),
            "Parties :",
            *(one.line() for one in sections),
            "Déjà demandé :",
            *others,
            "Notes :",
        ]
        read = [one for one in snapshot.notes.paragraphs if one.role in (FileRole.JOURNAL, FileRole.SUBJECT)]
        room = min(MOST_CHARACTERS, self._model.window.text_room) - sum(map(len, opening))
        each = room if sum(len(one.text) + 10 for one in read) <= room else max(20, room // len(read) - 10)
        notes = [f"{cite(keys_for(one))} {clip(one.text, each)}" for one in read]
        return "\n".join([*opening, *notes, *(clip(one.text, each) for one in snapshot.answers)])

    def questions(self, sections: Plan, others: list[str], count: int, snapshot: Snapshot) -> list[InterviewQuestion]:
        """`others` are the questions that it must not ask again. Return nothing if its reply cannot be used."""
        asked = (
            self._model.ask_for(
                list[TutorQuestion], "interview", lambda: self._request(sections, others, snapshot), count=count
            )
            or []
        )
        titles = {title_key(section.title): section.title for section in sections}
        kept = [one for one in asked if title_key(one.partie) in titles and is_grounded(one.question, snapshot)][:count]
        return [
            InterviewQuestion(
                titles[title_key(one.partie)],
                clip(one.question, LONGEST_QUESTION),
                BEST - (BEST - LEAST) * rank / len(kept),
                clip(one.relance, LONGEST_QUESTION) or MORE,
            )
            for rank, one in enumerate(kept)
        ]
