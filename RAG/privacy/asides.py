"""Finding what the student marked as not for the report, and taking it out of the notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, chain, groupby, pairwise

from RAG.language.private_markers import ALL_MARKERS, AMBIGUOUS_ALONE, Markers
from RAG.language.text import fold
from RAG.privacy.masking import PRIVATE_MARK, Masker
from RAG.sources.readers.lines import Line
from RAG.weeks.labels import find_label
from RAG.weeks.marks import is_bare_mark
from RAG.weeks.paragraphs import unwrapped

BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]")
OPEN_BRACKET = re.compile(r"\([^()]*$|\[[^\[\]]*$")
LONGEST_BRACKET = 12  # lines


def _is_under(line: Line, marker: Line) -> bool:
    return line.item and (not marker.item or line.depth > marker.depth)


@dataclass(frozen=True)
class Asides:
    """Finds asides by their markers. Each is recorded in the masker, which keeps those that the student allows."""

    mask: Masker
    markers: Markers = ALL_MARKERS

    def hides(self, text: str) -> bool:
        return self.mask.hides(text, PRIVATE_MARK)

    def _is_only_a_marker(self, text: str, is_a_heading: bool = False) -> bool:
        return bool(self.markers.alone.fullmatch(text)) and (is_a_heading or not AMBIGUOUS_ALONE.fullmatch(text))

    def _unless_private(self, bracket: re.Match[str]) -> str:
        is_private = self.markers.found_in(bracket[0]) and not self._is_only_a_marker(bracket[0])
        return "" if is_private and self.hides(bracket[0]) else bracket[0]

    def public_part(self, text: str) -> str:
        """Return one line without its asides.

        Brackets bound an aside. Without them a label runs to the line's end, and a refusal covers the whole line.
        """
        if not self.markers.found_in(text):
            return text
        kept = BRACKETS.sub(self._unless_private, text)
        if self.markers.refusal.search(kept) and self.hides(kept):
            kept = ""
        elif (label := self.markers.label.search(kept)) and self.hides(kept[label.start() :]):
            kept = re.sub(r", *$", ".", kept[: label.start()])
        if kept == text:
            return text
        return re.sub(r"(?<=\S) +(?=[ .,])", "", kept).rstrip() if re.search(r"\w", kept) else ""

    def end_of_bracket(self, lines: list[Line], at: int) -> int:
        """Return the line that closes a private bracket which this one leaves open, or else this one."""
        opened = None if lines[at].code else OPEN_BRACKET.search(lines[at].text)
        if not opened or not self.markers.found_in(opened[0]):
            return at
        following = range(at + 1, min(at + LONGEST_BRACKET, len(lines)))
        text = opened[0]
        for index in following:
            if lines[index].level or is_bare_mark(lines[index]):
                break
            text += f" {lines[index].text}"
            if BRACKETS.match(text):
                return index
        return at

    def _is_labelled(self, text: str) -> bool:
        """Tell whether a label opens the line, and no bracket ends the aside before the line does."""
        bracket = BRACKETS.match(text)
        return bool(self.markers.label.match(text) and (not bracket or self._is_only_a_marker(bracket[0])))

    def _end_of_block(self, lines: list[Line], at: int, starts: set[int]) -> int:
        """A marked heading covers its section, a marker alone the lines up to a blank one, and any other its list."""
        marker = lines[at]
        for index in range(at + 1, len(lines)):
            line = lines[index]
            opens_a_week = index in starts and bool(find_label(fold(line.text[:40])))
            if marker.level:
                has_ended = line.level <= marker.level if line.level else index in starts
            elif marker.item or not self._is_only_a_marker(marker.text):
                has_ended = not _is_under(line, marker)
            else:
                has_ended = bool(line.level) or is_bare_mark(line) or (not line.text and index > at + 1)
            if has_ended or opens_a_week:
                return index
        return len(lines)

    def _line_above(self, lines: list[Line], at: int) -> int | None:
        """`(pas pour le rapport)`, as a sentence of its own, speaks of what has just been said."""
        marker = lines[at]
        above = next((index for index in (at - 1, at - 2) if index >= 0 and lines[index].text), None)
        looks_back = marker.text.endswith((".", ")", "!")) and self.markers.refusal.search(marker.text)
        if above is None or marker.level or not looks_back:
            return None
        return None if lines[above].level or is_bare_mark(lines[above]) else above

    def _private_blocks(self, lines: list[Line], starts: set[int]) -> Iterator[range]:
        end = 0
        for at, line in enumerate(lines):
            if at < end or line.code or line.cells:
                continue
            is_a_marker = self._is_only_a_marker(line.text, bool(line.level))
            if is_a_marker and (above := self._line_above(lines, at)) is not None:
                yield range(above, at + 1)
            elif is_a_marker or self._is_labelled(line.text) or (line.level and self.markers.refusal.search(line.text)):
                end = self._end_of_block(lines, at, starts)
                yield range(at, end)

    def _public_rows(self, rows: list[Line]) -> Iterator[Line | None]:
        """A cell that is only a marker covers its column if it heads one, and otherwise its row."""
        marked_cells = [[at for at, cell in enumerate(row.cells) if self._is_only_a_marker(cell)] for row in rows]
        headed = marked_cells[0] if len(rows) > 1 else []
        columns = [at for at in headed if at and not self.markers.refusal.search(rows[0].cells[at])]
        for row, marked in zip(rows, marked_cells, strict=True):
            if set(marked) - set(columns) and self.hides(row.text):
                yield None
                continue
            cells = [
                "" if at in columns and self.hides(cell) else self.public_part(cell)
                for at, cell in enumerate(row.cells)
            ]
            yield row if tuple(cells) == row.cells else replace(Line.row(cells), page=row.page)

    def _public_line(self, line: Line) -> Line | None:
        if line.code or (text := self.public_part(line.text)) == line.text:
            return line
        return replace(line, text=text.strip(), pictures=()) if text else None

    def public_lines(self, lines: list[Line], starts: set[int]) -> list[Line | None]:
        """Return what is left of each line, or None. `starts` are the lines that open an entry of the journal."""
        settled: dict[int, Line | None] = {}
        for block in self._private_blocks(lines, starts):
            is_hidden = self.hides("\n".join(lines[at].text for at in block).strip())
            settled |= {at: None if is_hidden else lines[at] for at in block}
        others = [at for at in range(len(lines)) if at not in settled]
        for is_table, run in groupby(others, lambda at: bool(lines[at].cells)):
            own = {at: lines[at] for at in run}
            public = self._public_rows(list(own.values())) if is_table else map(self._public_line, own.values())
            settled |= zip(own, public, strict=True)
        return [settled[at] for at in range(len(lines))]

    def _whole_lines(self, piece: list[Line]) -> list[Line]:
        """Join the lines that one aside may run over: those that an editor cut, and those that a bracket spans."""
        lines, joined, at = unwrapped(piece), [], 0
        while at < len(lines):
            end = self.end_of_bracket(lines, at) + 1
            joined.append(replace(lines[at], text=" ".join(line.text for line in lines[at:end])))
            at = end
        return joined

    def public_pieces(self, pieces: list[list[Line]]) -> list[list[Line]]:
        """`pieces` are one file's entries: a private block may hold a date, and so run over several."""
        whole = list(map(self._whole_lines, pieces))
        bounds = list(accumulate(map(len, whole), initial=0))
        public = self.public_lines(list(chain(*whole)), set(bounds))
        kept = [[line for line in public[start:end] if line] for start, end in pairwise(bounds)]
        return [piece if after == before else after for piece, before, after in zip(pieces, whole, kept, strict=True)]
