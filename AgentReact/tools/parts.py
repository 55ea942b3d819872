"""The tools that change the report. They edit the file as the student has it, unmasked."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from AgentReact.evidence.sources.complements import mark_as_weighed
from AgentReact.report.gates import without_private_passages
from AgentReact.report.kinds import Kind
from AgentReact.report.merging.three_way import line_diff
from AgentReact.report.outline import Outline, Part, headings, nested
from AgentReact.report.plan.sections import Plan, read_plan
from AgentReact.report.restoring import with_private_passages
from AgentReact.report.store import EXTRACTIVE, STUDENT, Authorship
from AgentReact.report.titles import bare_title, title_key
from AgentReact.tools.base import Call, Effect, Injected, Need, Proposal, tool
from AgentReact.tools.drafts import mended
from RAG.language.terms import terms
from RAG.privacy.masking import Masker
from RAG.workspace.errors import BadInput

TITLES = {"fr": "Rapport de stage", "en": "Internship report"}
Place = Literal["before", "after", "inside"]
PLACES = {"before": "avant", "after": "après", "inside": "dans"}


def _part_to_revise(outline: Outline, title: str, parent: Part | None) -> Part | None:
    """Find the written part that `title` stands for, or return None if the part is new."""
    if parent:
        return outline.find(title, [part for part in outline.parts if part.parent is parent])
    spec = outline.kinds.of(title)
    is_planned = title_key(title) in outline.kinds.stored
    if top_part := outline.find(title, outline.top_parts):
        return top_part
    if spec.unique and not is_planned:
        return outline.of_kind(spec.kind)
    # A mission's own `Difficultés` or `Conclusion` is not the report's.
    return None if spec.stands_apart or (is_planned and spec.kind != Kind.MISSION) else outline.find(title)


def _takes_in_subsections(outline: Outline, part: Part, text: str) -> bool:
    """Tell whether `text` replaces the whole part, and not only what stands before its subsections."""
    lead_terms = terms("\n".join(outline.lines[part.start : part.own_end]))
    subsection_terms = terms("\n".join(outline.lines[part.own_end : part.end])) - lead_terms
    return bool(headings(text)) or len(terms(text) & subsection_terms) > len(terms(text)) / 3


def _successor(outline: Outline, title: str, plan: Plan) -> Part | None:
    """Find the written part that a new one goes before: the next in the plan or, without one, the closing parts."""
    keys = [title_key(section.title) for section in plan]
    spec = outline.kinds.of(title)
    if title_key(title) in keys:
        later = keys[keys.index(title_key(title)) + 1 :]
        return next((part for part in outline.top_parts if title_key(part.title) in later), None)
    if not spec.stands_apart:
        return outline.of_kind(Kind.CONCLUSION)
    if spec.place == "before":
        return next((part for part in outline.top_parts if part.kind != Kind.THANKS), None)
    return None


@dataclass(frozen=True)
class Target:
    """Where a text goes: in place of `part`, or as a new one."""

    outline: Outline
    plan: Plan
    title: str
    part: Part | None
    parent: Part | None
    mask: Masker

    @property
    def level(self) -> int:
        if self.part:
            return self.part.level
        return self.parent.level + 1 if self.parent else self.outline.top_level

    def report_with(self, text: str, proposed: str) -> str:
        """Return the report with `text`, which is `proposed` or the student's edit of it."""
        if part := self.part:
            is_whole = _takes_in_subsections(self.outline, part, proposed) or bool(headings(text))
            original = "\n".join(self.outline.lines[part.start + 1 : part.end if is_whole else part.own_end])
            return self.outline.replaced(part, with_private_passages(text, original, self.mask), is_whole)
        before = None if self.parent else _successor(self.outline, self.title, self.plan)
        return self.outline.inserted(self.title, text, self.parent, before)


def _unmasked_title(call: Call, outline: Outline, title: str) -> str:
    """Return a title as the student's file has it. The model knows it masked."""
    pairs = zip(call.snapshot.report.parts, outline.parts, strict=False)
    return next((real.title for seen, real in pairs if seen.title == title), title)


def named_part(call: Call, outline: Outline, title: str) -> Part:
    """Find the part that a model names, in the report as the student has it."""
    return outline.require(_unmasked_title(call, outline, title))


def _target(call: Call, title: str, parent: str) -> Target:
    """Work out where the text for `title` goes in the report."""
    outline = call.store.read()
    if not outline.text.strip():
        outline = Outline(f"# {TITLES[call.snapshot.language]}\n", outline.kinds)
    parent_part = named_part(call, outline, parent) if parent.strip() else None
    part = _part_to_revise(outline, _unmasked_title(call, outline, title), parent_part)
    if not part and re.fullmatch(r"(?i)(partie )?[\d.]+", title.strip()):
        outline.require(title)  # A bare number cannot be the title of a new part.
    heading = part.title if part else bare_title(title)
    return Target(outline, read_plan(call.workspace), heading, part, parent_part, call.snapshot.notes.mask)


