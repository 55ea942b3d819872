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

BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]")  # `(…)`, nested once at most, or `[…]`
OPEN_BRACKET = re.compile(r"\([^()]*$|\[[^\[\]]*$")  # a bracket that its line does not close
LONGEST_BRACKET = 12  # lines


def _is_under(line: Line, marker: Line) -> bool:
    """Tell whether the line is a list item that hangs under the marked line."""
    return line.item and (not marker.item or line.depth > marker.depth)


@dataclass(frozen=True)
class Asides:
    """Finds asides by their markers and records them in the masker, which lets through those the student allows."""

    mask: Masker
    markers: Markers = ALL_MARKERS

    def hides(self, text: str) -> bool:
        """Record an aside and return True, unless the student allows it."""
        return self.mask.hides(text, PRIVATE_MARK)

    def _is_only_a_marker(self, text: str, is_a_heading: bool = False) -> bool:
        return bool(self.markers.alone.fullmatch(text)) and (is_a_heading or not AMBIGUOUS_ALONE.fullmatch(text))

    def _drop_if_private(self, bracket: re.Match[str]) -> str:
        """Return the bracket, or an empty string if it is an aside."""
        is_private = self.markers.found_in(bracket[0]) and not self._is_only_a_marker(bracket[0])
        return "" if is_private and self.hides(bracket[0]) else bracket[0]

    def public_part(self, text: str) -> str:
        """Return one line without its asides.

        Brackets bound an aside. Without them a label runs to the line's end, and a refusal covers the whole line.
        """
        if not self.markers.found_in(text):
            return text
        kept = BRACKETS.sub(self._drop_if_private, text)
        label = self.markers.label.search(kept)
        if self.markers.refusal.search(kept) and self.hides(kept):
            kept = ""
        elif label and self.hides(kept[label.start() :]):
            kept = re.sub(r", *$", ".", kept[: label.start()])
        if kept == text:
            return text
        if not re.search(r"\w", kept):
            return ""
        return re.sub(r"(?<=\S) +(?=[ .,])", "", kept).rstrip()

    def end_of_bracket(self, lines: list[Line], start: int) -> int:
        """Return the index of the line that closes a private bracket left open at line `start`, or else `start`."""
        opened = None if lines[start].code else OPEN_BRACKET.search(lines[start].text)
        if not opened or not self.markers.found_in(opened[0]):
            return start
        text = opened[0]
        for index in range(start + 1, min(start + LONGEST_BRACKET, len(lines))):
            if lines[index].level or is_bare_mark(lines[index]):
                break
            text += f" {lines[index].text}"
            if BRACKETS.match(text):
                return index
        return start

    def _is_labelled(self, text: str) -> bool:
        """Tell whether a label opens the line, and no bracket ends the aside before the line does."""
        bracket = BRACKETS.match(text)
        return bool(self.markers.label.match(text) and (not bracket or self._is_only_a_marker(bracket[0])))

    def _end_of_block(self, lines: list[Line], start: int, starts: set[int]) -> int:
        """Return the index of the first line after the private block that line `start` opens.

        A marked heading covers its section, a marker alone the lines up to a blank one, and any other its list.
        """
        marker = lines[start]
        for index in range(start + 1, len(lines)):
            line = lines[index]
            opens_a_week = index in starts and bool(find_label(fold(line.text[:40])))
            if marker.level:
                has_ended = line.level <= marker.level if line.level else index in starts
            elif marker.item or not self._is_only_a_marker(marker.text):
                has_ended = not _is_under(line, marker)
            else:
                has_ended = bool(line.level) or is_bare_mark(line) or (not line.text and index > start + 1)
            if has_ended or opens_a_week:
                return index
        return len(lines)

    def _marked_line_above(self, lines: list[Line], marker_index: int) -> int | None:
        """Return the index of the line that a lone `(pas pour le rapport)` refers back to, if there is one."""
        marker = lines[marker_index]
        candidates = (marker_index - 1, marker_index - 2)
        above = next((index for index in candidates if index >= 0 and lines[index].text), None)
        looks_back = marker.text.endswith((".", ")", "!")) and self.markers.refusal.search(marker.text)
        if above is None or marker.level or not looks_back:
            return None
        return None if lines[above].level or is_bare_mark(lines[above]) else above

    def _private_blocks(self, lines: list[Line], starts: set[int]) -> Iterator[range]:
        """Yield each range of whole lines that a marker makes private."""
        end = 0
        for index, line in enumerate(lines):
            if index < end or line.code or line.cells:
                continue
            is_a_marker = self._is_only_a_marker(line.text, is_a_heading=bool(line.level))
            above = self._marked_line_above(lines, index) if is_a_marker else None
            if above is not None:
                yield range(above, index + 1)
            elif is_a_marker or self._is_labelled(line.text) or (line.level and self.markers.refusal.search(line.text)):
                end = self._end_of_block(lines, index, starts)
                yield range(index, end)

    def _public_rows(self, rows: list[Line]) -> Iterator[Line | None]:
        """Yield each row of a table without its asides, or None for a private row.

        A cell that is only a marker covers its column if it heads one, and otherwise its row.
        """
        marked_by_row = [
            {column for column, cell in enumerate(row.cells) if self._is_only_a_marker(cell)} for row in rows
        ]
        marked_headers = marked_by_row[0] if len(rows) > 1 else set()
        private_columns = {
            column for column in marked_headers if column > 0 and not self.markers.refusal.search(rows[0].cells[column])
        }
        for row, marked in zip(rows, marked_by_row, strict=True):
            if marked - private_columns and self.hides(row.text):
                yield None
                continue
            cells = [
                "" if column in private_columns and self.hides(cell) else self.public_part(cell)
                for column, cell in enumerate(row.cells)
            ]
            yield row if tuple(cells) == row.cells else replace(Line.row(cells), page=row.page)

    def _public_line(self, line: Line) -> Line | None:
        text = line.text if line.code else self.public_part(line.text)
        if text == line.text:
            return line
        return replace(line, text=text.strip(), pictures=()) if text else None

    def public_lines(self, lines: list[Line], starts: set[int]) -> list[Line | None]:
        """Return what is left of each line, or None. `starts` are the lines that open an entry of the journal."""
        public: dict[int, Line | None] = {}
        for block in self._private_blocks(lines, starts):
            is_hidden = self.hides("\n".join(lines[index].text for index in block).strip())
            public |= {index: None if is_hidden else lines[index] for index in block}
        outside_blocks = [index for index in range(len(lines)) if index not in public]
        for is_table, indices in groupby(outside_blocks, lambda index: bool(lines[index].cells)):
            run = {index: lines[index] for index in indices}
            kept = self._public_rows(list(run.values())) if is_table else map(self._public_line, run.values())
            public.update(zip(run, kept, strict=True))
        return [public[index] for index in range(len(lines))]

    def _whole_lines(self, piece: list[Line]) -> list[Line]:
        """Join the lines that one aside may run over: those that an editor cut, and those that a bracket spans."""
        lines = unwrapped(piece)
        joined = []
        start = 0
        while start < len(lines):
            end = self.end_of_bracket(lines, start) + 1
            joined.append(replace(lines[start], text=" ".join(line.text for line in lines[start:end])))
            start = end
        return joined

    def public_pieces(self, pieces: list[list[Line]]) -> list[list[Line]]:
        """Take the asides out of one file's entries, all at once: a private block may run over several entries."""
        whole = list(map(self._whole_lines, pieces))
        bounds = list(accumulate(map(len, whole), initial=0))
        public = self.public_lines(list(chain(*whole)), set(bounds))
        kept = [[line for line in public[start:end] if line] for start, end in pairwise(bounds)]
        # An entry with no aside keeps its own line breaks.
        return [piece if after == before else after for piece, before, after in zip(pieces, whole, kept, strict=True)]
