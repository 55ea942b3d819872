"""An edited paragraph, written back as Markdown with the citations, references and formulas that it had."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from AgentReact.publish.back.reading.elements import NOTE, Token, Tokens
from AgentReact.publish.back.rewriting.spelling import spelled, tokens_in
from AgentReact.report.citations import cite, keys_in
from AgentReact.report.merging.words import Change, word_changes
from RAG.language.text import sentence_spans

SHORTEST_BORROWED = 7  # tokens in a row, spaces included, that came from another paragraph
SHORTEST_TELLING = 4  # letters of a word that ties a sentence to its source
BORROWING_PASSES = 3  # since sentences may have changed their order
ENDS = (".", "!", "?", "…", ":", ";")
Caller = Callable[["Slot | None", Token], str]  # writes a note, and returns its call


@dataclass(eq=False)
class Slot:
    """An exported token, with what `rapport.md` had in its place."""

    shown: Token
    source: list[Token] = field(default_factory=list)
    group: "list[Slot]" = field(default_factory=list)  # the slots that stand together for one source, as `figure 2`
    before: list[Token] = field(default_factory=list)  # what the page does not show, on each side
    after: list[Token] = field(default_factory=list)
    cover: Token | None = None  # the citation of its sentence


PlacedToken = tuple[Token, Slot | None]  # a token to write, and the slot that it comes from


def _is_a_citation(token: Token) -> bool:
    return token.markdown.startswith(" [@")


def _is_telling(token: Token) -> bool:
    return len(token.key) >= SHORTEST_TELLING


def _cited_keys(citations: list[Token]) -> list[str]:
    return [key for citation in citations for key in keys_in(citation.markdown)]


def _opcodes(old: list[Token], new: list[Token]) -> list[Change]:
    return word_changes([token.key for token in old], [token.key for token in new])


def _sentences(tokens: list[Token]) -> list[range]:
    """Return the positions of each sentence's tokens."""
    shown = [token.text or " " for token in tokens]
    text = "".join(shown)
    offsets = [0, *accumulate(map(len, shown))]
    openings = [end - len(text[start:end].lstrip()) for start, end in sentence_spans(text)[1:]]
    firsts = [bisect_left(offsets, opening) for opening in openings]
    return [range(first, last) for first, last in pairwise([0, *firsts, len(tokens)])]


def _without_stray_citations(sentence: list[PlacedToken], source_keys: list[str], unseen_ids: set[int]) -> list[Token]:
    """Drop the hidden citations of a sentence whose words came from none of the sources that they cite."""
    tokens = [token for token, _ in sentence]
    has_exported_words = any(slot and _is_telling(token) for token, slot in sentence)
    if not has_exported_words and sum(_is_telling(token) for token in tokens if not token.markdown) <= 2:
        return tokens  # Too few words to tell that this is another sentence.

    def is_stray(token: Token) -> bool:
        return _is_a_citation(token) and id(token) in unseen_ids and set(source_keys).isdisjoint(_cited_keys([token]))

    return [token for token in tokens if not is_stray(token)]


def _with_citations(placed: list[PlacedToken], unseen_ids: set[int]) -> list[Token]:
    """Cover each sentence with the citations that its words had. A citation also covers the sentences before it."""
    result: list[Token] = []
    covering: list[str] = []  # the keys that the following sentences cite
    for span in reversed(_sentences([token for token, _ in placed])):
        sentence = placed[span.start : span.stop]
        slots = [slot for token, slot in sentence if slot and _is_telling(token)]
        covers = [slot.cover for slot in slots if slot.cover]
        counts = Counter(cover.markdown for cover in covers)
        common = [cover for cover in covers if counts[cover.markdown] > len(slots) / 4]
        needed = list(dict.fromkeys(_cited_keys(common)))
        tokens = _without_stray_citations(sentence, _cited_keys(covers), unseen_ids)
        cited = _cited_keys(list(filter(_is_a_citation, tokens)))
        if missing := [key for key in needed if key not in (cited or covering)]:
            last = max(index for index, token in enumerate(tokens) if token.key != " ")
            citation = Token("[@", markdown=f" {cite(missing if cited else needed)}")
            tokens.insert(last if tokens[last].key in ENDS else last + 1, citation)
            cited += needed
        result = tokens + result
        covering = cited or covering
    return result


