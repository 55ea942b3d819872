"""Sharing the student's sentences among the sections of a plan, so that none is used twice."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby

from AgentReact.check.evidence import Evidence
from AgentReact.check.exact.superseded import superseded
from AgentReact.evidence.allocation import Allocator
from AgentReact.evidence.corpus import Corpus
from AgentReact.evidence.corrections import find_corrections
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.report.citations import cite, keys_for, without_citations
from AgentReact.report.claims import claims
from AgentReact.report.kinds import Kind
from AgentReact.report.outline import Outline
from AgentReact.report.plan.sections import Section
from AgentReact.report.titles import title_key
from AgentReact.writers.extractive.planning import stated_missions
from AgentReact.writers.extractive.sentences import Sentence, usable_sentences
from AgentReact.writers.extractive.themes import CLEARLY, Theme
from AgentReact.writers.revising import Revision
from RAG.language.negation import chooses, rejected_terms
from RAG.language.terms import terms
from RAG.language.text import fold, sentences
from RAG.weeks.paragraphs import Paragraph

Excerpt = list[Sentence]  # what is kept of one paragraph
LEAST_WORTH = 1.0  # of a paragraph: below it, an aside
SAME_SENTENCE = 0.75  # of their terms in common
WORDS_PER_LESSON = 22
FEW_WEEKS = 3
LEAST_TERMS = 4  # of a sentence that stands alone
WORDS_ADDED = 150
FIRST_PERSON = re.compile(r"\b(?:je|j'|me|m'|mon|ma|mes|moi|i|my)\b")
SERVED_IN_TURN = [
    Kind.COMPANY,
    Kind.INTRODUCTION,
    Kind.ASSESSMENT,
    Kind.SKILLS,
    Kind.DIFFICULTIES,
    Kind.MISSION,
]
LESSON = re.compile(
    r"\b(?:j'ai (?:\w+ )?(?:appris|compris)|lecon|je retiens|mot appris|ne savais pas que \w{3}|a retenir"
    r"|je sais (?:maintenant|desormais)|appris :|i (?:have )?learn)"
)
CONTEXT_HEADING = re.compile(r"\b(?:contexte|context|problematique|enjeux?|background)\b")


def length(excerpts: list[Excerpt]) -> int:
    return sum(len(sentence.text.split()) for excerpt in excerpts for sentence in excerpt)


def _stands_alone(sentence: Sentence) -> bool:
    return not sentence.leans_back and len(terms(sentence.text)) >= LEAST_TERMS and not sentence.text.endswith(":")


def _looks_back(sentence: Sentence) -> bool:
    personal = sentence.themes[Theme.ASSESSMENT] + sentence.themes[Theme.LESSON]
    return personal >= 1.3 * CLEARLY and bool(FIRST_PERSON.search(fold(sentence.text)))


def unused(revision: Revision, snapshot: Snapshot) -> list[Excerpt]:
    """Find the best of a part's notes, or of the weeks asked for, that the report does not have yet."""
    titles = {part.number: part.top.title for part in snapshot.report.parts}
    title, groups = title_key(titles.get(revision.title, revision.title)), snapshot.allocator.allocate(snapshot.plan)
    group = next((groups[one] for one in groups if title_key(one) == title), [])
    if revision.weeks:
        group = [one for one in snapshot.allocator.dated if set(one.weeks) & set(revision.weeks)]
    selection = Selection(snapshot.corpus, snapshot.allocator)
    selection.count_as_said(without_citations(f"{snapshot.report.text}\n{revision.text}"))
    return selection.for_mission(
        Section(title=revision.title, words=WORDS_ADDED), group, each_week=bool(revision.weeks)
    )


