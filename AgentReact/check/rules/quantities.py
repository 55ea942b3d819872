"""A figure, unit or date that differs from the source's."""

import math
import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from AgentReact.check.comparison import Comparison
from AgentReact.check.findings import Finding
from AgentReact.evidence.corpus import Statement
from RAG.language.dates import MONTH_NAMES, WEEKDAYS, WrittenDate, find_periods
from RAG.language.quantities import Quantity, is_date
from RAG.language.text import fold

WEEK_SECONDS = 604_800
# `six sur dix`, `huit points`, `dix fois`
RATIO = re.compile(r" (?:points?|fois|moins|de plus|de moins|(?:\w+ )?sur (?:dix|cent|deux|trois|quatre|cinq))\b")
FULL_MONTHS = {names.split()[0]: number for number, names in enumerate(MONTH_NAMES, 1)}


class Rival(NamedTuple):
    statement: Statement
    figure: Quantity


def _is_derived(figure: Quantity, others: list[Quantity]) -> bool:
    """A sum, difference, ratio or percentage of two figures. Small ones are so by chance."""
    if not figure.measure and figure.value <= 12:
        others = others[:3]
    for one, other in permutations(others[:8], 2):
        if one.measure == other.measure and (a := one.value * one.size) and (b := other.value * other.size):
            shares = [100 * a / b, 100 * abs(a - b) / b] if figure.measure == "part" and one.measure != "part" else []
            totals = [a + b, a - b] if figure.measure == one.measure else [a / b] * (not figure.measure)
            if any(abs(figure.value - share) <= max(0.5, figure.tolerance * share) for share in shares):
                return True
            if any(
                math.isclose(figure.value * figure.size, total, rel_tol=figure.tolerance or 1e-9) for total in totals
            ):
                return True
    return False


def _is_about_the_calendar(figure: Quantity, case: Comparison) -> bool:
    """The internship's length or year, which the notes give without stating them."""
    weeks = case.sources.notes.journal.weeks
    if figure.measure == "time" and figure.size >= WEEK_SECONDS and weeks:
        length = (max(weeks) - min(weeks) + 1) * WEEK_SECONDS
        is_length = math.isclose(figure.value * figure.size, length, rel_tol=0.15 if figure.size > WEEK_SECONDS else 0)
        return is_length and bool(re.search(r"stage|internship|\bces\b", fold(case.text)))
    years = {f"{week.start.year}" for week in weeks.values() if week.start}.union(*(one.words for one in case.held))
    return bool(re.fullmatch(r"(?:19|20)\d\d", figure.text)) and figure.text in years


def _rival(figure: Quantity, case: Comparison) -> Rival | None:
    """The figure that the closest statements give for the same thing, unless the sentence gives that one too."""
    for statement, share in case.matches[:3]:
        for other in statement.quantities if share >= 0.7 * case.overlap else []:
            same_value = figure.value == other.value and figure.measure and other.measure
            is_far = figure.measure == "time" and not 1 / 100 < figure.size / other.size < 100
            if ((figure.rivals(other) and not is_far) or same_value) and not any(
                own.equals(other) for own in case.quantities
            ):
                return Rival(statement, other)
    return None


def _fits(figure: Quantity, other: Quantity) -> bool:
    """Equal, and not by chance: `22 piles` is not `22 %`."""
    if not figure.equals(other):
        return False
    return bool(figure.measure) == bool(other.measure) or not (figure.noun or other.noun) or figure.value > 31


def _is_in_its_place(figure: Quantity, rival: Rival | None, case: Comparison) -> bool:
    """Whether the source has the figure, and not only for something else."""
    closest = [statement for statement, share in case.matches[:3] if share >= 0.8 * case.overlap]
    close = [one for statement, share in case.matches[:4] if share >= 0.6 * case.overlap for one in statement.paragraph]

    def is_among(statements: list[Statement], same_noun: bool = False) -> bool:
        figures = (other for statement in statements for other in statement.quantities)
        return any(_fits(figure, other) and (figure.noun == other.noun or not same_noun) for other in figures)

    if rival and figure.noun and rival.statement is case.best and not is_among(close, same_noun=True):
        closest = []
    if is_among(closest + ([rival.statement] if rival else [])):
        return True
    is_misplaced = (
        rival
        and case.overlap >= 0.37
        and len(case.claim.keys) < 2
        and (rival.figure.size == figure.size or not is_among(close))
    )
    return not is_misplaced and any(
        _fits(figure, other) for one in case.held + case.background for other in one.quantities
    )


def _is_casual(figure: Quantity, rival: Rival | None, case: Comparison) -> bool:
    """`les deux méthodes`, `une heure`: counting or a manner of speaking, unless the source says otherwise."""
    is_slight = figure.value <= (2 if figure.measure else 4) or (figure.measure == "part" and figure.tolerance > 0)
    is_contradicted = rival and rival.figure.size == figure.size and figure.value != 1 and case.states_fact
    return figure.spelled and is_slight and not is_contradicted


