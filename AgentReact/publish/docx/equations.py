"""MathML as a Word equation (OMML, in ISO 29500, part 1, section 22.1)."""

from typing import Any

from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from AgentReact.publish.formulas import Tree, as_tree

ACCENTS = {"^": "\u0302", "~": "\u0303", "˜": "\u0303", "˙": "\u0307", "¨": "\u0308", "→": "\u20d7", "¯": "\u0305"}
ACCENTS |= {"´": "\u0301", "`": "\u0300", "ˇ": "\u030c", "˘": "\u0306"}
BARS, BRACES = ("‾", "―", "_"), ("⏞", "⏟")
LARGE_OPERATORS, INTEGRALS = "∑∏∐⋃⋂∫∬∭∮", "∫∬∭∮"
ENDS_AN_OPERAND = "=+−-±<>≤≥≈≠,;"
OPENINGS, CLOSINGS = "([{|‖⟨⌊⌈", ")]}|‖⟩⌋⌉"
SCRIPTS = {"msub": ("sub",), "msup": ("sup",), "msubsup": ("sub", "sup")}
LIMITS = {"munder": ("sub",), "mover": ("sup",), "munderover": ("sub", "sup")}
NOTHING = "\u200b"  # Word shows a dotted box for an argument that is truly empty.
THIN_SPACE, WIDE_SPACE = "\u2009", "\u2003"


def _element(tag: str, *children: Any, value: str | None = None) -> Any:
    node = OxmlElement(f"m:{tag}", {} if value is None else {qn("m:val"): value})
    node.extend(children)
    return node


def _structure(tag: str, settings: dict[str, str], *arguments: Any) -> Any:
    properties = [_element(f"{tag}Pr", *(_element(name, value=value) for name, value in settings.items()))]
    return _element(tag, *(properties if settings else []), *arguments)


def _run(text: str, *settings: Any) -> Any:
    words = _element("t")
    words.text = text
    words.set(qn("xml:space"), "preserve")
    return _element("r", *([_element("rPr", *settings)] if settings else []), words)


def _argument(tag: str, *nodes: Tree) -> Any:
    return _element(tag, *(_row(list(nodes)) or [_run(NOTHING)]))


def _text(node: Tree) -> str:
    """Return the text of a sign, even if it is alone in a group."""
    _, text, _, children = node
    return _text(children[0]) if len(children) == 1 else text


def _is_a_large_operator(node: Tree) -> bool:
    tag, _, _, children = node
    sign = _text(children[0] if tag in SCRIPTS | LIMITS else node)
    return len(sign) == 1 and sign in LARGE_OPERATORS


def _large_operator(node: Tree, operand: list[Tree]) -> Any:
    tag, _, _, children = node
    limits = dict(zip((SCRIPTS | LIMITS).get(tag, ()), children[1:], strict=False))
    sign = _text(children[0] if limits else node)
    settings = {"chr": sign, "limLoc": "subSup" if sign in INTEGRALS else "undOvr"}
    settings |= {f"{side}Hide": "1" for side in ("sub", "sup") if side not in limits}
    bounds = (_argument(side, limits[side]) if side in limits else _element(side) for side in ("sub", "sup"))
    return _structure("nary", settings, *bounds, _argument("e", *operand))


def _marked(base: Tree, mark: Tree, is_above: bool) -> Any:
    """Set an accent, a bar, a brace or a limit above or under its base."""
    sign, side = _text(mark), "top" if is_above else "bot"
    if is_above and sign in ACCENTS:
        return _structure("acc", {"chr": ACCENTS[sign]}, _argument("e", base))
    if sign in BARS:
        return _structure("bar", {"pos": side}, _argument("e", base))
    if sign in BRACES:
        settings = {"chr": sign, "pos": side, "vertJc": "bot" if is_above else "top"}
        return _structure("groupChr", settings, _argument("e", base))
    return _element("limUpp" if is_above else "limLow", _argument("e", base), _argument("lim", mark))


def _closing(nodes: list[Tree]) -> int:
    """Return where the bracket that opens `nodes` closes, if it should grow with what it holds, or else 0."""
    tag, sign, attributes, _ = nodes[0]
    if tag != "mo" or not sign or sign not in OPENINGS or attributes.get("stretchy") == "false" or len(nodes) < 2:
        return 0
    if attributes.get("fence") == "true":  # `\left(`, whose group ends with its `\right)`
        return len(nodes) - 1 if nodes[-1][2].get("fence") == "true" else 0
    holds_one_tall_thing = nodes[1][0] in ("mfrac", "mtable") and len(nodes) > 2 and nodes[2][0] == "mo"
    return 2 if holds_one_tall_thing and nodes[2][1] in CLOSINGS else 0


def _row(nodes: list[Tree]) -> list[Any]:
    """Convert nodes that follow each other. A large operator takes its operand, and a bracket what it encloses."""
    elements = []
    while nodes:
        taken = 1
        if _is_a_large_operator(nodes[0]):
            ends = (index for index, node in enumerate(nodes) if node[0] == "mo" and node[1] in ENDS_AN_OPERAND)
            taken = next(ends, len(nodes))
            elements.append(_large_operator(nodes[0], nodes[1:taken]))
        elif closing := _closing(nodes):
            brackets = {"begChr": nodes[0][1], "endChr": nodes[closing][1]}
            elements.append(_structure("d", brackets, _argument("e", *nodes[1:closing])))
            taken = closing + 1
        else:
            elements += _converted(nodes[0])
        nodes = nodes[taken:]
    return elements


def _token(node: Tree) -> list[Any]:
    tag, text, attributes, _ = node
    if tag == "mspace":
        width = attributes.get("width", "")
        return [] if width.startswith(("-", "negative")) else [_run(THIN_SPACE if width[:1] == "0" else WIDE_SPACE)]
    if tag == "mtext":
        return [_run(text, _element("nor"))] if text else []
    is_upright = tag != "mi" or len(text) > 1 or attributes.get("mathvariant") == "normal"
    return [_run(text, *([_element("sty", value="p")] if is_upright else []))] if text else []


def _converted(node: Tree) -> list[Any]:
    tag, _, attributes, children = node
    if not children:
        return _token(node)
    first, last = children[0], children[-1]
    if tag in SCRIPTS:
        scripts = (_argument(side, script) for side, script in zip(SCRIPTS[tag], children[1:], strict=True))
        return [_element("s" + "".join(map(str.title, SCRIPTS[tag])), _argument("e", first), *scripts)]
    if tag == "munderover":
        return [_marked(("munder", "", {}, children[:2]), last, is_above=True)]
    if tag in LIMITS:
        return [_marked(first, last, is_above=tag == "mover")]
    if tag == "mfrac":
        settings = {"type": "noBar"} if attributes.get("linethickness") == "0" else {}
        return [_structure("f", settings, _argument("num", first), _argument("den", last))]
    if tag == "msqrt":
        return [_structure("rad", {"degHide": "1"}, _element("deg"), _argument("e", *children))]
    if tag == "mroot":
        return [_element("rad", _argument("deg", last), _argument("e", first))]
    if tag == "mtable":
        return [_element("m", *(_element("mr", *(_argument("e", cell) for cell in row[3])) for row in children))]
    return _row(children)


def as_word(mathml: str) -> Any:
    return _element("oMath", *_row([as_tree(mathml)]))
