"""A capable model as the jury and as the coach. Whatever it says of the notes must be words that they have."""

from dataclasses import dataclass
from functools import partial

from pydantic import BaseModel

from AgentReact.defence.questions import COUNT, MOST_ELEMENTS, USUAL_FOLLOW_UP, JuryQuestion, answer_element
from AgentReact.evidence.grounding import is_grounded
from AgentReact.evidence.material import fact_sheet, intentions, sources_and_report
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.interview.tutor import LONGEST_QUESTION
from AgentReact.models.client import ChatClient
from AgentReact.models.failures import ContextOverflow, UnusableReply
from AgentReact.models.jobs import Job
from AgentReact.prompts.templates import LANGUAGES
from AgentReact.report.citations import cite, gap
from AgentReact.report.markdown import shown
from AgentReact.report.slides import MOST_WORDS, TITLES, WORDS_A_MINUTE
from RAG.language.terms import terms
from RAG.language.text import clip

MOST_CHARACTERS = 150_000
MOST_STATEMENTS = 14  # whose paragraphs an answer is held against


class ProposedQuestion(BaseModel):
    """A jury's question as the model returns it, with quotations from the sources."""

    question: str
    sources: list[str] = []
    relance: str = ""
    manque: str = ""


class Point(BaseModel):
    """Something that the student said, and a quotation from the source that bears on it."""

    dit: str = ""
    source: str = ""


class Heard(BaseModel):
    """The model's view of an answer: what is right, wrong, missing and new, and a follow-up question."""

    juste: list[Point] = []
    faux: list[Point] = []
    manque: list[Point] = []
    nouveau: list[str] = []
    relance: str = ""


def _joined_to_fit(texts: list[str], room: int) -> str:
    """Join the texts. If they exceed the `room`, each loses the same share of its end."""
    share = min(1, room / (sum(map(len, texts)) or 1))
    return "\n\n".join(text[: int(len(text) * share)] for text in texts)


def _report(snapshot: Snapshot, room: int) -> str:
    parts = [part for part in snapshot.report.top_parts if part.spec.in_body]
    return _joined_to_fit([shown(f"## {part.title}\n\n{snapshot.report.body(part)}") for part in parts], room)


@dataclass(frozen=True)
class Juror:
    """Has a model write the jury's questions and the talk, and assess the student's answers."""

    model: ChatClient

    @property
    def _room(self) -> int:
        return min(MOST_CHARACTERS, self.model.window.text_room)

    def _sources(self, snapshot: Snapshot) -> str:
        """Return all the sources and the report, or nothing if they must be shortened."""
        return sources_and_report(snapshot, self.model.window.whole_room)

    def _grounded(self, proposed: ProposedQuestion, snapshot: Snapshot) -> JuryQuestion | None:
        """Keep of a question only what brings no name or figure of its own, and the quotations that are real."""
        question, follow_up, lack = (
            clip(text, LONGEST_QUESTION) if is_grounded(text, snapshot, snapshot.report.text) else ""
            for text in (proposed.question, proposed.relance, proposed.manque)
        )
        statements = filter(None, map(snapshot.corpus.quoted, proposed.sources))
        elements = tuple(dict.fromkeys(map(answer_element, statements)))[:MOST_ELEMENTS]
        return JuryQuestion(question, elements, follow_up or USUAL_FOLLOW_UP, lack) if question else None

    def questions(self, snapshot: Snapshot) -> list[JuryQuestion]:
        """Return the questions that the model would ask as the jury, or nothing if its reply cannot be used."""

        def material() -> str:
            if self._sources(snapshot):
                return ""
            sources = [f"{cite([source.key])} {source.text}" for source in snapshot.corpus.distinct]
            report, notes = _report(snapshot, self._room // 3), _joined_to_fit(sources, self._room // 2)
            return "\n".join(["Rapport :", report, "Sources :", notes])

        slides_follow = not (snapshot.slides.strip() or snapshot.notes.stage.student_writes)
        sources, job = partial(self._sources, snapshot), Job(later_calls=int(slides_follow))
        proposed = (
            self.model.ask_for(list[ProposedQuestion], "defence/questions", material, sources, job, count=COUNT) or []
        )
        return list(filter(None, (self._grounded(question, snapshot) for question in proposed)))

    def slides(
        self, snapshot: Snapshot, minutes: int, questions: list[JuryQuestion], wish: str, before: str = ""
    ) -> str:
        """Return the model's talk, or nothing. With `before`, it revises that talk."""

        def material() -> str:
            lines = [f"Fiche du stage : {fact_sheet(snapshot)}", *intentions(snapshot)]
            if not self._sources(snapshot):
                lines += ["Rapport :", _report(snapshot, (self._room - len(before)) * 3 // 4)]
            if before:
                return "\n".join([*lines, "Soutenance actuelle :", before])
            likeliest = [f"- {question.text} {' '.join(question.elements)}" for question in questions[:3]]
            return "\n".join([*lines, "Questions probables :", *likeliest])

        heading, divider = TITLES[snapshot.language]
        try:
            return self.model.ask(
                "defence/slides",
                material,
                partial(self._sources, snapshot),
                Job(lambda reply: reply.count("\n## ") > 1),
                language=LANGUAGES[snapshot.language],
                gap=gap("…", snapshot.language),
                minutes=minutes,
                words=minutes * WORDS_A_MINUTE,
                each=WORDS_A_MINUTE,
                most=MOST_WORDS - 5,
                heading=heading.format(minutes),
                divider=divider,
                wish=wish or "aucune",
            )
        except (UnusableReply, ContextOverflow):
            return ""

    def hear(self, snapshot: Snapshot, question: JuryQuestion, asked: str, answer: str) -> Heard | None:
        """Have the model hold an answer against all the sources or, if they do not fit, their closest paragraphs."""

        def material() -> str:
            excerpts = (
                []
                if self._sources(snapshot)
                else ["Sources :", self._closest(snapshot, answer, asked, *question.elements)]
            )
            expected = ["Éléments attendus :", *question.elements]
            return "\n".join([*excerpts, *expected, f"Question : {asked}", f"Réponse : {answer}"])

        return self.model.ask_for(Heard, "defence/hearing", material, partial(self._sources, snapshot))

    def _closest(self, snapshot: Snapshot, *texts: str) -> str:
        corpus = snapshot.corpus
        by_paragraph = {}
        for text in texts:
            for statement, _ in corpus.matches(terms(text), corpus.distinct)[:5]:
                by_paragraph[id(statement.paragraph)] = statement
        closest = sorted(list(by_paragraph.values())[:MOST_STATEMENTS], key=lambda statement: statement.weeks)
        notes = [f"{cite([statement.source.key])} {statement.paragraph_text}" for statement in closest]
        return _joined_to_fit(notes, self._room // 2)
