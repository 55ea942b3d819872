"""`complements.md`: what the student told us that the notes do not hold, in their own words."""

import re
from dataclasses import dataclass
from functools import lru_cache

from AgentReact.evidence.sources.source import Role, Source
from AgentReact.report.gates import without_private_passages
from AgentReact.report.markdown import shown
from AgentReact.report.outline import Outline
from RAG.language.text import fold
from RAG.notes import Notes
from RAG.workspace.editable import write_editable
from RAG.workspace.files import digest, read_json, read_text, write_json
from RAG.workspace.paths import Workspace

KEY = "complements"
FORGOTTEN = "Je ne sais plus."  # A model reads it, and leaves the point out. It is no answer to use.
FORGETS = re.compile(r"(?:(?:je |j')?(?:ne |n')?(?:sais|me souviens|me rappelle) (?:pas|plus)|jsp|aucune idee)\W*")
SKIPS = re.compile(r"(?:passe|-+|\?+)\W*")
WEIGHED = "reponses_pesees.json"
ADDED = "Précisions"  # the heading of what answers no question


@dataclass(frozen=True)
class Answer:
    """What the student wrote under one heading of `complements.md`."""

    topic: str  # the heading that it stands under: a section's title, or that of a usual question
    question: str  # its own heading, below that one
    text: str

    def __str__(self) -> str:
        return "\n\n".join(filter(None, [f"## {self.topic}", self.question and f"### {self.question}", self.text]))


@lru_cache(maxsize=2)
def answers(text: str) -> tuple[Answer, ...]:
    """Parse the text of `complements.md` into answers. A question that has no answer yet is left out."""
    outline = Outline(shown(text))
    start = 1 if outline.title else 0
    end = outline.parts[0].start if outline.parts else None
    opening = outline.lines[start:end]
    parsed = [Answer(ADDED, "", "\n".join(opening).strip())]
    for part in outline.parts:
        body = "\n".join(outline.lines[part.start + 1 : part.own_end]).strip()
        parsed.append(Answer(part.top.title, part.title if part.parent else "", body))
    return tuple(answer for answer in parsed if answer.text)


def sources(workspace: Workspace, notes: Notes) -> list[Source]:
    """Return the student's answers as one source, without their private passages."""
    text = read_text(workspace.complements) if workspace.holds(workspace.complements) else ""
    public, _ = without_private_passages(text, notes.mask)
    described = {"fr": "Compléments de l'étudiant", "en": "The student's additions"}
    return [Source(KEY, Role.STUDENT, "\n\n".join(map(str, answers(public))), described)]


def as_kept(answer: str) -> str:
    """Return an answer as the file keeps it: nothing if it is skipped, and `FORGOTTEN` if it only says so."""
    plain = fold(answer.strip())
    if SKIPS.fullmatch(plain):
        return ""
    return FORGOTTEN if FORGETS.fullmatch(plain) else answer.strip()


def _with_complement(text: str, words: str, topic: str, question: str) -> str:
    """Return the file's text with `words` under their topic and question, adding the headings that it lacks."""
    outline = Outline(text or "# Compléments\n")
    if not outline.find(topic, outline.top_parts):
        outline = Outline(outline.inserted(topic, ""))
    part = outline.find(topic, outline.top_parts)
    if question:
        question_part = outline.find(question, [child for child in outline.parts if child.parent is part])
        if not question_part:
            return outline.inserted(question, words, part)
        part = question_part
    assert part
    body = "\n".join(outline.lines[part.start + 1 : part.own_end])
    if not words.strip() or f"\n{words.strip()}\n" in f"\n{body}\n":
        return text
    before, after = outline.lines[: part.start + 1], outline.lines[part.own_end :]
    return "\n".join([*before, "", f"{body.strip()}\n\n{words}".strip(), "", *after])


def add_complement(workspace: Workspace, words: str, topic: str = ADDED, question: str = "") -> None:
    """Keep the student's words under their topic and question. With no words, leave a place for them."""
    before = read_text(workspace.complements)
    if (after := _with_complement(before, words, topic, question)) != before:
        write_editable(workspace, {workspace.complements: after}, replacing=[digest(before)])


def weighed_answers(workspace: Workspace) -> frozenset[str]:
    """Return the digests of the answers that a model had when it wrote their section. It chose whether to use them."""
    return frozenset(read_json(workspace.data / WEIGHED, list[str]))


def mark_as_weighed(workspace: Workspace, given: list[Answer]) -> None:
    known = weighed_answers(workspace)
    if new := {digest(answer.text) for answer in given} - known:
        write_json(workspace.data / WEIGHED, sorted(known | new))
