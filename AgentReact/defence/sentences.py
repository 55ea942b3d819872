"""The report's sentences that can be said or shown on their own."""

import re

from AgentReact.evidence.corrections import find_corrections
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.interview.lacks import GIVES_A_REASON
from AgentReact.report.citations import cited
from AgentReact.report.claims import Claim, claims
from AgentReact.report.markdown import CAPTION, FOOTNOTE
from AgentReact.report.outline import Part
from RAG.language.quantities import Quantity, find_quantities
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
POINTS_BACK = re.compile(
    r"\b(?:elles?|ils|il(?! (?:y|fau|fall|s'agi|rest|manqu|suffi))|lui"
    r"|ce(?:t|tte|s|la|lui|lle|ux)?(?! (?:qui|que|qu'|dont|stage))|donc|ensuite|aussi|alors|pourtant|egalement"
    r"|non plus|(?:a|de|pour) (?:l'|l[ea] |les )\w+[ei]r\b(?<!dernier)(?<!premier))\b"
)
FORESEES = re.compile(
    r"\w(?:rait|raient|ra|ront)\b|\b(?:attend|propos|prevo|objectif|vise|sembl|estim|target|aim|goal|would|will)"
)
NOTE_CALL = re.compile(r"\[\^[^\]]*\]")
RESULT_MEASURES = ("part", "euro", "dollar")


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


def tells_why(text: str) -> bool:
    return bool(GIVES_A_REASON.search(fold(text))) or " : " in text


def stands_alone(text: str) -> bool:
    return not LEANS_BACK.match(fold(text)) and text[:1].isalnum()


def is_clear_alone(text: str) -> bool:
    """On a slide, even a pronoun further in has nothing to point at."""
    return stands_alone(text) and not POINTS_BACK.search(" ".join(fold(text).split()[:9]))


def _with_its_rate(quantity: Quantity, text: str) -> str:
    """`2 mg/L` is not `2 mg`."""
    return quantity.text + "".join(re.findall(r"^(?:/[^\W\d]\w*)+", text[quantity.end :]))


def key_figure(text: str) -> str:
    """Return the one share, sum or measure that it gives as a fact, or its `de 12 % à 3 %`."""
    found = [one for one in find_quantities(text) if not one.spelled and one.measure]
    if FORESEES.search(fold(text)) or fold(text).startswith("si "):
        return ""
    if (
        len(found) == 2
        and re.fullmatch(r"(?: \w+){0,4} à ", text[found[0].end : found[1].start])
        and found[0].measure == found[1].measure
    ):
        is_a_change = re.search(r"\bd[e'’] ?$", text[: found[0].start])
        return f"{found[0].text} → {_with_its_rate(found[1], text)}" if is_a_change else ""
    shares = [one for one in found if one.measure in RESULT_MEASURES] or found
    is_bare = len(shares) == 1 and not re.search(r"\d (?:à|et) $|[-−+] ?$", text[: shares[0].start])
    is_bare = is_bare and not re.search(r"\b(?:à|vers) \d+ ?h", text)
    return _with_its_rate(shares[0], text) if is_bare else ""
