"""Word's equations, as LaTeX."""

import re
import unicodedata
from typing import Any

from AgentReact.publish.back.reading.package import name_of

FORMS = {  # by Word's tag; <num> stands for the LaTeX of the child `num`
    "f": r"\frac{<num>}{<den>}",
    "sSub": "{<e>}_{<sub>}",
    "sSup": "{<e>}^{<sup>}",
    "sSubSup": "{<e>}_{<sub>}^{<sup>}",
    "sPre": "{}_{<sub>}^{<sup>}<e>",
    "rad": r"\sqrt[<deg>]{<e>}",
    "limLow": "{<e>}_{<lim>}",
    "limUpp": "{<e>}^{<lim>}",
    "bar": r"\overline{<e>}",
    "func": "<fName> <e>",
    "nary": "_{<sub>}^{<sup>} <e>",
}
ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0305": "bar", "\u0307": "dot", "\u20d7": "vec"}
ACCENTS |= {"\u0308": "ddot", "\u0301": "acute", "\u0300": "grave", "\u030c": "check", "\u0306": "breve"}
ACCENTS |= {"^": "hat", "~": "tilde", "¯": "bar", "‾": "bar", "―": "bar", "˙": "dot", "→": "vec"}
COMMANDS = {"∑": r"\sum", "∏": r"\prod", "∫": r"\int", "{": r"\{", "}": r"\}", "%": r"\%", "$": r"\$", "_": r"\_"}
COMMANDS |= {"\u2009": r"\,", "\u2003": r"\quad "}
SAME_SIGNS = str.maketrans("−⋅∙∗∣", "-··*|")


def _setting(node: Any, name: str, default: str) -> str:
    setting = node.find(f"{{*}}{name_of(node)}Pr/{{*}}{name}")
    return default if setting is None else str(next(iter(setting.attrib.values()), default))


def _escaped(text: str) -> str:
    return "".join(COMMANDS.get(sign, sign) + (" " if sign in "∑∏∫" else "") for sign in text)


def _children_latex(node: Any, name: str) -> list[str]:
    return [latex(child) for child in node if name_of(child) == name]


def _argument(node: Any, name: str) -> str:
    return "".join(_children_latex(node, name))


def latex(node: Any) -> str:
    """Convert a node of a Word equation to LaTeX."""
    name = name_of(node)
    if name == "r":
        text = _escaped("".join(piece.text or "" for piece in node.iter("{*}t")).replace("\u200b", ""))
        is_upright = node.find("{*}rPr/{*}nor") is not None or node.find("{*}rPr/{*}sty") is not None
        return rf"\text{{{text}}}" if is_upright and re.search(r"[^\W\d]{2}", text) and "\\" not in text else text
    if name == "limUpp" and (accent := ACCENTS.get(_argument(node, "lim").strip())):
        return f"\\{accent}{{{_argument(node, 'e')}}}"
    if name == "f" and _setting(node, "type", "") == "noBar":
        return f"{{{_argument(node, 'num')} \\atop {_argument(node, 'den')}}}"
    if name == "bar" and _setting(node, "pos", "top") == "bot":
        return f"\\underline{{{_argument(node, 'e')}}}"
    if name in FORMS:
        text = re.sub(r"<(\w+)>", lambda match: _argument(node, match[1]), FORMS[name])
        text = re.sub(r"[_^]\{\}|(?<=sqrt)\[\]", "", text)  # empty scripts and degrees
        sign = _escaped(_setting(node, "chr", "∫")) if name == "nary" else ""
        return sign + re.sub(r"^\{(\w)\}", r"\1", text)
    if name in ("acc", "groupChr"):
        accent = ACCENTS.get(_setting(node, "chr", "^"), "overline")
        return f"\\{accent}{{{_argument(node, 'e')}}}"
    if name == "d":  # delimiters
        inside = _setting(node, "sepChr", "|").join(_children_latex(node, "e"))
        return _escaped(_setting(node, "begChr", "(")) + inside + _escaped(_setting(node, "endChr", ")"))
    if name in ("m", "eqArr"):
        matrix_rows = (" & ".join(_children_latex(row, "e")) for row in node if name_of(row) == "mr")
        return r"\begin{matrix}" + r" \\ ".join(_children_latex(node, "e") or matrix_rows) + r"\end{matrix}"
    return "".join(latex(child) for child in node if not name_of(child).endswith("Pr"))


def formula_key(text: str) -> str:
    """Normalize a formula for comparison: each editor groups, spaces and spells it in its own way."""
    plain = unicodedata.normalize("NFKC", text).translate(SAME_SIGNS).replace("overline", "bar")
    return "$" + re.sub(r"\\text|\\,|\\quad|[{}\s\u200b\u2061-\u2064]", "", plain)


def skeleton(key: str) -> str:
    """Strip a formula's key of accents, bars and divisions, which LibreOffice loses or alters as it saves."""
    return re.sub(rf"\\(?:{'|'.join(ACCENTS.values())}|frac)|[|∨/]", "", key)
