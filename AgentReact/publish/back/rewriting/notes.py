"""The footnotes of an edited report: a note's text follows its call, and goes when that is deleted."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from AgentReact.publish.back.reading.elements import NOTE, Element, Token, Tokens, paired
from AgentReact.publish.back.rewriting.prose import Original, Rewriter, Slot
from AgentReact.report.markdown import FOOTNOTE
from AgentReact.report.merging.chunks import Chunk, chunks

DAMAGED = "note de bas de page que l'éditeur a vidée ou doublée, gardée comme elle était"
CALL = re.compile(r"(?<!\\)\[\^([^\[\]\s]{1,30})\](?! ?:)|(?<=\S)(?<!\\)\[\^([^\[\]\s]{1,30})\]")


def _calls(chunk: Chunk) -> list[str]:
    is_prose = chunk.family in ("prose", "table") and not FOOTNOTE.match(chunk.text)
    return [one or other for one, other in CALL.findall(chunk.text)] if is_prose else []


def _label(chunk: Chunk) -> str:
    return note["label"] if chunk.family == "prose" and (note := FOOTNOTE.match(chunk.text)) else ""


def _tops(pieces: list[Chunk], top_level: int) -> list[int]:
    """Tell which top-level part each stands in."""
    tops, top = [], 0
    for piece in pieces:
        top += piece.family == "heading" and not piece.text.lstrip().startswith("#" * (top_level + 1))
        tops.append(top)
    return tops


def _definitions(pieces: list[Chunk], top_level: int) -> dict[tuple[int, str], int]:
    """Give the position of each call's note: that of its own part, or else the first of that label."""
    tops = _tops(pieces, top_level)
    notes = [(at, label) for at, piece in enumerate(pieces) if (label := _label(piece))]
    return {
        (at, call): min(found, key=lambda one: tops[one] != tops[at])
        for at, piece in enumerate(pieces)
        for call in _calls(piece)
        if (found := [one for one, label in notes if label == call])
    }


class FootnoteLabels:
    """While the report is rewritten, each note has a label of its own, since two parts may both have a `[^1]`."""

    def __init__(self, base: list[Chunk], top_level: int) -> None:
        self._top_level, found = top_level, _definitions(base, top_level)
        self._notes = {f"\ue001{base[at].start}": base[at] for at in found.values()}
        self._labels = {(base[at].start, call): f"\ue001{base[note].start}" for (at, call), note in found.items()}
        self._taken, self._edited = {_label(one) for one in base}, dict[str, str]()

    def labelled(self, chunk: Chunk) -> Chunk:
        def own(call: re.Match[str]) -> str:
            return f"[^{self._labels.get((chunk.start, call[1] or call[2]), call[1] or call[2])}]"

        return replace(chunk, text=CALL.sub(own, chunk.text)) if _calls(chunk) else chunk

    def _free(self) -> str:
        self._taken.add(label := next(str(one) for one in count(1) if str(one) not in self._taken))
        return label

    def call(self, slot: Slot | None, token: Token) -> str:
        label = slot.source[0].markdown[2:-1] if slot and slot.source else ""
        if not slot or label not in self._notes:
            label, original = f"\ue001n{len(self._notes)}", None
            self._notes[label] = Chunk(f"[^{self._free()}]: ")
        elif token.note == slot.shown.note:
            return f"[^{label}]"
        else:
            original = Original(self._notes[label].text.partition(":")[2], slot.shown.note)
        rewriter = Rewriter(self.call)
        self._edited[label] = rewriter.written(token.note, original and rewriter.offer(original))
        return f"[^{label}]"

    def placed(self, pieces: list[Chunk]) -> list[Chunk]:
        """Give the calls their labels back, and put each note in the part that calls it."""
        tops, result = _tops(pieces, self._top_level), dict(enumerate([one] for one in pieces))
        callers = {call: at for at, piece in reversed(list(enumerate(pieces))) for call in _calls(piece)}
        names = {}
        for label, note in self._notes.items():
            at = next((at for at, piece in enumerate(pieces) if piece is note), None)
            rivals = [one for one, piece in enumerate(pieces) if _label(piece) == _label(note) and one != at]
            stays = at is not None and label in callers and (not rivals or tops[at] == tops[callers[label]])
            names[label] = _label(note) if stays or not rivals else self._free()
            head, _, text = note.text.partition(":")
            text = f" {self._edited[label]}" if label in self._edited else text
            text = f"{head.replace(_label(note), names[label])}:{text}"
            if at is not None:
                result[at][:1] = [replace(note, text=text)] if stays else []
            if label in callers and not stays:
                last = callers[label]
                while last + 1 < len(pieces) and (pieces[last + 1].is_an_item or pieces[last + 1].text[0] == " "):
                    last += 1
                result[last].append(Chunk(text))
        restored = re.compile("\ue001n?\\d+")
        return [
            replace(one, text=restored.sub(lambda label: names.get(label[0], label[0]), one.text))
            for own in result.values()
            for one in own
        ]


def relabelled(theirs: str, base: str, ours: str) -> str:
    """Both sides may have added a note under one label. Theirs takes that of the same note of ours, or a free one."""
    old, mine, others = (
        {_label(one): one.text.partition(":")[2] for one in chunks(text) if _label(one)}
        for text in (base, ours, theirs)
    )
    free, names = (str(one) for one in count(1) if str(one) not in {*old, *mine, *others}), {}
    for label in (one for one in others if one not in old and mine.get(one, others[one]) != others[one]):
        names[label] = next((one for one in mine if one not in others and mine[one] == others[label]), "") or next(free)
    return re.sub(r"(?<!\\)\[\^([^\[\]\s]{1,30})\]", lambda call: f"[^{names.get(call[1], call[1])}]", theirs)


def _notes_of(element: Element) -> list[Tokens]:
    return [
        one.note
        for tokens in (element.tokens, *(cell for row in element.rows for cell in row))
        for one in tokens
        if one.key == NOTE
    ]


def with_notes_restored(old: list[Element], new: list[Element]) -> list[Element]:
    """LibreOffice 7.4 may empty a note, or give it another's text, when the file has comments."""
    ours, theirs = ([note for one in side for note in _notes_of(one)] for side in (old, new))
    counts, restored = Counter(theirs), list(new)
    for at, was in paired(old, new).old_of.items():
        if len(before := _notes_of(old[was])) != len(after := _notes_of(new[at])) or before == after:
            continue
        is_damaged = {
            note: not note or (note in ours and (counts[note] > ours.count(note) or () in counts)) for note in after
        }
        if any(is_damaged.values()):
            notes = iter([one if is_damaged[other] else other for one, other in zip(before, after, strict=True)])
            restored[at] = replace(_with_notes(new[at], notes), looks=new[at].looks | {DAMAGED})
    return restored


def _with_notes(element: Element, notes: Iterator[Tokens]) -> Element:
    def filled(tokens: Tokens) -> Tokens:
        return tuple(replace(one, note=next(notes)) if one.key == NOTE else one for one in tokens)

    return replace(element, tokens=filled(element.tokens), rows=tuple(tuple(map(filled, row)) for row in element.rows))
