"""Putting a plan to the student."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator

from AgentReact.evidence.allocation import likeness, word_count
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.claims import claims
from AgentReact.report.kinds import Kind, Kinds
from AgentReact.report.outline import Part
from AgentReact.report.plan.length import sized
from AgentReact.report.plan.rearranging import rearranged, with_homes
from AgentReact.report.plan.sections import Plan, Section, parse_plan, plan_text, problem_in, validated, write_plan
from AgentReact.report.titles import bare_title
from AgentReact.tools.base import Call, Effect, Injected, Need, Proposal, tool
from RAG.language.text import number_ranges, parse_ranges
from RAG.workspace.stage import update_stage


def _weeks(given: Any) -> Any:
    """Read `"1-4"` and `["S1", "S2"]`."""
    return parse_ranges(str(given)) if isinstance(given, str | list | int) else given or []


def _subjects(given: Any) -> Any:
    return re.findall(r"[^,;\[\]\"\s][^,;\[\]\"]*", given) if isinstance(given, str) else given or []


class PlannedSection(BaseModel):
    title: str
    kind: Kind | None = None
    weeks: Annotated[list[int], BeforeValidator(_weeks)] = []
    subjects: Annotated[list[str], BeforeValidator(_subjects)] = []

    def section(self, kinds: Kinds) -> Section:
        """A bar would part the fields of the line that the student edits."""
        title = bare_title(self.title).replace("|", "/")
        subjects = tuple(" ".join(subject.replace("|", " ").split()) for subject in self.subjects)
        return Section(title=title, kind=self.kind or kinds.of(title).kind, weeks=tuple(self.weeks), subjects=subjects)


def _completed(plan: Plan, snapshot: Snapshot) -> Plan:
    """Keep only the weeks that have notes, and give each section a length."""
    plan = [one.model_copy(update={"weeks": tuple(sorted(snapshot.corpus.weeks.keys() & one.weeks))}) for one in plan]
    noted_words = {title: word_count(group) for title, group in snapshot.allocator.allocate(plan).items()}
    stage = snapshot.notes.stage
    for answer in snapshot.answers:
        if (home := snapshot.home_of(answer)) and home.title in noted_words:
            noted_words[home.title] += len(answer.text.split())
    return sized(plan, snapshot.specs, noted_words, stage.rapport.pages, stage.export)


def _with_written_parts(plan: Plan, snapshot: Snapshot) -> Plan:
    def closeness(part: Part, section: Section) -> float:
        cited = {source.week for one in claims(snapshot.report, part) for source in snapshot.corpus.cited(one.keys)}
        text = likeness(
            snapshot.allocator.seed(section), snapshot.allocator.vector(f"{part.title} {snapshot.report.body(part)}")
        )
        return len(cited & set(section.weeks)) / (len(cited) or 1) + text

    return with_homes(plan, snapshot.report, closeness)


def _propose(call: Call, sections: Sequence[PlannedSection], problem: str) -> Proposal:
    snapshot, stage = call.snapshot, call.snapshot.notes.stage
    plan = _with_written_parts(
        _completed(validated([one.section(Kinds(snapshot.specs)) for one in sections]), snapshot), snapshot
    )
    title = f"Plan proposé, environ {sum(section.words for section in plan)} mots"
    title += f" pour {stage.rapport.pages} pages" if stage.rapport.pages else ""
    if unused := snapshot.corpus.weeks.keys() - {week for section in plan for week in section.weeks}:
        title += f" (semaines sans partie : {number_ranges(unused)})"
    if rearranged(snapshot.report, plan) != snapshot.report.text:
        title += " ; les parties écrites y seront rangées"
    return Proposal(title, plan_text(plan, " ".join(problem.replace("|", "/").split()) or stage.rapport.problematique))


@tool(Effect.PLAN, _propose, Need.A_CHOICE)
def propose_plan(call: Injected, sections: Sequence[PlannedSection], problem: str = "") -> str:
    """The report is changed last: once it is, the call counts as done."""
    snapshot, report = call.snapshot, call.store.read()
    plan = _completed(parse_plan(call.approved_text, Kinds(snapshot.specs)), snapshot)
    write_plan(call.workspace, plan)
    if (approved := problem_in(call.approved_text)) != snapshot.notes.mask(snapshot.notes.stage.rapport.problematique):
        update_stage(call.workspace.stage, "rapport", "problematique", approved)
    call.store.apply(call.key, rearranged(report, plan))
    return "Le plan remplit la TODO."
