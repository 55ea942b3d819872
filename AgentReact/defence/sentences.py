"""The report's sentences that can be said on their own, to fill a model's notes up to the minutes given."""

import re

from AgentReact.evidence.corrections import find_corrections
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.citations import cited
from AgentReact.report.claims import Claim, claims
from AgentReact.report.markdown import CAPTION, FOOTNOTE, NOTE_CALL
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


def speakable_claims(part: Part, snapshot: Snapshot) -> list[Claim]:
    """Return a part's sentences, less its figures, cells, captions and footnotes, and what refers to the page."""
    speakable = []
    for claim in claims(snapshot.report, part):
        is_caption_or_note = CAPTION.match(claim.paragraph) or FOOTNOTE.match(claim.paragraph)
        is_prose = not (claim.is_drawn or claim.raw.startswith("|") or is_caption_or_note)
        is_whole = not claim.text.endswith(":") and len(claim.text.split()) > 2
        if is_prose and is_whole and not OF_THE_PAGE.search(claim.text):
            speakable.append(claim)
    return speakable


def spoken(claim: Claim) -> str:
    """Word a sentence for the speaker's notes: with its citation, and without its footnote calls."""
    text = NOTE_CALL.sub("", claim.text).rstrip(" ;,")
    return cited(text, claim.keys) if claim.keys else text


def is_provisional(claim: Claim, snapshot: Snapshot) -> bool:
    """Tell whether a later week took back the claim's figure or choice. Alone on a slide, it would seem final."""
    for correction in find_corrections(snapshot.corpus):
        old_term = correction.old if isinstance(correction.old, str) else correction.old.term
        if correction.is_firm and old_term in terms(claim.text) and correction.later.source.key not in claim.keys:
            return True
    return False


def stands_alone(text: str) -> bool:
    return not LEANS_BACK.match(fold(text)) and text[:1].isalnum()
