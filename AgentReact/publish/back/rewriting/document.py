"""The report as a returned file has it: the exported Markdown, with that file's edits made to it."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise

from AgentReact.publish.back.reading.elements import Element, paired, text_of
from AgentReact.publish.back.reading.pictures import FOLDER
from AgentReact.publish.back.rewriting.notes import FootnoteLabels, with_notes_restored
from AgentReact.publish.back.rewriting.origins import PICTURE, Origin, Origins
from AgentReact.publish.back.rewriting.prose import Original, Rewriter
from AgentReact.publish.back.rewriting.spelling import as_a_paragraph
from AgentReact.publish.back.rewriting.tables import written_table
from AgentReact.publish.back.versions import ExportedText
from AgentReact.publish.document import COMPUTED, STAND_IN
from AgentReact.publish.typography import WORDS
from AgentReact.report.citations import GAP
from AgentReact.report.markdown import CAPTION, CODE_INDENT, SIZE, comments_in
from AgentReact.report.merging.chunks import FAMILIES, ITEM_MARK, Chunk, chunks, joined
from AgentReact.report.outline import DEEPEST_LEVEL, Outline
from RAG.language.text import clip

QUOTED = 50  # characters of a passage that a notice shows
COMPUTED_HERE = "couverture (voir stage.toml) ou partie calculée à l'export"
DELETED_FROM_COMPUTED = f"suppression dans la {COMPUTED_HERE}"


@dataclass(frozen=True)
class Rewritten:
    """A returned file as Markdown."""

    text: str
    left_out: list[str]  # what could not be carried, in French


def _written_code(new: Element, old: Element | None, markdown: str) -> str:
    """Write a fenced block of code. Rows that export had cut or stripped of citations get their source back."""
    opening, *rows = markdown.split("\n") if old and markdown else ["```", "```"]
    margin = opening.removesuffix(opening.lstrip(" >"))
    source = [row.removeprefix(margin) for row in rows[:-1]]
    shown = old.code.split("\n") if old else []
    code = new.code
    for change, start, end, first, last in SequenceMatcher(None, source, shown, autojunk=False).get_opcodes():
        exported = "\n".join(shown[first:last])
        if change == "replace" and exported.strip():
            code = code.replace(exported, "\n".join(source[start:end]), 1)
    if "```" in code:  # The fence must be longer than any run of backticks inside it.
        closing = margin + "`" * (max(map(len, re.findall("`+", code))) + 1)
        opening = closing + opening.lstrip(" >`~")
    else:
        closing = rows[-1]
    return "\n".join([opening, *(margin + row for row in code.split("\n")), closing])


def _with_width(picture: str, share: float) -> str:
    """Write after a picture the width that Word gives it, in place of any size that it had."""
    size = f"{{width={share:.0%}}}" if share else ""
    return PICTURE.sub(lambda match: SIZE.sub("", match[0]) + size, picture, 1)


def _part_starts(elements: list[Element]) -> list[int]:
    return [index for index, element in enumerate(elements) if element.kind == "heading" and element.level == 1]


class _Rewriting:
    """Edits the chunks of the exported Markdown until they say what the returned file's elements say."""

    def __init__(self, source: ExportedText, old: list[Element], new: list[Element], language: str) -> None:
        new = with_notes_restored(old, new)
        self._old, self._new = old, new
        self._outline = Outline(source.text)
        self._words = WORDS[language]
        self._lines = [source.lines[element.position] for element in old]
        self._pairing = paired(old, new)
        self._old_of = dict(self._pairing.old_of)
        self._unpair_filled_stand_ins()
        base = chunks(source.text)
        self._notes = FootnoteLabels(base, self._outline.top_level)
        kept = {
            old_index: index
            for index, old_index in self._old_of.items()
            if index not in self._pairing.moved
            and new[index] == old[old_index]
            and not new[index].is_resized_from(old[old_index])
        }
        self._origins = Origins(self._outline, list(map(self._notes.labelled, base)), old, self._lines, kept)
        self._pieces = self._origins.pieces
        self._rewriter = Rewriter(self._notes.call)
        self._originals = {
            index: self._rewriter.offer(Original(origin.words, old[index].tokens))
            for index, origin in self._origins.all.items()
            if index not in kept and old[index].tokens and old[index] not in new
        }
        self._last: Chunk | None = None  # what the next new element comes after
        self._items: dict[int, tuple[str, bool]] = {}  # the mark of the open item at each depth, and if it is a number
        self.left_out: list[str] = []

    def _unpair_filled_stand_ins(self) -> None:
        """Treat as new a part that export left to fill, once the student has written in it."""
        for start, end in pairwise([*_part_starts(self._new), len(self._new)]):
            old_start = self._old_of.get(start)
            if old_start is None or self._lines[old_start] != STAND_IN:
                continue
            old_end = next((index for index in _part_starts(self._old) if index > old_start), None)
            if self._new[start:end] != self._old[old_start:old_end]:
                for index in range(start, end):
                    if index in self._old_of and self._lines[self._old_of[index]] < 0:
                        del self._old_of[index]

    def _old_element(self, index: int) -> Element | None:
        """Return the exported element that the new element at `index` comes from."""
        return self._old[self._old_of[index]] if index in self._old_of else None

    def _report_left_out(self, what: str, element: Element) -> None:
        self.left_out.append(f"{what} : « {clip(element.text, QUOTED)} »" if element.text else what)

    def _mark(self, new: Element, old: Element | None, origin: Origin | None) -> str:
        """Return what opens an element's line, such as "## " or "  - ". The open items give its margin."""
        has_same_shape = (
            origin and old and (old.kind, old.level, old.is_numbered) == (new.kind, new.level, new.is_numbered)
        )
        mark = origin.chunk.mark if origin and has_same_shape else ""
        if new.kind == "heading":
            return mark or "#" * min(DEEPEST_LEVEL, self._outline.top_level + new.level - 1) + " "
        above = [text for depth, (text, _) in self._items.items() if depth < new.level or new.kind == "continued"]
        margin = " " * len(above[-1]) if above else ""
        if new.kind != "item":
            return mark if has_same_shape else {"quote": "> ", "continued": margin}.get(new.kind, "")
        indent = len(mark) - len(mark.lstrip())
        if mark and (">" in mark or len(margin) <= indent < len(margin) + CODE_INDENT):
            return mark
        sibling, is_numbered = self._items.get(new.level, ("", False))
        if is_numbered == new.is_numbered and ITEM_MARK.fullmatch(sibling):
            return re.sub(r"\d+", lambda number: str(int(number[0]) + 1), sibling)
        return margin + ("1. " if new.is_numbered else "- ")

    def _written_line(self, index: int, new: Element, origin: Origin | None) -> str:
        """Write a heading, a paragraph or an item, and keep track of the items that are open."""
        old = self._old_element(index)
        mark = self._mark(new, old, origin)
        if new.kind == "item":
            self._items = {depth: item for depth, item in self._items.items() if depth < new.level}
            self._items[new.level] = mark, new.is_numbered
        elif new.kind != "continued":
            self._items = {}
        if origin and old and new.tokens == old.tokens:
            return origin.chunk.text if mark == origin.chunk.mark else mark + origin.words
        text = self._rewriter.written(new.tokens, self._originals.get(self._old_of[index]) if old else None)
        if origin and (mark, text) == (origin.chunk.mark, origin.words):  # Only a note's text has changed.
            return origin.chunk.text
        return mark + (text if new.kind == "heading" else as_a_paragraph(text))

    def _written_figure(self, index: int, new: Element, origin: Origin | None) -> tuple[str, str]:
        """Return the Markdown of a figure, a table or some code, and its caption's line."""
        old = self._old[self._old_of[index]] if origin else Element(new.kind)
        body = origin.chunk.text if origin else ""
        caption_line = origin.caption.text if origin and origin.caption else ""
        caption = self._rewriter.updated(origin.caption_text if origin else "", old.caption, new.caption)
        if new.kind == "table" and new.rows != old.rows:
            body = written_table(new, old, body, self._rewriter)
        elif new.kind == "code" and (new.code != old.code or not origin):
            body = _written_code(new, old if origin else None, body)
        elif new.picture != old.picture and new.picture:
            body = _with_width(f"![]({FOLDER}/{new.picture})", new.width)
        elif new.is_resized_from(old) and PICTURE.search(body):
            body = _with_width(body, new.width)
        elif new.is_resized_from(old):
            self._report_left_out("taille d'un schéma", new)
        elif new.tokens != old.tokens:
            body = self._written_line(index, new, origin)
        if new.caption == old.caption and (caption_line or not body.startswith("![](")):
            return body, caption_line
        picture = re.fullmatch(r"(\s*)!\[[^\]]*\](\(.*[)}])", body)
        if picture and not caption_line and "[" not in caption and "]" not in caption:  # The caption fits in "![…]".
            return f"{picture[1]}![{caption or text_of(new.caption)}]{picture[2]}", ""
        if not caption:
            return body, ""
        typed = CAPTION.fullmatch(caption_line)
        label = " ".join(filter(None, [typed["label"], typed["number"]])) if typed else self._words[new.kind]
        return body, f"{label}{self._words['colon']}{caption}".replace("\u00a0:", " :")

    def _written(self, index: int, new: Element, origin: Origin | None) -> tuple[str, str]:
        """Return the Markdown of any element, and its caption's line or ""."""
        if new.kind in ("table", "figure", "code"):
            return self._written_figure(index, new, origin)
        return self._written_line(index, new, origin), ""

    def _position(self, chunk: Chunk) -> int:
        return next(index for index, piece in enumerate(self._pieces) if piece is chunk)

    def _next_place(self, is_a_heading: bool) -> int:
        """Return where a new element goes. A heading goes after the unseen chunks that end the previous part."""
        position = self._position(self._last) + 1 if self._last else self._origins.start
        while is_a_heading and position < len(self._pieces) and self._origins.is_unseen(self._pieces[position]):
            position += 1
        return position

    def _take_out(self, origin: Origin) -> int:
        """Remove an element's chunk and its caption, and return the position of the first."""
        positions = sorted(self._position(chunk) for chunk in (origin.chunk, origin.caption) if chunk)
        for position in reversed(positions):
            del self._pieces[position]
        return positions[0]

    def _place(self, index: int, new: Element, origin: Origin | None) -> None:
        """Write an element in its old place, or after the previous element if it is new or has moved."""
        body, caption = self._written(index, new, origin)
        has_floated = False
        if origin and index not in self._pairing.moved:
            # Export may have let a figure wait for the text after it. What follows it in Word follows that text.
            has_floated = bool(self._last) and self._position(origin.chunk) < self._position(self._last or origin.chunk)
            start = self._take_out(origin)
            edits = [(origin.caption or Chunk(""), caption), (origin.chunk, body)]
            if origin.caption and 0 <= origin.chunk.start < origin.caption.start:  # The caption was below.
                edits.reverse()
            written = [chunk.saying(text) for chunk, text in edits if text]
        else:
            if origin:
                self._take_out(origin)
            start = self._next_place(new.kind == "heading")
            family = FAMILIES.get("fence" if new.kind == "code" else new.kind, "prose")
            written = [chunk for chunk in (Chunk(caption), Chunk(body, family)) if chunk.text]
        self._pieces[start:start] = written
        if written and not has_floated:
            self._last = written[-1]

    def _apply_deletions(self) -> None:
        for index in sorted(set(range(len(self._old))) - set(self._pairing.old_of.values())):
            if origin := self._origins.all.get(index):
                self._take_out(origin)
            elif self._lines[index] == COMPUTED:
                self._report_left_out(DELETED_FROM_COMPUTED, self._old[index])

    def _keep_comments(self) -> None:
        """Put back each private comment whose paragraph is gone, where that paragraph was."""
        text = self._outline.text
        for start, end in comments_in(text):
            comment = text[start:end].strip()
            if not any(comment in piece.text for piece in self._pieces):
                line = text.count("\n", 0, start)
                after = (index + 1 for index, piece in enumerate(self._pieces) if 0 <= piece.start <= line)
                self._pieces.insert(max(after, default=0), Chunk(comment, "other"))

    def run(self) -> str:
        is_computed = bool(self._lines) and self._lines[0] == COMPUTED  # in the cover, or a part that export adds
        for index, new in enumerate(self._new):
            if self._old_of.get(index) in self._origins.whole:
                continue
            old = self._old_element(index)
            origin = self._origins.all.get(self._old_of[index]) if old else None
            if old:
                is_computed = origin is None
            elif new.kind == "heading":
                is_computed = False
            if not is_computed:
                self._place(index, new, origin)
            elif new != old:
                self.left_out.append(f"retouche de la {COMPUTED_HERE} : « {new.text or 'image'} »")
            for look in sorted(new.looks - (old.looks if old else set())):
                if look != "surlignage" or not GAP.search(new.text):
                    self._report_left_out(look, new)
        self._apply_deletions()
        self._keep_comments()
        self.left_out += [f"gras ou italique : « {clip(text, QUOTED)} »" for text in self._rewriter.lost_emphasis]
        return joined(self._notes.placed(self._pieces), self._outline.text or "\n")


def rewritten(source: ExportedText, old: list[Element], new: list[Element], language: str) -> Rewritten:
    """Make a returned file's edits to `source`. `old` is what its export says, and `new` what the file says."""
    rewriting = _Rewriting(source, old, new, language)
    return Rewritten(rewriting.run(), rewriting.left_out)
