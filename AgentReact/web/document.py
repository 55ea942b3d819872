"""The report as the page lays it out: its parts in the plan's order, with marks, comments and the proposal in place."""

from collections import defaultdict
from dataclasses import dataclass, field

from markupsafe import Markup

from AgentReact.report.claims import claims
from AgentReact.report.comments import Comment
from AgentReact.report.outline import Outline, Part
from AgentReact.report.titles import title_key
from AgentReact.session.feedback import latest_reading
from AgentReact.session.hand_edits import own_plan, own_report, unread_parts
from AgentReact.session.questions import Approval
from AgentReact.session.sentences import sentences_by_line
from AgentReact.session.session import Session
from AgentReact.web.prose import Prose, Sentences


@dataclass
class ShownPart:
    title: str
    label: str  # with its number
    depth: int = 0
    line: int = 0  # 0 for a part that is still to write
    blocks: list[Markup] = field(default_factory=list)
    words: int = 0
    aim: int = 0
    is_unread: bool = False  # It was accepted unseen.
    comments: list[Comment] = field(default_factory=list)
    remarks: list[tuple[str, str]] = field(default_factory=list)  # of the last reading, each after its label
    proposal_at: int | None = None  # the index of the block before which the proposal stands


def _marked_sentences(report: Outline, session: Session) -> Sentences:
    """Pair the student's own sentences with the verdicts on their masked twins, which stand on the same lines."""
    judged, typed = sentences_by_line(session), defaultdict(list)
    for claim in claims(report):
        typed[claim.line].append(claim.raw)
    sentences: Sentences = {0: []}
    for line, raws in typed.items():
        for raw, sentence in zip(raws, judged.get(line, []), strict=False):
            faults = [finding.fault for finding in sentence.findings]
            kind = " finding" if any(fault.sure for fault in faults) else " doubt" if faults else ""
            attributes = {"class_": f"sentence{kind}", "data_key": sentence.verdict.key, "role": "button"}
            sentences.setdefault(line, []).append((raw, attributes | {"tabindex": "0"}))
    return sentences


def _shown(part: Part, report: Outline, prose: Prose) -> ShownPart:
    depth = part.level - report.top_level if part.parent else 0
    return ShownPart(part.title, part.label, depth, part.start + 1, list(map(prose.block, part.blocks)))


def _place_proposal(approval: Approval, parts: list[ShownPart], report: Outline) -> None:
    """Put the proposal before the first block that it changes, or else at its part, or else at the end."""
    title = approval.payload.part
    removed = [row[1:] for row in approval.payload.diff.split("\n") if row[:1] == "-" and row[1:]]
    for part in report.parts if removed else []:
        for index, block in enumerate(part.blocks):
            if title in (part.title, part.top.title) and block.map and removed[0] in report.lines[slice(*block.map)]:
                next(shown for shown in parts if shown.line == part.start + 1).proposal_at = index
                return
    home = next((part for part in parts if title_key(part.title) == title_key(title)), None)
    if not home:
        parts.append(home := ShownPart(title, title or "Proposition"))
    home.proposal_at = 0


def shown_parts(session: Session, approval: Approval | None) -> list[ShownPart]:
    report, snapshot = own_report(session), session.snapshot()
    prose = Prose(_marked_sentences(report, session))
    parts = [_shown(part, report, prose) for part in report.parts]
    masked = {part.start + 1: part for part in snapshot.report.parts}
    lengths = {length.title: length for length in snapshot.lengths}
    unread, reading = unread_parts(session), latest_reading(session)
    for shown in parts:
        twin, shown.is_unread = masked.get(shown.line), not shown.depth and shown.title in unread
        if twin and not shown.depth and (length := lengths.get(twin.title)):
            shown.words, shown.aim = length.words, length.aim_words
        shown.remarks = (
            [(advice.label, advice.remark) for advice in reading.open_on(twin, snapshot.report)] if twin else []
        )
        shown.comments = [comment for comment in snapshot.comments if comment.part_in(snapshot.report) is twin]
    position = len(parts)
    for section, twin_section in reversed(list(zip(own_plan(session), snapshot.plan, strict=False))):
        if twin_section in snapshot.remaining:
            parts.insert(position, ShownPart(section.title, section.title, aim=section.words))
        else:
            position = next(
                (at for at, one in enumerate(parts) if title_key(one.title) == title_key(section.title)), position
            )
    if report.opening:
        parts.insert(0, ShownPart("", "", line=1, blocks=list(map(prose.block, report.opening))))
    if approval:
        _place_proposal(approval, parts, report)
    return parts
