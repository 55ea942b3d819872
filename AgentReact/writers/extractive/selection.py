"""Sharing the student's sentences among the sections of a plan, so that none is used twice."""

import re
from functools import lru_cache
from itertools import groupby

from AgentReact.check import Checker
from AgentReact.evidence.allocation import Allocator
from AgentReact.evidence.corpus import Corpus
from AgentReact.evidence.corrections import find_corrections
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.citations import cite, keys_for
from AgentReact.report.kinds import SPECS, Kind
from AgentReact.report.outline import Outline
from AgentReact.report.plan import Section
from AgentReact.writers.extractive.planning import stated_missions
from AgentReact.writers.extractive.sentences import Sentence, usable_sentences
from RAG.language.terms import terms
from RAG.language.text import fold
from RAG.weeks.paragraphs import Paragraph

Excerpt = list[Sentence]  # what is kept of one paragraph
LEAST_WORTH = 1.0  # of a paragraph: below it, an aside
SAME_SENTENCE = 0.75  # of their terms in common
WORDS_PER_LESSON = 22
FEW_WEEKS = 3
SERVED_IN_TURN = [
    Kind.COMPANY,
    Kind.INTRODUCTION,
    Kind.ASSESSMENT,
    Kind.CONCLUSION,
    Kind.SKILLS,
    Kind.DIFFICULTIES,
    Kind.MISSION,
]
LESSON = re.compile(
    r"\b(?:j'ai (?:\w+ )?(?:appris|compris)|lecon|je retiens|mot appris|ne savais pas que \w{3}|a retenir"
    r"|je sais (?:maintenant|desormais)|appris :|i (?:have )?learn)"
)
COMPANY_HEADING = re.compile(r"\b(?:entreprise|societe|structure|organisme|presentation|sujet|company)\b")
CONTEXT_HEADING = re.compile(r"\b(?:contexte|context|problematique|enjeux?|background)\b")


def length(excerpts: list[Excerpt]) -> int:
    return sum(len(sentence.text.split()) for excerpt in excerpts for sentence in excerpt)


def select(now: Snapshot) -> dict[str, list[Excerpt]]:
    """It depends only on the sources and the plan, so that a run that was cut short goes on to the same report."""
    return _selected(now.corpus, now.allocator, tuple(now.plan))


@lru_cache(maxsize=1)
def _selected(corpus: Corpus, allocator: Allocator, plan: tuple[Section, ...]) -> dict[str, list[Excerpt]]:
    selection, groups = Selection(corpus, allocator), allocator.allocate(list(plan))
    return {
        one.title: selection.for_mission(one, groups[one.title]) if kind == Kind.MISSION else selection.for_frame(one)
        for kind in SERVED_IN_TURN
        for one in plan
        if one.kind == kind
    }


