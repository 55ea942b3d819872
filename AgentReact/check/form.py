"""What a marker would hold against the report's form. None of it says whether a sentence is true."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from AgentReact.check.verdicts import Fault, Finding
from AgentReact.evidence.pictures import is_known
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.claims import Claim, claims
from AgentReact.report.cross_references import CrossReferences, name_of
from AgentReact.report.figures.diagrams import BadDiagram, can_draw, read_diagram
from AgentReact.report.figures.finding import Figure
from AgentReact.report.kinds import Kind
from AgentReact.report.markdown import CODE_OR_COMMENT
from AgentReact.report.outline import Outline
from RAG.language.terms import terms
from RAG.language.text import clip

SAME_SENTENCE = 0.75  # the share of their terms that two sentences have in common
LEAST_TERMS = 6  # A shorter sentence may be repeated.
NAMES = {"figure": "Cette figure", "table": "Ce tableau", "code": "Ce code", "annex": "Cette annexe"}


def _remark(line: int, text: str, message: str) -> Finding:
    return Finding(0, line, text, Fault("form", message, sure=False))


def broken_diagrams(draft: Outline) -> Iterator[tuple[Finding, str]]:
    """Yield a finding for each diagram that cannot be drawn, with the diagram's text."""
    for figure in draft.figures():
        if figure.kind != "diagram" or not can_draw():
            continue
        try:
            read_diagram(figure.source)
        except BadDiagram as reason:
            message = f"Ce schéma ne peut pas être dessiné : {reason}."
            yield _remark(figure.line, figure.name, message), figure.source.strip()


def unmentioned(draft: Outline) -> Iterator[Finding]:
    """Yield a finding for each figure, table and annex that the text never refers to."""
    for target in CrossReferences(draft).unmentioned():
        name = clip(name_of(target), 60)
        line, what = (target.line, target.label) if isinstance(target, Figure) else (target.start + 1, "annex")
        advice = f"écrivez [#{' '.join(name.split()[:5])}] là où il en parle" if name else "donnez-lui une légende"
        yield _remark(line, name, f"{NAMES[what]} n'a aucun renvoi dans le texte : {advice}.")


def unknown_pictures(draft: Outline, snapshot: Snapshot) -> Iterator[Finding]:
    """Yield a finding for each picture whose caption can only be a guess, since nothing says what it shows."""
    unknown = {picture.path for picture in snapshot.notes.journal.pictures if not is_known(picture, snapshot)}
    for figure in draft.figures():
        if figure.kind == "picture" and any(path.endswith(f"/{PurePosixPath(figure.source).name}") for path in unknown):
            yield _remark(figure.line, figure.name, "Rien ne dit ce que montre cette image : sa légende est devinée.")


def _must_not_repeat(claim: Claim) -> bool:
    """Tell whether a claim is prose of the body. The introduction and the conclusion may say things again."""
    return claim.spec.in_body and claim.spec.kind not in (Kind.INTRODUCTION, Kind.CONCLUSION) and not claim.is_drawn


def _is_same_sentence(first: frozenset[str], second: frozenset[str]) -> bool:
    return len(first & second) >= SAME_SENTENCE * len(first | second)


def repetitions(new: list[Claim], earlier: list[Claim]) -> Iterator[Finding]:
    """Yield a finding for each `new` sentence that repeats a sentence under another heading."""
    by_term: dict[str, list[Claim]] = {}
    for position, claim in enumerate([*earlier, *new]):
        claim_terms = terms(claim.text)
        if len(claim_terms) < LEAST_TERMS or not _must_not_repeat(claim):
            continue
        # A repeated sentence shares at least one of any third of the terms, so only the rarest are looked up.
        rarest = sorted(claim_terms, key=lambda term: (len(by_term.get(term, ())), term))[: len(claim_terms) // 3 + 1]
        candidates = (seen for term in rarest for seen in by_term.get(term, ()) if seen.heading != claim.heading)
        same = next((seen for seen in candidates if _is_same_sentence(claim_terms, terms(seen.text))), None)
        if same and position >= len(earlier):
            yield _remark(claim.line, claim.text, f"Cette phrase est déjà dans « {same.heading} ».")
        for term in claim_terms:
            by_term.setdefault(term, []).append(claim)


def remarks_on_form(report: Outline) -> list[Finding]:
    """List the unmentioned figures, repetitions, broken references and unclosed comments, by line."""
    findings = [*unmentioned(report), *repetitions(claims(report), [])]
    for line, words in CrossReferences(report).broken():
        findings.append(_remark(line, words, f"[#{words}] ne désigne pas une légende ou un titre, et un seul."))
    if "<!--" in report.text:
        prose = CODE_OR_COMMENT.sub(lambda match: "\n" * match[0].count("\n"), report.text)
        for line, text in enumerate(prose.split("\n"), 1):
            if "<!--" in text:
                findings.append(_remark(line, text, "Ce commentaire sera imprimé : fermez-le par -->."))
    return sorted(findings, key=lambda finding: finding.line)
