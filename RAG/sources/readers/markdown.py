"""Plain text and Markdown, line by line: notes are rarely valid Markdown, and no line may be lost."""

import re
from collections.abc import Iterator
from dataclasses import replace

from RAG.language.dates import find_periods
from RAG.language.text import fold
from RAG.sources.readers.inline import plain, without_pictures
from RAG.sources.readers.lines import Line
from RAG.sources.readers.typeface import as_note
from RAG.workspace.files import decode

FENCE = re.compile(r"\s*(`{3,}+|~{3,}+)([^`]*)$")
HEADING = re.compile(r"(#{1,6})(?:\s+|(?=[^\W\d_]))(.*)")
HTML_HEADING = re.compile(r"(?i)<(?:h([1-6])|summary)[^<>]{0,200}>(.*)")
# Before a figure, `+` is its sign, and `>` a comparison.
ITEM = re.compile(
    r"(?:[-*]\s+|\+\s+(?![\s\d]|de \d)|[•·▪◦►\uf0b7]\s*|-(?=[^\W\d])|(?P<number>\d{1,2}[.)])\s+)(?P<text>.*)"
)
QUOTE = re.compile(r"(?:>(?!=|\s?(?:[àa] )?-?\d(?!\d?[.)] |\d?[/-]\d|\d{3}-))\s?)*")
RULE = re.compile(r"[-=_*~#+ ]{3,}")
UNDERLINES = {"=": 1, "-": 2, "~": 2}
TABLE_RULE = re.compile(r"[-:|+ ]+")
DEFINITION = re.compile(
    r"\[(?:\^(?P<note>[^\[\]]{1,40})\]: ?(?P<text>.*)|(?P<label>[^\[\]]{1,100})\]: ?<?"
    r"(?P<address>data:[^\s>]+|\S+\.(?:png|jpe?g|gif|webp))>?$)"
)
# Code is matched so as to be kept. `50%%` is a doubled sign, and `%%time` a notebook's command.
OBSIDIAN_MARKS = r"(?<![\d%])%%(?!%|(?:time|timeit|bash|sql|capture|writefile)\b)(?s:.*?)%%"
OBSIDIAN_COMMENT = re.compile(rf"(`[^`\n]+`)|{OBSIDIAN_MARKS}")
NOTE_CALL = re.compile(r"\[\^([^\[\]]{1,40})\](?!:)")


def text_line(raw: str) -> Line:
    """One line outside any code block."""
    text = QUOTE.sub("", raw.strip(), count=1).strip()
    if (heading := HEADING.match(text)) and (text[len(heading[1])].isspace() or " " in heading[2]):
        return Line(plain(heading[2].rstrip("# ") if heading[2].endswith(" #") else heading[2]), len(heading[1]))
    if heading := HTML_HEADING.search(text):
        return Line(plain(text), int(heading[1] or 2))
    if text.startswith("|") or text.count(" | ") >= 2:
        return Line.row([plain(cell) for cell in text.removeprefix("|").removesuffix("|").split("|")])
    item = ITEM.match(text)
    body, number = (item["text"], item["number"] or "") if item else (text, "")
    return Line(plain(body), bold=body.startswith(("**", "__", "<b>", "<strong>")), item=bool(item), number=number)


def _underlines(rows: list[str], at: int) -> bool:
    """A row of tildes as long as the title above it opens no code."""
    bare, above = rows[at].strip(), rows[at - 1].strip() if at else ""
    return set(bare) == {"~"} and bool(above) and not above.endswith((":", ".")) and len(bare) > max(3, len(above) - 3)


def _names_a_time(row: str) -> bool:
    title = fold(row[:100])
    return bool(re.match(r"#* ?(?:semaine|week) ?\d", title) or (row.startswith("#") and find_periods(title)))


