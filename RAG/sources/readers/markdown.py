"""Plain text and Markdown, line by line: notes are rarely valid Markdown, and no line may be lost."""

import re
from dataclasses import replace

from RAG.sources.readers.lines import Line
from RAG.workspace.files import decode

FENCE = re.compile(r"\s*(`{3,}+|~{3,}+)([^`]*)$")
HEADING = re.compile(r"(#{1,6})(?:\s+|(?=[^\W\d_]))(.*)")
HTML_HEADING = re.compile(r"(?i)<(?:h([1-6])|summary)[^<>]{0,200}>(.*)")
TAG = re.compile(r"(?i)</?(?:h[1-6]|b|strong|em|i|u|br|p|div|span|center|details|summary|font|a)\b[^<>]{0,200}>")
ITEM = re.compile(r"(?:[-*+]\s+|[•·▪◦►\uf0b7]\s*|-(?=[^\W\d])|\d{1,2}[.)]\s+)(.*)")
RULE = re.compile(r"[-=_*~#+ ]{3,}")
TABLE_RULE = re.compile(r"[-:|+ ]+")
BOLD = re.compile(r"\*\*(?=\S)([^*]{1,300})\*\*|(?<!\w)__(?=\S)([^_]{1,300} [^_]{0,300})__")


def _plain(text: str) -> str:
    return TAG.sub("", BOLD.sub(lambda match: match[1] or match[2], text)).strip()


def text_line(raw: str) -> Line:
    """One line outside any code block."""
    text = raw.strip().lstrip("> ")
    if (heading := HEADING.match(text)) and (text[len(heading[1])].isspace() or " " in heading[2]):
        return Line(_plain(heading[2].rstrip("# ") if heading[2].endswith(" #") else heading[2]), len(heading[1]))
    if heading := HTML_HEADING.search(text):
        return Line(_plain(text), int(heading[1] or 2))
    if text.startswith("|") or text.count(" | ") >= 2:
        return Line.row([_plain(cell) for cell in text.removeprefix("|").removesuffix("|").split("|")])
    item = ITEM.match(text)
    body = item[1] if item else text
    return Line(_plain(body), bold=body.startswith(("**", "__", "<b>", "<strong>")), item=bool(item))


def parse_text(text: str) -> list[Line]:
    rows = text.split("\n")
    lines: list[Line] = []
    fence = ""
    last_fence = max((number for number, row in enumerate(rows) if FENCE.match(row)), default=-1)
    front_matter = rows[0].strip() == "---"
    last_comment_end = max((number for number, row in enumerate(rows) if "-->" in row), default=-1)
    commented = False
    for number, raw in enumerate(rows):
        marker, bare = FENCE.match(raw), raw.strip()
        if fence:
            lines.append(Line(raw.rstrip(), code=True))
            if marker and marker[1].startswith(fence) and not marker[2].strip():
                fence = ""
        elif commented or (bare.startswith("<!--") and number <= last_comment_end):
            commented = "-->" not in bare
            lines.append(text_line("" if commented else bare.partition("-->")[2]))
        elif marker and number < last_fence:  # A fence that nothing closes must not swallow the weeks after it.
            fence = marker[1]
            lines.append(Line(bare, code=True))
        elif "|" in bare and "-" in bare and TABLE_RULE.fullmatch(bare):
            continue
        elif RULE.fullmatch(bare):
            above = lines[-1] if lines else Line("")
            is_title = 0 < len(above.text) < 80 and not (above.level or above.item or above.cells or above.code)
            if is_title and not front_matter and set(bare) in ({"="}, {"-"}) and not above.text.endswith("."):
                lines[-1] = replace(above, level=1 if "=" in bare else 2)
            front_matter = front_matter and not number
            lines.append(Line(""))
        else:
            lines.append(text_line(raw))
    return lines


def read(data: bytes) -> list[Line]:
    return parse_text(decode(data))
