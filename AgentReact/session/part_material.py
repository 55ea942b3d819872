"""What a student needs beside them to write a part: its aim, its notes, their answers, and the open questions."""

from collections import Counter
from dataclasses import dataclass

from AgentReact.evidence.dossier import paragraphs_for
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.feedback.advice import last_reading
from AgentReact.report.kinds import Kind
from AgentReact.report.plan.sections import Section
from AgentReact.report.titles import title_key
from AgentReact.session.hand_edits import own_plan, own_report
from AgentReact.session.question_list import listed_questions
from AgentReact.session.session import Session
from RAG.language.terms import terms
from RAG.weeks.paragraphs import Paragraph
from RAG.workspace.errors import BadInput

MOST_DRAWN_ON = 12  # paragraphs
REPEATS_OF_A_FORM = 3


@dataclass(frozen=True)
class PartMaterial:
    words: int  # that the plan aims at
    notes: list[tuple[str, str]]  # each paragraph, after its week or its file
    answers: list[tuple[str, str]]  # each question, and its answer
    questions: list[str]  # a tutor's open remarks, and the questions that have no answer


def planned_title(session: Session, name: str) -> str:
    """Find a part by its title or its number or, if it is not written yet, by a word of its title."""
    titles = [section.title for section in own_plan(session)]
    named = [title for title in titles if title_key(name) and title_key(name) in title_key(title)]
    if part := own_report(session).find(name):
        return part.label
    if len(named) == 1:
        return named[0]
    raise BadInput(f"Donnez un mot du titre d'une seule partie. Il y a : {' ; '.join(titles) or 'aucun plan'}.")


def _where(paragraph: Paragraph) -> str:
    return f"Semaine {paragraph.week}" if paragraph.weeks else paragraph.source


def _notes_for(section: Section, snapshot: Snapshot) -> list[Paragraph]:
    """Return what a model would be given for this section, in the notes' order, less a weekly form's own text."""
    closest_first = paragraphs_for(section, snapshot)
    wanted = set(closest_first if section.kind == Kind.MISSION else closest_first[:MOST_DRAWN_ON])
    paragraphs = snapshot.notes.paragraphs
    counts = Counter(terms(paragraph.text) for paragraph in paragraphs)
    return [one for one in paragraphs if one in wanted and counts[terms(one.text)] < REPEATS_OF_A_FORM]


def material_for(session: Session, name: str) -> PartMaterial:
    snapshot, part = session.snapshot(), own_report(session).find(name)
    title = part.top.title if part else name
    twins = zip(own_plan(session), snapshot.plan, strict=False)
    section = next((masked for own, masked in twins if title_key(own.title) == title_key(title)), None)
    if not section:
        return PartMaterial(0, [], [], [])
    notes = [(_where(paragraph), paragraph.text) for paragraph in _notes_for(section, snapshot)]
    asked = [question for question in listed_questions(session) if question.section == section.title]
    problem = snapshot.notes.stage.rapport.problematique
    if problem and section.kind in (Kind.INTRODUCTION, Kind.CONCLUSION):
        notes.insert(0, ("Votre problématique", problem))
    twin = next((masked for masked in snapshot.report.parts if part and masked.start == part.start), None)
    remarks = last_reading(session.workspace).open_on(twin, snapshot.report) if twin else []
    return PartMaterial(
        section.words,
        notes,
        [(question.text, question.answer) for question in asked if question.answer],
        [advice.remark for advice in remarks] + [question.text for question in asked if not question.answer],
    )
