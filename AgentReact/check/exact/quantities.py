"""A quantity or a unit that differs from the source's."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise, permutations

from AgentReact.check.evidence import TOUCHES, Evidence, quotation
from AgentReact.check.verdicts import Fault, Standing
from AgentReact.evidence.corpus import Statement
from RAG.language.quantities import UNITS, Quantity

WEEK = UNITS["semaine"][1]
COUNTED_BY_EYE = 4  # `les trois missions` counts what the notes tell, and is in none of them.
LARGEST_SMALL_COUNT = 31  # Up to this, a count may equal another figure, or a sum of two, by chance.
# The words of a fraction or a comparison: `deux tiers`, `trois fois`.
RECKONING = re.compile(r"\b(?:demi|tiers|quarts?|moitié|divis\w+|fois|points?|sur)\b")
# The words of a return to an earlier value: `ramené de 9 à 15`.
GOES_BACK = re.compile(r"\b(?:reven|repass|ramen|remis|retour|back)")
MONTHS_TOLERANCE = 0.15  # on the internship's length, when its unit is longer than a week
MOST_OPERANDS = 8


def _is_same_amount(quantity: Quantity, noted: Quantity) -> bool:
    """Tell whether a noted figure backs the quantity: `22 piles` is not `22 %`, but `22` alone may be either."""
    is_comparable = bool(quantity.measure) == bool(noted.measure) or not (quantity.noun or noted.noun)
    return quantity.equals(noted) and (is_comparable or quantity.value > LARGEST_SMALL_COUNT)


def _is_a_noted_label(quantity: Quantity, sentence: Evidence) -> bool:
    """Tell whether a figure is no amount, but a label that a source has: a version, a list, part of a name, a year."""
    digits = re.findall(r"\d+", quantity.text)
    is_glued = re.search(r"(?:\w['’-]|\b(?:numéro |n° ?))$", sentence.text[: quantity.start])
    is_a_year = re.fullmatch(r"(?:19|20)\d\d", quantity.text)
    if quantity.measure or not (len(digits) > 1 or is_glued or is_a_year):
        return False
    years = [str(week.start.year) for week in sentence.corpus.notes.journal.weeks.values() if week.start]
    noted_digits = (" ".join(re.findall(r"\d+", source.text) + years) for source in sentence.held)
    return any(f" {' '.join(digits)} " in f" {figures} " for figures in noted_digits)


def _is_the_internships_length(quantity: Quantity, sentence: Evidence) -> bool:
    weeks = list(sentence.corpus.weeks)
    if quantity.measure != "time" or quantity.size < WEEK or not weeks:
        return False
    length = (max(weeks) - min(weeks) + 1) * WEEK
    tolerance = MONTHS_TOLERANCE if quantity.size > WEEK else 0
    return math.isclose(quantity.value * quantity.size, length, rel_tol=tolerance)


def _follows_from(quantity: Quantity, first: Quantity, second: Quantity) -> bool:
    """Tell whether a quantity is the sum, the difference, the ratio or a percentage of two others."""
    a, b = first.value * first.size, second.value * second.size
    if first.measure != second.measure or not a or not b:
        return False
    results = []
    if quantity.measure == first.measure:
        results += [a + b, a - b]
    elif not quantity.measure:
        results.append(a / b)
    if first.measure == "part" and quantity.noun.startswith("point"):
        results.append(a - b)
    amount = quantity.value * quantity.size
    if any(math.isclose(amount, result, rel_tol=quantity.tolerance or 1e-9) for result in results):
        return True
    shares = [100 * a / b, 100 * abs(a - b) / b] if quantity.measure == "part" else []
    return any(math.isclose(quantity.value, share, rel_tol=quantity.tolerance, abs_tol=0.5) for share in shares)


def _is_derived(quantity: Quantity, sentence: Evidence) -> bool:
    """Tell whether a quantity can be computed from the calendar, or from two figures beside it or in its source."""
    if _is_the_internships_length(quantity, sentence):
        return True
    operands = [neighbour for neighbour in sentence.quantities if neighbour != quantity]
    if quantity.measure or quantity.value > LARGEST_SMALL_COUNT or quantity.noun.startswith("point"):
        operands += [noted for statement in sentence.origins for noted in statement.quantities]
    return any(_follows_from(quantity, first, second) for first, second in permutations(operands[:MOST_OPERANDS], 2))


def _rival(quantity: Quantity, sentence: Evidence) -> tuple[Statement, Quantity] | None:
    """Find the figure that the source gives for the same thing, unless the sentence gives that figure too."""
    for statement in sentence.origins:
        for noted in statement.quantities:
            has_another_unit = quantity.value == noted.value and quantity.measure and noted.measure
            if (has_another_unit or quantity.rivals(noted)) and not any(map(noted.equals, sentence.quantities)):
                return statement, noted
    return None


def _fault(quantity: Quantity, sentence: Evidence) -> Fault | None:
    """Return the fault of a quantity that the sentence's sources neither give nor imply."""
    rival = _rival(quantity, sentence)
    if rival and len(sentence.cited) == 1:
        # Far from the passage, the same figure may be another thing's.
        passage = [statement for origin in sentence.origins for statement in origin.paragraph]
        candidates = [noted for statement in passage for noted in statement.quantities]
    else:
        candidates = [noted for source in sentence.held for noted in source.quantities]
    if any(_is_same_amount(quantity, noted) for noted in candidates) or _is_a_noted_label(quantity, sentence):
        return None
    phrase = " ".join([quantity.text, *sentence.text[quantity.end :].split()[:2]])
    # In words, a small count, a fraction or a comparison is most often the writer's own reckoning.
    is_reckoned = quantity.spelled and (quantity.value <= COUNTED_BY_EYE or bool(RECKONING.search(phrase)))
    is_contradicted = rival and (rival[1].size, rival[1].noun) == (quantity.size, quantity.noun) and quantity.value != 1
    if (is_reckoned and not is_contradicted) or _is_derived(quantity, sentence):
        return None
    sure = sentence.is_about_the_internship and not is_reckoned
    if rival:
        statement, figure = rival
        difference = "lui donne une autre unité" if figure.text == quantity.text else f"dit « {figure.text} »"
        message = f"« {quantity.text} » : la source {difference}."
        return Fault("number", message, quotation(statement), Standing.CONTRADICTED, sure)
    for statement, share in sentence.matches_elsewhere:
        if share >= TOUCHES and any(_is_same_amount(quantity, noted) for noted in statement.quantities):
            message = f"« {quantity.text} » n'est pas dans {sentence.where}, mais dans {statement.source}."
            return Fault("week", message, quotation(statement), sure=False)
    return Fault("number", f"« {quantity.text} » n'est pas dans {sentence.where}.", sure=sure)


def _changes(text: str, quantities: list[Quantity]) -> set[tuple[float, float]]:
    """Return the old and the new value of each change such as `de 15 % à 9 %`."""
    return {
        (old.value, new.value)
        for old, new in pairwise(quantities)
        if re.search(r"\b(?:de|from) $", text[: old.start]) and text[old.end : new.start] in (" à ", " to ")
    }


def wrong_quantities(sentence: Evidence) -> Iterator[Fault]:
    """Yield a fault for each quantity that the sources do not back, and each change that they give the other way."""
    yield from filter(None, (_fault(quantity, sentence) for quantity in sentence.quantities))
    for start, end in _changes(sentence.text, sentence.quantities):
        noted = {
            change: statement
            for statement, _ in sentence.matches[:8]
            for change in _changes(statement.text, statement.quantities)
        }
        if (end, start) in noted and (start, end) not in noted and not GOES_BACK.search(sentence.text):
            message = "La source donne ces deux chiffres dans l'autre sens."
            yield Fault("reversed", message, quotation(noted[end, start]), Standing.CONTRADICTED)
