"""LaTeX formulas as MathML, which both files are made from."""

import re
from typing import Any

from lxml import etree

Tree = tuple[str, str, dict[str, str], list[Any]]  # a tag, its text, its attributes and its children
ARITY = dict.fromkeys(("mfrac", "msub", "msup", "mroot", "munder", "mover"), 2) | {"msubsup": 3, "munderover": 3}


def _tree(element: Any) -> Tree:
    return etree.QName(element).localname, element.text or "", dict(element.attrib), list(map(_tree, element))


def as_tree(mathml: str) -> Tree:
    return _tree(etree.fromstring(mathml))


def as_word(mathml: str) -> Any:
    import mathml2omml
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls

    # The library closes one tag by the wrong name, and leaves out a square root's hidden degree.
    omml = re.sub(r"(<m:groupChrPr>.*?)</m:groupChr>(?=<m:e>)", r"\1</m:groupChrPr>", mathml2omml.convert(mathml))
    omml = omml.replace("<m:rad><m:e>", '<m:rad><m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/><m:e>')
    return parse_xml(omml.replace("<m:oMath>", f"<m:oMath {nsdecls('m')}>", 1))


def as_mathml(latex: str) -> str:
    """Return nothing for a formula that would not be shown whole."""
    from latex2mathml.converter import convert

    # A French decimal comma is no punctuation, and a per cent sign opens no comment.
    latex = re.sub(r"(?<!\\)%", r"\\%", re.sub(r"(\d+)(?:,|\{,\})(\d+)", r"\\text{\1,\2}", latex))
    try:
        root = etree.fromstring(convert(latex).replace("<mi>&</mi>", ""))
        as_word(mathml := etree.tostring(root, encoding="unicode"))
    except Exception:  # Each fault has a class of its own, in three libraries.
        return ""
    is_whole = all(len(one) == ARITY.get(etree.QName(one).localname, len(one)) for one in root.iter())
    return mathml if is_whole and latex.count("{") == latex.count("}") and not re.search(r"\\\w", mathml) else ""
