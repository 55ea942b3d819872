"""Between a line of Markdown and its tokens, both ways. What was typed in Word stays text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from AgentReact.publish.back.reading.elements import NOTE, Style, Token, tidied, tokens_of
from AgentReact.report.citations import GAP
from AgentReact.report.markdown import FOOTNOTE, Node, comments_in, inline

MARKUP = re.compile(r"[*_`\[\]$]")
OPENING = re.compile(r"^(?:\d{1,9}(?=[.)](?: |$))|(?=#{1,6}(?: |$)|>|[-+](?: |$)|~~~|---+$))")
UNSEEN = "\ue000"  # stands for a private comment while the line is parsed


def _tokens(node: Node, style: Style, comments: list[str]) -> Iterator[Token]:
    for child in node.children:
        if child.type in ("text", "gap", "code_inline", "softbreak", "hardbreak"):
            for token in tokens_of(
                child.content or " " * ("break" in child.type), replace(style, code=child.type == "code_inline")
            ):
                yield Token("<!--", markdown=comments.pop(0)) if token.key == UNSEEN and comments else token
        elif child.type == "image":
            yield Token("![", markdown=f"![{child.content}](<{child.attrs['src']}>)")
        elif child.type == "footnote":
            yield Token(NOTE, markdown=child.markup)
        elif child.children:
            looks = replace(style, bold=style.bold or child.type == "strong", italic=style.italic or child.type == "em")
            yield from _tokens(child, replace(looks, link=str(child.attrs.get("href", style.link))), comments)
        elif child.markup:
            space = " " if child.type == "citation" else ""
            yield Token(child.markup, style, markdown=space + child.markup)


def tokens_in(markdown: str) -> list[Token]:
    """A citation, a reference, a formula, a call or a comment is one token, which keeps its Markdown."""
    spans = comments_in(markdown)
    comments = [markdown[start:end] for start, end in spans]
    for start, end in reversed(spans):
        markdown = markdown[:start] + UNSEEN + markdown[end:]
    return list(tidied(list(_tokens(inline(markdown), Style(), comments))))


def _escaped(text: str) -> str:
    pieces = re.split(f"({GAP.pattern})", text, flags=re.IGNORECASE)
    pieces[::2] = [
        MARKUP.sub(r"\\\g<0>", piece).replace("<!--", "<\\!--").replace("%%", "%\\%") for piece in pieces[::2]
    ]
    return "".join(pieces)


def _plain(tokens: list[Token], escapes: bool) -> str:
    text = ""
    for (is_own, is_code), run in groupby(tokens, lambda one: (bool(one.markdown), one.style.code)):
        words = "".join(one.markdown or one.text for one in run)
        if is_code and not is_own:
            words = f"`` {words} ``" if "`" in words else f"`{words}`"
        elif escapes and not is_own:
            words = _escaped(words)
        text = text.rstrip(" ") + words if words.startswith(" [@") else text + words
    return text


def _wrapped(tokens: list[Token], looks: tuple[str, ...], escapes: bool) -> str:
    if not looks:
        return _plain(tokens, escapes)
    text = ""
    for value, run in groupby(tokens, lambda one: getattr(one.style, looks[0])):
        inner = _wrapped(list(run), looks[1:], escapes)
        if value and looks[0] == "link":
            inner = f"<{value}>" if inner == value else f"[{inner}]({value.replace(' ', '%20')})"
        elif value:
            mark = "**" if looks[0] == "bold" else "*"
            inner = mark + inner + mark
        text = text.rstrip(" ") + inner if inner.startswith(" [@") else text + inner
    return text


def _with_spaces_dressed(tokens: list[Token]) -> list[Token]:
    """A space, or what is not seen, has the looks that both its neighbours have."""
    solid = [at for at, one in enumerate(tokens) if one.key != " " and not one.markdown.startswith((" ", "[^"))]
    dressed = [replace(one, style=Style()) for one in tokens]
    for before, after in zip(solid, [*solid[1:], None], strict=False):
        left, right = tokens[before].style, Style() if after is None else tokens[after].style
        both = Style(
            left.bold and right.bold,
            left.italic and right.italic,
            left.code and right.code,
            left.link * (left.link == right.link),
        )
        dressed[before:after] = [tokens[before], *(replace(one, style=both) for one in tokens[before + 1 : after])]
    return dressed


def _said(tokens: list[Token]) -> str:
    return "".join(one.markdown or one.text for one in tokens).replace(" ", "")


def spelled(tokens: list[Token]) -> tuple[str, bool]:
    """Return the plainest Markdown that reads back as these words, and whether it has their emphasis."""
    tokens = _with_spaces_dressed(list(tidied(tokens)))
    wanted = _said([one for token in tokens for one in (tokens_in(token.markdown) if token.markdown else [token])])
    own = [
        one.markdown.strip() for token in tokens if token.markdown for one in tokens_in(token.markdown) if one.markdown
    ]
    for looks in (("link", "bold", "italic"), ("link",)):
        for escapes in (False, True):
            read = tokens_in(text := _wrapped(tokens, looks, escapes).strip())
            if _said(read) == wanted and [one.markdown.strip() for one in read if one.markdown] == own:
                return text, "bold" in looks
    return text, not any(one.style.bold or one.style.italic for one in tokens)


def as_a_paragraph(text: str) -> str:
    """Keep as text what would open a heading, a list, a quotation or a note."""
    return (
        "\\" + text
        if re.match(r"\*(?: |$)|```|\*\*\*+$|___+$", text) or FOOTNOTE.match(text)
        else OPENING.sub(r"\g<0>\\", text)
    )