def _public_diff(call: Call, before: str, after: str) -> str:
    """Compare two reports without their private passages, since a proposal is traced."""
    public = (without_private_passages(text, call.snapshot.notes.mask)[0] for text in (before, after))
    return line_diff(*(re.sub(r"\n{3,}", "\n\n", text) for text in public))


def propose_part(call: Call, title: str, content: str, parent: str) -> Proposal:
    """Propose to add a part, or to revise the part that already has this title."""
    if not bare_title(title) or not content.strip():
        raise BadInput("une partie a un titre et un texte.")
    target = _target(call, title, parent)
    outline, part = target.outline, target.part
    content = mended(content, call.snapshot.corpus)
    first, _, rest = content.strip().partition("\n")
    if headings(first) and title_key(first) == title_key(target.title):
        content = rest
    text = "\n".join(nested(content, target.level))
    if not part:
        label = f"Ajouter « {target.title} »" + (f" dans « {target.parent.label} »" if target.parent else "")
        return Proposal(label, text, part=target.title, place=(title, parent))
    revised = target.report_with(text, text)
    if not (diff := _public_diff(call, outline.text, revised)):
        raise BadInput(f"« {part.title} » a déjà exactement ce texte.")
    label = f"Réviser « {part.label} »"
    public, _ = without_private_passages(outline.body(part), target.mask)
    if target.mask(public) != public:
        label += " (une donnée sensible y sera masquée : /autoriser la garde)"
    return Proposal(label, text, diff, part.title, outline.body(part), (title, parent))


def weigh_answers(call: Call, origin: Authorship) -> None:
    """Record that a model wrote a section with its answers before it, so that those it left out are not missed."""
    snapshot = call.snapshot
    if origin.writer not in (EXTRACTIVE, STUDENT):
        homes = ((answer, snapshot.home_of(answer)) for answer in snapshot.answers)
        given = [answer for answer, home in homes if home and title_key(home.title) == title_key(origin.title)]
        mark_as_weighed(call.workspace, given)


def write_part(call: Call, title: str, content: str, parent: str) -> str:
    """Write the approved text into the report, and return what to tell the writer."""
    target = _target(call, title, parent)
    within = target.part or target.parent
    origin = Authorship(within.top.title if within else target.title, call.writer, call.approval)
    if call.snapshot.notes.stage.student_writes:  # The text can then only be the student's answer to a comment.
        origin = replace(origin, writer=STUDENT)
    proposed = propose_part(call, title, content, parent).text
    call.store.apply(call.key, target.report_with(call.approved_text, proposed), origin)
    if not target.parent:
        weigh_answers(call, origin)
    return f"« {target.title} » est {'révisée' if target.part else 'écrite'}."


@tool(Effect.REPORT, propose_part)
def append_part_to_report(call: Injected, title: str, content: str, parent: str = "") -> str:
    return write_part(call, title, content, parent)


def _table_of_contents(outline: Outline) -> str:
    return "\n".join("  " * (part.level - outline.top_level) + part.title for part in outline.parts)


def _propose_move(call: Call, title: str, where: Place, target: str) -> Proposal:
    outline = call.store.read()
    part, anchor = named_part(call, outline, title), named_part(call, outline, target)
    diff = line_diff(_table_of_contents(outline), _table_of_contents(Outline(outline.moved(part, anchor, where))))
    return Proposal(
        f"Déplacer « {part.label} » {PLACES[where]} « {anchor.label} »", diff=diff, base=part.title + anchor.title
    )


@tool(Effect.REPORT, _propose_move, Need.A_PART, Need.A_CHOICE)
def move_part(call: Injected, title: str, where: Place, target: str) -> str:
    outline = call.store.read()
    part = named_part(call, outline, title)
    call.store.apply(call.key, outline.moved(part, named_part(call, outline, target), where))
    return f"« {part.title} » est déplacée."


def _propose_removal(call: Call, title: str) -> Proposal:
    outline = call.store.read()
    part = named_part(call, outline, title)
    diff = _public_diff(call, outline.text, outline.removed(part))
    return Proposal(f"Retirer « {part.label} »", diff=diff, part=part.title, base=outline.body(part))


@tool(Effect.REPORT, _propose_removal, Need.A_PART, Need.A_CHOICE)
def remove_part(call: Injected, title: str) -> str:
    outline = call.store.read()
    part = named_part(call, outline, title)
    plan = read_plan(call.workspace)
    if not part.parent:
        plan = [section for section in plan if title_key(section.title) != title_key(part.title)]
    call.store.apply_with_plan(call.key, outline.removed(part), plan)
    return f"« {part.title} » est retirée."