class Original:
    """A paragraph, a cell or a title as it was exported."""

    def __init__(self, markdown: str, shown: Tokens) -> None:
        source = tokens_in(markdown)
        self.slots = [Slot(token) for token in shown]
        self.unseen: list[Token] = []  # the tokens of the Markdown that the page does not show
        self.ending: list[Token] = []  # the unseen tokens after the last slot
        for change, start, end, first, last in _opcodes(source, list(shown)) if source else ():
            tokens, slots = source[start:end], self.slots[first:last]
            if change == "equal" or (len(tokens) == len(slots) and not any(map(_is_a_citation, tokens))):
                for token, slot in zip(tokens, slots, strict=True):
                    slot.source, slot.group = [token], [slot]
                continue
            if all(slot.shown.key == " " for slot in slots):
                self._pin(tokens, first)
                continue
            comments = [token for token in tokens if token.key == "<!--"]
            self._pin(comments, last)
            slots[0].source = [token for token in tokens if token not in comments]
            for slot in slots:
                slot.group = slots
        self._set_covers()

    def _pin(self, tokens: list[Token], index: int) -> None:
        """Attach unseen tokens to a slot beside them. A citation before a full stop stays with that full stop."""
        self.unseen += tokens
        if index >= len(self.slots):
            self.ending += tokens
        elif index == 0 or self.slots[index].shown.key in ENDS:
            self.slots[index].before += tokens
        else:
            self.slots[index - 1].after += tokens

    def _set_covers(self) -> None:
        """Give each slot the unseen citations of its sentence, or else of the next sentence that has citations."""
        citations: list[Token] = []
        for sentence in reversed(_sentences([slot.shown for slot in self.slots])):
            slots = self.slots[sentence.start : sentence.stop]
            tokens = [token for slot in slots for token in (*slot.before, *slot.source, *slot.after)]
            if sentence.stop == len(self.slots):
                tokens += self.ending
            citations = list(filter(_is_a_citation, tokens)) or citations
            unseen = [citation for citation in citations if any(citation is token for token in self.unseen)]
            for slot in slots:
                slot.cover = Token("[@", markdown=f" {cite(_cited_keys(unseen))}") if unseen else None


class Rewriter:
    """Writes edited text as Markdown. Its words may come from any paragraph that changed, as by a split or a join."""

    def __init__(self, call: Caller) -> None:
        self._call = call
        self._pool: list[Original] = []
        self.lost_emphasis: list[str] = []  # the texts whose emphasis Markdown cannot hold

    def offer(self, original: Original) -> Original:
        """Add an exported text to the pool that words may have come from."""
        self._pool.append(original)
        return original

    def _borrow_slots(self, new: Tokens, slots: list[Slot | None], original: Original | None) -> None:
        """Fill in `slots` for the runs of unmatched words that came from elsewhere in the pool."""
        used = set(filter(None, slots))
        # What is already matched is blanked, as "" in the new text and as "\0" in the old, so it cannot match again.
        keys = ["" if slot and _is_telling(token) else token.key for token, slot in zip(new, slots, strict=True)]
        wanted = {key for key in keys if len(key) >= SHORTEST_TELLING}
        for lender in self._pool:
            taken = used if lender is original else set()
            old = ["\0" if slot in taken and slot.shown.key != " " else slot.shown.key for slot in lender.slots]
            if len(wanted.intersection(old)) < 2:
                continue
            for _ in range(BORROWING_PASSES):
                for start, first, size in SequenceMatcher(None, old, keys, autojunk=False).get_matching_blocks():
                    if size >= min(SHORTEST_BORROWED, len(old)) and wanted.intersection(keys[first : first + size]):
                        slots[first : first + size] = lender.slots[start : start + size]
                        keys[first : first + size] = [""] * size
                        old[start : start + size] = ["\0"] * size

    def _match_slots(self, new: Tokens, original: Original | None) -> list[Slot | None]:
        """Find the exported slot of each token, or None for a token that was typed."""
        slots: list[Slot | None] = [None] * len(new)
        if original:
            for change, start, end, first, last in _opcodes([slot.shown for slot in original.slots], list(new)):
                if change == "equal":
                    slots[first:last] = original.slots[start:end]
        self._borrow_slots(new, slots, original)
        return slots

    def _source_tokens(self, new: Tokens, slots: list[Slot | None]) -> Iterator[PlacedToken]:
        """Replace each matched token by its Markdown source, with the unseen tokens that are pinned to it."""
        index = 0
        while index < len(new):
            token, slot = new[index], slots[index]
            source, size = [token], 1
            if slot and slot.group and slots[index : index + len(slot.group)] == slot.group:
                source, size = slot.source, len(slot.group)
                if token.style != slot.shown.style:
                    source = [replace(piece, style=token.style) for piece in source]
            if token.key == NOTE and [piece.key for piece in source] == [NOTE]:
                source = [Token(NOTE, markdown=self._call(slot, token))]
            if slot:
                yield from ((unseen, None) for unseen in slot.before)
            yield from ((piece, slot) for piece in source)
            if last := slots[index + size - 1]:
                yield from ((unseen, None) for unseen in last.after)
            index += size

    def written(self, new: Tokens, original: Original | None) -> str:
        """Write tokens as Markdown. `original` is the exported text that they are an edit of, if any."""
        placed = list(self._source_tokens(new, self._match_slots(new, original)))
        if original and new:
            placed += [(token, None) for token in original.ending]
        unseen_ids = {id(token) for offered in self._pool for token in offered.unseen}
        text, has_emphasis = spelled(_with_citations(placed, unseen_ids))
        if not has_emphasis:
            self.lost_emphasis.append(text)
        return text

    def updated(self, markdown: str, old: Tokens, new: Tokens) -> str:
        """Make to `markdown`, which was exported as `old`, the edits that lead to `new`."""
        return markdown if new == old else self.written(new, self.offer(Original(markdown, old)))
