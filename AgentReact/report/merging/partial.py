"""Merging a file that may never have held all of the report: what it lacks is then no deletion."""

from AgentReact.report.citations import without_citations
from AgentReact.report.kinds import Kind
from AgentReact.report.markdown import comments_in
from AgentReact.report.merging.chunks import Chunk, chunks, joined, paired
from AgentReact.report.merging.pairing import Pairable, pair
from AgentReact.report.outline import Outline


def _with_shared_sentences(chunk: Chunk, theirs: Chunk) -> Chunk:
    """Leave out of a paragraph the sentences that `theirs`, its other version, lacks."""
    if chunk.family != "prose":
        return chunk
    ours = chunk.sentences
    items = ([Pairable(None, without_citations(text).strip()) for text in side] for side in (ours, theirs.sentences))
    shared = pair(*items).new_of
    kept = "".join(sentence for index, sentence in enumerate(ours) if index in shared).strip()
    return chunk.saying(chunk.mark + kept) if kept and len(shared) < len(ours) else chunk


def only_shared_passages(base: str, theirs: str) -> str:
    """Return `base` without the paragraphs and the sentences that `theirs` lacks."""
    old, new = chunks(base), chunks(theirs)
    new_of = paired(old, new).new_of
    return joined([_with_shared_sentences(old[index], new[new_of[index]]) for index in sorted(new_of)], base)


def only_shared_sections(base: str, theirs: str) -> str:
    """Return `base` without the sections that `theirs` lacks, heading and all."""
    old = chunks(base)
    shared = paired(old, chunks(theirs)).new_of
    heading_lines = {part.start for part in Outline(base).parts}
    kept = []
    is_in_a_shared_section = False
    for index, chunk in enumerate(old):
        if chunk.start in heading_lines:
            is_in_a_shared_section = index in shared
        if is_in_a_shared_section or index in shared:
            kept.append(chunk)
    return joined(kept, base)


def without_stranded_comments(base: str, theirs: str) -> str:
    """Leave out of `theirs` the private comments that stand alone only because the file lacks their paragraph."""
    alone = {chunk.text for chunk in chunks(base)}
    stranded = {base[start:end].strip() for start, end in comments_in(base)} - alone
    return joined([chunk for chunk in chunks(theirs) if chunk.text not in stranded], theirs)


def missing_parts(base: str, theirs: str) -> list[str]:
    """List the titles of the top-level parts of `base` that `theirs` lacks."""
    old = chunks(base)
    shared = {old[index].start for index in paired(old, chunks(theirs)).new_of}
    return [part.title for part in Outline(base).top_parts if part.start not in shared]


def with_parts_added(report: str, document: str, default_title: str) -> str:
    """Add another document to the report. A part that both have gets the document's text at its end."""
    theirs = Outline(document)
    sections = [(part.title, theirs.body(part)) for part in theirs.top_parts]
    if theirs.opening:
        start = 1 if theirs.title else 0
        end = theirs.parts[0].start if theirs.parts else None
        sections.insert(0, (default_title, "\n".join(theirs.lines[start:end]).strip()))
    for title, body in sections:
        ours = Outline(report)
        if part := ours.find(title, ours.top_parts):
            report = ours.replaced(part, f"{ours.body(part)}\n\n{body}", whole=True)
        else:
            report = ours.inserted(title, body, before=ours.of_kind(Kind.CONCLUSION))
    return report
