"""The verifier that reads when there is no capable model: a small entailment model, beside the closest passage.

It can tell that a sentence does not follow from one passage. It cannot follow one that draws on several.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from AgentReact.check.evidence import RETELLS, Evidence, quotation
from AgentReact.check.verdicts import Fault, Reader, Ruling, Standing, Verdict
from AgentReact.evidence.corpus import Statement
from RAG.index.encoders import Encoders
from RAG.index.entailer import Entailer, Inference, load_entailer
from RAG.language.negation import is_negative
from RAG.language.tense import tells_a_deed
from RAG.workspace.progress import Progress

SURELY, LIKELY, HARDLY = 0.9, 0.5, 0.05  # probabilities
NEW_IDEA = 2  # terms that its source lacks
FAR_IN_MEANING, FAR_IN_WORDS = 0.45, 0.35  # a cosine; a share of its terms
MOST_CANDIDATES = 150  # statements


@dataclass(frozen=True)
class Passage:
    closest: Statement
    text: str
    likeness: float


def _is_within_reach(sentence: Evidence, verdict: Verdict) -> bool:
    """One that has only its source's words, and denies no more than it, has nothing to be read for."""
    is_cited = len(sentence.cited) == 1 and sentence.claim.cites and sentence.corpus.statements_of[sentence.cited[0]]
    is_a_retelling = sentence.tells_event and sentence.overlap >= RETELLS and len(sentence.cited) < 2
    denies_alike = all(is_negative(one.text) == is_negative(sentence.text) for one in sentence.origins[:1])
    is_plain = sentence.terms <= sentence.noted and denies_alike
    is_prose = not (sentence.is_translated or sentence.text.startswith("|"))
    is_settled = any(fault.sure for fault in verdict.ruling.faults) or verdict.ruling.standing is Standing.CONTRADICTED
    return bool(is_cited or is_a_retelling) and is_prose and not (is_plain or is_settled)


def _fault(sentence: Evidence, passage: Passage, inference: Inference) -> Fault | None:
    source, new = quotation(passage.closest), sentence.terms - sentence.noted
    if inference.contradicts > SURELY:
        return Fault("reversed", "La source semble dire le contraire.", source, Standing.CONTRADICTED)
    if not sentence.claim.cites or len(new) < NEW_IDEA or inference.follows > LIKELY:
        return None
    is_far = passage.likeness < FAR_IN_MEANING and sentence.corpus.share(sentence.terms, sentence.noted) < FAR_IN_WORDS
    # A figure that the rules let through is the source's, and ties the sentence to it.
    if is_far and inference.follows < HARDLY and tells_a_deed(sentence.text) and not sentence.quantities:
        return Fault("unsupported", f"Rien dans {sentence.where} ne soutient cette phrase.", source)
    return Fault("unsupported", f"Cette phrase en dit plus que {sentence.where}, ou autre chose.", source, sure=False)


class Entailment:
    name: Reader = "entailment"

    def __init__(self, encoders: Encoders, progress: Progress) -> None:
        self._encoders, self._progress = encoders, progress

    @cached_property
    def _model(self) -> Entailer | None:
        return load_entailer(self._progress)

    def _passage(self, sentence: Evidence) -> Passage:
        """Take the closest statement, by words and by meaning, with its neighbours and those that hold other words."""
        corpus, shares = sentence.corpus, dict(sentence.matches)
        cited = [one for source in sentence.cited for one in corpus.statements_of[source]]
        near = [one for statement, _ in sentence.matches[:8] for one in statement.paragraph[:20]]
        pool = cited if 0 < len(cited) <= MOST_CANDIDATES else near or cited[:MOST_CANDIDATES]
        cosines = dict(zip(pool, self._encoders.similarities(sentence.text, [one.text for one in pool]), strict=True))
        closest = max(pool, key=lambda one: cosines[one] + shares.get(one, 0))
        chosen = {*closest.with_neighbours, *sentence.origins}
        text = " ".join(one.text for one in dict.fromkeys([*pool, *closest.paragraph]) if one in chosen)
        return Passage(closest, text, max(cosines.values()))

    def rulings(self, cases: list[tuple[Evidence, Verdict]]) -> Iterator[dict[str, Ruling]]:
        """Each is what it adds to the rules' word, by key."""
        chosen = [(one, verdict.key) for one, verdict in cases if _is_within_reach(one, verdict)]
        if chosen and self._model:
            passages = [self._passage(sentence) for sentence, _ in chosen]
            pairs = [(passage.text, one.claim.text) for passage, (one, _) in zip(passages, chosen, strict=True)]
            faults = map(_fault, (one for one, _ in chosen), passages, self._model(pairs))
            yield {
                key: Ruling(self.name, fault.standing, (fault,)) if fault else Ruling(self.name, Standing.UNREAD)
                for (_, key), fault in zip(chosen, faults, strict=True)
            }
