"""LaTeX, through pylatexenc, by way of Markdown."""

import re
from collections.abc import Callable
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from RAG.sources.readers.equations import grouped
from RAG.sources.readers.lines import MAX_CHARACTERS, Line, too_big
from RAG.sources.readers.markdown import parse_text
from RAG.sources.readers.typeface import Look, as_note, as_seen
from RAG.workspace.files import decode

HEADINGS = {"title": 1, "part": 1, "chapter": 1, "section": 2, "subsection": 3, "subsubsection": 4, "paragraph": 5}
# What becomes of a macro's last argument.
OF_ONE_ARGUMENT: dict[str, Callable[[str], str]] = {
    **{name: f"\n\n{'#' * level} {{}}\n".format for name, level in HEADINGS.items()},
    **dict.fromkeys(("sout", "st", "cancel"), Look.STRUCK),
    **dict.fromkeys(("textsuperscript", "up"), Look.RAISED),
    **dict.fromkeys(("author", "date", "caption"), "\n{}\n".format),
    **dict.fromkeys(("texttt", "num", "mbox", "textsf", "url"), str),
    **dict.fromkeys(("vspace", "hspace", "label", "pagestyle", "thispagestyle", "color"), lambda _: ""),
    "textsubscript": Look.LOWERED,
    "textbf": "**{}**".format,
    "footnote": as_note,
    "includegraphics": "![]({})".format,
}
PLAIN = {"og": "« ", "fg": " »", "euro": "€", "ier": "er", "iere": "re", "ieme": "e", "degres": "°", "no": "n° "}
PLAIN |= {"percent": "%", "celsius": "°C", "today": "", "maketitle": "", "par": "\n\n", "newline": "\n", "hline": ""}
BRACED = r"\{((?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*)\}"
DEFINITION = re.compile(rf"\\(?:re)?newcommand\*?\{{?\\([a-zA-Z]+)\}}?(?:\[(\d)\])?\s*{BRACED}")
CODE = re.compile(r"(?s)\\begin\{(verbatim|lstlisting|minted)\}[^\n]*(.*?)\\end\{\1\}")
FRACTIONS = ("frac", "dfrac", "tfrac")
NEW_SECTION = re.compile(r"(?=\\(?:chapter|(?:sub)*section)\b)")
NEW_ITEM = "\ufdd8"


class Converter(latex2text.LatexNodes2Text):
    def chars_node_to_text(self, node: Any, textcol: int = 0) -> str:
        """One line break is a space."""
        return re.sub(r"[ \t]*\n\s*", lambda gap: "\n\n" if gap[0].count("\n") > 1 else " ", node.chars)

    def _argument(self, node: Any, at: int) -> str:
        given = node.nodeargd.argnlist[at] if node.nodeargd and node.nodeargd.argnlist else None
        return " ".join(self.nodelist_to_text([given]).split()) if given else ""

    def macro_node_to_text(self, node: Any) -> str:
        name = node.macroname
        if name in OF_ONE_ARGUMENT:
            return OF_ONE_ARGUMENT[name](self._argument(node, -1))
        if name == "item":
            return f"{NEW_ITEM}**{label}** " if (label := self._argument(node, 0)) else NEW_ITEM
        if name in ("SI", "qty", "href"):
            return f"{self._argument(node, -2)} {self._argument(node, -1)}"
        if name in FRACTIONS:
            return "/".join(grouped(self._argument(node, at)) for at in (-2, -1))
        if name in PLAIN:
            return PLAIN[name]
        is_unknown = not self.latex_context.get_macro_spec(name)
        return f" {name} " if is_unknown and re.search("(?i)semaine|week", name) else super().macro_node_to_text(node)

    def environment_node_to_text(self, node: Any) -> str:
        name, body = node.environmentname, self.nodelist_to_text(node.nodelist)
        if name in ("itemize", "enumerate", "description"):
            opening, *items = (re.sub(r"\s*\n(?=\s*(?:-|\d+\.) )", "\n", one.strip()) for one in body.split(NEW_ITEM))
            marks = (f"{at}." if name == "enumerate" else "-" for at in range(1, len(items) + 1))
            listed = (f"{mark} {item}".replace("\n", "\n  ") for mark, item in zip(marks, items, strict=True))
            return "\n".join([opening, *listed, "\n"])
        if re.match("tabular|longtable", name):
            return "\n" + "".join(f"| {row.strip()} |\n" for row in body.split("\n") if row.strip())
        return "" if name == "comment" else f"\n{body}\n"

    def specials_node_to_text(self, node: Any) -> str:
        return " | " if node.specials_chars == "&" else super().specials_node_to_text(node)

    def math_node_to_text(self, node: Any) -> str:
        def raised(power: re.Match[str]) -> str:
            return Look.RAISED(power[1] or power[2])

        source = re.sub(r"\^(?:\{([^{}\\]*)\}|(\w))", raised, node.latex_verbatim().strip("$")).replace("{,}", ",")
        return self.nodelist_to_text(_parsed(re.sub(r"^\\[(\[]|\\[)\]]$", "", source)))


def _parsed(source: str) -> Any:
    context = latexwalker.get_default_latex_context_db()
    macros = [macrospec.MacroSpec(name, "*[{") for name in OF_ONE_ARGUMENT]
    macros += [macrospec.MacroSpec(name, "[{{") for name in ("SI", "qty", "href", *FRACTIONS)]
    tables = [macrospec.EnvironmentSpec("longtable", "[{")]
    context.add_context_category("notes", macros, tables, prepend=True)
    return latexwalker.LatexWalker(source, context, tolerant_parsing=True).get_latex_nodes()[0]


def _expanded(source: str) -> str:
    """The student's own macros often make the headings: `\\jour{4 mars}`."""
    definitions, source = DEFINITION.findall(source), DEFINITION.sub("", source)
    for name, count, body in reversed(definitions):

        def call(found: re.Match[str], body: str = body) -> str:
            return re.sub(
                r"#(\d)", lambda place: found[int(place[1])] if int(place[1]) <= len(found.groups()) else "", body
            )

        source = re.sub(rf"\\{name}(?![a-zA-Z])" + rf"\s*{BRACED}" * int(count or 0), call, source)
        if len(source) > MAX_CHARACTERS:
            raise too_big(f"{MAX_CHARACTERS} caractères")
    return source


def read(data: bytes) -> list[Line]:
    pieces = CODE.split(decode(data))
    code = iter(pieces[2::3])
    source = _expanded(re.sub(r"(?m)(?<!\\)%.*\n?", "", "\n\n\ufdd9\n\n".join(pieces[::3])))
    preamble, found, body = source.partition("\\begin{document}")
    titles = "".join(match[0] for match in re.finditer(rf"\\(?:title|author|date){BRACED}", preamble))
    source = titles + body.partition("\\end{document}")[0] if found else source
    # Each section is read apart, so that a brace or a dollar left open ends with it.
    sections = (Converter().nodelist_to_text(_parsed(one)) for one in NEW_SECTION.split(source))
    text = as_seen("".join(sections)).replace(NEW_ITEM, "\n- ")
    return parse_text(re.sub("\ufdd9", lambda _: f"\n```{next(code, '')}\n```\n", text))
