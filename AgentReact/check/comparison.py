"""One sentence beside its sources: what every rule needs to know of it."""

import re
from dataclasses import dataclass
from functools import cached_property

from AgentReact.check.findings import Finding, FindingKind
from AgentReact.evidence.corpus import Corpus, Statement
from AgentReact.evidence.sources import Role, Source
from AgentReact.report.citations import cite
from AgentReact.report.claims import Claim
from RAG.index.encoders import Encoders
from RAG.language.names import Name, find_names, is_english
from RAG.language.quantities import Quantity, find_quantities
from RAG.language.terms import terms
from RAG.language.text import clip, fold

PARTICIPLE = r"(?:[a-z]+(?:é|ée|és|ées|is|ise|it|ite|u|ue|us|i|ie|ert|eint))"
DONE = re.compile(
    r"(?i)\b(?<!n['’])(?:ai|a|avons|ont|n['’](?:ai|a|avons|ont) (?:pas|jamais)|avais|avait|avions|avaient|suis|sommes"
    r"|s['’]est|se sont|est ensuite|(?:est|sont)(?= (?:venu|allé|resté|passé|arrivé|revenu|parti))|fut|furent)"
    rf" (?:\w+ ){{0,2}}?\w*?{PARTICIPLE}\b|\b(?:I|we) (?:\w+ly )?\w+ed\b"
)
PAST = re.compile(rf"{DONE.pattern}|\b\w{{3,}}(?<!err)(?<!urr)(?<!dr)(?:ait|aient)\b(?<!fait)|\b(?:was|were|had)\b")
FIRST_PERSON = re.compile(r"(?i)\b(?:j['’]|je |nous |m['’]a|mon |ma |mes |notre |nos )|\b(?:I|[Ww]e|[Mm]y)\b")
NO_FACT = re.compile(
    r"\b(?:remerci|gratitude|ma reconnaissance|reconnaissante?s?\b|merci|thank|grateful|a mes yeux|a mon (?:sens"
    r"|avis)|selon moi|avec le recul|me sembl"
    r"|me parai|m'a (?:paru|semble|plu|beaucoup|appris|enseigne|convaincu|fait (?:comprendre|prendre|grandir))"
    r"|lecon d|cette experience|mon envie|pour moi|ces constats|j'aborde|rappelons|je (?:reste convaincu|ressors"
    r"|pense|crois|retiens|considere"
    r"|trouve|souhaite"
    r"|garde|mesure|comprends|sais|estime)|j'(?:estime|aimerais|espere|en retiens|en tire)|j'(?:y "
    r"|en )?ai (?:beaucoup |aussi |surtout )?(?:apprecie|aime|compris|retenu qu|gagne en|appris a|pris conscience)"
    r"|enrichissant|format(?:eur|rice)\b|passionnant|stimulant|fier|i (?:think|believe|feel|learn)|in hindsight"
    r"|(?:cette|la|ce|le) (?:\w+ )?(?:partie|section|chapitre|rapport|paragraphe) (?:\w+ ){0,2}?(?:present|decri"
    r"|abord|retrac|expos|revien|detaill|trait|s'organis|rend)"
    r"|il convient|nous allons|je vais|(?:venons|passons|voyons)|apres avoir (?:presente|decrit|expose)|ci-(?:dessous"
    r"|dessus|apres)|this (?:section|report|part)"
    r"|(?:de (?:maniere|facon) generale|en general|en regle generale|par definition|generalement))"
)
GENERAL = re.compile(
    r"^(?:\w+, |en \w+ )?(?:une?|tout|toute|on|il|an?|\w+(?:er|ir|re))\b"
    r"|\b(?:est une?|sont des|designe|consiste|principe|s'appelle|is an?|refers to)\b"
)
KEYWORDS = re.compile(r"mots.cles|keywords")


