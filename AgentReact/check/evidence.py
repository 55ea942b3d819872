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
from RAG.language.text import WORD, clip, padded
from RAG.language.topics import noun_phrases

# What is not said in words: a picture, a link's target, code, a formula, an address, a path, a call to a note.
NOT_PROSE = re.compile(
    r"!\[[^\]]{0,300}\]\([^)]{0,500}\)|(?<=\])\([^)]{0,500}\)|`[^`]{0,500}`"
    r"|\$\$?[^\s$](?:[^$]{0,500}[^\s$])?\$\$?(?!\d)"
    r"|(?<!\S)(?:\S{1,200}(?:://|@)|\(?www\.)\S+|(?<![\w/])[~.]{0,2}(?:[/\\][\w.-]{1,80}){2,}"
    r"|(?<![\w./\\-])[\w./\\:-]{1,200}\.(?!net\b|js\b|com\b|fr\b|io\b|org\b)[a-z][a-z\d]{0,3}\b"
    r"|\[\^?\d[\d, -]{0,30}\]|\[[#^][^\[\]]{1,200}\]"
)
# Numbers that are no quantities: `figure 3`, `sections 2.1 et 2.2`, or the `2.1` that opens a heading.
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
    """Quote a statement after the name of its source, for a message."""
    source = statement.source
    label = f"({source})" if source.role is Role.COVER else cite([source.key])
    return f"{label} {clip(statement.text, LONGEST_QUOTATION)}"


@dataclass(eq=False)
class Evidence:
    """A sentence of the report, with its sources and the statements in them that resemble it."""

    claim: Claim
    corpus: Corpus
    part: list[Claim]  # all the sentences of its part

    @cached_property
    def text(self) -> str:
        """The sentence's prose. Code, links and cross-references are blanked, so that positions are kept."""
        blanked = self.claim.text
        for pattern in (NOT_PROSE, CROSS_REFERENCE):
            blanked = pattern.sub(lambda match: "·" * len(match[0]), blanked)
        return blanked

    @cached_property
    def cited(self) -> list[Source]:
        return self.corpus.cited(self.claim.keys)

    @cached_property
    def held(self) -> list[Source]:
        """The sources that the sentence is checked against.

        For the student's own work, a source that is not cited counts only if it may prove work.
        """
        sources = dict.fromkeys((self.cited or self.corpus.own) + self.corpus.background)
        return [
            source
            for source in sources
            if source.role.may_prove_work or source in self.cited or not self.tells_own_work
        ]

    @property
    def tells_own_work(self) -> bool:
        return is_own_deed(self.text) and self.claim.spec.states_facts

    @cached_property
    def others(self) -> list[Source]:
        """The sources that the sentence is not checked against."""
        return [source for source in self.corpus.distinct if source not in self.held]

    @property
    def where(self) -> str:
        """The cited sources, as a message names them."""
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
        """The statements of the `held` sources that resemble the sentence, closest first, each with its overlap."""
        return self.corpus.matches(self.terms, self.held)

    @cached_property
    def matches_elsewhere(self) -> list[tuple[Statement, float]]:
        return self.corpus.matches(self.terms, self.others)

    @property
    def overlap(self) -> float:
        """The share of the sentence's terms that the closest statement and its neighbours hold."""
        return self.matches[0][1] if self.matches else 0

    @cached_property
    def origins(self) -> list[Statement]:
        """The statements that the sentence seems to come from: the closest, then any that brings two terms more."""
        origins: list[Statement] = []
        uncovered = self.terms
        for statement, _ in self.matches[:8]:
            if not origins or len(uncovered & statement.terms) >= 2:
                origins.append(statement)
                uncovered -= statement.terms
        return origins[:3]

    @cached_property
    def noted(self) -> frozenset[str]:
        """The terms of the cited sources or, with no citation, of the sources of the `origins`."""
        sources = self.cited or [statement.source for statement in self.origins]
        return frozenset().union(*(self.corpus.terms_of[source] for source in sources))

    @cached_property
    def new_words(self) -> tuple[str, ...]:
        """The sentence's words that its `origins` and their neighbours lack."""
        known = frozenset().union(*(statement.around for statement in self.origins))
        return tuple(dict.fromkeys(word for word in WORD.findall(self.text) if _is_new(word, known, self)))

    @cached_property
    def is_quoted(self) -> bool:
        """Whether a source has this very sentence, and not the end of one that denies it."""
        quote = padded(self.claim.text)
        passages = (padded(statement.paragraph_text) for statement, _ in self.matches[:5])
        return any(quote in text and not DENIES_WHAT_FOLLOWS.search(text.partition(quote)[0]) for text in passages)

    @cached_property
    def tells_event(self) -> bool:
        """Whether the sentence is prose that states a fact in the past tense."""
        is_a_figure = self.claim.is_drawn or self.text.startswith("|")
        is_prose = not is_a_figure and not self.text.endswith((":", "?")) and len(self.terms) > 2
        return self.claim.spec.states_facts and is_prose and is_past(self.text)

    @property
    def is_about_the_internship(self) -> bool:
        """Whether the sentence tells of the internship. A general explanation may bring its own names and figures."""
        if self.claim.cites or (is_past(self.text) and is_first_person(self.text)):
            return True
        if self.overlap >= RETELLS:
            return True
        if self.overlap < BRUSHES:
            return False
        subjects = terms(" ".join(noun_phrases(self.text)))
        return not self.noted.isdisjoint(subjects) and not explains(self.text)


def _is_new(word: str, known: frozenset[str], evidence: Evidence) -> bool:
    """Tell whether a word brings a term that is not `known`. Digits count as the quantity that they belong to."""
    if word.isdecimal():
        quantities = (quantity for quantity in evidence.quantities if word in quantity.text)
        return any(quantity.term not in known and quantity.value != 1 for quantity in quantities)
    return bool(terms(word) - known)
