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
# An argument in braces, which may hold braces three deep.
BRACED = r"\{((?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*)\}"
# `\newcommand{\jour}[1]{…}`: the macro's name, how many arguments it takes, and its body.
DEFINITION = re.compile(rf"\\(?:re)?newcommand\*?\{{?\\([a-zA-Z]+)\}}?(?:\[(\d)\])?\s*{BRACED}")
CODE = re.compile(r"(?s)\\begin\{(verbatim|lstlisting|minted)\}[^\n]*(.*?)\\end\{\1\}")
FRACTIONS = ("frac", "dfrac", "tfrac")
NEW_SECTION = re.compile(r"(?=\\(?:chapter|(?:sub)*section)\b)")
NEW_ITEM, CODE_MARK = "\ufdd8", "\ufdd9"  # noncharacters that stand for an `\item` and for a block of code


def _markdown_list(body: str, is_numbered: bool) -> str:
    """Spell the body of a list as Markdown, with its inner lists indented."""
    opening, *items = (re.sub(r"\s*\n(?=\s*(?:-|\d+\.) )", "\n", part.strip()) for part in body.split(NEW_ITEM))
    rows = [opening]
    for number, item in enumerate(items, 1):
        mark = f"{number}." if is_numbered else "-"
        rows.append(f"{mark} {item}".replace("\n", "\n  "))
    return "\n".join([*rows, "\n"])


class Converter(latex2text.LatexNodes2Text):
    """A converter from LaTeX's nodes to Markdown."""

    def chars_node_to_text(self, node: Any, textcol: int = 0) -> str:
        """Return plain text, in which a single line break is a space and a blank line ends a paragraph."""
        return re.sub(r"[ \t]*\n\s*", lambda gap: "\n\n" if gap[0].count("\n") > 1 else " ", node.chars)

    def _argument(self, node: Any, index: int) -> str:
        """Return the text of a macro's argument on one line, or "" if it is not given."""
        given = node.nodeargd.argnlist[index] if node.nodeargd and node.nodeargd.argnlist else None
        return " ".join(self.nodelist_to_text([given]).split()) if given else ""

    def macro_node_to_text(self, node: Any) -> str:
        name = node.macroname
        if name in OF_ONE_ARGUMENT:
            return OF_ONE_ARGUMENT[name](self._argument(node, -1))
        if name == "item":
            label = self._argument(node, 0)
            return f"{NEW_ITEM}**{label}** " if label else NEW_ITEM
        if name in ("SI", "qty", "href"):
            return f"{self._argument(node, -2)} {self._argument(node, -1)}"
        if name in FRACTIONS:
            return "/".join(grouped(self._argument(node, index)) for index in (-2, -1))
        if name in PLAIN:
            return PLAIN[name]
        is_unknown = not self.latex_context.get_macro_spec(name)
        if is_unknown and re.search("(?i)semaine|week", name):  # `\semaine{3}`, defined in another file
            return f" {name} "
        return super().macro_node_to_text(node)

    def environment_node_to_text(self, node: Any) -> str:
        name, body = node.environmentname, self.nodelist_to_text(node.nodelist)
        if name in ("itemize", "enumerate", "description"):
            return _markdown_list(body, is_numbered=name == "enumerate")
        if name.startswith(("tabular", "longtable")):
            return "\n" + "".join(f"| {row.strip()} |\n" for row in body.split("\n") if row.strip())
        return "" if name == "comment" else f"\n{body}\n"

    def specials_node_to_text(self, node: Any) -> str:
        return " | " if node.specials_chars == "&" else super().specials_node_to_text(node)

    def math_node_to_text(self, node: Any) -> str:
        def raised(power: re.Match[str]) -> str:
            return Look.RAISED(power[1] or power[2])

        source = re.sub(r"\^(?:\{([^{}\\]*)\}|(\w))", raised, node.latex_verbatim().strip("$")).replace("{,}", ",")
        return self.nodelist_to_text(_parse_nodes(re.sub(r"^\\[(\[]|\\[)\]]$", "", source)))


def _parse_nodes(source: str) -> Any:
    context = latexwalker.get_default_latex_context_db()
    macros = [macrospec.MacroSpec(name, "*[{") for name in OF_ONE_ARGUMENT]
    macros += [macrospec.MacroSpec(name, "[{{") for name in ("SI", "qty", "href", *FRACTIONS)]
    tables = [macrospec.EnvironmentSpec("longtable", "[{")]
    context.add_context_category("notes", macros, tables, prepend=True)
    return latexwalker.LatexWalker(source, context, tolerant_parsing=True).get_latex_nodes()[0]


def _expand_macros(source: str) -> str:
    """Expand the student's own macros, which often make the headings: `\\jour{4 mars}`."""
    definitions = DEFINITION.findall(source)
    source = DEFINITION.sub("", source)
    for name, count, body in reversed(definitions):

        def expand(call: re.Match[str], body: str = body) -> str:
            given = len(call.groups())
            return re.sub(r"#(\d)", lambda place: call[int(place[1])] if int(place[1]) <= given else "", body)

        source = re.sub(rf"\\{name}(?![a-zA-Z])" + rf"\s*{BRACED}" * int(count or 0), expand, source)
        if len(source) > MAX_CHARACTERS:
            raise too_big(f"{MAX_CHARACTERS} caractères")
    return source


def read(data: bytes) -> list[Line]:
    pieces = CODE.split(decode(data))  # prose, an environment's name, its code, prose again…
    code = iter(pieces[2::3])
    prose = f"\n\n{CODE_MARK}\n\n".join(pieces[::3])
    source = _expand_macros(re.sub(r"(?m)(?<!\\)%.*\n?", "", prose))
    preamble, begin_document, body = source.partition("\\begin{document}")
    if begin_document:
        titles = "".join(match[0] for match in re.finditer(rf"\\(?:title|author|date){BRACED}", preamble))
        source = titles + body.partition("\\end{document}")[0]
    # Each section is read apart, so that a brace or a dollar left open ends with it.
    sections = (Converter().nodelist_to_text(_parse_nodes(section)) for section in NEW_SECTION.split(source))
    text = as_seen("".join(sections)).replace(NEW_ITEM, "\n- ")
    return parse_text(re.sub(CODE_MARK, lambda _: f"\n```{next(code, '')}\n```\n", text))