def fenced_rows(rows: list[str]) -> set[int]:
    """Find the rows of code. A fence that its writer forgot to close must not swallow the weeks after it."""
    marks = [(at, mark) for at, row in enumerate(rows) if (mark := FENCE.match(row)) and not _underlines(rows, at)]
    code: set[int] = set()
    opened: tuple[int, str] | None = None
    for position, (at, mark) in enumerate(marks):
        if not opened:
            opened = at, mark[1]
        elif mark[1].startswith(opened[1]):
            is_one_too_many = (len(marks) - position) % 2 == 0 and any(map(_names_a_time, rows[opened[0] : at]))
            if mark[2].strip() or is_one_too_many:
                opened = at, mark[1]
            else:
                code.update(range(opened[0], at + 1))
                opened = None
    return code


def _without_comments(rows: list[str], code: set[int]) -> list[str]:
    """A comment over several rows is closed by a `-->` that ends its row, or comes before any other week."""
    kept, opened = list(rows), None
    for at, row in enumerate(rows):
        if at not in code and opened is not None and "-->" in row and "<!--" not in row.partition("-->")[0]:
            if row.rstrip().endswith("-->") or not any(map(_names_a_time, rows[opened:at])):
                kept[opened : at + 1] = [
                    kept[opened].rpartition("<!--")[0],
                    *[""] * (at - opened - 1),
                    row.partition("-->")[2],
                ]
            opened = None
        if at not in code and "<!--" in kept[at].rpartition("-->")[2]:
            opened = at
    return kept


def _without_obsidian_comments(rows: list[str], code: set[int]) -> list[str]:
    """Take out what stands between `%%` and `%%`. A mark that is left open hides nothing."""
    text = "\n".join("" if at in code else row for at, row in enumerate(rows))
    return OBSIDIAN_COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text).split("\n")


def _with_notes_in_place(rows: list[str]) -> tuple[list[str], dict[str, str]]:
    """Return the pictures' addresses too, by their labels."""
    defined = {at: found for at, row in enumerate(rows) if (found := DEFINITION.match(row))}
    called = {label for row in rows for label in NOTE_CALL.findall(row)} if defined else set()
    notes = {one["note"]: one["text"] for one in defined.values() if one["note"] in called}
    moved = {at for at, one in defined.items() if one["label"] or one["note"] in notes}

    def in_place(call: re.Match[str]) -> str:
        return as_note(notes[call[1]]) if call[1] in notes else call[0]

    rows = ["" if at in moved else NOTE_CALL.sub(in_place, row) for at, row in enumerate(rows)] if moved else rows
    return rows, {one["label"]: one["address"] for one in defined.values() if one["label"]}


def _nested(lines: list[Line], margins: list[int]) -> Iterator[Line]:
    open_margins: list[int] = []
    for line, margin in zip(lines, margins, strict=True):
        if line.item:
            open_margins = [*(outer for outer in open_margins if outer < margin - 1), margin]
        elif line.text and not margin:
            open_margins = []
        yield replace(line, depth=len(open_margins) - 1) if line.item and len(open_margins) > 1 else line


def parse_text(text: str) -> list[Line]:
    rows = text.split("\n")
    code = fenced_rows(rows)
    prose, addresses = _with_notes_in_place(_without_obsidian_comments(_without_comments(rows, code), code))
    lines, margins = list[Line](), list[int]()
    front_matter = rows[0].strip() == "---"
    for at, raw in enumerate(prose):
        bare = raw.strip()
        if at in code:
            lines.append(Line(rows[at].rstrip(), code=True))
        elif "|" in bare and "-" in bare and TABLE_RULE.fullmatch(bare):
            continue
        elif RULE.fullmatch(bare):
            above = lines[-1] if lines else Line("")
            is_title = 0 < len(above.text) < 80 and not (above.level or above.item or above.cells or above.code)
            if (
                is_title
                and not front_matter
                and bare[0] in UNDERLINES
                and len(set(bare)) == 1
                and above.text[-1] != "."
            ):
                lines[-1] = replace(above, level=UNDERLINES[bare[0]])
            front_matter = front_matter and not at
            lines.append(Line(""))
        else:
            words, pictures = without_pictures(raw, addresses)
            lines.append(replace(text_line(words), pictures=pictures) if pictures else text_line(words))
        margins.append(len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip()))
    return list(_nested(lines, margins))


def read(data: bytes) -> list[Line]:
    return parse_text(decode(data))
