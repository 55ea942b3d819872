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
EXPLAINS_ITSELF = re.compile(r", qui |\w \w+ \w+ : \w")
IS_SETTLED = re.compile(
    r"\b(?:corrig|resol|regl[ee]|repar|solution|contourn|cause|en fait|venait|fonctionne|fixed|solved)"
)
ASKED_AGAIN = 1.2  # A question is worth this much less each time that another of its sort came before.
MOST_FOR_A_SECTION, LONGEST_QUOTATION = 4, 150
# For each sort of sentence: its worth, its question, and the follow-up.
POINTED = {
    "reversal": (9, "Qu'est-ce qui a décidé ce changement ?", "Qui l'a décidé, et qu'a-t-il coûté ou rapporté ?"),
    "figure": (6.5, "D'où venait l'écart avec le premier chiffre ?", "Comment vous en êtes-vous aperçu ?"),
    "choice": (
        7.5,
        "Pourquoi ce choix, et quelle autre solution avez-vous écartée ?",
        "Sur quel critère l'a-t-elle emporté ?",
    ),
    "trouble": (6, "Quelle en était la cause, et comment cela s'est-il réglé ?", "Qu'avez-vous essayé d'abord ?"),
}


def _sort_of(statement: Statement, snapshot: Snapshot) -> str:
    """The notes may give the reason anywhere in the paragraph."""
    said, around = fold(statement.text), fold(statement.paragraph_text)
    corrections = [one for one in find_corrections(snapshot.corpus) if one.later is statement and one.is_firm]
    if not (GIVES_A_REASON.search(around) or EXPLAINS_ITSELF.search(said)):
        if corrections or FIRM.search(said):
            return "figure" if any(not isinstance(one.old, str) for one in corrections) else "reversal"
        if DECIDES.search(said):
            return "choice"
    is_trouble = snapshot.specs[Kind.DIFFICULTIES].count_cues(said) and not GIVES_A_REASON.search(said)
    return "trouble" if is_trouble and not IS_SETTLED.search(around) else ""


def _pointed(section: Section, group: list[Paragraph], snapshot: Snapshot) -> Iterator[tuple[str, InterviewQuestion]]:
    for paragraph in (one for one in group if one.week in snapshot.corpus.weeks):
        week = snapshot.corpus.statements_of[snapshot.corpus.weeks[paragraph.week or 0]]
        found = ((_sort_of(one, snapshot), one) for one in week if one.text in paragraph.text and len(one.terms) > 1)
        if sorts := {sort: one for sort, one in reversed(list(found)) if sort}:
            sort = max(sorts, key=lambda sort: POINTED[sort][0])
            value, question, follow_up = POINTED[sort]
            text = (
                f"En semaine {paragraph.week}, vous notez : « {clip(sorts[sort].text, LONGEST_QUOTATION)} » {question}"
            )
            yield sort, InterviewQuestion(section.title, text, value, follow_up)


def _probes(section: Section, group: list[Paragraph], snapshot: Snapshot) -> Iterator[tuple[str, InterviewQuestion]]:
    """Each of its kind's is asked unless its words are found, `times` over, in the notes that it looks at."""
    weeks = sorted({week for one in group for week in one.weeks}) or list(section.weeks)
    scopes = {"own": group, "start": group[: len(group) // 3 + 1], "end": group[2 * len(group) // 3 :]}
    scopes["all"] = snapshot.notes.paragraphs
    when = f" ({'semaines' if len(weeks) > 1 else 'semaine'} {number_ranges(weeks)})" if weeks else ""
    for probe in snapshot.specs[section.kind].probes:
        text = fold(" ".join([*(one.text for one in scopes[probe["within"]]), *(one.text for one in snapshot.answers)]))
        if len(set(re.findall(probe["unless"].replace("\n", ""), text))) < probe["times"]:
            question = probe["ask"].format(mission=f"« {section.title} »{when}")
            yield probe["ask"], InterviewQuestion(section.title, question, probe["value"], probe.get("then", MORE))


def found_by_code(sections: Plan, snapshot: Snapshot) -> list[InterviewQuestion]:
    groups, sorts, found = snapshot.allocator.allocate(snapshot.plan), Counter[str](), []
    for section in sections:
        group = groups.get(section.title) or paragraphs_for(section, snapshot)
        pointed = _pointed(section, group, snapshot) if section.title in groups else ()
        own = []
        for sort, question in [*pointed, *_probes(section, group, snapshot)]:
            own.append(replace(question, value=question.value - ASKED_AGAIN * sorts[sort]))
            sorts[sort] += 1
        found += sorted(own, key=lambda one: -one.value)[:MOST_FOR_A_SECTION]
    return found
