"""Holding a spoken answer against the notes, and remembering the questions that went badly."""

from dataclasses import dataclass

from AgentReact.check.checker import Checker
from AgentReact.check.evidence import quotation
from AgentReact.defence.juror import Juror, Point
from AgentReact.defence.questions import JuryQuestion
from AgentReact.interview.tutor import is_grounded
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
    """To repeat the question is not enough, and neither is to deny the element."""
    own = terms(element)
    telling = own - terms(question.text) if len(own - terms(question.text)) > 1 else own
    closest = max(sentences(answer), key=lambda one: len(terms(one) & own), default="")
    is_denied = bool((rejected_terms(closest) ^ rejected_terms(element)) & terms(closest) & own)
    return checker.snapshot.corpus.share(telling, terms(answer)) >= TOUCHED_ON and not is_denied


def _by_the_rules(question: JuryQuestion, answer: str, checker: Checker) -> Feedback:
    checked = checker.check(checker.snapshot.draft(" ".join(answer.split()).lstrip("#>-*` "))).sentences
    faults = {one.claim.text: one.findings[0].fault for one in checked if one.findings}
    wrong = [
        (f"{text} {fault.message}", fault.source)
        for text, fault in faults.items()
        if fault.standing == "contradicted" or fault.kind in ("name", "number")
    ]
    told = [one for one in question.elements if _touches_on(answer, without_citations(one), question, checker)]
    told = [one for one in told if not any(without_citations(one).rstrip(".") in source for _, source in wrong)]
    is_new = (one for one in checked if len(one.verdict.new_words) >= NEW_FACT and one.verdict.support < TOUCHED_ON)
    new = [
        one.claim.text
        for one in is_new
        if one.claim.text not in faults or faults[one.claim.text].standing != "contradicted"
    ]
    return Feedback(
        [("", one) for one in told],
        wrong,
        [one for one in question.elements if one not in told],
        new,
        question.follow_up,
    )


def feedback(question: JuryQuestion, asked: str, answer: str, checker: Checker, juror: Juror | None) -> Feedback:
    """`asked` is the question, or its follow-up."""
    snapshot = checker.snapshot
    if not juror or not (heard := juror.hear(snapshot, question, asked, answer)) or not heard.model_fields_set:
        return _by_the_rules(question, answer, checker)

    def shown(points: list[Point]) -> list[Remark]:
        return [
            (clip(one.dit, LONGEST), quotation(found))
            for one in points
            if (found := snapshot.corpus.quoted(one.source))
        ]

    # A piece of a sentence could leave out a negation.
    new = [
        one
        for one in sentences(answer)
        if any(words(text) and " ".join(words(text)) in " ".join(words(one)) for text in heard.nouveau)
    ]
    follow_up = (
        clip(heard.relance, LONGEST)
        if heard.relance and is_grounded(heard.relance, snapshot, answer)
        else question.follow_up
    )
    return Feedback(
        shown(heard.juste), shown(heard.faux), [source for _, source in shown(heard.manque)], new, follow_up, True
    )


class RehearsalRecord:
    def __init__(self, workspace: Workspace) -> None:
        self._path = workspace.data / "repetition.json"
        self._is_weak = read_json(self._path, dict[str, bool])

    def is_weak(self, question: JuryQuestion) -> bool:
        return self._is_weak.get(title_key(question.text), False)

    def in_order(self, questions: list[JuryQuestion]) -> list[JuryQuestion]:
        """The weak ones come first, then those never asked."""
        ranks = {True: 0, None: 1, False: 2}
        return sorted(questions, key=lambda one: ranks[self._is_weak.get(title_key(one.text))])

    def keep(self, question: JuryQuestion, is_weak: bool) -> None:
        self._is_weak[title_key(question.text)] = is_weak
        write_json(self._path, self._is_weak)
