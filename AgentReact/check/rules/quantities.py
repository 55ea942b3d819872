"""A quantity, unit or date that differs from the source's."""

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
    quantity: Quantity


def _is_derived(quantity: Quantity, others: list[Quantity]) -> bool:
    """Whether it is a sum, difference, ratio or percentage of two figures. Small ones are so by chance."""
    if not quantity.measure and quantity.value <= 12:
        others = others[:3]
    for one, other in permutations(others[:8], 2):
        if one.measure == other.measure and (a := one.value * one.size) and (b := other.value * other.size):
            if quantity.measure == "part" != one.measure:
                shares = (100 * a / b, 100 * abs(a - b) / b)
                if any(abs(quantity.value - share) <= max(0.5, quantity.tolerance * share) for share in shares):
                    return True
            totals = [a + b, a - b] if quantity.measure == one.measure else [] if quantity.measure else [a / b]
            if any(math.isclose(quantity.value * quantity.size, x, rel_tol=quantity.tolerance or 1e-9) for x in totals):
                return True
    return False


def _is_about_the_calendar(quantity: Quantity, sentence: Comparison) -> bool:
    """Whether it is the internship's length or year, which the notes give without stating them."""
    weeks = sentence.corpus.notes.journal.weeks
    if quantity.measure == "time" and quantity.size >= WEEK_SECONDS and weeks:
        length = (max(weeks) - min(weeks) + 1) * WEEK_SECONDS
        is_length = math.isclose(
            quantity.value * quantity.size, length, rel_tol=0.15 if quantity.size > WEEK_SECONDS else 0
        )
        return is_length and bool(re.search(r"stage|internship|\bces\b", fold(sentence.text)))
    years = {f"{week.start.year}" for week in weeks.values() if week.start}.union(*(one.words for one in sentence.held))
    return bool(re.fullmatch(r"(?:19|20)\d\d", quantity.text)) and quantity.text in years


def _rival(quantity: Quantity, sentence: Comparison) -> Rival | None:
    """Find the figure that the closest statements give for the same thing, unless the sentence gives that one too."""
    for statement in sentence.rivalling(3, 0.7):
        for other in statement.quantities:
            has_other_unit = quantity.value == other.value and quantity.measure and other.measure
            is_far = quantity.measure == "time" and not 1 / 100 < quantity.size / other.size < 100
            is_given_too = any(own.equals(other) for own in sentence.quantities)
            if (has_other_unit or (quantity.rivals(other) and not is_far)) and not is_given_too:
                return Rival(statement, other)
    return None


def _fits(quantity: Quantity, other: Quantity) -> bool:
    """Whether they are equal, and not by chance: `22 piles` is not `22 %`."""
    if not quantity.equals(other):
        return False
    return bool(quantity.measure) == bool(other.measure) or not (quantity.noun or other.noun) or quantity.value > 31


def _is_in_its_place(quantity: Quantity, rival: Rival | None, sentence: Comparison) -> bool:
    """Whether the source has the figure, and not only for something else."""
    closest, close = sentence.rivalling(3, 0.8), [one for near in sentence.rivalling(4, 0.6) for one in near.paragraph]

    def is_among(statements: list[Statement], same_noun: bool = False) -> bool:
        quantities = (other for statement in statements for other in statement.quantities)
        return any(_fits(quantity, other) and (quantity.noun == other.noun or not same_noun) for other in quantities)

    if rival and quantity.noun and rival.statement is sentence.best and not is_among(close, same_noun=True):
        closest = []
    if is_among(closest + ([rival.statement] if rival else [])):
        return True
    is_about_the_rival = rival and sentence.overlap >= 0.37 and len(sentence.claim.keys) < 2
    if rival and is_about_the_rival and (rival.quantity.size == quantity.size or not is_among(close)):
        return False
    return any(_fits(quantity, other) for one in sentence.held + sentence.background for other in one.quantities)


def _is_casual(quantity: Quantity, rival: Rival | None, sentence: Comparison) -> bool:
    """`les deux méthodes`, `une heure`: counting or a manner of speaking, unless the source says otherwise."""
    is_slight = quantity.value <= (2 if quantity.measure else 4) or (
        quantity.measure == "part" and quantity.tolerance > 0
    )
    is_contradicted = rival and rival.quantity.size == quantity.size and quantity.value != 1 and sentence.states_fact
    return quantity.spelled and is_slight and not is_contradicted


