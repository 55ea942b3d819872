"""Changing a passage without sending its part again. Only the paragraphs that it touches are checked and shown."""

import re
from dataclasses import dataclass

from AgentReact.evidence.sources import complements
from AgentReact.report.citations import keys_in
from AgentReact.report.gates import without_private_passages
from AgentReact.report.markdown import blocks
from AgentReact.report.merging.three_way import line_diff
from AgentReact.report.outline import Outline, Part
from AgentReact.report.restoring import with_private_passages
from AgentReact.report.spellings import with_usual_citations
from AgentReact.report.store import Authorship
from AgentReact.tools.base import Call, Effect, Injected, Need, Proposal, tool
from AgentReact.tools.drafts import mended
from AgentReact.tools.parts import named_part, weigh_answers
from RAG.language.text import clip
from RAG.workspace.errors import BadInput
from RAG.workspace.files import digest

ANY_APOSTROPHE = str.maketrans("’", "'")
LONGEST_REASON = 240  # characters


@dataclass(frozen=True)
class EditedBlocks:
    """The whole blocks of a part that an edit touches."""

    outline: Outline
    part: Part
    lines: list[str]  # of the part's body, without its private passages
    start: int
    end: int
    seen: str  # those blocks, as the model reads them

    def report_with(self, text: str, call: Call) -> str:
        """Return the report with `text` in the passage's place. Every other line of the part stays as it is."""
        runs = ["\n".join(self.lines[: self.start]), text, "\n".join(self.lines[self.end :])]
        body = "\n\n".join(run.strip("\n") for run in runs if run.strip())
        restored = with_private_passages(body, self.outline.body(self.part), call.snapshot.notes.mask)
        return self.outline.replaced(self.part, restored, whole=True)


def _occurrences(old: str, text: str) -> list[re.Match[str]]:
    """Find `old` in the text, whatever its spaces and its kind of apostrophe."""
    pattern = r"\s+".join(map(re.escape, old.translate(ANY_APOSTROPHE).split()))
    return list(re.finditer(pattern, text.translate(ANY_APOSTROPHE)))


def _find_blocks(call: Call, title: str, old: str) -> EditedBlocks:
    """Find the blocks that hold `old`, or the part's end if it is empty. Raise `BadInput` unless it is there once."""
    outline, mask = call.store.read(), call.snapshot.notes.mask
    part = named_part(call, outline, title)
    public, _ = without_private_passages(outline.body(part), mask)
    lines = public.split("\n")
    if not old.strip():
        return EditedBlocks(outline, part, lines, len(lines), len(lines), "")
    spans = [block.map for block in blocks(public) if block.map]
    seen = [mask(with_usual_citations("\n".join(lines[start:end]).strip("\n"))) for start, end in spans]
    whole = "\n\n".join(seen)
    matches = _occurrences(old, whole)
    if len(matches) != 1:
        fault = "y est plusieurs fois : allonge-le" if matches else "n'y est pas : recopie-le exactement"
        raise BadInput(f"dans « {part.label} », le passage « {clip(old, 60)} » {fault}.")
    touched, position = [], 0
    for index, text in enumerate(seen):
        if position < matches[0].end() and matches[0].start() < position + len(text):
            touched.append(index)
        position += len(text) + 2
    first, last = touched[0], touched[-1]
    return EditedBlocks(outline, part, lines, spans[first][0], spans[last][1], "\n\n".join(seen[first : last + 1]))


def _edited(passage: EditedBlocks, old: str, new: str) -> str:
    if not old.strip():
        return new.strip()
    (match,) = _occurrences(old, passage.seen)
    before, after = passage.seen[: match.start()], passage.seen[match.end() :]
    return (before + new + after if new.strip() else before.rstrip(" ") + after).strip()


def _propose(call: Call, title: str, old: str, new: str, why: str, more: bool) -> Proposal:
    passage = _find_blocks(call, title, old)
    text = _edited(passage, old, mended(new, call.snapshot.corpus))
    if text == passage.seen.strip():
        raise BadInput("cette retouche ne change rien.")
    label = f"Retoucher « {passage.part.label} »" + (f" : {clip(why, LONGEST_REASON)}" if why else "")
    diff = line_diff(passage.seen, text)
    return Proposal(label, text, diff, passage.part.top.title, passage.seen, passage=digest(old)[:6])


@tool(Effect.REPORT, _propose, Need.A_PART)
def edit_part(call: Injected, title: str, old: str, new: str, why: str = "", more: bool = False) -> str:
    passage = _find_blocks(call, title, old)
    origin = Authorship(passage.part.top.title, call.writer, call.approval, is_an_edit=True)
    call.store.apply(call.key, passage.report_with(call.approved_text, call), origin)
    if complements.KEY in keys_in(new):
        weigh_answers(call, origin)
    return f"« {passage.part.title} » est retouchée."
