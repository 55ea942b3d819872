"""What each section lacks, as far as code can tell, and the question that would get it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from AgentReact.evidence.corpus import Statement
from AgentReact.evidence.corrections import find_corrections
from AgentReact.evidence.dossier import paragraphs_for
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.interview.question import MORE, InterviewQuestion
from AgentReact.report.kinds import Kind
from AgentReact.report.plan.sections import Plan, Section
from RAG.language.negation import FIRM
from RAG.language.text import clip, fold, number_ranges
from RAG.weeks.paragraphs import Paragraph

DECIDES = re.compile(
    r"\b(?:choisi|opte|retenu|decid[ee]|decision|on (?:part|passe) (?:sur|a|au)|prefere|chose|decided)\b"
)
GIVES_A_REASON = re.compile(
    r"\b(?:car|parce|puisque?|a cause|grace|en raison|faute de|trop|pour (?:\w+(?:er|ir|re)|que?)|afin"
    r"|l[ea] (?:plus|moins)|venait|vient|due?s? (?:a|au)|sinon|because|since)\b"
)
EXPLAINS_ITSELF = re.compile(r", qui |\w \w+ \w+ : \w")  # a relative clause, or a colon after a clause
IS_SETTLED = re.compile(
    r"\b(?:corrig|resol|regl[ee]|repar|solution|contourn|cause|en fait|venait|fonctionne|fixed|solved)"
)
REPEAT_PENALTY = 1.2  # A question is worth this much less each time that another of its sort came before.
MOST_FOR_A_SECTION, LONGEST_QUOTATION = 4, 150
# For each sort of sentence: its worth, its question, and the follow-up.
QUESTIONS_BY_SORT = {
    "reversal": (9, "Qu'est-ce qui a décidé ce changement ?", "Qui l'a décidé, et qu'a-t-il coûté ou rapporté ?"),
    "figure": (6.5, "D'où venait l'écart avec le premier chiffre ?", "Comment vous en êtes-vous aperçu ?"),
    "choice": (
        7.5,
        "Pourquoi ce choix, et quelle autre solution avez-vous écartée ?",
        "Sur quel critère l'a-t-elle emporté ?",
    ),
    "trouble": (6, "Quelle en était la cause, et comment cela s'est-il réglé ?", "Qu'avez-vous essayé d'abord ?"),
}
Candidate = tuple[str, InterviewQuestion]  # a question, after its sort


def _sort_of(statement: Statement, snapshot: Snapshot) -> str:
    """Return the sort of question that a statement calls for, or nothing if its paragraph gives the reason."""
    text, paragraph_text = fold(statement.text), fold(statement.paragraph_text)
    corrections = [
        correction
        for correction in find_corrections(snapshot.corpus)
        if correction.later is statement and correction.is_firm
    ]
    if not (GIVES_A_REASON.search(paragraph_text) or EXPLAINS_ITSELF.search(text)):
        if corrections or FIRM.search(text):
            return "figure" if any(not isinstance(correction.old, str) for correction in corrections) else "reversal"
        if DECIDES.search(text):
            return "choice"
    is_trouble = snapshot.specs[Kind.DIFFICULTIES].count_cues(text) and not GIVES_A_REASON.search(text)
    return "trouble" if is_trouble and not IS_SETTLED.search(paragraph_text) else ""


def _about_statements(section: Section, group: list[Paragraph], snapshot: Snapshot) -> Iterator[Candidate]:
    """Yield, for each paragraph, the best question about a statement that it leaves unexplained."""
    corpus = snapshot.corpus
    for paragraph in group:
        if paragraph.week not in corpus.weeks:
            continue
        first_of_sort = {}
        for statement in reversed(corpus.statements_of[corpus.weeks[paragraph.week or 0]]):
            is_candidate = statement.text in paragraph.text and len(statement.terms) > 1
            if is_candidate and (sort := _sort_of(statement, snapshot)):
                first_of_sort[sort] = statement
        if first_of_sort:
            sort = max(first_of_sort, key=lambda sort: QUESTIONS_BY_SORT[sort][0])
            value, question, follow_up = QUESTIONS_BY_SORT[sort]
            quotation = clip(first_of_sort[sort].text, LONGEST_QUOTATION)
            text = f"En semaine {paragraph.week}, vous notez : « {quotation} » {question}"
            yield sort, InterviewQuestion(section.title, text, value, follow_up)


def _probes(section: Section, group: list[Paragraph], snapshot: Snapshot) -> Iterator[Candidate]:
    """Yield the stock questions of the section's kind, except those whose `unless` words occur `times` times."""
    weeks = sorted({week for paragraph in group for week in paragraph.weeks}) or list(section.weeks)
    scopes = {"own": group, "start": group[: len(group) // 3 + 1], "end": group[2 * len(group) // 3 :]}
    scopes["all"] = snapshot.notes.paragraphs
    when = f" ({'semaines' if len(weeks) > 1 else 'semaine'} {number_ranges(weeks)})" if weeks else ""
    for probe in snapshot.specs[section.kind].probes:
        texts = [paragraph.text for paragraph in scopes[probe["within"]]] + [answer.text for answer in snapshot.answers]
        text = fold(" ".join(texts))
        if len(set(re.findall(probe["unless"].replace("\n", ""), text))) < probe["times"]:
            question = probe["ask"].format(mission=f"« {section.title} »{when}")
            yield probe["ask"], InterviewQuestion(section.title, question, probe["value"], probe.get("then", MORE))


def questions_by_code(sections: Plan, snapshot: Snapshot) -> list[InterviewQuestion]:
    """Find each section's best questions, with no model."""
    groups = snapshot.allocator.allocate(snapshot.plan)
    times_asked = Counter[str]()
    questions = []
    for section in sections:
        group = groups.get(section.title) or paragraphs_for(section, snapshot)
        specific = _about_statements(section, group, snapshot) if section.title in groups else ()
        candidates = []
        for sort, question in [*specific, *_probes(section, group, snapshot)]:
            candidates.append(replace(question, value=question.value - REPEAT_PENALTY * times_asked[sort]))
            times_asked[sort] += 1
        questions += sorted(candidates, key=lambda question: -question.value)[:MOST_FOR_A_SECTION]
    return questions
