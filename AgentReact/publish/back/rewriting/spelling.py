"""Between a line of Markdown and its tokens, both ways. What was typed in Word stays text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from AgentReact.publish.back.reading.elements import NOTE, Style, Token, tidied, tokens_of
from AgentReact.report.citations import GAP
from AgentReact.report.markdown import FOOTNOTE, Node, comments_in, inline

MARKUP = re.compile(r"[*_`\[\]$]")
# Ends where a backslash keeps a line from opening a block: after the "1" of "1. ", before "# " or "- ".
OPENING = re.compile(r"^(?:\d{1,9}(?=[.)](?: |$))|(?=#{1,6}(?: |$)|>|[-+](?: |$)|~~~|---+$))")
UNSEEN = "\ue000"  # stands for a private comment while the line is parsed


def _tokens(node: Node, style: Style, comments: list[str]) -> Iterator[Token]:
    for child in node.children:
        if child.type in ("text", "gap", "code_inline", "softbreak", "hardbreak"):
            text = child.content or (" " if "break" in child.type else "")
            for token in tokens_of(text, replace(style, code=child.type == "code_inline")):
                yield Token("<!--", markdown=comments.pop(0)) if token.key == UNSEEN and comments else token
        elif child.type == "image":
            yield Token("![", markdown=f"![{child.content}](<{child.attrs['src']}>){child.meta.get('size', '')}")
        elif child.type == "footnote":
            yield Token(NOTE, markdown=child.markup)
        elif child.children:
            looks = replace(style, bold=style.bold or child.type == "strong", italic=style.italic or child.type == "em")
            yield from _tokens(child, replace(looks, link=str(child.attrs.get("href", style.link))), comments)
        elif child.markup:
            space = " " if child.type == "citation" else ""
            yield Token(child.markup, style, markdown=space + child.markup)


def tokens_in(markdown: str) -> list[Token]:
    """Cut a line of Markdown into tokens. A citation, a reference, a formula, a call or a comment is one token."""
    spans = comments_in(markdown)
    comments = [markdown[start:end] for start, end in spans]
    for start, end in reversed(spans):
        markdown = markdown[:start] + UNSEEN + markdown[end:]
    return list(tidied(list(_tokens(inline(markdown), Style(), comments))))


def _escaped(text: str) -> str:
    """Escape what Markdown would read as markup, except in a gap such as "[À compléter : …]"."""
    pieces = re.split(f"({GAP.pattern})", text, flags=re.IGNORECASE)
    pieces[::2] = [
        MARKUP.sub(r"\\\g<0>", piece).replace("<!--", "<\\!--").replace("%%", "%\\%") for piece in pieces[::2]
    ]
    return "".join(pieces)


def _appended(text: str, addition: str) -> str:
    """Join two pieces of Markdown. A citation brings its own space."""
    return (text.rstrip(" ") if addition.startswith(" [@") else text) + addition


def _plain(tokens: list[Token], escapes: bool) -> str:
    """Write tokens as Markdown, with no link and no emphasis."""
    text = ""
    for (is_markdown, is_code), run in groupby(tokens, lambda token: (bool(token.markdown), token.style.code)):
        words = "".join(token.markdown or token.text for token in run)
        if is_code and not is_markdown:
            words = f"`` {words} ``" if "`" in words else f"`{words}`"
        elif escapes and not is_markdown:
            words = _escaped(words)
        text = _appended(text, words)
    return text


def _wrapped(tokens: list[Token], looks: tuple[str, ...], escapes: bool) -> str:
    """Write tokens as Markdown, with the marks of these fields of `Style`, the outermost first."""
    if not looks:
        return _plain(tokens, escapes)
    text = ""
    for value, run in groupby(tokens, lambda token: getattr(token.style, looks[0])):
        inner = _wrapped(list(run), looks[1:], escapes)
        if value and looks[0] == "link":
            inner = f"<{value}>" if inner == value else f"[{inner}]({value.replace(' ', '%20')})"
        elif value:
            mark = "**" if looks[0] == "bold" else "*"
            inner = mark + inner + mark
        text = _appended(text, inner)
    return text


def _common_style(first: Style, second: Style) -> Style:
    link = first.link if first.link == second.link else ""
    return Style(first.bold and second.bold, first.italic and second.italic, first.code and second.code, link)


def _with_spaces_styled(tokens: list[Token]) -> list[Token]:
    """Give each space, citation and note's call the style that both its neighbours have."""
    solid = [
        index for index, token in enumerate(tokens) if token.key != " " and not token.markdown.startswith((" ", "[^"))
    ]
    styled = [replace(token, style=Style()) for token in tokens]
    for before, after in zip(solid, [*solid[1:], None], strict=False):
        style = Style() if after is None else _common_style(tokens[before].style, tokens[after].style)
        styled[before:after] = [tokens[before], *(replace(token, style=style) for token in tokens[before + 1 : after])]
    return styled


def _spaceless_text(tokens: list[Token]) -> str:
    return "".join(token.markdown or token.text for token in tokens).replace(" ", "")


def _markup_of(tokens: list[Token]) -> list[str]:
    return [token.markdown.strip() for token in tokens if token.markdown]


def spelled(tokens: list[Token]) -> tuple[str, bool]:
    """Return the plainest Markdown that reads back as these words, and whether it has their emphasis."""
    tokens = _with_spaces_styled(list(tidied(tokens)))
    expected: list[Token] = []
    for token in tokens:
        expected += tokens_in(token.markdown) if token.markdown else [token]
    for looks in (("link", "bold", "italic"), ("link",)):
        for escapes in (False, True):
            text = _wrapped(tokens, looks, escapes).strip()
            read_back = tokens_in(text)
            if _spaceless_text(read_back) == _spaceless_text(expected) and _markup_of(read_back) == _markup_of(
                expected
            ):
                return text, "bold" in looks
    return text, not any(token.style.bold or token.style.italic for token in tokens)


def as_a_paragraph(text: str) -> str:
    """Escape what would open a heading, a list, a quotation or a note."""
    if re.match(r"\*(?: |$)|```|\*\*\*+$|___+$", text) or FOOTNOTE.match(text):
        return "\\" + text
    return OPENING.sub(r"\g<0>\\", text)