def _may_be_right(figure: Quantity, rival: Rival | None, case: Comparison) -> bool:
    """The source lacks the figure, but it may be worked out from others, or be general knowledge."""
    others = [own for own in case.quantities if own != figure]
    if figure.measure or figure.value > 31:
        others += [other for statement, _ in case.matches[:2] for other in statement.quantities]
    if _is_derived(figure, others):
        return True
    after = fold(case.text[figure.start + len(figure.text) :][:30])
    is_out_of = figure.value in (10, 100) and case.text[: figure.start].endswith("sur ")
    is_ratio = (
        RATIO.match(after)
        or is_out_of
        or (
            figure.measure == "part" and figure.tolerance and (not rival or abs(figure.value - rival.figure.value) > 30)
        )
    )
    if rival:
        is_duration = (
            figure.measure == "time" and figure.size != rival.figure.size and figure.value != rival.figure.value
        )
        return figure.spelled and bool(is_ratio or is_duration) and not figure.noun == rival.figure.noun != ""
    is_general = not (case.states_fact or case.claim.cites or re.match(r"L[e'’a]", case.text)) and case.coverage < 0.35
    # A figure that the notes keep giving is a setting of the work, which any week may take for granted.
    is_setting = figure.value > 10 and case.sources.count(f"#{figure.value:g}") >= 5
    return is_general or is_setting or (figure.spelled and bool(is_ratio or figure.size >= WEEK_SECONDS))


def wrong_quantities(case: Comparison) -> Iterator[Finding]:
    for figure in case.quantities:
        rival = _rival(figure, case)
        if (
            _is_in_its_place(figure, rival, case)
            or _is_about_the_calendar(figure, case)
            or _is_casual(figure, rival, case)
        ):
            continue
        sure = not _may_be_right(figure, rival, case)
        if rival:
            message = f"« {figure.text} » : la source dit « {rival.figure.text} »."
            yield case.finding("number", message, rival.statement, sure)
        else:
            yield case.finding("number", f"« {figure.text} » n'est pas dans {case.where}.", sure=sure)


@lru_cache(maxsize=1024)
def _dates(text: str) -> list[WrittenDate]:
    found = []
    for period in find_periods(fold(text)):
        last = period.dates[-1]
        found += [WrittenDate(one.day, one.month or last.month, one.year or last.year) for one in period.dates]
    return found


def _same_day(one: WrittenDate, other: WrittenDate) -> bool:
    return (one.day, one.month) == (other.day, other.month) and (
        not one.year or not other.year or one.year == other.year
    )


def _falls_in(written: WrittenDate, period: tuple[date, date]) -> date | None:
    monday = period[0].toordinal() - period[0].weekday()
    days = map(date.fromordinal, range(monday, max(monday + 7, period[1].toordinal() + 1)))
    return next((day for day in days if _same_day(written, WrittenDate(day.day, day.month, day.year))), None)


def wrong_dates(case: Comparison) -> Iterator[Finding]:
    folded = fold(case.text.replace("œ", "e"))
    held = case.held + case.background
    if not case.claim.keys and case.best and case.overlap >= 0.5 and case.best.weeks:
        held = [
            case.sources.by_key[s.key] for s, _ in case.matches[:3] if s.key in case.sources.by_key
        ] + case.background
    periods = [source.period for source in held if source.period]
    for period in find_periods(folded):
        if not is_date(period, folded):
            continue
        told = _dates(case.best.text) if case.best and case.overlap >= 0.3 else []
        named_days = (
            {WEEKDAYS[word] for word in re.findall(r"[a-z]{5,}", fold(case.best.text)) if word in WEEKDAYS}
            if case.best and case.overlap >= 0.3
            else set()
        )
        for written in _dates(folded[period.start : period.end]):
            day = next(filter(None, (_falls_in(written, week) for week in periods)), None)
            is_noted = any(_same_day(written, other) for source in held for other in _dates(source.text))
            if any(_same_day(written, other) for other in told) or (is_noted and not (told and day)):
                continue
            if not day or told or (named_days and day.weekday() not in named_days):
                yield case.finding(
                    "number",
                    f"La date « {case.text[period.start : period.end]} » n'est pas celle que donne "
                    f"{case.where}.".replace("donne les", "donnent les"),
                )
                break
    months = {day.month for period in periods for day in period}
    for match in re.finditer(rf"\b(?:en|mois d[e']|debut|fin|mi-) ?({'|'.join(FULL_MONTHS)})\b", folded):
        is_noted = FULL_MONTHS[match[1]] in months or any(match[1] in source.words for source in held)
        if months and case.claim.cites and not is_noted:
            yield case.finding(
                "number",
                f"« {case.text[match.start(1) : match.end(1)]} » n'est pas le mois de {case.where}.",
                sure=False,
            )
