"""Plain text and Markdown, line by line: notes are rarely valid Markdown, and no line may be lost."""

import re
from collections.abc import Iterator
from dataclasses import replace

from RAG.language.dates import find_periods
from RAG.language.text import fold
from RAG.sources.readers.inline import plain, without_pictures
from RAG.sources.readers.lines import Line
from RAG.sources.readers.typeface import as_note
from RAG.sources.readers.vaults import without_furniture
from RAG.workspace.files import decode

FENCE = re.compile(r"\s*(`{3,}+|~{3,}+)([^`]*)$")
HEADING = re.compile(r"(#{1,6})(?:\s+|(?=[^\W\d_]))(.*)")
HTML_HEADING = re.compile(r"(?i)<(?:h([1-6])|summary)[^<>]{0,200}>(.*)")
# Before a figure, `+` is its sign, and `>` a comparison.
ITEM = re.compile(
    r"(?:[-*]\s+|\+\s+(?![\s\d]|de \d)|[•·▪◦►\uf0b7]\s*|-(?=[^\W\d])|(?P<number>\d{1,2}[.)])\s+)(?P<text>.*)"
)
# The marks that open a quotation, but not the comparison in `> 95` or `>= 3`.
QUOTE = re.compile(r"(?:>(?!=|\s?(?:[àa] )?-?\d(?!\d?[.)] |\d?[/-]\d|\d{3}-))\s?)*")
RULE = re.compile(r"[-=_*~#+ ]{3,}")
UNDERLINES = {"=": 1, "-": 2, "~": 2}
MAX_TITLE_LENGTH = 80  # A text this long is no title, even if it is underlined.
TABLE_RULE = re.compile(r"[-:|+ ]+")
# A footnote's text, `[^1]: …`, or a picture's address, `[label]: photo.png`.
DEFINITION = re.compile(
    r"\[(?:\^(?P<note>[^\[\]]{1,40})\]: ?(?P<text>.*)|(?P<label>[^\[\]]{1,100})\]: ?<?"
    r"(?P<address>data:[^\s>]+|\S+\.(?:png|jpe?g|gif|webp))>?$)"
)
# Code is matched so as to be kept. `50%%` is a doubled sign, and `%%time` a notebook's command.
OBSIDIAN_MARKS = r"(?<![\d%])%%(?!%|(?:time|timeit|bash|sql|capture|writefile)\b)(?s:.*?)%%"
OBSIDIAN_COMMENT = re.compile(rf"(`[^`\n]+`)|{OBSIDIAN_MARKS}")
STYLE_SHEET = re.compile(r"(?im)^<style\b[^<>\n]{0,100}>[^<]*+</style>")
NOTE_CALL = re.compile(r"\[\^([^\[\]]{1,40})\](?!:)")


def text_line(raw: str) -> Line:
    """Parse one line outside any code block: a heading, a table's row, an item or plain text."""
    text = QUOTE.sub("", raw.strip(), count=1).strip()
    if heading := HEADING.match(text):
        level, title = len(heading[1]), heading[2]
        if text[level].isspace() or " " in title:  # `#word` alone is a tag.
            return Line(plain(title.rstrip("# ") if title.endswith(" #") else title), level)
    if heading := HTML_HEADING.search(text):
        return Line(plain(text), int(heading[1] or 2))
    if text.startswith("|") or text.count(" | ") >= 2:
        return Line.row([plain(cell) for cell in text.removeprefix("|").removesuffix("|").split("|")])
    item = ITEM.match(text)
    body, number = (item["text"], item["number"] or "") if item else (text, "")
    return Line(plain(body), bold=body.startswith(("**", "__", "<b>", "<strong>")), item=bool(item), number=number)


def _is_tilde_underline(rows: list[str], index: int) -> bool:
    """Tell whether a row of tildes underlines the title above it, being about as long, and so opens no code."""
    bare = rows[index].strip()
    above = rows[index - 1].strip() if index else ""
    return set(bare) == {"~"} and bool(above) and not above.endswith((":", ".")) and len(bare) > max(3, len(above) - 3)


def _starts_a_period(row: str) -> bool:
    """Tell whether a row is a week's title, or a heading with a date."""
    title = fold(row[:100])
    return bool(re.match(r"#* ?(?:semaine|week) ?\d", title) or (row.startswith("#") and find_periods(title)))


