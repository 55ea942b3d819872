"""The report's sentences that can be said on their own, to fill a model's notes up to the minutes given."""

import re

from AgentReact.evidence.corrections import find_corrections
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.citations import cited
from AgentReact.report.claims import Claim, claims
from AgentReact.report.markdown import CAPTION, FOOTNOTE
from AgentReact.report.outline import Part
from RAG.language.terms import terms
from RAG.language.text import fold

OF_THE_PAGE = re.compile(
    r"(?i)\[#|!\[|\$\$|\b(?:ce|le présent|mon) rapport\b|\b(?:figure|tableau|annexe|partie|chapitre) \d"
    r"|\b(?:cette|première|dernière|deuxième) partie\b"
)
LEANS_BACK = re.compile(
    r"(?:ils?|elles?|ce(?:t|tte|s|la|ci|lui|lle|ux)?|c'|mais|or|donc|ainsi|puis|ensuite|enfin|pourtant"
    r"|cependant|en revanche|s(?:on|a|es)|leurs?|l'(?:un|autre)"
    r"|l[ea] (?:premier|second|deuxiem|troisiem|dernier)e?|it|they|this|that|but)\b"
    r"|j(?:e l|'y|'en|e les|e lui)\b"
)
NOTE_CALL = re.compile(r"\[\^[^\]]*\]")


def told_in(part: Part, snapshot: Snapshot) -> list[Claim]:
    """Leave out what speaks of the page, and the cells and captions that are no sentences."""
    return [
        one
        for one in claims(snapshot.report, part)
        if not (
            one.is_drawn or one.raw.startswith("|") or CAPTION.match(one.paragraph) or FOOTNOTE.match(one.paragraph)
        )
        if not OF_THE_PAGE.search(one.text) and not one.text.endswith(":") and len(one.text.split()) > 2
    ]


def spoken(claim: Claim, text: str = "") -> str:
    text = NOTE_CALL.sub("", text or claim.text).rstrip(" ;,")
    return cited(text, claim.keys) if claim.keys else text


def is_provisional(claim: Claim, snapshot: Snapshot) -> bool:
    """Whether it tells a figure or a choice that a later week took back. Alone on a slide, it would be final."""
    said = terms(claim.text)
    return any(
        (one.old if isinstance(one.old, str) else one.old.term) in said and one.later.source.key not in claim.keys
        for one in find_corrections(snapshot.corpus)
        if one.is_firm
    )


def stands_alone(text: str) -> bool:
    return not LEANS_BACK.match(fold(text)) and text[:1].isalnum()
