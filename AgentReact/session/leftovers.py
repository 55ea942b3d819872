"""The one list of what is left to do before the report is handed in. `status` and export both show it."""

from dataclasses import dataclass, replace

from AgentReact.check.form import remarks_on_form
from AgentReact.check.privacy import withheld_passages
from AgentReact.check.verdicts import Checked, Finding
from AgentReact.evidence.coverage import Gaps, find_gaps, unused_answers, unused_weeks
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.feedback.by_code import weeks_left_out
from AgentReact.report.citations import GAP
from AgentReact.report.pages import Pages
from AgentReact.report.store import ReportStore
from AgentReact.session.own_text import with_own_text_spared
from AgentReact.session.school_rules import unmet_rules
from AgentReact.session.session import Session
from RAG.language.text import clip
from RAG.workspace.errors import RapportError

MOST_NAMED = 3


@dataclass(frozen=True)
class Leftovers:
    findings: list[Finding]  # the sentences that the check holds against their sources
    tasks: list[str]  # all the rest, in French

    def __bool__(self) -> bool:
        return bool(self.findings or self.tasks)


def quick_check(session: Session) -> Checked:
    """Run the exact rules, beside what a model has already ruled. With no notes to check against, nothing is found."""
    checker = session.checker()
    if not checker.snapshot.notes.journal.entries:
        return Checked()
    return with_own_text_spared(session, checker.check(checker.snapshot.report))


def _in_the_text(snapshot: Snapshot) -> list[str]:
    lines = enumerate(snapshot.report.shown_lines, 1)
    remarks = [(number, clip(gap, 100)) for number, line in lines for gap in GAP.findall(line)]
    remarks += [(remark.line, remark.fault.message) for remark in remarks_on_form(snapshot.report)]
    return [f"Ligne {number} : {remark}" for number, remark in sorted(remarks, key=lambda remark: remark[0])]


def gaps_to_show(session: Session) -> Gaps:
    """Find what the report leaves out. Topics are only recurring words, which say little once a model has written."""
    snapshot = session.snapshot()
    if snapshot.notes.stage.student_writes:  # Their text need cite nothing.
        return Gaps(weeks_left_out(snapshot.report, snapshot.corpus), [])
    if ReportStore(session.workspace).was_written_by_a_model():
        return Gaps(unused_weeks(snapshot.report, snapshot.corpus), [])
    return find_gaps(snapshot.report, snapshot.corpus)


def _not_in_the_text(session: Session, snapshot: Snapshot) -> list[str]:
    tasks = []
    if snapshot.remaining:
        titles = ", ".join(f"« {section.title} »" for section in snapshot.remaining)
        advice = "" if snapshot.notes.stage.student_writes else " Écrivez « continue »."
        tasks.append(f"Parties à écrire : {titles}.{advice}")
    if count := len(snapshot.open_comments):
        tasks.append(f"Commentaires à traiter : {count}. Écrivez « traite les commentaires ».")
    if unused := [f"« {clip(answer.text, 50)} »" for _, answer in unused_answers(snapshot)]:
        listed = ", ".join(unused[:MOST_NAMED]) + ("…" if len(unused) > MOST_NAMED else "")
        tasks.append(f"Réponses absentes du rapport : {listed}. Si elles comptent, écrivez « intègre mes réponses ».")
    try:
        snapshot.notes.journal.require_notes(session.workspace)
    except RapportError as error:
        return [*tasks, f"Le rapport n'a pas été vérifié. {error}"]
    return tasks + [f"{line} (à ajouter, ou à écarter par /ecarter)" for line in gaps_to_show(session).lines()]


def left_in_the_text(session: Session) -> Leftovers:
    """List what is left that can be known with no layout."""
    snapshot, checked = session.snapshot(), quick_check(session)
    withheld = withheld_passages(ReportStore(session.workspace).text(), snapshot.notes.mask)
    doubted = [
        f"Ligne {doubt.line} : à relire, « {clip(doubt.sentence, 80)} » {doubt.fault.message}"
        for sentence in checked.sentences
        if sentence.verdict.ruling.by != "rules"  # Theirs are many, and mostly about true sentences.
        for doubt in sentence.findings
        if not doubt.fault.sure
    ]
    tasks = _not_in_the_text(session, snapshot) + doubted + _in_the_text(snapshot)
    return Leftovers(checked.findings + withheld, tasks)


def with_the_pages(session: Session, left: Leftovers, pages: Pages) -> Leftovers:
    """Add what is wrong on the pages, and the school's rules that are not met."""
    tasks = left.tasks + pages.faults
    if pages.excess and not session.snapshot().remaining:
        tasks.append(f"Le rapport fait {pages.body} pages sur {pages.asked}. Écrivez « fais-en {pages.asked} pages ».")
    tasks += [f"Consigne de l'école : {rule.message}" for rule in unmet_rules(session)]
    return replace(left, tasks=tasks)
