"""The report as a returned file has it: the exported Markdown, with that file's edits made to it."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from AgentReact.publish.back.reading.elements import Element, Tokens, paired, text_of
from AgentReact.publish.back.reading.pictures import FOLDER
from AgentReact.publish.back.rewriting.notes import FootnoteLabels, with_notes_restored
from AgentReact.publish.back.rewriting.origins import Origin, Origins
from AgentReact.publish.back.rewriting.prose import Original, Rewriter
from AgentReact.publish.back.rewriting.spelling import as_a_paragraph
from AgentReact.publish.back.rewriting.tables import written_table
from AgentReact.publish.back.versions import ExportedText
from AgentReact.publish.document import COMPUTED, STAND_IN
from AgentReact.publish.typography import WORDS
from AgentReact.report.citations import GAP
from AgentReact.report.markdown import CAPTION, comments_in
from AgentReact.report.merging.chunks import FAMILIES, ITEM_MARK, Chunk, chunks, joined
from AgentReact.report.outline import Outline
from RAG.language.text import clip

QUOTED = 50  # characters
COMPUTED_HERE = "couverture (voir stage.toml) ou partie calculée à l'export"
DELETED_FROM_COMPUTED = f"suppression dans la {COMPUTED_HERE}"


@dataclass(frozen=True)
class Rewritten:
    text: str
    left: list[str]  # what could not be carried, in French


def _fence(new: Element, old: Element | None, markdown: str) -> str:
    """Export cuts long rows and takes citations out: what is still there is put back as it was."""
    code, (opening, *rows) = new.code, markdown.split("\n") if old and markdown else ["```", "```"]
    margin = opening[: len(opening) - len(opening.lstrip(" >"))]
    source, shown = [row.removeprefix(margin) for row in rows[:-1]], old.code.split("\n") if old else []
    for change, start, end, first, last in SequenceMatcher(None, source, shown, autojunk=False).get_opcodes():
        if change == "replace" and (seen := "\n".join(shown[first:last])).strip():
            code = code.replace(seen, "\n".join(source[start:end]), 1)
    mark = "`" * max(map(len, re.findall("`+", f"{code} ``")))
    fence = [f"{margin}`{mark}{opening.lstrip(' >`~')}", f"{margin}`{mark}"] if "```" in code else [opening, rows[-1]]
    return "\n".join([fence[0], *(margin + row for row in code.split("\n")), fence[1]])


class _Rewriting:
    def __init__(self, source: ExportedText, old: list[Element], new: list[Element], language: str) -> None:
        self._outline, self._old, self._words = Outline(source.text), old, WORDS[language]
        self._new = new = with_notes_restored(old, new)
        self._lines, self._pairing = [source.lines[one.position] for one in old], paired(old, new)
        self._old_of = dict(self._pairing.old_of)
        self._fill_stand_ins()
        base = chunks(source.text)
        self._notes = FootnoteLabels(base, self._outline.top_level)
        kept = {
            old: at for at, old in self._old_of.items() if at not in self._pairing.moved and new[at] == self._old[old]
        }
        self._origins = Origins(self._outline, list(map(self._notes.labelled, base)), old, self._lines, kept)
        self._pieces, self._rewriter = self._origins.pieces, Rewriter(self._notes.call)
        self._originals = {
            at: self._rewriter.offer(Original(origin.words, old[at].tokens))
            for at, origin in self._origins.all.items()
            if at not in kept and old[at].tokens and old[at] not in new
        }
        self._last: Chunk | None = None  # what the next new element comes after
        self._items: dict[int, tuple[str, bool]] = {}  # the mark of the open item at each depth, and if it is a number
        self.left: list[str] = []

    def _fill_stand_ins(self) -> None:
        """A part that export left to fill enters the report once the student has written in it."""
        starts = [at for at, one in enumerate(self._new) if one.kind == "heading" and one.level == 1]
        for start, end in zip(starts, [*starts[1:], len(self._new)], strict=False):
            olds = [self._old_of.get(at) for at in range(start, end)]
            if (first := olds[0]) is not None and self._lines[first] == STAND_IN:
                last = next(
                    (
                        at
                        for at in range(first + 1, len(self._old))
                        if self._old[at].level == 1 and self._old[at].kind == "heading"
                    ),
                    None,
                )
                if self._new[start:end] != self._old[first:last]:
                    self._old_of = {
                        at: old for at, old in self._old_of.items() if not start <= at < end or self._lines[old] >= 0
                    }

    def _note(self, what: str, element: Element) -> None:
        self.left.append(f"{what} : « {clip(element.text, QUOTED)} »" if element.text else what)

    def _mark(self, new: Element, old: Element | None, origin: Origin | None) -> str:
        """Return what opens its line. Unless it is a heading, it takes its margin from the items above."""
        is_as_it_was = (
            origin and old and (old.kind, old.level, old.is_numbered) == (new.kind, new.level, new.is_numbered)
        )
        mark = origin.mark if origin and is_as_it_was else ""
        if new.kind == "heading":
            return mark or "#" * min(6, self._outline.top_level + new.level - 1) + " "
        above = [text for depth, (text, _) in self._items.items() if depth < new.level or new.kind == "continued"]
        margin = " " * len(above[-1]) if above else ""
        if new.kind != "item":
            return mark if is_as_it_was else {"quote": "> ", "continued": margin}.get(new.kind, "")
        if mark and (">" in mark or len(margin) <= len(mark) - len(mark.lstrip()) < len(margin) + 4):
            return mark
        sibling, is_numbered = self._items.get(new.level, ("", not new.is_numbered))
        if is_numbered == new.is_numbered and ITEM_MARK.fullmatch(sibling):
            return re.sub(r"\d+", lambda number: str(int(number[0]) + 1), sibling)
        return margin + ("1. " if new.is_numbered else "- ")

    def _line(self, at: int, new: Element, origin: Origin | None) -> str:
        was = self._old_of.get(at)
        old = None if was is None else self._old[was]
        mark = self._mark(new, old, origin)
        if new.kind == "item":
            self._items = {depth: one for depth, one in self._items.items() if depth < new.level}
            self._items[new.level] = mark, new.is_numbered
        elif new.kind != "continued":
            self._items = {}
        if origin and old and new.tokens == old.tokens:
            return origin.chunk.text if mark == origin.mark else mark + origin.words
        text = self._rewriter.written(new.tokens, self._originals.get(-1 if was is None else was))
        if origin and (mark, text) == (origin.mark, origin.words):  # Only a note's text has changed.
            return origin.chunk.text
        return mark + (text if new.kind == "heading" else as_a_paragraph(text))

    def _caption(self, new: Tokens, old: Tokens, source: str) -> str:
        return source if new == old else self._rewriter.written(new, self._rewriter.offer(Original(source, old)))

    def _figure(self, at: int, new: Element, origin: Origin | None) -> tuple[str, str]:
        """Return its Markdown, and its caption's line."""
        old = self._old[self._old_of[at]] if origin else Element(new.kind)
        body, caption = origin.chunk.text if origin else "", origin.caption.text if origin and origin.caption else ""
        told = self._caption(new.caption, old.caption, origin.told if origin else "")
        if new.kind == "table" and new.rows != old.rows:
            body = written_table(new, old, body, self._rewriter)
        elif new.picture != old.picture and new.picture:
            body = f"![]({FOLDER}/{new.picture})"
        elif new.tokens != old.tokens:
            body = self._line(at, new, origin)
        if new.caption == old.caption and (caption or not body.startswith("![](")):
            return body, caption
        if (
            not caption
            and (picture := re.fullmatch(r"(\s*)!\[[^\]]*\](\(.*\))", body))
            and not re.search(r"[\[\]]", told)
        ):
            return f"{picture[1]}![{told or text_of(new.caption)}]{picture[2]}", ""
        typed = CAPTION.fullmatch(caption)
        label = " ".join(filter(None, [typed["label"], typed["number"]])) if typed else self._words[new.kind]
        return body, f"{label}{self._words['colon']}{told}".replace("\u00a0:", " :") if told else ""

    def _written(self, at: int, new: Element, origin: Origin | None) -> tuple[str, str]:
        if new.kind in ("table", "figure"):
            return self._figure(at, new, origin)
        old = self._old[self._old_of[at]] if origin else None
        if new.kind != "code":
            return self._line(at, new, origin), ""
        markdown = origin.chunk.text if origin else ""
        return markdown if new == old else _fence(new, old, markdown), ""

    def _position(self, chunk: Chunk) -> int:
        return next(at for at, one in enumerate(self._pieces) if one is chunk)

    def _next_place(self, is_a_heading: bool) -> int:
        """A new part starts after what the page does not show of the one before."""
        at = self._position(self._last) + 1 if self._last else self._origins.start
        while is_a_heading and at < len(self._pieces) and self._origins.is_unseen(self._pieces[at]):
            at += 1
        return at

    def _take_out(self, origin: Origin) -> list[int]:
        places = sorted(self._position(one) for one in (origin.chunk, origin.caption) if one)
        for at in reversed(places):
            del self._pieces[at]
        return places

    def _place(self, at: int, new: Element, origin: Origin | None) -> None:
        body, caption = self._written(at, new, origin)
        family = FAMILIES.get("fence" if new.kind == "code" else new.kind, "prose")
        if origin and at not in self._pairing.moved:
            start = self._take_out(origin)[0]
            own = [(origin.caption or Chunk(""), caption), (origin.chunk, body)]
            is_below = origin.caption and origin.caption.start > origin.chunk.start >= 0
            made = [chunk.saying(text) for chunk, text in (reversed(own) if is_below else own) if text]
        else:
            if origin:
                self._take_out(origin)
            start = self._next_place(new.kind == "heading")
            made = [Chunk(text, kind) for text, kind in ((caption, FAMILIES["paragraph"]), (body, family)) if text]
        self._pieces[start:start] = made
        self._last = made[-1] if made else self._last

    def _delete(self) -> None:
        for at in sorted(set(range(len(self._old))) - set(self._pairing.old_of.values())):
            if origin := self._origins.all.get(at):
                self._take_out(origin)
            elif self._lines[at] == COMPUTED:
                self._note(DELETED_FROM_COMPUTED, self._old[at])

    def _keep_comments(self) -> None:
        """A private comment whose words are gone is still the student's: it stays where they were."""
        text = self._outline.text
        for start, end in comments_in(text):
            comment, line = text[start:end].strip(), text.count("\n", 0, start)
            if not any(comment in one.text for one in self._pieces):
                after = (at + 1 for at, one in enumerate(self._pieces) if 0 <= one.start <= line)
                self._pieces.insert(max(after, default=0), Chunk(comment, "other"))

    def run(self) -> str:
        is_computed = bool(self._lines) and self._lines[0] == COMPUTED
        for at, new in enumerate(self._new):
            was = self._old_of.get(at)
            old = None if was is None else self._old[was]
            origin = self._origins.all.get(-1 if was is None else was)
            if was in self._origins.whole:
                continue
            is_computed = not origin if old else is_computed and new.kind != "heading"
            if is_computed and new != old:
                self.left.append(f"retouche de la {COMPUTED_HERE} : « {new.text or 'image'} »")
            elif not is_computed:
                self._place(at, new, origin)
            for look in sorted(new.looks - (old.looks if old else set())):
                if look != "surlignage" or not GAP.search(new.text):
                    self._note(look, new)
        self._delete()
        self._keep_comments()
        self.left += [f"gras ou italique : « {clip(text, QUOTED)} »" for text in self._rewriter.plainer]
        return joined(self._notes.placed(self._pieces), self._outline.text or "\n")


def rewritten(source: ExportedText, old: list[Element], new: list[Element], language: str) -> Rewritten:
    """`old` is what the export of `source` says, and `new` what the returned file does."""
    rewriting = _Rewriting(source, old, new, language)
    return Rewritten(rewriting.run(), rewriting.left)
