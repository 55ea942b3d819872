"""Holding a draft against the notes, and settling what the student knows to be true."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from AgentReact.check.documents import read_draft
from AgentReact.check.form import broken_diagrams, remarks_on_form
from AgentReact.check.privacy import withheld_passages
from AgentReact.check.verdicts import Checked, Finding, Ruling, Standing
from AgentReact.evidence.sources.complements import add_complement
from AgentReact.InterruptPayload import ApprovalPause, FindingJson, SentenceJson
from AgentReact.publish.typography import WORDS
from AgentReact.report.store import ReportStore
from AgentReact.session.events import DoubtsRaised
from AgentReact.session.own_text import with_own_text_spared
from AgentReact.session.school_rules import UnmetRule, unmet_rules
from AgentReact.session.session import Session
from AgentReact.session.status import Coverage, coverage_of
from RAG.language.text import parse_ranges
from RAG.workspace.errors import BadInput, RapportError

if TYPE_CHECKING:
    from AgentReact.check.judge import Judge

NEW_FACT = 2  # words that the notes lack, in a sentence that the student typed
COMPUTED_TITLES = {words[name] for words in WORDS.values() for name in ("contents", "figures", "tables")}
COMPUTED_TITLES |= {title for words in WORDS.values() for title in words["schedule"].values()}


@dataclass(frozen=True)
class CheckResult:
    checked: Checked
    coverage: Coverage
    unchecked_parts: list[str]
    form: list[Finding] = field(default_factory=list)
    unmet_rules: list[UnmetRule] = field(default_factory=list)


def _judge(session: Session) -> "Judge":
    if not session.settings.has_model:
        raise RapportError("--model demande un modèle de langue : lancez « rapport setup », ou retirez --offline.")
    if judge := session.teams.current().judge:
        return judge
    raise RapportError(
        "Un modèle de cette taille juge mal une phrase : retirez --model, et relisez avec /sources. "
        "S'il a 12 milliards de paramètres ou plus, mettez LLM_SIZE=large dans .env."
    )


def check(session: Session, file: Path | None = None, with_model: bool = False) -> CheckResult:
    """Check the report, or the draft in `file`. Only the report is also held to its form and the school's rules."""
    checker = session.checker(_judge(session) if with_model else None)
    snapshot = checker.snapshot
    draft = snapshot.draft(read_draft(file, COMPUTED_TITLES)) if file else snapshot.report
    if not draft.text.strip():
        raise RapportError("Il n'y a encore rien à vérifier : lancez « rapport » pour rédiger, ou donnez un fichier.")
    checked = with_own_text_spared(session, checker.check(draft), is_the_report=not file)
    unchecked = [part.title for part in draft.top_parts if part.spec.checks == "none"]
    if file:
        return CheckResult(checked, coverage_of(draft, snapshot), unchecked)
    withheld = withheld_passages(ReportStore(session.workspace).text(), snapshot.notes.mask)
    form = [*(finding for finding, _ in broken_diagrams(draft)), *remarks_on_form(draft)]
    checked = replace(checked, others=checked.others + withheld)
    return CheckResult(checked, coverage_of(draft, snapshot), unchecked, form, unmet_rules(session))


def sources_of(session: Session, name: str) -> tuple[str, list[SentenceJson]]:
    """Return a part's label, and its sentences beside their sources, the least supported first."""
    checker = session.checker()
    part = checker.snapshot.report.require(name)
    sentences = with_own_text_spared(session, checker.check(checker.snapshot.report)).least_supported_first
    return part.label, [sentence.to_json() for sentence in sentences if part.start < sentence.claim.line <= part.end]


def offer_to_keep(session: Session, facts: list[str]) -> None:
    """Offer to keep as sources the facts that only the student's own words give."""
    if not facts:
        return
    session.say("\n".join(["Ceci vient de vous, et n'est pas dans vos notes :", *(f"- {fact}" for fact in facts)]))
    if not session.front_end.is_interactive:  # The question would take the line of the next answer.
        session.say("« /note TEXTE » le garde dans complements.md, où il sert de source.", "aside")
    elif session.confirms("Le garder comme source, dans complements.md ?"):
        for fact in facts:
            add_complement(session.workspace, fact)
        session.say("Gardé dans complements.md.")


def confirm(session: Session, numbers: str, sentences: list[SentenceJson], findings: list[FindingJson]) -> list[int]:
    """Settle as true the sentences that have these numbers, and return the numbers."""
    by_number, wanted = {sentence["number"]: sentence for sentence in sentences}, parse_ranges(numbers)
    if not wanted or not by_number.keys() >= set(wanted):
        raise BadInput(f"Donnez le numéro d'une phrase, de 1 à {len(sentences)}, tel que la vérification le montre.")
    if any(finding["kind"] == "citation" and finding["number"] in wanted for finding in findings):
        raise BadInput("Une citation qui ne désigne rien ne se confirme pas : corrigez-la.")
    chosen = [by_number[number] for number in wanted]
    session.checker().memory.settle({sentence["key"]: Ruling("student", Standing.SUPPORTED) for sentence in chosen})
    for sentence in chosen:
        session.say(f"Confirmé : {sentence['sentence']}", "success")
    offer_to_keep(session, [sentence["sentence"] for sentence in chosen if sentence["standing"] == Standing.ABSENT])
    return wanted


def confirm_and_check(
    session: Session, numbers: str, file: Path | None = None, with_model: bool = False
) -> CheckResult:
    """Confirm sentences by the numbers that `check` gives them, and check again."""
    checked = check(session, file, with_model).checked
    sentences = [sentence.to_json() for sentence in checked.sentences]
    confirm(session, numbers, sentences, [finding.to_json() for finding in checked.findings])
    return check(session, file)


def check_what_was_typed(session: Session, payload: ApprovalPause) -> None:
    """Point out what contradicts the notes in the student's own version, and offer to keep what is new."""
    checker, proposed = session.checker(), {sentence["sentence"] for sentence in payload.sentences}
    doubts, new_facts = list[FindingJson](), list[str]()
    for sentence in checker.check(checker.snapshot.draft(payload.answer)).sentences:
        verdict = sentence.verdict
        if sentence.claim.text in proposed:
            continue
        if verdict.ruling.standing is Standing.CONTRADICTED or verdict.has_no_source:
            doubts += [finding.to_json() for finding in sentence.findings]
        elif verdict.ruling.faults or len(verdict.new_words) >= NEW_FACT:
            new_facts.append(sentence.claim.text)
    session.front_end.show(DoubtsRaised(doubts))
    offer_to_keep(session, new_facts)
