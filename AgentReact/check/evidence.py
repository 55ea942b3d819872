"""One sentence beside its sources: what every verifier needs to know of it."""

import re
from dataclasses import dataclass
from functools import cached_property

from AgentReact.evidence.corpus import Corpus, Statement
from AgentReact.evidence.sources.source import Role, Source
from AgentReact.report.citations import cite
from AgentReact.report.claims import Claim
from RAG.language.names import is_english
from RAG.language.quantities import Quantity, find_quantities
from RAG.language.tense import explains, is_first_person, is_own_deed, is_past
from RAG.language.terms import terms
from RAG.language.text import clip, padded
from RAG.language.topics import noun_phrases

# What is not said in words: a picture, a link's target, code, a formula, an address, a path, a call to a note.
NOT_PROSE = re.compile(
    r"!\[[^\]]{0,300}\]\([^)]{0,500}\)|(?<=\])\([^)]{0,500}\)|`[^`]{0,500}`"
    r"|\$\$?[^\s$](?:[^$]{0,500}[^\s$])?\$\$?(?!\d)"
    r"|(?<!\S)(?:\S{1,200}(?:://|@)|\(?www\.)\S+|(?<![\w/])[~.]{0,2}(?:[/\\][\w.-]{1,80}){2,}"
    r"|(?<![\w./\\-])[\w./\\:-]{1,200}\.(?!net\b|js\b|com\b|fr\b|io\b|org\b)[a-z][a-z\d]{0,3}\b"
    r"|\[\^?\d[\d, -]{0,30}\]|\[[#^][^\[\]]{1,200}\]"
)
CROSS_REFERENCE = re.compile(
    r"(?:(?i:\b(?:fig(?:ure|\.)|table(?:au)?|annexe|appendix|(?:sous-)?section|partie|chapitre|chapter|[ée]quation"
    r"|image|illustration|sch[ée]ma|graphique|listing|page|p\.)[sx]?)|§)"
    r" ?\(?(?:[A-Z]|[IVX]+|\d+)(?:\.\d+)*\b(?: (?:et|à|and) \d+(?:\.\d+)*)?"
    r"|^\d+(?:\.\d+)+\.? (?=[A-ZÉ])"
)
DENIES_WHAT_FOLLOWS = re.compile(r" (?:pas|jamais|aucune?|sans|ni|not|never|no)$")
LONGEST_QUOTATION = 300  # characters
# The share of a sentence's terms that a statement and its neighbours hold, from a retelling down to a shared word.
RETELLS, TOUCHES, BRUSHES = 0.5, 0.25, 0.15


def quotation(statement: Statement) -> str:
    source = statement.source
    label = f"({source})" if source.role is Role.COVER else cite([source.key])
    return f"{label} {clip(statement.text, LONGEST_QUOTATION)}"


@dataclass(eq=False)
class Evidence:
    claim: Claim
    corpus: Corpus
    part: list[Claim]  # all the sentences of its part

    @cached_property
    def text(self) -> str:
        """Its prose. The rest is blanked, and keeps its place."""
        blanked = self.claim.text
        for pattern in (NOT_PROSE, CROSS_REFERENCE):
            blanked = pattern.sub(lambda match: "·" * len(match[0]), blanked)
        return blanked

    @cached_property
    def cited(self) -> list[Source]:
        return self.corpus.cited(self.claim.keys)

    @cached_property
    def held(self) -> list[Source]:
        """The sources that it is held against. What the student says they did, only some can prove."""
        sources = dict.fromkeys((self.cited or self.corpus.own) + self.corpus.background)
        return [one for one in sources if one.role.may_prove_work or one in self.cited or not self.tells_own_work]

    @property
    def tells_own_work(self) -> bool:
        return is_own_deed(self.text) and self.claim.spec.states_facts

    @cached_property
    def others(self) -> list[Source]:
        return [source for source in self.corpus.distinct if source not in self.held]

    @property
    def where(self) -> str:
        """Its sources, as a message names them."""
        return ", ".join(map(str, self.cited)) or "vos notes"

    @cached_property
    def english(self) -> bool:
        return is_english(self.claim.paragraph[:1000]) or self.text.startswith("Keywords")

    @property
    def is_translated(self) -> bool:
        return self.english != self.corpus.notes.topics.english

    @cached_property
    def terms(self) -> frozenset[str]:
        return terms(self.text)

    @cached_property
    def quantities(self) -> list[Quantity]:
        return find_quantities(self.text, self.english)

    @cached_property
    def matches(self) -> list[tuple[Statement, float]]:
        return self.corpus.matches(self.terms, self.held)

    @cached_property
    def matches_elsewhere(self) -> list[tuple[Statement, float]]:
        return self.corpus.matches(self.terms, self.others)

    @property
    def overlap(self) -> float:
        return self.matches[0][1] if self.matches else 0

    @cached_property
    def origins(self) -> list[Statement]:
        """The fewest statements that hold its words: the closest, then any that brings two terms more."""
        found, left = list[Statement](), self.terms
        for statement, _ in self.matches[:8]:
            if not found or len(left & statement.terms) >= 2:
                found.append(statement)
                left -= statement.terms
        return found[:3]

    @cached_property
    def noted(self) -> frozenset[str]:
        """The terms of its sources, or, if it cites none, of those that it seems to come from."""
        return frozenset().union(*(self.corpus.terms_of[one] for one in self.cited or [s.source for s in self.origins]))

    @cached_property
    def new_words(self) -> tuple[str, ...]:
        """Those that the passages it came from do not have."""
        there = frozenset().union(*(one.around for one in self.origins))
        return tuple(dict.fromkeys(word for word in re.findall(r"[^\W_]+", self.text) if _is_new(word, there, self)))

    @cached_property
    def is_quoted(self) -> bool:
        """Whether a source has this very sentence, and not the end of one that denies it."""
        own = padded(self.claim.text)
        passages = (padded(near.paragraph_text) for near, _ in self.matches[:5])
        return any(own in text and not DENIES_WHAT_FOLLOWS.search(text.partition(own)[0]) for text in passages)

    @cached_property
    def tells_event(self) -> bool:
        is_a_figure = self.claim.is_drawn or self.text.startswith("|")
        is_prose = not is_a_figure and not self.text.endswith((":", "?")) and len(self.terms) > 2
        return self.claim.spec.states_facts and is_prose and is_past(self.text)

    @property
    def is_about_the_internship(self) -> bool:
        """It is false for a general explanation, which may bring names and figures of its own."""
        if self.claim.cites or (is_past(self.text) and is_first_person(self.text)):
            return True
        has_their_subject = self.overlap >= BRUSHES and not self.noted.isdisjoint(
            terms(" ".join(noun_phrases(self.text)))
        )
        return self.overlap >= RETELLS or (has_their_subject and not explains(self.text))


def _is_new(word: str, there: frozenset[str], evidence: Evidence) -> bool:
    if word.isdecimal():
        said = (one for one in evidence.quantities if word in one.text)
        return any(one.term not in there and one.value != 1 for one in said)
    return bool(terms(word) - there)
