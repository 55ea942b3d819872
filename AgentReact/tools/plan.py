"""Putting a plan to the student."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

from AgentReact.evidence.allocation import likeness, word_count
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.claims import claims
from AgentReact.report.kinds import Kind, Kinds
from AgentReact.report.outline import Part
from AgentReact.report.pages import MOST_PAGES
from AgentReact.report.plan.length import sized
from AgentReact.report.plan.questions import TutorQuestion, keep_for_the_interview
from AgentReact.report.plan.rearranging import rearranged, with_homes
from AgentReact.report.plan.sections import Plan, Section, parse_plan, plan_text, problem_in, validated, write_plan
from AgentReact.report.store import EXTRACTIVE
from AgentReact.report.titles import bare_title
from AgentReact.report.uses import record_use
from AgentReact.tools.base import Call, Effect, Injected, Need, Proposal, tool
from RAG.language.text import number_ranges, parse_ranges
from RAG.workspace.errors import BadInput
from RAG.workspace.stage import update_stage

MOST_WORDS = 99_999


def _parse_weeks(given: Any) -> Any:
    """Read weeks as models write them: `"1-4"` or `["S1", "S2"]`."""
    return parse_ranges(str(given)) if isinstance(given, str | list | int) else given or []


def _parse_subjects(given: Any) -> Any:
    """Read subjects that come as a list, or as one string such as `"tests, capteurs"`."""
    return re.findall(r"[^,;\[\]\"\s][^,;\[\]\"]*", given) if isinstance(given, str) else given or []


class PlannedSection(BaseModel):
    """A section as the model proposes it."""

    title: str
    kind: Kind | None = None
    weeks: Annotated[list[int], BeforeValidator(_parse_weeks)] = []
    subjects: Annotated[list[str], BeforeValidator(_parse_subjects)] = []
    words: Annotated[int, BeforeValidator(lambda given: given or 0), Field(ge=0, le=MOST_WORDS)] = 0

    def section(self, kinds: Kinds) -> Section:
        """Convert to a `Section`. Bars are replaced: they part the fields of the line that the student edits."""
        title = bare_title(self.title).replace("|", "/")
        subjects = tuple(" ".join(subject.replace("|", " ").split()) for subject in self.subjects)
        kind = self.kind or kinds.of(title).kind
        return Section(title=title, kind=kind, weeks=tuple(self.weeks), subjects=subjects, words=self.words)


def _completed(plan: Plan, call: Call, pages: int) -> Plan:
    """Keep only the weeks that have notes, and give a length to each section that has none."""
    snapshot = call.snapshot
    noted_weeks = snapshot.corpus.weeks.keys()
    plan = [section.model_copy(update={"weeks": tuple(sorted(noted_weeks & section.weeks))}) for section in plan]
    noted_words = {title: word_count(group) for title, group in snapshot.allocator.allocate(plan).items()}
    stage = snapshot.notes.stage
    for answer in snapshot.answers:
        if (home := snapshot.home_of(answer)) and home.title in noted_words:
            noted_words[home.title] += len(answer.text.split())
    if call.writer != EXTRACTIVE and noted_words:
        # The plain draft has only the paragraphs filed under a mission. A model draws on all, so they count for half.
        mean = sum(noted_words.values()) / len(noted_words)
        noted_words = {title: round((count + mean) / 2) for title, count in noted_words.items()}
    return sized(plan, snapshot.specs, noted_words, pages or stage.rapport.pages, stage.export)


def _with_written_parts(plan: Plan, snapshot: Snapshot) -> Plan:
    """Assign each written part that the plan does not name to the closest section, by its weeks and its words."""
    report, allocator = snapshot.report, snapshot.allocator

    def closeness(part: Part, section: Section) -> float:
        cited = {source.week for claim in claims(report, part) for source in snapshot.corpus.cited(claim.keys)}
        shared_weeks = len(cited & set(section.weeks)) / (len(cited) or 1)
        return shared_weeks + likeness(allocator.seed(section), allocator.vector(f"{part.title} {report.body(part)}"))

    return with_homes(plan, report, closeness)


def _propose(call: Call, sections: Sequence[PlannedSection], problem: str, pages: int, **_: object) -> Proposal:
    snapshot, stage = call.snapshot, call.snapshot.notes.stage
    if not 0 <= pages <= MOST_PAGES:
        raise BadInput(f"pages va de 1 à {MOST_PAGES}.")
    pages = pages or stage.rapport.pages
    plan = validated([planned.section(Kinds(snapshot.specs)) for planned in sections])
    plan = _with_written_parts(_completed(plan, call, pages), snapshot)
    title = f"Plan proposé, environ {sum(section.words for section in plan)} mots"
    title += f" pour {pages} pages" if pages else ""
    if unused := snapshot.corpus.weeks.keys() - {week for section in plan for week in section.weeks}:
        title += f" (semaines sans partie : {number_ranges(unused)})"
    if rearranged(snapshot.report, plan) != snapshot.report.text:
        title += " ; les parties écrites y seront rangées"
    return Proposal(title, plan_text(plan, " ".join(problem.replace("|", "/").split()) or stage.rapport.problematique))


@tool(Effect.PLAN, _propose, Need.A_CHOICE)
def propose_plan(
    call: Injected,
    sections: Sequence[PlannedSection],
    problem: str = "",
    pages: int = 0,
    questions: Sequence[TutorQuestion] = (),
) -> str:
    """Save the approved plan, and rearrange the report. The report comes last: it marks the call as done."""
    snapshot, report = call.snapshot, call.store.read()
    plan = _completed(parse_plan(call.approved_text, Kinds(snapshot.specs)), call, pages)
    write_plan(call.workspace, plan)
    if questions:
        keep_for_the_interview(questions, call.workspace)
    if call.writer != EXTRACTIVE:
        record_use(call.workspace, "plan", call.writer)
    if pages:
        update_stage(call.workspace.stage, "rapport", "pages", pages)
    approved_problem = problem_in(call.approved_text)
    if approved_problem != snapshot.notes.mask(snapshot.notes.stage.rapport.problematique):
        update_stage(call.workspace.stage, "rapport", "problematique", approved_problem)
    call.store.apply(call.key, rearranged(report, plan))
    return "Le plan remplit la TODO."