def fenced_rows(rows: list[str]) -> set[int]:
    """Return the indices of the rows of code. A fence left open must not swallow the weeks after it."""
    fences = [
        (index, fence)
        for index, fence in enumerate(map(FENCE.match, rows))
        if fence and not _is_tilde_underline(rows, index)
    ]
    code: set[int] = set()
    start, opening = 0, ""  # the row and the marks of the open fence, if there is one
    for position, (index, fence) in enumerate(fences):
        marks, language = fence[1], fence[2].strip()
        if not opening:
            start, opening = index, marks
        elif marks.startswith(opening):
            rest_pairs_up = (len(fences) - position) % 2 == 0
            was_left_open = language or (rest_pairs_up and any(map(_starts_a_period, rows[start:index])))
            if was_left_open:
                start, opening = index, marks
            else:
                code.update(range(start, index + 1))
                opening = ""
    return code


def _without_html_comments(rows: list[str], code: set[int]) -> list[str]:
    """Blank out the HTML comments that run over several rows.

    A `-->` closes a comment only if it ends its row, or comes before any other week.
    """
    kept = list(rows)
    opened = None  # the row where the open comment starts
    for index, row in enumerate(rows):
        if index in code:
            continue
        inside, closing, after = row.partition("-->")
        if opened is not None and closing and "<!--" not in inside:
            if row.rstrip().endswith("-->") or not any(map(_starts_a_period, rows[opened:index])):
                before = kept[opened].rpartition("<!--")[0]
                blanks = [""] * (index - opened - 1)
                kept[opened : index + 1] = [before, *blanks, after]
            opened = None
        if "<!--" in kept[index].rpartition("-->")[2]:
            opened = index
    return kept


def _without_unseen_blocks(rows: list[str], code: set[int]) -> list[str]:
    """Take out style sheets, and what stands between `%%` and `%%`. A mark that is left open hides nothing."""
    text = "\n".join("" if index in code else row for index, row in enumerate(rows))
    text = STYLE_SHEET.sub(lambda match: "\n" * match[0].count("\n"), text)
    return OBSIDIAN_COMMENT.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text).split("\n")


def _with_notes_in_place(rows: list[str]) -> tuple[list[str], dict[str, str]]:
    """Move each footnote to where it is called. Return the rows, and the pictures' addresses by label."""
    definitions = {index: match for index, match in enumerate(map(DEFINITION.match, rows)) if match}
    called = {label for row in rows for label in NOTE_CALL.findall(row)} if definitions else set()
    notes = {match["note"]: match["text"] for match in definitions.values() if match["note"] in called}
    addresses = {match["label"]: match["address"] for match in definitions.values() if match["label"]}
    moved = {index for index, match in definitions.items() if match["label"] or match["note"] in notes}

    def in_place(call: re.Match[str]) -> str:
        return as_note(notes[call[1]]) if call[1] in notes else call[0]

    if moved:
        rows = ["" if index in moved else NOTE_CALL.sub(in_place, row) for index, row in enumerate(rows)]
    return rows, addresses


def _with_depths(lines: list[Line], margins: list[int]) -> Iterator[Line]:
    """Give each item its depth, from its margin and those of the items above it."""
    open_margins: list[int] = []
    for line, margin in zip(lines, margins, strict=True):
        if line.item:
            open_margins = [*(outer for outer in open_margins if outer < margin - 1), margin]
        elif line.text and not margin:
            open_margins = []
        yield replace(line, depth=len(open_margins) - 1) if line.item and len(open_margins) > 1 else line


def _underlined_level(above: Line, rule: str) -> int:
    """Return the heading level that a rule such as `====` gives to the line above it, or 0 if it gives none."""
    is_prose = not (above.level or above.item or above.cells or above.code)
    is_title = is_prose and 0 < len(above.text) < MAX_TITLE_LENGTH and not above.text.endswith(".")
    return UNDERLINES.get(rule[0], 0) if is_title and len(set(rule)) == 1 else 0


def parse_text(text: str) -> list[Line]:
    """Parse plain text or Markdown into lines."""
    rows = text.split("\n")
    code = fenced_rows(rows)
    prose = _without_unseen_blocks(_without_html_comments(rows, code), code)
    prose, addresses = _with_notes_in_place(without_furniture(prose))
    lines: list[Line] = []
    margins: list[int] = []
    in_front_matter = rows[0].strip() == "---"
    for index, raw in enumerate(prose):
        bare = raw.strip()
        if index in code:
            lines.append(Line(rows[index].rstrip(), code=True))
        elif "|" in bare and "-" in bare and TABLE_RULE.fullmatch(bare):
            continue
        elif RULE.fullmatch(bare):
            level = _underlined_level(lines[-1], bare) if lines and not in_front_matter else 0
            if level:
                lines[-1] = replace(lines[-1], level=level)
            if index > 0:
                in_front_matter = False
            lines.append(Line(""))
        else:
            words, pictures = without_pictures(raw, addresses)
            lines.append(replace(text_line(words), pictures=pictures) if pictures else text_line(words))
        margins.append(len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip()))
    return list(_with_depths(lines, margins))


def read(data: bytes) -> list[Line]:
    return parse_text(decode(data))
