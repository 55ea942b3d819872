"""Putting a plan to the student."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator

from AgentReact.evidence.allocation import word_count
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.kinds import Kind, Kinds
from AgentReact.report.plan import Plan, Section, parse_plan, plan_text, sized, validated, write_plan
from AgentReact.report.titles import bare_title
from AgentReact.tools.base import Call, Effect, Injected, Need, Proposal, tool
from RAG.language.text import number_ranges, parse_ranges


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


def _completed(plan: Plan, now: Snapshot) -> Plan:
    """Keep only the weeks that have notes, and give each section a length."""
    plan = [one.model_copy(update={"weeks": tuple(sorted(now.corpus.weeks.keys() & one.weeks))}) for one in plan]
    noted_words = {title: word_count(group) for title, group in now.allocator.allocate(plan).items()}
    return sized(plan, now.specs, noted_words, now.notes.stage.rapport.pages)


def _propose(call: Call, sections: Sequence[PlannedSection]) -> Proposal:
    plan = _completed(validated([one.section(Kinds(call.now.specs)) for one in sections]), call.now)
    title = f"Plan proposé, environ {sum(section.words for section in plan)} mots"
    if unused := call.now.corpus.weeks.keys() - {week for section in plan for week in section.weeks}:
        title += f" (semaines sans partie : {number_ranges(unused)})"
    return Proposal(title, plan_text(plan))


@tool(Effect.PLAN, _propose, Need.A_CHOICE)
def propose_plan(call: Injected, sections: Sequence[PlannedSection]) -> str:
    write_plan(call.workspace, _completed(parse_plan(call.approved_text, Kinds(call.now.specs)), call.now))
    return "Le plan remplit la TODO."
