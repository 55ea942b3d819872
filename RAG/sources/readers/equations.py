"""An equation on one line, from Office's markup or from MathML."""

import re
from typing import Any

from RAG.sources.readers.typeface import Look, as_seen

# How each tag is spelled from its children, in their order. Office's names come first.
FORMS = {
    **dict.fromkeys(("f", "mfrac"), "{0}/{1}"),
    **dict.fromkeys(("sSub", "msub", "munder", "limLow"), "{0}_{1}"),
    **dict.fromkeys(("sSubSup", "msubsup", "munderover"), "{0}_{1}^{2}"),
    "mroot": "{0}^(1/{1})",
}
SEPARATORS = {"m": " ; ", "mtable": " ; ", "eqArr": " ; ", "mr": ", ", "mtr": ", ", "func": " "}  # between children
LEAVES = ("t", "mi", "mn", "mo", "mtext")


def grouped(text: str) -> str:
    """Put an expression in brackets, unless it is a single term or already has them."""
    return text if re.fullmatch(r"[\w.,]*|\([^()]*\)|\W", text) else f"({text})"


def _is_content(tag: str) -> bool:
    """Tell whether a tag is part of the equation itself, rather than its properties or an annotation."""
    return not tag.endswith("Pr") and not tag.startswith("annotation")


def linear(element: Any) -> str:
    """Spell an equation's element on one line: `(a+b)/2`."""
    tag = element.tag
    if tag in LEAVES:
        return element.text or ""
    parts = [linear(child) for child in element if isinstance(child.tag, str) and _is_content(child.tag)]
    if tag in FORMS and len(parts) == FORMS[tag].count("{"):
        return FORMS[tag].format(*map(grouped, parts))
    if tag in ("sSup", "msup") and len(parts) == 2:
        return as_seen(grouped(parts[0]) + Look.RAISED(parts[1]))
    if tag in ("rad", "msqrt"):
        degree = parts.pop(0) if tag == "rad" and len(parts) == 2 else ""
        return f"{as_seen(Look.RAISED(degree))}√{grouped(''.join(parts))}"
    if tag == "d":  # delimiters
        opening = element.xpath("dPr/begChr/@val") or ["("]
        closing = element.xpath("dPr/endChr/@val") or [")"]
        return f"{opening[0]}{', '.join(parts)}{closing[0]}"
    if tag == "nary" and len(parts) == 3:  # a sum or an integral: its two limits, then its body
        limits = "".join(f"{sign}{grouped(limit)}" for sign, limit in zip("_^", parts, strict=False) if limit)
        return f"{element.xpath('string(naryPr/chr/@val)') or '∫'}{limits} {parts[2]}"
    return SEPARATORS.get(tag, "").join(parts)
