"""Taking out of the journal what the student marked as not for the report."""

import re
from collections.abc import Iterator
from dataclasses import replace

from RAG.privacy.masking import Masker
from RAG.sources.readers import Line
from RAG.weeks.marks import is_bare_mark
from RAG.weeks.paragraphs import unwrapped

MARK = "[note privée, retirée]"
_label = r"(?:(?:notes? )?perso|notes? (?:personnelle|priv[ée]e)s?|entre nous|hors[ -]rapport|off the record)"
_refusal = (
    r"\bpas (?:(?:\w\w? |l['’])?(?:mettre|[ée]crire|dire|citer|parler|raconter) (?:[çc]a )?(?:dans|ds)|pour|pr) "
    r"(?:le|mon) rapport\b"
)
# A label opens a sentence or a bracket: `mon PC perso : 8 Go` has none.
LABEL = re.compile(
    rf"(?i)(?:^\W*|(?<=[.!?;:>–—/-] )|[(\[] ?)(?:{_label}[*_]*\s?(?::|-+>|[)\]]|[–—-] )|entre nous\b)"
    r"|(?:[(\[] ?|\bnote )(?:pour|pr|[àa]) moi(?:-m[êe]me)? ?:"
)
REFUSAL = re.compile(rf"(?i){_refusal}|[(\[]{_label}[)\]]\W*$")
ONLY_A_MARKER = re.compile(rf"(?i)\W*(?:{_label}|(?:\w{{1,7}} ){{0,3}}{_refusal})\W*")
BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]")


def _is_marked(text: str) -> bool:
    return bool(LABEL.search(text) or REFUSAL.search(text))


def _kept_of(text: str, mask: Masker) -> str:
    """Brackets bound an aside. Without them a label runs to the line's end, and a refusal covers the whole line."""

    def unless_private(found: re.Match[str]) -> str:
        is_private = _is_marked(found[0]) and not ONLY_A_MARKER.fullmatch(found[0])
        return "" if is_private and mask.hides(found[0], MARK) else found[0]

    kept = BRACKETS.sub(unless_private, text)
    start = 0 if REFUSAL.search(kept) else label.start() if (label := LABEL.search(kept)) else None
    if start is not None and mask.hides(kept[start:], MARK):
        kept = kept[:start]
    return text if kept == text else re.sub(r" +(?=[ .,])", "", kept).strip() if re.search(r"\w", kept) else ""


def _end_of_block(lines: list[Line], at: int) -> int:
    """A marker alone on its line covers its section if it is a heading, or else the lines up to a blank one."""
    level = lines[at].level
    for index in range(at + 1, len(lines)):
        line = lines[index]
        is_a_gap = not line.text and index > at + 1
        if 0 < line.level <= level if level else line.level or is_a_gap or is_bare_mark(line):
            return index
    return len(lines)


def _kept(lines: list[Line], mask: Masker) -> Iterator[Line]:
    at = 0
    while at < len(lines):
        line, end = lines[at], at + 1
        if ONLY_A_MARKER.fullmatch(line.text) and not line.code:
            end = _end_of_block(lines, at)
            if not mask.hides(" ".join(one.text for one in lines[at:end]).strip(), MARK):
                yield from lines[at:end]
        elif line.code or not any(map(_is_marked, line.cells or [line.text])):
            yield line
        elif line.cells:
            yield replace(Line.row([_kept_of(cell, mask) for cell in line.cells]), page=line.page)
        elif text := _kept_of(line.text, mask):
            yield replace(line, text=text)
        at = end


def without_private_asides(lines: list[Line], mask: Masker) -> list[Line]:
    whole = unwrapped(lines)  # An aside goes on past the place where an editor cut its line.
    kept = list(_kept(whole, mask))
    return lines if kept == whole else kept
