"""A citation that names nothing, the wrong week, or a source that cannot prove what is said."""

from collections.abc import Iterator

from AgentReact.check.evidence import RETELLS, Evidence, quotation
from AgentReact.check.verdicts import Fault
from AgentReact.evidence.sources.source import Role
from AgentReact.report.citations import cite

LEAST_GAINED_TERMS = 2  # that another source must add to the cited ones, to be the right source
SURE_RATIO = 1.5  # of its overlap to theirs, from which the fault is sure


def missing_sources(sentence: Evidence) -> Iterator[Fault]:
    """Yield a fault for the keys of the sentence's own citation that name no source."""
    if sentence.claim.cites:
        absent = cite(key for key in sentence.claim.keys if not sentence.corpus.get(key))
        yield Fault("citation", f"{absent} ne désigne aucune semaine ni aucun fichier de vos notes.")


def wrong_source(sentence: Evidence) -> Iterator[Fault]:
    """Yield a fault if the cited sources cannot prove the student's work, or if another source tells the fact."""
    if not sentence.cited:
        return
    if not any(source.role.may_prove_work for source in sentence.cited):
        if sentence.tells_own_work:
            what = "Une page web" if sentence.cited[0].role is Role.WEB else str(sentence.cited[0])
            yield Fault("unsupported", f"{what} ne prouve pas votre propre travail : citez vos notes.")
    elif sentence.matches_elsewhere:
        statement, share = sentence.matches_elsewhere[0]
        right = statement.source
        gained = sentence.terms & (statement.around - sentence.noted)
        fits_better = share >= RETELLS and share > sentence.corpus.share(sentence.terms, sentence.noted)
        can_prove = right.role.may_prove_work or not sentence.tells_own_work
        if fits_better and len(gained) >= LEAST_GAINED_TERMS and can_prove:
            message = f"Ce fait est dans {right}, pas dans {sentence.where} : citez {cite([right.key])}."
            sure = sentence.claim.cites and share >= SURE_RATIO * sentence.overlap
            yield Fault("week", message, quotation(statement), sure=sure)
