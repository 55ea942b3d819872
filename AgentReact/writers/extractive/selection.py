"""Sharing the student's sentences among the sections of a plan, so that none is used twice."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import chain, groupby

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
from AgentReact.writers.extractive.themes import CLEAR_SHARE, Theme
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
WORDS_ADDED = 150  # to a part that is expanded
OVERRUN = 1.1  # times its planned length, that a section may reach
FIRST_PERSON = re.compile(r"\b(?:je|j'|me|m'|mon|ma|mes|moi|i|my)\b")
SERVED_IN_TURN = [  # The first kinds get the first pick of the sentences.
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


def excerpt_words(excerpts: list[Excerpt]) -> int:
    return sum(len(sentence.text.split()) for excerpt in excerpts for sentence in excerpt)


def _stands_alone(sentence: Sentence) -> bool:
    return not sentence.leans_back and len(terms(sentence.text)) >= LEAST_TERMS and not sentence.text.endswith(":")


def _is_about_company(sentence: Sentence) -> bool:
    return sentence.themes[Theme.COMPANY] >= CLEAR_SHARE


def _is_personal_reflection(sentence: Sentence) -> bool:
    personal = sentence.themes[Theme.ASSESSMENT] + sentence.themes[Theme.LESSON]
    return personal >= 1.3 * CLEAR_SHARE and bool(FIRST_PERSON.search(fold(sentence.text)))


def unused_excerpts(revision: Revision, snapshot: Snapshot) -> list[Excerpt]:
    """Find the best of a part's notes, or of the weeks asked for, that the report does not have yet."""
    top_titles = {part.number: part.top.title for part in snapshot.report.parts}
    key = title_key(top_titles.get(revision.title, revision.title))
    groups = snapshot.allocator.allocate(snapshot.plan)
    group = next((groups[title] for title in groups if title_key(title) == key), [])
    if revision.weeks:
        group = [paragraph for paragraph in snapshot.allocator.dated if set(paragraph.weeks) & set(revision.weeks)]
    selection = Selection(snapshot.corpus, snapshot.allocator)
    selection.exclude_used(without_citations(f"{snapshot.report.text}\n{revision.text}"))
    section = Section(title=revision.title, words=WORDS_ADDED)
    return selection.for_mission(section, group, each_week=bool(revision.weeks))


def select(snapshot: Snapshot) -> dict[str, list[Excerpt]]:
    """Choose each section's excerpts, by title. The report plays no part, so a resumed run makes the same choice."""
    return _selected(snapshot.corpus, snapshot.allocator, tuple(snapshot.plan))


@lru_cache(maxsize=1)
def _selected(corpus: Corpus, allocator: Allocator, plan: tuple[Section, ...]) -> dict[str, list[Excerpt]]:
    selection = Selection(corpus, allocator)
    groups = allocator.allocate(list(plan))
    excerpts = {}
    for kind in SERVED_IN_TURN:
        for section in plan:
            if section.kind != kind:
                continue
            if kind == Kind.MISSION:
                excerpts[section.title] = selection.for_mission(section, groups[section.title])
            else:
                excerpts[section.title] = selection.for_frame(section)
    return excerpts


