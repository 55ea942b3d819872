"""The footnotes of an edited report: a note's text follows its call, and goes when that is deleted."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, chain, count

from AgentReact.publish.back.reading.elements import NOTE, Element, Token, Tokens, paired
from AgentReact.publish.back.rewriting.prose import Rewriter, Slot
from AgentReact.report.markdown import FOOTNOTE, NOTE_CALL
from AgentReact.report.merging.chunks import Chunk, chunks

DAMAGED = "note de bas de page que l'éditeur a vidée ou doublée, gardée comme elle était"
# The "[^1]" that calls a note, but not the "[^1]:" that defines it.
UNESCAPED_CALL = re.compile(rf"(?<!\\){NOTE_CALL.pattern}")
CALL = re.compile(rf"{UNESCAPED_CALL.pattern}(?! ?:)|(?<=\S){UNESCAPED_CALL.pattern}")
TEMPORARY_LABEL = re.compile("\ue001n?\\d+")  # a private-use character, then a note's line, or "n" and a new number


def _calls(chunk: Chunk) -> list[str]:
    """List the labels of the notes that a chunk calls."""
    is_prose = chunk.family in ("prose", "table") and not FOOTNOTE.match(chunk.text)
    return [call[1] or call[2] for call in CALL.finditer(chunk.text)] if is_prose else []


def _label(chunk: Chunk) -> str:
    """Return the label of the note that a chunk defines, or ""."""
    note = FOOTNOTE.match(chunk.text)
    return note["label"] if note and chunk.family == "prose" and not note["work"] else ""


def _part_numbers(pieces: list[Chunk], top_level: int) -> list[int]:
    """Give each chunk the number of the top-level part that it stands in."""
    too_deep = "#" * (top_level + 1)
    opens_part = (piece.family == "heading" and not piece.text.lstrip().startswith(too_deep) for piece in pieces)
    return list(accumulate(map(int, opens_part)))


def _definitions(pieces: list[Chunk], top_level: int) -> dict[tuple[int, str], int]:
    """Map each call's position and label to its note's position: in the same part, or else the first of that label."""
    parts = _part_numbers(pieces, top_level)
    labels = [_label(piece) for piece in pieces]
    definitions = {}
    for index, piece in enumerate(pieces):
        for call in _calls(piece):
            if notes := [note for note, label in enumerate(labels) if label == call]:
                definitions[index, call] = next((note for note in notes if parts[note] == parts[index]), notes[0])
    return definitions


def _end_of_list(pieces: list[Chunk], index: int) -> int:
    """Return the position of the last item or indented chunk that directly follows `index`, or else `index`."""
    while index + 1 < len(pieces) and (pieces[index + 1].is_an_item or pieces[index + 1].text[0] == " "):
        index += 1
    return index


class FootnoteLabels:
    """Gives each note a temporary label while the report is rewritten, since two parts may both have a `[^1]`."""

    def __init__(self, base: list[Chunk], top_level: int) -> None:
        self._top_level = top_level
        self._notes: dict[str, Chunk] = {}  # by temporary label
        self._labels: dict[tuple[int, str], str] = {}  # the temporary label, by the line and the label of a call
        for (caller, call), note in _definitions(base, top_level).items():
            label = f"\ue001{base[note].start}"
            self._notes[label] = base[note]
            self._labels[base[caller].start, call] = label
        self._taken = {_label(chunk) for chunk in base}
        self._edited: dict[str, str] = {}  # a note's new text, by temporary label

    def labelled(self, chunk: Chunk) -> Chunk:
        """Return the chunk with temporary labels in its calls."""

        def temporary_call(call: re.Match[str]) -> str:
            label = call[1] or call[2]
            return f"[^{self._labels.get((chunk.start, label), label)}]"

        return replace(chunk, text=CALL.sub(temporary_call, chunk.text)) if _calls(chunk) else chunk

    def _take_free_label(self) -> str:
        label = next(str(number) for number in count(1) if str(number) not in self._taken)
        self._taken.add(label)
        return label

    def call(self, slot: Slot | None, token: Token) -> str:
        """Return the Markdown that calls a token's note, and record the note's text if it is new or edited."""
        label = slot.source[0].markdown[2:-1] if slot and slot.source else ""
        if not slot or label not in self._notes:
            label = f"\ue001n{len(self._notes)}"
            self._notes[label] = Chunk(f"[^{self._take_free_label()}]: ")
            self._edited[label] = Rewriter(self.call).written(token.note, None)
        elif token.note != slot.shown.note:
            source = self._notes[label].text.partition(":")[2]
            self._edited[label] = Rewriter(self.call).updated(source, slot.shown.note, token.note)
        return f"[^{label}]"

    def placed(self, pieces: list[Chunk]) -> list[Chunk]:
        """Give the calls their labels back, and put each note in the part that calls it."""
        parts = _part_numbers(pieces, self._top_level)
        groups = [[piece] for piece in pieces]  # each piece, then the notes that come after it
        first_caller = {call: index for index in reversed(range(len(pieces))) for call in _calls(pieces[index])}
        final_labels = {}
        for temporary, note in self._notes.items():
            label, caller = _label(note), first_caller.get(temporary)
            position = next((index for index, piece in enumerate(pieces) if piece is note), None)
            has_namesake = any(_label(piece) == label and index != position for index, piece in enumerate(pieces))
            stays = (
                position is not None and caller is not None and (not has_namesake or parts[position] == parts[caller])
            )
            final_labels[temporary] = self._take_free_label() if has_namesake and not stays else label
            head, _, body = note.text.partition(":")
            if temporary in self._edited:
                body = f" {self._edited[temporary]}"
            text = f"{head.replace(label, final_labels[temporary])}:{body}"
            if position is not None:
                groups[position][:1] = [replace(note, text=text)] if stays else []
            if caller is not None and not stays:
                groups[_end_of_list(pieces, caller)].append(Chunk(text))
        return [
            replace(piece, text=TEMPORARY_LABEL.sub(lambda match: final_labels.get(match[0], match[0]), piece.text))
            for piece in chain.from_iterable(groups)
        ]


def _texts_by_label(markdown: str) -> dict[str, str]:
    return {_label(chunk): chunk.text.partition(":")[2] for chunk in chunks(markdown) if _label(chunk)}


def relabelled(theirs: str, base: str, ours: str) -> str:
    """Relabel each new note of `theirs` whose label we gave to another note: as our same note, or with a free label."""
    base_notes, our_notes, their_notes = map(_texts_by_label, (base, ours, theirs))
    taken = {*base_notes, *our_notes, *their_notes}
    free_labels = (str(number) for number in count(1) if str(number) not in taken)
    new_labels = {}
    for label, text in their_notes.items():
        if label not in base_notes and label in our_notes and our_notes[label] != text:
            twins = (twin for twin in our_notes if twin not in their_notes and our_notes[twin] == text)
            new_labels[label] = next(twins, "") or next(free_labels)
    return UNESCAPED_CALL.sub(lambda call: f"[^{new_labels.get(call[1], call[1])}]", theirs)


def _notes_of(element: Element) -> list[Tokens]:
    cells = chain.from_iterable(element.rows)
    return [token.note for token in chain(element.tokens, *cells) if token.key == NOTE]


def with_notes_restored(old: list[Element], new: list[Element]) -> list[Element]:
    """Put back the notes that LibreOffice 7.4 emptied, or gave another's text, as it may in a file with comments."""
    old_counts, new_counts = (Counter(note for element in side for note in _notes_of(element)) for side in (old, new))

    def is_damaged(note: Tokens) -> bool:
        return not note or (note in old_counts and (new_counts[note] > old_counts[note] or () in new_counts))

    restored = list(new)
    for index, old_index in paired(old, new).old_of.items():
        before, after = _notes_of(old[old_index]), _notes_of(new[index])
        if len(before) == len(after) and before != after and any(map(is_damaged, after)):
            notes = (old_note if is_damaged(note) else note for old_note, note in zip(before, after, strict=True))
            restored[index] = replace(_with_notes(new[index], notes), looks=new[index].looks | {DAMAGED})
    return restored


def _with_notes(element: Element, notes: Iterator[Tokens]) -> Element:
    """Replace the text of an element's notes, in order."""

    def filled(tokens: Tokens) -> Tokens:
        return tuple(replace(token, note=next(notes)) if token.key == NOTE else token for token in tokens)

    return replace(element, tokens=filled(element.tokens), rows=tuple(tuple(map(filled, row)) for row in element.rows))