def _may_be_right(quantity: Quantity, rival: Rival | None, sentence: Comparison) -> bool:
    """The source lacks the figure, but it may be worked out from others, or be general knowledge."""
    others = [own for own in sentence.quantities if own != quantity]
    if quantity.measure or quantity.value > 31:
        others += [other for statement, _ in sentence.matches[:2] for other in statement.quantities]
    if _is_derived(quantity, others):
        return True
    after = fold(sentence.text[quantity.start + len(quantity.text) :][:30])
    is_out_of = quantity.value in (10, 100) and sentence.text[: quantity.start].endswith("sur ")
    is_rough_share = quantity.measure == "part" and quantity.tolerance
    is_other_share = is_rough_share and (not rival or abs(quantity.value - rival.quantity.value) > 30)
    is_ratio = RATIO.match(after) or is_out_of or is_other_share
    if rival:
        other = rival.quantity
        is_duration = quantity.measure == "time" and quantity.size != other.size and quantity.value != other.value
        counts_the_same = quantity.noun and quantity.noun == other.noun
        return quantity.spelled and bool(is_ratio or is_duration) and not counts_the_same
    is_general = (
        not (sentence.states_fact or sentence.claim.cites or re.match(r"L[e'’a]", sentence.text))
        and sentence.coverage < 0.35
    )
    # A figure that the notes keep giving is a setting of the work, which any week may take for granted.
    is_setting = quantity.value > 10 and sentence.corpus.count(f"#{quantity.value:g}") >= 5
    return is_general or is_setting or (quantity.spelled and bool(is_ratio or quantity.size >= WEEK_SECONDS))


def wrong_quantities(sentence: Comparison) -> Iterator[Finding]:
    for quantity in sentence.quantities:
        rival = _rival(quantity, sentence)
        is_harmless = _is_about_the_calendar(quantity, sentence) or _is_casual(quantity, rival, sentence)
        if is_harmless or _is_in_its_place(quantity, rival, sentence):
            continue
        sure = not _may_be_right(quantity, rival, sentence)
        if rival:
            message = f"« {quantity.text} » : la source dit « {rival.quantity.text} »."
            yield sentence.finding("number", message, rival.statement, sure)
        else:
            yield sentence.finding("number", f"« {quantity.text} » n'est pas dans {sentence.where}.", sure=sure)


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


def wrong_dates(sentence: Comparison) -> Iterator[Finding]:
    folded = fold(sentence.text.replace("œ", "e"))
    held = sentence.held + sentence.background
    if not sentence.claim.keys and sentence.best and sentence.overlap >= 0.5 and sentence.best.weeks:
        held = [statement.source for statement, _ in sentence.matches[:3]] + sentence.background
    periods = [source.period for source in held if source.period]
    closest = sentence.best.text if sentence.best and sentence.overlap >= 0.3 else ""
    told = _dates(closest)
    named_days = {WEEKDAYS[word] for word in re.findall(r"[a-z]{5,}", fold(closest)) if word in WEEKDAYS}
    for period in (period for period in find_periods(folded) if is_date(period, folded)):
        for written in _dates(folded[period.start : period.end]):
            day = next(filter(None, (_falls_in(written, week) for week in periods)), None)
            is_noted = any(_same_day(written, other) for source in held for other in _dates(source.text))
            if any(_same_day(written, other) for other in told) or (is_noted and not (told and day)):
                continue
            if not day or told or (named_days and day.weekday() not in named_days):
                shown = sentence.text[period.start : period.end]
                yield sentence.finding(
                    "number", f"La date « {shown} » n'est pas celle qu'on lit dans {sentence.where}."
                )
                break
    months = {day.month for period in periods for day in period}
    for match in re.finditer(rf"\b(?:en|mois d[e']|debut|fin|mi-) ?({'|'.join(FULL_MONTHS)})\b", folded):
        is_noted = FULL_MONTHS[match[1]] in months or any(match[1] in source.words for source in held)
        if months and sentence.claim.cites and not is_noted:
            month = sentence.text[match.start(1) : match.end(1)]
            yield sentence.finding("number", f"« {month} » n'est pas le mois de {sentence.where}.", sure=False)