class Selection:
    """Hands out excerpts of the notes to sections, and never the same sentence twice."""

    def __init__(self, corpus: Corpus, allocator: Allocator) -> None:
        self._corpus, self._allocator = corpus, allocator
        self._usable = {paragraph: self._readable(paragraph) for paragraph in allocator.paragraphs}
        self._taken: dict[str, list[frozenset[str]]] = {}  # the terms of each sentence given, under its first three
        self._spent = {paragraph for _, paragraph in stated_missions(allocator)}

    def _is_taken_back(self, sentence: Sentence) -> bool:
        """Tell whether a later week corrects the sentence."""
        if not any(
            correction.earlier.weeks == sentence.paragraph.weeks for correction in find_corrections(self._corpus)
        ):
            return False
        alone = claims(Outline(f"{sentence.text} {cite(keys_for(sentence.paragraph))}"))
        return any(fault.sure for claim in alone for fault in superseded(Evidence(claim, self._corpus, alone)))

    def _readable(self, paragraph: Paragraph) -> Excerpt:
        """Return a paragraph's sentences, less the private, the trivial, the corrected and those that lean on them."""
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
        new = terms(sentence.text)
        candidates = (taken for term in new for taken in self._taken.get(term, []))
        return not any(len(new & taken) >= SAME_SENTENCE * len(new | taken) for taken in candidates)

    def exclude_used(self, text: str) -> None:
        """Rule out every paragraph that has a sentence which the text already says."""
        written = [terms(sentence) for sentence in sentences(text)]

        def is_used(noted: frozenset[str]) -> bool:
            return any(len(noted & used) >= SAME_SENTENCE * len(noted) for used in written)

        for paragraph, excerpt in self._usable.items():
            if any(is_used(terms(sentence.text)) for sentence in excerpt):
                self._spent.add(paragraph)

    def _take(self, excerpt: Excerpt) -> Excerpt:
        """Return the excerpt's sentences that were not given yet, and record them as given."""
        kept = []
        for sentence in excerpt:
            if self._is_new(sentence):
                kept.append(sentence)
                sentence_terms = terms(sentence.text)
                for term in sorted(sentence_terms)[:3]:
                    self._taken.setdefault(term, []).append(sentence_terms)
        return kept

    def _fill(self, paragraphs: list[Paragraph], words: int, required: int = 0) -> list[Excerpt]:
        """Take the first `required` paragraphs, then as many as fit, in the order of the notes."""
        chosen: dict[Paragraph, Excerpt] = {}
        for rank, paragraph in enumerate(dict.fromkeys(paragraphs)):
            fits = excerpt_words([*chosen.values(), self._usable[paragraph]]) <= OVERRUN * words
            is_wanted = paragraph not in self._spent and (fits or rank < required or not chosen)
            if is_wanted and (kept := self._take(self._usable[paragraph])):
                chosen[paragraph] = kept
        self._spent |= chosen.keys()
        return [chosen[paragraph] for paragraph in self._usable if paragraph in chosen]

    def _worth(self, paragraph: Paragraph) -> float:
        excerpt = self._usable[paragraph]
        stands_alone = bool(excerpt) and not excerpt[0].leans_back
        return sum(sentence.worth for sentence in excerpt) / (len(excerpt) + 1.5) * (1 if stands_alone else 0.6)

    def _corrects_or_decides(self, paragraph: Paragraph) -> bool:
        corrects = any(correction.later.text in paragraph.text for correction in find_corrections(self._corpus))
        return corrects or any(
            rejected_terms(sentence.text, firmly=True) or chooses(sentence.text) for sentence in self._usable[paragraph]
        )

    def for_mission(self, section: Section, group: list[Paragraph], each_week: bool = True) -> list[Excerpt]:
        """Choose a mission's excerpts from its group of paragraphs: the required ones, then the richest."""
        free = [paragraph for paragraph in group if paragraph not in self._spent and self._usable[paragraph]]
        used_weeks = {paragraph.weeks for paragraph in self._spent}
        # Each week's best paragraph comes first, so that no week is forgotten.
        by_week = groupby(free, key=lambda paragraph: paragraph.weeks)
        required = [max(same, key=self._worth) for weeks, same in by_week if each_week and weeks not in used_weeks]
        # Kept without its correction, a first figure or choice would stand as the last word.
        required += [
            paragraph for paragraph in free if paragraph not in required and self._corrects_or_decides(paragraph)
        ]
        if each_week:  # How the work ended matters more than any step on the way.
            last_week = [paragraph for paragraph in free if paragraph.weeks == free[-1].weeks]
            required += [paragraph for paragraph in last_week if paragraph not in required]
        rich = [
            paragraph
            for paragraph in free
            if sum(sentence.worth for sentence in self._usable[paragraph]) >= LEAST_WORTH
        ]
        rich.sort(key=lambda paragraph: -self._worth(paragraph))
        return self._fill(required + rich, section.words, len(required))

    def _lessons(self, words: int) -> list[Excerpt]:
        usable = chain.from_iterable(self._usable.values())
        lessons = [sentence for sentence in usable if LESSON.search(fold(sentence.text)) and _stands_alone(sentence)]
        return [kept for sentence in lessons[: words // WORDS_PER_LESSON] if (kept := self._take([sentence]))]

    def _take_matching(
        self, paragraphs: list[Paragraph], words: int, is_wanted: Callable[[Sentence], bool]
    ) -> list[Excerpt]:
        """Take the wanted sentences, each with those that lean on it, and leave the rest of their paragraphs."""
        excerpts: list[Excerpt] = []
        for paragraph in paragraphs:
            if paragraph in self._spent:
                continue
            chosen = []
            is_chosen = False
            for sentence in self._usable[paragraph]:
                is_chosen = (is_chosen and sentence.leans_back) or (_stands_alone(sentence) and is_wanted(sentence))
                if is_chosen:
                    chosen.append(sentence)
            fits = not excerpts or excerpt_words([*excerpts, chosen]) <= OVERRUN * words
            if fits and (kept := self._take(chosen)):
                excerpts.append(kept)
        return excerpts

    def _difficulty(self, paragraph: Paragraph) -> float:
        return max((sentence.themes[Theme.DIFFICULTY] for sentence in self._usable[paragraph]), default=0)

    def for_frame(self, section: Section) -> list[Excerpt]:
        """Choose the excerpts of a section that is not a mission."""
        dated, undated = self._allocator.dated, self._allocator.undated
        weeks = list(dict.fromkeys(paragraph.weeks for paragraph in dated))
        if len(weeks) <= FEW_WEEKS:
            weeks = []  # The missions need them all.
        match section.kind:
            case Kind.SKILLS:
                return self._lessons(section.words)
            case Kind.COMPANY:
                first_week = [paragraph for paragraph in dated if paragraph.weeks in weeks[:1]]
                return self._take_matching(undated + first_week if dated else [], section.words, _is_about_company)
            case Kind.ASSESSMENT:
                last_weeks = [paragraph for paragraph in dated if paragraph.weeks in weeks[-2:]]
                return self._take_matching(last_weeks, section.words, _is_personal_reflection)
            case Kind.INTRODUCTION:
                context = [paragraph for paragraph in undated if CONTEXT_HEADING.search(fold(paragraph.heading))]
                prose = [paragraph for paragraph in context if not all(line.item for line in paragraph.lines)]
                return self._fill(prose, section.words)
        hard = [
            paragraph
            for paragraph in dated
            if self._difficulty(paragraph) >= 1.1 * CLEAR_SHARE and len(self._usable[paragraph]) > 1
        ]
        return self._fill(sorted(hard, key=lambda paragraph: -self._difficulty(paragraph)), section.words)