@dataclass
class Comparison:
    claim: Claim
    corpus: Corpus
    encoders: Encoders

    @property
    def text(self) -> str:
        return self.claim.text

    @cached_property
    def cited(self) -> list[Source]:
        return self.corpus.cited(self.claim.keys)

    @property
    def held(self) -> list[Source]:
        """The sources that it is held against."""
        return self.cited or self.corpus.own

    @cached_property
    def background(self) -> list[Source]:
        return self.corpus.having(Role.COVER)

    def similarity(self, statements: list[Statement]) -> list[float]:
        return self.encoders.similarities(self.text, [statement.text for statement in statements])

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
    def names(self) -> list[Name]:
        return find_names(self.text, self.corpus.notes.topics.name_words, self.english)

    @cached_property
    def quantities(self) -> list[Quantity]:
        return find_quantities(self.text, self.english)

    @cached_property
    def matches(self) -> list[tuple[Statement, float]]:
        return self.corpus.matches(self.terms, self.held)

    @property
    def best(self) -> Statement | None:
        return self.matches[0][0] if self.matches else None

    @property
    def overlap(self) -> float:
        """The share of its terms that the closest statement and its neighbours hold."""
        return self.matches[0][1] if self.matches else 0

    def rivalling(self, count: int, ratio: float) -> list[Statement]:
        """Return those of the first `count` matches that hold at least `ratio` of what the best one does."""
        return [statement for statement, share in self.matches[:count] if share >= ratio * self.overlap]

    @cached_property
    def coverage(self) -> float:
        """The share that its sources hold, anywhere in them."""
        held = self.cited or [statement.source for statement, _ in self.matches[:2]]
        noted = frozenset().union(*(self.corpus.terms_of[source] for source in held + self.background))
        return self.corpus.share(self.terms, noted)

    @cached_property
    def closest(self) -> list[tuple[Statement, float]]:
        """Its sources' statements by likeness of meaning. This loads the encoder: rules ask for it last."""
        pool = [statement for source in self.held for statement in self.corpus.statements_of[source]]
        if len(pool) > 150:
            near = (other for statement, _ in self.matches[:12] for other in statement.paragraph[:30])
            pool = list(dict.fromkeys(near)) if self.matches and not self.is_translated else pool[:1500]
        return sorted(zip(pool, self.similarity(pool), strict=True), key=lambda pair: -pair[1])

    @property
    def likeness(self) -> float:
        return self.closest[0][1] if self.closest else 0

    @cached_property
    def nearest_paragraphs(self) -> list[Statement]:
        """One statement of each."""
        near = [statement for statement, _ in self.matches[:2] + self.closest[:3]]
        return list({id(statement.paragraph): statement for statement in near}.values())

    @cached_property
    def relevance(self) -> float:
        """The cross-encoder's logit for the best of those paragraphs. It reads terse notes better than a cosine."""
        texts = [" ".join(one.text for one in statement.paragraph[:20]) for statement in self.nearest_paragraphs]
        return max(self.encoders.reranker.judge(self.text, texts), default=-10)

    @cached_property
    def is_quoted(self) -> bool:
        """Whether a source has this very sentence."""
        own = "".join(re.findall(r"[^\W_]", fold(self.text)))
        return any(own in statement.source.squashed for statement, _ in self.matches[:5])

    @property
    def is_reworded(self) -> bool:
        is_about_the_notes = self.states_fact or self.overlap >= 0.4
        return is_about_the_notes and not self.is_quoted and self.overlap < 0.9

    @property
    def is_foreign(self) -> bool:
        """Whether it tells of a deed in words that its sources hardly have."""
        return self.overlap < 0.2 and self.coverage < 0.25 and self.tells_deed

    @property
    def tells_deed(self) -> bool:
        return len(self.terms) > 3 and self.tells_event and bool(DONE.search(self.text))

    @cached_property
    def tells_event(self) -> bool:
        return self.states_fact and bool(PAST.search(self.text))

    @cached_property
    def states_fact(self) -> bool:
        """It is false for thanks, transitions, opinions and general explanations."""
        folded = fold(self.text)
        is_prose = not (self.text.endswith((":", "?")) or self.text.startswith(("|", "![")) or KEYWORDS.match(folded))
        if not self.claim.spec.states_facts or not is_prose or len(self.terms) < 3 or NO_FACT.search(folded):
            return False
        if PAST.search(self.text) or FIRST_PERSON.search(self.text):
            return True
        return self.claim.cites and not GENERAL.search(folded)

    def finding(self, kind: FindingKind, message: str, said: Statement | None = None, sure: bool = True) -> Finding:
        quoted = ""
        if said := said or self.best:
            label = f"({said.source})" if said.source.role is Role.COVER else cite([said.source.key])
            quoted = f"{label} {clip(said.text, 300)}"
        cited = cite(self.claim.keys) if self.claim.keys else ""
        return Finding(self.claim.line, kind, message, self.text, quoted, sure, cited)

    @property
    def where(self) -> str:
        """Its sources, as a message names them."""
        return ", ".join(map(str, self.cited)) or "les notes"
