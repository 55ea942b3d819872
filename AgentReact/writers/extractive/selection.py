"""Sharing the student's sentences among the sections of a plan, so that none is used twice."""

import re
from itertools import groupby

from AgentReact.evidence.allocation import cue_count
from AgentReact.evidence.snapshot import Desk
from AgentReact.report.citations import cite, keys_for
from AgentReact.report.kinds import Kind
from AgentReact.report.plan import Plan, Section
from AgentReact.writers.extractive.planning import stated_missions
from AgentReact.writers.extractive.sentences import Sentence, usable_sentences
from RAG.language.terms import terms
from RAG.language.text import fold
from RAG.weeks.paragraphs import Paragraph

Excerpt = list[Sentence]  # what is kept of one paragraph
LEAST_WORTH = 1.0  # of a paragraph: below it, an aside
SAME_SENTENCE = 0.75  # of their terms in common
LESSON = re.compile(
    r"\b(?:j'ai (?:\w+ )?(?:appris|compris)|lecon|je retiens|mot appris|ne savais pas que \w{3}|a retenir"
    r"|je sais (?:maintenant|desormais)|appris :|i (?:have )?learn)"
)
COMPANY_HEADING = re.compile(r"\b(?:entreprise|societe|structure|organisme|presentation|sujet|company)\b")
CONTEXT_HEADING = re.compile(r"\b(?:contexte|context|problematique|enjeux?|background)\b")


def length(excerpts: list[Excerpt]) -> int:
    return sum(len(sentence.text.split()) for excerpt in excerpts for sentence in excerpt)


class Selection:
    """Depends only on the notes and the plan, so that a run that was cut short goes on to the same report."""

    def __init__(self, desk: Desk, plan: Plan) -> None:
        self._desk, self._material = desk, desk.material
        self._usable = {paragraph: self._readable(paragraph) for paragraph in self._material.vectors}
        self._taken: dict[str, list[frozenset[str]]] = {}  # what has been said, under each of its terms
        self._spent = {paragraph for _, paragraph in stated_missions(desk)}
        self.excerpts: dict[str, list[Excerpt]] = {}
        order = [
            Kind.COMPANY,
            Kind.INTRODUCTION,
            Kind.ASSESSMENT,
            Kind.CONCLUSION,
            Kind.SKILLS,
            Kind.DIFFICULTIES,
            Kind.MISSION,
        ]
        groups = self._material.allocate(plan)
        for section in sorted((one for one in plan if one.kind in order), key=lambda one: order.index(one.kind)):
            self.excerpts[section.title] = (
                self._for_mission(section, groups[section.title])
                if section.kind == Kind.MISSION
                else self._for_frame(section)
            )

    def _readable(self, paragraph: Paragraph) -> Excerpt:
        """Without what is private or trivial, what a later week took back, and what then hangs from nothing."""
        checker = self._desk.checker
        taken_back = {
            correction.earlier.text for correction in checker.corrections if correction.earlier.weeks == paragraph.weeks
        }
        kept: Excerpt = []
        dropped = False
        for sentence in usable_sentences(paragraph, self._desk.notes):
            is_false = bool(taken_back) and bool(checker.check(f"{sentence.text} {cite(keys_for(paragraph))}").findings)
            dropped = is_false or not sentence.worth or (dropped and sentence.leans_back)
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
        """The first `required` paragraphs, then as many as fit; in the order of the notes."""
        chosen: dict[Paragraph, Excerpt] = {}
        for rank, paragraph in enumerate(dict.fromkeys(paragraphs)):
            fits = length([*chosen.values(), self._usable[paragraph]]) <= 1.1 * words
            if (
                paragraph not in self._spent
                and (fits or rank < required or not chosen)
                and (kept := self._take(self._usable[paragraph]))
            ):
                chosen[paragraph] = kept
        self._spent |= chosen.keys()
        return [chosen[paragraph] for paragraph in self._usable if paragraph in chosen]

    def _worth(self, paragraph: Paragraph) -> float:
        excerpt = self._usable[paragraph]
        stands_alone = bool(excerpt) and not excerpt[0].leans_back
        return sum(sentence.worth for sentence in excerpt) / (len(excerpt) + 1.5) * (1 if stands_alone else 0.6)

    def _for_mission(self, section: Section, group: list[Paragraph]) -> list[Excerpt]:
        free = [paragraph for paragraph in group if paragraph not in self._spent and self._usable[paragraph]]
        used_weeks = {paragraph.weeks for paragraph in self._spent}
        # Each week's best paragraph comes first, so that no week is forgotten.
        leaders = [
            max(same, key=self._worth)
            for weeks, same in groupby(free, key=lambda one: one.weeks)
            if weeks not in used_weeks
        ]
        rich = [one for one in free if sum(sentence.worth for sentence in self._usable[one]) >= LEAST_WORTH]
        return self._fill(
            leaders + sorted(rich, key=lambda paragraph: -self._worth(paragraph)), section.words, len(leaders)
        )

    def _for_frame(self, section: Section) -> list[Excerpt]:
        material, kind = self._material, section.kind
        weeks = list(dict.fromkeys(paragraph.weeks for paragraph in material.dated))

        def of_weeks(wanted: list[tuple[int, ...]]) -> list[Paragraph]:
            return [paragraph for paragraph in material.dated if paragraph.weeks in wanted and len(weeks) > 3]

        if kind == Kind.SKILLS:
            found = (
                sentence
                for excerpt in self._usable.values()
                for sentence in excerpt
                if LESSON.search(fold(sentence.text))
            )
            alone = [
                sentence
                for sentence in found
                if not sentence.leans_back and len(terms(sentence.text)) > 3 and not sentence.text.endswith(":")
            ]
            return [kept for sentence in alone[: section.words // 22] if (kept := self._take([sentence]))]
        candidates = {
            Kind.COMPANY: [
                one
                for one in material.cued(kind)
                if one in of_weeks(weeks[:1])
                or (not one.weeks and COMPANY_HEADING.search(fold(one.heading or "entreprise")))
            ],
            Kind.INTRODUCTION: [one for one in material.undated if CONTEXT_HEADING.search(fold(one.heading))],
            Kind.ASSESSMENT: [
                one
                for one in material.cued(kind)
                if one in of_weeks(weeks[-2:]) and re.search(r"\b(?:je|j'|m['eao])", fold(one.text))
            ],
            Kind.CONCLUSION: sorted(of_weeks(weeks[-1:]), key=lambda paragraph: -self._worth(paragraph))[:2],
            Kind.DIFFICULTIES: [one for one in material.cued(kind) if one.weeks and cue_count(kind, one.text) > 1],
        }[kind]
        return self._fill(
            [one for one in candidates if one.weeks or not all(line.item for line in one.lines)], section.words
        )