def select(snapshot: Snapshot) -> dict[str, list[Excerpt]]:
    """It depends only on the sources and the plan, so that a run that was cut short goes on to the same report."""
    return _selected(snapshot.corpus, snapshot.allocator, tuple(snapshot.plan))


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
        alone = claims(Outline(f"{sentence.text} {cite(keys_for(sentence.paragraph))}"))
        return any(fault.sure for claim in alone for fault in superseded(Evidence(claim, self._corpus, alone)))

    def _readable(self, paragraph: Paragraph) -> Excerpt:
        """Leave out what is private or trivial, what a later week took back, and what then hangs from nothing."""
        kept: Excerpt = []
        dropped = False
        for sentence in usable_sentences(self._corpus.notes, self._allocator.encoders)[paragraph]:
            hangs = dropped and (sentence.leans_back or len(terms(sentence.text)) < LEAST_TERMS - 1)
            is_kept = sentence.worth and not hangs and not self._is_taken_back(sentence)
            # A lone word, as in `Confirmé. C'est la pompe`, is not what the next sentence hangs from.
            dropped = not is_kept and (dropped or " " in sentence.text)
            if is_kept:
                kept.append(sentence)
        while kept and kept[-1].text.endswith(":") and len(terms(kept[-1].text)) < LEAST_TERMS:
            kept.pop()  # It introduced what was left out.
        return kept

    def _is_new(self, sentence: Sentence) -> bool:
        own = terms(sentence.text)
        said = (other for term in own for other in self._taken.get(term, []))
        return not any(len(own & other) >= SAME_SENTENCE * len(own | other) for other in said)

    def count_as_said(self, text: str) -> None:
        said = [terms(sentence) for sentence in sentences(text)]

        def is_said(own: frozenset[str]) -> bool:
            return any(len(own & other) >= SAME_SENTENCE * len(own) for other in said)

        self._spent |= {one for one, kept in self._usable.items() if any(is_said(terms(each.text)) for each in kept)}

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

    def _takes_back(self, paragraph: Paragraph) -> bool:
        corrects = any(found.later.text in paragraph.text for found in find_corrections(self._corpus))
        return corrects or any(
            rejected_terms(one.text, firmly=True) or chooses(one.text) for one in self._usable[paragraph]
        )

    def for_mission(self, section: Section, group: list[Paragraph], each_week: bool = True) -> list[Excerpt]:
        free = [paragraph for paragraph in group if paragraph not in self._spent and self._usable[paragraph]]
        used_weeks = {paragraph.weeks for paragraph in self._spent}
        # Each week's best paragraph comes first, so that no week is forgotten.
        by_week = groupby(free, key=lambda one: one.weeks)
        leaders = [max(same, key=self._worth) for weeks, same in by_week if each_week and weeks not in used_weeks]
        # Kept without its correction, a first figure or choice would stand as the last word.
        leaders += [one for one in free if one not in leaders and self._takes_back(one)]
        # How the work ended matters more than any step on the way.
        leaders += [one for one in free if each_week and one not in leaders and one.weeks == free[-1].weeks]
        rich = [one for one in free if sum(sentence.worth for sentence in self._usable[one]) >= LEAST_WORTH]
        return self._fill(
            leaders + sorted(rich, key=lambda paragraph: -self._worth(paragraph)), section.words, len(leaders)
        )

    def _lessons(self, words: int) -> list[Excerpt]:
        found = [one for excerpt in self._usable.values() for one in excerpt if LESSON.search(fold(one.text))]
        alone = [one for one in found if _stands_alone(one)]
        return [kept for sentence in alone[: words // WORDS_PER_LESSON] if (kept := self._take([sentence]))]

    def _about(self, paragraphs: list[Paragraph], words: int, is_wanted: Callable[[Sentence], bool]) -> list[Excerpt]:
        """Take such sentences, each with those that hang from it, and leave the rest of their paragraphs."""
        excerpts: list[Excerpt] = []
        for paragraph in (one for one in paragraphs if one not in self._spent):
            chosen, follows = [], False
            for one in self._usable[paragraph]:
                if follows := (follows and one.leans_back) or (_stands_alone(one) and is_wanted(one)):
                    chosen.append(one)
            if (not excerpts or length([*excerpts, chosen]) <= 1.1 * words) and (kept := self._take(chosen)):
                excerpts.append(kept)
        return excerpts

    def _share(self, paragraph: Paragraph, theme: Theme) -> float:
        return max((sentence.themes[theme] for sentence in self._usable[paragraph]), default=0)

    def for_frame(self, section: Section) -> list[Excerpt]:
        dated, undated = self._allocator.dated, self._allocator.undated
        weeks = list(dict.fromkeys(paragraph.weeks for paragraph in dated))
        weeks = weeks if len(weeks) > FEW_WEEKS else []  # Their missions need them all.
        match section.kind:
            case Kind.SKILLS:
                return self._lessons(section.words)
            case Kind.COMPANY:
                early = [*(undated if dated else []), *(one for one in dated if one.weeks in weeks[:1])]
                return self._about(early, section.words, lambda one: one.themes[Theme.COMPANY] >= CLEARLY)
            case Kind.ASSESSMENT:
                return self._about([one for one in dated if one.weeks in weeks[-2:]], section.words, _looks_back)
            case Kind.INTRODUCTION:
                found = [one for one in undated if CONTEXT_HEADING.search(fold(one.heading))]
                return self._fill([one for one in found if not all(line.item for line in one.lines)], section.words)
        hard = [
            one for one in dated if self._share(one, Theme.DIFFICULTY) >= 1.1 * CLEARLY and len(self._usable[one]) > 1
        ]
        return self._fill(sorted(hard, key=lambda one: -self._share(one, Theme.DIFFICULTY)), section.words)
