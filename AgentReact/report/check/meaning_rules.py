"""Right words, wrong fact: the wrong week, the reverse of the source, a replaced value, an event with no source."""

import re
from collections.abc import Iterator
from itertools import pairwise

from AgentReact.report.check.case import DONE, PAST, Case
from AgentReact.report.check.findings import Finding
from AgentReact.report.citations import CITATION, cite, keys_of, week_of
from AgentReact.report.corrections import Correction
from AgentReact.report.figures import find_figures
from AgentReact.report.sources import Statement, terms
from AgentReact.report.stance import chooses, clauses, denied_verbs, is_negative, opposed_words, rejected_terms
from RAG.text import fold, stems

PROVISIONAL = re.compile(
    r"\b(?:d'abord|initial|premi(?:er|ere)s?\b|depart|debut|origine|un temps|a l'epoque|alors\b|ce stade|provisoire"
    r"|avant (?:de|qu|d')"
    r"|estim|annonc|esper|promett|envisag|croy|pens[ae]|theori|suppos|essai|essay|test|compar|echantillon|at first"
    r"|first|early)"
)
FINAL = re.compile(
    r"\b(?:final|definiti|au bilan|au total|au bout du compte|desormais|aujourd|en vigueur|retenue?|revenue? a"
    r"|a ete \w+ a)"
)
PROPOSES = re.compile(r"\b(?:propos|sugger|voul[au]|envisag|pense a|idee d|hesit|souhait|suggest|wanted)")
REFUSES = re.compile(
    r"\b(?:refus|ecart|abandon|renonc|ne veu[tx] pas|c'est non|a dit non|pas question|trop cher|rejet|refused)"
)
DENIED = "La source semble dire le contraire : elle écarte ou nie ce que la phrase affirme."
AFFIRMED = "La source semble dire le contraire : elle affirme ce que la phrase écarte ou nie."
TAKEN_BACK = re.compile(
    r"\b(?:finalement|abandon|renonc|corrig|remplac|revenu|revis|ecart|en realite|par la suite|later|eventually)"
)


def wrong_week(case: Case, in_depth: bool) -> Iterator[Finding]:
    if not any(week_of(key) is not None for key in case.claim.keys) or not (case.states_fact or case.figures):
        return
    others = (key for key in case.sources.own_keys if key not in case.keys)
    if case.coverage >= 0.75 or not (elsewhere := case.sources.matches(case.terms, others)):
        return
    statement, share = elsewhere[0]
    gained = {term for term in case.terms & statement.around if not any(term in source.terms for source in case.held)}
    if share < 0.4 or share < case.coverage + 0.15 or len(gained) < 2:
        return
    here = [s for s in statement.paragraph if s.terms & case.terms]
    margin = max(case.similarity(case.text, here)) - case.likeness if in_depth else -0.15
    if share - case.coverage + margin > 0.25:
        week = week_of(statement.key)
        right = f"la semaine {week}" if week is not None else statement.key
        message = f"Ce fait est dans {right}, pas dans {case.where} : citez {cite([statement.key])}."
        yield case.finding("week", message, statement, sure=case.claim.cites or share - case.coverage > 0.4)


def _weighs(case: Case, found: frozenset[str], least: float) -> bool:
    return case.sources.share(case.terms, found) > least


def _takes_up_what_was_dropped(case: Case, close: list[Statement]) -> Iterator[Finding]:
    named = frozenset(term for name in case.names for term in terms(name.text))
    refused_here = rejected_terms(case.text)
    is_early = bool(PROVISIONAL.search(fold(case.text)) or PROPOSES.search(fold(case.text)))
    for statement in close:
        refused, given_up = rejected_terms(statement.text), rejected_terms(statement.text, firmly=True)
        # Terms that the sentence takes up, and that its sources only ever turn down.
        taken_up = frozenset(
            term
            for term in (case.terms & refused) - refused_here
            if term in named & given_up or all(term in rejected_terms(one.text) for one in close if term in one.terms)
        )
        is_crossed = (
            chooses(case.text) and not is_early and not refused_here & refused and bool(refused_here & statement.around)
        )
        if taken_up and (is_crossed or not is_negative(case.text)):
            is_firm = (
                bool(taken_up & named) or _weighs(case, taken_up & given_up, 0.15) or _weighs(case, taken_up, 0.35)
            )
            yield case.finding("reversed", DENIED, statement, is_crossed or (is_firm and not is_early))
        elif denied_verbs(statement.text) & case.terms and not is_negative(case.text) and statement is case.best:
            yield case.finding(
                "reversed", DENIED, statement, case.overlap >= 0.5 and not is_early and len(clauses(statement.text)) < 3
            )
    # `Il proposait X. Elle a refusé.`
    best = close[0]
    outcome = " ".join(one.text for one in best.paragraph[best.paragraph.index(best) :][:2])
    if (
        PROPOSES.search(fold(best.text))
        and REFUSES.search(fold(outcome))
        and not is_early
        and not is_negative(case.text)
    ):
        yield case.finding(
            "reversed",
            "Dans la source, ce n'est qu'une proposition, qui n'est pas retenue.",
            best,
            case.overlap >= 0.55,
        )


