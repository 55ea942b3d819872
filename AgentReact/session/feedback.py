"""A tutor's reading of the report, or of any draft of the student's."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from AgentReact.check.documents import read_draft, read_whole
from AgentReact.check.form import remarks_on_form
from AgentReact.check.verdicts import Checked
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.feedback.advice import MOST_REMARKS, Advice, TutorsReading, keep_reading, last_reading
from AgentReact.feedback.by_code import contradictions, left_out, unmentioned_figures
from AgentReact.feedback.passages import located, span_of
from AgentReact.report.pages import Pages
from AgentReact.session.checking import COMPUTED_TITLES
from AgentReact.session.model_setup import offer_a_model
from AgentReact.session.own_text import with_own_text_spared
from AgentReact.session.reading import warn_of_reading
from AgentReact.session.school_rules import unmet_rules
from AgentReact.session.session import Session
from RAG.language.text import fold
from RAG.workspace.editable import write_editable
from RAG.workspace.errors import RapportError
from RAG.workspace.files import digest

MOST_JUDGED = 120  # sentences
CONTENTS = ("sommaire", "table des matieres")  # What follows such a title is not in it.
SAME_TEXT = 0.1  # the share of its paragraphs that a new version has kept, at least
LEADING_REMARKS = 5  # of the examiner's, which come before the contradictions
NOTHING_TO_READ = "Il n'y a encore rien à lire : donnez votre fichier (DOCX, PDF ou Markdown), ou écrivez une partie."


@dataclass(frozen=True)
class FeedbackResult:
    reading: TutorsReading
    annotated: Path | None  # the copy of a DOCX, with the remarks as comments


def _by_the_school(session: Session, snapshot: Snapshot, file: Path | None) -> Iterator[Advice]:
    """Yield the unmet rules. Of a file that we did not lay out, only the outline can be known."""
    no_count = Pages(0, 0, 0, {}, [], [])
    for rule in unmet_rules(session, snapshot, (lambda: no_count) if file else session.pages):
        if not file or rule.rule == "plan_impose":
            yield Advice("consigne", f"{rule.message} L'école écrit : « {rule.sentence} »")


def _by_code(session: Session, snapshot: Snapshot, file: Path | None, has_a_model: bool) -> list[Advice]:
    """A model reads better for what is left out, and for figures, so code does that only without one."""
    draft = snapshot.report
    remarks = [*_by_the_school(session, snapshot, file), *([] if has_a_model else left_out(snapshot))]
    if file:
        return [*remarks, *([] if has_a_model else unmentioned_figures(draft))]
    return remarks + [
        Advice("forme", one.fault.message, *located(one.sentence, draft)) for one in remarks_on_form(draft)
    ]


def _checked(session: Session, file: Path | None, has_a_model: bool) -> Checked:
    checker = session.checker()
    draft = checker.snapshot.draft(read_draft(file, COMPUTED_TITLES)) if file else checker.snapshot.report
    if has_a_model:
        from AgentReact.check.judge import Judge

        replace(checker, judge=Judge(session.model, MOST_JUDGED)).judge_closest(draft, MOST_JUDGED)
    return with_own_text_spared(session, session.checker().check(draft), is_the_report=not file)


def _is_repeated(advice: Advice, others: list[Advice]) -> bool:
    """Tell whether a remark of code's, or of the judge's, was made already: word for word, or on the same words."""
    alike = (other for other in others if other.kind == advice.kind == "contradiction" and other.passage)
    return any(other.remark == advice.remark for other in others) or any(
        span_of(other.passage, advice.passage) or span_of(advice.passage, other.passage) for other in alike
    )


def _read(
    session: Session, snapshot: Snapshot, file: Path | None, earlier: list[Advice], has_a_model: bool
) -> TutorsReading:
    examined: list[Advice] = []
    mended: list[Advice] = []
    if has_a_model:
        from AgentReact.feedback.by_model import remarks_by_model

        if not (reply := remarks_by_model(session.model, snapshot, [one for one in earlier if one.by == "model"])):
            raise RapportError("Le modèle n'a pas rendu de remarques lisibles : réessayez.")
        examined, mended = reply
    checked = _checked(session, file, has_a_model)
    found = [*contradictions(checked, snapshot.report), *_by_code(session, snapshot, file, has_a_model)]
    mended += [advice for advice in earlier if advice.by == "code" and not _is_repeated(advice, found)]
    new = [advice for advice in dict.fromkeys(found) if not _is_repeated(advice, earlier + examined)]
    remarks = [*examined[:LEADING_REMARKS], *new, *examined[LEADING_REMARKS:]][:MOST_REMARKS]
    if file and file.suffix.lower() == ".pdf":  # Its headings are guessed, and too often missed to name a part.
        remarks = [replace(advice, part="") for advice in remarks]
    remarks = [replace(advice, part="") if fold(advice.part) in CONTENTS else advice for advice in remarks]
    still_open = [advice for advice in earlier if advice not in mended]
    return TutorsReading("", "", [], remarks, mended, still_open, checked.unknown_names, has_a_model)


def latest_reading(session: Session) -> TutorsReading:
    return last_reading(session.workspace)


def _annotate(session: Session, file: Path, remarks: list[Advice]) -> Path:
    from AgentReact.feedback.annotating import annotated

    copy = session.workspace.report.with_name("avis.docx")
    write_editable(session.workspace, {copy: annotated(file.read_bytes(), remarks)})
    return copy


def give_feedback(session: Session, file: Path | None = None) -> FeedbackResult:
    """Read a draft. The same text is not read twice, and a new version is compared with the earlier remarks."""
    warn_of_reading(session, with_doubts=False)
    with session.locked():
        text = read_whole(file, COMPUTED_TITLES) if file else session.snapshot().report.text
        if not text.strip():
            raise RapportError(NOTHING_TO_READ)
        offer_a_model(session)
        has_a_model = session.has_a_capable_model  # first, since the student may name more to hide
        snapshot = session.snapshot()
        if file:
            snapshot = replace(snapshot, report=snapshot.draft(text), plan=[])
        last, key = (
            last_reading(session.workspace),
            digest(repr([snapshot.report.text, snapshot.corpus.version, has_a_model])),
        )
        if key != last.draft:
            paragraphs = [digest(line) for line in snapshot.report.lines if line.strip()]
            is_a_new_version = len(set(paragraphs) & set(last.paragraphs)) > SAME_TEXT * len(last.paragraphs)
            earlier = (
                last.remarks + last.still_open if is_a_new_version and last.was_read_by_a_model == has_a_model else []
            )
            reading = _read(session, snapshot, file, earlier, has_a_model)
            name = session.notes().mask(file.name) if file else "votre rapport"
            keep_reading(session.workspace, replace(reading, name=name, draft=key, paragraphs=paragraphs))
        reading = last_reading(session.workspace)
        is_a_docx = file and file.suffix.lower() == ".docx"
        return FeedbackResult(reading, _annotate(session, file, reading.remarks) if file and is_a_docx else None)
