"""The school's rules: put to the student once, kept in `stage.toml`, and listed for as long as they are not met."""

from collections.abc import Callable
from dataclasses import dataclass

from AgentReact.evidence.guidelines.compliance import breach_of
from AgentReact.evidence.guidelines.finding import find_rules, guidelines_of
from AgentReact.evidence.guidelines.record import RulesRecord, read_record, write_record
from AgentReact.evidence.guidelines.rule import SchoolRule
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.kinds import Kind, guess_kind
from AgentReact.report.pages import Pages
from AgentReact.report.titles import bare_title
from AgentReact.session.questions import PickRules
from AgentReact.session.school_cover import have_the_cover_read
from AgentReact.session.session import Session
from RAG.language.text import fold
from RAG.workspace.files import digest
from RAG.workspace.stage import update_stage

LEAST_SECTIONS = 3
OUTLINE_UNREAD = "Sans modèle, je ne lis pas le plan dans les consignes : s'il est imposé, donnez-le dans plan_impose."


@dataclass(frozen=True)
class UnmetRule:
    rule: str
    message: str
    source: str
    sentence: str


def _outline_of_the_template(session: Session, name: str) -> list[SchoolRule]:
    """Take the template's top headings for an outline, less the parts that export makes."""
    from AgentReact.publish.docx.template import OPENS_THE_REST, Template

    headings = Template(session.workspace, name).outline
    titles = [
        title
        for title in dict.fromkeys(map(bare_title, headings))
        if guess_kind(title) not in (Kind.BIBLIOGRAPHY, Kind.ANNEX) and not OPENS_THE_REST.fullmatch(fold(title))
    ]
    is_an_outline = len(titles) >= LEAST_SECTIONS and {Kind.INTRODUCTION, Kind.CONCLUSION} <= set(
        map(guess_kind, titles)
    )
    return [SchoolRule("plan_impose", titles, " / ".join(headings), name)] if is_an_outline else []


def _rules(session: Session, record: RulesRecord) -> list[SchoolRule]:
    notes = session.notes()
    rules, template = find_rules(notes, record.read), notes.stage.export.modele
    if template and not any(rule.key == "plan_impose" for rule in rules):
        rules += _outline_of_the_template(session, template)
    return rules


def _have_a_model_read(session: Session, record: RulesRecord) -> None:
    """Have a capable model read each file of guidelines that it has not read yet."""
    unread = [text for text in guidelines_of(session.notes()).values() if digest(text) not in record.read]
    if unread and session.has_a_capable_model:
        from AgentReact.interview.guidelines import read_by

        for text in unread:
            if (rules := read_by(session.model, text)) is not None:
                record.read[digest(text)] = rules
        write_record(session.workspace, record)


def offer_rules(session: Session, again: bool = False) -> list[SchoolRule]:
    """Offer the rules, and return those offered. Unless `again`, what the student set or decided is left alone."""
    record, stage = read_record(session.workspace), session.notes().stage
    _have_a_model_read(session, record)
    have_the_cover_read(session)
    rules = _rules(session, record)
    if not again:
        unset = (rule for rule in rules if not getattr(getattr(stage, rule.table), rule.key))
        rules = [rule for rule in unset if rule.label not in record.decided]
    if (rules or again) and guidelines_of(session.notes()) and not (record.read or stage.rapport.plan_impose):
        session.say(OUTLINE_UNREAD, "aside")
    if rules and (wanted := session.decide(PickRules(rules), unread=rules)) is not None:
        for rule in wanted:
            update_stage(session.workspace.stage, rule.table, rule.key, rule.value)
        record.decided |= {rule.label: rule in wanted for rule in rules}
        write_record(session.workspace, record)
    return rules


def unmet_rules(
    session: Session, snapshot: Snapshot | None = None, pages: Callable[[], Pages] | None = None
) -> list[UnmetRule]:
    """List the rules that the report, or another snapshot's, does not meet. One that was turned down does not count."""
    record, snapshot = read_record(session.workspace), snapshot or session.snapshot()
    return [
        UnmetRule(rule.key, f"{rule.label} ; {breach}.", rule.source, rule.sentence)
        for rule in _rules(session, record)
        if record.holds(rule) and (breach := breach_of(rule, snapshot, pages or session.pages))
    ]
