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
RECKONING = re.compile(r"\b(?:demi|tiers|quarts?|moitié|divis\w+|fois|points?|sur)\b")
GOES_BACK = re.compile(r"\b(?:reven|repass|ramen|remis|retour|back)")
MOST_OPERANDS = 8


def _is_noted(quantity: Quantity, other: Quantity) -> bool:
    """`22 piles` is not `22 %`, but `22` alone may be either."""
    is_comparable = bool(quantity.measure) == bool(other.measure) or not (quantity.noun or other.noun)
    return quantity.equals(other) and (is_comparable or quantity.value > 31)


def _is_written_there(quantity: Quantity, sentence: Evidence) -> bool:
    """Whether it is no amount, but a label that the source has: a shorter version, a list, part of a name, a year."""
    digits = re.findall(r"\d+", quantity.text)
    is_glued = re.search(r"(?:\w['’-]|\b(?:numéro |n° ?))$", sentence.text[: quantity.start])
    is_a_year = re.fullmatch(r"(?:19|20)\d\d", quantity.text)
    if quantity.measure or not (len(digits) > 1 or is_glued or is_a_year):
        return False
    years = [str(week.start.year) for week in sentence.corpus.notes.journal.weeks.values() if week.start]
    there = (" ".join(re.findall(r"\d+", source.text) + years) for source in sentence.held)
    return any(f" {' '.join(digits)} " in f" {figures} " for figures in there)


def _is_derived(quantity: Quantity, sentence: Evidence) -> bool:
    """Whether it is a sum, a difference, a ratio or a share of two figures beside it, or a span of the calendar."""
    weeks = list(sentence.corpus.weeks)
    if quantity.measure == "time" and quantity.size >= WEEK and weeks:
        length = (max(weeks) - min(weeks) + 1) * WEEK
        if math.isclose(quantity.value * quantity.size, length, rel_tol=0.15 if quantity.size > WEEK else 0):
            return True
    operands = [own for own in sentence.quantities if own != quantity]
    if (
        quantity.measure or quantity.value > 31 or quantity.noun.startswith("point")
    ):  # Small counts are the sum of something, by chance.
        operands += [other for statement in sentence.origins for other in statement.quantities]
    for one, other in permutations(operands[:MOST_OPERANDS], 2):
        if one.measure == other.measure and (a := one.value * one.size) and (b := other.value * other.size):
            results = [a + b, a - b] if quantity.measure == one.measure else [] if quantity.measure else [a / b]
            results += [a - b] if one.measure == "part" and quantity.noun.startswith("point") else []
            shares = [100 * a / b, 100 * abs(a - b) / b] if quantity.measure == "part" else []
            if any(
                math.isclose(quantity.value * quantity.size, x, rel_tol=quantity.tolerance or 1e-9) for x in results
            ):
                return True
            if any(math.isclose(quantity.value, x, rel_tol=quantity.tolerance, abs_tol=0.5) for x in shares):
                return True
    return False


def _rival(quantity: Quantity, sentence: Evidence) -> tuple[Statement, Quantity] | None:
    """Find the figure that the source gives for the same thing, unless the sentence gives that one too."""
    for statement in sentence.origins:
        for other in statement.quantities:
            has_another_unit = quantity.value == other.value and quantity.measure and other.measure
            if (has_another_unit or quantity.rivals(other)) and not any(map(other.equals, sentence.quantities)):
                return statement, other
    return None


def _fault(quantity: Quantity, sentence: Evidence) -> Fault | None:
    rival = _rival(quantity, sentence)
    around = [other for statement in sentence.origins for one in statement.paragraph for other in one.quantities]
    # Far from the passage, the same figure may be another thing's.
    there = around if rival and len(sentence.cited) == 1 else [q for one in sentence.held for q in one.quantities]
    if any(_is_noted(quantity, other) for other in there) or _is_written_there(quantity, sentence):
        return None
    said = " ".join([quantity.text, *sentence.text[quantity.end :].split()[:2]])
    # In words, a small count, a fraction or a comparison is most often the writer's own reckoning.
    is_reckoned = quantity.spelled and (quantity.value <= COUNTED_BY_EYE or bool(RECKONING.search(said)))
    is_contradicted = rival and (rival[1].size, rival[1].noun) == (quantity.size, quantity.noun) and quantity.value != 1
    if (is_reckoned and not is_contradicted) or _is_derived(quantity, sentence):
        return None
    sure = sentence.is_about_the_internship and not is_reckoned
    if rival:
        told = "lui donne une autre unité" if rival[1].text == quantity.text else f"dit « {rival[1].text} »"
        message = f"« {quantity.text} » : la source {told}."
        return Fault("number", message, quotation(rival[0]), Standing.CONTRADICTED, sure)
    recalled = (one for one, share in sentence.matches_elsewhere if share >= TOUCHES)
    if statement := next((one for one in recalled if any(_is_noted(quantity, q) for q in one.quantities)), None):
        message = f"« {quantity.text} » n'est pas dans {sentence.where}, mais dans {statement.source}."
        return Fault("week", message, quotation(statement), sure=False)
    return Fault("number", f"« {quantity.text} » n'est pas dans {sentence.where}.", sure=sure)


def _changes(text: str, quantities: list[Quantity]) -> set[tuple[float, float]]:
    """Find each `de 15 % à 9 %`."""
    return {
        (one.value, other.value)
        for one, other in pairwise(quantities)
        if re.search(r"\b(?:de|from) $", text[: one.start]) and text[one.end : other.start] in (" à ", " to ")
    }


def wrong_quantities(sentence: Evidence) -> Iterator[Fault]:
    yield from filter(None, (_fault(quantity, sentence) for quantity in sentence.quantities))
    for start, end in _changes(sentence.text, sentence.quantities):
        noted = {change: one for one, _ in sentence.matches[:8] for change in _changes(one.text, one.quantities)}
        if (end, start) in noted and (start, end) not in noted and not GOES_BACK.search(sentence.text):
            source = quotation(noted[end, start])
            yield Fault(
                "reversed", "La source donne ces deux chiffres dans l'autre sens.", source, Standing.CONTRADICTED
            )
