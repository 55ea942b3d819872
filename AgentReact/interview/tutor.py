"""The questions of a capable model, which reads the notes as a tutor would. It is asked once for a plan."""

from AgentReact.evidence.grounding import is_grounded
from AgentReact.evidence.material import intentions, whole_sources
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.interview.question import MORE, InterviewQuestion
from AgentReact.models.client import ChatClient
from AgentReact.prompts.templates import prompt
from AgentReact.report.citations import cite, keys_for
from AgentReact.report.kinds import Kind
from AgentReact.report.plan.questions import TutorQuestion, take_kept_questions
from AgentReact.report.plan.sections import Plan, Section
from AgentReact.report.titles import title_key
from AgentReact.report.uses import record_use
from RAG.language.terms import terms
from RAG.language.text import clip
from RAG.sources.roles import FileRole
from RAG.workspace.paths import Workspace

QUESTIONS_WITH_A_PLAN = 18
FIRST_VALUE, LAST_VALUE = 10, 2  # of the model's questions, which come best first
LONGEST_QUESTION, MOST_CHARACTERS = 400, 60_000
CITATION_ROOM, SHORTEST_NOTE = 10, 20  # characters, for each paragraph


def questions_task(snapshot: Snapshot) -> str:
    """Say what the questions must be, to a model that gives them with its plan."""
    usual = [text for spec in snapshot.specs.values() for text in spec.questions.values()]
    return f"{prompt('interview/aim', count=QUESTIONS_WITH_A_PLAN)}\nDéjà demandé : {' '.join(usual)}"


def _home_of(question: TutorQuestion, sections: Plan) -> Section:
    """Find the section that has the question's title, or else the one that shares the most words with it."""
    wording = terms(f"{question.partie} {question.question}")

    def closeness(section: Section) -> tuple[bool, int, bool]:
        shared = len(wording & terms(" ".join([section.title, *section.subjects])))
        return title_key(section.title) == title_key(question.partie), shared, section.kind == Kind.MISSION

    return max(sections, key=closeness)


class Tutor:
    """Has a model find the interview's questions."""

    def __init__(self, model: ChatClient, workspace: Workspace) -> None:
        self._model, self._workspace = model, workspace

    def _asked_ahead(self, sections: Plan) -> list[TutorQuestion]:
        """Take the questions that came with the plan, whose parts the student may since have renamed."""
        questions = take_kept_questions(self._workspace)
        if questions:
            record_use(self._workspace, "questions", self._model.name)
        return [question.model_copy(update={"partie": _home_of(question, sections).title}) for question in questions]

    def _request(self, sections: Plan, already_asked: list[str], snapshot: Snapshot) -> str:
        """Build the model's input. If the whole sources do not fit, it holds the start of each paragraph."""
        plan = [section.line() for section in sections]
        opening = [*intentions(snapshot), "Parties :", *plan, "Déjà demandé :", *already_asked]
        if whole_sources(snapshot, self._model.window.whole_room):
            return "\n".join(opening)
        roles = (FileRole.JOURNAL, FileRole.SUBJECT)
        paragraphs = [paragraph for paragraph in snapshot.notes.paragraphs if paragraph.role in roles]
        room = min(MOST_CHARACTERS, self._model.window.text_room) - sum(map(len, opening))
        all_fit = sum(len(paragraph.text) + CITATION_ROOM for paragraph in paragraphs) <= room
        limit = room if all_fit else max(SHORTEST_NOTE, room // len(paragraphs) - CITATION_ROOM)
        notes = [f"{cite(keys_for(paragraph))} {clip(paragraph.text, limit)}" for paragraph in paragraphs]
        return "\n".join([*opening, "Notes :", *notes, *(clip(answer.text, limit) for answer in snapshot.answers)])

    def questions(
        self, sections: Plan, already_asked: list[str], count: int, snapshot: Snapshot
    ) -> list[InterviewQuestion]:
        """Ask the model for `count` new questions on the sections. Return nothing if its reply cannot be used."""
        reply = self._asked_ahead(sections) or self._model.ask_for(
            list[TutorQuestion],
            "interview/alone",
            lambda: self._request(sections, already_asked, snapshot),
            lambda: whole_sources(snapshot, self._model.window.whole_room),
            aim=prompt("interview/aim", count=count),
        )
        titles = {title_key(section.title): section.title for section in sections}
        in_plan = [proposed for proposed in reply or [] if title_key(proposed.partie) in titles]
        # A question stays in a file of the student's, so it must bring no name or figure of its own.
        kept = [proposed for proposed in in_plan if is_grounded(proposed.question, snapshot)][:count]
        return [
            InterviewQuestion(
                titles[title_key(proposed.partie)],
                clip(proposed.question, LONGEST_QUESTION),
                FIRST_VALUE - (FIRST_VALUE - LAST_VALUE) * rank / len(kept),
                clip(proposed.relance, LONGEST_QUESTION) or MORE,
            )
            for rank, proposed in enumerate(kept)
        ]
