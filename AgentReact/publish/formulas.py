"""LaTeX formulas as MathML, which both files are made from."""

import re
from typing import Any

from lxml import etree

Tree = tuple[str, str, dict[str, str], list[Any]]  # a tag, its text, its attributes and its children
# How many children each of these MathML tags must have.
ARITY = dict.fromkeys(("mfrac", "msub", "msup", "mroot", "munder", "mover"), 2) | {"msubsup": 3, "munderover": 3}


def _tree(element: Any) -> Tree:
    return etree.QName(element).localname, element.text or "", dict(element.attrib), list(map(_tree, element))


def as_tree(mathml: str) -> Tree:
    return _tree(etree.fromstring(mathml))


def as_mathml(latex: str) -> str:
    """Convert LaTeX to MathML. Return an empty string for a formula that would not be shown whole."""
    from latex2mathml.converter import convert

    # A French decimal comma is no punctuation, and a per cent sign opens no comment.
    latex = re.sub(r"(?<!\\)%", r"\\%", re.sub(r"(\d+)(?:,|\{,\})(\d+)", r"\\text{\1,\2}", latex))
    try:
        root = etree.fromstring(convert(latex).replace("<mi>&</mi>", ""))
        mathml = etree.tostring(root, encoding="unicode")
    except Exception:  # Each fault has a class of its own, in two libraries.
        return ""
    is_whole = all(len(node) == ARITY.get(etree.QName(node).localname, len(node)) for node in root.iter())
    unescaped = re.sub(r"\\.", "", latex)
    is_balanced = unescaped.count("{") == unescaped.count("}")
    has_unknown_command = re.search(r"\\\w", mathml)
    return mathml if is_whole and is_balanced and not has_unknown_command else ""