class Selection:
    """It remembers what it has given, so that nothing is given twice."""

    def __init__(self, corpus: Corpus, allocator: Allocator) -> None:
        self._corpus, self._allocator = corpus, allocator
        self._usable = {paragraph: self._readable(paragraph) for paragraph in allocator.paragraphs}
        self._taken: dict[str, list[frozenset[str]]] = {}  # what has been said, under each of its terms
        self._spent = {paragraph for _, paragraph in stated_missions(allocator)}

    def _is_taken_back(self, sentence: Sentence) -> bool:
        if not any(found.earlier.weeks == sentence.paragraph.weeks for found in find_corrections(self._corpus)):
            return False
        draft = Outline(f"{sentence.text} {cite(keys_for(sentence.paragraph))}")
        return bool(Checker(self._corpus, self._allocator.encoders).check(draft).findings)

    def _readable(self, paragraph: Paragraph) -> Excerpt:
        """Leave out what is private or trivial, what a later week took back, and what then hangs from nothing."""
        kept: Excerpt = []
        dropped = False
        for sentence in usable_sentences(paragraph, self._corpus.notes):
            dropped = not sentence.worth or (dropped and sentence.leans_back) or self._is_taken_back(sentence)
            if not dropped:
                kept.append(sentence)
        return kept

    def _is_new(self, sentence: Sentence) -> bool:
        own = terms(sentence.text)
        said = (other for term in own for other in self._taken.get(term, []))
        return not any(len(own & other) >= SAME_SENTENCE * len(own | other) for other in said)

    def _take(self, excerpt: Excerpt) -> Excerpt:
        kept = []
        for sentence in excerpt:
            if self._is_new(sentence):
                kept.append(sentence)
                for term in sorted(own := terms(sentence.text))[:3]:
                    self._taken.setdefault(term, []).append(own)
        return kept

    def _fill(self, paragraphs: list[Paragraph], words: int, required: int = 0) -> list[Excerpt]:
        """Take the first `required` paragraphs, then as many as fit, in the order of the notes."""
        chosen: dict[Paragraph, Excerpt] = {}
        for rank, paragraph in enumerate(dict.fromkeys(paragraphs)):
            fits = length([*chosen.values(), self._usable[paragraph]]) <= 1.1 * words
            is_wanted = paragraph not in self._spent and (fits or rank < required or not chosen)
            if is_wanted and (kept := self._take(self._usable[paragraph])):
                chosen[paragraph] = kept
        self._spent |= chosen.keys()
        return [chosen[paragraph] for paragraph in self._usable if paragraph in chosen]

    def _worth(self, paragraph: Paragraph) -> float:
        excerpt = self._usable[paragraph]
        stands_alone = bool(excerpt) and not excerpt[0].leans_back
        return sum(sentence.worth for sentence in excerpt) / (len(excerpt) + 1.5) * (1 if stands_alone else 0.6)

    def for_mission(self, section: Section, group: list[Paragraph]) -> list[Excerpt]:
        free = [paragraph for paragraph in group if paragraph not in self._spent and self._usable[paragraph]]
        used_weeks = {paragraph.weeks for paragraph in self._spent}
        # Each week's best paragraph comes first, so that no week is forgotten.
        by_week = groupby(free, key=lambda one: one.weeks)
        leaders = [max(same, key=self._worth) for weeks, same in by_week if weeks not in used_weeks]
        rich = [one for one in free if sum(sentence.worth for sentence in self._usable[one]) >= LEAST_WORTH]
        return self._fill(
            leaders + sorted(rich, key=lambda paragraph: -self._worth(paragraph)), section.words, len(leaders)
        )

    def _lessons(self, words: int) -> list[Excerpt]:
        found = [one for excerpt in self._usable.values() for one in excerpt if LESSON.search(fold(one.text))]
        alone = [one for one in found if not one.leans_back and len(terms(one.text)) > 3 and not one.text.endswith(":")]
        return [kept for sentence in alone[: words // WORDS_PER_LESSON] if (kept := self._take([sentence]))]

    def for_frame(self, section: Section) -> list[Excerpt]:
        if section.kind == Kind.SKILLS:
            return self._lessons(section.words)
        spec, dated = SPECS[section.kind], self._allocator.dated
        cued, weeks = self._allocator.cued(spec), list(dict.fromkeys(paragraph.weeks for paragraph in dated))
        weeks = weeks if len(weeks) > FEW_WEEKS else []  # Their missions need them all.
        match section.kind:
            case Kind.COMPANY:
                presented = [
                    one for one in cued if not one.weeks and COMPANY_HEADING.search(fold(one.heading or "sujet"))
                ]
                found = [one for one in cued if one.weeks in weeks[:1] or one in presented]
            case Kind.INTRODUCTION:
                found = [one for one in self._allocator.undated if CONTEXT_HEADING.search(fold(one.heading))]
            case Kind.ASSESSMENT:
                found = [
                    one for one in cued if one.weeks in weeks[-2:] and re.search(r"\b(?:je|j'|m['eao])", fold(one.text))
                ]
            case Kind.CONCLUSION:
                found = sorted((one for one in dated if one.weeks in weeks[-1:]), key=lambda one: -self._worth(one))[:2]
            case _:
                found = [one for one in cued if one.weeks and spec.count_cues(one.text) > 1]
        return self._fill(
            [one for one in found if one.weeks or not all(line.item for line in one.lines)], section.words
        )
