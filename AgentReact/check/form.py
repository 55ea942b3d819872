"""What a marker would hold against the report's form. None of it says whether a sentence is true."""

from collections.abc import Iterator

from AgentReact.check.verdicts import Fault, Finding
from AgentReact.report.claims import Claim, claims
from AgentReact.report.cross_references import CrossReferences, name_of
from AgentReact.report.figures.diagrams import BadDiagram, can_draw, read_diagram
from AgentReact.report.figures.finding import Figure
from AgentReact.report.kinds import Kind
from AgentReact.report.markdown import CODE_OR_COMMENT
from AgentReact.report.outline import Outline
from RAG.language.terms import terms
from RAG.language.text import clip

SAME_SENTENCE, LEAST_TERMS = 0.75, 6  # the share of their terms that two sentences have in common
NAMES = {"figure": "Cette figure", "table": "Ce tableau", "annex": "Cette annexe"}


def _remark(line: int, text: str, message: str) -> Finding:
    return Finding(0, line, text, Fault("form", message, sure=False))


def broken_diagrams(draft: Outline) -> Iterator[tuple[Finding, str]]:
    """Yield each with its text."""
    for figure in (one for one in draft.figures() if one.kind == "diagram" and can_draw()):
        try:
            read_diagram(figure.source)
        except BadDiagram as reason:
            message = f"Ce schéma ne peut pas être dessiné : {reason}."
            yield _remark(figure.line, figure.name, message), figure.source.strip()


def unmentioned(draft: Outline) -> Iterator[Finding]:
    for target in CrossReferences(draft).unmentioned():
        name = clip(name_of(target), 60)
        line, what = (target.line, target.label) if isinstance(target, Figure) else (target.start + 1, "annex")
        advice = f"écrivez [#{' '.join(name.split()[:5])}] là où il en parle" if name else "donnez-lui une légende"
        yield _remark(line, name, f"{NAMES[what]} n'a aucun renvoi dans le texte : {advice}.")


def _retold(claim: Claim) -> bool:
    """An introduction and a conclusion are there to say things again."""
    return claim.spec.in_body and claim.spec.kind not in (Kind.INTRODUCTION, Kind.CONCLUSION) and not claim.is_drawn


def repetitions(new: list[Claim], earlier: list[Claim]) -> Iterator[Finding]:
    holders: dict[str, list[Claim]] = {}
    for position, claim in enumerate([*earlier, *new]):
        if len(own := terms(claim.text)) < LEAST_TERMS or not _retold(claim):
            continue
        rarest = sorted(own, key=lambda term: (len(holders.get(term, ())), term))[: len(own) // 3 + 1]
        near = (one for term in rarest for one in holders.get(term, ()) if one.heading != claim.heading)
        alike = (one for one in near if len(own & terms(one.text)) >= SAME_SENTENCE * len(own | terms(one.text)))
        same = next(alike, None)
        if same and position >= len(earlier):
            yield _remark(claim.line, claim.text, f"Cette phrase est déjà dans « {same.heading} ».")
        for term in own:
            holders.setdefault(term, []).append(claim)


def remarks_on_form(report: Outline) -> list[Finding]:
    found = [*unmentioned(report), *repetitions(claims(report), [])]
    for line, words in CrossReferences(report).broken():
        found.append(_remark(line, words, f"[#{words}] ne désigne pas une légende ou un titre, et un seul."))
    prose = CODE_OR_COMMENT.sub(lambda one: "\n" * one[0].count("\n"), report.text) if "<!--" in report.text else ""
    for line, text in enumerate(prose.split("\n"), 1):
        if "<!--" in text:
            found.append(_remark(line, text, "Ce commentaire sera imprimé : fermez-le par -->."))
    return sorted(found, key=lambda one: one.line)
