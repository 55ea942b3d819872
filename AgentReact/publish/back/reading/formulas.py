"""Word's equations, as LaTeX."""

import re
import unicodedata
from typing import Any

from AgentReact.publish.back.reading.package import name_of

FORMS = {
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
ACCENTS |= {"^": "hat", "~": "tilde", "¯": "bar", "‾": "bar", "―": "bar", "˙": "dot", "→": "vec"}
COMMANDS = {"∑": r"\sum", "∏": r"\prod", "∫": r"\int", "{": r"\{", "}": r"\}", "%": r"\%", "$": r"\$", "_": r"\_"}
SAME_SIGNS = str.maketrans("−⋅∙∗∣", "-··*|")


def _setting(node: Any, name: str, usual: str) -> str:
    found = node.find(f"{{*}}{name_of(node)}Pr/{{*}}{name}")
    return usual if found is None else str(next(iter(found.attrib.values()), usual))


def _spelled(text: str) -> str:
    return "".join(COMMANDS.get(one, one) + " " * (one in "∑∏∫") for one in text)


def _each(node: Any, name: str) -> list[str]:
    return [latex(child) for child in node if name_of(child) == name]


def latex(node: Any) -> str:
    name = name_of(node)
    if name == "r":
        text = _spelled("".join(one.text or "" for one in node.iter("{*}t")))
        is_upright = node.find("{*}rPr/{*}nor") is not None or node.find("{*}rPr/{*}sty") is not None
        return rf"\text{{{text}}}" if is_upright and re.search(r"[^\W\d]{2}", text) and "\\" not in text else text
    if name == "limUpp" and (accent := ACCENTS.get("".join(_each(node, "lim")).strip())):
        return f"\\{accent}{{{''.join(_each(node, 'e'))}}}"
    if name in FORMS:
        text = re.sub(r"<(\w+)>", lambda one: "".join(_each(node, one[1])), FORMS[name])
        sign = _spelled(_setting(node, "chr", "∫")) if name == "nary" else ""
        return sign + re.sub(r"^\{(\w)\}", r"\1", re.sub(r"[_^]\{\}|(?<=sqrt)\[\]", "", text))
    if name in ("acc", "groupChr"):
        return f"\\{ACCENTS.get(_setting(node, 'chr', '^'), 'overline')}{{{''.join(_each(node, 'e'))}}}"
    if name == "d":
        opening, between, closing = (
            _setting(node, f"{one}Chr", usual) for one, usual in zip(("beg", "sep", "end"), "(|)", strict=True)
        )
        return _spelled(opening) + between.join(_each(node, "e")) + _spelled(closing)
    if name in ("m", "eqArr"):
        rows = _each(node, "e") or [" & ".join(_each(row, "e")) for row in node if name_of(row) == "mr"]
        return r"\begin{matrix}" + r" \\ ".join(rows) + r"\end{matrix}"
    return "".join(latex(child) for child in node if not name_of(child).endswith("Pr"))


def formula_key(text: str) -> str:
    """Editors group, space and spell the same formula each in its own way."""
    plain = unicodedata.normalize("NFKC", text).translate(SAME_SIGNS).replace("overline", "bar")
    return "$" + re.sub(r"\\text|[{}\s\u200b\u2061-\u2064]", "", plain)


def skeleton(key: str) -> str:
    """LibreOffice loses accents and bars as it saves a formula, and makes fractions of divisions."""
    return re.sub(rf"\\(?:{'|'.join(ACCENTS.values())}|frac)|[|∨/]", "", key)
