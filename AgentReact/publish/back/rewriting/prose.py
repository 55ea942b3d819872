"""An edited paragraph, written back as Markdown with the citations, references and formulas that it had."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import accumulate

from AgentReact.publish.back.reading.elements import NOTE, Token, Tokens
from AgentReact.publish.back.rewriting.spelling import spelled, tokens_in
from AgentReact.report.citations import cite, keys_in
from AgentReact.report.merging.words import word_changes
from RAG.language.text import sentence_spans

SHORTEST_BORROWED = 7  # tokens in a row, spaces included, that came from another paragraph
SHORTEST_TELLING = 4  # letters of a word that ties a sentence to its source
ENDS = (".", "!", "?", "…", ":", ";")
Caller = Callable[["Slot | None", Token], str]  # writes a note, and returns its call


@dataclass(eq=False)
class Slot:
    """An exported token, with what `rapport.md` had in its place."""

    shown: Token
    source: list[Token] = field(default_factory=list)
    whole: "list[Slot]" = field(default_factory=list)  # those that stand together for one source, as `figure 2`
    before: list[Token] = field(default_factory=list)  # what the page does not show, on each side
    after: list[Token] = field(default_factory=list)
    cover: Token | None = None  # the citation of its sentence


def _is_a_citation(token: Token) -> bool:
    return token.markdown.startswith(" [@")


def _keys(citations: list[Token]) -> list[str]:
    return [key for one in citations for key in keys_in(one.markdown)]


def _opcodes(old: list[Token], new: list[Token]) -> list[tuple[str, int, int, int, int]]:
    return word_changes([one.key for one in old], [one.key for one in new])


def _sentences(tokens: list[Token]) -> list[range]:
    shown = [" " if one.markdown and not one.text else one.text or " " for one in tokens]
    starts, text = [0, *accumulate(map(len, shown))], "".join(shown)
    openings = [end - len(text[start:end].lstrip()) for start, end in sentence_spans(text)[1:]]
    firsts = [0, *(next(at for at, start in enumerate(starts) if start >= opening) for opening in openings)]
    return [range(first, last) for first, last in zip(firsts, [*firsts[1:], len(tokens)], strict=True)]


class Original:
    """A paragraph, a cell or a title as it was exported."""

    def __init__(self, markdown: str, shown: Tokens) -> None:
        source, self.slots = tokens_in(markdown), [Slot(one) for one in shown]
        self.unseen: list[Token] = []
        self.ending: list[Token] = []  # what is not seen, after its last token
        for change, start, end, first, last in _opcodes(source, list(shown)) if source else ():
            own, slots = source[start:end], self.slots[first:last]
            if change == "equal" or (len(own) == len(slots) and not any(map(_is_a_citation, own))):
                for token, slot in zip(own, slots, strict=True):
                    slot.source, slot.whole = [token], [slot]
                continue
            if not any(one.shown.key != " " for one in slots):
                self._pin(own, first)
                continue
            comments = [one for one in own if one.key == "<!--"]
            self._pin(comments, last)
            slots[0].source = [one for one in own if one not in comments]
            for slot in slots:
                slot.whole = slots
        self._cover()

    def _pin(self, tokens: list[Token], at: int) -> None:
        """A citation before a full stop stays with it, whatever is added to the sentence."""
        self.unseen += tokens
        if at >= len(self.slots):
            self.ending += tokens
        elif not at or self.slots[at].shown.key in ENDS:
            self.slots[at].before += tokens
        else:
            self.slots[at - 1].after += tokens

    def _cover(self) -> None:
        citations: list[Token] = []
        for sentence in reversed(_sentences([one.shown for one in self.slots])):
            slots = self.slots[sentence.start : sentence.stop]
            own = [one for slot in slots for one in (*slot.before, *slot.source, *slot.after)]
            own += self.ending if sentence.stop == len(self.slots) else []
            citations = list(filter(_is_a_citation, own)) or citations
            unseen = [one for one in citations if any(one is other for other in self.unseen)]
            for slot in slots:
                slot.cover = Token("[@", markdown=f" {cite(_keys(unseen))}") if unseen else None


class Rewriter:
    """Words may have come from any paragraph that changed: one that was cut in two, or joined to another."""

    def __init__(self, call: Caller) -> None:
        self._call, self._pool, self._used = call, list[Original](), set[Slot]()
        self.plainer: list[str] = []  # the texts whose emphasis Markdown cannot hold

    def offer(self, original: Original) -> Original:
        self._pool.append(original)
        return original

    def _borrowed(self, new: list[Token], found: list[Slot | None], own: Original | None) -> None:
        keys = [
            one.key if slot is None or one.key == " " or len(one.key) < SHORTEST_TELLING else ""
            for one, slot in zip(new, found, strict=True)
        ]
        wanted = {key for key in keys if len(key) >= SHORTEST_TELLING}
        for original in self._pool:
            old = [
                one.shown.key if original is not own or one not in self._used or one.shown.key == " " else "\0"
                for one in original.slots
            ]
            if len(wanted.intersection(old)) < 2:
                continue
            for _ in range(3):  # Sentences may have changed their order.
                for start, first, size in SequenceMatcher(None, old, keys, autojunk=False).get_matching_blocks():
                    if size >= min(SHORTEST_BORROWED, len(old)) and wanted.intersection(keys[first : first + size]):
                        found[first : first + size] = original.slots[start : start + size]
                        keys[first : first + size], old[start : start + size] = [""] * size, ["\0"] * size

    def _matched(self, new: list[Token], own: Original | None) -> list[Slot | None]:
        found: list[Slot | None] = [None] * len(new)
        for change, start, end, first, last in _opcodes([one.shown for one in own.slots], new) if own else ():
            if own and change == "equal":
                found[first:last] = own.slots[start:end]
        self._used = set(filter(None, found))
        self._borrowed(new, found, own)
        return found

    def _unfolded(self, new: list[Token], found: list[Slot | None]) -> Iterator[tuple[Token, Slot | None]]:
        at = 0
        while at < len(new):
            token, slot, size = new[at], found[at], 1
            kept = [token]
            if slot and slot.whole and found[at : at + len(slot.whole)] == slot.whole:
                size, kept = len(slot.whole), slot.source
                if token.style != slot.shown.style:
                    kept = [replace(one, style=token.style) for one in kept]
            if token.key == NOTE and [one.key for one in kept] == [NOTE]:
                kept = [Token(NOTE, markdown=self._call(slot, token))]
            last = found[at + size - 1]
            yield from ((one, None) for one in (slot.before if slot else []))
            yield from ((one, slot) for one in kept)
            yield from ((one, None) for one in (last.after if last else []))
            at += size

    def _cited(self, placed: list[tuple[Token, Slot | None]], unseen: set[int]) -> list[Token]:
        """Each sentence ends up covered by the citations that its words had, and by no stray one."""
        result, covering = list[Token](), list[str]()
        for span in reversed(_sentences([token for token, _ in placed])):
            sentence = placed[span.start : span.stop]
            owners = [slot for token, slot in sentence if slot and len(token.key) >= SHORTEST_TELLING]
            covers = [slot.cover for slot in owners if slot.cover]
            common = [
                one for one in covers if sum(one.markdown == other.markdown for other in covers) * 4 > len(owners)
            ]
            had = _keys(covers)
            is_another = (
                owners or sum(len(token.key) >= SHORTEST_TELLING for token, _ in sentence if not token.markdown) > 2
            )
            tokens = [
                token
                for token, _ in sentence
                if not (
                    _is_a_citation(token) and id(token) in unseen and is_another and not set(_keys([token])) & set(had)
                )
            ]
            own = _keys(list(filter(_is_a_citation, tokens)))
            needed = list(dict.fromkeys(_keys(common)))
            if missing := [key for key in needed if key not in (own or covering)]:
                end = max(at for at, one in enumerate(tokens) if one.key != " ")
                citation = Token("[@", markdown=f" {cite(missing if own else needed)}")
                tokens.insert(end + (tokens[end].key not in ENDS), citation)
                own += needed
            result, covering = tokens + result, own or covering
        return result

    def written(self, new: Tokens, own: Original | None) -> str:
        placed = list(self._unfolded(list(new), self._matched(list(new), own)))
        placed += [(one, None) for one in (own.ending if own and new else [])]
        tokens = self._cited(placed, {id(one) for original in self._pool for one in original.unseen})
        text, has_emphasis = spelled(tokens)
        self.plainer += [] if has_emphasis else [text]
        return text
