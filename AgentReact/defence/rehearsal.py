"""Holding a spoken answer against the notes, and remembering the questions that went badly."""

from dataclasses import dataclass

from AgentReact.check.checker import Checker
from AgentReact.check.evidence import quotation
from AgentReact.defence.juror import Juror, Point
from AgentReact.defence.questions import JuryQuestion
from AgentReact.evidence.grounding import is_grounded
from AgentReact.report.citations import without_citations
from AgentReact.report.titles import title_key
from RAG.language.negation import rejected_terms
from RAG.language.terms import terms
from RAG.language.text import clip, sentences, words
from RAG.workspace.files import read_json, write_json
from RAG.workspace.paths import Workspace

TOUCHED_ON = 0.4  # the share of an element's terms that an answer has
NEW_FACT = 3  # words that the notes lack
LONGEST = 300  # characters
Remark = tuple[str, str]  # what the student said, and the source's words


@dataclass(frozen=True)
class Feedback:
    """What the student is told of an answer."""

    right: list[Remark]
    wrong: list[Remark]
    missing: list[str]
    new: list[str]
    follow_up: str
    was_read: bool = False  # for its meaning, and not only for its words

    @property
    def is_weak(self) -> bool:
        return bool(self.wrong) or len(self.missing) > len(self.right)


def _touches_on(answer: str, element: str, question: JuryQuestion, checker: Checker) -> bool:
    """Tell whether the answer gives the element. To repeat the question is not enough, nor to deny the element."""
    element_terms = terms(element)
    beyond_question = element_terms - terms(question.text)
    wanted = beyond_question if len(beyond_question) > 1 else element_terms
    closest = max(sentences(answer), key=lambda sentence: len(terms(sentence) & element_terms), default="")
    is_denied = bool((rejected_terms(closest) ^ rejected_terms(element)) & terms(closest) & element_terms)
    return checker.snapshot.corpus.share(wanted, terms(answer)) >= TOUCHED_ON and not is_denied


def _by_the_rules(question: JuryQuestion, answer: str, checker: Checker) -> Feedback:
    """Assess an answer with no model, by the check's exact rules and by shared terms."""
    checked = checker.check(checker.snapshot.draft(" ".join(answer.split()).lstrip("#>-*` "))).sentences
    faults = {sentence.claim.text: sentence.findings[0].fault for sentence in checked if sentence.findings}
    contradicted = {text for text, fault in faults.items() if fault.standing == "contradicted"}
    wrong = [
        (f"{text} {fault.message}", fault.source)
        for text, fault in faults.items()
        if text in contradicted or fault.kind in ("name", "number")
    ]
    right, missing = [], []
    for element in question.elements:
        text = without_citations(element)
        is_misstated = any(text.rstrip(".") in source for _, source in wrong)
        if _touches_on(answer, text, question, checker) and not is_misstated:
            right.append(("", element))
        else:
            missing.append(element)
    new = []
    for sentence in checked:
        is_new = len(sentence.verdict.new_words) >= NEW_FACT and sentence.verdict.support < TOUCHED_ON
        if is_new and sentence.claim.text not in contradicted:
            new.append(sentence.claim.text)
    given = [(without_citations(element), element) for _, element in right]
    new = [sentence for sentence in new if not _was_ruled_on(sentence, given)]
    return Feedback(right, wrong, missing, new, question.follow_up)


def _holds(sentence: str, piece: str) -> bool:
    return bool(words(piece)) and " ".join(words(piece)) in " ".join(words(sentence))


def _was_ruled_on(sentence: str, remarks: list[Remark]) -> bool:
    """Tell whether a remark is about this sentence, in its very words or nearly."""
    own = terms(sentence)
    return any(
        2 * len(own & terms(said)) > min(len(own), len(terms(said))) or _holds(sentence, said) for said, _ in remarks
    )


def feedback(question: JuryQuestion, asked: str, answer: str, checker: Checker, juror: Juror | None) -> Feedback:
    """Assess an answer to `asked`, which is the question or its follow-up: by the juror, or else by the rules."""
    snapshot = checker.snapshot
    heard = juror.hear(snapshot, question, asked, answer) if juror else None
    if not heard or not heard.model_fields_set:
        return _by_the_rules(question, answer, checker)

    def with_real_quotations(points: list[Point]) -> list[Remark]:
        return [
            (clip(point.dit, LONGEST), quotation(statement))
            for point in points
            if (statement := snapshot.corpus.quoted(point.source))
        ]

    right, wrong = with_real_quotations(heard.juste), with_real_quotations(heard.faux)
    # A sentence that the sources confirm or contradict is not new, and a source that was given is not missing.
    new = [
        sentence
        for sentence in sentences(answer)  # whole ones, since a piece could leave out a negation
        if any(_holds(sentence, piece) for piece in heard.nouveau) and not _was_ruled_on(sentence, right + wrong)
    ]
    given = {source for _, source in right}
    missing = [source for _, source in with_real_quotations(heard.manque) if source not in given]
    follow_up = question.follow_up
    if heard.relance and is_grounded(heard.relance, snapshot, answer):
        follow_up = clip(heard.relance, LONGEST)
    return Feedback(right, wrong, missing, new, follow_up, was_read=True)


class RehearsalRecord:
    """Remembers, between rehearsals, which questions were answered badly."""

    def __init__(self, workspace: Workspace) -> None:
        self._path = workspace.data / "repetition.json"
        self._is_weak = read_json(self._path, dict[str, bool])

    def is_weak(self, question: JuryQuestion) -> bool:
        return self._is_weak.get(title_key(question.text), False)

    def in_order(self, questions: list[JuryQuestion]) -> list[JuryQuestion]:
        """Sort the questions: those answered badly, then those never asked, then the rest."""
        ranks = {True: 0, None: 1, False: 2}
        return sorted(questions, key=lambda question: ranks[self._is_weak.get(title_key(question.text))])

    def keep(self, question: JuryQuestion, is_weak: bool) -> None:
        self._is_weak[title_key(question.text)] = is_weak
        write_json(self._path, self._is_weak)