def _drops_what_was_done(case: Case, close: list[Statement]) -> Iterator[Finding]:
    best = close[0]
    paragraph = " ".join(one.text for one in best.paragraph)
    related = " ".join(one.text for statement in close[:2] for one in statement.paragraph if one.terms & case.terms)
    turned_down = rejected_terms(case.text) & best.terms
    if turned_down and not rejected_terms(case.text) & rejected_terms(related):
        is_denied = bool(denied_verbs(case.text) & best.terms) and not is_negative(related)
        is_given_up = _weighs(case, rejected_terms(case.text, firmly=True) & best.terms, 0.15) and not is_negative(
            paragraph
        )
        yield case.finding("reversed", AFFIRMED, best, (is_denied or is_given_up) and case.overlap >= 0.35)
    for statement in close[:3]:
        if (pair := opposed_words(case.text, statement.text)) and is_negative(case.text) <= is_negative(related):
            sure = case.overlap >= 0.35 and bool(opposed_words(case.text, related))
            yield case.finding(
                "reversed", f"La phrase dit « {pair[0]} » là où la source dit « {pair[1]} ».", statement, sure
            )


def reversed_fact(case: Case) -> Iterator[Finding]:
    if case.overlap >= (0.25 if case.states_fact else 0.6) and not case.is_translated:
        close = [statement for statement, share in case.matches[:6] if share >= 0.6 * case.overlap]
        found = [*_takes_up_what_was_dropped(case, close), *_drops_what_was_done(case, close)]
        yield from sorted(found, key=lambda finding: not finding.sure)[:1]


def _repeats(case: Case, correction: Correction) -> bool:
    """Whether the sentence gives the old figure or decision."""
    is_about_it = any(statement in correction.earlier.paragraph for statement, _ in case.matches[:3])
    if not is_about_it or (case.is_quoted and case.best is correction.later):
        return False
    if isinstance(old := correction.old, str):
        is_stated = (case.states_fact or case.claim.cites) and not case.text.startswith("|")
        return old in case.terms and is_stated and not is_negative(case.text)
    return any(figure.equals(old) and figure.measure == old.measure for figure in case.figures)


def _tells_the_outcome(case: Case, correction: Correction) -> bool:
    """Or says that this was not it, here or elsewhere in the paragraph."""
    folded, paragraph, later = fold(case.text), case.claim.paragraph, correction.later.key
    cited = {key for citation in CITATION.findall(paragraph) for key in keys_of(citation)}
    gives_both = any(new.equals(figure) for new in correction.new for figure in find_figures(paragraph))
    is_hedged = TAKEN_BACK.search(folded) or PROVISIONAL.search(folded)
    return gives_both or bool(is_hedged) or (later in cited and later not in case.claim.keys)


def superseded(case: Case, corrections: list[Correction]) -> Iterator[Finding]:
    says_final = bool(FINAL.search(fold(case.text)))
    is_present = not (PAST.search(case.text) or case.is_quoted or case.text.startswith("|"))
    subject = {term for term in case.terms if not term.startswith("#")}
    for correction in corrections:
        if not _repeats(case, correction) or _tells_the_outcome(case, correction):
            continue
        old, later, sure = correction.old, correction.later, True
        if not correction.is_firm:  # The old figure was true in its day: it is wrong only as today's.
            if not (says_final or is_present) or not subject & correction.earlier.terms & later.around:
                continue
            sure = says_final or len(subject & later.terms) > (not case.claim.cites)
        what = "Ce choix" if isinstance(old, str) else f"« {old.text} »"
        message = (
            f"{what} a été revu en semaine {later.weeks[0]} : donnez l'issue finale, ou dites que c'était provisoire."
        )
        yield case.finding("superseded", message, later, sure and not TAKEN_BACK.search(fold(case.claim.paragraph)))
        return


def _shares_a_phrase(case: Case) -> bool:
    """Two meaningful words in a row, as its closest statements have them: `une note d'une page`."""
    own = set(pairwise(stems(case.text)))
    return case.overlap >= 0.3 and any(own & set(pairwise(stems(one.text))) for one, _ in case.matches[:3])


def unsupported(case: Case) -> Iterator[Finding]:
    if not case.states_fact:
        return
    if (
        case.claim.keys
        and all(key.startswith("web:") for key in case.claim.keys)
        and case.tells_event
        and re.search(r"(?i)\bj['’]ai|\bnous avons|\bI ", case.text)
    ):
        yield case.finding("unsupported", "Une page web ne prouve pas votre propre travail : citez vos notes.")
    if case.overlap >= 0.65 or case.coverage >= 0.75:
        return
    support = case.likeness + (0.35 if case.is_translated else case.overlap)
    deed = re.search(r"(?i)\bj['’]ai (?:\w+ment )?(\w+)", case.text)
    is_new_deed = deed and terms(deed[1]) and not any(terms(deed[1]) & one.terms for one in case.held)
    if support >= (1.25 if is_new_deed else 1):
        return
    closest = case.closest[0][0] if case.closest else None
    # Its figures have been found in the source, so it is about something that the source tells.
    is_anchored = any(figure.value > 4 or figure.measure for figure in case.figures)
    if (
        case.tells_event
        and DONE.search(case.text)
        and len(case.terms) > 3
        and len(case.claim.keys) < 3
        and not is_anchored
        and not _shares_a_phrase(case)
        and case.coverage < 0.56
        and not re.search(r"d'abord|initialement|premier temps", fold(case.text))
        and not case.is_translated
        and support + case.likeness + case.relevance / 10 < 0.66
    ):
        yield case.finding("unsupported", f"Rien dans {case.where} ne soutient cette phrase.", closest)
    elif case.tells_event or case.overlap >= 0.3:
        yield case.finding(
            "unsupported", f"Cette phrase s'éloigne de ce qu'on lit dans {case.where}.", closest, sure=False
        )
