"""The rules for what is exact: citations, names, quantities, dates, and figures or choices that were replaced."""

from collections.abc import Iterator
from dataclasses import replace

from AgentReact.check.evidence import Evidence
from AgentReact.check.exact.dates import wrong_dates
from AgentReact.check.exact.names import unknown_names
from AgentReact.check.exact.quantities import wrong_quantities
from AgentReact.check.exact.sources import missing_sources, wrong_source
from AgentReact.check.exact.superseded import superseded
from AgentReact.check.privacy import private_source
from AgentReact.check.verdicts import Fault


def exact_faults(sentence: Evidence) -> Iterator[Fault]:
    """Yield a sentence's faults under the exact rules. A retold private passage is reported alone."""
    if private := list(private_source(sentence)):
        yield from private
    elif len(sentence.cited) < len(sentence.claim.keys):
        yield from missing_sources(sentence)
        if sentence.claim.cites:
            uncited = replace(sentence, claim=replace(sentence.claim, keys=()))
            yield from unknown_names(uncited)
    elif sentence.claim.spec.checks == "terms":
        yield from unknown_names(sentence)
    else:
        yield from superseded(sentence)
        if not sentence.is_quoted:
            # A sentence cited to the wrong week has wrong names and figures only by consequence.
            misplaced = list(wrong_source(sentence))
            yield from misplaced
            if not any(fault.sure for fault in misplaced):
                yield from (*unknown_names(sentence), *wrong_quantities(sentence), *wrong_dates(sentence))
